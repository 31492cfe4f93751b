/* What the program says about itself, made from the command table. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/cli.h"

#include <stdio.h>

/* Lists the commands whose names start with `prefix`. */
void help_print_overview(FILE *stream, const char *prefix);
void help_print_command(const CliCommand *command, const CliOption *options);

/* Has `describe` called with the command's options. */
void help_describe(const CliCommand *command, CliDescriber *describe);

#endif
