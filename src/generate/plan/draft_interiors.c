/* Rooms behind doors and stairs, and nooks: dead ends that a later key opens. */
#include "generate/plan/draft.h"

enum { MOST_PORTALS = 2, DOOR_PERCENT = 50, ROOMS_FOR_A_NOOK = 30, LUCK = 9 };
/* Houses gather in a village early on the path, and cellars spread over the side rooms. */
enum {
    GAIN_VILLAGE = 30,
    COST_BUSY_ROOM = 40,
    COST_HOUSE_OFF_PATH = 12,
    COST_HOUSE_A_STEP = 2,
    GAIN_CELLAR_OFF_PATH = 4,
    COST_SECOND_CELLAR = 20,
    COST_LOCK = 6,
    COST_NOOK_BY_GATE = 20,
    COST_NOOK_BY_START = 30,
};

static int choose_outside(const Draft *draft, const DraftZone *zone, bool house, Rng *random) {
    Choice best = NO_CHOICE;
    for (int index = zone->entry; index < zone->entry + zone->size; index++) {
        const DraftRoom *room = &draft->rooms[index];
        int portals = room_portal_count(draft->blueprint, index), score = rng_between(random, 0, LUCK);
        if (index == zone->end || portals >= MOST_PORTALS)
            continue;
        if (room->use != USE_NONE)
            score += house && room->use == USE_VILLAGE ? GAIN_VILLAGE : -COST_BUSY_ROOM;
        if (house)
            score -= room->step == NONE ? COST_HOUSE_OFF_PATH : COST_HOUSE_A_STEP * room->step;
        else
            score += (room->step == NONE ? GAIN_CELLAR_OFF_PATH : 0) - COST_SECOND_CELLAR * portals;
        choice_offer(&best, index, score - COST_LOCK * draft_locks_in(draft, index));
    }
    return best.index;
}

/* The layout gives them their places on the map, and tells the houses apart. */
static void add_interiors(Draft *draft, int z, Rng *random) {
    const DraftZone *zone = &draft->zones[z];
    bool town =
        zone->region == draft->request.town && (z == 0 || draft->zones[zone->parent].region != zone->region);
    for (int i = 0; i < zone->interiors; i++) {
        int outside = choose_outside(draft, zone, town, random);
        if (outside == NONE)
            return;
        int index = draft_add_room(draft, z, UNPLACED, UNPLACED);
        draft->blueprint->rooms[index].outside = outside;
        draft->blueprint->rooms[index].kind = town ? NONE : ROOM_CELLAR;
        draft->rooms[index].use = town ? USE_HOUSE : USE_NONE;
        draft_add_link(draft, outside, index,
                       town || rng_percent(random, DOOR_PERCENT) ? WAY_DOOR : WAY_STAIRS);
        if (town && draft->rooms[outside].use == USE_NONE)
            draft->rooms[outside].use = USE_VILLAGE;
    }
}

/* Its key is from the next zone or, in the last zone with a key, the zone's own. */
static bool add_nook(Draft *draft, int z, Rng *random) {
    Blueprint *blueprint = draft->blueprint;
    const Key *key = &blueprint->keys[MIN(draft->zones[z].key + 1, draft->key_count - 1)];
    Choice best = NO_CHOICE;
    for (int index = 0; index < blueprint->room_count && !key->used_up; index++) {
        const DraftRoom *room = &draft->rooms[index];
        if (room->zone != z || blueprint->rooms[index].link_count != 1 || room->step != NONE ||
            room->use != USE_NONE)
            continue;
        int before = room_link(blueprint, index, 0)->rooms[0];
        if (draft_locks_in(draft, before) < DRAFT_MOST_LOCKS_IN_A_ROOM)
            choice_offer(&best, blueprint->rooms[index].links[0],
                         rng_between(random, 0, LUCK) -
                             (draft->rooms[before].use == USE_GATE ? COST_NOOK_BY_GATE : 0) -
                             (before == 0 ? COST_NOOK_BY_START : 0));
    }
    if (best.index != NONE)
        blueprint->links[best.index].needs = key->first;
    return best.index != NONE;
}

void draft_interiors(Draft *draft) {
    Rng random = draft_stream(draft, "interiors");
    for (int z = 0; z < draft->zone_count; z++)
        add_interiors(draft, z, &random);
    int nooks = 1 + draft->blueprint->room_count / ROOMS_FOR_A_NOOK + rng_between(&random, 0, 1);
    for (int z = 0; z < draft->zone_count && nooks > 0; z++)
        if (draft->zones[z].key != NONE && add_nook(draft, z, &random))
            nooks--;
}
