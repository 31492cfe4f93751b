/* Reads "when EVENT if CONDITION then EFFECT, EFFECT". GBS has no stack, so the checks here keep rules from
 * nesting deeper than a verb, a shot and a move. */
#include "mechanics/language/words.h"

static bool all_things(const Line *line, Noun noun, bool (*holds)(const Thing *thing)) {
    for (int i = 0; i < line->mechanic->thing_count; i++)
        if (noun_has(noun, i) && !holds(&line->mechanic->things[i]))
            return false;
    return true;
}

static bool is_piece(const Thing *thing) {
    return thing->sort == SORT_PIECE;
}

static bool is_body(const Thing *thing) {
    return thing->sort <= SORT_PIECE;
}

static bool has_states(const Thing *thing) {
    return thing->has_states;
}

static bool has_heading(const Thing *thing) {
    return thing->turns;
}

static bool can_be_in_the_way(const Thing *thing) {
    return thing_can_be(thing, NATURE_SOLID) || thing_can_be(thing, NATURE_GAP);
}

/* What other mechanics call loose may have neither states nor a heading. */
static bool surely(const Line *line, Noun noun, bool (*holds)(const Thing *thing)) {
    return noun.word && mechanic_find_thing(line->mechanic, noun.word) >= 0 && all_things(line, noun, holds);
}

static bool needs_states(const Line *line, Noun noun) {
    return surely(line, noun, has_states) ||
           line_fault(line, "\"%s\" has one state; give it two, as in \"solid or open\"", noun.word);
}

static bool read_event(Line *line, MechanicRule *rule) {
    static const char *const VERBS[] = {"bumps",  "presses", "is used",    "hits",
                                        "leaves", "enters",  "is blocked", NULL};
    static const When WHENS[] = {WHEN_BUMPS,  WHEN_PRESSES, WHEN_USED,   WHEN_HITS,
                                 WHEN_LEAVES, WHEN_ENTERS,  WHEN_BLOCKED};
    rule->when = WHEN_TURN;
    if (line_takes(line, "a turn passes") || line_takes(line, "turn passes"))
        return true;
    if (!line_noun(line, HEROES | PIECES | SHOTS, "the hero, a piece, a tool or a shot", &rule->subject))
        return false;
    int verb = line_choice(line, VERBS);
    if (verb < 0)
        return false;
    When when = rule->when = WHENS[verb];
    const char *subject = rule->subject.word;
    if (when <= WHEN_PRESSES && !g_str_equal(subject, "hero"))
        return line_fault(line, "only the hero %s things", VERBS[verb]);
    if (when == WHEN_USED && (!line->mechanic->tool || !noun_has(rule->subject, line->mechanic->tool)))
        return line_fault(line, "\"%s\" is not a tool", subject);
    if (when >= WHEN_HITS && (when == WHEN_HITS) == all_things(line, rule->subject, is_body))
        return line_fault(line, when == WHEN_HITS ? "\"%s\" is not a tool or a shot" : "\"%s\" does not walk",
                          subject);
    if (when == WHEN_HITS && line->mechanic->things[noun_thing(rule->subject)].reach == 0)
        return line_fault(line, "\"%s\" hits nothing unless it \"reaches\" some cells", subject);
    if (when == WHEN_USED || (when == WHEN_BLOCKED && !line_takes(line, "by")))
        return true;
    if (!line_noun(line, PIECES | TERRAINS | (when == WHEN_HITS ? HEROES : 0), "a piece or a terrain",
                   &rule->object))
        return false;
    return when != WHEN_BUMPS || all_things(line, rule->object, can_be_in_the_way) ||
           line_fault(line, "\"%s\" is never in the way, so it cannot be bumped", rule->object.word);
}

