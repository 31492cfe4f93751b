/* Pixels from tiles and sprites, for lines over which nothing changes.
 *
 * Lines are drawn in bands of up to eight that cross one row of each tile map, so a tile is looked up once
 * for all its lines. A row of a tile is four stores from a table that holds every pair of its palette's
 * colours, already in the caller's format. Sprites are then merged in through masks, frontmost first.
 *
 * In a byte that holds a bit for each of eight pixels, the highest is leftmost. Hosts are little-endian. */
#include "emu/machine.h"

/* Inlined all the way down, so that each format gets code of its own. */
#define DRAW_INLINE static inline __attribute__((always_inline))

enum { BANK = 0x08, SECOND_PALETTE = 0x10, FLIP_X = 0x20, FLIP_Y = 0x40, BEHIND = 0x80, ON_TOP = 0x80 };
enum { SPRITE_Y, SPRITE_X, SPRITE_TILE, SPRITE_ATTRIBUTES, SPRITE_SIZE };
enum { SPRITE_COUNT = 40, SPRITES_A_LINE = 10, FIRST_SPRITE_PALETTE = 8, VIDEO_BANK_SIZE = 0x2000 };

/* A band's lines reach past both edges of the screen, so nothing is clipped. */
enum { BAND_HEIGHT = 8, MARGIN = 8, BAND_WIDTH = 192 };

/* A tile map as a band sees it. */
typedef struct {
    const uint8_t *tiles; /* The map's row; NULL when the layer does not show. */
    int left;             /* The screen column where it starts. */
    unsigned scroll;      /* Added to a screen column, gives the map's. */
    unsigned row;         /* Of its tiles, on the band's first line. */
} Layer;

typedef struct {
    int line, height;
    Layer background, window;
    unsigned attributes; /* Those of all its tiles together. */
    _Alignas(16) uint8_t pixels[BAND_HEIGHT * BAND_WIDTH * PIXELS_RGB + sizeof(uint64_t)];
} Band;

// clang-format off
#define EACH_4(F, n) F(n), F((n) + 1), F((n) + 2), F((n) + 3)
#define EACH_16(F, n) EACH_4(F, n), EACH_4(F, (n) + 4), EACH_4(F, (n) + 8), EACH_4(F, (n) + 12)
#define EACH_64(F, n) EACH_16(F, n), EACH_16(F, (n) + 16), EACH_16(F, (n) + 32), EACH_16(F, (n) + 48)
#define EACH_BYTE(F) {EACH_64(F, 0), EACH_64(F, 64), EACH_64(F, 128), EACH_64(F, 192)}
#define REVERSE(n) (uint8_t)(((n) * 0x80200802ULL & 0x0884422110ULL) * 0x0101010101ULL >> 32)
#define SPLIT(n) ((n) >> 6 | ((n) >> 4 & 3) << 8 | ((n) >> 2 & 3) << 16 | ((n) & 3) << 24)
#define SPLIT_REVERSED(n) SPLIT(REVERSE(n))
// clang-format on

static const uint8_t REVERSED[256] = EACH_BYTE(REVERSE);
/* Eight bits as four bytes of two, from left to right: as they are, and flipped. */
static const uint32_t PAIRS[2][256] = {EACH_BYTE(SPLIT), EACH_BYTE(SPLIT_REVERSED)};

/* ---- Palettes ---- */

static uint32_t widen(unsigned level) {
    return (level & 31) << 3 | (level & 31) >> 2;
}

/* Without colour, `colour` is a shade. */
static uint32_t pixel_of(const cw_emu *emu, unsigned colour, EmuPixelFormat format) {
    if (!emu->cartridge.colour)
        return format == PIXELS_RGB ? (255 - 85 * (colour & 3)) * 0x010101 : colour & 3;
    if (format == PIXELS_RGB)
        return widen(colour) | widen(colour >> 5) << 8 | widen(colour >> 10) << 16;
    return emu_shade_of_colour(colour & 31, colour >> 5 & 31, colour >> 10 & 31);
}

