/* What a game tells its maker. cartwright/generate.h has the rest: the metrics, and the files as a set. */
#ifndef GENERATE_OUTPUT_OUTPUT_H
#define GENERATE_OUTPUT_OUTPUT_H

#include "base/image.h"
#include "cartwright/emu.h"
#include "generate/output/game.h"

/* spoiler.md: the order of progress, a walkthrough and the side quests. */
cw_buffer output_spoiler(const Game *game);
/* map.png, with keys and their gates numbered alike. */
Image output_map(Pool *memory, const Game *game);
/* A set of every different text box, as strings of the project. The caller frees it. */
GHashTable *output_text_boxes(const GbsProject *project);

static inline double output_seconds(unsigned frames) {
    return (double)frames * CW_FRAME_CLOCKS / CW_CLOCK_RATE;
}

/* The frame of the solution in which the player gets a key that is kept; or NONE. */
int output_first_tool_frame(const Game *game);

/* borrowed.c: adds warnings that say what a game made with packs-only took from the built-in packs. */
void output_tell_borrowed(const Game *game);

#endif
