#include "base/art.h"
#include "base/photo.h"
#include "base/pngfile.h"
#include "content/figure/figure.h"
#include "support/test.h"

#include <string.h>

static const cw_buffer *fixture(const char *name) {
    return test_read(test_join(test_source_path("tests/fixtures/drawings"), name));
}

/* Its sprite, face and battle picture. */
static const ArtEntry *figure_of(const cw_buffer *file) {
    g_autoptr(GString) text = g_string_new(NULL);
    cw_error error;
    ArtSheet sheet;
    assert_ok(figure_make(text, file->data, file->size, "test", "me", "", true, &error), error);
    assert_ok(art_parse(test_memory(), text->str, text->len, "art", &sheet, &error), error);
    assert_int_equal(sheet.count, 3);
    return sheet.entries;
}

/* 'r', 'g' or 'b' for a colour that is clearly that; 'w' if it is pale, 'k' if dark, and '_' for clear. */
static char hue_at(const ArtEntry *art, int x, int y) {
    uint8_t shade = picture_get(&art->picture, x, y);
    if (shade == SHADE_CLEAR)
        return '_';
    uint64_t colour = g_ascii_strtoull(art_value(art, "colours") + 7 * shade, NULL, 16);
    uint64_t red = colour >> 16, green = colour >> 8 & 255, blue = colour & 255;
    return (char)(red > 2 * MAX(green, blue)                    ? 'r'
                  : 2 * green > 3 * MAX(red, blue)              ? 'g'
                  : 2 * blue > 3 * MAX(red, green) && blue > 64 ? 'b'
                  : green > 160                                 ? 'w'
                                                                : 'k');
}

static int count_hue(const ArtEntry *art, Rectangle area, char hue) {
    int count = 0;
    for (int i = 0; i < area.width * area.height; i++)
        count += hue_at(art, area.x + i % area.width, area.y + i / area.width) == hue;
    return count;
}

static void a_red_shirt_and_blue_trousers_keep_their_colours(void **state) {
    (void)state;
    const char *names[] = {"pixel_boy.png", "crayon_boy.jpg"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const ArtEntry *art = figure_of(fixture(names[i]));
        assert_int_equal(hue_at(&art[0], 7, 4), 'w');
        assert_int_equal(hue_at(&art[0], 7, 9), 'r');
        assert_int_equal(hue_at(&art[0], 6, 13), 'b');
        assert_int_equal(hue_at(&art[0], 0, 0), '_');
        assert_int_equal(hue_at(&art[2], 32, 30), 'r');
        assert_true(count_hue(&art[2], (Rectangle){16, 40, 32, 20}, 'b') > 150);
    }
}

static void it_walks_and_has_a_face_only_in_front(void **state) {
    (void)state;
    const ArtEntry *art = figure_of(fixture("pixel_boy.png"));
    assert_int_equal(art->picture.width, 96);
    for (int i = 0; i < 6; i++)
        for (int k = 0; k < i; k++) {
            Picture one = picture_crop(test_memory(), &art->picture, (Rectangle){16 * i, 0, 16, 16});
            Picture other = picture_crop(test_memory(), &art->picture, (Rectangle){16 * k, 0, 16, 16});
            assert_memory_not_equal(one.pixels, other.pixels, 256);
        }
    assert_int_equal(count_hue(art, (Rectangle){4, 3, 8, 1}, 'w'), 6);
    assert_int_equal(count_hue(art, (Rectangle){36, 3, 8, 1}, 'w'), 8);
}

static void shadows_rules_and_tables_are_left_behind(void **state) {
    (void)state;
    static const struct {
        const char *name;
        char hue;
        int least, most; /* pixels of the battle picture that have that hue, and that are not clear */
    } cases[] = {{"shadow_girl.jpg", 'w', 450, 1500},
                 {"ruled_stick_figure.jpg", 'w', 180, 520},
                 {"monster_on_table.jpg", 'g', 1000, 2500},
                 {"pencil_on_grey.jpg", 'w', 700, 1500}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const ArtEntry *battle = &figure_of(fixture(cases[i].name))[2];
        Rectangle whole = {0, 0, 64, 64};
        assert_in_range(count_hue(battle, whole, cases[i].hue), cases[i].least, cases[i].most);
        assert_in_range(64 * 64 - count_hue(battle, whole, '_'), cases[i].least, cases[i].most);
        assert_true(count_hue(battle, (Rectangle){0, 0, 64, 3}, '_') < 64 * 3);
        assert_true(count_hue(battle, (Rectangle){0, 61, 64, 3}, '_') < 64 * 3);
    }
}

