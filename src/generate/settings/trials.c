#include "generate/settings/trials.h"

#include "arena/api/handles.h"
#include "arena/judge/invent.h"
#include "base/error.h"

enum { MOST_BATCHES = 4 };

static const VerdictTerms TERMS = {.seed = 1, .cap = WORLD_TRIAL_THINGS};

int trials_wanted(const cw_settings *settings) {
    return MAX(settings->trials, settings->rules.count);
}

static bool read_game(const char *path, TrialGame *game, cw_error *error) {
    g_autoptr(cw_rules) rules = cw_rules_open(path, error);
    if (!rules)
        return false;
    game->rules = rules->set;
    if (trial_choose_goal(&game->rules, TRIAL_SECONDS, 0, &game->goal))
        return true;
    Verdict found;
    verdict_reach(&found, &game->rules, TERMS);
    return error_set(
        error,
        "%s: these rules make no trial, as there is no score that play reaches and idling does not. "
        "Their verdict is \"%s\"; `cartwright rules judge` suggests a change",
        path, verdict_names[found.kind]);
}

bool trials_read(const cw_settings *settings, TrialGame **taught, cw_error *error) {
    if (settings->trials != SETTING_UNSET && settings->trials < settings->rules.count)
        return error_set(error, "trials is %d, but rules are given for %d", settings->trials,
                         settings->rules.count);
    *taught = pool_array(settings->memory, TrialGame, (size_t)settings->rules.count);
    for (int i = 0; i < settings->rules.count; i++)
        if (!read_game(settings->rules.items[i], &(*taught)[i], error))
            return false;
    return true;
}

const TrialGame *trials_choose(Pool *memory, const cw_settings *settings, const TrialGame *taught,
                               uint64_t seed, cw_error *error) {
    int wanted = trials_wanted(settings), made = settings->rules.count;
    TrialGame *games = pool_array(memory, TrialGame, (size_t)wanted);
    Rng random = rng_stream(seed, "trials");
    for (int i = 0; i < made; i++) {
        games[i] = taught[i];
        TrialGoal goal;
        if (trial_choose_goal(&games[i].rules, TRIAL_SECONDS, rng_next(&random), &goal))
            games[i].goal = goal;
    }
    ArenaRules *invented = pool_array(memory, ArenaRules, (size_t)wanted);
    for (int batch = 0; made < wanted && batch < MOST_BATCHES; batch++) {
        int count = invent_games(invented, wanted - made, &(ArenaRules){0}, rng_next(&random), TERMS);
        for (int i = 0; i < count; i++) {
            games[made].rules = invented[i];
            made += trial_choose_goal(&invented[i], TRIAL_SECONDS, rng_next(&random), &games[made].goal);
        }
    }
    if (made < wanted)
        error_format(error, "only %d of the %d trials could be invented for this seed", made, wanted);
    return made < wanted ? NULL : games;
}
