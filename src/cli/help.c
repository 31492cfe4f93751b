#include "cli/help.h"

void help_print_overview(FILE *stream, const char *prefix) {
    fputs("Cartwright makes Game Boy games and finds out whether they work.\n\n"
          "Usage: cartwright COMMAND [OPTIONS]\n\nCommands:\n",
          stream);
    for (const CliCommand *const *command = cli_commands; *command; command++)
        if (g_str_has_prefix((*command)->name, prefix))
            fprintf(stream, "  %-17s %s\n", (*command)->name, (*command)->summary);
    if (!*prefix)
        fputs("\nExamples:\n"
              "  cartwright generate --seed 1 -o game\n"
              "  cartwright play game\n"
              "  cartwright check game\n",
              stream);
    fputs("\n\"cartwright COMMAND --help\" shows a command's options and examples.\n"
          "Exit status: 0 done; 1 the game has faults or the goal was not reached; 2 bad usage or input.\n",
          stream);
}

void help_print_command(const CliCommand *command, const CliOption *options) {
    printf("%s.\n\nUsage: cartwright %s %s\n\nOptions:\n", command->summary, command->name, command->usage);
    for (; options->name; options++) {
        g_autofree char *letter = options->letter ? g_strdup_printf("-%c,", options->letter) : g_strdup("");
        g_autofree char *form = g_strjoin(" ", options->name, options->placeholder, NULL);
        printf("  %3s --%-22s %s\n", letter, form, options->help);
    }
    printf("  -h, --%-22s %s\n\nExamples:\n", "help", "Show this text");
    g_auto(GStrv) examples = g_strsplit(command->examples, "\n", -1);
    for (char **example = examples; *example; example++)
        if (**example)
            printf("  cartwright %s\n", *example);
}

void help_describe(const CliCommand *command, CliDescriber *describe) {
    g_autoptr(Pool) memory = pool_new();
    command->run(&(CliCall){.command = command, .memory = memory, .describe = describe});
}
