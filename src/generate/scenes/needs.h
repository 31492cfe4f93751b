/* What a room asks of its picture, whether that comes from a template or from an imported scene. */
#ifndef GENERATE_SCENES_NEEDS_H
#define GENERATE_SCENES_NEEDS_H

#include "generate/scenes/scenes.h"

Purpose needs_purpose(const SceneSource *source, int index);
void needs_spots(const Blueprint *blueprint, int room, int spots[SPOT_KIND_COUNT]);
/* The exit that the layout gives a link in one of its rooms. */
ExitKind needs_exit(const Blueprint *blueprint, int room, const Link *link);
/* The edge by which the player first goes from the room into another region, or NULL. */
const Link *needs_border(const SceneSource *source, int room);

#endif