static void make_pairs(const cw_emu *emu, EmuPalette *palette, EmuPixelFormat format) {
    uint64_t pixels[4];
    for (int number = 0; number < 4; number++)
        pixels[number] = pixel_of(emu, (uint16_t)(palette->colours >> number * 16), format);
    for (int i = 0; i < 16; i++)
        palette->pairs[i] = pixels[(i >> 2 & 2) | (i >> 1 & 1)] | pixels[(i >> 1 & 2) | (i & 1)]
                                                                      << format * 8;
}

static inline void set_palette(const cw_emu *emu, EmuPalette *palette, uint64_t colours,
                               EmuPixelFormat format) {
    colours |= 0x8000; /* A spare bit tells a black palette from one that was never made. */
    if (EMU_UNLIKELY(palette->colours != colours)) {
        palette->colours = colours;
        make_pairs(emu, palette, format);
    }
}

static uint64_t shades_of(uint64_t port) {
    return (port | port << 14 | port << 28 | port << 42) & 0x0003000300030003U;
}

static const EmuPalette *update_palettes(cw_emu *emu, EmuPixelFormat format) {
    EmuPalette *palettes = emu->picture.palettes[format == PIXELS_RGB];
    const uint8_t *io = emu->state.io;
    if (!emu->cartridge.colour) {
        set_palette(emu, &palettes[0], shades_of(io[IO_BGP]), format);
        set_palette(emu, &palettes[FIRST_SPRITE_PALETTE], shades_of(io[IO_OBP0]), format);
        set_palette(emu, &palettes[FIRST_SPRITE_PALETTE + 1], shades_of(io[IO_OBP1]), format);
        return palettes;
    }
    for (int i = 0; i < EMU_PALETTE_COUNT; i++) {
        uint64_t colours = 0;
        __builtin_memcpy(&colours, &emu->state.palettes[i / 8][i % 8 * sizeof colours], sizeof colours);
        set_palette(emu, &palettes[i], colours, format);
    }
    return palettes;
}

/* ---- The background and the window ---- */

typedef struct {
    const uint8_t *row; /* Two bytes, for the band's first line. */
    int step;           /* To the next line's. */
    unsigned attributes;
} Tile;

DRAW_INLINE Tile tile_at(const cw_emu *emu, const Layer *layer, unsigned column) {
    const uint8_t *entry = &layer->tiles[column % 32];
    unsigned attributes = emu->cartridge.colour ? entry[VIDEO_BANK_SIZE] : 0;
    unsigned number = emu->state.io[IO_LCDC] & LCDC_LOW_TILES ? *entry : (*entry ^ 128U) + 128;
    unsigned row = attributes & FLIP_Y ? 7 - layer->row : layer->row;
    return (Tile){&emu->ram[(attributes & BANK ? VIDEO_BANK_SIZE : 0) + number * 16 + row * 2],
                  attributes & FLIP_Y ? -2 : 2, attributes};
}

/* Each store runs over into the next pair's place, so a line is painted from left to right. */
DRAW_INLINE void paint_row(uint8_t *pixels, const uint64_t *pairs, uint32_t numbers, EmuPixelFormat format) {
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        __builtin_memcpy(&pixels[i * 2 * format], &pairs[numbers >> i * 8 & 0xFF], sizeof *pairs);
}

DRAW_INLINE void paint_tiles(const cw_emu *emu, Band *band, Layer layer, int height,
                             const EmuPalette *palettes, EmuPixelFormat format) {
    unsigned x = (unsigned)layer.left + layer.scroll, attributes = 0;
    for (int left = layer.left - (int)(x % 8); left < CW_SCREEN_WIDTH; left += 8, x += 8) {
        Tile tile = tile_at(emu, &layer, x / 8);
        const uint64_t *pairs = palettes[tile.attributes & 7].pairs;
        const uint32_t *split = PAIRS[(tile.attributes & FLIP_X) != 0];
        uint8_t *pixels = &band->pixels[(size_t)(MARGIN + left) * format];
        attributes |= tile.attributes;
#pragma GCC unroll 8
        for (int y = 0; y < height; y++, tile.row += tile.step)
            paint_row(&pixels[(size_t)y * BAND_WIDTH * format], pairs,
                      split[tile.row[0]] + 4 * split[tile.row[1]], format);
    }
    band->attributes |= attributes;
}

