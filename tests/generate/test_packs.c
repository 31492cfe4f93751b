#include "base/pngfile.h"
#include "cartwright/pack.h"
#include "content/library/library.h"
#include "content/pack/pack.h"
#include "support/test.h"

#include <string.h>

#define ROW "\"#........#\","
#define PLAN(row) "\"plan\": [\"##########\"," ROW ROW row ROW ROW ROW ROW "\"##########\"]"
#define FOREST "{\"regions\": \"forest\", "
#define LIKE_FOREST "{\"like\": \"forest\""
#define FOUR(text) text text text text
#define CELL FOUR(FOUR("....::::++++####\n"))

static const char *new_pack(void) {
    const char *pack = test_folder();
    test_write(pack, "pack.json", "{\"format\": 1}");
    return pack;
}

static const char *frozen_pack(void) {
    return test_source_path("tests/frozen/pack-1");
}

static Library *open_pack(const char *pack, bool alone) {
    cw_error error;
    Library *library = library_open(&pack, 1, alone, &error);
    assert_ok(library, error);
    return library;
}

static void the_built_in_packs_have_no_mistake(void **state) {
    (void)state;
    TestResult result = test_run("pack", "check");
    assert_contains(result.out, " 0 mistakes");
    assert_int_equal(result.status, 0);
}

static void the_first_format_is_still_read(void **state) {
    (void)state;
    TestResult result = test_run("pack", "check", frozen_pack());
    assert_string_equal(result.out, "2 regions, 2 tilesets, 2 templates, 2 sprites, 0 mistakes\n");
    g_autoptr(Library) library = open_pack(frozen_pack(), true);
    assert_int_equal(library->region_count, 2);
    const Template *yard = library_template(library, "yard");
    assert_string_equal(yard->noun, "chalk yard");
    assert_string_equal(yard->grid[1], "#B..!...B#");
    assert_true(template_serves(yard, PURPOSE_START) && !yard->mirror && yard->clutter == 50);
    assert_int_equal(library_template(library, "scribble")->width, 12);
    const Piece *ball = library_tileset(library, "chalk")->roles[ROLE_SMALL].items[0];
    assert_int_equal(ball->weight, 2);
    assert_int_equal(picture_get(&ball->art->picture, 0, 0), SHADE_CLEAR);
    assert_int_equal(picture_get(&ball->art->picture, 1, 8), SHADE_BLACK);
    assert_string_equal(library_region(library, "autumn")->like, "forest");
    g_autoptr(GPtrArray) animals = library_sprites_tagged(library, "animal");
    assert_int_equal(animals->len, 1);
    assert_ptr_equal(animals->pdata[0], library_sprite(library, "pebble"));
}

static void a_game_is_made_from_a_pack_alone(void **state) {
    (void)state;
    const char *game = test_join(test_folder(), "game");
    TestResult result = test_run("generate", "--size", "small", "--pack", frozen_pack(), "--packs-only",
                                 "--no-pictures", "-o", game);
    assert_int_equal(result.status, 0);
    const char *project = test_read_text(test_join(game, "game.gbsproj"));
    assert_contains(project, "Chalk yard");
    assert_contains(project, "E89840");
    assert_contains(project, "Chalk by the");
}

