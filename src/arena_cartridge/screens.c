#include "arena_cartridge/screens.h"

#include "arena/trial/event.h"
#include "compile/trial_look.h"
#include "content/text/pages.h"
#include "content/title/lettering.h"
#include "content/title/typeface.h"

#include <string.h>

enum { TILE = 8, WIDTH = GBS_SCREEN_COLUMNS * TILE, HEIGHT = GBS_SCREEN_ROWS * TILE };

/* Palettes 0 to 3 are those of the kinds. */
enum { PAPER = ARENA_KINDS, NIGHT, PALETTE_COUNT };
enum { PAPER_WHITE = 0xF8F8F0, NIGHT_SKY = 0x303868 };

static TitleScreen new_screen(Pool *memory, uint8_t shade, int palette) {
    static const uint32_t paper[] = {PAPER_WHITE, 0xC8D0E0, 0x6878A8, 0x181828};
    static const uint32_t night[] = {PAPER_WHITE, 0xF8C030, NIGHT_SKY, 0x101020};
    TitleScreen screen = {.picture = picture_new(memory, WIDTH, HEIGHT, shade),
                          .palette_count = PALETTE_COUNT};
    for (int kind = 0; kind < ARENA_KINDS; kind++) {
        memcpy(screen.palettes[kind], TRIAL_PALETTES[kind].colors, sizeof paper);
        /* Sprites have no dark shade, so on a tile it can be the colour around them. */
        screen.palettes[kind][SHADE_DARK] = NIGHT_SKY;
        screen.palettes[kind][SHADE_WHITE] = PAPER_WHITE;
    }
    memcpy(screen.palettes[PAPER], paper, sizeof paper);
    memcpy(screen.palettes[NIGHT], night, sizeof night);
    memset(screen.tile_palettes, '0' + palette, GBS_SCREEN_COLUMNS * GBS_SCREEN_ROWS);
    return screen;
}

static void colour_tiles(TitleScreen *screen, Rectangle tiles, int palette) {
    for (int row = tiles.y; row < tiles.y + tiles.height; row++)
        memset(&screen->tile_palettes[row * GBS_SCREEN_COLUMNS + tiles.x], '0' + palette,
               (size_t)tiles.width);
}

static void write_at(Pool *memory, TitleScreen *screen, int column, int row, const char *text,
                     uint8_t shade) {
    Picture line = lettering_plain(memory, text, shade);
    picture_draw(&screen->picture, column * TILE, row * TILE, &line, false);
}

static Picture icon_of(Pool *memory, int kind) {
    if (kind == ARENA_PLAYER)
        return *trial_picture(memory, "player_icon");
    return picture_crop(memory, trial_picture(memory, rule_kind_names[kind]),
                        (Rectangle){TILE / 2, TILE / 2, TILE, TILE});
}

static void draw_icon(TitleScreen *screen, const Picture *icon, int palette, int column, int row, int zoom) {
    for (int y = 0; y < TILE * zoom; y++)
        for (int x = 0; x < TILE * zoom; x++)
            if (picture_get(icon, x / zoom, y / zoom) != SHADE_CLEAR)
                picture_set(&screen->picture, column * TILE + x, row * TILE + y,
                            picture_get(icon, x / zoom, y / zoom));
    colour_tiles(screen, (Rectangle){column, row, zoom, zoom}, palette);
}

/* ---- The title ---- */

enum { TITLE_TOP = 6, TITLE_HEIGHT = 70, CAST_ROW = 11, CAST_ZOOM = 3, GROUND_ROW = CAST_ROW + CAST_ZOOM };

static void draw_stars(Picture *sky, uint64_t seed) {
    Rng stream = rng_stream(seed, "stars");
    for (int tile = 0; tile < GBS_SCREEN_COLUMNS * CAST_ROW; tile++) {
        int x = tile % GBS_SCREEN_COLUMNS * TILE + 3, y = tile / GBS_SCREEN_COLUMNS * TILE + 3;
        if (!rng_percent(&stream, 12))
            continue;
        if (rng_percent(&stream, 30)) {
            picture_fill(sky, (Rectangle){x - 1, y, 3, 1}, SHADE_LIGHT);
            picture_fill(sky, (Rectangle){x, y - 1, 1, 3}, SHADE_LIGHT);
        }
        picture_set(sky, x, y, SHADE_WHITE);
    }
}

