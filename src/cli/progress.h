/* Long work: a line on standard error that says how it goes, and a way to stop it early. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "cli/system.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    gint64 started, shown; /* microseconds */
    bool is_terminal;
} CliProgress;

CliProgress cli_progress_new(void);
/* The same, but from here on the first Ctrl-C or SIGTERM only makes cli_interrupted true. A second ends the
 * program. */
CliProgress cli_progress_start(void);
double cli_progress_seconds(const CliProgress *progress);

/* A terminal has its line rewritten several times a second. A log gets a new line now and then. */
bool cli_progress_is_due(const CliProgress *progress);
G_GNUC_PRINTF(2, 3) void cli_progress_show(CliProgress *progress, const char *format, ...);
void cli_progress_end(const CliProgress *progress);

#endif
