/* Makes a tileset of a region's own tiles, for the rooms that no drawn scene can play: boards, dungeons and
 * battles. It takes blocks of 2 by 2 tiles from one scene, so that they suit each other: the commonest floor,
 * the commonest front and top of a wall, and things that stand alone. The scene is the one whose blocks
 * repeat best, and whose walls are easiest to tell from its floor. */
#include "import/importer.h"

#include "base/files.h"
#include "content/drawing/tile_stats.h"

enum { CELL = CELL_PIXELS, MOST_THINGS = 3, PLAIN_CONTRAST = 200, LEAST_CONTRAST = 110, MOST_USES = 12 };

typedef enum { BLOCK_FLOOR, BLOCK_FRONT, BLOCK_TOP, BLOCK_THING } BlockKind;

typedef struct {
    const Drawing *drawing; /* NULL if there is no such block */
    TilePoint at;
    int score;
} Block;

typedef struct {
    Block floor, front, top;
    int score;
} Materials;

static int number_at(const Block *block, int x, int y) {
    return block->drawing->numbers[(block->at.y + y) * block->drawing->width + block->at.x + x];
}

static int shade_at(const Block *block, int x, int y) {
    return drawing_shade(block->drawing, block->drawing->tiles, 8 * block->at.x + x % CELL,
                         8 * block->at.y + y % CELL);
}

/* It counts how much of each shade they have, so that a shifted pattern is no different. */
static int contrast(const Block *one, const Block *other) {
    int counts[4] = {0}, sum = 0;
    for (int i = 0; i < CELL * CELL; i++) {
        counts[shade_at(one, i % CELL, i / CELL)]++;
        counts[shade_at(other, i % CELL, i / CELL)]--;
    }
    for (int shade = 0, lighter = 0; shade < 3; shade++)
        sum += ABS(lighter += counts[shade]);
    return sum;
}

/* How many pixels differ from the one to their left or above. */
static int detail(const Block *block) {
    int count = 0;
    for (int i = 0; i < CELL * CELL; i++) {
        int x = i % CELL, y = i / CELL;
        count += shade_at(block, x, y) != shade_at(block, x + 1, y) ||
                 shade_at(block, x, y) != shade_at(block, x, y + 1);
    }
    return count;
}

/* Of one shade, or an even dither. */
static bool is_flat(const Block *block) {
    for (int i = 0; i < CELL * CELL; i++)
        if (shade_at(block, i % CELL, i / CELL) != shade_at(block, i % 2, i / CELL % 2))
            return false;
    return true;
}

/* Nearly all of one shade that is not black: it may be water, and on a board it would pass for water or ice.
 */
static bool is_middling(const Block *block) {
    int counts[4] = {0};
    for (int i = 0; i < CELL * CELL; i++)
        counts[shade_at(block, i % CELL, i / CELL)]++;
    return 5 * MAX(counts[SHADE_WHITE], MAX(counts[SHADE_LIGHT], counts[SHADE_DARK])) >= 4 * CELL * CELL;
}

/* Whether the maker has put its far side against its near one. */
static bool repeats(const Block *block, ExitKind side) {
    bool across = side == EXIT_EAST, met = true;
    for (int i = 0; i < 2; i++)
        met &= tile_stats_adjacency(block->drawing->stats, number_at(block, across ? 1 : i, across ? i : 1),
                                    side, number_at(block, across ? 0 : i, across ? i : 0)) > 0;
    return met;
}

static bool stands_alone(const Block *block) {
    enum { LEAST_BARE = 12 };
    const Drawing *drawing = block->drawing;
    Rectangle around = {block->at.x - 1, block->at.y - 1, 4, 4};
    int bare = 0;
    for (int i = 0; drawing_holds(drawing, around) && i < 16; i++) {
        int x = i % 4 - 1, y = i / 4 - 1, number = number_at(block, x, y);
        bool looks_like_floor = tile_stats_looks_like_floor(drawing->stats, number);
        if (x >= 0 && x < 2 && y == 1 && looks_like_floor)
            return false;
        bare += (x < 0 || x > 1 || y < 0 || y > 1) && looks_like_floor &&
                is_bare_floor(drawing, (Rectangle){around.x + i % 4, around.y + i / 4, 1, 1});
    }
    return bare >= LEAST_BARE;
}

