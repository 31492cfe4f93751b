/* Block puzzles. Blocks never leave the floor, and the player can walk all the way round it. A push moves a
 * block one cell or, if the puzzle slides, as far as it will go. The plates are put where a search has taken
 * the blocks, so every puzzle can be solved; and no pushing can shut the player in. */
#ifndef GENERATE_CHALLENGES_BLOCKS_MAKER_H
#define GENERATE_CHALLENGES_BLOCKS_MAKER_H

#include "base/rng.h"

enum { BLOCKS_MOST_CELLS = 36, BLOCKS_COUNT = 2, BLOCKS_MOST_PILLARS = 3, BLOCKS_MOST_PUSHES = 9 };

typedef struct {
    int block;
    int dx, dy;
} BlockPush;

/* A cell is y * width + x. Either block may end on either plate. */
typedef struct {
    int width, height;
    bool slides;
    int blocks[BLOCKS_COUNT], plates[BLOCKS_COUNT];
    int pillars[BLOCKS_MOST_PILLARS], pillar_count;
    BlockPush solution[BLOCKS_MOST_PUSHES]; /* a shortest one */
    int push_count;
} BlockPuzzle;

/* The floor is at least 3 by 3 and at most BLOCKS_MOST_CELLS. The solution has as near to `pushes` pushes as
 * could be found, and at least 2. */
BlockPuzzle blocks_make(Rng *random, int width, int height, bool slides, int pillars, int pushes);

#endif
