#include "mechanics/learn/hypothesis.h"

#include "base/rng.h"

enum { COST_OF_A_GIVEN_EVENT = -12, COST_OF_A_GIVEN_PHRASE = -3 };
/* Else an exception to a written rule would be met by a second effect that undoes the first. */
enum { COST_OF_ADDING_TO_THE_GIVEN = 4 };

bool learned_rule_insert(LearnedRule *rule, int part, int at, int phrase) {
    uint16_t *phrases = rule->phrases[part];
    if (rule->counts[part] == (part == PART_EFFECTS ? MECHANIC_MOST_EFFECTS : MECHANIC_MOST_CONDITIONS))
        return false;
    for (int i = rule->counts[part]++; i > at; i--)
        phrases[i] = phrases[i - 1];
    phrases[at] = (uint16_t)phrase;
    return true;
}

bool hypothesis_insert(Hypothesis *hypothesis, const LearnedRule *rule, bool goes_first) {
    if (hypothesis->count == MECHANIC_MOST_OWN_RULES)
        return false;
    uint32_t at = hypothesis->count++;
    for (; at > 0 && hypothesis->rules[at - 1].event + goes_first > rule->event; at--)
        hypothesis->rules[at] = hypothesis->rules[at - 1];
    hypothesis->rules[at] = *rule;
    return true;
}

void hypothesis_remove(Hypothesis *hypothesis, int rule) {
    for (uint32_t i = (uint32_t)rule + 1; i < hypothesis->count; i++)
        hypothesis->rules[i - 1] = hypothesis->rules[i];
    hypothesis->rules[--hypothesis->count] = (LearnedRule){0};
}

void hypothesis_remove_phrase(Hypothesis *hypothesis, int rule, int part, int at) {
    LearnedRule *changed = &hypothesis->rules[rule];
    for (int i = at + 1; i < changed->counts[part]; i++)
        changed->phrases[part][i - 1] = changed->phrases[part][i];
    changed->phrases[part][--changed->counts[part]] = 0;
    if (changed->counts[PART_EFFECTS] == 0)
        hypothesis_remove(hypothesis, rule);
}

uint64_t hypothesis_hash(const Hypothesis *hypothesis) {
    uint64_t hash = 1;
    for (const LearnedRule *rule = hypothesis->rules; rule < hypothesis->rules + hypothesis->count; rule++) {
        hash = rng_mix(hash + ((uint64_t)rule->event << 32) + rule->counts[PART_CONDITIONS]);
        for (int part = 0; part < RULE_PARTS; part++)
            for (int i = 0; i < rule->counts[part]; i++)
                hash = rng_mix(hash + rule->phrases[part][i]);
    }
    return hash | 1;
}

static int cost_beside(const LearnedRule *rule, const EventPhrase *event, const LearnedRule *given) {
    int cost = given ? COST_OF_A_GIVEN_EVENT : event->cost;
    for (int part = 0; part < RULE_PARTS; part++) {
        unsigned used = 0;
        for (int i = 0; i < rule->counts[part]; i++) {
            int match = 0, count = given ? given->counts[part] : 0;
            while (match < count &&
                   (used >> match & 1 || given->phrases[part][match] != rule->phrases[part][i]))
                match++;
            used |= 1U << match;
            int own = event_phrases(event, part)->items[rule->phrases[part][i]].cost;
            cost += match < count ? COST_OF_A_GIVEN_PHRASE + (match != i)
                                  : own + (given && part == PART_EFFECTS ? COST_OF_ADDING_TO_THE_GIVEN : 0);
        }
    }
    return cost;
}

int hypothesis_cost(const Hypothesis *hypothesis, Lexicon *lexicon, const Hypothesis *given) {
    int cost = 0;
    unsigned used = 0;
    for (const LearnedRule *rule = hypothesis->rules; rule < hypothesis->rules + hypothesis->count; rule++) {
        const EventPhrase *event = lexicon_event(lexicon, rule->event);
        int least = cost_beside(rule, event, NULL);
        unsigned nearest = 0;
        for (uint32_t i = 0; i < given->count; i++)
            if (given->rules[i].event == rule->event && !(used >> i & 1) &&
                cost_beside(rule, event, &given->rules[i]) < least)
                least = cost_beside(rule, event, &given->rules[i]), nearest = 1U << i;
        used |= nearest;
        cost += least;
    }
    return cost;
}

bool hypothesis_install(const Hypothesis *hypothesis, Lexicon *lexicon, Mechanic *room) {
    bool is_allowed = true;
    memset(room->first_rule, 0, sizeof room->first_rule);
    room->rule_count = (int)hypothesis->count;
    for (int index = 0; index < room->rule_count; index++) {
        const LearnedRule *learned = &hypothesis->rules[index];
        const EventPhrase *event = lexicon_event(lexicon, learned->event);
        MechanicRule *rule = &room->rules[index];
        rule->when = event->when;
        rule->subject = event->subject;
        rule->object = event->object;
        rule->credit = event->when >= WHEN_LEAVES ? event->object.things : 0;
        rule->condition_count = learned->counts[PART_CONDITIONS];
        rule->effect_count = learned->counts[PART_EFFECTS];
        for (int i = 0; i < rule->condition_count; i++)
            rule->conditions[i] = event->conditions.items[learned->phrases[PART_CONDITIONS][i]].condition;
        for (int i = 0; i < rule->effect_count; i++)
            rule->effects[i] = event->effects.items[learned->phrases[PART_EFFECTS][i]].effect;
        for (int when = (int)rule->when + 1; when <= WHEN_COUNT; when++)
            room->first_rule[when]++;
        is_allowed &= !rule_contradicts_itself(rule);
    }
    return is_allowed;
}

bool hypothesis_from_room(Hypothesis *hypothesis, Lexicon *lexicon, const Mechanic *room) {
    *hypothesis = (Hypothesis){0};
    for (const MechanicRule *rule = room->rules; rule < room->rules + room->rule_count; rule++) {
        const EventPhrase *event = lexicon_event_of(lexicon, rule);
        LearnedRule *learned = &hypothesis->rules[hypothesis->count++];
        learned->event = (uint16_t)event->id;
        for (int i = 0; i < rule->condition_count + rule->effect_count; i++) {
            int part = i < rule->condition_count ? PART_CONDITIONS : PART_EFFECTS, at = learned->counts[part];
            int phrase = part == PART_EFFECTS
                             ? phrases_find_effect(&event->effects, &rule->effects[at])
                             : phrases_find_condition(&event->conditions, &rule->conditions[at]);
            if (phrase < 0 || !learned_rule_insert(learned, part, at, phrase))
                return false;
        }
    }
    return true;
}

char *learned_rule_format(Pool *memory, const LearnedRule *rule, Lexicon *lexicon) {
    const EventPhrase *event = lexicon_event(lexicon, rule->event);
    g_autoptr(GString) text = g_string_new("when ");
    g_string_append(text, event->text);
    for (int part = 0; part < RULE_PARTS; part++)
        for (int i = 0; i < rule->counts[part]; i++)
            g_string_append_printf(text, "%s%s",
                                   part == PART_CONDITIONS ? (i ? " and " : " ")
                                   : i                     ? ", "
                                                           : " then ",
                                   event_phrases(event, part)->items[rule->phrases[part][i]].text);
    return pool_strdup(memory, text->str);
}
