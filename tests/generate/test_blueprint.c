/* Blueprints as people and other generators write them: partial, edited or faulty. bench_graphs tries many
 * more graphs. */
#include "base/files.h"
#include "generate/output/output.h"
#include "support/blueprints.h"
#include "support/game_audit.h"
#include "support/random_graph.h"
#include "support/test.h"

#define text_of(...) pool_printf(test_memory(), __VA_ARGS__)

/* Three rooms in a row, and room for more fields. */
#define ROW "{'links': [{'from': 'a', 'to': 'b'}, {'from': 'b', 'to': 'c'}], 'start': 'a', 'goal': 'c', "
#define LOST_CAT                                                                                             \
    "{'format': 1, 'seed': 3, 'title': 'The Lost Cat', 'cast': {'hero': {'name': 'Aylin'}},"                 \
    " 'rooms': [{'id': 'home', 'region': 'town'}, {'id': 'shed'}, {'id': 'lair'}],"                          \
    " 'links': [{'from': 'home', 'to': 'shed'}, {'from': 'home', 'to': 'lair', 'needs': 'lamp'}],"           \
    " 'keys': [{'id': 'lamp', 'in': 'shed'}], 'start': 'home', 'goal': 'lair'}"

static Game *assert_sound(Game *game) {
    cw_error error;
    assert_ok(audit_lint(game, &error) && audit_proved(game, &error) && audit_win(game, &error), error);
    return game;
}

static void a_bare_graph_is_filled_in(void **state) {
    (void)state;
    cw_error error;
    const Game *game = assert_sound(blueprints_game(LOST_CAT));
    assert_string_equal(cw_game_title(game), "The Lost Cat");
    assert_string_equal(game->cast->premise->hero->name, "Aylin");
    assert_string_equal(game->cast->keys[0].item->name, "lamp");
    assert_true(g_str_has_prefix(game->scenes[1].scene->name, "Shed, "));
    assert_string_equal(game->blueprint->regions[0].look, "town");
    assert_ok(audit_remade(blueprints_generator(), game, &error), error);
}

static void whatever_is_left_out_is_filled_in(void **state) {
    (void)state;
    static const char *const cases[] = {
        "{'rooms': ['in', 'out']}",
        "{'rooms': ['a', 'b', 'c', 'd', 'e'], 'keys': ['raft', {'id': 'x', 'in': 'b'}]}",
        "{'links': [{'from': 1, 'to': 2}, {'from': 3, 'to': 2, 'needs': 'boss key'}, {'from': 1, 'to': 4}]}",
        ROW "'keys': [{'id': 'k', 'in': 'a'}, {'id': 'l', 'in': 'a'}, {'id': 'm', 'in': 'c'}], 'challenges': "
            "[{'kind': 'levers'}]}",
        ROW "'challenges': [{'kind': 'battle', 'in': 'b', 'host': 'grumpy gull'}], 'actors': [{'name': 'Mr "
            "Bell', 'in': 'b'}]}",
        "{'settings': {'size': 'small'}, 'keys': [{'id': 'pin', 'used_up': true}], 'side_quests': [{'kind': "
        "'trade'}],"
        " 'plot': {'premise': 'soup'}, 'regions': [{'id': 'north', 'look': 'caves'}, 'south'], 'challenges': "
        "[{'kind': 'riddle'}]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(blueprints_warnings(assert_sound(blueprints_game(cases[i]))), "");
}

static void random_graphs_keep_their_links_and_are_won(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= TEST_SAMPLE(10, 3); seed++) {
        cw_error error;
        g_autoptr(json_t) graph = random_graph(seed, 2 + (int)(seed * 7 % 24));
        g_autoptr(Blueprint) given = blueprint_from_json(graph, NULL, &error);
        const Game *game = assert_sound(blueprints_game_of(given));
        assert_ok(random_graph_is_kept(graph, game, &error) &&
                      audit_remade(blueprints_generator(), game, &error),
                  error);
        game = blueprints_reroll(game, "map");
        assert_ok(random_graph_is_kept(graph, game, &error), error);
        json_array_remove(json_object_get(graph, "links"), 0);
        assert_false(random_graph_is_kept(graph, game, &error));
    }
}

