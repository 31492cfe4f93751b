/* The public builder: what it makes runs as written, and each mistake is reported with its place. */
#include "base/rng.h"
#include "builder/arguments.h"
#include "cartwright/build.h"
#include "cartwright/check.h"
#include "cartwright/emu.h"
#include "cartwright/game_info.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

#define T CW_TEXT
#define N CW_NUMBER

typedef struct {
    cw_builder *builder;
    cw_scene *hall;
    cw_script *start, *talk;
} Game;

static const uint8_t BLANK[256 * 256];

static Game new_game(void) {
    Game game = {.builder = cw_builder_new("Test", "Tester")};
    cw_builder_add_picture(game.builder, CW_ASSET_BACKGROUND, "small", 160, 144, BLANK);
    cw_builder_add_picture(game.builder, CW_ASSET_BACKGROUND, "large", 256, 256, BLANK);
    cw_builder_add_file(game.builder, CW_ASSET_SPRITE, "cat",
                        test_source_path("examples/orchard/assets/sprites/cat.png"));
    cw_builder_set_player(game.builder, "cat");
    cw_builder_add_variable(game.builder, "steps");
    cw_builder_add_variable(game.builder, "coins");
    game.hall = cw_builder_add_scene(game.builder, "Hall", "small");
    cw_scene_set_start(game.hall, 4, 4, "right");
    game.start = cw_scene_script(game.hall);
    game.talk = cw_actor_script(cw_scene_add_actor(game.hall, "Tom", "cat", 6, 4, NULL));
    return game;
}

static cw_project *finish(Game game) {
    cw_error error;
    cw_project *project = cw_builder_finish(game.builder, &error);
    assert_ok(project, error);
    return pool_adopt(test_memory(), project, (GDestroyNotify)cw_project_free);
}

static void assert_refused(Game game, const char *words) {
    cw_error error;
    assert_null(cw_builder_finish(game.builder, &error));
    assert_contains(error.message, words);
}

static cw_rom *build(const cw_project *project) {
    cw_error error;
    cw_rom *rom = cw_build(project, &error);
    assert_ok(rom, error);
    if (cw_rom_warning_count(rom))
        fail_msg("%s", cw_rom_warning(rom, 0));
    return pool_adopt(test_memory(), rom, (GDestroyNotify)cw_rom_free);
}

static void a_built_game_runs_as_written_and_is_the_same_once_saved(void **state) {
    (void)state;
    Game game = new_game();
    cw_script_add(game.talk, "MENU", CW_ARGS(T("variable", "L1"), T("option1", "One"), T("option2", "Two")));
    cw_event *choice = cw_script_add(game.talk, "EVENT_SWITCH",
                                     CW_ARGS(T("variable", "L1"), N("value0", 2), N("value1", 1)));
    cw_script *first = cw_event_branch(choice, "true1");
    cw_script_add(first, "VARIABLE_MATH",
                  CW_ARGS(T("vectorX", "coins"), T("operation", "add"), N("value", 42)));
    cw_script_add(first, "TEXT", CW_ARGS(T("text", "$coins$ for $5"), T("text", "Café")));
    cw_script_add(first, "SWITCH_SCENE", CW_ARGS(T("sceneId", "Yard"), N("x", 30), N("y", 31)));
    cw_scene_set_ending(cw_builder_add_scene(game.builder, "Yard", "large"));
    cw_builder_set_colours(game.builder, (uint32_t[]){0xFFFFFF, 0xFF0000, 0x800000, 0});
    const cw_project *project = finish(game);
    const cw_buffer *rom = cw_rom_bytes(build(project));

    cw_emu *emu = cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, NULL);
    cw_game_info *info = cw_game_info_read(rom->data, rom->size, NULL);
    for (int press = 0; press < 4; press++) {
        cw_emu_step(emu, 100, 0);
        cw_emu_step(emu, 2, CW_BUTTON_A);
    }
    cw_emu_step(emu, 100, 0);
    size_t size = 0;
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    assert_true(cw_emu_is_colour(emu));
    assert_string_equal(cw_game_info_scene_name(info, cw_game_info_value(info, CW_GAME_SCENE, ram)), "Yard");
    assert_int_equal(cw_game_info_value(info, CW_GAME_X, ram), 30);
    for (size_t slot = 0; slot < cw_game_info_variable_count(info); slot++)
        assert_int_equal(cw_game_info_variables(info, ram)[slot] == 42,
                         !strcmp(cw_game_info_variable_id(info, slot), "1"));
    cw_game_info_free(info);
    cw_emu_free(emu);

    cw_check_report *report = cw_check(project, NULL, NULL);
    assert_int_equal(cw_check_verdict(report), CW_VERDICT_PROVED);
    cw_check_free(report);

    const char *folder = test_folder();
    assert_true(cw_project_save(project, folder, false, NULL));
    assert_contains(test_read_text(test_join(folder, "game.gbsproj")), "\"$01$ for $5\"");
    g_autoptr(GbsProject) reopened = cw_project_open(folder, NULL);
    assert_memory_equal(cw_rom_bytes(build(reopened))->data, rom->data, rom->size);
}

