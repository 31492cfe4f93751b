#include "cli/system.h"

#include "port/host.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

void cli_catch_interruption(void) {
    host_request_text("catchInterruption", "");
}

bool cli_interrupted(void) {
    return host_request_text("interrupted", "");
}

/* port/npm/run.mjs sets both variables. */
const char *cli_downloads_folder(void) {
    return getenv("CARTWRIGHT_DOWNLOADS");
}

char **cli_studio_paths(void) {
    return g_strdupv((char *[]){getenv("CARTWRIGHT_STUDIO"), NULL});
}

void cli_open_in_browser(const char *path) {
    if (!host_request_text("open", path))
        fputs("No browser could be started, so open the page in one yourself.\n", stderr);
}
