/* Pictures to Game Boy tiles. */
#include "compile/compiler.h"
#include "gbs/build/build.h"

#include <string.h>

enum { TILE = 8, FRAME = 16, MAP_CELLS = WORLD_MAP_TILES * WORLD_MAP_TILES };

/* Colour numbers by shade. A sprite's colour 0 is clear, and it has no shade 2. */
static const uint8_t BACKGROUND_COLORS[] = {0, 1, 2, 3, [SHADE_CLEAR] = 0};
static const uint8_t SPRITE_COLORS[] = {1, 2, 3, 3, [SHADE_CLEAR] = 0};

static TileBytes tile_at(const Picture *source, int left, int top, const uint8_t *colors) {
    uint8_t padded[TILE * TILE];
    Picture part = {TILE, TILE, padded};
    if (!picture_contains(source, left, top) || !picture_contains(source, left + TILE - 1, top + TILE - 1)) {
        memset(padded, SHADE_CLEAR, sizeof padded);
        picture_draw(&part, -left, -top, source, false);
        source = &part, left = top = 0;
    }
    /* A colour's two bits, a byte apart, so that one shift moves both planes. */
    unsigned bits[SHADE_CLEAR + 1];
    for (int shade = 0; shade <= SHADE_CLEAR; shade++)
        bits[shade] = (colors[shade] & 1U) | (colors[shade] & 2U) << 7;
    TileBytes tile;
    for (int y = 0; y < TILE; y++) {
        const uint8_t *row = &source->pixels[(top + y) * source->width + left];
        unsigned planes = 0;
#pragma GCC unroll 8
        for (int x = 0; x < TILE; x++)
            planes = 2 * planes + bits[row[x]];
        tile.bytes[2 * y] = (uint8_t)planes;
        tile.bytes[2 * y + 1] = (uint8_t)(planes >> 8);
    }
    return tile;
}

TileBytes background_tile_at(const Picture *source, int left, int top) {
    return tile_at(source, left, top, BACKGROUND_COLORS);
}

TileBytes sprite_tile_at(const Picture *source, int left, int top) {
    return tile_at(source, left, top, SPRITE_COLORS);
}

/* Each frame is two tall sprites: its left column of tiles, and then its right. */
static const Label *share_frames(Compiler *compiler, const char *symbol, const Picture *source, int frames) {
    g_autofree TileBytes *tiles = g_new(TileBytes, 4 * frames);
    for (int i = 0; i < 4 * frames; i++)
        tiles[i] = sprite_tile_at(source, i / 2 * TILE, i % 2 * TILE);
    return linker_share(compiler->linker, symbol, tiles, (size_t)frames * WORLD_FRAME_BYTES);
}

static const Label *share_grid(Compiler *compiler, const char *symbol, const Picture *source, int columns,
                               int rows) {
    g_autofree TileBytes *tiles = g_new(TileBytes, columns * rows);
    for (int i = 0; i < columns * rows; i++)
        tiles[i] = tile_at(source, i % columns * TILE, i / columns * TILE, BACKGROUND_COLORS);
    return linker_share(compiler->linker, symbol, tiles, (size_t)(columns * rows) * sizeof(TileBytes));
}

const Label *compile_sprite(Compiler *compiler, const GbsAsset *sheet) {
    const Label **label = &compiler->sprites[sheet->index];
    if (!*label)
        *label = share_frames(compiler, pool_printf(compiler->scratch, "sprite_%d", sheet->index),
                              sheet->picture, gbs_frame_count(sheet));
    return *label;
}

const Label *compile_avatar(Compiler *compiler, const GbsAsset *sheet) {
    const Label **label = &compiler->avatars[sheet->index];
    if (*label)
        return *label;
    WorldAvatar record = {0};
    for (int i = 0; i < WORLD_AVATAR_TILES; i++)
        ((TileBytes *)record.tiles)[i] = background_tile_at(sheet->picture, i / 2 * TILE, i % 2 * TILE);
    Linker *linker = compiler->linker;
    Chunk *chunk = linker_chunk(linker, pool_printf(compiler->scratch, "avatar_%d", sheet->index), &record,
                                sizeof record);
    if (compiler->has_color && sheet->palette) {
        linker_field(linker, chunk, WorldAvatar, 0, sprite, compile_sprite(compiler, sheet));
        linker_field(linker, chunk, WorldAvatar, 0, colors, compile_sheet_colors(compiler, sheet));
    }
    return *label = &chunk->start;
}

static const GbsAsset *ui_asset(Compiler *compiler, const char *name) {
    return compiler_usable(compiler, NULL, gbs_find_asset(compiler->project, GBS_UI, name));
}