/* The lowest or highest value that the table allows. */
static cw_arg extreme(const GbsArgInfo *row, const char *key, bool is_high) {
    static const char *const names[] = {[GBS_ARG_WORD] = "if collision(player, red) then kill(red)",
                                        [GBS_ARG_LABEL] = "here",
                                        [GBS_ARG_TEXT] = "Hi",
                                        [GBS_ARG_DIRECTION] = "up",
                                        [GBS_ARG_BUTTONS] = "b",
                                        [GBS_ARG_READS] = "coins",
                                        [GBS_ARG_WRITES] = "L3",
                                        [GBS_ARG_UPDATES] = "steps",
                                        [GBS_ARG_ACTOR] = "Tom",
                                        [GBS_ARG_SCENE] = "Hall",
                                        [GBS_ARG_SPRITE] = "cat",
                                        [GBS_ARG_AVATAR] = "cat",
                                        [GBS_ARG_SONG] = "tune",
                                        [GBS_ARG_CUSTOM_EVENT] = NULL};
    if (row->words && is_high)
        return (cw_arg)T(key, strrchr(row->words, ' ') + 1);
    if (!argument_is_number(row))
        return (cw_arg)T(key, row->word ? row->word : names[row->kind]);
    return (cw_arg)N(key, !is_high                    ? row->least
                          : row->kind == GBS_ARG_FLAG ? 1
                          : row->is_tile              ? 17
                                                      : row->most);
}

static bool is_used(const GbsArgInfo *row, const cw_arg *args, int count) {
    for (int i = 0; row->only_if && i < count; i++)
        if (args[i].text &&
            !strcmp(row->only_if, pool_printf(test_memory(), "%s=%s", args[i].key, args[i].text)))
            return true;
    return !row->only_if && !row->counts;
}

static void every_event_builds_at_both_ends_of_its_ranges(void **state) {
    (void)state;
    for (int is_high = 0; is_high < 2; is_high++) {
        Game game = new_game();
        cw_builder_add_file(game.builder, CW_ASSET_SONG, "tune",
                            test_source_path("tests/fixtures/songs/effects.mod"));
        for (GbsCommand command = GBS_END + 1; command < GBS_FIRST_MODERN; command++) {
            cw_arg args[32] = {0};
            int count = 0;
            for (const GbsArgInfo *row = gbs_command_info(command)->args; row->key; row++)
                for (int number = row->first; number <= row->last && is_used(row, args, count); number++)
                    args[count++] =
                        extreme(row, row->last ? argument_run_key(test_memory(), row->key, number) : row->key,
                                is_high);
            /* Some events end their script, so each gets a branch of its own. */
            cw_script *branch = cw_event_branch(cw_script_add(game.talk, "IF_SAVED_DATA", NULL), "true");
            if (command == GBS_ACTOR_SET_FRAME)
                args[0].text = "player";
            for (int i = 0; command == GBS_SWITCH && i < count; i++)
                args[i].number += is_high ? -i : i;
            if (command != GBS_CALL_CUSTOM_EVENT &&
                !cw_script_add(branch, gbs_command_info(command)->name, args))
                fail_msg("%s", cw_builder_mistake(game.builder));
        }
        build(finish(game));
    }
}

