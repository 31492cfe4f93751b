/* A row goes to the file in one write as soon as its game is done, so a kill loses only unfinished games. */
#include "base/error.h"
#include "base/output/place.h"
#include "base/output/record.h"
#include "base/system.h"
#include "batch/folder.h"
#include "batch/row.h"
#include "generate/settings/settings.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct {
    Pool *memory;
    cw_batch_options options;
    const char *folder;
    OutputRule rule; /* for the games that are kept */
    cw_generator *generator;
    uint8_t *has_row;          /* a bit for each of the shard's seeds */
    int rows;                  /* the file */
    const char *other_version; /* of a row that was there, if it is not ours */

    GMutex lock; /* of all that follows, and of the file */
    size_t rows_size;
    uint64_t next;
    cw_batch_progress progress;
    bool stopping, broken;
    cw_error error;
} Run;

static uint64_t seed_at(const Run *run, uint64_t index) {
    return run->options.first_seed + run->options.shard - 1 + index * run->options.shards;
}

static bool has_row(const Run *run, uint64_t index) {
    return run->has_row[index / 8] >> index % 8 & 1;
}

static void count_row(Run *run, const json_t *row) {
    run->progress.done++;
    run->progress.failed += row_has_failed(row);
    run->progress.warned += json_object_get(row, "warnings") != NULL;
}

static void note_row(uint64_t seed, json_t *row, void *context) {
    Run *run = context;
    if (!run->other_version && g_strcmp0(batch_version(row), cw_version()) != 0)
        run->other_version = pool_strdup(run->memory, batch_version(row));
    uint64_t index = (seed - seed_at(run, 0)) / run->options.shards;
    if (index >= run->progress.total || seed_at(run, index) != seed || has_row(run, index))
        return;
    run->has_row[index / 8] |= 1U << index % 8;
    count_row(run, row);
}

static bool check_options(cw_batch_options *options, cw_error *error) {
    if (!options->shards && !options->shard)
        options->shards = options->shard = 1;
    if (options->last_seed < options->first_seed)
        return error_set(error, "the last seed is before the first");
    if (options->last_seed - options->first_seed >= BATCH_MOST_SEEDS)
        return error_set(error, "a batch has at most %d seeds", BATCH_MOST_SEEDS);
    return (options->shard >= 1 && options->shard <= options->shards) ||
           error_set(error, "there is no shard %u of %u: they count from 1", options->shard, options->shards);
}

static bool check_folder(const Run *run, cw_error *error) {
    g_autoptr(GDir) listing = g_dir_open(run->folder, 0, NULL);
    bool has_files = false, has_batch = false;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        has_files |= strcmp(name, SINGLES_RECORD) != 0;
        has_batch |= g_str_has_prefix(name, BATCH_PREFIX);
    }
    return !has_files || has_batch || run->options.force ||
           error_set(error, "%s: holds files that are not a batch; --force writes beside them", run->folder);
}

static json_t *make_terms(const Run *run, const cw_settings *settings) {
    g_auto(cw_buffer) text = settings ? cw_settings_format(settings) : buffer_copy("{}", 2);
    json_t *terms = json_pack("{s:s, s:o, s:I}", "version", cw_version(), "settings",
                              jsonfile_parse(text.data, text.size, "settings", NULL), "playtest_frames",
                              (json_int_t)run->options.playtest_frames);
    if (run->options.players)
        json_object_set_new(terms, "players", json_true());
    return pool_adopt(run->memory, terms, (GDestroyNotify)json_delete);
}

static bool check_version(const char *folder, const char *version, cw_error *error) {
    return !version || !strcmp(version, cw_version()) ||
           error_set(
               error,
               "%s: its batch was run by Cartwright %s, and this is %s, in which a seed may give another "
               "game. Use another folder: summarize can merge the two",
               folder, version, cw_version());
}

static bool check_terms(const Shard *ours, const Shard *theirs, cw_error *error) {
    if (!check_version(ours->folder, batch_version(theirs->terms), error))
        return false;
    if (json_equal(ours->terms, theirs->terms) && ours->kept == theirs->kept)
        return true;
    g_auto(cw_buffer) terms = jsonfile_format(theirs->terms, 0);
    return error_set(
        error,
        "%s: its batch was run %s --keep and with %s. Use the same, or another folder: summarize can "
        "merge the two",
        ours->folder, theirs->kept ? "with" : "without", g_strchomp((char *)terms.data));
}

