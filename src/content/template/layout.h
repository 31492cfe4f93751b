/* A scene in the making, on the grid of 16-pixel cells. scenery.c runs the stages in the order below.
 * A stage that gives false has run out of room, and the scene is tried again with other random numbers. */
#ifndef CONTENT_TEMPLATE_LAYOUT_H
#define CONTENT_TEMPLATE_LAYOUT_H

#include "content/template/grid.h"
#include "content/template/scenery.h"

enum { LAYOUT_CELLS = TEMPLATE_MAX_SIDE * TEMPLATE_MAX_SIDE, LAYOUT_MOST_DISPLACED = 8 };

typedef struct {
    int x, y;
} Point;

/* A set of cells: bit x of row y. */
typedef struct {
    uint16_t rows[TEMPLATE_MAX_SIDE];
} Area;

/* What an earlier stage has reserved a cell for, which later stages must respect. */
typedef enum {
    HOLD_NONE,
    HOLD_OPEN,   /* stays walkable and empty */
    HOLD_SOLID,  /* is never carved */
    HOLD_POCKET, /* walkable, but no way through: a trigger, a gate, or what lies behind one */
} Hold;

typedef struct {
    uint8_t terrain;
    uint8_t hold;
    uint8_t set; /* which of the layout's tilesets draws it */
    char mark;   /* the grid's symbol, if it marks a point */
    bool trail;
    bool is_added; /* a wall that the grid does not have, put up beside a gate */
    const Piece *prop;
    Point origin;         /* the prop's top left cell */
    const Piece *overlay; /* a mechanic's terrain */
    bool is_barred;       /* by that, or by a board's prize */
} Cell;

typedef struct {
    const Piece *piece;
    Point origin;
    int set;
} Displaced;

/* The pictures of a mechanic's terrain, by palette and heading. */
typedef struct {
    Tileset palettes;
    const ArtEntry *arts[GBS_MAX_PALETTES];
    Piece pieces[GBS_MAX_PALETTES][GBS_DIRECTION_COUNT];
    Tile tiles[GBS_MAX_PALETTES][GBS_DIRECTION_COUNT][4];
} BoardLook;

typedef struct {
    const SceneRequest *request;
    const Tileset *sets[2];
    int width, height;
    Cell cells[TEMPLATE_MAX_SIDE][TEMPLATE_MAX_SIDE];
    Rng stream;
    bool bare; /* the last resort: an empty room */
    bool small_puzzle;
    int damage; /* how much of the template had to give way */
    Displaced displaced[LAYOUT_MOST_DISPLACED];
    int displaced_count;
    Point hub;                       /* a floor cell near the middle, to which all other floor must connect */
    Point mouths[SCENERY_MAX_EXITS]; /* where each exit meets the floor */
    BoardLook look;
    Scenery scene;
} Layout;

void layout_furnish(Layout *layout, const SymbolGrid *grid);
bool layout_cut_edges(Layout *layout);
void layout_relocate_props(Layout *layout);
bool layout_lay_puzzle(Layout *layout);
bool layout_place_portals(Layout *layout);
bool layout_connect(Layout *layout);
bool layout_mark_spots(Layout *layout);
void layout_decorate(Layout *layout);
void layout_scatter(Layout *layout);
void layout_lay_gate_grounds(Layout *layout);
void layout_paint(Layout *layout);
/* board_floor.c. These take the place of the stages from layout_connect to layout_decorate. */
bool layout_frame_board(Layout *layout, Board *board);
void layout_lay_board(Layout *layout, const Board *board);

static inline Point point_step(Point from, Point step, int count) {
    return (Point){from.x + step.x * count, from.y + step.y * count};
}

static inline Point point_toward(Point from, ExitKind side, int count) {
    TilePoint step = side_step(side);
    return point_step(from, (Point){step.x, step.y}, count);
}

/* Where a body stands to fill the cell. */
static inline TilePoint point_body(Point cell) {
    return (TilePoint){2 * cell.x, 2 * cell.y + 1};
}

static inline bool layout_contains(const Layout *layout, Point at) {
    return at.x >= 0 && at.y >= 0 && at.x < layout->width && at.y < layout->height;
}

static inline bool layout_is_border(const Layout *layout, Point at) {
    return at.x <= 0 || at.y <= 0 || at.x >= layout->width - 1 || at.y >= layout->height - 1;
}

/* Beyond the edge, the nearest cell goes on. */
static inline Cell *layout_cell(Layout *layout, Point at) {
    return &layout->cells[CLAMP(at.y, 0, layout->height - 1)][CLAMP(at.x, 0, layout->width - 1)];
}

/* The cell after `at` in reading order; its y is the layout's height after the last. */
static inline Point layout_next(const Layout *layout, Point at) {
    return at.x + 1 < layout->width ? (Point){at.x + 1, at.y} : (Point){0, at.y + 1};
}

#define FOR_EACH_CELL(layout, at)                                                                            \
    for (Point at = {0, 0}; (at).y < (layout)->height; (at) = layout_next(layout, at))

static inline bool cell_is_solid(const Cell *cell) {
    return cell->hold != HOLD_POCKET && (cell->terrain >= TERRAIN_WATER || (cell->prop && !cell->prop->walk));
}

static inline bool cell_has_large_prop(const Cell *cell) {
    return cell->prop && cell->prop->width * cell->prop->height > 1;
}

static inline bool area_has(const Area *area, Point at) {
    return (unsigned)at.x < TEMPLATE_MAX_SIDE && (unsigned)at.y < TEMPLATE_MAX_SIDE &&
           (area->rows[at.y] >> at.x & 1);
}

static inline void area_add(Area *area, Point at) {
    area->rows[at.y] |= (uint16_t)(1U << at.x);
}

static inline void area_remove(Area *area, Point at) {
    area->rows[at.y] &= (uint16_t) ~(1U << at.x);
}

int area_size(const Area *area);
/* The part of `area` that can be reached from a cell. */
Area area_reach(const Area *area, Point from);
bool area_is_connected(const Area *area, Point from);
/* How many of the eight cells around one are in the area. */
int area_around(const Area *area, Point at);

/* Where the player walks: no pocket, and not the puzzle floor unless the layout is bare. */
Area layout_floor(Layout *layout);
/* The same, with an actor on every spot. */
Area layout_free_floor(Layout *layout);
void layout_set_terrain(Layout *layout, Point at, Terrain terrain);
void layout_put_prop(Layout *layout, const Piece *piece, Point origin, int set);
void layout_remove_prop(Layout *layout, Point at);
/* Makes a cell walkable: a bridge over water, ground through anything else. */
void layout_carve(Layout *layout, Point at);
/* Makes a cell suit `hold` and keeps it so. False if it is already held for something else. */
bool layout_hold(Layout *layout, Point at, Hold hold);
/* Whether a cell shows the south face of its terrain. */
bool layout_is_face(Layout *layout, Point at);
/* Whether it shows the upper half of a tall face. */
bool layout_is_upper_face(Layout *layout, Point at);

/* The damage that its loss does. */
int prop_worth(const Piece *piece);
/* By weight; NULL from an empty list. */
const Piece *pieces_pick(const PieceList *list, Rng *stream);

#endif
