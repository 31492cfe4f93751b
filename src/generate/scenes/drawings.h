/* Rooms that are played by imported scenes (see content/drawing/drawing.h). */
#ifndef GENERATE_SCENES_DRAWINGS_H
#define GENERATE_SCENES_DRAWINGS_H

#include "content/drawing/invoke.h"
#include "generate/scenes/needs.h"

/* Or NULL. */
const Drawing *drawings_find(const Library *library, const char *name);
/* Whether a region is all drawings, none of which has the floor for a puzzle. */
bool drawings_lack_floor(const Library *library, const Region *region);
/* Whether a region has only imported scenes and no tileset of their art, so that a board would be a stranger.
 */
bool drawings_are_all(const Library *library, const Region *region);
/* Whether a region has imported scenes, and a tileset of their art. */
bool drawings_lend_tiles(const Library *library, const Region *region);
bool drawings_serve(const Drawing *drawing, const Region *region);
/* Whether a region has templates of its own besides. */
bool drawings_are_mixed_in(const Library *library, const Region *region);
DrawingRequest drawings_request(const SceneSource *source, int index);

/* fitting.c: gives drawings to some of the rooms that have no template, or to none. */
void drawings_choose(const SceneSource *source);

/* Whether the room's drawing has space for it. */
bool drawings_fit(const SceneSource *source, int room);
/* Leaves `made` as it is unless the room has a drawing that fits. */
void drawings_make(Pool *memory, const SceneSource *source, int index, RoomScene *made);
/* Whether a room that no drawing plays must meet that link with stairs, whatever the layout says. */
bool drawings_want_stairs(const Blueprint *blueprint, const RoomScene *scenes, int room, int link);
/* Adds the drawings' own actors and scripts, after the game's. Returns how many variables those take. */
int drawings_add_residents(const Blueprint *blueprint, const RoomScene *scenes, GbsProject *project);

#endif
