/* `cartwright run` and `cartwright play`, as a user types them. */
#include "base/json.h"
#include "base/pngfile.h"
#include "support/snippet.h"
#include "support/test.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>

enum { CONFORMANCE_CASES = 72 };

static const char *folder;

static const char *in_folder(const char *name) {
    return test_join(folder, name);
}

static const char *write_rom(const char *name, Snippet *code) {
    snippet_start(code);
    assert_true(file_write(in_folder(name), code->rom.data, code->rom.size, NULL));
    return in_folder(name);
}

/* Makes the first byte of its saved game the palette, and waits for vertical blanks. */
static const char *quiet_rom(void) {
    Snippet *code = snippet_new(CARTRIDGE_MBC5, 2, false);
    code->rom.data[0x40] = 0xD9;
    snippet_store(code, 0x0000, 0x0A);
    snippet_move(code, 0xFF47, 0xA000);
    snippet_store(code, 0xFFFF, 0x01);
    EMIT(code, 0xFB);
    return write_rom("quiet.gb", code);
}

static const char *ten_frames(void) {
    return test_write(folder, "ten.inputs", "10 -\n");
}

static Image read_png(const char *path) {
    Image decoded;
    cw_error error;
    assert_ok(pngfile_read(test_memory(), path, &decoded, &error), error);
    assert_true(decoded.width == CW_SCREEN_WIDTH && decoded.height == CW_SCREEN_HEIGHT);
    return decoded;
}

static void assert_fails(TestResult result, int status, const char *message) {
    assert_int_equal(result.status, status);
    assert_contains(result.err, message);
}

static bool includes(json_t *found, json_t *expected) {
    if (!json_is_object(expected))
        return json_equal(found, expected);
    const char *key;
    json_t *value;
    json_object_foreach(expected, key, value) {
        if (!includes(json_object_get(found, key), value))
            return false;
    }
    return true;
}

static void check_case(const char *project) {
    g_autofree char *stem = g_strndup(project, strlen(project) - strlen(".gbsproj"));
    TestResult result = test_run("run", project, "--inputs", pool_printf(test_memory(), "%s.inputs", stem),
                                 "--state", in_folder("state.json"), "--screenshot", in_folder("screen.png"));
    g_autoptr(json_t) found = json_load_file(in_folder("state.json"), 0, NULL);
    g_autoptr(json_t) expected =
        json_load_file(pool_printf(test_memory(), "%s.expected.json", stem), 0, NULL);
    if (result.status != 0 || !includes(found, expected))
        fail_msg("%s reaches another state. %s", project, result.err);
    const char *screen = pool_printf(test_memory(), "%s.png", stem);
    if (g_file_test(screen, G_FILE_TEST_EXISTS) &&
        memcmp(read_png(screen).rgba, read_png(in_folder("screen.png")).rgba, (size_t)CW_SCREEN_PIXELS * 4) !=
            0)
        fail_msg("%s reaches another screen", project);
}

static void every_conformance_case_reaches_its_state_and_screen(void **state) {
    (void)state;
    test_need_shared();
    glob_t cases;
    assert_int_equal(glob(test_shared_path("conformance/*.gbsproj"), 0, NULL, &cases), 0);
    assert_true(cases.gl_pathc >= CONFORMANCE_CASES);
    for (size_t i = 0; i < cases.gl_pathc; i++)
        check_case(cases.gl_pathv[i]);
    globfree(&cases);
}

static void a_project_and_its_rom_give_the_frozen_state(void **state) {
    (void)state;
    const char *project = test_source_path("tests/fixtures/visit");
    const char *inputs = test_join(project, "visit.inputs");
    g_autoptr(json_t) frozen = json_load_file(test_source_path("tests/frozen/state-1.json"), 0, NULL);
    assert_int_equal(test_run("build", project, "-o", in_folder("built.gb")).status, 0);
    const char *games[] = {project, in_folder("built.gb")};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autoptr(json_t) found =
            json_loads(test_run("run", games[i], "-i", inputs, "--state", "-").out, 0, NULL);
        assert_true(includes(found, frozen));
    }
    assert_contains(test_run("run", project, "-i", inputs).out, "in \"Hall\" at 10,6");
}

static void a_saved_game_can_be_put_in(void **state) {
    (void)state;
    static const uint8_t saved[0x8000] = {2};
    const char *battery = in_folder("game.sav"), *screen = in_folder("screen.png");
    assert_true(file_write(battery, saved, sizeof saved, NULL));
    assert_int_equal(
        test_run("run", quiet_rom(), "-i", ten_frames(), "--battery", battery, "--screenshot", screen).status,
        0);
    Image shown = read_png(screen);
    assert_int_equal(image_get(&shown, 80, 72), 0x555555);
    assert_fails(test_run("run", quiet_rom(), "-i", ten_frames(), "--battery", ten_frames()), 2,
                 "has 5 bytes, but this cartridge saves 32768");
}

static void a_crash_or_a_hang_is_status_1_with_its_place(void **state) {
    (void)state;
    Snippet *code = snippet_new(CARTRIDGE_PLAIN, 2, false);
    EMIT(code, 0xDD);
    TestResult crash = test_run("run", write_rom("crash.gb", code), "-i", ten_frames(), "--state", "-");
    assert_fails(crash, 1, "crashed on the illegal opcode DD at 00:0150");
    assert_contains(crash.out, "\"status\": \"crashed\"");
    const char *hang = write_rom("hang.gb", snippet_new(CARTRIDGE_PLAIN, 2, false));
    assert_fails(test_run("run", hang, "-i", ten_frames()), 1, "hung at 00:0150");
}

