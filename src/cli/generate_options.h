/* The options of every command that generates games: --settings, and one for each setting.
 *
 *     generate_options shared = {0};
 *     if (!cli_parse(call, generate_options_join(call, own_options, &shared), 0, 0))
 *         return call->status;
 *     const cw_settings *settings = generate_options_settings(call, &shared, &error); */
#ifndef CLI_GENERATE_OPTIONS_H
#define CLI_GENERATE_OPTIONS_H

#include "cartwright/generate.h"
#include "cli/cli.h"

typedef struct {
    const char *file;
    struct generate_value *values;
} GenerateOptions;

/* The command's own options, followed by the shared ones. */
const CliOption *generate_options_join(CliCall *call, const CliOption *own, GenerateOptions *shared);

/* The settings file, with the options laid over it. It lasts for the command; NULL on a mistake. */
const cw_settings *generate_options_settings(CliCall *call, const GenerateOptions *shared, cw_error *error);

#endif
