#include "env/tiles.h"

#include "emu/machine.h"

#include <glib.h>
#include <string.h>

enum { BACKGROUND_LAYER, SPRITE_LAYER };
enum { TILE = 8, MIDDLE = 4, TILE_BYTES = 16, MAP_SIDE = 32, BANK_SIZE = 0x2000, SPRITE_COUNT = 40 };
enum { SECOND_BANK = 0x08, FLIP_SHIFT = 5, FLIP_Y = 0x40, CODE_SHIFT = 49 };

typedef struct {
    const uint8_t *video;
    bool colour, low_tiles;
} Video;

static inline int16_t tile_code(const uint8_t *video, unsigned tile, unsigned attributes) {
    static const uint64_t by_flips[] = {0xBF58476D1CE4E5B9U, 0x94D049BB133111EBU, 0xD6E8FEB86659FD93U,
                                        0xFF51AFD7ED558CCDU};
    uint64_t halves[2];
    memcpy(halves, &video[(attributes & SECOND_BANK ? BANK_SIZE : 0) + tile * TILE_BYTES], TILE_BYTES);
    uint64_t hash = halves[0] * 0x9E3779B97F4A7C15U;
    hash = ((hash ^ hash >> 32) + halves[1]) * by_flips[attributes >> FLIP_SHIFT & 3];
    return (int16_t)MAX(hash >> CODE_SHIFT, (uint64_t)(hash != 0));
}

/* The first cell whose middle is at `pixel` or beyond it, or 0. */
static int first_cell(int pixel) {
    return MAX(pixel + TILE - 1 - MIDDLE, 0) / TILE;
}

/* The map's top left pixel is at (left, top) of the screen. It repeats to the right and below. */
static void read_map(Video video, const uint8_t *map, int left, int top, int end_row, TileGrid grid) {
    unsigned low_half = video.low_tiles ? 0 : 256, attribute_mask = video.colour ? 0xFF : 0;
    size_t to_attributes = video.colour ? BANK_SIZE : 0;
    for (int row = first_cell(top); row < end_row; row++) {
        const uint8_t *line = &map[(unsigned)(row * TILE + MIDDLE - top) / TILE % MAP_SIDE * MAP_SIDE];
        unsigned across = (unsigned)(first_cell(left) * TILE + MIDDLE - left) / TILE;
        for (int column = first_cell(left); column < CW_TILE_COLUMNS; column++, across++) {
            const uint8_t *entry = &line[across % MAP_SIDE];
            unsigned tile = *entry + (*entry < 128 ? low_half : 0);
            grid[row][column][BACKGROUND_LAYER] =
                tile_code(video.video, tile, entry[to_attributes] & attribute_mask);
        }
    }
}

/* In colour the first sprite is in front, and otherwise the leftmost. */
static void read_sprites(Video video, const cw_emu_view *view, TileGrid grid) {
    uint8_t front_x[CW_TILE_ROWS][CW_TILE_COLUMNS] = {0};
    int halves = view->sprite_height / TILE;
    for (const uint8_t *sprite = view->sprites; sprite < view->sprites + SPRITE_COUNT * 4; sprite += 4) {
        int top = sprite[0] - 16, left = sprite[1] - 8, column = first_cell(left);
        if (top + view->sprite_height <= MIDDLE || left + TILE <= MIDDLE || column >= CW_TILE_COLUMNS)
            continue;
        unsigned attributes = video.colour ? sprite[3] : sprite[3] & ~SECOND_BANK;
        for (int half = 0; half < halves; half++, top += TILE) {
            int row = first_cell(top);
            if (top + TILE <= MIDDLE || row >= CW_TILE_ROWS)
                continue;
            int tile = halves == 1 ? sprite[2] : (sprite[2] & ~1) + (attributes & FLIP_Y ? 1 - half : half);
            int16_t code = tile_code(video.video, (unsigned)tile, attributes);
            int16_t *shown = &grid[row][column][SPRITE_LAYER];
            if (code && (!*shown || (!video.colour && sprite[1] < front_x[row][column]))) {
                *shown = code;
                front_x[row][column] = sprite[1];
            }
        }
    }
}

static void read_background(Video video, const cw_emu_view *view, TileGrid grid) {
    bool covered = view->window_shown && first_cell(view->window_x - 7) == 0;
    int rows = covered ? first_cell(view->window_y) : CW_TILE_ROWS;
    read_map(video, view->background, -view->scroll_x, -view->scroll_y, rows, grid);
    if (view->window_shown)
        read_map(video, view->window, view->window_x - 7, view->window_y, CW_TILE_ROWS, grid);
}

void tiles_observe(const cw_emu *emu, TileCache *cache, TileGrid grid) {
    cw_emu_view view;
    cw_emu_get_view(emu, &view);
    uint8_t control = emu->state.io[IO_LCDC];
    Video video = {emu->ram, emu->cartridge.colour, control & LCDC_LOW_TILES};
    if (view.screen_on && (video.colour || (control & LCDC_BACKGROUND))) {
        uint64_t registers = 0;
        memcpy(
            &registers,
            (uint8_t[sizeof registers]){control, view.scroll_x, view.scroll_y, view.window_x, view.window_y},
            sizeof registers);
        if (cache->video_version != emu->video_version || cache->registers != registers)
            read_background(video, &view, cache->grid);
        cache->video_version = emu->video_version;
        cache->registers = registers;
        memcpy(grid, cache->grid, sizeof(TileGrid));
    } else {
        memset(grid, 0, sizeof(TileGrid));
    }
    if (view.screen_on && view.sprites_shown)
        read_sprites(video, &view, grid);
}
