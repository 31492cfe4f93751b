#include "arena/learn/withdrawal.h"

int withdrawals_find(const Withdrawals *gone, ArenaRule rule) {
    for (int index = 0; index < gone->count; index++)
        if (rule_equal(gone->list[index].rule, rule))
            return index;
    return -1;
}

void withdrawals_remove(Withdrawals *gone, ArenaRule rule) {
    int kept = 0;
    for (int index = 0; index < gone->count; index++)
        if (!rule_equal(gone->list[index].rule, rule))
            gone->list[kept++] = gone->list[index];
    gone->count = kept;
}

static void add(Withdrawals *gone, Withdrawal one, const ArenaRules *before, const ArenaRules *after) {
    for (const ArenaRule *rule = after->list; rule < after->list + after->count; rule++)
        if (rule->command == one.rule.command && ruleset_find(before, *rule) < 0) {
            one.has_successor = true;
            one.successor = *rule;
        }
    if (gone->count == ARENA_MAX_RULES)
        withdrawals_remove(gone, gone->list[0].rule);
    gone->list[gone->count++] = one;
}

void withdrawals_learn(Withdrawals *gone, Lesson *taught, LessonAct act) {
    ArenaRules before = taught->rules;
    ArenaRules laws = {0}; /* A conjecture is meant to come and go. */
    for (const Finding *one = taught->found.list; one < taught->found.list + taught->found.count; one++)
        if (one->status == FINDING_LEARNED)
            ruleset_add(&laws, one->rule);
    lesson_learn(taught);
    const ArenaRules *after = &taught->rules;
    if (act.sort >= ACT_PIN && act.sort <= ACT_REFUTE) {
        ruleset_remove(&laws, act.rule);
        withdrawals_remove(gone, act.rule);
    }
    for (const ArenaRule *rule = after->list; rule < after->list + after->count; rule++)
        withdrawals_remove(gone, *rule);
    for (const ArenaRule *law = laws.list; act.sort != ACT_UNDO && law < laws.list + laws.count; law++)
        if (ruleset_find(after, *law) < 0)
            add(gone, (Withdrawal){.rule = *law, .cause = act.sort}, &before, after);
}

void withdrawal_write_reason(TextBuffer *out, const Withdrawal *one) {
    if (one->cause == ACT_LEARNER) {
        text_buffer_print(out, "The learner that you chose does not find it.");
    } else if (one->has_successor) {
        rule_write_event(out, one->successor.event);
        text_buffer_print(out, " now explains your commands better.");
    } else {
        text_buffer_print(out, "After your last %s, the learner was no longer sure of it.",
                          one->cause == ACT_COMMAND ? "command" : "edit");
    }
}
