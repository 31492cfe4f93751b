#include "mechanics/language/words.h"

#include "base/error.h"
#include "base/text.h"

char **line_split(Pool *memory, const char *text) {
    char **words = NULL;
    int count = 0;
    for (text += strspn(text, " \t"); *text && *text != ';'; text += strspn(text, " \t")) {
        size_t length = *text == ',' ? 1 : strcspn(text, " \t,;");
        char *word = *pool_append(memory, words, count) = pool_strndup(memory, text, length);
        for (; *word; word++)
            *word = g_ascii_tolower(*word);
        text += length;
    }
    *pool_append(memory, words, count) = NULL;
    return words;
}

bool line_fault(const Line *line, const char *format, ...) {
    if (!line->error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_set(line->error, "%s:%d: %s", line->mechanic->file, line->number, message);
}

bool line_lacks(const Line *line, const char *wanted) {
    return *line->words ? line_fault(line, "expected %s, not \"%s\"", wanted, *line->words)
                        : line_fault(line, "expected %s at the end of the line", wanted);
}

bool line_takes(Line *line, const char *phrase) {
    char **word = line->words;
    for (; *phrase; word++) {
        size_t length = strcspn(phrase, " ");
        if (!*word || strlen(*word) != length || strncmp(*word, phrase, length) != 0)
            return false;
        phrase += length + (phrase[length] == ' ');
    }
    line->words = word;
    return true;
}

bool line_expects(Line *line, const char *phrase) {
    return line_choice(line, (const char *[]){phrase, NULL}) == 0;
}

int line_choice(Line *line, const char *const *phrases) {
    for (int i = 0; phrases[i]; i++)
        if (line_takes(line, phrases[i]))
            return i;
    g_autoptr(GString) all = g_string_new(NULL);
    for (int i = 0; phrases[i]; i++)
        g_string_append_printf(all, "%s\"%s\"", i == 0 ? "" : phrases[i + 1] ? ", " : " or ", phrases[i]);
    const char *meant = *line->words ? text_suggest(*line->words, phrases) : NULL;
    if (meant)
        line_fault(line, "\"%s\" is not a word here; did you mean \"%s\"?", *line->words, meant);
    else
        line_lacks(line, all->str);
    return -1;
}

bool line_number(Line *line, int least, int most, int *number) {
    gint64 value = 0;
    if (!*line->words || !g_ascii_string_to_signed(*line->words, 10, least, most, &value, NULL))
        return line_lacks(line, pool_printf(line->memory, "a number from %d to %d", least, most));
    line->words++;
    *number = (int)value;
    return true;
}

bool line_thing(Line *line, unsigned sorts, const char *wanted, Noun *noun) {
    const Mechanic *mechanic = line->mechanic;
    int thing = *line->words ? mechanic_find_thing(mechanic, *line->words) : -1;
    if (thing >= 0 && thing != THING_EXIT && thing != THING_PRIZE &&
        sorts >> mechanic->things[thing].sort & 1) {
        *noun = (Noun){*line->words++, 1U << thing};
        return true;
    }
    const char *names[MECHANIC_MOST_THINGS + 1] = {0};
    for (int i = 0; i < mechanic->thing_count; i++)
        names[i] = mechanic->things[i].name;
    const char *meant = *line->words && thing < 0 ? text_suggest(*line->words, names) : NULL;
    return meant ? line_fault(line, "nothing is called \"%s\"; did you mean \"%s\"?", *line->words, meant)
                 : line_lacks(line, wanted);
}

bool line_noun(Line *line, unsigned sorts, const char *wanted, Noun *noun) {
    const char *word = *line->words;
    if (!(sorts & PIECES && line_takes(line, "loose")) && !(sorts & HEROES && line_takes(line, "anything")))
        return line_thing(line, sorts, wanted, noun);
    *noun = (Noun){word, mechanic_things_called(line->mechanic, word)};
    return true;
}

bool line_ends(const Line *line) {
    return !*line->words || line_lacks(line, "the end of the line");
}
