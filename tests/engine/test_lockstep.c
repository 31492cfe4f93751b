/* SDCC miscompiles some C, so the ROM must match the host build of the same rules, byte for byte and tick by
 * tick. `test_lockstep N` plays N games. */
#include "support/lockstep.h"
#include "support/random_game.h"
#include "support/test.h"

enum { USUAL_GAMES = 40, FRAMES = 10000 };

static int games = USUAL_GAMES;

typedef struct {
    const uint8_t *rom;
    unsigned counts[WORLD_OPCODE_COUNT];
} Tally;

static void count_instruction(void *user, size_t address) {
    Tally *tally = user;
    tally->counts[tally->rom[address]]++;
}

static void random_scripts_run_alike_and_use_every_opcode(void **state) {
    (void)state;
    Tally tally = {0};
    for (int seed = 1; seed <= games; seed++) {
        cw_error error;
        g_autoptr(GbsProject) project = random_game(seed);
        g_autoptr(CompiledGame) game = cw_build(project, &error);
        assert_ok(game, error);
        tally.rom = game->bytes.data;
        g_autoptr(Lockstep) pair = lockstep_new(
            game, CW_MODEL_AUTO, &(WorldHooks){.instruction = count_instruction, .user = &tally});
        g_autoptr(cw_inputs) inputs = random_inputs(seed, FRAMES);
        lockstep_scramble(pair, seed);
        if (!lockstep_play_inputs(pair, inputs))
            fail_msg("game %d, %s", seed, pair->fault);
        assert_true(pair->comparisons > FRAMES / 4);
    }
    for (int opcode = 0; opcode < WORLD_OPCODE_COUNT; opcode++)
        if (tally.counts[opcode] < 5)
            fail_msg("%s ran only %u times", world_opcode_info(opcode)->name, tally.counts[opcode]);
}

/* Results go round the variables, and the pair is compared after each pass. */
static void arithmetic_agrees_on_every_pair_of_bytes(void **state) {
    (void)state;
    static const char *const operations[] = {"add", "sub", "mul", "div", "mod"};
    g_autoptr(GbsProject) project = gbs_project_new("Sums", 1);
    GbsScript *pass = gbs_loop(gbs_add_blank_scene(project, "Hall", 20, 18)->script);
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++) {
        const char *result = gbs_keep(project, "%zu", 10 + i);
        gbs_math_variable(pass, result, "set", "0");
        gbs_math_variable(pass, result, operations[i], "1");
    }
    gbs_set(gbs_then(gbs_if_compare(pass, "0", "<", "1")), "2", 1);
    gbs_set(gbs_then(gbs_if_compare(pass, "0", ">=", "1")), "2", 2);
    gbs_math(pass, "0", "add", 1);
    gbs_change(gbs_then(gbs_if_false(pass, "0")), GBS_INC_VALUE, "1");
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_AUTO, NULL);
    if (!lockstep_play(pair, 256 * 256 + 30, 0))
        fail_msg("%s", pair->fault);
    assert_int_equal(pair->world->state.variables[compiled_global_slot(game, "1")], 255);
    assert_true(pair->comparisons > 256 * 256);
}

static void a_difference_is_noticed(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Still", 1);
    gbs_add_blank_scene(project, "Hall", 20, 18);
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_AUTO, NULL);
    assert_true(lockstep_play(pair, 60, 0));
    pair->world->state.bodies[WORLD_PLAYER].frame ^= 1;
    assert_false(lockstep_play(pair, 1, 0));
}

int main(int argc, char **argv) {
    games = argc > 1 ? (int)strtol(argv[1], NULL, 10) : games;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scripts_run_alike_and_use_every_opcode),
        cmocka_unit_test(arithmetic_agrees_on_every_pair_of_bytes),
        cmocka_unit_test(a_difference_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
