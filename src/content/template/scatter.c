/* Loose props, so that no floor, wall or water is left bare. */
#include "content/template/layout.h"

enum { FAVOURITES = 3 };

/* The chance of a prop on a cell. A nook is a cell with at most NOOK_NEIGHBOURS of floor around it. */
enum {
    NOOK_NEIGHBOURS = 3,
    NOOK_PERCENT = 40,
    BESIDE_WALL_PERCENT = 11,
    OPEN_FLOOR_PERCENT = 3,
    LITTER_PERCENT = 18,
    AFLOAT_PERCENT = 22,
    TRIM_PERCENT = 45,
};

/* A scene draws on only a few props of each role: that gives it a character, and saves tiles. */
typedef struct {
    const Piece *pieces[2][ROLE_TRIM + 1][FAVOURITES];
    unsigned palettes; /* in use so far, a bit for each */
} Favourites;

static unsigned palettes_of(const Piece *piece, int set) {
    unsigned palettes = 0;
    for (int i = 0; i < 4 * piece->width * piece->height; i++)
        palettes |= 1U << (piece->tiles[i].palette + set * GBS_MAX_PALETTES);
    return palettes;
}

static unsigned palettes_in_use(Layout *layout) {
    unsigned palettes = 0;
    bool seen[2][TERRAIN_COUNT] = {0};
    FOR_EACH_CELL (layout, at) {
        const Cell *cell = layout_cell(layout, at);
        if (cell->prop && cell->origin.x == at.x && cell->origin.y == at.y)
            palettes |= palettes_of(cell->prop, cell->set);
        const PieceList *parts = layout->sets[cell->set]->parts[cell->terrain];
        for (int part = 0; part < PART_COUNT && !seen[cell->set][cell->terrain]; part++)
            palettes |= parts[part].count ? palettes_of(parts[part].items[0], cell->set) : 0;
        seen[cell->set][cell->terrain] = true;
    }
    return palettes;
}

/* Where two tilesets meet, a loose prop must not take the colours of something that matters. */
static bool claim_palettes(Favourites *favourites, const Piece *piece, int set) {
    unsigned all = favourites->palettes | palettes_of(piece, set);
    if (all != favourites->palettes && __builtin_popcount(all) > GBS_MAX_PALETTES)
        return false;
    favourites->palettes = all;
    return true;
}

static bool has_prop_beside(Layout *layout, Point at, const Piece *piece) {
    for (int side = 0; side < 4; side++) {
        const Piece *other = layout_cell(layout, point_toward(at, side, 1))->prop;
        if (other && (other == piece || other->walk == piece->walk))
            return true;
    }
    return false;
}

static bool is_open_water(Layout *layout, Point at, Terrain terrain) {
    for (int i = 0; i < 9; i++)
        if (layout_cell(layout, (Point){at.x + i % 3 - 1, at.y + i / 3 - 1})->terrain != terrain)
            return false;
    return true;
}

static bool is_within(Point cell, TilePoint body, int reach) {
    return ABS(body.x / 2 - cell.x) <= reach && ABS(body.y / 2 - cell.y) <= 1;
}

/* An actor in a row of props is taken for one of them. */
static bool is_near_actor(const Layout *layout, Point at) {
    const Scenery *scene = &layout->scene;
    for (int i = 0; i < scene->exit_count; i++)
        if (layout->request->exits[i].gate && is_within(at, scene->exits[i].gate, 2))
            return true;
    for (int i = 0; i < scene->spot_count; i++)
        if (is_within(at, scene->spots[i].at, 1))
            return true;
    return false;
}

