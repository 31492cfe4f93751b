/* The second stage: puts the mission graph on a grid. What has a place and a way already keeps it, so a room
 * or link that is added to a finished map disturbs little else. */
#ifndef GENERATE_LAYOUT_LAYOUT_H
#define GENERATE_LAYOUT_LAYOUT_H

#include "blueprint/grid.h"
#include "generate/plan/plan.h"

/* What one scene has space for. A portal is a door or stairs. */
enum { ROOM_MOST_PORTALS = 2, ROOM_MOST_BARRIERS = 2 };
enum { SCREEN_CELLS_ACROSS = 10, SCREEN_CELLS_DOWN = 9 };

/* positions.c: gives a place to every room but the dead ends that are to be interiors. */
bool layout_place_rooms(Blueprint *blueprint, int town, cw_error *error);
/* ways.c: gives every link a way, with passages where a room has too many; and places the interiors. */
bool layout_join_rooms(Blueprint *blueprint, const Progression *progression, int town, cw_error *error);
/* sizes.c */
bool layout_size_rooms(Blueprint *blueprint, const Progression *progression, cw_error *error);
/* kinds.c: the first before the challenges are chosen, and the second, which leaves no room without a kind,
 * after. */
void layout_build_houses(Blueprint *blueprint, int town);
void layout_choose_landmarks(Blueprint *blueprint, const Progression *progression);

#endif
