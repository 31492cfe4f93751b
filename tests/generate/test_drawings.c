/* Imported templates at work: varied, checked, previewed and played. */
#include "base/pngfile.h"
#include "content/drawing/tile_stats.h"
#include "gbs/build/build.h"
#include "gbs/model/event.h"
#include "generate/plan/plan.h"
#include "lint/lint.h"
#include "support/game_audit.h"
#include "support/imports.h"
#include "support/random_game.h"
#include "support/test.h"

#include <string.h>

static int count_drawn(const Game *game) {
    int count = 0;
    for (int room = 0; room < game->blueprint->room_count; room++)
        count += game->scenes[room].drawn != NULL;
    return count;
}

static Scenery *invoke(const Drawing *drawing, DrawingRequest request) {
    Invocation made;
    assert_true(drawing_invoke((Pose){drawing, drawing->parts, false}, &request, &made));
    return pool_adopt(test_memory(), made.scenery, (GDestroyNotify)scenery_free);
}

static int number_of(const TileStats *stats, const Tile *tile) {
    for (int i = 0; i < stats->count; i++)
        if (stats->tiles[i].tile.low == tile->low && stats->tiles[i].tile.high == tile->high)
            return i;
    fail_msg("a tile is not the project's");
    return 0;
}

static const Tile *tiles_of(const Scenery *scene) {
    return drawing_tiles_from(test_memory(), &(Picture){8 * scene->width, 8 * scene->height, scene->shades});
}

static void a_drawing_varies_and_keeps_its_landmark_and_paths(void **state) {
    (void)state;
    const Drawing *well = imports_drawing(imports_pack(imports_orchard(), 0), "old_well");
    g_autoptr(GHashTable) pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int moved_props = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        const Scenery *scene =
            invoke(well, (DrawingRequest){{{EXIT_SOUTH, .tag = ""}}, 1, .spots[SPOT_KEY] = 1, .seed = seed});
        g_hash_table_add(pictures,
                         g_compute_checksum_for_data(G_CHECKSUM_MD5, scene->shades, (gsize)160 * 144));
        const Tile *tiles = tiles_of(scene);
        Mask walls = {0};
        for (int cell = 0; cell < 20 * 18; cell++) {
            walls.rows[cell / 20] |= (uint32_t)scene->solid[cell] << cell % 20;
            int number = number_of(well->stats, &tiles[cell]);
            assert_true(cell % 20 == 0 || tile_stats_adjacency(well->stats, number, EXIT_WEST,
                                                               number_of(well->stats, &tiles[cell - 1])) > 0);
            assert_true(cell < 20 || tile_stats_adjacency(well->stats, number, EXIT_NORTH,
                                                          number_of(well->stats, &tiles[cell - 20])) > 0);
        }
        assert_memory_equal(&tiles[5 * 20 + 9].low, &well->tiles[5 * 20 + 9].low, sizeof(uint64_t));
        Mask stands = mask_stands(walls, 20, 18);
        assert_int_equal(mask_count(mask_flood(stands, mask_at(scene->exits[0].arrival))),
                         mask_count(stands));
        assert_true(scene->spots[0].at.x == 14 && scene->spots[0].at.y == 5); /* the maker's @key */
        moved_props += mask_count(mask_and(walls, well->floor)) > 0 || !scene->solid[10 * 20 + 6];
    }
    assert_int_equal(g_hash_table_size(pictures), 20);
    assert_in_range(moved_props, 3, 20);
}