/* What one use of the block is worth as that kind; 0 if it is none. */
static int worth_as(const Block *block, BlockKind kind) {
    enum { LEAST_DETAIL = 24, REPEATING = 4 };
    const Drawing *drawing = block->drawing;
    Rectangle area = {block->at.x, block->at.y, 2, 2};
    int floor = mask_count_in(&drawing->floor, area);
    if (mask_count_in(&drawing->fixed, area) > 0)
        return 0;
    if (kind == BLOCK_THING)
        return mask_count_in(&drawing->walls, (Rectangle){area.x, area.y + 1, 2, 1}) == 2 &&
               detail(block) >= 2 * LEAST_DETAIL && stands_alone(block);
    if (floor != (kind == BLOCK_FLOOR ? 4 : 0))
        return 0;
    if (kind == BLOCK_TOP && is_middling(block))
        return 0;
    if (kind != BLOCK_FRONT)
        return repeats(block, EXIT_EAST) && repeats(block, EXIT_SOUTH);
    if (mask_count_in(&drawing->floor, (Rectangle){area.x, area.y + 2, 2, 1}) < 2 ||
        detail(block) < LEAST_DETAIL)
        return 0;
    return repeats(block, EXIT_EAST) ? REPEATING : 0;
}

/* `unlike` is a block from which it must stand out, or NULL. */
static Block commonest(const Drawing *drawing, BlockKind kind, const Block *unlike, int least_contrast) {
    g_autoptr(Pool) scratch = pool_new();
    Tally *counts = tally_new(scratch);
    Block best = {0};
    for (int y = 0; y + 1 < drawing->height; y++)
        for (int x = 0; x + 1 < drawing->width; x++) {
            Block block = {drawing, {x, y}, 0};
            int worth = worth_as(&block, kind);
            if (worth == 0 || (unlike && contrast(&block, unlike) < least_contrast))
                continue;
            uint64_t key = 0;
            for (int i = 0; i < 4; i++)
                key = rng_mix(key + (uint64_t)number_at(&block, i % 2, i / 2));
            block.score = tally_add(counts, key, worth * (x % 2 || y % 2 ? 2 : 3));
            best = block.score > best.score ? block : best;
        }
    return best;
}

static Materials materials_of(const Drawing *drawing) {
    Materials found = {commonest(drawing, BLOCK_FLOOR, NULL, 0), .score = 0};
    if (!found.floor.drawing)
        return found;
    found.front = commonest(drawing, BLOCK_FRONT, &found.floor, LEAST_CONTRAST / 2);
    found.top = commonest(drawing, BLOCK_TOP, &found.floor, LEAST_CONTRAST);
    const Block *wall = found.top.drawing ? &found.top : &found.front;
    int darkness = 0;
    for (int i = 0; i < CELL * CELL; i++)
        darkness += shade_at(&found.floor, i % CELL, i / CELL);
    /* Sprites have dark outlines, so they are read best on a light and quiet floor. */
    found.score = 1 + (3 * CELL * CELL - darkness) / 4 + (CELL * CELL - detail(&found.floor)) / 2;
    if (darkness == 3 * CELL * CELL)
        found.score = 1;
    else if (wall->drawing)
        found.score += MIN(contrast(wall, &found.floor), PLAIN_CONTRAST) + detail(wall) / 2 +
                       MIN(found.front.score, 12 * MOST_USES) + PLAIN_CONTRAST;
    return found;
}

static Materials choose_materials(const Importer *importer, const char *region, DrawnSetting setting) {
    enum { GAIN_SETTING = 250, GAIN_AKIN = 100 };
    Materials best = {0};
    for (int i = 0; i < importer->import_count; i++) {
        const Drawing *drawing = importer->imports[i].drawing;
        if (!drawing->stats || !template_lists(&drawing->template, region))
            continue;
        Materials found = materials_of(drawing);
        int akin = 0;
        for (int k = 0; k < drawing->stats->drawing_count; k++)
            akin += drawing->similar[k];
        if (found.score > 1)
            found.score += GAIN_SETTING * (drawing->setting == setting) +
                           GAIN_AKIN * akin / drawing->stats->drawing_count;
        best = found.score > best.score ? found : best;
    }
    return best;
}

