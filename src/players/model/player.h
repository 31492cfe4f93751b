/* One simulated player in the middle of a game. It presses buttons on the host's engine.
 *
 *   player.c    answers each prompt, and decides what to do when it is free
 *   walk.c      where it can walk, and walking there
 *   options.c   what it could do in a room, and what each thing would come to
 *   plan.c      the way to the nearest thing that it wants
 *   boards.c    puzzle boards
 *   fights.c    battles and trials */
#ifndef PLAYERS_MODEL_PLAYER_H
#define PLAYERS_MODEL_PLAYER_H

#include "players/model/models.h"
#include "proof/witness/controller.h"

enum { ERRAND_MOST_ANSWERS = 6, VALUES_OF_NOTE = 8, STANCE_COUNT = STANCE_FEINT + 1 };

typedef struct {
    Tiles clear, triggers[WORLD_MAX_TRIGGERS];
} SceneGround;

struct Playground {
    const GameFacts *facts;
    const Program *program;
    SceneGround *grounds;
};

typedef enum { ERRAND_TALK, ERRAND_USE_TOOL, ERRAND_TRIGGER } ErrandKind;

/* One thing to do in a room. */
typedef struct {
    ErrandKind kind;
    int subject;       /* a body, or a trigger from 0 */
    unsigned harmless; /* a bit for each trigger that may be walked over */
    uint8_t answers[ERRAND_MOST_ANSWERS];
    int answer_count;
} Errand;

typedef struct {
    Errand errand;
    int distance;
    int scene;         /* in which it ends */
    int worth;         /* the highest Worth of what is new in it, or NONE */
    WorldState *after; /* NULL if it changes nothing that decides the way, or the player is not free again */
} Option;

typedef struct {
    Errand errand;
    int scene, leads_to;
    uint64_t steering; /* as it should be beforehand */
} PlanStep;

typedef struct {
    uint8_t values[VALUES_OF_NOTE], count;
} SeenValues;

typedef struct {
    const Model *model;
    const GameFacts *facts;
    const Playground *playground;
    Controller *controller;
    const WorldState *state;
    World *imagined;
    Rng random;
    GArray *plan;  /* of PlanStep, the next one last */
    Errand errand; /* whose answers are being given */
    int answered;

    /* What it remembers. Times are ticks, and 0 is never. */
    int room;
    guint *entered_at;            /* by scene */
    guint (*met_at)[BODY_COUNT];  /* by scene and body */
    GHashTable *read_at;          /* by a text's address */
    SeenValues *seen;             /* by variable */
    guint progress_at, fought_at; /* when it last found something new, and last chose a move */
    guint reminded_at;            /* of its aim */
    int lessons[STANCE_COUNT];    /* how often each has hurt it */
    int *mistakes;                /* by challenge */
} Player;

static inline guint player_clock(const Player *player) {
    return player->controller->now.ticks;
}

static inline bool player_remembers(const Player *player, guint when) {
    return when && player_clock(player) - when <= (guint)player->model->memory_ticks;
}

/* player.c. Rests for about that long. */
void player_pause(Player *player, int ticks);
Prompt player_tap(Player *player, unsigned button);
void player_read(Player *player);

/* walk.c */
SceneGround *walk_survey(Pool *memory, const GameFacts *facts);
/* Where the player can get to without firing a trigger. Those who wander are taken to get out of the way. */
Tiles walk_area(const Playground *playground, const WorldState *state, unsigned harmless);
/* The nearest pose in the area whose next step, or turn, begins the errand. Gives the steps, or NONE. */
int walk_find_start(const Playground *playground, const WorldState *state, const Tiles *area,
                    const Errand *errand, Pose *start);
/* Walks there and begins it. False if there is no way, or a script gets in first. */
bool walk_do(Player *player, const Errand *errand);

/* options.c. Appends to an array of Option, whose states `memory` owns. */
void options_find(Pool *memory, Player *player, const WorldState *state, GArray *options);
/* A hash of the variables that decide which ways are open. */
uint64_t options_steering(const Player *player, const WorldState *state);
bool options_is_new_value(const Player *player, int slot, uint8_t value);

/* plan.c. False if there is nothing new within reach. */
bool plan_make(Player *player);

/* boards.c. Plays until the board is solved. */
void boards_play(Player *player, const RatedChallenge *challenge);

/* fights.c */
void fights_choose_move(Player *player, const RatedChallenge *challenge);
void fights_play_trial(Player *player);

#endif