static void bad_input_is_named_and_loses_nothing(void **state) {
    (void)state;
    const char *rom = quiet_rom(), *inputs = ten_frames(), *output = in_folder("never.json");
    const char *bad = test_write(folder, "bad.inputs", "# start\r\n4 A\r\n4 jump\r\n");
    assert_fails(test_run("run", rom, "-i", bad, "--state", output), 2, "bad.inputs:3: \"jump\"");
    assert_fails(test_run("run", inputs, "-i", inputs), 2, "ten.inputs: not a Game Boy ROM");
    assert_fails(test_run("run", in_folder("none.gb"), "-i", inputs), 2, "none.gb: No such file");
    assert_fails(test_run("run", rom, "-i", inputs, "--video", "a.avi", "--state", output), 2,
                 ".gif or .mp4");
    assert_fails(test_run("run", rom, "-i", inputs, "--state", inputs), 2, "cannot be an output");
    assert_fails(test_run("play", rom, "-o", rom, "--force"), 2, "cannot be an output");
    assert_contains(test_run("run", rom, "-i", test_write(folder, "empty", "")).err, "empty has no frames");
    assert_string_equal(test_read_text(inputs), "10 -\n");
    assert_false(g_file_test(output, G_FILE_TEST_EXISTS));
}

static void the_name_chooses_the_kind_of_video(void **state) {
    (void)state;
    const char *gif = in_folder("a.GIF"), *mp4 = in_folder("a.mp4"), *wav = in_folder("a.wav");
    assert_int_equal(test_run("run", quiet_rom(), "-i", ten_frames(), "--video", gif, "--audio", wav).status,
                     0);
    assert_memory_equal(test_read(gif)->data, "GIF89a", 6);
    assert_memory_equal(test_read(wav)->data, "RIFF", 4);

    /* A folder with no ffmpeg, and then with one that fails at once. */
    const char *path = pool_printf(test_memory(), "PATH=%s", folder);
    const char *words[] = {"/usr/bin/env", path,         test_program(), "run", quiet_rom(),
                           "-i",           ten_frames(), "--video",      mp4,   NULL};
    assert_fails(test_spawn(words), 2, "an MP4 needs ffmpeg");
    chmod(test_write(folder, "ffmpeg", "#!/bin/sh\necho no encoder >&2; exit 1\n"), 0700);
    assert_fails(test_spawn(words), 2, "ffmpeg failed (no encoder)");
    assert_false(g_file_test(mp4, G_FILE_TEST_EXISTS));
}

static void outputs_replace_those_of_an_earlier_run_and_nothing_else(void **state) {
    (void)state;
    static const char *const outputs[][2] = {{"--state", "b.json"},
                                             {"--screenshot", "b.png"},
                                             {"--video", "b.gif"},
                                             {"--video", "b.mp4"},
                                             {"--audio", "b.wav"}};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        const char *option = outputs[i][0], *path = test_write(folder, outputs[i][1], "{\"mine\": 1}");
        assert_fails(test_run("run", quiet_rom(), "-i", ten_frames(), option, path), 2, "--force");
        assert_string_equal(test_read_text(path), "{\"mine\": 1}");
        assert_int_equal(test_run("run", quiet_rom(), "-i", ten_frames(), option, path, "--force").status, 0);
        assert_int_equal(test_run("run", quiet_rom(), "-i", ten_frames(), option, path).status, 0);
    }
}

static void play_replaces_only_its_own_unedited_page(void **state) {
    (void)state;
    const char *rom = quiet_rom(), *page = in_folder("index.html");
    assert_int_equal(test_run("play", rom, "-o", page, "--title", "<b>&{{rom}}").status, 0);
    assert_contains(test_read_text(page), "<title>&lt;b&gt;&amp;{{rom}}</title>");
    assert_int_equal(test_run("play", rom, "-o", page).status, 0);
    assert_contains(test_read_text(page), "<title>TEST</title>");
    test_write(folder, "index.html", pool_printf(test_memory(), " %s", test_read_text(page)));
    assert_fails(test_run("play", rom, "-o", page), 2, "--force");
    assert_int_equal(test_run("play", rom, "-o", page, "--force").status, 0);
}

static void play_with_no_output_opens_the_page(void **state) {
    (void)state;
    chmod(test_write(folder, "xdg-open", "#!/bin/sh\necho \"opening $1\" >&2\n"), 0700);
    Pool *memory = test_memory();
    TestResult result = test_spawn(
        (const char *[]){"/usr/bin/env", "-i", pool_printf(memory, "HOME=%s", folder),
                         pool_printf(memory, "PATH=%s", folder), test_program(), "play", quiet_rom(), NULL});
    const char *page = in_folder(".cache/cartwright-pages/TEST.html");
    assert_contains(result.err, pool_printf(memory, "opening %s\n", page));
    assert_contains(test_read_text(page), "<canvas");
}

int main(void) {
    folder = test_folder();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_conformance_case_reaches_its_state_and_screen),
        cmocka_unit_test(a_project_and_its_rom_give_the_frozen_state),
        cmocka_unit_test(a_saved_game_can_be_put_in),
        cmocka_unit_test(a_crash_or_a_hang_is_status_1_with_its_place),
        cmocka_unit_test(bad_input_is_named_and_loses_nothing),
        cmocka_unit_test(the_name_chooses_the_kind_of_video),
        cmocka_unit_test(outputs_replace_those_of_an_earlier_run_and_nothing_else),
        cmocka_unit_test(play_replaces_only_its_own_unedited_page),
        cmocka_unit_test(play_with_no_output_opens_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
