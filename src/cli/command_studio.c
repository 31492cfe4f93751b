#include "base/file.h"
#include "cli/show_page.h"
#include "cli/system.h"

static const size_t LARGEST_PAGE = 64 * MEBIBYTE;

static int run(CliCall *call) {
    if (!cli_parse(call, (const CliOption[]){{0}}, 0, 0))
        return call->status;

    g_auto(GStrv) paths = cli_studio_paths();
    char **path = paths;
    while (*path && !g_file_test(*path, G_FILE_TEST_EXISTS))
        path++;
    if (!*path)
        return cli_failf("this copy has no studio: run \"make studio\", and then install it again");
    cw_error error;
    g_auto(cw_buffer) page = {0};
    if (!file_read(*path, LARGEST_PAGE, &page, &error))
        return cli_fail(&error);
    return cli_show_page(call, &page, "Cartwright Studio", NULL);
}

const CliCommand command_studio = {"studio", "", "Make, check and teach games in the browser", "studio", run};
