/* The frame around the commands. A command is one file, command_NAME.c, that defines `command_NAME`:
 *
 *     static int run(CliCall *call) {
 *         const char *output = NULL;
 *         const CliOption options[] = {
 *             {"output", 'o', CLI_TEXT, &output, "ROM", .help = "Where to write", .required = true,
 *              .role = CLI_WRITES_FILE},
 *             {0},
 *         };
 *         if (!cli_parse(call, options, 1, 1))
 *             return call->status;
 *         ...
 *         return cli_write_file(call, output, &rom, &error) ? CLI_DONE : cli_fail(&error);
 *     }
 *     const CliCommand command_build = {"build", "PROJECT -o ROM", "Compile a project",
 *                                        "build game -o game.gb", run};
 *
 * Call cli_parse before anything else: help, the manual page and completion are made from its options.
 * Naming `.help` lets an option leave out the fields after it without a warning.
 *
 * Give each option that names a path its role; every argument counts as read. cli_parse then adds --force,
 * and refuses at once an output that would harm a file. Write through cli/outputs.h. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "base/output/inputs.h"
#include "cartwright/base.h"

enum { CLI_DONE, CLI_FAULTS, CLI_BAD_INPUT };

typedef enum {
    CLI_FLAG,   /* bool */
    CLI_TEXT,   /* const char * */
    CLI_LIST,   /* CliList; the option may be repeated */
    CLI_NUMBER, /* uint64_t, from `least` to `most` */
    CLI_REAL,   /* double, above 0 */
} CliKind;

typedef enum {
    CLI_NO_PATH,
    CLI_READS, /* A file, a project or a folder. The roles after this one are for CLI_TEXT only. */
    CLI_WRITES_FOLDER,
    CLI_ADDS_TO_FOLDER, /* The command replaces nothing there but through base/output. */
    CLI_WRITES_FILE,
    CLI_WRITES_FILE_OR_PRINTS, /* "-" is standard output. */
} CliRole;

typedef struct {
    const char **items;
    size_t count;
} CliList;

typedef struct {
    const char *name;
    char letter; /* 0 for none. */
    CliKind kind;
    void *value;             /* Keeps its default when the option is not given. */
    const char *placeholder; /* NULL for a flag. */
    const char *help;
    bool required;
    uint64_t least, most; /* A `most` of 0 is no limit. */
    bool *given;          /* Optional. */
    CliRole role;
    const char *revises; /* With CLI_WRITES_FOLDER: as in an OutputRule. */
} CliOption;

typedef struct CliCommand CliCommand;
typedef void CliDescriber(const CliCommand *command, const CliOption *options);

typedef struct {
    const CliCommand *command;
    Pool *memory;      /* Lasts for the command. */
    CliList arguments; /* What is left after the options. */
    int status;        /* What to return when cli_parse is false. */
    const CliOption *options;
    InputSet *inputs; /* The arguments, and the options that are read. */
    bool force;
    int argc;
    const char **argv;
    CliDescriber *describe; /* When set, cli_parse only shows it the options. */
} CliCall;

struct CliCommand {
    const char *name; /* One word or two. */
    const char *usage;
    const char *summary;
    const char *examples; /* One a line, without "cartwright ". */
    int (*run)(CliCall *call);
};

/* NULL-terminated, in alphabetical order. */
extern const CliCommand *const cli_commands[];

/* `own` ends with {0}. False after --help or a mistake, which it has printed. */
bool cli_parse(CliCall *call, const CliOption *own, size_t least_arguments, size_t most_arguments);

/* Both print to standard error and return CLI_BAD_INPUT. */
int cli_fail(const cw_error *error);
G_GNUC_PRINTF(1, 2) int cli_failf(const char *format, ...);

#endif
