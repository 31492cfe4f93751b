/* A picture of one number a pixel, and the filters that the steps of figure.h are made of. A mask is a plane
 * of 0 and 1. Windows are squares, `radius` pixels each way from the middle, and are cut short at the edges.
 */
#ifndef CONTENT_FIGURE_PLANE_H
#define CONTENT_FIGURE_PLANE_H

#include "base/picture.h"

typedef struct {
    Pool *memory; /* holds every plane that is made from this one */
    int width, height, size;
    float *at;
} Plane;

Plane plane_new(Pool *memory, int width, int height);
/* All 0. */
Plane plane_like(Plane model);
/* 0 outside. */
static inline float plane_get(Plane plane, int x, int y) {
    return x >= 0 && y >= 0 && x < plane.width && y < plane.height ? plane.at[y * plane.width + x] : 0;
}
float plane_sum(Plane plane);

Plane plane_mean(Plane plane, int radius);
/* The mean in which each pixel counts by its weight; 0 where none counts. */
Plane plane_weighted_mean(Plane plane, Plane weights, int radius);
Plane plane_dilate(Plane plane, int radius);
Plane plane_erode(Plane plane, int radius);
/* Fills in dark lines and gaps that are narrower than the window. */
Plane plane_close(Plane plane, int radius);

/* A connected part of a mask. Pixels that meet at a corner are not connected, unless `corners` says so. */
typedef struct {
    Rectangle box;
    int area;
    int on_edge; /* how many of its pixels lie on the edge of the picture */
    float x, y;  /* its centroid */
} Blob;

typedef struct {
    Blob *items;
    int count;
    int *of; /* by pixel: an index of `items`, or -1 */
} Blobs;

/* The parts of the mask that have that value. */
Blobs plane_blobs(Plane mask, float value, bool corners);
Plane plane_of_blob(Plane model, const Blobs *blobs, int blob);
/* With all that it encloses. */
Plane plane_fill_holes(Plane mask);
/* Worn down to lines one pixel wide. */
Plane plane_skeleton(Plane mask);
/* Of the pixels that are not 0; empty if there are none. */
Rectangle plane_bounds(Plane mask);

#endif
