/* The arena games that trials play, as rule text. */
#ifndef GENERATE_CHALLENGES_TRIAL_RULES_H
#define GENERATE_CHALLENGES_TRIAL_RULES_H

#include "arena/trial/play.h"
#include "generate/settings/settings.h"

enum { TRIAL_SECONDS = 30 };

typedef struct {
    ArenaRules rules;
    TrialGoal goal;
} TrialGame;

/* Refuses rules that make no fair trial. `name` is for errors, and `seed` varies the start and the target. */
bool trial_game_parse(const char *text, const char *name, uint64_t seed, TrialGame *game, cw_error *error);

/* The text of each of the settings' rules files, in the settings' pool; or NULL. */
const char **trial_rules_read(const cw_settings *settings, cw_error *error);
/* NULL in the unlikely case that none can be found. */
const char *trial_rules_invent(Pool *memory, Rng *random);

#endif
