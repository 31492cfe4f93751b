/* The text boxes of whole games: where they break, and whose words they are. */
#include "content/text/pages.h"
#include "gbs/model/event.h"
#include "gbs/model/walk.h"
#include "support/blueprints.h"
#include "support/test.h"

enum { GAMES = TEST_SAMPLE(6, 1) };

#define text_of(...) pool_printf(test_memory(), __VA_ARGS__)

static const Game *game_number(int number) {
    static const Game *games[GAMES];
    if (!games[number])
        games[number] = blueprints_game(text_of("{'seed': %d}", 314 + number));
    return games[number];
}

static char *one_line(const char *page) {
    return g_strdelimit(pool_strdup(test_memory(), page), "\n", ' ');
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, 0, 0);
}

/* ---- Breaks ---- */

static void check_name(const char *before, const char *after, const char *name) {
    for (const char *space = strchr(name, ' '); space; space = strchr(space + 1, ' '))
        if (g_str_has_suffix(before, text_of("%.*s", (int)(space - name), name)) &&
            g_str_has_prefix(after, space + 1))
            fail_msg("\"%s\" | \"%s\" breaks \"%s\"", before, after, name);
}

static void check_names(const Game *game, const char *before, const char *after) {
    const Blueprint *blueprint = game->blueprint;
    const StoryPremise *premise = game->cast->premise;
    const StoryThing *leads[] = {premise->hero, premise->mentor, premise->villain, premise->macguffin};
    for (size_t i = 0; i < G_N_ELEMENTS(leads); i++)
        check_name(before, after, leads[i]->name);
    for (int i = 0; i < blueprint->key_count; i++) {
        check_name(before, after, game->cast->keys[i].item->name);
        check_name(before, after, game->cast->keys[i].gate->name);
    }
    for (int i = 0; i < blueprint->actor_count; i++)
        check_name(before, after, game->cast->actors[i].who->name);
    for (int i = 0; i < blueprint->room_count; i++)
        check_name(before, after, blueprint->rooms[i].name);
    for (int i = 0; i < blueprint->region_count; i++)
        check_name(before, after, blueprint->regions[i].name);
}

typedef void TextCheck(const Game *game, const GbsEvent *text);

typedef struct {
    const Game *game;
    TextCheck *check;
    int count;
} Proofreader;

static bool read_event(const GbsPlace *place, void *data) {
    Proofreader *reader = data;
    if (place->event->command == GBS_TEXT) {
        reader->check(reader->game, place->event);
        reader->count++;
    }
    return true;
}

static void read_games(TextCheck *check) {
    for (int number = 0; number < GAMES; number++) {
        Proofreader reader = {game_number(number), check, 0};
        for (int i = 0; i < reader.game->project->scene_count; i++)
            gbs_walk_scene(reader.game->project->scenes[i], read_event, &reader);
        assert_true(reader.count > 300);
    }
}

static void check_breaks(const Game *game, const GbsEvent *text) {
    for (int page = 1; page < gbs_page_count(text); page++) {
        const char *before = one_line(gbs_page(text, page - 1)), *after = one_line(gbs_page(text, page));
        check_names(game, before, after);
        bool goes_on = !strchr(".!?\"", before[strlen(before) - 1]);
        if (goes_on && (!strchr(before, ' ') || !strchr(after, ' ') || matches("^([A-Z]\\S* ?)+:$", before)))
            fail_msg("\"%s\" | \"%s\"", before, after);
    }
}

static void no_box_breaks_a_name_or_holds_a_scrap(void **state) {
    (void)state;
    read_games(check_breaks);
}

/* Each sentence is tried after more and more words, so that every part of it comes to the end of a box. */
static void breaks_are_good_wherever_a_name_falls(void **state) {
    (void)state;
    const char *lead = "Grand Admiral Slush:";
    for (int words = 0; words < 24; words++, lead = text_of("%s %s", lead, words % 3 ? "go" : "quickly")) {
        const char *const *pages = pages_make(
            test_memory(), text_of("%s take the old biscuit tin to Whisper Wood, north of here.", lead),
            words % 2, (const char *[]){"old biscuit tin", NULL});
        for (; *pages; pages++) {
            const char *page = one_line(*pages);
            if (!strchr(page, ' ') || matches("(Grand|Admiral|:|old|biscuit|Whisper)$", page))
                fail_msg("\"%s\" after %d words", page, words);
        }
    }
}

/* ---- Whose words ---- */

static bool has_a_face(const Game *game, const GbsEvent *text) {
    const GbsAsset *avatar = gbs_find_avatar(game->project, gbs_string(text, "avatarId"));
    const ArtEntry *art = NULL;
    if (avatar && g_str_has_suffix(avatar->name, " portrait"))
        art = library_sprite(
            game->library, text_of("%.*s", (int)(strlen(avatar->name) - strlen(" portrait")), avatar->name));
    return art && (art_value(art, "person") || art_value(art, "mentor") || art_value(art, "villain"));
}

static void check_narration(const Game *game, const GbsEvent *text) {
    const char *hero = game->cast->premise->hero->name;
    for (int i = 0; i < gbs_page_count(text); i++) {
        const char *page = one_line(gbs_page(text, i));
        if (!has_a_face(game, text) && strstr(page, hero) && !strchr(page, '"') &&
            !matches(text_of("(, |^)%s[,.!?]", hero), page) && matches("\\b[Yy]our?\\b", page))
            fail_msg("\"%s\" calls the hero two things", page);
        if (has_a_face(game, text) && matches("^(Zzz|You (dream|wake|got|find|found|open|pick))\\b", page))
            fail_msg("\"%s\" is narration, and has a face", page);
    }
}

static void narration_has_no_face_and_one_word_for_the_hero(void **state) {
    (void)state;
    read_games(check_narration);
}

static void only_those_who_swapped_speak_of_a_swap(void **state) {
    (void)state;
    int givers = 0;
    for (int number = 0; number < GAMES; number++) {
        const Game *game = game_number(number);
        json_t *lines = story_lines(game->cast->tale);
        for (int i = 0; i < game->blueprint->actor_count; i++) {
            const Actor *actor = &game->blueprint->actors[i];
            if (actor->kind != ACTOR_TRADER)
                continue;
            bool gives = actors_previous_trader(game->blueprint, i) == NONE;
            givers += gives;
            assert_int_equal(json_object_get(lines, text_of("%s/gift_after", actor->entry.id)) != NULL,
                             gives);
            assert_int_equal(json_object_get(lines, text_of("%s/trade_after", actor->entry.id)) != NULL,
                             !gives);
        }
    }
    assert_true(givers > 0);
}

static void generated_games_ask_for_reading_aids(void **state) {
    (void)state;
    const cw_files *files = pool_adopt(test_memory(), cw_game_files(game_number(0), CW_GAME_PROJECT, NULL),
                                       (GDestroyNotify)cw_files_free);
    cw_error error;
    const cw_buffer *file = cw_files_find(files, "game.gbsproj");
    g_autoptr(GbsProject) project =
        cw_project_open(test_write(test_folder(), "game.gbsproj",
                                   pool_strndup(test_memory(), (char *)file->data, file->size)),
                        &error);
    assert_ok(project, error);
    assert_true(project->settings.reading_aids);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_box_breaks_a_name_or_holds_a_scrap),
        cmocka_unit_test(breaks_are_good_wherever_a_name_falls),
        cmocka_unit_test(narration_has_no_face_and_one_word_for_the_hero),
        cmocka_unit_test(only_those_who_swapped_speak_of_a_swap),
        cmocka_unit_test(generated_games_ask_for_reading_aids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
