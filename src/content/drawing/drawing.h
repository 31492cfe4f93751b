/* A drawing is a template that was drawn as a whole scene, such as `import` writes. docs/import.md has the
 * format. Everything counts in 8-pixel tiles.
 *
 *   read.c        from a pack's scenes/NAME.json
 *   analyse.c     its floor, and the connected parts of it
 *   tile_stats.c  which tiles a pack's drawings put side by side, and which are walked on
 *   match.c       which of its exits serves which link of a room
 *   placement.c   places for gates, stairs and actors
 *   vary.c        small changes, so that two rooms from one drawing differ
 *   invoke.c      all of those, from a request to a Scenery
 *   scripts.c     what its own scripts may do
 *   residents.c   adds its own actors, triggers and scripts to a game */
#ifndef CONTENT_DRAWING_DRAWING_H
#define CONTENT_DRAWING_DRAWING_H

#include "content/drawing/mask.h"
#include "content/pack/reader.h"
#include "gbs/model/model.h"

enum {
    DRAWING_MIN_WIDTH = 2 * TEMPLATE_MIN_WIDTH,
    DRAWING_MIN_HEIGHT = 2 * TEMPLATE_MIN_HEIGHT,
    DRAWING_MOST_ITEMS = 32, /* of exits, points, actors and triggers, each */
    DRAWINGS_IN_A_PACK = 1000,
    POINT_START = SPOT_KIND_COUNT, /* the other kinds of point are SpotKinds */
};

/* As written in a pack, by ExitKind and by kind of point; NULL-terminated. EXIT_DOWN is "stairs". */
extern const char *const DRAWN_EXIT_NAMES[], *const DRAWN_POINT_NAMES[];

typedef enum { DRAWN_ANYWHERE, DRAWN_OUTDOORS, DRAWN_INDOORS } DrawnSetting;

typedef struct {
    ExitKind kind;
    Rectangle trigger;
    TilePoint arrival; /* a step from the trigger */
    Rectangle area;    /* what changes when it is opened or shut */
    bool shut;         /* in the picture */
    bool unseen;       /* nothing in the picture shows it, so it gets stairs when it is used */
    const char *tag;   /* it joins only exits of the same tag; "" for none */
} DrawnExit;

typedef struct {
    int kind;
    TilePoint at;
} DrawnPoint;

typedef struct {
    const char *name, *sprite;
    TilePoint at;
    GbsDirection direction;
    GbsMovement movement;
    int move_speed, anim_speed, frame;
    bool animate;
    GbsScript *script, *start_script;
    bool named, vanishes, moves; /* what the scripts do with it */
} Resident;

typedef struct {
    const char *name;
    Rectangle area;
    GbsScript *script;
} DrawnTrigger;

/* Ground that hangs together. A game uses one part of a drawing; the others are scenery. */
typedef struct {
    Mask ground;  /* where a body stands, with every exit open */
    int size;     /* how many such places there are */
    int capacity; /* about how many actors and stairs it has room for */
    int clearing; /* how many places are a few steps from where a new game would start */
    bool fits_puzzle;
} DrawnPart;

typedef struct Drawing {
    Template template; /* its name, noun, file, pack, regions, purposes and `mirror` */
    int width, height;
    Tile *tiles;
    Tile *other;     /* the same with each exit in its other state; may be NULL */
    Tileset colours; /* only the palettes */
    Mask walls;
    Mask shutters; /* walls while the exit whose area they are in is shut */
    Mask fixed;    /* never varies */
    bool exact;
    DrawnSetting setting;
    DrawnExit *exits;
    DrawnPoint *points;
    Resident *residents;
    DrawnTrigger *triggers;
    int exit_count, point_count, resident_count, trigger_count;
    GbsScript *script;
    GHashTable *sprites; /* the `const ArtEntry *` of each name that actors and scripts use */

    DrawnPart *parts; /* these come from drawing_analyse */
    int part_count;
    Mask floor;    /* the tiles that a player can walk on, as drawn */
    Mask familiar; /* see drawing_familiar */

    const struct TileStats *stats; /* and these from tile_stats_gather */
    int *numbers;                  /* of its tiles */
    int index;
    bool *similar; /* by index: drawn with much the same tiles */
} Drawing;

/* Empty, but for its scene script. */
Drawing *drawing_new(Pool *memory);
GbsScript *drawing_new_script(const Drawing *drawing);
/* The picture's sides are multiples of 8. */
Tile *drawing_tiles_from(Pool *memory, const Picture *source);

static inline const Tile *drawing_tile(const Drawing *drawing, TilePoint at) {
    return &drawing->tiles[at.y * drawing->width + at.x];
}

static inline bool drawn_exit_is_whole_side(const DrawnExit *exit) {
    return MAX(exit->trigger.width, exit->trigger.height) >= DRAWING_MIN_HEIGHT - 4;
}

/* Of a pixel. `tiles` is the drawing's `tiles` or `other`. */
static inline int drawing_shade(const Drawing *drawing, const Tile *tiles, int x, int y) {
    const Tile *tile = &tiles[y / 8 * drawing->width + x / 8];
    int bit = y % 8 * 8 + x % 8;
    return (int)((tile->low >> bit & 1) | (tile->high >> bit & 1) << 1);
}

/* A pack's reader calls the first for each file, and the second after the last. */
void drawing_read(Reader *reader);
void drawings_gather_stats(Library *library, const Pack *pack);

void drawing_analyse(Pool *memory, Drawing *drawing);
/* Where a body stands with every exit open, outside their triggers. */
Mask drawing_ground(const Drawing *drawing);
/* The tiles near the ways over that ground from exit to exit, and every tile that looks like one of them.
 * Makers leave much without collisions that is not meant to be walked on. */
Mask drawing_trodden(const Drawing *drawing, Mask ground);
Mask drawing_familiar(const Drawing *drawing, Mask ground);
Mask drawing_tiles_like(const Drawing *drawing, const Tile *model);
/* Whether the exit leads out of that part. */
bool drawing_part_has(const DrawnPart *part, const DrawnExit *exit);

#endif
