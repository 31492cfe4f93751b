/* The instructions for each event that does not steer the script, grouped as in the editor. */
#include "compile/coder.h"
#include "engine/world/state.h"

#include <math.h>
#include <string.h>

enum {
    TICKS_A_SECOND = 60,
    LONGEST_WAIT_SECONDS = 24 * 60 * 60,
    TIMER_UNIT = 16,
    SLOWEST_GLIDE = 5,
    SLOWEST_FADE = 6,
    LAST_EMOTE = 7,
    SHORT_PUSH = 2
};

static int clamped(const GbsEvent *event, const char *key, int lowest, int highest) {
    int value = gbs_int(event, key);
    return CLAMP(value, lowest, highest);
}

static double clamped_real(const GbsEvent *event, const char *key, double lowest, double highest) {
    return fmin(fmax(gbs_real(event, key), lowest), highest);
}

static void hold_for(Coder *coder, WorldOpcode opcode, const char *key) {
    /* The margin keeps 0.1 s, which a double holds as a little more, at 6 ticks. */
    int ticks =
        (int)ceil(clamped_real(coder->place.event, key, 0, LONGEST_WAIT_SECONDS) * TICKS_A_SECOND - 1e-6);
    for (; ticks > 0; ticks -= UINT16_MAX)
        coder_emit(coder, opcode, OPERANDS(NUMBER(MIN(ticks, UINT16_MAX))));
}

/* ---- Variables ---- */

static void calculate(Coder *coder, int slot, int operation, int value) {
    if (operation == WORLD_SET)
        EMIT(coder, SET, NUMBER(slot), NUMBER(value));
    else
        EMIT(coder, MATH_VALUE, NUMBER(slot), NUMBER(operation), NUMBER(value));
}

static int math_operation(Coder *coder, const char *name) {
    static const char *const names[] = {"set", "add", "sub", "mul", "div", "mod"};
    for (int operation = WORLD_SET; operation <= WORLD_REMAINDER; operation++)
        if (!strcmp(name, names[operation]))
            return operation;
    compiler_warn(coder->compiler, &coder->place, "the operation \"%s\" is unknown, and is read as set",
                  name);
    return WORLD_SET;
}

static void compile_math(Coder *coder, const GbsEvent *event) {
    int slot = coder_variable(coder, "vectorX");
    int operation = math_operation(coder, gbs_string(event, "operation"));
    const char *other = gbs_string(event, "other");
    if (!strcmp(other, "var")) {
        EMIT(coder, MATH_VARIABLE, NUMBER(slot), NUMBER(operation), NUMBER(coder_variable(coder, "vectorY")));
    } else if (!strcmp(other, "rnd")) {
        int lowest = coder_byte(coder, "minValue");
        int count = clamped(event, "maxValue", 0, UINT16_MAX) - clamped(event, "minValue", 0, UINT16_MAX) + 1;
        EMIT(coder, MATH_RANDOM, NUMBER(slot), NUMBER(operation), NUMBER(lowest),
             NUMBER(CLAMP(count, 1, UINT8_MAX)));
    } else if (!strcmp(other, "true") || !strcmp(other, "false")) {
        calculate(coder, slot, operation, !strcmp(other, "true"));
    } else {
        calculate(coder, slot, operation, coder_byte(coder, "value"));
    }
}

static void change_variable(Coder *coder, int operation, unsigned value) {
    calculate(coder, coder_variable(coder, "variable"), operation, (uint8_t)value);
}

static bool compile_variable_event(Coder *coder, const GbsEvent *event) {
    switch (event->command) {
    case GBS_SET_TRUE:
    case GBS_SET_FALSE:
        change_variable(coder, WORLD_SET, event->command == GBS_SET_TRUE);
        break;
    case GBS_SET_VALUE:
        if (!json_object_get(event->args, "value"))
            compiler_refuse(coder->compiler, &coder->place, "it has no \"value\"");
        change_variable(coder, WORLD_SET, coder_byte(coder, "value"));
        break;
    case GBS_SET_FLAGS:
        change_variable(coder, WORLD_SET, gbs_flag_bits(event));
        break;
    case GBS_ADD_FLAGS:
        change_variable(coder, WORLD_OR, gbs_flag_bits(event));
        break;
    case GBS_CLEAR_FLAGS:
        change_variable(coder, WORLD_AND, ~gbs_flag_bits(event));
        break;
    case GBS_INC_VALUE:
        EMIT(coder, INCREMENT, NUMBER(coder_variable(coder, "variable")));
        break;
    case GBS_DEC_VALUE:
        EMIT(coder, DECREMENT, NUMBER(coder_variable(coder, "variable")));
        break;
    case GBS_VARIABLE_MATH:
        compile_math(coder, event);
        break;
    default:
        return false;
    }
    return true;
}

