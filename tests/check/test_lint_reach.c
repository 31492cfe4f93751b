/* What walls and actors cut off. */
#include "base/rng.h"
#include "gbs/build/build.h"
#include "gbs/build/script.h"
#include "lint/lint.h"
#include "proof/proof.h"
#include "support/findings.h"
#include "support/test.h"

#include <string.h>

/* With column 14 of the hall, between the start and the door, made of `tile` down to row `last`. */
static const char *findings_behind(const char *version, const char *edits, int tile, int last) {
    GbsProject *project = projects_edited(version, pool_printf(test_memory(), "{%s}", edits));
    for (int y = 0; y <= last; y++)
        project->scenes[0]->collisions[y * project->scenes[0]->width + 14] = (uint8_t)tile;
    return findings_of(project);
}

static void walls_and_actors_that_never_move_cut_off_exits_and_people(void **state) {
    (void)state;
#define GUARD "'scenes/0/actors/+': {'id': 'guard', 'spriteSheetId': 'cat', 'x': 14, 'y': 17}"
#define DOOR "warning walled-off: scene \"Hall\", trigger \"Door\""
    static const char *const versions[] = {"1.2", "2.0", "3.2"};
    static const char *const ways_through[] = {
        ON_TALK(PLAYER("ACTOR_SET_POSITION", ", 'x': 16, 'y': 4")),
        ON_TALK(PLAYER("ACTOR_MOVE_TO", ", 'x': 16, 'y': 4")),
        ON_TALK(PLAYER("ACTOR_MOVE_RELATIVE", ", 'x': 3")),
        ON_TALK(PLAYER("ACTOR_COLLISIONS_DISABLE", "")),
        ON_TALK(EVENT("SWITCH_SCENE", "'sceneId': 'yard', 'x': 5, 'y': 9")), /* and back in by the door */
        ON_TALK(EVENT("PLUGIN_JUMP", "")),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        const char *found = findings_behind(versions[i], "", GBS_WALL, 17);
        assert_contains(found, DOOR);
        assert_contains(found, "unreachable-scene: scene \"Yard\": Scene changes lead here");
        assert_contains(found, "Change Scene\" is walled off.");
        found = findings_behind(versions[i],
                                "'scenes/1/triggers/0/script/0/args/sceneId': 'gone', 'scenes/1/actors/+': "
                                "{'spriteSheetId': 'gone'}",
                                GBS_WALL, 17);
        assert_contains(found, "warning broken-link");
        assert_contains(found, "warning missing-reference");
        assert_string_equal(findings_behind(versions[i], "", GBS_WALL, 16), "");
        assert_contains(findings_behind(versions[i], GUARD, GBS_WALL, 16), DOOR);
        assert_string_equal(findings_behind(versions[i],
                                            GUARD "," ON_TALK(EVENT("ACTOR_HIDE", "'actorId': 'guard'")),
                                            GBS_WALL, 16),
                            "");
        assert_contains(findings_behind(versions[i], "'scenes/0/actors/0/x': 15", GBS_WALL, 17),
                        "actor \"Cat\"");
        assert_null(
            strstr(findings_behind(versions[i], "'scenes/0/actors/0/x': 14", GBS_WALL, 17), "actor \"Cat\""));
        for (size_t way = 0; way < G_N_ELEMENTS(ways_through); way++)
            assert_null(strstr(findings_behind(versions[i], ways_through[way], GBS_WALL, 17), "walled-off"));
    }
    assert_contains(findings_behind("3.2", "", GBS_EDGE_LEFT, 17), DOOR);
    assert_string_equal(findings_behind("3.2", "", GBS_EDGE_RIGHT, 17), "");
    assert_string_equal(findings_behind("3.2", "'scenes/0/type': 'PLATFORM'", GBS_WALL, 17), "");
    assert_string_equal(findings_behind("3.2", "'settings/startMoveSpeed': 3", GBS_WALL, 17), "");
    assert_string_equal(
        findings_behind("3.2", "'engineFieldValues': [{'id': 'topdown_grid', 'value': 16}]", GBS_WALL, 17),
        "");
}

static bool is_listed(const void *const *list, int count, const void *thing) {
    while (count > 0 && list[count - 1] != thing)
        count--;
    return count > 0;
}

/* The proof runs the engine itself. Returns how many claims it confirmed. */
static int confirm_by_proof(const GbsProject *project) {
    LintResult lint = lint_project(test_memory(), project);
    Proof *proof = proof_run(project, &(ProofOptions){.search = PROOF_SEARCH_EXACT, .brief = true}, NULL);
    int claims = 0;
    for (int i = 0; proof && proof->complete && i < lint.count; i++) {
        const GbsPlace *place = &lint.findings[i].place;
        bool is_scene = strcmp(lint.findings[i].code, "unreachable-scene") == 0;
        bool is_actor = strcmp(lint.findings[i].code, "walled-off") == 0 && place->actor;
        if (!is_scene && !is_actor)
            continue;
        claims++;
        assert_true(is_listed((const void *const *)proof->unreachable_scenes, proof->unreachable_scene_count,
                              place->scene) ||
                    (is_actor && is_listed((const void *const *)proof->unreachable_actors,
                                           proof->unreachable_actor_count, place->actor)));
    }
    proof_free(proof);
    return claims;
}

static void what_is_called_out_of_reach_in_a_random_maze_is_so(void **state) {
    (void)state;
    int claims = 0;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        Rng dice = rng_stream(seed, "maze");
        GbsProject *project = projects_edited("1.2", "{'scenes/0/actors': []}");
        GbsScene *hall = project->scenes[0];
        for (int wall = 0; wall < 55; wall++) {
            int x = (int)rng_below(&dice, 20), y = (int)rng_below(&dice, 18);
            gbs_set_walls(hall, x, y, 1, 1 + wall % 2, true);
        }
        for (int i = 0; i < 5; i++) {
            int x = (int)rng_below(&dice, 19), y = (int)rng_below(&dice, 18);
            GbsActor *actor = gbs_add_actor(hall, "", gbs_find_asset(project, GBS_SPRITE, "cat"), x, y);
            gbs_put_string(gbs_add(actor->script, i ? GBS_TEXT : GBS_ACTOR_HIDE), i ? "text" : "actorId",
                           i ? "Hi" : GBS_SELF);
        }
        claims += confirm_by_proof(project);
    }
    assert_in_range(claims, 60, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_and_actors_that_never_move_cut_off_exits_and_people),
        cmocka_unit_test(what_is_called_out_of_reach_in_a_random_maze_is_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
