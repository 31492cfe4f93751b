#include "batch/command.h"

#include "batch/summary.h"

#include <string.h>

static void add_word(GString *command, const char *word) {
    bool is_plain = g_regex_match_simple("^[A-Za-z0-9_./:,+-]+\\z", word, 0, 0);
    g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
    g_string_append(command, quoted);
}

void command_add_option(GString *command, const char *name, const json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++)
        command_add_option(command, name, json_array_get(value, i));
    if (!value || json_is_array(value) || json_is_null(value) || json_is_false(value))
        return;
    g_string_append(command, " --");
    add_word(command, name);
    if (json_is_true(value))
        return;
    g_autofree char *text = summary_text(value);
    g_string_append_c(command, *text == '-' ? '=' : ' ');
    add_word(command, text);
}

void command_add_settings(GString *command, const json_t *settings) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)settings, name, value) {
        if (strcmp(name, "format") != 0)
            command_add_option(command, name, value);
    }
}
