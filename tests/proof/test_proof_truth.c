/* The proof against brute force and random play, and on other people's games. bench_tangles, bench_mutants
 * and bench_monkey run many more. */
#include "generate/generator.h"
#include "generate/output/game.h"
#include "support/keep.h"
#include "support/monkey_judge.h"
#include "support/tangle.h"
#include "support/test.h"

static void no_claim_about_random_scripts_is_false(void **state) {
    (void)state;
    enum { GAMES = 75 };
    int truths[BRUTE_TOO_BIG + 1] = {0}, unknown = 0;
    for (int seed = 1; seed <= GAMES; seed++) {
        TangleResult result = tangle_try(test_memory(), (uint64_t)seed);
        if (result.problem)
            fail_msg("seed %d: %s", seed, result.problem);
        truths[result.truth]++;
        unknown += result.is_unknown;
    }
    for (BruteVerdict truth = 0; truth < BRUTE_TOO_BIG; truth++)
        assert_in_range(truths[truth], GAMES / 10, GAMES);
    assert_in_range(unknown, 0, GAMES / 30);
}

static void random_play_shows_no_claim_to_be_false(void **state) {
    (void)state;
    int games = TEST_SAMPLE(32, 8), verdicts[PROOF_UNKNOWN + 1] = {0}, states = 0;
    for (int seed = 1; seed <= games; seed++) {
        MonkeyJudgement result = monkey_judge_lively_game(test_memory(), (uint64_t)seed);
        if (result.problem)
            fail_msg("seed %d: %s", seed, result.problem);
        verdicts[result.verdict]++;
        states += result.states_located;
    }
    assert_in_range(verdicts[PROOF_PROVED], games / 8, games);
    assert_in_range(verdicts[PROOF_REFUTED], games / 8, games);
    assert_in_range(states, 100 * games, INT_MAX);
}

static const char *false_claim_in(const Keep *keep, Proof forged) {
    g_autoptr(CompiledGame) game = cw_build(keep->project, NULL);
    forged.goal = keep->ending;
    const char *problem = monkey_judge(test_memory(), game, &forged, 1).problem;
    assert_non_null(problem);
    return problem;
}

static void random_play_catches_false_claims(void **state) {
    (void)state;
    Keep keep = keep_new();
    gbs_switch_scene(keep.chest->script, keep.ending, 4, 8, GBS_DOWN);
    const Proof *truth = assert_winnable(&keep);
    const GbsScene *unreachable[] = {keep.ending};
    Proof forged = {
        .verdict = PROOF_UNKNOWN, .unreachable_scenes = unreachable, .unreachable_scene_count = 1};
    assert_contains(false_claim_in(&keep, forged), "was entered");

    ProofFault fault = {.kind = PROOF_GOAL_UNREACHABLE};
    forged = (Proof){.verdict = PROOF_REFUTED, .faults = &fault, .fault_count = 1};
    assert_contains(false_claim_in(&keep, forged), "was reached");
    fault = (ProofFault){.kind = PROOF_SOFTLOCK, .route = truth->solution};
    assert_contains(false_claim_in(&keep, forged), "won after a softlock");

    GbsScene *cell = keep_add_room(&keep, "Cell");
    gbs_set_walls(cell, 0, 0, 20, 18, true);
    gbs_set_walls(cell, 4, 8, 3, 2, false);
    gbs_add_door(keep.hall, 4, 10, 1, 1, cell, 4, 8, GBS_DOWN);
    assert_contains(false_claim_in(&keep, (Proof){.verdict = PROOF_PROVED}), "has a trap");
}

/* Some changes are harmless, so each kind is planted in game after game until it has done harm. */
static void plant_faults(const char *text, unsigned untried) {
    enum { MOST_GAMES = 30, MOST_BRUTE_STATES = 200000 };
    g_autoptr(cw_settings) settings = cw_settings_new();
    assert_true(cw_settings_parse(settings, text, strlen(text), "settings", NULL));
    g_autoptr(cw_generator) generator = cw_generator_new(settings, NULL);
    for (uint64_t seed = 1; untried && seed <= MOST_GAMES; seed++) {
        g_autoptr(cw_game) game = cw_generate(generator, seed, NULL);
        g_autoptr(Proof) original =
            proof_run(cw_game_project(game), &(ProofOptions){.game = cw_game_rom(game)}, NULL);
        assert_int_equal(original->verdict, PROOF_PROVED);
        for (Mutation mutation = 0; mutation < MUTATION_KINDS; mutation++) {
            if (!(untried >> mutation & 1))
                continue;
            MutantResult result =
                mutant_try(test_memory(), generator, seed, original, mutation, MOST_BRUTE_STATES);
            if (result.problem)
                fail_msg("seed %d, %s: %s", (int)seed, mutation_name(mutation), result.problem);
            if (result.truth == BRUTE_GOAL_UNREACHABLE || result.truth == BRUTE_SOFTLOCK)
                untried &= ~(1U << mutation);
        }
    }
    assert_int_equal(untried, 0);
}

/* A dungeon would be too much for brute force, and so would a puzzle in any but the smallest game. */
static void a_planted_fault_of_each_kind_is_found(void **state) {
    (void)state;
    plant_faults("{\"scenes\": 12, \"puzzles\": 0}",
                 TEST_SAMPLE((1U << MUTATION_KINDS) - 1, 1) & ~(1U << MUTATION_FINAL_PUZZLE));
    plant_faults("{\"scenes\": 7, \"regions\": 1, \"gates\": 1, \"puzzles\": 300, \"battles\": 0, "
                 "\"mechanic\": \"blocks\"}",
                 TEST_SAMPLE(1U << MUTATION_FINAL_PUZZLE, 0));
}

