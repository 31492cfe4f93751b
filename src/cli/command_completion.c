#include "cli/help.h"

#include <string.h>

static void print_options(const CliCommand *command, const CliOption *options) {
    printf("    '%s '*) words='--help", command->name);
    for (; options->name; options++)
        printf(" --%s", options->name);
    puts("' ;;");
}

/* The words that can follow `prefix`, some more than once. */
static void print_next_words(const char *prefix) {
    printf("    '%s') commands='", prefix);
    for (const CliCommand *const *command = cli_commands; *command; command++) {
        if (g_str_has_prefix((*command)->name, prefix)) {
            const char *word = (*command)->name + strlen(prefix);
            printf("%.*s ", (int)strcspn(word, " "), word);
        }
    }
    puts("' ;;");
}

static int run(CliCall *call) {
    if (!cli_parse(call, (const CliOption[]){{0}}, 0, 0))
        return call->status;
    puts("_cartwright() {\n"
         "    local cur=${COMP_WORDS[COMP_CWORD]} typed='' commands='' words='' i\n"
         "    for ((i = 1; i < COMP_CWORD; i++)); do typed+=\"${COMP_WORDS[i]} \"; done\n"
         "    case $typed in");
    print_next_words("");
    const char *group = "";
    for (const CliCommand *const *command = cli_commands; *command; command++) {
        const char *name = (*command)->name, *space = strchr(name, ' ');
        if (space && (!*group || !g_str_has_prefix(name, group))) {
            group = pool_strndup(call->memory, name, (size_t)(space + 1 - name));
            print_next_words(group);
        }
        help_describe(*command, print_options);
    }
    puts("    esac\n"
         "    [[ $cur == -* ]] || words=$commands\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$cur\" | uniq))\n"
         "}\n"
         "complete -o default -F _cartwright cartwright");
    return CLI_DONE;
}

const CliCommand command_completion = {
    "completion", "", "Print the shell completion, for bash or zsh's bashcompinit",
    "completion > ~/.local/share/bash-completion/completions/cartwright", run};
