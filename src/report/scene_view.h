/* One scene as a full-colour image, a pixel for a pixel: its background and its actors where they start. */
#ifndef REPORT_SCENE_VIEW_H
#define REPORT_SCENE_VIEW_H

#include "base/image.h"
#include "gbs/model.h"

image scene_view(pool *memory, const GbsScene *scene);

#endif
