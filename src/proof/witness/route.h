/* A witness as the user gets it: buttons from power-on, and the same in words. */
#ifndef PROOF_WITNESS_ROUTE_H
#define PROOF_WITNESS_ROUTE_H

#include "cartwright/inputs.h"
#include "gbs/model/model.h"

/* One stay in a scene. */
typedef struct {
    const GbsScene *scene;
    unsigned frames, steps;
    bool known;          /* the route has been here before */
    const char *actions; /* in words: "Talk to Sage (sets Lamp). Leave by the east edge." */
} ProofVisit;

/* A way through the game from power-on, played to its end on the ROM. */
typedef struct {
    cw_inputs *inputs;
    const char *words; /* one numbered line for each visit */
    ProofVisit *visits;
    int visit_count;
    unsigned frames, steps;
    unsigned backtrack_frames; /* spent walking in scenes that were visited before */
} ProofRoute;

#endif