static const struct {
    const char *path, *text, *message;
} MISTAKES[] = {
    {"pack.json", "{\"format\": 2}", "pack.json: \"format\": 2 needs a newer Cartwright"},
    {"pack.json", "{}", "pack.json: \"format\": is missing"},
    {"pack.json", "{\"format\": 1,\n\"name\" \"x\"}", "pack.json:2:"},
    {"templates/a.json", "[]", "a.json: must hold one JSON object"},
    {"templates/a.json", FOREST "\"purpose\": \"path\", " PLAN(ROW) "}", "did you mean \"purposes\"?"},
    {"templates/a.json", FOREST "\"purposes\": \"bos\", " PLAN(ROW) "}",
     "a.json: \"purposes\": \"bos\" is unknown"},
    {"templates/a.json", "{\"regions\": \"moon\", " PLAN(ROW) "}",
     "a.json: \"regions\": there is no region \"moon\""},
    {"templates/a.json", FOREST PLAN("\"#..Q.....#\",") "}",
     "a.json: \"plan\": row 4, column 4: \"Q\" is neither"},
    {"templates/a.json", FOREST PLAN("\"#.......#\",") "}",
     "a.json: \"plan\": row 4 has 9 cells, but row 1 has 10"},
    {"templates/a.json", FOREST "\"plan\": [\"###\"]}", "a.json: \"plan\": is 3 by 1 cells"},
    {"templates/a.json", FOREST "\"legend\": {\"T\": \"tnet\"}, " PLAN(ROW) "}",
     "no prop named or marked \"tnet\""},
    {"templates/a.json", FOREST "\"legend\": {\"T\": \"tent\"}, " PLAN("\"#..T.....#\",") "}",
     "row 4, column 4: 1 by 1 cells of \"T\" cannot hold \"tent\""},
    {"templates/a.json", FOREST "\"algorithm\": \"maze\", \"width\": 11}",
     "a.json: \"width\": width or height must be even"},
    {"templates/a.json", FOREST "\"algorithm\": \"maze\"}",
     "a.json: \"legend\": the algorithm \"maze\" needs \"W\""},
    {"templates/a.json", FOREST "\"doors\": \"1\", " PLAN(ROW) "}",
     "a.json: \"doors\": must be a whole number from 0 to 3"},
    {"regions/moon.json", "{}", "moon.json: \"tileset\": there is no tileset \"moon\""},
    {"regions/moon.json", "{\"like\": \"moon\"}", "moon.json: \"like\": there is no region \"moon\""},
    {"regions/moon.json", "{\"tileset\": \"caves\"}", "region moon has no template of 10 by 9 cells"},
    {"tilesets/moon/tileset.json", "{\"palettes\": {\"a\": [\"FFF\"]}}", "\"a\" must be four colours"},
    {"tilesets/moon/tileset.json", LIKE_FOREST ", \"pictures\": {\"a.png\": \"\"}}",
     "there is no PNG \"a.png\""},
    {"tilesets/forest/a.art", "\npicture a 16x16 palette=leef\n" CELL,
     "a.art:2: picture a: palette: \"leef\" is unknown"},
    {"tilesets/forest/a.art", "picture a 16x16 edges=water\n" CELL,
     "a.art:1: picture a: \"edges\" needs a picture of 32x32"},
    {"tilesets/forest/a.art", "picture a 16x16\n....\n", "a.art:2: this row has 4 pixels"},
    {"tilesets/forest/a.png", "GIF89a", "a.png"},
    {"sprites/a.art", "picture a 16x16 hero colours=red\n" CELL,
     "a.art:1: picture a: colours= takes four colours"},
    {"tilesets/forest/a.art", "picture a 16x16 moves=flickr\n" CELL, "moves: \"flickr\" is unknown"},
    {"tilesets/forest/a.art", "picture a 16x16 moves=fall,8,0,9,4\n" CELL, "moves: the area is"},
    {"sprites/a.art", "picture a 16x16 bodies=coat\n" CELL, "a head is 48 pixels wide"},
    {"sprites/a.art", "picture a 48x1 bodies=coat\n................ ................ ................\n",
     "this file has no body \"coat\""},
    {"sprite/a.art", "picture a 16x16\n" CELL, "a.art: is not read"},
    {"template/a.json", "{}", "a.json: is not read"},
    {"grammars/a.json", "{\"origin\": [\"Hi\", \"#oops\"]}", "a.json: \"origin\": rule 2: "},
    {"grammars/a.json", "{\"origin\": \"#anmial#\", \"animal\": \"cat\"}", "anmial"},
    {"grammars/a.json", "{\"origin\": [7]}", "a.json: \"origin\": item 1 must be text"},
};

static void each_mistake_is_named_by_file_and_place(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        const char *pack = new_pack();
        if (g_str_has_prefix(MISTAKES[i].path, "tilesets/forest/"))
            test_write(pack, "tilesets/forest/tileset.json", "{}");
        test_write(pack, MISTAKES[i].path, MISTAKES[i].text);
        TestResult result = test_run("pack", "check", pack);
        assert_contains(result.out, MISTAKES[i].message);
        assert_contains(result.out, pack);
        assert_int_equal(result.status, 1);
    }
}

static void case_spacing_and_line_ends_do_not_matter(void **state) {
    (void)state;
    const char *pack = new_pack();
    test_write(pack, "Templates/My Glade.JSON",
               "\xEF\xBB\xBF{\"Regions\": [\" FOREST \"],\r\n\"Legend\": {\"T\": \"Stump\"},\r\n" PLAN(
                   "\"# . . T . .\\t. . . #\",") "}\r\n");
    g_autoptr(Library) library = open_pack(pack, false);
    assert_string_equal(library_template(library, "my glade")->grid[3], "#..T.....#");
}

static void like_finds_what_comes_later(void **state) {
    (void)state;
    const char *pack = new_pack();
    test_write(pack, "tilesets/a/tileset.json", "{\"like\": \"b\"}");
    test_write(pack, "tilesets/b/tileset.json", "{\"like\": \"caves\"}");
    test_write(pack, "regions/a.json", "{\"like\": \"b\"}");
    test_write(pack, "regions/b.json", "{\"like\": \"caves\"}");
    g_autoptr(Library) library = open_pack(pack, false);
    assert_string_equal(library_region(library, "a")->like, "caves");
    assert_int_equal(library_tileset(library, "a")->pieces.count,
                     library_tileset(library, "caves")->pieces.count);
}

