/* The shorthands of script.h, one for each common event. */
#include "gbs/build/script.h"
#include "gbs/model/event.h"
#include "gbs/model/store.h"

enum { KEY_SIZE = 32 };

static const char *numbered(char key[KEY_SIZE], const char *stem, int number) {
    g_snprintf(key, KEY_SIZE, "%s%d", stem, number);
    return key;
}

static GbsEvent *put_position(GbsEvent *event, int x, int y) {
    return gbs_put_int(gbs_put_int(event, "x", x), "y", y);
}

static GbsEvent *put_direction(GbsEvent *event, GbsDirection direction) {
    return gbs_put_string(event, "direction", gbs_direction_name(direction));
}

/* ---- Text ---- */

GbsEvent *gbs_say(GbsScript *script, const char *text) {
    return gbs_put_string(gbs_add(script, GBS_TEXT), "text", text);
}

GbsEvent *gbs_say_as(GbsScript *script, const GbsAsset *avatar, const char *text) {
    GbsEvent *event = gbs_say(script, text);
    return avatar ? gbs_put_string(event, "avatarId", avatar->id) : event;
}

GbsEvent *gbs_add_page(GbsEvent *text_event, const char *text) {
    json_t *pages = json_object_get(text_event->args, "text");
    if (!json_is_array(pages)) {
        pages = pages ? json_pack("[O]", pages) : json_array();
        gbs_put_json(text_event, "text", pages);
    }
    json_array_append_new(pages, json_string(text));
    return text_event;
}

GbsEvent *gbs_choice(GbsScript *script, const char *variable, const char *yes, const char *no) {
    GbsEvent *event = gbs_change(script, GBS_CHOICE, variable);
    return gbs_put_string(gbs_put_string(event, "trueText", yes), "falseText", no);
}

GbsEvent *gbs_menu(GbsScript *script, const char *variable, const char *const *options, int count) {
    GbsEvent *event = gbs_put_int(gbs_change(script, GBS_MENU, variable), "items", count);
    char key[KEY_SIZE];
    for (int i = 0; i < count; i++) {
        gbs_put_string(event, numbered(key, "option", i + 1), options[i]);
    }
    return gbs_put_string(gbs_put_flag(event, "cancelOnB", false), "layout", "dialogue");
}

/* ---- Variables ---- */

GbsEvent *gbs_change(GbsScript *script, GbsCommand command, const char *variable) {
    return gbs_put_string(gbs_add(script, command), "variable", variable);
}

GbsEvent *gbs_set(GbsScript *script, const char *variable, int value) {
    return gbs_put_int(gbs_change(script, GBS_SET_VALUE, variable), "value", value);
}

GbsEvent *gbs_flags(GbsScript *script, GbsCommand command, const char *variable, unsigned bits) {
    GbsEvent *event = gbs_change(script, command, variable);
    char key[KEY_SIZE];
    for (int bit = 0; bit < 8; bit++) {
        gbs_put_flag(event, numbered(key, "flag", bit + 1), (bits >> bit & 1) != 0);
    }
    return event;
}

static GbsEvent *add_math(GbsScript *script, const char *variable, const char *operation, const char *other) {
    GbsEvent *event = gbs_put_string(gbs_add(script, GBS_VARIABLE_MATH), "vectorX", variable);
    return gbs_put_string(gbs_put_string(event, "operation", operation), "other", other);
}

GbsEvent *gbs_math(GbsScript *script, const char *variable, const char *operation, int value) {
    return gbs_put_int(add_math(script, variable, operation, "val"), "value", value);
}

GbsEvent *gbs_math_variable(GbsScript *script, const char *variable, const char *operation,
                            const char *other) {
    return gbs_put_string(add_math(script, variable, operation, "var"), "vectorY", other);
}

GbsEvent *gbs_random(GbsScript *script, const char *variable, int min, int max) {
    GbsEvent *event = add_math(script, variable, "set", "rnd");
    return gbs_put_int(gbs_put_int(event, "minValue", min), "maxValue", max);
}

/* ---- Control ---- */

GbsEvent *gbs_if_true(GbsScript *script, const char *variable) {
    return gbs_change(script, GBS_IF_TRUE, variable);
}

GbsEvent *gbs_if_false(GbsScript *script, const char *variable) {
    return gbs_change(script, GBS_IF_FALSE, variable);
}

GbsEvent *gbs_if_value(GbsScript *script, const char *variable, const char *comparison, int value) {
    GbsEvent *event = gbs_change(script, GBS_IF_VALUE, variable);
    return gbs_put_int(gbs_put_string(event, "operator", comparison), "comparator", value);
}

GbsEvent *gbs_if_compare(GbsScript *script, const char *left, const char *comparison, const char *right) {
    GbsEvent *event = gbs_put_string(gbs_add(script, GBS_IF_VALUE_COMPARE), "vectorX", left);
    return gbs_put_string(gbs_put_string(event, "operator", comparison), "vectorY", right);
}

GbsEvent *gbs_if_flag(GbsScript *script, const char *variable, int bit) {
    return gbs_put_int(gbs_change(script, GBS_IF_FLAGS_COMPARE, variable), "flag", bit);
}

GbsEvent *gbs_if_facing(GbsScript *script, const char *actor, GbsDirection direction) {
    return put_direction(gbs_actor(script, GBS_IF_ACTOR_DIRECTION, actor), direction);
}

GbsEvent *gbs_switch(GbsScript *script, const char *variable) {
    return gbs_put_int(gbs_change(script, GBS_SWITCH, variable), "choices", 0);
}

