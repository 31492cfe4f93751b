/* What stands in the rooms. The quest's own things come first, then side quests and rewards for dead ends,
 * then hints, and last the signs, people and animals that fill the rest. */
#include "generate/plan/stages.h"

#include <stdlib.h>

/* Three characters of six frames leave seven of a scene's 25 for props. */
enum {
    MOST_CHARACTERS = 3,
    MOST_ACTORS = 5,
    ROOMS_FOR_A_FETCH = 25,
    ROOMS_FOR_A_SECRET = 16,
    MOST_OF_A_KIND = PLAN_MOST_HEARTS - 1,
    LEAST_PURSES = 2
};

typedef struct {
    Plan *plan;
    Rng random;
    int actors[PLAN_MOST_ROOMS], characters[PLAN_MOST_ROOMS];
    bool rewarded[PLAN_MOST_ROOMS];
    bool barred[PLAN_MOST_ROOMS]; /* to the thing that is being placed */
} Furnisher;

static bool is_character(ThingKind kind) {
    switch (kind) {
    case THING_CLUE:
    case THING_ERRAND_ITEM:
    case THING_LOST_ITEM:
    case THING_HEART:
    case THING_PURSE:
    case THING_SECRET:
    case THING_REGION_SIGN:
    case THING_SIGNPOST:
    case THING_PLAQUE:
    case THING_WARNING:
    case THING_JOKE:
        return false;
    default:
        return true;
    }
}

static bool is_reward(ThingKind kind) {
    return kind != THING_ANIMAL && kind != THING_NEIGHBOUR && kind != THING_REGION_SIGN &&
           kind != THING_SIGNPOST && kind != THING_PLAQUE && kind != THING_WARNING &&
           (kind < THING_KEY_HINT || kind > THING_SECRET_HINT);
}

static bool has_space(const Furnisher *furnisher, int index, ThingKind kind) {
    const Plan *plan = furnisher->plan;
    const Room *room = &plan->rooms[index];
    if (room->role == ROOM_LAIR ||
        (room->challenge != NONE && challenge_needs_floor(plan->challenges[room->challenge].kind)))
        return false;
    return furnisher->actors[index] < (room->outside == NONE ? MOST_ACTORS : 2) &&
           (!is_character(kind) || furnisher->characters[index] < MOST_CHARACTERS);
}

/* Returns the thing, or NONE if the room is. */
static int put(Furnisher *furnisher, ThingKind kind, int room, int subject) {
    if (room == NONE)
        return NONE;
    Plan *plan = furnisher->plan;
    *pool_append(plan->memory, plan->things, plan->thing_count) = (Thing){kind, room, subject};
    furnisher->actors[room]++;
    furnisher->characters[room] += is_character(kind);
    furnisher->rewarded[room] |= is_reward(kind);
    return plan->thing_count - 1;
}

static void offer(Furnisher *furnisher, ThingKind kind, int room, int subject) {
    if (has_space(furnisher, room, kind))
        put(furnisher, kind, room, subject);
}

static bool is_bare_dead_end(const Furnisher *furnisher, int room) {
    const Room *place = &furnisher->plan->rooms[room];
    return place->link_count == 1 && place->challenge == NONE && !furnisher->rewarded[room];
}

typedef enum { WANT_DEAD_END, WANT_HOME, WANT_EARLY_ON_PATH, WANT_ANYWHERE } Want;

static int score_want(const Furnisher *furnisher, int index, Want want) {
    const Room *room = &furnisher->plan->rooms[index];
    switch (want) {
    case WANT_DEAD_END:
        return is_bare_dead_end(furnisher, index) ? 40 : room->step == NONE ? 10 : 0;
    case WANT_HOME:
        return !is_bare_dead_end(furnisher, index) ? 0 : room->role == ROOM_HOUSE ? 40 : 20;
    case WANT_EARLY_ON_PATH:
        return room->step == NONE ? -30 : -2 * room->step;
    default:
        return room->outside == NONE ? 0 : -30;
    }
}

