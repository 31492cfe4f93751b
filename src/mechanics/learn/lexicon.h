/* Every event, condition and effect that the room language allows for some things, each with a cost in bits
 * for how little a person would expect it. The parser decides what is allowed, so whatever is learned can be
 * written and read back. */
#ifndef MECHANICS_LEARN_LEXICON_H
#define MECHANICS_LEARN_LEXICON_H

#include "mechanics/solve/turn.h"

typedef struct {
    const char *text;
    int cost;
    Effect effect;
    RuleCondition condition;
} Phrase;

typedef struct {
    Phrase *items;
    int count;
} Phrases;

typedef struct {
    int id; /* in the order of When */
    const char *text;
    int cost;
    When when;
    Noun subject, object;
    Phrases conditions, effects;
} EventPhrase;

typedef struct Lexicon Lexicon;

enum { MOST_EVENTS_MET = 128 };

typedef struct {
    const EventPhrase *items[MOST_EVENTS_MET];
    int count;
} EventSet;

/* `things` and the lexicon last as long as `memory`. */
Lexicon *lexicon_new(Pool *memory, const Mechanic *things);
const EventPhrase *lexicon_event(Lexicon *lexicon, int id);
/* For a rule that the parser has read with the same things. */
const EventPhrase *lexicon_event_of(Lexicon *lexicon, const MechanicRule *rule);
/* Adds every way to name the events of a turn. */
void lexicon_add_events(Lexicon *lexicon, const TurnTrace *trace, EventSet *set);
bool event_set_has(const EventSet *set, int id);

/* The index of the phrase with that meaning; or of one that says the same of whoever has that part in the
 * event; or -1. */
int phrases_find_effect(const Phrases *effects, const Effect *effect);
int phrases_find_condition(const Phrases *conditions, const RuleCondition *condition);

#endif
