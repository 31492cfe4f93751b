/* Writes text into a fixed buffer. Most of src/rules also runs as wasm, without a C
 * library. What does not fit is dropped but still counted, so `length` says how much room the whole text
 * needs. */
#ifndef RULES_SCRIBE_H
#define RULES_SCRIBE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *text; /* Always ends with a zero byte. */
    size_t size;
    size_t length;
} scribe;

scribe scribe_on(char *buffer, size_t size);
#define SCRIBE_ON(array) scribe_on(array, sizeof(array))

/* Knows %s, %d, %u, %c, %%, and %.Nf with one digit. */
__attribute__((format(printf, 2, 3))) void scribe_print(scribe *out, const char *format, ...);
/* A JSON string, with its quotes. */
void scribe_quote(scribe *out, const char *text);
/* The comma before a JSON value or key, unless it is the first in its list or object. */
void scribe_comma(scribe *out);

#endif
