/* Writing what a command made, under the rule of base/output/output.h. Each `path` or `folder` is the value
 * of an option with a role that writes, or else counts as that of -o. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "base/output/output.h"
#include "cli/cli.h"

bool cli_write_folder(const CliCall *call, const char *folder, const cw_files *files, cw_error *error);
bool cli_write_file(const CliCall *call, const char *path, const cw_buffer *contents, cw_error *error);

/* For a writer that takes the rule itself, such as output_write_files. */
OutputRule cli_output_rule(const CliCall *call, const char *path);

/* cli_parse does this with the inputs that it knows. Do it again after adding to `call->inputs` the files
 * that another file names. */
bool cli_check_outputs(const CliCall *call, cw_error *error);

#endif
