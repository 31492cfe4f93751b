/* Page breaks are chosen as a typesetter chooses line breaks: the cheapest way through, by dynamic
 * programming. */
#include "content/text/pages.h"

#include "gbs/build/letters.h"

#include <limits.h>
#include <string.h>

enum { COST_PAGE = 10, COST_AT_COMMA = 4, COST_MID_SENTENCE = 12, COST_DANGLING = 9, COST_STUB = 8 };
enum { COST_TAIL = 5, COST_SHORT_TAIL = 14, COST_IN_QUOTE = 6, SHORT_TAIL_WORDS = 3 };
enum { COST_LAST_RESORT = 1000 };
enum { STUB_LENGTH = 12, LATIN_1_END = 0x100 };

typedef struct {
    const char *text;
    int length;       /* In characters. */
    bool is_in_name;  /* It goes on with a name that the word before is part of. */
    bool is_in_quote; /* It goes on with a quotation. */
} Word;

typedef struct {
    Word *words;
    int count;
    int columns;
} Passage;

static void append_printable(GString *out, gunichar character) {
    if (g_unichar_isspace(character)) {
        if (out->len > 0 && out->str[out->len - 1] != ' ')
            g_string_append_c(out, ' ');
    } else if (character >= LATIN_1_END && !letters_have(character)) {
        char single[8] = {0};
        g_unichar_to_utf8(character, single);
        g_autofree char *ascii = g_str_to_ascii(single, "C");
        if (strcmp(ascii, "?") != 0)
            g_string_append(out, ascii);
    } else if (!g_unichar_iscntrl(character)) {
        g_string_append_unichar(out, character);
    }
}

char *pages_printable(Pool *memory, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *composed =
        g_str_is_ascii(valid) ? g_strdup(valid) : g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *at = composed; *at; at = g_utf8_next_char(at))
        append_printable(out, g_utf8_get_char(at));
    return pool_strdup(memory, g_strchomp(out->str));
}

char *pages_inert(Pool *memory, const char *text) {
    g_autoptr(GString) out = g_string_new(NULL);
    const char *printable = pages_printable(memory, text);
    const char *dollar = NULL;
    for (const char *at = printable; *at; at++) {
        if (*at == '$' && dollar && g_ascii_isdigit(at[-1]) &&
            dollar + 1 + strspn(dollar + 1, "LV0123456789") == at)
            g_string_append_c(out, ' ');
        dollar = *at == '$' ? at : dollar;
        g_string_append_len(out, *at == '|' ? "¦" : at, *at == '|' ? -1 : 1);
    }
    return pool_strdup(memory, out->str);
}

bool pages_lose_letters(const char *text) {
    if (g_str_is_ascii(text))
        return false;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        append_printable(g_string_truncate(out, 0), character);
        if ((out->len == 0 && g_unichar_isgraph(character) && !g_unichar_ismark(character)) ||
            (g_unichar_isalpha(character) && !letters_have(character)))
            return true;
    }
    return false;
}

void pages_raise_initial(char *text) {
    gunichar initial = g_utf8_get_char(text), capital = g_unichar_toupper(initial);
    if (letters_have(capital) && g_unichar_to_utf8(capital, NULL) == g_unichar_to_utf8(initial, NULL))
        g_unichar_to_utf8(capital, text);
}

/* An ellipsis is only a pause. */
static bool ends_sentence(const char *start, const char *end) {
    while (end > start && end[-1] == '"')
        end--;
    return end > start && strchr(".!?", end[-1]) && !(end - start > 1 && end[-1] == '.' && end[-2] == '.');
}

void pages_capitalise(char *text) {
    for (char *at = text; *at; at++)
        if (at == text || ((at[-1] == ' ' || at[-1] == '|') && ends_sentence(text, at - 1)))
            pages_raise_initial(at);
}

