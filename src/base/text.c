#include "base/text.h"

#include "base/error.h"

#include <string.h>

size_t text_mark_length(const void *data, size_t size) {
    return size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

char **text_lines(Pool *memory, const void *data, size_t size, const char *name, cw_error *error) {
    size_t mark = text_mark_length(data, size);
    char *text = pool_strndup(memory, size ? (const char *)data + mark : "", size - mark);
    const char *valid_end = NULL;
    bool valid = g_utf8_validate_len(text, size - mark, &valid_end);

    char **lines = NULL;
    size_t count = 0;
    *pool_append(memory, lines, count) = text;
    for (char *at = text; (at += strcspn(at, "\r\n")) < valid_end; at++) {
        bool pair = at[0] == '\r' && at[1] == '\n';
        *at = '\0';
        at += pair;
        *pool_append(memory, lines, count) = at + 1;
    }
    if (!valid) {
        error_format(error, "%s:%zu: not UTF-8 text; save the file as UTF-8", name, count);
        return NULL;
    }
    *pool_append(memory, lines, count) = NULL;
    return lines;
}

enum { LONGEST_WORD = 63 };

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            int best = cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
            best = MIN(best, 1 + MIN(cost[i - 1][j], cost[i][j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

const char *text_suggest(const char *typed, const char *const *candidates) {
    size_t length = strnlen(typed, LONGEST_WORD);
    size_t least = length / 3 + 2;
    const char *nearest = NULL;
    for (; *candidates; candidates++) {
        size_t distance = edit_distance(typed, length, *candidates, strnlen(*candidates, LONGEST_WORD));
        if (length >= 3 && g_str_has_prefix(*candidates, typed))
            distance = MIN(distance, 1);
        if (distance < least && distance < length) {
            least = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}
