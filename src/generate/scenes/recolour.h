/* Brings whatever is ours to the palettes that the user's packs list. With none listed, nothing changes. */
#ifndef GENERATE_SCENES_RECOLOUR_H
#define GENERATE_SCENES_RECOLOUR_H

#include "base/image.h"
#include "content/pack/pack.h"
#include "gbs/model/model.h"

void recolour_project(GbsProject *project, const Library *library);
void recolour_image(Image *image, const Library *library);

#endif
