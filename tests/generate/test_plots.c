/* Plots as files, where their beats are played, and the region that is restored. */
#include "content/library/library.h"
#include "gbs/model/event.h"
#include "support/blueprints.h"
#include "support/game_audit.h"
#include "support/test.h"

#define text_of(...) pool_printf(test_memory(), __VA_ARGS__)

static const char *const PLOTS[] = {"theft", "rescue", "mystery", "heist", "escape", "contest"};

/* No scene and no line is out of reach, so both sides of every choice are played. */
static Game *assert_whole(Game *game) {
    cw_error error;
    assert_ok(audit_lint(game, &error) && audit_proof(game, &error), error);
    return game;
}

/* The place in the solution at which a scene is first entered, or NONE. */
static int first_visit(const Game *game, const GbsScene *scene) {
    for (int i = 0; i < game->proof->solution->visit_count; i++)
        if (game->proof->solution->visits[i].scene == scene)
            return i;
    return NONE;
}

static int first_visit_to_beat(const Game *game, const char *id) {
    const GbsScene *scene = gbs_resolve_scene(game->project, text_of("Beat: %s", id), NULL);
    assert_non_null(scene);
    return first_visit(game, scene);
}

static void check_order(const Game *game) {
    const Staging *staging = game->cast->staging;
    int last = NONE, endings = 0, endings_seen = 0;
    for (const StagedBeat *beat = staging->beats; beat < staging->beats + staging->count; beat++) {
        if (beat->actor != NONE || beat->plan->revisits)
            continue;
        int visit = first_visit_to_beat(game, beat->plan->id);
        endings += beat->plan->flag != NONE;
        endings_seen += beat->plan->flag != NONE && visit != NONE;
        assert_true(visit > last || beat->plan->flag != NONE);
        last = MAX(last, visit);
    }
    assert_int_equal(endings, 2);
    assert_int_equal(endings_seen, 1);
}

static void check_restoration(const Game *game) {
    int start = game->blueprint->start, climax = first_visit_to_beat(game, "cure");
    const GbsScene *well = game->scenes[start].scene, *blighted = game->twins[start];
    const Picture *one = gbs_find_asset(game->project, GBS_BACKGROUND, well->background_id)->picture,
                  *other = gbs_find_asset(game->project, GBS_BACKGROUND, blighted->background_id)->picture;
    assert_memory_not_equal(one->pixels, other->pixels, (size_t)one->width * (size_t)one->height);
    assert_memory_not_equal(well->palettes, blighted->palettes, sizeof *well->palettes);
    assert_in_range(first_visit(game, blighted), 0, climax);
    for (int i = 0; i < game->proof->solution->visit_count; i++)
        for (int room = 0; room < game->blueprint->room_count; room++)
            if (game->twins[room])
                assert_ptr_not_equal(game->proof->solution->visits[i].scene,
                                     i < climax ? game->scenes[room].scene : game->twins[room]);
}

static const GbsActor *actor_at(const GbsScene *scene, int x, int y) {
    for (int i = 0; i < scene->actor_count; i++)
        if (scene->actors[i]->x == x && scene->actors[i]->y == y)
            return scene->actors[i];
    return NULL;
}

static void every_plot_is_played_in_order_with_both_endings(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(PLOTS); i++) {
        const Game *game = assert_whole(blueprints_game(
            text_of("{'seed': %zu, 'settings': {'plot': '%s', 'scenes': 14, 'battles': 0, 'puzzles': 0}}", i,
                    PLOTS[i])));
        g_auto(cw_buffer) metrics = cw_game_metrics(game);
        assert_contains(pool_strndup(test_memory(), (char *)metrics.data, metrics.size),
                        text_of("\"plot\": \"%s\"", PLOTS[i]));
        check_order(game);
        check_restoration(game);
    }
}

static void two_rooms_hold_a_whole_plot(void **state) {
    (void)state;
    check_order(assert_whole(blueprints_game("{'rooms': ['in', 'out'], 'plot': {'structure': 'Mystery'}}")));
}

static const char *sample_plot(const char *rest) {
    return text_of(
        "{'rooms': ['a', 'b', 'c', 'd', 'e', 'f'], 'settings': {'battles': 0, 'puzzles': 0, 'pack': "
        "'%s'}%s}",
        test_source_path("tests/frozen/plot-1"), rest);
}

static void a_rooms_own_actors_stay_in_sight_during_a_beat(void **state) {
    (void)state;
    const Game *game = blueprints_game(
        "{'plot': {'structure': 'theft'}, 'settings': {'region': ['town'], 'battles': 0, 'puzzles': 0}, "
        "'rooms': [{'id': 'a', 'template': 'fountain-square'}, 'b', 'c'], "
        "'actors': [{'id': 'mentor', 'kind': 'mentor'}, {'id': 'box', 'kind': 'coins', 'in': 'a'}]}");
    const GbsScene *room = game->scenes[0].scene,
                   *beat = gbs_resolve_scene(game->project, "Beat: theft", NULL);
    assert_true(room->actor_count >= 2);
    for (int i = 0; i < room->actor_count; i++) {
        const GbsActor *actor = room->actors[i], *copy = actor_at(beat, actor->x, actor->y);
        assert_non_null(copy);
        assert_int_equal(copy->start_script->first != NULL, actor->start_script->first != NULL);
    }
}