static void a_tileset_by_itself_is_a_region(void **state) {
    (void)state;
    const char *pack = new_pack();
    test_write(
        pack, "tilesets/moon/tileset.json",
        "{\"like\": \"caves\", \"palettes\": {\"rock\": [\"FFFFFF\", \"ABCDEF\", \"555555\", \"000000\"]}}");
    const char *game = test_join(test_folder(), "game");
    TestResult result =
        test_run("generate", "--size", "small", "--pack", pack, "--no-proof", "--no-pictures", "-o", game);
    assert_int_equal(result.status, 0);
    assert_contains(test_read_text(test_join(game, "game.gbsproj")), "ABCDEF");
}

static void added_sprites_are_cast_first(void **state) {
    (void)state;
    const char *pack = new_pack();
    test_write(pack, "sprites/hero/mine.art", "picture stripey 16x16 hero\n" CELL);
    const char *game = test_join(test_folder(), "game");
    for (const char *const *seed = (const char *const[]){"1", "2", "3", NULL}; *seed; seed++) {
        test_run("generate", "--seed", *seed, "--size", "small", "--pack", pack, "--no-proof",
                 "--no-pictures", "-o", game);
        assert_contains(test_read_text(test_join(game, "game.gbsproj")), "stripey.png");
    }
}

static void a_redrawn_picture_keeps_its_part(void **state) {
    (void)state;
    const char *pack = new_pack();
    test_write(pack, "tilesets/forest/tileset.json", "{}");
    test_write(pack, "tilesets/forest/mine.art", "picture hole 16x16\n" CELL);
    test_write(pack, "sprites/mine.art", "picture sign 16x16\n" CELL);
    g_autoptr(Library) library = open_pack(pack, false);
    const PieceList *holes = &library_region(library, "forest")->tileset->roles[ROLE_DOWN];
    assert_int_equal(holes->count, 1);
    assert_contains(holes->items[0]->file, "mine.art");
    assert_non_null(art_value(library_sprite(library, "sign"), "prop"));
    assert_int_equal(library_sprite(library, "sign")->line, 1);
}

static void limits_are_refused_by_name(void **state) {
    (void)state;
    const char *pack = new_pack();
    test_write(pack, "a/b/c/d/e/f/g/h/i/j.json", "{}");
    assert_contains(test_run("pack", "check", pack).out, "at most 8 deep");
    pack = new_pack();
    test_write(pack, "sprites/a.art", "picture a 99999x16\n");
    assert_contains(test_run("pack", "check", pack).out, "from 1 to 2048");
    TestResult result = test_run("pack", "check", test_folder());
    assert_contains(result.err, "a pack is a folder with a pack.json");
    assert_int_equal(result.status, 2);
}

static int count_colour(const char *path, uint32_t colour) {
    Image sheet;
    cw_error error;
    assert_ok(pngfile_read(test_memory(), path, &sheet, &error), error);
    int count = 0;
    for (int i = 0; i < sheet.width * sheet.height; i++)
        count += image_get(&sheet, i % sheet.width, i / sheet.width) == colour;
    return count;
}

static void preview_draws_scenes_tiles_and_sprites(void **state) {
    (void)state;
    enum { CHALK_WALL = 0xB0B0C0, TRIGGER = 0xFF30D0 };
    const char *sheets = test_join(test_folder(), "sheets");
    TestResult result =
        test_run("pack", "preview", frozen_pack(), "--zoom", "1", "--variations", "1", "-o", sheets);
    assert_int_equal(result.status, 0);
    const char *scenes = test_join(sheets, "scenes-chalk.png");
    assert_true(count_colour(scenes, CHALK_WALL) > 5000 && count_colour(scenes, TRIGGER) > 100);
    assert_true(count_colour(test_join(sheets, "tiles-autumn.png"), 0xE89840) > 500);
    assert_true(count_colour(test_join(sheets, "sprites.png"), CHALK_WALL) > 0);
    test_run("pack", "preview", frozen_pack(), "--only", "yard", "--monochrome", "--unmarked", "-o", sheets);
    assert_int_equal(count_colour(scenes, CHALK_WALL) + count_colour(scenes, TRIGGER), 0);
    result = test_run("pack", "preview", "--only", "nowhere", "-o", sheets);
    assert_contains(result.err, "\"nowhere\"");
    assert_int_equal(result.status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_packs_have_no_mistake),
        cmocka_unit_test(the_first_format_is_still_read),
        cmocka_unit_test(a_game_is_made_from_a_pack_alone),
        cmocka_unit_test(each_mistake_is_named_by_file_and_place),
        cmocka_unit_test(case_spacing_and_line_ends_do_not_matter),
        cmocka_unit_test(like_finds_what_comes_later),
        cmocka_unit_test(a_tileset_by_itself_is_a_region),
        cmocka_unit_test(added_sprites_are_cast_first),
        cmocka_unit_test(a_redrawn_picture_keeps_its_part),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(preview_draws_scenes_tiles_and_sprites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