/* They can be spent in many orders. */
static void six_small_keys_cost_the_proof_little(void **state) {
    (void)state;
    const Game *game = assert_sound(blueprints_game(
        "{'links': [{'from': 'a', 'to': 'b', 'needs': 's'}, {'from': 'a', 'to': 'c', 'needs': 's'},"
        " {'from': 'b', 'to': 'd', 'needs': 's'}, {'from': 'c', 'to': 'e', 'needs': 's'},"
        " {'from': 'd', 'to': 'f', 'needs': 's'}, {'from': 'e', 'to': 'g', 'needs': 's'},"
        " {'from': 'a', 'to': 'h'}, {'from': 'h', 'to': 'i'}, {'from': 'g', 'to': 'j', 'needs': 'lamp'}],"
        " 'keys': [{'id': 's', 'in': 'a', 'used_up': true}, {'id': 's', 'in': 'h', 'used_up': true},"
        " {'id': 's', 'in': 'i', 'used_up': true}, {'id': 's', 'in': 'b', 'used_up': true},"
        " {'id': 's', 'in': 'c', 'used_up': true}, {'id': 's', 'in': 'd', 'used_up': true},"
        " {'id': 'lamp', 'in': 'f'}], 'goal': 'j'}"));
    assert_in_range(game->proof->bdd_nodes, 1, 500000);
}

static void the_largest_graphs_are_laid_out(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < TEST_SAMPLE(5, 1); seed++) {
        cw_error error;
        g_autoptr(json_t) graph = random_graph(seed, BLUEPRINT_MOST_ROOMS);
        g_autoptr(Blueprint) blueprint = blueprint_from_json(graph, NULL, &error);
        assert_ok(generator_complete(blueprints_generator(), blueprint, 0, &error), error);
        for (int room = 0; room < blueprint->room_count; room++)
            assert_in_range(room_portal_count(blueprint, room), 0, SCENERY_EXTRA_PORTALS);
    }
}

/* With one key for two gates in a row, the proof finds that nobody gets past the second. */
static void a_small_key_opens_one_gate(void **state) {
    (void)state;
    Game *game =
        assert_sound(blueprints_game("{'links': [{'from': 'a', 'to': 'b', 'needs': 's'}, {'from': 'b', 'to': "
                                     "'c', 'needs': 's'}, {'from': 'a', 'to': 'd'}],"
                                     " 'keys': [{'id': 's', 'in': 'a', 'used_up': true}], 'goal': 'd'}"));
    audit_list_unreachable(game);
    int beyond = blueprint_find(game->blueprint, LIST_ROOMS, "c");
    assert_int_equal(game->proof->unreachable_scene_count, game->twins[beyond] ? 2 : 1);
    assert_ptr_equal(game->proof->unreachable_scenes[0], game->scenes[beyond].scene);
}

