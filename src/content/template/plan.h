/* A plan: a scene as one symbol for each 16-pixel cell, before any exit is cut. docs/packs.md lists the
 * symbols. Letters and digits are props, named by the template's legend. */
#ifndef CONTENT_TEMPLATE_PLAN_H
#define CONTENT_TEMPLATE_PLAN_H

#include "content/pack/pack.h"

/* The first twelve are the terrains, in the order of Terrain. */
#define PLAN_SYMBOLS ".,=-^/|~_#%+o*?;:@!$&>"

typedef struct {
    int width, height;
    char cells[PLAN_MAX_SIDE][PLAN_MAX_SIDE + 1];
    const char *props[128]; /* by letter or digit: the prop's name or flag */
} Plan;

extern const char *const ALGORITHM_NAMES[];

bool plan_is_symbol(const char *text);

/* One variation of a template, at least as large as the template. */
void plan_draw(Plan *plan, const Template *template, int width, int height, Rng *stream);

void plan_stretch(Plan *plan, int width, int height, Rng *stream);

/* The letters that an algorithm writes, which a legend must define. */
const char *algorithm_letters(const char *name);
/* Fills a plan, whose size is set, by one of ALGORITHM_NAMES. */
void algorithm_run(const char *name, Plan *plan, Rng *stream);

#endif
