#include "playtest/search/screen.h"

#include "base/hash.h"

enum { MAP_SIDE = 32, COLUMNS = CW_SCREEN_WIDTH / 8, ROWS = CW_SCREEN_HEIGHT / 8, WINDOW_X_OFFSET = 7 };
enum { SHRUNK_WIDTH = 11, SHRUNK_HEIGHT = 8, SHRUNK_GREYS = 8, DARKEST = 3 };

uint64_t screen_background(const cw_emu_view *view) {
    uint64_t hash = 0;
    for (size_t y = 0; y < ROWS; y++) {
        const uint8_t *row = &view->background[(view->scroll_y / 8 + y) % MAP_SIDE * MAP_SIDE];
        uint8_t twice[2 * MAP_SIDE];
        memcpy(twice, row, MAP_SIDE);
        memcpy(twice + MAP_SIDE, row, MAP_SIDE);
        hash = hash_bytes(hash, &twice[view->scroll_x / 8], COLUMNS);
    }
    return hash;
}

uint64_t screen_window(const cw_emu_view *view) {
    if (!view->window_shown)
        return 0;
    size_t columns = (size_t)(CW_SCREEN_WIDTH + WINDOW_X_OFFSET - view->window_x) / 8;
    uint64_t hash = 1;
    for (size_t y = view->window_y / 8; y < ROWS; y++)
        hash = hash_bytes(hash, &view->window[(y - view->window_y / 8) * MAP_SIDE], columns);
    return hash;
}

uint64_t screen_window_pixels(const cw_emu *emu) {
    enum { LCDC = 0xFF40, LOW_TILES = 0x10, HIGH_TILES = 0x1000, BANK = 0x2000, IN_BANK_1 = 8, PATTERN = 16 };
    cw_emu_view view;
    cw_emu_get_view(emu, &view);
    size_t size = 0, columns = (size_t)(CW_SCREEN_WIDTH + WINDOW_X_OFFSET - view.window_x) / 8;
    const uint8_t *video = cw_emu_memory(emu, CW_MEMORY_VIDEO, &size);
    bool has_low_tiles = cw_emu_read(emu, LCDC) & LOW_TILES;
    uint64_t hash = view.window_shown;
    for (size_t y = view.window_y / 8; view.window_shown && y < ROWS; y++) {
        const uint8_t *row = &view.window[(y - view.window_y / 8) * MAP_SIDE];
        for (const uint8_t *tile = row; tile < row + columns; tile++) {
            int at = has_low_tiles ? *tile * PATTERN : HIGH_TILES + (int8_t)*tile * PATTERN;
            hash = hash_bytes(hash, &video[at + (size > BANK && tile[BANK] & IN_BANK_1 ? BANK : 0)], PATTERN);
        }
    }
    return hash;
}

enum { SPRITE_BYTES = 4, SPRITE_PLACE_BYTES = 2, SPRITE_Y_OFFSET = 16 };

/* Of the first bytes of each that is not above or below the screen. */
static uint64_t hash_sprites(const cw_emu *emu, size_t bytes) {
    size_t size = 0;
    const uint8_t *sprites = cw_emu_memory(emu, CW_MEMORY_SPRITES, &size);
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += SPRITE_BYTES)
        if (sprites[at] && sprites[at] < CW_SCREEN_HEIGHT + SPRITE_Y_OFFSET)
            hash = hash_bytes(hash, &sprites[at], bytes);
    return hash;
}

uint64_t screen_sprites(const cw_emu *emu) {
    return hash_sprites(emu, SPRITE_BYTES);
}

uint64_t screen_sprite_places(const cw_emu *emu) {
    return hash_sprites(emu, SPRITE_PLACE_BYTES);
}

uint64_t screen_shrunk(cw_emu *emu) {
    uint8_t shades[CW_SCREEN_PIXELS], greys[SHRUNK_HEIGHT][SHRUNK_WIDTH];
    cw_emu_screen_shades(emu, shades);
    for (int row = 0; row < SHRUNK_HEIGHT; row++) {
        enum { HEIGHT = CW_SCREEN_HEIGHT / SHRUNK_HEIGHT };
        uint8_t sums[CW_SCREEN_WIDTH] = {0};
        for (int y = row * HEIGHT; y < (row + 1) * HEIGHT; y++)
            for (int x = 0; x < CW_SCREEN_WIDTH; x++)
                sums[x] += shades[y * CW_SCREEN_WIDTH + x];
        for (int column = 0; column < SHRUNK_WIDTH; column++) {
            int left = column * CW_SCREEN_WIDTH / SHRUNK_WIDTH,
                right = (column + 1) * CW_SCREEN_WIDTH / SHRUNK_WIDTH;
            int sum = 0;
            for (int x = left; x < right; x++)
                sum += sums[x];
            greys[row][column] = (uint8_t)(sum * SHRUNK_GREYS / ((right - left) * HEIGHT * DARKEST + 1));
        }
    }
    return hash_bytes(0, &greys[0][0], sizeof greys);
}