static Passage split_words(Pool *memory, const char *text, int columns) {
    Passage split = {.columns = columns};
    bool is_in_quote = false;
    while (*(text += strspn(text, " "))) {
        const char *start = text;
        int length = 0;
        for (; *text && *text != ' ' && length < columns; length++)
            text = g_utf8_next_char(text);
        *pool_append(memory, split.words, split.count) =
            (Word){pool_strndup(memory, start, (size_t)(text - start)), length, false, is_in_quote};
        for (; start < text; start++)
            is_in_quote ^= *start == '"';
    }
    return split;
}

/* Lays out words `first` to `end`, appending them to `out` if there is one. Gives the number of lines. */
static int lay_out(const Passage *text, int first, int end, GString *out, int *characters) {
    int lines = 1, column = 0;
    *characters = 0;
    for (int i = first; i < end; i++) {
        bool breaks = i > first && column + 1 + text->words[i].length > text->columns;
        int width = text->words[i].length + (i > first && !breaks);
        if (out && i > first)
            g_string_append_c(out, breaks ? '\n' : ' ');
        if (out)
            g_string_append(out, text->words[i].text);
        lines += breaks;
        column = (breaks ? 0 : column) + width;
        *characters += width;
    }
    return lines;
}

static char *wrapped(Pool *memory, const Passage *text, int first, int end) {
    g_autoptr(GString) out = g_string_new(NULL);
    int characters = 0;
    lay_out(text, first, end, out, &characters);
    return pool_strdup(memory, out->str);
}

char **pages_wrap(Pool *memory, const char *text, int columns) {
    Passage split = split_words(memory, text, columns);
    char **lines = g_strsplit(wrapped(memory, &split, 0, split.count), "\n", -1);
    return pool_adopt(memory, lines, (GDestroyNotify)g_strfreev);
}

/* The list is in lower case. */
static bool is_listed(const char *text, const char *const *list) {
    for (char initial = g_ascii_tolower(*text); *list; list++)
        if (**list == initial && g_ascii_strcasecmp(text, *list) == 0)
            return true;
    return false;
}

static bool is_capitalised(const char *word) {
    return g_unichar_isupper(g_utf8_get_char(word));
}

static bool is_capitalised_up_to(const Passage *text, int end) {
    while (end > 0 && is_capitalised(text->words[end - 1].text))
        end--;
    return end == 0;
}

/* Whether the words from `first` on spell the name, apart from punctuation and endings such as "'s". */
static bool spells(const Passage *text, int first, char *const *name) {
    for (int i = first; *name; i++, name++)
        if (i == text->count || g_ascii_strncasecmp(text->words[i].text + (*text->words[i].text == '"'),
                                                    *name, strlen(*name)) != 0)
            return false;
    return true;
}

static void mark_name(const Passage *text, const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, " ", -1);
    for (int first = 0; first < text->count; first++)
        if (spells(text, first, parts))
            for (int i = 1; i < (int)g_strv_length(parts); i++)
                text->words[first + i].is_in_name = true;
}

static bool starts_sentence(const Passage *text, int index) {
    const char *before = index > 0 && index < text->count ? text->words[index - 1].text : NULL;
    return !before || ends_sentence(before, before + strlen(before));
}

/* The cost of a page that has too little on it. */
static int stub_cost(const Passage *text, int first, int end, int characters) {
    if (starts_sentence(text, first) && starts_sentence(text, end))
        return characters < STUB_LENGTH ? COST_STUB : 0;
    if (end - first == 1 || characters < STUB_LENGTH)
        return end - first == 1 ? COST_LAST_RESORT : COST_LAST_RESORT / 10;
    return end - first == 2 ? COST_STUB : 0;
}

static bool follows_speaker(const Passage *text, int index) {
    return index > 0 && g_str_has_suffix(text->words[index - 1].text, ":") &&
           is_capitalised_up_to(text, index);
}

/* The cost of a page that shares a sentence with the page before or after it, and has another sentence too.
 */
