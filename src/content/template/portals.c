/* Finds or builds doors and stairs, each with a choke point if it has a gate. A door is first looked for
 * among the template's own buildings. Failing that, every entrance or stair piece of the tileset is tried
 * at every cell, and the cheapest site is built on. A door for which there is no site becomes stairs. */
#include "content/template/layout.h"

enum { DAMAGE_NO_DOOR = 20, DAMAGE_HUMBLE_DOOR = 8, NO_PLACE = G_MAXINT };

/* The cost of a site. */
enum {
    /* For each cell of its approach. */
    COST_NEW_WALL = 3,
    COST_CLEARED_WALL = 12,
    COST_MARK_IN_APPROACH = 8,
    /* For a door that is already there. */
    COST_WRONG_BUILDING = 30,
    COST_WRONG_SIGN = 30, /* more, if it says that it is a shop or an inn */
    /* For each cell that a new piece covers. */
    COST_COVERED_FLOOR = 2,
    COST_COVERED_PATH = 4,
    COST_COVERED_CLIFF = 6, /* or fence */
    COST_COVERED_MARK = 10,
    BONUS_MARKED_SITE = 30, /* the template has a '>' there */
    BONUS_SET_IN_WALL = 2,
    BONUS_GRAND = 12,
    /* For free-standing stairs. */
    COST_OFF_THE_FLOOR = 12,
    COST_OPEN_BEHIND = 4,
    /* Chance adds up to this. An empty room needs more, or each attempt would fail in the same way. */
    JITTER = 4,
    BARE_JITTER = 12,
};

/* A portal is the cell that a door or stairs take up. Below it lies its approach: one open cell, or with a
 * gate, the gate's cell and then an open one; the portal's other sides are then solid. */
typedef struct {
    Point step;
    Hold hold;
} Claim;

static const Claim PLAIN_CLAIMS[] = {{{0, 1}, HOLD_OPEN}};
static const Claim GATED_CLAIMS[] = {{{0, 2}, HOLD_OPEN},
                                     {{0, 1}, HOLD_POCKET},
                                     {{-1, 0}, HOLD_SOLID},
                                     {{1, 0}, HOLD_SOLID},
                                     {{0, -1}, HOLD_SOLID}};

static int claim_count(bool gate) {
    return gate ? (int)G_N_ELEMENTS(GATED_CLAIMS) : 1;
}

static int approach_cost(Layout *layout, Point portal, bool gate) {
    int cost = 0;
    for (int i = 0; i < claim_count(gate); i++) {
        const Claim *claim = gate ? &GATED_CLAIMS[i] : &PLAIN_CLAIMS[i];
        Point at = point_step(portal, claim->step, 1);
        const Cell *cell = layout_cell(layout, at);
        bool solid = claim->hold == HOLD_SOLID;
        if (!layout_contains(layout, at))
            continue;
        if ((cell->hold && (cell->hold != claim->hold || cell->hold == HOLD_POCKET)) ||
            cell->terrain == TERRAIN_PUZZLE ||
            (!solid && (layout_is_border(layout, at) || cell_has_large_prop(cell))))
            return NO_PLACE;
        cost += (cell_is_solid(cell) != solid) * (solid ? COST_NEW_WALL : COST_CLEARED_WALL) +
                (cell->mark && cell->mark != '>' ? COST_MARK_IN_APPROACH : 0);
    }
    return cost;
}

static bool open_portal(Layout *layout, int index, Point portal) {
    bool gate = layout->request->exits[index].gate;
    for (int i = 0; i < claim_count(gate); i++) {
        const Claim *claim = gate ? &GATED_CLAIMS[i] : &PLAIN_CLAIMS[i];
        Point at = point_step(portal, claim->step, 1);
        if (layout_contains(layout, at) && !layout_hold(layout, at, claim->hold))
            return false;
    }
    Cell *cell = layout_cell(layout, portal);
    for (int y = 0; y < cell->prop->height; y++)
        for (int x = 0; x < cell->prop->width; x++)
            layout_cell(layout, (Point){cell->origin.x + x, cell->origin.y + y})->hold = HOLD_SOLID;
    cell->hold = HOLD_POCKET;
    Point below = {portal.x, portal.y + 1};
    layout_cell(layout, below)->trail = true;
    layout->mouths[index] = (Point){portal.x, portal.y + 1 + gate};
    SceneExit *exit = &layout->scene.exits[index];
    /* Behind a gate the player arrives in the doorway itself, so only its far half is the trigger. */
    exit->trigger = (TileRect){2 * portal.x, 2 * portal.y, 2, gate ? 1 : 2};
    exit->arrival = point_body(gate ? portal : below);
    exit->facing = GBS_DOWN;
    exit->gate = point_body(below);
    exit->inside = point_body(layout->mouths[index]);
    return true;
}

