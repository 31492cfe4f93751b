/* What every plan promises, on the plan alone, which is quick enough for thousands of them. */
#include "generate/plan/plan.h"
#include "generate/settings/generator.h"
#include "support/test.h"

enum { DEFAULT_SEEDS = 300 };

/* The rooms that a player can reach who never gets key `withheld` and never passes link `shut`. */
static void explore(const Plan *plan, int withheld, int shut, bool *reached) {
    memset(reached, 0, (size_t)plan->room_count);
    reached[0] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < plan->link_count; i++) {
            const Link *link = &plan->links[i];
            bool open = i != shut;
            if (link->key != NONE) {
                const Challenge *guard = &plan->challenges[plan->key_challenges[link->key]];
                open &= link->key != withheld && reached[guard->room] &&
                        (guard->elsewhere == NONE || reached[guard->elsewhere]);
            }
            bool passes = reached[link->rooms[0]] || (link->lock == LOCK_NONE && reached[link->rooms[1]]);
            if (open && passes && !(reached[link->rooms[0]] && reached[link->rooms[1]]))
                grew = reached[link->rooms[0]] = reached[link->rooms[1]] = true;
        }
    }
}

static void check_progression(const Plan *plan) {
    bool reached[PLAN_MOST_ROOMS];
    int lair = plan->zones[plan->zone_count - 1].end;
    explore(plan, NONE, NONE, reached);
    for (int room = 0; room < plan->room_count; room++)
        assert_true(reached[room]);
    for (int key = 0; key < plan->key_count; key++) {
        explore(plan, key, NONE, reached);
        assert_false(reached[lair]);
    }
    for (int i = 0; i < plan->link_count; i++) {
        Lock lock = plan->links[i].lock;
        if (lock == LOCK_NONE || lock == LOCK_SHORTCUT)
            continue;
        explore(plan, NONE, i, reached);
        assert_false(reached[plan->links[i].rooms[1]]);
        assert_true(reached[lair] == (lock == LOCK_NOOK));
    }
}

static void check_map(const Plan *plan) {
    static const int dx[] = {0, 1, 0, -1}, dy[] = {-1, 0, 1, 0};
    for (int i = 0; i < plan->link_count; i++) {
        const Link *link = &plan->links[i];
        const Room *from = &plan->rooms[link->rooms[0]], *to = &plan->rooms[link->rooms[1]];
        if (!way_is_edge(link->way))
            continue;
        assert_int_equal(to->x - from->x, dx[link->way]);
        assert_int_equal(to->y - from->y, dy[link->way]);
        assert_true(dx[link->way] ? from->height == to->height : from->width == to->width);
    }
    for (int room = 0; room < plan->room_count; room++)
        for (int other = 0; other < room; other++)
            assert_false(plan->rooms[room].map_x == plan->rooms[other].map_x &&
                         plan->rooms[room].map_y == plan->rooms[other].map_y);
}

static void check_dead_ends(const Plan *plan) {
    static const bool worth_the_walk[THING_KINDS] = {
        [THING_MENTOR] = true,    [THING_SHOPKEEPER] = true,  [THING_INNKEEPER] = true,
        [THING_CLUE] = true,      [THING_ERRAND_ITEM] = true, [THING_FETCHER] = true,
        [THING_LOST_ITEM] = true, [THING_TRADER] = true,      [THING_HEART] = true,
        [THING_PURSE] = true,     [THING_SECRET] = true,      [THING_JOKE] = true};
    for (int room = 0; room < plan->room_count; room++) {
        bool fine = plan->rooms[room].link_count > 1 || plan->rooms[room].challenge != NONE;
        for (int i = 0; i < plan->thing_count; i++)
            fine |= plan->things[i].room == room && worth_the_walk[plan->things[i].kind];
        assert_true(fine);
    }
}

static void check_hints_come_in_time(const Plan *plan) {
    bool reached[PLAN_MOST_ROOMS];
    for (const Thing *thing = plan->things; thing < plan->things + plan->thing_count; thing++) {
        if (thing->kind == THING_KEY_HINT)
            explore(plan, thing->subject, NONE, reached);
        else if (thing->kind == THING_GATE_HINT)
            explore(plan, NONE, plan->zones[thing->subject].gate, reached);
        else if (thing->kind == THING_WEAKNESS_HINT)
            explore(plan, plan->challenges[thing->subject].key, plan->challenges[thing->subject].link,
                    reached);
        else
            continue;
        assert_true(reached[thing->room]);
    }
}

static void check_plan(const Plan *plan) {
    assert_int_equal(plan->room_count, plan->request.rooms);
    assert_int_equal(plan_count_locks(plan, LOCK_GATE), plan->request.gates);
    unsigned regions = 0;
    for (int zone = 0; zone < plan->zone_count; zone++)
        regions |= 1U << plan->zones[zone].region;
    assert_int_equal(regions, (1U << plan->request.regions) - 1);
    check_progression(plan);
    check_map(plan);
    check_dead_ends(plan);
    check_hints_come_in_time(plan);
}

