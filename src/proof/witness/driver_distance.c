/* Where the game in play stands, among the search's places and on the way to the end of a leg. */
#include "proof/witness/driver.h"

enum { MOST_NODES = 100000 };

static uint32_t outline_of(Machine *machine, uint32_t state) {
    machine_restore(machine, state, NO_WRITES);
    return machine_store_outline(machine);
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
    return path_valuation(driver->pathfinder, end->writes) == driver->leg.to.valuation &&
           spot_holds(machine, place, machine_player_pose(machine)) &&
           outline_of(machine, end->state) == outline_of(machine, place->state);
}

typedef struct {
    Node *node;
    int distance;
} Visit;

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
    Visit first = {branches_at(branches, branches_node(branches, NODE_START)), -1};
    first.node->queued = false;
    g_array_append_val(visits, first);
    branches->visit++;
    for (guint head = 0; head < visits->len; head++) {
        Visit visit = g_array_index(visits, Visit, head);
        if (head == MOST_NODES)
            return UNREACHABLE;
        if (node_is_end(visit.node) && ends_leg(driver, visit.node))
            return visit.distance;
        driver->work += head % 8 == 0;
        branches_expand(branches, visit.node);
        for (int i = 0; i < visit.node->arc_count; i++) {
            Visit next = {branches_at(branches, visit.node->arcs[i].to), visit.distance + 1};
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

/* Returns the outline of the game in play. */
static uint32_t outline_in_play(Driver *driver, uint32_t *valuation) {
    machine_copy(driver->machine, &driver->controller->now.world);
    *valuation = path_valuation(driver->pathfinder, machine_store_writes(driver->machine));
    return machine_store_outline(driver->machine);
}

bool driver_is_at(Driver *driver, Position position) {
    uint32_t valuation = 0;
    uint32_t outline = outline_in_play(driver, &valuation);
    return valuation == position.valuation && outline == outline_of(driver->machine, position.place->state);
}

bool driver_locate(Driver *driver, Position *position) {
    const Search *search = driver->search;
    const WorldState *state = &driver->controller->now.world.state;
    const WorldBody *player = &state->bodies[WORLD_PLAYER];
    uint32_t outline = outline_in_play(driver, &position->valuation);
    for (guint i = 0; i < search->places->len; i++) {
        const Place *place = position->place = search_place(search, i);
        if (place_is_idle(place) && place->scene == state->scene_index &&
            spot_holds(driver->machine, place, pose_facing(player->x, player->y, player->direction)) &&
            outline_of(driver->machine, place->state) == outline &&
            bdd_evaluate(search->bdds, place->reached, path_bits(driver->pathfinder, position->valuation)))
            return true;
    }
    return false;
}