const Picture *ui_picture(Compiler *compiler, const char *name) {
    const GbsAsset *asset = ui_asset(compiler, name);
    return asset ? asset->picture : gbs_built_in_ui(compiler->scratch, name);
}

const Label *compile_ui(Compiler *compiler, const char *name) {
    static const struct {
        const char *name;
        int width, height;
    } parts[] = {{"ascii", 128, 112}, {"frame", 24, 24}, {"cursor", 8, 8}, {"emotes", 128, 16}};
    size_t part = 0;
    while (part + 1 < G_N_ELEMENTS(parts) && strcmp(parts[part].name, name) != 0)
        part++;
    int width = parts[part].width;
    int height = parts[part].height;

    const GbsAsset *asset = ui_asset(compiler, name);
    const Picture *source = ui_picture(compiler, name);
    if (!asset)
        compiler_warn(compiler, NULL, "assets/ui/%s.png is missing; the built-in picture is used", name);
    else if (source->width != width || source->height != height)
        compiler_warn(compiler, NULL, "%s is %dx%d pixels and should be %dx%d", asset->path, source->width,
                      source->height, width, height);
    const char *symbol = pool_printf(compiler->scratch, "ui_%s", name);
    if (!strcmp(name, "emotes"))
        return share_frames(compiler, symbol, source, width / FRAME);
    return share_grid(compiler, symbol, source, width / TILE, height / TILE);
}

const Label *compile_arrow(Compiler *compiler) {
    static const uint8_t rows[TILE] = {0x00, 0x00, 0xFE, 0xFE, 0x7C, 0x38, 0x10, 0x00};
    Picture arrow = picture_new(compiler->scratch, TILE, TILE, SHADE_WHITE);
    for (int i = 0; i < TILE * TILE; i++)
        if (rows[i / TILE] << i % TILE & 0x80)
            picture_set(&arrow, i % TILE, i / TILE, SHADE_BLACK);
    return share_grid(compiler, "ui_arrow", &arrow, 1, 1);
}

static guint hash_tile(const void *tile) {
    uint64_t halves[2];
    memcpy(halves, tile, sizeof halves);
    return (guint)((halves[0] * 0x9E3779B97F4A7C15U + halves[1]) * 0x9E3779B97F4A7C15U >> 32);
}

static gboolean same_tile(const void *left, const void *right) {
    return !memcmp(left, right, sizeof(TileBytes));
}

static TileBytes moving_tile(const GbsMotion *motion, int index, int frame) {
    const Picture source = {TILE, TILE, (uint8_t *)motion->frames[index][frame]};
    return background_tile_at(&source, 0, 0);
}

/* Which of the asset's moving tiles is at a place, or -1. One that has been painted over stays still. */
static int moving_index(const GbsAsset *asset, int x, int y, const TileBytes *shown, int *stale) {
    int columns = asset->picture->width / TILE;
    if (x >= columns || y >= asset->picture->height / TILE ||
        asset->motion->map[y * columns + x] == GBS_STILL)
        return -1;
    int index = asset->motion->map[y * columns + x] - 'A';
    TileBytes first = moving_tile(asset->motion, index, 0);
    *stale += !same_tile(&first, shown);
    return same_tile(&first, shown) ? index : -1;
}

/* Fills `tiles` with those that move and then the distinct still ones, and `map` with their numbers. Gives
 * how many places no longer show the tile that was to move there. */
static int find_tiles(const GbsAsset *asset, Background *background, TileBytes *tiles, uint8_t *map) {
    g_autoptr(GHashTable) known = g_hash_table_new(hash_tile, same_tile);
    int count = 0, stale = 0;
    for (; count < background->moving_count; count++)
        tiles[count] = moving_tile(asset->motion, count, 0);
    for (int y = 0; y < background->height; y++) {
        for (int x = 0; x < background->width; x++) {
            tiles[count] = tile_at(asset->picture, x * TILE, y * TILE, BACKGROUND_COLORS);
            int moving = background->moving_count ? moving_index(asset, x, y, &tiles[count], &stale) : -1;
            const TileBytes *found = moving >= 0 ? &tiles[moving] : g_hash_table_lookup(known, &tiles[count]);
            map[y * background->stride + x] = (uint8_t)(found ? found - tiles : count);
            if (!found)
                g_hash_table_add(known, &tiles[count++]);
        }
    }
    background->tile_count = count;
    return stale;
}

