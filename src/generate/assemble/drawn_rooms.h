/* Rooms that are played by drawings (see drawn/drawing.h). */
#ifndef GENERATE_ASSEMBLE_DRAWN_ROOMS_H
#define GENERATE_ASSEMBLE_DRAWN_ROOMS_H

#include "generate/assemble/game.h"

typedef struct {
    Purpose purpose;
    int spots[SPOT_KIND_COUNT];
    bool puzzle;
} RoomNeeds;

/* Gives some rooms, or none, their `template`, `scenery` and `drawn`. `needs` is by room. */
void drawn_rooms_stage(Game *game, const RoomNeeds *needs);
/* Whether a room that no drawing plays must meet that link with stairs, whatever the plan says. */
bool drawn_rooms_want_stairs(const Game *game, int room, int link);
/* Adds the drawings' own actors and scripts, after the game's. */
void drawn_rooms_settle(Game *game);

/* Whether a region is all drawings, none of which has the floor for a puzzle. */
bool drawn_region_lacks_floor(const Library *library, const Region *region);

#endif
