/* A board's rules and its compiled script are played against each other, on random keys. */
#include "compile/compile.h"
#include "content/library/library.h"
#include "engine/world/host.h"
#include "mechanics/script/board_script.h"
#include "pack_tools/mechanic_sample.h"
#include "support/random_mechanic.h"
#include "support/test.h"

enum { KEYS_A_BOARD = 250, LONGEST_TURN = 3000, PRESS_TICKS = 2 };

typedef struct {
    const Board *board;
    World *world;
    int bodies[BOARD_MOST_BODIES]; /* in the engine */
    BoardState state;
    GbsDirection facing;
    int uses, restarts, wins;
} Match;

static CompiledGame *compile_board(Match *match, const Library *library, Pool *memory) {
    const Board *board = match->board;
    GbsProject *project = pool_adopt(memory, gbs_project_new("Board", 0), (GDestroyNotify)cw_project_free);
    BoardVariables variables = board_variables_add(project);
    BoardStage stage = {board, &variables,
                        .scene = gbs_add_blank_scene(project, "Board", 2 * BOARD_COLUMNS, 2 * BOARD_ROWS)};
    GbsScene *won = gbs_add_blank_scene(project, "Won", 2 * BOARD_COLUMNS, 2 * BOARD_ROWS);
    for (int i = BUILT_IN_THINGS; i < board->rules->thing_count; i++)
        stage.sheets[i] = gbs_add_sprite(project, board->rules->things[i].name,
                                         &library_sprite(library, board->rules->things[i].look)->picture);
    BoardScript made = board_script_write(&stage, stage.scene->script);
    gbs_switch_scene(made.solved, won, 2, 2, GBS_DOWN);
    for (int body = 1; body < board->body_count; body++)
        match->bodies[body] = made.pieces[body]->index + 1;
    gbs_set_start(stage.scene, 2, 2, board->facing);
    cw_error error;
    CompiledGame *game = cw_build(project, &error);
    assert_ok(game, error);
    return pool_adopt(memory, game, (GDestroyNotify)cw_rom_free);
}

static bool has_won(const Match *match) {
    return match->world->state.scene_index == 1;
}

static void settle(const Match *match) {
    const WorldState *state = &match->world->state;
    for (int ticks = 0; !has_won(match) && (state->script.wait != WORLD_WAIT_INPUT || state->view.fade.steps);
         ticks++) {
        assert_true(ticks < LONGEST_TURN);
        world_tick(match->world, 0);
    }
}

static void power_on(Match *match) {
    world_boot(match->world);
    settle(match);
    match->state = match->board->start;
    match->facing = match->board->facing;
}

static void compare(const Match *match) {
    for (int body = 0; body < match->board->body_count; body++) {
        const WorldBody *actor = &match->world->state.bodies[match->bodies[body]];
        int cell = match->state.cells[body];
        if (actor->x != board_tile_x(cell) || actor->y != board_tile_y(cell))
            fail_msg("%s %d is at %d, %d and not in cell %x of\n%s", board_thing(match->board, body)->name,
                     body, actor->x, actor->y, cell, board_format(test_memory(), match->board));
        assert_int_equal(!!(actor->flags & WORLD_BODY_HIDDEN), cell == NOWHERE);
        if (body > 0)
            assert_int_equal(actor->frame, board_frame(match->board, body, match->state.on >> body & 1));
    }
}

static bool should_win(const Match *match, int key, BoardTurn turn) {
    const Board *board = match->board;
    int apart = ABS(match->state.cells[0] - board->prize);
    bool touches = key < KEY_A ? match->state.cells[0] + board_step((GbsDirection)key) == board->prize
                               : key == KEY_A && (apart == 1 || apart == BOARD_STRIDE) && !turn.took_a_turn;
    return turn.end == TURN_GOES_ON && board_meets_goals(board, turn.state) &&
           (touches || !board->rules->needs_prize);
}

