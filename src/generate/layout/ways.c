/* Gives each link an edge, a door or stairs. A scene has four edges, two portals, two barriers and one
 * challenge, and a room of the graph may need any number. So a room grows passages, which are joined to it by
 * open ways and take over some of its links and keys. Together they are the room's group.
 *
 * Links keep the ways that they have, as far as those fit, and neighbours on the map get edges. The rest take
 * a free portal in each of their two groups. A group that has more to come never gives away its last portal,
 * but grows first: beside one of its rooms if there is ground, or else through that portal to where there is.
 */
#include "generate/layout/layout.h"

#include "base/error.h"
#include "generate/plan/dungeon_graph.h"

enum { DOOR_PERCENT = 50 };

typedef struct {
    int portals, barriers;
    unsigned sides;
    bool challenge;
    int waiting; /* of a group's own room: the links and keys that are not settled yet */
} Load;

typedef struct {
    Blueprint *blueprint;
    const Progression *progression;
    int town;
    Grid *grid;
    Load *loads;
    bool *joined;   /* by link */
    int link_count; /* before any passage was added */
    cw_error *error;
} Joiner;

static bool is_outdoors(const Room *room) {
    return room->x != UNPLACED && !room_is_interior(room);
}

static bool starts_challenge(const Joiner *joiner, const Link *link, int end) {
    return link->challenge != NONE && link_latch_end(joiner->blueprint, link) == end;
}

/* The mentor stands in the start room, and a floor puzzle leaves no space for that. */
static bool takes_challenge(const Joiner *joiner, int room, int challenge) {
    const Blueprint *blueprint = joiner->blueprint;
    return !joiner->loads[room].challenge &&
           !(room == blueprint->start && challenge != NONE && blueprint->challenges[challenge].needs->floor);
}

static bool takes_end(const Joiner *joiner, int room, int index, int end) {
    const Link *link = &joiner->blueprint->links[index];
    return joiner->loads[room].barriers + joiner->progression->links[index].barrier[end] <=
               (room_is_in_dungeon(joiner->blueprint, room) ? DUNGEON_MOST_BARRIERS : ROOM_MOST_BARRIERS) &&
           (!starts_challenge(joiner, link, end) || takes_challenge(joiner, room, link->challenge));
}

static int side_of(const Joiner *joiner, const Link *link, int end) {
    const Room *room = &joiner->blueprint->rooms[link->rooms[end]],
               *other = &joiner->blueprint->rooms[link->rooms[!end]];
    return is_outdoors(room) && is_outdoors(other) ? grid_side_towards(room, other) : NONE;
}

/* Adds a link's load to its rooms, or with a `count` of -1 takes it off. */
static void count_link(Joiner *joiner, int index, int count) {
    const Link *link = &joiner->blueprint->links[index];
    for (int end = 0; end < 2; end++) {
        Load *load = &joiner->loads[link->rooms[end]];
        if (link->way == WAY_EDGE)
            load->sides |= 1U << side_of(joiner, link, end);
        else
            load->portals += count;
        if (index >= joiner->link_count)
            continue;
        load->barriers += count * joiner->progression->links[index].barrier[end];
        load->challenge = starts_challenge(joiner, link, end) ? count > 0 : load->challenge;
        joiner->loads[room_owner(joiner->blueprint, link->rooms[end])].waiting -= count;
    }
    if (index < joiner->link_count)
        joiner->joined[index] = count > 0;
}

/* The end of a link that is an interior entered by it, or NONE. */
static int inner_end(const Blueprint *blueprint, const Link *link) {
    for (int end = 0; end < 2; end++)
        if (blueprint->rooms[link->rooms[end]].outside == link->rooms[!end])
            return end;
    return NONE;
}

/* An interior has one door, in its south side. */
static bool takes_door(const Joiner *joiner, const Link *link) {
    int end = inner_end(joiner->blueprint, link);
    return end != NONE && !(joiner->loads[link->rooms[end]].sides >> GBS_DOWN & 1);
}

static void join(Joiner *joiner, int index, Way way) {
    Link *link = &joiner->blueprint->links[index];
    if (link->way != NONE && link->way != (int)way)
        blueprint_warn(joiner->blueprint, LIST_LINKS, index, "it has become stairs, as %s",
                       link->way == WAY_DOOR ? "a door leads to a dead end, or to a room that has \"outside\""
                                             : "its rooms have no edge free between them");
    link->way = way;
    if (way != WAY_EDGE)
        link->offset = NONE;
    if (way == WAY_DOOR)
        joiner->loads[link->rooms[inner_end(joiner->blueprint, link)]].sides |= 1U << GBS_DOWN;
    count_link(joiner, index, 1);
}

static bool fits(const Joiner *joiner, int index, Way way) {
    const Link *link = &joiner->blueprint->links[index];
    for (int end = 0; end < 2; end++) {
        const Room *room = &joiner->blueprint->rooms[link->rooms[end]];
        const Load *load = &joiner->loads[link->rooms[end]];
        int side = side_of(joiner, link, end);
        if (!takes_end(joiner, link->rooms[end], index, end) ||
            (room->x == UNPLACED && room->outside == NONE) ||
            (way == WAY_EDGE ? side == NONE || (load->sides >> side & 1)
                             : load->portals == ROOM_MOST_PORTALS))
            return false;
    }
    return way != WAY_DOOR || takes_door(joiner, link);
}