DRAW_INLINE void paint_layer(const cw_emu *emu, Band *band, const Layer *layer, const EmuPalette *palettes,
                             EmuPixelFormat format) {
    /* Most bands are whole, and their loop is unrolled. */
    if (band->height == BAND_HEIGHT)
        paint_tiles(emu, band, *layer, BAND_HEIGHT, palettes, format);
    else
        paint_tiles(emu, band, *layer, band->height, palettes, format);
}

DRAW_INLINE void paint_layers(const cw_emu *emu, Band *band, const EmuPalette *palettes,
                              EmuPixelFormat format) {
    band->attributes = 0;
    if (!band->background.tiles && !band->window.tiles)
        for (size_t x = 0; x < (size_t)band->height * BAND_WIDTH; x += 8)
            paint_row(&band->pixels[x * format], palettes[0].pairs, 0, format);
    const Layer *layers[] = {&band->background, &band->window};
#pragma GCC unroll 1
    for (int i = 0; i < 2; i++)
        if (layers[i]->tiles)
            paint_layer(emu, band, layers[i], palettes, format);
}

/* Shows a map from its line `y`, and ends the band where that row of tiles does. */
static Layer start_layer(const cw_emu *emu, Band *band, bool high_map, int left, unsigned scroll,
                         unsigned y) {
    if (!emu->cartridge.colour && !(emu->state.io[IO_LCDC] & LCDC_BACKGROUND))
        return (Layer){0};
    band->height = emu_earlier(band->height, (int)(8 - y % 8));
    return (Layer){&emu->ram[(high_map ? 0x1C00 : 0x1800) + y / 8 % 32 * 32], left, scroll, y % 8};
}

/* The window has a line counter of its own, which starts at line WY and counts only while it shows. */
static void start_band(cw_emu *emu, Band *band, int line, int end) {
    const uint8_t *io = emu->state.io;
    int *window_line = &emu->picture.window_line;
    int window_left = io[IO_WX] - 7;
    if (line == 0)
        *window_line = -1;
    if (line == io[IO_WY] && *window_line < 0)
        *window_line = 0;
    band->line = line;
    band->height = emu_earlier(BAND_HEIGHT, (line < io[IO_WY] ? emu_earlier(io[IO_WY], end) : end) - line);
    band->background = band->window = (Layer){0};
    bool has_window = *window_line >= 0 && (io[IO_LCDC] & LCDC_WINDOW) && window_left < CW_SCREEN_WIDTH;
    if (!has_window || window_left > 0)
        band->background = start_layer(emu, band, io[IO_LCDC] & LCDC_BACKGROUND_MAP, 0, io[IO_SCX],
                                       io[IO_SCY] + (unsigned)line);
    if (has_window) {
        band->window = start_layer(emu, band, io[IO_LCDC] & LCDC_WINDOW_MAP, window_left,
                                   (unsigned)-window_left, (unsigned)*window_line);
        *window_line += band->height;
    }
}

/* ---- Sprites ---- */

/* Which of the eight pixels from screen column `left` a layer keeps from a sprite, on the band's line `y`. */
static unsigned layer_cover(const cw_emu *emu, const Layer *layer, int left, int y, bool behind) {
    unsigned x = (unsigned)left + layer->scroll, cover = 0;
    for (unsigned i = 0; i < 2 && layer->tiles; i++) {
        Tile tile = tile_at(emu, layer, x / 8 + i);
        const uint8_t *row = &tile.row[y * tile.step];
        unsigned solid = behind || (tile.attributes & ON_TOP) ? row[0] | row[1] : 0;
        cover = cover << 8 | (tile.attributes & FLIP_X ? REVERSED[solid] : solid);
    }
    return cover << x % 8 >> 8;
}

static unsigned band_cover(const cw_emu *emu, const Band *band, int left, int y, bool behind) {
    int before_window = band->window.tiles ? emu_earlier(8, band->window.left - left) : 8;
    unsigned window = before_window > 0 ? 0xFFU >> before_window : 0xFF;
    return (window != 0xFF ? layer_cover(emu, &band->background, left, y, behind) & ~window : 0) |
           (window ? layer_cover(emu, &band->window, left, y, behind) & window : 0);
}

