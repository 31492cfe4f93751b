#include "base/pngfile.h"
#include "content/library/library.h"
#include "content/template/scenery.h"
#include "support/blueprints.h"
#include "support/test.h"

#include <string.h>

static const char *new_pack(const char *manifest) {
    const char *pack = test_folder();
    test_write(pack, "pack.json", manifest ? manifest : "{\"format\": 1}");
    return pack;
}

static Library *open_pack(const char *pack) {
    cw_error error;
    Library *library = library_open(&pack, 1, false, &error);
    assert_ok(library, error);
    return pool_adopt(test_memory(), library, (GDestroyNotify)library_free);
}

static const char *fixture(const char *name) {
    return test_join(test_source_path("tests/fixtures/drawings"), name);
}

static void copy_to(const char *pack, const char *path, const char *source) {
    assert_true(file_write(test_join(pack, path), test_read(source)->data, test_read(source)->size, NULL));
}

static uint32_t colour_of(const Tileset *tileset, const Piece *piece, int x, int y) {
    const Tile *tile = &piece->tiles[y / 8 * 2 * piece->width + x / 8];
    int bit = y % 8 * 8 + x % 8;
    return tile->opaque >> bit & 1 ? tileset->palettes[tile->palette]
                                         .colours[(tile->low >> bit & 1) | (tile->high >> bit & 1) << 1]
                                   : 1U << 24;
}

