#include "trial/event.h"

#include "rules/rule.h"

GbsEvent *trial_add(GbsScript *script, const char *variable, const arena_rules *rules, int seconds,
                    TrialGoal goal) {
    char text[ARENA_MAX_RULES * RULE_TEXT_SIZE];
    scribe out = SCRIBE_ON(text);
    ruleset_write(&out, rules);
    gbs_change(script, GBS_SET_TRUE, variable);
    GbsEvent *trial = gbs_put_string(gbs_add(script, GBS_CARTWRIGHT_TRIAL), "variable", variable);
    gbs_put_string(trial, "rules", text);
    gbs_put_int(trial, "target", goal.target);
    gbs_put_int(trial, "seconds", seconds);
    return gbs_put_int(trial, "seed", goal.seed);
}
