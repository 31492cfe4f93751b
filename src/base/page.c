#include "base/page.h"

#include "base/file.h"
#include "base/resource.h"

#include <string.h>

static const Resource *need_resource(const char *name) {
    const Resource *found = resource_find(name);
    if (!found)
        g_error("a page needs the resource %s", name);
    return found;
}

static const char *need_value(const char *const *values, const char *name) {
    for (; *values; values += 2)
        if (strcmp(values[0], name) == 0)
            return values[1];
    g_error("a page needs the value %s", name);
}

/* Imports come first in a module, so each can give way to the text of what it imports. */
static void append_module(GString *page, const char *name, GPtrArray *joined) {
    const Resource *module = need_resource(name);
    if (g_ptr_array_find(joined, module, NULL))
        return;
    g_ptr_array_add(joined, (void *)module);
    g_auto(GStrv) parts = g_regex_split_simple("^import [^;]*\"([^\"]+)\";\n", (const char *)module->data,
                                               G_REGEX_MULTILINE, 0);
    g_autofree char *folder = g_strconcat("/", name, "/..", NULL);
    for (size_t i = 0; parts[i]; i++) {
        g_autofree char *imported = i % 2 ? g_canonicalize_filename(parts[i], folder) : NULL;
        if (imported)
            append_module(page, imported + 1, joined);
        else
            g_string_append(page, parts[i]);
    }
}

static void append_tag(GString *page, const char *tag, const char *const *values) {
    const char *space = strchr(tag, ' ');
    const char *name = space ? space + 1 : tag;
    if (g_str_has_prefix(tag, "module ")) {
        g_autoptr(GPtrArray) joined = g_ptr_array_new();
        append_module(page, name, joined);
    } else if (g_str_has_prefix(tag, "base64 ")) {
        g_autofree char *encoded = g_base64_encode(need_resource(name)->data, need_resource(name)->size);
        g_string_append(page, encoded);
    } else if (g_str_has_prefix(tag, "text ")) {
        g_string_append(page, (const char *)need_resource(name)->data);
    } else if (g_str_has_prefix(tag, "html ")) {
        g_string_append(page, need_value(values, name));
    } else {
        g_autofree char *valid = g_utf8_make_valid(need_value(values, tag), -1);
        g_autofree char *escaped = g_markup_escape_text(valid, -1);
        g_string_append(page, escaped);
    }
}

cw_buffer page_build(const char *template_name, const char *const *values) {
    const char *template = (const char *)need_resource(template_name)->data;
    g_auto(GStrv) parts = g_regex_split_simple("\\{\\{([a-z][^{}]*)\\}\\}", template, 0, 0);
    GString *page = g_string_new(NULL);
    for (size_t i = 0; parts[i]; i++) {
        if (i % 2)
            append_tag(page, parts[i], values);
        else
            g_string_append(page, parts[i]);
    }
    return buffer_from_string(page);
}
