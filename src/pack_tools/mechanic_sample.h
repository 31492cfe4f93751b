/* Sample rooms of a mechanic, as `pack check` tries them and `pack preview` draws them. */
#ifndef PACK_TOOLS_MECHANIC_SAMPLE_H
#define PACK_TOOLS_MECHANIC_SAMPLE_H

#include "base/image.h"
#include "content/template/scenery.h"
#include "mechanics/solve/make.h"

typedef struct {
    Board board;
    Solution solution; /* its verdict says whether there is a board */
    SceneRequest request;
} MechanicSample;

/* A room of `rules`, as mechanic_combine gives them. The seed picks its region, and whether it has a second
 * exit. False if the library has no region to draw it in. */
bool mechanic_sample(const Library *library, Solver *solver, const Mechanic *rules, int level, uint64_t seed,
                     MechanicSample *sample);
/* One screen, at the top left. */
void mechanic_sample_draw(Image *canvas, const MechanicSample *sample, bool monochrome, bool shows_solution);

#endif
