#include "mechanics/learn/neighbours.h"

static bool is_worth_trying(const Neighbourhood *around, const Effect *effect) {
    if (effect->verb == DO_RESTART)
        return around->may_restart;
    return effect_is_indirect(effect) ||
           around->things & (effect->verb == DO_PULL ? 1U << THING_HERO : effect->noun.things);
}

/* Each phrase in place of each of the rule's, and between them. */
static void vary_phrases(const Neighbourhood *around, int index, int part) {
    const LearnedRule *rule = &around->from->rules[index];
    const Phrases *phrases = event_phrases(lexicon_event(around->lexicon, rule->event), part);
    Hypothesis changed = *around->from;
    for (int phrase = 0; phrase < phrases->count; phrase++) {
        const Effect *added = part == PART_EFFECTS ? &phrases->items[phrase].effect : NULL;
        if (added && !is_worth_trying(around, added))
            continue;
        for (int at = 0; at <= rule->counts[part]; at++) {
            changed.rules[index] = *rule;
            changed.rules[index].phrases[part][MIN(at, MECHANIC_MOST_EFFECTS - 1)] = (uint16_t)phrase;
            if (at < rule->counts[part] && rule->phrases[part][at] != phrase)
                around->visit(around->context, &changed, added);
            changed.rules[index] = *rule;
            if (around->may_grow && (added || at == rule->counts[part]) &&
                learned_rule_insert(&changed.rules[index], part, at, phrase))
                around->visit(around->context, &changed, added);
        }
    }
}

static void drop_phrases(const Neighbourhood *around, int index) {
    const LearnedRule *rule = &around->from->rules[index];
    for (int part = 0; part < RULE_PARTS; part++)
        for (int at = 0; at < rule->counts[part]; at++) {
            Hypothesis changed = *around->from;
            hypothesis_remove_phrase(&changed, index, part, at);
            around->visit(around->context, &changed, NULL);
        }
    Hypothesis changed = *around->from;
    hypothesis_remove(&changed, index);
    if (rule->counts[PART_EFFECTS] > 1)
        around->visit(around->context, &changed, NULL);
}

static void reorder(const Neighbourhood *around, int index) {
    const LearnedRule *rule = &around->from->rules[index];
    for (int at = 1; at < rule->counts[PART_EFFECTS]; at++) {
        Hypothesis changed = *around->from;
        changed.rules[index].phrases[PART_EFFECTS][at] = rule->phrases[PART_EFFECTS][at - 1];
        changed.rules[index].phrases[PART_EFFECTS][at - 1] = rule->phrases[PART_EFFECTS][at];
        around->visit(around->context, &changed, NULL);
    }
    if (index == 0 || lexicon_event(around->lexicon, rule->event)->when !=
                          lexicon_event(around->lexicon, rule[-1].event)->when)
        return;
    Hypothesis changed = *around->from;
    changed.rules[index] = rule[-1];
    changed.rules[index - 1] = *rule;
    around->visit(around->context, &changed, NULL);
}

/* The same conditions and effects, after another event. */
static void retarget(const Neighbourhood *around, int index, const EventPhrase *event) {
    LearnedRule rule = around->from->rules[index];
    const EventPhrase *old = lexicon_event(around->lexicon, rule.event);
    rule.event = (uint16_t)event->id;
    for (int part = RULE_PARTS - 1; part >= 0; part--)
        for (int at = 0; at < rule.counts[part]; at++) {
            const Phrase *phrase = &event_phrases(old, part)->items[rule.phrases[part][at]];
            int found = part == PART_EFFECTS ? phrases_find_effect(&event->effects, &phrase->effect)
                                             : phrases_find_condition(&event->conditions, &phrase->condition);
            if (found < 0)
                return;
            rule.phrases[part][at] = (uint16_t)found;
        }
    Hypothesis changed = *around->from;
    hypothesis_remove(&changed, index);
    if (event != old && hypothesis_insert(&changed, &rule, false))
        around->visit(around->context, &changed, NULL);
}

static void add_rules(const Neighbourhood *around, const EventPhrase *event) {
    bool is_known = false;
    for (const LearnedRule *rule = around->from->rules; rule < around->from->rules + around->from->count;
         rule++) {
        if (rule->event == event->id && rule->counts[PART_CONDITIONS] == 0)
            return; /* That rule can take the effect. */
        is_known |= rule->event == event->id;
    }
    for (int phrase = 0; phrase < event->effects.count; phrase++) {
        const Effect *added = &event->effects.items[phrase].effect;
        LearnedRule rule = {(uint16_t)event->id, .counts[PART_EFFECTS] = 1,
                            .phrases[PART_EFFECTS] = {(uint16_t)phrase}};
        for (int goes_first = 0; goes_first <= is_known && is_worth_trying(around, added); goes_first++) {
            Hypothesis changed = *around->from;
            if (hypothesis_insert(&changed, &rule, goes_first))
                around->visit(around->context, &changed, added);
        }
    }
}

void neighbours_visit(const Neighbourhood *around) {
    const EventSet *events = around->events;
    for (int index = 0; index < (int)around->from->count; index++) {
        for (int i = 0; i < events->count; i++)
            retarget(around, index, events->items[i]);
        if (around->may_grow && !event_set_has(events, around->from->rules[index].event))
            continue;
        drop_phrases(around, index);
        reorder(around, index);
        for (int part = 0; part < RULE_PARTS; part++)
            vary_phrases(around, index, part);
    }
    for (int i = 0; i < events->count && around->may_grow; i++)
        add_rules(around, events->items[i]);
}