static void unused_exits_are_shut_and_wide_gates_narrowed(void **state) {
    (void)state;
    const Drawing *trees = imports_drawing(imports_pack(imports_orchard(), 0), "apple_trees");
    const Scenery *scene =
        invoke(trees, (DrawingRequest){{{EXIT_EAST, .gate = true, .tag = ""}}, .exit_count = 1});
    const Tile *tiles = tiles_of(scene);
    for (int y = 8; y < 12; y++)
        assert_true(scene->solid[y * 20] &&
                    !tile_stats_looks_like_floor(trees->stats, number_of(trees->stats, &tiles[y * 20])));
    assert_int_equal(scene->exits[0].trigger.height, 2);
    assert_true(scene->exits[0].gate.y == scene->exits[0].trigger.y + 1 &&
                scene->exits[0].facing == GBS_LEFT);
}

static void games_from_a_pack_alone_are_proved_and_their_links_agree(void **state) {
    (void)state;
    Imported pack = imports_pack(imports_orchard(), 0);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Game *game = SMALL_GAME(seed, "pack", pack.folder, "packs-only", "true");
        imports_assert_sound(game);
        int wanted = 0;
        for (int room = 0; room < game->blueprint->room_count; room++)
            wanted += !room_has_board(game->blueprint, room) && !room_is_in_dungeon(game->blueprint, room);
        assert_in_range(count_drawn(game), wanted - 2, wanted);
        assert_string_equal(game->cast->premise->hero->kind, "orchard_scout");
        for (int i = 0; i < game->blueprint->link_count; i++) {
            ExitKind
                near =
                    scenes_exit(game->scenes, game->blueprint, game->blueprint->links[i].rooms[0], i)->kind,
                far = scenes_exit(game->scenes, game->blueprint, game->blueprint->links[i].rooms[1], i)->kind;
            near = near == EXIT_DOOR && far == EXIT_SOUTH ? EXIT_NORTH : near;
            far = far == EXIT_DOOR && near == EXIT_SOUTH ? EXIT_NORTH : far;
            assert_true(near > EXIT_WEST ? far > EXIT_WEST : far == (near + 2) % 4);
        }
    }
}

static bool gather_text(const GbsPlace *place, void *text) {
    for (int page = 0; page < gbs_page_count(place->event); page++)
        g_string_append_printf(text, "%s ", gbs_page(place->event, page));
    return true;
}

static void two_copies_have_variables_of_their_own(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    for (int i = 0; i < project->scene_count; i++)
        gbs_add_trigger(project->scenes[i], g_str_equal(project->scenes[i]->name, "Yard") ? "" : "@skip", 0,
                        0, 1, 1);
    const Game *made = SMALL_GAME(1, "pack", imports_pack(project, 0).folder, "packs-only", "true");
    const GbsProject *game = made->project;
    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < game->scene_count; i++)
        for (int k = 0; k < game->scenes[i]->actor_count; k++)
            if (g_str_has_prefix(game->scenes[i]->actors[k]->name, "farmer") &&
                !audit_is_twin(made, game->scenes[i]))
                assert_true(g_hash_table_add(
                    variables, (void *)gbs_variable(game->scenes[i]->actors[k]->script->first, "variable")));
    assert_int_equal(g_hash_table_size(variables), 2);
}

static void packs_mix_with_each_other_and_the_built_in_ones(void **state) {
    (void)state;
    GbsProject *other = imports_orchard();
    other->name = "Meadow";
    other->author = "Ada";
    Game *game = imports_game(2, (const char *[]){"pack", imports_pack(imports_orchard(), 0).folder, "pack",
                                                  imports_pack(other, 0).folder, "scenes", "20", "regions",
                                                  "3", NULL});
    imports_assert_sound(game);
    int in_their_tiles = 0;
    for (int room = 0; room < game->blueprint->room_count; room++)
        in_their_tiles += !plan_look(game->blueprint, game->library, room)->tileset->built_in;
    assert_in_range(in_their_tiles, 8, 17);
    assert_in_range(count_drawn(game), 4, in_their_tiles);
    g_autoptr(GString) credits = g_string_new(NULL);
    gbs_walk_scene(game->screens.ending, gather_text, credits);
    assert_contains(g_strdelimit(credits->str, "\n", ' '), "Orchard by Cartwright");
    assert_contains(credits->str, "Meadow by Ada");
}

