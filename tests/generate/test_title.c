/* Title screens, endings, covers and battle pictures. */
#include "content/library/library.h"
#include "content/template/scenery.h"
#include "content/title/fonts.h"
#include "content/title/lettering.h"
#include "content/title/title.h"
#include "support/test.h"

#include <string.h>

enum { WIDTH = 160, HEIGHT = 144, PIXELS = WIDTH * HEIGHT, LETTERING_END = 72, PROMPT_TOP = 128 };

static const char *const ODD_TITLES[] = {
    "I",
    "Ångström's Über-Quête: ¿Señor Ñandú?",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    "The Very Long and Winding Tale of Mrs Quigley's Jumpy Frogs",
    "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3",
    "Wizardry Quixotic Jumbling Phlegm Vortex Backgammon",
    "gjpqy ÅÉÎ gjpqy ÅÉÎ",
    "@#%&8 $5$ [|] \\ ~^*",
    "of the",
    ".",
    "  two\t\nlines  ",
    "Łódź Œuvre \u2014 Zoe\u0308",
    "Волшебный лес",
    "\u732B\u306E\u5192\u967A \U0001F408",
    "\u00A0\u200B",
    "\xFF\xFE broken",
    "",
};

static Library *packs;

static int open_packs(void **state) {
    (void)state;
    packs = library_open(NULL, 0, false, NULL);
    return !packs;
}

static int close_packs(void **state) {
    (void)state;
    library_free(packs);
    return 0;
}

static const StoryPremise *premise_for(Pool *memory, uint64_t seed, const char *title) {
    cw_error error;
    Story *tale = story_sample(memory, packs, seed, title, &error);
    assert_ok(tale, error);
    return story_premise_of(tale);
}

static void check_screen(const TitleScreen *screen) {
    assert_int_equal(screen->picture.width, WIDTH);
    assert_int_equal(screen->picture.height, HEIGHT);
    assert_null(memchr(screen->picture.pixels, SHADE_CLEAR, PIXELS));
    assert_in_range(title_count_tiles(&screen->picture), 10, 192);
    assert_in_range(screen->palette_count, 1, 7);
    for (int i = 0; i < GBS_SCREEN_COLUMNS * GBS_SCREEN_ROWS; i++)
        assert_in_range(screen->tile_palettes[i] - '0', 0, screen->palette_count - 1);
}

static TitleScreens *make_screens(Pool *memory, uint64_t seed, const char *title) {
    TitleScreens *screens = pool_one(memory, TitleScreens);
    cw_error error;
    assert_ok(title_make(memory, premise_for(memory, seed, title), seed, screens, &error), error);
    check_screen(&screens->logo);
    check_screen(&screens->title);
    check_screen(&screens->ending);
    return screens;
}

static int count_shade(const Picture *source, Rectangle area, uint8_t shade) {
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            count += picture_get(source, x, y) == shade;
    return count;
}

/* Only lettering is black in the sky, and only the prompt is white on the ground. */
static void check_lettering(Pool *memory, const Picture *screen) {
    assert_true(count_shade(screen, (Rectangle){0, 0, WIDTH, LETTERING_END}, SHADE_BLACK) > 0);
    const Rectangle margins[] = {
        {0, 0, WIDTH, 3}, {0, 0, 3, LETTERING_END}, {WIDTH - 3, 0, 3, LETTERING_END}};
    for (size_t i = 0; i < G_N_ELEMENTS(margins); i++)
        assert_int_equal(count_shade(screen, margins[i], SHADE_BLACK), 0);
    Picture ground = picture_new(memory, WIDTH, 24, SHADE_BLACK);
    Picture prompt = lettering_plain(memory, "Press Start", SHADE_WHITE);
    picture_draw(&ground, (WIDTH - prompt.width) / 2, 8, &prompt, false);
    assert_memory_equal(&screen->pixels[(size_t)(PROMPT_TOP - 8) * WIDTH], ground.pixels, (size_t)WIDTH * 24);
}

static void own_titles_fit_in_every_font(void **state) {
    (void)state;
    g_autoptr(GHashTable) fonts = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint64_t seed = 0; seed < 96; seed++) {
        g_autoptr(Pool) memory = pool_new();
        const TitleScreens *screens = make_screens(memory, seed, NULL);
        check_lettering(memory, &screens->title.picture);
        g_hash_table_add(fonts, (char *)screens->font_credit);
    }
    assert_int_equal(g_hash_table_size(fonts), FONT_COUNT);
}

static void odd_titles_fit_and_keep_clear_of_the_prompt(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(ODD_TITLES); i++) {
        for (uint64_t seed = 0; seed < FONT_COUNT; seed++) {
            g_autoptr(Pool) memory = pool_new();
            check_lettering(memory, &make_screens(memory, seed, ODD_TITLES[i])->title.picture);
        }
    }
}

static bool look_alike(const char *title, const char *other) {
    g_autoptr(Pool) memory = pool_new();
    return memcmp(make_screens(memory, 3, title)->title.picture.pixels,
                  make_screens(memory, 3, other)->title.picture.pixels, PIXELS) == 0;
}

static void the_screen_shows_what_was_typed(void **state) {
    (void)state;
    assert_false(look_alike("Zoë", "Zoe"));
    assert_true(look_alike("Zoë", " Zoe\u0308\n"));
    assert_true(look_alike("\u732B", NULL));
    assert_true(look_alike("\u00A0\u200B", NULL));
    assert_false(look_alike("The Very Long and Winding Tale of Mrs Quigley's Jumpy Frogs",
                            "The Very Long and Winding Tale of Mrs Quigley's Jumpy Frogz"));
}

