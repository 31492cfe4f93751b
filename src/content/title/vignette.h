/* The landscape behind a title: sky, moon, ridge, skyline, landmark and ground.
 *
 * It is made of parts that repeat on the tile grid (content/ui/vignette.art), so that most of a screen's
 * tiles are left for lettering. */
#ifndef CONTENT_TITLE_VIGNETTE_H
#define CONTENT_TITLE_VIGNETTE_H

#include "base/art.h"
#include "base/rng.h"

enum { VIGNETTE_TILE = 8, VIGNETTE_BANDS = 6 };

typedef struct {
    bool night;
    uint32_t colours[4]; /* At the horizon. */
    uint32_t zenith;     /* What the sky's shade turns to at the top. */
} VignetteMood;

typedef struct {
    ArtSheet parts;
    const VignetteMood *mood;
    const ArtEntry *ridge, *landmark;
    const char *land;
    bool landmark_on_left;
    Rng stream;
} Vignette;

/* The same seed gives the same place, by day or by night. It is like the region `home`, if that is not NULL
 * and has a skyline. The morning after has a new sky. */
Vignette vignette_choose(Pool *memory, uint64_t seed, const char *home, bool morning_after);
const Picture *vignette_part(const Vignette *view, const char *name);

/* The colour that lies `part` in `whole` of the way between two others. */
uint32_t vignette_mix(uint32_t from, uint32_t to, int part, int whole);
uint8_t vignette_sky_shade(const Vignette *view);
/* The colours of a band of sky, from 0 at the top to VIGNETTE_BANDS at the horizon. */
void vignette_palette(const Vignette *view, int band, uint32_t colours[4]);

/* Fills the canvas. `ground` is the first row of pixels of the ground, and starts a tile. Nothing stands
 * within `clearing` pixels of the middle. */
void vignette_draw(const Vignette *view, Picture *canvas, int ground, int clearing);
/* Adds stars or clouds to tiles that are still bare sky, so call it last. */
void vignette_decorate(const Vignette *view, Picture *canvas);

#endif
