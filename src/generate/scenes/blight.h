/* A room's picture under a blight. */
#ifndef GENERATE_SCENES_BLIGHT_H
#define GENERATE_SCENES_BLIGHT_H

#include "content/plot/plot.h"
#include "generate/scenes/scenes.h"

typedef struct {
    const Blight *blight;
    const Tileset *tileset; /* whose props may have blighted pictures */
    const Picture *marks;   /* NULL indoors */
} BlightLook;

/* Gives the scene a new background, made from the one that it has, and new colours. `file` names it. */
void blight_scene(GbsScene *scene, BlightLook look, const char *file);
Palette blight_palette(const Blight *blight, Palette palette);

#endif
