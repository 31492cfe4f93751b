/* Files embedded at build time: all of content/ and web/ under those names, and what cartwright_embed() adds
 * in CMake. A zero byte follows the data, so text can be used as a string. */
#ifndef BASE_RESOURCE_H
#define BASE_RESOURCE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;
    const uint8_t *data;
    size_t size;
} Resource;

/* NULL when there is none. */
const Resource *resource_find(const char *name);
/* The run of resources whose names start with `prefix`, sorted by name. */
const Resource *resource_list(const char *prefix, size_t *count);

#endif