/* ---- Actors ---- */

static void emit_for_actor(Coder *coder, WorldOpcode opcode, int first, int second) {
    coder_emit(coder, opcode, OPERANDS(NUMBER(coder_actor(coder).body), NUMBER(first), NUMBER(second)));
}

static void emit_with_tile(Coder *coder, WorldOpcode opcode) {
    int x = coder_byte(coder, "x");
    emit_for_actor(coder, opcode, x, coder_byte(coder, "y"));
}

static void emit_with_offset(Coder *coder, WorldOpcode opcode) {
    const GbsEvent *event = coder->place.event;
    emit_for_actor(coder, opcode, clamped(event, "x", -UINT8_MAX, UINT8_MAX),
                   clamped(event, "y", -UINT8_MAX, UINT8_MAX));
}

static void emit_with_variables(Coder *coder, WorldOpcode opcode) {
    int x = coder_variable(coder, "vectorX");
    emit_for_actor(coder, opcode, x, coder_variable(coder, "vectorY"));
}

/* A static actor that is named by its id also shows the first frame of its direction. */
static void emit_facing(Coder *coder, WorldOpcode opcode, int direction) {
    ActorReference actor = coder_actor(coder);
    int pose = 0;
    if (actor.named && actor.named->movement == GBS_STATIC &&
        sheet_is_directional(sheet_of_actor(actor.named)))
        pose = gbs_frame_count(sheet_of_actor(actor.named)) / 3;
    coder_emit(coder, opcode, OPERANDS(NUMBER(actor.body), NUMBER(pose), NUMBER(direction)));
}

static void compile_invoke(Coder *coder) {
    int body = coder_actor(coder).body;
    if (body == WORLD_PLAYER)
        compiler_warn(coder->compiler, &coder->place, "the player has no script to invoke, so it is skipped");
    else
        EMIT(coder, INVOKE, NUMBER(body));
}

static const GbsAsset *asset_or_warn(Coder *coder, GbsAssetKind kind, const char *key, const char *noun) {
    const char *id = gbs_string(coder->place.event, key);
    const GbsAsset *asset = gbs_find_asset(coder->compiler->project, kind, id);
    if (compiler_usable(coder->compiler, &coder->place, asset))
        return asset;
    compiler_warn(coder->compiler, &coder->place, "its %s (\"%s\") is missing, so it is skipped", noun,
                  asset ? asset->path : id);
    return NULL;
}

static void compile_player_sprite(Coder *coder) {
    const GbsAsset *sheet = asset_or_warn(coder, GBS_SPRITE, "spriteSheetId", "sprite sheet");
    if (sheet)
        EMIT(coder, SET_PLAYER_SHEET, NUMBER(player_sheet_index(coder->compiler, &coder->place, sheet)));
}

