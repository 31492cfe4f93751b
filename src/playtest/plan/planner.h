/* Plays by the project. Where Go-Explore presses buttons, the planner takes whole actions: walk to that door,
 * talk to that person, choose that item. It shares the search's rounds with Go-Explore, and each goes on from
 * what the other finds.
 *
 *   formula.c, conditions.c      what a script tests, and how far a state is from passing
 *   survey.c, survey_scripts.c   each scene's actions, variables and conditions
 *   paths.c, pilot.c             carrying out one action
 *   states.c                     the states that are kept, and what each action has done
 *   agendas.c                    what to try next
 *   planner.c                    sharing the rounds */
#ifndef PLAYTEST_PLAN_PLANNER_H
#define PLAYTEST_PLAN_PLANNER_H

#include "playtest/plan/states.h"
#include "playtest/search/search.h"

typedef struct Planner Planner;

/* Starts from the search's cells. Free it before the search. */
Planner *planner_new(const Survey *survey, Search *search);
void planner_free(Planner *planner);

/* In place of go_explore_round. */
void planner_round(Planner *planner);

const States *planner_states(const Planner *planner);

#endif
