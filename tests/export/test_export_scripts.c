/* Each rule that GB Studio 4.1.3 needs an exported script to follow. bench_gb_studio tries them on the real
 * thing. */
#include "gbs/model/event.h"
#include "support/exports.h"
#include "support/test.h"

#include <string.h>

#define PAUSE "'Classic/Pause the game'{LOOP_WHILE{IDLE} SCRIPT_LOCK}"
#define REARM "'Classic/Fire at every step'{THREAD_START{GBVM_SCRIPT} SCRIPT_LOCK}"

static GbsActor *add_actor(GbsScene *scene, const char *name) {
    return gbs_add_actor(scene, name, scene->project->assets[GBS_SPRITE].items[0], 6 + 2 * scene->actor_count,
                         6);
}

/* The script of a new actor in a new project. */
static GbsScript *new_script(void) {
    return add_actor(exports_new_project()->scenes[0], "Sage")->script;
}

static const GbsScript *exported_script(const GbsScript *script) {
    return exports_make(script->project).project->scenes[0]->actors[0]->script;
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* ---- Arithmetic, on a model of version 4's signed 16-bit values ---- */

static int16_t evaluate(const json_t *value, const int16_t *variables) {
    const char *type = text_at(value, "type");
    if (g_str_equal(type, "number"))
        return (int16_t)json_integer_value(json_object_get(value, "value"));
    if (g_str_equal(type, "variable"))
        return variables[text_at(value, "value")[0] - '0'];
    int left = evaluate(json_object_get(value, "valueA"), variables),
        right = evaluate(json_object_get(value, "valueB"), variables);
    if (g_str_equal(type, "div") || g_str_equal(type, "mod")) {
        assert_int_not_equal(right, 0);
        return (int16_t)(!right ? 0 : g_str_equal(type, "div") ? left / right : left % right);
    }
    return (int16_t)(g_str_equal(type, "add")   ? left + right
                     : g_str_equal(type, "sub") ? left - right
                     : g_str_equal(type, "mul") ? left * right
                                                : left & right);
}

static void run(const GbsEvent *event, int16_t *variables) {
    if (event->command == GBS_IF)
        run(gbs_branch(event,
                       evaluate(json_object_get(event->args, "condition"), variables) ? "true" : "false")
                ->first,
            variables);
    else
        variables[gbs_variable(event, "variable")[0] - '0'] =
            evaluate(json_object_get(event->args, "value"), variables);
}

static void arithmetic_stays_in_a_byte(void **state) {
    (void)state;
    static const struct {
        const char *operation;
        int16_t left, right, result;
    } sums[] = {{"add", 200, 100, 44}, {"sub", 5, 10, 251}, {"mul", 255, 255, 1}, {"mul", 9, 0, 0},
                {"div", 200, 7, 28},   {"div", 9, 0, 0},    {"mod", 200, 7, 4},   {"mod", 9, 0, 0}};
    GbsScript *script = new_script();
    for (size_t i = 0; i < G_N_ELEMENTS(sums); i++) {
        gbs_math(script, "1", sums[i].operation, sums[i].right);
        gbs_math_variable(script, "1", sums[i].operation, "2");
    }
    gbs_change(script, GBS_DEC_VALUE, "1");
    const GbsEvent *event = exported_script(script)->first;
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(sums); i++, event = event->next) {
        int16_t variables[] = {0, sums[i / 2].left, sums[i / 2].right};
        run(event, variables);
        assert_int_equal(variables[1], sums[i / 2].result);
    }
    assert_true(gbs_flag(event, "clamp"));
}

static void a_reset_spares_what_the_export_tracks(void **state) {
    (void)state;
    GbsScript *script = new_script();
    gbs_add(script, GBS_RESET_VARIABLES);
    gbs_add(script, GBS_SCENE_PUSH_STATE);
    const GbsScript *made = exported_script(script);
    assert_contains(exports_outline(made), "{RESET_VARIABLES SET_VALUE}");
    assert_string_equal(gbs_call_variable(made->first, "V0"),
                        gbs_variable(exports_find(made, "INC_VALUE"), "variable"));
}

/* ---- Subroutines ---- */