static TitleScreen draw_title_scenery(Pool *memory, uint64_t seed) {
    TitleScreen screen = new_screen(memory, SHADE_DARK, NIGHT);
    draw_stars(&screen.picture, seed);
    picture_fill(&screen.picture, (Rectangle){0, GROUND_ROW * TILE, WIDTH, HEIGHT}, SHADE_BLACK);
    picture_fill(&screen.picture, (Rectangle){0, GROUND_ROW * TILE + 1, WIDTH, 2}, SHADE_LIGHT);
    for (int kind = 0; kind < ARENA_KINDS; kind++) {
        Picture icon = icon_of(memory, kind);
        draw_icon(&screen, &icon, kind, kind ? 3 + 4 * kind : 2, CAST_ROW, CAST_ZOOM);
    }
    Picture prompt = lettering_plain(memory, "Press Start", SHADE_WHITE);
    picture_draw(&screen.picture, (WIDTH - prompt.width) / 2, (GROUND_ROW + 2) * TILE - 2, &prompt, false);
    return screen;
}

bool screens_title(Pool *memory, const char *title, uint64_t seed, TitleScreen *screen, cw_error *error) {
    const char *text = NULL;
    Font *face =
        typeface_choose(memory, &(StoryPremise){.title = title, .own_title = "Arena"}, seed, &text, error);
    if (!face)
        return false;
    LetteringStyle style = {WIDTH - TILE, TITLE_HEIGHT, SHADE_LIGHT};
    do {
        *screen = draw_title_scenery(memory, seed);
        Picture letters = lettering_title(memory, face, text, style);
        picture_draw(&screen->picture, (WIDTH - letters.width) / 2,
                     TITLE_TOP + (TITLE_HEIGHT - letters.height) / 2, &letters, false);
        style.width -= 6;
        style.height -= 3;
    } while (title_count_tiles(&screen->picture) > GBS_MAX_TILES);
    return true;
}

/* ---- Pages ---- */

enum { FIRST_ROW = 3, END_ROW = GBS_SCREEN_ROWS - 1, TEXT_COLUMN = 3, TEXT_COLUMNS = 16 };

typedef struct {
    Pool *memory;
    TitleScreen *pages;
    int count, row;
} Booklet;

static TitleScreen *last_page(const Booklet *booklet) {
    return &booklet->pages[booklet->count - 1];
}

static void turn_page(Booklet *booklet, const char *heading) {
    TitleScreen *page = pool_append(booklet->memory, booklet->pages, booklet->count);
    *page = new_screen(booklet->memory, SHADE_WHITE, PAPER);
    picture_fill(&page->picture, (Rectangle){0, 0, WIDTH, 2 * TILE}, SHADE_DARK);
    picture_fill(&page->picture, (Rectangle){0, 2 * TILE - 2, WIDTH, 2}, SHADE_LIGHT);
    colour_tiles(page, (Rectangle){0, 0, GBS_SCREEN_COLUMNS, 2}, NIGHT);
    Picture words = lettering_plain(booklet->memory, heading, SHADE_WHITE);
    picture_draw(&page->picture, TILE, 3, &words, false);
    booklet->row = FIRST_ROW;
}

static void draw_margin(Booklet *booklet, uint8_t event) {
    for (int which = 0; which < 2; which++) {
        bool is_edge = which && rule_is_breach(event);
        int kind = rule_participant(event, which);
        Picture icon =
            is_edge ? *trial_picture(booklet->memory, "edge_icon") : icon_of(booklet->memory, kind);
        draw_icon(last_page(booklet), &icon, is_edge ? PAPER : kind, 1, booklet->row + which, 1);
    }
}