static void press(Match *match, int key) {
    static const uint8_t BUTTONS[] = {
        [GBS_DOWN] = WORLD_BUTTON_DOWN,   [GBS_LEFT] = WORLD_BUTTON_LEFT, [GBS_RIGHT] = WORLD_BUTTON_RIGHT,
        [GBS_UP] = WORLD_BUTTON_UP,       [KEY_A] = WORLD_BUTTON_A,       [KEY_B] = WORLD_BUTTON_B,
        [KEY_COUNT] = WORLD_BUTTON_SELECT};
    BoardTurn turn = key == KEY_COUNT ? (BoardTurn){.end = TURN_RESTARTS}
                                      : board_turn(match->board, match->state, match->facing, key, false);
    for (int i = 0; i < PRESS_TICKS; i++)
        world_tick(match->world, BUTTONS[key]);
    settle(match);
    assert_int_equal(has_won(match), should_win(match, key, turn));
    match->uses += turn.used != 0;
    match->restarts += turn.end == TURN_RESTARTS && key != KEY_COUNT;
    match->state = turn.end == TURN_RESTARTS ? match->board->start : turn.state;
    match->facing = turn.end == TURN_RESTARTS ? match->board->facing
                    : key < KEY_A             ? (GbsDirection)key
                                              : match->facing;
    match->wins += has_won(match);
    if (has_won(match))
        power_on(match);
    compare(match);
}

/* First the solution, and then random keys from points along it. */
static Match play(const Library *library, const MechanicSample *sample, uint64_t seed) {
    g_autoptr(Pool) memory = pool_new();
    Match match = {.board = &sample->board};
    match.world = pool_adopt(memory, world_new(compile_board(&match, library, memory)->bytes.data, NULL),
                             (GDestroyNotify)world_free);
    power_on(&match);
    for (int i = 0; i < sample->solution.length; i++)
        press(&match, sample->solution.keys[i]);
    assert_int_equal(match.wins, 1);
    Rng random = rng_stream(seed, "keys");
    for (int left = KEYS_A_BOARD; left > 0;) {
        for (int i = 0, lead = rng_between(&random, 0, sample->solution.length - 1); i < lead; i++)
            press(&match, sample->solution.keys[i]);
        for (int i = rng_between(&random, 10, 50); i > 0; i--, left--)
            press(&match, (int)rng_below(&random, KEY_COUNT));
        press(&match, KEY_COUNT);
    }
    return match;
}

static void each_mechanic_plays_as_its_rules_say(void **state) {
    (void)state;
    g_autoptr(Library) library = library_read(NULL, 0, false);
    Solver *solver = solver_new(library->memory);
    int restarts = 0;
    assert_true(library->mechanic_count >= 16);
    for (int i = 0; i < library->mechanic_count; i++)
        for (int level = BOARD_EASIEST; level <= BOARD_HARDEST; level += 3) {
            MechanicSample sample;
            const Mechanic *rules = mechanic_combine(library->memory, library->mechanics[i], NULL, NULL);
            assert_true(mechanic_sample(library, solver, rules, level, (uint64_t)level, &sample));
            if (sample.solution.verdict != BOARD_GOOD)
                fail_msg("%s has no board of level %d", rules->name, level);
            Match match = play(library, &sample, (uint64_t)level);
            assert_true(match.uses > 0 || mechanic_has_rules(rules, WHEN_TURN));
            restarts += match.restarts;
        }
    assert_true(restarts > 0);
}

static void any_two_play_as_their_rules_say(void **state) {
    (void)state;
    g_autoptr(Library) library = library_read(NULL, 0, false);
    Solver *solver = solver_new(library->memory);
    int played = 0, pairs = 0;
    for (int first = 0; first < library->mechanic_count; first++)
        for (int second = 0; second < first; second += TEST_SAMPLE(1, 5)) {
            MechanicSample sample;
            const Mechanic *rules = mechanic_combine(library->memory, library->mechanics[first],
                                                     library->mechanics[second], NULL);
            assert_int_equal(!rules, library->mechanics[first]->tool && library->mechanics[second]->tool);
            if (!rules)
                continue;
            assert_true(mechanic_sample(library, solver, rules, 4, (uint64_t)pairs++, &sample));
            if (sample.solution.verdict == BOARD_GOOD)
                play(library, &sample, (uint64_t)played++);
        }
    assert_true(played > pairs * 3 / 4);
}

