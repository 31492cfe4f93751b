/* Redraws part of a scene in the maker's own tiles, to close an exit or to open a new one.
 *
 * A patch is one rectangle of tiles, copied from elsewhere in the drawing or from a drawing with similar
 * tiles. It must cover a core, such as the doorway, and may have a margin round that. The search tries
 * every margin with every source position, and keeps the cheapest. The cost is mostly the seams along the
 * rim (seams.h), with a little for size. The patch goes into the drawing's other picture. */
#ifndef IMPORT_PATCH_H
#define IMPORT_PATCH_H

#include "import/seams.h"

enum { WIDEST_MARGIN = 2, DEEPEST_DOOR = 5, MOST_SIMILAR = 12 };

/* A drawing, or a block of one that is repeated without end. */
typedef struct {
    const Drawing *drawing;
    Rectangle block; /* empty for the whole drawing */
    TilePoint shift; /* from a tile of the patch to its source */
} Source;

typedef struct {
    Source source;
    Rectangle area;
    int cost;
} Patch;

typedef struct {
    Pool *memory;
    Seams *seams;
    Drawing *drawing;
    const Drawing *similar[MOST_SIMILAR];
    Mask doorways[MOST_SIMILAR]; /* what must not be copied */
    int similar_count;
    Mask claimed;            /* by exits' areas and triggers */
    Source wall, floor;      /* either may have no block */
    GHashTable *floor_tiles; /* by number */
} Patcher;

typedef struct Search {
    const Patcher *patcher;
    Rectangle core;     /* the patch must cover it */
    bool core_is_floor; /* in the source */
    Rectangle areas[(WIDEST_MARGIN + 1) * (WIDEST_MARGIN + 1) * (WIDEST_MARGIN + 1) * (DEEPEST_DOOR + 1)];
    int area_count;
    bool (*allows)(const struct Search *search, const Source *source, Rectangle area);
    const DrawnExit *exit;
    Patch best;
} Search;

/* What the patch has at a tile of the drawing. */
int patch_number(const Source *source, int x, int y);
Mask patch_floor(const Source *source, Rectangle area);

/* The block of 2 by 2 tiles, all wall or all floor, that is commonest in that area and repeats best; there
 * may be none. */
Source patch_commonest_block(const Patcher *patcher, bool floor, Rectangle within);

/* The tiles that no patch for this exit may cover. */
Mask patch_forbidden(const Patcher *patcher, const DrawnExit *exit);
/* Lists the areas to try: the core with margins up to these, by side. */
void patch_list_areas(Search *search, const int margins[4], Mask forbidden);
/* These improve on the search's `best`. */
void patch_try_block(Search *search, Source source);
void patch_try_similar(Search *search);

int patch_rim_length(const Drawing *drawing, Rectangle area);
/* `worst` is a cost for each tile along the rim. */
bool patch_joins_within(const Patcher *patcher, const Patch *patch, int worst);
void patch_paint(const Patcher *patcher, const Patch *patch);

/* False if the exit will look no different when it is shut. */
bool patch_close_exit(Patcher *patcher, DrawnExit *exit);
/* Adds an exit on that side, if one can be cut without a seam. */
void patch_cut_exit(Patcher *patcher, const DrawnPart *part, ExitKind side);

#endif