static bool compile_movement_event(Coder *coder, const GbsEvent *event) {
    switch (event->command) {
    case GBS_ACTOR_MOVE_TO:
        emit_with_tile(coder, WORLD_OP_MOVE_TO);
        break;
    case GBS_ACTOR_MOVE_TO_VALUE:
        emit_with_variables(coder, WORLD_OP_MOVE_TO_VARIABLES);
        break;
    case GBS_ACTOR_MOVE_RELATIVE:
        emit_with_offset(coder, WORLD_OP_MOVE_BY);
        break;
    case GBS_ACTOR_SET_POSITION:
        emit_with_tile(coder, WORLD_OP_PLACE);
        break;
    case GBS_ACTOR_SET_POSITION_TO_VALUE:
        emit_with_variables(coder, WORLD_OP_PLACE_AT_VARIABLES);
        break;
    case GBS_ACTOR_SET_POSITION_RELATIVE:
        emit_with_offset(coder, WORLD_OP_PLACE_BY);
        break;
    case GBS_ACTOR_GET_POSITION:
        emit_with_variables(coder, WORLD_OP_GET_POSITION);
        break;
    case GBS_ACTOR_SET_DIRECTION:
        emit_facing(coder, WORLD_OP_FACE, gbs_direction_mask(gbs_direction(event, "direction")));
        break;
    case GBS_ACTOR_SET_DIRECTION_TO_VALUE:
        emit_facing(coder, WORLD_OP_FACE_VARIABLE, coder_variable(coder, "variable"));
        break;
    case GBS_ACTOR_GET_DIRECTION:
        emit_for_actor(coder, WORLD_OP_GET_DIRECTION, coder_variable(coder, "direction"), 0);
        break;
    case GBS_ACTOR_PUSH:
        if (coder->place.actor)
            EMIT(coder, PUSH, NUMBER(coder_own_body(coder)),
                 NUMBER(gbs_flag(event, "continue") ? WORLD_MAP_TILES : SHORT_PUSH));
        break;
    default:
        return false;
    }
    return true;
}

static bool compile_actor_event(Coder *coder, const GbsEvent *event) {
    switch (event->command) {
    case GBS_ACTOR_INVOKE:
        compile_invoke(coder);
        break;
    case GBS_ACTOR_SET_FRAME:
        emit_for_actor(coder, WORLD_OP_SET_FRAME, coder_byte(coder, "frame"), 0);
        break;
    case GBS_ACTOR_SET_FRAME_TO_VALUE:
        emit_for_actor(coder, WORLD_OP_SET_FRAME_VARIABLE, coder_variable(coder, "variable"), 0);
        break;
    case GBS_ACTOR_SET_MOVEMENT_SPEED:
        emit_for_actor(coder, WORLD_OP_SET_PACE, pace_for(coder_byte(coder, "speed")), 0);
        break;
    case GBS_ACTOR_SET_ANIMATION_SPEED:
        emit_for_actor(coder, WORLD_OP_SET_ANIMATION, animation_mask_for(coder_byte(coder, "speed")), 0);
        break;
    case GBS_ACTOR_HIDE:
    case GBS_ACTOR_SHOW:
        emit_for_actor(coder, WORLD_OP_SET_BODY_FLAG, WORLD_BODY_HIDDEN, event->command == GBS_ACTOR_HIDE);
        break;
    case GBS_ACTOR_COLLISIONS_DISABLE:
    case GBS_ACTOR_COLLISIONS_ENABLE:
        emit_for_actor(coder, WORLD_OP_SET_BODY_FLAG, WORLD_BODY_GHOST,
                       event->command == GBS_ACTOR_COLLISIONS_DISABLE);
        break;
    case GBS_ACTOR_EMOTE:
        emit_for_actor(coder, WORLD_OP_EMOTE, clamped(event, "emoteId", 0, LAST_EMOTE), 0);
        break;
    case GBS_PLAYER_SET_SPRITE:
        compile_player_sprite(coder);
        break;
    case GBS_HIDE_SPRITES:
    case GBS_SHOW_SPRITES:
        EMIT(coder, HIDE_SPRITES, NUMBER(event->command == GBS_HIDE_SPRITES));
        break;
    default:
        return false;
    }
    return true;
}

/* ---- Scenes, input and the timer ---- */

static int fade_speed(const GbsEvent *event, const char *key) {
    return clamped(event, key, 1, SLOWEST_FADE);
}

static void compile_switch_scene(Coder *coder, const GbsEvent *event) {
    const char *id = gbs_string(event, "sceneId");
    const GbsScene *scene = gbs_find_scene(coder->compiler->project, id);
    if (!scene) {
        compiler_warn(coder->compiler, &coder->place,
                      "its scene (\"%s\") does not exist, so it only stops the script", id);
        EMIT_BARE(coder, STOP);
        return;
    }
    EMIT(coder, SWITCH_SCENE, NUMBER(scene->index), NUMBER(coder_byte(coder, "x")),
         NUMBER(coder_byte(coder, "y")), NUMBER(gbs_direction_mask(gbs_direction(event, "direction"))),
         NUMBER(fade_speed(event, "fadeSpeed")));
}

