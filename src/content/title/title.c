#include "content/title/title.h"

#include "content/title/lettering.h"
#include "content/title/typeface.h"
#include "content/title/vignette.h"

#include <inttypes.h>
#include <string.h>

enum { TILE = VIGNETTE_TILE, WIDTH = GBS_SCREEN_COLUMNS * TILE, HEIGHT = GBS_SCREEN_ROWS * TILE };
enum { TITLE_GROUND_ROW = 14, PROMPT_ROW = 16, ENDING_GROUND_ROW = 12, TITLE_TOP = 4, TITLE_HEIGHT = 68 };

int title_count_tiles(const Picture *screen) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int top = 0; top < screen->height; top += TILE) {
        for (int left = 0; left < screen->width; left += TILE) {
            char *tile = g_malloc0(TILE * TILE + 1);
            for (int i = 0; i < TILE * TILE; i++)
                tile[i] = (char)('0' + picture_get(screen, left + i % TILE, top + i / TILE));
            g_hash_table_add(seen, tile);
        }
    }
    return (int)g_hash_table_size(seen);
}

static void draw_centred(Picture *canvas, int y, Picture source) {
    picture_draw(canvas, (canvas->width - source.width) / 2, y, &source, false);
}

/* The sky's colour changes in bands down to `horizon_row`, which costs palettes and no tiles. */
static TitleScreen new_screen(Pool *memory, const Vignette *view, int horizon_row) {
    TitleScreen screen = {.picture = picture_new(memory, WIDTH, HEIGHT, SHADE_BLACK),
                          .palette_count = VIGNETTE_BANDS + 1};
    for (int band = 0; band <= VIGNETTE_BANDS; band++)
        vignette_palette(view, band, screen.palettes[band]);
    for (int row = 0; row < GBS_SCREEN_ROWS; row++)
        memset(&screen.tile_palettes[row * GBS_SCREEN_COLUMNS],
               '0' + MIN(row * VIGNETTE_BANDS / horizon_row, VIGNETTE_BANDS), GBS_SCREEN_COLUMNS);
    return screen;
}

static TitleScreen make_logo(Pool *memory, Pool *scratch, const Vignette *view, Font *face) {
    TitleScreen screen = {
        .picture = picture_new(memory, WIDTH, HEIGHT, SHADE_DARK),
        .palettes = {{0xFFF8E0, 0xF0B050, 0x305870, 0x101828}},
        .palette_count = 1,
    };
    memset(screen.tile_palettes, '0', GBS_SCREEN_COLUMNS * GBS_SCREEN_ROWS);
    draw_centred(&screen.picture, 24, *vignette_part(view, "wheel"));
    draw_centred(&screen.picture, 80, lettering_plain(scratch, "made with", SHADE_LIGHT));
    draw_centred(&screen.picture, 92,
                 lettering_title(scratch, face, "Cartwright", (LetteringStyle){136, 32, SHADE_WHITE}));
    return screen;
}

static TitleScreen make_title(Pool *memory, Pool *scratch, const Vignette *view, Font *face,
                              const char *text) {
    TitleScreen screen = new_screen(memory, view, TITLE_GROUND_ROW - 5);
    Picture prompt = lettering_plain(scratch, "Press Start", SHADE_WHITE);
    LetteringStyle style = {WIDTH - TILE, TITLE_HEIGHT, view->mood->night ? SHADE_LIGHT : SHADE_WHITE};
    /* This ends: by the time that the lettering is 32 pixels high, the tiles are far under the limit. */
    do {
        vignette_draw(view, &screen.picture, TITLE_GROUND_ROW * TILE, 3 * TILE);
        draw_centred(&screen.picture, PROMPT_ROW * TILE, prompt);
        Picture letters = lettering_title(scratch, face, text, style);
        draw_centred(&screen.picture, TITLE_TOP + (TITLE_HEIGHT - letters.height) / 2, letters);
        vignette_decorate(view, &screen.picture);
        style.width -= 6;
        style.height -= 3;
    } while (title_count_tiles(&screen.picture) > GBS_MAX_TILES);
    return screen;
}

static TitleScreen make_ending(Pool *memory, Pool *scratch, const Vignette *view, Font *face, uint64_t seed) {
    TitleScreen screen = new_screen(memory, view, ENDING_GROUND_ROW - 5);
    vignette_draw(view, &screen.picture, ENDING_GROUND_ROW * TILE, 6 * TILE);
    const Picture *bunting = vignette_part(view, "bunting");
    for (int x = 0; x < WIDTH; x += bunting->width)
        picture_draw(&screen.picture, x, 0, bunting, false);
    draw_centred(&screen.picture, (ENDING_GROUND_ROW - 6) * TILE, *vignette_part(view, "radiance"));
    draw_centred(&screen.picture, 14 * TILE, lettering_plain(scratch, "Thanks for playing", SHADE_WHITE));
    const char *number = pool_printf(scratch, "%" PRIu64, seed);
    number = strlen(number) + strlen("Seed ") <= GBS_SCREEN_COLUMNS ? pool_printf(scratch, "Seed %s", number)
                                                                    : number;
    draw_centred(&screen.picture, 16 * TILE, lettering_plain(scratch, number, SHADE_LIGHT));
    draw_centred(&screen.picture, 14,
                 lettering_title(scratch, face, "The End", (LetteringStyle){120, 32, SHADE_WHITE}));
    vignette_decorate(view, &screen.picture);
    return screen;
}

bool title_make(Pool *memory, const StoryPremise *premise, uint64_t seed, TitleScreens *screens,
                cw_error *error) {
    g_autoptr(Pool) scratch = pool_new();
    const char *text = NULL;
    Font *face = typeface_choose(scratch, premise, seed, &text, error);
    Font *logo_face = face ? font_open(scratch, FONT_OF_LOGO, error) : NULL;
    if (!logo_face)
        return false;
    Vignette view = vignette_choose(scratch, seed, premise->home, false);
    Vignette morning = vignette_choose(scratch, seed, premise->home, true);
    *screens = (TitleScreens){
        .title_hero = {9, TITLE_GROUND_ROW - 1},
        .ending_cast = {{7, ENDING_GROUND_ROW - 1},
                        {9, ENDING_GROUND_ROW - 3},
                        {11, ENDING_GROUND_ROW - 1},
                        {4, ENDING_GROUND_ROW - 1}},
        .font_credit = font_credit(face),
    };
    screens->logo = make_logo(memory, scratch, &view, logo_face);
    screens->title = make_title(memory, scratch, &view, face, text);
    screens->ending = make_ending(memory, scratch, &morning, face, seed);
    return true;
}
