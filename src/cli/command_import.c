#include "cartwright/import.h"
#include "cli/outputs.h"

#include <stdio.h>

static int run(CliCall *call) {
    const char *output = NULL;
    bool exact = false;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "PACK", .help = "The folder to write", .required = true,
         .role = CLI_WRITES_FOLDER},
        {"exact", 0, CLI_FLAG, &exact, NULL, .help = "Make templates that never vary"},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;

    cw_error error;
    cw_project *project = cw_project_open(call->arguments.items[0], &error);
    g_autoptr(cw_files) files = project ? cw_import(project, exact ? CW_IMPORT_EXACT : 0, &error) : NULL;
    cw_project_free(project);
    if (!files || !cli_write_folder(call, output, files, &error))
        return cli_fail(&error);
    const cw_buffer *notes = cw_files_find(files, "notes.md");
    fwrite(notes->data, 1, notes->size, stdout);
    printf("\nThe pack is in %s, with these notes in notes.md.\n", output);
    return CLI_DONE;
}

const CliCommand command_import = {"import", "PROJECT -o PACK",
                                   "Turn a project's scenes into templates for `generate --pack`",
                                   "import my-game -o my-pack\nimport my-game --exact -o as-drawn", run};
