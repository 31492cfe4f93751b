/* Reads a mechanic's file. Things are read first, so the lines may come in any order. */
#include "base/error.h"
#include "base/text.h"
#include "mechanics/language/words.h"

enum { LONGEST_NAME = 20, LONGEST_SENTENCE = 200, LONGEST_REACH = 30, MOST_SPARES = 3, MOST_SUPPLY = 56 };

static const Thing BUILT_IN[BUILT_IN_THINGS] = {
    {"hero", .sort = SORT_HERO, .nature = {NATURE_SOLID, NATURE_SOLID}},
    {"floor", .sort = SORT_TERRAIN, .nature = {NATURE_FLOOR, NATURE_FLOOR}},
    {"wall", .sort = SORT_TERRAIN, .nature = {NATURE_SOLID, NATURE_SOLID}},
    {"water", .sort = SORT_TERRAIN, .nature = {NATURE_GAP, NATURE_GAP}},
    {"exit", .sort = SORT_TERRAIN, .nature = {NATURE_SOLID, NATURE_SOLID}},
    {"prize", .sort = SORT_TERRAIN, .nature = {NATURE_SOLID, NATURE_SOLID}},
};

typedef enum {
    LINE_TERRAIN,
    LINE_PIECE,
    LINE_TOOL,
    LINE_SHOT,
    LINE_WHEN,
    LINE_GOAL,
    LINE_LAY,
    LINE_HINT,
    LINE_IDLE,
    LINE_FORMAT
} LineKind;

static const char *const LINE_KINDS[] = {"terrain", "piece", "tool", "shot",   "when", "goal",
                                         "lay",     "hint",  "idle", "format", NULL};

static bool has_room(const Line *line, int count, int most, const char *what) {
    return count < most || line_fault(line, "a mechanic has at most %d %s", most, what);
}

