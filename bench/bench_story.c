/* How much default games say, and how much of it any two of them share. Games are unrelated if they differ in
 * plot, treasure and villain. */
#include "generate/generator.h"
#include "generate/output/output.h"
#include "support/game_audit.h"

#include <stdio.h>

enum { GAMES = 48, PARTS = 3 };

static int count_parts_in_common(const StoryPremise *one, const StoryPremise *other) {
    return (one->plot == other->plot) + g_str_equal(one->id, other->id) +
           g_str_equal(one->villain->kind, other->villain->kind);
}

static bool tell_the_same(const Game *one, const Game *other) {
    return g_str_equal(one->cast->premise->villain->kind, other->cast->premise->villain->kind) &&
           g_str_equal(one->blueprint->motive, other->blueprint->motive) &&
           g_str_equal(one->blueprint->regions[0].look, other->blueprint->regions[0].look);
}

int main(void) {
    cw_error error;
    cw_generator *generator = cw_generator_new(NULL, &error);
    Game *games[GAMES] = {0};
    guint fewest = G_MAXUINT, total = 0;
    double most[PARTS + 1] = {0}, sum[PARTS + 1] = {0};
    int made = 0, pairs[PARTS + 1] = {0}, alike = 0;
    for (; generator && made < GAMES && (games[made] = cw_generate(generator, (uint64_t)made + 1, &error));
         made++) {
        g_autoptr(GHashTable) boxes = output_text_boxes(games[made]->project);
        fewest = MIN(fewest, g_hash_table_size(boxes));
        total += g_hash_table_size(boxes);
        for (int other = 0; other < made; other++) {
            int common = count_parts_in_common(games[made]->cast->premise, games[other]->cast->premise);
            double shared = 100 * audit_shared_boxes(games[made], games[other]);
            most[common] = MAX(most[common], shared);
            sum[common] += shared;
            pairs[common]++;
            alike += tell_the_same(games[made], games[other]);
        }
    }
    if (made == GAMES)
        printf("Seeds 1 to %d\nDifferent text boxes: fewest %u, mean %u\n"
               "Pairs with the same villain, motive and first region: %d of %d\n",
               GAMES, fewest, total / GAMES, alike, GAMES * (GAMES - 1) / 2);
    else
        fprintf(stderr, "%s\n", error.message);
    for (int common = 0; made == GAMES && common <= PARTS; common++)
        if (pairs[common] > 0)
            printf("%4d pairs with %d of plot, treasure and villain in common share %.1f%%, and at most "
                   "%.1f%%\n",
                   pairs[common], common, sum[common] / pairs[common], most[common]);
    for (int i = 0; i < made; i++)
        cw_game_free(games[i]);
    cw_generator_free(generator);
    return made < GAMES;
}