static bool read_who(Line *line, const MechanicRule *rule, unsigned sorts, Effect *effect) {
    if (line_takes(line, "every")) {
        if (!line_noun(line, PIECES, "a piece", &effect->noun))
            return false;
        effect->who = line_takes(line, "in line") ? WHO_IN_LINE : WHO_EVERY;
        return effect->who == WHO_EVERY || (rule->object.word && all_things(line, rule->object, is_piece)) ||
               line_fault(line, "\"in line\" needs an event that happens to a piece");
    }
    if (!line_noun(line, sorts, sorts & HEROES ? "the hero or a piece" : "a piece", &effect->noun))
        return false;
    const char *word = effect->noun.word;
    effect->who = g_strcmp0(word, rule->subject.word) == 0 && rule->when >= WHEN_LEAVES ? WHO_SUBJECT
                  : g_str_equal(word, "hero")                                           ? WHO_HERO
                  : g_strcmp0(word, rule->object.word) == 0                             ? WHO_OBJECT
                                                                                        : WHO_NOBODY;
    return effect->who != WHO_NOBODY ||
           line_fault(line, "the event does not say which %s; for all of them, write \"every %s\"", word,
                      word);
}

static bool read_move(Line *line, const MechanicRule *rule, Effect *effect) {
    static const char *const TOWARDS[] = {"forward", "backward", "ahead", "along", NULL};
    int toward = read_who(line, rule, HEROES | PIECES, effect) ? line_choice(line, TOWARDS) : -1;
    if (toward < 0)
        return false;
    effect->toward = (Toward)toward;
    effect->is_far = line_takes(line, "until blocked");
    if (rule->when >= WHEN_LEAVES && (rule->when != WHEN_ENTERS || effect->who != WHO_SUBJECT))
        return line_fault(line, "in the middle of a move, only what enters something can be moved on");
    if (toward == TOWARD_AHEAD && !surely(line, effect->noun, has_heading))
        return line_fault(line, "\"ahead\" is for a piece that \"turns\"");
    return toward != TOWARD_ALONG || (rule->when == WHEN_ENTERS && surely(line, rule->object, has_heading)) ||
           line_fault(line, "\"along\" is for entering something that \"turns\"");
}

static bool read_switch(Line *line, const MechanicRule *rule, Effect *effect) {
    static const char *const STATES[] = {"off", "on", "over", NULL};
    int state = read_who(line, rule, PIECES, effect) ? line_choice(line, STATES) : -1;
    effect->switching = (Switching)MAX(state, 0);
    return state >= 0 && needs_states(line, effect->noun);
}

static bool read_placing(Line *line, const MechanicRule *rule, Effect *effect) {
    if (!line_thing(line, PIECES, "a piece", &effect->noun))
        return false;
    effect->is_far = line_takes(line, "beyond");
    const Thing *thing = &line->mechanic->things[noun_thing(effect->noun)];
    if (!rule->object.word)
        return line_fault(line, "this event has no cell to put \"%s\" in", thing->name);
    return (thing->spares > 0 && thing->habitat) ||
           line_fault(line, "to be put down, \"%s\" needs \"spare\" and a number, and \"on\" and a terrain",
                      thing->name);
}

static bool read_fire(Line *line, const MechanicRule *rule, Effect *effect) {
    if (!line_thing(line, SHOTS, "a shot", &effect->shot) || !line_expects(line, "from") ||
        !read_who(line, rule, HEROES | PIECES, effect))
        return false;
    if (rule->when == WHEN_HITS || rule->when >= WHEN_LEAVES)
        return line_fault(line, "nothing can be fired in the middle of a shot or a move");
    if (line->mechanic->things[noun_thing(effect->shot)].is_tool)
        return line_fault(line, "a tool is fired only by B");
    return effect->who == WHO_HERO || surely(line, effect->noun, has_heading) ||
           line_fault(line, "to fire, \"%s\" must be a piece that \"turns\"", effect->noun.word);
}

