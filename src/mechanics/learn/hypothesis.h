/* A set of rules in a form that is cheap to copy, change and compare: indexes into a lexicon. */
#ifndef MECHANICS_LEARN_HYPOTHESIS_H
#define MECHANICS_LEARN_HYPOTHESIS_H

#include "mechanics/learn/lexicon.h"

enum { PART_CONDITIONS, PART_EFFECTS, RULE_PARTS };

/* What is not in use is 0, here and in a Hypothesis, so that equal ones have equal bytes. */
typedef struct {
    uint16_t event;
    uint8_t counts[RULE_PARTS];
    uint16_t phrases[RULE_PARTS][MECHANIC_MOST_EFFECTS];
} LearnedRule;

/* Its rules are in the order of When. */
typedef struct {
    uint32_t count;
    LearnedRule rules[MECHANIC_MOST_OWN_RULES];
} Hypothesis;

static inline const Phrases *event_phrases(const EventPhrase *event, int part) {
    return part == PART_EFFECTS ? &event->effects : &event->conditions;
}

/* These are false if there is no room. */
bool learned_rule_insert(LearnedRule *rule, int part, int at, int phrase);
/* Before the first rule whose event is not earlier in the lexicon; or after those with its own event. */
bool hypothesis_insert(Hypothesis *hypothesis, const LearnedRule *rule, bool goes_first);
void hypothesis_remove(Hypothesis *hypothesis, int rule);
/* A rule goes with its last effect. */
void hypothesis_remove_phrase(Hypothesis *hypothesis, int rule, int part, int at);
uint64_t hypothesis_hash(const Hypothesis *hypothesis);

/* In bits. What the designer has written, in `given`, costs more to leave out than to keep. */
int hypothesis_cost(const Hypothesis *hypothesis, Lexicon *lexicon, const Hypothesis *given);
/* Makes them the rules of `room`. A rule for a step gets its object as its credit. False if the language
 * forbids one. */
bool hypothesis_install(const Hypothesis *hypothesis, Lexicon *lexicon, Mechanic *room);
/* From a room's rules. False if one is not in the lexicon. */
bool hypothesis_from_room(Hypothesis *hypothesis, Lexicon *lexicon, const Mechanic *room);
char *learned_rule_format(Pool *memory, const LearnedRule *rule, Lexicon *lexicon);

#endif
