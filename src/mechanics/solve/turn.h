/* One turn of a board. This is the meaning of the language; mechanics/script writes the same as GBS events,
 * and a test plays the two against each other. */
#ifndef MECHANICS_SOLVE_TURN_H
#define MECHANICS_SOLVE_TURN_H

#include "mechanics/solve/board.h"

/* The first four are the GbsDirections. */
enum { KEY_A = GBS_DIRECTION_COUNT, KEY_B, KEY_COUNT };

typedef enum {
    TURN_GOES_ON,
    TURN_RESTARTS,
    TURN_NEVER_ENDS, /* something goes round and round */
} TurnEnd;

typedef struct {
    BoardState state;
    TurnEnd end;
    bool took_a_turn; /* the key did something */
    unsigned used;    /* a bit for each mechanic that the player has put to use */
} BoardTurn;

/* `facing` is the last direction pressed. Exits and the prize are only walls here. With `is_still`, nothing
 * follows from the passing of the turn. */
BoardTurn board_turn(const Board *board, BoardState state, GbsDirection facing, int key, bool is_still);

/* Whether every goal holds, apart from getting to the prize. */
bool board_meets_goals(const Board *board, BoardState state);

/* How a mirror turns a shot. */
static inline GbsDirection turn_reflected(GbsDirection way, bool is_on) {
    static const GbsDirection WHEN_OFF[] = {
        [GBS_DOWN] = GBS_LEFT, [GBS_LEFT] = GBS_DOWN, [GBS_RIGHT] = GBS_UP, [GBS_UP] = GBS_RIGHT};
    return is_on ? gbs_opposite(WHEN_OFF[way]) : WHEN_OFF[way];
}

/* Whether an effect applies to a body, in an event between two others. */
static inline bool effect_applies(const Board *board, const Effect *effect, int body, int subject,
                                  int object) {
    switch (effect->who) {
    case WHO_HERO:
        return body == 0;
    case WHO_SUBJECT:
        return body == subject;
    case WHO_OBJECT:
        return body == object;
    default:
        return noun_has(effect->noun, board->things[body]) &&
               (effect->who != WHO_IN_LINE || board_are_in_line(board, body, object));
    }
}

#endif
