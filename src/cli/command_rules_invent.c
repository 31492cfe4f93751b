#include "cartwright/rules.h"
#include "cli/cli.h"

#include <stdio.h>

#define MOST_GAMES 100

static void print_game(const cw_rules *game) {
    cw_buffer words = cw_rules_describe(game);
    for (char *line = (char *)words.data, *end; (end = strchr(line, '\n')); line = end + 1)
        printf("# %.*s\n", (int)(end - line), line);
    cw_buffer text = cw_rules_format(game);
    fputs((const char *)text.data, stdout);
    cw_buffer_free(&text);
    cw_buffer_free(&words);
}

static int run(CliCall *call) {
    const char *pin = NULL;
    uint64_t seed = 1, count = 1;
    const CliOption options[] = {
        {"pin", 0, CLI_TEXT, &pin, "RULES", .help = "A file of rules that every game must keep"},
        {"count", 0, CLI_NUMBER, &count, "N", .help = "How many games, with a blank line between them (1)",
         .least = 1, .most = MOST_GAMES},
        {"seed", 0, CLI_NUMBER, &seed, "N", .help = "The same seed gives the same games (1)"},
        {0},
    };
    if (!cli_parse(call, options, 0, 0))
        return call->status;

    cw_error error;
    cw_rules *pinned = pin ? cw_rules_open(pin, &error) : NULL;
    if (pin && !pinned)
        return cli_fail(&error);
    cw_rules *games[MOST_GAMES];
    size_t made = cw_rules_invent(pinned, seed, games, count);
    for (size_t index = 0; index < made; index++) {
        if (index)
            putchar('\n');
        print_game(games[index]);
        cw_rules_free(games[index]);
    }
    cw_rules_free(pinned);
    if (made == count)
        return CLI_DONE;
    fprintf(stderr, "Games of skill found: %zu of %zu.%s\n", made, (size_t)count,
            pin ? " `cartwright rules judge` says what the pinned rules do to a game." : "");
    return CLI_FAULTS;
}

const CliCommand command_rules_invent = {
    "rules invent", "[OPTIONS]", "Search for arena games of skill",
    "rules invent --seed 7 > game.rules\nrules invent --pin favourite.rules --count 5", run};
