/* The search by cases for big games, against the exact search, on small random worlds of keys and gates. */
#include "base/rng.h"
#include "support/keep.h"
#include "support/test.h"

enum { ROOMS = 6, FLAGS = 5 };

typedef struct {
    Keep keep;
    Rng random;
    GbsScene *rooms[ROOMS];
    const char *flags[FLAGS], *small_keys;
} World;

static const char *any_flag(World *world) {
    return world->flags[rng_between(&world->random, 0, FLAGS - 1)];
}

static GbsScript *add_person(World *world, int room) {
    GbsScene *scene = world->rooms[room];
    return keep_add_actor(scene, "Person", 2 + 2 * scene->actor_count, 3)->script;
}

static GbsScript *add_way(World *world, int room) {
    GbsScene *scene = world->rooms[room];
    return gbs_add_trigger(scene, "Way", 2 + 2 * scene->trigger_count, 13, 1, 1)->script;
}

static void lead_to(GbsScript *script, const GbsScene *scene) {
    gbs_switch_scene(script, scene, 4, 8, GBS_RIGHT);
}

/* A way that is open, asks for a flag, is shut by one, or uses up a small key. */
static void link_rooms(World *world, int from, const GbsScene *to) {
    GbsScript *script = add_way(world, from);
    int kind = rng_between(&world->random, 0, 9);
    if (kind < 4) {
        script = gbs_then(gbs_if_true(script, any_flag(world)));
    } else if (kind == 4) {
        script = gbs_then(gbs_if_false(script, any_flag(world)));
    } else if (kind < 7) {
        GbsScript *locked = gbs_then(gbs_if_false(script, "L0"));
        GbsScript *unlock = gbs_then(gbs_if_value(locked, world->small_keys, ">", 0));
        gbs_change(unlock, GBS_DEC_VALUE, world->small_keys);
        gbs_change(unlock, GBS_SET_TRUE, "L0");
        script = gbs_then(gbs_if_true(script, "L0"));
    }
    lead_to(script, to);
}

static void add_people(World *world) {
    Rng *random = &world->random;
    for (int i = 0; i < FLAGS; i++) {
        GbsScript *gift = add_person(world, rng_between(random, 0, i));
        if (rng_percent(random, 50))
            gift = gbs_then(gbs_if_false(gift, world->flags[i]));
        if (rng_percent(random, 25))
            gift = gbs_then((rng_percent(random, 50) ? gbs_if_true : gbs_if_false)(gift, any_flag(world)));
        gbs_change(gift, GBS_SET_TRUE, world->flags[i]);
        /* The search stops a script where it asks where the player is, with the first flag half written. */
        if (rng_percent(random, 40))
            gbs_change(gbs_then(gbs_actor_at(gift, GBS_IF_ACTOR_AT_POSITION, GBS_PLAYER, 2, 4)), GBS_SET_TRUE,
                       any_flag(world));
        if (rng_percent(random, 40))
            gbs_change(gift, GBS_SET_TRUE, any_flag(world));
    }
    for (int i = 0; i < 2; i++) {
        GbsScript *once = gbs_then(gbs_if_false(add_person(world, rng_between(random, 0, 2)), "L0"));
        gbs_change(once, GBS_SET_TRUE, "L0");
        gbs_change(once, GBS_INC_VALUE, world->small_keys);
    }
    if (rng_percent(random, 20))
        gbs_add(add_person(world, rng_between(random, 0, ROOMS - 1)), GBS_RESET_VARIABLES);
}

