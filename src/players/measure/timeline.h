/* The one measure of a play, whether a model or a person pressed the buttons. It watches the game frame by
 * frame, and knows nothing of the player. */
#ifndef PLAYERS_MEASURE_TIMELINE_H
#define PLAYERS_MEASURE_TIMELINE_H

#include "players/measure/facts.h"

/* What a play spent on one challenge, until it was solved. */
typedef struct {
    uint32_t frames;
    int tries, hints, hearts_lost, defeats;
    bool solved;
} Encounter;

/* A stretch with nothing new: no scene, no text and no step of the quest. */
typedef struct {
    uint32_t start, frames;
    int scene; /* the last room in it */
} Lull;

typedef struct {
    uint32_t frames; /* up to the goal, if it is reached */
    bool won;
    int scenes, texts; /* different ones */
    int returns;       /* to a room that was left before */
    uint32_t *news;    /* the frames in which something was new */
    int news_count;
    Lull longest_lull;
    Encounter *encounters; /* by challenge */
} Timeline;

/* Replays the inputs on the ROM, from power-on. */
Timeline timeline_on_rom(Pool *memory, const GameFacts *facts, const cw_inputs *inputs);
/* The same on the host's engine, which is far faster. It takes the buttons of each tick. */
Timeline timeline_on_host(Pool *memory, const GameFacts *facts, const uint16_t *buttons, size_t ticks);

static inline double frames_to_seconds(double frames) {
    return frames * CW_FRAME_CLOCKS / CW_CLOCK_RATE;
}

#endif
