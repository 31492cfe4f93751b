#include "builder/arguments.h"

#include <math.h>
#include <string.h>

enum { LAST_LATIN_1 = 0xFF };

typedef struct {
    cw_builder *builder;
    const GbsPlace *place;
    const GbsArgInfo *rows;
    json_t *values;
} Taker;

#define FAIL(taker, ...) builder_fail((taker)->builder, (taker)->place, __VA_ARGS__)

/* ---- What a row accepts ---- */

bool argument_is_number(const GbsArgInfo *row) {
    return row->kind <= GBS_ARG_FLAG;
}

static bool is_run(const GbsArgInfo *row) {
    return g_str_has_suffix(row->key, "#");
}

static bool is_list(const GbsArgInfo *row) {
    return (row->kind == GBS_ARG_TEXT || row->kind == GBS_ARG_BUTTONS) && !row->is_single;
}

bool argument_is_required(const GbsArgInfo *row) {
    return !argument_is_number(row) && !row->word && row->kind != GBS_ARG_DIRECTION && !row->is_optional &&
           !is_run(row);
}

static const char *words_of(const GbsArgInfo *row) {
    if (row->kind == GBS_ARG_DIRECTION)
        return "down left right up";
    return row->kind == GBS_ARG_BUTTONS ? "up down left right a b start select" : row->words;
}

static const char *number_text(Pool *memory, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return pool_strdup(memory, g_ascii_formatd(text, sizeof text, "%g", number));
}

const char *argument_describe(Pool *memory, const GbsArgInfo *row) {
    static const char *const names[] = {
        [GBS_ARG_FLAG] = "true or false",   [GBS_ARG_WORD] = "text",
        [GBS_ARG_LABEL] = "a label's name", [GBS_ARG_TEXT] = "text to show",
        [GBS_ARG_READS] = "a variable",     [GBS_ARG_WRITES] = "a variable",
        [GBS_ARG_UPDATES] = "a variable",   [GBS_ARG_FORMULA] = "a formula",
        [GBS_ARG_ACTOR] = "an actor",       [GBS_ARG_SCENE] = "a scene",
        [GBS_ARG_SPRITE] = "a sprite",      [GBS_ARG_AVATAR] = "a sprite",
        [GBS_ARG_SONG] = "a song",          [GBS_ARG_CUSTOM_EVENT] = "a custom event"};
    if (words_of(row))
        return pool_printf(memory, "%s of: %s", is_list(row) ? "one or more" : "one", words_of(row));
    if (names[row->kind])
        return is_list(row) ? "one or more pages of text" : names[row->kind];
    return pool_printf(memory, "a %snumber from %s to %s", row->kind == GBS_ARG_REAL ? "" : "whole ",
                       number_text(memory, row->least), number_text(memory, row->most));
}

const char *argument_run_key(Pool *memory, const char *pattern, int number) {
    return pool_printf(memory, "%.*s%d", (int)strlen(pattern) - 1, pattern, number);
}

/* ---- One argument ---- */

static bool has_key(const GbsArgInfo *row, const char *key) {
    size_t stem = strlen(row->key) - 1;
    if (!is_run(row))
        return !strcmp(row->key, key);
    return !strncmp(row->key, key, stem) && (key[stem] != '0' || !key[stem + 1]) &&
           g_ascii_string_to_unsigned(key + stem, 10, (guint64)row->first, (guint64)row->last, NULL, NULL);
}

static const GbsArgInfo *find_row(const Taker *taker, const char *key) {
    for (const GbsArgInfo *row = taker->rows; row->key; row++)
        if (has_key(row, key))
            return row;
    Pool *memory = taker->builder->memory;
    g_autoptr(GString) keys = g_string_new(NULL);
    for (const GbsArgInfo *row = taker->rows; row->key; row++) {
        g_string_append(keys, keys->len ? ", " : "");
        g_string_append(keys, is_run(row) ? argument_run_key(memory, row->key, row->first) : row->key);
        if (is_run(row))
            g_string_append_printf(keys, " to %s", argument_run_key(memory, row->key, row->last));
    }
    FAIL(taker, "it has no argument \"%s\"; it takes %s", key, keys->len ? keys->str : "none");
    return NULL;
}

static bool fits(const GbsArgInfo *row, const cw_arg *arg) {
    double number = arg->number;
    if (argument_is_number(row) != !arg->text)
        return false;
    if (row->kind == GBS_ARG_FLAG)
        return number == 0 || number == 1;
    if (!arg->text)
        return number >= row->least && number <= row->most &&
               (row->kind == GBS_ARG_REAL || number == floor(number));
    g_auto(GStrv) words = words_of(row) ? g_strsplit(words_of(row), " ", 0) : NULL;
    return !words || g_strv_contains((const char *const *)words, arg->text);
}

