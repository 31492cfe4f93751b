#include "gbs/model/tiles.h"

#include <string.h>

GbsTile gbs_tile_at(const Picture *source, int column, int row) {
    GbsTile tile = {0};
    for (int y = 0; y < 8; y++) {
        const uint8_t *pixels = &source->pixels[(row * 8 + y) * source->width + column * 8];
        for (int x = 0; x < 8; x++)
            tile.rows[y] = (uint16_t)(tile.rows[y] << 2 | (pixels[x] & 3));
    }
    return tile;
}

void gbs_tile_draw(Picture *canvas, int column, int row, const GbsTile *tile) {
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            picture_set(canvas, column * 8 + x, row * 8 + y, (uint8_t)gbs_tile_shade(tile, x, y));
}

GbsTile gbs_tile_mirrored(const GbsTile *tile) {
    GbsTile mirrored = {0};
    for (int y = 0; y < 8; y++)
        for (int x = 7; x >= 0; x--)
            mirrored.rows[y] = (uint16_t)(mirrored.rows[y] << 2 | gbs_tile_shade(tile, x, y));
    return mirrored;
}

static guint hash_tile(const void *key) {
    guint hash = 0;
    for (int y = 0; y < 8; y++)
        hash = (hash ^ ((const GbsTile *)key)->rows[y]) * 0x01000193U;
    return hash;
}

static gboolean same_tile(const void *left, const void *right) {
    return memcmp(left, right, sizeof(GbsTile)) == 0;
}

int gbs_tiles_find(const GbsTileSet *set, const GbsTile *tile) {
    return set->numbers ? GPOINTER_TO_INT(g_hash_table_lookup(set->numbers, tile)) - 1 : -1;
}

int gbs_tiles_add(GbsTileSet *set, const GbsTile *tile) {
    int number = gbs_tiles_find(set, tile);
    if (number >= 0)
        return number;
    if (!set->numbers)
        set->numbers = pool_adopt(set->memory, g_hash_table_new(hash_tile, same_tile),
                                  (GDestroyNotify)g_hash_table_unref);
    /* A pool keeps the old copies of an array that has grown, so the key stays good. */
    GbsTile *kept = pool_append(set->memory, set->tiles, set->count);
    *kept = *tile;
    g_hash_table_insert(set->numbers, kept, GINT_TO_POINTER(set->count));
    return set->count - 1;
}

static bool has_any_flip(const GbsTileSet *set, const GbsTile *tile) {
    GbsTile upturned;
    for (int y = 0; y < 8; y++)
        upturned.rows[y] = tile->rows[7 - y];
    GbsTile flips[] = {upturned, gbs_tile_mirrored(tile), gbs_tile_mirrored(&upturned)};
    for (size_t i = 0; i < G_N_ELEMENTS(flips); i++)
        if (gbs_tiles_find(set, &flips[i]) >= 0)
            return true;
    return false;
}

void gbs_tiles_add_picture(GbsTileSet *set, const Picture *source, bool merge_flips) {
    for (int row = 0; row < source->height / 8; row++)
        for (int column = 0; column < source->width / 8; column++) {
            GbsTile tile = gbs_tile_at(source, column, row);
            if (!merge_flips || !has_any_flip(set, &tile))
                gbs_tiles_add(set, &tile);
        }
}

int gbs_count_tiles(const Picture *source, bool merge_flips) {
    g_autoptr(Pool) memory = pool_new();
    GbsTileSet set = {.memory = memory};
    gbs_tiles_add_picture(&set, source, merge_flips);
    return set.count;
}
