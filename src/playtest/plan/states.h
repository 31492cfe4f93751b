/* The states that the planner keeps, and what it has learned of each action.
 *
 * It keeps only states in which the player has something to decide. A site is where that is: a part of a
 * scene that can be walked, or one menu. Each site keeps its state with the most progress, and for each
 * condition of the survey the state that is closest to meeting it. Each scene also queues every new setting
 * of its own variables and actors, which is how a puzzle or a battle is searched. */
#ifndef PLAYTEST_PLAN_STATES_H
#define PLAYTEST_PLAN_STATES_H

#include "playtest/plan/survey.h"
#include "playtest/search/archive.h"

typedef struct State State;

/* The variables that scripts test and that have only been seen to rise. */
typedef struct {
    uint64_t key;
    uint32_t score;
    int16_t values[]; /* as the survey's `reads` */
} Progress;

typedef struct {
    State *state;
    uint32_t distance;
} Contender;

/* A site's first contender is for progress, and has no distance. The others follow the conditions. */
enum { FOR_PROGRESS = 0, FIRST_CONDITION = 1 };

typedef struct {
    uint64_t key;
    int scene;
    bool is_free; /* the player may walk */
    Contender contenders[];
} Site;

/* One action of a scene or of a prompt, over all states. */
typedef struct {
    uint64_t key;
    Action action;
    uint32_t fruitless; /* tries since it last made progress */
    bool moves;         /* it has led to another site */
    GPtrArray *queue;   /* of states with a new setting, the most progress last */
    uint64_t effort;    /* frames spent on those */
    uint32_t yield;     /* new settings that came of them */
    bool takes_oldest;  /* it alternates between depth first and breadth first */
} ActionRecord;

typedef enum { OUTCOME_UNKNOWN, OUTCOME_NOTHING, OUTCOME_CHANGE, OUTCOME_MOVE, OUTCOME_PROGRESS } Outcome;

/* What came of an action, when the variables that it reads had some values. */
typedef struct {
    uint64_t key;
    Outcome outcome;
    const Site *destination; /* of a move */
} Memo;

typedef struct {
    ActionRecord *record;
    Memo *memo;
    bool is_tried;
} Option;

/* The most progress with which a scene's setting has been seen. */
typedef struct {
    uint64_t key;
    const Progress *progress;
} Setting;

struct State {
    Cell cell;
    int holders;
    const Site *site;
    const Progress *progress;
    const Setting *setting;
    uint64_t whole; /* a hash of all that scripts test */
    Option opener;  /* of a prompt: the action that began its script, or zeros */
    int waits;      /* rollouts in a row that ended with nothing to decide */
    int option_count;
    Option options[];
};

typedef struct {
    uint32_t closest;     /* UINT32_MAX until there is a state */
    const Formula *unmet; /* the first part that fails in the closest state, or NULL */
    int value;            /* of that part's left side */
    bool has_work;        /* it has a new contender */
    uint64_t effort;      /* frames since it got closer */
    bool was_tried;       /* everything was, in one of its scenes and with the condition met */
} Pursuit;

typedef struct {
    GPtrArray *records; /* those with a queue */
    uint64_t effort;
    bool is_reached;
} SceneWork;

typedef struct {
    const Survey *survey;
    Archive *archive; /* for its machine, its roles of bytes and its tally of memory */
    Pool *memory;
    GPtrArray *sites, *progresses;
    GHashTable *known; /* sites, progresses, records, memos and settings, by their keys */
    Pursuit *pursuits; /* by condition */
    SceneWork *scenes;
    bool *is_progress; /* as the survey's `reads` */
    uint32_t best_score;
    size_t bytes;
} States;

/* What the machine showed. */
typedef struct {
    const Site *site; /* NULL if the state cannot be planned from */
    uint32_t score;
    uint64_t whole;
    bool is_new_setting;
} Sighting;

States *states_new(const Survey *survey, Archive *archive);
void states_free(States *states);

/* How the planner came to a state. */
typedef struct {
    const State *from;
    const Option *option;
    bool is_midway; /* the rollout ended before the walk did */
} Origin;

/* Keeps the cell's state wherever it is better than what is kept. `origin` is NULL for a state that the
 * planner did not make. */
Sighting states_offer(States *states, const Cell *cell, const Origin *origin);

State *state_hold(State *state);
void state_release(States *states, State *state);

/* After the search has learned that some variables are not progress. */
void states_rescore(States *states);
/* Starts again from the sites' best states, with about this much memory. */
void states_shrink(States *states, size_t bytes);

/* Takes a state from a record's queue, which is not empty. Release it. */
State *states_dequeue(ActionRecord *record);

#endif
