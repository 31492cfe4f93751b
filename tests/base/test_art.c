#include "base/art.h"
#include "base/pngfile.h"
#include "support/test.h"

#include <string.h>

static cw_error error;

static bool parse(const char *text, ArtSheet *sheet) {
    return art_parse(test_memory(), text, strlen(text), "a.art", sheet, &error);
}

static void reads_art_as_people_type_it(void **state) {
    (void)state;
    ArtSheet sheet;
    assert_ok(
        parse("\xEF\xBB\xBF; rocks\r\n\r\n PICTURE Rock\t3X2 Solid palette=2 \r\n.: +\r\n\r\n#__ ; base\r\n",
              &sheet),
        error);
    const ArtEntry *rock = art_find(&sheet, "rock");
    assert_memory_equal(rock->picture.pixels, "\0\1\2\3\4\4", 6);
    assert_string_equal(art_value(rock, "solid"), "");
    assert_string_equal(art_value(rock, "palette"), "2");
    g_autoptr(GString) text = g_string_new(NULL);
    art_format(text, "rock", "solid", &rock->picture);
    assert_string_equal(text->str, "picture rock 3x2 solid\n.:+\n#__\n");
}

static void names_the_line_of_each_mistake(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"..", "a.art:1: expected"},
        {"picture a 0x1", "a.art:1: expected"},
        {"picture a 2x1\n...", "a.art:2: this row has 3 pixels"},
        {"picture a 2x1\n.é", "a.art:2: \"é\" is not a pixel"},
        {"\npicture a 1x2\n.\npicture b 1x1\n.", "a.art:2: \"a\" has 1 rows"},
        {"picture a 1x1\n.\n.", "a.art:3: \"a\" already has"},
        {"picture a 1x1\n\xE9", "a.art:2: not UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ArtSheet sheet;
        assert_false(parse(cases[i][0], &sheet));
        assert_contains(error.message, cases[i][1]);
    }
}

static void drawing_clips_and_mirrors(void **state) {
    (void)state;
    Picture canvas = picture_new(test_memory(), 3, 1, SHADE_WHITE);
    picture_draw(&canvas, -1, 0, &(Picture){4, 1, (uint8_t[]){1, SHADE_CLEAR, 3, 2}}, true);
    assert_memory_equal(canvas.pixels, "\3\0\1", 3);
}

static void pictures_survive_png(void **state) {
    (void)state;
    for (int width = 1; width <= 5; width++) {
        Picture shades = {width, 1, (uint8_t[]){0, 1, 2, 3, SHADE_CLEAR}};
        g_auto(cw_buffer) indexed = pngfile_from_picture(&shades, IMAGE_GREENS);
        Image first, second;
        assert_ok(pngfile_decode(test_memory(), indexed.data, indexed.size, "p", &first, &error), error);
        g_auto(cw_buffer) full = pngfile_from_image(&first);
        assert_ok(pngfile_decode(test_memory(), full.data, full.size, "p", &second, &error), error);
        for (int x = 0; x < width; x++)
            assert_int_equal(image_get(&second, x, 0), x < 4 ? IMAGE_GREENS[x] : 0x65FF00);
        assert_false(pngfile_decode(test_memory(), full.data, 45, "cut.png", &second, &error));
        assert_contains(error.message, "cut.png: damaged PNG");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_art_as_people_type_it),
        cmocka_unit_test(names_the_line_of_each_mistake),
        cmocka_unit_test(drawing_clips_and_mirrors),
        cmocka_unit_test(pictures_survive_png),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
