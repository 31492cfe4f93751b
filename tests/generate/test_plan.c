/* What every invented blueprint promises, on the blueprint alone, which is quick enough for hundreds of them.
 */
#include "blueprint/grid.h"
#include "generate/generator.h"
#include "generate/plan/draft.h"
#include "support/test.h"

enum {
    DEFAULT_SEEDS = TEST_SAMPLE(80, 20),
    REQUESTS = TEST_SAMPLE(250, 30),
    MOST_RETRACED = 45,
    USUAL_RETRACED = 28
};

/* The rooms that a player can reach who never gets key `withheld` and never passes link `shut`. Dungeons are
 * taken to be open, as test_dungeons.c plays them. This shares nothing with the generator's own search. */
static void explore(const Blueprint *blueprint, int withheld, int shut, bool *reached) {
    memset(reached, 0, (size_t)blueprint->room_count);
    reached[blueprint->start] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < blueprint->link_count; i++) {
            const Link *link = &blueprint->links[i];
            bool open = i != shut;
            if (link->needs != NONE && !key_is_dungeons_own(blueprint, link->needs)) {
                const Challenge *guard = &blueprint->challenges[blueprint->keys[link->needs].challenge];
                open &= link->needs != withheld && reached[guard->room] &&
                        (guard->clue_room == NONE || reached[guard->clue_room]);
            }
            int near = link->challenge == NONE ? link->rooms[0] : blueprint->challenges[link->challenge].room;
            bool passes = reached[near] || (!link_is_locked(link) && reached[link->rooms[1]]);
            if (open && passes && !(reached[link->rooms[0]] && reached[link->rooms[1]]))
                grew = reached[link->rooms[0]] = reached[link->rooms[1]] = true;
        }
    }
}

/* Returns how many gates must be passed. The other gates each shut off a dead end. */
static int check_progression(const Blueprint *blueprint) {
    bool reached[BLUEPRINT_MOST_ROOMS];
    int gates = 0;
    explore(blueprint, NONE, NONE, reached);
    for (int room = 0; room < blueprint->room_count; room++)
        assert_true(reached[room]);
    for (int key = 0; key < blueprint->key_count; key++) {
        if (key_is_dungeons_own(blueprint, key))
            continue;
        explore(blueprint, key, NONE, reached);
        assert_false(reached[blueprint->goal]);
    }
    for (int i = 0; i < blueprint->link_count; i++) {
        const Link *link = &blueprint->links[i];
        if (!link_is_locked(link) || link->shortcut || room_is_in_dungeon(blueprint, link->rooms[0]))
            continue;
        explore(blueprint, NONE, i, reached);
        assert_false(reached[link->rooms[0]] && reached[link->rooms[1]]);
        assert_true(!reached[blueprint->goal] ||
                    (link->needs != NONE && blueprint->rooms[link->rooms[1]].link_count == 1));
        gates += link->needs != NONE && !reached[blueprint->goal];
    }
    return gates;
}

static void check_map(const Blueprint *blueprint) {
    for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++) {
        const Room *from = &blueprint->rooms[link->rooms[0]], *to = &blueprint->rooms[link->rooms[1]];
        if (link->way != WAY_EDGE)
            continue;
        assert_int_equal(ABS(to->x - from->x) + ABS(to->y - from->y), 1);
        /* A board is one screen, whatever its neighbours are. */
        assert_true(room_has_board(blueprint, link->rooms[0]) || room_has_board(blueprint, link->rooms[1]) ||
                    (to->x != from->x ? from->height == to->height : from->width == to->width));
    }
    for (int room = 0; room < blueprint->room_count; room++)
        for (int other = 0; other < room; other++)
            assert_false(blueprint->rooms[room].x == blueprint->rooms[other].x &&
                         blueprint->rooms[room].y == blueprint->rooms[other].y);
}

static void check_dead_ends(const Blueprint *blueprint) {
    static const bool worth_the_walk[ACTOR_KINDS] = {
        [ACTOR_MENTOR] = true,    [ACTOR_SHOPKEEPER] = true, [ACTOR_INNKEEPER] = true, [ACTOR_FETCHER] = true,
        [ACTOR_LOST_ITEM] = true, [ACTOR_TRADER] = true,     [ACTOR_HEART] = true,     [ACTOR_COINS] = true,
        [ACTOR_SECRET] = true,    [ACTOR_JOKE] = true,       [ACTOR_TASK] = true,      [ACTOR_TUNNEL] = true};
    for (int room = 0; room < blueprint->room_count; room++) {
        bool fine = blueprint->rooms[room].link_count > 1 || blueprint->rooms[room].challenge != NONE ||
                    blueprint->rooms[room].has_switch || room_clue_count(blueprint, room) > 0;
        for (int i = 0; i < blueprint->actor_count; i++)
            fine |= blueprint->actors[i].room == room && worth_the_walk[blueprint->actors[i].kind];
        assert_true(fine);
    }
}

