/* The window layer: text boxes, menus and the overlay.
 *
 * Its tiles are taken downwards from the frame's, as each box needs them: the arrow, the avatar, the cursor
 * or the overlay, and then one for each distinct letter, as far as the scene's own. */
#include "cartridge.h"
#include "draw.h"

#include <string.h>

#define BOX (VIEW.box)

enum {
    ROW_BLOCKS = 3,
    FRAME_TILES = 9,
    FILL_TILE = WORLD_FRAME_TILE + 4,
    SPARE_TILE = WORLD_FRAME_TILE - 1, /* the cursor, the arrow or the overlay */
    FIRST_LETTER = ' ',
    SECOND_COLUMN = 9,
    ARROW_COLUMN = WORLD_SCREEN_COLUMNS - 3
};

static uint8_t row[ROW_BLOCKS * VRAM_BLOCK_BYTES];
static uint8_t letter_tiles[256 - FIRST_LETTER]; /* 0 if not loaded */
static uint8_t lowest_tile;
static uint8_t drawn, line;
static uint16_t pen, cursor_place;

static void send_rows(uint8_t first, uint8_t count) {
    uint16_t to = WINDOW_MAP + (uint16_t)first * MAP_ROW_BYTES;
    for (; count; count--, to += MAP_ROW_BYTES)
        vram_copy(to, row, ROW_BLOCKS);
}

static void fill_window(uint8_t value) {
    memset(row, value, sizeof row);
    send_rows(0, WORLD_SCREEN_ROWS);
}

void window_start(void) {
    rom_seek(&world_game.frame, 0);
    rom_to_vram(tile_address(WORLD_FRAME_TILE), FRAME_TILES * TILE_BLOCKS);
    if (draws_in_color) {
        VBK = 1;
        fill_window(WORLD_UI_PALETTE);
        VBK = 0;
    }
}

static void draw_overlay(void) {
    memset(row, VIEW.window_content == WORLD_WINDOW_BLACK ? 0xFF : 0x00, TILE_BYTES);
    vram_copy(tile_address(SPARE_TILE), row, TILE_BLOCKS);
    fill_window(SPARE_TILE);
}

static void draw_frame_rows(uint8_t left_tile, uint8_t first, uint8_t count) {
    uint8_t columns = BOX.flags & WORLD_BOX_SIDE ? WORLD_SIDE_MENU_COLUMNS : WORLD_SCREEN_COLUMNS;
    memset(row, left_tile + 1, sizeof row);
    row[0] = left_tile;
    row[columns - 1] = left_tile + 2;
    send_rows(first, count);
}

/* Where a line of the text, or a menu's cursor, starts. */
static uint16_t line_place(uint8_t index) {
    uint16_t place = WINDOW_MAP + MAP_ROW_BYTES + 1;
    if ((BOX.flags & (WORLD_BOX_MENU | WORLD_BOX_SIDE)) == WORLD_BOX_MENU &&
        index >= WORLD_MENU_COLUMN_ITEMS) {
        index -= WORLD_MENU_COLUMN_ITEMS;
        place += SECOND_COLUMN;
    }
    return place + (uint16_t)index * MAP_ROW_BYTES;
}

static void start_line(void) {
    pen = line_place(line);
    if (BOX.flags & WORLD_BOX_MENU)
        pen++;
    else if (BOX.avatar.bank)
        pen += WORLD_AVATAR_INDENT(BOX.flags);
}

static void take_tiles(const WorldFar *tiles, uint16_t skip, uint8_t count) {
    lowest_tile -= count;
    rom_seek(tiles, skip);
    rom_to_vram(tile_address(lowest_tile), count * TILE_BLOCKS);
}

static void draw_avatar(void) {
    uint16_t place = line_place(0);
    take_tiles(&BOX.avatar, 0, WORLD_AVATAR_TILES);
    vram_put(place, lowest_tile);
    vram_put(place + MAP_ROW_BYTES, lowest_tile + 1);
    vram_put(place + 1, lowest_tile + 2);
    vram_put(place + MAP_ROW_BYTES + 1, lowest_tile + 3);
}

void window_draw(void) {
    if (VIEW.window_content != WORLD_WINDOW_BOX) {
        draw_overlay();
        return;
    }
    draw_frame_rows(WORLD_FRAME_TILE, 0, 1);
    draw_frame_rows((uint8_t)(WORLD_FRAME_TILE + 3), 1, BOX.rows);
    draw_frame_rows((uint8_t)(WORLD_FRAME_TILE + 6), BOX.rows + 1, 1);
    memset(letter_tiles, 0, sizeof letter_tiles);
    lowest_tile = WORLD_FRAME_TILE;
    if (BOX.flags & WORLD_BOX_READING_AIDS)
        take_tiles(&world_game.arrow, 0, 1);
    if (BOX.flags & WORLD_BOX_MENU)
        take_tiles(&world_game.cursor, 0, 1);
    else if (BOX.avatar.bank)
        draw_avatar();
    drawn = 0;
    line = 0;
    cursor_place = line_place(0);
    start_line();
}

/* The compiler sees to it that tiles can run out only for an input script in another scene. */
static uint8_t tile_for(uint8_t glyph) {
    if (!letter_tiles[glyph]) {
        if (lowest_tile <= world_state.scene.tile_count)
            return FILL_TILE;
        take_tiles(&world_game.font, (uint16_t)glyph * TILE_BYTES, 1);
        letter_tiles[glyph] = lowest_tile;
    }
    return letter_tiles[glyph];
}

void window_draw_letters(void) {
    for (; drawn != BOX.typed; drawn++) {
        uint8_t letter = BOX.text[drawn];
        if (letter == '\n') {
            line++;
            start_line();
        } else {
            if (line < BOX.rows || (BOX.flags & WORLD_BOX_MENU))
                vram_put(pen, tile_for(letter - FIRST_LETTER));
            pen++;
        }
    }
    if (BOX.stage == WORLD_BOX_READY && (BOX.flags & WORLD_BOX_READING_AIDS))
        vram_put(line_place(BOX.rows) + ARROW_COLUMN - 1, SPARE_TILE);
}

void window_draw_cursor(void) {
    vram_put(cursor_place, FILL_TILE);
    cursor_place = line_place(BOX.cursor);
    vram_put(cursor_place, SPARE_TILE);
}
