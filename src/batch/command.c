#include "batch/command.h"

#include "batch/summary.h"
#include "generate/settings/settings.h"
#include "report/html.h"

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
        const char *word = setting_density_word(name, value);
        if (word)
            g_string_append_printf(command, " --%s %s", name, word);
        else if (strcmp(name, "format") != 0)
            command_add_option(command, name, value);
    }
}

void command_add_html(GString *html, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) parts = g_strsplit(command, " -", -1);
    html_add(html, "<pre>");
    for (char **part = parts; *part; part++)
        html_add(html, part == parts ? "%s" : " <span>-%s</span>", *part);
    html_add(html, "</pre>");
}
