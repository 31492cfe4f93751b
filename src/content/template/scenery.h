/* The scene maker: invokes a template and gives a picture, collisions, exits and marked spots.
 *
 *     SceneRequest request = {.template = library_pick(library, region, PURPOSE_PATH, ...),
 *                             .region = region, .seed = 7, .exit_count = 2,
 *                             .exits = {{.kind = EXIT_WEST, .offset = 4},
 *                                       {.kind = EXIT_DOOR, .gate = true}},
 *                             .spots = {[SPOT_KEY] = 1, [SPOT_DECORATION] = 2}};
 *     Scenery *scene = scenery_make(&request);
 *
 * Requests and templates count in 16-pixel cells. Results count in 8-pixel tiles, as GBS does: a
 * TilePoint is where a body stands, and its sprite then covers one cell (arrivals may straddle
 * two). An actor on a gate or a spot blocks just what a solid cell would.
 *
 * A legal request never fails. Every floor cell can be reached from every exit with the gates open,
 * even with an actor on every spot and the puzzle floor full. The same request gives the same scene.
 */
#ifndef CONTENT_TEMPLATE_SCENERY_H
#define CONTENT_TEMPLATE_SCENERY_H

#include "content/pack/pack.h"
#include "gbs/model/direction.h"
#include "mechanics/solve/board.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    SCENERY_MAX_EXITS = GBS_MAX_TRIGGERS,
    SCENERY_MAX_SPOTS = GBS_MAX_ACTORS,
    SCENERY_MAX_GATES = 3,
    SCENERY_MAX_SHUT_DOORS = 32,
    SCENERY_EXTRA_PORTALS = 2, /* doors and ladders that a template takes beyond its own doors */
    SCENERY_OPENING = 2,       /* cells across an edge opening; a gate leaves only one of them open */
    SCENERY_MIN_OFFSET = 2,    /* an opening keeps this many cells from both corners */
    SCENERY_BACKDROP_TILES = 112,
};

typedef enum {
    EXIT_NORTH,
    EXIT_EAST,
    EXIT_SOUTH,
    EXIT_WEST,
    EXIT_DOOR, /* a house door, cave mouth or arch, entered walking up; pairs with EXIT_SOUTH */
    EXIT_DOWN, /* stairs or a hole; pairs with EXIT_UP */
    EXIT_UP,   /* stairs or a ladder */
} ExitKind;

typedef enum {
    SPOT_HOST,       /* who the scene is about: shopkeeper, mentor, boss */
    SPOT_KEY,        /* a prize: on the altar, at the far end, across the bridge */
    SPOT_DECORATION, /* a sign or someone standing by */
    SPOT_WANDER,     /* in the open, with room to walk */
    SPOT_KIND_COUNT,
} SpotKind;

typedef struct {
    ExitKind kind;
    /* Edges: the opening's first cell from the left or top, SCENERY_MIN_OFFSET to
     * scenery_max_offset(); 0 leaves it to the template. Equal offsets line up. */
    int offset;
    bool gate;
    Terrain ground;  /* to lay under the gate; TERRAIN_GROUND leaves what is there */
    const char *tag; /* Doors: the kind of building wanted ("shop", "inn", "house"), or NULL. */
    bool grand;      /* Doors: no house, but the largest entrance that there is room for. */
} ExitRequest;

/* Legal: one opening a side at most, template->door_count + SCENERY_EXTRA_PORTALS doors and
 * ladders, SCENERY_MAX_GATES gates, SCENERY_MAX_SPOTS spots. What is not asked for is closed. */
typedef struct {
    const Template *template;
    const Region *region;
    uint64_t seed;
    int width, height; /* cells; 0 keeps the template's, more stretches it; the product is even */
    ExitRequest exits[SCENERY_MAX_EXITS];
    int exit_count;
    const Region *blend; /* a second region, or NULL; it takes the part towards blend_side */
    ExitKind blend_side; /* an edge */
    int spots[SPOT_KIND_COUNT];
    bool clear_gates; /* no spot is next to a gate, so nobody talks while standing in one */
    bool puzzle;      /* a clear floor of at least 4 by 3 cells; PURPOSE_PUZZLE templates only */
    bool unmarked;    /* that floor looks like the ground round it */
    /* With a library, the scene is one screen whose floor is `board`, and it has no spots and no blend. */
    const Library *library;
    const Board *board;
} SceneRequest;

