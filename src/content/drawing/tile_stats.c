#include "content/drawing/tile_stats.h"

#include <string.h>

/* Two drawings are similar if they share this many tiles, and this much of the smaller one's set. */
enum { SIMILAR_PERCENT = 30, SIMILAR_TILES = 4 };

static guint hash_tile(const void *key) {
    const Tile *tile = key;
    return (guint)rng_mix(tile->low ^ rng_mix(tile->high + tile->palette));
}

static gboolean same_tile(const void *left, const void *right) {
    const Tile *a = left, *b = right;
    return a->low == b->low && a->high == b->high && a->palette == b->palette;
}

static uint64_t pair_key(int first, ExitKind side, int second) {
    bool backwards = side == EXIT_NORTH || side == EXIT_WEST, down = side == EXIT_NORTH || side == EXIT_SOUTH;
    uint64_t before = (uint64_t)(backwards ? second : first), after = (uint64_t)(backwards ? first : second);
    return before << 32 | after << 1 | down;
}

int tile_stats_adjacency(const TileStats *stats, int first, ExitKind side, int second) {
    return tally_count(stats->pairs, pair_key(first, side, second));
}

static void learn_drawing(Pool *memory, TileStats *stats, GHashTable *numbers, Drawing *drawing) {
    int width = drawing->width;
    drawing->stats = stats;
    drawing->numbers = pool_array(memory, int, (size_t)(width * drawing->height));
    for (int cell = 0; cell < width * drawing->height; cell++) {
        Tile *tile = &drawing->tiles[cell];
        int number = GPOINTER_TO_INT(g_hash_table_lookup(numbers, tile)) - 1;
        if (number < 0) {
            number = stats->count;
            pool_append(memory, stats->tiles, stats->count)->tile = *tile;
            g_hash_table_insert(numbers, tile, GINT_TO_POINTER(stats->count));
        }
        drawing->numbers[cell] = number;
        KnownTile *known = &stats->tiles[number];
        TilePoint at = {cell % width, cell / width};
        *pool_append(memory, known->uses, known->count) = (TileUse){drawing, at};
        known->trodden += mask_has(&drawing->floor, at.x, at.y);
        if (at.x > 0)
            tally_add(stats->pairs, pair_key(number, EXIT_WEST, drawing->numbers[cell - 1]), 1);
        if (at.y > 0)
            tally_add(stats->pairs, pair_key(number, EXIT_NORTH, drawing->numbers[cell - width]), 1);
    }
}

static void find_similar(Pool *memory, const TileStats *stats) {
    size_t count = (size_t)stats->drawing_count;
    g_autoptr(Pool) scratch = pool_new();
    int *shared = pool_array(scratch, int, count *count);
    size_t *users = pool_array(scratch, size_t, count);
    for (const KnownTile *known = stats->tiles; known && known < stats->tiles + stats->count; known++) {
        size_t user_count = 0;
        for (int i = 0; i < known->count; i++)
            if (i == 0 || known->uses[i].drawing != known->uses[i - 1].drawing)
                users[user_count++] = (size_t)known->uses[i].drawing->index;
        for (size_t pair = 0; pair < user_count * user_count; pair++)
            shared[users[pair / user_count] * count + users[pair % user_count]]++;
    }
    for (size_t a = 0; a < count; a++) {
        stats->drawings[a]->similar = pool_array(memory, bool, count);
        for (size_t b = 0; b < count; b++) {
            int both = shared[a * count + b], fewer = MIN(shared[a * count + a], shared[b * count + b]);
            stats->drawings[a]->similar[b] =
                a == b || (both >= SIMILAR_TILES && 100 * both >= SIMILAR_PERCENT * fewer);
        }
    }
}

const TileStats *tile_stats_gather(Pool *memory, Drawing *const *drawings, int count) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(hash_tile, same_tile);
    TileStats *stats = pool_one(memory, TileStats);
    stats->drawings = drawings;
    stats->drawing_count = count;
    stats->pairs = tally_new(memory);
    for (int i = 0; i < count; i++) {
        drawings[i]->index = i;
        learn_drawing(memory, stats, numbers, drawings[i]);
    }
    find_similar(memory, stats);
    return stats;
}
