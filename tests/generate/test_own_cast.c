#include "gbs/build/letters.h"
#include "gbs/model/event.h"
#include "gbs/model/walk.h"
#include "support/blueprints.h"
#include "support/test.h"

#include <string.h>

#define TINY "'settings': {'scenes': 7, 'gates': 1, 'puzzles': 'none'%s}"

static const char *drawing(const char *name) {
    return test_join(test_source_path("tests/fixtures/drawings"), name);
}

static Game *game_with(const char *settings, const char *more) {
    return blueprints_game(pool_printf(test_memory(), "{" TINY "%s}", settings, more));
}

static const char *all_words(const Game *game) {
    g_auto(cw_buffer) text = jsonfile_format(story_lines(game->cast->tale), 0);
    return pool_strndup(test_memory(), (const char *)text.data, text.size);
}

static void a_blueprint_keeps_the_art_and_needs_no_picture(void **state) {
    (void)state;
    const char *folder = test_folder(), *copy = test_join(folder, "me.JPG"),
               *first = test_join(folder, "first"), *second = test_join(folder, "second");
    file_write(copy, test_read(drawing("crayon_boy.jpg"))->data, test_read(drawing("crayon_boy.jpg"))->size,
               NULL);
    const char *given =
        test_write(folder, "given.json", "{\"cast\": {\"villain\": {\"picture\": \"me.JPG\"}}}");
    TestResult result =
        test_run("generate", "--blueprint", given, "--scenes", "7", "--hero", drawing("pixel_boy.png"),
                 "--mentor", "Granny", "--no-pictures", "-o", first);
    assert_string_equal(result.err, "");
    assert_contains(result.out, "proved winnable");
    file_remove_tree(copy);
    const char *blueprint = test_read_text(test_join(first, "blueprint.json"));
    assert_null(strstr(blueprint, "me.JPG"));
    assert_null(strstr(blueprint, "pixel_boy"));
    assert_contains(blueprint, "\"sprite\": \"granny\"");
    assert_null(strstr(blueprint, "\"name\": \"granny\""));
    test_run("generate", "--blueprint", test_write(test_folder(), "moved.json", blueprint), "--no-proof",
             "--no-pictures", "-o", second);
    const cw_buffer *one = test_read(test_join(first, "game.gb")),
                    *other = test_read(test_join(second, "game.gb"));
    assert_int_equal(one->size, other->size);
    assert_memory_equal(one->data, other->data, one->size);
    assert_true(
        g_file_test(test_join(first, "assets/sprites/drawn_villain_portrait.png"), G_FILE_TEST_EXISTS));
}

static void stored_art_still_opens(void **state) {
    (void)state;
    cw_error error;
    g_autoptr(Blueprint) blueprint =
        cw_blueprint_open(test_source_path("tests/frozen/blueprint-art-1.json"), &error);
    assert_ok(blueprint, error);
    const StoryThing *hero = blueprints_game_of(blueprint)->cast->premise->hero;
    assert_string_equal(hero->name, "Мария");
    assert_int_equal(hero->frames, 6);
    assert_int_equal(picture_get(hero->face, 7, 9), SHADE_LIGHT);
    assert_int_equal(hero->colours[SHADE_LIGHT], 0xD82020);
    assert_int_equal(hero->portrait->sprite->width, 64);
}

static void a_picture_in_memory_outlasts_a_reroll(void **state) {
    (void)state;
    Blueprint *blueprint = blueprints_copy(game_with("", ""));
    const cw_buffer *file = test_read(drawing("pixel_boy.png"));
    cw_error error;
    assert_ok(cw_blueprint_set_picture(blueprint, "Treasure", file->data, file->size, &error), error);
    const StoryThing *treasure =
        blueprints_reroll(blueprints_game_of(blueprint), "story")->cast->premise->macguffin;
    assert_string_equal(treasure->kind, "drawn_treasure");
    assert_int_equal(treasure->frames, 1);
    assert_false(cw_blueprint_set_picture(blueprint, "vilain", file->data, file->size, &error));
    assert_contains(error.message, "did you mean \"villain\"?");
}

static void every_plot_speaks_of_what_the_user_set(void **state) {
    (void)state;
    static const char *const plots[] = {"theft",  "rescue",  "mystery", "heist",
                                        "escape", "contest", "classic"};
    for (size_t i = 0; i < G_N_ELEMENTS(plots); i++) {
        const char *settings =
            pool_printf(test_memory(),
                        ", 'plot': '%s', 'villain': '%s', 'villain_name': 'Mr Grim', 'treasure_name': '%s', "
                        "'opening': 'Once, #hero# slept.'",
                        plots[i], drawing("pixel_boy.png"), i % 2 ? "my golden sock" : "Tiddles");
        const Game *game =
            game_with(settings, pool_printf(test_memory(), ", 'seed': %zu, 'cast': {'hero': 'Aylin'}", i));
        const char *words = all_words(game);
        assert_string_equal(json_string_value(json_object_get(story_lines(game->cast->tale), "game/opening")),
                            "Once, Aylin slept.");
        assert_contains(words, "Mr Grim");
        assert_contains(words, i % 2 ? "the golden sock" : "Tiddles");
        assert_string_equal(game->cast->premise->macguffin->kind, i % 2 ? "sock" : "parcel");
        g_autoptr(GRegex) stale = g_regex_new("the Tiddles|my golden|\\b(no "
                                              "(bell|ladle|seed|page|jar|star|brush|harp)|polisher|Grim the "
                                              "(owl|rat|snowman|dragon|clockwork|crab|moth|toad))\\b",
                                              G_REGEX_CASELESS, 0, NULL);
        if (g_regex_match(stale, words, 0, NULL))
            fail_msg("%s: %s", plots[i], words);
    }
    assert_string_equal(game_with(", 'treasure': 'harp'", "")->blueprint->premise, "song");
    assert_string_equal(game_with(", 'villain_name': 'Dragon King'", "")->cast->premise->villain->kind,
                        "dragon");
}

