#include "pack_tools/check.h"

#include "content/drawing/invoke.h"
#include "content/library/library.h"
#include "content/pack/reader.h"
#include "content/template/pick.h"
#include "content/template/sample.h"
#include "content/text/story.h"
#include "pack_tools/idle.h"
#include "pack_tools/mechanic_sample.h"
#include "pack_tools/script_proof.h"

#include <string.h>

enum { TRIALS = 6 };

static int doors_missed(const SceneRequest *request, const Scenery *scene) {
    int missed = 0;
    for (int i = 0; i < request->exit_count; i++)
        missed += request->exits[i].kind != scene->exits[i].kind;
    return missed;
}

static void try_template(Library *library, const Template *template, const Region *region) {
    int bare = 0;
    int short_of_doors = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        SceneRequest request = scenery_sample(library, template, region, seed);
        g_autoptr(Scenery) scene = scenery_make(&request);
        bare += !scene || scene->bare;
        short_of_doors += scene && template->door_count && doors_missed(&request, scene);
    }
    if (bare > TRIALS / 2)
        library_fault(library, "%s: \"plan\": in region %s it has too little floor for exits and four actors",
                      template->file, region->name);
    else if (short_of_doors > TRIALS / 2)
        library_fault(library, "%s: \"doors\": in region %s there is no place for %d", template->file,
                      region->name, template->door_count);
}

/* The size of the block of one letter whose top left is (x, y). */
static void measure_block(const Template *template, int x, int y, int *width, int *height) {
    char symbol = template->grid[y][x];
    for (*width = 1; template->grid[y][x + *width] == symbol;)
        ++*width;
    for (*height = 1; y + *height < template->height && template->grid[y + *height][x] == symbol;)
        ++*height;
}

static bool prop_fits(const Tileset *tileset, const char *name, int width, int height) {
    bool known = false;
    for (int i = 0; i < tileset->pieces.count; i++) {
        const Piece *piece = tileset->pieces.items[i];
        if (!piece_answers_to(piece, name))
            continue;
        if (piece->width <= width && piece->height <= height)
            return true;
        known = true;
    }
    return !known; /* Reading has reported an unknown name. */
}

static void check_letter(Library *library, const Template *template, const Tileset *tileset,
                         const LegendEntry *entry) {
    for (int y = 0; y < template->height; y++) {
        const char *first = strchr(template->grid[y], entry->symbol);
        if (!first)
            continue;
        int x = (int)(first - template->grid[y]);
        int width = 0;
        int height = 0;
        measure_block(template, x, y, &width, &height);
        for (int i = 0; i < entry->choice_count; i++)
            if (!prop_fits(tileset, entry->choices[i], width, height))
                library_fault(library,
                              "%s: \"plan\": row %d, column %d: %d by %d cells of \"%c\" cannot hold \"%s\" "
                              "of tileset %s",
                              template->file, y + 1, x + 1, width, height, entry->symbol, entry->choices[i],
                              tileset->name);
        return;
    }
}

static void check_template(Library *library, const Template *template) {
    for (int i = 0; i < library->all_region_count; i++) {
        const Region *region = library->all_regions[i];
        if (!template_lists(template, region->name))
            continue;
        for (int k = 0; k < template->legend_count; k++)
            check_letter(library, template, template->tileset ? template->tileset : region->tileset,
                         &template->legend[k]);
        try_template(library, template, region);
    }
}

static void check_idle(cw_packs *packs) {
    Library *library = packs->library;
    IdleList idle = idle_find(library->memory, library);
    for (const Idle *each = idle.items; each < idle.items + idle.count; each++)
        if (each->is_mistake)
            library_fault(library, "%s", each->text);
        else
            *pool_append(library->memory, packs->warnings, packs->warning_count) = each->text;
}

static void check_sprites(Library *library) {
    for (int i = 0; i < library->sprite_count; i++) {
        const Sprite *sprite = &library->sprites[i];
        const char *fault = story_sprite_fault(library, sprite->art);
        if (fault)
            picture_fault(library, sprite->file, sprite->art, "%s", fault);
    }
}

/* A game may ask for any level, in a room with one exit or more, and falls back on the easiest. */
static void check_mechanic(Library *library, Solver *solver, const Mechanic *mechanic) {
    const Mechanic *rules = mechanic_combine(library->memory, mechanic, NULL, NULL);
    int good[2] = {0};
    BoardVerdict best[2] = {BOARD_TOO_RICH, BOARD_TOO_RICH};
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
        int hard = trial / TRIALS;
        MechanicSample sample;
        if (!mechanic_sample(library, solver, rules, hard ? BOARD_HARDEST : BOARD_EASIEST, (uint64_t)trial,
                             &sample))
            return;
        good[hard] += sample.solution.verdict == BOARD_GOOD;
        best[hard] =
            sample.solution.verdict == BOARD_GOOD ? best[hard] : MAX(best[hard], sample.solution.verdict);
    }
    int hard = good[0] >= TRIALS - 1;
    if (good[hard] < (hard ? TRIALS / 2 : TRIALS - 1))
        library_fault(library,
                      "%s: with the %s that its \"lay\" lines allow, %d of %d rooms could be made; the best "
                      "of the others %s",
                      mechanic->file, hard ? "most" : "least", good[hard], TRIALS,
                      solution_fault(best[hard]));
}

