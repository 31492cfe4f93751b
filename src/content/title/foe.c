/* A foe on its backdrop. Its poses are made from its one portrait, by stretching and leaning it. */
#include "content/title/title.h"

#include "content/title/vignette.h"

#include <stdlib.h>
#include <string.h>

enum { TILE = VIGNETTE_TILE, MIDDLE = 80, GROUND = 88, FOE_SIDE = 64 };
enum { PAIR_SIDE = 40, PAIR_FIRST = 64, PAIR_SECOND = 96 }; /* whole tiles apart, so that they share them */

/* An outline that a shrinking would drop is kept. */
static uint8_t sample(const Picture *source, int x, int y, int width, int height) {
    int left = x * source->width / width, top = y * source->height / height;
    for (int row = top; row < (y + 1) * source->height / height; row++)
        for (int column = left; column < (x + 1) * source->width / width; column++)
            if (picture_get(source, column, row) == SHADE_BLACK)
                return SHADE_BLACK;
    return picture_get(source, left, top);
}

/* A star of eight points. */
static void draw_impact(Picture *canvas, int middle_x, int middle_y) {
    enum { REACH = 10 };
    for (int inset = 0; inset <= 2; inset += 2)
        for (int y = -REACH; y <= REACH; y++)
            for (int x = -REACH; x <= REACH; x++) {
                int far = MAX(abs(x), abs(y)), near = MIN(abs(x), abs(y));
                if (far + 2 * near <= REACH - inset * 3 / 2 ||
                    3 * far - 2 * near <= REACH - 3 - inset * 3 / 2)
                    picture_set(canvas, middle_x + x, middle_y + y, inset ? SHADE_WHITE : SHADE_BLACK);
            }
}

/* Three curved lines, left behind as the foe rears back. */
static void draw_swing(Picture *canvas, int left, int top) {
    for (int line = 0; line < 3; line++)
        for (int x = 0; x < 12 - 2 * line; x++)
            if (picture_get(canvas, left - 2 * line + x, top + 5 * line - x * (20 - x) / 25) == SHADE_CLEAR)
                picture_set(canvas, left - 2 * line + x, top + 5 * line - x * (20 - x) / 25, SHADE_BLACK);
}

/* The hero stands on the left, so a foe rears back, and is knocked back, to the right. It keeps to the square
 * that backdrops leave clear. */
static void draw_pose(Picture *canvas, const Picture *portrait, FoePose pose, int middle, int side) {
    int width = MIN(portrait->width, side), height = MIN(portrait->height, side), lean = 0;
    if (pose == FOE_WINDUP) {
        lean = width / 4;
        width = MIN(width, side - lean);
        height = MIN(height * 5 / 4, FOE_SIDE);
    } else if (pose == FOE_HURT) {
        lean = width / 8;
        width = MIN(width * 7 / 6, side - lean);
        height = height * 3 / 4;
    }
    int left = middle - (width + lean) / 2, top = GROUND - height;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            uint8_t shade = sample(portrait, x, y, width, height);
            if (shade != SHADE_CLEAR)
                picture_set(canvas, left + x + lean * (height - y) / height, top + y, shade);
        }
    if (pose == FOE_WINDUP)
        draw_swing(canvas, left + lean / 2, top + height / 8);
    if (pose == FOE_HURT)
        draw_impact(canvas, left + width / 4, top + height / 4);
}

/* The ground and the foe's whites are one colour, so the ground pales: a snowman must not turn green. */
static int add_palette(TitleScreen *backdrop, const uint32_t colours[4]) {
    int middle = (GROUND - FOE_SIDE / 2) / TILE * GBS_SCREEN_COLUMNS + GBS_SCREEN_COLUMNS / 2;
    uint32_t lightest = backdrop->palettes[MAX(backdrop->tile_palettes[middle] - '0', 0)][0];
    int palette = MIN(backdrop->palette_count, GBS_MAX_PALETTES - 1);
    backdrop->palette_count = palette + 1;
    memcpy(backdrop->palettes[palette], colours, sizeof backdrop->palettes[palette]);
    for (int i = 0; i <= palette; i++)
        if (i == palette || backdrop->palettes[i][0] == lightest)
            backdrop->palettes[i][0] = vignette_mix(lightest, colours[0], 2, 3);
    return palette;
}

/* A tile has one palette, so each tile that the foe touches is cleared to the backdrop's lightest colour. */
void title_add_foe(TitleScreen *backdrop, const StoryThing *foe, FoePose pose, bool is_pair) {
    g_autoptr(Pool) scratch = pool_new();
    const Picture *portrait = foe->portrait->sprite;
    Picture canvas = picture_new(scratch, backdrop->picture.width, GROUND, SHADE_CLEAR);
    if (is_pair)
        draw_pose(&canvas, portrait, pose == FOE_HURT ? FOE_READY : pose, PAIR_SECOND, PAIR_SIDE);
    if (pose != FOE_GONE)
        draw_pose(&canvas, portrait, pose, is_pair ? PAIR_FIRST : MIDDLE, is_pair ? PAIR_SIDE : FOE_SIDE);
    int palette = add_palette(backdrop, foe->portrait->colours);
    bool claimed[GBS_SCREEN_ROWS][GBS_SCREEN_COLUMNS] = {0};
    for (int y = 0; y < canvas.height; y++)
        for (int x = 0; x < canvas.width; x++) {
            if (picture_get(&canvas, x, y) == SHADE_CLEAR || claimed[y / TILE][x / TILE])
                continue;
            claimed[y / TILE][x / TILE] = true;
            picture_fill(&backdrop->picture, (Rectangle){x - x % TILE, y - y % TILE, TILE, TILE},
                         SHADE_WHITE);
            backdrop->tile_palettes[y / TILE * GBS_SCREEN_COLUMNS + x / TILE] = (char)('0' + palette);
        }
    picture_draw(&backdrop->picture, 0, 0, &canvas, false);
}
