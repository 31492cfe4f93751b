/* Other people's ROMs: faults, symbol files, archives, videos and bad input. */
#include "playtest/know/studio_rom.h"
#include "support/lock_rom.h"
#include "support/playtests.h"

#include <gif_lib.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define QUICK "--no-videos --frames 60000"

static const char *lock_symbols(void) {
    return test_read_text(test_source_path("tests/fixtures/lock.noi"));
}

static const char *write_lock(LockEnding ending, const char *symbols) {
    const char *folder = test_folder(), *path = test_join(folder, "lock.gb");
    cw_buffer rom = lock_rom(ending);
    assert_true(file_write(path, rom.data, rom.size, NULL));
    if (symbols)
        test_write(folder, "lock.noi", symbols);
    return path;
}

static json_int_t number(const PlaytestResult *result, const char *path) {
    return json_integer_value(playtests_at(result->report, path));
}

static void each_fault_is_found_once_and_replays(void **state) {
    (void)state;
    static const struct {
        LockEnding ending;
        const char *code, *status;
    } cases[] = {{LOCK_CRASHES, "crash", "crashed"},
                 {LOCK_HANGS, "hang", "hung"},
                 {LOCK_SPINS, "hang", "hung"},
                 {LOCK_PANICS, "kernel-panic", "running"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        PlaytestResult result =
            playtests_run(write_lock(cases[i].ending, NULL), NULL, "--no-videos --frames 15000");
        assert_int_equal(result.run.status, 1);
        assert_contains(result.run.out, cases[i].code);
        assert_int_equal(json_array_size(playtests_at(result.report, "findings")), 1);
        assert_string_equal(playtests_text(result.report, "findings/0/code"), cases[i].code);
        json_t *end = playtests_replay(&result, playtests_text(result.report, "findings/0/inputs"));
        assert_string_equal(playtests_text(end, "status"), cases[i].status);
        assert_memory_equal(
            test_read(test_join(result.folder, playtests_text(result.report, "findings/0/screenshot")))->data,
            "\x89PNG", 4);
    }
}

static void every_kind_of_cell_opens_the_lock(void **state) {
    (void)state;
    const char *const options[] = {"--cells GAME", "--black-box", "--cells screen",
                                   "--cells ram --ram $c400,0xC401-C402", "--cells none"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        PlaytestResult result = playtests_run(
            write_lock(LOCK_OPENS, lock_symbols()), NULL,
            pool_printf(test_memory(), QUICK " --stop-at-goal --goal scene_vault %s", options[i]));
        assert_int_equal(result.run.status, 0);
        assert_string_equal(playtests_text(result.report, "scenes_reached/0"), "scene_door");
        assert_string_equal(playtests_text(result.report, "scenes_reached/1"), "scene_vault");
    }
}

static void named_addresses_make_the_cells(void **state) {
    (void)state;
    PlaytestResult result =
        playtests_run(write_lock(LOCK_OPENS, NULL), NULL, QUICK " --cells ram --ram C400");
    assert_int_equal(number(&result, "cells"), LOCK_LENGTH + 1);
}

static const Knowledge *know(const char *text, const cw_emu *emu, cw_error *error) {
    const Symbols *symbols = symbols_parse(test_memory(), text, strlen(text), "game.sym", error);
    return symbols ? studio_rom_knowledge(test_memory(), symbols, emu, NULL, error) : NULL;
}

static const char *replaced(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return pool_adopt(test_memory(), g_regex_replace(regex, text, -1, 0, replacement, 0, NULL), g_free);
}

static void the_symbol_scene_ending_marks_the_goal(void **state) {
    (void)state;
    const char *rom = write_lock(LOCK_OPENS, replaced(lock_symbols(), "scene_vault", "scene_ending"));
    PlaytestResult result = playtests_run(rom, NULL, QUICK " --stop-at-goal");
    assert_true(json_is_true(playtests_at(result.report, "goal_reached")));
}

static void symbols_give_the_tile_in_each_form_and_version(void **state) {
    (void)state;
    const char *sym =
        replaced(lock_symbols(), "DEF (\\S+) 0x(\\w*)(\\w{4})\n", "  0\\2:\\L\\3\\E\t\\1 \r\n\r\n");
    const char *wider_actors = replaced(lock_symbols(), "D444", "D498");
    const char *const files[] = {lock_symbols(), pool_printf(test_memory(), "\xEF\xBB\xBF; comment\n%s", sym),
                                 wider_actors};
    cw_buffer rom = lock_rom(LOCK_OPENS);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(cw_emu) emu = cw_emu_new(rom.data, rom.size, CW_MODEL_AUTO, NULL);
        cw_error error;
        const Knowledge *knowledge = know(files[i], emu, &error);
        assert_ok(knowledge, error);
        assert_int_equal(knowledge->scene_count, 2);
        cw_emu_step(emu, 2, 0);
        cw_emu_write(emu, 0xD002, 3);
        cw_emu_write(emu, 0xD004, 5);
        GameStatus here = knowledge->locate(knowledge, emu);
        assert_int_equal(here.scene, 0);
        assert_int_equal(here.x, files[i] == wider_actors ? 3 : 6);
        assert_int_equal(here.y, files[i] == wider_actors ? 5 : 10);
    }
}

