/* What guards each key, and the puzzles and foes that bar the main paths. */
#include "generate/plan/stages.h"

#include <stdlib.h>

enum { STEPS_FOR_A_FOE = 9, STEPS_FOR_A_PUZZLE = 11, RECENT_TOOLS = 3, KEYS_FOR_A_RIDDLE = 3 };

typedef struct {
    Plan *plan;
    Rng random;
    int used[CHALLENGE_KINDS];
    int riddle_key; /* one that a riddle must guard, or NONE */
} Planner;

/* One of the last few keys that the player must have by then. */
static int choose_weakness(Planner *planner, int room) {
    unsigned held = plan_zone_of(planner->plan, room)->held;
    int weights[PLAN_MOST_GATES] = {0}, offered = 0;
    for (int key = PLAN_MOST_GATES - 1; key >= 0 && offered < RECENT_TOOLS; key--)
        if (held >> key & 1)
            weights[key] = RECENT_TOOLS - offered++;
    return rng_weighted(&planner->random, weights, PLAN_MOST_GATES);
}

static Challenge *add_challenge(Planner *planner, ChallengeKind kind, Prize prize, int room) {
    Plan *plan = planner->plan;
    plan->rooms[room].challenge = plan->challenge_count;
    Challenge *challenge = pool_append(plan->memory, plan->challenges, plan->challenge_count);
    *challenge = (Challenge){kind, prize, room, NONE, FROM_FOE, NONE, NONE, NONE};
    if (kind == CHALLENGE_BATTLE)
        challenge->weakness = choose_weakness(planner, room);
    planner->used[kind]++;
    return challenge;
}

/* Where a riddle's answer or an errand's item goes: a room that the player passes well before the key, and
 * best one just off the main path. */
static int choose_elsewhere(Planner *planner, const Zone *zone) {
    const Plan *plan = planner->plan;
    int distances[PLAN_MOST_ROOMS];
    plan_distances(plan, zone->end, NONE, false, distances);
    Choice best = NO_CHOICE;
    for (int index = 0; index < plan->room_count; index++) {
        const Room *room = &plan->rooms[index];
        if (plan_zone_of(plan, index) != zone || index == zone->end || plan_is_nook(plan, index))
            continue;
        int score = rng_between(&planner->random, 0, 5) - 4 * abs(distances[index] - 3) +
                    (room->step == NONE ? 6 : 0);
        choice_offer(&best, index, score - (room->role == ROOM_PLAIN || room->role == ROOM_CELLAR ? 0 : 12));
    }
    return best.index;
}

static bool may_add_battle(const Planner *planner) {
    return planner->used[CHALLENGE_BATTLE] < planner->plan->request.most_battles;
}

/* Kinds that the game already has become much rarer. */
static ChallengeKind choose_kind(Planner *planner, int weights[CHALLENGE_KINDS]) {
    for (int kind = 0; kind < CHALLENGE_KINDS; kind++)
        if (weights[kind] > 0)
            weights[kind] = MAX(1, weights[kind] >> MIN(4 * planner->used[kind], 8));
    return (ChallengeKind)rng_weighted(&planner->random, weights, CHALLENGE_KINDS);
}

static ChallengeKind choose_guard(Planner *planner, const Zone *zone) {
    const PlanRequest *request = &planner->plan->request;
    if (planner->plan->key_count - zone->key <= request->trials - planner->used[CHALLENGE_TRIAL])
        return CHALLENGE_TRIAL;
    if (zone->key == planner->riddle_key)
        return CHALLENGE_RIDDLE;
    int floors = request->cramped[zone->region] ? 0 : request->puzzles;
    bool peaceful = zone->region == request->town || !may_add_battle(planner);
    int weights[CHALLENGE_KINDS] = {
        [CHALLENGE_NONE] = zone->key == 0                             ? 400
                           : request->puzzles + request->battles == 0 ? 100
                                                                      : 0,
        [CHALLENGE_BLOCKS] = 8 * floors,
        [CHALLENGE_SLIDE] = 8 * floors,
        [CHALLENGE_SWITCHES] = 8 * floors,
        [CHALLENGE_RIDDLE] = (planner->riddle_key == NONE ? 14 : 1) * request->puzzles,
        [CHALLENGE_ERRAND] = zone->region == request->town ? 1800 : 150,
        [CHALLENGE_BATTLE] = peaceful ? 0 : 10 * request->battles,
    };
    return choose_kind(planner, weights);
}

