/* The language's errors, the solver's verdicts, and how games use mechanics. */
#include "content/library/library.h"
#include "generate/generator.h"
#include "mechanics/solve/make.h"
#include "support/blueprints.h"
#include "support/test.h"

#define CRATE "piece crate solid\nlay 1 crate\nhint Push.\n"
#define PUSH "when hero bumps crate then move crate forward\n"

static const Mechanic *parse(const char *text, cw_error *error) {
    return mechanic_parse(test_memory(), "test", "t", text, strlen(text), error);
}

static void mistakes_are_named_with_their_lines(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {CRATE "when hero bumps crat then remove crat",
         "t:4: nothing is called \"crat\"; did you mean \"crate\"?"},
        {CRATE "wen hero bumps crate then remove crate",
         "t:4: \"wen\" is not a word here; did you mean \"when\"?"},
        {CRATE "when hero bumps crate then move crate",
         "t:4: expected \"forward\", \"backward\", \"ahead\" or \"along\" at"},
        {CRATE "when hero bumps crate then switch crate on", "t:4: \"crate\" has one state"},
        {CRATE "when a turn passes then remove crate", "t:4: the event does not say which crate"},
        {CRATE "when hero enters floor then move every crate forward", "t:4: in the middle of a move"},
        {CRATE "when hero bumps floor then restart", "t:4: \"floor\" is never in the way"},
        {CRATE "when hero bumps crate if crate is on then restart", "t:4: \"crate\" has one state"},
        {CRATE "when hero bumps crate unless crate stands on wall then restart",
         "t:4: nothing can stand on \"wall\""},
        {CRATE "when hero bumps crate unless crate is on water and hero is on floor then restart",
         "t:4: after \"unless\", begin"},
        {CRATE PUSH "terrain ice floor", "t:5: no room would have \"ice\""},
        {CRATE PUSH "piece crate open", "t:5: the name \"crate\" is taken"},
        {CRATE PUSH "tool fan reaches 3", "t: a tool, and only a tool, has an \"idle\" line"},
        {CRATE "something new\nformat 2", "t:5: format 2 needs a newer Cartwright"},
        {CRATE, "t: it has no rule"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cw_error error;
        assert_null(parse(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void a_file_may_be_typed_untidily(void **state) {
    (void)state;
    cw_error error;
    const Mechanic *mechanic = parse("\xEF\xBB\xBF  When HERO\xC2\xA0"
                                     "bumps\tCrate, then move crate forward ; push\r\n\r\n"
                                     "Piece crate,solid\rLAY 1 crate\nHint  Push; hard. ",
                                     &error);
    assert_ok(mechanic, error);
    assert_int_equal(mechanic->rules[0].effects[0].who, WHO_OBJECT);
    assert_string_equal(mechanic->hint, "Push; hard.");
}

/* `rows` are the first three, and the hero starts at the left of the second. */
static Solution solve(const char *rules, const char *rows, const char *legend) {
    cw_error error;
    const Mechanic *mechanic = parse(rules, &error);
    assert_ok(mechanic, error);
    Board board;
    board_clear(&board, board_cell(1, 2));
    board.rules = mechanic_combine(test_memory(), mechanic, NULL, NULL);
    assert_ok(board_parse(&board,
                          pool_printf(test_memory(), "##########\n%s\n%s%s", rows,
                                      "##########\n##########\n##########\n##########\n##########\n", legend),
                          &error),
              error);
    return solver_solve(solver_new(test_memory()), &board, SOLVER_MOST_STATES);
}

static void the_solver_tells_what_is_wrong_with_a_board(void **state) {
    (void)state;
    static const char FERRY[] = "piece crate solid or floor, floats\nlay 1 crate\nhint Push.\n" PUSH
                                "when crate enters water then switch crate on";
    static const char FLOW[] =
        "terrain flow floor, turns\nlay 1 flow\nhint Ride.\nwhen hero enters flow then move hero along";
    Solution good = solve(FERRY, "#....~...#\n#..c.~..$#\n#....~...#", "c = crate");
    assert_int_equal(good.verdict, BOARD_GOOD);
    assert_string_equal(solution_words(test_memory(), &good, good.length), "right x9");
    assert_true(solve(FERRY, "#.....~..#\n#.....~.$#\n#..c..~..#", "c = crate").dead_end_percent > 0);
    assert_int_equal(solve(FERRY, "#........#\n#..c.~..$#\n#....~...#", "c = crate").verdict,
                     BOARD_NEEDS_NO_IDEA);
    assert_int_equal(solve(FERRY, "#....~~..#\n#..c.~~.$#\n#....~~..#", "c = crate").verdict,
                     BOARD_UNSOLVABLE);
    assert_int_equal(solve(FERRY, "##########\n#.c~$#####\n##########", "c = crate").verdict,
                     BOARD_SOLVED_BY_LUCK);
    assert_int_equal(
        solve(FLOW, "##########\n#.rl.$####\n##########", "r = flow right\nl = flow left").verdict,
        BOARD_ENDLESS);
}

static void a_condition_passes_the_event_to_the_next_rule(void **state) {
    (void)state;
    static const char RULES[] = CRATE
        "terrain ice floor\nlay 1 ice\n"
        "when hero bumps crate if crate stands on ice and unless hero is on ice then remove crate\n" PUSH;
    Solution pushed = solve(RULES, "##########\n#.c.i...$#\n##########", "c = crate\ni = ice");
    assert_string_equal(solution_words(test_memory(), &pushed, pushed.length), "right x10");
    assert_int_equal(solve(RULES, "##########\n#.c.....$#\n##########", "c = crate").verdict,
                     BOARD_UNSOLVABLE);
    assert_int_equal(solve(RULES, "##########\n#.ic....$#\n##########", "c = crate, ice\ni = ice").verdict,
                     BOARD_UNSOLVABLE);
}

static void effort_rises_with_the_level(void **state) {
    (void)state;
    g_autoptr(Library) library = library_read(NULL, 0, false);
    Solver *solver = solver_new(library->memory);
    int trivial = 0;
    for (int i = 0; i < library->mechanic_count; i++) {
        int efforts[2] = {0};
        for (uint64_t trial = 0; trial < 8; trial++) {
            Board board;
            board_clear(&board, board_cell(4, BOARD_ROWS - 2));
            board.rules = mechanic_combine(library->memory, library->mechanics[i], NULL, NULL);
            Solution solution = board_make(solver, &board, trial % 2 ? 7 : BOARD_EASIEST, 8, &(Rng){trial});
            efforts[trial % 2] += solution.effort;
            trivial += solution.ideas == 1;
        }
        if (efforts[0] == 0 || efforts[1] <= efforts[0])
            fail_msg("%s has the efforts %d and %d", library->mechanics[i]->name, efforts[0], efforts[1]);
    }
    assert_in_range(trivial, 0, 8 * library->mechanic_count / 12);
}

static char **mechanics_of(const Game *game) {
    g_autofree char *names = challenges_mechanics(game->blueprint, game->progression, game->library);
    return pool_adopt(test_memory(), g_strsplit(names, ",", -1), (GDestroyNotify)g_strfreev);
}

/* A mechanic is met alone and in an easy room before it is met with another. In a game with too few rooms for
 * twists, only the first is that easy. Returns how many rooms have two. */
static int check_lessons(const Game *game) {
    g_autoptr(GHashTable) taught = g_hash_table_new(g_str_hash, g_str_equal);
    int combined = 0, boards = 0;
    for (int room = 0; room < game->blueprint->room_count; room++)
        boards += room_has_board(game->blueprint, room);
    bool is_short = boards <= (int)g_strv_length(mechanics_of(game)) + 1;
    for (int i = 0; i < game->blueprint->room_count; i++) {
        int room = game->progression->order[i];
        if (!room_has_board(game->blueprint, room))
            continue;
        const Challenge *challenge = &game->blueprint->challenges[game->blueprint->rooms[room].challenge];
        assert_int_equal(game->scenes[room].solution.verdict, BOARD_GOOD);
        assert_true(!challenge->with || g_hash_table_contains(taught, challenge->with));
        bool is_harder = is_short && g_hash_table_size(taught) > 0;
        if (g_hash_table_add(taught, (char *)challenge->kind)) {
            assert_null(challenge->with);
            assert_in_range(challenge->level, is_harder ? 2 : 1, is_harder ? 5 : 2);
        }
        combined += challenge->with != NULL;
    }
    return combined;
}

static bool has_board_of(const Game *game, const char *name) {
    for (int i = 0; i < game->blueprint->challenge_count; i++)
        if (g_str_equal(game->blueprint->challenges[i].kind, name))
            return true;
    return false;
}

/* Returns how many rooms have two mechanics. */
static int check_twelve_seeds(const char *size) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    char **before = (char *[]){NULL};
    int combined = 0;
    for (int seed = 101; seed < 113; seed++) {
        const Game *game = blueprints_game(
            pool_printf(test_memory(), "{'seed': %d, 'settings': {'size': '%s'}}", seed, size));
        char **names = mechanics_of(game);
        guint shared = 0;
        for (char **name = names; *name; name++) {
            shared += g_strv_contains((const char *const *)before, *name);
            g_hash_table_add(seen, *name);
            assert_true(has_board_of(game, *name));
        }
        assert_in_range(g_strv_length(names), 4, 6);
        assert_true(2 * shared <= g_strv_length(names));
        combined += check_lessons(game);
        before = names;
    }
    assert_int_equal(g_hash_table_size(seen), 18);
    return combined;
}

static void twelve_seeds_show_every_mechanic_and_neighbours_share_few(void **state) {
    (void)state;
    assert_true(check_twelve_seeds("small") >= 4);
    assert_true(check_twelve_seeds("medium") >= 12);
}

static int total_effort(const char *difficulty) {
    const Game *game =
        blueprints_game(pool_printf(test_memory(), "{'settings': {'difficulty': '%s'}}", difficulty));
    g_auto(cw_buffer) metrics = cw_game_metrics(game);
    assert_contains((const char *)metrics.data,
                    pool_printf(test_memory(), "\"difficulty\": \"%s\"", difficulty));
    int effort = 0;
    for (int room = 0; room < game->blueprint->room_count; room++)
        effort += game->scenes[room].solution.effort;
    return effort;
}

static void difficulty_orders_the_effort(void **state) {
    (void)state;
    int normal = total_effort("normal");
    assert_true(total_effort("easy") < normal && normal < total_effort("hard"));
}

static void a_users_mechanic_is_checked_drawn_and_played(void **state) {
    (void)state;
    const char *pack = test_source_path("tests/frozen/mechanics-1"), *folder = test_folder();
    assert_contains(test_run("pack", "check", pack).out, "3 mechanics, 0 mistakes");
    assert_contains(test_run("pack", "preview", pack, "-o", test_join(folder, "sheets")).out,
                    "mechanic-ferry.png");
    assert_int_equal(test_run("generate", "--size", "small", "--puzzles", "many", "--pack", pack,
                              "--mechanic", "Ferry", "--no-pictures", "-o", test_join(folder, "game"))
                         .status,
                     0);
    assert_contains(test_read_text(test_join(folder, "game/blueprint.json")), "\"kind\": \"ferry\"");
}

static void a_board_that_does_not_fit_is_made_anew_with_a_warning(void **state) {
    (void)state;
    const Game *game = blueprints_game(
        "{'rooms': ['a', 'b', 'c'], 'links': [{'from': 'a', 'to': 'b'}, {'from': 'b', 'to': 'c'}],"
        "'challenges': [{'kind': 'Ice', 'in': 'b', 'board': ['#']}]}");
    assert_int_equal(game->blueprint->warning_count, 1);
    assert_contains(game->blueprint->warnings[0], "its board is made anew: row 1");
    assert_contains(game->blueprint->challenges[0].board, "i = ice");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_named_with_their_lines),
        cmocka_unit_test(a_file_may_be_typed_untidily),
        cmocka_unit_test(the_solver_tells_what_is_wrong_with_a_board),
        cmocka_unit_test(a_condition_passes_the_event_to_the_next_rule),
        cmocka_unit_test(effort_rises_with_the_level),
        cmocka_unit_test(twelve_seeds_show_every_mechanic_and_neighbours_share_few),
        cmocka_unit_test(difficulty_orders_the_effort),
        cmocka_unit_test(a_users_mechanic_is_checked_drawn_and_played),
        cmocka_unit_test(a_board_that_does_not_fit_is_made_anew_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