/* A room of the zone with space, not `shunned` and not behind a nook's lock; or NONE. */
static int choose_room(Furnisher *furnisher, ThingKind kind, int zone, Want want, int shunned) {
    const Plan *plan = furnisher->plan;
    Choice best = NO_CHOICE;
    for (int room = 0; room < plan->room_count; room++)
        if (plan->rooms[room].zone == zone && room != shunned && !furnisher->barred[room] &&
            has_space(furnisher, room, kind) && !plan_is_nook(plan, room) &&
            plan->rooms[room].role != ROOM_KEY)
            choice_offer(&best, room,
                         score_want(furnisher, room, want) - 8 * furnisher->actors[room] +
                             rng_between(&furnisher->random, 0, 9));
    return best.index;
}

static int place(Furnisher *furnisher, ThingKind kind, int zone, Want want, int subject) {
    return put(furnisher, kind, choose_room(furnisher, kind, zone, want, NONE), subject);
}

static int key_zone(const Plan *plan, int key) {
    return plan->rooms[plan_key_room(plan, CLAMP(key, 0, plan->key_count - 1))].zone;
}

static bool enters_region(const Plan *plan, int zone) {
    return zone > 0 && plan->zones[zone].region != plan->zones[plan->zones[zone].parent].region;
}

static void count_quest_actors(Furnisher *furnisher) {
    const Plan *plan = furnisher->plan;
    for (int i = 0; i < plan->link_count; i++)
        for (int end = 0; end < 2; end++) {
            int room = plan->links[i].rooms[end];
            if (link_is_locked_in(&plan->links[i], room)) {
                furnisher->actors[room]++;
                furnisher->characters[room] += plan->links[i].lock != LOCK_SHORTCUT;
            }
        }
    for (int key = 0; key < plan->key_count; key++) {
        furnisher->actors[plan_key_room(plan, key)] += 2;
        furnisher->characters[plan_key_room(plan, key)]++;
    }
}

static void place_quest_things(Furnisher *furnisher) {
    const Plan *plan = furnisher->plan;
    put(furnisher, THING_MENTOR, 0, NONE);
    if (has_space(furnisher, 0, THING_THIEF)) {
        put(furnisher, THING_THIEF, 0, NONE);
        furnisher->actors[0]++; /* the loot */
    }
    for (int i = 0; i < plan->challenge_count; i++) {
        const Challenge *challenge = &plan->challenges[i];
        put(furnisher, challenge->kind == CHALLENGE_RIDDLE ? THING_CLUE : THING_ERRAND_ITEM,
            challenge->elsewhere, i);
    }
    for (int room = 0; room < plan->room_count; room++)
        if (plan->rooms[room].role == ROOM_SHOP || plan->rooms[room].role == ROOM_INN)
            put(furnisher, plan->rooms[room].role == ROOM_SHOP ? THING_SHOPKEEPER : THING_INNKEEPER, room,
                NONE);
    for (int zone = 1, visits = 0; zone < plan->zone_count - 1; zone++)
        if (plan->zones[zone].key != NONE && visits < 3 &&
            (visits == 0 || rng_percent(&furnisher->random, 70))) {
            offer(furnisher, THING_VILLAIN_VISIT, plan->zones[zone].entry, NONE);
            visits++;
        }
}

/* One for every so many rooms, give or take one. */
static int how_many(Furnisher *furnisher, int rooms_for_one) {
    int count = furnisher->plan->room_count / rooms_for_one + rng_between(&furnisher->random, -1, 1);
    return CLAMP(count, 1, MOST_OF_A_KIND);
}