/* It has the forms that no built-in mechanic uses. */
static void the_frozen_mechanics_play_as_their_rules_say(void **state) {
    (void)state;
    cw_error error;
    g_autoptr(Library) library =
        library_open((const char *[]){test_source_path("tests/frozen/mechanics-1")}, 1, false, &error);
    assert_ok(library, error);
    Solver *solver = solver_new(library->memory);
    int count = 0;
    for (int i = 0; i < library->mechanic_count; i++)
        for (uint64_t seed = 0; seed < 6 && !library->mechanics[i]->built_in; seed++, count++) {
            MechanicSample sample;
            const Mechanic *rules = mechanic_combine(library->memory, library->mechanics[i], NULL, NULL);
            assert_true(mechanic_sample(library, solver, rules, 2 + (int)seed, seed, &sample));
            assert_int_equal(sample.solution.verdict, BOARD_GOOD);
            assert_true(play(library, &sample, seed).uses > 0);
        }
    assert_int_equal(count, 3 * 6);
}

/* These have conditions, and effects in orders that nobody would write. */
static void random_mechanics_play_as_their_rules_say(void **state) {
    (void)state;
    g_autoptr(Library) library = library_read(NULL, 0, false);
    int uses_with_conditions = 0;
    for (uint64_t seed = 0; seed < TEST_SAMPLE(150, 20); seed++) {
        g_autoptr(Pool) memory = pool_new();
        const char *text = NULL;
        Rng random = rng_stream(seed, "keys");
        Board board = random_board(random_mechanic(memory, seed, &text), &random);
        board.prize = board_cell(BOARD_COLUMNS - 2, BOARD_ROWS - 2);
        board.terrain[board.prize] = THING_PRIZE;
        Match match = {.board = &board};
        match.world = pool_adopt(memory, world_new(compile_board(&match, library, memory)->bytes.data, NULL),
                                 (GDestroyNotify)world_free);
        power_on(&match);
        for (int left = KEYS_A_BOARD; left > 0; left--) {
            int key = left % RANDOM_WALK_KEYS ? (int)rng_below(&random, KEY_COUNT) : KEY_COUNT;
            if (key == KEY_COUNT ||
                board_turn(&board, match.state, match.facing, key, false).end != TURN_NEVER_ENDS)
                press(&match, key);
        }
        uses_with_conditions += strstr(text, " if ") || strstr(text, " unless ") ? match.uses : 0;
    }
    assert_true(uses_with_conditions > 0);
}

static void a_room_is_solved_when_its_pieces_are_gone(void **state) {
    (void)state;
    static const char *const SINKING[] = {"mechanic sink",
                                          "piece block solid",
                                          "when hero bumps block then move block forward",
                                          "when block is blocked by water then remove block",
                                          "goal every block is gone",
                                          "lay 2 block",
                                          "lay 2 to 4 water in patches",
                                          "hint Sink them."};
    g_autoptr(Library) library = library_read(NULL, 0, false);
    cw_error error;
    assert_ok(library_define(library, SINKING, G_N_ELEMENTS(SINKING), &error), error);
    MechanicSample sample;
    const Mechanic *rules = mechanic_combine(library->memory, library_mechanic(library, "sink"), NULL, NULL);
    assert_true(mechanic_sample(library, solver_new(library->memory), rules, 3, 0, &sample));
    assert_int_equal(sample.solution.verdict, BOARD_GOOD);
    assert_true(play(library, &sample, 0).uses > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mechanic_plays_as_its_rules_say),
        cmocka_unit_test(any_two_play_as_their_rules_say),
        cmocka_unit_test(random_mechanics_play_as_their_rules_say),
        cmocka_unit_test(a_room_is_solved_when_its_pieces_are_gone),
        cmocka_unit_test(the_frozen_mechanics_play_as_their_rules_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
