#include "batch/summary.h"
#include "cli/outputs.h"
#include "players/section.h"
#include "search/table.h"
#include "search/tried.h"

#include <stdio.h>

static bool has_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool is_study(const char *folder) {
    return has_file(folder, PLAYERS_FILE);
}

static int compare_players(const CliCall *call, const char *html, const CliList *conditions) {
    for (size_t i = 0; i < call->arguments.count; i++)
        if (!is_study(call->arguments.items[i]))
            return cli_failf("%s: has no " PLAYERS_FILE ". Give either batches, or reports of \"players\"",
                             call->arguments.items[i]);
    if (conditions->count)
        return cli_failf("--where is for batches, and these folders are reports of \"players\"");
    cw_error error;
    g_autoptr(cw_files) files = cw_players_compare(call->arguments.items, call->arguments.count, &error);
    if (!files || (html && !cli_write_file(call, html, cw_files_find(files, "comparison.html"), &error)))
        return cli_fail(&error);
    const cw_buffer *csv = cw_files_find(files, "comparison.csv"),
                    *words = cw_files_find(files, "comparison.txt");
    fwrite(csv->data, 1, csv->size, stdout);
    fwrite(words->data, 1, words->size, stderr);
    return CLI_DONE;
}

static int run(CliCall *call) {
    const char *html = NULL;
    CliList conditions = {0};
    const CliOption options[] = {
        {"html", 0, CLI_TEXT, &html, "FILE", .help = "Also write a report with charts and maps",
         .role = CLI_WRITES_FILE},
        {"where", 0, CLI_LIST, &conditions, "CONDITION",
         .help = "Only the games that meet it, such as \"gates >= 5 and loops > 3\""},
        {0},
    };
    if (!cli_parse(call, options, 1, SIZE_MAX))
        return call->status;
    for (size_t i = 0; i < call->arguments.count; i++)
        if (is_study(call->arguments.items[i]))
            return compare_players(call, html, &conditions);
    const char *search = NULL;
    for (size_t i = 0; i < call->arguments.count; i++)
        search = has_file(call->arguments.items[i], TERMS_FILE) ? call->arguments.items[i] : search;
    if (search && (html || call->arguments.count > 1))
        return cli_failf("%s is a search. Give it alone and without --html, as its page is %s/report.html",
                         search, search);
    cw_error error;
    g_autoptr(Summary) summary = search
                                     ? search_table(search, &error)
                                     : cw_summary_read(call->arguments.items, call->arguments.count, &error);
    if (!summary)
        return cli_fail(&error);
    for (size_t i = 0; i < conditions.count; i++)
        if (!cw_summary_filter(summary, conditions.items[i], &error))
            return cli_failf("--where: %s", error.message);
    for (size_t i = 0; cw_summary_warning(summary, i); i++)
        fprintf(stderr, "warning: %s\n", cw_summary_warning(summary, i));
    g_auto(cw_buffer) page = html ? cw_summary_html(summary) : (cw_buffer){0};
    if (html && !cli_write_file(call, html, &page, &error))
        return cli_fail(&error);
    g_auto(cw_buffer) csv = cw_summary_csv(summary);
    fwrite(csv.data, 1, csv.size, stdout);
    return CLI_DONE;
}

const CliCommand command_summarize = {
    "summarize", "DIR... [--html FILE]",
    "Merge batches into a table and a report, or compare models with people",
    "summarize run --html report.html > games.csv\n"
    "summarize run more --where \"route_seconds > 600 and quest_shape = hub\"\n"
    "summarize study --html compared.html > compared.csv",
    run};