/* ---- Pictures ---- */

typedef struct {
    Pool *memory;
    GString *text;
} Sheet;

static void fill_with(Picture *canvas, Rectangle area, const Block *block) {
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            picture_set(canvas, area.x + x, area.y + y, (uint8_t)shade_at(block, x, y));
}

static Picture picture_of(const Sheet *sheet, const Block *block, int side) {
    Picture picture = picture_new(sheet->memory, side, side, SHADE_BLACK);
    if (block->drawing)
        fill_with(&picture, (Rectangle){0, 0, side, side}, block);
    return picture;
}

static int palette_of(const Block *block) {
    return drawing_tile(block->drawing, block->at)->palette;
}

static void append_piece(const Sheet *sheet, const char *name, const char *words, const Picture *picture,
                         int palette) {
    art_format(sheet->text, name, pool_printf(sheet->memory, "%s palette=p%d", words, palette), picture);
}

/* A wall is plain if the scene has none that repeats. It gets a rim, so that it never ends in half a pattern.
 */
static void append_walls(const Sheet *sheet, const Materials *materials) {
    bool is_all_front =
        !materials->top.drawing && materials->front.drawing && !is_middling(&materials->front);
    const Block *top = is_all_front ? &materials->front : &materials->top;
    int palette = palette_of(top->drawing ? top : &materials->floor);
    Picture middle = picture_of(sheet, top, CELL), edges = picture_of(sheet, top, 2 * CELL);
    if (!top->drawing && shade_at(&materials->floor, 0, 0) == SHADE_BLACK) {
        picture_fill(&middle, (Rectangle){0, 0, CELL, CELL}, SHADE_LIGHT);
        picture_fill(&edges, (Rectangle){0, 0, 2 * CELL, 2 * CELL}, SHADE_LIGHT);
    }
    bool is_plain = !top->drawing || detail(top) == 0;
    for (int i = 0; i < edges.width * edges.height; i++) {
        int x = i % edges.width, y = i / edges.width;
        int depth = MIN(MIN(x, y), MIN(edges.width - 1 - x, edges.height - 1 - y));
        if (depth == 0 || (depth == 1 && is_plain))
            edges.pixels[i] = depth == 0                        ? SHADE_BLACK
                              : middle.pixels[0] == SHADE_LIGHT ? SHADE_WHITE
                                                                : SHADE_LIGHT;
    }
    append_piece(sheet, "wall", "middle=wall", &middle, palette);
    append_piece(sheet, "wall-edges", "edges=wall", &edges, palette);
    append_piece(sheet, "wall-corners", "corners=wall", &middle, palette);
    if (is_all_front || !materials->front.drawing)
        return;
    Picture face = picture_of(sheet, &materials->front, CELL);
    picture_fill(&face, (Rectangle){0, CELL - 1, CELL, 1}, SHADE_BLACK);
    picture_fill(&face, (Rectangle){0, 0, CELL, 1}, SHADE_BLACK);
    append_piece(sheet, "wall-face", "face=wall", &face, palette_of(&materials->front));
    picture_fill(&face, (Rectangle){0, 0, 1, CELL}, SHADE_BLACK);
    picture_fill(&face, (Rectangle){CELL - 1, 0, 1, CELL}, SHADE_BLACK);
    append_piece(sheet, "wall-ends", "ends=wall", &face, palette_of(&materials->front));
}

/* Those of other scenes count if they stand on the same floor. */
static int find_things(const Materials *materials, Block things[MOST_THINGS]) {
    const Drawing *home = materials->floor.drawing;
    int count = 0;
    for (int i = 0; i < home->stats->drawing_count && count < MOST_THINGS; i++) {
        const Drawing *drawing = home->stats->drawings[(home->index + i) % home->stats->drawing_count];
        if (!home->similar[drawing->index])
            continue;
        Block floor = commonest(drawing, BLOCK_FLOOR, NULL, 0);
        things[count] = commonest(drawing, BLOCK_THING, &materials->floor, LEAST_CONTRAST);
        bool usable = things[count].drawing && floor.drawing &&
                      contrast(&floor, &materials->floor) < LEAST_CONTRAST / 2;
        for (int k = 0; usable && k < count; k++)
            usable = contrast(&things[k], &things[count]) > 0;
        count += usable;
    }
    return count;
}

