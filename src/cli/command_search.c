#include "cli/generate_options.h"
#include "cli/progress.h"
#include "report/html.h"
#include "search/terms.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_JOBS = 1024 };

typedef struct {
    const cw_search_options *asked;
    CliProgress line;
    cw_search_progress last;
} Watcher;

/* ", 31 cells filled, best loops 7" */
static const char *standing(Pool *memory, const Watcher *watch) {
    const cw_search_options *asked = watch->asked;
    const char *objective = asked->maximize          ? asked->maximize
                            : asked->minimize        ? asked->minimize
                            : asked->fitness_command ? FITNESS
                                                     : NULL;
    const char *cells = asked->map && (watch->last.elites || watch->last.finished)
                            ? pool_printf(memory, ", %" PRIu64 " cell%s filled", watch->last.elites,
                                          watch->last.elites == 1 ? "" : "s")
                            : "";
    return objective && watch->last.best
               ? pool_printf(memory, "%s, best %s %.9g", cells, objective, watch->last.best_score)
               : cells;
}

static bool show_progress(const cw_search_progress *progress, void *context) {
    Watcher *watch = context;
    watch->last = *progress;
    if (cli_progress_is_due(&watch->line)) {
        g_autoptr(Pool) memory = pool_new();
        cli_progress_show(&watch->line, "%" PRIu64 " of %" PRIu64 " games%s, after %s", progress->done,
                          progress->total, standing(memory, watch),
                          html_duration(memory, cli_progress_seconds(&watch->line)));
    }
    return !cli_interrupted();
}

static int tell_result(Pool *memory, const Watcher *watch, const char *output) {
    const cw_search_progress *last = &watch->last;
    printf("%s: %" PRIu64 " of %" PRIu64 " games tried (%" PRIu64 " made now)%s\n", output, last->done,
           last->total, last->made, standing(memory, watch));
    if (last->best)
        printf("%s/best is game %" PRIu64 ", proved winnable. See %s/report.html\n", output, last->best,
               output);
    g_auto(cw_buffer) text = {0};
    g_autoptr(json_t) results =
        cw_search_read(output, &text, NULL) ? jsonfile_parse(text.data, text.size, output, NULL) : NULL;
    const json_t *warnings = json_object_get(results, "warnings");
    const char *why_none = json_string_value(json_object_get(results, "why_none"));
    for (size_t i = 0; i < json_array_size(warnings); i++)
        fprintf(stderr, "warning: %s\n", json_string_value(json_array_get(warnings, i)));
    if (!last->finished)
        fprintf(stderr, "The search was stopped. Run the command again to go on.\n");
    else if (why_none)
        fprintf(stderr, "%s See %s/report.html\n", why_none, output);
    return last->finished && last->best ? CLI_DONE : CLI_FAULTS;
}

static int run(CliCall *call) {
    const char *output = NULL;
    uint64_t jobs = 0, population = 0;
    CliList conditions = {0};
    Watcher watch = {0};
    cw_search_options asked = {.seed = 1, .report = show_progress, .context = &watch};
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "DIR", .help = "The search's folder; run again to resume",
         .required = true, .role = CLI_ADDS_TO_FOLDER},
        {"where", 0, CLI_LIST, &conditions, "CONDITION",
         .help = "What a game must meet, such as \"gates >= 5 and loops > 3\"; may be repeated"},
        {"maximize", 0, CLI_TEXT, &asked.maximize, "METRIC", .help = "Look for the highest value of this"},
        {"minimize", 0, CLI_TEXT, &asked.minimize, "METRIC", .help = "Or for the lowest"},
        {"map", 0, CLI_TEXT, &asked.map, "X,Y",
         .help = "Keep a game for each cell of a grid of two metrics, each as METRIC[:LOW..HIGH][:STEP]"},
        {"fitness", 0, CLI_TEXT, &asked.fitness_command, "COMMAND",
         .help = "Score each game with a program that takes its folder and prints a number"},
        {"games", 0, CLI_NUMBER, &asked.games, "N", .help = "The most games to try (200)", .least = 1,
         .most = SEARCH_MOST_GAMES},
        {"seed", 0, CLI_NUMBER, &asked.seed, "N", .help = "Each seed gives another search (1)"},
        {"population", 0, CLI_NUMBER, &population, "N",
         .help = "Games from seeds to begin with, and the most made at once (16)", .least = 1,
         .most = SEARCH_MOST_POPULATION},
        {"playtest", 0, CLI_NUMBER, &asked.playtest_frames, "FRAMES",
         .help = "Playtest the games that are kept, for at most this long", .least = 1, .most = INT64_MAX},
        {"jobs", 'j', CLI_NUMBER, &jobs, "J", .help = "Threads (one for each core)", .least = 1,
         .most = MOST_JOBS},
        {0},
    };
    GenerateOptions shared = {0};
    if (!cli_parse(call, generate_options_join(call, options, &shared), 0, 0))
        return call->status;
    const char **where = pool_array(call->memory, const char *, conditions.count + 1);
    for (size_t i = 0; i < conditions.count; i++)
        where[i] = conditions.items[i];
    asked.where = where;
    asked.population = (uint32_t)population;
    asked.jobs = (int)jobs;
    asked.force = call->force;
    cw_error error;
    const cw_settings *settings = generate_options_settings(call, &shared, &error);
    if (settings && !conditions.count && !asked.maximize && !asked.minimize && !asked.map &&
        !asked.fitness_command)
        fprintf(stderr, "warning: no goal was given, so the first proved game ends the search. Give --where, "
                        "--maximize, --minimize, --map or --fitness\n");
    watch = (Watcher){&asked, .line = cli_progress_start()};
    bool ran = settings && cw_search_run(settings, &asked, output, &error);
    cli_progress_end(&watch.line);
    return ran ? tell_result(call->memory, &watch, output) : cli_fail(&error);
}

const CliCommand command_search = {
    "search", "[--where CONDITION] [--maximize METRIC] [--map X,Y] [--games N] -o DIR",
    "Evolve blueprints towards a goal, or to fill a grid",
    "search --size small --where \"loops >= 4 and battles >= 3\" -o loopy\n"
    "search --size small --map loops,dead_ends --maximize puzzles --games 500 -o range\n"
    "search --fitness \"python3 score.py\" -o mine",
    run};
