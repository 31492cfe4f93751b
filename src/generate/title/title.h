/* The pictures that frame a game: logo, title, battles, ending and box art.
 *
 * A screen is 160 by 144 pixels with at most 192 distinct tiles, whatever the title. Everything lives in
 * the pool. */
#ifndef GENERATE_TITLE_TITLE_H
#define GENERATE_TITLE_TITLE_H

#include "base/image.h"
#include "generate/story/story.h"

enum { SCREEN_COLUMNS = 20, SCREEN_ROWS = 18, SCREEN_MOST_TILES = 192, SCREEN_MOST_PALETTES = 7 };

typedef struct {
    picture picture;
    uint32_t palettes[SCREEN_MOST_PALETTES][4];
    int palette_count;
    char tile_palettes[SCREEN_COLUMNS * SCREEN_ROWS + 1]; /* The text of cwTilePalettes. */
} title_screen;

typedef struct {
    title_screen logo;
    title_screen title;  /* "Press Start" is in the bottom four rows, where a menu covers it. */
    title_screen ending; /* Text boxes hide only its thanks and the seed. */
    /* Tiles on which actors look right: on the title, the hero; on the ending, the hero, the MacGuffin, the
     * villain and the mentor. */
    struct {
        int x, y;
    } title_hero, ending_cast[4];
    const char *font_credit; /* "Lobster by Pablo Impallari" */
} title_screens;

bool title_make(pool *memory, const story_premise *premise, uint64_t seed, title_screens *screens,
                cw_error *error);
bool title_cover(pool *memory, const story_premise *premise, uint64_t seed, image *cover, cw_error *error);

/* Stands a foe's portrait, with a palette of its own, in the 64 by 64 pixels at (48, 24) of a backdrop. */
void title_add_foe(title_screen *backdrop, const story_thing *foe);

int title_count_tiles(const picture *screen);

#endif
