#include "cartwright/pack.h"
#include "cli/outputs.h"

#include <stdio.h>

static int run(CliCall *call) {
    cw_preview_options preview;
    cw_preview_options_init(&preview);
    const char *output = NULL;
    uint64_t variations = preview.variations, zoom = preview.zoom;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "DIR", .help = "Where to write the sheets", .required = true,
         .role = CLI_WRITES_FOLDER},
        {"only", 0, CLI_TEXT, (void *)&preview.only, "NAME",
         .help = "One region, tileset, template or mechanic, \"sprites\" or \"mechanics\""},
        {"variations", 0, CLI_NUMBER, &variations, "N", .help = "Of each template (4)", .least = 1,
         .most = 16},
        {"seed", 0, CLI_NUMBER, &preview.seed, "N", .help = "Another seed shows other variations (1)"},
        {"zoom", 0, CLI_NUMBER, &zoom, "N", .help = "Enlarge the pixels (2)", .least = 1, .most = 4},
        {"monochrome", 0, CLI_FLAG, &preview.monochrome, NULL, .help = "Draw in four greys"},
        {"unmarked", 0, CLI_FLAG, &preview.unmarked, NULL, .help = "Leave out exits, gates and spots"},
        {0},
    };
    if (!cli_parse(call, options, 0, SIZE_MAX))
        return call->status;

    preview.variations = (unsigned)variations;
    preview.zoom = (unsigned)zoom;
    cw_error error;
    cw_packs *packs = cw_packs_check(call->arguments.items, call->arguments.count, &error);
    if (!packs)
        return cli_fail(&error);
    size_t faults = cw_packs_fault_count(packs);
    for (size_t i = 0; i < faults; i++)
        fprintf(stderr, "%s\n", cw_packs_fault(packs, i));
    cw_files *files = cw_packs_preview(packs, &preview, &error);
    bool drawn = files != NULL;
    bool written = drawn && cli_write_folder(call, output, files, &error);
    for (size_t i = 0; written && i < cw_files_count(files); i++)
        printf("%s/%s\n", output, cw_files_path(files, i));
    cw_files_free(files);
    cw_packs_free(packs);
    if (!written && (drawn || !faults)) /* After mistakes, there may well be nothing to draw. */
        return cli_fail(&error);
    return faults ? CLI_FAULTS : CLI_DONE;
}

const CliCommand command_pack_preview = {
    "pack preview", "[PACK]... -o DIR", "Draw a pack's templates, tiles and sprites",
    "pack preview my-pack -o sheets\npack preview --only forest --unmarked -o sheets", run};