static void tagged_exits_join_only_their_like(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    gbs_resolve_scene(project, "Yard", NULL)->triggers[1]->name =
        gbs_resolve_scene(project, "Cellar", NULL)->triggers[0]->name = "@tag=house";
    const Game *game = imports_game(1, (const char *[]){"pack", imports_pack(project, 0).folder, "packs-only",
                                                        "true", "scenes", "40", NULL});
    int joined = 0;
    for (int i = 0; i < 2 * game->blueprint->link_count; i++) {
        const int *rooms = game->blueprint->links[i / 2].rooms;
        const RoomScene *inside = &game->scenes[rooms[!(i % 2)]];
        if (!game->scenes[rooms[i % 2]].drawn ||
            scenes_exit(game->scenes, game->blueprint, rooms[i % 2], i / 2)->kind != EXIT_DOOR)
            continue;
        ExitKind kind = scenes_exit(game->scenes, game->blueprint, rooms[!(i % 2)], i / 2)->kind;
        assert_string_equal(inside->template->name, kind == EXIT_DOOR ? "yard" : "cellar");
        joined++;
    }
    assert_true(joined > 0);
}

static void assert_as_drawn(Game *game) {
    imports_assert_sound(game);
    assert_true(count_drawn(game) > 0);
    for (const RoomScene *stage = game->scenes; stage < game->scenes + game->blueprint->room_count; stage++) {
        const Tile *tiles = tiles_of(stage->scenery);
        for (int cell = 0; stage->drawn && cell < 20 * 18; cell++)
            assert_true(tiles[cell].low == stage->drawn->pose.drawing->tiles[cell].low &&
                        tiles[cell].high == stage->drawn->pose.drawing->tiles[cell].high);
    }
}

static void exact_leaves_every_pixel_as_drawn(void **state) {
    (void)state;
    assert_as_drawn(
        SMALL_GAME(3, "pack", imports_pack(imports_orchard(), CW_IMPORT_EXACT).folder, "packs-only", "true"));
    assert_as_drawn(SMALL_GAME(3, "pack", imports_pack(imports_orchard(), 0).folder, "packs-only", "true",
                               "exact", "true"));
}

static void pack_check_names_mistakes_by_file_and_place(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"\"yard.png\"", "\"garden.png\"", "yard.json: \"picture\": must name a PNG"},
        {"\"kind\": \"west\"", "\"kind\": \"wets\"", "yard.json: \"exits\" 1: \"kind\": \"wets\" is unknown"},
        {"\"arrival\": [8, 8]", "\"arrival\": [8, 3]", "\"exits\" 2: \"arrival\": 8, 3 is in a wall"},
        {"\"arrival\": [8, 8]", "\"arrival\": [8, 12]", "one step from the trigger"},
        {"[8, 7, 2, 1]", "[19, 7, 2, 1]", "\"exits\" 2: \"trigger\": does not lie within"},
        {"\"##................##\"", "\"##.......x........##\"", "\"walls\": row 13, column 10"},
        {"orchard_farmer", "orchard_framer", "\"actors\" 1: \"sprite\": there is no sprite"},
        {"[\"orchard\"]", "[\"orchid\"]", "there is no region \"orchid\""},
        {"EVENT_SET_TRUE", "EVENT_SWITCH_SCENE", "\"actors\" 1, \"script\": EVENT_SWITCH_SCENE"},
        {"EVENT_IF_TRUE", "EVENT_LOOP", "yard.json: one of its scripts cannot be used"},
    };
    const char *pack = imports_pack(imports_orchard(), 0).folder,
               *sound = test_read_text(test_join(pack, "scenes/yard.json"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(sound);
        assert_int_equal(g_string_replace(text, cases[i][0], cases[i][1], 1), 1);
        test_write(pack, "scenes/yard.json", text->str);
        TestResult result = test_run("pack", "check", pack);
        assert_int_equal(result.status, 1);
        assert_contains(result.out, cases[i][2]);
    }
}

