/* The files that a command reads, so that no output harms them. They are told apart by device and inode,
 * so no link or spelling of a path hides one. */
#ifndef BASE_OUTPUT_INPUTS_H
#define BASE_OUTPUT_INPUTS_H

#include "base/pool.h"

#include <stdbool.h>

typedef struct InputSet InputSet;

InputSet *input_set_new(Pool *memory);

/* A file, a project (its .gbsproj or its folder), or another folder such as a pack. A path that names
 * nothing is passed over. Of a project, only what GB Studio reads counts, and not a ROM or a page beside it.
 */
void input_set_add(InputSet *inputs, const char *path);

/* In both, `inputs` may be NULL. A command's earlier output is not an input just for lying in a folder that
 * it reads, like the report of `summarize run --html run/report.html`: say so with `is_own_output`. */
bool input_set_has_file(const InputSet *inputs, const char *path, bool is_own_output);
bool input_set_has_folder(const InputSet *inputs, const char *path);

#endif
