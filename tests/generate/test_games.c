/* Whole games, played on their ROMs. bench_generate and bench_solutions do the same for many more seeds. */
#include "base/files.h"
#include "cartwright/emu.h"
#include "cartwright/game_info.h"
#include "generate/generator.h"
#include "generate/output/output.h"
#include "support/game_audit.h"
#include "support/migration_audit.h"
#include "support/test.h"

enum { BOX_WAITING = 3, SETTLE_FRAMES = 40 };

static Game *make_game(const char *settings_file, uint64_t seed) {
    cw_error error;
    g_autoptr(cw_settings) settings = cw_settings_new();
    assert_ok(cw_settings_parse(settings, settings_file, strlen(settings_file), "test", &error), error);
    cw_generator *generator = cw_generator_new(settings, &error);
    assert_ok(generator, error);
    Game *game = cw_generate(generator, seed, &error);
    assert_ok(game, error);
    pool_adopt(test_memory(), generator, (GDestroyNotify)cw_generator_free);
    pool_adopt(test_memory(), game, (GDestroyNotify)cw_game_free);
    assert_ok(audit_lint(game, &error), error);
    assert_ok(audit_migration(game->project, &error), error);
    return game;
}

static Game *make_won_game(const char *settings_file, uint64_t seed) {
    cw_error error;
    Game *game = make_game(settings_file, seed);
    assert_ok(audit_proof(game, &error) && audit_win(game, &error), error);
    return game;
}

/* A battle counts once, whatever its poses. */
static int count_scenes(const Game *game) {
    int count = challenges_count(game->blueprint, FAMILY_BATTLE);
    for (int i = 0; i < game->project->scene_count; i++)
        count += !g_str_equal(game->project->scenes[i]->folder, "Battles");
    return count;
}

static void default_games_are_long_enough_and_won(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 2; seed++) {
        const Game *game = make_won_game("{}", seed);
        const ProofRoute *route = game->proof->solution;
        assert_in_range(count_scenes(game), 45, 130);
        assert_in_range(game->blueprint->region_count, 4, 5);
        assert_true(output_seconds(route->frames) >= 6 * 60);
        assert_in_range(output_first_tool_frame(game), 20 * 60, 120 * 60);
        assert_true(3 * route->backtrack_frames < route->frames);
    }
}

static void the_largest_requests_build_with_no_finding(void **state) {
    (void)state;
    assert_true(make_game("{\"size\": \"large\"}", 1)->blueprint->room_count >= 150);
    const Game *game =
        make_game("{\"scenes\": 400, \"gates\": 10, \"puzzles\": 300, \"battles\": 300}", G_MAXUINT64);
    assert_true(game->project->variable_count <= GBS_GLOBAL_COUNT);
}

static void the_solution_wins_on_both_judges(void **state) {
    (void)state;
    cw_error error;
    const Game *game = make_won_game("{\"scenes\": 7}", 4);
    assert_ok(audit_judged_win(game, JUDGE_GAMBATTE, JUDGE_COLOUR, &error), error);
    assert_ok(audit_judged_win(game, JUDGE_MGBA, JUDGE_MONOCHROME, &error), error);
}

static void *files_of_a_game(void *generator) {
    g_autoptr(cw_game) game = cw_generate(generator, 5, NULL);
    cw_game_prove(game);
    return cw_game_files(game, CW_GAME_EVERYTHING, NULL);
}

static void a_seed_gives_the_same_bytes_on_any_thread(void **state) {
    (void)state;
    cw_error error;
    g_autoptr(cw_settings) settings = cw_settings_new();
    assert_true(cw_settings_set(settings, "size", "small", NULL));
    g_autoptr(cw_generator) generator = cw_generator_new(settings, NULL);
    GThread *other = g_thread_new("other", files_of_a_game, generator);
    g_autoptr(cw_files) first = files_of_a_game(generator), second = g_thread_join(other);
    assert_ok(audit_same_files(first, second, &error), error);

    const char *folder = test_folder();
    assert_int_equal(test_run("generate", "--size", "small", "--seed", "5", "-o", folder).status, 0);
    g_autoptr(cw_files) written = files_new();
    for (size_t i = 0; i < cw_files_count(first); i++) {
        const cw_buffer *file = test_read(test_join(folder, cw_files_path(first, i)));
        files_add(written, cw_files_path(first, i), file->data, file->size);
    }
    assert_ok(audit_same_files(first, written, &error), error);
}

