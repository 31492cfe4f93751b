/* Playing a trial by machine: the buttons that win or lose it, and terms that make it a fair test. */
#ifndef ARENA_TRIAL_PLAY_H
#define ARENA_TRIAL_PLAY_H

#include "cartwright/inputs.h"
#include "engine/world/trial.h"

/* The buttons that take a trial from its start to the press that closes it, after which the script goes on.
 * Append them at any time while it stands ready. `terms` is the second operand of a TRIAL, an offset into the
 * ROM. A trial can always be lost; NULL means that no win was found. */
cw_inputs *trial_inputs(const uint8_t *rom, size_t terms, bool wins);

typedef struct {
    int seed, target;
} TrialGoal;

/* A start and a target that skilled bots usually reach, that trial_inputs wins, and that standing still does
 * not. False when the rules allow none. */
bool trial_choose_goal(const ArenaRules *rules, int seconds, uint64_t seed, TrialGoal *goal);

#endif
