/* Completes a mission graph that somebody else has drawn, and checks what can be seen without playing it. */
#include "generate/plan/plan.h"

#include "base/error.h"
#include "blueprint/reach.h"
#include "generate/plan/choice.h"

enum { SIDE_ROOM_PERCENT = 35 };
/* A key is best hidden far from its gate, in a dead end of its own. */
enum { GAIN_DEAD_END = 6, COST_TAKEN = 40, FURTHEST_HIDING = 6, LUCK = 3 };

static bool check_size(const Blueprint *blueprint, cw_error *error) {
    int rooms = 0, links = 0, locks = 0;
    for (int room = 0; room < blueprint->room_count; room++) {
        int owner = blueprint->rooms[room].part_of;
        if (owner != NONE && blueprint->rooms[owner].part_of != NONE)
            return blueprint_fault(blueprint, error, LIST_ROOMS, room, "\"part_of\" names another passage");
        rooms += owner == NONE;
    }
    for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++) {
        links += link->ends[1] == NONE || blueprint->rooms[link->ends[1]].part_of == NONE;
        locks += link->needs != NONE || link->shortcut;
    }
    if (rooms < 2 || rooms > BLUEPRINT_MOST_ROOMS)
        return error_set(error, "a game has 2 to %d rooms, and this has %d", BLUEPRINT_MOST_ROOMS, rooms);
    if (links > BLUEPRINT_MOST_LINKS)
        return error_set(error, "a game has at most %d links, and this has %d", BLUEPRINT_MOST_LINKS, links);
    return locks <= BLUEPRINT_MOST_LOCKS ||
           error_set(error, "a game has at most %d gates and shortcuts, and this has %d",
                     BLUEPRINT_MOST_LOCKS, locks);
}

/* A passage that is left over from before an edit gives way to the room itself. */
static int settle_in(const Blueprint *blueprint, int room, int passage) {
    return room != NONE && passage != NONE && blueprint->rooms[passage].part_of == room ? passage : room;
}

static bool check_link(Blueprint *blueprint, int index, cw_error *error) {
    Link *link = &blueprint->links[index];
    const char *fault = link->ends[0] == NONE || link->ends[1] == NONE ? "it needs both \"from\" and \"to\""
                        : link->ends[0] == link->ends[1]               ? "it leads from a room to itself"
                        : link->shortcut && link->needs != NONE        ? "a shortcut needs no key"
                        : link->shortcut && link->one_way ? "a shortcut goes both ways once it is open"
                                                          : NULL;
    for (int end = 0; end < 2; end++)
        link->rooms[end] = settle_in(blueprint, link->ends[end], link->rooms[end]);
    if (link->rooms[0] == link->rooms[1])
        memcpy(link->rooms, link->ends, sizeof link->rooms);
    return !fault || blueprint_fault(blueprint, error, LIST_LINKS, index, "%s", fault);
}

static bool check_key(Blueprint *blueprint, int index, cw_error *error) {
    Key *key = &blueprint->keys[index];
    const Key *first = &blueprint->keys[key->first];
    key->room = settle_in(blueprint, key->in, key->room);
    if (key->used_up != first->used_up)
        return blueprint_fault(blueprint, error, LIST_KEYS, index,
                               "keys of the kind %s are all used up, or none is", key_kind(key));
    const char *looks[][2] = {{key->item.name, first->item.name},
                              {key->item.sprite, first->item.sprite},
                              {key->gate.name, first->gate.name},
                              {key->gate.sprite, first->gate.sprite}};
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++)
        if (looks[i][0] && g_strcmp0(looks[i][0], looks[i][1]) != 0)
            return blueprint_fault(blueprint, error, LIST_KEYS, index,
                                   "keys of one kind look alike; give \"%s\" to the first of them, \"%s\"",
                                   looks[i][0], first->entry.id);
    return true;
}

/* Locks one link of the road for each key: the first free one after the key's room. `places` has each room's
 * place along the road, and `road` the link onward from each place. */
static void gate_road(Blueprint *blueprint, const int *places, const int *road, int length) {
    for (int i = 0; i < blueprint->key_count; i++) {
        const Key *key = &blueprint->keys[i];
        int place = key->in == NONE ? length * (i + 1) / (blueprint->key_count + 1) : places[key->in];
        while (place < length && blueprint->links[road[place]].needs != NONE)
            place++;
        if (place < length)
            blueprint->links[road[place]].needs = key->first;
    }
}

