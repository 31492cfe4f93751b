#include "mechanics/learn/lexicon.h"

#include "mechanics/language/words.h"

/* A word is a thing, or one of these. */
enum { WORD_LOOSE = BUILT_IN_THINGS + MECHANIC_MOST_OWN_THINGS, WORD_ANYTHING, WORD_NONE, WORDS };
enum { EVENTS = WHEN_COUNT * WORDS * WORDS, LONGEST_RULE = 200, MOST_WORDS = 24 };

struct Lexicon {
    Pool *memory;
    Mechanic things;
    const char *words[WORDS];
    const EventPhrase *events[EVENTS];
    bool is_tried[EVENTS];
};

Lexicon *lexicon_new(Pool *memory, const Mechanic *things) {
    Lexicon *lexicon = pool_one(memory, Lexicon);
    lexicon->memory = memory;
    lexicon->things = *things;
    for (int i = 0; i < things->thing_count; i++)
        lexicon->words[i] = things->things[i].name;
    lexicon->words[WORD_LOOSE] = "loose";
    lexicon->words[WORD_ANYTHING] = "anything";
    lexicon->words[WORD_NONE] = "";
    return lexicon;
}

static int word_of(const Lexicon *lexicon, Noun noun) {
    for (int word = 0; word < WORD_NONE && noun.word; word++)
        if (g_strcmp0(lexicon->words[word], noun.word) == 0)
            return word;
    return WORD_NONE;
}

/* Thousands of phrases are tried, so this allocates nothing. `parts` ends with NULL. */
static bool parse(Lexicon *lexicon, const char *const *parts, MechanicRule *rule) {
    char text[LONGEST_RULE], *words[MOST_WORDS] = {0}, *end = text;
    int count = 0;
    for (; *parts; parts++)
        for (const char *word = *parts; *word; word += *word == ' ') {
            words[count++] = end;
            while (*word && *word != ' ')
                *end++ = *word++;
            *end++ = '\0';
        }
    *rule = (MechanicRule){0};
    if (!line_rule(&(Line){lexicon->memory, &lexicon->things, .words = words}, rule))
        return false;
    Noun *nouns[] = {&rule->subject,
                     &rule->object,
                     &rule->effects[0].noun,
                     &rule->effects[0].shot,
                     &rule->conditions[0].noun,
                     &rule->conditions[0].terrain};
    for (size_t i = 0; i < G_N_ELEMENTS(nouns); i++)
        nouns[i]->word = nouns[i]->word ? lexicon->words[word_of(lexicon, *nouns[i])] : NULL;
    return true;
}

static int cost_of_noun(const Lexicon *lexicon, Noun noun) {
    int word = word_of(lexicon, noun);
    return word == THING_FLOOR                                                 ? 4
           : word == THING_WALL || word == WORD_LOOSE || word == WORD_ANYTHING ? 2
                                                                               : 0;
}

/* People mean the piece that they touched, before all pieces like it. */
static int cost_of_who(const Lexicon *lexicon, const EventPhrase *event, Who who, Noun noun) {
    bool is_named = (noun.things & (event->subject.things | event->object.things)) != 0;
    int cost = who == WHO_HERO ? 1 : who == WHO_EVERY ? 2 + 2 * is_named : who == WHO_IN_LINE ? 5 : 0;
    return cost + (who >= WHO_EVERY ? 2 * cost_of_noun(lexicon, noun) : 0);
}

static int cost_of_effect(const Lexicon *lexicon, const EventPhrase *event, const Effect *effect) {
    return 3 + cost_of_who(lexicon, event, effect->who, effect->noun) + effect->is_far +
           (effect->verb == DO_BRING) + (effect->verb == DO_MOVE && effect->toward == TOWARD_BACKWARD);
}

static void offer_effect(Lexicon *lexicon, EventPhrase *event, const char *verb, const char *who,
                         const char *manner) {
    MechanicRule rule;
    if (!parse(lexicon, (const char *[]){event->text, "then", verb, who, manner, NULL}, &rule))
        return;
    const char *text =
        pool_printf(lexicon->memory, "%s%s%s%s%s", verb, *who ? " " : "", who, *manner ? " " : "", manner);
    *pool_append(lexicon->memory, event->effects.items, event->effects.count) =
        (Phrase){text, cost_of_effect(lexicon, event, rule.effects), .effect = rule.effects[0]};
}

