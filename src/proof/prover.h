/* What the stages of a proof share. Each folder includes only from those above it.
 *
 *   bdd/       sets of variable values
 *   program/   the game as states and steps
 *       program.c, slice.c, variables.c    the scripts as a graph, and what in them matters
 *       machine.c, floor.c                 the engine's state as a number; where the player can walk and talk
 *       wanderers.c, ranges.c, room.c      where actors that walk by themselves can be
 *   search/    every state that can be reached, and which of them win
 *       branches.c, summary.c              what a script does, for every valuation at once
 *       moves.c, places.c, search.c        everywhere that a player can get to
 *       landmarks.c                        the flags that must have been set on the way there
 *       reach.c, cases.c                   from where the goal can still be got to
 *   witness/   one route through those states
 *       path.c, driver.c, controller.c     a path, and the buttons that play it
 *       confirm.c, narrate.c               the same on the ROM, and in words
 *   faults.c, keys.c, coverage.c, verdict.c   what is reported
 *   proof.c                                   the stages in their order */
#ifndef PROOF_PROVER_H
#define PROOF_PROVER_H

#include "proof/proof.h"
#include "proof/witness/driver.h"
#include "proof/witness/replay.h"

typedef struct {
    Proof *proof;
    const CompiledGame *game;
    Search *search;
    Pathfinder *pathfinder;
} Prover;

/* proof.c: the playthrough as a route, or NULL unless it was played on the host and then on the ROM. */
const ProofRoute *prover_confirm(const Prover *prover, const Playthrough *playthrough);
/* proof.c: the actor, trigger or scene whose script a move runs. */
GbsPlace prover_source(const Prover *prover, const Edge *edge);

/* faults.c: adds a fault, with its route, for some of the ways of getting out of `may_win`. */
void faults_find_traps(const Prover *prover, const Reach *may_win);
/* faults.c: needs the lists of what is unreachable. */
void faults_add_unreachable_goal(const Prover *prover);

/* keys.c: the keys that are used on a path. */
void keys_find(const Prover *prover, const GArray *path);

/* coverage.c: lists what is unreachable, and sets `complete`. */
void coverage_find(const Prover *prover);

/* verdict.c: `counterexample` is a place that does not surely win, or NULL. Needs the solution and the
 * faults. */
void verdict_give(const Prover *prover, const Place *counterexample);
const char *verdict_explain_unknown(const Prover *prover, const Place *counterexample);
void verdict_note_assumptions(const Prover *prover);

#endif
