#include "arena/trial/event.h"

GbsEvent *trial_add(GbsScript *script, const char *variable, const ArenaRules *rules, int seconds,
                    TrialGoal goal) {
    char text[ARENA_MAX_RULES * RULE_TEXT_SIZE];
    TextBuffer out = TEXT_BUFFER_ON(text);
    ruleset_write(&out, rules);
    gbs_change(script, GBS_SET_TRUE, variable);
    GbsEvent *trial = gbs_put_string(gbs_add(script, GBS_CARTWRIGHT_TRIAL), "variable", variable);
    gbs_put_string(trial, "rules", text);
    gbs_put_int(trial, "target", goal.target);
    gbs_put_int(trial, "seconds", seconds);
    return gbs_put_int(trial, "seed", goal.seed);
}

const char *trial_take_sentence(Pool *memory, ArenaRules *rules, const WordsNouns *nouns) {
    const ArenaRules all = *rules;
    ArenaRules group = {0};
    rules->count = 0;
    for (const ArenaRule *rule = all.list; rule < all.list + all.count; rule++)
        ruleset_add(rule->event == all.list->event && rule->also == all.list->also ? &group : rules, *rule);
    char sentence[RULE_COMMANDS * RULE_TEXT_SIZE];
    TextBuffer out = TEXT_BUFFER_ON(sentence);
    words_write(&out, &group, nouns);
    return pool_strdup(memory, g_strchomp(sentence));
}
