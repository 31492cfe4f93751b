/* What the planner reads in a project before it plays: what there is to do in each scene, which variables
 * each of those things depends on, and the conditions that guard the scripts' branches. It is a guide, and
 * may be wrong: whatever it suggests is tried on the ROM. */
#ifndef PLAYTEST_PLAN_SURVEY_H
#define PLAYTEST_PLAN_SURVEY_H

#include "playtest/plan/formula.h"

typedef struct {
    uint16_t *items;
    int count;
} SlotList;

typedef enum {
    ACTION_TRIGGER, /* walk on to `area` */
    ACTION_ACTOR,   /* walk up to the body `target`, and press `button` */
    ACTION_SPOT,    /* stand with the player's tile at `area`, and press `button` */
    ACTION_BUTTON,
    ACTION_CHOOSE, /* the item `target` of a menu, from 0 */
    ACTION_WAIT,
} ActionKind;

typedef struct {
    ActionKind kind;
    int target;
    Rectangle area; /* pixels */
    uint8_t button;
    uint8_t facings;   /* for an actor: the ways in which the player may face it, as buttons of the pad */
    SlotList reads;    /* the variables that decide what comes of it */
    const void *owner; /* the actor or trigger whose script it runs, or NULL */
} Action;

typedef enum {
    MOVES_ON_GRID,
    MOVES_FREELY,    /* adventure scenes */
    MOVES_AS_CURSOR, /* point and click */
    MOVES_OTHERWISE, /* no walk is planned */
} Movement;

enum { SLOT_READ = 1, SLOT_WRITTEN = 2 };

typedef struct {
    const GbsScene *source; /* NULL if the project lacks it; then the rest is empty */
    Movement movement;
    Action *actions; /* that the player may try when free; its triggers come first */
    int action_count, trigger_count;
    bool wanders[MOST_BODIES];
    uint8_t *uses; /* SLOT_ bits, by slot */
    SlotList reads;
    SlotList own; /* those that it also writes: the state of its puzzles and battles */
} SceneSurvey;

/* What must hold as a script starts, for it to take some branch. */
typedef struct {
    const Formula *formula;
    bool *scenes;    /* where such a branch is */
    bool has_effect; /* one of them holds events */
} Condition;

typedef struct {
    GbsPlace place; /* without parents */
    int from, to;   /* scenes */
    int condition;  /* or -1 */
} SceneLink;

typedef struct {
    const Knowledge *knowledge;
    const VariableSlots *slots;
    SceneSurvey *scenes; /* by the knowledge's numbers */
    Condition *conditions;
    int condition_count;
    SceneLink *links;
    int link_count;
    SlotList reads; /* by any scene */
    int *ceilings;  /* by slot: no test tells higher values from this one */
} Survey;

/* The subject has a project and knowledge. */
const Survey *survey_project(Pool *memory, const Subject *subject);

#endif