static int tail_cost(const Passage *text, int first, int end) {
    int second = first + 1, last = end - 1, cost = 0;
    while (second < end && !starts_sentence(text, second))
        second++;
    while (last > first && !starts_sentence(text, last) && !follows_speaker(text, last))
        last--;
    if (second < end && !starts_sentence(text, first))
        cost += second - first == 1 ? COST_SHORT_TAIL : COST_TAIL / 2;
    if (last > first && !starts_sentence(text, end))
        cost += end - last <= SHORT_TAIL_WORDS ? COST_SHORT_TAIL : COST_TAIL;
    return cost + (end < text->count && text->words[end].is_in_quote ? COST_IN_QUOTE : 0);
}

/* The cost of ending a page before word `next`. */
static int break_cost(const Passage *text, int next) {
    static const char *const LEADING[] = {"a",  "an",   "the",  "my",   "your", "of",    "to",   "in",
                                          "at", "on",   "i",    "and",  "but",  "for",   "with", "from",
                                          "so", "that", "this", "his",  "her",  "their", "our",  "some",
                                          "as", "or",   "by",   "very", NULL};
    if (next == 0 || next == text->count)
        return 0;
    const char *before = text->words[next - 1].text, *after = text->words[next].text;
    const char *end = before + strlen(before);
    if (text->words[next].is_in_name || follows_speaker(text, next))
        return COST_LAST_RESORT;
    if (ends_sentence(before, end))
        return 0;
    if (strchr(",.", end[-1]))
        return COST_AT_COMMA;
    if (is_capitalised(before) && is_capitalised(after) && g_ascii_isalpha(end[-1]))
        return COST_LAST_RESORT / 2;
    if (is_capitalised(before) && g_str_equal(after, "the")) /* as in "Gnaw the rat" */
        return COST_MID_SENTENCE + 2 * COST_DANGLING;
    if (is_listed(before, LEADING) || g_str_equal(after, "of"))
        return COST_MID_SENTENCE + COST_DANGLING;
    return is_listed(after, LEADING) ? COST_MID_SENTENCE - 3 : COST_MID_SENTENCE;
}

/* For each word, where the page that starts with it should end. */
static int *choose_breaks(Pool *memory, const Passage *text) {
    int *cost = pool_array(memory, int, (size_t)text->count + 1);
    int *ends = pool_array(memory, int, (size_t)text->count + 1);
    int *break_costs = pool_array(memory, int, (size_t)text->count + 1);
    for (int first = text->count - 1; first >= 0; first--) {
        break_costs[first + 1] = break_cost(text, first + 1);
        cost[first] = INT_MAX;
        for (int end = first + 1; end <= text->count; end++) {
            int characters = 0;
            if (lay_out(text, first, end, NULL, &characters) > PAGE_LINES || characters > PAGE_CHARACTERS)
                break;
            int total = cost[end] + COST_PAGE + break_costs[end] + stub_cost(text, first, end, characters);
            total += total <= cost[first] ? tail_cost(text, first, end) : 0;
            if (total <= cost[first]) {
                cost[first] = total;
                ends[first] = end;
            }
        }
    }
    return ends;
}

const char *const *pages_make(Pool *memory, const char *text, bool avatar, const char *const *names) {
    g_autoptr(Pool) scratch = pool_new();
    g_auto(GStrv) parts = g_strsplit(text, "|", -1);
    const char **pages = NULL;
    int count = 0;
    for (char **part = parts; *part; part++) {
        Passage split = split_words(scratch, *part, avatar ? PAGE_COLUMNS_WITH_AVATAR : PAGE_COLUMNS);
        for (const char *const *name = names; name && *name; name++)
            mark_name(&split, *name);
        const int *ends = choose_breaks(scratch, &split);
        for (int first = 0; first < split.count; first = ends[first])
            *pool_append(memory, pages, count) = wrapped(memory, &split, first, ends[first]);
    }
    if (count == 0)
        *pool_append(memory, pages, count) = "...";
    *pool_append(memory, pages, count) = NULL;
    return pages;
}
