#include "base/json.h"

#include "base/error.h"
#include "base/text.h"

static json_t *parse(const void *data, size_t size, size_t flags, const char *name, cw_error *error) {
    size_t mark = text_mark_length(data, size);
    if (size == mark) {
        error_format(error, "%s: the file is empty", name);
        return NULL;
    }
    json_error_t failure;
    json_t *value = json_loadb((const char *)data + mark, size - mark, flags, &failure);
    if (value)
        return value;
    if (json_error_code(&failure) == json_error_invalid_utf8)
        error_format(error, "%s:%d: not UTF-8 text; save the file as UTF-8", name, failure.line);
    else
        error_format(error, "%s:%d:%d: not valid JSON: %s", name, failure.line, failure.column, failure.text);
    return NULL;
}

json_t *jsonfile_parse(const void *data, size_t size, const char *name, cw_error *error) {
    return parse(data, size, 0, name, error);
}

json_t *jsonfile_parse_strictly(const void *data, size_t size, const char *name, cw_error *error) {
    return parse(data, size, JSON_REJECT_DUPLICATES, name, error);
}

json_t *jsonfile_read(const char *path, size_t limit, cw_error *error) {
    g_auto(cw_buffer) contents = {0};
    if (!file_read(path, limit, &contents, error))
        return NULL;
    return jsonfile_parse(contents.data, contents.size, path, error);
}

static int append(const char *piece, size_t size, void *text) {
    g_string_append_len(text, piece, (gssize)size);
    return 0;
}

cw_buffer jsonfile_format(const json_t *value, size_t flags) {
    GString *text = g_string_new(NULL);
    json_dump_callback(value, append, text, flags | JSON_ENCODE_ANY);
    return buffer_from_string(g_string_append_c(text, '\n'));
}

json_t *json_from_seed(uint64_t seed) {
    return seed >> 53 ? json_sprintf("%" G_GUINT64_FORMAT, seed) : json_integer((json_int_t)seed);
}
