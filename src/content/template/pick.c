#include "content/template/pick.h"

#include "content/template/openings.h"

#include <limits.h>

/* What counts against a template, in units that make one earlier use worth COST_USE. */
enum {
    COST_STRETCHED_SIDE = 5,
    COST_PADDED_LINE = 3,
    BONUS_MAP = 14,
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
    if (template->dungeon != query->dungeon ||
        (query->dungeon && template_serves(template, PURPOSE_BOSS) != (query->purpose == PURPOSE_BOSS)))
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
    if (template->cells) /* It cannot stretch, and its maker wants to see it. */
        cost += (query->width - template->width + query->height - template->height) * COST_PADDED_LINE -
                BONUS_MAP;
    else if (!template->algorithm)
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
