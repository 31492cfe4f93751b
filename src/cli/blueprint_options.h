/* The options that plan and generate share: --seed, --blueprint, --reroll and the settings. */
#ifndef CLI_BLUEPRINT_OPTIONS_H
#define CLI_BLUEPRINT_OPTIONS_H

#include "cli/generate_options.h"

typedef struct {
    GenerateOptions settings;
    uint64_t seed;
    bool has_seed;
    const char *file;
    CliList rerolls;
} BlueprintOptions;

const CliOption *blueprint_options_join(CliCall *call, const CliOption *own, BlueprintOptions *shared);

/* The game that they ask for. Its warnings are printed. It lasts for the command; NULL on a mistake. */
cw_game *blueprint_options_game(CliCall *call, const BlueprintOptions *shared, cw_error *error);

#endif
