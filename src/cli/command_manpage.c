#include "cli/help.h"

/* Roff reads a backslash anywhere, and a dot or quote at the start of a line, as markup. */
static void print_escaped(const char *text) {
    fputs("\\&", stdout);
    for (; *text; text++) {
        const char *escape = *text == '\\' ? "\\e" : *text == '-' ? "\\-" : *text == '\'' ? "\\(aq" : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*text);
    }
}

static void print_line(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    print_escaped(text);
    puts(after);
}

static void print_command(const CliCommand *command, const CliOption *options) {
    g_autofree char *usage = g_strjoin(" ", "cartwright", command->name, command->usage, NULL);
    print_line(".SS\n", usage, "");
    print_line("", command->summary, ".");
    for (; options->name; options++) {
        fputs(".TP\n\\fB", stdout);
        if (options->letter)
            printf("\\-%c, ", options->letter);
        fputs("\\-\\-", stdout);
        print_escaped(options->name);
        print_line("\\fR \\fI", options->placeholder ? options->placeholder : "", "\\fR");
        print_line("", options->help, "");
    }
    puts(".PP\n.EX");
    g_auto(GStrv) examples = g_strsplit(command->examples, "\n", -1);
    for (char **example = examples; *example; example++)
        if (**example)
            print_line("$ cartwright ", *example, "");
    puts(".EE");
}

static int run(CliCall *call) {
    if (!cli_parse(call, (const CliOption[]){{0}}, 0, 0))
        return call->status;
    printf(".TH CARTWRIGHT 1 \"\" \"Cartwright %s\" \"User Commands\"\n", cw_version());
    puts(".SH NAME\ncartwright \\- make Game Boy games and find out whether they work\n"
         ".SH SYNOPSIS\n.B cartwright\n.I COMMAND\n.RI [ OPTIONS ]\n"
         ".SH DESCRIPTION\n"
         "Cartwright generates role-playing games as GB Studio projects, compiles them to ROMs, proves them\n"
         "winnable, and playtests any ROM. Its arena learns game rules from how a designer plays.\n"
         ".PP\nGAME is a ROM or a project (its .gbsproj or its folder). SCENE is an id or a name.\n"
         "Results go to standard output, progress and errors to standard error.\n"
         ".SH COMMANDS");
    for (const CliCommand *const *command = cli_commands; *command; command++)
        help_describe(*command, print_command);
    puts(".SH EXIT STATUS\n.TP\n0\nDone.\n.TP\n1\nThe game has faults, or the goal was not reached.\n"
         ".TP\n2\nBad usage or bad input.\n"
         ".SH SEE ALSO\nThe manual, in share/doc/cartwright under the installation prefix.");
    return CLI_DONE;
}

const CliCommand command_manpage = {"manpage", "", "Print the manual page", "manpage | man -l -", run};
