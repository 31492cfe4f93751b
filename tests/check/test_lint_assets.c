/* Projects with pictures and fonts of their own. */
#include "base/pngfile.h"
#include "base/rng.h"
#include "gbs/model/tiles.h"
#include "support/findings.h"
#include "support/test.h"

#include <string.h>

static const char *findings_in(const char *folder, const char *edits) {
    const char *text = projects_edited_text("3.2", pool_printf(test_memory(), "{%s}", edits));
    cw_error error;
    g_autoptr(GbsProject) project = cw_project_open(test_write(folder, "edited.gbsproj", text), &error);
    assert_ok(project, error);
    return findings_of(project);
}

static void write_picture(const char *folder, const char *name, const Picture *picture) {
    static const uint8_t greys[] = {[SHADE_WHITE] = 230, 160, 100, 0, [SHADE_CLEAR] = 255};
    Image image = image_new(test_memory(), picture->width, picture->height, 0);
    for (int i = 0; i < picture->width * picture->height; i++)
        image_set(&image, i % picture->width, i / picture->width, 0x010101U * greys[picture->pixels[i]]);
    assert_true(pngfile_write(test_join(folder, name), &image, NULL));
}

/* So many different tiles, each beside its mirror image. */
static void write_tiles(const char *folder, const char *name, int pairs) {
    Picture picture = picture_new(test_memory(), 256, 256, SHADE_WHITE);
    for (int i = 0; i < 32 * 32; i++) {
        GbsTile tile = {.rows = {3, (uint16_t)(i / 2 % pairs)}};
        tile = i % 2 ? gbs_tile_mirrored(&tile) : tile;
        gbs_tile_draw(&picture, i % 32, i / 32, &tile);
    }
    write_picture(folder, name, &picture);
}

static void tiles_are_counted_by_the_projects_settings(void **state) {
    (void)state;
    const char *folder = projects_copy();
    write_tiles(folder, "assets/backgrounds/pairs.png", 200);
#define PAIRS(version) FORMAT(version) COLOUR_ONLY BACKGROUND("pairs.png")
    assert_string_equal(findings_in(folder, PAIRS("4.2.0")), "");
    assert_contains(findings_in(folder, PAIRS("4.1.0")), "400 different tiles");
    assert_contains(findings_in(folder, PAIRS("4.2.0") ", 'settings/autoTileFlipEnabled': false"),
                    "400 different");
    assert_contains(findings_in(folder, PAIRS("4.2.0") ", 'backgrounds/0/autoTileFlipOverride': false"),
                    "400 different");
    assert_string_equal(findings_in(folder, PAIRS("4.2.0") ", 'settings/autoTileFlipEnabled': false, "
                                                           "'backgrounds/0/autoTileFlipOverride': true"),
                        "");
    write_tiles(folder, "assets/backgrounds/pairs.mono.png", 80);
    assert_string_equal(findings_in(folder, FORMAT("4.2.0") BACKGROUND("pairs.png")), "");
    assert_contains(findings_in(folder, FORMAT("4.1.0") BACKGROUND("pairs.png")), "400 different");
    assert_contains(
        findings_in(folder, FORMAT("4.2.0") BACKGROUND("pairs.png") ", 'spriteSheets/0/numTiles': 41"),
        "leaves room for 80");
}

static void part_of_a_tile_is_an_error_only_before_version_3(void **state) {
    (void)state;
    const char *folder = projects_copy();
    Picture picture = picture_new(test_memory(), 161, 145, SHADE_WHITE);
    write_picture(folder, "assets/backgrounds/ragged.png", &picture);
    assert_contains(findings_in(folder, BACKGROUND("ragged.png")), "warning bad-image");
    assert_contains(findings_in(folder, FORMAT("2.0.0") BACKGROUND("ragged.png")), "error bad-image");
}

static void text_is_measured_through_the_fonts_mapping(void **state) {
    (void)state;
    const char *folder = projects_copy();
    test_write(folder, "assets/fonts/plain.json",
               "{\"mapping\": {\"EURO\": 69, \"œ\": 111, \"@\": [97, 116]}}");
    assert_string_equal(findings_in(folder, FORMAT("4.2.0") SAY("That is just 50 EURO\\nun œuf")), "");
    assert_contains(findings_in(folder, FORMAT("4.1.0") SAY("That is just 50 EURO")), "160 pixels");
    assert_contains(findings_in(folder, FORMAT("4.2.0") SAY("eighteen letters @")), "152 pixels");

    /* Only the glyph in the place of code 65 is narrow. */
    Picture font = picture_new(test_memory(), 128, 128, SHADE_BLACK);
    picture_fill(&font, (Rectangle){'A' % 16 * 8 + 2, 'A' / 16 * 8, 6, 8}, SHADE_CLEAR);
    write_picture(folder, "assets/fonts/plain.png", &font);
    assert_null(strstr(findings_in(folder, FORMAT("4.2.0") SAY("AAAAAAAAAAAAAAAAAAAAAAAA")), "overflow"));
    assert_contains(findings_in(folder, FORMAT("4.1.0") SAY("AAAAAAAAAAAAAAAAAAAAAAAA")), "192 pixels");
    picture_fill(&font, (Rectangle){'B' % 16 * 8, 'B' / 16 * 8, 8, 8}, SHADE_WHITE);
    write_picture(folder, "assets/fonts/plain.png", &font);
    assert_contains(findings_in(folder, FORMAT("4.2.0") SAY("ABC")), "cannot show \"B\" (U+0042).");
}

static void a_zero_or_half_a_surrogate_pair_is_read_as_the_replacement_character(void **state) {
    (void)state;
    const char *path = test_write(
        test_folder(), "cut.gbsproj",
        "{\"scenes\": [], \"notes\": \"\\ud83d \\uD83D\\ude00\\uDE00 \\\\ud83d \\u0000 \\\\u0000\"}");
    cw_error error;
    g_autoptr(GbsProject) project = cw_project_open(path, &error);
    assert_ok(project, error);
    assert_string_equal(project->notes, "\uFFFD \U0001F600\uFFFD \\ud83d \uFFFD \\u0000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_are_counted_by_the_projects_settings),
        cmocka_unit_test(part_of_a_tile_is_an_error_only_before_version_3),
        cmocka_unit_test(text_is_measured_through_the_fonts_mapping),
        cmocka_unit_test(a_zero_or_half_a_surrogate_pair_is_read_as_the_replacement_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
