/* The rules of a room. A rule's words are looked up again among the things of both mechanics, which is how
 * one's ice comes to carry the other's crates. */
#include "mechanics/language/mechanic.h"

#include "base/error.h"

int mechanic_find_thing(const Mechanic *mechanic, const char *name) {
    for (int i = 0; i < mechanic->thing_count; i++)
        if (g_ascii_strcasecmp(mechanic->things[i].name, name) == 0)
            return i;
    return -1;
}

uint32_t mechanic_things_called(const Mechanic *mechanic, const char *word) {
    bool is_anything = g_str_equal(word, "anything");
    uint32_t things = is_anything ? 1U << THING_HERO : 0;
    for (int i = 0; i < mechanic->thing_count; i++)
        if (g_str_equal(mechanic->things[i].name, word) ||
            (mechanic->things[i].loose && (is_anything || g_str_equal(word, "loose"))))
            things |= 1U << i;
    return things;
}

static void look_up(const Mechanic *room, Noun *noun) {
    noun->things = noun->word ? mechanic_things_called(room, noun->word) : 0;
}

static bool are_alike(const Thing *one, const Thing *other) {
    return one->sort == other->sort && one->nature[0] == other->nature[0] &&
           one->nature[1] == other->nature[1] && one->has_states == other->has_states &&
           one->turns == other->turns;
}

static bool add_things(Mechanic *room, const Mechanic *part, cw_error *error) {
    for (const Thing *thing = part->things; thing < part->things + part->thing_count; thing++) {
        int known = mechanic_find_thing(room, thing->name);
        if (known >= 0 && !are_alike(thing, &room->things[known]))
            return error_set(error, "%s and %s mean different things by \"%s\"", room->parts[0]->name,
                             part->name, thing->name);
        if (known >= 0)
            continue;
        Thing *added = &room->things[room->thing_count++];
        *added = *thing;
        added->habitat = thing->habitat ? mechanic_find_thing(room, part->things[thing->habitat].name) : 0;
    }
    if (part->tool && room->tool)
        return error_set(error, "%s and %s are both tools, and there is one B button", room->parts[0]->name,
                         part->name);
    room->tool = part->tool ? mechanic_find_thing(room, part->things[part->tool].name) : room->tool;
    return true;
}

/* A tool is used by using it. What follows from the passing of a turn is nobody's doing. */
static bool shows_use(const Mechanic *part, const MechanicRule *rule) {
    if (part->tool)
        return noun_has(rule->subject, part->tool);
    return rule->when != WHEN_TURN && (rule->when != WHEN_BLOCKED || rule->object.word) &&
           !rule_has(rule, DO_RESTART);
}

static void add_rules(Mechanic *room, int index, When when) {
    const Mechanic *part = room->parts[index];
    for (const MechanicRule *rule = part->rules; rule < part->rules + part->rule_count; rule++) {
        if (rule->when != when)
            continue;
        MechanicRule *added = &room->rules[room->rule_count++];
        *added = *rule;
        added->credit = shows_use(part, rule) ? 1U << index : 0;
        room->hindrances &= ~added->credit;
        look_up(room, &added->subject);
        look_up(room, &added->object);
        for (int i = 0; i < added->condition_count; i++) {
            look_up(room, &added->conditions[i].noun);
            look_up(room, &added->conditions[i].terrain);
        }
        for (int i = 0; i < added->effect_count; i++) {
            look_up(room, &added->effects[i].noun);
            look_up(room, &added->effects[i].shot);
        }
    }
}

static void add_aims(Mechanic *room, int index) {
    const Mechanic *part = room->parts[index];
    for (int i = 0; i < part->supply_count; i++) {
        room->supplies[room->supply_count] = part->supplies[i];
        look_up(room, &room->supplies[room->supply_count++].noun);
    }
    for (int i = 0; i < part->goal_count; i++) {
        MechanicGoal *goal = &room->goals[room->goal_count++];
        *goal = part->goals[i];
        look_up(room, &goal->all);
        look_up(room, &goal->holder);
    }
    room->needs_prize |= part->needs_prize;
    room->hindrances |= part->goal_count == 0 ? 1U << index : 0;
}

Mechanic *mechanic_combine(Pool *memory, const Mechanic *first, const Mechanic *second, cw_error *error) {
    Mechanic *room = pool_one(memory, Mechanic);
    *room = (Mechanic){
        .name = first->name, .file = first->file, .parts = {first, second}, .part_count = second ? 2 : 1};
    for (int i = 0; i < room->part_count; i++)
        if (!add_things(room, room->parts[i], error))
            return NULL;
    for (int i = 0; i < room->part_count; i++)
        add_aims(room, i);
    room->needs_prize |= room->goal_count == 0;
    for (When when = 0; when < WHEN_COUNT; when++) {
        for (int i = 0; i < room->part_count; i++)
            add_rules(room, i, when);
        room->first_rule[when + 1] = room->rule_count;
    }
    return room;
}
