/* Splits an untracked walker's range, after a script or a step has changed what is in its way. See
 * wanderers.h. */
#ifndef PROOF_PROGRAM_RANGES_H
#define PROOF_PROGRAM_RANGES_H

#include "proof/program/room.h"

/* Adds to `parts`, an array of Tiles, each piece of the range from which the walker can get to the same
 * stretch with room. Returns the other tiles that it may be on, where it has to be tracked. */
Tiles ranges_split(Machine *machine, int body, bool is_pinned, GArray *parts);

/* Where a body may be wedged with an untracked walker, by an actor that has been moved. */
Tiles ranges_near_landings(const Machine *machine);

#endif