/* Rooms that come with no links lie along a road in the order given, some of them just off it. */
static void join_in_order(Blueprint *blueprint) {
    g_autofree int *places = g_new0(int, blueprint->room_count), *road = g_new(int, blueprint->room_count);
    int last = blueprint->start, length = 0;
    if (blueprint->goal == NONE)
        blueprint->goal = blueprint->room_count - 1 - (blueprint->start == blueprint->room_count - 1);
    for (int room = 0; room < blueprint->room_count; room++) {
        if (room == blueprint->start || room == blueprint->goal)
            continue;
        Rng random = blueprint_stream(blueprint, ASPECT_MAP, &blueprint->rooms[room].entry, "road");
        int link = blueprint_add_link(blueprint, last, room);
        if (blueprint->rooms[room].kind < ROOM_HOUSE && !rng_percent(&random, SIDE_ROOM_PERCENT))
            road[length++] = link, last = room;
        places[room] = length;
    }
    road[length++] = blueprint_add_link(blueprint, last, blueprint->goal);
    places[blueprint->goal] = length;
    gate_road(blueprint, places, road, length);
}

/* Puts a key where a player who stands in `near` can fetch it and come back, by links that are always open.
 */
static void hide_key(Blueprint *blueprint, int index, int near) {
    g_autofree int *queue = g_new(int, blueprint->room_count),
                   *distances = g_new0(int, blueprint->room_count);
    Key *key = &blueprint->keys[index];
    uint64_t luck = blueprint_stream(blueprint, ASPECT_MAP, &key->entry, "room").state;
    Choice best = NO_CHOICE;
    distances[queue[0] = near] = 1;
    for (int head = 0, count = 1; head < count; head++) {
        int room = queue[head];
        bool is_taken = room == blueprint->start || room == blueprint->goal || room_has_key(blueprint, room);
        choice_offer(
            &best, room,
            MIN(distances[room], FURTHEST_HIDING) + choice_luck(luck, room_id(blueprint, room), LUCK) +
                (blueprint->rooms[room].link_count == 1 ? GAIN_DEAD_END : 0) - (is_taken ? COST_TAKEN : 0));
        for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
            const Link *link = room_link(blueprint, room, i);
            int next = link_other_room(link, room);
            if (!distances[next] && !link_is_locked(link) && !link->one_way && link->open_while == NONE)
                distances[queue[count++] = next] = distances[room] + 1;
        }
    }
    key->in = key->room = best.index;
}

static int find_loose_key(const Blueprint *blueprint, int kind) {
    for (int key = 0; key < blueprint->key_count; key++)
        if (blueprint->keys[key].in == NONE && blueprint->keys[key].first == kind)
            return key;
    return NONE;
}

/* Each gate that the player can come to gets a key that has no room yet, on the near side. */
static void hide_loose_keys(Blueprint *blueprint) {
    g_autofree bool *reached = g_new(bool, blueprint->room_count),
                    *served = g_new0(bool, blueprint->link_count);
    for (bool has_hidden = true; has_hidden;) {
        has_hidden = false;
        reach_rooms(blueprint, REACH_FREELY, reached);
        for (int i = 0; i < blueprint->link_count && !has_hidden; i++) {
            const Link *link = &blueprint->links[i];
            int key = served[i] ? NONE : find_loose_key(blueprint, link->needs),
                near = !reached[link->rooms[0]];
            has_hidden = key != NONE && reached[link->rooms[near]] && !(near && link->one_way);
            if (has_hidden)
                hide_key(blueprint, key, link->rooms[near]);
            served[i] |= has_hidden;
        }
    }
    for (int key = 0; key < blueprint->key_count; key++)
        if (blueprint->keys[key].in == NONE)
            hide_key(blueprint, key, blueprint->start);
}

/* The room that is reached last. If that is the start, any other will do for reach_check to explain. */
static int choose_goal(const Blueprint *blueprint) {
    g_autofree bool *reached = g_new(bool, blueprint->room_count);
    int last = reach_rooms(blueprint, REACH_FREELY, reached);
    return last == blueprint->start ? last == 0 : last;
}

bool plan_complete_graph(Blueprint *blueprint, cw_error *error) {
    if (!check_size(blueprint, error))
        return false;
    for (int link = 0; link < blueprint->link_count; link++)
        if (!check_link(blueprint, link, error))
            return false;
    for (int key = 0; key < blueprint->key_count; key++)
        if (!check_key(blueprint, key, error))
            return false;
    if (blueprint->start == NONE)
        blueprint->start = blueprint->goal == 0;
    if (blueprint->start == blueprint->goal)
        return error_set(error, "the start and the goal are both \"%s\", and must be different rooms",
                         room_id(blueprint, blueprint->start));
    if (!blueprint->listed[LIST_LINKS] && blueprint->link_count == 0)
        join_in_order(blueprint);
    blueprint_connect(blueprint);
    hide_loose_keys(blueprint);
    if (blueprint->goal == NONE)
        blueprint->goal = choose_goal(blueprint);
    blueprint_connect(blueprint);
    return true;
}
