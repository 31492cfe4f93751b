/* Finding places in a drawing for what a game puts there. Whatever is placed leaves every earlier place, and
 * every exit, within the player's reach. A call that fails changes nothing. */
#ifndef CONTENT_DRAWING_PLACEMENT_H
#define CONTENT_DRAWING_PLACEMENT_H

#include "content/drawing/drawing.h"

typedef struct {
    const Drawing *drawing;
    Mask walls;
    Mask reach;  /* where the player can stand */
    Mask needed; /* and must be able to */
    Mask taken;  /* tiles that nothing new may cover */
    Mask paths;  /* places on the shortest ways between exits */
    Rng random;
} Placement;

/* With every exit of the part open. */
Placement placement_of_part(const Drawing *drawing, const DrawnPart *part);
/* Works out `paths`, from `reach` and `needed`. */
void placement_trace_paths(Placement *placement);

/* Makes an exit's `gate` and `inside`, and moves its arrival there. */
bool placement_place_gate(Placement *placement, SceneExit *exit);
/* Stairs in the floor, nearer to that edge if `toward` is one. Sets all of the exit but its kind and gate. */
bool placement_find_stairs(Placement *placement, ExitKind toward, SceneExit *exit);
bool placement_find_floor(Placement *placement, TileRect *floor);
bool placement_find_spot(Placement *placement, SpotKind kind, SceneSpot *spot);
/* An actor at that very place. One that `vanishes` may come back while the player stands there. */
bool placement_place_actor(Placement *placement, TilePoint at, bool vanishes);
TilePoint placement_start(const Placement *placement);

/* Away from the trigger, for a player who stands beside it. */
GbsDirection placement_facing(Rectangle trigger, TilePoint arrival);

#endif
