/* There are few goals, so every one and every pair is tried. */
#include "mechanics/learn/goals.h"

enum { MOST_CANDIDATES = MECHANIC_MOST_THINGS * MECHANIC_MOST_THINGS / 4 };
enum { COST_OF_A_GOAL = 2, COST_OF_A_SLIP = 8, COST_OF_THE_NEWEST_SLIP = 20 };

bool goals_open_door(const Goals *goals, const Board *board, BoardState state) {
    bool is_about_something = false;
    for (const MechanicGoal *goal = goals->items; goal < goals->items + goals->count; goal++) {
        if (!board_meets_goal(board, state, goal))
            return false;
        is_about_something |= memchr(board->terrain, noun_thing(goal->all), BOARD_CELLS) ||
                              memchr(board->things, noun_thing(goal->all), (size_t)board->body_count);
    }
    return is_about_something;
}

/* A door is likelier to open for what has just come true. */
static int cost_of(const Goals *goals, const Evidence *evidence) {
    int cost = COST_OF_A_GOAL * goals->count;
    for (int i = 0; i < evidence->count; i++) {
        const Demonstration *shown = evidence->items[i];
        const Board *board = &shown->situation.board;
        if (shown->door == DOOR_UNSAID)
            continue;
        if (goals_open_door(goals, board, shown->outcome.state) != (shown->door == DOOR_OPEN))
            cost += i == evidence->count - 1 ? COST_OF_THE_NEWEST_SLIP : COST_OF_A_SLIP;
        else
            cost += shown->door == DOOR_OPEN && goals_open_door(goals, board, shown->situation.state);
    }
    return cost;
}

static int list_candidates(const Mechanic *things, MechanicGoal *candidates) {
    int count = 0;
    for (int i = BUILT_IN_THINGS; i < things->thing_count; i++) {
        const Thing *all = &things->things[i];
        if (all->sort == SORT_PIECE)
            candidates[count++] = (MechanicGoal){.all = {all->name, 1U << i}, .is_gone = true};
        if (all->has_states)
            candidates[count++] = (MechanicGoal){.all = {all->name, 1U << i}};
        for (int holder = BUILT_IN_THINGS; holder < things->thing_count && all->sort == SORT_TERRAIN;
             holder++)
            if (things->things[holder].sort == SORT_PIECE)
                candidates[count++] = (MechanicGoal){{all->name, 1U << i},
                                                     .holder = {things->things[holder].name, 1U << holder}};
        if (all->sort == SORT_TERRAIN && mechanic_things_called(things, "loose"))
            candidates[count++] = (MechanicGoal){
                {all->name, 1U << i}, .holder = {"loose", mechanic_things_called(things, "loose")}};
    }
    return count;
}

Goals goals_infer(const Mechanic *things, const Evidence *evidence, const Goals *last) {
    if (evidence->count == 0 || evidence->items[evidence->count - 1]->door == DOOR_UNSAID)
        return *last;
    MechanicGoal candidates[MOST_CANDIDATES];
    int count = list_candidates(things, candidates);
    Goals best = *last;
    int least = cost_of(last, evidence) - COST_OF_A_GOAL * last->count;
    for (int first = -1; first < count; first++)
        for (int second = -1; second < MAX(first, 0); second++) {
            Goals goals = {.count = 0};
            if (second >= 0)
                goals.items[goals.count++] = candidates[second];
            if (first >= 0)
                goals.items[goals.count++] = candidates[first];
            int cost = cost_of(&goals, evidence);
            if (cost < least)
                least = cost, best = goals;
        }
    return best;
}

char *goal_format(Pool *memory, const MechanicGoal *goal) {
    return goal->holder.word
               ? pool_printf(memory, "goal every %s holds %s", goal->all.word, goal->holder.word)
               : pool_printf(memory, "goal every %s is %s", goal->all.word, goal->is_gone ? "gone" : "on");
}
