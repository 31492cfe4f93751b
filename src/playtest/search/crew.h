/* The threads that run a round's rollouts. */
#ifndef PLAYTEST_SEARCH_CREW_H
#define PLAYTEST_SEARCH_CREW_H

#include "playtest/search/rollout.h"

typedef struct Crew Crew;

/* `jobs` counts the caller's thread. */
Crew *crew_new(const Archive *archive, const Lens *lens, const Knowledge *truth, int jobs);
void crew_free(Crew *crew);

void crew_run(Crew *crew, Rollout *rollouts, int count);

#endif
