/* How badly two tiles join: 0 if the maker has put them together, and otherwise by how far each one's edge is
 * from any edge that the other has been seen against. */
#ifndef IMPORT_SEAMS_H
#define IMPORT_SEAMS_H

#include "content/drawing/tile_stats.h"

typedef struct Seams Seams;

Seams *seams_new(Pool *memory, const TileStats *stats);
/* `second` lies on that side of `first`. It is quickest when `first` is one of few. */
int seam_cost(Seams *seams, int first, ExitKind side, int second);

#endif
