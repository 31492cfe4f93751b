#include "arena/rules/words.h"

const WordsNouns words_colours = {
    {"", "a red thing", "a green thing", "a blue thing"},
    {"", "red things", "green things", "blue things"},
};

static void write_event(TextBuffer *out, uint8_t event, const WordsNouns *nouns) {
    uint8_t first = rule_participant(event, 0);
    uint8_t second = rule_participant(event, 1);
    if (rule_is_breach(event) && first == ARENA_PLAYER)
        text_buffer_print(out, "you hit the edge");
    else if (rule_is_breach(event))
        text_buffer_print(out, "%s hits the edge", nouns->one[first]);
    else if (first == ARENA_PLAYER)
        text_buffer_print(out, "you touch %s", nouns->one[second]);
    else if (first == second)
        text_buffer_print(out, "two %s meet", nouns->many[first]);
    else
        text_buffer_print(out, "%s meets %s", nouns->one[first], nouns->one[second]);
}

/* Whether "it" can only mean the thing that the command acts on. */
static bool acts_on_the_subject(ArenaRule rule) {
    return rule.also == ARENA_NO_EVENT && ARENA_VERB(rule.command) < ARENA_ATTRACT &&
           (rule_is_breach(rule.event) || rule_involves_player(rule)) &&
           ARENA_COLOUR(rule.command) != ARENA_PLAYER &&
           rule_participant(rule.event, 1) == ARENA_COLOUR(rule.command);
}

static void write_effect(TextBuffer *out, ArenaRule rule, const WordsNouns *nouns) {
    static const char *const effects[RULE_VERBS] = {
        "you score a point", "you lose a point", "dies",      "jumps away",
        "turns back",        "splits in two",    "chase you", "run from you",
    };
    uint8_t colour = ARENA_COLOUR(rule.command);
    if (acts_on_the_subject(rule))
        text_buffer_print(out, "it ");
    else if (colour)
        text_buffer_print(out, "%s ",
                          (ARENA_VERB(rule.command) < ARENA_ATTRACT ? nouns->one : nouns->many)[colour]);
    text_buffer_print(out, "%s", effects[rule.command / ARENA_KINDS]);
}

/* The rules with this condition; those that say "it" come first, before another noun can claim the word. */
static ArenaRules with_condition(const ArenaRules *rules, ArenaRule like) {
    ArenaRules group = {0};
    for (int pass = 0; pass < 2; pass++)
        for (int index = 0; index < rules->count; index++) {
            ArenaRule rule = rules->list[index];
            if (rule.event == like.event && rule.also == like.also && (pass || acts_on_the_subject(rule)))
                ruleset_add(&group, rule);
        }
    return group;
}

void words_write(TextBuffer *out, const ArenaRules *rules, const WordsNouns *nouns) {
    ArenaRules left = *rules;
    while (left.count) {
        ArenaRule first = left.list[0];
        ArenaRules group = with_condition(&left, first);
        text_buffer_print(out, "When ");
        write_event(out, first.event, nouns);
        if (first.also != ARENA_NO_EVENT) {
            text_buffer_print(out, " just as ");
            write_event(out, first.also, nouns);
        }
        for (int index = 0; index < group.count; index++) {
            text_buffer_print(out, "%s", index && index == group.count - 1 ? " and " : ", ");
            write_effect(out, group.list[index], nouns);
            ruleset_remove(&left, group.list[index]);
        }
        text_buffer_print(out, ".\n");
    }
}
