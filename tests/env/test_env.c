/* The environment's C interface. tests/python plays whole episodes through it. */
#include "base/file.h"
#include "base/rng.h"
#include "env/env.h"
#include "env/tiles.h"
#include "support/lock_rom.h"
#include "support/projects.h"
#include "support/test.h"

#include <string.h>

enum { LCDC = 0xFF40, SCY = 0xFF42, SCX = 0xFF43, BGP = 0xFF47, WY = 0xFF4A, WX = 0xFF4B, VBK = 0xFF4F };
enum { BCPS = 0xFF68, VIDEO = 0x8000, MAPS = 0x9800, VIDEO_END = 0xA000, SPRITES = 0xFE00, LCD_ON = 0x80 };

static cw_env *open_env(const char *path, cw_env_options options) {
    cw_error error;
    cw_env *env = cw_env_open(path, &options, &error);
    assert_ok(env, error);
    return env;
}

static const char *frozen_rom(void) {
    return test_source_path("tests/frozen/descriptor-1.gb");
}

static void put(cw_emu *emu, unsigned address, unsigned value) {
    cw_emu_write(emu, (uint16_t)address, (uint8_t)value);
}

/* Every palette shows colour N as shade N. */
static void set_plain_palettes(cw_emu *emu) {
    for (unsigned palette = 0; palette < 3; palette++)
        put(emu, BGP + palette, 0xE4);
    for (unsigned port = BCPS; port <= BCPS + 2; port += 2) {
        put(emu, port, 0x80);
        for (unsigned colour = 0; colour < 32; colour++) {
            unsigned grey = (31 - colour % 4 * 10) * 0x421;
            put(emu, port + 1, grey);
            put(emu, port + 1, grey >> 8);
        }
    }
}

/* Each tile has one colour, so its code says what the middle of its cell must show. */
static void scramble_screen(cw_emu *emu, Rng *random) {
    put(emu, LCDC, 0);
    set_plain_palettes(emu);
    for (unsigned bank = 0; bank <= cw_emu_is_colour(emu); bank++) {
        put(emu, VBK, bank);
        for (unsigned at = VIDEO, colour = 0; at < MAPS; at++) {
            colour = at % 16 ? colour : rng_below(random, 4);
            put(emu, at, colour >> at % 2 & 1 ? 0xFF : 0);
        }
        for (unsigned at = MAPS; at < VIDEO_END; at++)
            put(emu, at, rng_below(random, bank ? 0x80 : 0x100));
    }
    /* Ten sprites, as no more show on a line. They crowd a corner, to overlap each other and the edges. */
    unsigned corner = rng_percent(random, 50) ? 0 : 130;
    for (unsigned at = 0; at < 160; at++) {
        unsigned value =
            at % 4 < 2 ? corner + rng_below(random, 44) : rng_below(random, at % 4 == 2 ? 0x100 : 0x80);
        put(emu, SPRITES + at, at < 40 ? value : 0);
    }
    const unsigned ports[] = {SCX, SCY, WX, WY};
    for (size_t i = 0; i < G_N_ELEMENTS(ports); i++)
        put(emu, ports[i], rng_below(random, rng_percent(random, 30) ? 16 : 256));
    put(emu, LCDC, LCD_ON | rng_below(random, 0x80));
}

