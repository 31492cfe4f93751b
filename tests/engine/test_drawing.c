/* Whatever a script has done before, a still screen shows the state that the rules are in. */
#include "support/expected_screen.h"
#include "support/lockstep.h"
#include "support/random_game.h"
#include "support/test.h"

#include <string.h>

enum { GAMES = 24, FRAMES = 5000, LEAST_GAP = 120, WINDOW_X_REGISTER = 0xFF4B };

static const GbsAsset *worn_sheet(const GbsProject *project, const CompiledGame *game,
                                  const WorldState *state) {
    const WorldSheet *sheets =
        (const WorldSheet *)(game->bytes.data + world_address(world_game_of(game->bytes.data)->sheets));
    for (int i = 0;; i++) {
        g_autofree char *name =
            g_strdup_printf("%02X:%04X sprite_%d\n", sheets[state->player_sheet].tiles.bank,
                            sheets[state->player_sheet].tiles.offset, i);
        if (strstr(game->symbols, name))
            return project->assets[GBS_SPRITE].items[i];
    }
}

static bool is_plain(const WorldState *state) {
    const WorldView *view = &state->view;
    return !state->changes && !state->news && state->phase == WORLD_PLAYING && !view->fade.level &&
           state->script.wait != WORLD_WAIT_TRIAL && !(view->box.stage && view->box.avatar.bank);
}

static int check_game(uint64_t seed) {
    g_autoptr(GbsProject) project = random_game(seed);
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_MONOCHROME, NULL);
    g_autoptr(cw_inputs) inputs = random_inputs(seed, FRAMES);
    const WorldState *state = &pair->world->state;
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(inputs, &count);
    int checked = 0, still = 0;
    unsigned due = 0;
    lockstep_scramble(pair, seed);
    for (const cw_input_step *step = steps; step < steps + count; step++) {
        for (unsigned frame = 0; frame < step->frames; frame++) {
            unsigned comparisons = pair->comparisons;
            assert_true(lockstep_play(pair, 1, step->buttons));
            assert_int_not_equal(cw_emu_read(pair->emu, WINDOW_X_REGISTER), 166);
            still = is_plain(state) && pair->comparisons > comparisons ? still + 1 : 0;
            if (still < 2 || pair->frames < due)
                continue;
            g_autoptr(Pool) memory = pool_new();
            Picture expected =
                expected_screen(memory, project, game, state, worn_sheet(project, game, state));
            uint8_t shades[CW_SCREEN_PIXELS];
            cw_emu_screen_shades(pair->emu, shades);
            if (screen_differences(&expected, shades))
                fail_msg("game %d, frame %u: %d pixels are wrong", (int)seed, pair->frames,
                         screen_differences(&expected, shades));
            due = pair->frames + LEAST_GAP;
            checked++;
        }
    }
    return checked;
}

static void random_games_show_their_state_whatever_was_in_ram(void **state) {
    (void)state;
    int checked = 0;
    for (uint64_t seed = 1; seed <= GAMES; seed++)
        checked += check_game(seed);
    assert_true(checked > 15 * GAMES);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_games_show_their_state_whatever_was_in_ram)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
