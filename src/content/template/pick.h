/* Choosing a template for a room.
 *
 *     TemplateQuery query = {library_region(library, "forest"), PURPOSE_PATH, .width = 10, .height = 9};
 *     const Template *template = library_pick(library, &query, uses, &stream);
 */
#ifndef CONTENT_TEMPLATE_PICK_H
#define CONTENT_TEMPLATE_PICK_H

#include "content/pack/pack.h"

typedef struct {
    const Region *region;
    Purpose purpose;
    int width, height; /* cells that it must fit in; 0 for any */
    int doors;         /* doors wanted: templates with that many of their own come first */
    unsigned openings; /* a bit for each open side, north, east, south and west */
    bool dungeon;
} TemplateQuery;

/* The least used template that suits, by chance among equals. `uses` counts by Template.index and is updated;
 * it may be NULL. A region with nothing for the purpose gives one of its other templates, except for puzzles
 * and interiors; then, or if it has none, the result is NULL. */
const Template *library_pick(const Library *library, const TemplateQuery *query, int *uses, Rng *stream);

#endif
