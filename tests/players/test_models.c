/* The simulated players, and the measure of a play. */
#include "players/statistics.h"
#include "players/study.h"
#include "proof/witness/replay.h"
#include "support/test.h"

#include <math.h>

enum { SEEDS = 3 };

/* From a blueprint with ' for ". */
static const cw_game *game_of(const char *text) {
    cw_error error;
    char *json = g_strdelimit(pool_strdup(test_memory(), text), "'", '"');
    cw_blueprint *blueprint = cw_blueprint_parse(json, strlen(json), "test", &error);
    assert_ok(blueprint, error);
    pool_adopt(test_memory(), blueprint, (GDestroyNotify)cw_blueprint_free);
    cw_generator *generator = cw_generator_for(blueprint, NULL, &error);
    assert_ok(generator, error);
    pool_adopt(test_memory(), generator, (GDestroyNotify)cw_generator_free);
    cw_game *game = cw_generate_from(generator, blueprint, &error);
    assert_ok(game, error);
    return pool_adopt(test_memory(), game, (GDestroyNotify)cw_game_free);
}

static const Study *study_of(const char *text) {
    cw_error error;
    Study *study = cw_players_of_game(game_of(text), &error);
    assert_ok(study, error);
    return pool_adopt(test_memory(), study, (GDestroyNotify)cw_players_free);
}

static const Study *small_game(int seed, bool is_hard) {
    static const Study *made[SEEDS + 1][2];
    if (!made[seed][is_hard])
        made[seed][is_hard] = study_of(
            pool_printf(test_memory(), "{'seed': %d, 'settings': {'size': 'small', 'difficulty': '%s'}}",
                        seed, is_hard ? "hard" : "easy"));
    return made[seed][is_hard];
}

static double total(bool is_hard, int group, Metric metric) {
    double sum = 0;
    for (int seed = 1; seed <= SEEDS; seed++)
        sum += metrics_of(small_game(seed, is_hard), group).values[metric];
    return sum;
}

static int returns_of(int group) {
    int returns = 0;
    for (int seed = 1; seed <= SEEDS; seed++)
        for (int i = 0; i < small_game(seed, true)->play_count; i++)
            if (small_game(seed, true)->plays[i].group == group)
                returns += small_game(seed, true)->plays[i].timeline.returns;
    return returns;
}

static void every_play_wins_and_every_challenge_is_rated(void **state) {
    (void)state;
    for (int i = 0; i < 2 * SEEDS; i++) {
        const Study *study = small_game(1 + i / 2, i % 2);
        assert_null(cw_players_warning(study, 0));
        assert_true(metrics_of(study, GROUP_MODELS).values[METRIC_WON] == 1);
        assert_true(study->facts->challenge_count >= 5);
        for (int challenge = 0; challenge < study->facts->challenge_count; challenge++) {
            Difficulty found = metrics_difficulty(study, GROUP_MODELS, challenge);
            assert_true(found.seconds > 1 && found.tries >= 1);
        }
    }
}

static void the_three_differ_as_their_names_say(void **state) {
    (void)state;
    for (int seed = 1; seed <= SEEDS; seed++) {
        const Study *study = small_game(seed, true);
        const Timeline *rusher = &study_middle_play(study, MODEL_RUSHER)->timeline,
                       *explorer = &study_middle_play(study, MODEL_EXPLORER)->timeline,
                       *forgetful = &study_middle_play(study, MODEL_FORGETFUL)->timeline;
        assert_true(rusher->frames < explorer->frames && rusher->frames < forgetful->frames);
        assert_true(explorer->scenes > rusher->scenes);
        assert_true(explorer->texts > rusher->texts && explorer->texts > forgetful->texts);
    }
    assert_true(total(true, MODEL_RUSHER, METRIC_HINTS) > total(true, MODEL_EXPLORER, METRIC_HINTS));
    assert_true(total(true, MODEL_FORGETFUL, METRIC_DEFEATS) > total(true, MODEL_EXPLORER, METRIC_DEFEATS));
    assert_true(total(true, MODEL_RUSHER, METRIC_DEFEATS) > total(true, MODEL_EXPLORER, METRIC_DEFEATS));
    assert_true(returns_of(MODEL_FORGETFUL) > 1.2 * returns_of(MODEL_RUSHER));
}

