#include "playtest/search/crew.h"

#include "playtest/know/studio_rom.h"

struct Crew {
    Explorer *explorers;
    int size;
    GThreadPool *threads;
    GAsyncQueue *finished;
    GPtrArray *queue; /* of Rollout */
    int next;
};

static void work(const Explorer *explorer, Crew *crew) {
    for (int i; (i = g_atomic_int_add(&crew->next, 1)) < (int)crew->queue->len;)
        rollout_run(crew->queue->pdata[i], explorer);
}

static void work_and_report(void *explorer, void *data) {
    Crew *crew = data;
    work(explorer, crew);
    g_async_queue_push(crew->finished, explorer);
}

Crew *crew_new(const Archive *archive, const Lens *lens, const Knowledge *truth, int jobs) {
    Crew *crew = g_new0(Crew, 1);
    crew->size = jobs;
    crew->explorers = g_new(Explorer, (size_t)jobs);
    bool can_panic = studio_rom_can_panic(archive->emu);
    for (int i = 0; i < jobs; i++) {
        cw_emu *emu = cw_emu_clone(archive->emu);
        crew->explorers[i] = (Explorer){archive,
                                        lens,
                                        truth,
                                        can_panic,
                                        emu,
                                        eye_new(lens, archive->traits, emu),
                                        g_malloc(cw_emu_snapshot_bound(emu))};
    }
    crew->finished = g_async_queue_new();
    crew->queue = g_ptr_array_new();
    if (jobs > 1)
        crew->threads = g_thread_pool_new(work_and_report, crew, jobs - 1, true, NULL);
    return crew;
}

void crew_free(Crew *crew) {
    if (crew->threads)
        g_thread_pool_free(crew->threads, false, true);
    g_async_queue_unref(crew->finished);
    g_ptr_array_unref(crew->queue);
    for (int i = 0; i < crew->size; i++) {
        eye_free(crew->explorers[i].eye);
        cw_emu_free(crew->explorers[i].emu);
        g_free(crew->explorers[i].room);
    }
    g_free(crew->explorers);
    g_free(crew);
}

static int most_patient_first(const void *left, const void *right) {
    return (*(Rollout *const *)right)->patience - (*(Rollout *const *)left)->patience;
}

/* The likely longest go first, so that no thread waits long for the last. */
void crew_run(Crew *crew, Rollout *rollouts, int count) {
    g_ptr_array_set_size(crew->queue, 0);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(crew->queue, &rollouts[i]);
    g_ptr_array_sort(crew->queue, most_patient_first);
    crew->next = 0;
    for (int i = 1; i < crew->size; i++)
        g_thread_pool_push(crew->threads, &crew->explorers[i], NULL);
    work(&crew->explorers[0], crew);
    for (int i = 1; i < crew->size; i++)
        g_async_queue_pop(crew->finished);
}