static void a_tile_is_what_the_middle_of_its_cell_shows(void **state) {
    (void)state;
    Rng random = rng_stream(1, "screens");
    static int shade_of_code[CW_TILE_CODES]; /* Plus 1. */
    int sprites = 0, codes = 0;
    g_auto(cw_buffer) rom = buffer_copy(lock_rom(LOCK_OPENS).data, lock_rom(LOCK_OPENS).size);
    rom.data[0x143] += 0x80; /* It asks for colour, */
    rom.data[0x14D] -= 0x80; /* and its header's checksum holds. */
    for (cw_model model = CW_MODEL_AUTO; model <= CW_MODEL_MONOCHROME; model++) {
        g_autoptr(cw_env) env = cw_env_new(rom.data, rom.size, &(cw_env_options){.model = model}, NULL);
        assert_int_equal(cw_emu_is_colour(cw_env_emu(env)), model == CW_MODEL_AUTO);
        for (int round = 0; round < TEST_SAMPLE(200, 40); round++) {
            cw_env_step(env, CW_ACTION_RESTART, NULL, NULL);
            scramble_screen(cw_env_emu(env), &random);
            TileGrid grid;
            uint8_t shades[CW_SCREEN_HEIGHT][CW_SCREEN_WIDTH];
            cw_env_observe(env, CW_OBSERVE_TILES, grid);
            cw_env_observe(env, CW_OBSERVE_SHADES, shades);
            for (int row = 0; row < CW_TILE_ROWS; row++) {
                for (int column = 0; column < CW_TILE_COLUMNS; column++) {
                    const int16_t *cell = grid[row][column];
                    int code = cell[1] ? cell[1] : cell[0], shade = shades[row * 8 + 4][column * 8 + 4];
                    assert_int_equal(code == 0, shade == 0);
                    if (!shade_of_code[code]) {
                        shade_of_code[code] = shade + 1;
                        codes++;
                    }
                    assert_int_equal(shade_of_code[code], shade + 1);
                    sprites += cell[1] != 0;
                }
            }
        }
    }
    assert_int_equal(codes, 1 + 3 * 4); /* Three colours, each flipped in four ways. */
    assert_true(sprites > 100);
}

static void tiles_follow_each_change_to_the_screen(void **state) {
    (void)state;
    Rng random = rng_stream(1, "changes");
    cw_buffer rom = lock_rom(LOCK_OPENS);
    g_autoptr(cw_env) env = cw_env_new(rom.data, rom.size, &(cw_env_options){0}, NULL);
    cw_emu *emu = cw_env_emu(env);
    scramble_screen(emu, &random);
    g_auto(cw_buffer) first = cw_env_snapshot(env);
    const unsigned ports[] = {SCX, SCY, WX, WY, LCDC};
    for (int round = 0; round < 500; round++) {
        TileGrid seen, fresh;
        cw_env_observe(env, CW_OBSERVE_TILES, seen);
        g_autoptr(cw_env) clone = cw_env_clone(env);
        cw_env_observe(clone, CW_OBSERVE_TILES, fresh);
        assert_memory_equal(seen, fresh, sizeof seen);
        if (round % 20 == 19)
            cw_env_restore(env, first.data, first.size, NULL);
        else if (round % 2)
            put(emu, VIDEO + rng_below(&random, VIDEO_END - VIDEO), rng_below(&random, 256));
        else
            put(emu, ports[rng_below(&random, G_N_ELEMENTS(ports))], LCD_ON | rng_below(&random, 0x80));
    }
}

static void threads_give_what_single_steps_give(void **state) {
    (void)state;
    enum { COUNT = 7, STEPS = 150 };
    g_autoptr(cw_env) first =
        open_env(projects_path("1.2"), (cw_env_options){.observation = CW_OBSERVE_TILES});
    cw_env *together[COUNT], *alone[COUNT];
    for (int i = 0; i < COUNT; i++) {
        together[i] = cw_env_clone(first);
        alone[i] = cw_env_clone(first);
    }
    cw_env_vector *vector = cw_env_vector_new(3);
    Rng random = rng_stream(1, "actions");
    TileGrid grids[COUNT], grid;
    for (int step = 0; step < STEPS; step++) {
        uint8_t actions[COUNT];
        cw_env_status statuses[COUNT], status;
        for (int i = 0; i < COUNT; i++)
            actions[i] =
                rng_percent(&random, 2) ? CW_ACTION_RESTART : (uint8_t)rng_below(&random, CW_ACTION_COUNT);
        cw_env_vector_step(vector, together, COUNT, actions, grids, sizeof *grids, statuses);
        for (int i = 0; i < COUNT; i++) {
            cw_env_step(alone[i], actions[i], grid, &status);
            assert_memory_equal(grid, grids[i], sizeof grid);
            assert_memory_equal(&status, &statuses[i], sizeof status);
        }
    }
    assert_memory_not_equal(grids[0], grids[1], sizeof grid);
    cw_env_vector_free(vector);
    for (int i = 0; i < COUNT; i++) {
        cw_env_free(together[i]);
        cw_env_free(alone[i]);
    }
}

