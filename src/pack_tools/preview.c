/* Contact sheets: pictures with captions, set in rows like words on a page. */
#include "base/error.h"
#include "base/files.h"
#include "base/pngfile.h"
#include "content/drawing/invoke.h"
#include "content/template/sample.h"
#include "content/text/pages.h"
#include "pack_tools/check.h"
#include "pack_tools/mechanic_sample.h"
#include "report/draw.h"

#include <string.h>

enum { GAP = 4, CAPTION = 10, SCENE_PAGE_WIDTH = 4 * (160 + GAP) + GAP, MOST_VARIATIONS = 16, MOST_ZOOM = 4 };
enum {
    PAPER = 0x303440,
    INK = 0xF0F0E8,
    MARK_TRIGGER = 0xFF30D0,
    MARK_GATE = 0xFF3020,
    MARK_POINT = 0x2040FF,
};

typedef struct {
    Image picture;
    const char *caption;
    int x, y;
} Item;

typedef struct {
    const cw_packs *packs;
    const cw_preview_options *options;
    cw_files *files;
    const DrawFont *font;
    Pool *memory; /* for one sheet */
    Item *items;
    int item_count;
} Preview;

static Image *add_item(Preview *preview, const char *caption, int width, int height) {
    Item *item = pool_append(preview->memory, preview->items, preview->item_count);
    *item = (Item){.picture = image_new(preview->memory, width, height, PAPER), .caption = caption};
    return &item->picture;
}

static void finish_sheet(Preview *preview, const char *kind, const char *name) {
    int x = GAP;
    int y = GAP;
    int width = SCENE_PAGE_WIDTH;
    int height = 0;
    for (int i = 0; i < preview->item_count; i++) {
        Item *item = &preview->items[i];
        int room = MAX(item->picture.width, draw_text_width(preview->font, item->caption, 1)) + GAP;
        if (x + room > SCENE_PAGE_WIDTH && x > GAP) {
            x = GAP;
            y = height;
        }
        item->x = x;
        item->y = y;
        x += room;
        width = MAX(width, x);
        height = MAX(height, y + CAPTION + item->picture.height + GAP);
    }
    if (preview->item_count) {
        Image page = image_new(preview->memory, width, height, PAPER);
        for (const Item *item = preview->items; item < preview->items + preview->item_count; item++) {
            draw_text(&page, preview->font, item->x, item->y, item->caption, 1, INK);
            image_draw(&page, item->x, item->y + CAPTION, &item->picture);
        }
        page = image_enlarge(preview->memory, &page, (int)preview->options->zoom);
        files_take(preview->files, pool_printf(preview->memory, "%s%s.png", kind, name),
                   pngfile_from_image(&page));
    }
    pool_free(preview->memory);
    preview->memory = pool_new();
    preview->items = NULL;
    preview->item_count = 0;
}

static bool is_asked(const Preview *preview, const char *name) {
    return !preview->options->only || g_ascii_strcasecmp(preview->options->only, name) == 0;
}

static void outline(Image *canvas, TileRect area, uint32_t colour) {
    if (area.width)
        draw_frame(canvas,
                   (Rectangle){8 * area.x + 1, 8 * area.y + 1, 8 * area.width - 2, 8 * area.height - 2}, 1,
                   colour);
}

static void badge(const Preview *preview, Image *canvas, TilePoint at, const char *letter, uint32_t colour) {
    image_fill(canvas, (Rectangle){8 * at.x + 3, 8 * at.y - 5, 10, 10}, colour);
    draw_text(canvas, preview->font, 8 * at.x + 4, 8 * at.y - 4, letter, 1, INK);
}

static void mark_points(const Preview *preview, Image *canvas, const SceneRequest *request,
                        const Scenery *scene) {
    static const char *const LETTERS[SPOT_KIND_COUNT] = {"H", "K", "D", "W"};
    outline(canvas, scene->puzzle, MARK_POINT);
    for (int i = 0; i < scene->exit_count; i++) {
        outline(canvas, scene->exits[i].trigger, MARK_TRIGGER);
        badge(preview, canvas, scene->exits[i].arrival, "A", MARK_TRIGGER);
        if (request->exits[i].gate)
            badge(preview, canvas, scene->exits[i].gate, "G", MARK_GATE);
    }
    for (int i = 0; i < scene->spot_count; i++)
        badge(preview, canvas, scene->spots[i].at, LETTERS[scene->spots[i].kind], MARK_POINT);
}

