/* Writes text into a fixed buffer. Most of src/arena also runs as wasm, without a C
 * library. What does not fit is dropped but still counted, so `length` says how much room the whole text
 * needs. */
#ifndef ARENA_RULES_SCRIBE_H
#define ARENA_RULES_SCRIBE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *text; /* Always ends with a zero byte. */
    size_t size;
    size_t length;
} Scribe;

Scribe scribe_on(char *buffer, size_t size);
#define SCRIBE_ON(array) scribe_on(array, sizeof(array))

/* Knows %s, %d, %u, %c, %%, and %.Nf with one digit. */
__attribute__((format(printf, 2, 3))) void scribe_print(Scribe *out, const char *format, ...);
/* A JSON string, with its quotes. */
void scribe_quote(Scribe *out, const char *text);
/* The comma before a JSON value or key, unless it is the first in its list or object. */
void scribe_comma(Scribe *out);

#endif
