#include "playtest/search/workers.h"

#include "playtest/know/studio_rom.h"

struct WorkerPool {
    Worker *workers;
    int size;
    GThreadPool *threads;
    GAsyncQueue *finished;
    GPtrArray *queue; /* of Rollout */
    int next;
};

static void work(const Worker *worker, WorkerPool *pool) {
    for (int i; (i = g_atomic_int_add(&pool->next, 1)) < (int)pool->queue->len;) {
        Rollout *rollout = pool->queue->pdata[i];
        (rollout->play ? rollout->play : rollout_run)(rollout, worker);
    }
}

static void work_and_report(void *worker, void *data) {
    WorkerPool *pool = data;
    work(worker, pool);
    g_async_queue_push(pool->finished, worker);
}

WorkerPool *worker_pool_new(const Archive *archive, const CellSpec *spec, const Knowledge *truth, int jobs) {
    WorkerPool *pool = g_new0(WorkerPool, 1);
    pool->size = jobs;
    pool->workers = g_new(Worker, (size_t)jobs);
    bool can_panic = studio_rom_can_panic(archive->emu);
    for (int i = 0; i < jobs; i++) {
        cw_emu *emu = cw_emu_clone(archive->emu);
        pool->workers[i] = (Worker){archive,
                                    spec,
                                    truth,
                                    can_panic,
                                    emu,
                                    observer_new(spec, archive->roles, emu),
                                    g_malloc(cw_emu_snapshot_bound(emu))};
    }
    pool->finished = g_async_queue_new();
    pool->queue = g_ptr_array_new();
    if (jobs > 1)
        pool->threads = g_thread_pool_new(work_and_report, pool, jobs - 1, true, NULL);
    return pool;
}

void worker_pool_free(WorkerPool *pool) {
    if (pool->threads)
        g_thread_pool_free(pool->threads, false, true);
    g_async_queue_unref(pool->finished);
    g_ptr_array_unref(pool->queue);
    for (int i = 0; i < pool->size; i++) {
        observer_free(pool->workers[i].observer);
        cw_emu_free(pool->workers[i].emu);
        g_free(pool->workers[i].room);
    }
    g_free(pool->workers);
    g_free(pool);
}

static int most_patient_first(const void *left, const void *right) {
    return (*(Rollout *const *)right)->patience - (*(Rollout *const *)left)->patience;
}

/* The likely longest go first, so that no thread waits long for the last. */
void worker_pool_run(WorkerPool *pool, Rollout *rollouts, int count) {
    g_ptr_array_set_size(pool->queue, 0);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(pool->queue, &rollouts[i]);
    g_ptr_array_sort(pool->queue, most_patient_first);
    pool->next = 0;
    for (int i = 1; i < pool->size; i++)
        g_thread_pool_push(pool->threads, &pool->workers[i], NULL);
    work(&pool->workers[0], pool);
    for (int i = 1; i < pool->size; i++)
        g_async_queue_pop(pool->finished);
}
