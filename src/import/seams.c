#include "import/seams.h"

typedef struct {
    uint16_t own;     /* the pixels along one side of a tile, as two planes */
    uint16_t *facing; /* each different edge that has been seen against it */
    int facing_count;
    bool listed;
    uint8_t *costs; /* plus 1, by the other tile's number; 0 until worked out */
} Edge;

struct Seams {
    Pool *memory;
    const TileStats *stats;
    Edge *edges; /* four for each tile */
};

Seams *seams_new(Pool *memory, const TileStats *stats) {
    static const int FIRST_BITS[] = {0, 7, 56, 0}, STRIDES[] = {1, 8, 1, 8};
    Seams *seams = pool_one(memory, Seams);
    *seams = (Seams){memory, stats, pool_array(memory, Edge, 4 * (size_t)stats->count)};
    for (int i = 0; i < 4 * stats->count; i++)
        for (int pixel = 0; pixel < 8; pixel++) {
            const Tile *tile = &stats->tiles[i / 4].tile;
            int bit = FIRST_BITS[i % 4] + pixel * STRIDES[i % 4];
            seams->edges[i].own |=
                (uint16_t)((tile->low >> bit & 1) << pixel | (tile->high >> bit & 1) << (pixel + 8));
        }
    return seams;
}

static void list_facing(Seams *seams, int number, ExitKind side) {
    const KnownTile *known = &seams->stats->tiles[number];
    Edge *edge = &seams->edges[4 * number + (int)side];
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (const TileUse *seen = known->uses; seen < known->uses + known->count; seen++) {
        Rectangle next = {seen->at.x + side_step(side).x, seen->at.y + side_step(side).y, 1, 1};
        if (!drawing_holds(seen->drawing, next))
            continue;
        uint16_t facing = seams
                              ->edges[4 * seen->drawing->numbers[next.y * seen->drawing->width + next.x] +
                                      (int)side_opposite(side)]
                              .own;
        if (g_hash_table_add(listed, GINT_TO_POINTER(facing + 1)))
            *pool_append(seams->memory, edge->facing, edge->facing_count) = facing;
    }
    edge->listed = true;
}

static int edge_distance(unsigned a, unsigned b) {
    unsigned high = (a ^ b) >> 8;
    return __builtin_popcount(high) + __builtin_popcount(high | ((a ^ b) & 0xFF));
}

static int surprise(Seams *seams, int first, ExitKind side, int second) {
    const Edge *edge = &seams->edges[4 * first + (int)side];
    if (!edge->listed)
        list_facing(seams, first, side);
    unsigned facing = seams->edges[4 * second + (int)side_opposite(side)].own;
    enum { COST_MERELY_CONTINUES = 2 }; /* an edge like its own, which was never seen against it */
    int least = edge_distance(edge->own, facing) + COST_MERELY_CONTINUES;
    for (int i = 0; i < edge->facing_count; i++)
        least = MIN(least, edge_distance(edge->facing[i], facing));
    return least;
}

int seam_cost(Seams *seams, int first, ExitKind side, int second) {
    enum { COST_NEVER_MET = 3, COST_OTHER_PALETTE = 2 };
    const TileStats *stats = seams->stats;
    Edge *edge = &seams->edges[4 * first + (int)side];
    if (!edge->costs)
        edge->costs = pool_array(seams->memory, uint8_t, (size_t)stats->count);
    if (!edge->costs[second])
        edge->costs[second] = tile_stats_adjacency(stats, first, side, second) > 0
                                  ? 1
                                  : (uint8_t)(1 + COST_NEVER_MET + surprise(seams, first, side, second) +
                                              surprise(seams, second, side_opposite(side), first) +
                                              COST_OTHER_PALETTE * (stats->tiles[first].tile.palette !=
                                                                    stats->tiles[second].tile.palette));
    return edge->costs[second] - 1;
}
