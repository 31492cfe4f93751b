/* Version 0.1.0 did not record which command wrote an output, so that is told from the output itself. */
#ifndef BASE_OUTPUT_RELEASED_H
#define BASE_OUTPUT_RELEASED_H

#include <stdbool.h>

/* The command whose folder has these files (NULL-terminated). */
const char *writer_of_paths(const char *const *paths);

/* The command that wrote `folder`, whose record lists these files. */
const char *released_writer_of_folder(const char *folder, const char *const *paths);

/* Whether the file is just as that version's `writer` would have left it. */
bool released_wrote_file(const char *writer, const char *path);

#endif
