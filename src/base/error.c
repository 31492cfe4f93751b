#include "base/error.h"

#include <glib.h>

/* Messages quote users' files, and end up in JSON and pages, which need valid UTF-8. */
static void store(cw_error *error, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_strlcpy(error->message, valid, sizeof error->message);
    const char *end = NULL;
    g_utf8_validate(error->message, -1, &end);
    error->message[end - error->message] = '\0';
}

void error_format(cw_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    store(error, text);
}

void error_format_prefix(cw_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *prefix = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_format(error, "%s: %s", prefix, error->message);
}
