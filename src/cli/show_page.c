#include "cli/show_page.h"

#include "cli/outputs.h"
#include "cli/system.h"

#include <stdio.h>

enum { LONGEST_NAME = 60 };

/* Ubuntu's browsers are confined: they can read Downloads, but neither /tmp nor hidden folders. The name
 * stays the same from run to run because Firefox ties saved games to it. */
static const char *usual_path(Pool *memory, const char *title) {
    g_autofree char *name = g_str_to_ascii(title, "C");
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
    return pool_printf(memory, "%s/cartwright-pages/%.*s.html", cli_downloads_folder(), LONGEST_NAME, name);
}

int cli_show_page(CliCall *call, const cw_buffer *page, const char *title, const char *output) {
    const char *path = output ? output : usual_path(call->memory, title);
    cw_error error;
    if (!cli_write_file(call, path, page, &error))
        return cli_fail(&error);
    puts(path);
    if (!output)
        cli_open_in_browser(path);
    return CLI_DONE;
}