static void offer_condition(Lexicon *lexicon, EventPhrase *event, const char *who, const char *test,
                            const char *terrain) {
    static const char *const OPENINGS[] = {"unless", "if"};
    for (size_t i = 0; i < G_N_ELEMENTS(OPENINGS); i++) {
        MechanicRule rule;
        if (!parse(lexicon,
                   (const char *[]){event->text, OPENINGS[i], who, test, terrain, "then restart", NULL},
                   &rule))
            return;
        const RuleCondition *condition = rule.conditions;
        const char *text = pool_printf(lexicon->memory, "%s %s %s%s%s", OPENINGS[i], who, test,
                                       *terrain ? " " : "", terrain);
        /* An exception is likelier than a rule that holds in one place only; but "if it is off" is plainer
         * than "unless it is on". */
        int cost = 6 + cost_of_who(lexicon, event, condition->who, condition->noun) +
                   cost_of_noun(lexicon, condition->terrain) / 2 + (condition->is_negated == !*terrain);
        *pool_append(lexicon->memory, event->conditions.items, event->conditions.count) =
            (Phrase){text, cost, .condition = *condition};
    }
}

static void offer_about(Lexicon *lexicon, EventPhrase *event, const char *who) {
    static const char *const FORMS[][2] = {{"move", "forward"},   {"move", "forward until blocked"},
                                           {"move", "backward"},  {"move", "backward until blocked"},
                                           {"move", "ahead"},     {"move", "ahead until blocked"},
                                           {"move", "along"},     {"move", "along until blocked"},
                                           {"switch", "on"},      {"switch", "over"},
                                           {"switch", "off"},     {"remove", ""},
                                           {"swap hero with", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++)
        offer_effect(lexicon, event, FORMS[i][0], who, FORMS[i][1]);
    offer_condition(lexicon, event, who, "is on", "");
    offer_condition(lexicon, event, who, "is off", "");
    for (int i = 0; i < lexicon->things.thing_count; i++) {
        const Thing *thing = &lexicon->things.things[i];
        if (thing->sort == SORT_SHOT && !thing->is_tool)
            offer_effect(lexicon, event, pool_printf(lexicon->memory, "fire %s from", thing->name), who, "");
        if (thing->sort == SORT_TERRAIN && !thing_can_be(thing, NATURE_SOLID))
            offer_condition(lexicon, event, who, "stands on", thing->name);
    }
}

static void offer_all(Lexicon *lexicon, EventPhrase *event) {
    static const char *const ALONE[] = {"pull hero", "reflect", "pass", "restart"};
    for (int word = 0; word < WORD_NONE; word++) {
        const char *name = lexicon->words[word];
        const Thing *thing = word < WORD_LOOSE ? &lexicon->things.things[word] : NULL;
        if (!name || (thing && thing->sort > SORT_PIECE))
            continue;
        if (word == THING_HERO || name == event->subject.word || name == event->object.word)
            offer_about(lexicon, event, name);
        if (word == THING_HERO || word == WORD_ANYTHING)
            continue;
        offer_about(lexicon, event, pool_printf(lexicon->memory, "every %s", name));
        offer_about(lexicon, event, pool_printf(lexicon->memory, "every %s in line", name));
        for (int i = 0; thing && thing->spares && i < 4; i++)
            offer_effect(lexicon, event, i % 2 ? "bring" : "add", name, i / 2 ? "beyond" : "");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ALONE); i++)
        offer_effect(lexicon, event, ALONE[i], "", "");
}

static int id_of(When when, int subject, int object) {
    return ((int)when * WORDS + subject) * WORDS + object;
}

const EventPhrase *lexicon_event(Lexicon *lexicon, int id) {
    static const struct {
        const char *verb;
        int cost;
    } KINDS[WHEN_COUNT] = {
        [WHEN_BUMPS] = {"bumps", 4},   [WHEN_PRESSES] = {"presses", 4},    [WHEN_USED] = {"is used", 6},
        [WHEN_HITS] = {"hits", 4},     [WHEN_TURN] = {"a turn passes", 9}, [WHEN_LEAVES] = {"leaves", 6},
        [WHEN_ENTERS] = {"enters", 5}, [WHEN_BLOCKED] = {"is blocked", 8}};
    if (lexicon->is_tried[id])
        return lexicon->events[id];
    lexicon->is_tried[id] = true;
    When when = (When)(id / WORDS / WORDS);
    const char *object = lexicon->words[id % WORDS];
    char *text =
        g_strstrip(pool_printf(lexicon->memory, "%s %s %s%s", lexicon->words[id / WORDS % WORDS],
                               KINDS[when].verb, when == WHEN_BLOCKED && *object ? "by " : "", object));
    MechanicRule rule;
    if (!parse(lexicon, (const char *[]){text, "then restart", NULL}, &rule))
        return NULL;
    EventPhrase *event = pool_one(lexicon->memory, EventPhrase);
    int cost = KINDS[when].cost + cost_of_noun(lexicon, rule.subject) + cost_of_noun(lexicon, rule.object) -
               (when == WHEN_BLOCKED && *object);
    *event = (EventPhrase){id, text, cost, when, rule.subject, .object = rule.object};
    offer_all(lexicon, event);
    return lexicon->events[id] = event;
}

