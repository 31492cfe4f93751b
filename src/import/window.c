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
    import_colours(import, columns, rows);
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

/* Pieces overlap, so that each is as large as the others, and start on even tiles, as 16-pixel art does. */
static void cut_side(int length, int count, int index, int *start, int *size) {
    *size = count == 1 ? length : MAX((length + 8 * count - 1) / (8 * count) * 8, 24);
    *start = index == count - 1 ? length - *size : (length - *size) * index / MAX(count - 1, 1) / 2 * 2;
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
    int across = (scene->width + MASK_SIDE - 1) / MASK_SIDE,
        down = (scene->height + MASK_SIDE - 1) / MASK_SIDE, made = 0;
    for (int i = 0; i < across * down && importer->import_count <= DRAWINGS_IN_A_PACK; i++) {
        Rectangle window;
        cut_side(scene->width, across, i % across, &window.x, &window.width);
        cut_side(scene->height, down, i / across, &window.y, &window.height);
        bool last_chance = made == 0 && i == across * down - 1;
        if (!last_chance && (count_ground(walkable, window) < LEAST_GROUND || (walkable->unused && made > 0)))
            continue;
        Import *import = pool_append(importer->memory, importer->imports, importer->import_count);
        *import = (Import){scene, window, .drawing = drawing_new(importer->memory)};
        copy_scene(importer, walkable, import);
        made++;
    }
    if (across * down > 1)
        import_note(importer, scene,
                    "It is %d by %d tiles and a template is at most %d a side, so it was cut into %d pieces, "
                    "of which %d %s kept for having ground to walk on.",
                    scene->width, scene->height, MASK_SIDE, across * down, made, made == 1 ? "was" : "were");
}