static bool read_name(Line *line, const char **name) {
    const char *word = *line->words;
    if (!word || !g_ascii_isalpha(*word) || strlen(word) > LONGEST_NAME ||
        word[strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789_")])
        return line_lacks(line, "a name of up to 20 letters, digits and underscores");
    *name = *line->words++;
    return true;
}

static bool read_natures(Line *line, Thing *thing) {
    static const char *const OF_PIECES[] = {"floor", "open", "solid", NULL};
    static const char *const OF_TERRAIN[] = {"floor", "gap", "solid", NULL};
    bool is_piece = thing->sort == SORT_PIECE;
    for (int state = 0; state == 0 || (state == 1 && is_piece && line_takes(line, "or")); state++) {
        int word = line_choice(line, is_piece ? OF_PIECES : OF_TERRAIN);
        if (word < 0)
            return false;
        thing->nature[state] = thing->nature[1] = word == 0   ? NATURE_FLOOR
                                                  : word == 2 ? NATURE_SOLID
                                                  : is_piece  ? NATURE_OPEN
                                                              : NATURE_GAP;
        thing->has_states = state == 1;
    }
    return true;
}

static bool read_trait(Line *line, Thing *thing) {
    static const char *const OF_PIECES[] = {"looks like", "turns", "loose", "floats", "on", "spare", NULL};
    static const char *const OF_TERRAIN[] = {"looks like", "turns", NULL};
    static const char *const OF_SHOTS[] = {"looks like", "reaches", NULL};
    Noun habitat;
    switch (line_choice(line, thing->sort == SORT_PIECE  ? OF_PIECES
                              : thing->sort == SORT_SHOT ? OF_SHOTS
                                                         : OF_TERRAIN)) {
    case 0:
        return read_name(line, &thing->look);
    case 1:
        return thing->sort == SORT_SHOT ? line_number(line, 1, LONGEST_REACH, &thing->reach)
                                        : (thing->turns = true);
    case 2:
        return thing->loose = true;
    case 3:
        return thing->floats = true;
    case 4:
        if (!line_thing(line, TERRAINS, "a terrain", &habitat))
            return false;
        thing->habitat = noun_thing(habitat);
        return line->mechanic->things[thing->habitat].nature[0] != NATURE_SOLID ||
               line_fault(line, "nothing can be on \"%s\", which is solid", habitat.word);
    case 5:
        return line_number(line, 1, MOST_SPARES, &thing->spares);
    default:
        return false;
    }
}

static bool read_thing(Line *line, LineKind kind) {
    static const char *const RESERVED[] = {"anything", "loose", "every", "turn", "a", NULL};
    Mechanic *mechanic = line->mechanic;
    Thing thing = {.line = line->number,
                   .sort = kind == LINE_TERRAIN ? SORT_TERRAIN
                           : kind == LINE_PIECE ? SORT_PIECE
                                                : SORT_SHOT,
                   .is_tool = kind == LINE_TOOL};
    if (!has_room(line, mechanic->thing_count - BUILT_IN_THINGS, MECHANIC_MOST_OWN_THINGS, "things") ||
        !read_name(line, &thing.name))
        return false;
    if (mechanic_find_thing(mechanic, thing.name) >= 0 || g_strv_contains(RESERVED, thing.name))
        return line_fault(line, "the name \"%s\" is taken", thing.name);
    thing.look = thing.name;
    line_takes(line, ",");
    if (thing.sort != SORT_SHOT && !read_natures(line, &thing))
        return false;
    while (*line->words)
        if (!line_takes(line, ",") && !read_trait(line, &thing))
            return false;
    if (kind == LINE_SHOT && thing.reach == 0)
        return line_lacks(line, "\"reaches\" and a number");
    if (thing.is_tool && mechanic->tool)
        return line_fault(line, "a mechanic has one tool at most, as there is one B button");
    mechanic->tool = thing.is_tool ? mechanic->thing_count : mechanic->tool;
    mechanic->things[mechanic->thing_count++] = thing;
    return true;
}

static bool read_goal(Line *line) {
    static const char *const OPENINGS[] = {"every", "reach the prize", NULL};
    Mechanic *mechanic = line->mechanic;
    int opening = line_choice(line, OPENINGS);
    mechanic->needs_prize |= opening == 1;
    if (opening != 0)
        return opening == 1 && line_ends(line);
    MechanicGoal goal = {0};
    if (!has_room(line, mechanic->goal_count, MECHANIC_MOST_GOALS / 2, "goals") ||
        !line_thing(line, PIECES | TERRAINS, "a piece or a terrain", &goal.all))
        return false;
    const Thing *all = &mechanic->things[noun_thing(goal.all)];
    if (noun_thing(goal.all) < BUILT_IN_THINGS)
        return line_fault(line, "a goal is about the mechanic's own things, and not \"%s\"", all->name);
    if (all->sort == SORT_TERRAIN &&
        (!line_expects(line, "holds") || !line_noun(line, PIECES, "a piece", &goal.holder)))
        return false;
    int state = all->sort == SORT_PIECE ? line_choice(line, (const char *[]){"is on", "is gone", NULL}) : 0;
    if (state < 0)
        return false;
    goal.is_gone = state == 1;
    if (all->sort == SORT_PIECE && !goal.is_gone && !all->has_states)
        return line_fault(line, "\"%s\" has one state; give it two, as in \"solid or solid\"", all->name);
    mechanic->goals[mechanic->goal_count++] = goal;
    return line_ends(line);
}

static bool read_supply(Line *line) {
    static const char *const MANNERS[] = {"mixed", "in patches", "in lines", "in a chain", NULL};
    Mechanic *mechanic = line->mechanic;
    Supply supply = {0};
    if (!has_room(line, mechanic->supply_count, MECHANIC_MOST_SUPPLIES / 2, "\"lay\" lines") ||
        !line_number(line, 0, MOST_SUPPLY, &supply.least))
        return false;
    supply.most = supply.least;
    if ((line_takes(line, "to") && !line_number(line, supply.least, MOST_SUPPLY, &supply.most)) ||
        !line_thing(line, PIECES | TERRAINS, "a piece or a terrain", &supply.noun))
        return false;
    const Thing *thing = &mechanic->things[noun_thing(supply.noun)];
    while (*line->words) {
        if (line_takes(line, ","))
            continue;
        int manner = line_choice(line, MANNERS);
        if (manner < 0)
            return false;
        supply.is_mixed |= manner == 0;
        supply.spread = manner ? (Spread)manner : supply.spread;
    }
    if (supply.is_mixed && !thing->has_states)
        return line_fault(line, "only pieces with two states can be \"mixed\"");
    if (supply.spread == SPREAD_PATCHES && thing->sort == SORT_PIECE)
        return line_fault(line, "only terrain is laid \"in patches\"");
    if (supply.spread == SPREAD_CHAIN && thing->sort != SORT_PIECE)
        return line_fault(line, "only pieces are laid \"in a chain\"");
    mechanic->supplies[mechanic->supply_count++] = supply;
    return true;
}

/* `text` is the line as it was typed. */
static bool read_sentence(const Line *line, const char *text, const char *keyword, const char **sentence) {
    char *rest = g_strstrip(pool_strdup(line->memory, text + strspn(text, " \t") + strlen(keyword)));
    if (*sentence)
        return line_fault(line, "there is a \"%s\" already", keyword);
    *sentence = rest;
    return (*rest && g_utf8_strlen(rest, -1) <= LONGEST_SENTENCE) ||
           line_fault(line, "\"%s\" takes 1 to %d characters", keyword, LONGEST_SENTENCE);
}

static bool read_line(Line *line, LineKind kind, const char *text) {
    Mechanic *mechanic = line->mechanic;
    int format = 0;
    switch (kind) {
    case LINE_WHEN:
        return has_room(line, mechanic->rule_count, MECHANIC_MOST_OWN_RULES, "rules") &&
               line_rule(line, &mechanic->rules[mechanic->rule_count++]);
    case LINE_GOAL:
        return read_goal(line);
    case LINE_LAY:
        return read_supply(line);
    case LINE_HINT:
    case LINE_IDLE:
        return read_sentence(line, text, LINE_KINDS[kind],
                             kind == LINE_HINT ? &mechanic->hint : &mechanic->idle);
    case LINE_FORMAT:
        return line_number(line, 1, G_MAXINT, &format) &&
               (format == MECHANIC_FORMAT ? line_ends(line)
                                          : line_fault(line, "format %d needs a newer Cartwright", format));
    default:
        return read_thing(line, kind);
    }
}

static bool is_laid(const Mechanic *mechanic, int thing) {
    for (int i = 0; i < mechanic->supply_count; i++)
        if (noun_has(mechanic->supplies[i].noun, thing) && mechanic->supplies[i].most > 0)
            return true;
    return false;
}

static bool check_whole(Line *line) {
    const Mechanic *mechanic = line->mechanic;
    for (int i = BUILT_IN_THINGS; i < mechanic->thing_count; i++) {
        const Thing *thing = &mechanic->things[i];
        line->number = thing->line;
        if (thing->sort != SORT_SHOT && !thing->spares && !is_laid(mechanic, i))
            return line_fault(line, "no room would have \"%s\"; add a line such as \"lay 1 to 2 %s\"",
                              thing->name, thing->name);
    }
    const char *fault =
        mechanic->rule_count == 0 ? "it has no rule, such as \"when hero bumps crate then move "
                                    "crate forward\""
        : !mechanic->hint         ? "it needs a \"hint\" line, for a player who is stuck"
        : !mechanic->idle != !mechanic->tool
            ? "a tool, and only a tool, has an \"idle\" line, for when there is nothing to use it on"
            : NULL;
    return !fault || error_set(line->error, "%s: %s", mechanic->file, fault);
}

static Mechanic *read_lines(Pool *memory, const char *name, const char *file, const void *text, size_t size,
                            cw_error *error) {
    enum { PASSES = 4 };
    static const int PASS_OF[] = {[LINE_TERRAIN] = 1, 2, 2, 2, 3, 3, 3, 3, 3, [LINE_FORMAT] = 0};
    char **lines = text_lines(memory, text, size, file, error);
    if (!lines)
        return NULL;
    Mechanic *mechanic = pool_one(memory, Mechanic);
    *mechanic = (Mechanic){.name = name, .file = file, .thing_count = BUILT_IN_THINGS};
    memcpy(mechanic->things, BUILT_IN, sizeof BUILT_IN);
    Line *all = NULL;
    int count = 0;
    for (int i = 0; lines[i]; i++) {
        g_autofree char *plain =
            g_utf8_normalize(lines[i], -1, G_NORMALIZE_NFKC); /* as for a no-break space */
        lines[i] = pool_strdup(memory, plain);
        char **words = line_split(memory, lines[i]);
        if (*words)
            *pool_append(memory, all, count) = (Line){memory, mechanic, error, i + 1, words};
    }
    for (int pass = 0; pass < PASSES; pass++)
        for (int i = 0; i < count; i++) {
            Line line = all[i];
            int kind = pass > 0                      ? line_choice(&line, LINE_KINDS)
                       : line_takes(&line, "format") ? LINE_FORMAT
                                                     : 0;
            if (kind < 0 ||
                (PASS_OF[kind] == pass && !read_line(&line, (LineKind)kind, lines[line.number - 1])))
                return NULL;
        }
    return mechanic;
}

Mechanic *mechanic_parse(Pool *memory, const char *name, const char *file, const void *text, size_t size,
                         cw_error *error) {
    Mechanic *mechanic = read_lines(memory, name, file, text, size, error);
    return mechanic && check_whole(&(Line){memory, mechanic, .error = error}) ? mechanic : NULL;
}

Mechanic *mechanic_parse_draft(Pool *memory, const char *file, const char *text, cw_error *error) {
    return read_lines(memory, "draft", file, text, strlen(text), error);
}

const char *mechanic_heading(Pool *memory, const char *text) {
    Line line = {memory, .words = line_split(memory, text)};
    const char *name = NULL;
    return line_takes(&line, "mechanic") && read_name(&line, &name) && line_ends(&line) ? name : NULL;
}
