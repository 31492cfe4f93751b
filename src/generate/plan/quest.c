/* The quest: a tree of zones, in an order in which they can be played, and the rooms that each one gets. */
#include "generate/plan/stages.h"

enum { LEAST_ZONE = 4, LEAST_HOUSES = 2, ROOMS_FOR_A_CELLAR = 8 };

const char *const PLAN_SHAPE_NAMES[SHAPE_COUNT + 1] = {"journey", "homecoming", "hub", "detour", "fork"};

/* A fork's first key opens two gates. */
int plan_keys_for(QuestShape shape, int gates) {
    return gates - (shape == SHAPE_FORK);
}

/* Every region holds a key, or else the villain. */
bool plan_shape_fits(QuestShape shape, int regions, int gates) {
    static const int least_gates[SHAPE_COUNT] = {1, 2, 3, 3, 4};
    return gates >= least_gates[shape] && regions <= plan_keys_for(shape, gates) + 1;
}

enum { FORK_PORCH = 3, FIRST_TURN = 3, LAST_TURN = 4 };

static bool is_porch(const Plan *plan, int zone) {
    return plan->request.shape == SHAPE_FORK && zone == FORK_PORCH;
}

/* Each zone's parent is the zone before it or an ancestor of that one, so the way to the next gate never
 * passes a gate that is still shut. */
static int choose_parent(const Plan *plan, int zone, int turn) {
    switch (plan->request.shape) {
    case SHAPE_HOMECOMING:
        return zone == plan->zone_count - 1 ? 0 : zone - 1;
    case SHAPE_HUB:
        return zone <= 3 ? 0 : zone - 1;
    case SHAPE_DETOUR:
        return zone >= turn && (zone - turn) % 3 == 0 ? zone - 2 : zone - 1;
    case SHAPE_FORK:
        return zone <= FORK_PORCH ? 0 : zone - 1;
    default:
        return zone - 1;
    }
}

/* `turn` is the first zone that leaves a detour behind. */
static void join_zones(Plan *plan, int turn) {
    plan->zone_count = plan->request.gates + 1;
    turn = MIN(turn, plan->zone_count - 1);
    int key_zones[PLAN_MOST_GATES] = {0};
    for (int z = 0; z < plan->zone_count; z++) {
        Zone *zone = &plan->zones[z];
        *zone = (Zone){.parent = NONE, .opener = NONE, .key = NONE, .gate = NONE};
        if (z > 0) {
            zone->parent = choose_parent(plan, z, turn);
            zone->opener = plan->request.shape == SHAPE_FORK && z >= 2 ? z - 2 : z - 1;
            zone->held = plan->zones[zone->parent].held | plan->zones[key_zones[zone->opener]].held |
                         1U << zone->opener;
        }
        if (z < plan->zone_count - 1 && !is_porch(plan, z)) {
            key_zones[plan->key_count] = z;
            zone->key = plan->key_count++;
        }
    }
}

/* Zones with keys start regions, evenly spread. The others go deeper into their parent's. */
static void assign_regions(Plan *plan) {
    int regions = plan->request.regions, started = 0;
    for (int z = 0; z < plan->zone_count; z++) {
        Zone *zone = &plan->zones[z];
        bool starts = zone->key != NONE
                          ? zone->key * regions >= started * plan->key_count && started < regions
                          : z == plan->zone_count - 1 && started < regions;
        zone->region = starts || z == 0 ? started++ : plan->zones[zone->parent].region;
    }
}

static bool starts_region(const Plan *plan, int z) {
    return z == 0 || plan->zones[z].region != plan->zones[plan->zones[z].parent].region;
}

static bool is_town(const Plan *plan, int z) {
    return starts_region(plan, z) && plan->zones[z].region == plan->request.town;
}

static bool is_full(const Plan *plan, int z) {
    return plan->zones[z].key != NONE || starts_region(plan, z);
}

static int count_children(const Plan *plan, int z) {
    int count = 0;
    for (int other = 1; other < plan->zone_count; other++)
        count += plan->zones[other].parent == z;
    return count;
}

/* Returns how many rooms that takes. */
static int give_least_rooms(Plan *plan) {
    int total = 0;
    for (int z = 0; z < plan->zone_count; z++) {
        Zone *zone = &plan->zones[z];
        zone->size = is_full(plan, z) ? LEAST_ZONE + MAX(0, count_children(plan, z) - 1) : 1;
        zone->interiors = is_town(plan, z) ? LEAST_HOUSES : 0;
        total += zone->size + zone->interiors;
    }
    return total;
}

static void give_room(Plan *plan, int z) {
    Zone *zone = &plan->zones[z];
    int rooms = zone->size + zone->interiors + 1;
    int interiors = is_town(plan, z) ? rooms / 3 + (rooms < 15) : (rooms + 2) / ROOMS_FOR_A_CELLAR;
    if (zone->interiors < interiors && zone->size > LEAST_ZONE)
        zone->interiors++;
    else
        zone->size++;
}

static void share_rooms(Plan *plan, Rng *random) {
    int spare = plan->request.rooms - give_least_rooms(plan), last = plan->zone_count - 1;
    if (!is_full(plan, last)) {
        int approach = MIN(spare / 10, 2 + spare / 40);
        plan->zones[last].size += approach;
        spare -= approach;
    }
    int weights[PLAN_MOST_ZONES] = {0};
    for (int z = 0; z < plan->zone_count; z++)
        weights[z] = rng_between(random, 9, 12) + (is_town(plan, z) ? 2 : 0) + count_children(plan, z);
    for (; spare > 0; spare--) {
        Choice neediest = NO_CHOICE;
        for (int z = 0; z < plan->zone_count; z++)
            if (is_full(plan, z))
                choice_offer(&neediest, z,
                             -1000 * (plan->zones[z].size + plan->zones[z].interiors) / weights[z]);
        give_room(plan, neediest.index);
    }
}

int plan_least_rooms(QuestShape shape, int regions, int gates) {
    int least = 0;
    for (int turn = FIRST_TURN; turn <= LAST_TURN; turn++) {
        Plan plan = {.request = {.shape = shape, .regions = regions, .gates = gates}};
        join_zones(&plan, turn);
        assign_regions(&plan);
        least = MAX(least, give_least_rooms(&plan));
    }
    return least;
}

void plan_quest(Plan *plan) {
    Rng random = plan_stream(plan, "quest");
    join_zones(plan, rng_between(&random, FIRST_TURN, LAST_TURN));
    assign_regions(plan);
    share_rooms(plan, &random);
}
