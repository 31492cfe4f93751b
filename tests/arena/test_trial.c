/* The trial event, and the cartridge that is made of one. */
#include "arena/api/handles.h"
#include "arena/judge/bot.h"
#include "arena/trial/event.h"
#include "cartwright/cartridge.h"
#include "run/battery.h"
#include "support/judge.h"
#include "support/lessons.h"
#include "support/lockstep.h"
#include "support/random_game.h"
#include "support/test.h"

#include <string.h>

#define GAME_OF_SKILL lessons_three_colours
#define SWARM                                                                                                \
    pool_printf(test_memory(), "%s\n%s", GAME_OF_SKILL,                                                      \
                "if collision(red, green) then split(blue)\nif collision(red, blue) then split(green)\n"     \
                "if collision(green, blue) then split(red)\n")

enum { FROZEN_BEST = 6, SECONDS = 10, ROUND_FRAMES = SECONDS * 60 + WORLD_TRIAL_GRACE_TICKS };

static const cw_rules *rules_of(const char *text) {
    return pool_adopt(test_memory(), cw_rules_parse(text, strlen(text), "rules", NULL),
                      (GDestroyNotify)cw_rules_free);
}

static CompiledGame *kept(CompiledGame *game) {
    assert_non_null(game);
    return pool_adopt(test_memory(), game, (GDestroyNotify)cw_rom_free);
}

/* Select plays the trial. Variable 2 counts the wins, and 3 the losses. */
static CompiledGame *trial_game(const ArenaRules *rules, int seconds, TrialGoal goal) {
    g_autoptr(GbsProject) project = gbs_project_new("Trial", 1);
    GbsScene *scene = gbs_add_blank_scene(project, "Hall", 20, 18);
    GbsScript *script = gbs_on_button(scene->script, GBS_BUTTON_SELECT);
    trial_add(script, "1", rules, seconds, goal);
    GbsEvent *passed = gbs_if_true(script, "1");
    gbs_change(gbs_then(passed), GBS_INC_VALUE, "2");
    gbs_change(gbs_else(passed), GBS_INC_VALUE, "3");
    return kept(cw_build(project, NULL));
}

static cw_inputs *inputs_for(const CompiledGame *game, bool wins) {
    for (int i = 0;; i++) {
        WorldInstruction instruction = world_decode(game->bytes.data, game->instructions[i].address);
        if (instruction.opcode == WORLD_OP_TRIAL)
            return trial_inputs(game->bytes.data, instruction.operands[1].value, wins);
    }
}

static void play(Lockstep *pair, unsigned frames, unsigned buttons) {
    if (!lockstep_play(pair, frames, buttons))
        fail_msg("%s", pair->fault);
}

static void tap(Lockstep *pair, unsigned button, unsigned pause) {
    play(pair, 2, button);
    play(pair, pause, 0);
}

static void the_same_buttons_win_every_attempt_on_other_emulators(void **state) {
    (void)state;
    const ArenaRules *rules = &rules_of(GAME_OF_SKILL)->set;
    TrialGoal goal;
    assert_true(trial_choose_goal(rules, 15, 1, &goal));
    const CompiledGame *game = trial_game(rules, 15, goal);
    g_autoptr(cw_inputs) win = inputs_for(game, true);
    g_autoptr(cw_inputs) loss = inputs_for(game, false);
    const cw_inputs *attempts[] = {win, loss, win};
    for (JudgeKind kind = 0; kind < JUDGE_KIND_COUNT; kind++) {
        Judge *core = judge_open(kind, game->bytes.data, game->bytes.size, JUDGE_MONOCHROME);
        for (unsigned i = 0; i < G_N_ELEMENTS(attempts); i++) {
            judge_step(core, 40 + i, 0);
            judge_step(core, 4, CW_BUTTON_SELECT);
            judge_play(core, attempts[i]);
        }
        assert_int_equal(judge_read(core, rom_symbol(game, "variable_2")), 2);
        assert_int_equal(judge_read(core, rom_symbol(game, "variable_3")), 1);
        judge_close(core);
    }
}

