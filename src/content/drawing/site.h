/* Finding places in a drawing for what a game puts there. Whatever is placed leaves every earlier place, and
 * every exit, within the player's reach. A call that fails changes nothing. */
#ifndef CONTENT_DRAWING_SITE_H
#define CONTENT_DRAWING_SITE_H

#include "content/drawing/drawing.h"

typedef struct {
    const Drawing *drawing;
    Mask walls;
    Mask reach;  /* where the player can stand */
    Mask needed; /* and must be able to */
    Mask taken;  /* tiles that nothing new may cover */
    Mask paths;  /* places on the shortest ways between exits */
    Rng random;
} Site;

/* With every exit of the part open. */
Site site_of_part(const Drawing *drawing, const DrawnPart *part);
/* Works out `paths`, from `reach` and `needed`. */
void site_trace_paths(Site *site);

/* Makes an exit's `gate` and `inside`, and moves its arrival there. */
bool site_place_gate(Site *site, SceneExit *exit);
/* Stairs in the floor, nearer to that edge if `toward` is one. Sets all of the exit but its kind and gate. */
bool site_find_stairs(Site *site, ExitKind toward, SceneExit *exit);
bool site_find_floor(Site *site, TileRect *floor);
bool site_find_spot(Site *site, SpotKind kind, SceneSpot *spot);
/* An actor at that very place. One that `vanishes` may come back while the player stands there. */
bool site_place_actor(Site *site, TilePoint at, bool vanishes);
TilePoint site_start(const Site *site);

/* Away from the trigger, for a player who stands beside it. */
GbsDirection site_facing(Rectangle trigger, TilePoint arrival);

#endif
