/* Opening a library of packs. content/pack/pack.h says what one holds.
 *
 *     g_autoptr(Library) library = library_open(folders, folder_count, false, error);
 */
#ifndef CONTENT_LIBRARY_LIBRARY_H
#define CONTENT_LIBRARY_LIBRARY_H

#include "content/pack/pack.h"

/* With `alone`, built-in things serve only where the user's packs have none of the kind.
 * Fails on the first mistake in a pack. */
Library *library_open(const char *const *folders, int folder_count, bool alone, cw_error *error);
/* Never fails: what is wrong is left out, and listed in `faults`. */
Library *library_read(const char *const *folders, int folder_count, bool alone);
/* With no pack at all. */
Library *library_new(void);
/* Adds a pack from memory. `files` are sorted, each named FOLDER/PATH, and outlive the library. */
void library_add(Library *library, const char *folder, const Resource *files, size_t count, bool built_in);
/* Adds mechanics that are in no pack. Each begins with the line "mechanic NAME". */
bool library_define(Library *library, const char *const *lines, int count, cw_error *error);
void library_free(Library *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Library, library_free)

#endif
