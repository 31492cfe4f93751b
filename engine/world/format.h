/* What the compiler writes into a ROM and the engine reads from it.
 *
 * Bank 0 and the start of bank 1 hold the engine. A WorldGame stands at WORLD_GAME_OFFSET and leads
 * to everything else through far addresses. Records have no padding and their words are little
 * endian, so that the host and the Game Boy see the same bytes. The engine and its data always come
 * from the same build: only the descriptor (descriptor.h) and the place of the game's identity hold across
 * releases. */
#ifndef CARTWRIGHT_WORLD_FORMAT_H
#define CARTWRIGHT_WORLD_FORMAT_H

#include "scene_limits.h"

#include <stdint.h>

#ifndef __SDCC
#pragma pack(push, 1)
#endif

#define WORLD_GAME_OFFSET 0x0180
#define WORLD_BANK_SIZE 0x4000
#define WORLD_STATE_ADDRESS 0xCA00 /* of the Game Boy's one WorldState */

enum {
    WORLD_MAX_VARIABLES = 4096,
    WORLD_SCREEN_WIDTH = 160,
    WORLD_SCREEN_HEIGHT = 144,
    WORLD_PLAYER = 0,      /* body 0; actor n of a scene is body n + 1 */
    WORLD_FADE_LEVELS = 5, /* from 0, the full picture, to white */
    WORLD_WHITE = WORLD_FADE_LEVELS - 1
};

/* These are also the numbers that scripts see. */
enum { WORLD_DOWN = 1, WORLD_LEFT = 2, WORLD_RIGHT = 4, WORLD_UP = 8 };

/* Lower bits win when several held buttons have an input script. */
enum {
    WORLD_BUTTON_RIGHT = 0x01,
    WORLD_BUTTON_LEFT = 0x02,
    WORLD_BUTTON_UP = 0x04,
    WORLD_BUTTON_DOWN = 0x08,
    WORLD_BUTTON_A = 0x10,
    WORLD_BUTTON_B = 0x20,
    WORLD_BUTTON_SELECT = 0x40,
    WORLD_BUTTON_START = 0x80,
    WORLD_BUTTONS_ACTION = 0xF0,
    WORLD_BUTTON_COUNT = 8
};

/* A place in the ROM. No data lives in bank 0, so that bank means "nothing". */
typedef struct {
    uint16_t offset; /* 0x4000 to 0x7FFF */
    uint8_t bank;
} WorldFar;

typedef struct {
    uint16_t scene;
    uint8_t x, y, direction;
} WorldPlace;

enum { WORLD_STATIC, WORLD_FACE_INTERACTION, WORLD_RANDOM_FACE, WORLD_RANDOM_WALK };

enum {
    WORLD_BODY_HIDDEN = 0x01,
    WORLD_BODY_OFF_MAP = 0x02,     /* beyond tile 31, where pixel positions mean nothing */
    WORLD_BODY_GHOST = 0x04,       /* collisions are off */
    WORLD_BODY_DIRECTIONAL = 0x08, /* its sheet has `frames` frames each for down, up and right */
    WORLD_BODY_ANIMATED = 0x10,    /* even when standing */
    WORLD_BODY_MIRRORED = 0x20     /* a static actor, posed facing left */
};

/* The player or an actor. The first three fields are also read by engine/gb/sprites.s. */
typedef struct {
    uint8_t flags;
    uint8_t pixel_y, pixel_x; /* 8y and 8x, and in between during a step */
    uint8_t x, y;             /* during a step, the tile that it ends on */
    uint8_t direction;        /* where it faces */
    uint8_t heading;          /* where the step goes; talking can turn a body in mid-step */
    uint8_t remaining;        /* of the step, in half pixels */
    uint8_t pace;             /* half pixels a tick */
    uint8_t movement;
    uint8_t frame, frames;
    uint8_t animation_mask; /* the frame advances when the clock has none of these bits */
} WorldBody;

#define WORLD_PACE(speed) (1 << (speed))
#define WORLD_ANIMATION_MASK(speed) (127 >> (speed))

/* Sprite memory is counted in slots of one 16x16 frame. */
enum {
    WORLD_FRAME_BYTES = 64,
    WORLD_PLAYER_SLOTS = 6,
    WORLD_ACTOR_SLOTS = 25,
    WORLD_EMOTE_SLOT = WORLD_PLAYER_SLOTS + WORLD_ACTOR_SLOTS
};

