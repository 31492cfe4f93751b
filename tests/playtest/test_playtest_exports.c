/* Projects of GB Studio 4 with their exported ROMs. The ROMs here are stand-ins: each frame they write a list
 * of bytes, at the addresses where the symbol file says that the engine keeps its state. */
#include "cartwright/check.h"
#include "gbs/build/build.h"
#include "playtest/know/studio_vm.h"
#include "playtest/know/variables.h"
#include "support/playtests.h"

#include <string.h>

enum {
    ROM_SIZE = 0x8000,
    ENTRY = 0x100,
    PROGRAM = 0x150,
    WRITES = 0x200,
    HEADER = 0x134,
    HEADER_SUM = 0x14D
};
enum { DOOR = 0x4000, VAULT = 0x4010, INPUT_SCRIPT = 0x5000, SPIRAL_SCRIPT = 0x5100, CAT_SCRIPT = 0x5200 };
enum { SCENE = 0xC000, WINDOW = 0xC006, TEXT = 0xC010, SCENE_STACK = 0xC200, STACK_TOP = 0xC240 };
enum { THREADS = 0xC250, FIRST_THREAD = 0xC380, FREE_THREAD = 0xC382, TILE_MAP = 0x9800 };

static const char MORE_SYMBOLS[] =
    "DEF _scene_stack 0xC200\nDEF _scene_stack_ptr 0xC240\nDEF _CTXS 0xC250\n"
    "DEF _first_ctx 0xC380\nDEF _free_ctxs 0xC382\nDEF _script_input_2 0x15000\n"
    "DEF _script_spiral 0x15100\nDEF _actor_cat_interact 0x15200\n";

static const char PROJECT[] =
    "{'name': 'The Cat''s Café 2', '_version': 'VERSION', '_release': '4', 'settings': {'startSceneId': "
    "'door'},"
    " 'variables': [{'id': '12', 'name': 'Days'}],"
    " 'customEvents': [{'id': 'spiral', 'name': 'Spiral', 'symbol': 'script_spiral', 'variables': {'V0': {}},"
    "   'script': [{'id': 'again', 'command': 'EVENT_CALL_CUSTOM_EVENT',"
    "               'args': {'customEventId': 'spiral', '$variable[V0]$': 'V0'}}]}],"
    " 'scenes': [{'id': 'door', 'name': 'Door', 'symbol': 'scene_door', 'type': 'TOPDOWN', 'width': 20, "
    "'height': 18,"
    "   'script': [{'id': 'bind', 'command': 'EVENT_SET_INPUT_SCRIPT', 'args': {'input': ['start']}, "
    "'children':"
    "     {'true': [{'id': 'purr', 'command': 'EVENT_TEXT', 'args': {'text': 'Purr, $L1$ times.'}},"
    "               {'id': 'push', 'command': 'EVENT_SCENE_PUSH_STATE'},"
    "               {'id': 'pop', 'command': 'EVENT_SCENE_POP_STATE'}]}}],"
    "   'actors': [{'id': 'cat', 'name': 'Cat', 'symbol': 'actor_cat', 'x': 4, 'y': 4,"
    "     'startScript': [{'id': 'count', 'command': 'EVENT_INC_VALUE', 'args': {'variable': 'L3'}}],"
    "     'script': [{'id': 'hiss', 'command': 'EVENT_TEXT', 'args': {'text': 'Hiss $07$'}},"
    "                {'id': 'raw-1', 'command': 'EVENT_GBVM_SCRIPT', 'args': {'script': 'VM_IDLE'}},"
    "                {'id': 'call', 'command': 'EVENT_CALL_CUSTOM_EVENT', 'args': {'customEventId': "
    "'spiral'}}]}],"
    "   'triggers': [{'id': 'stairs', 'x': 9, 'y': 9, 'width': 2, 'height': 1, 'script': ["
    "     {'id': 'sleep', 'command': 'EVENT_INC_VALUE', 'args': {'variable': '12'}},"
    "     {'id': 'if', 'command': 'EVENT_IF', 'args': {'condition': {'type': 'gte', 'valueA':"
    "       {'type': 'variable', 'value': '12'}, 'valueB': {'type': 'number', 'value': 15}}}, 'children': "
    "{'true':"
    "       [{'id': 'go', 'command': 'EVENT_SWITCH_SCENE', 'args': {'sceneId': 'vault', 'x': 5, 'y': "
    "5}}]}}]}]},"
    "  {'id': 'vault', 'name': 'Vault', 'symbol': 'scene_vault', 'type': 'TOPDOWN', 'width': 20, 'height': "
    "18}]}";

