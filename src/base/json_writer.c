/* Jansson spends most of its time looking for cycles, which our trees never have. So this lays out lists,
 * objects and plain strings itself, and leaves escapes and real numbers to Jansson. */
#include "base/json_writer.h"

#include <string.h>

/* Returns the new bytes, for the caller to fill. */
static char *extend(GString *text, size_t count) {
    size_t start = text->len;
    if (start + count >= text->allocated_len)
        g_string_set_size(text, start + count);
    text->len = start + count;
    text->str[text->len] = '\0';
    return text->str + start;
}

static int append(const char *piece, size_t size, void *text) {
    memcpy(extend(text, size), piece, size);
    return 0;
}

static void write_by_jansson(GString *text, const json_t *value) {
    json_dump_callback(value, append, text, JSON_WRITER_FLAGS | JSON_ENCODE_ANY);
}

static void write_string(GString *text, const char *string, size_t length) {
    char *quoted = extend(text, length + 2);
    quoted[0] = quoted[length + 1] = '"';
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)(quoted[i + 1] = string[i]);
        if (byte < ' ' || byte == '"' || byte == '\\') {
            g_autoptr(json_t) value = json_stringn_nocheck(string, length);
            write_by_jansson(g_string_truncate(text, text->len - length - 2), value);
            return;
        }
    }
}

void json_writer_integer(JsonWriter *writer, json_int_t value) {
    char digits[sizeof "-9223372036854775808"], *end = digits + sizeof digits, *first = end;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + rest % 10);
    while ((rest /= 10) > 0);
    if (value < 0)
        *--first = '-';
    append(first, (size_t)(end - first), writer->text);
}

static void start_line(const JsonWriter *writer) {
    char *line = extend(writer->text, 1 + (size_t)writer->depth);
    line[0] = '\n';
    memset(line + 1, ' ', (size_t)writer->depth);
}

void json_writer_open(JsonWriter *writer, char bracket) {
    *extend(writer->text, 1) = bracket;
    writer->depth++;
    writer->is_empty = true;
}

void json_writer_close(JsonWriter *writer, char bracket) {
    writer->depth--;
    if (!writer->is_empty)
        start_line(writer);
    *extend(writer->text, 1) = bracket;
    writer->is_empty = false;
}

void json_writer_next(JsonWriter *writer, const char *key) {
    if (!writer->is_empty)
        *extend(writer->text, 1) = ',';
    writer->is_empty = false;
    start_line(writer);
    if (key) {
        write_string(writer->text, key, strlen(key));
        append(": ", 2, writer->text);
    }
}

void json_writer_string(JsonWriter *writer, const char *string) {
    write_string(writer->text, string, strlen(string));
}

/* It is marked by a final NUL, which no string that we read or make has. */
json_t *json_writer_verbatim(const GString *text) {
    return json_stringn_nocheck(text->str, text->len + 1);
}

void json_writer_value(JsonWriter *writer, const json_t *value) {
    if (json_is_object(value)) {
        json_writer_open(writer, '{');
        json_t *object = (json_t *)value;
        for (void *member = json_object_iter(object); member;
             member = json_object_iter_next(object, member)) {
            json_writer_next(writer, json_object_iter_key(member));
            json_writer_value(writer, json_object_iter_value(member));
        }
        json_writer_close(writer, '}');
    } else if (json_is_array(value)) {
        json_writer_open(writer, '[');
        for (size_t i = 0, count = json_array_size(value); i < count; i++) {
            json_writer_next(writer, NULL);
            json_writer_value(writer, json_array_get(value, i));
        }
        json_writer_close(writer, ']');
    } else if (json_is_string(value)) {
        const char *string = json_string_value(value);
        size_t length = json_string_length(value);
        if (length > 0 && string[length - 1] == '\0')
            append(string, length - 1, writer->text);
        else
            write_string(writer->text, string, length);
    } else if (json_is_integer(value)) {
        json_writer_integer(writer, json_integer_value(value));
    } else if (json_is_boolean(value)) {
        const char *word = json_is_true(value) ? "true" : "false";
        append(word, strlen(word), writer->text);
    } else {
        write_by_jansson(writer->text, value);
    }
}