static void an_invoked_script_is_one_custom_script_that_returns(void **state) {
    (void)state;
    GbsScene *hall = exports_new_project()->scenes[0];
    GbsActor *lever = add_actor(hall, "Lever"), *door = add_actor(hall, "Door");
    gbs_actor(lever->script, GBS_ACTOR_INVOKE, door->id);
    gbs_add(gbs_then(gbs_if_true(door->script, "L0")), GBS_STOP);
    gbs_actor(door->script, GBS_ACTOR_HIDE, GBS_SELF);
    gbs_change(door->start_script, GBS_SET_TRUE, "L0");
    const GbsScene *made = exports_make(hall->project).project->scenes[0];
    for (int i = 0; i < 2; i++) {
        assert_string_equal(exports_outline(made->actors[i]->script),
                            "'Hall/Door'{IF{GOTO_LABEL}{} ACTOR_DEACTIVATE DEFINE_LABEL}");
        assert_string_equal(gbs_call_actor(made->actors[i]->script->first, "0"), door->id);
    }
    const char *local = gbs_variable(made->actors[1]->start_script->first, "variable");
    assert_string_equal(gbs_variable_name(made->project, local), "Door: Local 0");
    assert_string_equal(
        text_at(json_object_get(exports_find(made->actors[0]->script, "IF")->args, "condition"), "value"),
        local);
}

static void an_actor_that_invokes_itself_is_cut_short(void **state) {
    (void)state;
    GbsScript *script = new_script();
    gbs_actor(script, GBS_ACTOR_INVOKE, GBS_SELF);
    assert_contains(exports_make(script->project).notes, "actor \"Sage\", On Interact, event 1");
}

static void a_call_runs_its_own_copy_and_every_definition_stays(void **state) {
    (void)state;
    GbsScript *script = new_script();
    GbsCustomEvent *greet = gbs_add_custom_event(script->project, "Greet");
    gbs_say(greet->script, "I have $V1$");
    gbs_pass_variable(gbs_call(script, greet), 1, "L2");
    gbs_pass_variable(gbs_call(script, greet), 1, "7");
    gbs_wait(greet->script, 1);
    gbs_emote(gbs_add_custom_event(script->project, "Spare")->script, "0", 1);
    const GbsScript *made = exported_script(script);
    assert_string_equal(exports_outline(made), "'Greet'{TEXT} 'Greet'{TEXT}");
    assert_string_equal(gbs_page(exports_find(made, "TEXT"), 0), "I have $V1$");
    assert_string_equal(gbs_call_variable(made->first, "V1"), "L2");
    assert_int_equal(made->project->custom_event_count,
                     3); /* the copy, the changed definition, and "Spare" */
}

static void a_call_that_needs_its_caller_is_written_in_place(void **state) {
    (void)state;
    GbsScript *script = new_script();
    GbsCustomEvent *leap = gbs_add_custom_event(script->project, "Leap"),
                   *later = gbs_add_custom_event(script->project, "Later");
    gbs_goto(leap->script, "1");
    gbs_change(gbs_on_timer(later->script, 1), GBS_SET_TRUE, "0");
    gbs_call(script, leap);
    gbs_define_label(script, "1");
    gbs_pass_variable(gbs_call(script, later), 0, "9");
    const GbsScript *made = exported_script(script);
    assert_string_equal(exports_outline(made),
                        "GROUP{GOTO_LABEL} DEFINE_LABEL GROUP{SET_TIMER_SCRIPT{" PAUSE " SET_VALUE}}");
    assert_string_equal(gbs_string(exports_find(made, "GOTO_LABEL"), "label"), "label 1");
    assert_string_equal(gbs_variable(exports_find(made, "SET_VALUE"), "variable"), "9");
}

static void repeated_groups_become_one_custom_script(void **state) {
    (void)state;
    GbsScript *script = new_script();
    for (int i = 0; i < 3; i++) {
        GbsScript *tune = gbs_group(script, "Tune");
        for (int note = 0; note < 3; note++)
            gbs_wait(tune, i < 2 ? 1 : 2);
    }
    assert_string_equal(exports_outline(exported_script(script)),
                        "'Hall/Tune'{WAIT WAIT WAIT} 'Hall/Tune'{WAIT WAIT WAIT} GROUP{WAIT WAIT WAIT}");
}