typedef struct {
    uint8_t rom[ROM_SIZE];
    size_t end; /* of the writes */
    const char *symbols;
} StandIn;

static void write_byte(StandIn *game, unsigned address, unsigned value) {
    memcpy(&game->rom[game->end], (uint8_t[]){(uint8_t)(address >> 8), (uint8_t)address, (uint8_t)value}, 3);
    game->end += 3;
}

static void write_word(StandIn *game, unsigned address, unsigned value) {
    write_byte(game, address, value);
    write_byte(game, address + 1, value >> 8);
}

static void write_text(StandIn *game, unsigned address, const char *text) {
    for (; *text; text++)
        write_byte(game, address++, (uint8_t)*text);
}

/* A zero in place of an address ends a frame. */
static void pass_frames(StandIn *game, size_t frames) {
    game->end += frames;
}

static void run_script(StandIn *game, unsigned address) {
    write_word(game, THREADS, address);
    write_byte(game, THREADS + 2, 1);
}

static StandIn *new_game(void) {
    static const char CODE[] = "\x3E\x01\xE0\xFF\xFB\x21\x00\x02" /* interrupts on; hl = WRITES */
                               "\x76\x00"                         /* frame: halt */
                               "\x2A\xB7\x28\xFA"                 /* next: a zero ends the frame */
                               "\xFE\xFF\x28\x07"                 /* and FF the list */
                               "\x57\x2A\x5F\x2A\x12\x18\xF1"     /* write, and go to next */
                               "\x76\x00\x18\xFC";
    StandIn *game = pool_one(test_memory(), StandIn);
    uint8_t *rom = game->rom;
    rom[0x40] = 0xD9;
    memcpy(&rom[ENTRY], (uint8_t[]){0xC3, PROGRAM & 0xFF, PROGRAM >> 8}, 3);
    for (int i = HEADER; i < HEADER_SUM; i++)
        rom[HEADER_SUM] -= rom[i] + 1;
    memcpy(&rom[PROGRAM], CODE, sizeof CODE);
    g_strlcpy((char *)&rom[ROM_SIZE - 16], "KERNEL PANIC", 16);
    rom[DOOR] = rom[VAULT] = 20;
    rom[DOOR + 1] = rom[VAULT + 1] = 18;
    game->end = WRITES;
    game->symbols = "";
    write_word(game, STACK_TOP, SCENE_STACK);
    write_byte(game, WINDOW, CW_SCREEN_HEIGHT);
    write_byte(game, SCENE, 1);
    write_word(game, SCENE + 1, DOOR);
    pass_frames(game, 20);
    return game;
}

static void add_export(StandIn *game, const char *folder, const char *stem) {
    const char *path = pool_printf(test_memory(), "build/rom/%s", stem);
    game->rom[game->end] = 0xFF;
    test_write(folder, pool_printf(test_memory(), "%s.noi", path),
               pool_printf(test_memory(), "%s%s%s",
                           test_read_text(test_source_path("tests/fixtures/lock.noi")), MORE_SYMBOLS,
                           game->symbols));
    assert_true(file_write(pool_printf(test_memory(), "%s/%s.gb", folder, path), game->rom, ROM_SIZE, NULL));
}

static const char *write_project(const char *version) {
    g_autoptr(GString) text = g_string_new(PROJECT);
    g_strdelimit(text->str, "'", '"');
    g_string_replace(text, "\"\"", "'", 0);
    g_string_replace(text, "VERSION", version, 0);
    const char *folder = test_folder();
    test_write(folder, "cat.gbsproj", text->str);
    return folder;
}

static const char *export_game(StandIn *game) {
    const char *folder = write_project("4.0.0");
    add_export(game, folder, "game");
    return folder;
}

static PlaytestResult play(const char *folder) {
    return playtests_run(folder, NULL, "--no-videos --frames 8000");
}

static StandIn *winning_game(void) {
    StandIn *game = new_game();
    write_word(game, SCENE + 1, VAULT);
    return game;
}

static const char *crash(StandIn *game) {
    pass_frames(game, 30);
    write_word(game, SCENE + 1, 0x7777);
    write_text(game, TILE_MAP, "KERNEL PANIC");
    return export_game(game);
}

static void text_of_an_unlocked_script_is_reached(void **state) {
    (void)state;
    StandIn *game = new_game();
    write_text(game, TEXT, "Purr, 3 times.");
    write_byte(game, WINDOW, 112);
    PlaytestResult result = play(export_game(game));
    assert_int_equal(json_integer_value(playtests_at(result.report, "dialogue/reached")), 1);
    assert_string_equal(playtests_text(result.report, "dialogue/unreached/0/text"), "Hiss $07$");
}

