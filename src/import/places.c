/* What a scene is called in a game, and whether it is under a roof. An editor's name, such as "house top
 * right", is for its maker, so only the words in it that are known as places are used. */
#include "import/importer.h"

#include <string.h>

enum { LONGEST_NOUN = 16, VOID_PERCENT = 70 };

static const char *place_in(const Vocabulary *words, const char *word) {
    static const char *const KINDS[] = {"indoors", "outdoors", "places"};
    const char *place = NULL;
    for (size_t i = 0; !place && i < G_N_ELEMENTS(KINDS); i++)
        place = vocabulary_find(words, KINDS[i], word);
    return place;
}

/* The last place in the name, with the one just before it if that says where it is: "forest maze". */
static const char *noun_in(const Importer *importer, const char *name) {
    const char *noun = NULL, *before = NULL;
    for (const char *const *word = vocabulary_split(importer->words, name); *word; word++) {
        const char *place = place_in(importer->words, *word);
        bool joins = place && before && strcmp(place, before) != 0 && !g_str_equal(before, "house") &&
                     !g_str_equal(before, "field") && !g_str_equal(place, "field") &&
                     strlen(before) + strlen(place) < LONGEST_NOUN;
        noun = joins ? pool_printf(importer->memory, "%s %s", before, place) : place ? place : noun;
        before = place;
    }
    return noun;
}

/* Rooms are drawn on a flat colour. */
static bool lies_in_void(const Drawing *drawing) {
    Mask whole = mask_of((Rectangle){0, 0, drawing->width, drawing->height});
    Mask rim = mask_minus(whole, mask_of((Rectangle){1, 1, drawing->width - 2, drawing->height - 2}));
    Mask black = drawing_tiles_like(drawing, &(Tile){.low = UINT64_MAX, .high = UINT64_MAX});
    Mask flat = mask_and(drawing_tiles_like(drawing, drawing->tiles), drawing->walls);
    bool corner_is_flat = drawing->tiles->low + 1 <= 1 && drawing->tiles->high + 1 <= 1;
    return 100 * mask_count(mask_and(rim, corner_is_flat ? mask_or(black, flat) : black)) >=
           VOID_PERCENT * mask_count(rim);
}

/* Whether every trigger that leads there lies within its scene, as doors and stairs do. */
static bool is_behind_doors(const Importer *importer, const GbsScene *scene) {
    int doors = 0, edges = 0;
    for (int i = 0; i < importer->links.count; i++) {
        const GbsTrigger *way = importer->links.items[i].place.trigger;
        if (!way || importer->links.items[i].target != scene)
            continue;
        bool at_edge = way->x == 0 || way->y <= 1 || way->x + way->width >= way->scene->width ||
                       way->y + way->height >= way->scene->height;
        doors += !at_edge, edges += at_edge;
    }
    return doors > 0 && edges == 0;
}

static bool is_indoors(const Importer *importer, const Import *import, const char *name) {
    const Drawing *drawing = import->drawing;
    if (vocabulary_find(importer->words, "inside", name) || vocabulary_find(importer->words, "indoors", name))
        return true;
    if (vocabulary_find(importer->words, "outdoors", name))
        return false;
    bool opens_sideways = false;
    for (int i = 0; i < drawing->exit_count; i++)
        opens_sideways |= drawing->exits[i].kind == EXIT_EAST || drawing->exits[i].kind == EXIT_WEST;
    return lies_in_void(drawing) || (!opens_sideways && is_behind_doors(importer, import->scene));
}

void import_place(Importer *importer, const Import *import) {
    static const char *const PLAIN[2][4] = {{"path", "corner", "crossing", "trail"},
                                            {"room", "hall", "chamber", "gallery"}};
    const GbsScene *scene = import->scene;
    Drawing *drawing = import->drawing;
    Template *template = &drawing->template;
    const char *slash = strrchr(scene->name, '/'), *name = slash ? slash + 1 : scene->name;
    if (!noun_in(importer, name))
        name = pool_printf(importer->memory, "%s %s", scene->name,
                           gbs_find_asset(importer->project, GBS_BACKGROUND, scene->background_id)->name);
    const char *marked = mark_in_scene(importer->memory, scene, "indoors");
    bool indoors = marked ? mark_says_yes(marked) : is_indoors(importer, import, name);
    drawing->setting = indoors ? DRAWN_INDOORS : DRAWN_OUTDOORS;
    marked = mark_in_scene(importer->memory, scene, "noun");
    template->noun = marked &&marked[0] ? marked : noun_in(importer, name);
    if (!template->noun)
        template->noun = PLAIN[indoors][(size_t)(import - importer->imports) % G_N_ELEMENTS(PLAIN[0])];
    if (indoors && !template->purposes &&
        (g_str_equal(template->noun, "shop") || g_str_equal(template->noun, "inn")))
        template->purposes = 1U << word_index(template->noun, PURPOSE_NAMES);
}