static bool lock_rows(Run *run, const char *path, cw_error *error) {
    run->rows = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (run->rows < 0)
        return error_set(error, "%s: %s", path, g_strerror(errno));
    /* Some clusters' file systems have no locks, which is no reason to stop. */
    return flock(run->rows, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           error_set(error, "%s: another process is running this shard", path);
}

/* Replaces whatever follows the whole rows. */
static bool append(Run *run, const void *bytes, size_t size) {
    size_t written = 0;
    for (ssize_t count = 1; written < size && count > 0; written += (size_t)MAX(count, 0))
        count = pwrite(run->rows, (const char *)bytes + written, size - written,
                       (off_t)(run->rows_size + written));
    int reason = errno;
    run->rows_size += written == size ? size : 0;
    bool whole = ftruncate(run->rows, (off_t)run->rows_size) == 0 && written == size;
    return whole || error_set(&run->error, "%s: cannot add a row: %s", run->folder, g_strerror(reason));
}

static bool end_last_line(Run *run, cw_error *error) {
    char last = '\n';
    bool is_open =
        run->rows_size && pread(run->rows, &last, 1, (off_t)run->rows_size - 1) == 1 && last != '\n';
    return append(run, "\n", is_open) || error_set(error, "%s", run->error.message);
}

/* Adds this shard to the folder, and gives those that were there. Under the folder's lock, so that two runs
 * with other terms cannot both find it empty. */
static bool join(Run *run, Shard *ours, Shard **shards, int *count, cw_error *error) {
    const cw_batch_options *options = &run->options;
    g_autoptr(Pool) lock = pool_new();
    if (!output_spares_folder(&run->rule, run->folder, error) || !folder_lock(lock, run->folder, error) ||
        !check_folder(run, error) || !batch_find_shards(run->memory, run->folder, shards, count, error))
        return false;
    for (const Shard *shard = *shards; shard < *shards + *count; shard++) {
        if (!check_terms(ours, shard, error))
            return false;
        for (int i = 0; !strcmp(shard->rows_path, ours->rows_path) && i < shard->range_count; i++)
            if (shard->ranges[i].first < options->first_seed || shard->ranges[i].last > options->last_seed)
                *pool_append(run->memory, ours->ranges, ours->range_count) = shard->ranges[i];
    }
    *pool_append(run->memory, ours->ranges, ours->range_count) =
        (SeedRange){options->first_seed, options->last_seed};
    return lock_rows(run, ours->rows_path, error) &&
           batch_read_rows(ours->rows_path, note_row, run, &run->rows_size, error) &&
           check_version(run->folder, run->other_version, error) && batch_write_shard(ours, error);
}

/* Rows count whichever shard wrote them, so a batch may be resumed with another number of shards. */
static bool resume(Run *run, const cw_settings *settings, cw_error *error) {
    const cw_batch_options *options = &run->options;
    const char *name =
        pool_printf(run->memory, BATCH_PREFIX "%u-of-%u.jsonl", options->shard, options->shards);
    Shard ours = {run->folder, path_join(run->memory, run->folder, name), make_terms(run, settings),
                  .kept = options->keep};
    Shard *shards = NULL;
    int count = 0;
    if (!join(run, &ours, &shards, &count, error))
        return false;
    for (const Shard *shard = shards; shard < shards + count; shard++)
        if (strcmp(shard->rows_path, ours.rows_path) != 0 &&
            !batch_read_rows(shard->rows_path, note_row, run, NULL, error))
            return false;
    return check_version(run->folder, run->other_version, error) && end_last_line(run, error);
}

static void report(Run *run) {
    run->stopping |=
        run->broken || (run->options.report && !run->options.report(&run->progress, run->options.context));
}

static bool take_seed(Run *run, uint64_t *seed) {
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&run->lock);
    while (run->next < run->progress.total && has_row(run, run->next))
        run->next++;
    *seed = seed_at(run, run->next);
    return !run->stopping && run->next++ < run->progress.total;
}

static void *work(void *context) {
    Run *run = context;
    for (uint64_t seed = 0; take_seed(run, &seed);) {
        cw_error error;
        g_autoptr(json_t) row =
            row_make(run->generator, seed, &run->options, run->folder, &run->rule, &error);
        g_auto(cw_buffer) line =
            row ? jsonfile_format(row, JSON_COMPACT | JSON_REAL_PRECISION(12)) : (cw_buffer){0};
        g_mutex_lock(&run->lock);
        if (!row)
            run->error = error;
        bool is_stored = row && append(run, line.data, line.size);
        run->broken |= !is_stored;
        if (is_stored)
            count_row(run, row);
        report(run);
        g_mutex_unlock(&run->lock);
    }
    return NULL;
}

static bool work_on_all_cores(Run *run, cw_error *error) {
    run->progress.resumed = run->progress.done;
    report(run);
    int jobs = run->options.jobs > 0 ? run->options.jobs : cores_available();
    GThread **threads = pool_array(run->memory, GThread *, (size_t)jobs);
    g_mutex_init(&run->lock);
    for (int i = 0; i < jobs; i++)
        threads[i] = g_thread_new("batch", work, run);
    for (int i = 0; i < jobs; i++)
        g_thread_join(threads[i]);
    g_mutex_clear(&run->lock);
    return !run->broken || error_set(error, "%s", run->error.message);
}

bool cw_batch_run(const cw_settings *settings, const cw_batch_options *options, const char *folder,
                  cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Run run = {memory, *options, folder, .rows = -1};
    if (!check_options(&run.options, error))
        return false;
    run.progress.total =
        (options->last_seed - options->first_seed + 1 + run.options.shards - run.options.shard) /
        run.options.shards;
    run.has_row = pool_alloc(memory, run.progress.total / 8 + 1, 1);
    InputSet *inputs = input_set_new(memory);
    if (settings)
        settings_add_inputs(settings, inputs);
    run.rule = (OutputRule){"batch", options->force, .inputs = inputs};
    run.generator = cw_generator_new(settings, error);
    bool done = run.generator && resume(&run, settings, error) && work_on_all_cores(&run, error);
    if (run.rows >= 0)
        close(run.rows);
    cw_generator_free(run.generator);
    return done;
}