static void add_variations(Preview *preview, const Template *template, const Region *region) {
    const cw_preview_options *options = preview->options;
    /* Ours are many, and are shown with a user's pack only for its tiles. */
    bool is_borrowed = template->pack->built_in && !preview->packs->built_in && !options->only;
    for (unsigned i = 0; i < (is_borrowed ? 1 : options->variations); i++) {
        SceneRequest request =
            scenery_sample(preview->packs->library, template, region, options->seed * MOST_VARIATIONS + i);
        g_autoptr(Scenery) scene = scenery_make(&request);
        if (!scene)
            continue;
        Image *canvas = add_item(preview, i ? "" : template->name, 8 * scene->width, 8 * scene->height);
        scenery_draw(canvas, 0, 0, scene, options->monochrome);
        if (!options->unmarked)
            mark_points(preview, canvas, &request, scene);
    }
}

/* Those of that region, or with NULL those of none. */
static void add_drawings(Preview *preview, const Region *region) {
    const Library *library = preview->packs->library;
    const cw_preview_options *options = preview->options;
    for (int i = 0; i < library->drawing_count; i++) {
        const Template *template = &library->drawings[i]->template;
        bool wanted = region ? template_lists(template, region->name) &&
                                   (is_asked(preview, region->name) || is_asked(preview, template->name))
                             : template->region_count == 0 && is_asked(preview, template->name);
        for (unsigned k = 0; wanted && k < (region ? options->variations : 1); k++) {
            DrawingRequest sample;
            Invocation made;
            if (!drawing_sample(library, library->drawings[i], options->seed * MOST_VARIATIONS + k, &sample,
                                &made))
                continue;
            g_autoptr(Scenery) scene = made.scenery;
            Image *canvas = add_item(preview, k ? "" : template->name, 8 * scene->width, 8 * scene->height);
            scenery_draw(canvas, 0, 0, scene, options->monochrome);
            residents_draw(canvas, &made, options->monochrome);
            if (!options->unmarked)
                mark_points(preview, canvas, &(SceneRequest){.exits = {{.gate = sample.exits[0].gate}}},
                            scene);
        }
    }
}

static void add_templates(Preview *preview, const Region *region, bool built_in) {
    const cw_packs *packs = preview->packs;
    const Library *library = packs->library;
    for (int height = TEMPLATE_MIN_HEIGHT; height <= TEMPLATE_MAX_SIDE; height++) {
        for (int i = 0; i < library->template_count; i++) {
            const Template *template = library->templates[i];
            const Tileset *tileset = template_tileset(template, region);
            bool covered = packs_cover(packs, template->pack) || tileset->built_in == packs->built_in;
            if (template->height == height && covered && template->pack->built_in == built_in &&
                (template_lists(template, region->name) || template_lists(template, region->like)) &&
                (is_asked(preview, region->name) || is_asked(preview, template->name) ||
                 (template->tileset && is_asked(preview, tileset->name))))
                add_variations(preview, template, region);
        }
    }
}

/* A user's region or tileset is shown on built-in templates too, since that is how it will be played. */
static void scene_sheet(Preview *preview, const Region *region) {
    add_templates(preview, region, false);
    add_drawings(preview, region);
    add_templates(preview, region, true);
    finish_sheet(preview, "scenes-", region->name);
}

static void tile_sheet(Preview *preview, const Tileset *tileset) {
    for (int i = 0; i < tileset->pieces.count; i++) {
        const Piece *piece = tileset->pieces.items[i];
        const Picture *source = &piece->art->picture;
        Image *canvas = add_item(preview, piece->art->name, source->width, source->height);
        for (int y = 0; y < source->height; y++) {
            for (int x = 0; x < source->width; x++) {
                const Palette *palette =
                    &tileset->palettes[piece->tiles[y / 8 * 2 * piece->width + x / 8].palette];
                const uint32_t *colours = preview->options->monochrome ? IMAGE_GREYS : palette->colours;
                image_set(canvas, x, y, colours[picture_get(source, x, y) % SHADE_CLEAR]);
            }
        }
    }
    finish_sheet(preview, "tiles-", tileset->name);
}

static void sprite_sheet(Preview *preview) {
    const Library *library = preview->packs->library;
    for (int i = 0; i < library->sprite_count; i++) {
        const ArtEntry *art = library->sprites[i].art;
        if (!packs_cover(preview->packs, library->sprites[i].pack))
            continue;
        Image *canvas = add_item(preview, art->name, art->picture.width, art->picture.height);
        image_fill(canvas, (Rectangle){0, 0, canvas->width, canvas->height}, 0xB8C8B0);
        image_draw_picture(canvas, 0, 0, &art->picture,
                           sprite_palette(preview->options->monochrome ? NULL : art).colours);
    }
    finish_sheet(preview, "sprites", "");
}

