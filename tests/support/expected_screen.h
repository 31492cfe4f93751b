/* What a monochrome Game Boy should show for a state of the rules, drawn from the project's own pictures. It
 * shares no code with the engine's drawing. */
#ifndef SUPPORT_EXPECTED_SCREEN_H
#define SUPPORT_EXPECTED_SCREEN_H

#include "compile/compile.h"
#include "engine/world/state.h"

/* For a still screen with no fade, shake, emote, avatar or trial. `player` is the sheet that the player
 * wears. */
Picture expected_screen(Pool *memory, const GbsProject *project, const CompiledGame *game,
                        const WorldState *state, const GbsAsset *player);

/* How many of the 160 by 144 shades differ from the picture. */
int screen_differences(const Picture *expected, const uint8_t *shades);

#endif
