#include "gbs/model/commands.h"
#include "engine/world/trial.h"
#include "gbs/model/event.h"

#include <glib.h>
#include <string.h>

#define EVENT(command, ...) [GBS_##command] = {.name = "EVENT_" #command, .title = __VA_ARGS__}
#define ARG(name, sort, ...)                                                                                 \
    { .key = (name), .kind = GBS_ARG_##sort, __VA_ARGS__ }
#define PLAIN(name, sort)                                                                                    \
    { .key = (name), .kind = GBS_ARG_##sort }
#define WITHIN(value, low, high) .number = (value), .least = (low), .most = (high)
#define NUMBER(name, value) ARG(name, NUMBER, WITHIN(value, 0, UINT8_MAX))
#define SPEED(name, value, low, high) ARG(name, SPEED, WITHIN(value, low, high))
#define SECONDS(name, value) ARG(name, REAL, WITHIN(value, 0, LONGEST_WAIT))
#define WORD(name, value, all) ARG(name, WORD, .word = (value), .words = (all))
#define ACTOR PLAIN("actorId", ACTOR)
#define COORDINATE(name) ARG(name, NUMBER, WITHIN(0, 0, GBS_MAX_SIDE - 1), .is_tile = true)
#define TILE COORDINATE("x"), COORDINATE("y")
#define OFFSET(name) ARG(name, OFFSET, WITHIN(0, 1 - GBS_MAX_SIDE, GBS_MAX_SIDE - 1))
#define CORNER(row)                                                                                          \
    ARG("x", NUMBER, WITHIN(0, 0, GBS_SCREEN_COLUMNS)), ARG("y", NUMBER, WITHIN(row, 0, GBS_SCREEN_ROWS))
#define FLAGS ARG("flag#", FLAG, .first = 1, .last = 8)
#define COMPARISON(name, value) WORD(name, value, "== != < > <= >=")
#define GLIDE_SPEED(name, value) SPEED(name, value, 0, 5)
#define FADE_SPEED(name, value) SPEED(name, value, 1, 6)
#define TRIAL_SPRITE(name) ARG(name, SPRITE, .is_optional = true)
#define THEN_ELSE .children = {"true", "false"}

enum { LONGEST_WAIT = 60 }; /* seconds */

static const GbsCommandInfo commands[GBS_COMMAND_COUNT] = {
    EVENT(UNKNOWN, "Unknown event"),
    EVENT(END, "End"),
    EVENT(SET_TRUE, "Variable: Set To 'True'", .summary = "Sets a variable to 1.",
          .args = {PLAIN("variable", WRITES)}),
    EVENT(SET_FALSE, "Variable: Set To 'False'", .summary = "Sets a variable to 0.",
          .args = {PLAIN("variable", WRITES)}),
    EVENT(SET_VALUE, "Variable: Set To Value", .summary = "Sets a variable to a number.",
          .args = {PLAIN("variable", WRITES), NUMBER("value", 0)}),
    EVENT(INC_VALUE, "Variable: Increment By 1", .summary = "Adds 1 to a variable, unless it is 255.",
          .args = {PLAIN("variable", UPDATES)}),
    EVENT(DEC_VALUE, "Variable: Decrement By 1", .summary = "Takes 1 from a variable, unless it is 0.",
          .args = {PLAIN("variable", UPDATES)}),
    EVENT(VARIABLE_MATH, "Variable: Math Functions",
          .summary = "Changes `vectorX` by an operation with what `other` chooses: 1, 0, a variable, a "
                     "number or a random number. The result wraps at 256, and dividing by 0 gives 0.",
          .args = {PLAIN("vectorX", UPDATES), WORD("operation", "set", "set add sub mul div mod"),
                   WORD("other", "val", "true false var val rnd"),
                   ARG("vectorY", READS, .only_if = "other=var"),
                   ARG("value", NUMBER, WITHIN(0, 0, UINT8_MAX), .only_if = "other=val"),
                   ARG("minValue", NUMBER, WITHIN(0, 0, UINT8_MAX), .only_if = "other=rnd"),
                   ARG("maxValue", NUMBER, WITHIN(0, 0, UINT8_MAX), .only_if = "other=rnd")}),
    EVENT(SET_FLAGS, "Variable: Set Flags",
          .summary = "Sets all eight bits of a variable. `flag1` is the lowest.",
          .args = {PLAIN("variable", WRITES), FLAGS}),
    EVENT(ADD_FLAGS, "Variable: Add Flags", .summary = "Turns on the chosen bits of a variable.",
          .args = {PLAIN("variable", UPDATES), FLAGS}),
    EVENT(CLEAR_FLAGS, "Variable: Clear Flags", .summary = "Turns off the chosen bits of a variable.",
          .args = {PLAIN("variable", UPDATES), FLAGS}),
    EVENT(RESET_VARIABLES, "Variable: Reset All Variables To 'False'",
          .summary = "Sets every variable to 0, locals included."),
    EVENT(IF_TRUE, "If Variable Is 'True'", .summary = "Tests whether a variable is other than 0.",
          .args = {PLAIN("variable", READS)}, THEN_ELSE),
    EVENT(IF_FALSE, "If Variable Is 'False'", .summary = "Tests whether a variable is 0.",
          .args = {PLAIN("variable", READS)}, THEN_ELSE),
    EVENT(IF_VALUE, "If Variable Compare With Value", .summary = "Compares a variable with a number.",
          .args = {PLAIN("variable", READS), COMPARISON("operator", "=="), NUMBER("comparator", 0)},
          THEN_ELSE),
    EVENT(IF_VALUE_COMPARE, "If Variable Compare With Variable", .summary = "Compares two variables.",
          .args = {PLAIN("vectorX", READS), COMPARISON("operator", "=="), PLAIN("vectorY", READS)},
          THEN_ELSE),
    EVENT(IF_FLAGS_COMPARE, "If Variable Has Flag",
          .summary = "Tests one bit of a variable. Here the lowest bit is 0.",
          .args = {PLAIN("variable", READS), SPEED("flag", 0, 0, 7)}, THEN_ELSE),
    EVENT(IF_INPUT, "If Joypad Input Pressed", .summary = "Tests whether any of the buttons is being held.",
          .args = {PLAIN("input", BUTTONS)}, THEN_ELSE),
    EVENT(IF_ACTOR_AT_POSITION, "If Actor At Position", .summary = "Tests whether an actor stands on a tile.",
          .args = {ACTOR, TILE}, THEN_ELSE),
    EVENT(IF_ACTOR_DIRECTION, "If Actor Facing Direction", .summary = "Tests which way an actor faces.",
          .args = {ACTOR, PLAIN("direction", DIRECTION)}, THEN_ELSE),
    EVENT(IF_SAVED_DATA, "If Game Data Saved", .summary = "Tests whether there is a saved game.", THEN_ELSE),
    EVENT(SWITCH, "Switch",
          .summary =
              "Runs `true0` if the variable equals `value0`, and so on. If no case fits, it runs `false`.",
          .args = {PLAIN("variable", READS),
                   ARG("choices", NUMBER, WITHIN(0, 1, GBS_MAX_CASES), .counts = "value#"),
                   ARG("value#", NUMBER, WITHIN(0, 0, UINT8_MAX), .last = GBS_MAX_CASES - 1)},
          .children = {"true#", "false"}),
    EVENT(LOOP, "Loop Forever",
          .summary =
              "Repeats its branch, with a frame's pause each time, until a goto, a stop or a scene change.",
          .children = {"true"}),
    EVENT(DEFINE_LABEL, "Label: Define", .summary = "Marks a place in the script.",
          .args = {PLAIN("label", LABEL)}),
    EVENT(GOTO_LABEL, "Label: Goto", .summary = "Jumps to a label of the same script.",
          .args = {PLAIN("label", LABEL)}),
    EVENT(GROUP, "Event Group", .summary = "Runs its branch. The editor can fold a group away.",
          .children = {"true"}),
    EVENT(STOP, "Script: Stop", .summary = "Stops the script. An invoked script returns to its caller.",
          .traits = GBS_ENDS_SCRIPT),
    EVENT(COMMENT, "Comment", .summary = "Does nothing, and shows a note in the editor.",
          .args = {PLAIN("text", WORD)}),
    EVENT(CALL_CUSTOM_EVENT, "Call Custom Event",
          .summary = "Runs the copy of a custom event that its branch holds. The builder does not make "
                     "these: write a function that adds the events instead.",
          .args = {PLAIN("customEventId", CUSTOM_EVENT)}, .children = {"script"}),
    EVENT(ACTOR_INVOKE, "Actor: Invoke Script",
          .summary = "Runs the script that talking to an actor would run, and then goes on.",
          .args = {ACTOR}),
    EVENT(WAIT, "Wait", .summary = "Waits for `time` seconds.", .traits = GBS_BLOCKS,
          .args = {SECONDS("time", 0.5)}),
    EVENT(ACTOR_MOVE_TO, "Actor: Move To",
          .summary =
              "Walks an actor to a tile, first across and then up or down. Walls and actors do not stop it.",
          .traits = GBS_BLOCKS, .args = {ACTOR, TILE}),
    EVENT(ACTOR_MOVE_TO_VALUE, "Actor: Move To Using Variables",
          .summary = "Walks an actor to the tile that two variables give.", .traits = GBS_BLOCKS,
          .args = {ACTOR, PLAIN("vectorX", READS), PLAIN("vectorY", READS)}),
    EVENT(ACTOR_MOVE_RELATIVE, "Actor: Move Relative",
          .summary = "Walks an actor a number of tiles right and down. Negative numbers go left and up.",
          .traits = GBS_BLOCKS, .args = {ACTOR, OFFSET("x"), OFFSET("y")}),
    EVENT(ACTOR_SET_POSITION, "Actor: Set Position", .summary = "Puts an actor on a tile at once.",
          .args = {ACTOR, TILE}),
    EVENT(ACTOR_SET_POSITION_TO_VALUE, "Actor: Set Position Using Variables",
          .summary = "Puts an actor on the tile that two variables give.",
          .args = {ACTOR, PLAIN("vectorX", READS), PLAIN("vectorY", READS)}),
    EVENT(ACTOR_SET_POSITION_RELATIVE, "Actor: Set Relative Position",
          .summary = "Shifts an actor at once by a number of tiles.",
          .args = {ACTOR, OFFSET("x"), OFFSET("y")}),
    EVENT(ACTOR_GET_POSITION, "Actor: Store Position In Variables",
          .summary = "Stores an actor's x and y in two variables.",
          .args = {ACTOR, PLAIN("vectorX", WRITES), PLAIN("vectorY", WRITES)}),
    EVENT(ACTOR_SET_DIRECTION, "Actor: Set Direction", .summary = "Turns an actor.",
          .args = {ACTOR, PLAIN("direction", DIRECTION)}),
    EVENT(ACTOR_SET_DIRECTION_TO_VALUE, "Actor: Set Direction Using Variable",
          .summary = "Turns an actor by a variable: 1 is down, 2 left, 4 right, and any other number up.",
          .args = {ACTOR, PLAIN("variable", READS)}),
    EVENT(ACTOR_GET_DIRECTION, "Actor: Store Direction In Variable",
          .summary = "Stores the way that an actor faces: 1 for down, 2 left, 4 right and 8 up.",
          .args = {ACTOR, PLAIN("direction", WRITES)}),
    EVENT(ACTOR_PUSH, "Actor: Push Away From Player",
          .summary = "Slides the script's own actor the way that the player faces: two tiles, or with "
                     "`continue` until something stops it.",
          .traits = GBS_BLOCKS | GBS_ACTS_ON_OWNER, .args = {PLAIN("continue", FLAG)}),
    EVENT(ACTOR_SET_FRAME, "Actor: Set Animation Frame",
          .summary = "Shows a frame of an actor's sprite sheet, counted from 0.",
          .args = {ACTOR, NUMBER("frame", 0)}),
    EVENT(ACTOR_SET_FRAME_TO_VALUE, "Actor: Set Animation Frame Using Variable",
          .summary = "Shows the frame that a variable gives.", .args = {ACTOR, PLAIN("variable", READS)}),
    EVENT(ACTOR_SET_MOVEMENT_SPEED, "Actor: Set Movement Speed",
          .summary = "Sets how fast an actor walks. A step takes 16 frames at speed 0, and half as long at "
                     "each higher one.",
          .args = {ACTOR, SPEED("speed", 1, 0, 4)}),
    EVENT(ACTOR_SET_ANIMATION_SPEED, "Actor: Set Animation Speed",
          .summary = "Sets how fast an actor's picture changes: every 128 frames at speed 0, and twice as "
                     "often at each higher one.",
          .args = {ACTOR, SPEED("speed", 3, 0, 4)}),
    EVENT(ACTOR_HIDE, "Actor: Hide",
          .summary = "Hides an actor, who then neither blocks the way nor answers.", .args = {ACTOR}),
    EVENT(ACTOR_SHOW, "Actor: Show", .summary = "Shows a hidden actor again.", .args = {ACTOR}),
    EVENT(ACTOR_COLLISIONS_DISABLE, "Actor: Collisions Disable",
          .summary = "Lets an actor pass through walls and others, and lets others pass through it.",
          .args = {ACTOR}),
    EVENT(ACTOR_COLLISIONS_ENABLE, "Actor: Collisions Enable", .summary = "Makes an actor solid again.",
          .args = {ACTOR}),
    EVENT(ACTOR_EMOTE, "Actor: Emote Bubble",
          .summary = "Shows a bubble over an actor for a second. From 0, they are shock, question, love, "
                     "pause, anger, sweat, music and sleep.",
          .traits = GBS_BLOCKS, .args = {ACTOR, SPEED("emoteId", 0, 0, GBS_EMOTE_COUNT - 1)}),
    EVENT(PLAYER_SET_SPRITE, "Actor: Set Player Sprite Sheet",
          .summary = "Gives the player another sprite sheet, in this scene and later ones.",
          .args = {PLAIN("spriteSheetId", SPRITE)}),
    EVENT(HIDE_SPRITES, "Sprites: Hide All",
          .summary = "Stops drawing the player and all actors. They still block and answer."),
    EVENT(SHOW_SPRITES, "Sprites: Show All", .summary = "Draws the player and the actors again."),
    EVENT(SWITCH_SCENE, "Scene: Change Scene",
          .summary = "Fades out, and puts the player on a tile of a scene. A higher `fadeSpeed` is slower.",
          .traits = GBS_BLOCKS | GBS_ENDS_SCRIPT,
          .args = {PLAIN("sceneId", SCENE), TILE, PLAIN("direction", DIRECTION), FADE_SPEED("fadeSpeed", 2)}),
    EVENT(SCENE_PUSH_STATE, "Scene: Store Current On Stack",
          .summary = "Remembers the scene and the player's place in it, on a stack that holds eight."),
    EVENT(SCENE_POP_STATE, "Scene: Restore Previous From Stack",
          .summary = "Goes back to the place that was remembered last, and takes it off the stack.",
          .traits = GBS_BLOCKS | GBS_ENDS_SCRIPT, .args = {FADE_SPEED("fadeSpeed", 2)}),
    EVENT(SCENE_POP_ALL_STATE, "Scene: Restore First From Stack",
          .summary = "Goes back to the place that was remembered first, and empties the stack.",
          .traits = GBS_BLOCKS | GBS_ENDS_SCRIPT, .args = {FADE_SPEED("fadeSpeed", 2)}),
    EVENT(SCENE_RESET_STATE, "Scene: Empty Scene Stack", .summary = "Forgets all remembered places."),
    EVENT(SAVE_DATA, "Game Data: Save",
          .summary = "Saves the scene, the player's place and sprite sheet, and every variable."),
    EVENT(LOAD_DATA, "Game Data: Load",
          .summary = "Goes on from the saved game, which ends the script. Without a save it does nothing.",
          .traits = GBS_BLOCKS),
    EVENT(CLEAR_DATA, "Game Data: Clear", .summary = "Deletes the saved game."),
    EVENT(AWAIT_INPUT, "Joypad Input: Pause Script Until Pressed",
          .summary = "Waits until one of the buttons is held.", .traits = GBS_BLOCKS,
          .args = {PLAIN("input", BUTTONS)}),
    EVENT(
        SET_INPUT_SCRIPT, "Joypad Input: Attach Script To Button",
        .summary =
            "Makes a button run the branch, in this scene and later ones, in place of what it usually does.",
        .traits = GBS_DEFERS, .args = {ARG("input", BUTTONS, .is_single = true)}, .children = {"true"}),
    EVENT(REMOVE_INPUT_SCRIPT, "Joypad Input: Remove Attached Script",
          .summary = "Gives buttons their usual meaning again.", .args = {PLAIN("input", BUTTONS)}),
    EVENT(SET_TIMER_SCRIPT, "Timer: Set Timer Script",
          .summary = "Runs the branch every `duration` seconds until the scene changes. There is one timer, "
                     "and it stands still while a script runs.",
          .traits = GBS_DEFERS, .args = {ARG("duration", REAL, WITHIN(10, 0.25, LONGEST_WAIT))},
          .children = {"script"}),
    EVENT(TIMER_RESTART, "Timer: Restart Timer", .summary = "Starts the timer's wait from the beginning."),
    EVENT(TIMER_DISABLE, "Timer: Disable Timer Script", .summary = "Removes the timer."),
    EVENT(TEXT, "Text: Display Dialogue",
          .summary = "Shows each page of text in a box until A is pressed. A line holds 18 letters, or 16 "
                     "beside an avatar.",
          .traits = GBS_BLOCKS, .args = {PLAIN("text", TEXT), ARG("avatarId", AVATAR, .is_optional = true)}),
    EVENT(CHOICE, "Text: Display Multiple Choice",
          .summary =
              "Offers two answers. The variable becomes 1 for the first, and 0 for the second or for B.",
          .traits = GBS_BLOCKS,
          .args = {PLAIN("variable", WRITES), ARG("trueText", TEXT, .is_single = true),
                   ARG("falseText", TEXT, .is_single = true)}),
    EVENT(MENU, "Text: Display Menu",
          .summary = "Offers a list. The variable becomes the chosen item's number, counted from 1, or 0 if "
                     "the menu is cancelled.",
          .traits = GBS_BLOCKS,
          .args = {PLAIN("variable", WRITES),
                   ARG("items", NUMBER, WITHIN(0, 2, GBS_MAX_OPTIONS), .counts = "option#"),
                   ARG("option#", TEXT, .first = 1, .last = GBS_MAX_OPTIONS, .is_single = true),
                   WORD("layout", "menu", "dialogue menu"), PLAIN("cancelOnLastOption", FLAG),
                   PLAIN("cancelOnB", FLAG)}),
    EVENT(TEXT_SET_ANIMATION_SPEED, "Text: Set Animation Speed",
          .summary = "Sets how boxes slide in and out, and how letters appear. 0 is at once, 1 is the "
                     "fastest and 5 the slowest.",
          .args = {GLIDE_SPEED("speedIn", 1), GLIDE_SPEED("speedOut", 1), GLIDE_SPEED("speed", 1)}),
    EVENT(CAMERA_MOVE_TO, "Camera: Move To",
          .summary = "Scrolls until a tile is at the top left, and stops following the player. Speed 0 is at "
                     "once, and 5 the slowest.",
          .traits = GBS_BLOCKS,
          .args = {ARG("x", NUMBER, WITHIN(0, 0, GBS_MAX_SIDE - GBS_SCREEN_COLUMNS)),
                   ARG("y", NUMBER, WITHIN(0, 0, GBS_MAX_SIDE - GBS_SCREEN_ROWS)), GLIDE_SPEED("speed", 0)}),
    EVENT(CAMERA_LOCK, "Camera: Lock To Player",
          .summary = "Scrolls back to the player, and follows the player again.", .traits = GBS_BLOCKS,
          .args = {GLIDE_SPEED("speed", 0)}),
    EVENT(CAMERA_SHAKE, "Camera: Shake", .summary = "Shakes the screen sideways for `time` seconds.",
          .traits = GBS_BLOCKS, .args = {SECONDS("time", 0.5)}),
    EVENT(FADE_OUT, "Screen: Fade Out", .summary = "Fades the screen to white. A higher speed is slower.",
          .traits = GBS_BLOCKS, .args = {FADE_SPEED("speed", 1)}),
    EVENT(FADE_IN, "Screen: Fade In", .summary = "Fades the screen in from white.", .traits = GBS_BLOCKS,
          .args = {FADE_SPEED("speed", 1)}),
    EVENT(
        OVERLAY_SHOW, "Overlay: Show",
        .summary =
            "Covers the screen from a tile to its bottom right corner. A text box takes the overlay's place.",
        .args = {WORD("color", "white", "white black"), CORNER(0)}),
    EVENT(OVERLAY_MOVE_TO, "Overlay: Move To",
          .summary = "Slides the overlay's corner to a tile. Speed 0 is at once, and 5 the slowest.",
          .traits = GBS_BLOCKS, .args = {CORNER(18), GLIDE_SPEED("speed", 0)}),
    EVENT(OVERLAY_HIDE, "Overlay: Hide", .summary = "Removes the overlay."),
    EVENT(MUSIC_PLAY, "Music: Play Track", .summary = "Starts a song, unless it is already playing.",
          .args = {PLAIN("musicId", SONG), PLAIN("loop", FLAG)}),
    EVENT(MUSIC_STOP, "Music: Stop", .summary = "Stops the music."),
    EVENT(SOUND_PLAY_EFFECT, "Sound: Play Effect", .summary = "Plays a sound for `duration` seconds.",
          .traits = GBS_BLOCKS,
          .args = {WORD("type", "beep", "beep tone crash"),
                   ARG("pitch", REAL, WITHIN(4, 1, 8), .only_if = "type=beep"),
                   ARG("frequency", REAL, WITHIN(200, 64, 20000), .only_if = "type=tone"),
                   SECONDS("duration", 0.5)}),
    EVENT(CARTWRIGHT_TRIAL, "Arena Trial",
          .summary = "Plays a [round of the arena](cartridge.md#the-event), and sets the variable if it is "
                     "passed. GB Studio skips this event.",
          .traits = GBS_BLOCKS,
          .args = {PLAIN("variable", WRITES), PLAIN("rules", WORD),
                   ARG("target", NUMBER, WITHIN(0, 0, ARENA_MAX_SCORE)),
                   ARG("seconds", NUMBER, WITHIN(30, WORLD_TRIAL_LEAST_SECONDS, WORLD_TRIAL_MOST_SECONDS)),
                   ARG("seed", NUMBER, WITHIN(1, 0, UINT16_MAX)), TRIAL_SPRITE("playerSpriteId"),
                   TRIAL_SPRITE("redSpriteId"), TRIAL_SPRITE("greenSpriteId"), TRIAL_SPRITE("blueSpriteId")}),
    EVENT(IF, "If", .args = {PLAIN("condition", FORMULA)}, THEN_ELSE),
    EVENT(IF_EXPRESSION, "If Math Expression", .args = {PLAIN("expression", FORMULA)}, THEN_ELSE),
    EVENT(IF_ACTOR_RELATIVE_TO_ACTOR, "If Actor Relative To Actor",
          .args = {ACTOR, WORD("operation", "up", NULL), PLAIN("otherActorId", ACTOR)}, THEN_ELSE),
    EVENT(IF_ACTOR_DISTANCE_FROM_ACTOR, "If Actor Distance From Actor",
          .args = {ACTOR, COMPARISON("operator", "<="), NUMBER("distance", 0), PLAIN("otherActorId", ACTOR)},
          THEN_ELSE),
    EVENT(LOOP_FOR, "Loop For",
          .args = {PLAIN("variable", UPDATES), NUMBER("from", 0), COMPARISON("comparison", "<="),
                   NUMBER("to", 0), WORD("operation", "+=", NULL), NUMBER("value", 1)},
          .children = {"true"}),
    EVENT(LOOP_WHILE, "Loop While", .args = {PLAIN("condition", FORMULA), PLAIN("expression", FORMULA)},
          .children = {"true"}),
    EVENT(VARIABLE_MATH_EVALUATE, "Evaluate Math Expression",
          .args = {PLAIN("variable", WRITES), PLAIN("expression", FORMULA)}),
    EVENT(RNG_SEED, "Seed Random Number Generator"),
    EVENT(IDLE, "Idle", .traits = GBS_BLOCKS),
    EVENT(ACTOR_ACTIVATE, "Activate Actor", .args = {ACTOR}),
    EVENT(ACTOR_DEACTIVATE, "Deactivate Actor", .args = {ACTOR}),
    EVENT(ACTOR_SET_SPRITE, "Set Actor Sprite Sheet", .args = {ACTOR, PLAIN("spriteSheetId", SPRITE)}),
    EVENT(ACTOR_SET_STATE, "Set Actor Animation State", .args = {ACTOR, PLAIN("spriteStateId", WORD)}),
    EVENT(ACTOR_SET_ANIMATE, "Set Actor Animate While Stationary", .args = {ACTOR, PLAIN("animate", FLAG)}),
    EVENT(ACTOR_START_UPDATE, "Start Actor's 'On Update' Script", .args = {ACTOR}),
    EVENT(ACTOR_STOP_UPDATE, "Stop Actor's 'On Update' Script", .args = {ACTOR}),
    EVENT(LAUNCH_PROJECTILE, "Launch Projectile", .args = {ACTOR, PLAIN("spriteSheetId", SPRITE)}),
    EVENT(PLAYER_BOUNCE, "Player Bounce"),
    EVENT(PEEK_DATA, "Store Variable from Game Data In Variable", .args = {PLAIN("variableDest", WRITES)}),
    EVENT(GBVM_SCRIPT, "GBVM Script", .args = {PLAIN("script", WORD)}),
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
