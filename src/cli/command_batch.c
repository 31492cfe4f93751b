#include "base/error.h"
#include "cartwright/batch.h"
#include "cli/generate_options.h"
#include "cli/progress.h"
#include "report/html.h"

#include <inttypes.h>
#include <stdio.h>

enum { BAR_WIDTH = 24, MOST_JOBS = 1024 };

typedef struct {
    CliProgress line;
    cw_batch_progress last;
} Watcher;

/* Two numbers with `between` them. One number stands for both. */
static bool read_pair(const char *text, const char *between, uint64_t most, uint64_t *first,
                      uint64_t *second) {
    g_auto(GStrv) parts = g_strsplit(text, between, 2);
    return parts[0] && g_ascii_string_to_unsigned(g_strstrip(parts[0]), 10, 0, most, first, NULL) &&
           g_ascii_string_to_unsigned(g_strstrip(parts[1] ? parts[1] : parts[0]), 10, 0, most, second, NULL);
}

static bool read_shard(const char *text, cw_batch_options *options, cw_error *error) {
    if (!text)
        return cw_batch_shard_from_environment(options, error);
    uint64_t shard = 0, shards = 0;
    if (!g_strrstr(text, "/") || !read_pair(text, "/", UINT32_MAX, &shard, &shards) || !shards)
        return error_set(error, "--shard is I/N, such as 2/8, not \"%s\"", text);
    options->shard = (uint32_t)shard;
    options->shards = (uint32_t)shards;
    return true;
}

static bool show_progress(const cw_batch_progress *progress, void *context) {
    Watcher *watch = context;
    watch->last = *progress;
    if (progress->total && cli_progress_is_due(&watch->line)) {
        g_autoptr(Pool) memory = pool_new();
        double rate = (double)(progress->done - progress->resumed) / cli_progress_seconds(&watch->line);
        int filled = (int)(progress->done * BAR_WIDTH / progress->total);
        g_autofree char *bar = g_strnfill((gsize)filled, '#');
        const char *outlook =
            rate > 0 ? pool_printf(memory, ", %.1f a second, %s left", rate,
                                   html_duration(memory, (double)(progress->total - progress->done) / rate))
                     : "";
        cli_progress_show(&watch->line, "[%-*s] %" PRIu64 " of %" PRIu64 "%s", BAR_WIDTH, bar, progress->done,
                          progress->total, outlook);
    }
    return !cli_interrupted();
}

static int run(CliCall *call) {
    const char *output = NULL, *seeds = NULL, *shard = NULL;
    uint64_t jobs = 0;
    Watcher watch = {0};
    cw_batch_options asked = {.report = show_progress, .context = &watch};
    const CliOption options[] = {
        {"seeds", 0, CLI_TEXT, &seeds, "A..B", .help = "The first and last seed", .required = true},
        {"output", 'o', CLI_TEXT, &output, "DIR", .help = "The batch's folder; run again to resume",
         .required = true, .role = CLI_ADDS_TO_FOLDER},
        {"shard", 0, CLI_TEXT, &shard, "I/N",
         .help = "Only every Nth seed, from the Ith (from mpirun or Slurm)"},
        {"jobs", 'j', CLI_NUMBER, &jobs, "J", .help = "Threads (one for each core)", .least = 1,
         .most = MOST_JOBS},
        {"playtest", 0, CLI_NUMBER, &asked.playtest_frames, "FRAMES",
         .help = "Also playtest each game; 10000000 wins most", .most = INT64_MAX},
        {"players", 0, CLI_FLAG, &asked.players, .help = "Also have the simulated players rate each game"},
        {"keep", 0, CLI_FLAG, &asked.keep, .help = "Write each game to DIR/games/SEED"},
        {0},
    };
    GenerateOptions shared = {0};
    if (!cli_parse(call, generate_options_join(call, options, &shared), 0, 0))
        return call->status;
    if (!read_pair(seeds, "..", UINT64_MAX, &asked.first_seed, &asked.last_seed))
        return cli_failf("--seeds is A..B, such as 1..1000, not \"%s\"", seeds);
    asked.jobs = (int)jobs;
    asked.force = call->force;
    cw_error error;
    const cw_settings *settings = generate_options_settings(call, &shared, &error);
    watch.line = cli_progress_start();
    bool ran =
        settings && read_shard(shard, &asked, &error) && cw_batch_run(settings, &asked, output, &error);
    cli_progress_end(&watch.line);
    if (!ran)
        return cli_fail(&error);
    const cw_batch_progress *last = &watch.last;
    if (last->warned)
        fprintf(stderr,
                "warning: %" PRIu64 " of the games could not be made quite as asked. `cartwright summarize` "
                "says why, in the column \"warnings\"\n",
                last->warned);
    const char *part =
        asked.shards > 1 ? pool_printf(call->memory, " in shard %u/%u", asked.shard, asked.shards) : "";
    printf("%s: %" PRIu64 " of %" PRIu64 " seeds%s have a row (%" PRIu64 " new), and %" PRIu64 " failed\n",
           output, last->done, last->total, part, last->done - last->resumed, last->failed);
    return last->failed || last->done < last->total ? CLI_FAULTS : CLI_DONE;
}

const CliCommand command_batch = {"batch", "--seeds A..B [--shard I/N] -o DIR",
                                  "Generate and prove many games, with a row of metrics for each",
                                  "batch --seeds 1..10000 -o run\n"
                                  "batch --seeds 1..100 --size small --playtest 2000000 --keep -o small\n"
                                  "batch --seeds 1..10000 --shard 2/8 -o run",
                                  run};
