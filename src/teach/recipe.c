#include "teach/recipe.h"

/* The ways to lay a thing, likeliest first. Each is up to two amounts, with what follows the thing's name. */
typedef struct {
    const char *amount, *manner, *second_amount, *second_manner;
} Laying;

#define LAYINGS(...)                                                                                         \
    (const Laying[]) {                                                                                       \
        __VA_ARGS__, {                                                                                       \
            .amount = NULL                                                                                   \
        }                                                                                                    \
    }
#define NOT_AT_ALL                                                                                           \
    { .amount = "" }
#define SINGLY(count)                                                                                        \
    { .amount = (count), .manner = "" }
#define PATCHES(count)                                                                                       \
    { .amount = (count), .manner = " in patches" }
#define LINES(count)                                                                                         \
    { .amount = (count), .manner = " in lines" }
#define LINES_AND_PATCHES(lines, patches)                                                                    \
    { lines, " in lines", patches, " in patches" }

static const Laying *const WALLS = LAYINGS(SINGLY("1 to 3"), NOT_AT_ALL, SINGLY("2 to 5"), LINES("1"));
static const Laying *const WATER = LAYINGS(LINES_AND_PATCHES("1 to 2", "2 to 4"), NOT_AT_ALL, LINES("1 to 2"),
                                           LINES_AND_PATCHES("2 to 4", "4 to 10"), PATCHES("24 to 44"));
static const Laying *const TARGETS = LAYINGS(SINGLY("1 to 2"), SINGLY("1"));
static const Laying *const CARRYING_FLOORS =
    LAYINGS(PATCHES("20 to 36"), PATCHES("8 to 16"), SINGLY("2 to 4"), LINES("1 to 2"));
static const Laying *const FLOORS =
    LAYINGS(SINGLY("1 to 3"), PATCHES("6 to 12"), PATCHES("20 to 36"), LINES("1 to 2"));
static const Laying *const OBSTACLES = LAYINGS(SINGLY("2 to 6"), LINES("1 to 2"), PATCHES("8 to 16"));
static const Laying *const PIECES =
    LAYINGS(SINGLY("1 to 2"), SINGLY("1"), SINGLY("2 to 3"), SINGLY("3 to 5"), LINES("1 to 2"));
static const Laying *const DOORS = LAYINGS(LINES("2 to 3"), LINES("3 to 4"), LINES("1"), SINGLY("1 to 2"));
static const Laying *const MANY_PIECES =
    LAYINGS(SINGLY("3 to 5"), SINGLY("4 to 6"), SINGLY("2 to 3"), SINGLY("1"), SINGLY("1 to 2"));

typedef struct {
    uint32_t named, carrying, switched_over, removed, aims;
} Roles;

static Roles roles_of(const RoomLesson *lesson) {
    const Mechanic *rules = room_learner_rules(lesson->learner);
    const Goals *goals = room_learner_goals(lesson->learner);
    Roles roles = {0};
    for (const MechanicRule *rule = rules->rules; rule < rules->rules + rules->rule_count; rule++) {
        roles.named |= rule->subject.things | rule->object.things;
        roles.carrying |= rule->when == WHEN_ENTERS && rule_has(rule, DO_MOVE) ? rule->object.things : 0;
        for (int i = 0; i < rule->condition_count; i++)
            roles.named |= rule->conditions[i].noun.things | rule->conditions[i].terrain.things;
        for (const Effect *effect = rule->effects; effect < rule->effects + rule->effect_count; effect++) {
            roles.named |= effect->noun.things | effect->shot.things;
            roles.switched_over |=
                effect->verb == DO_SWITCH && effect->switching == SWITCH_OVER ? effect->noun.things : 0;
            roles.removed |= effect->verb == DO_REMOVE ? effect->noun.things : 0;
        }
    }
    for (int i = 0; i < goals->count; i++) {
        roles.aims |= goals->items[i].all.things;
        roles.named |= goals->items[i].all.things | goals->items[i].holder.things;
    }
    for (int i = BUILT_IN_THINGS; i < rules->thing_count; i++)
        roles.named |= (roles.named >> i & 1) << rules->things[i].habitat;
    return roles;
}

uint32_t recipe_things(const RoomLesson *lesson) {
    return roles_of(lesson).named;
}

/* NULL for a thing that is not laid. Water that no rule names starts from the second way, which is none. */
static const Laying *layings_of(const Mechanic *rules, const Roles *roles, int index) {
    const Thing *thing = &rules->things[index];
    bool is_named = roles->named >> index & 1, is_aim = roles->aims >> index & 1;
    if (index == THING_WALL || index == THING_WATER)
        return index == THING_WALL ? WALLS : WATER + !is_named;
    if (index < BUILT_IN_THINGS || !is_named || thing->sort == SORT_SHOT || thing->spares)
        return NULL;
    if (thing->sort == SORT_TERRAIN)
        return is_aim                             ? TARGETS
               : thing->nature[0] != NATURE_FLOOR ? OBSTACLES
               : roles->carrying >> index & 1     ? CARRYING_FLOORS
                                                  : FLOORS;
    if (thing->nature[0] == NATURE_SOLID &&
        (thing->nature[1] == NATURE_OPEN || roles->removed >> index & 1) && !is_aim)
        return DOORS;
    return is_aim || (thing->habitat && thing->has_states) ? MANY_PIECES : PIECES;
}

