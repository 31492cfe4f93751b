/* Where each scene of a map goes. */
#ifndef REPORT_MAP_LAYOUT_H
#define REPORT_MAP_LAYOUT_H

#include "gbs/model/model.h"

typedef struct {
    Rectangle *boxes; /* by scene index, in pixels of the map from 0, 0; empty for a hidden scene */
    int width, height;
    int shrink; /* pixels of a scene to one of the map */
} MapLayout;

/* `hidden` may be NULL. */
MapLayout map_layout(Pool *memory, const GbsProject *project, const bool *hidden);

#endif
