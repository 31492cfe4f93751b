/* A pool hands out zeroed memory that is all freed together. One thread uses a pool at a time. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include <glib.h>

typedef struct Pool Pool;

Pool *pool_new(void);
void pool_free(Pool *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

__attribute__((returns_nonnull)) void *pool_alloc(Pool *memory, size_t count, size_t size);
#define pool_array(memory, type, count) ((type *)pool_alloc((memory), (count), sizeof(type)))
#define pool_one(memory, type) pool_array(memory, type, 1)

void *pool_copy(Pool *memory, const void *data, size_t size);
/* NULL stays NULL. */
char *pool_strdup(Pool *memory, const char *text);
char *pool_strndup(Pool *memory, const char *text, size_t length);
G_GNUC_PRINTF(2, 3) char *pool_printf(Pool *memory, const char *format, ...);

/* Has `destroy` called on `object` when the pool is freed. Returns `object`. */
void *pool_adopt(Pool *memory, void *object, GDestroyNotify destroy);

/* Adds a zeroed element to an array that only ever grew this way (from NULL and 0), and gives its address.
 * The array may move. */
#define pool_append(memory, array, count)                                                                    \
    ((array) = pool_make_room((memory), (array), (size_t)(count), sizeof *(array)), &(array)[(count)++])
__attribute__((returns_nonnull)) void *pool_make_room(Pool *memory, void *array, size_t count, size_t size);

#endif
