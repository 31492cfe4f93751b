#include "cli/outputs.h"

#include <stdio.h>
#include <string.h>

static const char *output_of(const CliOption *option) {
    return option->role >= CLI_WRITES_FOLDER ? *(const char **)option->value : NULL;
}

static bool is_printed(const CliOption *option) {
    return option && option->role == CLI_WRITES_FILE_OR_PRINTS && !strcmp(output_of(option), "-");
}

/* By the pointer, as two options may have been given the same words. */
static const CliOption *option_for(const CliCall *call, const char *path) {
    for (const CliOption *option = call->options; option->name; option++)
        if (output_of(option) == path)
            return option;
    return NULL;
}

static void tell_of_backup(const char *path, const char *backup) {
    fprintf(stderr, "note: %s is written anew, and what it held is kept as %s\n", path, backup);
}

OutputRule cli_output_rule(const CliCall *call, const char *path) {
    const CliOption *option = option_for(call, path);
    const char *command = call->command->name;
    bool is_main = !option || option->letter == 'o' || option->role == CLI_WRITES_FOLDER;
    return (OutputRule){is_main ? command : pool_printf(call->memory, "%s --%s", command, option->name),
                        call->force, call->inputs, option ? option->revises : NULL, tell_of_backup};
}

bool cli_check_outputs(const CliCall *call, cw_error *error) {
    OutputFile *files = NULL;
    size_t count = 0;
    for (const CliOption *option = call->options; option->name; option++) {
        const char *path = output_of(option);
        if (!path || is_printed(option))
            continue;
        OutputRule rule = cli_output_rule(call, path);
        if (option->role == CLI_WRITES_FOLDER && !output_check_folder(&rule, path, error))
            return false;
        if (option->role >= CLI_WRITES_FILE)
            *pool_append(call->memory, files, count) = (OutputFile){rule, path, {0}};
    }
    return output_check_files(files, count, error);
}

bool cli_write_folder(const CliCall *call, const char *folder, const cw_files *files, cw_error *error) {
    OutputRule rule = cli_output_rule(call, folder);
    return output_write_folder(&rule, folder, files, error);
}

bool cli_write_file(const CliCall *call, const char *path, const cw_buffer *contents, cw_error *error) {
    if (!is_printed(option_for(call, path)))
        return output_write_files(&(OutputFile){cli_output_rule(call, path), path, *contents}, 1, error);
    fwrite(contents->data, 1, contents->size, stdout);
    return true;
}
