/* The colours of a 1.x project on a Game Boy Color. */
#ifndef GBS_MODEL_PALETTES_H
#define GBS_MODEL_PALETTES_H

#include "gbs/model/model.h"

bool gbs_has_color(const GbsProject *project);

/* For whatever has no palette of its own. */
const GbsPalette *gbs_usual_palette(const GbsProject *project);
const GbsPalette *gbs_ui_palette(const GbsProject *project);

#endif
