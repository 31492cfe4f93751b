#include "blueprint/progression.h"

#include "blueprint/reach.h"
#include "blueprint/states.h"

static void see(Progression *progression, int *count, int room, int link, int percent) {
    RoomProgress *seen = &progression->rooms[room];
    seen->order = (*count)++;
    seen->entered_by = link;
    seen->percent = percent;
    progression->order[seen->order] = room;
}

/* Returns how many rooms the route sees. */
static int follow_route(Progression *progression, const Blueprint *blueprint) {
    const Route *route = &progression->route;
    int count = 0, walked = 1, retraced = 0;
    see(progression, &count, blueprint->start, NONE, 0);
    progression->rooms[blueprint->start].visits = 1;
    for (int i = 0; i < route->step_count; i++) {
        const RouteStep *step = &route->steps[i];
        if (step->kind == STEP_KEY)
            progression->keys[progression->key_count++] = step->subject;
        if (step->kind != STEP_LINK)
            continue;
        int next = link_other_room(&blueprint->links[step->subject], step->room);
        progression->links[step->subject].on_route = true;
        if (progression->rooms[step->room].left_by == NONE)
            progression->rooms[step->room].left_by = step->subject;
        if (progression->rooms[next].visits++ == 0)
            see(progression, &count, next, step->subject, 100 * i / route->step_count);
        if (room_is_in_dungeon(blueprint, next) || room_is_in_dungeon(blueprint, step->room))
            continue;
        retraced += progression->rooms[next].visits > 1;
        walked++;
    }
    progression->retraced = 100 * retraced / walked;
    return count;
}

static void follow_side_roads(Progression *progression, const Blueprint *blueprint, int count) {
    for (int head = 0; head < count; head++) {
        int room = progression->order[head];
        for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
            const Link *link = room_link(blueprint, room, i);
            int end = link_end(link, room), next = link->rooms[!end];
            if (progression->rooms[next].order == NONE && !(link->one_way && end) &&
                link_latch_end(blueprint, link) != !end)
                see(progression, &count, next, blueprint->rooms[room].links[i],
                    progression->rooms[room].percent);
        }
    }
}

static void place_barriers(Progression *progression, const Blueprint *blueprint) {
    g_autofree bool *reached = g_new(bool, blueprint->room_count), *nodes = reach_nodes(blueprint);
    for (int i = 0; i < blueprint->link_count; i++) {
        const Link *link = &blueprint->links[i];
        if (link_is_locked(link))
            reach_rooms(blueprint, (ReachTerms){NONE, i, false}, reached);
        for (int end = 0; end < 2; end++) {
            bool stands = (link_is_locked(link) && reached[link->rooms[end]]) || (link->one_way && end) ||
                          link_latch_end(blueprint, link) == end ||
                          (link->open_while != NONE &&
                           nodes[node_switched(node_of(link->rooms[end], (DungeonState)link->open_while))]);
            progression->links[i].barrier[end] = stands;
            progression->rooms[link->rooms[end]].barriers += stands;
        }
    }
}

/* A challenge that nobody can come to from behind only holds the player up, and a dungeon is all of a piece.
 */
static bool divides_zones(const Progression *progression, const Blueprint *blueprint, int index) {
    const Link *link = &blueprint->links[index];
    const bool *barrier = progression->links[index].barrier;
    if (room_is_in_dungeon(blueprint, link->rooms[0]) && !link_changes_dungeon(blueprint, link))
        return false;
    return link->needs != NONE || link->one_way || link->shortcut || (barrier[0] && barrier[1]);
}

static void fill_zone(Progression *progression, const Blueprint *blueprint, int entry) {
    g_autofree int *queue = g_new(int, blueprint->room_count);
    Zone *zone = &progression->zones[progression->zone_count];
    *zone = (Zone){entry, 1, NONE, progression->rooms[entry].visits > 0};
    progression->rooms[queue[0] = entry].zone = progression->zone_count;
    for (int head = 0; head < zone->size; head++)
        for (int i = 0; i < blueprint->rooms[queue[head]].link_count; i++) {
            int link = blueprint->rooms[queue[head]].links[i];
            int next = link_other_room(&blueprint->links[link], queue[head]);
            if (progression->rooms[next].zone == NONE && !divides_zones(progression, blueprint, link)) {
                progression->rooms[queue[zone->size++] = next].zone = progression->zone_count;
                progression->rooms[next].depth = progression->rooms[queue[head]].depth + 1;
            }
        }
    progression->zone_count++;
}