static int timer_period(const GbsEvent *event) {
    double units = clamped_real(event, "duration", 0, LONGEST_WAIT_SECONDS) * TICKS_A_SECOND / TIMER_UNIT;
    return TIMER_UNIT * (int)CLAMP(lround(units), 1, UINT8_MAX);
}

static bool compile_flow_event(Coder *coder, const GbsEvent *event) {
    unsigned buttons;
    switch (event->command) {
    case GBS_WAIT:
        hold_for(coder, WORLD_OP_WAIT, "time");
        break;
    case GBS_SWITCH_SCENE:
        compile_switch_scene(coder, event);
        break;
    case GBS_SCENE_POP_STATE:
    case GBS_SCENE_POP_ALL_STATE:
        EMIT(coder, POP_SCENE, NUMBER(event->command == GBS_SCENE_POP_ALL_STATE),
             NUMBER(fade_speed(event, "fadeSpeed")));
        break;
    case GBS_AWAIT_INPUT:
        EMIT(coder, AWAIT_INPUT, NUMBER(gbs_buttons(event)));
        break;
    case GBS_SET_INPUT_SCRIPT:
        buttons = gbs_buttons(event);
        EMIT(coder, BIND_INPUT, FAR(coder_deferred_script(coder, gbs_branch(event, "true"))),
             NUMBER(buttons & -buttons));
        break;
    case GBS_REMOVE_INPUT_SCRIPT:
        EMIT(coder, BIND_INPUT, FAR(NULL), NUMBER(gbs_buttons(event)));
        break;
    case GBS_SET_TIMER_SCRIPT:
        EMIT(coder, SET_TIMER, FAR(coder_deferred_script(coder, gbs_branch(event, "script"))),
             NUMBER(timer_period(event)));
        break;
    case GBS_TIMER_DISABLE:
        EMIT(coder, SET_TIMER, FAR(NULL), NUMBER(0));
        break;
    default:
        return false;
    }
    return true;
}

/* ---- Screen and sound ---- */

static Operand glide_speed(const GbsEvent *event, const char *key) {
    return NUMBER(clamped(event, key, 0, SLOWEST_GLIDE));
}

static Operand pixels(Coder *coder, const char *key, int most_tiles) {
    int tiles = coder_byte(coder, key);
    return NUMBER(8 * CLAMP(tiles, 0, CLAMP(most_tiles, 0, WORLD_MAP_TILES - 1)));
}

static void emit_window_corner(Coder *coder, WorldOpcode opcode, Operand first) {
    coder_emit(
        coder, opcode,
        OPERANDS(first, pixels(coder, "x", WORLD_SCREEN_COLUMNS), pixels(coder, "y", WORLD_SCREEN_ROWS)));
}

/* The limit comes from the size that the project file states, which may not be the picture's. */
static void compile_camera_move(Coder *coder, const GbsEvent *event) {
    const GbsScene *scene = coder->scene->scene;
    int width = scene->stated_width > 0 ? scene->stated_width : scene->width;
    int height = scene->stated_height > 0 ? scene->stated_height : scene->height;
    EMIT(coder, CAMERA_TO, glide_speed(event, "speed"), pixels(coder, "x", width - WORLD_SCREEN_COLUMNS),
         pixels(coder, "y", height - WORLD_SCREEN_ROWS));
}

static void compile_music(Coder *coder, const GbsEvent *event) {
    const GbsAsset *song = asset_or_warn(coder, GBS_SONG, "musicId", "song");
    if (song)
        EMIT(coder, PLAY_MUSIC, FAR(compile_song(coder->compiler, &coder->place, song)),
             NUMBER(gbs_flag(event, "loop")));
}

static void compile_sound(Coder *coder, const GbsEvent *event) {
    /* Values of the noise channel's register: short, tuneful noise from low to high, and a hiss. */
    static const uint8_t beeps[] = {0x4D, 0x3F, 0x3D, 0x2F, 0x2D, 0x1F, 0x1D, 0x0E};
    enum { CRASH = 0x53, PULSE_CLOCK = 131072, PULSE_TOP = 2048 };
    const char *type = gbs_string(event, "type");
    bool is_tone = !strcmp(type, "tone");
    if (is_tone) {
        double hertz = clamped_real(event, "frequency", (double)PULSE_CLOCK / PULSE_TOP, PULSE_CLOCK);
        EMIT(coder, SOUND, NUMBER(WORLD_SOUND_TONE), NUMBER(PULSE_TOP - (int)lround(PULSE_CLOCK / hertz)));
    } else if (!strcmp(type, "crash")) {
        EMIT(coder, SOUND, NUMBER(WORLD_SOUND_CRASH), NUMBER(CRASH));
    } else {
        int pitch = (int)clamped_real(event, "pitch", 1, sizeof beeps);
        EMIT(coder, SOUND, NUMBER(WORLD_SOUND_BEEP), NUMBER(beeps[pitch - 1]));
    }
    hold_for(coder, WORLD_OP_WAIT, "duration");
    if (is_tone)
        EMIT(coder, SOUND, NUMBER(WORLD_SOUND_OFF), NUMBER(0));
}