static KeySource choose_source(Planner *planner, ChallengeKind kind) {
    if (kind == CHALLENGE_BATTLE)
        return FROM_FOE;
    if (kind == CHALLENGE_ERRAND || kind == CHALLENGE_TRIAL)
        return FROM_PERSON;
    if (challenge_needs_floor(kind))
        return FROM_CHEST;
    /* A riddle's statue makes the key appear on the ground. */
    return kind == CHALLENGE_RIDDLE ? FROM_GROUND
                                    : (KeySource)rng_between(&planner->random, FROM_CHEST, FROM_GROUND);
}

static void guard_key(Planner *planner, const Zone *zone) {
    ChallengeKind kind = choose_guard(planner, zone);
    planner->plan->key_challenges[zone->key] = planner->plan->challenge_count;
    Challenge *challenge = add_challenge(planner, kind, PRIZE_KEY, zone->end);
    challenge->key = zone->key;
    challenge->source = choose_source(planner, kind);
    if (kind == CHALLENGE_RIDDLE || kind == CHALLENGE_ERRAND)
        challenge->elsewhere = choose_elsewhere(planner, zone);
}

/* How far the nearest challenge is, up to a few rooms. */
static int calm_around(const Plan *plan, int room) {
    int calm = 4;
    for (int i = 0; i < plan->challenge_count; i++) {
        const Room *other = &plan->rooms[plan->challenges[i].room];
        if (other->zone == plan->rooms[room].zone)
            calm = MIN(calm, abs(other->step - plan->rooms[room].step));
    }
    return calm;
}

static bool holds_part_of_a_challenge(const Plan *plan, int room) {
    for (int i = 0; i < plan->challenge_count; i++)
        if (plan->challenges[i].room == room || plan->challenges[i].elsewhere == room)
            return true;
    return false;
}

/* Whether the link onward from the room is the only way to the rooms after it, shortcuts included. */
static bool is_narrow(const Plan *plan, int room) {
    if (plan->rooms[room].step == NONE || plan_zone_of(plan, room)->end == room)
        return false;
    int beyond[PLAN_MOST_ROOMS];
    plan_distances(plan, room + 1, plan_link_between(plan, room, room + 1), false, beyond);
    for (const Link *link = plan->links; link < plan->links + plan->link_count; link++)
        if (link->lock == LOCK_SHORTCUT && plan->rooms[link->rooms[0]].zone == plan->rooms[room].zone &&
            beyond[link->rooms[0]] == NONE && beyond[link->rooms[1]] != NONE)
            return false;
    return beyond[room] == NONE;
}

static int count_alike(const Plan *plan, int zone, bool puzzle) {
    int count = 0;
    for (const Challenge *other = plan->challenges; other < plan->challenges + plan->challenge_count; other++)
        count += plan->rooms[other->room].zone == zone &&
                 (puzzle ? challenge_needs_floor(other->kind) : other->kind == CHALLENGE_BATTLE);
    return count;
}