static void it_is_forgetting_that_makes_a_player_retrace_its_steps(void **state) {
    (void)state;
    g_autoptr(Pool) memory = pool_new();
    Model mindful = MODELS[MODEL_FORGETFUL];
    mindful.memory_ticks = G_MAXINT;
    int returns = 0;
    for (int game = 1; game <= SEEDS; game++) {
        const GameFacts *facts = small_game(game, true)->facts;
        const Playground *playground = playground_new(memory, facts);
        for (uint64_t seed = 1; seed <= PLAYS_A_MODEL; seed++) {
            ButtonLog log = model_play(memory, playground, &mindful, seed);
            returns += timeline_on_host(memory, facts, log.buttons, log.ticks).returns;
        }
    }
    assert_true(returns_of(MODEL_FORGETFUL) > 1.2 * returns);
}

/* The setting moves the levels of twists more than those of first lessons, so these games have many rooms. To
 * save time, each model plays once. */
static double board_seconds_on(const char *difficulty) {
    enum { GAMES = 6 };
    g_autoptr(GArray) seconds = sample_new();
    for (int seed = 1; seed <= GAMES; seed++) {
        g_autoptr(Pool) memory = pool_new();
        const cw_game *game = game_of(pool_printf(
            memory, "{'seed': %d, 'settings': {'puzzles': 'many', 'battles': 'none', 'difficulty': '%s'}}",
            seed, difficulty));
        const cw_buffer *rom = cw_rom_bytes(cw_game_rom(game));
        const GameFacts *facts =
            facts_of_generated(memory, subject_new(memory, rom->data, rom->size, NULL, NULL), game);
        const Playground *playground = playground_new(memory, facts);
        for (int model = 0; model < MODEL_COUNT; model++) {
            ButtonLog log = model_play(memory, playground, &MODELS[model], 1);
            Timeline timeline = timeline_on_host(memory, facts, log.buttons, log.ticks);
            assert_true(timeline.won);
            for (int i = 0; i < facts->challenge_count; i++)
                if (facts->challenges[i].kind == RATED_BOARD && timeline.encounters[i].solved)
                    sample_add(seconds, frames_to_seconds(timeline.encounters[i].frames));
        }
    }
    return sample_geometric_mean(seconds);
}

static void hard_games_come_out_harder(void **state) {
    (void)state;
    assert_true(board_seconds_on("hard") > 1.05 * board_seconds_on("easy"));
}

static double seconds_at_level(int level) {
    const Study *study =
        study_of(pool_printf(test_memory(),
                             "{'rooms': [{'id': 'home'}, {'id': 'a'}, {'id': 'b'}, {'id': 'c'}, {'id': 'd'}, "
                             "{'id': 'e'}, {'id': 'f'}, {'id': 'lair'}], 'start': 'home', 'goal': 'lair',"
                             " 'links': [{'from': 'home', 'to': 'a'}, {'id': 'A', 'from': 'a', 'to': 'b'}, "
                             "{'id': 'B', 'from': 'b', 'to': 'c'},"
                             " {'id': 'C', 'from': 'c', 'to': 'd'}, {'id': 'D', 'from': 'd', 'to': 'e'}, "
                             "{'id': 'E', 'from': 'e', 'to': 'f'}, {'from': 'f', 'to': 'lair'}],"
                             " 'challenges': [{'kind': 'blocks', 'link': 'A', 'level': %d}, {'kind': 'ice', "
                             "'link': 'B', 'level': %d},"
                             " {'kind': 'levers', 'link': 'C', 'level': %d}, {'kind': 'mirrors', 'link': "
                             "'D', 'level': %d}, {'kind': 'slide', 'link': 'E', 'level': %d}]}",
                             level, level, level, level, level));
    return metrics_of(study, GROUP_MODELS).values[METRIC_PUZZLE];
}

static void higher_levels_come_out_harder(void **state) {
    (void)state;
    assert_true(seconds_at_level(9) > 1.5 * seconds_at_level(1));
}

static void the_villain_is_the_hardest_battle(void **state) {
    (void)state;
    for (int seed = 1; seed <= SEEDS; seed++) {
        const Study *study = small_game(seed, false);
        for (int i = 0; i < study->facts->challenge_count; i++)
            if (study->facts->challenges[i].duel.terms.is_boss)
                assert_true(metrics_difficulty(study, GROUP_MODELS, i).seconds ==
                            metrics_of(study, GROUP_MODELS).values[METRIC_HARDEST_BATTLE]);
    }
}

static void a_trial_is_played_and_rated(void **state) {
    (void)state;
    const Study *study = study_of("{'seed': 2, 'settings': {'scenes': 8, 'gates': 1, 'trials': 1}}");
    assert_true(metrics_of(study, GROUP_MODELS).values[METRIC_WON] == 1);
    int trials = 0;
    for (int i = 0; i < study->facts->challenge_count; i++)
        trials += study->facts->challenges[i].kind == RATED_TRIAL &&
                  metrics_difficulty(study, GROUP_MODELS, i).seconds > 2;
    assert_int_equal(trials, 1);
}

