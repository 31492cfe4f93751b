/* Tiles are two bit planes of 64 bits, so laying one over another takes a few logical operations.
 *
 * canvas_finish brings a picture within the hardware's limits by greedy merging. While there are too many
 * different tiles, the one with the least (uses times distance to its nearest neighbour) is replaced by
 * that neighbour. Palettes are merged in the same way. Tiles that look alike but move differently count as
 * different, and none is replaced by one that moves. */
#include "content/template/canvas.h"

#include <string.h>

enum {
    MOST_CELLS = GBS_MAX_SIDE * GBS_MAX_SIDE,
    HASH_BITS = 11,
    PROTECTED_USES = 3,       /* what a use in a prop counts for */
    USES_OF_ANY_PALETTE = 16, /* added, so that even a rare palette goes to a like one */
    ALL_PALETTES = 2 * GBS_MAX_PALETTES
};

/* The compiler's own is a slow call unless it may assume a recent processor. */
static inline int count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
}

static int colour_distance(uint32_t a, uint32_t b) {
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int step = (int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF);
        sum += step * step;
    }
    return sum;
}

static const uint32_t *colours_of(const Canvas *canvas, int palette) {
    return canvas->sets[palette / GBS_MAX_PALETTES]->palettes[palette % GBS_MAX_PALETTES].colours;
}

/* A tile has one palette: that of the layer with the most to show in it. Returns whether a faint pattern of
 * the floor, which the new palette would turn gaudy, must be rubbed out. */
static bool settle_palette(const Canvas *canvas, Tile *under, const Tile *over, int set) {
    uint64_t kept = (under->low ^ under->high) & ~over->opaque; /* All palettes are alike at both ends. */
    int palette = over->palette + set * GBS_MAX_PALETTES;
    if (!over->opaque || palette == under->palette || count_bits(over->opaque) < count_bits(kept))
        return false;
    uint32_t faint = colours_of(canvas, under->palette)[SHADE_LIGHT];
    const uint32_t *colours = colours_of(canvas, palette);
    under->palette = (uint8_t)palette;
    return !(kept & under->high) &&
           colour_distance(faint, colours[SHADE_WHITE]) < colour_distance(faint, colours[SHADE_LIGHT]);
}

static void overlay(Tile *under, const Tile *over, bool rubs_out) {
    under->low = (rubs_out ? 0 : under->low & ~over->opaque) | over->low;
    under->high = (under->high & ~over->opaque) | over->high;
}

static void lay_tile(Canvas *canvas, int at, const Piece *piece, int index, int set) {
    bool rubs_out = settle_palette(canvas, &canvas->tiles[at], &piece->tiles[index], set);
    for (int frame = 0; frame < LATER_FRAMES && (piece->later || canvas->has_later[at]); frame++) {
        if (!canvas->has_later[at])
            canvas->later[at][frame] = canvas->tiles[at];
        const Tile *tiles =
            piece->later ? &piece->later[frame * 4 * piece->width * piece->height] : piece->tiles;
        overlay(&canvas->later[at][frame], &tiles[index], rubs_out);
    }
    canvas->has_later[at] |= piece->later != NULL;
    overlay(&canvas->tiles[at], &piece->tiles[index], rubs_out);
}

void canvas_lay(Canvas *canvas, int x, int y, const Piece *piece, Rectangle part, int set) {
    Rectangle area =
        rectangle_clip((Rectangle){x, y, part.width, part.height}, canvas->width, canvas->height);
    for (int row = area.y; row < area.y + area.height; row++)
        for (int column = area.x; column < area.x + area.width; column++)
            lay_tile(canvas, row * canvas->width + column, piece,
                     (part.y + row - y) * 2 * piece->width + part.x + column - x, set);
}

void canvas_lay_piece(Canvas *canvas, int x, int y, const Piece *piece, int set) {
    canvas_lay(canvas, x, y, piece, (Rectangle){0, 0, 2 * piece->width, 2 * piece->height}, set);
}

