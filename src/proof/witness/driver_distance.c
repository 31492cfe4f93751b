/* How far the game in play is from the end of a leg: a breadth-first search over the branches of its script,
 * with every variable and pose known. */
#include "proof/witness/driver.h"

enum { MOST_NODES = 100000 };

static uint32_t outline_without_wanderers(Machine *machine) {
    return machine_store_outline(machine, machine_scene_bodies(machine)->turners);
}

static uint32_t outline_of(Machine *machine, uint32_t state) {
    machine_restore(machine, state, NO_WRITES);
    return outline_without_wanderers(machine);
}

/* Whether each walker of a state can walk to where a place has it. */
static bool walkers_can_fit(const Search *search, uint32_t state, const Place *place) {
    Machine *machine = search->machine;
    unsigned walkers = search->program->bodies[place->scene].walkers;
    for (int body = 1; walkers >> body; body++) {
        if (!has_body(walkers, body))
            continue;
        machine_restore(machine, place->state, NO_WRITES);
        Tiles wanted = machine_range(machine, body);
        machine_restore(machine, state, NO_WRITES);
        Tiles open = floor_open_to(machine, body, walkers);
        Tiles roaming = tiles_flood(&open, machine_range(machine, body));
        if (!tiles_are_empty(&wanted) && !tiles_intersect(&roaming, &wanted))
            return false;
    }
    return true;
}

static bool spot_holds(const Machine *machine, const Place *place, Pose pose) {
    const Poses *spot = machine_poses(machine, place->spot);
    Tiles tiles = poses_tiles(spot);
    return place->kind == PLACE_AREA ? tiles_have(&tiles, pose.x, pose.y) : poses_have(spot, pose);
}

static bool ends_leg(Driver *driver, const Node *end) {
    Machine *machine = driver->machine;
    const Place *place = driver->leg.to.place;
    if (end->kind == NODE_ARRIVE || end->kind == NODE_LOAD)
        return place->kind == (end->kind == NODE_ARRIVE ? PLACE_GOAL : PLACE_LOAD);
    if (end->kind == NODE_SAVED ? place->kind != PLACE_SAVE : end->kind != NODE_IDLE || !place_is_idle(place))
        return false;
    machine_restore(machine, end->state, NO_WRITES);
    if (path_valuation(driver->pathfinder, end->writes) != driver->leg.to.valuation ||
        !spot_holds(machine, place, machine_player_pose(machine)))
        return false;
    uint32_t outline = outline_without_wanderers(machine);
    return outline == outline_of(machine, place->state) && walkers_can_fit(driver->search, end->state, place);
}

typedef struct {
    Node *node;
    int distance;
    guint parent;
} Visit;

/* A puzzle has thousands of nodes, and is asked about at every press. So the way that is found is remembered,
 * and later searches go only as far as the nearest point of it. */
static int remember_way(const Driver *driver, const GArray *visits, guint last, int rest) {
    int whole = g_array_index(visits, Visit, last).distance + rest;
    for (guint at = last; at > 0; at = g_array_index(visits, Visit, at).parent) {
        Visit visit = g_array_index(visits, Visit, at);
        visit.node->leg = driver->aim;
        visit.node->distance = whole - visit.distance;
    }
    return whole;
}

/* Only there is a remembered way taken, as it need not be the shortest. */
static bool awaits_input(const Driver *driver) {
    const WorldState *state = &driver->controller->now.world.state;
    return state->script.next.bank && state->script.wait == WORLD_WAIT_INPUT;
}

static void note_aim(Driver *driver) {
    Position to = driver->leg.to;
    if (driver->aim == 0 || to.place != driver->aimed_at.place || to.valuation != driver->aimed_at.valuation)
        driver->aim = ++driver->branches->visit;
    driver->aimed_at = to;
}

/* Takes `queued` to mean that a node can lead to an end. */
static int distance_to_endless_run(const Branches *branches, const GArray *visits) {
    for (bool grew = true; grew;) {
        grew = false;
        for (guint i = visits->len; i-- > 0;) {
            Node *node = g_array_index(visits, Visit, i).node;
            bool ends = node_is_end(node) && node->kind != NODE_SAVED;
            for (int arc = 0; arc < node->arc_count && !ends; arc++)
                ends = branches_at(branches, node->arcs[arc].to)->queued;
            grew |= ends != node->queued;
            node->queued = ends;
        }
    }
    for (guint i = 0; i < visits->len; i++) {
        Visit visit = g_array_index(visits, Visit, i);
        if (!visit.node->queued && !node_is_end(visit.node))
            return MAX(visit.distance, 0);
    }
    return UNREACHABLE;
}

int driver_distance_of_machine(Driver *driver) {
    Branches *branches = driver->branches;
    g_autoptr(GArray) visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    bool is_polling = awaits_input(driver);
    Visit first = {branches_at(branches, branches_node(branches, NODE_START)), -1, 0};
    note_aim(driver);
    first.node->queued = false;
    g_array_append_val(visits, first);
    branches->visit++;
    for (guint head = 0; head < visits->len; head++) {
        Visit visit = g_array_index(visits, Visit, head);
        if (head == MOST_NODES)
            return UNREACHABLE;
        if (node_is_end(visit.node) && ends_leg(driver, visit.node))
            return remember_way(driver, visits, head, 0);
        if (is_polling && visit.node->leg == driver->aim)
            return remember_way(driver, visits, head, visit.node->distance);
        driver->work += head % VISITS_A_RUN == 0;
        branches_expand(branches, visit.node);
        for (int i = 0; i < visit.node->arc_count; i++) {
            Visit next = {branches_at(branches, visit.node->arcs[i].to), visit.distance + 1, head};
            if (next.node->visit == branches->visit)
                continue;
            next.node->visit = branches->visit;
            next.node->queued = false;
            g_array_append_val(visits, next);
        }
    }
    PlaceKind kind = driver->leg.to.place->kind;
    return kind == PLACE_STUCK || kind == PLACE_SCRIPT ? distance_to_endless_run(branches, visits)
                                                       : UNREACHABLE;
}

int driver_distance(Driver *driver) {
    const Controller *controller = driver->controller;
    if (controller->now.events & controller->stops)
        return 0;
    machine_copy(driver->machine, &controller->now.world);
    if (driver->machine->state->scene_index == driver->search->goal)
        return driver->leg.to.place->kind == PLACE_GOAL ? 0 : UNREACHABLE;
    return driver_distance_of_machine(driver);
}

bool driver_is_at(Driver *driver, Position position) {
    Machine *machine = driver->machine;
    machine_copy(machine, &driver->controller->now.world);
    if (path_valuation(driver->pathfinder, machine_store_writes(machine)) != position.valuation)
        return false;
    uint32_t outline = outline_without_wanderers(machine);
    return outline == outline_of(machine, position.place->state);
}
