#include "base/files.h"
#include "content/music/music.h"
#include "support/blueprints.h"
#include "support/test.h"

#include <string.h>

static const char *const SONGS[] = {"Battle.MOD", "title/fanfare.mod", "forest-2.mod", "my tune.mod"};

static const char *pack_of_songs(void) {
    const char *pack = test_folder();
    test_write(pack, "pack.json", "{\"format\": 1}");
    for (size_t i = 0; i < G_N_ELEMENTS(SONGS); i++) {
        g_auto(cw_buffer) song = music_compose(900 + i, "town", 0);
        assert_true(file_write(test_join(test_join(pack, "music"), SONGS[i]), song.data, song.size, NULL));
    }
    return pack;
}

static const char *blueprint_with(const char *pack, const char *more) {
    return pool_printf(test_memory(),
                       "{'settings': {'size': 'small', 'region': ['forest', 'caves'], 'pack': ['%s']}%s}",
                       pack, more);
}

static const char *file_of(const Game *game, const char *id) {
    return game->blueprint->songs[blueprint_find(game->blueprint, LIST_SONGS, id)].file;
}

static void songs_play_by_their_moods(void **state) {
    (void)state;
    const char *pack = pack_of_songs();
    const Game *game = blueprints_game(blueprint_with(pack, ""));
    assert_string_equal(file_of(game, "title-song"), "title/fanfare");
    assert_string_equal(file_of(game, "battle-song"), "battle");
    assert_string_equal(file_of(game, "boss-song"), "battle");
    assert_string_equal(file_of(game, "forest-song"), "forest-2");
    assert_string_equal(file_of(game, "caves-song"), "my tune");
    assert_null(file_of(game, "ending-song"));
    g_autoptr(cw_files) files = cw_game_files(game, CW_GAME_PROJECT, NULL);
    const cw_buffer *written = cw_files_find(files, "assets/music/title_fanfare.mod");
    const cw_buffer *given = test_read(test_join(pack, "music/title/fanfare.mod"));
    assert_non_null(written);
    assert_int_equal(written->size, given->size);
    assert_memory_equal(written->data, given->data, given->size);
}

static void a_blueprint_names_its_song(void **state) {
    (void)state;
    const char *pack = pack_of_songs();
    const Game *game =
        blueprints_game(blueprint_with(pack, ", 'music': [{'id': 'ending-song', 'file': 'My Tune'}]"));
    assert_string_equal(file_of(game, "ending-song"), "My Tune");
    cw_error error;
    assert_null(
        blueprints_try(blueprint_with(pack, ", 'music': [{'id': 'ending-song', 'file': 'batle'}]"), &error));
    assert_contains(error.message, "did you mean \"battle\"?");
}

static void mistakes_are_named(void **state) {
    (void)state;
    const char *pack = pack_of_songs();
    assert_string_equal(test_run("pack", "check", pack).out,
                        "0 regions, 0 tilesets, 0 templates, 0 sprites, 4 songs, 0 mistakes\n");
    const cw_buffer *song = test_read(test_join(pack, "music/Battle.MOD"));
    file_write(test_join(pack, "music/endng/a.mod"), song->data, song->size, NULL);
    file_write(test_join(pack, "songs/a.mod"), song->data, song->size, NULL);
    test_write(pack, "music/boss.mod", "not a song");
    const char *out = test_run("pack", "check", pack).out;
    assert_contains(out, "a.mod: the mood \"endng\" is unknown; did you mean \"ending\"?");
    assert_contains(out, "songs/a.mod: is not read: songs belong in music/");
    assert_contains(out, "boss.mod: is not a four-channel");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(songs_play_by_their_moods),
        cmocka_unit_test(a_blueprint_names_its_song),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