static Point door_of(const Piece *piece, Point origin) {
    return (Point){origin.x + MAX(piece->door, 0), origin.y + piece->height - 1};
}

typedef struct {
    const Piece *piece; /* NULL for a door that is already there */
    Point origin, portal;
    int cost;
} Site;

static void consider(Layout *layout, Site *best, Site site, bool gate) {
    int approach = approach_cost(layout, site.portal, gate);
    if (site.cost == NO_PLACE || approach == NO_PLACE || site.portal.y + 1 + gate >= layout->height - 1)
        return;
    site.cost += approach + rng_between(&layout->stream, 0, layout->bare ? BARE_JITTER : JITTER);
    if (site.cost < best->cost)
        *best = site;
}

static Site find_own_door(Layout *layout, const ExitRequest *asked) {
    Site best = {.cost = NO_PLACE};
    FOR_EACH_CELL (layout, at) {
        const Cell *cell = layout_cell(layout, at);
        if (!cell->prop || cell->prop->door < 0 || cell->hold == HOLD_POCKET ||
            (asked->grand && !piece_answers_to(cell->prop, "entrance")))
            continue;
        Point door = door_of(cell->prop, cell->origin);
        bool signed_for = art_value(cell->prop->art, "shop") || art_value(cell->prop->art, "inn");
        int cost = asked->tag && piece_answers_to(cell->prop, asked->tag)
                       ? 0
                       : COST_WRONG_BUILDING + COST_WRONG_SIGN * signed_for;
        if (door.x == at.x && door.y == at.y)
            consider(layout, &best, (Site){NULL, cell->origin, door, cost}, asked->gate);
    }
    return best;
}

/* New things look best backed against a wall, and never cover water, a large prop or a held cell. */
static int building_cost(Layout *layout, const Piece *piece, Point origin, int set) {
    int cost = 0;
    for (int y = origin.y; y < origin.y + piece->height; y++) {
        for (int x = origin.x; x < origin.x + piece->width; x++) {
            Point at = {x, y};
            const Cell *cell = layout_cell(layout, at);
            bool front = y == origin.y + piece->height - 1;
            if (!layout_contains(layout, at) || cell->hold || cell_has_large_prop(cell) || cell->set != set ||
                (cell->terrain >= TERRAIN_STEPS && cell->terrain <= TERRAIN_PIT))
                return NO_PLACE;
            if (piece->on && (cell->terrain != piece->on || (front && !layout_is_face(layout, at))))
                return NO_PLACE;
            cost += COST_COVERED_FLOOR * !cell_is_solid(cell) +
                    COST_COVERED_MARK * (cell->mark && cell->mark != '>') -
                    BONUS_MARKED_SITE * (cell->mark == '>');
            cost += COST_COVERED_PATH * (cell->terrain == TERRAIN_PATH) +
                    COST_COVERED_CLIFF * (cell->terrain > TERRAIN_WALL && !piece->on);
        }
    }
    return cost;
}

