#include "cli/generate_options.h"
#include "cli/outputs.h"

#include <inttypes.h>
#include <stdio.h>

static int run(CliCall *call) {
    const char *output = NULL;
    uint64_t seed = 1;
    bool no_proof = false, no_pictures = false;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "DIR", .help = "Where to write the game", .required = true,
         .role = CLI_WRITES_FOLDER},
        {"seed", 0, CLI_NUMBER, &seed, "N", .help = "Each seed gives another game (1)"},
        {"no-proof", 0, CLI_FLAG, &no_proof, NULL, .help = "Leave out the proof and solution.inputs"},
        {"no-pictures", 0, CLI_FLAG, &no_pictures, NULL, .help = "Leave out map.png and cover.png"},
        {0},
    };
    GenerateOptions shared = {0};
    if (!cli_parse(call, generate_options_join(call, options, &shared), 0, 0))
        return call->status;

    cw_error error;
    const cw_settings *settings = generate_options_settings(call, &shared, &error);
    cw_generator *generator = settings ? cw_generator_new(settings, &error) : NULL;
    cw_game *game = generator ? cw_generate(generator, seed, &error) : NULL;
    bool proved = game && !no_proof && cw_game_prove(game) == CW_VERDICT_PROVED;
    bool faulty = game && !no_proof && !proved;
    unsigned parts = CW_GAME_EVERYTHING & ~(no_pictures ? CW_GAME_PICTURES : 0);
    g_autoptr(cw_files) files = game && !faulty ? cw_game_files(game, parts, &error) : NULL;
    bool written = files && cli_write_folder(call, output, files, &error);
    if (written)
        printf("%s: \"%s\", seed %" PRIu64 ", %zu scenes%s\n", output, cw_game_title(game), seed,
               cw_project_scene_count(cw_game_project(game)), proved ? ", proved winnable" : "");
    if (faulty)
        fprintf(stderr,
                "The game was not proved winnable, so nothing was written. Try another seed, or write it "
                "with --no-proof and ask \"cartwright check\" why.\n");
    cw_game_free(game);
    cw_generator_free(generator);
    return faulty ? CLI_FAULTS : written ? CLI_DONE : cli_fail(&error);
}

const CliCommand command_generate = {
    "generate", "[--seed N] [--size small|medium|large] [--pack DIR]... -o DIR",
    "Make an RPG: its project, ROM, web page, map and solution",
    "generate --seed 7 -o game\ngenerate --size small --region town --region caves --battles none -o quick\n"
    "generate --settings class.json --title \"Room 4's Quest\" -o quest",
    run};