/* Four pairs of pixels, end to end. */
DRAW_INLINE void join_pairs(uint64_t *words, const uint64_t *pairs, uint32_t numbers, EmuPixelFormat format) {
    uint64_t first = pairs[numbers & 0xFF], second = pairs[numbers >> 8 & 0xFF];
    uint64_t third = pairs[numbers >> 16 & 0xFF], fourth = pairs[numbers >> 24];
    if (format == PIXELS_RGB) {
        words[0] = first | second << 48;
        words[1] = second >> 16 | third << 32;
        words[2] = third >> 32 | fourth << 16;
    } else {
        words[0] = first | second << 16 | third << 32 | fourth << 48;
    }
}

DRAW_INLINE void merge_row(uint8_t *pixels, const uint64_t *pairs, uint32_t numbers, uint8_t shown,
                           EmuPixelFormat format) {
    static const uint64_t masks[2][4] = {{0, 0xFF00, 0xFF, 0xFFFF},
                                         {0, 0xFFFFFF000000, 0xFFFFFF, 0xFFFFFFFFFFFF}};
    uint64_t sprite[PIXELS_RGB], mask[PIXELS_RGB];
    join_pairs(sprite, pairs, numbers, format);
    join_pairs(mask, masks[format == PIXELS_RGB], PAIRS[0][shown], format);
#pragma GCC unroll 3
    for (size_t i = 0; i < format; i++) {
        uint64_t word = 0;
        __builtin_memcpy(&word, &pixels[i * sizeof word], sizeof word);
        word ^= (word ^ sprite[i]) & mask[i];
        __builtin_memcpy(&pixels[i * sizeof word], &word, sizeof word);
    }
}

typedef struct {
    const uint8_t *bytes;
    unsigned lines; /* A bit for each line of the band that it is on, the first lowest. */
} BandSprite;

static int sprite_height(const cw_emu *emu) {
    return emu->state.io[IO_LCDC] & LCDC_TALL_SPRITES ? 16 : 8;
}

/* For each row of eight lines, a bit for each sprite that is on it. */
static void sort_sprites_into_rows(const cw_emu *emu, uint64_t *rows) {
    for (int i = 0; i < SPRITE_COUNT && (emu->state.io[IO_LCDC] & LCDC_SPRITES); i++) {
        unsigned top = emu->state.sprites[i * SPRITE_SIZE + SPRITE_Y];
        if (top == 0 || top >= CW_SCREEN_HEIGHT + 16)
            continue;
        rows[top / 8] |= UINT64_C(1) << i;
        rows[(top + 7) / 8] |= UINT64_C(1) << i;
        rows[(top + (unsigned)sprite_height(emu) - 1) / 8] |= UINT64_C(1) << i;
    }
}

/* Frontmost first. A line has only its first ten sprites, and without colour the leftmost is in front. */
static int find_sprites(const cw_emu *emu, const Band *band, uint64_t candidates, BandSprite *found) {
    bool crowded = __builtin_popcountll(candidates) > SPRITES_A_LINE;
    uint8_t on_line[BAND_HEIGHT] = {0};
    int count = 0;
    for (; candidates; candidates &= candidates - 1) {
        const uint8_t *sprite = &emu->state.sprites[__builtin_ctzll(candidates) * SPRITE_SIZE];
        uint64_t rows = (UINT64_C(1) << sprite_height(emu)) - 1;
        unsigned lines =
            (unsigned)(rows << (sprite[SPRITE_Y] + 16 - band->line) >> 32) & ((1U << band->height) - 1);
        for (int y = 0; crowded && y < band->height; y++)
            if ((lines >> y & 1) && on_line[y]++ >= SPRITES_A_LINE)
                lines ^= 1U << y;
        if (!lines || sprite[SPRITE_X] == 0 || sprite[SPRITE_X] >= CW_SCREEN_WIDTH + 8)
            continue;
        int place = count++;
        for (; place > 0 && !emu->cartridge.colour && found[place - 1].bytes[SPRITE_X] > sprite[SPRITE_X];
             place--)
            found[place] = found[place - 1];
        found[place] = (BandSprite){sprite, lines};
    }
    return count;
}

/* A bit for each pixel of a line where a sprite is, shown or not: it hides the sprites behind it. */
typedef uint8_t Taken[BAND_WIDTH / 8];

