/* What every part of the API shares: errors, byte buffers and sets of files.
 *
 * A function that can fail returns false or NULL and fills in the cw_error that it was given, which may be
 * NULL. The library never prints and has no mutable globals, so separate objects can be used on separate
 * threads. It aborts only when the system has no memory left to give. */
#ifndef CARTWRIGHT_BASE_H
#define CARTWRIGHT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CW_API extern "C" __attribute__((visibility("default")))
#else
#define CW_API __attribute__((visibility("default")))
#endif

/* Such as "0.2.0". */
CW_API const char *cw_version(void);

typedef struct {
    char message[1024]; /* One line that names the file and the place in it, where there is one. */
} cw_error;

/* Bytes that the holder owns. */
typedef struct {
    uint8_t *data;
    size_t size;
} cw_buffer;

CW_API void cw_buffer_free(cw_buffer *buffer);

/* The files of one result, in memory, by relative path with forward slashes. */
typedef struct cw_files cw_files;

CW_API size_t cw_files_count(const cw_files *files);
/* Paths come in the order in which they were added. */
CW_API const char *cw_files_path(const cw_files *files, size_t index);
/* NULL when there is no such file. The set keeps the bytes. */
CW_API const cw_buffer *cw_files_find(const cw_files *files, const char *path);
/* Writes the set as a folder, whole or not at all. Without `force` it refuses a folder that holds anything
 * but the same kind of result (a game, a pack, a report), and one in which a file of that result has been
 * edited. Other files in the folder are always kept. See docs/outputs.md. */
CW_API bool cw_files_write(const cw_files *files, const char *folder, bool force, cw_error *error);
CW_API void cw_files_free(cw_files *files);

#endif
