#include "cartwright/build.h"
#include "cli/outputs.h"
#include "compile/write.h"

#include <stdio.h>

static int run(CliCall *call) {
    const char *output = NULL;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "ROM",
         .help = "Where to write the ROM; a .sym file goes beside it", .required = true,
         .role = CLI_WRITES_FILE},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;

    cw_error error;
    cw_project *project = cw_project_open(call->arguments.items[0], &error);
    if (!project)
        return cli_fail(&error);
    pool_adopt(call->memory, project, (GDestroyNotify)cw_project_free);
    cw_rom *rom = cw_build(project, &error);
    if (!rom)
        return cli_fail(&error);
    pool_adopt(call->memory, rom, (GDestroyNotify)cw_rom_free);

    for (size_t i = 0; i < cw_rom_warning_count(rom); i++)
        fprintf(stderr, "warning: %s\n", cw_rom_warning(rom, i));
    OutputRule rule = cli_output_rule(call, output);
    if (!rom_write(rom, output, &rule, &error))
        return cli_fail(&error);
    size_t scenes = cw_project_scene_count(project);
    printf("%s: %zu %s, %zu KB\n", output, scenes, scenes == 1 ? "scene" : "scenes",
           cw_rom_bytes(rom)->size / 1024);
    return CLI_DONE;
}

const CliCommand command_build = {"build", "PROJECT -o ROM",
                                  "Compile a GB Studio 1.x project into a Game Boy ROM",
                                  "build game.gbsproj -o game.gb", run};
