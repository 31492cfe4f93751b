/* Makes random mission graphs into games: each must keep its links and gates, pass the lint, be proved, be
 * won on the ROM, and come out the same from its whole blueprint. Arguments: how many (500), and the first
 * seed (1). */
#include "generate/generator.h"
#include "support/game_audit.h"
#include "support/random_graph.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Most graphs are of a size that people make, and one in ten is of any size. */
static int rooms_for(uint64_t seed) {
    Rng random = rng_stream(seed, "rooms");
    return seed % 101 < 2 ? BLUEPRINT_MOST_ROOMS
                          : rng_between(&random, 2, rng_percent(&random, 10) ? BLUEPRINT_MOST_ROOMS : 60);
}

int main(int argc, char **argv) {
    int count = argc > 1 ? atoi(argv[1]) : 500, first = argc > 2 ? atoi(argv[2]) : 1;
    int passed = 0, rooms = 0, passages = 0, links = 0, edges = 0;
    double slowest = 0;
    g_autoptr(cw_generator) generator = cw_generator_new(NULL, NULL);
    for (int seed = first; seed < first + count; seed++) {
        cw_error error;
        int size = rooms_for((uint64_t)seed);
        g_autoptr(json_t) graph = random_graph((uint64_t)seed, size);
        if (count == 1)
            json_dumpf(graph, stdout, 0);
        g_autoptr(Blueprint) given = blueprint_from_json(graph, NULL, &error);
        clock_t began = clock();
        g_autoptr(cw_game) game = given ? cw_generate_from(generator, given, &error) : NULL;
        bool is_proved = game && audit_proved(game, &error);
        slowest = MAX(slowest, (double)(clock() - began) / CLOCKS_PER_SEC);
        if (!is_proved || !random_graph_is_kept(graph, game, &error) || !audit_lint(game, &error) ||
            !audit_win(game, &error) || !audit_remade(generator, game, &error)) {
            printf("seed %d, %d rooms: %s\n", seed, size, error.message);
            fflush(stdout);
            continue;
        }
        passed++;
        rooms += size;
        passages += game->blueprint->room_count - size;
        links += (int)json_array_size(json_object_get(graph, "links"));
        for (int i = 0; i < (int)json_array_size(json_object_get(graph, "links")); i++)
            edges += game->blueprint->links[i].way == WAY_EDGE;
    }
    printf("%d of %d graphs pass. Their %d rooms needed %d passages, and %d of their %d links are edges.\n"
           "The slowest took %.1f s to make and prove.\n",
           passed, count, rooms, passages, edges, links, slowest);
    return passed != count;
}