static cw_env *open_lock(LockEnding ending, bool symbols, const char *goal) {
    const char *folder = test_folder(), *path = test_join(folder, "lock.gb");
    cw_buffer rom = lock_rom(ending);
    assert_true(file_write(path, rom.data, rom.size, NULL));
    if (symbols)
        test_write(folder, "lock.noi", test_read_text(test_source_path("tests/fixtures/lock.noi")));
    return open_env(path, (cw_env_options){.observation = CW_OBSERVE_RAM, .goal = goal});
}

/* Tries each direction from a snapshot, and keeps the one that turns the lock. */
static cw_env_status pick_lock(cw_env *env) {
    cw_env_status status;
    cw_env_step(env, CW_ACTION_NONE, NULL, &status);
    g_autofree uint8_t *ram = g_malloc(cw_env_observation_size(env, CW_OBSERVE_RAM));
    for (int turned = 0; turned < LOCK_LENGTH; turned++) {
        assert_false(status.terminated);
        g_auto(cw_buffer) before = cw_env_snapshot(env);
        cw_action action = CW_ACTION_RIGHT;
        do {
            assert_true(action <= CW_ACTION_DOWN && cw_env_restore(env, before.data, before.size, NULL));
            cw_env_step(env, action++, ram, &status);
        } while (ram[LOCK_COUNT - 0xC000] != turned + 1);
    }
    assert_int_equal(status.steps, 1 + LOCK_LENGTH);
    return status;
}

static void an_unknown_rom_plays_until_it_crashes(void **state) {
    (void)state;
    g_autoptr(cw_env) env = open_lock(LOCK_CRASHES, false, NULL);
    cw_env_status status = pick_lock(env);
    assert_true(status.terminated && status.progress == 0);
    assert_int_equal(status.scene, -1);
    assert_int_equal(cw_env_variable_count(env), 0);
    cw_env_step(env, CW_ACTION_RESTART, NULL, &status);
    assert_false(status.terminated);
}

static void symbols_give_scenes_and_variables(void **state) {
    (void)state;
    g_autoptr(cw_env) env = open_lock(LOCK_OPENS, true, "scene_vault");
    cw_env_status status = pick_lock(env);
    assert_true(status.terminated && status.reward == 1 && cw_env_uses_symbols(env));
    assert_string_equal(cw_env_scene_id(env, (size_t)status.scene), "scene_vault");
    g_autofree int16_t *values = g_new(int16_t, cw_env_variable_count(env));
    put(cw_env_emu(env), LOCK_COUNT + 2, 0xFE);
    put(cw_env_emu(env), LOCK_COUNT + 3, 0xFF);
    cw_env_read_variables(env, values);
    assert_int_equal(values[0], LOCK_LENGTH);
    assert_int_equal(values[1], -2);
}

static void the_frozen_snapshot_opens_and_damaged_ones_change_nothing(void **state) {
    (void)state;
    g_autoptr(cw_env) env = open_env(frozen_rom(), (cw_env_options){0});
    const cw_buffer *frozen = test_read(test_source_path("tests/frozen/environment-1.bin"));
    cw_error error;
    assert_ok(cw_env_restore(env, frozen->data, frozen->size, &error), error);
    for (size_t size = 0; size < frozen->size; size += 1 + size / 8) {
        g_autofree void *part = g_memdup2(frozen->data, size);
        assert_false(cw_env_restore(env, part, size, &error));
    }
    g_auto(cw_buffer) again = cw_env_snapshot(env);
    assert_int_equal(again.size, frozen->size);
    assert_memory_equal(again.data, frozen->data, again.size);
    g_autoptr(cw_env) other = open_lock(LOCK_OPENS, false, NULL);
    assert_false(cw_env_restore(other, frozen->data, frozen->size, &error));
    assert_contains(error.message, "another game");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_is_what_the_middle_of_its_cell_shows),
        cmocka_unit_test(tiles_follow_each_change_to_the_screen),
        cmocka_unit_test(threads_give_what_single_steps_give),
        cmocka_unit_test(an_unknown_rom_plays_until_it_crashes),
        cmocka_unit_test(symbols_give_scenes_and_variables),
        cmocka_unit_test(the_frozen_snapshot_opens_and_damaged_ones_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
