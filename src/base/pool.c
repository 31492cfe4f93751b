#include "base/pool.h"

#include <string.h>

enum { FIRST_BLOCK_SIZE = 4 * 1024, BLOCK_SIZE = 32 * 1024, ALIGNMENT = 16, FIRST_CAPACITY = 4 };

/* Under AddressSanitizer each allocation stands alone, so that overruns are seen. */
#ifdef CARTWRIGHT_SANITIZED
enum { LARGEST_SHARED = 0 };
#else
enum { LARGEST_SHARED = FIRST_BLOCK_SIZE };
#endif

typedef struct {
    void *object;
    GDestroyNotify destroy;
} OwnedObject;

struct Pool {
    GArray *owned;
    char *next;
    size_t left;
};

Pool *pool_new(void) {
    Pool *memory = g_new0(Pool, 1);
    memory->owned = g_array_new(FALSE, FALSE, sizeof(OwnedObject));
    return memory;
}

void pool_free(Pool *memory) {
    if (!memory)
        return;
    for (guint i = memory->owned->len; i-- > 0;) {
        OwnedObject entry = g_array_index(memory->owned, OwnedObject, i);
        entry.destroy(entry.object);
    }
    g_array_unref(memory->owned);
    g_free(memory);
}

void *pool_adopt(Pool *memory, void *object, GDestroyNotify destroy) {
    OwnedObject entry = {object, destroy};
    if (object)
        g_array_append_val(memory->owned, entry);
    return object;
}

void *pool_alloc(Pool *memory, size_t count, size_t size) {
    size_t total = 0;
    if (!g_size_checked_mul(&total, count, size))
        total = G_MAXSIZE;
    total = MAX(total, 1);
    if (total > LARGEST_SHARED)
        return pool_adopt(memory, g_malloc0(total), g_free);
    total = (total + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (total > memory->left) {
        /* Many pools are scratch for a few words, and a whole block takes longer to clear than to use. */
        memory->left = memory->next ? BLOCK_SIZE : FIRST_BLOCK_SIZE;
        memory->next = pool_adopt(memory, g_malloc0(memory->left), g_free);
    }
    memory->left -= total;
    memory->next += total;
    return memory->next - total;
}

void *pool_copy(Pool *memory, const void *data, size_t size) {
    void *copy = pool_alloc(memory, size, 1);
    return size ? memcpy(copy, data, size) : copy;
}

char *pool_strdup(Pool *memory, const char *text) {
    return text ? pool_copy(memory, text, strlen(text) + 1) : NULL;
}

char *pool_strndup(Pool *memory, const char *text, size_t length) {
    return memcpy(pool_alloc(memory, length + 1, 1), text, length);
}

char *pool_printf(Pool *memory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return pool_adopt(memory, text, g_free);
}

/* Capacities are powers of two, so the count alone says when an array is full. */
void *pool_make_room(Pool *memory, void *array, size_t count, size_t size) {
    if (count == 0)
        return pool_alloc(memory, FIRST_CAPACITY, size);
    if (count < FIRST_CAPACITY || (count & (count - 1)) != 0) {
        memset((char *)array + count * size, 0, size);
        return array;
    }
    return memcpy(pool_alloc(memory, count * 2, size), array, count * size);
}
