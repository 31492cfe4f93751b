/* The one table of events: each command's name in a file, its name in the editor, what it does, its
 * arguments and its child lists. Readers, the compiler, the lint, `import`, the public builder and
 * docs/events.md all take these facts from here. docs/recipes.md says how to add an event. */
#ifndef GBS_MODEL_COMMANDS_H
#define GBS_MODEL_COMMANDS_H

#include <stdbool.h>

/* GBS_X is the command "EVENT_X". */
typedef enum {
    GBS_UNKNOWN, /* a plugin's, or one that the project's version lacks; GbsEvent.name has it */
    GBS_END,

    GBS_SET_TRUE,
    GBS_SET_FALSE,
    GBS_SET_VALUE,
    GBS_INC_VALUE,
    GBS_DEC_VALUE,
    GBS_VARIABLE_MATH,
    GBS_SET_FLAGS,
    GBS_ADD_FLAGS,
    GBS_CLEAR_FLAGS,
    GBS_RESET_VARIABLES,

    GBS_IF_TRUE,
    GBS_IF_FALSE,
    GBS_IF_VALUE,
    GBS_IF_VALUE_COMPARE,
    GBS_IF_FLAGS_COMPARE,
    GBS_IF_INPUT,
    GBS_IF_ACTOR_AT_POSITION,
    GBS_IF_ACTOR_DIRECTION,
    GBS_IF_SAVED_DATA,
    GBS_SWITCH,
    GBS_LOOP,
    GBS_DEFINE_LABEL,
    GBS_GOTO_LABEL,
    GBS_GROUP,
    GBS_STOP,
    GBS_COMMENT,
    GBS_CALL_CUSTOM_EVENT,
    GBS_ACTOR_INVOKE,
    GBS_WAIT,

    GBS_ACTOR_MOVE_TO,
    GBS_ACTOR_MOVE_TO_VALUE,
    GBS_ACTOR_MOVE_RELATIVE,
    GBS_ACTOR_SET_POSITION,
    GBS_ACTOR_SET_POSITION_TO_VALUE,
    GBS_ACTOR_SET_POSITION_RELATIVE,
    GBS_ACTOR_GET_POSITION,
    GBS_ACTOR_SET_DIRECTION,
    GBS_ACTOR_SET_DIRECTION_TO_VALUE,
    GBS_ACTOR_GET_DIRECTION,
    GBS_ACTOR_PUSH,
    GBS_ACTOR_SET_FRAME,
    GBS_ACTOR_SET_FRAME_TO_VALUE,
    GBS_ACTOR_SET_MOVEMENT_SPEED,
    GBS_ACTOR_SET_ANIMATION_SPEED,
    GBS_ACTOR_HIDE,
    GBS_ACTOR_SHOW,
    GBS_ACTOR_COLLISIONS_DISABLE,
    GBS_ACTOR_COLLISIONS_ENABLE,
    GBS_ACTOR_EMOTE,
    GBS_PLAYER_SET_SPRITE,
    GBS_HIDE_SPRITES,
    GBS_SHOW_SPRITES,

    GBS_SWITCH_SCENE,
    GBS_SCENE_PUSH_STATE,
    GBS_SCENE_POP_STATE,
    GBS_SCENE_POP_ALL_STATE,
    GBS_SCENE_RESET_STATE,
    GBS_SAVE_DATA,
    GBS_LOAD_DATA,
    GBS_CLEAR_DATA,

    GBS_AWAIT_INPUT,
    GBS_SET_INPUT_SCRIPT,
    GBS_REMOVE_INPUT_SCRIPT,
    GBS_SET_TIMER_SCRIPT,
    GBS_TIMER_RESTART,
    GBS_TIMER_DISABLE,

    GBS_TEXT,
    GBS_CHOICE,
    GBS_MENU,
    GBS_TEXT_SET_ANIMATION_SPEED,

    GBS_CAMERA_MOVE_TO,
    GBS_CAMERA_LOCK,
    GBS_CAMERA_SHAKE,
    GBS_FADE_OUT,
    GBS_FADE_IN,
    GBS_OVERLAY_SHOW,
    GBS_OVERLAY_MOVE_TO,
    GBS_OVERLAY_HIDE,
    GBS_MUSIC_PLAY,
    GBS_MUSIC_STOP,
    GBS_SOUND_PLAY_EFFECT,

    GBS_CARTWRIGHT_TRIAL, /* ours; GB Studio skips it */

    /* From 2.0 on. A 1.x project never holds these: there they read as GBS_UNKNOWN. */
    GBS_FIRST_MODERN,
    GBS_IF = GBS_FIRST_MODERN,
    GBS_IF_EXPRESSION,
    GBS_IF_ACTOR_RELATIVE_TO_ACTOR,
    GBS_IF_ACTOR_DISTANCE_FROM_ACTOR,
    GBS_LOOP_FOR,
    GBS_LOOP_WHILE,
    GBS_VARIABLE_MATH_EVALUATE,
    GBS_RNG_SEED,
    GBS_IDLE,
    GBS_ACTOR_ACTIVATE,
    GBS_ACTOR_DEACTIVATE,
    GBS_ACTOR_SET_SPRITE,
    GBS_ACTOR_SET_STATE,
    GBS_ACTOR_SET_ANIMATE,
    GBS_ACTOR_START_UPDATE,
    GBS_ACTOR_STOP_UPDATE,
    GBS_LAUNCH_PROJECTILE,
    GBS_PLAYER_BOUNCE,
    GBS_PEEK_DATA,
    GBS_GBVM_SCRIPT,

    GBS_COMMAND_COUNT
} GbsCommand;

