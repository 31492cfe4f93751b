#include "base/resource.h"

#include <glib.h>
#include <string.h>

/* Written by cmake/resources.cmake. */
extern const Resource resource_table[];
extern const size_t resource_table_size;

const Resource *resource_list(const char *prefix, size_t *count) {
    size_t first = 0;
    while (first < resource_table_size && strcmp(resource_table[first].name, prefix) < 0)
        first++;
    size_t end = first;
    while (end < resource_table_size && g_str_has_prefix(resource_table[end].name, prefix))
        end++;
    *count = end - first;
    return &resource_table[first];
}

const Resource *resource_find(const char *name) {
    size_t count = 0;
    const Resource *first = resource_list(name, &count);
    return count > 0 && strcmp(first->name, name) == 0 ? first : NULL;
}
