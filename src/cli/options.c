/* Reads a command's options with popt, and explains mistakes. */
#include "base/text.h"
#include "cli/help.h"
#include "cli/outputs.h"

#include <inttypes.h>
#include <math.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>

int cli_failf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "cartwright: %s\n", message);
    return CLI_BAD_INPUT;
}

int cli_fail(const cw_error *error) {
    return cli_failf("%s", error->message);
}

static bool refuse(CliCall *call, const char *reason) {
    call->status =
        cli_failf("%s\nUsage: cartwright %s %s", reason, call->command->name, call->command->usage);
    return false;
}

static bool store_number(CliCall *call, const CliOption *option, const char *text) {
    guint64 most = option->most ? option->most : G_MAXUINT64, number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, option->least, most, &number, NULL))
        return refuse(call,
                      pool_printf(call->memory,
                                  "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                                  option->name, option->least, (uint64_t)most, text));
    *(uint64_t *)option->value = number;
    return true;
}

static bool store_real(CliCall *call, const CliOption *option, const char *text) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    if (*end || !isfinite(number) || number <= 0)
        return refuse(
            call, pool_printf(call->memory, "--%s takes a number above 0, not \"%s\"", option->name, text));
    *(double *)option->value = number;
    return true;
}

static bool store(CliCall *call, const CliOption *option, const char *text) {
    if (option->given)
        *option->given = true;
    CliList *list = option->value;
    switch (option->kind) {
    case CLI_FLAG:
        *(bool *)option->value = true;
        break;
    case CLI_TEXT:
        *(const char **)option->value = text;
        break;
    case CLI_LIST:
        *pool_append(call->memory, list->items, list->count) = text;
        break;
    case CLI_NUMBER:
        return store_number(call, option, text);
    case CLI_REAL:
        return store_real(call, option, text);
    }
    return true;
}

static bool refuse_option(CliCall *call, const struct poptOption *table, poptContext context, int code) {
    const char *typed = poptBadOption(context, POPT_BADOPTION_NOALIAS);
    if (code != POPT_ERROR_BADOPT)
        return refuse(call, pool_printf(call->memory, "%s: %s", typed, poptStrerror(code)));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    do
        g_ptr_array_add(names, (char *)table->longName);
    while ((table++)->longName);
    const char *bare = typed + strspn(typed, "-");
    const char *meant =
        text_suggest(pool_strndup(call->memory, bare, strcspn(bare, "=")), (const char **)names->pdata);
    return refuse(call, meant
                            ? pool_printf(call->memory, "unknown option %s. Did you mean --%s?", typed, meant)
                            : pool_printf(call->memory, "unknown option %s", typed));
}

/* A word too many that comes straight after an option's text is probably the rest of that text. */
static bool refuse_argument(CliCall *call, const char *extra) {
    const char *reason = pool_printf(call->memory, "unexpected argument \"%s\"", extra);
    for (const CliOption *option = call->options; option->name; option++) {
        const char *text = option->kind == CLI_TEXT ? *(const char **)option->value : NULL;
        for (int i = 1; text && i < call->argc; i++) {
            const char *equals = call->argv[i - 1][0] == '-' ? strchr(call->argv[i - 1], '=') : NULL;
            if (!g_str_equal(call->argv[i], extra) ||
                !g_str_equal(equals ? equals + 1 : call->argv[i - 1], text))
                continue;
            for (; i < call->argc && call->argv[i][0] != '-'; i++)
                text = pool_printf(call->memory, "%s %s", text, call->argv[i]);
            return refuse(call,
                          pool_printf(call->memory, "%s. Words that belong together need quotes: --%s \"%s\"",
                                      reason, option->name, text));
        }
    }
    return refuse(call, reason);
}

/* Each entry's value is its index plus one; --help comes after the command's own. */
static struct poptOption *make_table(Pool *memory, const CliOption *options, int count) {
    struct poptOption *table = pool_array(memory, struct poptOption, (size_t)count + 2);
    for (int i = 0; i < count; i++)
        table[i] =
            (struct poptOption){.longName = options[i].name,
                                .shortName = options[i].letter,
                                .argInfo = options[i].kind == CLI_FLAG ? POPT_ARG_NONE : POPT_ARG_STRING,
                                .val = i + 1};
    table[count] = (struct poptOption){.longName = "help", .shortName = 'h', .val = count + 1};
    return table;
}

static void free_context(void *context) {
    poptFreeContext(context);
}

/* The command's options, and --force if it writes anything. */
static const CliOption *with_force(CliCall *call, const CliOption *own) {
    CliOption *options = NULL;
    size_t count = 0;
    bool writes = false;
    for (; own->name; own++) {
        *pool_append(call->memory, options, count) = *own;
        writes |= own->role >= CLI_WRITES_FOLDER;
    }
    if (writes)
        *pool_append(call->memory, options, count) =
            (CliOption){"force", 'f', CLI_FLAG, &call->force,
                        .help = "Write over edited files and other work, but never over an input"};
    *pool_append(call->memory, options, count) = (CliOption){0};
    return options;
}

static bool check_paths(CliCall *call) {
    call->inputs = input_set_new(call->memory);
    for (size_t i = 0; i < call->arguments.count; i++)
        input_set_add(call->inputs, call->arguments.items[i]);
    for (const CliOption *option = call->options; option->name; option++) {
        if (option->role != CLI_READS)
            continue;
        CliList paths = option->kind == CLI_LIST ? *(CliList *)option->value : (CliList){option->value, 1};
        for (size_t i = 0; i < paths.count && paths.items[i]; i++)
            input_set_add(call->inputs, paths.items[i]);
    }
    cw_error error;
    if (cli_check_outputs(call, &error))
        return true;
    call->status = cli_fail(&error);
    return false;
}

bool cli_parse(CliCall *call, const CliOption *own, size_t least_arguments, size_t most_arguments) {
    const CliOption *options = call->options = with_force(call, own);
    if (call->describe) {
        call->describe(call->command, options);
        return false;
    }
    int count = 0, code = 0;
    while (options[count].name)
        count++;
    const struct poptOption *table = make_table(call->memory, options, count);
    poptContext context =
        pool_adopt(call->memory, poptGetContext(NULL, call->argc, call->argv, table, 0), free_context);
    bool *given = pool_array(call->memory, bool, (size_t)count);
    while ((code = poptGetNextOpt(context)) > 0) {
        if (code > count) {
            help_print_command(call->command, options);
            return false;
        }
        const CliOption *option = &options[code - 1];
        const char *text = pool_adopt(call->memory, poptGetOptArg(context), free);
        if (given[code - 1] && option->kind != CLI_LIST && option->kind != CLI_FLAG)
            fprintf(stderr, "warning: --%s takes one value, so \"%s\" replaces the one before it\n",
                    option->name, text);
        given[code - 1] = true;
        if (!store(call, option, text))
            return false;
    }
    if (code != -1)
        return refuse_option(call, table, context, code);

    for (const char *argument; (argument = poptGetArg(context));)
        *pool_append(call->memory, call->arguments.items, call->arguments.count) = argument;
    if (call->arguments.count < least_arguments)
        return refuse(call, "an argument is missing");
    if (call->arguments.count > most_arguments)
        return refuse_argument(call, call->arguments.items[most_arguments]);
    for (int i = 0; i < count; i++)
        if (options[i].required && !given[i])
            return refuse(call, pool_printf(call->memory, "--%s is required", options[i].name));
    return check_paths(call);
}
