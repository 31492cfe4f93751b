/* Pixels, only when someone looks. A line is drawn whole, from the state at the moment when the LCD starts
 * on it, so a change in the middle of a line shows from the next one. */
#include "emu/machine.h"

enum { BANK = 0x08, SECOND_PALETTE = 0x10, FLIP_X = 0x20, FLIP_Y = 0x40, BEHIND = 0x80 };
enum { SPRITE_COUNT = 40, SPRITES_A_LINE = 10, VIDEO_BANK_SIZE = 0x2000, MARGIN = 8 };

/* A dot is a byte: the colour number, then the palette, then these. It indexes a table of 64 colours. */
enum { DOT_NUMBER = 0x03, DOT_SPRITE = 0x20, DOT_COLOUR = 0x3F, DOT_TAKEN = 0x40, DOT_ON_TOP = 0x80 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* One byte for each of the bits, with the highest first in memory unless flipped. Hosts are little-endian. */
static uint64_t spread(uint8_t bits, bool flipped) {
    uint64_t chosen = bits * EACH_BYTE & (flipped ? 0x8040201008040201U : 0x0102040810204080U);
    return (chosen + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
}

static uint64_t tile_row(const cw_emu *emu, unsigned offset, unsigned attributes) {
    const uint8_t *row = &emu->ram[offset + (attributes & BANK ? VIDEO_BANK_SIZE : 0)];
    return spread(row[0], attributes & FLIP_X) | spread(row[1], attributes & FLIP_X) << 1;
}

/* Draws a row of a map from screen column `left`, where the map's pixel (x, y) is. */
static void draw_map(const cw_emu *emu, uint8_t *dots, bool high_map, int left, unsigned x, unsigned y) {
    const uint8_t *map = &emu->ram[(high_map ? 0x1C00 : 0x1800) + y / 8 % 32 * 32];
    bool low_tiles = emu->state.io[IO_LCDC] & LCDC_LOW_TILES;
    unsigned column = x / 8;
    for (left -= (int)(x % 8); left < CW_SCREEN_WIDTH; left += 8, column++) {
        unsigned tile = map[column % 32];
        unsigned attributes = emu->cartridge.colour ? map[column % 32 + VIDEO_BANK_SIZE] : 0;
        unsigned row = (attributes & FLIP_Y ? ~y : y) % 8;
        uint64_t eight =
            tile_row(emu, (low_tiles || tile >= 128 ? tile : tile + 256) * 16 + row * 2, attributes);
        eight |= ((attributes & 7) << 2 | (attributes & DOT_ON_TOP)) * EACH_BYTE;
        __builtin_memcpy(&dots[left], &eight, sizeof eight);
    }
}

static void draw_background(cw_emu *emu, uint8_t *dots, int line) {
    const uint8_t *io = emu->state.io;
    int *window_line = &emu->picture.window_line;
    if (line == 0)
        *window_line = -1;
    if (line == io[IO_WY] && *window_line < 0)
        *window_line = 0;
    bool shown = emu->cartridge.colour || (io[IO_LCDC] & LCDC_BACKGROUND);
    if (shown)
        draw_map(emu, dots, io[IO_LCDC] & LCDC_BACKGROUND_MAP, 0, io[IO_SCX], io[IO_SCY] + (unsigned)line);
    if (*window_line < 0 || !(io[IO_LCDC] & LCDC_WINDOW) || io[IO_WX] - 7 >= CW_SCREEN_WIDTH)
        return;
    if (shown)
        draw_map(emu, dots, io[IO_LCDC] & LCDC_WINDOW_MAP, io[IO_WX] - 7, 0, (unsigned)*window_line);
    ++*window_line;
}

/* The first ten sprites on the line, frontmost first. Without colour, the leftmost is in front. */
static int find_sprites(const cw_emu *emu, int line, unsigned height, const uint8_t **found) {
    int count = 0;
    for (int i = 0; i < SPRITE_COUNT && count < SPRITES_A_LINE; i++) {
        const uint8_t *sprite = &emu->state.sprites[i * 4];
        if ((unsigned)(line + 16 - sprite[0]) >= height)
            continue;
        int place = count++;
        for (; place > 0 && !emu->cartridge.colour && found[place - 1][1] > sprite[1]; place--)
            found[place] = found[place - 1];
        found[place] = sprite;
    }
    return count;
}

static void draw_sprite(const cw_emu *emu, uint8_t *dots, int line, unsigned height, const uint8_t *sprite) {
    bool colour = emu->cartridge.colour;
    unsigned attributes = colour ? sprite[3] : sprite[3] & ~BANK;
    unsigned row = (unsigned)(line + 16 - sprite[0]) ^ (attributes & FLIP_Y ? height - 1 : 0);
    uint64_t eight = tile_row(emu, (height == 16 ? sprite[2] & 0xFEU : sprite[2]) * 16 + row * 2, attributes);
    unsigned palette = colour ? attributes & 7 : (attributes & SECOND_PALETTE) != 0;
    bool background_can_cover = emu->state.io[IO_LCDC] & LCDC_BACKGROUND;
    for (uint8_t *dot = &dots[sprite[1] - 8]; eight; eight >>= 8, dot++) {
        unsigned number = eight & DOT_NUMBER;
        if (number == 0 || (*dot & DOT_TAKEN))
            continue;
        if (!background_can_cover || !(*dot & DOT_NUMBER) || !((*dot | attributes) & BEHIND))
            *dot = (uint8_t)(DOT_SPRITE | palette << 2 | number);
        *dot |= DOT_TAKEN;
    }
}

static void draw_sprites(const cw_emu *emu, uint8_t *dots, int line) {
    unsigned height = emu->state.io[IO_LCDC] & LCDC_TALL_SPRITES ? 16 : 8;
    const uint8_t *found[SPRITES_A_LINE];
    int count = find_sprites(emu, line, height, found);
    for (int i = 0; i < count; i++)
        if (found[i][1] < CW_SCREEN_WIDTH + 8)
            draw_sprite(emu, dots, line, height, found[i]);
}

static void load_colours(const cw_emu *emu, uint16_t colours[DOT_COLOUR + 1]) {
    const uint8_t *io = emu->state.io;
    __builtin_memcpy(colours, emu->state.palettes, sizeof emu->state.palettes);
    for (int number = 0; number < 4 && !emu->cartridge.colour; number++) {
        colours[number] = io[IO_BGP] >> number * 2 & 3;
        colours[DOT_SPRITE + number] = io[IO_OBP0] >> number * 2 & 3;
        colours[DOT_SPRITE + 4 + number] = io[IO_OBP1] >> number * 2 & 3;
    }
}

void emu_draw_lines(cw_emu *emu, int end) {
    EmuPicture *picture = &emu->picture;
    if (picture->next_line >= end)
        return;
    uint16_t colours[DOT_COLOUR + 1];
    load_colours(emu, colours);
    for (int line = picture->next_line; line < end; line++) {
        uint8_t dots[MARGIN + CW_SCREEN_WIDTH + MARGIN] = {0};
        draw_background(emu, &dots[MARGIN], line);
        if (emu->state.io[IO_LCDC] & LCDC_SPRITES)
            draw_sprites(emu, &dots[MARGIN], line);
        uint16_t *pixels = &picture->pixels[line * CW_SCREEN_WIDTH];
        for (int x = 0; x < CW_SCREEN_WIDTH; x++)
            pixels[x] = colours[dots[MARGIN + x] & DOT_COLOUR];
    }
    picture->next_line = end;
}

void emu_draw_passed_lines(cw_emu *emu) {
    enum { FIRST_PIXEL = DRAW_START + 12 };
    int32_t position = emu_lcd_position(emu, emu->now);
    if (emu_lcd_is_on(emu) && position < VBLANK_START)
        emu_draw_lines(emu, (position + LINE_CLOCKS - FIRST_PIXEL) / LINE_CLOCKS);
}

static const uint16_t *finished_pixels(cw_emu *emu) {
    EmuPicture *picture = &emu->picture;
    if (picture->complete)
        return picture->pixels;
    picture->next_line = 0;
    if (emu_lcd_is_on(emu))
        emu_draw_lines(emu, CW_SCREEN_HEIGHT);
    else
        __builtin_memset(picture->pixels, emu->cartridge.colour ? 0xFF : 0, sizeof picture->pixels);
    picture->complete = true;
    return picture->pixels;
}

void cw_emu_set_video(cw_emu *emu, bool on) {
    emu->picture.wanted = on;
}

static uint8_t shade_of_colour(unsigned colour) {
    unsigned brightness = 5 * (colour & 31) + 9 * (colour >> 5 & 31) + 2 * (colour >> 10 & 31);
    return (uint8_t)(3 - brightness / 128);
}

void cw_emu_screen_shades(cw_emu *emu, uint8_t *restrict shades) {
    const uint16_t *restrict pixels = finished_pixels(emu);
    if (emu->cartridge.colour)
        for (int i = 0; i < CW_SCREEN_PIXELS; i++)
            shades[i] = shade_of_colour(pixels[i]);
    else
        for (int i = 0; i < CW_SCREEN_PIXELS; i++)
            shades[i] = (uint8_t)pixels[i];
}

static uint8_t widen(unsigned level) {
    return (uint8_t)((level & 31) << 3 | (level & 31) >> 2);
}

void cw_emu_screen_rgb(cw_emu *emu, uint8_t *rgb) {
    const uint16_t *pixels = finished_pixels(emu);
    bool colour = emu->cartridge.colour;
    for (int i = 0; i < CW_SCREEN_PIXELS; i++, rgb += 3) {
        unsigned pixel = pixels[i];
        if (colour) {
            rgb[0] = widen(pixel);
            rgb[1] = widen(pixel >> 5);
            rgb[2] = widen(pixel >> 10);
        } else {
            rgb[0] = rgb[1] = rgb[2] = (uint8_t)(255 - 85 * pixel);
        }
    }
}
