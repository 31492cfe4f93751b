#include "arena/api/handles.h"
#include "arena/rules/parse.h"
#include "arena/rules/words.h"
#include "base/error.h"

#define TEXT_ROOM 65536

cw_rules *rules_handle_new(const ArenaRules *set) {
    cw_rules *rules = g_new(cw_rules, 1);
    rules->set = *set;
    return rules;
}

TextBuffer text_buffer_allocate(void) {
    return text_buffer_on(g_malloc(TEXT_ROOM), TEXT_ROOM);
}

cw_buffer text_buffer_take(TextBuffer *out) {
    size_t length = MIN(out->length, out->size - 1);
    return (cw_buffer){g_realloc(out->text, length + 1), length};
}

cw_rules *cw_rules_parse(const void *data, size_t size, const char *name, cw_error *error) {
    ArenaRules set;
    ParseFault fault;
    if (parse_ruleset(size ? data : "", size, &set, &fault))
        return rules_handle_new(&set);
    error_format(error, "%s:%d: %s", name, fault.line, fault.message);
    return NULL;
}

cw_rules *cw_rules_open(const char *path, cw_error *error) {
    g_auto(cw_buffer) text = {0};
    return file_read(path, PARSE_MAX_BYTES, &text, error) ? cw_rules_parse(text.data, text.size, path, error)
                                                          : NULL;
}

void cw_rules_free(cw_rules *rules) {
    g_free(rules);
}

size_t cw_rules_count(const cw_rules *rules) {
    return rules->set.count;
}

cw_buffer cw_rules_format(const cw_rules *rules) {
    TextBuffer out = text_buffer_allocate();
    ruleset_write(&out, &rules->set);
    return text_buffer_take(&out);
}

cw_buffer cw_rules_describe(const cw_rules *rules) {
    TextBuffer out = text_buffer_allocate();
    words_write(&out, &rules->set, &words_colours);
    return text_buffer_take(&out);
}
