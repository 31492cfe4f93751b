/* What the black-box search learns of a game, checked against what the game's descriptor says. */
#include "cartwright/game_info.h"
#include "playtest/black_box/black_box.h"
#include "playtest/playtest.h"
#include "playtest/softlocks.h"
#include "support/lock_rom.h"
#include "support/playtests.h"

#include <string.h>

enum { COUNT_BYTE = LOCK_COUNT - 0xC000, LEARNING_FRAMES = 120000, MOST_FRAMES = 4000000 };

/* Seven scenes, with puzzles and a battle. */
static const char *tiny_game(void) {
    static const char *rom;
    if (!rom) {
        const char *folder = test_join(test_folder(), "game");
        assert_int_equal(
            test_run("generate", "--seed", "2", "--scenes", "7", "--no-proof", "--no-pictures", "-o", folder)
                .status,
            0);
        rom = test_join(folder, "game.gb");
    }
    return rom;
}

static Playtest *start(const cw_buffer *rom, int jobs) {
    cw_error error;
    Playtest *test = cw_playtest_new(rom->data, rom->size,
                                     &(cw_playtest_options){.cells = CW_CELLS_MACHINE, .jobs = jobs}, &error);
    assert_ok(test, error);
    return test;
}

static void a_trace_tells_reads_from_writes(void **state) {
    (void)state;
    cw_buffer rom = lock_rom(LOCK_OPENS);
    g_autoptr(cw_emu) emu = cw_emu_new(rom.data, rom.size, CW_MODEL_AUTO, NULL);
    g_autofree EmuTrace *trace = g_new0(EmuTrace, 1);
    emu_set_trace(emu, trace);
    cw_emu_step(emu, 4, 0);
    assert_int_equal(trace->bytes[0].use, TRACE_WRITTEN);
    assert_int_equal(trace->bytes[COUNT_BYTE].use, TRACE_READ);
    trace_clear(trace);
    cw_emu_step(emu, 4, CW_BUTTON_UP);
    assert_int_equal(trace->count, 1);
    assert_int_equal(trace->bytes[COUNT_BYTE].use, TRACE_READ | TRACE_WRITTEN);
    assert_int_equal(trace->bytes[COUNT_BYTE].before, 0);
    assert_int_equal(work_ram(emu)[COUNT_BYTE], 1);
}

static void a_trace_changes_nothing(void **state) {
    (void)state;
    const cw_buffer *rom = test_read(tiny_game());
    g_autoptr(cw_emu) plain = cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, NULL);
    g_autoptr(cw_emu) traced = cw_emu_clone(plain);
    g_autofree EmuTrace *trace = g_new0(EmuTrace, 1);
    g_autofree uint8_t *first = g_malloc(cw_emu_snapshot_bound(plain)),
                       *second = g_malloc(cw_emu_snapshot_bound(plain));
    emu_set_trace(traced, trace);
    Rng random = {1};
    for (int step = 0; step < 2000; step++) {
        unsigned buttons = 1U << rng_below(&random, 8);
        cw_emu_step(plain, 5, buttons);
        cw_emu_step(traced, 5, buttons);
        size_t size = cw_emu_snapshot(plain, first);
        assert_int_equal(cw_emu_snapshot(traced, second), size);
        assert_true(!memcmp(first, second, size));
    }
    assert_true(trace->count > 500);
}

static unsigned byte_of(const cw_game_info *info, cw_game_field field) {
    return cw_game_info_address(info, field) - (unsigned)CW_GAME_RAM_START;
}

static Playtest *play_to_the_goal(const cw_buffer *rom) {
    Playtest *test = start(rom, 2);
    while (!cw_playtest_get_status(test).goal_reached && test->search->frames < MOST_FRAMES)
        cw_playtest_run(test, 1);
    assert_true(cw_playtest_get_status(test).goal_reached);
    return test;
}

