#include "base/page.h"

#include "base/error.h"
#include "base/file.h"
#include "base/resource.h"

#include <string.h>

#define SEAL_START "<!-- Cartwright "
#define LARGEST_PAGE (256 * MEBIBYTE)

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

static char *seal_of(const char *text, size_t size) {
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, (gssize)size);
    return g_strconcat(SEAL_START, checksum, " -->\n", NULL);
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
    g_autofree char *seal = seal_of(page->str, page->len);
    return buffer_from_string(g_string_append(page, seal));
}

static bool is_unedited_page(const char *path) {
    g_auto(cw_buffer) page = {0};
    if (!file_read(path, LARGEST_PAGE, &page, NULL))
        return false;
    const char *text = (const char *)page.data;
    const char *found = g_strrstr(text, SEAL_START);
    g_autofree char *seal = found ? seal_of(text, (size_t)(found - text)) : NULL;
    return page.size == 0 || (found && strcmp(found, seal) == 0);
}

bool page_write(const char *path, const cw_buffer *page, bool force, cw_error *error) {
    if (!force && g_file_test(path, G_FILE_TEST_IS_REGULAR) && !is_unedited_page(path))
        return error_set(
            error, "%s was edited, or not made by Cartwright; choose another name, or use --force", path);
    return file_write(path, page->data, page->size, error);
}
