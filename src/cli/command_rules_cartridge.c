#include "cartwright/cartridge.h"
#include "cli/outputs.h"
#include "compile/write.h"
#include "engine/world/trial.h"

#include <stdio.h>
#include <string.h>

/* "dir/chase-the_greens.rules" is "Chase The Greens". */
static const char *title_of_file(Pool *memory, const char *path) {
    char *title = pool_adopt(memory, g_filename_display_basename(path), g_free);
    char *dot = strrchr(title, '.');
    if (dot && dot != title)
        *dot = 0;
    g_strdelimit(title, "-_", ' ');
    for (char *letter = title; *letter; letter++)
        if (letter == title || letter[-1] == ' ')
            *letter = g_ascii_toupper(*letter);
    return title;
}

static int run(CliCall *call) {
    const char *output = NULL;
    const char *title = NULL;
    uint64_t seconds = 0;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "ROM",
         .help = "Where to write the ROM; a .sym file goes beside it", .required = true,
         .role = CLI_WRITES_FILE},
        {"title", 0, CLI_TEXT, &title, "TEXT", .help = "The game's name (that of the rules file)"},
        {"seconds", 0, CLI_NUMBER, &seconds, "N", .help = "How long a round lasts (60)",
         .least = WORLD_TRIAL_LEAST_SECONDS, .most = WORLD_TRIAL_MOST_SECONDS},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;

    cw_error error;
    const char *path = call->arguments.items[0];
    cw_rules *rules = cw_rules_open(path, &error);
    if (!rules)
        return cli_fail(&error);
    pool_adopt(call->memory, rules, (GDestroyNotify)cw_rules_free);
    cw_rom *rom =
        cw_rules_cartridge(rules, title ? title : title_of_file(call->memory, path), seconds, &error);
    if (!rom)
        return cli_failf("%s: %s", path, error.message);
    pool_adopt(call->memory, rom, (GDestroyNotify)cw_rom_free);
    OutputRule rule = cli_output_rule(call, output);
    if (!rom_write(rom, output, &rule, &error))
        return cli_fail(&error);
    size_t count = cw_rules_count(rules);
    printf("%s: %zu %s, %zu KB\n", output, count, count == 1 ? "rule" : "rules",
           cw_rom_bytes(rom)->size / 1024);
    return CLI_DONE;
}

const CliCommand command_rules_cartridge = {"rules cartridge", "RULES -o ROM [OPTIONS]",
                                            "Make a Game Boy game of a ruleset",
                                            "rules cartridge game.rules -o game.gb\nrules cartridge "
                                            "game.rules --title \"Green Rush\" --seconds 30 -o game.gb",
                                            run};