static void stale_symbols_beside_a_rom_leave_a_black_box(void **state) {
    (void)state;
    const char *rom = write_lock(LOCK_OPENS, replaced(lock_symbols(), "0x14000", "0x14004"));
    PlaytestResult result = playtests_run(rom, NULL, QUICK);
    assert_contains(result.run.err, "from another build");
    assert_string_equal(playtests_text(result.report, "cell_kind"), "machine");
}

static void bad_requests_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"--goal scene_valut", "Did you mean \"scene_vault\""},
                                           {"--cells pixels", "not \"pixels\""},
                                           {"--cells ram", "need RAM addresses"},
                                           {"--ram 0100", "not a RAM address"},
                                           {"--ram C000-DFFF", "limit of 256"},
                                           {"--black-box --cells game", "rules out"},
                                           {"--resume", "archive.cwa"},
                                           {"--symbols nowhere.sym", "nowhere.sym"},
                                           {"--memory 5", "--memory"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        PlaytestResult result = playtests_run(write_lock(LOCK_OPENS, lock_symbols()), NULL, cases[i][0]);
        assert_int_equal(result.run.status, 2);
        assert_contains(result.run.err, cases[i][1]);
        assert_false(g_file_test(result.folder, G_FILE_TEST_EXISTS));
    }
    assert_contains(playtests_run(write_lock(LOCK_OPENS, NULL), NULL, "--goal End").run.err,
                    "scenes of this ROM are unknown");
    assert_contains(playtests_run(test_source_path("tests/fixtures/projects/4.1"), NULL, QUICK).run.err,
                    "Export ROM");
}

static void ctrl_c_writes_a_report_that_resumes(void **state) {
    (void)state;
    const char *rom = write_lock(LOCK_CRASHES, NULL), *folder = test_folder();
    const char *command[] = {test_program(), "playtest", rom,    "--seconds", "600",
                             "--no-videos",  "-o",       folder, NULL};
    GPid child = 0;
    int progress = -1, status = 0;
    assert_true(g_spawn_async_with_pipes(NULL, (char **)command, NULL,
                                         G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                         &child, NULL, NULL, &progress, NULL));
    char first = 0;
    assert_int_equal(read(progress, &first, 1), 1);
    kill(child, SIGINT);
    waitpid(child, &status, 0);
    close(progress);
    assert_true(WIFEXITED(status));
    g_autoptr(json_t) stopped = jsonfile_read(test_join(folder, "report.json"), MEBIBYTE, NULL);
    json_int_t frames = json_integer_value(json_object_get(stopped, "frames"));
    assert_true(frames > 0);

    PlaytestResult resumed = playtests_run(rom, folder, QUICK " --resume");
    assert_true(number(&resumed, "frames") >= frames + 60000);
    assert_true(number(&resumed, "cells") >= json_integer_value(json_object_get(stopped, "cells")));
    assert_string_equal(playtests_text(resumed.report, "findings/0/code"), "crash");
    assert_contains(playtests_run(write_lock(LOCK_HANGS, NULL), folder, "--resume").run.err, "another ROM");
    assert_contains(playtests_run(rom, folder, "--resume --cells screen").run.err, "\"machine\" cells");
}

