/* The screen that a trial is played on: the region's own ground inside a ring of path, with nothing that
 * could hide a sprite. */
#include "content/template/canvas.h"
#include "content/template/layout.h"

enum { COLUMNS = TEMPLATE_MIN_WIDTH, ROWS = TEMPLATE_MIN_HEIGHT, FIELD_ROWS = ROWS - 1 };

static bool is_ring(int x, int y) {
    return x <= 0 || y <= 0 || x >= COLUMNS - 1 || y >= FIELD_ROWS - 1;
}

static void lay_ring_cell(Canvas *canvas, const PieceList *path, int x, int y) {
    for (int i = 0; i < 4; i++) {
        Point quarter = {i % 2, i / 2};
        int next_x = x + 2 * quarter.x - 1, next_y = y + 2 * quarter.y - 1;
        Part part = is_ring(next_x, next_y) ? PART_MIDDLE : PART_CORNERS;
        Rectangle tile = {quarter.x, quarter.y, 1, 1};
        if (!is_ring(next_x, y) || !is_ring(x, next_y)) {
            part = PART_EDGES;
            tile.x = is_ring(next_x, y) ? 2 - quarter.x : 3 * quarter.x;
            tile.y = is_ring(x, next_y) ? 2 - quarter.y : 3 * quarter.y;
        }
        canvas_lay(canvas, 2 * x + quarter.x, 2 * y + quarter.y, path[part].items[0], tile, 0);
    }
}

Scenery *scenery_trial_field(const Region *region, uint64_t seed) {
    const Tileset *tileset = region->tileset;
    const PieceList *path = tileset->parts[tileset_terrain(tileset, TERRAIN_PATH)];
    Rng stream = rng_stream(seed, "trial field");
    g_autofree Canvas *canvas = g_new(Canvas, 1);
    *canvas = (Canvas){.width = 2 * COLUMNS, .height = 2 * ROWS, .sets = {tileset, tileset}};
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const Piece *ground = pieces_pick(&tileset->parts[TERRAIN_GROUND][PART_MIDDLE], &stream);
            canvas_lay_piece(canvas, 2 * x, 2 * y, ground, 0);
            if (is_ring(x, y) && path[PART_EDGES].count)
                lay_ring_cell(canvas, path, x, y);
        }
    }
    Scenery *scene = g_new0(Scenery, 1);
    canvas_finish(canvas, GBS_MAX_TILES, scene);
    return scene;
}