static void darken(Tile *tile, uint64_t where) {
    uint64_t light = where & ~tile->high;
    tile->high |= light & tile->low;
    tile->low ^= light;
}

void canvas_darken(Canvas *canvas, int x, int y, const Piece *piece) {
    for (int i = 0; i < 4; i++) {
        int at = (y + i / 2) * canvas->width + x + i % 2;
        darken(&canvas->tiles[at], piece->tiles[i].opaque);
        for (int frame = 0; frame < LATER_FRAMES && canvas->has_later[at]; frame++)
            darken(&canvas->later[at][frame], piece->tiles[i].opaque);
    }
}

void canvas_blacken(Canvas *canvas, int x, int y) {
    Tile *tile = &canvas->tiles[y * canvas->width + x];
    tile->low = UINT64_MAX;
    tile->high = UINT64_MAX;
    canvas->has_later[y * canvas->width + x] = false;
}

void canvas_protect(Canvas *canvas, Rectangle area) {
    area = rectangle_clip(area, canvas->width, canvas->height);
    for (int y = area.y; y < area.y + area.height; y++)
        memset(&canvas->protected_tiles[y * canvas->width + area.x], true, (size_t)area.width);
}

Tile tile_between_rows(const Tile *upper, const Tile *lower) {
    return (Tile){upper->low >> 32 | lower->low << 32, upper->high >> 32 | lower->high << 32,
                  upper->opaque >> 32 | lower->opaque << 32, upper->palette};
}

static uint64_t straddle(uint64_t left, uint64_t right) {
    const uint64_t left_halves = 0x0F0F0F0F0F0F0F0FU;
    return (left >> 4 & left_halves) | (right & left_halves) << 4;
}

Tile tile_between_columns(const Tile *left, const Tile *right) {
    return (Tile){straddle(left->low, right->low), straddle(left->high, right->high),
                  straddle(left->opaque, right->opaque), left->palette};
}

typedef struct {
    const Tile *tile;
    int uses;    /* 0 once it is merged away */
    int nearest; /* the most alike of the others; for a merged one, what took its place */
    int distance;
    int motion; /* 0 if it is still, or else the same for all that move alike */
} Pattern;

typedef struct {
    Pattern patterns[MOST_CELLS];
    int count;
    uint16_t of_tile[MOST_CELLS];
} Patterns;

static bool is_alike(const Tile *a, const Tile *b) {
    return a->low == b->low && a->high == b->high;
}

static bool is_moving(const Canvas *canvas, int at) {
    for (int frame = 0; frame < LATER_FRAMES && canvas->has_later[at]; frame++)
        if (!is_alike(&canvas->tiles[at], &canvas->later[at][frame]))
            return true;
    return false;
}

static bool moves_alike(const Canvas *canvas, int at, int other) {
    bool alike = is_alike(&canvas->tiles[at], &canvas->tiles[other]);
    for (int frame = 0; alike && frame < LATER_FRAMES; frame++)
        alike = is_alike(&canvas->later[at][frame], &canvas->later[other][frame]);
    return alike;
}

/* Numbers the ways in which tiles move, from 1. Props come first, and what is past the limit stays still. */
static void find_motions(const Canvas *canvas, uint8_t *motions) {
    int firsts[GBS_MOST_MOVING_TILES], count = 0;
    for (int props = true; props >= false; props--) {
        for (int at = 0; at < canvas->width * canvas->height; at++) {
            if (canvas->protected_tiles[at] != props || !is_moving(canvas, at))
                continue;
            int known = 0;
            while (known < count && !moves_alike(canvas, at, firsts[known]))
                known++;
            if (known == count && count < GBS_MOST_MOVING_TILES)
                firsts[count++] = at;
            motions[at] = (uint8_t)(known < count ? known + 1 : 0);
        }
    }
}