static int count_ink(const Game *game, const GbsScene *scene, Rectangle area) {
    const Picture *picture = gbs_find_asset(game->project, GBS_BACKGROUND, scene->background_id)->picture;
    int ink = 0;
    for (int i = 0; i < area.width * area.height; i++)
        ink += picture_get(picture, area.x + i % area.width, area.y + i / area.width) >= SHADE_DARK;
    return ink;
}

static void a_blight_stops_the_fountain_and_reaches_indoors(void **state) {
    (void)state;
    const Game *game =
        blueprints_game("{'plot': {'structure': 'theft', 'premise': 'dawn'}, 'settings': {'region': "
                        "['town'], 'battles': 0, 'puzzles': 0}, "
                        "'rooms': [{'id': 'a', 'template': 'fountain-square'}, 'b', 'c', 'd', {'id': 'home', "
                        "'kind': 'house'}], "
                        "'links': [{'from': 'a', 'to': 'b'}, {'from': 'b', 'to': 'c'}, {'from': 'c', 'to': "
                        "'d'}, {'from': 'a', 'to': 'home'}], 'goal': 'd'}");
    int house = blueprint_find(game->blueprint, LIST_ROOMS, "home");
    assert_non_null(game->twins[house]);
    assert_memory_not_equal(game->twins[house]->palettes, game->scenes[house].scene->palettes,
                            sizeof(GbsPalette));
    /* This blight keeps the shades and its marks add ink, so only stopping the jet takes ink from a tile. */
    const GbsScene *well = game->scenes[0].scene;
    int cleared = 0;
    for (int y = 0; y < well->height; y++)
        for (int x = 0; x < well->width; x++) {
            Rectangle tile = {8 * x, 8 * y, 8, 8};
            cleared += gbs_is_wall(well, x, y) &&
                       count_ink(game, game->twins[0], tile) < count_ink(game, well, tile);
        }
    assert_true(cleared >= 2);
}

/* With the hat made mute, the game cannot be won. */
static void a_users_plot_is_chosen_and_its_task_cannot_be_skipped(void **state) {
    (void)state;
    cw_error error;
    Game *game = assert_whole(blueprints_game(sample_plot("")));
    assert_string_equal(game->blueprint->structure, "hat");
    assert_string_equal(
        json_string_value(json_object_get(story_lines(game->cast->tale), "last-battle/macguffin_found")),
        text_of("Hats off! You have the %s.", game->cast->premise->macguffin->name));
    const Actor *task = &game->blueprint->actors[game->cast->staging->beats[1].actor];
    GbsScene *scene = game->scenes[task->room].scene;
    for (int i = 0; i < scene->actor_count; i++)
        if (g_str_has_prefix(scene->actors[i]->name, "Top hat"))
            scene->actors[i]->script->first = scene->actors[i]->script->last = NULL;
    Proof *proof = proof_run(game->project, &(ProofOptions){0}, &error);
    assert_int_equal(proof->verdict, PROOF_REFUTED);
    proof_free(proof);
}

static void a_given_beat_stays_unless_it_is_out_of_turn(void **state) {
    (void)state;
    const Game *kept = blueprints_game(sample_plot(", 'beats': [{'id': 'meeting', 'in': 'c'}]"));
    assert_string_equal(room_id(kept->blueprint, kept->blueprint->beats[0].room), "c");
    assert_string_equal(blueprints_warnings(kept), "");
    const Game *moved = blueprints_game(
        sample_plot(", 'beats': [{'id': 'meeting', 'in': 'd'}, {'id': 'reunion', 'in': 'b'}]"));
    assert_contains(blueprints_warnings(moved), "beat \"reunion\": it has moved");
}

/* Judged here by counting liars, and not by the solver. */
static void testimony_admits_exactly_one_culprit(void **state) {
    (void)state;
    Rng random = rng_stream(1, "mysteries");
    for (int round = 0; round < 500; round++) {
        int count = PLOT_LEAST_SUSPECTS + round % 2, culprit = round / 2 % count;
        Testimony testimony = mystery_make(&random, count, culprit);
        for (int suspect = 0; suspect < count; suspect++) {
            unsigned liars = 0;
            for (int speaker = 0; speaker < count; speaker++) {
                const Statement *said = &testimony.statements[speaker];
                bool named = said->about[0] == suspect ||
                             (said->kind == STATEMENT_EITHER && said->about[1] == suspect);
                liars |= (unsigned)(named == (said->kind == STATEMENT_CLEARS)) << speaker;
            }
            assert_int_equal(liars == 1U << suspect, suspect == culprit);
        }
    }
    Testimony vague = {{{STATEMENT_EITHER, {1, 2}}, {STATEMENT_EITHER, {0, 2}}, {STATEMENT_EITHER, {0, 1}}},
                       3};
    assert_int_equal(mystery_solve(&vague), NONE);
}