static void append_thing(const Sheet *sheet, const char *name, const char *words, const Block *thing,
                         const Drawing *home) {
    Picture picture = picture_of(sheet, thing, CELL);
    append_piece(sheet, name, words, &picture, MIN(palette_of(thing), home->colours.palette_count - 1));
}

/* In the open air, a blank wall looks like a room. Rocks or trees in a row do not. */
static void append_obstacles(const Sheet *sheet, const Materials *materials, DrawnSetting setting) {
    const Drawing *home = materials->floor.drawing;
    const Block *top = &materials->top, *front = &materials->front;
    Block things[MOST_THINGS];
    int count = find_things(materials, things);
    bool is_blank = top->drawing ? is_flat(top) : !front->drawing || is_middling(front);
    if (setting == DRAWN_OUTDOORS && is_blank && count > 0)
        append_thing(sheet, "wall", "middle=wall", &things[0], home);
    else
        append_walls(sheet, materials);
    for (int i = 0; i < count; i++)
        append_thing(sheet, pool_printf(sheet->memory, "thing-%d", i + 1), "small", &things[i], home);
}

/* The foe stands before a blank space, between a wall and the floor. */
static void append_backdrop(const Sheet *sheet, const Materials *materials) {
    enum { WIDTH = 160, HEIGHT = 144, FLOOR_TOP = 88 };
    Picture backdrop = picture_new(sheet->memory, WIDTH, HEIGHT, SHADE_WHITE);
    const Block *wall = materials->front.drawing ? &materials->front : &materials->top;
    picture_fill(&backdrop, (Rectangle){0, 0, WIDTH, 8}, SHADE_BLACK);
    if (wall->drawing)
        fill_with(&backdrop, (Rectangle){0, -8, WIDTH, CELL}, wall);
    fill_with(&backdrop, (Rectangle){0, FLOOR_TOP, WIDTH, HEIGHT - FLOOR_TOP}, &materials->floor);
    picture_fill(&backdrop, (Rectangle){0, FLOOR_TOP, WIDTH, 1}, SHADE_DARK);
    append_piece(sheet, "backdrop", "backdrop", &backdrop, palette_of(&materials->floor));
}

json_t *import_write_tileset(Importer *importer, cw_files *files, const char *name, const char *region,
                             DrawnSetting setting, const Tileset *model) {
    static const struct {
        Role role;
        const char *name;
    } BORROWED[] = {{ROLE_DOWN, "down"}, {ROLE_UP, "up"}, {ROLE_SHUT, "shut"}};
    Materials materials = choose_materials(importer, region, setting);
    const Drawing *home = materials.floor.drawing;
    if (!home)
        return NULL;
    Sheet sheet = {importer->memory, g_string_new(NULL)};
    g_string_append_printf(sheet.text,
                           "; From the template %s. The stairs and the shut door are Cartwright's.\n\n",
                           home->template.name);
    int ground_palette = palette_of(&materials.floor);
    Picture ground = picture_of(&sheet, &materials.floor, CELL);
    append_piece(&sheet, "ground", "middle=ground", &ground, ground_palette);
    append_obstacles(&sheet, &materials, setting);
    append_backdrop(&sheet, &materials);
    for (size_t i = 0; i < G_N_ELEMENTS(BORROWED); i++)
        append_piece(&sheet, BORROWED[i].name, BORROWED[i].name,
                     &model->roles[BORROWED[i].role].items[0]->art->picture, ground_palette);
    files_take(files, pool_printf(importer->memory, "tilesets/%s/tiles.art", name),
               buffer_from_string(sheet.text));
    json_t *palettes = json_object();
    for (int i = 0; i < home->colours.palette_count; i++) {
        int slot = (ground_palette + i) % home->colours.palette_count; /* the ground's comes first */
        json_object_set_new(palettes, pool_printf(importer->memory, "p%d", slot),
                            import_new_palette(&home->colours.palettes[slot]));
    }
    return json_pack("{s:o}", "palettes", palettes);
}
