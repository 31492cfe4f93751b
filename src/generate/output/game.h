/* A finished game: what each stage made. Nothing but the outputs and the tests looks at them together. */
#ifndef GENERATE_OUTPUT_GAME_H
#define GENERATE_OUTPUT_GAME_H

#include "cartwright/generate.h"
#include "generate/challenges/challenges.h"
#include "proof/proof.h"

typedef struct cw_game {
    Pool *memory;
    const Library *library;
    Blueprint *blueprint;
    const Progression *progression;
    const Cast *cast;
    Screens screens;
    const RoomScene *scenes;
    GbsScene *const *twins; /* by room: its scene under the blight, or NULL */
    const Variables *variables;
    const char *const *solutions; /* by challenge, in words */
    int imported_variables;       /* that imported scenes' scripts have added */
    GbsProject *project;
    cw_rom *rom;
    Proof *proof; /* NULL until it is asked for */
} Game;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_game, cw_game_free)

#endif
