/* A tileset: the pictures of a region, sorted by the part that each plays. docs/packs.md has the format. */
#ifndef CONTENT_PACK_TILESET_H
#define CONTENT_PACK_TILESET_H

#include "base/art.h"
#include "gbs/model/motion.h"

enum { CELL_PIXELS = 16, LATER_FRAMES = GBS_MOTION_FRAMES - 1 };

typedef struct {
    uint32_t colours[4]; /* 0xRRGGBB, light to dark */
} Palette;

typedef enum {
    TERRAIN_GROUND,
    TERRAIN_ROUGH,
    TERRAIN_PATH,
    TERRAIN_PAVING,
    TERRAIN_STEPS,
    TERRAIN_PUZZLE,
    TERRAIN_BRIDGE,
    TERRAIN_WATER, /* this and the rest are solid */
    TERRAIN_PIT,
    TERRAIN_WALL,
    TERRAIN_CLIFF,
    TERRAIN_FENCE,
    TERRAIN_COUNT,
} Terrain;

/* As written in packs; NULL-terminated. */
extern const char *const TERRAIN_NAMES[];

typedef enum {
    PART_MIDDLE,    /* one cell, away from any edge */
    PART_EDGES,     /* a patch of 2 by 2 cells: four sides and four outer corners */
    PART_CORNERS,   /* the four inner corners */
    PART_FACE,      /* the south side of something tall */
    PART_ENDS,      /* the left and right ends of a face */
    PART_TALL_FACE, /* these two are two cells high, and are used where there is room */
    PART_TALL_ENDS,
    PART_FILL, /* things that stand close together, such as trees */
    PART_LINE, /* a rail across, a rail along and a post */
    PART_COUNT,
} Part;

/* What the scene maker places by itself. */
typedef enum {
    ROLE_SMALL,
    ROLE_LITTER,
    ROLE_AFLOAT,
    ROLE_TRIM,
    ROLE_POST,
    ROLE_BULKY,
    ROLE_ENTRANCE,
    ROLE_DOWN,
    ROLE_UP,
    ROLE_SHUT,
    ROLE_BRIDGE_ACROSS,
    ROLE_BRIDGE_ALONG,
    ROLE_SHADOW_BELOW,
    ROLE_SHADOW_BESIDE,
    ROLE_BACKDROP,
    ROLE_COUNT,
} Role;

/* Eight by eight pixels as bit planes; pixel (x, y) is bit 8y + x. Clear pixels have no bit in any plane. */
typedef struct {
    uint64_t low, high, opaque;
    uint8_t palette;
} Tile;

typedef struct {
    const ArtEntry *art;
    const char *file;
    int width, height; /* cells */
    Tile *tiles;       /* row by row */
    Tile *later;       /* NULL, or as many again for each later frame of its movement */
    int weight;
    bool is_prop;
    bool walk;
    Terrain on;
    int door; /* the cell of the bottom row that leads in, or -1 */
} Piece;

typedef struct {
    const Piece **items;
    int count;
} PieceList;

typedef struct {
    const char *name;
    const char *file;
    const char *like; /* the first tileset of the line that it comes from, which may be itself */
    bool built_in;
    Palette palettes[GBS_MAX_PALETTES];
    const char *palette_names[GBS_MAX_PALETTES];
    int palette_count;
    bool trails;                    /* whether exits are joined by painted paths */
    bool formal;                    /* whether what fills bare floor comes in square, mirrored pairs */
    Terrain patches[TERRAIN_COUNT]; /* what may fill bare floor */
    int patch_count;
    PieceList pieces;
    PieceList parts[TERRAIN_COUNT][PART_COUNT];
    PieceList roles[ROLE_COUNT];
} Tileset;

/* The tile of a picture whose top left is that pixel. */
Tile tile_from(const Picture *source, int left, int top);
/* Whether a piece is a prop with that name or flag. */
bool piece_answers_to(const Piece *piece, const char *name);
/* The prop that a picture marked "blighted=" stands in for, or NULL. */
const Piece *tileset_prop_before_blight(const Tileset *tileset, const Piece *piece);
/* The terrain that the tileset draws in place of one for which it has no pictures. */
Terrain tileset_terrain(const Tileset *tileset, Terrain wanted);

#endif
