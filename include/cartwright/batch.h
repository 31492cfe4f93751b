/* Many games, and a table of numbers about them. See docs/batch.md. */
#ifndef CARTWRIGHT_BATCH_H
#define CARTWRIGHT_BATCH_H

#include "cartwright/generate.h"

typedef struct {
    uint64_t total;   /* Seeds in this shard. */
    uint64_t resumed; /* Those that had a row already. */
    uint64_t done;    /* Those that have one now, the resumed included. */
    uint64_t failed;  /* Of those, the ones that gave no proved game. */
    uint64_t warned;  /* And the ones whose row has `warnings`. */
} cw_batch_progress;

/* Past the seeds, a field of 0 is the default. */
typedef struct {
    uint64_t first_seed, last_seed; /* Both are included. */
    uint32_t shard, shards;   /* Every shards'th seed, starting with the shard'th, which counts from 1. */
    int jobs;                 /* Threads. By default, one for each core. */
    uint64_t playtest_frames; /* By default games are not playtested. */
    bool keep;                /* Writes each game to games/SEED in the batch's folder. */
    bool force;               /* Allows a folder that holds something other than a batch. */
    bool players;             /* Adds the metrics of the simulated players. */
    /* Called at the start and after each row, by one thread at a time. False from it ends the run early. */
    bool (*report)(const cw_batch_progress *progress, void *context);
    void *context;
} cw_batch_options;

/* Sets the shard that mpirun, srun or a Slurm array gave this process; 1 of 1 elsewhere. */
CW_API bool cw_batch_shard_from_environment(cw_batch_options *options, cw_error *error);

/* Adds a row for each seed that lacks one in `folder`. A seed that fails is a row, not an error. `settings`
 * may be NULL. */
CW_API bool cw_batch_run(const cw_settings *settings, const cw_batch_options *options, const char *folder,
                         cw_error *error);

/* The rows of some batches, merged and in seed order. */
typedef struct cw_summary cw_summary;

CW_API cw_summary *cw_summary_read(const char *const *folders, size_t count, cw_error *error);
CW_API void cw_summary_free(cw_summary *summary);
/* What the reader should know: missing seeds, mixed settings. NULL past the last. */
CW_API const char *cw_summary_warning(const cw_summary *summary, size_t index);
/* Keeps the rows that meet a condition such as "gates >= 5 and linearity < 0.6". */
CW_API bool cw_summary_filter(cw_summary *summary, const char *condition, cw_error *error);
CW_API size_t cw_summary_count(const cw_summary *summary);
/* Free these with cw_buffer_free. The page is self-contained. */
CW_API cw_buffer cw_summary_csv(const cw_summary *summary);
CW_API cw_buffer cw_summary_html(const cw_summary *summary);

#endif
