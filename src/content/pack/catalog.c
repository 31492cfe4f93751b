/* Finding things in an open library. */
#include "content/pack/pack.h"

#include "content/template/openings.h"

#include <limits.h>
#include <string.h>

const Region *library_region(const Library *library, const char *name) {
    for (int i = 0; i < library->all_region_count; i++)
        if (g_ascii_strcasecmp(library->all_regions[i]->name, name) == 0)
            return library->all_regions[i];
    return NULL;
}

const Tileset *library_tileset(const Library *library, const char *name) {
    for (int i = 0; i < library->tileset_count; i++)
        if (g_ascii_strcasecmp(library->tilesets[i]->name, name) == 0)
            return library->tilesets[i];
    return NULL;
}

const Template *library_template(const Library *library, const char *name) {
    for (int i = 0; i < library->template_count; i++)
        if (g_ascii_strcasecmp(library->templates[i]->name, name) == 0)
            return library->templates[i];
    return NULL;
}

const ArtEntry *library_sprite(const Library *library, const char *name) {
    for (int i = 0; i < library->sprite_count; i++)
        if (g_ascii_strcasecmp(library->sprites[i].art->name, name) == 0)
            return library->sprites[i].art;
    return NULL;
}

json_t *library_grammar(const Library *library, const char *name) {
    return json_object_get(library->grammars, name);
}

bool library_sprite_is_added(const Library *library, const ArtEntry *art) {
    for (int i = 0; i < library->sprite_count; i++)
        if (library->sprites[i].art == art)
            return !library->sprites[i].pack->built_in;
    return false;
}

static void add_tagged(const Library *library, const char *tag, bool built_in_too, GPtrArray *found) {
    for (int i = 0; i < library->sprite_count; i++) {
        const Sprite *sprite = &library->sprites[i];
        if ((built_in_too || !sprite->pack->built_in) && art_value(sprite->art, tag))
            g_ptr_array_add(found, (void *)sprite->art);
    }
}

GPtrArray *library_sprites_tagged(const Library *library, const char *tag) {
    GPtrArray *found = g_ptr_array_new();
    if (library->alone)
        add_tagged(library, tag, false, found);
    if (found->len == 0)
        add_tagged(library, tag, true, found);
    return found;
}

bool template_serves(const Template *template, Purpose purpose) {
    return template->purposes >> purpose & 1U;
}

bool template_is_interior(const Template *template) {
    return template->purposes >> PURPOSE_HOUSE != 0;
}

bool template_lists(const Template *template, const char *region) {
    for (int i = 0; i < template->region_count; i++)
        if (strcmp(template->regions[i], region) == 0 || strcmp(template->regions[i], "any") == 0)
            return true;
    return false;
}

/* What counts against a template, in units that make one earlier use worth COST_USE. */
enum {
    COST_STRETCHED_SIDE = 5,
    COST_USE = 8,
    HARM_PER_COST = 2,
    COST_KINDRED_PURPOSE = 5,
    COST_MISSING_DOOR = 12,
    COST_BUILT_IN = 1 << 16,
    COST_OTHER_PURPOSE = 1 << 18,
    COST_UNSUITED = INT_MAX,
};

/* Any of these rooms can stand in for another, and a fresh room is better than a second copy. */
static const unsigned ORDINARY_PURPOSES = 1U << PURPOSE_PATH | 1U << PURPOSE_JUNCTION |
                                          1U << PURPOSE_DEAD_END | 1U << PURPOSE_GATE |
                                          1U << PURPOSE_TRANSITION | 1U << PURPOSE_MAZE | 1U << PURPOSE_ARENA;

static int template_cost(const Library *library, const Template *template, const TemplateQuery *query) {
    const Region *region = query->region;
    if (!template_lists(template, region->name) && !template_lists(template, region->like))
        return COST_UNSUITED;
    if ((query->width && template->width > query->width) ||
        (query->height && template->height > query->height))
        return COST_UNSUITED;
    int cost = 0;
    if (!template_serves(template, query->purpose)) {
        if (template_is_interior(template) || query->purpose >= PURPOSE_HOUSE ||
            query->purpose == PURPOSE_PUZZLE)
            return COST_UNSUITED;
        bool ordinary = (ORDINARY_PURPOSES >> query->purpose & 1) && (template->purposes & ORDINARY_PURPOSES);
        cost += ordinary ? COST_KINDRED_PURPOSE : COST_OTHER_PURPOSE;
    }
    if (library->alone && template->pack->built_in)
        cost += COST_BUILT_IN;
    if (!template->algorithm)
        cost += COST_STRETCHED_SIDE * ((template->width < query->width) + (template->height < query->height));
    for (int side = EXIT_NORTH; side <= EXIT_WEST; side++)
        if (query->openings >> side & 1)
            cost += opening_least_harm(template, (ExitKind)side) / HARM_PER_COST;
    return cost + COST_MISSING_DOOR * MAX(0, query->doors - template->door_count);
}

const Template *library_pick(const Library *library, const TemplateQuery *query, int *uses, Rng *stream) {
    const Template *best = NULL;
    int lowest = COST_UNSUITED;
    uint32_t equals = 0;
    for (int i = 0; i < library->template_count; i++) {
        int cost = template_cost(library, library->templates[i], query);
        if (cost == COST_UNSUITED)
            continue;
        cost += uses ? COST_USE * uses[i] : 0;
        if (cost < lowest) {
            lowest = cost;
            equals = 0;
        }
        if (cost == lowest && rng_below(stream, ++equals) == 0)
            best = library->templates[i];
    }
    if (best && uses)
        uses[best->index]++;
    return best;
}
