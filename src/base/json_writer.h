/* Writes a large JSON file a part at a time, so that its whole tree is never in memory. The text is what
 * Jansson gives with JSON_WRITER_FLAGS, made several times as fast. */
#ifndef BASE_JSON_WRITER_H
#define BASE_JSON_WRITER_H

#include "base/json.h"

#define JSON_WRITER_FLAGS (JSON_INDENT(1) | JSON_REAL_PRECISION(15))

typedef struct {
    GString *text;
    int depth;
    bool is_empty; /* the innermost open list or object */
} JsonWriter;

/* `bracket` is one of "[{", and then the one that matches it. */
void json_writer_open(JsonWriter *writer, char bracket);
void json_writer_close(JsonWriter *writer, char bracket);
/* Starts the next member of an object or, with a NULL key, the next item of a list. Its value follows. */
void json_writer_next(JsonWriter *writer, const char *key);
void json_writer_value(JsonWriter *writer, const json_t *value);
void json_writer_integer(JsonWriter *writer, json_int_t value);
void json_writer_string(JsonWriter *writer, const char *string);

/* A new value that stands for `text`, which another writer made at the depth where it will go. Only
 * json_writer_value understands it. */
json_t *json_writer_verbatim(const GString *text);

#endif