static void the_treasure_is_named_as_it_was_typed(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"кот Барсик", "I lost кот Барсик.|Our poor кот Барсик!", NULL},
        {"my Tiddles", "I lost my Tiddles.|Our poor Tiddles!", NULL},
        {"my cat Барсик", "I lost my cat Барсик.|Our poor cat Барсик!", "the cat Барсик"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Game *game = game_with(
            pool_printf(test_memory(),
                        ", 'treasure_name': '%s', 'opening': 'I lost #treasure#.\\\\nOur poor #treasure#!'",
                        cases[i][0]),
            ", 'title': 'The #treasure#'");
        assert_string_equal(json_string_value(json_object_get(story_lines(game->cast->tale), "game/opening")),
                            cases[i][1]);
        assert_int_equal(g_str_has_prefix(game->cast->premise->title, "The "), cases[i][2] != NULL);
        if (cases[i][2])
            assert_contains(all_words(game), cases[i][2]);
    }
    assert_contains(blueprints_warnings(game_with(", 'opening': 'Run, #vilain#!'", "")),
                    "did you mean #villain#?");
}

static void a_treasure_that_may_be_alive_is_not_chipped_or_dusted(void **state) {
    (void)state;
    static const char *const plots[] = {"rescue", "theft"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(plots); i++) {
        const char *settings = pool_printf(test_memory(), ", 'plot': '%s'%s", plots[i / 2],
                                           i % 2 ? ", 'treasure_name': 'Tiddles'" : "");
        const char *words = all_words(game_with(settings, ", 'plot': {'motive': 'clumsy'}"));
        assert_int_equal(
            g_regex_match_simple("bit came off|I chipped|the glue|dusted it|careful lick|that thing", words,
                                 0, 0),
            i % 2 == 0);
        assert_int_equal(strstr(words, "I tripped over Tiddles") != NULL, i % 2);
    }
}

static void a_picture_with_a_sprites_name_is_pointed_out(void **state) {
    (void)state;
    const char *folder = test_folder();
    test_write(folder, "fox.jpg", "");
    TestResult result = test_spawn(
        (const char *[]){"sh", "-c", "cd \"$1\" && \"$0\" plan --scenes 7 --hero fox --villain owl",
                         test_program(), folder, NULL});
    assert_int_equal(result.status, 0);
    assert_string_equal(
        result.err,
        "warning: hero: \"fox\" is the sprite of that name; for your picture, write \"fox.jpg\"\n");
}