/* Each side quest ends in a heart. A quest that has no space for all its parts is taken back. */
static void place_side_quests(Furnisher *furnisher) {
    Plan *plan = furnisher->plan;
    int fetches = how_many(furnisher, ROOMS_FOR_A_FETCH);
    for (int i = 0; i < fetches; i++) {
        int key = i * plan->key_count / fetches, zone = key_zone(plan, key), before = plan->thing_count;
        int asker = place(furnisher, THING_FETCHER, zone, WANT_HOME, plan->fetch_count);
        int room = asker == NONE ? NONE
                                 : choose_room(furnisher, THING_LOST_ITEM, key_zone(plan, key + 1),
                                               WANT_DEAD_END, plan->things[asker].room);
        if (put(furnisher, THING_LOST_ITEM, room, plan->fetch_count) == NONE)
            plan->thing_count = before;
        else
            plan->fetch_count++;
    }
    int before = plan->thing_count, traders = 0;
    for (int i = 0; i < PLAN_TRADERS; i++)
        traders += place(furnisher, THING_TRADER, key_zone(plan, i * plan->key_count / PLAN_TRADERS),
                         WANT_HOME, i) != NONE;
    if (traders < PLAN_TRADERS)
        plan->thing_count = before;
    for (int room = 0; room < plan->room_count; room++)
        furnisher->rewarded[room] = false;
    for (int i = 0; i < plan->thing_count; i++)
        furnisher->rewarded[plan->things[i].room] |= is_reward(plan->things[i].kind);
}

static void place_rewards(Furnisher *furnisher) {
    const Plan *plan = furnisher->plan;
    int hearts = plan_count_side_quests(plan);
    for (int room = 0; room < plan->room_count; room++)
        if (plan_is_nook(plan, room))
            put(furnisher, hearts++ < PLAN_MOST_HEARTS ? THING_HEART : THING_PURSE, room, NONE);
    int secrets = how_many(furnisher, ROOMS_FOR_A_SECRET);
    for (int i = 0; i < secrets; i++) {
        int zone = key_zone(plan, i * plan->key_count / secrets),
            secret = place(furnisher, THING_SECRET, zone, WANT_ANYWHERE, NONE);
        if (secret != NONE)
            put(furnisher, THING_SECRET_HINT,
                choose_room(furnisher, THING_SECRET_HINT, zone, WANT_HOME, plan->things[secret].room),
                secret);
    }
    int dead_ends[PLAN_MOST_ROOMS], count = 0;
    for (int room = 0; room < plan->room_count; room++)
        if (is_bare_dead_end(furnisher, room))
            dead_ends[count++] = room;
    rng_shuffle(&furnisher->random, dead_ends, (size_t)count, sizeof *dead_ends);
    for (int i = 0; i < count; i++) {
        bool purse = plan_count_purses(plan) < PLAN_MOST_PURSES &&
                     (i % 3 != 2 || plan->rooms[dead_ends[i]].outside != NONE);
        put(furnisher, purse ? THING_PURSE : THING_JOKE, dead_ends[i], NONE);
    }
    for (int key = 0; key < plan->key_count && plan_count_purses(plan) < LEAST_PURSES; key++)
        place(furnisher, THING_PURSE, key_zone(plan, key), WANT_DEAD_END, NONE);
}

/* A hint stands where the player can hear it before it is out of date, and never in the room it is about. */
static void place_hint(Furnisher *furnisher, ThingKind kind, int zone, int about, int subject) {
    put(furnisher, kind, choose_room(furnisher, kind, zone, WANT_EARLY_ON_PATH, about), subject);
}

static void place_weakness_hint(Furnisher *furnisher, int index) {
    const Plan *plan = furnisher->plan;
    const Challenge *battle = &plan->challenges[index];
    int zone = plan->rooms[battle->room].zone, distances[PLAN_MOST_ROOMS];
    plan_distances(plan, 0, battle->link, false, distances);
    for (int room = 0; room < plan->room_count; room++)
        furnisher->barred[room] = distances[room] == NONE;
    place_hint(furnisher, THING_WEAKNESS_HINT,
               plan->zones[zone].key == NONE ? key_zone(plan, plan->key_count - 1) : zone, battle->room,
               index);
    memset(furnisher->barred, 0, sizeof furnisher->barred);
}

