/* One edit changes one thing. Each test edits parts chosen at random, and compares the two games file by
 * file, scene by scene and line by line. */
#include "base/files.h"
#include "support/blueprints.h"
#include "support/test.h"

enum { GAMES = TEST_SAMPLE(2, 1) };

#define text_of(...) pool_printf(test_memory(), __VA_ARGS__)

/* What an edit may change. */
typedef struct {
    const char *owner;    /* the id whose lines may be new */
    const char *words[4]; /* any other line may change only if it has one of these, before or after */
    const char *
        files; /* a pattern for the pictures and songs; sprites and portraits come and go with their actors */
    int room;  /* whose scene may be new, with the battles and the exits that lead there; or NONE */
} Reach;

static const Game *game_number(int number) {
    static const Game *games[GAMES];
    if (!games[number])
        games[number] = blueprints_game(
            text_of("{'seed': %d, 'settings': {'scenes': 20, 'gates': 3, 'puzzles': 200}}", number + 1));
    return games[number];
}

static const cw_files *files_of(const Game *game) {
    return pool_adopt(test_memory(), cw_game_files(game, CW_GAME_PROJECT, NULL),
                      (GDestroyNotify)cw_files_free);
}

static bool is_same(const cw_buffer *one, const cw_buffer *other) {
    return one && other && one->size == other->size && memcmp(one->data, other->data, one->size) == 0;
}

static bool has_word(const char *text, const Reach *reach) {
    g_autofree char *lower = g_utf8_strdown(text ? text : "", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(reach->words); i++) {
        g_autofree char *word = reach->words[i] ? g_utf8_strdown(reach->words[i], -1) : NULL;
        if (word && strstr(lower, word))
            return true;
    }
    return false;
}

static int compare_lines(const Game *before, const Game *after, const Reach *reach) {
    int changes = 0;
    const char *id = NULL;
    json_t *line = NULL;
    json_object_foreach(story_lines(after->cast->tale), id, line) {
        const char *was = json_string_value(json_object_get(story_lines(before->cast->tale), id)),
                   *is = json_string_value(line);
        if (g_strcmp0(was, is) == 0)
            continue;
        changes++;
        if (!(reach->owner && g_str_has_prefix(id, reach->owner)) && !has_word(was, reach) &&
            !has_word(is, reach))
            fail_msg("%s was \"%s\", and is \"%s\"", id, was, is);
    }
    return changes;
}

static int compare_assets(const cw_files *before, const cw_files *after, const Reach *reach) {
    int changes = 0;
    for (size_t i = 0; i < cw_files_count(after); i++) {
        const char *path = cw_files_path(after, i);
        const cw_buffer *was = cw_files_find(before, path);
        if (!g_str_has_prefix(path, "assets/") ||
            (!was && (strstr(path, "/sprites/") || strstr(path, "/avatars/"))) ||
            is_same(was, cw_files_find(after, path)))
            continue;
        changes++;
        if (reach->words[0] && strstr(path, "/map_")) /* a page is headed by its region's name */
            continue;
        if (!reach->files || !g_pattern_match_simple(reach->files, path))
            fail_msg("%s has changed", path);
    }
    return changes;
}

