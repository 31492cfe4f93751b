#include "generate/challenges/trial_rules.h"

#include "arena/api/handles.h"
#include "arena/judge/invent.h"
#include "base/error.h"

enum { MOST_INVENTIONS = 8 };

static const VerdictTerms TERMS = {.seed = 1, .cap = WORLD_TRIAL_THINGS};

/* The seed 0 decides whether rules make a trial, so that they do for every game alike. */
bool trial_game_parse(const char *text, const char *name, uint64_t seed, TrialGame *game, cw_error *error) {
    g_autoptr(cw_rules) rules = cw_rules_parse(text, strlen(text), name, error);
    if (!rules)
        return false;
    game->rules = rules->set;
    if (trial_choose_goal(&game->rules, TRIAL_SECONDS, seed, &game->goal) ||
        (seed != 0 && trial_choose_goal(&game->rules, TRIAL_SECONDS, 0, &game->goal)))
        return true;
    Verdict found;
    verdict_reach(&found, &game->rules, TERMS);
    return error_set(
        error,
        "%s: these rules make no trial, as there is no score that play reaches and idling does not. "
        "Their verdict is \"%s\"; `cartwright rules judge` suggests a change",
        name, verdict_names[found.kind]);
}

/* Only the rules themselves, with no heading or blank line. */
static const char *text_of(Pool *memory, const cw_rules *rules) {
    g_auto(cw_buffer) text = cw_rules_format(rules);
    return g_strstrip(pool_strdup(memory, (const char *)text.data));
}

const char **trial_rules_read(const cw_settings *settings, cw_error *error) {
    if (settings->trials != SETTING_UNSET && settings->trials < settings->rules.count) {
        error_format(error, "trials is %d, but rules are given for %d", settings->trials,
                     settings->rules.count);
        return NULL;
    }
    const char **texts = pool_array(settings->memory, const char *, (size_t)settings->rules.count + 1);
    for (int i = 0; i < settings->rules.count; i++) {
        g_autoptr(cw_rules) rules = cw_rules_open(settings->rules.items[i], error);
        texts[i] = rules ? text_of(settings->memory, rules) : NULL;
        if (!rules || !trial_game_parse(texts[i], settings->rules.items[i], 0, &(TrialGame){0}, error))
            return NULL;
    }
    return texts;
}

const char *trial_rules_invent(Pool *memory, Rng *random) {
    for (int attempt = 0; attempt < MOST_INVENTIONS; attempt++) {
        cw_rules invented;
        if (invent_games(&invented.set, 1, &(ArenaRules){0}, rng_next(random), TERMS) == 1 &&
            trial_choose_goal(&invented.set, TRIAL_SECONDS, 0, &(TrialGoal){0}))
            return text_of(memory, &invented);
    }
    return NULL;
}
