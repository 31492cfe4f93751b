/* The threads that run a round's rollouts. */
#ifndef PLAYTEST_SEARCH_WORKERS_H
#define PLAYTEST_SEARCH_WORKERS_H

#include "playtest/search/rollout.h"

typedef struct WorkerPool WorkerPool;

/* `jobs` counts the caller's thread. */
WorkerPool *worker_pool_new(const Archive *archive, const CellSpec *spec, const Knowledge *truth, int jobs);
void worker_pool_free(WorkerPool *pool);

void worker_pool_run(WorkerPool *pool, Rollout *rollouts, int count);

#endif
