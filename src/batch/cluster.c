/* Finding this process's shard in the environment that a cluster's launcher made. */
#include "base/error.h"
#include "cartwright/batch.h"

#include <glib.h>

typedef struct {
    guint64 index, count; /* from 0 */
} Share;

static bool read_number(const char *name, guint64 *number, cw_error *error) {
    const char *text = g_getenv(name);
    return (text && g_ascii_string_to_unsigned(text, 10, 0, UINT32_MAX, number, NULL)) ||
           error_set(error, "the launcher's %s is not a number: give --shard I/N", name);
}

static bool read_rank(Share *share, cw_error *error) {
    /* A batch script has SLURM_PROCID too, but only a step that srun started has the count. */
    static const char *const NAMES[][2] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                           {"PMI_RANK", "PMI_SIZE"},
                                           {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        if (g_getenv(NAMES[i][1]))
            return read_number(NAMES[i][0], &share->index, error) &&
                   read_number(NAMES[i][1], &share->count, error);
    return true;
}

static bool read_array_task(Share *share, cw_error *error) {
    if (!g_getenv("SLURM_ARRAY_TASK_ID"))
        return true;
    guint64 id = 0, first = 0, last = 0, step = 1;
    if (!read_number("SLURM_ARRAY_TASK_ID", &id, error) ||
        !read_number("SLURM_ARRAY_TASK_COUNT", &share->count, error) ||
        (g_getenv("SLURM_ARRAY_TASK_STEP") && !read_number("SLURM_ARRAY_TASK_STEP", &step, error)) ||
        !read_number("SLURM_ARRAY_TASK_MIN", &first, error))
        return false;
    last = first + (share->count - 1) * step;
    guint64 stated_last = last;
    if (g_getenv("SLURM_ARRAY_TASK_MAX") && !read_number("SLURM_ARRAY_TASK_MAX", &stated_last, error))
        return false;
    share->index = (id - first) / MAX(step, 1);
    return stated_last == last ||
           error_set(error, "the tasks of this Slurm array are not evenly spaced: give --shard I/N");
}

bool cw_batch_shard_from_environment(cw_batch_options *options, cw_error *error) {
    Share rank = {0, 1}, task = {0, 1};
    if (!read_rank(&rank, error) || !read_array_task(&task, error))
        return false;
    if (rank.index >= rank.count || task.index >= task.count || rank.count * task.count > UINT32_MAX)
        return error_set(error,
                         "the launcher's task number is not within its count of tasks: give --shard I/N");
    options->shard = (uint32_t)(task.index * rank.count + rank.index + 1);
    options->shards = (uint32_t)(task.count * rank.count);
    return true;
}