static void a_fault_gets_its_place_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[]", "a blueprint is an object"},
        {"{'format': 2}", "reads only format 1"},
        {"{'seed': 1, 'seed': 2}", "duplicate object key"},
        {"{'seed': 1, 'SEED': 2}", "'seed' is given twice"},
        {"{'roms': []}", "there is no field 'roms'; did you mean 'rooms'?"},
        {"{'rooms': ['a']}", "a game has 2 to 400 rooms, and this has 1"},
        {"{'rooms': ['a', 'A']}", "room number 2: number 1 has the id 'A' too"},
        {"{'rooms': ['home', 'shed'], 'links': [{'from': 'home', 'to': 'shde'}]}",
         "link 'home--shde': 'to': there is no room 'shde'; did you mean 'shed'?"},
        {"{'rooms': ['a', 'b', 'c'], 'links': [{'from': 'a', 'to': 'b'}]}",
         "room 'c': no links join it to the start"},
        {"{'links': [{'from': 'a', 'to': 'a'}, {'from': 'a', 'to': 'b'}]}", "from a room to itself"},
        {"{'links': [{'from': 'a', 'to': 'b', 'one_way': true}], 'start': 'b'}",
         "room 'a': it cannot be reached"},
        {"{'links': [{'from': 'a', 'to': 'b', 'needs': 'lamp'}], 'keys': [{'id': 'lamp', 'in': 'b'}]}",
         "the key lamp lies behind its own gate"},
        {"{'links': [{'from': 'a', 'to': 'b', 'needs': 'x'}, {'from': 'a', 'to': 'c', 'needs': 'y'}],"
         " 'keys': [{'id': 'x', 'in': 'c'}, {'id': 'y', 'in': 'b'}]}",
         "these keys lie behind each other"},
        {"{'links': [{'from': 'a', 'to': 'b', 'needs': 'lmap'}], 'keys': ['lamp']}", "did you mean 'lamp'?"},
        {"{'links': [{'from': 'a', 'to': 'b', 'needs': 's'}, {'from': 'b', 'to': 'c', 'needs': 's'}],"
         " 'keys': [{'id': 's', 'in': 'a', 'used_up': true}], 'goal': 'c'}",
         "the key s is used up, and there is 1 of them for 2 gates"},
        {"{'links': [{'from': 'a', 'to': 'b', 'needs': 's'}, {'from': 'a', 'to': 'c', 'needs': 's'}],"
         " 'keys': [{'id': 's', 'in': 'a', 'used_up': true}], 'goal': 'c'}",
         "link 'a--b': a player who spends the key s here can no longer reach the goal"},
        {"{'links': [{'from': 'a', 'to': 'pit', 'one_way': true}, {'from': 'a', 'to': 'c'}], 'goal': 'c'}",
         "link 'a--pit': it is one-way"},
        {"{'links': [{'from': 'a', 'to': 'b', 'one_way': true}, {'from': 'b', 'to': 'c', 'needs': 'k'}],"
         " 'keys': [{'id': 'k', 'in': 'a'}], 'goal': 'c'}",
         "nor fetch the key k"},
        {ROW "'rooms': [{'id': 'a', 'at': [0, 0]}, {'id': 'b', 'at': [0, 0]}, 'c']}",
         "room 'a': 'b' is at [0, 0] too"},
        {ROW "'rooms': [{'id': 'a', 'size': [11, 9]}, 'b', 'c']}", "its width or its height is even"},
        {ROW "'rooms': [{'id': 'a', 'template': 'smithee'}, 'b', 'c']}",
         "room 'a': there is no template 'smithee'"},
        {ROW "'rooms': [{'id': 'a', 'region': 'moon'}, 'b', 'c']}", "there is no region 'moon'"},
        {ROW "'challenges': [{'kind': 'blokcs', 'in': 'b'}]}",
         "there is no kind 'blokcs'; did you mean 'blocks'?"},
        {ROW "'challenges': [{'kind': 'riddle', 'link': 'b--c'}]}", "cannot bar a link"},
        {ROW "'keys': ['k'], 'challenges': [{'rules': ['nonsense']}]}", "challenge 'challenge-1': 'rules'"},
        {ROW "'actors': [{'kind': 'key_hint'}]}", "actor 'actor-1': a key_hint needs 'about'"},
        {ROW "'cast': {'hero': {'sprite': 'scuot'}}}",
         "'hero': there is no sprite 'scuot'; did you mean 'scout'?"},
        {ROW "'plot': {'premise': 'tea'}}", "there is no premise 'tea'"},
        {ROW "'lines': {'game/endign': 'Hi'}}", "did you mean 'game/ending'?"},
        {ROW "'keys': ['k'], 'challenges': [{'riddle': 'two and two'}]}", "give its 'answers' too"},
        {ROW "'keys': ['k'], 'challenges': [{'riddle': '2+2', 'answers': [4, 5, 5, 6]}]}",
         "4 different 'answers'"},
        {ROW "'lines': {'mentor/choice_yes': 'Yes, with very great pleasure'}}", "has at most 17 characters"},
        {"{'settings': {'gates': 99}}", "'settings': gates is a whole number from 1 to 10"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cw_error error;
        if (blueprints_try(cases[i][0], &error))
            fail_msg("%s is accepted", cases[i][0]);
        assert_contains(error.message, "test.json");
        assert_contains(error.message, blueprints_quote(cases[i][1]));
    }
}