/* Where a body's frames are. A sheet that does not fit is streamed through a single slot. */
typedef struct {
    WorldFar tiles;
    uint8_t slot;
    uint8_t upload; /* frames to copy when the scene loads; 0 if streamed or copied by another */
    uint8_t streamed;
    uint8_t palette;
} WorldLook;

typedef struct {
    WorldBody body; /* as the scene starts */
    WorldLook look;
    WorldFar script;
} WorldActor;

/* The positions of the player that are inside a trigger, both ends included. */
typedef struct {
    uint8_t left, right, top, bottom;
    WorldFar script;
} WorldTrigger;

enum {
    WORLD_PALETTE_BYTES = 8,
    WORLD_BACKGROUND_COLOR_BYTES = 8 * WORLD_PALETTE_BYTES, /* the last is for boxes */
    WORLD_ACTOR_COLOR_BYTES = 7 * WORLD_PALETTE_BYTES,      /* sprite palette 0 is the player's */
    WORLD_UI_PALETTE = 7
};

/* Moving tiles show frame `clock / WORLD_TILE_TICKS`. It is loaded a few ticks late, when little else is due.
 */
enum { WORLD_TILE_FRAMES = 4, WORLD_TILE_TICKS = 16, WORLD_TILE_DELAY = 5 };

typedef struct {
    uint8_t width, height;
    uint8_t actor_count, trigger_count;
    WorldFar actors, triggers;
    WorldFar script; /* the actors' start scripts and then the scene's, as one */
    WorldFar walls;  /* four bytes a row; bit x is set if no body can stand at x, edges included */
    uint8_t tile_count;
    uint8_t moving_count; /* The first tiles move. Their later frames follow the last tile. */
    uint8_t map_stride;
    WorldFar tiles, map;
    /* For a Game Boy Color. Colours come once for each fade level. */
    WorldFar attributes, background_colors, actor_colors;
    uint8_t emote_palette;
    uint8_t avatar_palette; /* the same, or 0 if an actor shares it */
} WorldScene;

/* A sprite sheet that the player can wear. */
typedef struct {
    uint8_t frame_count;
    WorldFar tiles, colors;
} WorldSheet;

/* On a Game Boy Color, an avatar whose sheet has colours is covered with a sprite of itself. */
typedef struct {
    uint8_t tiles[WORLD_FRAME_BYTES];
    WorldFar sprite, colors; /* nothing without colours */
} WorldAvatar;

enum { WORLD_GAME_COLOR = 1, WORLD_GAME_FAST_CPU = 2, WORLD_GAME_BOX_COVERS_SPRITES = 4 };

typedef struct {
    uint8_t identity[4]; /* tells this game's saves from another's */
    uint8_t flags;
    uint16_t scene_count, variable_count;
    WorldPlace start;
    uint8_t pace, animation_mask;
    uint8_t sheet_count; /* the player starts with sheet 0 */
    WorldFar scenes;     /* a WorldFar for each, to its WorldScene */
    WorldFar sheets;
    WorldFar font, frame, cursor, emotes, arrow;
} WorldGame;

/* A text is Latin-1 and ends with a zero. WORLD_TEXT_VARIABLE is followed by a variable's slot. */
enum { WORLD_TEXT_VARIABLE = 1 };

/* Letters borrow the tiles between the background's and the frame's, one for each distinct one. */
enum { WORLD_FRAME_TILE = 247, WORLD_AVATAR_TILES = 4 };

/* A song is a list of WorldFar, each to a phrase, and then a WorldSongEnd. A phrase is made of:
 *   a run of writes, each the low byte of a sound register and a value for it;
 *   WORLD_SONG_BREAK, which parts two such runs;
 *   WORLD_SONG_AGAIN plus the high byte of a distance, and its low byte: the run that starts so far before
 * it; WORLD_SONG_WAIT plus a number of frames; and zero, which ends it. */
enum {
    WORLD_SONG_BREAK = 1,
    WORLD_SONG_FIRST_REGISTER = 0x10,
    WORLD_SONG_AGAIN = 0x40,
    WORLD_SONG_WAIT = 0x80
};

typedef struct {
    uint16_t back; /* how many bytes before this record a repeat starts */
    uint8_t zero;  /* stands where a WorldFar has its bank */
    uint8_t always_repeats;
} WorldSongEnd;

#ifndef __SDCC
#pragma pack(pop)
#endif

#endif
