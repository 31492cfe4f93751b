/* The parts of a rule, their names, and rulesets as sets. */
#ifndef ARENA_RULES_RULE_H
#define ARENA_RULES_RULE_H

#include "arena/rules/text_buffer.h"
#include "engine/arena/arena.h"

#define RULE_COMMANDS 20
#define RULE_VERBS 8
/* Room for any rule, as text or in words. */
#define RULE_TEXT_SIZE 160

/* NULL-terminated; by kind, and by ARENA_VERB / 4. */
extern const char *const rule_kind_names[ARENA_KINDS + 1];
extern const char *const rule_verb_names[RULE_VERBS + 1];
extern const uint8_t rule_commands[RULE_COMMANDS];

static inline ArenaRule rule_make(uint8_t event, uint8_t command) {
    return (ArenaRule){event, ARENA_NO_EVENT, command};
}

/* Puts the two events in order, so that equal rules are equal byte for byte. */
ArenaRule rule_make_pair(uint8_t event, uint8_t also, uint8_t command);

static inline bool rule_is_breach(uint8_t event) {
    return event < ARENA_KINDS;
}

/* An event's participants, player first; a breach has the same one twice. */
uint8_t rule_participant(uint8_t event, int which);
bool rule_involves_player(ArenaRule rule);
bool rule_equal(ArenaRule a, ArenaRule b);
/* +1, -1 or 0. */
int rule_points(ArenaRule rule);

/* The rule's index, or -1. */
int ruleset_find(const ArenaRules *rules, ArenaRule rule);
/* False when the set is full. A rule that is there already stays where it is. */
bool ruleset_add(ArenaRules *rules, ArenaRule rule);
void ruleset_remove(ArenaRules *rules, ArenaRule rule);
int ruleset_shared(const ArenaRules *a, const ArenaRules *b);
/* The harmonic mean of precision and recall; 1 for two empty sets. */
double ruleset_f1(const ArenaRules *found, const ArenaRules *meant);

/* `collision(player, red)`, `kill(red)`, `if collision(player, red) then kill(red)`. */
void rule_write_event(TextBuffer *out, uint8_t event);
void rule_write_command(TextBuffer *out, uint8_t command);
void rule_write(TextBuffer *out, ArenaRule rule);
/* The same as a JSON string. */
void rule_quote(TextBuffer *out, ArenaRule rule);
/* One rule a line. */
void ruleset_write(TextBuffer *out, const ArenaRules *rules);

#endif