/* Tiled 1.8.2 saved each of these maps, and its tmxrasterizer drew the picture. */
static void every_form_of_a_map_looks_as_tiled_draws_it(void **state) {
    (void)state;
    static const char *const names[] = {"csv",      "xml",      "base64", "zlib",   "gzip",         "zstd",
                                        "infinite", "embedded", "list",   "chunks", "embedded-json"};
    static const char *const plan[] = {"####..####", "#......#.#", "#........#", "#!.......#", "..........",
                                       "..........", "###....#.#", "###......#", "####..####"};
    const char *pack = test_source_path("tests/frozen/tiled-1");
    assert_string_equal(test_run("pack", "check", pack).out,
                        "1 region, 1 tileset, 11 templates, 0 sprites, 0 mistakes\n");
    const Library *library = open_pack(pack);
    Image drawn;
    assert_true(pngfile_read(test_memory(), fixture("farmyard_by_tiled.png"), &drawn, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const Template *map = library_template(library, names[i]);
        assert_string_equal(map->noun, "farmyard");
        assert_true(template_serves(map, PURPOSE_START) && template_lists(map, "farm") &&
                    !template_lists(map, "caves"));
        for (int y = 0; y < 9; y++)
            assert_string_equal(map->grid[y], plan[y]);
        for (int y = 0; y < 144; y++)
            for (int x = 0; x < 160; x++)
                assert_int_equal(colour_of(map->tileset, &map->cells[y / 16 * 10 + x / 16], x % 16, y % 16),
                                 image_get(&drawn, x, y));
    }
    const Tileset *farm = library_tileset(library, "farm");
    const Piece *bush = farm->roles[ROLE_SMALL].items[farm->roles[ROLE_SMALL].count - 1];
    assert_int_equal(farm->parts[TERRAIN_WALL][PART_FILL].count, 0);
    assert_int_equal(colour_of(farm, farm->parts[TERRAIN_GROUND][PART_MIDDLE].items[0], 0, 0), 0xC8E890);
    assert_string_equal(bush->art->name, "berry_bush");
    assert_int_equal(colour_of(farm, bush, 5, 5), 0xD84038);
    assert_int_equal(colour_of(farm, bush, 0, 0), 1U << 24);
}

static uint32_t scene_colour(const Scenery *scene, int x, int y) {
    return scene->palettes[scene->tile_palettes[y / 8 * scene->width + x / 8] - '0']
        .colours[scene->shades[y * scene->width * 8 + x]];
}

static void a_map_gets_the_exits_that_its_room_needs(void **state) {
    (void)state;
    const Library *library = open_pack(test_source_path("tests/frozen/tiled-1"));
    SceneRequest request = {library_template(library, "csv"), library_region(library, "forest"),
                            .exits = {{EXIT_NORTH, .offset = 2}}, .exit_count = 1};
    Scenery *scene = pool_adopt(test_memory(), scenery_make(&request), (GDestroyNotify)scenery_free);
    enum { BRICK = 0xB0A0A8, SAND = 0xE8C888, WATER = 0x60A8E8 };
    assert_int_equal(scene_colour(scene, 32, 0), SAND);
    assert_false(scene->solid[4]);
    assert_int_equal(scene_colour(scene, 0, 64), BRICK);
    assert_true(scene->solid[8 * 20]);
    assert_int_equal(scene_colour(scene, 16, 96), WATER);
    assert_true(scene->solid[12 * 20 + 2]);
}

static void a_new_pack_makes_a_game_and_has_its_regions_pictures(void **state) {
    (void)state;
    const char *pack = test_join(test_folder(), "Our Bay"), *game = test_join(test_folder(), "game");
    assert_int_equal(test_run("pack", "new", pack, "--like", "Coast").status, 0);
    assert_string_equal(test_run("pack", "check", pack).out,
                        "1 region, 1 tileset, 2 templates, 1 sprite, 0 mistakes\n");
    const Library *library = open_pack(pack);
    const Tileset *copy = library_tileset(library, "our_bay"), *model = library_tileset(library, "coast");
    assert_int_equal(copy->pieces.count, model->pieces.count);
    for (int i = 0; i < model->pieces.count; i++) {
        const Piece *piece = model->pieces.items[i];
        assert_int_equal(copy->pieces.items[i]->door, piece->door);
        for (int k = 0, width = 16 * piece->width; k < width * 16 * piece->height; k++)
            assert_int_equal(colour_of(copy, copy->pieces.items[i], k % width, k / width),
                             colour_of(model, piece, k % width, k / width));
    }
    TestResult result =
        test_run("generate", "--pack", pack, "--packs-only", "--scenes", "7", "--no-pictures", "-o", game);
    assert_contains(result.out, "proved winnable");
    assert_contains(test_read_text(test_join(game, "game.json")), "our_bay_yard");
    assert_contains(result.err, "packs-only took built-in songs (title, battle");
    assert_contains(result.err, "as your packs have none tagged hero, mentor, villain");
    assert_null(strstr(result.err, "built-in regions"));
    test_run("pack", "preview", pack, "--only", "sprites", "-o", test_join(pack, "sheets"));
    assert_null(strstr(test_run("pack", "check", pack).out, "sheets"));
    result = test_run("pack", "new", pack);
    assert_contains(result.err, "already has files");
    assert_int_equal(result.status, 2);
    assert_contains(test_run("pack", "new", test_folder(), "--like", "cost").err, "did you mean \"coast\"?");
    const char *examples = test_folder();
    test_run("pack", "new", examples, "--built-in");
    assert_contains(test_read_text(test_join(examples, "cast/grammars/names.json")), "hero_name");
}

static void a_pack_casts_its_pictures_and_names(void **state) {
    (void)state;
    const char *pack = new_pack("{\"format\": 1, \"mentor\": \"Hermit\", \"treasure\": \"art/Jumbo.jpg\"}");
    copy_to(pack, "sprites/hero/me.png", fixture("pixel_boy.png"));
    copy_to(pack, "sprites/villain/grob.JPEG", fixture("elephant.jpg"));
    copy_to(pack, "art/Jumbo.jpg", fixture("elephant.jpg"));
    test_write(pack, "grammars/ours.json",
               "{\"hero_name\": \"Мария\", \"villain_name\": \"Mr Grim\", \"treasure_name\": \"Jumbo\"}");
    const Game *game =
        blueprints_game(pool_printf(test_memory(), "{'settings': {'scenes': 7, 'pack': '%s'}}", pack));
    const StoryPremise *premise = game->cast->premise;
    assert_string_equal(blueprints_warnings(game), "");
    assert_string_equal(pool_printf(test_memory(), "%s %s, %s %s, %s %s, %s", premise->hero->kind,
                                    premise->hero->name, premise->villain->kind, premise->villain->name,
                                    premise->macguffin->kind, premise->macguffin->name,
                                    premise->mentor->kind),
                        "me Мария, grob Mr Grim, jumbo Jumbo, hermit");
    assert_int_equal(premise->hero->frames, 6);
    assert_int_equal(premise->hero->colours[SHADE_LIGHT], 0xD82020);
    assert_int_equal(premise->villain->portrait->sprite->width, 64);
}

static void a_stored_pack_of_songs_sheets_and_leads_still_opens(void **state) {
    (void)state;
    const Game *game = blueprints_game(pool_printf(test_memory(), "{'settings': {'scenes': 7, 'pack': '%s'}}",
                                                   test_source_path("tests/frozen/own-1")));
    const StoryPremise *premise = game->cast->premise;
    assert_string_equal(blueprints_warnings(game), "");
    assert_string_equal(pool_printf(test_memory(), "%s %s %s %s", premise->hero->kind, premise->mentor->kind,
                                    premise->villain->name, premise->macguffin->kind),
                        "me hermit Jumbo teddy");
    assert_string_equal(
        game->blueprint->songs[blueprint_find(game->blueprint, LIST_SONGS, "battle-song")].file,
        "battle/jig");
    const PieceList *bulky = &library_tileset(game->library, "forest")->roles[ROLE_BULKY];
    assert_string_equal(bulky->items[bulky->count - 1]->art->name, "arrows");
    assert_int_equal(bulky->items[bulky->count - 1]->width, 2);
}

#define MAP(size, inside)                                                                                    \
    "<map orientation='orthogonal' tilewidth='16' tileheight='16' " size ">" inside "</map>"
#define SCREEN "width='10' height='9'"

static void nothing_is_ignored_in_silence(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"grammars/a.json", "{'heroname': 'A', 'pet': 'cat', 'chat': '#pet#'}",
         "a.json: 'heroname': has no effect, as no game asks for it; did you mean 'hero_name'?"},
        {"grammars/b.json", "{'villain': 'A'}",
         "b.json: 'villain': has no effect, as no game asks for it; did you mean 'villain_name'?"},
        {"grammars/c.json", "{'chat/towm': 'A'}",
         "'chat/towm': has no effect, as nothing is called 'towm'; did you mean 'town'?"},
        {"grammars/d.json", "{'origin': 'A', 'hero_name': 'B'}",
         "d.json: 'hero_name': has no effect, as 'origin' does not lead to it"},
        {"grammars/e.json", "{'person_name': '太郎'}",
         "e.json: 'person_name': the game\x01s font shows '太郎' as ''"},
        {"grammer/a.json", "{}", "a.json: is not read: did you mean the folder grammars/?"},
        {"music/title.mp3", "", "title.mp3: is not read: a song is read only as a four-channel .mod"},
        {"room.tmx", "", "room.tmx: is not read: Tiled\x01s maps belong in templates/"},
        {"sprites/hero/me.gif", "", "me.gif: is not read: a picture is read only as a PNG or a JPEG"},
        {"sprites/a.art",
         "picture a 8x8 "
         "vilain\n........\n........\n........\n........\n........\n........\n........\n........\n",
         "'vilain' has no effect; did you mean 'villain'?"},
        {"templates/a.tmx", MAP("width='30' height='20'", ""),
         "a.tmx: it is 30 by 20 tiles, but a room is from 4 by 4 to 16 by 16"},
        {"templates/b.tmx", MAP(SCREEN, "<tileset source='../../out.tsx'/>"),
         "b.tmx: its tileset '../../out.tsx' is not in the pack"},
        {"templates/c.tmx", MAP(SCREEN, "<layer name='x' " SCREEN "><data encoding='csv'>1,2</data></layer>"),
         "c.tmx: layer 'x': its tiles are damaged"},
        {"templates/f.tmx", MAP(SCREEN, "<objectgroup name='watter'/>"),
         "f.tmx: the layer 'watter' is not solid; did you mean 'water'?"},
        {"templates/d.tmx", "<map>\n<layer></map>", "d.tmx: Error on line 2"},
        {"templates/e.tmx", MAP(SCREEN, "<objectgroup><object id='4' name='hots'/></objectgroup>"),
         "object 4 has no effect: its class 'hots' is unknown; did you mean 'host'?"},
        {"tilesets/forest/tileset.json", "{'pictures': {'s.png': {'oak': 'at=1,0', 'elm': 'small'}}}",
         "picture oak: it must lie within the sheet"},
        {"README.md", "", "'elm' needs its place in cells"},
    };
    const char *pack = new_pack(NULL);
    copy_to(pack, "tilesets/forest/s.png", fixture("pixel_boy.png"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        test_write(pack, cases[i][0], blueprints_quote(cases[i][1]));
    TestResult result = test_run("pack", "check", pack);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(result.out, g_strdelimit(pool_strdup(test_memory(), blueprints_quote(cases[i][2])),
                                                 "\x01", '\''));
    assert_null(strstr(result.out, "\"pet\""));
    assert_null(strstr(result.out, "README"));
    assert_int_equal(result.status, 1);

    pack = new_pack(NULL);
    test_write(pack, "grammars/a.json", "{\"heroname\": \"Aylin\"}");
    assert_contains(blueprints_warnings(blueprints_game(
                        pool_printf(test_memory(), "{'settings': {'scenes': 7, 'pack': '%s'}}", pack))),
                    "did you mean \"hero_name\"?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_a_map_looks_as_tiled_draws_it),
        cmocka_unit_test(a_map_gets_the_exits_that_its_room_needs),
        cmocka_unit_test(a_new_pack_makes_a_game_and_has_its_regions_pictures),
        cmocka_unit_test(a_pack_casts_its_pictures_and_names),
        cmocka_unit_test(a_stored_pack_of_songs_sheets_and_leads_still_opens),
        cmocka_unit_test(nothing_is_ignored_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
