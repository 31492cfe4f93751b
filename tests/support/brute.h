/* A brute-force search, to hold the proof against. It shares only the engine with it: every state is stored
 * whole, with all its variables, its save and its wanderers, and every instruction is run. Its one short cut
 * is to take the tiles that a player can walk between as one state, where nothing else moves. */
#ifndef SUPPORT_BRUTE_H
#define SUPPORT_BRUTE_H

#include "compile/compile.h"

typedef enum { BRUTE_WINNABLE, BRUTE_GOAL_UNREACHABLE, BRUTE_SOFTLOCK, BRUTE_TOO_BIG } BruteVerdict;

typedef struct {
    BruteVerdict verdict;
    size_t states;
    bool *scenes;      /* whether each was reached before the goal */
    GHashTable *texts; /* the GbsEvent of each that was shown */
} Brute;

/* The result is freed with `memory`. */
Brute brute_search(Pool *memory, const CompiledGame *game, int goal, size_t most_states);

#endif