static void find_patterns(const Canvas *canvas, Patterns *found) {
    uint8_t motions[MOST_CELLS] = {0};
    find_motions(canvas, motions);
    uint16_t slots[1 << HASH_BITS] = {0};
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const Tile *tile = &canvas->tiles[i];
        size_t slot = rng_mix(tile->low ^ rng_mix(tile->high)) >> (64 - HASH_BITS);
        for (; slots[slot]; slot = (slot + 1) % G_N_ELEMENTS(slots)) {
            const Pattern *other = &found->patterns[slots[slot] - 1];
            if (is_alike(other->tile, tile) && other->motion == motions[i])
                break;
        }
        if (!slots[slot]) {
            found->patterns[found->count] = (Pattern){tile, 0, -1, G_MAXINT, motions[i]};
            slots[slot] = (uint16_t)++found->count;
        }
        found->of_tile[i] = (uint16_t)(slots[slot] - 1);
        found->patterns[slots[slot] - 1].uses += canvas->protected_tiles[i] ? PROTECTED_USES : 1;
    }
}

int canvas_count_tiles(const Canvas *canvas) {
    Patterns found = {.count = 0};
    find_patterns(canvas, &found);
    return found.count;
}

/* Every differing pixel counts, and one that crosses from light to dark counts twice. */
static int tile_distance(const Tile *a, const Tile *b) {
    uint64_t high = a->high ^ b->high;
    return count_bits(high) + count_bits(high | (a->low ^ b->low));
}

static void find_nearest(Patterns *found, int index) {
    Pattern *pattern = &found->patterns[index];
    pattern->distance = G_MAXINT;
    for (int i = 0; i < found->count; i++) {
        if (i == index || !found->patterns[i].uses || found->patterns[i].motion)
            continue;
        int distance = tile_distance(pattern->tile, found->patterns[i].tile) + (pattern->motion > 0);
        if (distance < pattern->distance) {
            pattern->distance = distance;
            pattern->nearest = i;
        }
    }
}

/* Replaces the tiles that are missed least, being rare and much like another. */
static void merge_patterns(Patterns *found, int most) {
    if (found->count <= most)
        return;
    for (int i = 0; i < found->count; i++)
        find_nearest(found, i);
    for (int left = found->count; left > most;) {
        Pattern *cheapest = NULL;
        for (Pattern *pattern = found->patterns; pattern < found->patterns + found->count; pattern++)
            if (pattern->uses &&
                (!cheapest || pattern->uses * pattern->distance < cheapest->uses * cheapest->distance))
                cheapest = pattern;
        if (!cheapest)
            return;
        if (!found->patterns[cheapest->nearest].uses) {
            find_nearest(found, (int)(cheapest - found->patterns));
            continue;
        }
        found->patterns[cheapest->nearest].uses += cheapest->uses;
        cheapest->uses = 0;
        left--;
    }
}

static void write_shades(const Tile *tile, uint8_t *corner, size_t stride) {
    for (size_t y = 0; y < 8; y++) {
        uint64_t row = 0;
        for (int plane = 0; plane < 2; plane++) {
            /* Copies the byte eight times, keeps one bit of each copy, and carries that to the byte's top. */
            uint64_t bits = (((plane ? tile->high : tile->low) >> 8 * y & 0xFF) * 0x0101010101010101U) &
                            0x8040201008040201U;
            row |= ((bits + 0x7F7F7F7F7F7F7F7FU) >> 7 & 0x0101010101010101U) << plane;
        }
        row = GUINT64_TO_LE(row);
        memcpy(corner + y * stride, &row, sizeof row);
    }
}

static int palette_distance(const Palette *a, const Palette *b) {
    int sum = 0;
    for (int i = 0; i < 4; i++)
        sum += colour_distance(a->colours[i], b->colours[i]);
    return sum / 16;
}

