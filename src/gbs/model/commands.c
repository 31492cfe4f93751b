#include "gbs/model/commands.h"
#include "gbs/model/versions.h"

#include <glib.h>
#include <string.h>

#define EVENT(command, ...) [GBS_##command] = {.name = "EVENT_" #command, .title = __VA_ARGS__}
#define ARG(key, kind)                                                                                       \
    { key, GBS_ARG_##kind, 0, NULL }
#define NUMBER(key, value)                                                                                   \
    { key, GBS_ARG_NUMBER, value, NULL }
#define SPEED(key, value)                                                                                    \
    { key, GBS_ARG_SPEED, value, NULL }
#define REAL(key, value)                                                                                     \
    { key, GBS_ARG_REAL, value, NULL }
#define WORD(key, value)                                                                                     \
    { key, GBS_ARG_WORD, 0, value }
#define ACTOR ARG("actorId", ACTOR)
#define THEN_ELSE .children = {"true", "false"}

static const GbsCommandInfo commands[GBS_COMMAND_COUNT] = {
    EVENT(UNKNOWN, "Unknown event"),
    EVENT(END, "End"),
    EVENT(SET_TRUE, "Variable: Set To 'True'", .args = {ARG("variable", WRITES)}),
    EVENT(SET_FALSE, "Variable: Set To 'False'", .args = {ARG("variable", WRITES)}),
    EVENT(SET_VALUE, "Variable: Set To Value", .args = {ARG("variable", WRITES), NUMBER("value", 0)}),
    EVENT(INC_VALUE, "Variable: Increment By 1", .args = {ARG("variable", UPDATES)}),
    EVENT(DEC_VALUE, "Variable: Decrement By 1", .args = {ARG("variable", UPDATES)}),
    EVENT(VARIABLE_MATH, "Variable: Math Functions",
          .args = {ARG("vectorX", UPDATES), WORD("operation", "set"), WORD("other", "val"),
                   ARG("vectorY", READS), NUMBER("value", 0), NUMBER("minValue", 0), NUMBER("maxValue", 0)}),
    EVENT(SET_FLAGS, "Variable: Set Flags", .args = {ARG("variable", WRITES), ARG("flag#", FLAG)}),
    EVENT(ADD_FLAGS, "Variable: Add Flags", .args = {ARG("variable", UPDATES), ARG("flag#", FLAG)}),
    EVENT(CLEAR_FLAGS, "Variable: Clear Flags", .args = {ARG("variable", UPDATES), ARG("flag#", FLAG)}),
    EVENT(RESET_VARIABLES, "Variable: Reset All Variables To 'False'"),
    EVENT(IF_TRUE, "If Variable Is 'True'", .args = {ARG("variable", READS)}, THEN_ELSE),
    EVENT(IF_FALSE, "If Variable Is 'False'", .args = {ARG("variable", READS)}, THEN_ELSE),
    EVENT(IF_VALUE, "If Variable Compare With Value",
          .args = {ARG("variable", READS), WORD("operator", "=="), NUMBER("comparator", 0)}, THEN_ELSE),
    EVENT(IF_VALUE_COMPARE, "If Variable Compare With Variable",
          .args = {ARG("vectorX", READS), WORD("operator", "=="), ARG("vectorY", READS)}, THEN_ELSE),
    EVENT(IF_FLAGS_COMPARE, "If Variable Has Flag", .args = {ARG("variable", READS), SPEED("flag", 0)},
          THEN_ELSE),
    EVENT(IF_INPUT, "If Joypad Input Pressed", .args = {ARG("input", BUTTONS)}, THEN_ELSE),
    EVENT(IF_ACTOR_AT_POSITION, "If Actor At Position", .args = {ACTOR, NUMBER("x", 0), NUMBER("y", 0)},
          THEN_ELSE),
    EVENT(IF_ACTOR_DIRECTION, "If Actor Facing Direction", .args = {ACTOR, ARG("direction", DIRECTION)},
          THEN_ELSE),
    EVENT(IF_SAVED_DATA, "If Game Data Saved", THEN_ELSE),
    EVENT(SWITCH, "Switch", .args = {ARG("variable", READS), NUMBER("choices", 0), NUMBER("value#", 0)},
          .children = {"true#", "false"}),
    EVENT(LOOP, "Loop Forever", .children = {"true"}),
    EVENT(DEFINE_LABEL, "Label: Define", .args = {ARG("label", LABEL)}),
    EVENT(GOTO_LABEL, "Label: Goto", .args = {ARG("label", LABEL)}),
    EVENT(GROUP, "Event Group", .children = {"true"}),
    EVENT(STOP, "Script: Stop", .traits = GBS_ENDS_SCRIPT),
    EVENT(COMMENT, "Comment", .args = {ARG("text", WORD)}),
    EVENT(CALL_CUSTOM_EVENT, "Call Custom Event", .args = {ARG("customEventId", CUSTOM_EVENT)},
          .children = {"script"}),
    EVENT(ACTOR_INVOKE, "Actor: Invoke Script", .args = {ACTOR}),
    EVENT(WAIT, "Wait", .traits = GBS_BLOCKS, .args = {REAL("time", 0.5)}),
    EVENT(ACTOR_MOVE_TO, "Actor: Move To", .traits = GBS_BLOCKS,
          .args = {ACTOR, NUMBER("x", 0), NUMBER("y", 0)}),
    EVENT(ACTOR_MOVE_TO_VALUE, "Actor: Move To Using Variables", .traits = GBS_BLOCKS,
          .args = {ACTOR, ARG("vectorX", READS), ARG("vectorY", READS)}),
    EVENT(ACTOR_MOVE_RELATIVE, "Actor: Move Relative", .traits = GBS_BLOCKS,
          .args = {ACTOR, ARG("x", OFFSET), ARG("y", OFFSET)}),
    EVENT(ACTOR_SET_POSITION, "Actor: Set Position", .args = {ACTOR, NUMBER("x", 0), NUMBER("y", 0)}),
    EVENT(ACTOR_SET_POSITION_TO_VALUE, "Actor: Set Position Using Variables",
          .args = {ACTOR, ARG("vectorX", READS), ARG("vectorY", READS)}),
    EVENT(ACTOR_SET_POSITION_RELATIVE, "Actor: Set Relative Position",
          .args = {ACTOR, ARG("x", OFFSET), ARG("y", OFFSET)}),
    EVENT(ACTOR_GET_POSITION, "Actor: Store Position In Variables",
          .args = {ACTOR, ARG("vectorX", WRITES), ARG("vectorY", WRITES)}),
    EVENT(ACTOR_SET_DIRECTION, "Actor: Set Direction", .args = {ACTOR, ARG("direction", DIRECTION)}),
    EVENT(ACTOR_SET_DIRECTION_TO_VALUE, "Actor: Set Direction Using Variable",
          .args = {ACTOR, ARG("variable", READS)}),
    EVENT(ACTOR_GET_DIRECTION, "Actor: Store Direction In Variable",
          .args = {ACTOR, ARG("direction", WRITES)}),
    EVENT(ACTOR_PUSH, "Actor: Push Away From Player", .traits = GBS_BLOCKS, .args = {ARG("continue", FLAG)}),
    EVENT(ACTOR_SET_FRAME, "Actor: Set Animation Frame", .args = {ACTOR, NUMBER("frame", 0)}),
    EVENT(ACTOR_SET_FRAME_TO_VALUE, "Actor: Set Animation Frame Using Variable",
          .args = {ACTOR, ARG("variable", READS)}),
    EVENT(ACTOR_SET_MOVEMENT_SPEED, "Actor: Set Movement Speed", .args = {ACTOR, SPEED("speed", 1)}),
    EVENT(ACTOR_SET_ANIMATION_SPEED, "Actor: Set Animation Speed", .args = {ACTOR, SPEED("speed", 3)}),
    EVENT(ACTOR_HIDE, "Actor: Hide", .args = {ACTOR}),
    EVENT(ACTOR_SHOW, "Actor: Show", .args = {ACTOR}),
    EVENT(ACTOR_COLLISIONS_DISABLE, "Actor: Collisions Disable", .args = {ACTOR}),
    EVENT(ACTOR_COLLISIONS_ENABLE, "Actor: Collisions Enable", .args = {ACTOR}),
    EVENT(ACTOR_EMOTE, "Actor: Emote Bubble", .traits = GBS_BLOCKS, .args = {ACTOR, SPEED("emoteId", 0)}),
    EVENT(PLAYER_SET_SPRITE, "Actor: Set Player Sprite Sheet", .args = {ARG("spriteSheetId", SPRITE)}),
    EVENT(HIDE_SPRITES, "Sprites: Hide All"),
    EVENT(SHOW_SPRITES, "Sprites: Show All"),
    EVENT(SWITCH_SCENE, "Scene: Change Scene", .traits = GBS_BLOCKS | GBS_ENDS_SCRIPT,
          .args = {ARG("sceneId", SCENE), NUMBER("x", 0), NUMBER("y", 0), ARG("direction", DIRECTION),
                   SPEED("fadeSpeed", 2)}),
    EVENT(SCENE_PUSH_STATE, "Scene: Store Current On Stack"),
    EVENT(SCENE_POP_STATE, "Scene: Restore Previous From Stack", .traits = GBS_BLOCKS | GBS_ENDS_SCRIPT,
          .args = {SPEED("fadeSpeed", 2)}),
    EVENT(SCENE_POP_ALL_STATE, "Scene: Restore First From Stack", .traits = GBS_BLOCKS | GBS_ENDS_SCRIPT,
          .args = {SPEED("fadeSpeed", 2)}),
    EVENT(SCENE_RESET_STATE, "Scene: Empty Scene Stack"),
    EVENT(SAVE_DATA, "Game Data: Save"),
    EVENT(LOAD_DATA, "Game Data: Load", .traits = GBS_BLOCKS),
    EVENT(CLEAR_DATA, "Game Data: Clear"),
    EVENT(AWAIT_INPUT, "Joypad Input: Pause Script Until Pressed", .traits = GBS_BLOCKS,
          .args = {ARG("input", BUTTONS)}),
    EVENT(SET_INPUT_SCRIPT, "Joypad Input: Attach Script To Button", .traits = GBS_DEFERS,
          .args = {ARG("input", BUTTONS)}, .children = {"true"}),
    EVENT(REMOVE_INPUT_SCRIPT, "Joypad Input: Remove Attached Script", .args = {ARG("input", BUTTONS)}),
    EVENT(SET_TIMER_SCRIPT, "Timer: Set Timer Script", .traits = GBS_DEFERS, .args = {REAL("duration", 10)},
          .children = {"script"}),
    EVENT(TIMER_RESTART, "Timer: Restart Timer"),
    EVENT(TIMER_DISABLE, "Timer: Disable Timer Script"),
    EVENT(TEXT, "Text: Display Dialogue", .traits = GBS_BLOCKS,
          .args = {ARG("text", TEXT), ARG("avatarId", AVATAR)}),
    EVENT(CHOICE, "Text: Display Multiple Choice", .traits = GBS_BLOCKS,
          .args = {ARG("variable", WRITES), ARG("trueText", TEXT), ARG("falseText", TEXT)}),
    EVENT(MENU, "Text: Display Menu", .traits = GBS_BLOCKS,
          .args = {ARG("variable", WRITES), NUMBER("items", 0), ARG("option#", TEXT), WORD("layout", "menu"),
                   ARG("cancelOnLastOption", FLAG), ARG("cancelOnB", FLAG)}),
    EVENT(TEXT_SET_ANIMATION_SPEED, "Text: Set Animation Speed",
          .args = {SPEED("speedIn", 1), SPEED("speedOut", 1), SPEED("speed", 1)}),
    EVENT(CAMERA_MOVE_TO, "Camera: Move To", .traits = GBS_BLOCKS,
          .args = {NUMBER("x", 0), NUMBER("y", 0), SPEED("speed", 0)}),
    EVENT(CAMERA_LOCK, "Camera: Lock To Player", .traits = GBS_BLOCKS, .args = {SPEED("speed", 0)}),
    EVENT(CAMERA_SHAKE, "Camera: Shake", .traits = GBS_BLOCKS, .args = {REAL("time", 0.5)}),
    EVENT(FADE_OUT, "Screen: Fade Out", .traits = GBS_BLOCKS, .args = {SPEED("speed", 1)}),
    EVENT(FADE_IN, "Screen: Fade In", .traits = GBS_BLOCKS, .args = {SPEED("speed", 1)}),
    EVENT(OVERLAY_SHOW, "Overlay: Show", .args = {WORD("color", "white"), NUMBER("x", 0), NUMBER("y", 0)}),
    EVENT(OVERLAY_MOVE_TO, "Overlay: Move To", .traits = GBS_BLOCKS,
          .args = {NUMBER("x", 0), NUMBER("y", 18), SPEED("speed", 0)}),
    EVENT(OVERLAY_HIDE, "Overlay: Hide"),
    EVENT(MUSIC_PLAY, "Music: Play Track", .args = {ARG("musicId", SONG), ARG("loop", FLAG)}),
    EVENT(MUSIC_STOP, "Music: Stop"),
    EVENT(SOUND_PLAY_EFFECT, "Sound: Play Effect", .traits = GBS_BLOCKS,
          .args = {WORD("type", "beep"), REAL("pitch", 4), REAL("frequency", 200), REAL("duration", 0.5)}),
    EVENT(CARTWRIGHT_TRIAL, "Arena Trial", .traits = GBS_BLOCKS,
          .args = {ARG("variable", WRITES), ARG("rules", WORD), NUMBER("target", 0), NUMBER("seconds", 30),
                   NUMBER("seed", 1), ARG("playerSpriteId", SPRITE), ARG("redSpriteId", SPRITE),
                   ARG("greenSpriteId", SPRITE), ARG("blueSpriteId", SPRITE)}),
    EVENT(IF, "If", .args = {ARG("condition", FORMULA)}, THEN_ELSE),
    EVENT(IF_EXPRESSION, "If Math Expression", .args = {ARG("expression", FORMULA)}, THEN_ELSE),
    EVENT(IF_ACTOR_RELATIVE_TO_ACTOR, "If Actor Relative To Actor",
          .args = {ACTOR, WORD("operation", "up"), ARG("otherActorId", ACTOR)}, THEN_ELSE),
    EVENT(IF_ACTOR_DISTANCE_FROM_ACTOR, "If Actor Distance From Actor",
          .args = {ACTOR, WORD("operator", "<="), NUMBER("distance", 0), ARG("otherActorId", ACTOR)},
          THEN_ELSE),
    EVENT(LOOP_FOR, "Loop For",
          .args = {ARG("variable", UPDATES), NUMBER("from", 0), WORD("comparison", "<="), NUMBER("to", 0),
                   WORD("operation", "+="), NUMBER("value", 1)},
          .children = {"true"}),
    EVENT(LOOP_WHILE, "Loop While", .args = {ARG("condition", FORMULA), ARG("expression", FORMULA)},
          .children = {"true"}),
    EVENT(VARIABLE_MATH_EVALUATE, "Evaluate Math Expression",
          .args = {ARG("variable", WRITES), ARG("expression", FORMULA)}),
    EVENT(RNG_SEED, "Seed Random Number Generator"),
    EVENT(IDLE, "Idle", .traits = GBS_BLOCKS),
    EVENT(ACTOR_ACTIVATE, "Activate Actor", .args = {ACTOR}),
    EVENT(ACTOR_DEACTIVATE, "Deactivate Actor", .args = {ACTOR}),
    EVENT(ACTOR_SET_SPRITE, "Set Actor Sprite Sheet", .args = {ACTOR, ARG("spriteSheetId", SPRITE)}),
    EVENT(ACTOR_SET_STATE, "Set Actor Animation State", .args = {ACTOR, ARG("spriteStateId", WORD)}),
    EVENT(ACTOR_SET_ANIMATE, "Set Actor Animate While Stationary", .args = {ACTOR, ARG("animate", FLAG)}),
    EVENT(ACTOR_START_UPDATE, "Start Actor's 'On Update' Script", .args = {ACTOR}),
    EVENT(ACTOR_STOP_UPDATE, "Stop Actor's 'On Update' Script", .args = {ACTOR}),
    EVENT(LAUNCH_PROJECTILE, "Launch Projectile", .args = {ACTOR, ARG("spriteSheetId", SPRITE)}),
    EVENT(PLAYER_BOUNCE, "Player Bounce"),
    EVENT(PEEK_DATA, "Store Variable from Game Data In Variable", .args = {ARG("variableDest", WRITES)}),
    EVENT(GBVM_SCRIPT, "GBVM Script", .args = {ARG("script", WORD)}),
};

const GbsCommandInfo *gbs_command_info(GbsCommand command) {
    return &commands[command];
}

GbsCommand gbs_command_named(const char *name, int major) {
    static const char prefix[] = "EVENT_";
    const size_t skip = sizeof prefix - 1;
    if (strncmp(name, prefix, skip) != 0) {
        return GBS_UNKNOWN;
    }
    int count = gbs_version_supports(major, 0, GBS_MODERN_ENGINE) ? GBS_COMMAND_COUNT : GBS_FIRST_MODERN;
    for (int command = GBS_END; command < count; command++) {
        const char *known = commands[command].name + skip;
        if (known[0] == name[skip] && strcmp(known, name + skip) == 0) {
            return (GbsCommand)command;
        }
    }
    return GBS_UNKNOWN;
}

static bool key_matches(const char *pattern, const char *key) {
    while (*pattern != '\0' && *pattern == *key) {
        pattern++;
        key++;
    }
    return *pattern == '#' ? g_ascii_isdigit(*key) : *pattern == *key;
}

const GbsArgInfo *gbs_arg_info(GbsCommand command, const char *key) {
    for (const GbsArgInfo *arg = commands[command].args; arg->key; arg++) {
        if (key_matches(arg->key, key)) {
            return arg;
        }
    }
    return NULL;
}

bool gbs_arg_is_variable(GbsArgKind kind) {
    return kind == GBS_ARG_READS || kind == GBS_ARG_WRITES || kind == GBS_ARG_UPDATES;
}