/* A row of rooms, some of which have no way back, with two more ways across. Half have a title screen. */
static Keep random_world(uint64_t seed) {
    World world = {keep_new(), rng_stream(seed, "world"), {0}, {0}, NULL};
    for (int i = 0; i < ROOMS; i++)
        world.rooms[i] = keep_add_room(&world.keep, "Room");
    for (int i = 0; i < FLAGS; i++)
        world.flags[i] = gbs_add_variable(world.keep.project, "Flag");
    world.small_keys = gbs_add_variable(world.keep.project, "Small keys");
    for (int i = 0; i < ROOMS; i++) {
        link_rooms(&world, i, i + 1 < ROOMS ? world.rooms[i + 1] : world.keep.ending);
        if (i > 0 && rng_percent(&world.random, 90))
            lead_to(add_way(&world, i), world.rooms[i - 1]);
    }
    for (int i = 0; i < 2; i++) {
        int from = rng_between(&world.random, 0, ROOMS - 1);
        link_rooms(&world, from, world.rooms[rng_between(&world.random, 0, ROOMS - 1)]);
    }
    add_people(&world);
    GbsScene *title = keep_add_room(&world.keep, "Title");
    gbs_add(title->script, GBS_RESET_VARIABLES);
    lead_to(title->script, world.rooms[0]);
    gbs_set_start(seed % 2 ? title : world.rooms[0], 4, 8, GBS_DOWN);
    return world.keep;
}

static void both_searches_give_one_verdict(void **state) {
    (void)state;
    const int worlds = 200;
    int proved = 0, softlocked = 0;
    for (int seed = 1; seed <= worlds; seed++) {
        Keep keep = random_world((uint64_t)seed);
        g_autoptr(Proof) exact = proof_run(keep.project, &(ProofOptions){.search = PROOF_SEARCH_EXACT}, NULL);
        assert_int_not_equal(exact->verdict, PROOF_UNKNOWN);
        const Proof *by_cases =
            keep_prove_with(&keep, (ProofOptions){.search = PROOF_SEARCH_APPROXIMATE}, exact->verdict);
        assert_int_equal(by_cases->solution != NULL, exact->solution != NULL);
        assert_string_equal(by_cases->summary, exact->summary);
        proved += exact->verdict == PROOF_PROVED;
        softlocked += exact->verdict == PROOF_REFUTED && exact->solution;
    }
    assert_in_range(proved, worlds / 5, worlds);
    assert_in_range(softlocked, worlds / 10, worlds);
}

/* Half way through the chest's script, the first flag is neither clear nor set. */
static void a_script_that_stops_between_two_flags_is_still_a_way_on(void **state) {
    (void)state;
    Keep keep = keep_new();
    const char *opened = gbs_add_variable(keep.project, "Opened"),
               *curse = gbs_add_variable(keep.project, "Curse");
    GbsScript *once = gbs_then(gbs_if_false(keep_emptied(&keep, &keep.chest->script), keep.key));
    gbs_change(once, GBS_SET_TRUE, keep.key);
    GbsEvent *from_the_right = gbs_actor_at(once, GBS_IF_ACTOR_AT_POSITION, GBS_PLAYER, 6, 4);
    gbs_change(gbs_then(from_the_right), GBS_SET_TRUE, curse);
    gbs_change(once, GBS_SET_TRUE, opened);
    GbsScript *gate = gbs_then(gbs_if_false(keep_emptied(&keep, &keep.gate->script), curse));
    lead_to(gbs_then(gbs_if_true(gbs_then(gbs_if_true(gate, keep.key)), opened)), keep.vault);
    const char *toll = gbs_add_variable(keep.project, "Toll");
    gbs_change(keep_add_actor(keep.hall, "Beggar", 10, 12)->script, GBS_SET_TRUE, toll);
    lead_to(gbs_then(gbs_if_false(keep_emptied(&keep, &keep.vault->triggers[1]->script), toll)), keep.ending);

    const Proof *proof =
        keep_prove_with(&keep, (ProofOptions){.search = PROOF_SEARCH_APPROXIMATE}, PROOF_REFUTED);
    assert_non_null(proof->solution);
    assert_string_equal(proof->faults[0].code, "softlock");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_searches_give_one_verdict),
        cmocka_unit_test(a_script_that_stops_between_two_flags_is_still_a_way_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
