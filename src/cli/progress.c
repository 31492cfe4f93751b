#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

static const gint64 TERMINAL_PERIOD = G_USEC_PER_SEC / 5, LOG_PERIOD = (gint64)5 * G_USEC_PER_SEC;

CliProgress cli_progress_new(void) {
    return (CliProgress){g_get_monotonic_time(), 0, isatty(STDERR_FILENO)};
}

CliProgress cli_progress_start(void) {
    cli_catch_interruption();
    return cli_progress_new();
}

double cli_progress_seconds(const CliProgress *progress) {
    return (double)(g_get_monotonic_time() - progress->started) / G_USEC_PER_SEC;
}

bool cli_progress_is_due(const CliProgress *progress) {
    return !progress->shown ||
           g_get_monotonic_time() - progress->shown >= (progress->is_terminal ? TERMINAL_PERIOD : LOG_PERIOD);
}

void cli_progress_show(CliProgress *progress, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, progress->is_terminal ? CLEAR_LINE "%s" : "%s\n", line);
    progress->shown = g_get_monotonic_time();
}

void cli_progress_end(const CliProgress *progress) {
    if (progress->is_terminal && progress->shown)
        fputs(CLEAR_LINE, stderr);
}
