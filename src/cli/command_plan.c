#include "cli/blueprint_options.h"
#include "cli/outputs.h"

#include <stdio.h>

static bool put(const CliCall *call, const char *path, cw_buffer text, cw_error *error) {
    bool printed = !path || g_str_equal(path, "-");
    if (printed)
        fwrite(text.data, 1, text.size, stdout);
    bool done = printed || cli_write_file(call, path, &text, error);
    cw_buffer_free(&text);
    return done;
}

static bool is_json(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path ? path : "", -1);
    return g_str_has_suffix(lower, ".json");
}

static int run(CliCall *call) {
    const char *output = NULL;
    bool dot = false, schema = false;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "FILE",
         .help = "Where to write; without it, the result is printed", .role = CLI_WRITES_FILE_OR_PRINTS},
        {"dot", 0, CLI_FLAG, &dot, NULL,
         .help = "Give the mission graph for Graphviz; a FILE that ends in .json still gets the blueprint"},
        {"schema", 0, CLI_FLAG, &schema, NULL,
         .help = "Give the JSON Schema of blueprints, and plan nothing"},
        {0},
    };
    BlueprintOptions shared = {0};
    if (!cli_parse(call, blueprint_options_join(call, options, &shared), 0, 0))
        return call->status;

    cw_error error;
    if (output && g_regex_match_simple("\\.(png|svg|pdf|jpe?g|gif)$", output, G_REGEX_CASELESS, 0))
        fprintf(stderr, "warning: %s gets text and no picture; Graphviz draws what --dot gives\n", output);
    if (schema)
        return put(call, output, cw_blueprint_schema(), &error) ? CLI_DONE : cli_fail(&error);
    const cw_game *game = blueprint_options_game(call, &shared, &error);
    const cw_blueprint *blueprint = game ? cw_game_blueprint(game) : NULL;
    bool done = blueprint &&
                ((dot && !is_json(output)) || put(call, output, cw_blueprint_format(blueprint), &error)) &&
                (!dot || put(call, is_json(output) ? NULL : output, cw_blueprint_dot(blueprint), &error));
    return done ? CLI_DONE : cli_fail(&error);
}

const CliCommand command_plan = {"plan", "[--seed N] [SETTINGS] [--blueprint FILE] [--dot] [-o FILE]",
                                 "Write a game's blueprint: every decision, as a file to edit",
                                 "plan --seed 7 --size small -o plan.json\nplan --blueprint graph.json -o "
                                 "whole.json\nplan --seed 7 --dot -o quest.dot",
                                 run};
