#include "tracery/modifiers.h"

#include <string.h>

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

static bool is_vowel(char letter) {
    return is_one_of(g_ascii_tolower(letter), "aeiou");
}

/* The byte `back` places before `end`, or 0. */
static char before(const GString *text, size_t end, size_t back) {
    return end >= back ? text->str[end - back] : '\0';
}

static void append_capital(GString *text, const char *letter) {
    g_autofree char *upper = g_utf8_strup(letter, g_utf8_next_char(letter) - letter);
    g_string_append(text, upper);
}

static void capitalize(GString *text) {
    if (text->len == 0)
        return;
    g_autofree char *source = g_strdup(text->str);
    append_capital(g_string_truncate(text, 0), source);
    g_string_append(text, g_utf8_next_char(source));
}

static void capitalize_all(GString *text) {
    g_autofree char *source = g_strdup(text->str);
    g_string_truncate(text, 0);
    bool in_word = false;
    for (const char *at = source; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!in_word && g_unichar_isalpha(letter))
            append_capital(text, at);
        else
            g_string_append_unichar(text, letter);
        bool joins = letter == '\'' || letter == 0x2019 || g_unichar_ismark(letter);
        in_word = g_unichar_isalnum(letter) || (in_word && joins);
    }
}

static void add_article(GString *text) {
    bool sounds_like_you =
        text->len > 2 && g_ascii_tolower(text->str[0]) == 'u' && g_ascii_tolower(text->str[2]) == 'i';
    g_string_prepend(text, is_vowel(text->str[0]) && !sounds_like_you ? "an " : "a ");
}

/* Turns the y of "ruby", but not of "key", into an i. */
static bool soften_y(GString *text, size_t end) {
    if (before(text, end, 1) != 'y' || is_vowel(before(text, end, 2)))
        return false;
    text->str[end - 1] = 'i';
    return true;
}

static void pluralize_up_to(GString *text, size_t end) {
    bool takes_es = is_one_of(before(text, end, 1), "shx") || soften_y(text, end);
    g_string_insert(text, (gssize)end, takes_es ? "es" : "s");
}

static void pluralize(GString *text) {
    pluralize_up_to(text, text->len);
}

static void pluralize_first_word(GString *text) {
    pluralize_up_to(text, strcspn(text->str, " "));
}

static void put_in_past(GString *text) {
    soften_y(text, text->len);
    g_string_append(text, before(text, text->len, 1) == 'e' ? "d" : "ed");
}

static void replace(GString *text, const char *old, const char *new, size_t longest) {
    g_autofree char *source = g_strdup(text->str);
    g_string_truncate(text, 0);
    size_t old_length = strlen(old);
    for (const char *at = source; text->len <= longest;) {
        const char *found = strstr(at, old);
        if (!found) {
            g_string_append(text, at);
            return;
        }
        g_string_append(g_string_append_len(text, at, found - at), new);
        at = found + old_length;
        /* An empty pattern matches between all characters. */
        if (old_length == 0) {
            if (!*at)
                return;
            g_string_append_unichar(text, g_utf8_get_char(at));
            at = g_utf8_next_char(at);
        }
    }
}

bool modifier_apply(GString *text, const char *modifier, size_t longest) {
    static const struct {
        const char *name;
        void (*apply)(GString *);
    } simple[] = {{"capitalize", capitalize}, {"capitalizeAll", capitalize_all}, {"a", add_article},
                  {"s", pluralize},           {"firstS", pluralize_first_word},  {"ed", put_in_past}};

    size_t name_length = strcspn(modifier, "(");
    for (size_t i = 0; i < G_N_ELEMENTS(simple); i++) {
        if (strlen(simple[i].name) == name_length && g_str_has_prefix(modifier, simple[i].name)) {
            simple[i].apply(text);
            return true;
        }
    }
    if (!g_str_has_prefix(modifier, "replace(") || !g_str_has_suffix(modifier, ")"))
        return false;
    g_autofree char *inside = g_strndup(modifier + name_length + 1, strlen(modifier) - name_length - 2);
    g_auto(GStrv) parameters = g_strsplit(inside, ",", 3);
    if (g_strv_length(parameters) < 2)
        return false;
    replace(text, parameters[0], parameters[1], longest);
    return true;
}
