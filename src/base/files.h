/* Building a cw_files. Reading and writing one is public, in cartwright/base.h. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/file.h"

cw_files *files_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_files, cw_files_free)

/* Takes over `contents`, and replaces any file of that path. */
void files_take(cw_files *files, const char *path, cw_buffer contents);
void files_add(cw_files *files, const char *path, const void *data, size_t size);

#endif