static void check_hints_come_in_time(const Blueprint *blueprint) {
    bool reached[BLUEPRINT_MOST_ROOMS];
    for (const Actor *actor = blueprint->actors; actor < blueprint->actors + blueprint->actor_count;
         actor++) {
        if (actor->kind == ACTOR_KEY_HINT)
            explore(blueprint, actor->about, NONE, reached);
        else if (actor->kind == ACTOR_GATE_HINT)
            explore(blueprint, NONE, actor->about, reached);
        else if (actor->kind == ACTOR_WEAKNESS_HINT)
            explore(blueprint, blueprint->challenges[actor->about].key,
                    blueprint->challenges[actor->about].link, reached);
        else
            continue;
        assert_true(reached[actor->room]);
    }
}

/* Returns how many gates must be passed. */
static int check_blueprint(const Blueprint *blueprint) {
    assert_int_equal(blueprint->warning_count, 0);
    check_map(blueprint);
    check_dead_ends(blueprint);
    check_hints_come_in_time(blueprint);
    return check_progression(blueprint);
}

static const Progression *complete(const cw_generator *generator, Blueprint *blueprint) {
    cw_error error;
    const Progression *progression = generator_complete(generator, blueprint, 0, &error);
    assert_ok(progression, error);
    return progression;
}

static void every_legal_request_gives_a_sound_blueprint(void **state) {
    (void)state;
    g_autoptr(cw_generator) generator = cw_generator_new(NULL, NULL);
    cw_settings *settings = generator->settings;
    Rng random = rng_stream(1, "requests");
    for (uint64_t seed = 0; seed < REQUESTS; seed++) {
        QuestShape shape = (QuestShape)(settings->shape = (int)(seed % SHAPE_COUNT));
        settings->gates = rng_between(&random, 1, MOST_GATES);
        settings->regions =
            rng_between(&random, 1, MIN(settings->gates + 1, generator->library->region_count));
        if (!draft_shape_fits(shape, settings->regions, settings->gates))
            continue;
        settings->scenes = draft_least_rooms(shape, settings->regions, settings->gates);
        settings->scenes += rng_between(&random, 0,
                                        seed % 50 == 0 ? BLUEPRINT_MOST_ROOMS - settings->scenes
                                        : seed % 2     ? 2
                                                       : 30);
        settings->puzzles = rng_between(&random, 0, 3) * 100;
        settings->battles = rng_between(&random, 0, 3) * 100;
        g_autoptr(Blueprint) blueprint = cw_blueprint_new(seed);
        complete(generator, blueprint);
        assert_int_equal(blueprint->room_count, settings->scenes);
        assert_int_equal(blueprint->region_count, settings->regions);
        assert_int_equal(check_blueprint(blueprint), settings->gates);
    }
}

/* Whether the route leads through the gate's room before it comes to the gate's key. */
static bool is_seen_before_its_key(const Blueprint *blueprint, const Progression *progression,
                                   const Link *gate) {
    return progression->rooms[gate->rooms[0]].order <
           progression->rooms[blueprint->keys[gate->needs].room].order;
}

static int count_kind(const Blueprint *blueprint, const char *kind) {
    int count = 0;
    for (int i = 0; i < blueprint->challenge_count; i++)
        count += g_str_equal(blueprint->challenges[i].kind, kind);
    return count;
}

static void default_worlds_have_everything(void **state) {
    (void)state;
    g_autoptr(cw_generator) generator = cw_generator_new(NULL, NULL);
    int shapes[SHAPE_COUNT] = {0}, gates = 0, seen_first = 0, retraced = 0;
    for (uint64_t seed = 1; seed <= DEFAULT_SEEDS; seed++) {
        g_autoptr(Blueprint) blueprint = cw_blueprint_new(seed);
        const Progression *progression = complete(generator, blueprint);
        assert_in_range(check_blueprint(blueprint), 4, 6);
        assert_in_range(progression->retraced, 1, MOST_RETRACED);
        retraced += progression->retraced;
        assert_true(blueprint->beat_count > 0);
        assert_int_equal(__builtin_popcount(wares_in_game(blueprint)), WARES_IN_A_SHOP);
        assert_true(actors_count(blueprint, ACTOR_FETCHER) >= 1);
        assert_int_equal(actors_count(blueprint, ACTOR_TRADER), 3);
        assert_true(actors_count(blueprint, ACTOR_SECRET) >= 1);
        assert_int_equal(actors_count(blueprint, ACTOR_SHOPKEEPER), 1);
        assert_true(challenges_count(blueprint, FAMILY_PUZZLE) >= 6);
        int outdoor_keys = -blueprint->dungeon_count;
        for (int key = 0; key < blueprint->key_count; key++)
            outdoor_keys += !key_is_dungeons_own(blueprint, key);
        assert_true(count_kind(blueprint, "riddle") >= (outdoor_keys > 1));
        assert_true(count_kind(blueprint, "battle") >= 3);
        int shortcuts = 0;
        for (int i = 0; i < blueprint->link_count; i++) {
            const Link *link = &blueprint->links[i];
            bool is_main = link->needs != NONE && progression->links[i].on_route &&
                           !key_is_dungeons_own(blueprint, link->needs);
            shortcuts += link->shortcut;
            gates += is_main;
            seen_first += is_main && is_seen_before_its_key(blueprint, progression, link);
        }
        assert_true(shortcuts >= 1);
        for (int shape = 0; shape < SHAPE_COUNT; shape++)
            shapes[shape] += g_str_equal(blueprint->shape, SHAPE_NAMES[shape]);
    }
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        assert_true(shapes[shape] >= DEFAULT_SEEDS / 10);
    assert_in_range(retraced / DEFAULT_SEEDS, 1, USUAL_RETRACED);
    assert_in_range(100 * seen_first / gates, 85, 100);
}

