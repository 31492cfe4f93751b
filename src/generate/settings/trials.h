/* The games that a seed's trials play: those of the rules files first, and then invented ones. */
#ifndef GENERATE_SETTINGS_TRIALS_H
#define GENERATE_SETTINGS_TRIALS_H

#include "arena/trial/play.h"
#include "generate/settings/settings.h"

enum { TRIAL_SECONDS = 30 };

typedef struct {
    ArenaRules rules;
    TrialGoal goal;
} TrialGame;

int trials_wanted(const cw_settings *settings);

/* One game for each rules file, in the settings' pool. Refuses rules that make no fair trial. */
bool trials_read(const cw_settings *settings, TrialGame **taught, cw_error *error);

/* trials_wanted games, or NULL in the unlikely case that too few can be invented. */
const TrialGame *trials_choose(Pool *memory, const cw_settings *settings, const TrialGame *taught,
                               uint64_t seed, cw_error *error);

#endif