GbsScript *gbs_case(GbsEvent *switch_event, int value) {
    int index = gbs_int(switch_event, "choices");
    char key[KEY_SIZE];
    gbs_put_int(switch_event, "choices", index + 1);
    gbs_put_int(switch_event, numbered(key, "value", index), value);
    return gbs_child(switch_event, numbered(key, "true", index));
}

GbsScript *gbs_group(GbsScript *script, const char *label) {
    return gbs_then(gbs_label(gbs_add(script, GBS_GROUP), label));
}

GbsScript *gbs_loop(GbsScript *script) {
    return gbs_then(gbs_add(script, GBS_LOOP));
}

GbsScript *gbs_on_button(GbsScript *script, unsigned button) {
    const char *name = gbs_button_name(MAX(g_bit_nth_lsf(button & GBS_BUTTON_ANY, -1), 0));
    return gbs_then(gbs_put_string(gbs_add(script, GBS_SET_INPUT_SCRIPT), "input", name));
}

GbsScript *gbs_on_timer(GbsScript *script, double seconds) {
    return gbs_child(gbs_put_real(gbs_add(script, GBS_SET_TIMER_SCRIPT), "duration", seconds), "script");
}

GbsEvent *gbs_define_label(GbsScript *script, const char *label) {
    return gbs_put_string(gbs_add(script, GBS_DEFINE_LABEL), "label", label);
}

GbsEvent *gbs_goto(GbsScript *script, const char *label) {
    return gbs_put_string(gbs_add(script, GBS_GOTO_LABEL), "label", label);
}

GbsEvent *gbs_comment(GbsScript *script, const char *text) {
    return gbs_put_string(gbs_add(script, GBS_COMMENT), "text", text);
}

GbsEvent *gbs_wait(GbsScript *script, double seconds) {
    return gbs_put_real(gbs_add(script, GBS_WAIT), "time", seconds);
}

GbsEvent *gbs_input(GbsScript *script, GbsCommand command, unsigned buttons) {
    json_t *names = json_array();
    for (int bit = 0; bit < 8; bit++) {
        if (buttons >> bit & 1) {
            json_array_append_new(names, json_string(gbs_button_name(bit)));
        }
    }
    return gbs_put_json(gbs_add(script, command), "input", names);
}

GbsEvent *gbs_call(GbsScript *script, const GbsCustomEvent *custom_event) {
    GbsEvent *call = gbs_add(script, GBS_CALL_CUSTOM_EVENT);
    gbs_append_copy(gbs_child(call, "script"), custom_event->script);
    gbs_put_string(call, "customEventId", custom_event->id);
    return gbs_put_string(call, "__name", custom_event->name);
}

static GbsEvent *pass(GbsEvent *call, const char *kind, int parameter, const char *value) {
    char key[KEY_SIZE];
    g_snprintf(key, sizeof key, "$%s[%d]$", kind, parameter);
    return gbs_put_string(call, key, value);
}

GbsEvent *gbs_pass_variable(GbsEvent *call, int parameter, const char *variable) {
    return pass(call, "variable", parameter, variable);
}

GbsEvent *gbs_pass_actor(GbsEvent *call, int parameter, const char *actor) {
    return pass(call, "actor", parameter, actor);
}

/* ---- Actors ---- */

GbsEvent *gbs_actor(GbsScript *script, GbsCommand command, const char *actor) {
    return gbs_put_string(gbs_add(script, command), "actorId", actor);
}

GbsEvent *gbs_actor_at(GbsScript *script, GbsCommand command, const char *actor, int x, int y) {
    return put_position(gbs_actor(script, command, actor), x, y);
}

GbsEvent *gbs_face(GbsScript *script, const char *actor, GbsDirection direction) {
    return put_direction(gbs_actor(script, GBS_ACTOR_SET_DIRECTION, actor), direction);
}

GbsEvent *gbs_set_frame(GbsScript *script, const char *actor, int frame) {
    return gbs_put_int(gbs_actor(script, GBS_ACTOR_SET_FRAME, actor), "frame", frame);
}

GbsEvent *gbs_emote(GbsScript *script, const char *actor, int emote) {
    return gbs_put_int(gbs_actor(script, GBS_ACTOR_EMOTE, actor), "emoteId", emote);
}

/* ---- Scenes and sound ---- */

GbsEvent *gbs_switch_scene(GbsScript *script, const GbsScene *scene, int x, int y, GbsDirection facing) {
    GbsEvent *event = gbs_put_string(gbs_add(script, GBS_SWITCH_SCENE), "sceneId", scene->id);
    return gbs_put_int(put_direction(put_position(event, x, y), facing), "fadeSpeed", 2);
}

GbsEvent *gbs_play_song(GbsScript *script, const GbsAsset *song, bool loop) {
    GbsEvent *event = gbs_put_string(gbs_add(script, GBS_MUSIC_PLAY), "musicId", song->id);
    return gbs_put_flag(event, "loop", loop);
}

static GbsEvent *add_sound(GbsScript *script, const char *type, double seconds) {
    GbsEvent *event = gbs_put_string(gbs_add(script, GBS_SOUND_PLAY_EFFECT), "type", type);
    return gbs_put_real(event, "duration", seconds);
}

GbsEvent *gbs_beep(GbsScript *script, int pitch, double seconds) {
    return gbs_put_int(add_sound(script, "beep", seconds), "pitch", pitch);
}

GbsEvent *gbs_tone(GbsScript *script, int hertz, double seconds) {
    return gbs_put_int(add_sound(script, "tone", seconds), "frequency", hertz);
}

GbsEvent *gbs_crash(GbsScript *script, double seconds) {
    return add_sound(script, "crash", seconds);
}