static void mistakes_are_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'settings': {'hero': 'Aylin'}}", "hero-name gives a name"},
        {"{'settings': {'villain': 'dragn'}}", "did you mean \"dragon\"?"},
        {"{'settings': {'hero': 'missing.png'}}", "missing.png"},
        {"{'cast': {'hero': 'me.png'}}", "write {\"picture\": \"me.png\"}"},
        {"{'cast': {'hero': {'art': ['picture a 1x1', '#'], 'sprite': 'fox'}}}", "delete one of them"},
        {"{'cast': {'hero': {'art': ['picture a 1x1', '#']}}}",
         "\"hero\": \"art\": its first picture is 16 pixels high"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cw_error error;
        assert_null(blueprints_try(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static bool find_credits(const GbsPlace *place, void *found) {
    for (int page = 0; place->event->command == GBS_TEXT && page < gbs_page_count(place->event); page++)
        if (g_str_has_prefix(gbs_page(place->event, page), "Starring"))
            *(const char **)found = gbs_page(place->event, page) + strlen("Starring ");
    return true;
}

/* What any version of GB Studio does: a character's code picks its glyph from ascii.png. */
static void names_are_spelt_by_the_projects_own_font(void **state) {
    (void)state;
    static const char *const names[] = {"Мария", "Ξένια", "Żółć", "Győző", "Ștefé"};
    const Letters *letters = letters_open(test_memory());
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const Game *game =
            game_with(pool_printf(test_memory(), ", 'hero_name': '%s', 'villain_name': 'ÿþý'", names[i]), "");
        assert_string_equal(blueprints_warnings(game), "");
        const Picture *font = gbs_find_asset(game->project, GBS_UI, "ascii")->picture;
        const char *coded = NULL;
        gbs_walk_scene(game->screens.ending, find_credits, (void *)&coded);
        for (const char *at = names[i]; *at; at = g_utf8_next_char(at), coded = g_utf8_next_char(coded)) {
            int index = (int)g_utf8_get_char(coded) - ' ';
            assert_in_range(index, 1, 220);
            Glyph wanted = letters_glyph(letters, g_utf8_get_char(at));
            for (int pixel = 0; pixel < 64; pixel++)
                assert_int_equal(picture_get(font, index % 16 * 8 + pixel % 8, index / 16 * 8 + pixel / 8) ==
                                     SHADE_BLACK,
                                 glyph_has_ink(wanted, pixel % 8, pixel / 8));
        }
    }
}

static void the_map_is_headed_in_any_alphabet(void **state) {
    (void)state;
    const Game *game = game_with("", ", 'regions': [{'id': 'town', 'name': 'ЖЖ'}]");
    Glyph wanted = letters_glyph(letters_open(test_memory()), 0x416);
    int found = 0;
    for (int i = 0; i < game->project->assets[GBS_BACKGROUND].count; i++) {
        const GbsAsset *page = game->project->assets[GBS_BACKGROUND].items[i];
        for (int top = 0; strstr(page->path, "/map_") && top < 32; top += 8) {
            bool is_same = true;
            for (int pixel = 0; pixel < 64; pixel++)
                is_same &= (picture_get(page->picture, 80 + pixel % 8, top + pixel / 8) == SHADE_BLACK) ==
                           glyph_has_ink(wanted, pixel % 8, pixel / 8);
            found += is_same;
        }
    }
    assert_true(found > 0);
}

static void each_letter_of_an_alphabet_has_its_own_glyph(void **state) {
    (void)state;
    static const char *const alphabets[] = {
        "?АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдеёжзийклмнопрстуфхцчшщъыьэюяЄІЇҐЎЂЈЉЊЋЏЃЌЅєіїґўђјљњћџѓќѕ",
        "?ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΆΈΉΊΌΎΏαβγδεζηθικλμνξοπρςστυφχψωάέήίόύώϊϋ",
        ("?ACDEGHIKLNORSTUWYZacdeghiklnorstuwyzĀāĂăĄąĆćĈĉĊċČčĎďĐđĒēĖėĘęĚěĞğĠġĢģĦħĪīĮįİıĶķĹĺĻļĽľŁłŃńŅņŇňŊŋŐőŒœ"
         "Ŕ"
         "ŕŘřŚśŞşȘșŠšŢţȚțŤťŪūŮůŰűŲųŴŵŶŷŸŹźŻżŽž")};
    const Letters *letters = letters_open(test_memory());
    for (size_t i = 0; i < G_N_ELEMENTS(alphabets); i++)
        for (const char *at = alphabets[i]; *at; at = g_utf8_next_char(at))
            for (const char *before = alphabets[i]; before < at; before = g_utf8_next_char(before)) {
                Glyph one = letters_glyph(letters, g_utf8_get_char(at)),
                      other = letters_glyph(letters, g_utf8_get_char(before));
                if (memcmp(&one, &other, sizeof one) == 0)
                    fail_msg("%.2s looks like %.2s", at, before);
            }
}

static void what_cannot_be_shown_gets_a_warning(void **state) {
    (void)state;
    const Game *game =
        game_with(", 'hero_name': '太郎', 'mentor_name': 'Bo 太', 'title': 'Go مرحبا', 'opening': "
                  "'бвгджзийклмнптфцчшщъыьэюяБГДЖЗИЙЛПУФЦЧШЩЪЫЬЭЮЯαβγδεζηθιλξπρςστυφχψωΔΘΛΞΣΨΩāăąćĉċčďđēėęěğġ"
                  "ģīįıķĺļľłńņňŋőœ'",
                  "");
    const char *warnings = blueprints_warnings(game);
    assert_contains(warnings, "none of the letters of \"太郎\", so another name is used");
    assert_contains(warnings, "shows \"Bo 太\" as \"Bo\"");
    assert_contains(warnings, "\"title\": the game's font shows");
    assert_contains(warnings, "has no room left for");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blueprint_keeps_the_art_and_needs_no_picture),
        cmocka_unit_test(stored_art_still_opens),
        cmocka_unit_test(a_picture_in_memory_outlasts_a_reroll),
        cmocka_unit_test(every_plot_speaks_of_what_the_user_set),
        cmocka_unit_test(the_treasure_is_named_as_it_was_typed),
        cmocka_unit_test(a_treasure_that_may_be_alive_is_not_chipped_or_dusted),
        cmocka_unit_test(a_picture_with_a_sprites_name_is_pointed_out),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(names_are_spelt_by_the_projects_own_font),
        cmocka_unit_test(the_map_is_headed_in_any_alphabet),
        cmocka_unit_test(each_letter_of_an_alphabet_has_its_own_glyph),
        cmocka_unit_test(what_cannot_be_shown_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
