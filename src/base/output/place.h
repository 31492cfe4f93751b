/* What the writers of folders and of single files share: real paths, locks, backups and staging. */
#ifndef BASE_OUTPUT_PLACE_H
#define BASE_OUTPUT_PLACE_H

#include "base/file.h"
#include "base/pool.h"

#define STAGING_PREFIX ".cartwright-partial"

const char *path_join(Pool *memory, const char *folder, const char *name);
const char *path_parent(Pool *memory, const char *path);
const char *path_name(Pool *memory, const char *path);
/* The absolute path with no links and no "..", although its end may not exist yet. */
const char *path_resolve(Pool *memory, const char *path);

/* Makes the folder, waits until no other writer has it, and keeps it until `memory` is freed. Lock folders in
 * the order of their real paths. On a file system that has no locks it only makes the folder. */
bool folder_lock(Pool *memory, const char *folder, cw_error *error);

/* Copies a file that is about to be replaced to the first free name of "walk.1.inputs", "walk.2.inputs" and
 * so on, and gives that path. A failure is NULL, with its cause in errno. */
const char *backup_make(Pool *memory, const char *path);

/* A hidden place in `folder` to get `name` ready. It is always the same, so that what a killed run left there
 * is cleared now. It is cleared again when `memory` is freed. */
const char *staging_new(Pool *memory, const char *folder, const char *name);
/* Both make missing folders, and leave the cause of a failure in errno. */
bool staging_write(const char *path, const cw_buffer *contents);
bool staging_move(const char *from, const char *to);

#endif
