/* What version 0.1.0 stored, in this version, where a seed may give another game. */
#include "base/json.h"
#include "support/frozen.h"
#include "support/playtests.h"
#include "support/projects.h"

#include <stdio.h>
#include <string.h>

#define TINY "--size", "small", "--scenes", "7", "--regions", "1", "--gates", "1", "--puzzles", "none"
#define MAP "data:image/png;base64,"

static const char *new_batch(void) {
    static const char *folder;
    if (!folder) {
        folder = test_folder();
        assert_int_equal(test_run("batch", "--seeds", "1", TINY, "--keep", "-o", folder).status, 0);
    }
    return folder;
}

static void batch_does_not_add_to_the_rows_of_another_version(void **state) {
    (void)state;
    const char *folder = test_join(frozen_outputs(), "batch"),
               *rows = test_join(folder, "shard-1-of-1.jsonl");
    const char *before = test_read_text(rows);
    for (int has_terms = 1; has_terms >= 0; has_terms--) {
        TestResult result = test_run("batch", "--seeds", "1..2", TINY, "--keep", "--force", "-o", folder);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, "was run by Cartwright 0.1.0");
        assert_string_equal(test_read_text(rows), before);
        remove(test_join(folder, "shard-1-of-1.json"));
    }
}

static void summarize_names_mixed_versions_and_keeps_both_rows(void **state) {
    (void)state;
    TestResult result = test_run("summarize", test_join(frozen_outputs(), "batch"), new_batch());
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "the versions are mixed");
    assert_contains(result.out, ",0.1.0,");
    assert_contains(result.out, pool_printf(test_memory(), ",%s,", cw_version()));
}

static const char *page_of(const char *folder) {
    const char *path = test_join(test_folder(), "report.html");
    assert_int_equal(test_run("summarize", folder, "--html", path).status, 0);
    return test_read_text(path);
}

static void an_old_row_shows_the_map_of_its_own_game_or_none(void **state) {
    (void)state;
    const char *folder = test_join(frozen_outputs(), "batch"), *kept = test_join(folder, "games/1");
    assert_contains(page_of(folder), MAP);
    file_remove_tree(kept);
    assert_null(strstr(page_of(folder), MAP));
    assert_int_equal(
        test_spawn((const char *[]){"cp", "-r", test_join(new_batch(), "games/1"), kept, NULL}).status, 0);
    assert_null(strstr(page_of(folder), MAP));
    assert_contains(page_of(folder), "No map");
}

static void game_json_keeps_every_key_and_its_type(void **state) {
    (void)state;
    g_autoptr(json_t) old = jsonfile_read(test_source_path("tests/frozen/game-1.json"), MEBIBYTE, NULL);
    g_autoptr(json_t) now = jsonfile_read(test_join(new_batch(), "games/1/game.json"), MEBIBYTE, NULL);
    assert_string_equal(json_string_value(json_object_get(old, "version")), "0.1.0");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(old, key, value) {
        const json_t *present = json_object_get(now, key);
        if (!present || json_typeof(present) != json_typeof(value))
            fail_msg("game.json has lost \"%s\", or it has another type", key);
    }
    assert_true(json_equal(json_object_get(old, "format"), json_object_get(now, "format")));
}

static json_int_t number_in(const json_t *report, const char *key) {
    return json_integer_value(json_object_get(report, key));
}

static void playtest_resumes_with_the_rom_in_its_folder(void **state) {
    (void)state;
    const char *folder = test_join(frozen_outputs(), "playtest"), *rom = test_join(folder, "game.gb");
    const cw_buffer *old_rom = test_read(rom);
    const char *games[] = {projects_path("1.2"), rom, test_join(new_batch(), "games/1")};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autoptr(json_t) before = jsonfile_read(test_join(folder, "report.json"), MEBIBYTE, NULL);
        PlaytestResult result = playtests_run(games[i], folder, "--resume --frames 1000 --no-videos");
        assert_int_equal(result.run.status, 0);
        assert_int_equal(strstr(result.run.err, "so it goes on with") != NULL, games[i] != rom);
        assert_true(number_in(result.report, "frames") >= number_in(before, "frames") + 1000);
        assert_true(number_in(result.report, "cells") >= number_in(before, "cells"));
        assert_int_equal(test_read(rom)->size, old_rom->size);
        assert_memory_equal(test_read(rom)->data, old_rom->data, old_rom->size);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batch_does_not_add_to_the_rows_of_another_version),
        cmocka_unit_test(summarize_names_mixed_versions_and_keeps_both_rows),
        cmocka_unit_test(an_old_row_shows_the_map_of_its_own_game_or_none),
        cmocka_unit_test(game_json_keeps_every_key_and_its_type),
        cmocka_unit_test(playtest_resumes_with_the_rom_in_its_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