static void it_wins_and_learns_what_the_bytes_are_for(void **state) {
    (void)state;
    const cw_buffer *rom = test_read(tiny_game());
    g_autoptr(Playtest) test = play_to_the_goal(rom);

    const MachineModel *model = black_box_model(test->search);
    cw_game_info *info = cw_game_info_read(rom->data, rom->size, NULL);
    assert_true(model->roles->bytes[byte_of(info, CW_GAME_X)].flags & BYTE_POSITION);
    assert_true(model->roles->bytes[byte_of(info, CW_GAME_Y)].flags & BYTE_POSITION);
    assert_in_range(model->position->len, 2, 6);
    assert_true(byte_set_has(&model->gait, byte_of(info, CW_GAME_DIRECTION)));
    assert_false(model_is_progress(model, byte_of(info, CW_GAME_SCENE)));
    assert_in_range(model->rooms->len, 7, cw_game_info_scene_count(info) + 2);
    size_t first = byte_of(info, CW_GAME_VARIABLES), variables = 0;
    for (size_t i = 0; i < cw_game_info_variable_count(info); i++)
        variables += model_is_progress(model, (unsigned)(first + i));
    assert_true(2 * variables > model->progress->len);
    cw_game_info_free(info);
    /* Most steps lead to a state that is known. */
    assert_true(cw_playtest_get_status(test).cells < test->search->frames / STEP_FRAMES / 5);
}

static void assert_wins_through(const char *challenge, int seed) {
    const char *folder = test_folder(), *blueprint = test_join(folder, "plan.json");
    const char *text = pool_printf(
        test_memory(),
        "{\"seed\": %d, \"settings\": {\"battles\": \"none\"}, \"rooms\": [\"home\", \"shed\", \"lair\"],"
        "\"links\": [{\"from\": \"home\", \"to\": \"shed\"}, {\"from\": \"home\", \"to\": \"lair\", "
        "\"needs\": \"key\"}],"
        "\"keys\": [{\"id\": \"key\", \"in\": \"shed\"}], \"start\": \"home\", \"goal\": \"lair\","
        "\"actors\": [], \"side_quests\": [], \"challenges\": [{\"key\": \"key\", %s}]}",
        seed, challenge);
    assert_true(g_file_set_contents(blueprint, text, -1, NULL));
    const char *game = test_join(folder, "game");
    assert_int_equal(
        test_run("generate", "--blueprint", blueprint, "--no-proof", "--no-pictures", "-o", game).status, 0);
    g_autoptr(Playtest) test = play_to_the_goal(test_read(test_join(game, "game.gb")));
    /* Slabs that have sunk are no softlock, since Select brings them back. */
    g_autoptr(GArray) softlocks = softlocks_find(test->search, NULL, test->subject->emu, test->subject->goal);
    assert_int_equal(softlocks->len, 0);
}

/* A poke in either byte does no harm to the move that changes it, but a later move depends on it. */
static void it_solves_puzzles_whose_state_seems_not_to_matter(void **state) {
    (void)state;
    assert_wins_through("\"kind\": \"chimes\"", 3);
    assert_wins_through("\"kind\": \"crumble\", \"level\": 8", 4);
}

static void assert_same_search(const Search *one, const Search *other) {
    assert_int_equal(one->frames, other->frames);
    assert_int_equal(one->rounds, other->rounds);
    assert_int_equal(one->archive->found, other->archive->found);
    assert_memory_equal(one->archive->roles->bytes, other->archive->roles->bytes,
                        one->archive->roles->size * sizeof(ByteRole));
}

static void neither_threads_nor_the_descriptor_steer_it(void **state) {
    (void)state;
    const cw_buffer *rom = test_read(tiny_game());
    cw_buffer erased = {pool_copy(test_memory(), rom->data, rom->size), rom->size};
    enum { DESCRIPTOR = 0x150, DESCRIPTOR_BYTES = 45 };
    memset(erased.data + DESCRIPTOR, 0, DESCRIPTOR_BYTES);
    g_autoptr(Playtest) known = start(rom, 1), unknown = start(&erased, 3);
    assert_non_null(known->subject->knowledge);
    assert_null(unknown->subject->knowledge);
    cw_playtest_run(known, LEARNING_FRAMES);
    cw_playtest_run(unknown, LEARNING_FRAMES);
    assert_true(known->search->archive->found > 200);
    assert_same_search(known->search, unknown->search);
}

/* A real-time game: a tile changes in every frame, and Right must be held for 1,024 frames in all, which only
 * a register counts. Then comes `ending`. */