/* The ways within groups go first, as the others depend on them. */
static void keep_what_fits(Joiner *joiner) {
    enum { WITHIN_GROUPS, GIVEN, EDGES };
    for (int round = WITHIN_GROUPS; round <= EDGES; round++)
        for (int i = 0; i < joiner->link_count; i++) {
            const Link *link = &joiner->blueprint->links[i];
            int way = round == EDGES && link->way == NONE ? WAY_EDGE : link->way;
            if (!joiner->joined[i] && way != NONE &&
                (round != WITHIN_GROUPS || link_is_within_room(joiner->blueprint, link)) &&
                fits(joiner, i, (Way)way))
                join(joiner, i, (Way)way);
        }
}

static int count_free_portals(const Joiner *joiner, int group) {
    int count = 0;
    for (int room = 0; room < joiner->blueprint->room_count; room++)
        count += room_owner(joiner->blueprint, room) == group
                     ? ROOM_MOST_PORTALS - joiner->loads[room].portals
                     : 0;
    return count;
}

/* A finished room that is given one more link may have no portal left to grow by. It then gives one up. */
static void free_a_portal_in_each_group(Joiner *joiner) {
    const Blueprint *blueprint = joiner->blueprint;
    for (int i = joiner->link_count - 1; i >= 0; i--) {
        const Link *link = &blueprint->links[i];
        for (int end = 0; end < 2 && joiner->joined[i] && link->way != WAY_EDGE; end++) {
            int group = room_owner(blueprint, link->rooms[end]);
            if (joiner->loads[group].waiting == 0 || link_is_within_room(blueprint, link) ||
                count_free_portals(joiner, group) > 0)
                continue;
            if (link->way == WAY_DOOR)
                joiner->loads[link->rooms[inner_end(blueprint, link)]].sides &= ~(1U << GBS_DOWN);
            count_link(joiner, i, -1);
        }
    }
}

static void put_on_map(Joiner *joiner, int room, int x, int y) {
    joiner->blueprint->rooms[room].x = x, joiner->blueprint->rooms[room].y = y;
    grid_put(joiner->grid, x, y, room);
}

static bool add_passage(Joiner *joiner, int from, int x, int y, Way way) {
    Blueprint *blueprint = joiner->blueprint;
    int group = room_owner(blueprint, from);
    if (blueprint->room_count == BLUEPRINT_MOST_ROOMS + BLUEPRINT_MOST_PASSAGES ||
        blueprint->link_count == BLUEPRINT_MOST_LINKS + BLUEPRINT_MOST_PASSAGES)
        return error_set(joiner->error, "these links need more than %d passages; use fewer",
                         BLUEPRINT_MOST_PASSAGES);
    int passage = blueprint_add(blueprint, LIST_ROOMS, "%s-passage", room_id(blueprint, group));
    blueprint->rooms[passage].part_of = group;
    blueprint->rooms[passage].region = blueprint->rooms[group].region;
    blueprint->rooms[passage].dungeon = blueprint->rooms[group].dungeon;
    put_on_map(joiner, passage, x, y);
    join(joiner, blueprint_add_link(blueprint, from, passage), way);
    return true;
}

static bool grow(Joiner *joiner, int group) {
    const Blueprint *blueprint = joiner->blueprint;
    int by_portal = NONE;
    for (int index = 0; index < blueprint->room_count; index++) {
        const Room *room = &blueprint->rooms[index];
        if (room_owner(blueprint, index) != group)
            continue;
        for (int side = 0; is_outdoors(room) && side < GRID_SIDES; side++)
            if (grid_is_free(joiner->grid, room->x + gbs_step_x(side), room->y + gbs_step_y(side)))
                return add_passage(joiner, index, room->x + gbs_step_x(side), room->y + gbs_step_y(side),
                                   WAY_EDGE);
        by_portal = joiner->loads[index].portals < ROOM_MOST_PORTALS ? index : by_portal;
    }
    if (by_portal == NONE)
        return blueprint_fault(blueprint, joiner->error, LIST_ROOMS, group,
                               "its passages are joined by so many stairs that none is left for its links");
    const Room *near = &blueprint->rooms[by_portal];
    int x = near->x == UNPLACED ? 0 : near->x, y = near->x == UNPLACED ? 0 : near->y;
    grid_find_free(joiner->grid, &x, &y, GRID_SIDES - 1);
    return add_passage(joiner, by_portal, x, y, WAY_STAIRS);
}

static bool settle_key(Joiner *joiner, Key *key) {
    const Blueprint *blueprint = joiner->blueprint;
    int group = room_owner(blueprint, key->room);
    for (int room = 0; room < blueprint->room_count || grow(joiner, group); room++)
        if (room_owner(blueprint, room) == group && takes_challenge(joiner, room, key->challenge)) {
            key->in = group, key->room = room;
            joiner->loads[room].challenge = true;
            joiner->loads[group].waiting--;
            return true;
        }
    return false;
}