typedef struct {
    int x, y;
} TilePoint;

typedef struct {
    int x, y, width, height;
} TileRect;

/* The direction in which one leaves by an edge. */
static inline GbsDirection side_direction(ExitKind side) {
    static const GbsDirection OUTWARDS[] = {
        [EXIT_NORTH] = GBS_UP, [EXIT_EAST] = GBS_RIGHT, [EXIT_SOUTH] = GBS_DOWN, [EXIT_WEST] = GBS_LEFT};
    return OUTWARDS[side];
}

/* The edge that lies in a direction. */
static inline ExitKind side_toward(GbsDirection direction) {
    static const ExitKind SIDES[] = {
        [GBS_UP] = EXIT_NORTH, [GBS_RIGHT] = EXIT_EAST, [GBS_DOWN] = EXIT_SOUTH, [GBS_LEFT] = EXIT_WEST};
    return SIDES[direction];
}

static inline ExitKind side_opposite(ExitKind side) {
    return side_toward(gbs_opposite(side_direction(side)));
}

/* One step towards an edge. */
static inline TilePoint side_step(ExitKind side) {
    return (TilePoint){gbs_step_x(side_direction(side)), gbs_step_y(side_direction(side))};
}

typedef struct {
    ExitKind kind; /* as asked, but a door for which there is no room becomes EXIT_DOWN */
    int offset;
    TileRect trigger;
    TilePoint arrival;   /* outside every trigger; between the gate and the trigger if gated */
    GbsDirection facing; /* on arrival */
    TilePoint gate;      /* if asked for: one actor here cuts this exit off, and no other */
    TilePoint inside;    /* the free cell from which to talk to the gate, facing against `facing` */
} SceneExit;

typedef struct {
    SpotKind kind;
    TilePoint at;
    TilePoint front; /* a free cell beside it, from which to talk */
} SceneSpot;

typedef struct {
    int width, height;                                   /* tiles; their product is a multiple of 8 */
    uint8_t *shades;                                     /* one a pixel, 0 to 3, row by row */
    uint8_t solid[GBS_MAX_SIDE * GBS_MAX_SIDE];          /* at y * width + x */
    char tile_palettes[GBS_MAX_SIDE * GBS_MAX_SIDE + 1]; /* the text of cwTilePalettes */
    Palette palettes[GBS_MAX_PALETTES];
    int palette_count;
    GbsMotion motion;
    int tile_count;   /* distinct */
    int merged_tiles; /* how many more there were, before the most alike were made the same */
    SceneExit exits[SCENERY_MAX_EXITS]; /* in the order asked */
    int exit_count;
    SceneSpot spots[SCENERY_MAX_SPOTS]; /* as many as asked, in the order of SpotKind */
    int spot_count;
    TilePoint shut_doors[SCENERY_MAX_SHUT_DOORS]; /* those that lead nowhere and have floor below them */
    int shut_door_count;
    TilePoint start; /* a free cell near the middle, never a spot: for a new game */
    TileRect puzzle; /* whole cells; no exit or spot is on it */
    bool bare;       /* the grid had no room for the request, and gave way to an empty room */
} Scenery;

/* NULL if the request is legal, or else what is wrong with it. */
const char *scenery_request_fault(const SceneRequest *request);

/* NULL only for an illegal request. Safe to call from several threads. */
Scenery *scenery_make(const SceneRequest *request);

/* For a request with a library: the empty board that the exits leave, and in `exits` only those. */
bool scenery_frame_board(const SceneRequest *request, Board *board, Scenery *exits);

/* The region's battle backdrop: one screen, nothing solid, at most SCENERY_BACKDROP_TILES tiles.
 * The enemy belongs in the 64 by 64 pixels at (48, 24); text may cover the bottom 48 rows. */
Scenery *scenery_backdrop(const Region *region);

/* The screen that a trial is played on: open ground, in the top 128 rows of pixels. */
Scenery *scenery_trial_field(const Region *region, uint64_t seed);

void scenery_free(Scenery *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scenery, scenery_free)

/* The largest legal offset of an opening on that side. */
int scenery_max_offset(const SceneRequest *request, ExitKind side);

#endif