static void the_rom_gives_the_timeline_that_the_host_does(void **state) {
    (void)state;
    enum { SLACK = 30 }; /* frames: the ROM starts later, and a slow tick ends in the next frame */
    const Study *study = small_game(2, true);
    const Subject *subject = study->facts->subject;
    const Play *play = study_middle_play(study, MODEL_RUSHER);
    g_autoptr(cw_inputs) inputs =
        route_inputs(subject->emu, subject->rom.data, play->log.buttons, play->log.ticks);
    Timeline rom = timeline_on_rom(test_memory(), study->facts, inputs), host = play->timeline;
    assert_true(rom.won);
    assert_int_equal(rom.scenes, host.scenes);
    assert_int_equal(rom.texts, host.texts);
    assert_in_range(rom.frames, host.frames, host.frames + SLACK);
    assert_in_range(rom.longest_lull.frames + SLACK, host.longest_lull.frames,
                    host.longest_lull.frames + 2 * SLACK);
    for (int i = 0; i < study->facts->challenge_count; i++) {
        assert_in_range(rom.encounters[i].frames + SLACK, host.encounters[i].frames,
                        host.encounters[i].frames + 2 * SLACK);
        assert_int_equal(rom.encounters[i].tries, host.encounters[i].tries);
        assert_int_equal(rom.encounters[i].hints, host.encounters[i].hints);
        assert_int_equal(rom.encounters[i].hearts_lost, host.encounters[i].hearts_lost);
        assert_int_equal(rom.encounters[i].defeats, host.encounters[i].defeats);
    }
}

/* The player walks away in the middle of its longest lull. */
static void a_wait_is_the_longest_lull(void **state) {
    (void)state;
    enum { WAIT = 100000 };
    const Study *study = small_game(1, false);
    const Play *play = study_middle_play(study, MODEL_EXPLORER);
    size_t cut = play->timeline.longest_lull.start + play->timeline.longest_lull.frames / 2;
    g_autofree uint16_t *buttons = g_new0(uint16_t, cut + WAIT);
    memcpy(buttons, play->log.buttons, cut * sizeof *buttons);
    Timeline waited = timeline_on_host(test_memory(), study->facts, buttons, cut + WAIT);
    assert_false(waited.won);
    assert_int_equal(waited.longest_lull.start, play->timeline.longest_lull.start);
    assert_int_equal(waited.longest_lull.frames, cut + WAIT - waited.longest_lull.start);
}

static void the_same_game_gives_the_same_study(void **state) {
    (void)state;
    g_auto(cw_buffer) first = cw_players_json(small_game(1, true));
    g_auto(cw_buffer) again =
        cw_players_json(study_of("{'seed': 1, 'settings': {'size': 'small', 'difficulty': 'hard'}}"));
    assert_int_equal(first.size, again.size);
    assert_memory_equal(first.data, again.data, first.size);
}

static void the_statistics_are_the_textbook_ones(void **state) {
    (void)state;
    g_autoptr(GArray) first = sample_new();
    g_autoptr(GArray) second = sample_new();
    assert_true(isnan(sample_geometric_mean(first)) && isnan(sample_rank_correlation(first, second)));
    g_array_append_vals(first, (double[]){1, 2, 4, 8, 16}, 5);
    g_array_append_vals(second, (double[]){5, 6, 7, 8, 7}, 5);
    assert_float_equal(sample_geometric_mean(first), 4, 1e-6);
    assert_float_equal(sample_rank_correlation(first, second), 0.8207827, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_play_wins_and_every_challenge_is_rated),
        cmocka_unit_test(the_three_differ_as_their_names_say),
        cmocka_unit_test(it_is_forgetting_that_makes_a_player_retrace_its_steps),
        cmocka_unit_test(hard_games_come_out_harder),
        cmocka_unit_test(higher_levels_come_out_harder),
        cmocka_unit_test(the_villain_is_the_hardest_battle),
        cmocka_unit_test(a_trial_is_played_and_rated),
        cmocka_unit_test(the_rom_gives_the_timeline_that_the_host_does),
        cmocka_unit_test(a_wait_is_the_longest_lull),
        cmocka_unit_test(the_same_game_gives_the_same_study),
        cmocka_unit_test(the_statistics_are_the_textbook_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
