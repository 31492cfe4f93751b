/* Version 0.1.0 did not record which command wrote an output, so that is told from the output itself. */
#ifndef BASE_OUTPUT_RELEASED_H
#define BASE_OUTPUT_RELEASED_H

#include <stdbool.h>

/* The command whose folder has these files (NULL-terminated). Where two could have written them and `asker`
 * is one, it is the answer. `asker` may be NULL. */
const char *writer_of_paths(const char *const *paths, const char *asker);

/* Whether the file is just as that version's `writer` would have left it. */
bool released_wrote_file(const char *writer, const char *path);

#endif
