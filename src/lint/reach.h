/* An over-estimate of all that can happen in a game. Whatever lies outside it is sure not to.
 *
 * It forgets the order of things. Each variable has one set of values for the whole game, and each scene one
 * set of tiles on which the player may stand. A script that the player may set off is run on those sets, into
 * every branch that they allow, and adds to them: values, arrivals, actors that no longer block. That is
 * repeated until nothing grows. Whatever is not modelled makes a set as large as it can be.
 *
 * reach.c runs the scripts, reach_values.c keeps the variables, and reach_walk.c the tiles. */
#ifndef LINT_REACH_H
#define LINT_REACH_H

#include "lint/rules.h"
#include "lint/value_sets.h"

typedef struct {
    const GbsScene *scene;
    bool entered;
    bool anywhere;    /* the player may be at any place, so the tiles do not matter */
    uint8_t *tiles;   /* row by row: whether the player may stand there */
    uint8_t *changes; /* by actor: the LINT_ bits of what may be done to it */
    bool *invoked;    /* by actor */
    bool unspread;    /* the player may get further from those tiles */
    bool waiting;
    int variables_seen; /* the value of `growth` when its scripts last ran */
} ReachScene;

typedef struct Reach {
    Lint *lint;
    ReachScene *scenes;
    GQueue waiting;
    bool walls_fail;       /* in every scene */
    GHashTable *variables; /* a ValueSet by lint_variable_key; a missing one is 0 */
    bool any_values;       /* in every variable */
    int growth;            /* counts the changes that every scene must see */
    GHashTable *events;    /* those that may run */
    GHashTable *branches;  /* the scripts that may start, child lists included */
    GHashTable *jumpy;     /* the scripts with a goto, in which any event may run */
    /* The lists that have done all that they can, without gotos and with; and whether the script goes on. */
    GHashTable *finished[2];
    long steps;
} Reach;

/* NULL if nothing is sure: the engine is the maker's own, or the project is too large to finish. */
Reach *reach_explore(Lint *lint);

/* ---- Variables ---- */

/* `name` is as an argument gives it. */
ValueSet reach_variable(const Reach *reach, const GbsPlace *place, const char *name);

/* Returns whether more values in other variables may give the event more to assign. */
bool reach_assign(Reach *reach, const GbsPlace *place);
bool reach_may_take(const Reach *reach, const GbsPlace *place, const GbsBranch *branch);

/* Whether the event runs just one of its child lists, and if so whether it may run none. */
bool reach_is_choice(const GbsEvent *event);
bool reach_may_take_none(const Reach *reach, const GbsPlace *place);

/* ---- Tiles ---- */

/* Returns whether that is new. */
bool reach_stand(ReachScene *state, int x, int y);
void reach_walk(ReachScene *state);
bool reach_touches_trigger(const ReachScene *state, const GbsTrigger *trigger);
bool reach_touches_actor(const ReachScene *state, const GbsActor *actor);

#endif
