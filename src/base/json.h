/* Jansson, with our errors and buffers. `g_autoptr(json_t)` drops a reference. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/file.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Allows a byte-order mark. An error reads "NAME:LINE:COLUMN: ...". */
json_t *jsonfile_parse(const void *data, size_t size, const char *name, cw_error *error);
/* The same, but an object may not have a key twice. */
json_t *jsonfile_parse_strictly(const void *data, size_t size, const char *name, cw_error *error);
json_t *jsonfile_read(const char *path, size_t limit, cw_error *error);

/* Ends with a line break. `flags` are Jansson's, such as JSON_INDENT(2) or JSON_COMPACT. */
cw_buffer jsonfile_format(const json_t *value, size_t flags);

/* JSON readers keep only 53 bits of a number, so a larger seed is written as text. */
json_t *json_from_seed(uint64_t seed);

#endif