static void the_ending_shows_any_seed(void **state) {
    (void)state;
    g_autoptr(Pool) memory = pool_new();
    const Picture *ending = &make_screens(memory, UINT64_MAX, NULL)->ending.picture;
    Picture line = picture_new(memory, WIDTH, 8, SHADE_BLACK);
    Picture digits = lettering_plain(memory, "18446744073709551615", SHADE_LIGHT);
    picture_draw(&line, 0, 0, &digits, false);
    assert_memory_equal(&ending->pixels[(size_t)PROMPT_TOP * WIDTH], line.pixels, (size_t)WIDTH * 8);
}

static uint32_t cover_hash(uint64_t seed, const char *title) {
    g_autoptr(Pool) memory = pool_new();
    Image cover;
    cw_error error;
    assert_ok(title_cover(memory, premise_for(memory, seed, title), seed, false, &cover, &error), error);
    assert_int_equal(cover.width, 744);
    assert_int_equal(cover.height, 744);
    g_autoptr(GBytes) bytes = g_bytes_new_static(cover.rgba, (size_t)4 * 744 * 744);
    return g_bytes_hash(bytes);
}

static void covers_follow_the_seed_and_the_title(void **state) {
    (void)state;
    uint32_t plain = cover_hash(1, NULL);
    assert_int_equal(cover_hash(1, NULL), plain);
    assert_int_not_equal(cover_hash(9, NULL), plain);
    for (size_t i = 0; i < 5; i++)
        assert_int_not_equal(cover_hash(1, ODD_TITLES[i]), plain);
}

/* Down the cover's right edge, a ray must be a pattern of two shades and never a solid wedge. */
static void a_cover_in_four_shades_has_dithered_rays(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        g_autoptr(Pool) memory = pool_new();
        Image cover;
        cw_error error;
        assert_ok(title_cover(memory, premise_for(memory, seed, NULL), seed, true, &cover, &error), error);
        int changes = 0;
        for (int y = 0; y < 300; y += 3) {
            const uint8_t *pixel = &cover.rgba[4 * (size_t)((y + 1) * cover.width - 1)];
            assert_true(pixel[0] % 0x55 == 0 && pixel[1] == pixel[0] && pixel[2] == pixel[0]);
            changes += pixel[0] != pixel[(size_t)4 * 3 * (size_t)cover.width];
        }
        assert_in_range(changes, 25, 75);
    }
}

static TitleScreen battle_screen(Pool *memory, const Scenery *backdrop, const StoryThing *foe, FoePose pose,
                                 bool is_pair) {
    TitleScreen screen = {.picture = picture_new(memory, WIDTH, HEIGHT, SHADE_WHITE),
                          .palette_count = backdrop->palette_count};
    memcpy(screen.picture.pixels, backdrop->shades, PIXELS);
    memcpy(screen.tile_palettes, backdrop->tile_palettes, sizeof screen.tile_palettes);
    for (int i = 0; i < backdrop->palette_count; i++)
        memcpy(screen.palettes[i], backdrop->palettes[i].colours, sizeof screen.palettes[i]);
    title_add_foe(&screen, foe, pose, is_pair);
    check_screen(&screen);
    return screen;
}

static void check_battle(Pool *memory, const Scenery *backdrop, const StoryThing *foe) {
    TitleScreen screen = battle_screen(memory, backdrop, foe, FOE_READY, false);
    for (int i = 1; i < 2 * FOE_GONE + 1; i++) {
        TitleScreen other = battle_screen(memory, backdrop, foe, (FoePose)(i % (FOE_GONE + 1)), i > FOE_GONE);
        int changed = 0;
        for (int pixel = 0; pixel < PIXELS; pixel++)
            changed += other.picture.pixels[pixel] != screen.picture.pixels[pixel];
        assert_true(changed > 300);
    }
    int foes = screen.tile_palettes[8 * GBS_SCREEN_COLUMNS + 10] - '0';
    assert_int_equal(screen.palettes[foes][1], foe->portrait->colours[1]);
    assert_int_equal(screen.palettes[foes][0],
                     screen.palettes[screen.tile_palettes[11 * GBS_SCREEN_COLUMNS + 10] - '0'][0]);
    assert_true((screen.palettes[foes][0] & 0xFF) >= 0xA8);
    for (int i = 0; i < GBS_SCREEN_COLUMNS * GBS_SCREEN_ROWS; i++)
        if (ABS(2 * (i % GBS_SCREEN_COLUMNS) - 19) > 8)
            assert_int_not_equal(screen.tile_palettes[i] - '0', foes);
}

static void every_foe_fits_every_backdrop(void **state) {
    (void)state;
    g_autoptr(Pool) memory = pool_new();
    Story *tale = story_sample(memory, packs, 0, NULL, NULL);
    const StoryThing *foes[18];
    for (size_t i = 0; i < G_N_ELEMENTS(foes); i++)
        foes[i] = i < 8 ? premise_for(memory, i, NULL)->villain
                        : story_cast(tale, &(Entry){.id = "foe"}, &(CastRole){0}, "foe", NULL);
    for (int region = 0; region < packs->region_count; region++) {
        g_autoptr(Scenery) backdrop = scenery_backdrop(packs->regions[region]);
        for (size_t i = 0; i < G_N_ELEMENTS(foes); i++)
            check_battle(memory, backdrop, foes[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(own_titles_fit_in_every_font),
        cmocka_unit_test(odd_titles_fit_and_keep_clear_of_the_prompt),
        cmocka_unit_test(the_screen_shows_what_was_typed),
        cmocka_unit_test(the_ending_shows_any_seed),
        cmocka_unit_test(covers_follow_the_seed_and_the_title),
        cmocka_unit_test(a_cover_in_four_shades_has_dithered_rays),
        cmocka_unit_test(every_foe_fits_every_backdrop),
    };
    return cmocka_run_group_tests(tests, open_packs, close_packs);
}
