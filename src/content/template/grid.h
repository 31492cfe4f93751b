/* A symbol grid: a scene as one symbol for each 16-pixel cell, before any exit is cut. A template's file
 * holds one as its "plan", and docs/packs.md lists the symbols. Letters and digits are props, named by the
 * template's legend. */
#ifndef CONTENT_TEMPLATE_GRID_H
#define CONTENT_TEMPLATE_GRID_H

#include "content/pack/pack.h"

/* The first twelve are the terrains, in the order of Terrain. */
#define GRID_SYMBOLS ".,=-^/|~_#%+o*?;:@!$&>"

typedef struct {
    int width, height;
    char cells[TEMPLATE_MAX_SIDE][TEMPLATE_MAX_SIDE + 1];
    const char *props[128]; /* by letter or digit: the prop's name or flag */
} SymbolGrid;

extern const char *const ALGORITHM_NAMES[];

bool grid_is_symbol(const char *text);

/* One variation of a template, at least as large as the template. */
void grid_vary(SymbolGrid *grid, const Template *template, int width, int height, Rng *stream);

/* A Tiled map never varies. In a larger room it lies in the middle, and its edges go on. This gives the index
 * of its cell that shows at (x, y). */
int grid_map_cell(const Template *map, int width, int height, int x, int y);

void grid_stretch(SymbolGrid *grid, int width, int height, Rng *stream);

/* The letters that an algorithm writes, which a legend must define. */
const char *algorithm_letters(const char *name);
/* Fills a grid, whose size is set, by one of ALGORITHM_NAMES. */
void algorithm_run(const char *name, SymbolGrid *grid, Rng *stream);

#endif