static void a_resumed_search_keeps_its_kind_of_cell(void **state) {
    (void)state;
    const char *rom = write_lock(LOCK_OPENS, lock_symbols());
    PlaytestResult first = playtests_run(rom, NULL, "--no-videos --frames 1 --black-box");
    PlaytestResult second = playtests_run(rom, first.folder, "--no-videos --frames 1 --resume");
    assert_int_equal(second.run.status, 0);
    assert_contains(test_read_text(test_join(first.folder, "report.html")), "with machine cells");
    assert_true(number(&second, "frames") > number(&first, "frames"));
}

static PlaytestResult resume_from(const cw_buffer *archive) {
    const char *folder = test_folder();
    assert_true(file_write(test_join(folder, "archive.cwa"), archive->data, archive->size, NULL));
    return playtests_run(write_lock(LOCK_OPENS, lock_symbols()), folder,
                         "--resume --force --no-videos --frames 1 --goal scene_vault");
}

static void the_frozen_archive_opens_whole(void **state) {
    (void)state;
    const cw_buffer *frozen = test_read(test_source_path("tests/frozen/archive-1.cwa"));
    PlaytestResult result = resume_from(frozen);
    assert_int_equal(result.run.status, 0);
    assert_true(number(&result, "frames") > 50000);
    assert_int_equal(number(&result, "goal_frames"), 2928);
    assert_int_equal(number(&result, "cells"), 10);
    assert_contains(resume_from(&(cw_buffer){frozen->data, frozen->size / 2}).run.err, "damaged");
}

static void the_highlight_lasts_ten_seconds(void **state) {
    (void)state;
    PlaytestResult result = playtests_run(write_lock(LOCK_OPENS, lock_symbols()), NULL, "--frames 20000");
    GifFileType *gif = DGifOpenFileName(test_join(result.folder, "highlight.gif"), NULL);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    int hundredths = 0;
    for (int i = 0; i < gif->ImageCount; i++) {
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(gif, i, &control);
        hundredths += control.DelayTime;
    }
    DGifCloseFile(gif, NULL);
    assert_in_range(hundredths, 990, 1010);
    assert_memory_equal(test_read(test_join(result.folder, "best.gif"))->data, "GIF89a", 6);
    assert_memory_equal(test_read(test_join(result.folder, "best.mp4"))->data + 4, "ftyp", 4);
    assert_contains(test_read_text(test_join(result.folder, "report.html")), "data:image/gif;base64,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_found_once_and_replays),
        cmocka_unit_test(every_kind_of_cell_opens_the_lock),
        cmocka_unit_test(named_addresses_make_the_cells),
        cmocka_unit_test(the_symbol_scene_ending_marks_the_goal),
        cmocka_unit_test(symbols_give_the_tile_in_each_form_and_version),
        cmocka_unit_test(stale_symbols_beside_a_rom_leave_a_black_box),
        cmocka_unit_test(bad_requests_are_named),
        cmocka_unit_test(ctrl_c_writes_a_report_that_resumes),
        cmocka_unit_test(a_resumed_search_keeps_its_kind_of_cell),
        cmocka_unit_test(the_frozen_archive_opens_whole),
        cmocka_unit_test(the_highlight_lasts_ten_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