/* The chance, in percent, that a cell gets a prop of that role. */
static int chance_of(Layout *layout, const Area *floor, Role role, Point at) {
    const Cell *cell = layout_cell(layout, at);
    bool ground = cell->terrain == TERRAIN_GROUND && area_has(floor, at);
    int around = area_around(floor, at);
    switch (role) {
    case ROLE_SMALL:
        if (!ground || cell->hold || cell->trail || is_near_actor(layout, at))
            return 0;
        return (around <= NOOK_NEIGHBOURS ? NOOK_PERCENT
                : around < 8              ? BESIDE_WALL_PERCENT
                                          : OPEN_FLOOR_PERCENT) *
               layout->request->template->clutter / 100;
    case ROLE_LITTER:
        /* It would rub out a wall's shadow. */
        if (!ground || layout_is_face(layout, (Point){at.x, at.y - 1}))
            return 0;
        /* Twice as much of the next region's, so that it is known at a glance. */
        return cell->hold && is_near_actor(layout, at) ? 0 : LITTER_PERCENT * (1 + cell->set);
    default:
        return cell->terrain >= TERRAIN_WATER && is_open_water(layout, at, cell->terrain) ? AFLOAT_PERCENT
                                                                                          : 0;
    }
}

static void try_prop(Layout *layout, Area *floor, Favourites *favourites, Role role, Point at) {
    const Cell *cell = layout_cell(layout, at);
    if (cell->prop || !rng_percent(&layout->stream, chance_of(layout, floor, role, at)))
        return;
    const Piece *piece = favourites->pieces[cell->set][role][rng_below(&layout->stream, FAVOURITES)];
    if (!piece || piece->on != cell->terrain || has_prop_beside(layout, at, piece) ||
        !claim_palettes(favourites, piece, cell->set))
        return;
    if (role == ROLE_SMALL) {
        Area rest = *floor;
        area_remove(&rest, at);
        if (!area_is_connected(&rest, layout->hub))
            return;
        *floor = rest;
    }
    layout_put_prop(layout, piece, at, cell->set);
}

/* Trim keeps clear of the ends of a face, and of anything else on it. */
static bool trim_fits(Layout *layout, const Piece *piece, Point foot, int set) {
    for (int x = foot.x - 1; x <= foot.x + piece->width; x++) {
        bool margin = x < foot.x || x == foot.x + piece->width;
        for (int rise = 0; rise < (margin ? 1 : piece->height); rise++) {
            Point at = {x, foot.y - rise};
            const Cell *cell = layout_cell(layout, at);
            bool face = rise ? layout_is_upper_face(layout, at) : margin || layout_is_face(layout, at);
            if (!face || !layout_contains(layout, at) || cell->prop || cell->terrain != piece->on ||
                cell->set != set)
                return false;
        }
    }
    return true;
}

/* In pairs about the middle where it can be, as a builder would hang it. */
static void try_trim(Layout *layout, Favourites *favourites, Point foot) {
    int set = layout_cell(layout, foot)->set;
    if (!layout_is_face(layout, foot) || !rng_percent(&layout->stream, TRIM_PERCENT))
        return;
    const Piece *piece = favourites->pieces[set][ROLE_TRIM][rng_below(&layout->stream, FAVOURITES)];
    for (int i = 0; piece && i < 2; i++) {
        if (trim_fits(layout, piece, foot, set) && claim_palettes(favourites, piece, set))
            layout_put_prop(layout, piece, (Point){foot.x, foot.y + 1 - piece->height}, set);
        foot.x = layout->width - piece->width - foot.x;
    }
}

/* A second throw makes it unlikely that they are all the same. */
static void pick_favourites(const Piece *picked[FAVOURITES], const PieceList *list, Rng *stream) {
    for (int i = 0; i < FAVOURITES; i++) {
        picked[i] = pieces_pick(list, stream);
        if (i && picked[i] == picked[0])
            picked[i] = pieces_pick(list, stream);
    }
}

void layout_scatter(Layout *layout) {
    Favourites favourites = {.palettes = palettes_in_use(layout)};
    for (int set = 0; set < 2; set++)
        for (int role = 0; role <= ROLE_TRIM; role++)
            pick_favourites(favourites.pieces[set][role], &layout->sets[set]->roles[role], &layout->stream);
    Area floor = layout_free_floor(layout);
    for (int role = 0; role < ROLE_TRIM && !layout->request->board; role++)
        FOR_EACH_CELL (layout, at)
            try_prop(layout, &floor, &favourites, (Role)role, at);
    FOR_EACH_CELL (layout, at)
        try_trim(layout, &favourites, at);
}
