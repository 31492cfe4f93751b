/* Rules alone make no rooms: the generator must also know how much of each thing to lay. So the judge climbs
 * through recipes. It makes an easy, a middling and a hard room by each, and keeps the recipe whose rooms are
 * best. */
#include "teach/judge.h"

#include "teach/recipe.h"

enum { MOST_RECIPES = 150, WORK_TO_FIND = 12000000, WORK_TO_IMPROVE = 1500000 };
enum { POINTS_FOR_A_ROOM = 100, POINTS_FOR_AN_IDEA = 10, ENOUGH_IDEAS = 3, THOUGHTFUL_IDEAS = 5 };

static const int LEVELS[JUDGED_ROOMS] = {1, 4, 7};

typedef struct {
    Recipe recipe;
    RoomJudgement made;
    BoardVerdict nearest; /* the best that its first room had */
    cw_error fault;       /* of its file */
    int points;
} Attempt;

/* The hard room has the second exit that a puzzle on the way needs. */
static void try_recipe(Attempt *attempt, const RoomLesson *lesson, const Library *library, Solver *solver) {
    RoomJudgement *made = &attempt->made;
    made->mechanic = recipe_write(made->memory, &attempt->recipe, lesson);
    const Mechanic *mechanic = mechanic_parse(made->memory, "taught", "the mechanic", made->mechanic,
                                              strlen(made->mechanic), &attempt->fault);
    const Mechanic *rules = mechanic ? mechanic_combine(made->memory, mechanic, NULL, NULL) : NULL;
    attempt->points = rules ? 0 : -1;
    for (int i = 0; i < JUDGED_ROOMS && rules && (i == 0 || made->room_count > 0); i++) {
        MechanicSample *room = &made->rooms[made->room_count];
        mechanic_sample(library, solver, rules, LEVELS[i], 2 * (uint64_t)i + (i == JUDGED_ROOMS - 1), room);
        attempt->nearest = MAX(attempt->nearest, room->solution.verdict);
        attempt->points += (int)room->solution.verdict;
        if (room->solution.verdict != BOARD_GOOD)
            continue;
        made->room_count++;
        /* Water that no rule is about distracts from what was taught. */
        if (!(recipe_things(lesson) >> THING_WATER & 1) &&
            memchr(room->board.terrain, THING_WATER, BOARD_CELLS))
            attempt->points -= POINTS_FOR_AN_IDEA;
        attempt->points += POINTS_FOR_A_ROOM +
                           POINTS_FOR_AN_IDEA * MIN(room->solution.ideas, ENOUGH_IDEAS + i) +
                           room->solution.effort / 4;
    }
}

static const char *why_none(const Attempt *best, const RoomLesson *lesson) {
    static const char *const ADVICE[] = {
        [BOARD_TOO_RICH] =
            "Every room had too many states to be proved. Let fewer things move, or move them further.",
        [BOARD_ENDLESS] = "In every room something could move for ever. Give it a way to stop.",
        [BOARD_CUTS_OFF_AN_EXIT] = "In every room the rules cut off the way out.",
        [BOARD_UNSOLVABLE] = "No room could be solved. Show how the hero gets past these things, or brings "
                             "about what opens the door.",
        [BOARD_NEEDS_NO_IDEA] = "Every room could be solved without the rules. Show what should open the "
                                "door, or let the rules clear a way.",
        [BOARD_SOLVED_BY_LUCK] =
            "Every room could be solved by walking at random. Add a rule that makes a wrong move matter.",
        [BOARD_GOOD] = "",
    };
    if (room_learner_rules(lesson->learner)->rule_count == 0)
        return "There is no rule yet. Walk into something, and show what should follow.";
    return best->points < 0 ? best->fault.message : ADVICE[best->nearest];
}

static const char *describe(Pool *memory, const Attempt *best, const RoomLesson *lesson) {
    const RoomJudgement *made = &best->made;
    if (made->room_count == 0)
        return pool_printf(memory, "These rules make no puzzles yet. %s", why_none(best, lesson));
    const Mechanic *things = room_learner_rules(lesson->learner);
    g_autoptr(GString) text = g_string_new(NULL);
    bool takes_thought = false;
    for (const MechanicSample *room = made->rooms; room < made->rooms + made->room_count; room++)
        takes_thought |= room->solution.ideas >= THOUGHTFUL_IDEAS ||
                         (room->solution.ideas > 1 && room->solution.dead_end_percent > 0);
    g_string_printf(text, "These rules make %s%s.", takes_thought ? "puzzles" : "only very plain puzzles",
                    made->room_count < JUDGED_ROOMS ? ", though not in every room" : "");
    if (!takes_thought)
        g_string_append(text, " They are mostly walking: add a rule that lets a player go wrong.");
    if (room_learner_goals(lesson->learner)->count == 0)
        g_string_append(text, " As nothing opens the door, a room is solved by reaching its prize.");
    for (int i = BUILT_IN_THINGS; i < things->thing_count; i++)
        if (!(recipe_things(lesson) >> i & 1) &&
            (things->things[i].sort != SORT_SHOT || things->things[i].is_tool))
            g_string_append_printf(text, " No rule is about the %s, so it is left out.",
                                   things->things[i].name);
    return pool_strdup(memory, text->str);
}

const RoomJudgement *room_lesson_judge(RoomLesson *lesson, const Library *library) {
    if (lesson->judgement)
        return lesson->judgement;
    g_autoptr(Pool) scratch = pool_new();
    Solver *solver = solver_new(scratch);
    Rng random = rng_stream(0, "recipes");
    Attempt *best = pool_one(scratch, Attempt), *next = pool_one(scratch, Attempt);
    long end = WORK_TO_FIND;
    for (int i = 0; i < MOST_RECIPES && solver_work(solver) < end; i++) {
        *next = (Attempt){best->recipe, .made.memory = pool_new()};
        if (i > 0)
            recipe_vary(&next->recipe, lesson, &random);
        try_recipe(next, lesson, library, solver);
        if (next->made.room_count == JUDGED_ROOMS)
            end = MIN(end, solver_work(solver) + WORK_TO_IMPROVE);
        Attempt *worse = i == 0 || next->points >= best->points ? best : next;
        best = worse == best ? next : best;
        next = worse;
        g_clear_pointer(&worse->made.memory, pool_free);
    }
    lesson->judgement = pool_copy(best->made.memory, &best->made, sizeof best->made);
    lesson->judgement->verdict = describe(best->made.memory, best, lesson);
    for (int i = 0; i < JUDGED_ROOMS; i++)
        lesson->judgement->rooms[i].request.board = &lesson->judgement->rooms[i].board;
    return lesson->judgement;
}

void room_judgement_free(RoomJudgement *judgement) {
    if (judgement)
        pool_free(judgement->memory);
}