static void nothing_is_changed_in_silence(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {ROW "'settings': {'gates': 3}}", "the setting 'gates' has no effect"},
        {ROW "'cast': {'hero': '\\u732b'}}", "has none of the letters"},
        {ROW "'cast': {'hero': 'Aylin \\u732b'}}", "as 'Aylin'"},
        {ROW "'actors': [{'in': 'c'}]}", "actor 'actor-1': it has moved"},
        {ROW "'title': 'Go, #heroo#'}", "'title': the game shows 'Go, #heroo#'"},
        {ROW "'lines': {'game/opening': 'Hi #heroo#'}}", "the game shows 'Hi #heroo#'"},
        {ROW "'lines': {'gone/riddle_ask': 'Well?'}}",
         "kept but not shown, as there is no line 'gone/riddle_ask'"},
        {ROW "'complete': true, 'actors': []}", "actor 'mentor': it has been added"},
        {"{'complete': true, 'regions': [{'id': 'r', 'look': 'caves'}], 'rooms': [{'id': 'a', 'template': "
         "'smithy'}, {'id': 'b', 'template': 'smithy'}]}",
         "region 'r': most of its rooms have templates of another look"},
        {ROW "'music': ['spare']}", "song 'spare': it is never played"},
        {ROW "'challenges': [{'kind': 'blocks', 'in': 'b', 'riddle': 'moon'}]}", "'riddle' is dropped"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(blueprints_warnings(blueprints_game(cases[i][0])), blueprints_quote(cases[i][1]));
}

static void given_names_and_riddles_reach_the_words(void **state) {
    (void)state;
    const Game *game = assert_sound(blueprints_game(
        "{'rooms': ['a', {'id': 'b', 'name': 'Room 4'}, 'c', 'd'], 'goal': 'd',"
        " 'links': [{'from': 'a', 'to': 'b'}, {'from': 'b', 'to': 'c', 'needs': 'k'}, {'from': 'c', 'to': "
        "'d'}],"
        " 'keys': [{'id': 'k', 'in': 'b', 'sprite': 'iron_key', 'name': 'orange card'}],"
        " 'challenges': [{'key': 'k', 'riddle': 'the capital of Peru', 'answers': ['Lima', 'Quito', 'Cusco', "
        "'La Paz']},"
        "  {'kind': 'battle', 'link': 'c--d', 'host': {'sprite': 'jellyfish', 'name': 'Wobbles'}}],"
        " 'actors': [{'kind': 'animal', 'sprite': 'cat', 'name': 'Tibbles', 'in': 'a'}]}"));
    const char *words = pool_adopt(test_memory(), json_dumps(story_lines(game->cast->tale), 0), free);
    static const char *const said[] = {"orange card", "Wobbles", "Room 4", "the capital of Peru is \\\"Lima"};
    for (size_t i = 0; i < G_N_ELEMENTS(said); i++)
        assert_contains(words, said[i]);
    assert_false(g_regex_match_simple("iron key|jellyfish|the wobbles|the room 4|\\ba orange", words,
                                      G_REGEX_CASELESS, 0));
    g_autoptr(cw_files) files = cw_game_files(game, CW_GAME_PROJECT, NULL);
    const cw_buffer *project = cw_files_find(files, "game.gbsproj");
    assert_true(g_regex_match_simple("\"text\": .*Tibbles",
                                     text_of("%.*s", (int)project->size, project->data), G_REGEX_DOTALL, 0));
}

static void a_reroll_changes_something_or_says_so(void **state) {
    (void)state;
    const Game *game =
        blueprints_game("{'links': [{'from': 'a', 'to': 'b', 'way': 'stairs'}], 'actors': ['Ann', 'Bo']}");
    assert_contains(blueprints_warnings(blueprints_reroll(game, "a--b")), "has come out as it was");
    assert_string_equal(blueprints_warnings(blueprints_reroll(game, "Ann")), "");
}

/* With another roll, a board that was made anew would differ. */
static void rerolling_a_link_keeps_the_boards_of_other_rooms(void **state) {
    (void)state;
    const Game *game = blueprints_game(
        "{'links': [{'from': 'a', 'to': 'b'}, {'from': 'a', 'to': 'c', 'needs': 'k'}], 'goal': 'c',"
        " 'keys': [{'id': 'k', 'in': 'b'}], 'challenges': [{'id': 'p', 'kind': 'blocks', 'key': 'k'}]}");
    int puzzle = blueprint_find(game->blueprint, LIST_CHALLENGES, "p");
    Blueprint *edited = blueprints_copy(game);
    edited->challenges[puzzle].entry.roll++;
    const Game *after = blueprints_reroll(blueprints_game_of(edited), "a--c");
    assert_string_equal(after->blueprint->challenges[puzzle].board,
                        game->blueprint->challenges[puzzle].board);
}

/* The village has no portal to spare, and the start no floor for a puzzle, so both grow passages. */
static void a_copy_keeps_what_was_derived_and_outlives_its_game(void **state) {
    (void)state;
    cw_error error;
    cw_game *doomed = cw_generate(blueprints_generator(), 4, &error);
    assert_ok(doomed, error);
    g_autoptr(Blueprint) copy = blueprint_copy(doomed->blueprint);
    cw_game_free(doomed);
    const Blueprint *original = blueprints_game("{'seed': 4}")->blueprint;
    g_auto(cw_buffer) expected = cw_blueprint_format(original), found = cw_blueprint_format(copy);
    assert_string_equal((const char *)found.data, (const char *)expected.data);
    for (int i = 0; i < original->room_count; i++) {
        const Room *room = &original->rooms[i];
        assert_int_equal(blueprint_find(copy, LIST_ROOMS, room->entry.id), i);
        assert_int_equal(room_has_board(copy, i), room_has_board(original, i));
        assert_int_equal(copy->rooms[i].link_count, room->link_count);
        for (int k = 0; k < room->link_count; k++)
            assert_int_equal(link_other_room(room_link(copy, i, k), i),
                             link_other_room(room_link(original, i, k), i));
    }
    for (int i = 0; i < original->challenge_count; i++)
        assert_int_equal(copy->challenges[i].room, original->challenges[i].room);
}

static void a_whole_blueprint_can_be_edited(void **state) {
    (void)state;
    const Game *game = blueprints_game("{'seed': 5, 'settings': {'size': 'small'}}");
    Blueprint *edited = blueprints_copy(game);
    const Room *house = edited->rooms;
    while (house->outside == NONE)
        house++;
    int village = house->outside;
    for (int i = 0; i < 4; i++)
        blueprint_add_link(edited, village, blueprint_add(edited, LIST_ROOMS, "shed"));
    edited->keys[0].in = edited->start;
    edited->challenges[game->blueprint->keys[0].challenge].kind = "slide";
    Game *after = assert_sound(blueprints_game_of(edited));
    assert_int_equal(room_owner(after->blueprint, after->blueprint->keys[0].room), after->blueprint->start);
    for (int room = 0; room < game->blueprint->room_count; room++) {
        assert_string_equal(after->blueprint->rooms[room].template, game->blueprint->rooms[room].template);
        assert_int_equal(after->blueprint->rooms[room].x, game->blueprint->rooms[room].x);
    }
}

static void spelling_and_spacing_do_not_matter(void **state) {
    (void)state;
    const Game *clean = blueprints_game(LOST_CAT);
    const Game *typed = blueprints_game("\xEF\xBB\xBF{'Format': '1', 'SEED': ' 3', 'title': 'The Lost Cat ', "
                                        "'cast': {'Hero': 'Aylin'},\r\n\r\n"
                                        " 'rooms': [{'id': 'home', 'region': 'town'}, 'shed', {'ID': ' "
                                        "lair', 'name': null}], 'start': 'Home', 'goal': 'LAIR',"
                                        " 'links': [{'from': 'Home', 'to': 'shed', 'One-Way': 'false'}, "
                                        "{'from': 'home', 'to': 'lair', 'needs': 'Lamp'}],"
                                        " 'keys': [{'id': 'lamp', 'in': 'Shed'}]}");
    assert_int_equal(cw_rom_bytes(clean->rom)->size, cw_rom_bytes(typed->rom)->size);
    assert_memory_equal(cw_rom_bytes(clean->rom)->data, cw_rom_bytes(typed->rom)->data,
                        cw_rom_bytes(clean->rom)->size);
}

static void the_commands_agree_to_the_byte(void **state) {
    (void)state;
    const char *folder = test_folder(), *plan = test_join(folder, "plan.json");
    const char *first = test_join(folder, "first"), *second = test_join(folder, "deep/second");
    const char *pack = test_source_path("tests/frozen/pack-1"),
               *rules = test_source_path("examples/three-colours.rules");
#define CHOICES "--seed", "4", "--size", "small", "--title", "#1 Quest", "--pack", pack, "--rules", rules
    assert_int_equal(test_run("generate", CHOICES, "-o", first).status, 0);
    assert_int_equal(test_run("plan", CHOICES, "-o", plan).status, 0);
    assert_string_equal(test_read_text(plan), test_read_text(test_join(first, "blueprint.json")));
    TestResult again = test_run("generate", "--blueprint", plan, "-o", second);
    assert_string_equal(again.err, "");
    assert_int_equal(test_spawn((const char *[]){"diff", "-r", first, second, NULL}).status, 0);

    assert_contains(test_run("plan", "--blueprint", plan, "--battles", "none").err,
                    "\"battles\" has no effect");
    TestResult unknown = test_run("plan", "--blueprint", plan, "--reroll", "stroy");
    assert_int_equal(unknown.status, 2);
    assert_contains(unknown.err, "did you mean \"story\"?");
    assert_contains(test_run("plan", "--blueprint", plan, "--reroll", "map").out, "\"kind\": \"trial\"");
}

static bool map_shows_a_one_way_arrow(const char *text) {
    enum { ARROW_COLOUR = 0xFF9ED2, LEGEND_HEIGHT = 72 };
    g_autoptr(Pool) memory = pool_new();
    Image map = output_map(memory, blueprints_game(text));
    bool found = false;
    for (int i = LEGEND_HEIGHT * map.width; i < map.width * map.height; i++)
        found |= image_get(&map, i % map.width, i / map.width) == ARROW_COLOUR;
    return found;
}

/* A small game has a boss, whose knock-out moves the player, and puzzles whose scripts do. */
static void the_map_has_arrows_only_for_one_way_links(void **state) {
    (void)state;
    assert_false(map_shows_a_one_way_arrow("{'settings': {'size': 'small'}}"));
    assert_true(map_shows_a_one_way_arrow(
        "{'links': [{'from': 'a', 'to': 'b', 'one_way': true}, {'from': 'b', 'to': 'c'}], 'goal': 'c'}"));
}

static void graphviz_reads_the_mission_graph(void **state) {
    (void)state;
    const char *folder = test_folder();
    const char *plan =
        test_write(folder, "plan.json",
                   blueprints_quote("{'links': [{'from': 'a \\'b\\' \\\\', 'to': 'c', 'needs': 'lamp'}]}"));
    const char *graph = test_write(folder, "plan.dot", test_run("plan", "--blueprint", plan, "--dot").out);
    TestResult drawn = test_spawn((const char *[]){"dot", "-Tsvg", graph, NULL});
    assert_string_equal(drawn.err, "");
    assert_contains(drawn.out, ">a &quot;b&quot; \\</text>");
    assert_contains(drawn.out, "needs lamp");
}

static int validate(const char *path) {
    return test_spawn((const char *[]){"/usr/bin/python3", "-m", "jsonschema", "-i", path,
                                       test_source_path("docs/blueprint.schema.json"), NULL})
        .status;
}

static void the_schema_is_current_and_describes_the_files(void **state) {
    (void)state;
    const char *folder = test_folder();
    if (!g_str_equal(test_run("plan", "--schema").out,
                     test_read_text(test_source_path("docs/blueprint.schema.json"))))
        fail_msg("run: cartwright plan --schema > docs/blueprint.schema.json");
    assert_int_equal(validate(test_write(folder, "whole.json", test_run("plan", "--trials", "1").out)), 0);
    assert_int_equal(validate(test_write(folder, "cat.json", blueprints_quote(LOST_CAT))), 0);
    assert_int_equal(
        validate(test_write(folder, "wrong.json", blueprints_quote("{'links': [{'form': 'a'}]}"))), 1);
}

/* A part may gain keys, for what games have gained since it was stored. */
static bool is_kept(json_t *stored, json_t *now) {
    bool kept = json_is_object(stored) ? json_is_object(now)
                : json_is_array(stored)
                    ? json_is_array(now) && json_array_size(stored) == json_array_size(now)
                    : json_equal(stored, now);
    for (size_t i = 0; kept && i < json_array_size(stored); i++)
        kept = is_kept(json_array_get(stored, i), json_array_get(now, i));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(stored, key, value) {
        kept = kept && is_kept(value, json_object_get(now, key));
    }
    return kept;
}

static void a_stored_blueprint_opens_whole(void **state) {
    (void)state;
    const char *path = test_source_path("tests/frozen/blueprint-1.json");
    cw_error error;
    g_autoptr(Blueprint) stored = cw_blueprint_open(path, &error);
    assert_ok(stored, error);
    const Game *game = assert_sound(blueprints_game_of(stored));
    g_autoptr(json_t) before = jsonfile_read(path, G_MAXINT, NULL),
                      after = blueprint_to_json(game->blueprint);
    json_object_del(before, "version");
    /* A song that games have gained since comes after the stored ones. */
    json_t *songs = json_object_get(after, "music");
    while (json_array_size(songs) > json_array_size(json_object_get(before, "music")))
        json_array_remove(songs, json_array_size(songs) - 1);
    /* And its puzzle gains a board. */
    json_t *levers = json_array_get(json_object_get(after, "challenges"), 0);
    assert_int_equal(json_object_del(levers, "board") + json_object_del(levers, "level"), 0);
    const char *field = NULL;
    json_t *value = NULL;
    json_object_foreach(before, field, value) {
        if (!is_kept(value, json_object_get(after, field)))
            fail_msg("\"%s\" has changed", field);
    }
}

static void a_stored_dungeon_and_its_boards_open_whole(void **state) {
    (void)state;
    const char *path = test_source_path("tests/frozen/blueprint-dungeon-1.json");
    cw_error error;
    g_autoptr(Blueprint) stored = cw_blueprint_open(path, &error);
    assert_ok(stored, error);
    g_autoptr(cw_generator) generator = cw_generator_for(stored, NULL, NULL);
    g_autoptr(cw_game) game = cw_generate_from(generator, stored, &error);
    assert_ok(game, error);
    assert_sound(game);
    assert_string_equal(blueprints_warnings(game), "");
    assert_int_equal(game->blueprint->dungeon_count, 1);
    g_autoptr(json_t) before = jsonfile_read(path, G_MAXINT, NULL),
                      after = blueprint_to_json(game->blueprint);
    json_object_del(before, "version");
    assert_true(is_kept(before, after));
}

/* A change that gives these seeds new games must say so by changing the hashes. Only what is ours counts: the
 * bytes of a ROM or a PNG depend on the versions of the compiler, the fonts and zlib. */
static void a_few_games_are_pinned(void **state) {
    (void)state;
    static const char *const pins[][2] = {
        {"{'seed': 1}", "9fac17a66cd25c064bfee1e66853e63c"},
        {"{'seed': 2, 'settings': {'size': 'small'}}", "f94448aec54f1b0879e009661b1d90a7"},
        {LOST_CAT, "bfd807e16bf3fc60e7fce63ba758de7e"},
    };
    bool all_same = true;
    for (size_t i = 0; i < G_N_ELEMENTS(pins); i++) {
        Game *game = blueprints_game(pins[i][0]);
        g_autoptr(cw_files) files = cw_game_files(game, CW_GAME_PROJECT, NULL);
        g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_MD5);
        for (size_t k = 0; k < cw_files_count(files); k++) {
            const cw_buffer *file = cw_files_find(files, cw_files_path(files, k));
            if (!g_str_has_suffix(cw_files_path(files, k), ".png"))
                g_checksum_update(hash, file->data, (gssize)file->size);
        }
        for (const RoomScene *room = game->scenes; room < game->scenes + game->blueprint->room_count; room++)
            g_checksum_update(hash, room->scenery->shades, room->scenery->width * room->scenery->height * 64);
        if (!g_str_equal(g_checksum_get_string(hash), pins[i][1])) {
            print_error("game %zu is now %s\n", i + 1, g_checksum_get_string(hash));
            all_same = false;
        }
    }
    assert_true(all_same);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_graph_is_filled_in),
        cmocka_unit_test(whatever_is_left_out_is_filled_in),
        cmocka_unit_test(random_graphs_keep_their_links_and_are_won),
        cmocka_unit_test(six_small_keys_cost_the_proof_little),
        cmocka_unit_test(the_largest_graphs_are_laid_out),
        cmocka_unit_test(a_small_key_opens_one_gate),
        cmocka_unit_test(a_fault_gets_its_place_and_cause),
        cmocka_unit_test(nothing_is_changed_in_silence),
        cmocka_unit_test(given_names_and_riddles_reach_the_words),
        cmocka_unit_test(a_reroll_changes_something_or_says_so),
        cmocka_unit_test(rerolling_a_link_keeps_the_boards_of_other_rooms),
        cmocka_unit_test(a_copy_keeps_what_was_derived_and_outlives_its_game),
        cmocka_unit_test(a_whole_blueprint_can_be_edited),
        cmocka_unit_test(spelling_and_spacing_do_not_matter),
        cmocka_unit_test(the_commands_agree_to_the_byte),
        cmocka_unit_test(the_map_has_arrows_only_for_one_way_links),
        cmocka_unit_test(graphviz_reads_the_mission_graph),
        cmocka_unit_test(the_schema_is_current_and_describes_the_files),
        cmocka_unit_test(a_stored_blueprint_opens_whole),
        cmocka_unit_test(a_stored_dungeon_and_its_boards_open_whole),
        cmocka_unit_test(a_few_games_are_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
