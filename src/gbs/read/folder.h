/* A project's folder, as GB Studio sees it on Windows and macOS: names match in any case and with accents
 * composed or not, and either slash divides them. Nothing outside it can be read, by ".." or by a link. */
#ifndef GBS_READ_FOLDER_H
#define GBS_READ_FOLDER_H

#include "base/file.h"
#include "gbs/model/model.h"

typedef struct GbsFolder GbsFolder;

/* It lasts as long as `memory`. */
GbsFolder *gbs_folder_open(Pool *memory, const char *path);

/* With forward slashes and without "." and ".."; NULL if it leads outside. Free with g_free. */
char *gbs_folder_plain_path(const char *path);

/* `problem` is set, to the end of a sentence about the file, unless the result is GBS_FILE_OK. */
GbsFileState gbs_folder_read(GbsFolder *folder, const char *path, size_t limit, cw_buffer *contents,
                             const char **problem);

/* Adds, in a fixed order, the path of each file below the folder `under` whose name ends in `suffix`. The
 * paths last as long as the folder. */
void gbs_folder_list(GbsFolder *folder, const char *under, const char *suffix, GPtrArray *paths);

/* The .gbsproj that a user means by `path`. Free with g_free. */
char *gbs_folder_find_project(const char *path, cw_error *error);

#endif
