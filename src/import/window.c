/* Cuts a scene into drawings of sizes that GB Studio 1.2 has and 4.x keeps the walls of: from 20 by 18 tiles
 * to 32 by 32, and a multiple of 8 in all. */
#include "import/importer.h"

#include "gbs/model/tiles.h"

#include <string.h>

enum { LEAST_GROUND = 24, LONGEST_REPEAT = 8, COST_UNEVEN = 8 };

typedef struct {
    const Picture *background;
    Rectangle window;
} View;

static bool same_tiles(const View *view, int x, int y, int other_x, int other_y) {
    GbsTile one = gbs_tile_at(view->background, view->window.x + x, view->window.y + y);
    GbsTile other = gbs_tile_at(view->background, view->window.x + other_x, view->window.y + other_y);
    return memcmp(&one, &other, sizeof one) == 0;
}

/* The pattern's length at the right or the bottom edge. `uneven` is how many tiles there break it. */
static int find_repeat(const View *view, bool across, int *uneven) {
    int length = across ? view->window.width : view->window.height,
        breadth = across ? view->window.height : view->window.width;
    int best = 1;
    *uneven = G_MAXINT;
    for (int repeat = 1; repeat <= MIN(LONGEST_REPEAT, length - 1); repeat++) {
        int breaks = 0, last = length - 1;
        for (int i = 0; i < breadth; i++)
            breaks += across ? !same_tiles(view, last, i, last - repeat, i)
                             : !same_tiles(view, i, last, i, last - repeat);
        if (breaks < *uneven)
            *uneven = breaks, best = repeat;
    }
    return best;
}

static void fill_lines(int *lines, int count, int first, int length, int repeat) {
    for (int i = 0; i < count; i++)
        lines[i] = i < length ? first + i : lines[i - repeat];
}

/* Lengthens the edges that can best go on as they are. */
static void choose_size(const View *view, Drawing *drawing, int *columns, int *rows) {
    Rectangle window = view->window;
    int uneven_right = 0, uneven_below = 0, least = G_MAXINT;
    int repeat_right = find_repeat(view, true, &uneven_right),
        repeat_below = find_repeat(view, false, &uneven_below);
    for (int width = MAX(window.width, DRAWING_MIN_WIDTH); width <= MASK_SIDE; width++)
        for (int height = MAX(window.height, DRAWING_MIN_HEIGHT); height <= MASK_SIDE; height++) {
            int cost = width * height + COST_UNEVEN * (uneven_right * (width > window.width) +
                                                       uneven_below * (height > window.height));
            if (width * height % 8 == 0 && cost < least)
                least = cost, drawing->width = width, drawing->height = height;
        }
    fill_lines(columns, drawing->width, window.x, window.width, repeat_right);
    fill_lines(rows, drawing->height, window.y, window.height, repeat_below);
}

static void copy_scene(Importer *importer, const WalkableMap *walkable, Import *import) {
    const GbsScene *scene = walkable->scene;
    Drawing *drawing = import->drawing;
    Rectangle window = import->window;
    View view = {gbs_find_asset(importer->project, GBS_BACKGROUND, scene->background_id)->picture, window};
    int columns[MASK_SIDE] = {0}, rows[MASK_SIDE] = {0};
    choose_size(&view, drawing, columns, rows);
    g_autoptr(Pool) scratch = pool_new();
    Picture drawn = picture_new(scratch, 8 * drawing->width, 8 * drawing->height, SHADE_WHITE);
    for (int y = 0; y < drawing->height; y++)
        for (int x = 0; x < drawing->width; x++) {
            GbsTile tile = gbs_tile_at(view.background, columns[x], rows[y]);
            gbs_tile_draw(&drawn, x, y, &tile);
            int nearest =
                (window.y + MIN(y, window.height - 1)) * scene->width + window.x + MIN(x, window.width - 1);
            if (walkable->walls[nearest])
                mask_add(&drawing->walls, (Rectangle){x, y, 1, 1});
            if (walkable->reached[nearest] && x < window.width && y < window.height)
                mask_add(&import->reached, (Rectangle){x, y, 1, 1});
        }
    drawing->tiles = drawing_tiles_from(importer->memory, &drawn);
    import_colours(importer, import, columns, rows);
    int tile_count = gbs_count_tiles(&drawn, false);
    if (tile_count > GBS_MAX_TILES)
        import_note(importer, scene,
                    "It has %d different tiles, so the most alike will be merged to leave %d.", tile_count,
                    GBS_MAX_TILES);
    if (drawing->width > window.width || drawing->height > window.height)
        import_note(importer, scene,
                    "Its edge is continued from %d by %d tiles to %d by %d, a size at which every GB Studio "
                    "keeps its walls.",
                    window.width, window.height, drawing->width, drawing->height);
}

Rectangle import_area(const Import *import, const GbsTrigger *trigger) {
    Rectangle window = import->window;
    Rectangle area = rectangle_clip(
        (Rectangle){trigger->x - window.x, trigger->y - window.y, trigger->width, trigger->height},
        window.width, window.height);
    if (area.width <= 0 || area.height <= 0)
        return (Rectangle){0};
    /* What lay along an edge that was continued goes with the edge. */
    if (area.x + area.width == window.width)
        *(area.width <= 2 && area.width <= area.height ? &area.x : &area.width) +=
            import->drawing->width - window.width;
    if (area.y + area.height == window.height)
        *(area.height <= 2 && area.height <= area.width ? &area.y : &area.height) +=
            import->drawing->height - window.height;
    return area;
}

/* ---- Cutting a large scene ---- */

enum { LEEWAY = 4 }; /* tiles of its share that a piece may lose at each end */

typedef struct {
    int start, end;
} Span;

