#include "cli/blueprint_options.h"
#include "cli/outputs.h"

#include <inttypes.h>
#include <stdio.h>

static int run(CliCall *call) {
    const char *output = NULL;
    bool no_proof = false, no_pictures = false;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "DIR", .help = "Where to write the game", .required = true,
         .role = CLI_WRITES_FOLDER, .revises = "blueprint.json"},
        {"no-proof", 0, CLI_FLAG, &no_proof, NULL, .help = "Leave out the proof and solution.inputs"},
        {"no-pictures", 0, CLI_FLAG, &no_pictures, NULL, .help = "Leave out map.png and cover.png"},
        {0},
    };
    BlueprintOptions shared = {0};
    if (!cli_parse(call, blueprint_options_join(call, options, &shared), 0, 0))
        return call->status;

    cw_error error;
    cw_game *game = blueprint_options_game(call, &shared, &error);
    if (!game)
        return cli_fail(&error);
    if (!no_proof && cw_game_prove(game) != CW_VERDICT_PROVED) {
        fprintf(
            stderr,
            "The game was not proved winnable, so nothing was written. %s\nChange the %s, or write the game "
            "with --no-proof and ask \"cartwright check\" for more.\n",
            cw_game_proof_summary(game), shared.file ? "blueprint" : "seed");
        return CLI_FAULTS;
    }
    unsigned parts = CW_GAME_EVERYTHING & ~(no_pictures ? CW_GAME_PICTURES : 0);
    g_autoptr(cw_files) files = cw_game_files(game, parts, &error);
    if (!files || !cli_write_folder(call, output, files, &error))
        return cli_fail(&error);
    printf("%s: \"%s\", seed %" PRIu64 ", %zu scenes%s\n", output, cw_game_title(game),
           cw_blueprint_seed(cw_game_blueprint(game)), cw_project_scene_count(cw_game_project(game)),
           no_proof ? "" : ", proved winnable");
    return CLI_DONE;
}

const CliCommand command_generate = {
    "generate", "[--seed N] [--size small|medium|large] [--blueprint FILE] [--pack DIR]... -o DIR",
    "Make an RPG: its project, ROM, web page, map and solution",
    "generate --seed 7 -o game\ngenerate --size small --region town --region caves --battles none -o quick\n"
    "generate --settings class.json --title \"Room 4's Quest\" -o quest\n"
    "generate --blueprint game/blueprint.json --reroll music -o game",
    run};