/* The font has the letters of Latin-1, and the compiler would drop any other. */
static bool check_letters(const Taker *taker, const cw_arg *arg) {
    for (const char *at = arg->text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_iscntrl(letter) && letter != '\n')
            return FAIL(taker, "\"%s\" has the control character U+%04X", arg->key, letter);
        if (letter > LAST_LATIN_1)
            return FAIL(taker, "\"%s\" has the character %.*s (U+%04X), and the game's font has only Latin-1",
                        arg->key, (int)(g_utf8_next_char(at) - at), at, letter);
    }
    return true;
}

static json_t *stored_form(const GbsArgInfo *row, const char *text, double number) {
    if (text)
        return json_string(text);
    if (row->kind == GBS_ARG_FLAG)
        return json_boolean(number != 0);
    if (row->kind == GBS_ARG_SPEED)
        return json_sprintf("%d", (int)number);
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

static bool take(const Taker *taker, const cw_arg *arg) {
    Pool *memory = taker->builder->memory;
    const GbsArgInfo *row = find_row(taker, arg->key);
    if (!row)
        return false;
    if (arg->text && !g_utf8_validate(arg->text, -1, NULL))
        return FAIL(taker, "\"%s\" is not in UTF-8", arg->key);
    if (!fits(row, arg))
        return FAIL(taker, "\"%s\" is %s, and must be %s%s", arg->key,
                    arg->text ? pool_printf(memory, "the text \"%s\"", arg->text)
                              : number_text(memory, arg->number),
                    argument_describe(memory, row), is_list(row) ? " (repeat the key for each)" : "");
    if (arg->text && row->kind == GBS_ARG_TEXT && !check_letters(taker, arg))
        return false;
    json_t *earlier = json_object_get(taker->values, arg->key);
    if (earlier && !is_list(row))
        return FAIL(taker, "\"%s\" is given twice", arg->key);
    json_t *value = stored_form(row, arg->text, arg->number);
    if (is_list(row) && !earlier)
        json_object_set_new(taker->values, arg->key, earlier = json_array());
    return (earlier ? json_array_append_new(earlier, value)
                    : json_object_set_new(taker->values, arg->key, value)) == 0;
}

/* ---- All of them together ---- */

/* Fills in a number that counts a run, which must have no gap. */
static bool count_run(const Taker *taker, const GbsArgInfo *row) {
    g_autoptr(Pool) scratch = pool_new();
    const GbsArgInfo *run = taker->rows;
    while (strcmp(run->key, row->counts) != 0)
        run++;
    int count = 0;
    for (int number = run->first; number <= run->last; number++)
        count += json_object_get(taker->values, argument_run_key(scratch, run->key, number)) != NULL;
    for (int i = 0; i < MAX(count, (int)row->least); i++) {
        const char *key = argument_run_key(scratch, run->key, run->first + i);
        if (!json_object_get(taker->values, key))
            return FAIL(taker, "\"%s\" is missing", key);
    }
    const json_t *given = json_object_get(taker->values, row->key);
    if (given && json_integer_value(given) != count)
        return FAIL(taker, "\"%s\" is %d, but %d are given", row->key, (int)json_integer_value(given), count);
    return json_object_set_new(taker->values, row->key, json_integer(count)) == 0;
}

/* The word that a row depends on comes before it, and so has been filled in. */
static bool complete(const Taker *taker, const GbsArgInfo *row) {
    bool is_given = json_object_get(taker->values, row->key);
    if (row->counts)
        return count_run(taker, row);
    if (row->only_if) {
        g_auto(GStrv) parts = g_strsplit(row->only_if, "=", 2);
        if (g_strcmp0(json_string_value(json_object_get(taker->values, parts[0])), parts[1]) != 0)
            return !is_given ||
                   FAIL(taker, "\"%s\" is used only when \"%s\" is \"%s\"", row->key, parts[0], parts[1]);
    }
    if (is_given || is_run(row) || row->is_optional)
        return true;
    if (argument_is_required(row))
        return FAIL(taker, "\"%s\" is missing, and must be %s", row->key,
                    argument_describe(taker->builder->memory, row));
    const char *word = row->kind == GBS_ARG_DIRECTION ? gbs_direction_name(GBS_DOWN) : row->word;
    return json_object_set_new(taker->values, row->key, stored_form(row, word, row->number)) == 0;
}

bool arguments_take(cw_builder *builder, const GbsPlace *place, const GbsArgInfo *rows, const cw_arg *args,
                    json_t *values) {
    const Taker taker = {builder, place, rows, values};
    for (; args && args->key; args++)
        if (!take(&taker, args))
            return false;
    for (const GbsArgInfo *row = rows; row->key; row++)
        if (!complete(&taker, row))
            return false;
    return true;
}
