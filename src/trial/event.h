/* Writing a trial into a script, and its rules into words. */
#ifndef TRIAL_EVENT_H
#define TRIAL_EVENT_H

#include "gbs/script.h"
#include "rules/words.h"
#include "trial/play.h"

/* Adds the trial and, before it, the event that counts it as passed in GB Studio, which skips it. Afterwards
 * `variable` says whether it was passed. Returns the trial, for its sprites. */
GbsEvent *trial_add(GbsScript *script, const char *variable, const arena_rules *rules, int seconds,
                    TrialGoal goal);

/* Takes out the first rule and the others with its condition, and gives the sentence that says them. */
const char *trial_take_sentence(pool *memory, arena_rules *rules, const words_nouns *nouns);

#endif