static void add_board(Preview *preview, const MechanicSample *sample, int level) {
    enum {
        COLUMNS = 28,
        SCREEN_WIDTH = CELL_PIXELS * BOARD_COLUMNS,
        SCREEN_HEIGHT = CELL_PIXELS * BOARD_ROWS
    };
    const Solution *solution = &sample->solution;
    const char *notes =
        solution->verdict != BOARD_GOOD
            ? pool_printf(preview->memory, "None was found. The best %s.", solution_fault(solution->verdict))
            : pool_printf(preview->memory, "%d moves, %d ideas, %d states, %d%% dead ends: %s",
                          solution->length, solution->ideas, solution->states, solution->dead_end_percent,
                          solution_words(preview->memory, solution, solution->length));
    char **lines = pages_wrap(preview->memory, preview->options->unmarked ? "" : notes, COLUMNS);
    Image *canvas = add_item(preview, pool_printf(preview->memory, "level %d", level), SCREEN_WIDTH,
                             SCREEN_HEIGHT + CAPTION * (int)g_strv_length(lines));
    mechanic_sample_draw(canvas, sample, preview->options->monochrome, !preview->options->unmarked);
    for (int i = 0; lines[i]; i++)
        draw_text(canvas, preview->font, 0, SCREEN_HEIGHT + 2 + CAPTION * i, lines[i], 1, INK);
}

/* From the easiest level to the hardest. */
static void mechanic_sheet(Preview *preview, const Mechanic *mechanic) {
    const cw_preview_options *options = preview->options;
    Solver *solver = solver_new(preview->memory);
    const Mechanic *rules = mechanic_combine(preview->memory, mechanic, NULL, NULL);
    for (unsigned i = 0; i < options->variations; i++) {
        int level =
            BOARD_EASIEST + (BOARD_HARDEST - BOARD_EASIEST) * (int)i / MAX((int)options->variations - 1, 1);
        MechanicSample sample;
        if (mechanic_sample(preview->packs->library, solver, rules, level,
                            options->seed * MOST_VARIATIONS + i, &sample))
            add_board(preview, &sample, level);
    }
    finish_sheet(preview, "mechanic-", mechanic->name);
}

void cw_preview_options_init(cw_preview_options *options) {
    *options = (cw_preview_options){.seed = 1, .variations = 4, .zoom = 2};
}

cw_files *cw_packs_preview(const cw_packs *packs, const cw_preview_options *options, cw_error *error) {
    if (options->variations < 1 || options->variations > MOST_VARIATIONS || options->zoom < 1 ||
        options->zoom > MOST_ZOOM) {
        error_format(error, "a preview has 1 to %d variations and a zoom of 1 to %d", MOST_VARIATIONS,
                     MOST_ZOOM);
        return NULL;
    }
    const Library *library = packs->library;
    g_autoptr(Pool) lasting = pool_new();
    Preview preview = {packs, options, files_new(), draw_font(lasting), pool_new(), NULL, 0};
    for (int i = 0; i < library->all_region_count; i++)
        scene_sheet(&preview, library->all_regions[i]);
    add_drawings(&preview, NULL);
    finish_sheet(&preview, "unused-scenes", "");
    for (int i = 0; i < library->tileset_count; i++)
        if (library->tilesets[i]->built_in == packs->built_in &&
            is_asked(&preview, library->tilesets[i]->name))
            tile_sheet(&preview, library->tilesets[i]);
    for (int i = 0; i < library->mechanic_count; i++)
        if (library->mechanics[i]->built_in == packs->built_in &&
            (is_asked(&preview, library->mechanics[i]->name) || is_asked(&preview, "mechanics")))
            mechanic_sheet(&preview, library->mechanics[i]);
    if (is_asked(&preview, "sprites"))
        sprite_sheet(&preview);
    pool_free(preview.memory);
    if (cw_files_count(preview.files))
        return preview.files;
    cw_files_free(preview.files);
    if (options->only)
        error_format(error, "the packs have no region, tileset, template or mechanic named \"%s\"",
                     options->only);
    else
        error_format(error, "the packs have nothing to draw");
    return NULL;
}