static bool read_condition(Line *line, const MechanicRule *rule, RuleCondition *condition) {
    static const char *const TESTS[] = {"is off", "is on", "stands on", NULL};
    Effect about = {0};
    int test = read_who(line, rule, HEROES | PIECES, &about) ? line_choice(line, TESTS) : -1;
    if (test < 0)
        return false;
    condition->who = about.who;
    condition->noun = about.noun;
    condition->is_on = test == 1;
    /* "is on ice" is what people write first. */
    bool names_terrain = test == 1 && *line->words && mechanic_find_thing(line->mechanic, *line->words) >= 0;
    if (test < 2 && !names_terrain)
        return needs_states(line, about.noun);
    return line_thing(line, TERRAINS, "a terrain", &condition->terrain) &&
           (!thing_can_be(&line->mechanic->things[noun_thing(condition->terrain)], NATURE_SOLID) ||
            line_fault(line, "nothing can stand on \"%s\", which is solid", condition->terrain.word));
}

static bool read_conditions(Line *line, MechanicRule *rule) {
    for (bool is_negated = false;;) {
        line_takes(line, ",");
        bool goes_on = rule->condition_count > 0 && line_takes(line, "and");
        if (line_takes(line, "unless"))
            is_negated = true;
        else if (line_takes(line, "if"))
            is_negated = false;
        else if (!goes_on)
            return true;
        else if (is_negated)
            return line_fault(line, "after \"unless\", begin the next condition with \"if\" or \"unless\"");
        if (rule->condition_count == MECHANIC_MOST_CONDITIONS)
            return line_fault(line, "a rule has at most %d conditions", MECHANIC_MOST_CONDITIONS);
        RuleCondition *condition = &rule->conditions[rule->condition_count++];
        condition->is_negated = is_negated;
        if (!read_condition(line, rule, condition))
            return false;
    }
}

static bool read_effect(Line *line, const MechanicRule *rule, Effect *effect) {
    static const char *const VERBS[] = {"move",           "switch", "remove",  "add",  "bring",   "pull hero",
                                        "swap hero with", "fire",   "reflect", "pass", "restart", NULL};
    int verb = line_choice(line, VERBS);
    if (verb < 0)
        return false;
    effect->verb = (Verb)verb;
    if (rule->when != WHEN_HITS &&
        (verb == DO_PULL || verb == DO_SWAP || verb == DO_REFLECT || verb == DO_PASS))
        return line_fault(line, "\"%s\" is for when a shot hits something", VERBS[verb]);
    switch (effect->verb) {
    case DO_MOVE:
        return read_move(line, rule, effect);
    case DO_SWITCH:
        return read_switch(line, rule, effect);
    case DO_REMOVE:
        return read_who(line, rule, PIECES, effect);
    case DO_ADD:
    case DO_BRING:
        return read_placing(line, rule, effect);
    case DO_SWAP:
        return read_who(line, rule, PIECES, effect) &&
               (effect->who == WHO_OBJECT || line_fault(line, "the hero can swap only with what was hit"));
    case DO_FIRE:
        return read_fire(line, rule, effect);
    case DO_REFLECT:
        return surely(line, rule->object, has_states) ||
               line_fault(line, "only a piece with two states can reflect: off is /, and on is \\");
    default:
        return true;
    }
}

bool line_rule(Line *line, MechanicRule *rule) {
    if (!read_event(line, rule) || !read_conditions(line, rule) || !line_expects(line, "then"))
        return false;
    do {
        if (rule->effect_count == MECHANIC_MOST_EFFECTS)
            return line_fault(line, "a rule has at most %d effects", MECHANIC_MOST_EFFECTS);
        if (!read_effect(line, rule, &rule->effects[rule->effect_count++]))
            return false;
    } while (line_takes(line, ", and") || line_takes(line, ",") || line_takes(line, "and"));
    if (rule_contradicts_itself(rule))
        return line_fault(line, "a shot that moves something ends there, so it cannot also go on");
    return line_ends(line);
}