static void main_features_are_kept(void **state) {
    (void)state;
    const ArtEntry *girl = figure_of(fixture("blonde_on_squares.jpg"));
    /* Hair differs from skin, and the battle picture starts with it, not with a scrap of the squares. */
    for (int view = 0; view < 2; view++) {
        assert_int_equal(picture_get(&girl[view].picture, 7, 1), SHADE_LIGHT);
        assert_true(count_hue(&girl[view], (Rectangle){6, 5, 4, 2}, 'w') > 3);
        assert_int_equal(picture_get(&girl[view].picture, 7, 5 + view), SHADE_WHITE);
    }
    assert_true(count_hue(&girl[2], (Rectangle){0, 2, 64, 1}, '_') < 58);
    /* A round monster's face reaches down to its mouth, and its legs are purple. */
    const ArtEntry *monster = figure_of(fixture("round_monster.jpg"));
    assert_true(count_hue(&monster[1], (Rectangle){5, 11, 7, 3}, 'g') <= 16);
    assert_int_equal(picture_get(&monster[2].picture, 20, 57), SHADE_BLACK);
    uint64_t legs = g_ascii_strtoull(art_value(&monster[2], "colours") + 7 * SHADE_BLACK, NULL, 16);
    assert_true((legs & 255) > (legs >> 8 & 255) + 48 && legs >> 16 > (legs >> 8 & 255) + 24);
    const ArtEntry *face = &figure_of(fixture("tiny_eyes.jpg"))[1];
    assert_int_equal(count_hue(face, (Rectangle){3, 4, 10, 4}, 'k'), 2);
}

static Image decode_turned(const cw_buffer *jpeg, uint8_t orientation, bool big_endian) {
    uint8_t little[] = "\xFF\xD8\xFF\xE1\0\x22"
                       "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0?\0\0\0\0\0\0\0";
    uint8_t big[] = "\xFF\xD8\xFF\xE1\0\x22"
                    "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0";
    uint8_t *start = big_endian ? big : little;
    *(uint8_t *)memchr(start, '?', sizeof big) = orientation;
    g_autoptr(GByteArray) file = g_byte_array_append(g_byte_array_new(), start, sizeof big - 1);
    g_byte_array_append(file, jpeg->data + 2, (guint)jpeg->size - 2);
    Image image;
    cw_error error;
    assert_ok(photo_decode(test_memory(), file->data, file->len, "test", 1000, &image, &error), error);
    return image;
}

static void every_exif_orientation_is_obeyed(void **state) {
    (void)state;
    const cw_buffer *jpeg = fixture("elephant.jpg");
    Image stored = decode_turned(jpeg, 1, true);
    /* Where the stored pixel (30, 25), on the rim of the ear, belongs in a picture of 96 by 84. */
    static const int places[8][2] = {{30, 25}, {65, 25}, {65, 58}, {30, 58},
                                     {25, 30}, {58, 30}, {58, 65}, {25, 65}};
    for (uint8_t i = 0; i < 8; i++) {
        Image upright = decode_turned(jpeg, i + 1, i % 2);
        assert_int_equal(upright.width, i < 4 ? 96 : 84);
        assert_int_equal(image_get(&upright, places[i][0], places[i][1]), image_get(&stored, 30, 25));
    }
}

static const char *refusal(const void *data, size_t size) {
    g_autoptr(GString) text = g_string_new(NULL);
    cw_error error;
    assert_false(figure_make(text, data, size, "me", "me", "", true, &error));
    return pool_strdup(test_memory(), error.message);
}

/* The oversized files have no pixels to match their headers, so the refusal can only come from those. */
static void what_cannot_be_used_is_refused_with_the_reason(void **state) {
    (void)state;
    const cw_buffer *png = fixture("pixel_boy.png"), *jpeg = fixture("elephant.jpg");
    uint8_t *bytes = pool_copy(test_memory(), png->data, png->size);
    bytes[18] = bytes[22] = 0x27;
    assert_contains(refusal(bytes, png->size),
                    "me: it is 10000 by 10000 pixels, and a picture has at most 64 million");
    bytes = pool_copy(test_memory(), jpeg->data, jpeg->size);
    uint8_t *frame = memmem(bytes, jpeg->size, "\xFF\xC0", 2);
    frame[5] = frame[7] = 0x7F;
    assert_contains(refusal(bytes, jpeg->size), "a picture has at most 64 million");
    assert_contains(refusal(jpeg->data, jpeg->size / 2), "me: damaged JPEG");
    assert_contains(refusal("GIF89a", 6), "not a PNG or JPEG");
    Image blank = image_new(test_memory(), 301, 200, 0xF0F0E8);
    g_auto(cw_buffer) page = pngfile_from_image(&blank);
    assert_contains(refusal(page.data, page.size), "nothing stands out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_red_shirt_and_blue_trousers_keep_their_colours),
        cmocka_unit_test(it_walks_and_has_a_face_only_in_front),
        cmocka_unit_test(shadows_rules_and_tables_are_left_behind),
        cmocka_unit_test(main_features_are_kept),
        cmocka_unit_test(every_exif_orientation_is_obeyed),
        cmocka_unit_test(what_cannot_be_used_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