/* Moves one end of a link to a room of its group that has a portal for it. */
static bool find_portal(Joiner *joiner, int index, int end) {
    Blueprint *blueprint = joiner->blueprint;
    int group = room_owner(blueprint, blueprint->links[index].rooms[end]);
    do {
        bool can_spare = joiner->loads[group].waiting == 1 || count_free_portals(joiner, group) > 1;
        for (int room = 0; can_spare && room < blueprint->room_count; room++) {
            Link *link = &blueprint->links[index];
            bool is_within = link_is_within_room(blueprint, link);
            if (room_owner(blueprint, room) != group || joiner->loads[room].portals == ROOM_MOST_PORTALS ||
                !takes_end(joiner, room, index, end) || (is_within && room != link->rooms[end]))
                continue;
            if (blueprint->rooms[link->rooms[!end]].outside == link->rooms[end])
                blueprint->rooms[link->rooms[!end]].outside =
                    blueprint->rooms[room].outside == NONE ? room : NONE;
            if (blueprint->rooms[link->rooms[end]].outside == link->rooms[!end] && room != link->rooms[end])
                blueprint->rooms[link->rooms[end]].outside = NONE;
            if (link->challenge != NONE && starts_challenge(joiner, link, end) && !is_within)
                blueprint->challenges[link->challenge].in = group;
            link->ends[end] = is_within ? room : group;
            link->rooms[end] = room;
            return true;
        }
        if (can_spare && link_is_within_room(blueprint, &blueprint->links[index]))
            return blueprint_fault(blueprint, joiner->error, LIST_LINKS, index,
                                   "it joins a room to its own passage, and one of them has no space for it");
    } while (grow(joiner, group));
    return false;
}

static bool join_by_portal(Joiner *joiner, int index) {
    Blueprint *blueprint = joiner->blueprint;
    if (!find_portal(joiner, index, 0) || !find_portal(joiner, index, 1))
        return false;
    const Link *link = &blueprint->links[index];
    for (int end = 0; end < 2; end++) {
        Room *room = &blueprint->rooms[link->rooms[end]];
        if (room->x == UNPLACED && room->outside == NONE && is_outdoors(&blueprint->rooms[link->rooms[!end]]))
            room->outside = link->rooms[!end];
    }
    Rng random = blueprint_stream(blueprint, ASPECT_MAP, &link->entry, "way");
    bool wants_door = link->way == NONE ? blueprint->rooms[link->rooms[0]].region == joiner->town ||
                                              rng_percent(&random, DOOR_PERCENT)
                                        : link->way == WAY_DOOR;
    join(joiner, index, wants_door && takes_door(joiner, link) ? WAY_DOOR : WAY_STAIRS);
    return true;
}

static void place_interiors(Joiner *joiner) {
    for (int room = 0; room < joiner->blueprint->room_count; room++) {
        if (joiner->blueprint->rooms[room].x != UNPLACED)
            continue;
        const Room *outside = grid_position_of(joiner->blueprint, room);
        int x = outside->x == UNPLACED ? 0 : outside->x, y = outside->x == UNPLACED ? 0 : outside->y;
        grid_find_free(joiner->grid, &x, &y, 0);
        put_on_map(joiner, room, x, y);
    }
}

bool layout_join_rooms(Blueprint *blueprint, const Progression *progression, int town, cw_error *error) {
    g_autoptr(Grid) grid = grid_of(blueprint);
    g_autofree Load *loads = g_new0(Load, BLUEPRINT_MOST_ROOMS + BLUEPRINT_MOST_PASSAGES);
    g_autofree bool *joined = g_new0(bool, blueprint->link_count);
    bool is_crowded_out[BLUEPRINT_MOST_KEYS] = {0};
    Joiner joiner = {blueprint, progression, town, grid, loads, joined, blueprint->link_count, error};
    loads[blueprint->goal].challenge = true;
    for (int i = 0; i < blueprint->key_count; i++) {
        const Key *key = &blueprint->keys[i];
        is_crowded_out[i] = !takes_challenge(&joiner, key->room, key->challenge);
        loads[key->room].challenge |= !is_crowded_out[i];
        loads[room_owner(blueprint, key->room)].waiting += is_crowded_out[i];
    }
    for (int i = 0; i < 2 * blueprint->link_count; i++)
        loads[room_owner(blueprint, blueprint->links[i / 2].rooms[i % 2])].waiting++;
    keep_what_fits(&joiner);
    free_a_portal_in_each_group(&joiner);
    for (int i = 0; i < blueprint->key_count; i++)
        if (is_crowded_out[i] && !settle_key(&joiner, &blueprint->keys[i]))
            return false;
    for (int i = 0; i < joiner.link_count; i++)
        if (!joined[i] && !join_by_portal(&joiner, i))
            return false;
    place_interiors(&joiner);
    blueprint_connect(blueprint);
    return true;
}