/* In a region that the player was in before the key's own; or, in the first region, an earlier zone. */
static bool opens_something_old(const Blueprint *blueprint, const Progression *progression, int key) {
    int home = blueprint->keys[key].room, region = blueprint->rooms[home].region;
    bool opens = false;
    for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++)
        opens |= link->needs == key &&
                 (region == 0 ? progression->rooms[link->rooms[0]].zone < progression->rooms[home].zone
                              : blueprint->rooms[link->rooms[0]].region < region);
    return opens;
}

static void check_first_key_comes_soon(const Blueprint *blueprint, const Progression *progression) {
    enum { MOST_SCREENS = 3 };
    int screens = 0;
    for (const RouteStep *step = progression->route.steps; step->kind != STEP_KEY; step++) {
        screens += step->kind == STEP_LINK;
        assert_true(step->kind != STEP_LINK || blueprint->links[step->subject].challenge == NONE);
    }
    assert_in_range(screens, 1, MOST_SCREENS);
}

static void every_size_is_varied_and_rewards_its_tools(void **state) {
    (void)state;
    static const int seeds[] = {[SIZE_SMALL] = 60, [SIZE_MEDIUM] = 24, [SIZE_LARGE] = 8};
    g_autoptr(cw_generator) generator = cw_generator_new(NULL, NULL);
    for (int size = SIZE_SMALL; size <= SIZE_LARGE; size++) {
        int by_loops[BLUEPRINT_MOST_ROOMS] = {0}, different = 0;
        generator->settings->size = size;
        for (int seed = 1; seed <= seeds[size]; seed++) {
            g_autoptr(Blueprint) blueprint = cw_blueprint_new((uint64_t)seed);
            const Progression *progression = complete(generator, blueprint);
            check_first_key_comes_soon(blueprint, progression);
            for (int i = 1; i < progression->key_count; i++)
                assert_true(blueprint->keys[progression->keys[i]].used_up ||
                            opens_something_old(blueprint, progression, progression->keys[i]));
            int alike = ++by_loops[blueprint->link_count - blueprint->room_count + 1];
            different += alike == 1;
            assert_true(100 * alike <= 60 * seeds[size]);
        }
        assert_true(different >= 3);
    }
}

/* In these, a puzzle could bar a way in a dungeon that has to be walked in both directions. */
static void no_puzzle_bars_a_dungeons_way_back(void **state) {
    (void)state;
    static const uint64_t seeds[] = {298, 547, 933};
    g_autoptr(cw_generator) generator = cw_generator_new(NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        cw_error error;
        g_autoptr(Blueprint) blueprint = cw_blueprint_new(seeds[i]);
        assert_ok(generator_complete(generator, blueprint, 0, &error), error);
    }
}

static int count_battles(int density) {
    g_autoptr(cw_generator) generator = cw_generator_new(NULL, NULL);
    generator->settings->scenes = BLUEPRINT_MOST_ROOMS;
    generator->settings->battles = density;
    g_autoptr(Blueprint) blueprint = cw_blueprint_new(3);
    complete(generator, blueprint);
    int battles = 0;
    for (int i = 0; i < blueprint->challenge_count; i++)
        battles += g_str_equal(blueprint->challenges[i].kind, "battle");
    return battles;
}

static void the_largest_game_has_as_many_battles_as_are_asked_for(void **state) {
    (void)state;
    int few = count_battles(50);
    assert_in_range(few, 10, BLUEPRINT_MOST_ROOMS);
    assert_in_range(count_battles(200), 2 * few, BLUEPRINT_MOST_ROOMS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_legal_request_gives_a_sound_blueprint),
        cmocka_unit_test(default_worlds_have_everything),
        cmocka_unit_test(no_puzzle_bars_a_dungeons_way_back),
        cmocka_unit_test(the_largest_game_has_as_many_battles_as_are_asked_for),
        cmocka_unit_test(every_size_is_varied_and_rewards_its_tools),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
