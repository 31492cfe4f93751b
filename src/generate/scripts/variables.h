/* The global variables of a game, as ids. Scripts refer to one another's, so these come before any script.
 * Arrays are indexed as the blueprint's lists are. */
#ifndef GENERATE_SCRIPTS_VARIABLES_H
#define GENERATE_SCRIPTS_VARIABLES_H

#include "blueprint/wares.h"
#include "generate/cast/cast.h"
#include "generate/scenes/scenes.h"
#include "mechanics/script/board_script.h"

typedef struct {
    const char **found;  /* by key */
    const char **held;   /* by key: how many of its kind are in the bag; for a lone key that lasts, `found` */
    const char **opened; /* by link; NULL without a lock */
    const char **clue;   /* by challenge: its answer was read or its item found; or NULL */
    const char **solved; /* by challenge */
    const char **done;   /* by actor; NULL for one who remembers nothing */
    const char **played; /* by the plot's beat; beats that are played together share one */
    const char *flags[PLOT_MOST_FLAGS], *restored; /* the plot's; NULL for what it does not have */
    const char *hearts, *health;           /* the most that the hero can have, and those that are left */
    const char *foe_hearts, *turn, *uses;  /* in a battle */
    const char *coins, *owned[WARE_COUNT]; /* NULL for what the game does not have */
    const char *puzzle_state;              /* of the chimes in the room */
    const BoardVariables *board;           /* this and the next are NULL in a game with no board */
    const char *hints;
    const char **switched_on; /* by dungeon */
    const char *boss_round, *boss_lane, *boss_lured;
    const char *choice, *scratch[3];
} Variables;

const Variables *variables_new(Pool *memory, const Blueprint *blueprint, const Cast *cast,
                               const RoomScene *scenes, GbsProject *project);
/* One more, for a script's own use. */
G_GNUC_PRINTF(2, 3) const char *variables_add(GbsProject *project, const char *format, ...);

const StoryThing *variables_ware(const Cast *cast, Ware ware);

#endif
