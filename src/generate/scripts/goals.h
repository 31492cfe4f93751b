/* What the Start menu knows of the quest: the list of goals, the way to each, and the map. */
#ifndef GENERATE_SCRIPTS_GOALS_H
#define GENERATE_SCRIPTS_GOALS_H

#include "generate/scripts/kit.h"

/* The present goal is the first that is pending: it has been set, and is not done. */
typedef struct {
    const RouteStep *step; /* NULL for a task and for the last battle */
    int room;
    const char *flag;
    const StagedBeat *task;
    const char *since; /* the flag of the beat that sets the task, or NULL */
} Goal;

typedef struct {
    Goal *items;
    int count;
} Goals;

/* goals.c */
Goals goals_list(const ScriptWriter *writer);
/* Returns the list that runs while the goal is pending. */
GbsScript *goals_if_pending(const Goal *goal, GbsScript *script);
void goals_tell_task(const ScriptWriter *game, const StagedBeat *task, GbsScript *script);
void goals_write(const ScriptWriter *writer, const Goals *goals, GbsScript *script);

/* directions.c: has each room note its ways out, and adds to `script` the words for the way to the goal whose
 * number is in the variable `goal`. */
void directions_write(const ScriptWriter *writer, const Goals *goals, const char *goal, GbsScript *script);

/* map_screen.c: adds the pages, has each room note that it was seen, and makes `script` open the map. */
void map_screen_write(const ScriptWriter *writer, const Goals *goals, GbsScript *script);

#endif