static void a_faulty_event_is_refused_with_its_place_and_cause(void **state) {
    (void)state;
    const struct {
        const char *event;
        const cw_arg *args;
        const char *words;
    } cases[] = {
        {"swich_scene", NULL,
         "scene \"Hall\", On Init: there is no event \"swich_scene\"; did you mean \"SWITCH_SCENE\"?"},
        {NULL, NULL, "there is no event"},
        {"IDLE", NULL, "GB Studio 2 or later"},
        {"CALL_CUSTOM_EVENT", NULL, "no custom events"},
        {"ACTOR_PUSH", NULL, "only in an actor's script"},
        {"WAIT", CW_ARGS(N("seconds", 1)), "event 1 \"Wait\": it has no argument \"seconds\"; it takes time"},
        {"STOP", CW_ARGS(N("x", 1)), "it takes none"},
        {"WAIT", CW_ARGS(T("time", "1")), "\"time\" is the text \"1\", and must be a number from 0 to 60"},
        {"WAIT", CW_ARGS(N("time", NAN)), "must be a number"},
        {"WAIT", CW_ARGS(N("time", 1), N("time", 2)), "\"time\" is given twice"},
        {"SET_TRUE", NULL, "\"variable\" is missing"},
        {"SET_TRUE", CW_ARGS(N("variable", 3)), "is 3, and must be a variable"},
        {"SET_TRUE", CW_ARGS(T("variable", "coin")),
         "no variable \"coin\" has been added to the game; did you mean \"coins\"?"},
        {"SET_TRUE", CW_ARGS(T("variable", "L4")), "no variable \"L4\""},
        {"SET_VALUE", CW_ARGS(T("variable", "coins"), N("value", 256)),
         "is 256, and must be a whole number from 0 to 255"},
        {"SET_VALUE", CW_ARGS(T("variable", "coins"), N("value", 1.5)), "whole number"},
        {"SET_FLAGS", CW_ARGS(T("variable", "coins"), N("flag9", 1)), "it takes variable, flag1 to flag8"},
        {"SET_FLAGS", CW_ARGS(T("variable", "coins"), N("flag01", 1)), "no argument \"flag01\""},
        {"SET_FLAGS", CW_ARGS(T("variable", "coins"), N("flag1", 2)), "true or false"},
        {"IF_VALUE", CW_ARGS(T("variable", "coins"), T("operator", "=")), "one of: == != < > <= >="},
        {"VARIABLE_MATH", CW_ARGS(T("vectorX", "coins"), T("vectorY", "steps")),
         "used only when \"other\" is \"var\""},
        {"VARIABLE_MATH", CW_ARGS(T("vectorX", "coins"), T("other", "var")), "\"vectorY\" is missing"},
        {"MENU", CW_ARGS(T("variable", "L0"), T("option1", "a")), "\"option2\" is missing"},
        {"MENU", CW_ARGS(T("variable", "L0"), T("option1", "a"), T("option2", "b"), T("option4", "c")),
         "\"option3\" is missing"},
        {"MENU", CW_ARGS(T("variable", "L0"), T("option1", "a"), T("option2", "b"), N("items", 3)),
         "but 2 are given"},
        {"TEXT", CW_ARGS(T("text", "日本")), "日 (U+65E5)"},
        {"TEXT", CW_ARGS(T("text", "a\tb")), "control character U+0009"},
        {"AWAIT_INPUT", CW_ARGS(T("input", "a b")), "repeat the key"},
        {"SWITCH", CW_ARGS(T("variable", "L0"), N("value0", 7), N("value1", 0), N("value2", 7)),
         "\"value0\" and \"value2\" are both 7"},
        {"VARIABLE_MATH", CW_ARGS(T("vectorX", "L0"), T("other", "rnd"), N("minValue", 1)),
         "above \"maxValue\", 0"},
        {"ACTOR_SET_FRAME", CW_ARGS(T("actorId", "Tom"), N("frame", 6)), "frames are 0 to 5"},
        {"TEXT", CW_ARGS(T("text", "\xE9")), "not in UTF-8"},
        {"TEXT", CW_ARGS(T("text", "Hi"), T("text", "$gold$")), "no variable \"gold\""},
        {"TEXT", CW_ARGS(T("text", "Hi"), T("avatarId", "dog")), "no sprite \"dog\""},
        {"AWAIT_INPUT", CW_ARGS(T("input", "a"), T("input", "x")), "one or more of: up down"},
        {"SET_INPUT_SCRIPT", CW_ARGS(T("input", "a"), T("input", "b")), "given twice"},
        {"MUSIC_PLAY", CW_ARGS(T("musicId", "tune")), "no song \"tune\""},
        {"ACTOR_HIDE", CW_ARGS(T("actorId", "Tim")), "no actor \"Tim\" has been added to this scene"},
        {"ACTOR_HIDE", CW_ARGS(T("actorId", "$self$")), "only an actor's script"},
        {"ACTOR_INVOKE", CW_ARGS(T("actorId", "player")), "no script to invoke"},
        {"ACTOR_MOVE_TO", CW_ARGS(T("actorId", "Tom"), N("x", 19)), "nobody can stand at 19, 0"},
        {"SWITCH_SCENE", CW_ARGS(T("sceneId", "Yard")), "event 1 \"Scene: Change Scene\": no scene \"Yard\""},
        {"SWITCH_SCENE", CW_ARGS(T("sceneId", "Hall"), T("direction", "north")),
         "one of: down left right up"},
        {"GOTO_LABEL", CW_ARGS(T("label", "top")), "no label \"top\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Game game = new_game();
        cw_script_add(game.start, cases[i].event, cases[i].args);
        assert_refused(game, cases[i].words);
    }
}

#define ASSERT_REFUSED(calls, words)                                                                         \
    do {                                                                                                     \
        Game game = new_game();                                                                              \
        calls;                                                                                               \
        assert_refused(game, words);                                                                         \
    } while (0)

static void add_picture(Game game, cw_asset_kind kind, int width, int height, uint8_t shade) {
    g_autofree uint8_t *shades = g_malloc0(sizeof BLANK);
    for (size_t i = 0; i < sizeof BLANK; i++)
        shades[i] = shade ? shade : rng_mix(i) % 4;
    cw_builder_add_picture(game.builder, kind, "new", width, height, shades);
}

static void a_faulty_asset_or_variable_is_refused(void **state) {
    (void)state;
    ASSERT_REFUSED(add_picture(game, CW_ASSET_BACKGROUND, 160, 140, 1), "\"new\" is 160x140 pixels");
    ASSERT_REFUSED(add_picture(game, CW_ASSET_BACKGROUND, 160, 144, CW_SHADE_CLEAR), "shade 4 at 0, 0");
    ASSERT_REFUSED(add_picture(game, CW_ASSET_BACKGROUND, 248, 248, 0), "different tiles");
    ASSERT_REFUSED(add_picture(game, CW_ASSET_SPRITE, -16, 16, 1), "frames of 16x16");
    ASSERT_REFUSED(add_picture(game, CW_ASSET_SPRITE, 16, 16, CW_SHADE_DARK), "a sprite cannot show");
    ASSERT_REFUSED(add_picture(game, CW_ASSET_SONG, 16, 16, 1), "not a picture");
    ASSERT_REFUSED(cw_builder_add_file(game.builder, CW_ASSET_SPRITE, "dog", "no/dog.png"), "no/dog.png");
    ASSERT_REFUSED(cw_builder_add_file(game.builder, CW_ASSET_SPRITE, "cat", "cat.png"),
                   "\"cat\" was added twice");
    ASSERT_REFUSED(cw_builder_add_variable(game.builder, "L0"), "cannot name a variable");
    ASSERT_REFUSED(cw_builder_add_variable(game.builder, NULL), "needs a name");
    Game crowded = new_game();
    for (int i = 0; i < GBS_GLOBAL_COUNT; i++)
        cw_builder_add_variable(crowded.builder, pool_printf(test_memory(), "v%d", i));
    assert_refused(crowded, "\"v510\" is one too many");
    assert_refused((Game){.builder = cw_builder_new("Empty", NULL)}, "no start");
}

static void a_faulty_scene_is_refused(void **state) {
    (void)state;
    ASSERT_REFUSED(cw_builder_add_scene(game.builder, "hall", "small"), "only in its capitals");
    ASSERT_REFUSED(cw_scene_set_ending(cw_builder_add_scene(game.builder, "Yard", "smal")),
                   "did you mean \"small\"");
    ASSERT_REFUSED(cw_scene_set_walls(game.hall, 1, 0, INT_MAX, 1, true), "not inside the scene");
    ASSERT_REFUSED(cw_scene_set_start(game.hall, 0, 18, "up"), "nobody can stand at 0, 18");
    ASSERT_REFUSED(cw_scene_set_start(game.hall, 0, 0, NULL), "\"direction\"");
    ASSERT_REFUSED(cw_scene_set_start(game.hall, 0, 0, "up"), "one start, and it is already in \"Hall\"");
    ASSERT_REFUSED(cw_scene_set_ending(game.hall);
                   cw_scene_set_ending(cw_builder_add_scene(game.builder, "Yard", "small")),
                   "scene \"Yard\": a game has one ending");
    ASSERT_REFUSED(cw_scene_add_trigger(game.hall, "Mat", 0, 0, 1, 1),
                   "trigger \"Mat\": its script is empty");
    ASSERT_REFUSED(cw_scene_add_actor(game.hall, "player", "cat", 0, 0, NULL), "cannot be named");
    ASSERT_REFUSED(cw_scene_add_actor(game.hall, "Al", "cat", 0, 0, CW_ARGS(N("frame", 20))),
                   "actor \"Al\": \"frame\" is 20");
    Game crowded = new_game();
    for (int i = 0; i < GBS_MAX_ACTORS; i++)
        cw_scene_add_actor(crowded.hall, pool_printf(test_memory(), "%d", i), "cat", 0, i, NULL);
    assert_refused(crowded, "the actor \"8\" is one too many");
}

static void an_event_after_the_end_of_a_script_needs_a_label(void **state) {
    (void)state;
    for (int has_label = 0; has_label < 2; has_label++) {
        Game game = new_game();
        cw_script_add(game.talk, "SWITCH_SCENE", CW_ARGS(T("sceneId", "Hall")));
        cw_script_add(game.talk, "COMMENT", CW_ARGS(T("text", "A note may stand anywhere.")));
        cw_script *group = cw_event_branch(cw_script_add(game.talk, "GROUP", NULL), "true");
        if (has_label) {
            cw_script_add(group, "DEFINE_LABEL", CW_ARGS(T("label", "later")));
            build(finish(game));
        } else {
            assert_refused(game,
                           "event 3 \"Event Group\": it would never run, because \"Scene: Change Scene\"");
        }
    }
}

static void branches_and_labels_are_checked_and_the_first_mistake_is_kept(void **state) {
    (void)state;
    Game game = new_game();
    cw_event *choice = cw_script_add(game.talk, "SWITCH", CW_ARGS(T("variable", "L0"), N("value0", 1)));
    assert_null(cw_builder_mistake(game.builder));
    assert_null(cw_script_add(cw_event_branch(choice, "true1"), "STOP", NULL));
    cw_script_add(game.talk, "NONSENSE", NULL);
    assert_refused(
        game,
        "actor \"Tom\", On Interact, event 1 \"Switch\": it has no branch \"true1\"; it has true0, false");

    game = new_game();
    cw_script_add(game.start, "DEFINE_LABEL", CW_ARGS(T("label", "top")));
    cw_script *later = cw_event_branch(cw_script_add(game.start, "SET_TIMER_SCRIPT", NULL), "script");
    cw_script_add(later, "GOTO_LABEL", CW_ARGS(T("label", "top")));
    assert_refused(game, "event 2 > 1 \"Label: Goto\": no label \"top\"");

    game = new_game();
    for (cw_script *script = game.start; script;)
        script = cw_event_branch(cw_script_add(script, "GROUP", NULL), "true");
    assert_refused(game, "more than 100 deep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_built_game_runs_as_written_and_is_the_same_once_saved),
        cmocka_unit_test(every_event_builds_at_both_ends_of_its_ranges),
        cmocka_unit_test(a_faulty_event_is_refused_with_its_place_and_cause),
        cmocka_unit_test(a_faulty_asset_or_variable_is_refused),
        cmocka_unit_test(a_faulty_scene_is_refused),
        cmocka_unit_test(an_event_after_the_end_of_a_script_needs_a_label),
        cmocka_unit_test(branches_and_labels_are_checked_and_the_first_mistake_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
