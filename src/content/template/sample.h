/* Trying a template out: requests like those of a game, and a picture of what came of one. */
#ifndef CONTENT_TEMPLATE_SAMPLE_H
#define CONTENT_TEMPLATE_SAMPLE_H

#include "base/image.h"
#include "content/template/scenery.h"

/* A legal request that suits the template's purposes, at its own size. */
SceneRequest scenery_sample(const Library *library, const Template *template, const Region *region,
                            uint64_t seed);

/* Draws the scene in its colours, or in greys. */
void scenery_draw(Image *canvas, int x, int y, const Scenery *scene, bool monochrome);

#endif