static void menus_and_awaits_are_seen_in_the_running_scripts(void **state) {
    (void)state;
    StandIn *game = new_game();
    memcpy(&game->rom[CAT_SCRIPT], (uint8_t[]){VM_CHOICE, 3, 0, 0, 0, 1, 1, 0, 0, 1, 2}, 11);
    memcpy(&game->rom[INPUT_SCRIPT], (uint8_t[]){VM_INPUT_WAIT, CW_BUTTON_START}, 2);
    write_word(game, FIRST_THREAD, THREADS);
    write_byte(game, WINDOW, 112);
    run_script(game, CAT_SCRIPT + 5);
    pass_frames(game, 20);
    run_script(game, INPUT_SCRIPT);
    write_word(game, THREADS + 16, 0x0101); /* idle, and with the lock */
    write_byte(game, 0xC004, 1);
    const Subject *subject = subject_open(test_memory(), export_game(game), NULL, NULL);
    g_autoptr(cw_emu) emu = cw_emu_clone(subject->emu);
    cw_emu_step(emu, 30, 0);
    GameStatus here = subject->knowledge->locate(subject->knowledge, emu);
    assert_true(here.busy && here.waiting && here.choices == 3 && !here.awaited);
    cw_emu_step(emu, 20, 0);
    here = subject->knowledge->locate(subject->knowledge, emu);
    assert_true(here.waiting && !here.choices && here.awaited == CW_BUTTON_START);
}

static void slots_follow_gb_studio(void **state) {
    (void)state;
    static const char *const TITLES[] = {"variable 7", "\"Days\"", "local 3", "local 1", "local 0"};
    const Subject *subject = subject_open(test_memory(), export_game(new_game()), NULL, NULL);
    const VariableSlots *slots = variable_slots(test_memory(), subject);
    assert_int_equal(slots->count, G_N_ELEMENTS(TITLES));
    for (int i = 0; i < slots->count; i++)
        assert_string_equal(slots->titles[i], TITLES[i]);
}

static void assert_diagnosis(StandIn *game, const char *script, const char *event, const char *cause) {
    PlaytestResult result = play(crash(game));
    assert_int_equal(result.run.status, 1);
    assert_string_equal(playtests_text(result.report, "findings/0/scene"), "door");
    assert_contains(playtests_text(result.report, "findings/0/script"), script);
    assert_string_equal(playtests_text(result.report, "findings/0/event"), event);
    assert_contains(playtests_text(result.report, "findings/0/cause"), cause);
    assert_contains(result.run.out, script);
    assert_contains(result.run.out, cause);
}

static void a_crash_names_its_scene_script_event_and_cause(void **state) {
    (void)state;
    /* The script that overruns the stack ends where it ended before, and another runs after it. */
    for (int is_pop = 0; is_pop < 2; is_pop++) {
        StandIn *game = new_game();
        run_script(game, INPUT_SCRIPT + 9);
        write_word(game, FREE_THREAD, THREADS);
        pass_frames(game, 5);
        write_word(game, STACK_TOP, is_pop ? SCENE_STACK - 8 : 0x4009);
        pass_frames(game, 5);
        run_script(game, CAT_SCRIPT + 3);
        assert_diagnosis(game, "scene \"Door\", On Init", is_pop ? "pop" : "push",
                         is_pop ? "none was stored" : "than the scene stack holds");
    }
    StandIn *game = new_game();
    run_script(game, VAULT + 2); /* astray */
    write_word(game, STACK_TOP, 0x4009);
    assert_diagnosis(game, "scene \"Door\", On Init", "push", "than the scene stack holds");

    game = new_game();
    run_script(game, SPIRAL_SCRIPT + 3);
    write_word(game, THREADS + 8, 200);
    assert_diagnosis(game, "custom script \"Spiral\"", "again", "calls itself");

    game = new_game();
    game->symbols =
        "DEF GBVM$actor_cat_interact$hiss$door 0x15200\nDEF GBVM$actor_cat_interact$raw_1$door 0x15208\n"
        "DEF GBVM$actor_cat_interact$call$door 0x15210\n";
    run_script(game, CAT_SCRIPT + 0x10);
    assert_diagnosis(game, "actor \"Cat\", On Interact, event 2", "raw-1", "code of its own");
}

