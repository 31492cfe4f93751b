/* Text as users save and type it. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/pool.h"
#include "cartwright/base.h"

/* Checks that bytes are UTF-8, and splits them at LF, CRLF or CR into a NULL-terminated list, without any
 * byte-order mark. Line N is element N - 1. `name` is for the error. */
char **text_lines(Pool *memory, const void *data, size_t size, const char *name, cw_error *error);

/* The length of the UTF-8 byte-order mark at the start: 3 or 0. */
size_t text_mark_length(const void *data, size_t size);

/* The candidate (from a NULL-terminated list) that `typed` is probably a slip for, or NULL. */
const char *text_suggest(const char *typed, const char *const *candidates);

#endif
