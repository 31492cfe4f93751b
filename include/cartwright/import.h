/* Turning the scenes of a GB Studio project into a pack, from which games can be generated. See
 * docs/import.md. */
#ifndef CARTWRIGHT_IMPORT_H
#define CARTWRIGHT_IMPORT_H

#include "cartwright/project.h"

enum { CW_IMPORT_EXACT = 1 }; /* The templates will never vary. */

/* The files of the pack. Among them, "notes.md" sums it up in its first paragraph, and then lists by scene
 * what could not be carried over. Fails only for a project that would give more templates than a pack holds.
 */
CW_API cw_files *cw_import(const cw_project *project, unsigned flags, cw_error *error);

#endif