static void a_hundred_seeds_differ_in_title_and_mix_their_parts(void **state) {
    (void)state;
    const Library *packs = blueprints_generator()->library;
    g_autoptr(GHashTable) titles = g_hash_table_new(g_str_hash, g_str_equal),
                          premises = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint64_t seed = 951; seed < 1051; seed++) {
        g_autoptr(Pool) memory = pool_new();
        g_autoptr(Blueprint) blueprint = cw_blueprint_new(seed);
        assert_non_null(story_choose_plot(packs, blueprint, NULL, NULL));
        const StoryPremise *premise = story_premise_of(story_new(memory, packs, blueprint, NULL));
        assert_true(g_hash_table_add(titles, text_of("%s", premise->title)));
        g_hash_table_add(premises,
                         text_of("%s %s %s", premise->id, premise->villain->kind, blueprint->motive));
        if (g_str_equal(premise->villain->kind, "snowman"))
            assert_string_equal(premise->blight->name, "frozen");
    }
    assert_true(g_hash_table_size(premises) >= 70);
}

static void a_whole_blueprint_without_a_plot_keeps_the_classic_one(void **state) {
    (void)state;
    static const char *const premises[] = {"dawn", "soup",   "summer", "tale",
                                           "rain", "beacon", "colour", "song"};
    for (size_t i = 0; i < G_N_ELEMENTS(premises); i++) {
        const Game *game = blueprints_game(text_of(
            "{'complete': true, 'rooms': ['a', 'b'], 'plot': {'premise': '%s'}, 'actors': [{'id': 'mentor', "
            "'kind': 'mentor'}, {'id': 'thief', 'kind': 'thief'}], 'lines': {'thief/villain_gloat': 'Ha!'}}",
            premises[i]));
        assert_string_equal(blueprints_warnings(game), "");
        assert_string_equal(game->cast->premise->plot->name, CLASSIC_PLOT);
        assert_null(strstr(json_string_value(json_object_get(story_lines(game->cast->tale), "game/opening")),
                           "All was well"));
    }
}

static void pack_check_names_each_mistake(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'at': 20, 'steps': ['mentor: Hi']", "mentor is not in the scene"},
        {"'at': 20, 'steps': ['narrator: See #villain#.']", "mentions #villain#, who is not in the scene"},
        {"'at': 20, 'steps': ['hero gaps']", "did you mean \"gasps\"?"},
        {"'at': 20, 'steps': ['narrator: #heor#']", "heor"},
        {"'at': 20, 'if': 'sorry', 'steps': ['shake']", "no earlier step sets \"sorry\""},
        {"'at': 20, 'steps': ['accuse']", "\"accuse\" needs \"suspects\""},
        {"'at': 20, 'steps': ['restore']", "\"restore\" belongs at the climax"},
        {"'at': 'noon', 'steps': ['shake']", "\"at\" must be"},
        {"'find': 'mentor', 'goal': 'Go', 'steps': ['mentor vanishes']", "needs a later one"},
        {"'at': 20, 'steps': [{'ask': {'Yes': []}}]", "write a choice as"},
    };
    const char *pack = test_folder();
    test_write(pack, "pack.json", "{\"format\": 1}");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        test_write(pack, text_of("plots/p%zu.json", i),
                   blueprints_quote(text_of("{'beats': [{'id': 'one', %s}]}", cases[i][0])));
    TestResult checked = test_run("pack", "check", pack);
    assert_int_equal(checked.status, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *line = strstr(checked.out, text_of("plots/p%zu.json: \"one\": ", i));
        assert_non_null(line);
        assert_contains(pool_strndup(test_memory(), line, strcspn(line, "\n")), cases[i][1]);
    }
    assert_int_equal(test_run("pack", "check", test_source_path("tests/frozen/plot-1")).status, 0);
    assert_contains(test_run("plan", "--plot", "hiest").err, "did you mean \"heist\"?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_plot_is_played_in_order_with_both_endings),
        cmocka_unit_test(two_rooms_hold_a_whole_plot),
        cmocka_unit_test(a_users_plot_is_chosen_and_its_task_cannot_be_skipped),
        cmocka_unit_test(a_rooms_own_actors_stay_in_sight_during_a_beat),
        cmocka_unit_test(a_blight_stops_the_fountain_and_reaches_indoors),
        cmocka_unit_test(a_given_beat_stays_unless_it_is_out_of_turn),
        cmocka_unit_test(testimony_admits_exactly_one_culprit),
        cmocka_unit_test(a_hundred_seeds_differ_in_title_and_mix_their_parts),
        cmocka_unit_test(a_whole_blueprint_without_a_plot_keeps_the_classic_one),
        cmocka_unit_test(pack_check_names_each_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
