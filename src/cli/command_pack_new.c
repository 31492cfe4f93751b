#include "base/error.h"
#include "cartwright/pack.h"
#include "cli/outputs.h"

#include <stdio.h>

static int run(CliCall *call) {
    const char *like = NULL;
    bool built_in = false;
    const CliOption options[] = {
        {"like", 0, CLI_TEXT, (void *)&like, "REGION", .help = "The built-in region to start from (forest)"},
        {"built-in", 0, CLI_FLAG, &built_in, NULL,
         .help = "Write the built-in packs instead, to read and copy from"},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;

    cw_error error;
    const char *folder = call->arguments.items[0];
    g_autofree char *whole = g_canonicalize_filename(folder, NULL), *name = g_path_get_basename(whole);
    g_autoptr(GDir) existing = g_dir_open(folder, 0, NULL);
    if (existing && g_dir_read_name(existing))
        error_format(&error, "%s already has files in it; name a new folder", folder);
    else if (like && built_in)
        error_format(&error, "--built-in writes every region, so it takes no --like");
    else {
        g_autoptr(cw_files) files = built_in ? cw_packs_built_in() : cw_pack_new(name, like, &error);
        if (files && cw_files_write(files, folder, false, &error)) {
            printf(built_in ? "%s: the built-in packs, one in each folder\n"
                            : "%s: a new pack; its README.md says what to try\n",
                   folder);
            return CLI_DONE;
        }
    }
    return cli_fail(&error);
}

const CliCommand command_pack_new = {"pack new", "DIR [--like REGION]", "Write a working pack to start from",
                                     "pack new my-pack --like coast\npack new examples --built-in", run};
