/* Long work: a line on standard error that says how it goes, and a way to stop it early. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    gint64 started, shown; /* microseconds */
    bool is_terminal;
} cli_progress;

/* From here on the first Ctrl-C or SIGTERM only makes cli_interrupted true. A second ends the program. */
cli_progress cli_progress_start(void);
bool cli_interrupted(void);
double cli_progress_seconds(const cli_progress *progress);

/* A terminal has its line rewritten several times a second. A log gets a new line now and then. */
bool cli_progress_is_due(const cli_progress *progress);
G_GNUC_PRINTF(2, 3) void cli_progress_show(cli_progress *progress, const char *format, ...);
void cli_progress_end(const cli_progress *progress);

#endif