static void every_legal_request_gives_a_sound_plan(void **state) {
    (void)state;
    Rng random = rng_stream(1, "requests");
    for (uint64_t seed = 0; seed < 1500; seed++) {
        PlanRequest request = {.seed = seed, .shape = (QuestShape)(seed % SHAPE_COUNT), .most_battles = 40};
        request.gates = rng_between(&random, 1, PLAN_MOST_GATES);
        request.regions = rng_between(&random, 1, request.gates + 1);
        if (!plan_shape_fits(request.shape, request.regions, request.gates))
            continue;
        request.rooms = plan_least_rooms(request.shape, request.regions, request.gates);
        request.rooms += rng_between(&random, 0,
                                     seed % 50 == 0 ? PLAN_MOST_ROOMS - request.rooms
                                     : seed % 2     ? 2
                                                    : 30);
        request.openness = rng_between(&random, 0, 100);
        request.town = rng_between(&random, 0, request.regions - 1);
        request.puzzles = rng_between(&random, 0, 3) * 100;
        request.battles = rng_between(&random, 0, 3) * 100;
        for (int i = 0; i < request.regions; i++)
            request.underground[i] = rng_percent(&random, 50);
        g_autoptr(Pool) memory = pool_new();
        check_plan(plan_new(memory, &request));
    }
}

/* Whether the shortest way from the start to the gate's key leads through the gate's room. */
static bool is_seen_before_its_key(const Plan *plan, int zone) {
    int from_start[PLAN_MOST_ROOMS], from_key[PLAN_MOST_ROOMS], gate = plan_gate_room(plan, zone);
    bool reached[PLAN_MOST_ROOMS];
    int key = plan->zones[zone].opener;
    explore(plan, key, NONE, reached);
    for (int earlier = 0; earlier <= key; earlier++) {
        plan_distances(plan, 0, NONE, false, from_start);
        plan_distances(plan, plan_key_room(plan, earlier), NONE, false, from_key);
        if (reached[gate] && from_start[gate] + from_key[gate] == from_key[0])
            return true;
    }
    return false;
}

static bool has_nook_for_a_later_key(const Plan *plan) {
    for (int i = 0; i < plan->link_count; i++) {
        const Link *link = &plan->links[i];
        if (link->lock == LOCK_NOOK && plan_zone_of(plan, plan_key_room(plan, link->key))->region !=
                                           plan_zone_of(plan, link->rooms[0])->region)
            return true;
    }
    return false;
}

static void default_worlds_have_everything(void **state) {
    (void)state;
    cw_error error;
    g_autoptr(cw_generator) generator = cw_generator_new(NULL, &error);
    assert_ok(generator, error);
    int shapes[SHAPE_COUNT] = {0}, gates = 0, seen_first = 0;
    for (uint64_t seed = 1; seed <= DEFAULT_SEEDS; seed++) {
        g_autoptr(Pool) memory = pool_new();
        const Region *regions[PLAN_MOST_REGIONS];
        PlanRequest request = generator_request(generator, seed, regions);
        const Plan *plan = plan_new(memory, &request);
        check_plan(plan);
        assert_in_range(request.gates, 4, 6);
        assert_in_range(plan->retraced, 1, PLAN_MOST_RETRACED);
        assert_int_equal(plan_count_things(plan, THING_THIEF), 1);
        assert_int_equal(plan_count_wares(plan), PLAN_MOST_WARES);
        assert_true(has_nook_for_a_later_key(plan));
        assert_true(plan_count_locks(plan, LOCK_SHORTCUT) >= 2);
        assert_true(plan->fetch_count >= 1);
        assert_int_equal(plan_count_things(plan, THING_TRADER), PLAN_TRADERS);
        assert_true(plan_count_things(plan, THING_SECRET) >= 1);
        assert_int_equal(plan_count_things(plan, THING_SHOPKEEPER), 1);
        int kinds[CHALLENGE_KINDS] = {0};
        for (int i = 0; i < plan->challenge_count; i++)
            kinds[plan->challenges[i].kind]++;
        assert_true(kinds[CHALLENGE_BLOCKS] + kinds[CHALLENGE_SLIDE] >= 1);
        assert_true(kinds[CHALLENGE_SWITCHES] >= 1 && kinds[CHALLENGE_RIDDLE] >= 1 &&
                    kinds[CHALLENGE_BATTLE] >= 3);
        shapes[request.shape]++;
        for (int zone = 1; zone < plan->zone_count; zone++, gates++)
            seen_first += is_seen_before_its_key(plan, zone);
    }
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        assert_true(shapes[shape] >= DEFAULT_SEEDS / 10);
    assert_in_range(100 * seen_first / gates, 85, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_legal_request_gives_a_sound_plan),
        cmocka_unit_test(default_worlds_have_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
