/* The frame around the commands. A command is one file, command_NAME.c, that defines `command_NAME`:
 *
 *     static int run(cli_call *call) {
 *         const char *output = NULL;
 *         const cli_option options[] = {
 *             {"output", 'o', CLI_TEXT, &output, "ROM", .help = "Where to write", .required = true},
 *             {0},
 *         };
 *         if (!cli_parse(call, options, 1, 1))
 *             return call->status;
 *         ...
 *     }
 *     const cli_command command_build = {"build", "PROJECT -o ROM", "Compile a project",
 *                                        "build game -o game.gb", run};
 *
 * Call cli_parse before anything else: help, the manual page and completion are made from its options.
 * Naming `.help` lets an option leave out the fields after it without a warning. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "base/pool.h"
#include "cartwright/base.h"

enum { CLI_DONE, CLI_FAULTS, CLI_BAD_INPUT };

typedef enum {
    CLI_FLAG,   /* bool */
    CLI_TEXT,   /* const char * */
    CLI_LIST,   /* cli_list; the option may be repeated */
    CLI_NUMBER, /* uint64_t, from `least` to `most` */
    CLI_REAL,   /* double, above 0 */
} cli_kind;

typedef struct {
    const char **items;
    size_t count;
} cli_list;

typedef struct {
    const char *name;
    char letter; /* 0 for none. */
    cli_kind kind;
    void *value;             /* Keeps its default when the option is not given. */
    const char *placeholder; /* NULL for a flag. */
    const char *help;
    bool required;
    uint64_t least, most; /* A `most` of 0 is no limit. */
    bool *given;          /* Optional. */
} cli_option;

typedef struct cli_command cli_command;
typedef void cli_describer(const cli_command *command, const cli_option *options);

typedef struct {
    const cli_command *command;
    pool *memory;       /* Lasts for the command. */
    cli_list arguments; /* What is left after the options. */
    int status;         /* What to return when cli_parse is false. */
    int argc;
    const char **argv;
    cli_describer *describe; /* When set, cli_parse only shows it the options. */
} cli_call;

struct cli_command {
    const char *name; /* One word or two. */
    const char *usage;
    const char *summary;
    const char *examples; /* One a line, without "cartwright ". */
    int (*run)(cli_call *call);
};

/* NULL-terminated, in alphabetical order. */
extern const cli_command *const cli_commands[];

/* `options` ends with {0}. False after --help or a mistake, which it has printed. */
bool cli_parse(cli_call *call, const cli_option *options, size_t least_arguments, size_t most_arguments);

/* Both print to standard error and return CLI_BAD_INPUT. */
int cli_fail(const cw_error *error);
G_GNUC_PRINTF(1, 2) int cli_failf(const char *format, ...);

#endif
