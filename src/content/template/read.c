/* Reading a template: what it is for, and its grid or the name of its algorithm. */
#include "content/template/read.h"
#include "content/pack/tiled.h"
#include "content/template/grid.h"

#include <string.h>

const char *const PURPOSE_NAMES[PURPOSE_COUNT + 1] = {
    "start", "path",    "junction", "dead-end", "landmark", "gate", "transition", "puzzle", "maze",
    "arena", "village", "boss",     "house",    "shop",     "inn",  "cellar",     NULL};

void template_read_purposes(const Reader *reader, Template *template) {
    int count = 0;
    const char **names =
        reader_list(reader, "purposes", json_object_get(reader->json, "purposes"), true, &count);
    for (int i = 0; i < count; i++) {
        int purpose = word_index(names[i], PURPOSE_NAMES);
        if (purpose < 0)
            reader_fault(reader, "purposes", "%s",
                         word_unknown(reader->library->memory, names[i], PURPOSE_NAMES));
        else
            template->purposes |= 1U << purpose;
    }
    if (count == 0)
        template->purposes = 1U << PURPOSE_PATH;
}

void template_read_regions(const Reader *reader, Template *template) {
    template->regions = reader_list(reader, "regions", json_object_get(reader->json, "regions"), true,
                                    &template->region_count);
    if (template->region_count == 0)
        reader_fault(reader, "regions", "must name a region, or \"any\"");
    for (int i = 0; i < template->region_count; i++)
        if (strcmp(template->regions[i], "any") != 0 &&
            !library_region(reader->library, template->regions[i]))
            reader_fault(reader, "regions", "there is no region \"%s\"", template->regions[i]);
    const char *tileset = reader_name(reader, "tileset", NULL);
    template->tileset = tileset ? library_tileset(reader->library, tileset) : NULL;
    if (tileset && !template->tileset)
        reader_fault(reader, "tileset", "there is no tileset \"%s\"", tileset);
}

static bool has_prop(const Tileset *tileset, const char *name) {
    for (int i = 0; i < tileset->pieces.count; i++)
        if (piece_answers_to(tileset->pieces.items[i], name))
            return true;
    return false;
}

static void check_choice(const Reader *reader, const Template *template, char symbol, const char *choice) {
    if (grid_is_symbol(choice))
        return;
    for (int i = 0; i < template->region_count; i++) {
        const Region *region = library_region(reader->library, template->regions[i]);
        const Tileset *tileset = region ? template_tileset(template, region) : template->tileset;
        if (tileset && !has_prop(tileset, choice)) {
            reader_fault(reader, "legend", "\"%c\": tileset %s has no prop named or marked \"%s\"", symbol,
                         tileset->name, choice);
            return;
        }
    }
}

static void read_legend(const Reader *reader, Template *template) {
    json_t *legend = json_object_get(reader->json, "legend");
    if (legend && !json_is_object(legend))
        reader_fault(reader, "legend", "must be an object, such as {\"T\": \"oak\"}");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(legend, key, value) {
        if (!g_ascii_isalnum(key[0]) || key[1]) {
            reader_fault(reader, "legend", "\"%s\" must be one letter or digit", key);
            continue;
        }
        LegendEntry *entry = pool_append(reader->library->memory, template->legend, template->legend_count);
        entry->symbol = key[0];
        entry->choices = reader_list(reader, "legend", value, true, &entry->choice_count);
        if (entry->choice_count == 0)
            reader_fault(reader, "legend", "\"%s\" needs a prop or a symbol", key);
        for (int i = 0; i < entry->choice_count; i++)
            check_choice(reader, template, key[0], entry->choices[i]);
    }
}

static bool is_defined(const Template *template, char symbol) {
    for (int i = 0; i < template->legend_count; i++)
        if (template->legend[i].symbol == symbol)
            return true;
    return grid_is_symbol((char[]){symbol, '\0'});
}

/* Gives the row's width. Spaces do not count. */
static int read_row(const Reader *reader, Template *template, int y, const char *text) {
    int x = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        if (g_ascii_isspace(*text))
            continue;
        if (!is_defined(template, *text))
            reader_fault(reader, "plan",
                         "row %d, column %d: \"%.*s\" is neither a plan symbol nor in the legend", y + 1,
                         x + 1, (int)(g_utf8_next_char(text) - text), text);
        if (x < TEMPLATE_MAX_SIDE)
            template->grid[y][x] = *text;
        x++;
    }
    return x;
}