/* Takes the `solid` pixels of eight from `x`, and gives those that were free. */
DRAW_INLINE unsigned take_pixels(Taken taken, unsigned x, unsigned solid) {
    unsigned before = (unsigned)taken[x / 8] << 8 | taken[x / 8 + 1], wanted = solid << 8 >> x % 8;
    taken[x / 8] |= wanted >> 8;
    taken[x / 8 + 1] |= wanted;
    return (wanted & ~before) << x % 8 >> 8;
}

DRAW_INLINE void paint_sprite(const cw_emu *emu, Band *band, BandSprite sprite, Taken *taken,
                              const EmuPalette *palettes, EmuPixelFormat format) {
    bool colour = emu->cartridge.colour;
    unsigned x = sprite.bytes[SPRITE_X], attributes = sprite.bytes[SPRITE_ATTRIBUTES];
    unsigned number = sprite.bytes[SPRITE_TILE] & (sprite_height(emu) == 16 ? 0xFEU : 0xFFU);
    const uint8_t *tile = &emu->ram[(colour && (attributes & BANK) ? VIDEO_BANK_SIZE : 0) + number * 16];
    unsigned palette = colour ? attributes & 7 : (attributes & SECOND_PALETTE) != 0;
    const uint64_t *pairs = palettes[FIRST_SPRITE_PALETTE + palette].pairs;
    int first_row = band->line + 16 - sprite.bytes[SPRITE_Y];
    int flip = attributes & FLIP_Y ? sprite_height(emu) - 1 : 0;
    bool may_be_covered =
        ((attributes | band->attributes) & BEHIND) && (emu->state.io[IO_LCDC] & LCDC_BACKGROUND);
    for (unsigned lines = sprite.lines; lines; lines &= lines - 1) {
        int y = __builtin_ctz(lines);
        const uint8_t *row = &tile[((first_row + y) ^ flip) * 2];
        unsigned low = attributes & FLIP_X ? REVERSED[row[0]] : row[0];
        unsigned high = attributes & FLIP_X ? REVERSED[row[1]] : row[1];
        unsigned shown = take_pixels(taken[y], x, low | high);
        if (may_be_covered && shown)
            shown &= ~band_cover(emu, band, (int)x - MARGIN, y, attributes & BEHIND);
        merge_row(&band->pixels[((size_t)y * BAND_WIDTH + x) * format], pairs,
                  PAIRS[0][low] + 4 * PAIRS[0][high], (uint8_t)shown, format);
    }
}

DRAW_INLINE void paint_sprites(const cw_emu *emu, Band *band, uint64_t candidates, const EmuPalette *palettes,
                               EmuPixelFormat format) {
    BandSprite found[SPRITE_COUNT];
    Taken taken[BAND_HEIGHT] = {0};
    int count = find_sprites(emu, band, candidates, found);
    for (int i = 0; i < count; i++)
        paint_sprite(emu, band, found[i], taken, palettes, format);
}

/* ---- Lines ---- */

DRAW_INLINE void draw_lines(cw_emu *emu, int line, int end, uint8_t *screen, EmuPixelFormat format) {
    const EmuPalette *palettes = update_palettes(emu, format);
    uint64_t sprite_rows[(CW_SCREEN_HEIGHT + 32) / 8] = {0};
    sort_sprites_into_rows(emu, sprite_rows);
    for (Band band; line < end; line += band.height) {
        start_band(emu, &band, line, end);
        paint_layers(emu, &band, palettes, format);
        uint64_t sprites = sprite_rows[(line + 16) / 8] | sprite_rows[(line + 15 + band.height) / 8];
        if (sprites)
            paint_sprites(emu, &band, sprites, palettes, format);
        for (int y = 0; y < band.height; y++)
            emu_copy(&screen[(size_t)(line + y) * CW_SCREEN_WIDTH * format],
                     &band.pixels[((size_t)y * BAND_WIDTH + MARGIN) * format],
                     (size_t)CW_SCREEN_WIDTH * format);
    }
}

void emu_draw_lines(cw_emu *emu, int first, int end, uint8_t *screen, EmuPixelFormat format) {
    if (format == PIXELS_RGB)
        draw_lines(emu, first, end, screen, PIXELS_RGB);
    else
        draw_lines(emu, first, end, screen, PIXELS_SHADES);
}
