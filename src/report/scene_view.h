/* One scene as a full-colour image, a pixel for a pixel: its background and its actors where they start, but
 * for those that hide at once. */
#ifndef REPORT_SCENE_VIEW_H
#define REPORT_SCENE_VIEW_H

#include "base/image.h"
#include "gbs/model/model.h"

Image scene_view(Pool *memory, const GbsScene *scene);

#endif
