/* The shape of a rule: plain text, #tags# and [actions], with backslash escapes. Text keeps its escapes until
 * an expansion is over, because a pushed value is read as a rule again. */
#ifndef TRACERY_SYNTAX_H
#define TRACERY_SYNTAX_H

#include "cartwright/base.h"

#include <glib.h>

typedef struct {
    const char *start, *end;
} SyntaxSpan;

SyntaxSpan syntax_whole(const char *text);

/* The first of the characters in `wanted` that is neither escaped nor inside brackets; else the span's end.
 */
const char *syntax_find(SyntaxSpan span, const char *wanted);
/* The same, also passing over whatever stands between an `open` and the next `close`. */
const char *syntax_find_outside(SyntaxSpan span, char wanted, char open, char close);

/* Checks that tags and brackets are closed. */
bool syntax_check(const char *rule, cw_error *error);

void syntax_append_escaped(GString *text, const char *literal);
void syntax_remove_escapes(char *text);

#endif