static void find_zones(Progression *progression, const Blueprint *blueprint) {
    for (int i = 0; i < blueprint->room_count; i++)
        if (progression->rooms[progression->order[i]].zone == NONE)
            fill_zone(progression, blueprint, progression->order[i]);
    for (int i = 0; i < progression->key_count; i++)
        progression->zones[progression->rooms[blueprint->keys[progression->keys[i]].room].zone].key =
            progression->keys[i];
}

static void find_required_keys(Pool *memory, Progression *progression, const Blueprint *blueprint) {
    for (int kind = 0; kind < blueprint->key_count; kind++) {
        bool *required = progression->required[kind] =
            pool_array(memory, bool, (size_t)blueprint->room_count);
        reach_rooms(blueprint, (ReachTerms){kind, NONE, false}, required);
        for (int room = 0; room < blueprint->room_count; room++)
            required[room] = !required[room];
    }
}

const Progression *progression_new(Pool *memory, const Blueprint *blueprint, cw_error *error) {
    size_t rooms = (size_t)blueprint->room_count, keys = (size_t)blueprint->key_count;
    Progression *progression = pool_one(memory, Progression);
    if (!reach_check(blueprint, error) || !route_find(memory, blueprint, &progression->route, error))
        return NULL;
    progression->rooms = pool_array(memory, RoomProgress, rooms);
    progression->links = pool_array(memory, LinkProgress, (size_t)blueprint->link_count);
    progression->zones = pool_array(memory, Zone, rooms);
    progression->order = pool_array(memory, int, rooms);
    progression->keys = pool_array(memory, int, keys);
    progression->required = pool_array(memory, bool *, keys);
    for (size_t room = 0; room < rooms; room++)
        progression->rooms[room] = (RoomProgress){.zone = NONE, .order = NONE, .left_by = NONE};
    follow_side_roads(progression, blueprint, follow_route(progression, blueprint));
    place_barriers(progression, blueprint);
    find_zones(progression, blueprint);
    find_required_keys(memory, progression, blueprint);
    return progression;
}

int progression_near_room(const Progression *progression, const Blueprint *blueprint, int link) {
    const Link *way = &blueprint->links[link];
    const bool *barrier = progression->links[link].barrier;
    if (way->one_way || barrier[0] != barrier[1])
        return way->rooms[!way->one_way && barrier[1]];
    return way->rooms[progression->rooms[way->rooms[1]].order < progression->rooms[way->rooms[0]].order];
}

int progression_gate_for(const Progression *progression, const Blueprint *blueprint, int key) {
    const Route *route = &progression->route;
    int kind = blueprint->keys[key].first, found = NONE;
    for (int i = blueprint->link_count - 1; i >= 0; i--)
        found = blueprint->links[i].needs == kind ? i : found;
    for (int i = route->step_count - 1; i >= 0; i--) {
        const RouteStep *step = &route->steps[i];
        if (step->kind == STEP_KEY && step->subject == key)
            break;
        if (step->kind == STEP_LINK && blueprint->links[step->subject].needs == kind)
            found = step->subject;
    }
    return found;
}

int progression_tools(const Progression *progression, const Blueprint *blueprint, int room, int *tools,
                      int most) {
    int count = 0;
    for (int i = 0; i < progression->key_count; i++) {
        int kind = blueprint->keys[progression->keys[i]].first;
        if (blueprint->keys[kind].used_up || !progression->required[kind][room])
            continue;
        if (count == most)
            memmove(tools, tools + 1, (size_t)--count * sizeof *tools);
        tools[count++] = kind;
    }
    return count;
}