/* Without tools every battle is much the same, so the first zone has one at most. */
static int choose_way_to_bar(Planner *planner, const bool *narrow, bool puzzle) {
    const Plan *plan = planner->plan;
    Choice best = NO_CHOICE;
    for (int index = 0; index < plan->room_count; index++) {
        const Room *room = &plan->rooms[index];
        int locks = plan_locks_in(plan, index), portals = plan_portals_in(plan, index);
        if (!narrow[index] || room->role != ROOM_PLAIN || holds_part_of_a_challenge(plan, index) ||
            (puzzle ? locks + portals > 0 || plan->request.cramped[plan->zones[room->zone].region]
                    : locks >= ROOM_MOST_LOCKS))
            continue;
        int alike = count_alike(plan, room->zone, puzzle);
        if (!puzzle && room->zone == 0 && alike > 0)
            continue;
        int score = 5 * calm_around(plan, index) - 12 * alike + rng_between(&planner->random, 0, 9) -
                    (room->step == 0 ? 8 : 0);
        choice_offer(&best, index, score - (plan->zones[room->zone].region == plan->request.town ? 30 : 0));
    }
    return best.index;
}

static void bar_way(Planner *planner, const bool *narrow, bool puzzle) {
    Plan *plan = planner->plan;
    int room = choose_way_to_bar(planner, narrow, puzzle);
    if (room == NONE)
        return;

    Challenge *challenge =
        add_challenge(planner, puzzle ? CHALLENGE_BLOCKS : CHALLENGE_BATTLE, PRIZE_WAY, room);
    challenge->link = plan_link_between(plan, room, room + 1);
    plan->links[challenge->link].lock = LOCK_CHALLENGE;
    if (puzzle)
        plan->rooms[room].role = ROOM_PUZZLE;
}

static void bar_ways(Planner *planner) {
    const Plan *plan = planner->plan;
    bool narrow[PLAN_MOST_ROOMS];
    int steps = 0;
    for (int room = 0; room < plan->room_count; room++) {
        narrow[room] = is_narrow(plan, room);
        steps += plan->rooms[room].step != NONE;
    }
    int puzzles = (steps * plan->request.puzzles / STEPS_FOR_A_PUZZLE + 60) / 100;
    int foes = (steps * plan->request.battles / STEPS_FOR_A_FOE + 60) / 100;
    for (int i = 0; i < MAX(puzzles, foes); i++) {
        if (i < puzzles)
            bar_way(planner, narrow, true);
        if (i < foes && may_add_battle(planner))
            bar_way(planner, narrow, false);
    }
}

/* The kinds take turns in the order of play. Plain blocks and levers are never left out, and sliding blocks
 * come after plain ones. */
static void vary_floor_puzzles(Planner *planner) {
    const Plan *plan = planner->plan;
    ChallengeKind order[] = {CHALLENGE_BLOCKS, CHALLENGE_SWITCHES, CHALLENGE_CHIMES, CHALLENGE_SLIDE};
    int floors = 0;
    for (int i = 0; i < plan->challenge_count; i++)
        floors += challenge_needs_floor(plan->challenges[i].kind);
    bool slides_early = rng_percent(&planner->random, 30);
    if (slides_early)
        order[2] = CHALLENGE_SLIDE, order[3] = CHALLENGE_CHIMES;
    rng_shuffle(&planner->random, order, slides_early || floors < 3 ? 2 : 3, sizeof *order);
    for (int room = 0, count = 0; room < plan->room_count; room++) {
        int challenge = plan->rooms[room].challenge;
        if (challenge != NONE && challenge_needs_floor(plan->challenges[challenge].kind))
            plan->challenges[challenge].kind = order[count++ % (int)G_N_ELEMENTS(order)];
    }
}

void plan_challenges(Plan *plan) {
    Planner planner = {.plan = plan, .random = plan_stream(plan, "challenges"), .riddle_key = NONE};
    if (plan->request.puzzles > 0 && plan->key_count >= KEYS_FOR_A_RIDDLE)
        planner.riddle_key = rng_between(&planner.random, 1, plan->key_count - 2);
    for (int z = 0; z < plan->zone_count; z++)
        if (plan->zones[z].key != NONE)
            guard_key(&planner, &plan->zones[z]);
    bar_ways(&planner);
    vary_floor_puzzles(&planner);
    add_challenge(&planner, CHALLENGE_BATTLE, PRIZE_ENDING, plan->zones[plan->zone_count - 1].end);
}