/* Most tiny games have only one or two ways to gain a heart. */
static void a_counter_with_few_flags_is_not_counted_to_its_limit(void **state) {
    (void)state;
    static const char tiny[] =
        "{\"size\": \"small\", \"scenes\": 7, \"regions\": 1, \"gates\": 1, \"puzzles\": 0}";
    g_autoptr(cw_settings) settings = cw_settings_new();
    assert_true(cw_settings_parse(settings, tiny, sizeof tiny - 1, "tiny", NULL));
    g_autoptr(cw_generator) generator = cw_generator_new(settings, NULL);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        g_autoptr(cw_game) game = cw_generate(generator, seed, NULL);
        g_autoptr(Proof) proof =
            proof_run(cw_game_project(game), &(ProofOptions){.search = PROOF_SEARCH_APPROXIMATE}, NULL);
        assert_int_equal(proof->verdict, PROOF_PROVED);
        assert_in_range(proof->script_states, 1, 50000);
    }
}

static const Proof *prove_shared(const char *path, const char *goal) {
    test_need_shared();
    cw_error error;
    GbsProject *project = cw_project_open(test_shared_path(path), &error);
    assert_ok(project, error);
    pool_adopt(test_memory(), project, (GDestroyNotify)cw_project_free);
    ProofOptions options = {.goal = goal ? gbs_resolve_scene(project, goal, NULL) : NULL};
    return pool_adopt(test_memory(), proof_run(project, &options, NULL), (GDestroyNotify)proof_free);
}

static void the_papers_game_is_proved(void **state) {
    (void)state;
    const Proof *proof = prove_shared("corpus/paper-game", "_gen_YouWin");
    assert_int_equal(proof->verdict, PROOF_PROVED);
    assert_ptr_equal(proof->solution->visits[proof->solution->visit_count - 1].scene, proof->goal);
    assert_int_equal(proof->unreachable_scene_count, 2);
    for (int i = 0; i < proof->unreachable_scene_count; i++)
        assert_contains(proof->unreachable_scenes[i]->name, "_gen_nothing");
}

static void gb_studios_sample_has_no_trap(void **state) {
    (void)state;
    const Proof *proof = prove_shared("corpus/gbs1/sample", NULL);
    assert_int_equal(proof->verdict, PROOF_PROVED);
    assert_true(proof->complete);
    assert_int_equal(proof->unreachable_scene_count, 1);
    assert_string_equal(proof->unreachable_scenes[0]->name, "Stars");
}

/* Random play must agree with the true verdict, and catch the opposite one. */
static void games_that_hang_on_a_wanderer_or_a_frame_get_their_true_verdicts(void **state) {
    (void)state;
    static const struct {
        const char *path;
        ProofVerdict truth;
    } games[] = {{"faults/proof/moved-onto-wanderer", PROOF_REFUTED},
                 {"faults/proof/two-wanderers-jammed", PROOF_REFUTED},
                 {"faults/proof/wanderer-steps-mid-step", PROOF_REFUTED},
                 {"faults/proof/wanderer-let-in", PROOF_PROVED},
                 {"faults/proof/a-bound-refuted", PROOF_PROVED}};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        const Proof *proof = prove_shared(games[i].path, "win");
        assert_int_equal(proof->verdict, games[i].truth);
        assert_int_equal(proof->unreachable_scene_count, 0);

        g_autoptr(CompiledGame) game = cw_build(proof->goal->project, NULL);
        assert_null(monkey_judge(test_memory(), game, proof, 1).problem);
        Proof forged = {.verdict = PROOF_PROVED, .goal = proof->goal};
        ProofFault no_way = {.kind = PROOF_GOAL_UNREACHABLE};
        if (proof->verdict == PROOF_PROVED)
            forged =
                (Proof){.verdict = PROOF_REFUTED, .goal = proof->goal, .faults = &no_way, .fault_count = 1};
        if (!monkey_judge(test_memory(), game, &forged, 1).problem)
            fail_msg("%s: the false verdict passes", games[i].path);
    }
}

static void a_statue_that_wants_three_gems_has_three_keys(void **state) {
    (void)state;
    const Proof *proof = prove_shared("corpus/community1/untitled-gb-game", "ending_4");
    assert_int_equal(proof->verdict, PROOF_PROVED);
    assert_int_equal(proof->key_count, 3);
    for (int i = 0; i < proof->key_count; i++)
        assert_contains(proof->keys[i].name, "gem_");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_claim_about_random_scripts_is_false),
        cmocka_unit_test(random_play_shows_no_claim_to_be_false),
        cmocka_unit_test(random_play_catches_false_claims),
        cmocka_unit_test(a_planted_fault_of_each_kind_is_found),
        cmocka_unit_test(a_counter_with_few_flags_is_not_counted_to_its_limit),
        cmocka_unit_test(the_papers_game_is_proved),
        cmocka_unit_test(gb_studios_sample_has_no_trap),
        cmocka_unit_test(games_that_hang_on_a_wanderer_or_a_frame_get_their_true_verdicts),
        cmocka_unit_test(a_statue_that_wants_three_gems_has_three_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