static uint32_t count_layings(const Laying *layings) {
    uint32_t count = 0;
    while (layings && layings[count].amount)
        count++;
    return count;
}

void recipe_vary(Recipe *recipe, const RoomLesson *lesson, Rng *random) {
    enum { CHANGE_PERCENT = 40, RARE_PERCENT = 20 };
    const Mechanic *rules = room_learner_rules(lesson->learner);
    Roles roles = roles_of(lesson);
    for (int i = 0; i < rules->thing_count; i++)
        if (rng_percent(random, CHANGE_PERCENT))
            recipe->choices[i] = (int)rng_below(random, count_layings(layings_of(rules, &roles, i)));
    recipe->is_chain ^= rng_percent(random, RARE_PERCENT);
    recipe->needs_prize ^= rng_percent(random, RARE_PERCENT);
}

static void write_layings(GString *text, const Recipe *recipe, const Mechanic *rules, const Roles *roles,
                          int index) {
    const Thing *thing = &rules->things[index];
    const Laying *layings = layings_of(rules, roles, index),
                 *laying = layings ? &layings[recipe->choices[index]] : NULL;
    if (!laying || !*laying->amount)
        return;
    bool is_chained = recipe->is_chain && thing->sort == SORT_PIECE && !*laying->manner && !thing->habitat;
    g_string_append_printf(text, "lay %s %s%s%s\n", laying->amount, thing->name,
                           is_chained ? " in a chain" : laying->manner,
                           roles->switched_over >> index & 1 && !thing->turns ? ", mixed" : "");
    if (laying->second_amount)
        g_string_append_printf(text, "lay %s %s%s\n", laying->second_amount, thing->name,
                               laying->second_manner);
}

/* How to begin, and what to aim for. */
static void write_hint(GString *text, const Mechanic *rules, const Goals *goals) {
    const MechanicRule *rule = rules->rules;
    static const char *const FORMS[WHEN_COUNT] = {[WHEN_BUMPS] = "Walk into the",
                                                  [WHEN_PRESSES] = "Press A at the",
                                                  [WHEN_HITS] = "Press B towards the",
                                                  [WHEN_LEAVES] = "Watch what happens on the",
                                                  [WHEN_ENTERS] = "Watch what happens on the"};
    if (rules->rule_count > 0 && FORMS[rule->when])
        g_string_append_printf(text, "%s %s.", FORMS[rule->when],
                               mechanic_find_thing(rules, rule->object.word) < 0 ? "loose things"
                                                                                 : rule->object.word);
    else
        g_string_append(text,
                        rules->tool ? "Press B, and watch the room." : "Take a step, and watch the room.");
    for (const MechanicGoal *goal = goals->items; goal < goals->items + MIN(goals->count, 2); goal++)
        if (goal->holder.word)
            g_string_append_printf(text, " Every %s wants its %s.", goal->all.word,
                                   mechanic_find_thing(rules, goal->holder.word) < 0 ? "load"
                                                                                     : goal->holder.word);
        else
            g_string_append_printf(text, " Every %s must %s.", goal->all.word,
                                   goal->is_gone ? "go" : "change");
    g_string_append(text, goals->count ? "" : " Find a way to the prize.");
}

char *recipe_write(Pool *memory, const Recipe *recipe, const RoomLesson *lesson) {
    const Mechanic *rules = room_learner_rules(lesson->learner);
    const Goals *goals = room_learner_goals(lesson->learner);
    const char *hint = json_string_value(json_object_get(lesson->root, "hint"));
    Roles roles = roles_of(lesson);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = BUILT_IN_THINGS; i < rules->thing_count; i++)
        if (roles.named >> i & 1)
            g_string_append_printf(text, "%s\n", thing_format(memory, rules, i));
    for (const char **line = room_learner_lines(memory, lesson->learner); *line; line++)
        g_string_append_printf(text, "\n%s", *line);
    g_string_append(text, recipe->needs_prize && goals->count ? "\ngoal reach the prize\n\n" : "\n\n");
    /* A chain begins at what fires along it. */
    for (int turns = 1; turns >= 0; turns--)
        for (int i = 0; i < rules->thing_count; i++)
            if (rules->things[i].turns == turns)
                write_layings(text, recipe, rules, &roles, i);
    g_string_append_printf(text, "hint %s", hint ? hint : "");
    if (!hint || !*hint)
        write_hint(text, rules, goals);
    if (rules->tool && roles.named >> rules->tool & 1)
        g_string_append_printf(text, "\nidle You try the %s. Nothing here takes any notice.",
                               mechanic_tool_name(rules));
    return pool_printf(memory, "%s\n", text->str);
}
