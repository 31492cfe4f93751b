/* Writing a trial into a script, and its rules into words. */
#ifndef ARENA_TRIAL_EVENT_H
#define ARENA_TRIAL_EVENT_H

#include "arena/rules/words.h"
#include "arena/trial/play.h"
#include "gbs/build/script.h"

/* Adds the trial and, before it, the event that counts it as passed in GB Studio, which skips it. Afterwards
 * `variable` says whether it was passed. Returns the trial, for its sprites. */
GbsEvent *trial_add(GbsScript *script, const char *variable, const ArenaRules *rules, int seconds,
                    TrialGoal goal);

/* Takes out the first rule and the others with its condition, and gives the sentence that says them. */
const char *trial_take_sentence(Pool *memory, ArenaRules *rules, const WordsNouns *nouns);

#endif