static Site find_site(Layout *layout, Role role, const ExitRequest *asked) {
    Site best = {.cost = NO_PLACE};
    Area floor = layout_floor(layout);
    FOR_EACH_CELL (layout, at) {
        int set = layout_cell(layout, at)->set;
        const PieceList *list = &layout->sets[set]->roles[role];
        for (int i = 0; i < list->count; i++) {
            const Piece *piece = list->items[i];
            Site site = {piece, at, door_of(piece, at), 0};
            if (site.portal.x < 1 || site.portal.x > layout->width - 2 ||
                (role != ROLE_ENTRANCE && !piece->on && site.portal.y == 0))
                continue;
            site.cost = building_cost(layout, piece, at, set);
            if (site.cost != NO_PLACE && piece->on)
                site.cost -= BONUS_SET_IN_WALL * piece->width * piece->height;
            else if (site.cost != NO_PLACE && role != ROLE_ENTRANCE)
                site.cost += COST_OFF_THE_FLOOR * !area_has(&floor, at) +
                             COST_OPEN_BEHIND * area_has(&floor, (Point){at.x, at.y - 1}) +
                             area_around(&floor, at) / 2;
            if (site.cost != NO_PLACE && asked->grand && role == ROLE_ENTRANCE)
                site.cost -= BONUS_GRAND * piece->width * piece->height;
            consider(layout, &best, site, asked->gate);
        }
    }
    return best;
}

static void build(Layout *layout, const Site *site) {
    const Piece *piece = site->piece;
    for (int y = 0; y < piece->height; y++) {
        for (int x = 0; x < piece->width; x++) {
            Cell *cell = layout_cell(layout, (Point){site->origin.x + x, site->origin.y + y});
            /* A wall of trees gives way to a building; a built wall goes on behind it. */
            bool built =
                layout->sets[cell->set]->parts[cell->terrain][PART_FACE].count && y < piece->height - 1;
            cell->prop = NULL;
            if (!built && cell->terrain != TERRAIN_PAVING)
                cell->terrain = TERRAIN_GROUND;
        }
    }
    layout_put_prop(layout, piece, site->origin, layout_cell(layout, site->origin)->set);
}

/* A sign must not lie: the building becomes one of the kind asked for, if there is one of its shape. */
static void refit(Layout *layout, Point origin, const char *tag) {
    const Cell *cell = layout_cell(layout, origin);
    const Piece *old = cell->prop;
    const PieceList *all = &layout->sets[cell->set]->pieces;
    const Piece *chosen = old;
    uint32_t equals = 0;
    for (int i = 0; i < all->count && tag && !piece_answers_to(old, tag); i++) {
        const Piece *piece = all->items[i];
        if (piece->width == old->width && piece->height == old->height && piece->door == old->door &&
            piece->on == old->on && piece_answers_to(piece, tag) && rng_below(&layout->stream, ++equals) == 0)
            chosen = piece;
    }
    for (int i = 0; i < old->width * old->height; i++)
        layout_cell(layout, (Point){origin.x + i % old->width, origin.y + i / old->width})->prop = chosen;
}

static bool place_portal(Layout *layout, int index) {
    const ExitRequest *asked = &layout->request->exits[index];
    ExitKind kind = asked->kind;
    Site site = {.cost = NO_PLACE};
    if (kind == EXIT_DOOR) {
        site = find_own_door(layout, asked);
        if (site.cost == NO_PLACE && !layout->bare)
            site = find_site(layout, ROLE_ENTRANCE, asked);
        if (site.cost == NO_PLACE) {
            kind = EXIT_DOWN;
            layout->damage += DAMAGE_NO_DOOR;
        }
    }
    if (kind != EXIT_DOOR)
        site = find_site(layout, kind == EXIT_UP ? ROLE_UP : ROLE_DOWN, asked);
    if (site.cost == NO_PLACE)
        return false;
    if (asked->grand && site.piece && site.piece->width == 1)
        layout->damage += DAMAGE_HUMBLE_DOOR;
    if (site.piece)
        build(layout, &site);
    if (kind == EXIT_DOOR)
        refit(layout, site.origin, asked->tag);
    layout->scene.exits[index] = (SceneExit){.kind = kind};
    return open_portal(layout, index, site.portal);
}

bool layout_place_portals(Layout *layout) {
    /* Doors with a tag go first, to get the buildings that they name; stairs go last, being smallest. */
    for (int turn = 0; turn < 3; turn++) {
        for (int i = 0; i < layout->request->exit_count; i++) {
            const ExitRequest *asked = &layout->request->exits[i];
            int due = asked->kind == EXIT_DOOR ? asked->tag == NULL : 2;
            if (asked->kind >= EXIT_DOOR && due == turn && !place_portal(layout, i))
                return false;
        }
    }
    return true;
}
