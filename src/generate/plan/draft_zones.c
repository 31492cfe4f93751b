/* The quest: a tree of zones, in an order in which they can be played, and the rooms that each one gets. */
#include "generate/plan/draft.h"

enum { LEAST_ZONE = 4, LEAST_HOUSES = 2, ROOMS_FOR_A_CELLAR = 8 };
enum { LARGEST_SMALL_ZONE = 5, SMALL_ZONE_CURL_PERCENT = 45, FIRST_ZONE_PERCENT = 70 };

/* A fork's first key opens two gates. */
int draft_keys_for(QuestShape shape, int gates) {
    return gates - (shape == SHAPE_FORK);
}

/* Every region holds a key, or else the villain. */
bool draft_shape_fits(QuestShape shape, int regions, int gates) {
    static const int least_gates[SHAPE_COUNT] = {1, 2, 3, 3, 4};
    return gates >= least_gates[shape] && regions <= draft_keys_for(shape, gates) + 1;
}

enum { FORK_PORCH = 3, FIRST_TURN = 3, LAST_TURN = 4 };

static bool is_porch(const Draft *draft, int zone) {
    return draft->request.shape == SHAPE_FORK && zone == FORK_PORCH;
}

/* Each zone's parent is the zone before it or an ancestor of that one, so the way to the next gate never
 * passes a gate that is still shut. */
static int choose_parent(const Draft *draft, int zone, int turn) {
    switch (draft->request.shape) {
    case SHAPE_HOMECOMING:
        return zone == draft->zone_count - 1 ? 0 : zone - 1;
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
static void join_zones(Draft *draft, int turn) {
    draft->zone_count = draft->request.gates + 1;
    turn = MIN(turn, draft->zone_count - 1);
    for (int z = 0; z < draft->zone_count; z++) {
        DraftZone *zone = &draft->zones[z];
        *zone = (DraftZone){.parent = NONE, .opener = NONE, .key = NONE, .gate_room = NONE};
        if (z > 0) {
            zone->parent = choose_parent(draft, z, turn);
            zone->opener = draft->request.shape == SHAPE_FORK && z >= 2 ? z - 2 : z - 1;
        }
        if (z < draft->zone_count - 1 && !is_porch(draft, z)) {
            zone->key = draft->key_count++;
        }
    }
}

/* Zones with keys start regions, evenly spread. The others go deeper into their parent's. */
static void assign_regions(Draft *draft) {
    int regions = draft->request.regions, started = 0;
    for (int z = 0; z < draft->zone_count; z++) {
        DraftZone *zone = &draft->zones[z];
        bool starts = zone->key != NONE
                          ? zone->key * regions >= started * draft->key_count && started < regions
                          : z == draft->zone_count - 1 && started < regions;
        zone->region = starts || z == 0 ? started++ : draft->zones[zone->parent].region;
    }
}

static bool starts_region(const Draft *draft, int z) {
    return z == 0 || draft->zones[z].region != draft->zones[draft->zones[z].parent].region;
}

static bool is_town(const Draft *draft, int z) {
    return starts_region(draft, z) && draft->zones[z].region == draft->request.town;
}

static bool is_full(const Draft *draft, int z) {
    return draft->zones[z].key != NONE || starts_region(draft, z);
}

static int count_children(const Draft *draft, int z) {
    int count = 0;
    for (int other = 1; other < draft->zone_count; other++)
        count += draft->zones[other].parent == z;
    return count;
}

/* Returns how many rooms that takes. */
static int give_least_rooms(Draft *draft) {
    int total = 0;
    for (int z = 0; z < draft->zone_count; z++) {
        DraftZone *zone = &draft->zones[z];
        zone->size = is_full(draft, z) ? LEAST_ZONE + MAX(0, count_children(draft, z) - 1) : 1;
        zone->interiors = is_town(draft, z) ? LEAST_HOUSES : 0;
        total += zone->size + zone->interiors;
    }
    return total;
}

static void give_room(Draft *draft, int z) {
    DraftZone *zone = &draft->zones[z];
    int rooms = zone->size + zone->interiors + 1;
    int interiors = is_town(draft, z) ? rooms / 3 + (rooms < 15) : (rooms + 2) / ROOMS_FOR_A_CELLAR;
    if (zone->interiors < interiors && zone->size > LEAST_ZONE)
        zone->interiors++;
    else
        zone->size++;
}

static void share_rooms(Draft *draft, Rng *random) {
    int spare = draft->request.rooms - give_least_rooms(draft), last = draft->zone_count - 1;
    if (!is_full(draft, last)) {
        /* The last key needs a room to be used in. */
        int approach = CLAMP(spare / 10, spare > 0, 2 + spare / 40);
        draft->zones[last].size += approach;
        spare -= approach;
    }
    int weights[DRAFT_MOST_ZONES] = {0};
    for (int z = 0; z < draft->zone_count; z++)
        weights[z] = rng_between(random, 9, 12) + (is_town(draft, z) ? 2 : 0) + count_children(draft, z);
    weights[0] = weights[0] * FIRST_ZONE_PERCENT / 100; /* its main path is short */
    for (; spare > 0; spare--) {
        Choice neediest = NO_CHOICE;
        for (int z = 0; z < draft->zone_count; z++)
            if (is_full(draft, z))
                choice_offer(&neediest, z,
                             -1000 * (draft->zones[z].size + draft->zones[z].interiors) / weights[z]);
        give_room(draft, neediest.index);
    }
}

int draft_least_rooms(QuestShape shape, int regions, int gates) {
    int least = 0;
    for (int turn = FIRST_TURN; turn <= LAST_TURN; turn++) {
        Draft draft = {.request = {.shape = shape, .regions = regions, .gates = gates}};
        join_zones(&draft, turn);
        assign_regions(&draft);
        least = MAX(least, give_least_rooms(&draft));
    }
    return least;
}

void draft_zones(Draft *draft) {
    Rng random = draft_stream(draft, "quest");
    join_zones(draft, rng_between(&random, FIRST_TURN, LAST_TURN));
    assign_regions(draft);
    share_rooms(draft, &random);
    /* A small zone can curl in only one way, so not all do. Every attempt has the same ones, or the attempt
     * with the most shortcuts would always be kept. */
    Rng style = rng_stream(draft->request.seed, "curls");
    for (DraftZone *zone = draft->zones; zone < draft->zones + draft->zone_count; zone++)
        zone->curls = rng_percent(&style, SMALL_ZONE_CURL_PERCENT) || zone->size > LARGEST_SMALL_ZONE;
}
