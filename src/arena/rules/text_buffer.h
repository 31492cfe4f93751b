/* Writes text into a fixed buffer. Most of src/arena also runs as wasm, without a C
 * library. What does not fit is dropped but still counted, so `length` says how much room the whole text
 * needs. */
#ifndef ARENA_RULES_TEXT_BUFFER_H
#define ARENA_RULES_TEXT_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *text; /* Always ends with a zero byte. */
    size_t size;
    size_t length;
} TextBuffer;

TextBuffer text_buffer_on(char *buffer, size_t size);
#define TEXT_BUFFER_ON(array) text_buffer_on(array, sizeof(array))

/* Knows %s, %d, %u, %c, %%, and %.Nf with one digit. */
__attribute__((format(printf, 2, 3))) void text_buffer_print(TextBuffer *out, const char *format, ...);
/* A JSON string, with its quotes. */
void text_buffer_quote(TextBuffer *out, const char *text);
/* The comma before a JSON value or key, unless it is the first in its list or object. */
void text_buffer_comma(TextBuffer *out);

#endif