/* Both tilesets' palettes, with one ground colour halfway between theirs, so that no seam shows. */
static void gather_palettes(const Canvas *canvas, Palette all[ALL_PALETTES]) {
    uint32_t grounds[2] = {canvas->sets[0]->palettes[0].colours[0], canvas->sets[1]->palettes[0].colours[0]};
    uint32_t shared = (grounds[0] & grounds[1]) + ((grounds[0] ^ grounds[1]) >> 1 & 0x7F7F7F);
    for (int i = 0; i < ALL_PALETTES; i++) {
        all[i] = canvas->sets[i / GBS_MAX_PALETTES]->palettes[i % GBS_MAX_PALETTES];
        if (all[i].colours[0] == grounds[i / GBS_MAX_PALETTES])
            all[i].colours[0] = shared;
    }
}

static void merge_cheapest_palette(const Palette *all, int *uses, int *moved_to) {
    int from = 0;
    int to = 0;
    int lowest = G_MAXINT;
    for (int i = 0; i < ALL_PALETTES; i++) {
        for (int k = 0; k < ALL_PALETTES; k++) {
            int cost = i != k && uses[i] && uses[k]
                           ? (uses[i] + USES_OF_ANY_PALETTE) * palette_distance(&all[i], &all[k])
                           : G_MAXINT;
            if (cost < lowest) {
                lowest = cost;
                from = i;
                to = k;
            }
        }
    }
    uses[to] += uses[from];
    uses[from] = 0;
    for (int i = 0; i < ALL_PALETTES; i++)
        if (moved_to[i] == from)
            moved_to[i] = to;
}

static void write_palettes(const Canvas *canvas, Scenery *scene) {
    Palette all[ALL_PALETTES];
    gather_palettes(canvas, all);
    int uses[ALL_PALETTES] = {0};
    int moved_to[ALL_PALETTES];
    int used = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++)
        used += uses[canvas->tiles[i].palette]++ == 0;
    for (int i = 0; i < ALL_PALETTES; i++)
        moved_to[i] = i;
    for (; used > GBS_MAX_PALETTES; used--)
        merge_cheapest_palette(all, uses, moved_to);
    char digits[ALL_PALETTES] = {0};
    for (int i = 0; i < ALL_PALETTES; i++) {
        digits[i] = (char)('0' + scene->palette_count);
        if (uses[i])
            scene->palettes[scene->palette_count++] = all[i];
    }
    for (int i = 0; i < canvas->width * canvas->height; i++)
        scene->tile_palettes[i] = digits[moved_to[canvas->tiles[i].palette]];
}

static void write_motion(const Canvas *canvas, const Patterns *found, GbsMotion *motion) {
    char letters[GBS_MOST_MOVING_TILES + 1] = {GBS_STILL};
    for (int at = 0; at < canvas->width * canvas->height; at++) {
        const Pattern *pattern = &found->patterns[found->of_tile[at]];
        int number = pattern->uses ? pattern->motion : 0;
        if (!letters[number]) {
            for (int frame = 0; frame < GBS_MOTION_FRAMES; frame++)
                write_shades(frame ? &canvas->later[at][frame - 1] : pattern->tile,
                             motion->frames[motion->count][frame], 8);
            letters[number] = (char)('A' + motion->count++);
        }
        motion->map[at] = letters[number];
    }
}

void canvas_finish(const Canvas *canvas, int most_tiles, Scenery *scene) {
    Patterns found = {.count = 0};
    find_patterns(canvas, &found);
    merge_patterns(&found, most_tiles);
    scene->width = canvas->width;
    scene->height = canvas->height;
    scene->tile_count = MIN(found.count, most_tiles);
    scene->merged_tiles = found.count - scene->tile_count;
    size_t stride = 8 * (size_t)canvas->width;
    scene->shades = g_malloc(stride * 8 * (size_t)canvas->height);
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const Pattern *pattern = &found.patterns[found.of_tile[i]];
        while (!pattern->uses)
            pattern = &found.patterns[pattern->nearest];
        size_t corner = 8 * ((size_t)(i / canvas->width) * stride + (size_t)(i % canvas->width));
        write_shades(pattern->tile, &scene->shades[corner], stride);
    }
    write_motion(canvas, &found, &scene->motion);
    write_palettes(canvas, scene);
}