static void groups_that_differ_only_in_their_actors_share_a_script(void **state) {
    (void)state;
    GbsScript *script = new_script();
    GbsScene *hall = script->project->scenes[0];
    const char *cat = add_actor(hall, "Cat")->id, *dog = add_actor(hall, "Dog")->id;
    const char *casts[][3] = {{cat, dog, cat}, {dog, cat, dog}, {cat, cat, dog}};
    for (size_t i = 0; i < G_N_ELEMENTS(casts); i++) {
        GbsScript *quarrel = gbs_group(script, "Quarrel");
        for (size_t turn = 0; turn < G_N_ELEMENTS(casts[i]); turn++)
            gbs_emote(quarrel, casts[i][turn], 0);
    }
    const GbsEvent *first = exported_script(script)->first, *second = first->next;
    assert_int_equal(first->command, GBS_CALL_CUSTOM_EVENT);
    assert_string_equal(gbs_string(first, "customEventId"), gbs_string(second, "customEventId"));
    assert_string_equal(gbs_call_actor(first, "0"), cat);
    assert_string_equal(gbs_call_actor(second, "0"), dog);
    assert_string_equal(gbs_call_actor(second, "1"), cat);
    assert_int_equal(second->next->command, GBS_GROUP);
}

/* ---- Buttons ---- */

static void a_button_script_is_attached_again_where_it_may_be_inherited(void **state) {
    (void)state;
    GbsProject *project = exports_new_project();
    GbsScene *hall = project->scenes[0], *yard = gbs_add_blank_scene(project, "Yard", 20, 18),
             *cave = gbs_add_blank_scene(project, "Cave", 20, 18);
    gbs_emote(gbs_on_button(hall->script, GBS_BUTTON_START), add_actor(hall, "Cat")->id, 0);
    const GbsActor *dog = add_actor(yard, "Dog");
    gbs_add_door(hall, 9, 9, 1, 1, yard, 2, 2, GBS_DOWN);
    gbs_add_door(yard, 9, 9, 1, 1, cave, 2, 2, GBS_DOWN);
    gbs_input(cave->script, GBS_REMOVE_INPUT_SCRIPT, GBS_BUTTON_START);
    const GbsProject *made = exports_make(project).project;
    for (int i = 0; i < 2; i++)
        assert_string_equal(exports_outline(made->scenes[i]->script),
                            "SET_INPUT_SCRIPT{'Start button'{" PAUSE " ACTOR_EMOTE}}");
    assert_string_equal(gbs_call_actor(exports_find(made->scenes[1]->script, "CALL_CUSTOM_EVENT"), "0"),
                        dog->id);
    assert_string_equal(exports_outline(made->scenes[2]->script), "REMOVE_INPUT_SCRIPT");
}

static void a_variable_tracks_a_button_script_that_depends_on_play(void **state) {
    (void)state;
    GbsScript *script = new_script();
    GbsScene *hall = script->project->scenes[0];
    gbs_say(gbs_on_button(script, GBS_BUTTON_B), "Hup!");
    gbs_add_door(hall, 9, 9, 1, 1, hall, 2, 2, GBS_DOWN);
    const GbsScene *made = exports_make(hall->project).project->scenes[0];
    assert_string_equal(exports_outline(made->script),
                        "'Attach button scripts'{IF{SET_INPUT_SCRIPT{'B button'{" PAUSE " TEXT}}}{}}");
    assert_string_equal(
        gbs_variable_name(made->project, gbs_variable(made->actors[0]->script->last, "variable")),
        "B button's script");
}

/* ---- The rest, an event at a time ---- */

