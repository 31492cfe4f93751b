/* Everything that the rules remember: one flat struct without pointers or padding, which has the
 * same bytes on the host and on the Game Boy after the same buttons.
 *
 * It runs from what decides a game (the scene, bodies, scripts) through what only takes time or is
 * seen (`view`) to the variables, of which a game uses the first `variable_count`. */
#ifndef CARTWRIGHT_WORLD_STATE_H
#define CARTWRIGHT_WORLD_STATE_H

#include "format.h"
#include "opcodes.h"

#ifndef __SDCC
#pragma pack(push, 1)
#endif

enum {
    WORLD_MAX_CALLS = 8,
    WORLD_MAX_PUSHED = 8,
    WORLD_BOX_COLUMNS = 18,
    WORLD_AVATAR_COLUMNS = 2,
    WORLD_BOX_MAX_ROWS = 8,
    WORLD_BOX_CAPACITY = (WORLD_BOX_COLUMNS + 1) * WORLD_BOX_MAX_ROWS + 1,
    WORLD_MENU_COLUMN_ITEMS = 4,
    WORLD_SIDE_MENU_COLUMNS = 9, /* with its frame */
    WORLD_EMOTE_TICKS = 60,
    WORLD_LOAD_TICKS = 6, /* of white screen, while the Game Boy copies a scene's pictures */
    WORLD_INSTRUCTIONS_A_TICK = 32
};

/* The columns that an avatar takes from a text. */
#define WORLD_AVATAR_INDENT(flags)                                                                           \
    ((flags)&WORLD_BOX_READING_AIDS ? WORLD_AVATAR_COLUMNS + 1 : WORLD_AVATAR_COLUMNS)

enum { WORLD_PLAYING, WORLD_LEAVING, WORLD_LOADING };

/* What a running script is waiting for. */
enum {
    WORLD_WAIT_NONE,
    WORLD_WAIT_TICKS,
    WORLD_WAIT_INPUT, /* one of the buttons in script.count */
    WORLD_WAIT_MOVE,
    WORLD_WAIT_PUSH,
    WORLD_WAIT_EMOTE,
    WORLD_WAIT_BOX, /* a page of text, or a menu */
    WORLD_WAIT_CAMERA,
    WORLD_WAIT_SHAKE,
    WORLD_WAIT_FADE,
    WORLD_WAIT_OVERLAY,
    WORLD_WAIT_TRIAL
};

typedef struct {
    WorldFar next; /* the next instruction; bank 0 when no script runs */
    uint8_t wait;
    uint8_t depth;
    WorldFar returns[WORLD_MAX_CALLS];
    /* Scratch, which means something only during an instruction or its wait. */
    uint8_t operands[WORLD_MAX_OPERAND_BYTES];
    uint16_t count;
    uint8_t body, x, y, speed;
} WorldScript;

typedef struct {
    uint8_t held;
    uint8_t pressed;   /* went down in this tick */
    uint8_t seen;      /* what was held when input was last looked at, or refused */
    uint8_t tried;     /* what was held when input was last taken, unless that began a step */
    uint8_t is_locked; /* from a scene load until A, B, Start and Select are all up */
} WorldInput;

typedef struct {
    WorldFar script; /* bank 0 when there is no timer */
    uint16_t period, left;
} WorldTimer;

typedef struct {
    uint8_t x, y;
} WorldPoint;

enum { WORLD_BOX_CLOSED, WORLD_BOX_OPENING, WORLD_BOX_TYPING, WORLD_BOX_READY, WORLD_BOX_CLOSING };

typedef struct {
    uint8_t stage;
    uint8_t flags;
    WorldFar source, avatar;
    uint16_t variable; /* gets a menu's answer */
    uint8_t rows, items, cursor;
    uint8_t typed; /* characters of `text` that are on the screen */
    uint8_t speed_in, speed_out, letter_speed;
    uint8_t text[WORLD_BOX_CAPACITY]; /* with numbers filled in and every line break made */
} WorldBox;

typedef struct {
    uint8_t level, target;
    uint8_t period, left; /* ticks between two levels */
    uint8_t steps;        /* not zero while a fade runs */
} WorldFade;

enum { WORLD_WINDOW_BOX, WORLD_WINDOW_WHITE, WORLD_WINDOW_BLACK, WORLD_WINDOW_PANEL /* of a trial */ };

/* What takes time or is seen and heard, but never decides what a script does. */
typedef struct {
    WorldPoint camera;
    uint8_t camera_is_free;
    uint8_t shake;
    WorldPoint window; /* the corner of the box or overlay */
    uint8_t window_content;
    uint8_t sprites_are_hidden;
    uint8_t emote, emote_is_shown; /* over script.body, for script.count more ticks */
    WorldFade fade;
    WorldFar song;
    uint8_t song_repeats;
    uint8_t sound;
    uint16_t sound_pitch;
    WorldBox box;
} WorldView;

/* What a tick changed, so that a still screen costs nothing to draw. Frequent things first. */
enum {
    WORLD_MOVED_PLAYER = 0x01,
    WORLD_MOVED_SPRITES = 0x02, /* any may have moved, appeared or gone */
    WORLD_MOVED_VIEW = 0x04,    /* the camera or the window */
    WORLD_CHANGED_PLAYER_FRAME = 0x08,
    WORLD_CHANGED_FRAMES = 0x10,
    WORLD_CHANGED_LETTERS = 0x20,
    WORLD_CHANGED_FADE = 0x40,
    WORLD_CHANGED_EMOTE = 0x80
};

enum {
    WORLD_NEW_SCENE = 0x01,
    WORLD_NEW_PLAYER_SHEET = 0x02,
    WORLD_NEW_WINDOW = 0x04,
    WORLD_NEW_CURSOR = 0x08,
    WORLD_NEW_EMOTE = 0x10,
    WORLD_NEW_SOUND = 0x20,
    WORLD_NEW_SILENCE = 0x40,
    WORLD_NEW_SONG = 0x80
};

typedef struct {
    uint8_t changes, news; /* of the last tick */

    uint16_t scene_index;
    uint8_t phase;
    WorldBody bodies[1 + WORLD_MAX_ACTORS];
    uint8_t trigger_is_due;
    WorldScript script;
    WorldTimer timer;
    uint8_t bound_buttons;
    WorldFar input_scripts[WORLD_BUTTON_COUNT];
    uint8_t pushed_count;
    WorldPlace pushed[WORLD_MAX_PUSHED];
    WorldPlace destination; /* while leaving */
    uint8_t player_sheet;
    uint8_t has_save;

    WorldInput input;
    uint8_t clock;          /* ticks since the scene was loaded */
    uint16_t script_random; /* advanced by draws and button presses, never by time */
    uint16_t wander_random;

    WorldScene scene;     /* a copy of its record */
    uint8_t actors_move;  /* false only if none is in mid-step */
    uint8_t has_animated; /* false only if no actor has WORLD_BODY_ANIMATED */

    WorldView view;
    uint8_t variables[WORLD_MAX_VARIABLES];
} WorldState;

/* The start of the battery RAM. docs/engine.md gives the format, which later releases must still read. */
enum { WORLD_SAVE_VERSION = 1 };

typedef struct {
    uint16_t checksum[2]; /* of all that follows, up to the game's last variable */
    uint8_t version;
    uint8_t identity[4];
    WorldPlace place;
    uint8_t player_sheet;
    uint8_t variables[WORLD_MAX_VARIABLES];
} WorldSave;

#ifndef __SDCC
#pragma pack(pop)
#endif

#endif
