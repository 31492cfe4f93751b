/* Rooms are peopled, games differ in their cast, and the villain is heard. */
#include "content/library/library.h"
#include "content/template/sample.h"
#include "gbs/model/event.h"
#include "support/blueprints.h"
#include "support/liveliness.h"
#include "support/test.h"

#include <string.h>

static void rooms_are_peopled_and_games_differ_in_their_cast(void **state) {
    (void)state;
    const Game *games[] = {blueprints_game("{'seed': 1}"), blueprints_game("{'seed': 2}"),
                           blueprints_game("{'seed': 314}")};
    assert_true(liveliness_shared_sprites(games[0], games[0]) > 0.99);
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        assert_true(liveliness_lonely_rooms(games[i]) < 0.15);
        assert_true(liveliness_shared_sprites(games[i], games[(i + 1) % G_N_ELEMENTS(games)]) <= 0.55);
    }
}

static int times_played(const Game *game, const char *name) {
    int times = 0;
    for (int i = 0; i < game->rom->instruction_count; i++) {
        const GbsEvent *event = game->rom->instructions[i].place.event;
        if (event && event->command == GBS_MUSIC_PLAY)
            times += g_str_equal(gbs_find_asset(game->project, GBS_SONG, gbs_string(event, "musicId"))->name,
                                 name);
    }
    return times;
}

static void the_villains_song_returns_and_bosses_have_their_own(void **state) {
    (void)state;
    const Game *game = blueprints_game("{'seed': 1}");
    assert_true(times_played(game, "villain_song") >= 2);
    assert_true(times_played(game, "battle_song") >= 2);
    assert_true(times_played(game, "boss_song") >= 1);
}

static void a_person_has_the_head_and_the_bodys_dye_under_a_lasting_name(void **state) {
    (void)state;
    g_autoptr(Library) library = library_open(NULL, 0, false, NULL);
    const ArtEntry *suit = library_sprite(library, "clerk_suit"),
                   *apron = library_sprite(library, "clerk_apron");
    enum { HEAD_PIXELS = 96 * 10, BODY_PIXELS = 96 * 5 };
    assert_memory_equal(suit->picture.pixels, apron->picture.pixels, HEAD_PIXELS);
    assert_memory_not_equal(suit->picture.pixels + HEAD_PIXELS, apron->picture.pixels + HEAD_PIXELS,
                            BODY_PIXELS);
    assert_string_equal(art_value(apron, "colours"), "F8E0C0,E06888,4A5360,181020");
    assert_contains(art_value(library_sprite(library, "badger_apron"), "colours"), "F8F8F8,8898B0");
    assert_null(library_sprite(library, "clerk"));
    assert_null(library_sprite(library, "apron"));
}

static void a_prop_keeps_its_name_in_each_of_its_looks(void **state) {
    (void)state;
    g_autoptr(Library) library = library_open(NULL, 0, false, NULL);
    g_autoptr(GHashTable) looks = g_hash_table_new(NULL, NULL);
    for (uint64_t seed = 0; seed < 16; seed++) {
        g_autoptr(Pool) memory = pool_new();
        const StoryThing *chest = story_prop(story_sample(memory, library, seed, NULL, NULL), "chest");
        assert_string_equal(chest->name, "chest");
        g_hash_table_add(looks, (void *)chest->sprite);
    }
    assert_true(g_hash_table_size(looks) >= 3);
}

static void a_stored_pack_still_moves_and_dresses_its_people(void **state) {
    (void)state;
    const char *pack = test_source_path("tests/frozen/pack-life-1");
    cw_error error;
    g_autoptr(Library) library = library_open(&pack, 1, false, &error);
    assert_ok(library, error);
    assert_contains(art_value(library_sprite(library, "usher_jacket"), "colours"), "F8E0C0,204060");
    const PieceList *pieces = &library_tileset(library, "forest")->pieces;
    assert_string_equal(pieces->items[pieces->count - 1]->art->name, "beacon");
    assert_non_null(pieces->items[pieces->count - 1]->later);
    g_autoptr(Pool) memory = pool_new();
    assert_ptr_equal(story_prop(story_sample(memory, library, 1, NULL, NULL), "sign")->sprite,
                     &library_sprite(library, "placard")->picture);
}

/* The olive grove has nothing that moves, but for the flags. */
static void flags_mark_the_way_into_each_region(void **state) {
    (void)state;
    enum { TRIES = 10 };
    g_autoptr(Library) library = library_open(NULL, 0, false, NULL);
    for (int i = 0; i < library->region_count; i++) {
        int flagged = 0;
        for (int seed = 0; seed < TRIES; seed++) {
            SceneRequest request = {.template = library_template(library, "olive-grove"),
                                    .region = library_region(library, "ruins"),
                                    .seed = (uint64_t)seed,
                                    .exits = {{.kind = EXIT_EAST}},
                                    .exit_count = 1,
                                    .blend = library->regions[i],
                                    .blend_side = EXIT_EAST};
            g_autoptr(Scenery) scene = scenery_make(&request);
            bool moves = false;
            for (int tile = 0; tile < scene->width * scene->height; tile++)
                moves |= tile % scene->width >= scene->width / 2 && scene->motion.map[tile] != GBS_STILL;
            flagged += moves;
        }
        if (library->regions[i] != library_region(library, "ruins"))
            assert_true(flagged >= TRIES - 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_are_peopled_and_games_differ_in_their_cast),
        cmocka_unit_test(the_villains_song_returns_and_bosses_have_their_own),
        cmocka_unit_test(a_person_has_the_head_and_the_bodys_dye_under_a_lasting_name),
        cmocka_unit_test(a_prop_keeps_its_name_in_each_of_its_looks),
        cmocka_unit_test(a_stored_pack_still_moves_and_dresses_its_people),
        cmocka_unit_test(flags_mark_the_way_into_each_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