typedef struct {
    const Game *game;
    cw_emu *emu;
    cw_game_info *info;
} Console;

static const uint8_t *ram_of(const Console *console) {
    size_t size = 0;
    return cw_emu_memory(console->emu, CW_MEMORY_WORK, &size);
}

static size_t look(const Console *console, cw_game_field field) {
    return cw_game_info_value(console->info, field, ram_of(console));
}

static uint8_t variable(const Console *console, const char *id) {
    return cw_game_info_variables(console->info,
                                  ram_of(console))[compiled_global_slot(console->game->rom, id)];
}

static void press(const Console *console, unsigned button) {
    cw_emu_step(console->emu, 4, button);
    cw_emu_step(console->emu, SETTLE_FRAMES, 0);
}

static bool is_busy(const Console *console) {
    return look(console, CW_GAME_SCRIPT) || look(console, CW_GAME_CHANGING);
}

static bool is_in_menu(const Console *console) {
    const GbsPlace *place = compiled_place_at(console->game->rom, look(console, CW_GAME_SCRIPT) - 1);
    return look(console, CW_GAME_BOX) == BOX_WAITING && place && place->event &&
           place->event->command == GBS_MENU;
}

/* Presses A at every box and menu, until the player may walk. */
static void mash(const Console *console) {
    for (int presses = 0; is_busy(console); presses++) {
        assert_true(presses < 500);
        press(console, look(console, CW_GAME_BOX) == BOX_WAITING ? CW_BUTTON_A : 0);
    }
    cw_emu_step(console->emu, SETTLE_FRAMES, 0);
}

/* Plays the solution until it has come to that scene. */
static Console play_until(const Game *game, const GbsScene *scene) {
    const cw_buffer *rom = cw_rom_bytes(game->rom);
    Console console = {game,
                       pool_adopt(test_memory(), cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, NULL),
                                  (GDestroyNotify)cw_emu_free),
                       pool_adopt(test_memory(), cw_game_info_read(rom->data, rom->size, NULL),
                                  (GDestroyNotify)cw_game_info_free)};
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(cw_game_solution(game), &count);
    for (size_t i = 0; i < count; i++)
        for (uint32_t frame = 0; frame < steps[i].frames; frame++) {
            cw_emu_step(console.emu, 1, steps[i].buttons);
            if (i > 0 && look(&console, CW_GAME_SCENE) == (size_t)scene->index)
                return console;
        }
    fail_msg("the solution never enters %s", scene->name);
    return console;
}

static const Game *small_game(void) {
    static const Game *game;
    return game = game ? game : make_won_game("{\"size\": \"small\"}", 2);
}

static int last_battle(const Game *game) {
    return game->blueprint->rooms[game->blueprint->goal].challenge;
}

static const GbsScene *last_battle_scene(const Game *game) {
    return gbs_resolve_scene(
        game->project, pool_printf(test_memory(), "Battle: %s", game->cast->premise->villain->name), NULL);
}

static void continue_restores_everything(void **state) {
    (void)state;
    const Game *game = small_game();
    const GbsScene *lair = game->scenes[game->blueprint->goal].scene;
    Console console = play_until(game, lair);
    mash(&console);
    static const unsigned saving[] = {CW_BUTTON_START, CW_BUTTON_DOWN, CW_BUTTON_DOWN, CW_BUTTON_DOWN,
                                      CW_BUTTON_A};
    for (size_t i = 0; i < G_N_ELEMENTS(saving); i++)
        press(&console, saving[i]);
    mash(&console);
    size_t count = cw_game_info_variable_count(console.info), x = look(&console, CW_GAME_X),
           y = look(&console, CW_GAME_Y);
    const uint8_t *before =
        pool_copy(test_memory(), cw_game_info_variables(console.info, ram_of(&console)), count);

    cw_emu_reset(console.emu);
    cw_emu_step(console.emu, 300, 0);
    assert_int_equal(variable(&console, game->variables->found[0]), 0);
    static const unsigned continuing[] = {CW_BUTTON_START, CW_BUTTON_DOWN, CW_BUTTON_A, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(continuing); i++)
        press(&console, continuing[i]);
    assert_false(is_busy(&console));
    assert_int_equal(look(&console, CW_GAME_SCENE), lair->index);
    assert_int_equal(look(&console, CW_GAME_X), x);
    assert_int_equal(look(&console, CW_GAME_Y), y);
    assert_int_equal(variable(&console, game->variables->found[0]), 1);
    assert_memory_equal(cw_game_info_variables(console.info, ram_of(&console)), before, count);
    for (unsigned button = CW_BUTTON_SELECT; button <= CW_BUTTON_START; button <<= 1) {
        press(&console, button);
        assert_true(look(&console, CW_GAME_BOX));
        mash(&console);
    }
}