static void idling_loses_and_start_pauses(void **state) {
    (void)state;
    const ArenaRules *rules = &rules_of(GAME_OF_SKILL)->set;
    TrialGoal goal;
    assert_true(trial_choose_goal(rules, SECONDS, 2, &goal));
    const CompiledGame *game = trial_game(rules, SECONDS, goal);
    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_MONOCHROME, NULL);
    const WorldTrial *trial = &pair->world->trial;
    play(pair, 40, 0);
    tap(pair, CW_BUTTON_SELECT, 20);
    tap(pair, CW_BUTTON_A, 100);
    tap(pair, CW_BUTTON_START, 0);
    int steps = trial->arena.steps;
    play(pair, 500, 0);
    assert_int_equal(trial->arena.steps, steps);
    tap(pair, CW_BUTTON_START, ROUND_FRAMES);
    assert_int_equal(trial->round.stage, WORLD_TRIAL_OUT_OF_TIME);
    assert_int_equal(trial->arena.steps, SECONDS * ARENA_STEPS_PER_SECOND);
    assert_int_equal(trial->round.bar, 0);
    tap(pair, CW_BUTTON_A, 20);
    assert_int_equal(pair->world->state.variables[compiled_global_slot(game, "3")], 1);
}

static void a_target_out_of_reach_has_no_winning_inputs(void **state) {
    (void)state;
    assert_null(inputs_for(trial_game(&rules_of(GAME_OF_SKILL)->set, 5, (TrialGoal){1, 200}), true));
    TrialGoal goal;
    assert_false(trial_choose_goal(&rules_of("if breach(red) then punish()")->set, SECONDS, 1, &goal));
}

static void random_rules_run_alike_on_the_rom_and_the_host(void **state) {
    (void)state;
    Rng dice = rng_stream(1, "rules");
    for (int count = 1; count <= ARENA_MAX_RULES; count += count < 16 ? 1 : 16) {
        ArenaRules rules = random_rules(&dice, count);
        const CompiledGame *game = trial_game(&rules, SECONDS, (TrialGoal){count, ARENA_MAX_SCORE});
        g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_MONOCHROME, NULL);
        lockstep_scramble(pair, (uint64_t)count);
        play(pair, 40, 0);
        tap(pair, CW_BUTTON_SELECT, 20);
        tap(pair, CW_BUTTON_A, 0);
        for (int frame = 0; frame < ROUND_FRAMES + 90; frame += 10)
            play(pair, 10, rng_below(&dice, 16));
        assert_int_equal(pair->world->trial.arena.steps, SECONDS * ARENA_STEPS_PER_SECOND);
        assert_true(pair->comparisons > 100);
    }
}

/* From power-on to the first step of a round. */
static void start_round(Lockstep *pair) {
    play(pair, 40, 0);
    while (pair->world->state.script.wait != WORLD_WAIT_TRIAL)
        tap(pair, CW_BUTTON_A, 40);
    tap(pair, CW_BUTTON_A, 0);
}

static void play_round(Lockstep *pair, BotSkill skill) {
    const WorldTrial *trial = &pair->world->trial;
    Bot player = bot_make(skill, 1);
    while (trial->round.stage == WORLD_TRIAL_RUNNING)
        play(pair, WORLD_TRIAL_STEP_TICKS, bot_buttons(&player, &trial->arena, &trial->terms.rules));
}

static void twelve_things_keep_thirty_steps_a_second_in_monochrome(void **state) {
    (void)state;
    const CompiledGame *game = kept(cw_rules_cartridge(rules_of(SWARM), "Swarm", 0, NULL));
    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_MONOCHROME, NULL);
    const WorldTrial *trial = &pair->world->trial;
    start_round(pair);
    pair->longest_delay = 0;
    int full = 0;
    for (unsigned frame = 0; trial->round.stage == WORLD_TRIAL_RUNNING; frame++) {
        play(pair, 1, CW_BUTTON_A | (frame / 50 % 3));
        full += trial->arena.things == WORLD_TRIAL_THINGS;
    }
    assert_int_equal(trial->arena.steps, 60 * ARENA_STEPS_PER_SECOND);
    assert_true(full > 45 * 60);
    assert_in_range(pair->longest_delay, 0,
                    2 * WORLD_TRIAL_STEP_TICKS); /* a burst of events is soon made up for */
}

static int best_after_power_on(const CompiledGame *game, const uint8_t *battery, size_t size) {
    g_autoptr(cw_emu) emu = cw_emu_new(game->bytes.data, game->bytes.size, CW_MODEL_MONOCHROME, NULL);
    assert_true(cw_emu_set_battery(emu, battery, size));
    for (int page = 0; page < 6; page++) {
        cw_emu_step(emu, 40, 0);
        cw_emu_step(emu, 2, CW_BUTTON_A);
    }
    assert_int_equal(cw_emu_read(emu, WORLD_STATE_ADDRESS + offsetof(WorldState, script.wait)),
                     WORLD_WAIT_TRIAL);
    return cw_emu_read(emu, (uint16_t)(rom_symbol(game, "world_trial") + offsetof(WorldRound, goal)));
}

