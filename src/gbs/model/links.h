/* The ways from scene to scene that a project's scripts hold. */
#ifndef GBS_MODEL_LINKS_H
#define GBS_MODEL_LINKS_H

#include "gbs/model/walk.h"

typedef struct {
    GbsPlace place;         /* of the SWITCH_SCENE, without a `parent` */
    const GbsScene *target; /* NULL if there is no such scene */
    bool placed;            /* whether x and y are known before the game runs */
    int x, y;
    bool deferred; /* it is in an input or timer script, so it is not tied to its owner's place */
} GbsLink;

typedef struct {
    GbsLink *items; /* in the order of their scenes */
    int count;
} GbsLinks;

/* Those inside custom scripts are listed for each script that calls them. */
GbsLinks gbs_links(Pool *memory, const GbsProject *project);

#endif