static void events_that_changed_their_meaning_are_replaced(void **state) {
    (void)state;
    static const struct {
        GbsCommand command;
        const char *outline;
    } rules[] = {
        {GBS_ACTOR_HIDE, "ACTOR_DEACTIVATE"},
        {GBS_ACTOR_SHOW, "ACTOR_ACTIVATE"},
        {GBS_AWAIT_INPUT, "IF_INPUT{}{AWAIT_INPUT}"},
        {GBS_LOOP, "LOOP{IDLE}"},
        {GBS_ACTOR_GET_DIRECTION, "'Classic/Store direction'{IF_ACTOR_DIRECTION{SET_VALUE}"},
        {GBS_ACTOR_PUSH,
         "{ACTOR_SET_COLLISION_BOX ACTOR_MOVE_RELATIVE ACTOR_SET_POSITION ACTOR_SET_COLLISION_BOX"},
        {GBS_SCENE_PUSH_STATE, "{IF{INC_VALUE SCENE_PUSH_STATE}{}}"},
        {GBS_SCENE_POP_STATE, "{IF{DEC_VALUE SCENE_POP_STATE}{} STOP}"},
        {GBS_SAVE_DATA, "SAVE_DATA{}{IF{FADE_IN}{} SCENE_PUSH_STATE SCENE_POP_STATE}"},
        {GBS_LOAD_DATA, "IF_SAVED_DATA{LOAD_DATA}{}"},
        {GBS_SWITCH_SCENE, "STOP"}, /* to no scene */
    };
    GbsScene *hall = exports_new_project()->scenes[0];
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        gbs_add(add_actor(i ? gbs_add_blank_scene(hall->project, "Room", 20, 18) : hall, "Sage")->script,
                rules[i].command);
    const GbsProject *made = exports_make(hall->project).project;
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        assert_contains(exports_outline(made->scenes[i]->actors[0]->script), rules[i].outline);
}

static void a_trigger_fires_at_every_step_unless_it_is_a_door(void **state) {
    (void)state;
    GbsScene *hall = exports_new_project()->scenes[0];
    gbs_add_door(hall, 9, 9, 1, 1, hall, 2, 2, GBS_DOWN);
    gbs_change(gbs_add_trigger(hall, "Grass", 4, 12, 6, 2)->script, GBS_SET_TRUE, "1");
    gbs_actor_at(add_actor(hall, "Sage")->script, GBS_ACTOR_SET_POSITION, GBS_PLAYER, 3, 12);
    const GbsScene *made = exports_make(hall->project).project->scenes[0];
    assert_string_equal(exports_outline(made->triggers[0]->script), "SWITCH_SCENE");
    assert_string_equal(exports_outline(made->triggers[1]->script), REARM " SET_VALUE");
    assert_contains(gbs_string(exports_find(made->actors[0]->script, "GBVM_SCRIPT"), "script"),
                    "_last_trigger, 1");
}

static void a_start_script_that_may_stop_fades_in_first(void **state) {
    (void)state;
    GbsScene *hall = exports_new_project()->scenes[0];
    for (int i = 0; i < 2; i++) {
        GbsScript *script = add_actor(hall, "Guard")->start_script;
        gbs_actor(script, GBS_ACTOR_HIDE, GBS_SELF);
        gbs_goto(script, "end");
        gbs_define_label(script, "end");
    }
    const GbsScene *made = exports_make(hall->project).project->scenes[0];
    assert_true(json_is_null(json_object_get(made->source, "autoFadeSpeed")));
    assert_string_equal(exports_outline(made->actors[0]->start_script),
                        "ACTOR_DEACTIVATE FADE_IN GOTO_LABEL DEFINE_LABEL");
    /* Version 4 joins the start scripts, labels and all. */
    assert_string_not_equal(gbs_string(made->actors[0]->start_script->last, "label"),
                            gbs_string(made->actors[1]->start_script->last, "label"));
}

static void each_scene_begins_with_the_screen_and_sprite_that_it_would_have(void **state) {
    (void)state;
    GbsScript *script = new_script();
    gbs_add(script, GBS_HIDE_SPRITES);
    gbs_add(script, GBS_OVERLAY_SHOW);
    gbs_put_string(gbs_add(script, GBS_PLAYER_SET_SPRITE), "spriteSheetId",
                   script->project->settings.player_sprite_id);
    assert_string_equal(exports_outline(exports_make(script->project).project->scenes[0]->script),
                        "'Classic/Begin scene'{SHOW_SPRITES OVERLAY_HIDE IF{PLAYER_SET_SPRITE}{}}");
}

