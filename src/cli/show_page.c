#include "cli/show_page.h"

#include "cli/outputs.h"

#include <stdio.h>

enum { LONGEST_NAME = 60 };

/* Ubuntu's browsers are confined: they can read Downloads, but neither /tmp nor hidden folders. The name
 * stays the same from run to run because Firefox ties saved games to it. */
static const char *usual_path(Pool *memory, const char *title) {
    const char *downloads = g_get_user_special_dir(G_USER_DIRECTORY_DOWNLOAD);
    g_autofree char *name = g_str_to_ascii(title, "C");
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
    return pool_printf(memory, "%s/cartwright-pages/%.*s.html",
                       downloads ? downloads : g_get_user_cache_dir(), LONGEST_NAME, name);
}

static void open_in_browser(const char *path) {
    char *words[] = {"xdg-open", (char *)path, NULL};
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL;
    if (!g_spawn_async(NULL, words, NULL, flags, NULL, NULL, NULL, NULL))
        fputs("xdg-open is not installed, so open the page in a browser yourself.\n", stderr);
}

int cli_show_page(CliCall *call, const cw_buffer *page, const char *title, const char *output) {
    const char *path = output ? output : usual_path(call->memory, title);
    cw_error error;
    if (!cli_write_file(call, path, page, &error))
        return cli_fail(&error);
    puts(path);
    if (!output)
        open_in_browser(path);
    return CLI_DONE;
}
