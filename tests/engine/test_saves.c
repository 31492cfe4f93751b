/* The battery save: what it keeps, and what does not count as one. */
#include "cartwright/game_info.h"
#include "gbs/build/script.h"
#include "gbs/read/read.h"
#include "run/battery.h"
#include "support/judge.h"
#include "support/lockstep.h"
#include "support/snippet.h"
#include "support/test.h"

#include <string.h>

enum { BATTERY_BYTES = 0x2000 };

/* It loads a save if there is one. Select sets two variables, moves to the yard and saves; B forgets the
 * save. */
static GbsProject *saving_game(void) {
    cw_error error;
    const cw_buffer *file = test_read(test_source_path("tests/frozen/save-1.gbsproj"));
    GbsProject *project =
        gbs_read(file->data, file->size, "save-1", test_source_path("tests/fixtures/projects"), &error);
    assert_ok(project, error);
    return pool_adopt(test_memory(), project, (GDestroyNotify)cw_project_free);
}

static CompiledGame *build(const GbsProject *project) {
    cw_error error;
    CompiledGame *game = cw_build(project, &error);
    assert_ok(game, error);
    return pool_adopt(test_memory(), game, (GDestroyNotify)cw_rom_free);
}

static uint8_t *make_save(const CompiledGame *game) {
    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_MONOCHROME, NULL);
    assert_true(lockstep_play(pair, 60, 0) && lockstep_play(pair, 4, CW_BUTTON_SELECT) &&
                lockstep_play(pair, 90, 0));
    size_t size = 0;
    const uint8_t *battery = cw_emu_battery(pair->emu, &size);
    assert_int_equal(size, BATTERY_BYTES);
    return pool_copy(test_memory(), battery, size);
}

static void assert_restored(const CompiledGame *game, const uint8_t *work_ram) {
    const WorldState *state = (const WorldState *)(work_ram + WORLD_STATE_ADDRESS - CW_GAME_RAM_START);
    assert_int_equal(state->scene_index, 1);
    assert_int_equal(state->bodies[WORLD_PLAYER].x, 5);
    assert_int_equal(state->bodies[WORLD_PLAYER].y, 6);
    assert_int_equal(state->bodies[WORLD_PLAYER].direction, WORLD_LEFT);
    assert_int_equal(state->variables[compiled_global_slot(game, "7")], 200);
    assert_int_equal(state->variables[compiled_global_slot(game, "7") + 1], 9);
    assert_int_equal(state->variables[compiled_global_slot(game, "3")], 0);
}

/* Whether the game goes on from that battery. If not, it must start as if the battery were empty.
 * battery_kind must agree with the game. */
static bool continues(const CompiledGame *game, const uint8_t *battery) {
    g_autoptr(cw_emu) emu = cw_emu_new(game->bytes.data, game->bytes.size, CW_MODEL_MONOCHROME, NULL);
    assert_true(cw_emu_set_battery(emu, battery, BATTERY_BYTES));
    bool is_own = battery_kind(emu, battery, BATTERY_BYTES) == BATTERY_OWN;
    assert_int_equal(cw_emu_step(emu, 90, 0), CW_EMU_RUNNING);
    size_t size = 0;
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    const WorldState *state = (const WorldState *)(ram + WORLD_STATE_ADDRESS - CW_GAME_RAM_START);
    if (state->scene_index)
        assert_restored(game, ram);
    else
        assert_memory_equal(state->variables, (uint8_t[8]){0}, (size_t)game->variable_count);
    assert_int_equal(is_own, state->scene_index);
    return state->scene_index;
}

static void a_save_outlasts_the_power_on_both_mappers(void **state) {
    (void)state;
    for (int i = 0; i < 2 * JUDGE_KIND_COUNT; i++) {
        GbsProject *project = saving_game();
        project->settings.cart_type = i % 2 ? 0x03 : 0x1B;
        const CompiledGame *game = build(project);
        Judge *core = judge_open((JudgeKind)(i / 2), game->bytes.data, game->bytes.size, JUDGE_MONOCHROME);
        judge_step(core, 60, 0);
        judge_step(core, 4, CW_BUTTON_SELECT);
        judge_step(core, 90, 0);
        judge_reset(core);
        judge_step(core, 100, 0);
        assert_restored(game, judge_work_ram(core));
        judge_step(core, 4, CW_BUTTON_B);
        judge_reset(core);
        judge_step(core, 100, 0);
        assert_int_equal(judge_read(core, rom_symbol(game, "current_scene")), 0);
        judge_close(core);
    }
}

static void a_damaged_save_is_no_save(void **state) {
    (void)state;
    const CompiledGame *game = build(saving_game());
    uint8_t *save = make_save(game);
    size_t size = offsetof(WorldSave, variables) + (size_t)game->variable_count;
    assert_true(continues(game, save));
    for (size_t bit = 0; bit < 8 * size; bit++) {
        save[bit / 8] ^= 1 << bit % 8;
        assert_false(continues(game, save));
        save[bit / 8] ^= 1 << bit % 8;
    }
    uint8_t battery[BATTERY_BYTES];
    for (int fill = 0; fill <= 0xFF; fill += 0xFF) {
        for (size_t kept = 0; kept < size - 1; kept++) { /* the power failed while it was written */
            memset(battery, fill, sizeof battery);
            memcpy(battery, save, kept);
            assert_int_equal(continues(game, battery), !memcmp(battery, save, size));
        }
    }
}

