/* The lines of a mechanic's file that a designer does not teach: how rooms are laid out, and the hint. */
#ifndef TEACH_RECIPE_H
#define TEACH_RECIPE_H

#include "base/rng.h"
#include "teach/lesson.h"

/* All zeros is the first guess. */
typedef struct {
    int choices[MECHANIC_MOST_THINGS]; /* of the ways to lay each thing */
    bool is_chain, needs_prize;
} Recipe;

/* Those that a rule or a goal is about, as bits. */
uint32_t recipe_things(const RoomLesson *lesson);
void recipe_vary(Recipe *recipe, const RoomLesson *lesson, Rng *random);
/* The whole file. */
char *recipe_write(Pool *memory, const Recipe *recipe, const RoomLesson *lesson);

#endif