static void read_plan(const Reader *reader, Template *template) {
    const char **rows =
        reader_list(reader, "plan", json_object_get(reader->json, "plan"), false, &template->height);
    for (int y = 0; y < MIN(template->height, TEMPLATE_MAX_SIDE); y++) {
        int width = read_row(reader, template, y, rows[y]);
        if (y == 0)
            template->width = width;
        else if (width != template->width)
            reader_fault(reader, "plan", "row %d has %d cells, but row 1 has %d", y + 1, width,
                         template->width);
    }
    if (template->width < TEMPLATE_MIN_WIDTH || template->height < TEMPLATE_MIN_HEIGHT ||
        MAX(template->width, template->height) > TEMPLATE_MAX_SIDE)
        reader_fault(reader, "plan", "is %d by %d cells, but must be from %d by %d to %d by %d",
                     template->width, template->height, TEMPLATE_MIN_WIDTH, TEMPLATE_MIN_HEIGHT,
                     TEMPLATE_MAX_SIDE, TEMPLATE_MAX_SIDE);
}

static void read_shape(const Reader *reader, Template *template) {
    template->algorithm = reader_name(reader, "algorithm", NULL);
    if ((template->algorithm != NULL) == (json_object_get(reader->json, "plan") != NULL)) {
        reader_fault(reader, "plan", "a template has either a \"plan\" or an \"algorithm\"");
        return;
    }
    if (template->algorithm) {
        if (word_index(template->algorithm, ALGORITHM_NAMES) < 0)
            reader_fault(reader, "algorithm", "%s",
                         word_unknown(reader->library->memory, template->algorithm, ALGORITHM_NAMES));
        for (const char *letter = algorithm_letters(template->algorithm); *letter; letter++)
            if (!is_defined(template, *letter))
                reader_fault(reader, "legend", "the algorithm \"%s\" needs \"%c\"", template->algorithm,
                             *letter);
        template->width =
            reader_number(reader, "width", TEMPLATE_MIN_WIDTH, TEMPLATE_MAX_SIDE, TEMPLATE_MIN_WIDTH);
        template->height =
            reader_number(reader, "height", TEMPLATE_MIN_HEIGHT, TEMPLATE_MAX_SIDE, TEMPLATE_MIN_HEIGHT);
    } else {
        read_plan(reader, template);
    }
    if (template->width * template->height % 2)
        reader_fault(reader, template->algorithm ? "width" : "plan",
                     "width or height must be even, or GB Studio 4 drops the scene's walls");
}

void template_keep(Library *library, Template *template) {
    const Template *earlier = library_template(library, template->name);
    if (earlier && earlier->pack == template->pack) {
        library_fault(library, "%s: has the same name as %s", template->file, earlier->file);
        return;
    }
    template->index = earlier ? earlier->index : library->template_count;
    if (!earlier)
        (void)pool_append(library->memory, library->templates, library->template_count);
    library->templates[template->index] = template;
}

void template_read(Reader *reader) {
    static const char *const KEYS[] = {"noun",   "regions",   "purposes", "tileset", "plan",
                                       "legend", "algorithm", "width",    "height",  "doors",
                                       "mirror", "trails",    "clutter",  "dungeon", NULL};
    int faults = reader->library->fault_count;
    if (tiled_json_is(reader->file, "map")) {
        tiled_template_read(reader);
        return;
    }
    if (tiled_json_is(reader->file, "tileset") || !reader_open(reader, KEYS))
        return;
    Template *template = pool_one(reader->library->memory, Template);
    template->name = reader_stem(reader);
    template->file = reader->file->name;
    template->pack = reader->pack;
    template->noun = reader_text(reader, "noun", template->name);
    template->door_count = reader_number(reader, "doors", 0, TEMPLATE_MAX_DOORS, 0);
    template->dungeon = reader_flag(reader, "dungeon", false);
    template->mirror = reader_flag(reader, "mirror", true);
    template->trails = reader_flag(reader, "trails", true);
    template->clutter = reader_number(reader, "clutter", 0, 400, 100);
    template_read_purposes(reader, template);
    template_read_regions(reader, template);
    read_legend(reader, template);
    read_shape(reader, template);
    if (reader->library->fault_count == faults && faults < LIBRARY_MOST_FAULTS)
        template_keep(reader->library, template);
}