static void an_old_rom_beside_the_new_one_is_passed_over(void **state) {
    (void)state;
    static const char *const CASES[][3] = {{"4.2.0", "the-cats-cafe-2", "game"},
                                           {"4.0.0", "game", "the-cats-cafe-2"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const char *folder = write_project(CASES[i][0]);
        add_export(winning_game(), folder, CASES[i][1]);
        add_export(new_game(), folder, CASES[i][2]);
        if (i == 1) /* a copy that was named by hand */
            assert_int_equal(remove(test_join(folder, "build/rom/the-cats-cafe-2.noi")), 0);
        assert_int_equal(playtests_run(folder, NULL, "--no-videos --frames 4000 --goal Vault").run.status, 0);
    }
    const char *folder = write_project("4.2.0");
    add_export(new_game(), folder, "one");
    add_export(new_game(), folder, "other");
    assert_contains(play(folder).run.err, "several ROMs");
}

/* The project has faults that these tests are not about. */
static json_t *check(const char *folder, const char *routes) {
    TestResult run = test_run("check", folder, "--goal", "Vault", "--json", "--ignore",
                              "missing-reference,endless-recursion", "--witnesses", routes);
    return pool_adopt(test_memory(), jsonfile_parse(run.out, strlen(run.out), "output", NULL),
                      (GDestroyNotify)json_delete);
}

static void check_wins_on_the_export_and_still_says_unknown(void **state) {
    (void)state;
    const char *folder = export_game(winning_game()), *routes = test_join(test_folder(), "routes");
    json_t *report = check(folder, routes);
    assert_string_equal(playtests_text(report, "verdict"), "unknown");
    assert_contains(playtests_text(report, "reason"), "Won on build/rom/game.gb");
    assert_contains(playtests_text(report, "solution/words"), "2. \"Vault\"");
    assert_string_equal(test_read_text(test_join(routes, "solution.inputs")),
                        playtests_text(report, "solution/inputs"));
    assert_contains(test_run("check", folder, "--goal", "Vault").out,
                    "A way to win, confirmed on the ROM:\n  1. \"Door\"");
    assert_contains(test_run("check", folder).out, "Name a goal");
    assert_null(strstr(test_run("check", folder, "--goal", "Vault", "--lint-only").out, "Won on"));
    assert_int_equal(remove(test_join(folder, "build/rom/game.noi")), 0);
    assert_contains(test_run("check", folder, "--goal", "Vault").out, "could not be played");
}

static void check_says_where_play_ends(void **state) {
    (void)state;
    const char *routes = test_join(test_folder(), "routes");
    json_t *report = check(crash(new_game()), routes);
    assert_string_equal(playtests_text(report, "verdict"), "unknown");
    assert_contains(playtests_text(report, "reason"),
                    "Not won on build/rom/game.gb. Play got as far as \"Door\"");
    assert_null(json_object_get(report, "solution"));
    assert_string_equal(playtests_text(report, "play/scene"), "door");
    assert_contains(playtests_text(report, "play/obstacles/0"),
                    "It needs \"Days\" >= 15, and play got no closer than 0.");
    assert_string_equal(playtests_text(report, "findings/0/code"), "kernel-panic");
    assert_true(g_file_test(test_join(routes, "furthest.inputs"), G_FILE_TEST_EXISTS));
    assert_true(g_file_test(test_join(routes, "kernel-panic-1.inputs"), G_FILE_TEST_EXISTS));
}

static void count_progress(const char *doing, void *data) {
    assert_string_equal(doing, "proving");
    ++*(int *)data;
}

static void a_proof_tells_of_its_progress(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Proved", 1);
    GbsScene *hall = gbs_add_blank_scene(project, "Hall", 20, 18);
    gbs_add_door(hall, 0, 17, 4, 1, gbs_add_blank_scene(project, "End", 20, 18), 9, 9, GBS_DOWN);
    int calls = 0;
    cw_check_options options;
    cw_check_options_init(&options);
    options.on_progress = count_progress;
    options.progress_data = &calls;
    cw_check_free(cw_check(project, &options, NULL));
    assert_true(calls >= 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_of_an_unlocked_script_is_reached),
        cmocka_unit_test(menus_and_awaits_are_seen_in_the_running_scripts),
        cmocka_unit_test(slots_follow_gb_studio),
        cmocka_unit_test(a_crash_names_its_scene_script_event_and_cause),
        cmocka_unit_test(an_old_rom_beside_the_new_one_is_passed_over),
        cmocka_unit_test(check_wins_on_the_export_and_still_says_unknown),
        cmocka_unit_test(check_says_where_play_ends),
        cmocka_unit_test(a_proof_tells_of_its_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