static void an_overlay_that_may_move_is_painted_whole(void **state) {
    (void)state;
    GbsScript *script = new_script();
    gbs_put_int(gbs_add(script, GBS_OVERLAY_SHOW), "y", 18);
    gbs_add(script, GBS_OVERLAY_MOVE_TO);
    const GbsScript *made = exported_script(script);
    assert_string_equal(exports_outline(made), "OVERLAY_SHOW OVERLAY_SHOW OVERLAY_MOVE_TO");
    assert_int_equal(gbs_int(made->first, "y"), 0);
}

static void text_is_wrapped_and_shows_what_it_showed(void **state) {
    (void)state;
    static const char *const pages[][2] = {
        {"$0$ $007$ $L1$ 5$", "$00$ $07$ $L1$ 5$"},
        {"50% #1# !S2! $T0$", "50%% \\0431# \\041S2! \\044T0$"},
        {"a\\b é Ā", "a\\134134b é "},
        {"This line is too long for it", "This line is too\nlong for it"},
        {"", " "},
    };
    GbsScript *script = new_script();
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        gbs_say(script, pages[i][0]);
    gbs_say(script, "123456789012345678\n123456789012345678\n123456789012345678");
    const GbsEvent *event = exported_script(script)->first;
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++, event = event->next)
        assert_string_equal(gbs_page(event, 0), pages[i][1]);
    assert_int_equal(gbs_page_count(event), 2);
}

static void what_cannot_be_kept_is_listed_by_place(void **state) {
    (void)state;
    GbsScript *script = new_script();
    assert_contains(exports_make(script->project).notes, "Nothing in this project needs attention");
    gbs_actor(script, GBS_ACTOR_COLLISIONS_DISABLE, GBS_PLAYER);
    gbs_add(script, GBS_UNKNOWN)->name = "EVENT_RAIN";
    gbs_add(script, GBS_UNKNOWN)->name = "EVENT_IDLE";
    gbs_put_string(gbs_add(script, GBS_CARTWRIGHT_TRIAL), "variable", "3");
    gbs_say(script, "Never")->disabled = true;
    Exported made = exports_make(script->project);
    assert_string_equal(exports_outline(made.project->scenes[0]->actors[0]->script),
                        "ACTOR_COLLISIONS_DISABLE RAIN #IDLE COMMENT SET_VALUE #TEXT");
    assert_contains(made.notes, "scene \"Hall\", actor \"Sage\", On Interact, event 1 \"Actor: Collisions "
                                "Disable\": In version 4, walls");
    assert_contains(made.notes, "EVENT_RAIN is not one of GB Studio's own events");
    assert_contains(made.notes, "counts as passed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_stays_in_a_byte),
        cmocka_unit_test(a_reset_spares_what_the_export_tracks),
        cmocka_unit_test(an_invoked_script_is_one_custom_script_that_returns),
        cmocka_unit_test(an_actor_that_invokes_itself_is_cut_short),
        cmocka_unit_test(a_call_runs_its_own_copy_and_every_definition_stays),
        cmocka_unit_test(a_call_that_needs_its_caller_is_written_in_place),
        cmocka_unit_test(repeated_groups_become_one_custom_script),
        cmocka_unit_test(groups_that_differ_only_in_their_actors_share_a_script),
        cmocka_unit_test(a_button_script_is_attached_again_where_it_may_be_inherited),
        cmocka_unit_test(a_variable_tracks_a_button_script_that_depends_on_play),
        cmocka_unit_test(events_that_changed_their_meaning_are_replaced),
        cmocka_unit_test(a_trigger_fires_at_every_step_unless_it_is_a_door),
        cmocka_unit_test(a_start_script_that_may_stop_fades_in_first),
        cmocka_unit_test(each_scene_begins_with_the_screen_and_sprite_that_it_would_have),
        cmocka_unit_test(an_overlay_that_may_move_is_painted_whole),
        cmocka_unit_test(text_is_wrapped_and_shows_what_it_showed),
        cmocka_unit_test(what_cannot_be_kept_is_listed_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