/* Movement is only for show, so a fault in it never stops a build. */
static void cut_background(Compiler *compiler, const GbsPlace *place, const GbsAsset *asset, TileBytes *tiles,
                           uint8_t *map) {
    Background *background = &compiler->backgrounds[asset->index];
    if (asset->motion_fault)
        compiler_warn(compiler, place, "%s stays still, because in cwMovingTiles %s", asset->path,
                      asset->motion_fault);
    background->moving_count = asset->motion ? asset->motion->count : 0;
    int stale = find_tiles(asset, background, tiles, map);
    if (background->moving_count && background->tile_count > WORLD_MAX_TILES) {
        compiler_warn(compiler, place,
                      "%s stays still, because with cwMovingTiles it has %d different tiles; the limit is %d",
                      asset->path, background->tile_count, WORLD_MAX_TILES);
        background->moving_count = 0;
        find_tiles(asset, background, tiles, map);
    } else if (stale) {
        compiler_warn(compiler, place,
                      "%s differs from its cwMovingTiles in %d of its tiles, which stay still", asset->path,
                      stale);
    }
}

/* A shake looks past the right edge, where each row repeats its last tile. */
static const Label *share_map(Compiler *compiler, const GbsAsset *asset, const char *part, uint8_t *map) {
    const Background *background = &compiler->backgrounds[asset->index];
    for (int y = 0; y < background->height; y++) {
        uint8_t *end = map + y * background->stride + background->width;
        memset(end, end[-1], (size_t)(background->stride - background->width));
    }
    return linker_share(compiler->linker,
                        pool_printf(compiler->scratch, "background_%d_%s", asset->index, part), map,
                        (size_t)background->stride * (size_t)background->height);
}

static const Label *share_attributes(Compiler *compiler, const GbsAsset *asset) {
    int stride = compiler->backgrounds[asset->index].stride;
    int columns = asset->picture->width / TILE;
    uint8_t attributes[MAP_CELLS] = {0};
    for (int i = 0; asset->tile_palettes && i < columns * (asset->picture->height / TILE); i++)
        if (asset->tile_palettes[i] < GBS_MAX_PALETTES)
            attributes[i / columns * stride + i % columns] = asset->tile_palettes[i];
    return share_map(compiler, asset, "palettes", attributes);
}

static bool measure(Compiler *compiler, const GbsPlace *place, const GbsAsset *asset,
                    Background *background) {
    enum { LARGEST = WORLD_MAP_TILES * TILE };
    int width = asset->picture->width;
    int height = asset->picture->height;
    if (width > LARGEST || height > LARGEST) {
        compiler_refuse(compiler, place, "%s is %dx%d pixels; the limit is %dx%d", asset->path, width, height,
                        LARGEST, LARGEST);
        return false;
    }
    background->width = MAX(width / TILE, WORLD_SCREEN_COLUMNS);
    background->height = MAX(height / TILE, WORLD_SCREEN_ROWS);
    background->stride = MIN((background->width / TILE + 1) * TILE, WORLD_MAP_TILES);
    if (background->width * TILE != width || background->height * TILE != height)
        compiler_warn(compiler, place, "%s is %dx%d pixels, and is padded or cut to %dx%d", asset->path,
                      width, height, background->width * TILE, background->height * TILE);
    return true;
}

const Background *compile_background(Compiler *compiler, const GbsScene *scene) {
    const GbsPlace place = {.scene = scene};
    const GbsAsset *asset = gbs_find_asset(compiler->project, GBS_BACKGROUND, scene->background_id);
    if (!compiler_usable(compiler, &place, asset)) {
        if (asset)
            compiler_refuse(compiler, &place, "its background, %s, is missing", asset->path);
        else
            compiler_refuse(compiler, &place, "its background (\"%s\") is missing", scene->background_id);
        return NULL;
    }
    Background *background = &compiler->backgrounds[asset->index];
    if (background->tiles)
        return background;
    if (!measure(compiler, &place, asset, background))
        return NULL;

    TileBytes tiles[MAP_CELLS + GBS_MOST_MOVING_TILES];
    uint8_t map[MAP_CELLS];
    cut_background(compiler, &place, asset, tiles, map);
    if (background->tile_count > WORLD_MAX_TILES) {
        compiler_refuse(compiler, &place, "%s has %d different tiles; the limit is %d", asset->path,
                        background->tile_count, WORLD_MAX_TILES);
        return NULL;
    }
    G_STATIC_ASSERT((int)WORLD_TILE_FRAMES == GBS_MOTION_FRAMES);
    int stored = background->tile_count;
    for (int frame = 1; frame < WORLD_TILE_FRAMES; frame++)
        for (int i = 0; i < background->moving_count; i++)
            tiles[stored++] = moving_tile(asset->motion, i, frame);
    background->tiles =
        linker_share(compiler->linker, pool_printf(compiler->scratch, "background_%d_tiles", asset->index),
                     tiles, (size_t)stored * sizeof(TileBytes));
    background->map = share_map(compiler, asset, "map", map);
    if (compiler->has_color)
        background->attributes = share_attributes(compiler, asset);
    return background;
}
