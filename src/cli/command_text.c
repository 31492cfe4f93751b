#include "cartwright/text.h"
#include "cli/cli.h"

#include <stdio.h>

static int run(CliCall *call) {
    const char *start = "#origin#";
    uint64_t seed = 1, count = 1;
    const CliOption options[] = {
        {"start", 0, CLI_TEXT, &start, "RULE", .help = "The rule to expand (#origin#)"},
        {"seed", 0, CLI_NUMBER, &seed, "N", .help = "The same seed gives the same text (1)"},
        {"count", 0, CLI_NUMBER, &count, "N", .help = "How many expansions to print (1)"},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;

    cw_error error;
    cw_grammar *grammar = cw_grammar_open(call->arguments.items[0], &error);
    bool expanded = grammar != NULL;
    for (uint64_t i = 0; expanded && i < count && !ferror(stdout); i++) {
        const char *text = cw_grammar_expand(grammar, start, seed, i, &error);
        expanded = text != NULL;
        if (text)
            puts(text);
    }
    cw_grammar_free(grammar);
    return expanded ? CLI_DONE : cli_fail(&error);
}

const CliCommand command_text = {
    "text", "GRAMMAR.json [OPTIONS]", "Expand a Tracery grammar",
    "text names.json --count 10\ntext story.json --start '#hero.capitalize# sets out.' --seed 7", run};
