/* How many sprites any two default games share, how full their rooms are, and how many of those move. */
#include "generate/generator.h"
#include "support/liveliness.h"

#include <stdio.h>

enum { GAMES = 48 };

int main(void) {
    cw_error error;
    cw_generator *generator = cw_generator_new(NULL, &error);
    Game *games[GAMES] = {0};
    double shared = 0, most_shared = 0, lonely = 0, most_lonely = 0, moving = 0;
    int made = 0, pairs = 0;
    for (; generator && made < GAMES && (games[made] = cw_generate(generator, (uint64_t)made + 1, &error));
         made++) {
        const Game *game = games[made];
        lonely += liveliness_lonely_rooms(game);
        most_lonely = MAX(most_lonely, liveliness_lonely_rooms(game));
        for (int room = 0; room < game->blueprint->room_count; room++)
            moving += (double)(game->scenes[room].scenery->motion.count > 0) / game->blueprint->room_count;
        for (int other = 0; other < made; other++, pairs++) {
            double share = liveliness_shared_sprites(game, games[other]);
            shared += share;
            most_shared = MAX(most_shared, share);
        }
    }
    if (made == GAMES)
        printf("Seeds 1 to %d\nSprite sheets shared by a pair: mean %.1f%%, most %.1f%%\n"
               "Rooms with one actor or none: mean %.1f%%, most %.1f%%\nRooms with moving tiles: %.1f%%\n",
               GAMES, 100 * shared / pairs, 100 * most_shared, 100 * lonely / GAMES, 100 * most_lonely,
               100 * moving / GAMES);
    else
        fprintf(stderr, "%s\n", error.message);
    for (int i = 0; i < made; i++)
        cw_game_free(games[i]);
    cw_generator_free(generator);
    return made < GAMES;
}