/* One of the two directions in which a scene is cut. */
typedef struct {
    const WalkableMap *walkable;
    bool across;
    int length;
    Span ground; /* with the walls round it */
    int pieces;
} Axis;

static int cell_on(const Axis *axis, int line, int along) {
    return axis->across ? along * axis->walkable->scene->width + line
                        : line * axis->walkable->scene->width + along;
}

static Axis axis_of(const WalkableMap *walkable, bool across) {
    enum { RIM = 3 };
    const GbsScene *scene = walkable->scene;
    Axis axis = {walkable, across, across ? scene->width : scene->height, .pieces = 1};
    Span used = {axis.length, 0};
    for (int cell = 0; cell < scene->width * scene->height; cell++) {
        int line = across ? cell % scene->width : cell / scene->width;
        if (walkable->reached[cell])
            used = (Span){MIN(used.start, line), MAX(used.end, line + 1)};
    }
    axis.ground = used.end > 0 && axis.length > MASK_SIDE
                      ? (Span){MAX(used.start - RIM, 0), MIN(used.end + RIM, axis.length)}
                      : (Span){0, axis.length};
    axis.pieces = MAX((axis.ground.end - axis.ground.start - LEEWAY + MASK_SIDE - 1) / MASK_SIDE, 1);
    return axis;
}

static Span share_of(const Axis *axis, int piece) {
    int length = axis->ground.end - axis->ground.start;
    return (Span){axis->ground.start + length * piece / axis->pieces,
                  axis->ground.start + length * (piece + 1) / axis->pieces};
}

/* How badly a piece would end at its line `inside`: it should end in a wall, and cut few things in two or
 * come near a trigger. */
static int border_cost(const Axis *axis, int inside, int outside, Span along) {
    enum { COST_OPEN = 2, COST_THING = 3, COST_TRIGGER = 12 };
    const bool *walls = axis->walkable->walls;
    int cost = 0;
    for (int i = along.start; outside >= 0 && outside < axis->length && i < along.end; i++) {
        int here = cell_on(axis, inside, i);
        bool begins = i > along.start && !walls[cell_on(axis, inside, i - 1)];
        cost += axis->walkable->reached[here]
                    ? COST_OPEN
                    : COST_THING * (walls[here] && begins && walls[cell_on(axis, outside, i)]);
    }
    const GbsScene *scene = axis->walkable->scene;
    for (int i = 0; outside >= 0 && outside < axis->length && i < scene->trigger_count; i++) {
        const GbsTrigger *trigger = scene->triggers[i];
        int start = axis->across ? trigger->x : trigger->y,
            size = axis->across ? trigger->width : trigger->height;
        cost += COST_TRIGGER * (inside >= start - 1 && inside <= start + size);
    }
    return cost;
}

/* A piece holds most of its share, and starts on an even tile, as 16-pixel art does. */
static Span cut_piece(const Axis *axis, int piece, Span along) {
    enum { STEP = 4 };
    Span share = share_of(axis, piece), best = {0, axis->length};
    bool too_long = share.end - share.start > MASK_SIDE;
    share.start += LEEWAY * (piece > 0 || too_long);
    share.end -= LEEWAY * (piece < axis->pieces - 1 || too_long);
    for (int size = MASK_SIDE, least = G_MAXINT; axis->length > MASK_SIDE && size >= DRAWING_MIN_WIDTH;
         size -= STEP)
        for (int start = MAX(share.end - size, 0); start <= MIN(share.start, axis->length - size); start++) {
            int end = start + size;
            int cost = border_cost(axis, start, start - 1, along) + border_cost(axis, end - 1, end, along) +
                       STEP * (start % 2 && end < axis->length) +
                       ABS(size - (share.end - share.start + 2 * LEEWAY)) / STEP;
            if (cost < least)
                least = cost, best = (Span){start, end};
        }
    return best;
}

static int count_ground(const WalkableMap *walkable, Rectangle window) {
    int count = 0;
    for (int cell = 0; cell < window.width * window.height; cell++)
        count += walkable->reached[(window.y + cell / window.width) * walkable->scene->width + window.x +
                                   cell % window.width];
    return count;
}

void import_windows(Importer *importer, const WalkableMap *walkable) {
    const GbsScene *scene = walkable->scene;
    Axis columns = axis_of(walkable, true), rows = axis_of(walkable, false);
    int across = columns.pieces, down = rows.pieces, made = 0;
    for (int i = 0; i < across * down && importer->import_count <= DRAWINGS_IN_A_PACK; i++) {
        Span wide = cut_piece(&columns, i % across, share_of(&rows, i / across));
        Span high = cut_piece(&rows, i / across, wide);
        Rectangle window = {wide.start, high.start, wide.end - wide.start, high.end - high.start};
        bool last_chance = made == 0 && i == across * down - 1;
        if (!last_chance && (count_ground(walkable, window) < LEAST_GROUND || (walkable->unused && made > 0)))
            continue;
        Import *import = pool_append(importer->memory, importer->imports, importer->import_count);
        *import = (Import){scene, window, .drawing = drawing_new(importer->memory)};
        copy_scene(importer, walkable, import);
        made++;
    }
    if (across * down == 1 && MAX(scene->width, scene->height) > MASK_SIDE)
        import_note(
            importer, scene,
            "It is %d by %d tiles and a template is at most %d a side, so it was cropped to its ground.",
            scene->width, scene->height, MASK_SIDE);
    if (across * down > 1)
        import_note(importer, scene,
                    "It is %d by %d tiles and a template is at most %d a side, so it was cut into %d pieces, "
                    "of which %d %s kept for having ground to walk on.",
                    scene->width, scene->height, MASK_SIDE, across * down, made, made == 1 ? "was" : "were");
}
