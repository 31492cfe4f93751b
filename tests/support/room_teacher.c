#include "support/room_teacher.h"

#include "support/paths.h"
#include "support/random_mechanic.h"

enum { WRONG_TURNS_TO_CHOOSE_FROM = 8 };

typedef struct {
    const Mechanic *truth;
    Goals goals;
    RoomLearner *learner;
    Rng random;
    int wrong_turns, least_events;
    Demonstration simplest;
} Teacher;

static void watch(void *context, const Demonstration *turn) {
    Teacher *teacher = context;
    const Board *board = &turn->situation.board;
    Demonstration meant = *turn;
    bool is_open = goals_open_door(&teacher->goals, board, turn->outcome.state);
    if (turn->outcome.end == TURN_GOES_ON &&
        is_open != goals_open_door(room_learner_goals(teacher->learner), board, turn->outcome.state))
        meant.door = is_open ? DOOR_OPEN : DOOR_SHUT;
    if (room_learner_explains(teacher->learner, &meant))
        return;
    TurnTrace trace;
    situation_play(&turn->situation, teacher->truth, &trace);
    if (teacher->wrong_turns++ == 0 || trace.count < teacher->least_events)
        teacher->least_events = trace.count, teacher->simplest = meant;
}

static int count_wrong_turns(Teacher *teacher, const Board *puzzles, int puzzle_count, int room) {
    int before = teacher->wrong_turns;
    Board board = puzzle_count > 0 && room % 2 ? puzzles[room / 2 % puzzle_count]
                                               : random_board(teacher->truth, &teacher->random);
    random_walk(&board, &teacher->random, watch, teacher);
    return teacher->wrong_turns - before;
}

/* Forgets one change, or drops a piece beside its place. */
static void slip(Demonstration *shown, Rng *random) {
    const Board *board = &shown->situation.board;
    BoardState *after = &shown->outcome.state, before = shown->situation.state;
    int body = 0;
    for (int i = 0, changed = 0; i < board->body_count; i++)
        if ((after->cells[i] != before.cells[i] || (after->on ^ before.on) >> i & 1) &&
            rng_below(random, (uint32_t)++changed) == 0)
            body = i;
    int beside = after->cells[body] + board_step((GbsDirection)rng_below(random, GBS_DIRECTION_COUNT));
    shown->outcome.end = TURN_GOES_ON;
    if (rng_percent(random, 50) && board_is_inside(beside) &&
        body_suits_ground(board, board->things[body], beside)) {
        after->cells[body] = (uint8_t)beside;
    } else {
        after->cells[body] = before.cells[body];
        after->on ^= (uint8_t)((after->on ^ before.on) & 1U << body);
    }
}

RoomLearner *room_learner_for(Pool *memory, const Mechanic *truth) {
    g_autoptr(GString) things = g_string_new(NULL);
    for (int i = BUILT_IN_THINGS; i < truth->thing_count; i++)
        g_string_append_printf(things, "%s\n", thing_format(memory, truth, i));
    return room_learner_new(things->str, NULL);
}

TeachingResult teach_room(Pool *memory, const Mechanic *truth, const Board *puzzles, int puzzle_count,
                          int slip_percent, uint64_t seed) {
    g_autoptr(RoomLearner) learner = room_learner_for(memory, truth);
    Teacher teacher = {truth, {.count = truth->goal_count}, learner, .random = rng_stream(seed, "teacher")};
    memcpy(teacher.goals.items, truth->goals, sizeof teacher.goals.items);
    TeachingResult result = {.rules = truth->rule_count + truth->goal_count};
    Question question;
    for (bool is_asked = false; result.demonstrations < TEACHER_MOST_STEPS;) {
        Demonstration shown = {.door = DOOR_UNSAID};
        if (is_asked) {
            shown.situation = question.situation;
            shown.outcome = situation_play(&question.situation, truth, NULL);
            is_asked = shown.outcome.end != TURN_NEVER_ENDS;
        }
        teacher.wrong_turns = 0;
        for (int room = 0;
             !is_asked && room < TEACHER_ROOMS && teacher.wrong_turns < WRONG_TURNS_TO_CHOOSE_FROM; room++)
            count_wrong_turns(&teacher, puzzles, puzzle_count / 2, room);
        if (!is_asked && teacher.wrong_turns == 0)
            break;
        shown = is_asked ? shown : teacher.simplest;
        if (rng_percent(&teacher.random, slip_percent))
            slip(&shown, &teacher.random), result.slips++;
        result.questions += is_asked;
        double start = test_cpu_seconds();
        room_learner_show(learner, &shown);
        is_asked = room_learner_ask(learner, &question);
        result.update_seconds[result.demonstrations++] = test_cpu_seconds() - start;
    }
    teacher.random = rng_stream(seed, "unseen");
    for (int room = 0; room < UNSEEN_ROOMS; room++)
        result.rooms_alike +=
            count_wrong_turns(&teacher, puzzles + puzzle_count / 2, puzzle_count / 2, room) == 0;
    result.learned =
        pool_adopt(memory, g_strjoinv("\n", (char **)room_learner_lines(memory, learner)), g_free);
    return result;
}

json_t *random_lesson_order(Rng *random) {
    static const char *const ACTIONS[] = {"place",        "place",  "arrange",         "tool",    "empty",
                                          "press",        "press",  "press",           "restart", "move",
                                          "move",         "remove", "switch",          "door",    "nothing",
                                          "show-restart", "answer", "set-up-question", "refute"};
    static const char *const THINGS[] = {"floor", "wall", "water", "current", "guard", "lily",
                                         "slab",  "bale", "fan",   "glance",  ""};
    const char *action = ACTIONS[rng_below(random, G_N_ELEMENTS(ACTIONS))];
    const char *thing = THINGS[rng_below(random, G_N_ELEMENTS(THINGS))];
    const char *key = BOARD_KEY_NAMES[rng_below(random, KEY_COUNT)];
    int cell = (int)rng_below(random, BOARD_CELLS), number = (int)rng_below(random, 3);
    return json_pack("{ss ss ss si si si si}", "action", action, "thing", thing, "key", key, "cell", cell,
                     "body", number, "line", number, "choice", number);
}