static void the_map_opens_turns_and_closes(void **state) {
    (void)state;
    const Game *game = small_game();
    const GbsScene *lair = game->scenes[game->blueprint->goal].scene;
    Console console = play_until(game, lair);
    mash(&console);
    size_t x = look(&console, CW_GAME_X), y = look(&console, CW_GAME_Y);
    static const unsigned opening[] = {CW_BUTTON_START, CW_BUTTON_DOWN, CW_BUTTON_A, 0, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(opening); i++)
        press(&console, opening[i]);
    size_t page = look(&console, CW_GAME_SCENE);
    assert_true(g_str_has_prefix(game->project->scenes[page]->name, "Map "));
    press(&console, CW_BUTTON_LEFT);
    assert_int_equal(look(&console, CW_GAME_SCENE), page - 1);
    press(&console, CW_BUTTON_B);
    assert_false(is_busy(&console));
    assert_int_equal(look(&console, CW_GAME_SCENE), lair->index);
    assert_int_equal(look(&console, CW_GAME_X), x);
    assert_int_equal(look(&console, CW_GAME_Y), y);
}

static void losing_sends_the_hero_back_with_every_key(void **state) {
    (void)state;
    const Game *game = small_game();
    Console console = play_until(game, last_battle_scene(game));
    mash(&console);
    assert_int_equal(variable(&console, game->variables->solved[last_battle(game)]), 0);
    assert_int_equal(
        look(&console, CW_GAME_SCENE),
        game->scenes[progression_zone(game->progression, game->blueprint->goal)->entry].scene->index);
    for (int key = 0; key < game->blueprint->key_count; key++)
        assert_int_equal(variable(&console, game->variables->found[key]), 1);
}

/* The spoiler's moves come from duel.c and the battle from battle.c, which must agree. */
static void the_spoilers_moves_win_the_last_battle(void **state) {
    (void)state;
    const Game *game = small_game();
    const char *solution = game->solutions[last_battle(game)],
               *won = game->variables->solved[last_battle(game)];
    g_auto(cw_buffer) spoiler = output_spoiler(game);
    assert_contains(pool_strndup(test_memory(), (char *)spoiler.data, spoiler.size), solution);
    const char *menu[] = {"Attack", "Guard", game->cast->keys[0].item->label,
                          game->cast->keys[1].item->label};
    g_auto(GStrv) moves =
        g_regex_split_simple("[,.] ?", strstr(solution, "Choose ") + strlen("Choose "), 0, 0);
    Console console = play_until(game, last_battle_scene(game));
    for (char **move = moves; *move && **move; move++) {
        assert_int_equal(variable(&console, won), 0);
        for (int presses = 0; !is_in_menu(&console); presses++) {
            assert_true(presses < 100);
            press(&console, look(&console, CW_GAME_BOX) == BOX_WAITING ? CW_BUTTON_A : 0);
        }
        for (size_t item = 0; item < G_N_ELEMENTS(menu) && !g_str_equal(menu[item], *move); item++)
            press(&console, CW_BUTTON_DOWN);
        press(&console, CW_BUTTON_A);
    }
    for (int presses = 0; presses < 100 && !is_in_menu(&console) && !variable(&console, won); presses++)
        press(&console, look(&console, CW_GAME_BOX) == BOX_WAITING ? CW_BUTTON_A : 0);
    assert_int_equal(variable(&console, won), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(default_games_are_long_enough_and_won),
        cmocka_unit_test(the_largest_requests_build_with_no_finding),
        cmocka_unit_test(the_solution_wins_on_both_judges),
        cmocka_unit_test(a_seed_gives_the_same_bytes_on_any_thread),
        cmocka_unit_test(continue_restores_everything),
        cmocka_unit_test(the_map_opens_turns_and_closes),
        cmocka_unit_test(losing_sends_the_hero_back_with_every_key),
        cmocka_unit_test(the_spoilers_moves_win_the_last_battle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
