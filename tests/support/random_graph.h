/* Mission graphs such as somebody else's generator might make. Nothing here uses cmocka. */
#ifndef SUPPORT_RANDOM_GRAPH_H
#define SUPPORT_RANDOM_GRAPH_H

#include "generate/output/game.h"

/* A blueprint of only rooms, links and keys, which no player can get stuck in: a tree, a chain, a star, a
 * grid or a tangle, with gates, small keys and one-way links. The caller frees it. */
json_t *random_graph(uint64_t seed, int rooms);

/* Whether the project's own exits are just the graph's links: each in its directions, and with its gate. */
bool random_graph_is_kept(json_t *graph, const Game *game, cw_error *error);

#endif
