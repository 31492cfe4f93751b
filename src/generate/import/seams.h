/* How badly two tiles join: 0 if the maker has put them together, and otherwise by how far each one's edge is
 * from any edge that the other has been seen against. */
#ifndef GENERATE_IMPORT_SEAMS_H
#define GENERATE_IMPORT_SEAMS_H

#include "generate/drawn/lore.h"

typedef struct Seams Seams;

Seams *seams_new(pool *memory, const Lore *lore);
/* `second` lies on that side of `first`. It is quickest when `first` is one of few. */
int seam_cost(Seams *seams, int first, ExitKind side, int second);

#endif
