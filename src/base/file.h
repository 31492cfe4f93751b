/* Single files, read up to a limit and written whole or not at all. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "cartwright/base.h"

#include <glib.h>

#define MEBIBYTE ((size_t)1024 * 1024)

/* Allows `g_auto(cw_buffer) bytes = {0};`. A buffer's data comes from g_malloc. */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cw_buffer, cw_buffer_free)
cw_buffer buffer_copy(const void *data, size_t size);
/* These take over their argument. */
cw_buffer buffer_from_string(GString *text);
cw_buffer buffer_from_array(GByteArray *bytes);

/* Refuses more than `limit` bytes. A zero byte follows the data, and is not counted. */
bool file_read(const char *path, size_t limit, cw_buffer *contents, cw_error *error);
/* A device or a pipe, such as /dev/stdout. */
bool file_is_stream(const char *path);
/* Makes missing parent folders, and replaces whatever is there. A user's output goes through base/output. */
bool file_write(const char *path, const void *data, size_t size, cw_error *error);
/* Removes a file, or a folder with all that it holds. Links are not followed. */
void file_remove_tree(const char *path);

#endif