static void the_high_score_outlasts_the_power_and_worse_rounds(void **state) {
    (void)state;
    const CompiledGame *game = kept(cw_rules_cartridge(rules_of(GAME_OF_SKILL), NULL, SECONDS, NULL));
    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_MONOCHROME, NULL);
    const WorldTrial *trial = &pair->world->trial;
    lockstep_scramble(pair, 1);
    start_round(pair);
    uint8_t first_start[WORLD_TRIAL_THINGS];
    memcpy(first_start, trial->arena.column, sizeof first_start);
    play_round(pair, BOT_LOOK_AHEAD);
    int best = trial->arena.score;
    assert_true(best > 2);
    play(pair, 60, 0);
    tap(pair, CW_BUTTON_A, 0);
    start_round(pair);
    assert_memory_not_equal(first_start, trial->arena.column, ARENA_USUAL_THINGS);
    play_round(pair, BOT_IDLE);
    assert_int_equal(trial->round.stage, WORLD_TRIAL_OUT_OF_TIME);

    size_t size = 0;
    const uint8_t *saved = cw_emu_battery(pair->emu, &size);
    uint8_t *battery = pool_copy(test_memory(), saved, size);
    assert_int_equal(best_after_power_on(game, battery, size), best);
    assert_int_equal(
        best_after_power_on(kept(cw_rules_cartridge(rules_of(SWARM), NULL, SECONDS, NULL)), battery, size),
        0);
    for (size_t i = 0; i < sizeof(WorldHighScore); i++) {
        battery[WORLD_HIGH_SCORE_OFFSET + i] ^= 4;
        assert_int_equal(best_after_power_on(game, battery, size), 0);
        battery[WORLD_HIGH_SCORE_OFFSET + i] ^= 4;
    }
    const cw_buffer *frozen = test_read(test_source_path("tests/frozen/high-score-1.sav"));
    assert_int_equal(best_after_power_on(game, frozen->data, frozen->size), FROZEN_BEST);
    g_autoptr(cw_emu) emu = cw_emu_new(game->bytes.data, game->bytes.size, CW_MODEL_AUTO, NULL);
    assert_int_equal(battery_kind(emu, frozen->data, frozen->size), BATTERY_OWN);
}

static void any_rules_and_title_fit_a_cartridge(void **state) {
    (void)state;
    static const char *const titles[] = {
        "",       "X",        "Été à la plage",
        "日本語", "\xFF\xFE", "A title that goes on and on, for far longer than any screen could ever hold"};
    Rng dice = rng_stream(1, "many");
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        cw_rules rules = {random_rules(&dice, ARENA_MAX_RULES)};
        for (int command = 0; i == 0 && command < RULE_COMMANDS;
             command++) /* one sentence, longer than a page */
            rules.set.list[command] = rule_make(ARENA_BREACH, rule_commands[command]);
        cw_error error;
        g_autoptr(CompiledGame) game = cw_rules_cartridge(&rules, titles[i], 0, &error);
        assert_ok(game, error);
        assert_int_equal(cw_rom_warning_count(game), 0);
    }
}

static void the_command_makes_the_same_cartridge_each_time(void **state) {
    (void)state;
    const char *folder = test_folder(), *rules = test_write(folder, "green-rush.rules", GAME_OF_SKILL);
    const char *first = test_join(folder, "a.gb"), *second = test_join(folder, "b.gb");
    assert_int_equal(test_run("rules", "cartridge", rules, "-o", first).status, 0);
    assert_int_equal(test_run("rules", "cartridge", rules, "-o", second, "--title", "Green Rush").status, 0);
    assert_memory_equal(test_read(first)->data, test_read(second)->data, test_read(first)->size);
    assert_string_equal((const char *)test_read(first)->data + 0x134, "GREEN RUSH");

    TestResult result =
        test_run("rules", "cartridge", test_write(folder, "none.rules", "# empty\n"), "-o", first);
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "none.rules: there are no rules");
    assert_int_equal(test_run("rules", "cartridge", rules, "-o", first, "--seconds", "100").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_buttons_win_every_attempt_on_other_emulators),
        cmocka_unit_test(idling_loses_and_start_pauses),
        cmocka_unit_test(a_target_out_of_reach_has_no_winning_inputs),
        cmocka_unit_test(random_rules_run_alike_on_the_rom_and_the_host),
        cmocka_unit_test(twelve_things_keep_thirty_steps_a_second_in_monochrome),
        cmocka_unit_test(the_high_score_outlasts_the_power_and_worse_rounds),
        cmocka_unit_test(any_rules_and_title_fit_a_cartridge),
        cmocka_unit_test(the_command_makes_the_same_cartridge_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
