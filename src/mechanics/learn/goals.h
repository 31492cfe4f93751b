/* What opens a room's door, learned from when the designer opens and shuts it. */
#ifndef MECHANICS_LEARN_GOALS_H
#define MECHANICS_LEARN_GOALS_H

#include "mechanics/learn/infer.h"

enum { MOST_OWN_GOALS = MECHANIC_MOST_GOALS / 2 };

typedef struct {
    MechanicGoal items[MOST_OWN_GOALS];
    int count;
} Goals;

/* Whether they all hold. With none, or with none of their things in the room, the door is shut. */
bool goals_open_door(const Goals *goals, const Board *board, BoardState state);
/* `last` stays unless others explain the demonstrations better. */
Goals goals_infer(const Mechanic *things, const Evidence *evidence, const Goals *last);
char *goal_format(Pool *memory, const MechanicGoal *goal);

#endif
