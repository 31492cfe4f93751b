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
} generate_options;

/* The command's own options, followed by the shared ones. */
const cli_option *generate_options_join(cli_call *call, const cli_option *own, generate_options *shared);

/* The settings file, with the options laid over it. It lasts for the command; NULL on a mistake. */
const cw_settings *generate_options_settings(cli_call *call, const generate_options *shared, cw_error *error);

#endif
