/* Where the game in play stands, among the search's places and on the way to the end of a leg. */
#include "proof/pilot.h"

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

static bool ends_leg(Pilot *pilot, const Node *end) {
    Machine *machine = pilot->machine;
    const Place *place = pilot->leg.to.place;
    if (end->kind == NODE_ARRIVE || end->kind == NODE_LOAD)
        return place->kind == (end->kind == NODE_ARRIVE ? PLACE_GOAL : PLACE_LOAD);
    if (end->kind == NODE_SAVED ? place->kind != PLACE_SAVE : end->kind != NODE_IDLE || !place_is_idle(place))
        return false;
    machine_restore(machine, end->state, NO_WRITES);
    return plan_valuation(pilot->planner, end->writes) == pilot->leg.to.valuation &&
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

int pilot_distance_of_machine(Pilot *pilot) {
    Branches *branches = pilot->branches;
    g_autoptr(GArray) visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    Visit first = {branches_at(branches, branches_node(branches, NODE_START)), -1};
    first.node->queued = false;
    g_array_append_val(visits, first);
    branches->visit++;
    for (guint head = 0; head < visits->len; head++) {
        Visit visit = g_array_index(visits, Visit, head);
        if (head == MOST_NODES)
            return UNREACHABLE;
        if (node_is_end(visit.node) && ends_leg(pilot, visit.node))
            return visit.distance;
        pilot->work += head % 8 == 0;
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
    PlaceKind kind = pilot->leg.to.place->kind;
    return kind == PLACE_STUCK || kind == PLACE_SCRIPT ? distance_to_endless_run(branches, visits)
                                                       : UNREACHABLE;
}

int pilot_distance(Pilot *pilot) {
    const Hands *hands = pilot->hands;
    if (hands->now.signs & hands->stops)
        return 0;
    machine_copy(pilot->machine, &hands->now.world);
    if (pilot->machine->state->scene_index == pilot->search->goal)
        return pilot->leg.to.place->kind == PLACE_GOAL ? 0 : UNREACHABLE;
    return pilot_distance_of_machine(pilot);
}

/* Returns the outline of the game in play. */
static uint32_t take_bearing(Pilot *pilot, uint32_t *valuation) {
    machine_copy(pilot->machine, &pilot->hands->now.world);
    *valuation = plan_valuation(pilot->planner, machine_store_writes(pilot->machine));
    return machine_store_outline(pilot->machine);
}

bool pilot_is_at(Pilot *pilot, Position position) {
    uint32_t valuation = 0;
    uint32_t outline = take_bearing(pilot, &valuation);
    return valuation == position.valuation && outline == outline_of(pilot->machine, position.place->state);
}

bool pilot_locate(Pilot *pilot, Position *position) {
    const Search *search = pilot->search;
    const WorldState *state = &pilot->hands->now.world.state;
    const WorldBody *player = &state->bodies[WORLD_PLAYER];
    uint32_t outline = take_bearing(pilot, &position->valuation);
    for (guint i = 0; i < search->places->len; i++) {
        const Place *place = position->place = search_place(search, i);
        if (place_is_idle(place) && place->scene == state->scene_index &&
            spot_holds(pilot->machine, place, pose_facing(player->x, player->y, player->direction)) &&
            outline_of(pilot->machine, place->state) == outline &&
            set_contains(search->sets, place->reached, plan_bits(pilot->planner, position->valuation)))
            return true;
    }
    return false;
}
