/* What the commands that make a web page do with it. */
#ifndef CLI_SHOW_PAGE_H
#define CLI_SHOW_PAGE_H

#include "cli/cli.h"

/* Writes `page` to `output`. When that is NULL, it writes it under a name made from `title` and opens it in
 * the browser. Prints the path, and returns the command's status. */
int cli_show_page(CliCall *call, const cw_buffer *page, const char *title, const char *output);

#endif