static void place_hints(Furnisher *furnisher) {
    const Plan *plan = furnisher->plan;
    for (int key = 0; key < plan->key_count; key++)
        place_hint(furnisher, THING_KEY_HINT, key_zone(plan, key), plan_key_room(plan, key), key);
    for (int i = plan->challenge_count - 1; i >= 0; i--)
        if (plan->challenges[i].weakness != NONE)
            place_weakness_hint(furnisher, i);
    for (int zone = 1; zone < plan->zone_count; zone++) {
        int gate_room = plan_gate_room(plan, zone);
        place_hint(furnisher, THING_GATE_HINT, key_zone(plan, plan->zones[zone].opener), gate_room, zone);
        if (enters_region(plan, zone)) {
            offer(furnisher, THING_SIGNPOST, gate_room, zone);
            offer(furnisher, THING_REGION_SIGN, plan->zones[zone].entry, NONE);
        }
    }
    for (int i = 0; i < plan->link_count; i++)
        if (plan->links[i].lock == LOCK_NOOK)
            put(furnisher, THING_NOOK_HINT,
                choose_room(furnisher, THING_NOOK_HINT, key_zone(plan, plan->links[i].key), WANT_ANYWHERE,
                            plan->links[i].rooms[0]),
                i);
    int lair = plan->zones[plan->zone_count - 1].end;
    offer(furnisher, THING_WARNING, link_other_room(&plan->links[plan->rooms[lair].links[0]], lair), NONE);
}

/* A clue looks like a plaque, and "the tablet" must mean one thing. */
static bool has_clue(const Plan *plan, int room) {
    for (int i = 0; i < plan->thing_count; i++)
        if (plan->things[i].kind == THING_CLUE && plan->things[i].room == room)
            return true;
    return false;
}

/* One plain room of each zone, and more in a large one, is given over to something to remember it by. */
static void place_landmarks(Furnisher *furnisher) {
    Plan *plan = furnisher->plan;
    for (int z = 0; z < plan->zone_count; z++) {
        const Zone *zone = &plan->zones[z];
        for (int i = 0; i < (zone->size + 10) / 14; i++) {
            Choice best = NO_CHOICE;
            for (int room = zone->entry; room < zone->entry + zone->size; room++)
                if (plan->rooms[room].role == ROOM_PLAIN)
                    choice_offer(&best, room,
                                 rng_between(&furnisher->random, 0, 9) +
                                     (plan->rooms[room].step > 0 ? 6 : 0) -
                                     5 * (plan_locks_in(plan, room) + plan_portals_in(plan, room)));
            if (best.index != NONE) {
                plan->rooms[best.index].role = ROOM_LANDMARK;
                if (!has_clue(plan, best.index))
                    offer(furnisher, THING_PLAQUE, best.index, NONE);
            }
        }
    }
}

static void fill_rooms(Furnisher *furnisher) {
    const Plan *plan = furnisher->plan;
    for (int index = 0; index < plan->room_count; index++) {
        const Room *room = &plan->rooms[index];
        bool lived_in = room->role == ROOM_VILLAGE || room->role == ROOM_HOUSE || room->role == ROOM_INN;
        int roll = rng_between(&furnisher->random, 0, 99);
        if (lived_in ? furnisher->characters[index] < (room->role == ROOM_HOUSE ? 1 : 2)
                     : furnisher->actors[index] == 0 && roll < 40)
            offer(furnisher, THING_NEIGHBOUR, index, NONE);
        else if (furnisher->actors[index] == 0 && roll < 60)
            offer(furnisher, THING_JOKE, index, NONE);
        if (room->outside == NONE && (furnisher->actors[index] == 0 || rng_percent(&furnisher->random, 30)))
            offer(furnisher, THING_ANIMAL, index, NONE);
    }
}

void plan_things(Plan *plan) {
    Furnisher furnisher = {.plan = plan, .random = plan_stream(plan, "things")};
    count_quest_actors(&furnisher);
    place_quest_things(&furnisher);
    place_landmarks(&furnisher);
    place_side_quests(&furnisher);
    place_rewards(&furnisher);
    place_hints(&furnisher);
    fill_rooms(&furnisher);
}
