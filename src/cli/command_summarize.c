#include "batch/summary.h"
#include "cli/outputs.h"

#include <stdio.h>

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
    cw_error error;
    g_autoptr(Summary) summary = cw_summary_read(call->arguments.items, call->arguments.count, &error);
    if (!summary)
        return cli_fail(&error);
    for (size_t i = 0; cw_summary_warning(summary, i); i++)
        fprintf(stderr, "warning: %s\n", cw_summary_warning(summary, i));
    for (size_t i = 0; i < conditions.count; i++)
        if (!cw_summary_filter(summary, conditions.items[i], &error))
            return cli_failf("--where: %s", error.message);
    g_auto(cw_buffer) page = html ? cw_summary_html(summary) : (cw_buffer){0};
    if (html && !cli_write_file(call, html, &page, &error))
        return cli_fail(&error);
    g_auto(cw_buffer) csv = cw_summary_csv(summary);
    fwrite(csv.data, 1, csv.size, stdout);
    return CLI_DONE;
}

const CliCommand command_summarize = {
    "summarize", "DIR... [--html FILE]", "Merge batches into a CSV table and a report",
    "summarize run --html report.html > games.csv\n"
    "summarize run more --where \"route_seconds > 600 and quest_shape = hub\"",
    run};