static cw_buffer restless_rom(const char *ending, size_t size) {
    enum { PROGRAM = 0x150 };
    static const char RUN[] = "\x3E\x01\xE0\xFF\xFB\x11\x00\x00" /* vertical blank interrupts on; de = 0 */
                              "\x76\x00\x21\x00\x98\x34"         /* wait: halt; the next tile */
                              "\x3E\x20\xE0\x00\xF0\x00\xE6\x01\x20\xF0" /* unless Right: wait */
                              "\x13\x7A\xFE\x04\x20\xEA";                /* ++de < 1024: wait */
    cw_buffer rom = lock_rom(LOCK_OPENS);
    memcpy(rom.data + PROGRAM, RUN, sizeof RUN - 1);
    memcpy(rom.data + PROGRAM + sizeof RUN - 1, ending, size);
    return rom;
}

static uint64_t frames_to_a_fault(const cw_buffer *rom, cw_cells cells, uint64_t most) {
    g_autoptr(Playtest) test =
        cw_playtest_new(rom->data, rom->size, &(cw_playtest_options){.cells = cells, .jobs = 1}, NULL);
    while (!cw_playtest_get_status(test).faults && test->search->frames < most)
        cw_playtest_run(test, 1);
    assert_int_equal(cw_playtest_get_status(test).faults, 1);
    return test->search->frames;
}

static void it_keeps_up_with_random_play_in_a_game_that_never_settles(void **state) {
    (void)state;
    cw_buffer rom = restless_rom("\xD3", 1);
    frames_to_a_fault(&rom, CW_CELLS_MACHINE, 2 * frames_to_a_fault(&rom, CW_CELLS_NONE, MOST_FRAMES));
}

static void experiments_go_on_in_a_room_that_random_play_found(void **state) {
    (void)state;
    static const char NEW_ROOM[] = "\xAF\xE0\x40\x21\x00\x98"          /* screen off */
                                   "\x3E\x55\x22\xCB\x54\x28\xFB"      /* fill the tile map */
                                   "\x3E\x91\xE0\x40\x76\x00\x18\xFC"; /* screen on; halt for ever */
    cw_buffer rom = restless_rom(NEW_ROOM, sizeof NEW_ROOM - 1);
    g_autoptr(Playtest) test = start(&rom, 1);
    cw_playtest_run(test, 3 * (uint64_t)LEARNING_FRAMES);
    const GPtrArray *rooms = black_box_model(test->search)->rooms;
    assert_int_equal(rooms->len, 2);
    assert_true(((const Room *)rooms->pdata[1])->surveys > 0);
}

/* The first is of a search that had no trace, and the second has the roles that a trace gives. */
static void frozen_archives_resume(void **state) {
    (void)state;
    static const char *const NAMES[] = {"archive-machine-1.cwa", "archive-traced-1.cwa"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        cw_buffer rom = lock_rom(LOCK_CRASHES);
        cw_playtest_options options = {.resume = test_join(test_source_path("tests/frozen"), NAMES[i])};
        cw_error error;
        g_autoptr(Playtest) test = cw_playtest_new(rom.data, rom.size, &options, &error);
        assert_ok(test, error);
        cw_playtest_status before = cw_playtest_get_status(test);
        assert_true(before.frames > 0 && before.cells > 1);
        assert_true(test->search->archive->groups->len > 1);
        cw_playtest_run(test, 15000);
        assert_int_equal(cw_playtest_get_status(test).faults, 1);
        cw_files *report = cw_playtest_report(test, 0, &error);
        assert_ok(report, error);
        cw_files_free(report);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_tells_reads_from_writes),
        cmocka_unit_test(a_trace_changes_nothing),
        cmocka_unit_test(it_wins_and_learns_what_the_bytes_are_for),
        cmocka_unit_test(it_solves_puzzles_whose_state_seems_not_to_matter),
        cmocka_unit_test(neither_threads_nor_the_descriptor_steer_it),
        cmocka_unit_test(it_keeps_up_with_random_play_in_a_game_that_never_settles),
        cmocka_unit_test(experiments_go_on_in_a_room_that_random_play_found),
        cmocka_unit_test(frozen_archives_resume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
