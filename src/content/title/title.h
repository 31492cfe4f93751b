/* The pictures that frame a game: logo, title, battles, ending and box art.
 *
 * A screen is 160 by 144 pixels with at most GBS_MAX_TILES distinct tiles, whatever the title. Everything
 * lives in the pool. */
#ifndef CONTENT_TITLE_TITLE_H
#define CONTENT_TITLE_TITLE_H

#include "base/image.h"
#include "content/text/story.h"
#include "gbs/model/versions.h"

typedef struct {
    Picture picture;
    uint32_t palettes[GBS_MAX_PALETTES][4];
    int palette_count;
    char tile_palettes[GBS_SCREEN_COLUMNS * GBS_SCREEN_ROWS + 1]; /* The text of cwTilePalettes. */
} TitleScreen;

typedef struct {
    TitleScreen logo;
    TitleScreen title;  /* "Press Start" is in the bottom four rows, where a menu covers it. */
    TitleScreen ending; /* Text boxes hide only its thanks and the seed. */
    /* Tiles on which actors look right: on the title, the hero; on the ending, the hero, the MacGuffin, the
     * villain and the mentor. */
    struct {
        int x, y;
    } title_hero, ending_cast[4];
    const char *font_credit; /* "Lobster by Pablo Impallari" */
} TitleScreens;

bool title_make(Pool *memory, const StoryPremise *premise, uint64_t seed, TitleScreens *screens,
                cw_error *error);
/* `four_shades` is for a cover that will be recoloured, and so cannot have a graded sky. */
bool title_cover(Pool *memory, const StoryPremise *premise, uint64_t seed, bool four_shades, Image *cover,
                 cw_error *error);

typedef enum { FOE_READY, FOE_WINDUP, FOE_HURT, FOE_GONE } FoePose;

/* foe.c: stands a foe's portrait, with a palette of its own, about the 64 by 64 pixels at (48, 24) of a
 * backdrop. The second of a pair stands to the right. */
void title_add_foe(TitleScreen *backdrop, const StoryThing *foe, FoePose pose, bool is_pair);

int title_count_tiles(const Picture *screen);

#endif
