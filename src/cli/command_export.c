#include "cartwright/export.h"
#include "cli/outputs.h"

#include <stdio.h>

static int run(CliCall *call) {
    const char *output = NULL;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "DIR", .help = "The folder to write", .required = true,
         .role = CLI_WRITES_FOLDER},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;

    cw_error error;
    cw_project *project = cw_project_open(call->arguments.items[0], &error);
    g_autoptr(cw_files) files = project ? cw_export(project, &error) : NULL;
    cw_project_free(project);
    if (!files || !cli_write_folder(call, output, files, &error))
        return cli_fail(&error);
    const cw_buffer *notes = cw_files_find(files, CW_EXPORT_NOTES);
    fwrite(notes->data, 1, notes->size, stdout);
    g_autofree char *path = g_build_filename(output, "game.gbsproj", NULL);
    printf("\nOpen %s in GB Studio 4.1 or later. These notes are beside it, in %s.\n", path, CW_EXPORT_NOTES);
    return CLI_DONE;
}

const CliCommand command_export = {"export", "PROJECT -o DIR",
                                   "Convert a 1.x project into one for GB Studio 4 that plays the same",
                                   "export my-game -o my-game-4", run};
