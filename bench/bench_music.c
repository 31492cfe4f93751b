/* How often two seeds give a mood's song the same form, or the same figure under its theme. */
#include "content/music/score.h"

#include <glib.h>
#include <stdio.h>

enum { SEEDS = 100, PARTS = 4 };

int main(void) {
    static const char *const MOODS[] = {"title", "battle", "boss",  "villain", "lair",   "ending", "forest",
                                        "town",  "coast",  "caves", "sewer",   "temple", "ruins"};
    double same[PARTS] = {0}, all = 0, pairs = 0;
    for (size_t mood = 0; mood < G_N_ELEMENTS(MOODS); mood++) {
        const char *parts[SEEDS][PARTS];
        for (int seed = 0; seed < SEEDS; seed++) {
            Score song;
            score_compose(&song, (uint64_t)seed + 1, MOODS[mood], 0);
            const Accompaniment *theme = &song.accompaniments[SECTION_THEME];
            parts[seed][0] = theme->harmony, parts[seed][1] = theme->bass;
            parts[seed][2] = theme->drums, parts[seed][3] = song.form;
            for (int other = 0; other < seed; other++, pairs++) {
                int alike = 0;
                for (int part = 0; part < PARTS; part++) {
                    bool is_same = g_strcmp0(parts[seed][part], parts[other][part]) == 0;
                    same[part] += is_same;
                    alike += is_same;
                }
                all += alike == PARTS;
            }
        }
    }
    printf("Pairs of seeds 1 to %d with the same harmony %.0f%%, bass %.0f%%, drums %.0f%%, form %.0f%%, all "
           "four %.1f%%\n",
           SEEDS, 100 * same[0] / pairs, 100 * same[1] / pairs, 100 * same[2] / pairs, 100 * same[3] / pairs,
           100 * all / pairs);
    return 0;
}
