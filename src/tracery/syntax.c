#include "tracery/syntax.h"

#include "base/error.h"

#include <string.h>

enum { DEEPEST_BRACKETS = 64 };

SyntaxSpan syntax_whole(const char *text) {
    return (SyntaxSpan){text, text + strlen(text)};
}

const char *syntax_find(SyntaxSpan span, const char *wanted) {
    int depth = 0;
    for (const char *at = span.start; at < span.end; at++) {
        if (*at == '\\')
            at++;
        else if (depth == 0 && strchr(wanted, *at))
            return at;
        else
            depth += (*at == '[') - (*at == ']');
    }
    return span.end;
}

const char *syntax_find_outside(SyntaxSpan span, char wanted, char open, char close) {
    for (;;) {
        const char *found = syntax_find(span, (const char[]){wanted, open, '\0'});
        if (found == span.end || *found == wanted)
            return found;
        const char *closing = syntax_find((SyntaxSpan){found + 1, span.end}, (const char[]){close, '\0'});
        span.start = (closing == span.end ? found : closing) + 1;
    }
}

bool syntax_check(const char *rule, cw_error *error) {
    bool in_tag[DEEPEST_BRACKETS + 1] = {false};
    int depth = 0;
    for (const char *at = rule; *at; at++) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (*at == '#') {
            in_tag[depth] = !in_tag[depth];
        } else if (*at == '[') {
            if (++depth > DEEPEST_BRACKETS)
                return error_set(error, "brackets nest more than %d deep", DEEPEST_BRACKETS);
        } else if (*at == ']') {
            if (depth == 0)
                return error_set(error, "a ] has no [ before it; write \\\\] for the character itself");
            if (in_tag[depth])
                break;
            depth--;
        }
    }
    if (in_tag[depth])
        return error_set(error, "a # is not closed; write \\\\# for the character itself");
    return depth == 0 || error_set(error, "a [ is not closed; write \\\\[ for the character itself");
}

void syntax_append_escaped(GString *text, const char *literal) {
    for (;;) {
        size_t plain = strcspn(literal, "\\#[]");
        g_string_append_len(text, literal, (gssize)plain);
        if (!literal[plain])
            return;
        g_string_append_c(g_string_append_c(text, '\\'), literal[plain]);
        literal += plain + 1;
    }
}

void syntax_remove_escapes(char *text) {
    char *kept = text;
    for (; *text; text++)
        if (*text != '\\' || *++text)
            *kept++ = *text;
        else
            break;
    *kept = '\0';
}