static void write_sentence(Booklet *booklet, ArenaRules *left) {
    static const WordsNouns shapes = {{"", "a triangle", "a square", "a circle"},
                                      {"", "triangles", "squares", "circles"}};
    uint8_t event = left->list[0].event;
    char **lines =
        pages_wrap(booklet->memory, trial_take_sentence(booklet->memory, left, &shapes), TEXT_COLUMNS);
    if (!booklet->count || (booklet->row > FIRST_ROW && booklet->row + (int)g_strv_length(lines) > END_ROW))
        turn_page(booklet, "The rules");
    draw_margin(booklet, event);
    for (; *lines; lines++) {
        if (booklet->row == END_ROW)
            turn_page(booklet, "The rules");
        write_at(booklet->memory, last_page(booklet), TEXT_COLUMN, booklet->row++, *lines, SHADE_BLACK);
    }
    booklet->row++;
}

static void write_controls(Booklet *booklet, int seconds) {
    static const char *const controls[][2] = {
        {"Left Right", "turn"}, {"Up or A", "go"}, {"Down", "back"}, {"Start", "pause"}};
    turn_page(booklet, "How to play");
    TitleScreen *page = last_page(booklet);
    Picture icon = icon_of(booklet->memory, ARENA_PLAYER);
    draw_icon(page, &icon, ARENA_PLAYER, 1, FIRST_ROW, 1);
    write_at(booklet->memory, page, TEXT_COLUMN, FIRST_ROW, "This is you.", SHADE_BLACK);
    write_at(booklet->memory, page, 1, FIRST_ROW + 2, "Score all you can", SHADE_BLACK);
    write_at(booklet->memory, page, 1, FIRST_ROW + 3, pool_printf(booklet->memory, "in %d seconds.", seconds),
             SHADE_BLACK);
    for (int i = 0; i < (int)G_N_ELEMENTS(controls); i++) {
        write_at(booklet->memory, page, 1, FIRST_ROW + 6 + 2 * i, controls[i][0], SHADE_DARK);
        write_at(booklet->memory, page, 13, FIRST_ROW + 6 + 2 * i, controls[i][1], SHADE_BLACK);
    }
}

int screens_pages(Pool *memory, const ArenaRules *rules, int seconds, TitleScreen **pages) {
    Booklet booklet = {.memory = memory};
    for (ArenaRules left = *rules; left.count;)
        write_sentence(&booklet, &left);
    write_controls(&booklet, seconds);
    for (int i = 0; i < booklet.count; i++) {
        const char *number = pool_printf(memory, "%d/%d", i + 1, booklet.count);
        Picture words = lettering_plain(memory, number, SHADE_LIGHT);
        picture_draw(&booklet.pages[i].picture, WIDTH - TILE - words.width, 3, &words, false);
        write_at(memory, &booklet.pages[i], 1, END_ROW, "B Back      A Next", SHADE_DARK);
    }
    *pages = booklet.pages;
    return booklet.count;
}

/* ---- The field ---- */

TitleScreen screens_field(Pool *memory) {
    TitleScreen screen = new_screen(memory, SHADE_DARK, PAPER);
    Picture *floor = &screen.picture;
    picture_fill(floor, (Rectangle){1, 1, ARENA_WIDTH - 2, ARENA_HEIGHT - 2}, SHADE_LIGHT);
    picture_fill(floor, (Rectangle){3, 4, ARENA_WIDTH - 6, ARENA_HEIGHT - 7}, SHADE_WHITE);
    picture_fill(floor, (Rectangle){0, ARENA_HEIGHT, WIDTH, HEIGHT}, SHADE_BLACK);
    for (int y = GBS_FRAME_SIDE; y < ARENA_HEIGHT; y += GBS_FRAME_SIDE)
        for (int x = GBS_FRAME_SIDE; x < ARENA_WIDTH; x += GBS_FRAME_SIDE) {
            picture_fill(floor, (Rectangle){x - 1, y, 3, 1}, SHADE_LIGHT);
            picture_fill(floor, (Rectangle){x, y - 1, 1, 3}, SHADE_LIGHT);
        }
    return screen;
}
