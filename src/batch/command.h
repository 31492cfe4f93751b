/* Command lines for a reader to paste into a POSIX shell. */
#ifndef BATCH_COMMAND_H
#define BATCH_COMMAND_H

#include "base/json.h"

/* Adds " --NAME VALUE", with quotes where the shell needs them. A list repeats the option, true gives it
 * alone, and false, null or NULL leave it out. */
void command_add_option(GString *command, const char *name, const json_t *value);
/* The options for the keys of a settings file. */
void command_add_settings(GString *command, const json_t *settings);

/* A <pre> whose lines break only between options. */
G_GNUC_PRINTF(2, 3) void command_add_html(GString *html, const char *format, ...);

#endif