static void add_count(GString *text, int count, const char *noun) {
    g_string_append_printf(text, "%d %s%s", count, noun, count == 1 ? "" : "s");
}

static void summarize(cw_packs *packs) {
    Library *library = packs->library;
    static const char *const NOUNS[] = {"region",   "tileset", "template", "sprite",
                                        "mechanic", "song",    "mistake"};
    int counts[G_N_ELEMENTS(NOUNS)] = {[5] = library->song_count, library->fault_count};
    for (int i = 0; i < library->mechanic_count; i++)
        counts[4] += library->mechanics[i]->built_in == packs->built_in;
    for (int i = 0; i < library->all_region_count; i++)
        counts[0] += packs_cover(packs, library->all_regions[i]->pack);
    for (int i = 0; i < library->tileset_count; i++)
        counts[1] += library->tilesets[i]->built_in == packs->built_in;
    for (int i = 0; i < library->template_count; i++)
        counts[2] += packs_cover(packs, library->templates[i]->pack);
    counts[2] += library->drawing_count;
    for (int i = 0; i < library->sprite_count;
         i++) /* A photo counts once, with its face and battle picture. */
        counts[3] += packs_cover(packs, library->sprites[i].pack) &&
                     (i == 0 || library->sprites[i].file != library->sprites[i - 1].file ||
                      path_ends_with(library->sprites[i].file, ".art"));
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(NOUNS); i++) {
        if ((g_str_equal(NOUNS[i], "mechanic") || g_str_equal(NOUNS[i], "song")) && counts[i] == 0)
            continue;
        g_string_append(text, i ? ", " : "");
        add_count(text, counts[i], NOUNS[i]);
    }
    packs->summary = pool_strdup(library->memory, text->str);
}

void packs_examine(cw_packs *packs) {
    Library *library = packs->library;
    bool read_whole = library->fault_count == 0;
    check_idle(packs);
    check_sprites(library);
    for (int i = 0; i < library->drawing_count; i++) {
        const char *fault = drawing_prove_scripts(library->memory, library->drawings[i]);
        if (fault)
            library_fault(library, "%s: one of its scripts cannot be used: %s",
                          library->drawings[i]->template.file, fault);
    }
    check_words(library);
    Solver *solver = solver_new(library->memory);
    for (int i = 0; i < library->mechanic_count; i++)
        if (library->mechanics[i]->built_in == packs->built_in)
            check_mechanic(library, solver, library->mechanics[i]);
    for (int i = 0; i < library->template_count; i++)
        if (packs_cover(packs, library->templates[i]->pack))
            check_template(library, library->templates[i]);
    for (int i = 0; read_whole && i < library->all_region_count; i++) {
        const Region *region = library->all_regions[i];
        TemplateQuery query = {region, PURPOSE_PATH, .width = TEMPLATE_MIN_WIDTH,
                               .height = TEMPLATE_MIN_HEIGHT};
        if (!library_pick(library, &query, NULL, &(Rng){0}))
            library_fault(library,
                          "%s: region %s has no template of %d by %d cells; add one, or borrow with \"like\"",
                          region->pack->folder, region->name, TEMPLATE_MIN_WIDTH, TEMPLATE_MIN_HEIGHT);
    }
    cw_error error;
    if (read_whole && !story_sample(library->memory, library, 0, NULL, &error))
        library_fault(library, "%s", error.message);
    summarize(packs);
}

cw_packs *cw_packs_check(const char *const *folders, size_t count, cw_error *error) {
    for (size_t i = 0; i < count; i++)
        if (!folder_is_pack(folders[i], error))
            return NULL;
    Library *library = library_read(folders, (int)count, false);
    cw_packs *packs = pool_one(library->memory, cw_packs);
    *packs = (cw_packs){.library = library, .built_in = count == 0};
    packs_examine(packs);
    return packs;
}

void cw_packs_free(cw_packs *packs) {
    if (packs)
        library_free(packs->library);
}

size_t cw_packs_fault_count(const cw_packs *packs) {
    return (size_t)packs->library->fault_count;
}

const char *cw_packs_fault(const cw_packs *packs, size_t index) {
    return index < cw_packs_fault_count(packs) ? packs->library->faults[index] : NULL;
}

size_t cw_packs_warning_count(const cw_packs *packs) {
    return packs->warning_count;
}

const char *cw_packs_warning(const cw_packs *packs, size_t index) {
    return index < packs->warning_count ? packs->warnings[index] : NULL;
}

const char *cw_packs_summary(const cw_packs *packs) {
    return packs->summary;
}
