/* Rooms behind doors and stairs, and nooks: dead ends that a later key opens. */
#include "generate/plan/draft.h"

enum { MOST_PORTALS = 2, DOOR_PERCENT = 50, SPARE_NOOK_PERCENT = 50, LUCK = 9 };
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
    COST_NOOK_OFF_PATH = 10,
    COST_NOOK_IN_HOUSE = 25,
    COST_NOOK_A_ZONE = 8,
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

/* The land behind a key is the regions before its own or, in the first region, the zones before its own. */
static bool lies_behind(const Draft *draft, int room, int z) {
    int region = draft->zones[z].region;
    return region == 0 ? draft->rooms[room].zone < z : draft_zone_of(draft, room)->region < region;
}

/* A town's first house is its shop, which stays open. */
static bool may_be_nook(const Draft *draft, int index) {
    const DraftRoom *room = &draft->rooms[index];
    if (draft->blueprint->rooms[index].link_count != 1 || room->step != NONE)
        return false;
    const Link *link = room_link(draft->blueprint, index, 0);
    return (room->use == USE_NONE || (room->use == USE_HOUSE && draft->rooms[index - 1].use == USE_HOUSE)) &&
           link->needs == NONE && draft_locks_in(draft, link->rooms[0]) < DRAFT_MOST_LOCKS_IN_A_ROOM;
}

/* For the key of zone `z`. A nook is best seen from a main path, and not far back. */
static void add_nook(Draft *draft, int z, Rng *random) {
    Blueprint *blueprint = draft->blueprint;
    Choice best = NO_CHOICE;
    for (int index = 0; index < blueprint->room_count; index++) {
        if (!lies_behind(draft, index, z) || !may_be_nook(draft, index))
            continue;
        int before = room_link(blueprint, index, 0)->rooms[0];
        choice_offer(&best, blueprint->rooms[index].links[0],
                     rng_between(random, 0, LUCK) - COST_NOOK_A_ZONE * (z - draft->rooms[index].zone) -
                         (draft->rooms[before].use == USE_GATE ? COST_NOOK_BY_GATE : 0) -
                         (draft->rooms[before].step == NONE ? COST_NOOK_OFF_PATH : 0) -
                         (draft->rooms[index].use == USE_HOUSE ? COST_NOOK_IN_HOUSE : 0) -
                         (before == 0 ? COST_NOOK_BY_START : 0));
    }
    if (best.index != NONE)
        blueprint->links[best.index].needs = blueprint->keys[draft->zones[z].key].first;
}

static bool opens_land_behind(const Draft *draft, int z) {
    const Blueprint *blueprint = draft->blueprint;
    for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++)
        if (link->needs == blueprint->keys[draft->zones[z].key].first &&
            lies_behind(draft, link->rooms[0], z))
            return true;
    return false;
}

/* Keys that open nothing behind them choose first. Nothing lies behind the first. */
int draft_interiors(Draft *draft) {
    Rng random = draft_stream(draft, "interiors");
    for (int z = 0; z < draft->zone_count; z++)
        add_interiors(draft, z, &random);
    bool has_enough[DRAFT_MOST_ZONES] = {false};
    int wanting = 0;
    for (int z = 1; z < draft->zone_count; z++) {
        int key = draft->zones[z].key;
        if (key == NONE || draft->blueprint->keys[key].used_up ||
            (has_enough[z] = opens_land_behind(draft, z)))
            continue;
        add_nook(draft, z, &random);
        wanting += !opens_land_behind(draft, z);
    }
    for (int z = 1; z < draft->zone_count; z++)
        if (has_enough[z] && rng_percent(&random, SPARE_NOOK_PERCENT))
            add_nook(draft, z, &random);
    return wanting;
}