const EventPhrase *lexicon_event_of(Lexicon *lexicon, const MechanicRule *rule) {
    return lexicon_event(lexicon,
                         id_of(rule->when, word_of(lexicon, rule->subject), word_of(lexicon, rule->object)));
}

bool event_set_has(const EventSet *set, int id) {
    for (int i = 0; i < set->count; i++)
        if (set->items[i]->id == id)
            return true;
    return false;
}

/* The words for any of some things, as bits. "anything" is left out where it could mean only the hero. */
static uint32_t words_for(const Lexicon *lexicon, uint32_t things) {
    uint32_t loose = mechanic_things_called(&lexicon->things, "loose");
    return things | (things & loose ? 1U << WORD_LOOSE : 0) |
           (loose && things & (loose | 1U << THING_HERO) ? 1U << WORD_ANYTHING : 0);
}

void lexicon_add_events(Lexicon *lexicon, const TurnTrace *trace, EventSet *set) {
    for (const TurnEvent *met = trace->events; met < trace->events + trace->count; met++) {
        /* Else a guard's glance at the floor or the wall could explain anything. */
        bool is_unaimed = met->when == WHEN_HITS && met->subject != lexicon->things.tool;
        uint32_t things = met->objects & ~(is_unaimed ? 1U << THING_FLOOR | 1U << THING_WALL : 0);
        bool is_alone = met->when == WHEN_USED || met->when == WHEN_TURN;
        uint32_t objects = (is_alone ? 0 : words_for(lexicon, things)) |
                           (is_alone || met->when == WHEN_BLOCKED ? 1U << WORD_NONE : 0);
        uint32_t subjects = met->when == WHEN_TURN ? 1U << WORD_NONE : words_for(lexicon, 1U << met->subject);
        for (; subjects; subjects &= subjects - 1)
            for (uint32_t left = objects; left; left &= left - 1) {
                int id = id_of(met->when, __builtin_ctz(subjects), __builtin_ctz(left));
                if (set->count < MOST_EVENTS_MET && !event_set_has(set, id) && lexicon_event(lexicon, id))
                    set->items[set->count++] = lexicon->events[id];
            }
    }
}

/* 2 for the same words, 1 for the same part in the event, and 0 otherwise. */
static int likeness(Who who, Noun noun, Who other_who, Noun other_noun) {
    bool is_same_word = g_strcmp0(noun.word, other_noun.word) == 0;
    if (who >= WHO_EVERY || other_who >= WHO_EVERY || who == WHO_NOBODY)
        return 2 * (is_same_word && who == other_who);
    return is_same_word ? 2 : who == other_who;
}

int phrases_find_effect(const Phrases *effects, const Effect *effect) {
    int found = -1;
    for (int i = 0, best = 0; i < effects->count; i++) {
        const Effect *other = &effects->items[i].effect;
        if (other->verb != effect->verb || other->toward != effect->toward ||
            other->is_far != effect->is_far || other->switching != effect->switching ||
            other->shot.things != effect->shot.things)
            continue;
        int like = likeness(effect->who, effect->noun, other->who, other->noun);
        if (like > best)
            best = like, found = i;
    }
    return found;
}

int phrases_find_condition(const Phrases *conditions, const RuleCondition *condition) {
    int found = -1;
    for (int i = 0, best = 0; i < conditions->count; i++) {
        const RuleCondition *other = &conditions->items[i].condition;
        if (other->is_negated != condition->is_negated ||
            other->terrain.things != condition->terrain.things ||
            (!other->terrain.word && other->is_on != condition->is_on))
            continue;
        int like = likeness(condition->who, condition->noun, other->who, other->noun);
        if (like > best)
            best = like, found = i;
    }
    return found;
}