static void the_first_format_is_checked_previewed_and_played(void **state) {
    (void)state;
    const char *pack = test_source_path("tests/frozen/drawn-1"), *sheets = test_join(test_folder(), "sheets");
    assert_int_equal(test_run("pack", "preview", pack, "-o", sheets, "--zoom", "1").status, 0);
    Image sheet;
    assert_true(pngfile_read(test_memory(), test_join(sheets, "scenes-orchard.png"), &sheet, NULL));
    assert_true(sheet.width >= 4 * 160 && sheet.height >= 2 * 144);
    imports_assert_sound(SMALL_GAME(1, "pack", pack, "packs-only", "true"));
}

static void other_peoples_projects_give_games_that_are_proved(void **state) {
    (void)state;
    test_need_shared();
    static const char *const projects[] = {
        "corpus/gbs1/generator/Forest_collsions.gbsproj", "corpus/gbs1/generator/SewerArea.gbsproj",
        "corpus/modern/gbhtml-4.2.1", "corpus/modern/misterio-en-alta-mar", "corpus/modern/polar-simulator"};
    for (size_t i = 0; i < G_N_ELEMENTS(projects); i++) {
        g_autoptr(GbsProject) project = cw_project_open(test_shared_path(projects[i]), NULL);
        imports_assert_sound(SMALL_GAME(i, "pack", imports_pack(project, 0).folder, "packs-only", "true"));
    }
}

static void animals_block_no_narrow_passage(void **state) {
    (void)state;
    test_need_shared();
    g_autoptr(GbsProject) project =
        cw_project_open(test_shared_path("corpus/gbs1/generator/Junctions.gbsproj"), NULL);
    const char *pack = imports_pack(project, 0).folder;
    static const uint64_t seeds[] = {4, 5, 15};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++)
        imports_assert_sound(SMALL_GAME(seeds[i], "pack", pack, "packs-only", "true"));
}

/* In the first layout, a gate stands across the only way out of the start. */
static void a_layout_that_fails_its_proof_is_made_again(void **state) {
    (void)state;
    test_need_shared();
    g_autoptr(GbsProject) project = cw_project_open(test_shared_path("corpus/modern/snow-white"), NULL);
    imports_assert_sound(SMALL_GAME(13, "pack", imports_pack(project, 0).folder, "packs-only", "true"));
}

static void nonsense_scripts_cannot_spoil_a_game(void **state) {
    (void)state;
    for (uint64_t seed = 5; seed <= TEST_SAMPLE(7, 5); seed += 2) {
        g_autoptr(GbsProject) project = random_game(seed);
        imports_assert_sound(SMALL_GAME(seed, "pack", imports_pack(project, 0).folder, "packs-only", "true"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drawing_varies_and_keeps_its_landmark_and_paths),
        cmocka_unit_test(unused_exits_are_shut_and_wide_gates_narrowed),
        cmocka_unit_test(games_from_a_pack_alone_are_proved_and_their_links_agree),
        cmocka_unit_test(two_copies_have_variables_of_their_own),
        cmocka_unit_test(packs_mix_with_each_other_and_the_built_in_ones),
        cmocka_unit_test(tagged_exits_join_only_their_like),
        cmocka_unit_test(exact_leaves_every_pixel_as_drawn),
        cmocka_unit_test(pack_check_names_mistakes_by_file_and_place),
        cmocka_unit_test(the_first_format_is_checked_previewed_and_played),
        cmocka_unit_test(other_peoples_projects_give_games_that_are_proved),
        cmocka_unit_test(animals_block_no_narrow_passage),
        cmocka_unit_test(a_layout_that_fails_its_proof_is_made_again),
        cmocka_unit_test(nonsense_scripts_cannot_spoil_a_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