/* Words are compared as lines, so here they are taken out, with the faces beside them. */
static void drop_words(json_t *value) {
    static const char *const keys[] = {"name",    "text",    "avatarId", "__label", "cwFolder", "option1",
                                       "option2", "option3", "option4",  "option5", "option6"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        json_object_del(value, keys[i]);
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        drop_words(json_object_iter_value(member));
    for (size_t i = 0; i < json_array_size(value); i++)
        drop_words(json_array_get(value, i));
}

static json_t *scenes_of(const cw_files *files) {
    const cw_buffer *text = cw_files_find(files, "game.gbsproj");
    json_t *root = pool_adopt(test_memory(), jsonfile_parse(text->data, text->size, "", NULL),
                              (GDestroyNotify)json_decref);
    drop_words(json_object_get(root, "scenes"));
    return json_object_get(root, "scenes");
}

static void compare_scenes(const Game *game, json_t *before, json_t *after, const Reach *reach) {
    assert_int_equal(json_array_size(before), json_array_size(after));
    for (int i = 0; i < game->project->scene_count; i++) {
        int room = i - game->scenes[0].scene->index;
        bool is_room = room >= 0 && room < game->blueprint->room_count;
        bool may_change = reach->room != NONE && (!is_room || room == reach->room ||
                                                  room_link_to(game->blueprint, room, reach->room) != NONE);
        if (!may_change && !json_equal(json_array_get(before, (size_t)i), json_array_get(after, (size_t)i)))
            fail_msg("the scene %s has changed", game->project->scenes[i]->name);
    }
}

/* Fails unless something has changed, and nothing beyond `reach`. */
static void compare(const Game *before, const Game *after, Reach reach) {
    const cw_files *first = files_of(before), *second = files_of(after);
    assert_string_equal(blueprints_warnings(after), "");
    compare_lines(before, after, &reach);
    compare_assets(first, second, &reach);
    compare_scenes(before, scenes_of(first), scenes_of(second), &reach);
    assert_false(is_same(cw_rom_bytes(before->rom), cw_rom_bytes(after->rom)));
}

static int pick_person(const Game *game, Rng *random) {
    for (;;) {
        int actor = rng_between(random, 0, game->blueprint->actor_count - 1);
        if (game->blueprint->actors[actor].role.name)
            return actor;
    }
}

static void a_new_name_changes_only_the_words_that_contain_it(void **state) {
    (void)state;
    Rng random = rng_stream(1, "names");
    for (int number = 0; number < 2 * GAMES; number++)
        for (int choice = number % 2; choice < LEAD_COUNT + 4; choice += 2) {
            const Game *game = game_number(number / 2);
            Blueprint *edited = blueprints_copy(game);
            int room = rng_between(&random, 0, edited->room_count - 1);
            const char **others[] = {
                &edited->actors[pick_person(game, &random)].role.name, &edited->rooms[room].name,
                &edited->regions[edited->rooms[room].region].name, &edited->keys[0].item.name};
            *(choice < LEAD_COUNT ? &edited->leads[choice].role.name : others[choice - LEAD_COUNT]) =
                "Zebedee";
            const Game *renamed = blueprints_game_of(edited);
            bool is_in_title = strstr(cw_game_title(renamed), "Zebedee") != NULL;
            compare(game, renamed, (Reach){NULL, {"Zebedee"}, is_in_title ? "*/title.png" : NULL, NONE});
        }
}

static void naming_the_hero_beforehand_is_the_same_as_afterwards(void **state) {
    (void)state;
    Blueprint *edited = blueprints_copy(blueprints_game("{'seed': 3}"));
    edited->leads[LEAD_HERO].role.name = "Aylin";
    const Game *named = blueprints_game("{'seed': 3, 'cast': {'hero': {'name': 'Aylin'}}}");
    assert_true(is_same(cw_rom_bytes(named->rom), cw_rom_bytes(blueprints_game_of(edited)->rom)));
}

static void a_room_a_person_a_challenge_and_a_song_are_rerolled_alone(void **state) {
    (void)state;
    Rng random = rng_stream(1, "rerolls");
    for (int number = 0; number < GAMES; number++) {
        const Game *game = game_number(number);
        const Blueprint *was = game->blueprint;
        int room = rng_between(&random, 0, was->room_count - 1), actor = pick_person(game, &random);
        const char *id = room_id(was, room);
        const Game *after = blueprints_reroll(game, id);
        compare(game, after,
                (Reach){id,
                        {was->rooms[room].name},
                        text_of("*/%s", g_strdelimit(text_of("%s*.png", id), "-", '_')),
                        room});

        id = was->actors[actor].entry.id;
        after = blueprints_reroll(game, id);
        assert_string_not_equal(after->blueprint->actors[actor].role.name, was->actors[actor].role.name);
        compare(game, after, (Reach){id, {was->actors[actor].role.name}, NULL, was->actors[actor].room});

        for (int challenge = number % 2; challenge < was->challenge_count; challenge += 2) {
            const ChallengeCast *cast = &game->cast->challenges[challenge];
            if (cast->item || cast->riddle)
                continue;
            id = was->challenges[challenge].entry.id;
            after = blueprints_reroll(game, id);
            assert_true(!was->challenges[challenge].needs->floor ||
                        !g_str_equal(game->solutions[challenge], after->solutions[challenge]));
            compare(
                game, after,
                (Reach){id,
                        {cast->host ? cast->host->name : NULL, "the one "},
                        was->challenges[challenge].board
                            ? g_strdelimit(text_of("*/%s.png", room_id(was, was->challenges[challenge].room)),
                                           "-", '_')
                            : "*challenge*.png",
                        was->challenges[challenge].room});
        }
        id = was->songs[rng_between(&random, 0, was->song_count - 1)].entry.id;
        compare(game, blueprints_reroll(game, id),
                (Reach){.files = g_strdelimit(text_of("*/%s.mod", id), "-", '_'), .room = NONE});
    }
}

static void a_line_is_replaced_alone(void **state) {
    (void)state;
    const Game *game = game_number(0);
    Blueprint *edited = blueprints_copy(game);
    json_object_set_new(edited->lines, "Mentor/mentor_again",
                        json_string("Mind the #1 gap, #hero#.|[Really] $5$"));
    const Game *after = blueprints_game_of(edited);
    compare(game, after, (Reach){.words = {"Mind the #1 gap"}, .room = NONE});
    assert_int_equal(compare_lines(game, after, &(Reach){.owner = "mentor"}), 1);
    assert_string_equal(
        json_string_value(json_object_get(story_lines(after->cast->tale), "mentor/mentor_again")),
        text_of("Mind the #1 gap, %s.|[Really] $5 $", game->cast->premise->hero->name));
}

/* The share of one game's files under a folder that the other has too, in percent. */
static int share_kept(const Game *before, const Game *after, const char *folder) {
    const cw_files *first = files_of(before), *second = files_of(after);
    int count = 0, kept = 0;
    for (size_t i = 0; i < cw_files_count(first); i++) {
        const char *path = cw_files_path(first, i);
        count += strstr(path, folder) != NULL;
        kept += strstr(path, folder) && is_same(cw_files_find(first, path), cw_files_find(second, path));
    }
    return 100 * kept / MAX(count, 1);
}

static bool has_same(const Game *before, const Game *after, const char *field) {
    g_autoptr(json_t) first = blueprint_to_json(before->blueprint),
                      second = blueprint_to_json(after->blueprint);
    return json_equal(json_object_get(first, field), json_object_get(second, field));
}

static void story_map_and_music_are_rerolled_apart(void **state) {
    (void)state;
    const Game *game = game_number(0), *music = blueprints_reroll(game, "music");
    compare(game, music, (Reach){.files = "*.mod", .room = NONE});
    assert_int_equal(share_kept(game, music, "/music/"), 0);

    const Game *story = blueprints_reroll(game, "story");
    assert_true(has_same(game, story, "rooms") && has_same(game, story, "links") &&
                has_same(game, story, "music"));
    assert_string_not_equal(game->cast->premise->villain->name, story->cast->premise->villain->name);
    assert_int_equal(share_kept(game, story, "/music/"), 100);
    for (int room = 0; room < game->blueprint->room_count; room++) {
        const Scenery *was = game->scenes[room].scenery;
        if (game->progression->rooms[room].barriers == 0) /* a gate may bring its own ground */
            assert_memory_equal(was->shades, story->scenes[room].scenery->shades,
                                (size_t)(was->width * was->height * 64));
    }

    const Game *map = blueprints_reroll(game, "map");
    assert_false(has_same(game, map, "links"));
    assert_true(has_same(game, map, "cast") && has_same(game, map, "title") &&
                has_same(game, map, "regions"));
    assert_int_equal(share_kept(game, map, "/music/"), 100);
    assert_string_equal(game->cast->keys[0].item->name, map->cast->keys[0].item->name);
}

static void fewer_battles_leave_most_rooms_as_they_were(void **state) {
    (void)state;
    const Game *usual = blueprints_game("{'seed': 3}"),
               *few = blueprints_game("{'seed': 3, 'settings': {'battles': 'few'}}");
    assert_true(challenges_count(few->blueprint, FAMILY_BATTLE) <
                challenges_count(usual->blueprint, FAMILY_BATTLE));
    assert_true(has_same(usual, few, "cast") && has_same(usual, few, "keys") &&
                has_same(usual, few, "regions"));
    assert_in_range(share_kept(few, usual, "/backgrounds/"), 75, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_name_changes_only_the_words_that_contain_it),
        cmocka_unit_test(naming_the_hero_beforehand_is_the_same_as_afterwards),
        cmocka_unit_test(a_room_a_person_a_challenge_and_a_song_are_rerolled_alone),
        cmocka_unit_test(a_line_is_replaced_alone),
        cmocka_unit_test(story_map_and_music_are_rerolled_apart),
        cmocka_unit_test(fewer_battles_leave_most_rooms_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