static bool compile_screen_event(Coder *coder, const GbsEvent *event) {
    switch (event->command) {
    case GBS_TEXT:
        compile_text(coder, event);
        break;
    case GBS_CHOICE:
        compile_choice(coder, event);
        break;
    case GBS_MENU:
        compile_menu(coder, event);
        break;
    case GBS_TEXT_SET_ANIMATION_SPEED:
        EMIT(coder, TEXT_SPEEDS, glide_speed(event, "speedIn"), glide_speed(event, "speedOut"),
             glide_speed(event, "speed"));
        break;
    case GBS_CAMERA_MOVE_TO:
        compile_camera_move(coder, event);
        break;
    case GBS_CAMERA_LOCK:
        EMIT(coder, CAMERA_LOCK, glide_speed(event, "speed"));
        break;
    case GBS_CAMERA_SHAKE:
        hold_for(coder, WORLD_OP_SHAKE, "time");
        break;
    case GBS_FADE_OUT:
    case GBS_FADE_IN:
        EMIT(coder, FADE, NUMBER(event->command == GBS_FADE_OUT ? WORLD_WHITE : 0),
             NUMBER(fade_speed(event, "speed")));
        break;
    case GBS_OVERLAY_SHOW:
        emit_window_corner(
            coder, WORLD_OP_OVERLAY_SHOW,
            NUMBER(strcmp(gbs_string(event, "color"), "white") ? WORLD_WINDOW_BLACK : WORLD_WINDOW_WHITE));
        break;
    case GBS_OVERLAY_MOVE_TO:
        emit_window_corner(coder, WORLD_OP_OVERLAY_TO, glide_speed(event, "speed"));
        break;
    case GBS_MUSIC_PLAY:
        compile_music(coder, event);
        break;
    case GBS_SOUND_PLAY_EFFECT:
        compile_sound(coder, event);
        break;
    default:
        return false;
    }
    return true;
}

static bool compile_bare_event(Coder *coder, const GbsEvent *event) {
    static const struct {
        GbsCommand command;
        WorldOpcode opcode;
    } bare[] = {
        {GBS_STOP, WORLD_OP_STOP},
        {GBS_RESET_VARIABLES, WORLD_OP_RESET_VARIABLES},
        {GBS_SCENE_PUSH_STATE, WORLD_OP_PUSH_SCENE},
        {GBS_SCENE_RESET_STATE, WORLD_OP_CLEAR_SCENES},
        {GBS_SAVE_DATA, WORLD_OP_SAVE},
        {GBS_LOAD_DATA, WORLD_OP_LOAD},
        {GBS_CLEAR_DATA, WORLD_OP_CLEAR_SAVE},
        {GBS_TIMER_RESTART, WORLD_OP_RESTART_TIMER},
        {GBS_OVERLAY_HIDE, WORLD_OP_OVERLAY_HIDE},
        {GBS_MUSIC_STOP, WORLD_OP_STOP_MUSIC},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bare); i++) {
        if (bare[i].command == event->command) {
            coder_emit(coder, bare[i].opcode, OPERANDS(NUMBER(0)));
            return true;
        }
    }
    return false;
}

void compile_action(Coder *coder, const GbsEvent *event) {
    if (!compile_variable_event(coder, event) && !compile_movement_event(coder, event) &&
        !compile_actor_event(coder, event) && !compile_flow_event(coder, event) &&
        !compile_screen_event(coder, event) && !compile_bare_event(coder, event))
        compiler_warn(coder->compiler, &coder->place, "the event %s is unknown, and is skipped", event->name);
}
