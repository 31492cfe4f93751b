/* Finds a game in play among the places of a finished search. */
#ifndef PROOF_WITNESS_LOCATE_H
#define PROOF_WITNESS_LOCATE_H

#include "proof/witness/path.h"

/* Whether the player, the scene stack and the wanderers stand as a place has them. */
bool place_fits_poses(const Search *search, const Place *place, const WorldState *state);

typedef struct Locator Locator;

/* Freed with the search. */
Locator *locator_new(Pathfinder *pathfinder);

/* The position of a game in which the player is free. False if the search never got there. */
bool locator_find(Locator *locator, const World *world, Position *position);

#endif
