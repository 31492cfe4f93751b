/* Stepping many environments on threads.
 *
 * A step takes less time than waking a thread. So the caller wakes the helpers and sets to work at once,
 * everyone takes the next environment until none is left, and the caller waits only for steps that have
 * begun. A helper that wakes late finds nothing to do, or joins the next call. */
#include "base/system.h"
#include "cartwright/env.h"

#include <glib.h>

struct cw_env_vector {
    GThreadPool *helpers;
    int helper_count;

    GMutex lock; /* For all that follows. */
    GCond finished;
    int called; /* Helpers that have been woken and have not yet run out of work. */
    size_t count, taken, done;
    cw_env *const *envs;
    const uint8_t *actions;
    uint8_t *observations;
    size_t stride;
    cw_env_status *statuses;
};

/* With the lock held. Shares shrink as the work runs out, so that all threads end together. */
static void work(cw_env_vector *vector) {
    while (vector->taken < vector->count) {
        size_t first = vector->taken;
        size_t share = MAX((vector->count - first) / (2 * ((size_t)vector->helper_count + 1)), 1);
        vector->taken += share;
        g_mutex_unlock(&vector->lock);
        for (size_t i = first; i < first + share; i++)
            cw_env_step(vector->envs[i], vector->actions[i],
                        vector->observations ? vector->observations + i * vector->stride : NULL,
                        vector->statuses ? &vector->statuses[i] : NULL);
        g_mutex_lock(&vector->lock);
        vector->done += share;
    }
}

static void help(void *data, void *unused) {
    (void)unused;
    cw_env_vector *vector = data;
    g_mutex_lock(&vector->lock);
    work(vector);
    vector->called--;
    g_mutex_unlock(&vector->lock);
    g_cond_signal(&vector->finished);
}

cw_env_vector *cw_env_vector_new(int threads) {
    cw_env_vector *vector = g_new0(cw_env_vector, 1);
    g_mutex_init(&vector->lock);
    g_cond_init(&vector->finished);
    vector->helper_count = (threads > 0 ? threads : cores_available()) - 1;
    if (vector->helper_count)
        vector->helpers = g_thread_pool_new(help, NULL, vector->helper_count, true, NULL);
    return vector;
}

void cw_env_vector_free(cw_env_vector *vector) {
    if (!vector)
        return;
    if (vector->helpers)
        g_thread_pool_free(vector->helpers, true, true);
    g_cond_clear(&vector->finished);
    g_mutex_clear(&vector->lock);
    g_free(vector);
}

void cw_env_vector_step(cw_env_vector *vector, cw_env *const *envs, size_t count, const uint8_t *actions,
                        void *observations, size_t stride, cw_env_status *statuses) {
    g_mutex_lock(&vector->lock);
    vector->envs = envs;
    vector->actions = actions;
    vector->observations = observations;
    vector->stride = stride;
    vector->statuses = statuses;
    vector->count = count;
    vector->taken = vector->done = 0;
    for (; vector->called < vector->helper_count && (size_t)vector->called + 1 < count; vector->called++)
        g_thread_pool_push(vector->helpers, vector, NULL);
    work(vector);
    while (vector->done < count)
        g_cond_wait(&vector->finished, &vector->lock);
    g_mutex_unlock(&vector->lock);
}