static void a_save_of_another_game_is_no_save(void **state) {
    (void)state;
    const uint8_t *save = make_save(build(saving_game()));
    GbsProject *renamed = saving_game(), *rearranged = saving_game(), *reworded = saving_game();
    renamed->name = "Another game";
    assert_false(continues(build(renamed), save));
    rearranged->scenes[0]->id = "elsewhere";
    assert_false(continues(build(rearranged), save));

    reworded->scenes[0]->name = "Great hall";
    gbs_say(gbs_on_button(reworded->scenes[1]->script, GBS_BUTTON_A), "A new line.");
    assert_true(continues(build(reworded), save));
}

static void the_frozen_save_still_loads(void **state) {
    (void)state;
    const cw_buffer *frozen = test_read(test_source_path("tests/frozen/save-1.sav"));
    assert_int_equal(frozen->size, BATTERY_BYTES);
    assert_true(continues(build(saving_game()), frozen->data));
}

/* The ROM is an early release's, and only its descriptor is read. */
static void the_frozen_descriptor_still_reads(void **state) {
    (void)state;
    const cw_buffer *rom = test_read(test_source_path("tests/frozen/descriptor-1.gb"));
    g_autoptr(cw_emu) emu = cw_emu_new(rom->data, rom->size, CW_MODEL_MONOCHROME, NULL);
    cw_game_info *info = cw_game_info_read(rom->data, rom->size, NULL);
    assert_non_null(info);
    cw_emu_step(emu, 60, 0);
    cw_emu_step(emu, 90, CW_BUTTON_SELECT);
    size_t size = 0;
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    assert_string_equal(cw_game_info_title(info), "Saving");
    assert_string_equal(cw_game_info_scene_name(info, cw_game_info_value(info, CW_GAME_SCENE, ram)), "Yard");
    assert_int_equal(cw_game_info_value(info, CW_GAME_Y, ram), 6);
    assert_string_equal(cw_game_info_variable_id(info, 2), "hall.L1");
    assert_int_equal(cw_game_info_variables(info, ram)[2], 9);
    cw_game_info_free(info);

    cw_error error;
    assert_null(cw_game_info_read(rom->data, WORLD_BANK_SIZE, &error));
    assert_contains(error.message, "damaged or cut short");
}

static void a_file_is_told_from_a_save_of_the_game(void **state) {
    (void)state;
    const cw_buffer *rom = test_read(test_source_path("tests/frozen/descriptor-1.gb"));
    const uint8_t *save = test_read(test_source_path("tests/frozen/save-1.sav"))->data;
    const uint8_t *score = test_read(test_source_path("tests/frozen/high-score-1.sav"))->data;
    g_autoptr(cw_emu) ours = cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, NULL);
    size_t length = 0;
    assert_int_equal(battery_kind(ours, save, BATTERY_BYTES), BATTERY_OWN);
    const char *scene = battery_scene_name(ours, save, &length);
    assert_string_equal(pool_printf(test_memory(), "%.*s", (int)length, scene), "Yard");
    assert_int_equal(battery_kind(ours, save, BATTERY_BYTES - 1), BATTERY_WRONG_SIZE);
    assert_int_equal(battery_kind(ours, score, BATTERY_BYTES), BATTERY_FOREIGN);

    uint8_t file[BATTERY_BYTES + 48];
    static const struct {
        size_t at, size;
        uint8_t value;
        BatteryKind kind;
    } changes[] = {{BATTERY_BYTES, 48, 7, BATTERY_OWN},
                   {0, BATTERY_BYTES, 0x00, BATTERY_BLANK},
                   {0, BATTERY_BYTES, 0xFF, BATTERY_BLANK},
                   {0, offsetof(WorldSave, place), 0, BATTERY_BLANK},
                   {offsetof(WorldSave, variables), 1, 99, BATTERY_DAMAGED},
                   {offsetof(WorldSave, identity), 4, 99, BATTERY_FOREIGN},
                   {0, 20, 'x', BATTERY_UNRECOGNISED}};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        memcpy(file, save, BATTERY_BYTES);
        memset(file + changes[i].at, changes[i].value, changes[i].size);
        assert_int_equal(battery_kind(ours, file, sizeof file), changes[i].kind);
    }

    enum { RAM_SIZE_CODE = 0x149, EIGHT_KB = 2 };
    Snippet *code = snippet_new(CARTRIDGE_MBC5, 2, false);
    code->rom.data[RAM_SIZE_CODE] = EIGHT_KB;
    const cw_emu *theirs = snippet_start(code);
    assert_int_equal(battery_kind(theirs, file, BATTERY_BYTES), BATTERY_UNCHECKED);
    assert_int_equal(battery_kind(theirs, save, BATTERY_BYTES), BATTERY_FOREIGN);
    assert_int_equal(battery_kind(theirs, score, BATTERY_BYTES), BATTERY_FOREIGN);
    memset(file, 0, sizeof file);
    assert_int_equal(battery_kind(theirs, file, BATTERY_BYTES), BATTERY_BLANK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_outlasts_the_power_on_both_mappers),
        cmocka_unit_test(a_damaged_save_is_no_save),
        cmocka_unit_test(a_save_of_another_game_is_no_save),
        cmocka_unit_test(the_frozen_save_still_loads),
        cmocka_unit_test(a_file_is_told_from_a_save_of_the_game),
        cmocka_unit_test(the_frozen_descriptor_still_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
