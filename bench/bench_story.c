/* How much default games say, and how much of it any two of them share. */
#include "generate/generator.h"
#include "generate/output/output.h"
#include "support/game_audit.h"

#include <stdio.h>

enum { GAMES = 48 };

int main(void) {
    cw_error error;
    cw_generator *generator = cw_generator_new(NULL, &error);
    Game *games[GAMES] = {0};
    guint fewest = G_MAXUINT, total = 0;
    double most_shared[2] = {0};
    int made = 0;
    for (; generator && made < GAMES && (games[made] = cw_generate(generator, (uint64_t)made + 1, &error));
         made++) {
        g_autoptr(GHashTable) boxes = output_text_boxes(games[made]->project);
        fewest = MIN(fewest, g_hash_table_size(boxes));
        total += g_hash_table_size(boxes);
        for (int other = 0; other < made; other++) {
            bool same = g_str_equal(games[made]->cast->premise->id, games[other]->cast->premise->id);
            double shared = audit_shared_boxes(games[made], games[other]);
            most_shared[same] = MAX(most_shared[same], shared);
        }
    }
    if (made == GAMES)
        printf("Seeds 1 to %d\nDifferent text boxes: fewest %u, mean %u\n"
               "Most shared by any pair: %.1f%% with different premises, %.1f%% with the same\n",
               GAMES, fewest, total / GAMES, 100 * most_shared[false], 100 * most_shared[true]);
    else
        fprintf(stderr, "%s\n", error.message);
    for (int i = 0; i < made; i++)
        cw_game_free(games[i]);
    cw_generator_free(generator);
    return made < GAMES;
}
