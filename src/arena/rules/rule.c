#include "arena/rules/rule.h"

#define EACH_COLOUR(verb) (verb) + ARENA_RED, (verb) + ARENA_GREEN, (verb) + ARENA_BLUE

const char *const rule_kind_names[] = {"player", "red", "green", "blue", NULL};
const char *const rule_verb_names[] = {"reward", "punish",  "kill",  "teleport", "reverse",
                                       "split",  "attract", "repel", NULL};
const uint8_t rule_commands[] = {
    ARENA_REWARD,
    ARENA_PUNISH,
    EACH_COLOUR(ARENA_KILL),
    EACH_COLOUR(ARENA_TELEPORT),
    EACH_COLOUR(ARENA_REVERSE),
    EACH_COLOUR(ARENA_SPLIT),
    EACH_COLOUR(ARENA_ATTRACT),
    EACH_COLOUR(ARENA_REPEL),
};

ArenaRule rule_make_pair(uint8_t event, uint8_t also, uint8_t command) {
    if (event == also)
        return rule_make(event, command);
    return event < also ? (ArenaRule){event, also, command} : (ArenaRule){also, event, command};
}

uint8_t rule_participant(uint8_t event, int which) {
    static const uint8_t participants[2][ARENA_EVENTS] = {{0, 1, 2, 3, 0, 0, 0, 1, 1, 1, 2, 2, 3},
                                                          {0, 1, 2, 3, 1, 2, 3, 1, 2, 3, 2, 3, 3}};
    return participants[which][event];
}

bool rule_involves_player(ArenaRule rule) {
    return rule_participant(rule.event, 0) == ARENA_PLAYER ||
           (rule.also != ARENA_NO_EVENT && rule_participant(rule.also, 0) == ARENA_PLAYER);
}

bool rule_equal(ArenaRule a, ArenaRule b) {
    return a.event == b.event && a.also == b.also && a.command == b.command;
}

int rule_points(ArenaRule rule) {
    return (rule.command == ARENA_REWARD) - (rule.command == ARENA_PUNISH);
}

int ruleset_find(const ArenaRules *rules, ArenaRule rule) {
    for (int index = 0; index < rules->count; index++)
        if (rule_equal(rules->list[index], rule))
            return index;
    return -1;
}

bool ruleset_add(ArenaRules *rules, ArenaRule rule) {
    if (ruleset_find(rules, rule) >= 0)
        return true;
    if (rules->count == ARENA_MAX_RULES)
        return false;
    rules->list[rules->count++] = rule;
    return true;
}

void ruleset_remove(ArenaRules *rules, ArenaRule rule) {
    int index = ruleset_find(rules, rule);
    if (index < 0)
        return;
    for (rules->count--; index < rules->count; index++)
        rules->list[index] = rules->list[index + 1];
}

int ruleset_shared(const ArenaRules *a, const ArenaRules *b) {
    int shared = 0;
    for (int index = 0; index < a->count; index++)
        shared += ruleset_find(b, a->list[index]) >= 0;
    return shared;
}

double ruleset_f1(const ArenaRules *found, const ArenaRules *meant) {
    int total = found->count + meant->count;
    return total ? 2.0 * ruleset_shared(found, meant) / total : 1;
}

void rule_write_event(TextBuffer *out, uint8_t event) {
    const char *first = rule_kind_names[rule_participant(event, 0)];
    if (rule_is_breach(event))
        text_buffer_print(out, "breach(%s)", first);
    else
        text_buffer_print(out, "collision(%s, %s)", first, rule_kind_names[rule_participant(event, 1)]);
}

void rule_write_command(TextBuffer *out, uint8_t command) {
    uint8_t colour = ARENA_COLOUR(command);
    text_buffer_print(out, "%s(%s)", rule_verb_names[command / ARENA_KINDS],
                      colour ? rule_kind_names[colour] : "");
}

void rule_write(TextBuffer *out, ArenaRule rule) {
    text_buffer_print(out, "if ");
    rule_write_event(out, rule.event);
    if (rule.also != ARENA_NO_EVENT) {
        text_buffer_print(out, " and ");
        rule_write_event(out, rule.also);
    }
    text_buffer_print(out, " then ");
    rule_write_command(out, rule.command);
}

void rule_quote(TextBuffer *out, ArenaRule rule) {
    text_buffer_print(out, "\"");
    rule_write(out, rule);
    text_buffer_print(out, "\"");
}

void ruleset_write(TextBuffer *out, const ArenaRules *rules) {
    for (int index = 0; index < rules->count; index++) {
        rule_write(out, rules->list[index]);
        text_buffer_print(out, "\n");
    }
}