typedef enum {
    GBS_ARG_NUMBER, /* 0 to 255 in 1.x */
    GBS_ARG_OFFSET, /* a signed number */
    GBS_ARG_SPEED,  /* a number that the editor keeps as a string, such as "2" */
    GBS_ARG_REAL,   /* seconds, pitch or Hz: anything but a number counts as missing */
    GBS_ARG_FLAG,
    GBS_ARG_WORD,  /* one of a few fixed words, such as an operator */
    GBS_ARG_LABEL, /* from here on, none is a number */
    GBS_ARG_TEXT,  /* shown to the player; may print variables */
    GBS_ARG_DIRECTION,
    GBS_ARG_BUTTONS,
    GBS_ARG_READS,   /* a variable that the event reads */
    GBS_ARG_WRITES,  /* ... sets */
    GBS_ARG_UPDATES, /* ... reads and sets */
    GBS_ARG_FORMULA, /* text or a value tree that may read variables */
    GBS_ARG_ACTOR,
    GBS_ARG_SCENE,
    GBS_ARG_SPRITE,
    GBS_ARG_AVATAR,
    GBS_ARG_SONG,
    GBS_ARG_CUSTOM_EVENT
} GbsArgKind;

typedef struct {
    const char *key; /* one that ends in '#' stands for a numbered run: "option#" is option1... */
    GbsArgKind kind;
    double number;    /* the default, for the numeric kinds */
    const char *word; /* the default, for the others; NULL is "" */

    /* What the builder accepts. Readers take whatever a file holds. */
    double least, most;  /* for the numeric kinds */
    const char *words;   /* for a word: all that it may be, parted by spaces; NULL is any text */
    int first, last;     /* the numbers of a run */
    const char *counts;  /* the run that this number counts, such as "option#" */
    const char *only_if; /* "other=var": it is used only when that argument is that word */
    bool is_tile;        /* it is the x or y at which somebody stands in a scene */
    bool is_optional;    /* although it has no default */
    bool is_single;      /* a text that cannot have pages, or buttons that must be just one */
} GbsArgInfo;

enum {
    GBS_BLOCKS = 1 << 0,       /* the script waits for it */
    GBS_ENDS_SCRIPT = 1 << 1,  /* in 1.x, nothing after it runs */
    GBS_DEFERS = 1 << 2,       /* its child list runs later, as a script of its own */
    GBS_ACTS_ON_OWNER = 1 << 3 /* it does nothing but in an actor's script */
};

enum { GBS_MAX_ARGS = 9, GBS_MAX_CHILD_NAMES = 2 };

typedef struct {
    const char *name;    /* "EVENT_TEXT" */
    const char *title;   /* as the editor shows it: "Text: Display Dialogue" */
    const char *summary; /* for docs/events.md; NULL for what only 2.0 and later have */
    unsigned traits;
    GbsArgInfo args[GBS_MAX_ARGS + 1];             /* ends at a NULL key */
    const char *children[GBS_MAX_CHILD_NAMES + 1]; /* ends at NULL; '#' as in a key */
} GbsCommandInfo;

const GbsCommandInfo *gbs_command_info(GbsCommand command);

/* The command called `name` in a project of major version `major`, or GBS_UNKNOWN. */
GbsCommand gbs_command_named(const char *name, int major);

/* The row for one argument ("option3" finds "option#"), or NULL if the command has none such. */
const GbsArgInfo *gbs_arg_info(GbsCommand command, const char *key);

/* Whether arguments of this kind name a variable. */
bool gbs_arg_is_variable(GbsArgKind kind);

#endif
