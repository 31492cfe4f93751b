/* Finds the command that was asked for, and runs it. */
#include "base/text.h"
#include "cli/help.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#define COMMAND(name) extern const CliCommand name;
#include "command_list.inc"
#undef COMMAND

#define COMMAND(name) &(name),
const CliCommand *const cli_commands[] = {
#include "command_list.inc" // NOLINT(readability-duplicate-include): the list is read twice on purpose.
    NULL};

static const CliCommand *find_command(const char *name) {
    const CliCommand *const *command = cli_commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static bool is_group(const char *prefix) {
    for (const CliCommand *const *command = cli_commands; *command; command++)
        if (g_str_has_prefix((*command)->name, prefix))
            return true;
    return false;
}

static bool asks_for_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
}

static int refuse_command(const char *word, const char *two_words, bool word_is_group) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *meant = NULL;
    for (const CliCommand *const *command = cli_commands; *command; command++) {
        const char *second = strchr((*command)->name, ' ');
        if (second && !strcmp(second + 1, word))
            meant = (*command)->name;
        g_ptr_array_add(names, (char *)(*command)->name);
    }
    g_ptr_array_add(names, NULL);
    if (!meant && !word_is_group)
        meant = text_suggest(word, (const char **)names->pdata);
    if (!meant)
        meant = text_suggest(two_words, (const char **)names->pdata);
    const char *typed = word_is_group ? two_words : word;
    return meant ? cli_failf("unknown command \"%s\". Did you mean \"%s\"?", typed, meant)
                 : cli_failf("unknown command \"%s\". \"cartwright --help\" lists them.", typed);
}

static int dispatch(Pool *memory, int count, const char **words) {
    bool help = count > 0 && asks_for_help(words[0]);
    count -= help;
    words += help;
    if (count == 0) {
        help_print_overview(help ? stdout : stderr, "");
        return help ? CLI_DONE : CLI_BAD_INPUT;
    }
    if (!strcmp(words[0], "--version")) {
        printf("cartwright %s\n", cw_version());
        return CLI_DONE;
    }

    const char *group = pool_printf(memory, "%s ", words[0]);
    const char *two_words = count > 1 ? pool_printf(memory, "%s%s", group, words[1]) : words[0];
    const CliCommand *command = find_command(words[0]);
    int extra_words = !command && count > 1;
    if (extra_words)
        command = find_command(two_words);
    if (!command && is_group(group) && (count == 1 || asks_for_help(words[1]))) {
        help = help || count > 1;
        help_print_overview(help ? stdout : stderr, group);
        return help ? CLI_DONE : CLI_BAD_INPUT;
    }
    if (!command)
        return refuse_command(words[0], two_words, is_group(group));
    return command->run(&(CliCall){.command = command,
                                   .memory = memory,
                                   .argc = count - extra_words,
                                   .argv = words + extra_words,
                                   .describe = help ? help_print_command : NULL});
}

int main(int argc, char **argv) {
    /* A file size limit should give an error and a clean-up, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    g_autoptr(Pool) memory = pool_new();
    int status = dispatch(memory, argc - 1, (const char **)argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_failf("cannot write the output: %s", g_strerror(errno));
    return status;
}
