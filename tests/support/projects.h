/* Small GB Studio projects for tests. tests/fixtures/projects holds one game of two rooms in every format:
 * "hall" (with the actor "cat") and "yard", joined by a door each way. */
#ifndef SUPPORT_PROJECTS_H
#define SUPPORT_PROJECTS_H

#include "gbs/model/model.h"

/* `version` is "1.0", "1.1", "1.2", "2.0", "3.2", "4.1" or "4.2". */
const char *projects_path(const char *version);

/* The JSON of a one-file version with edits made, such as "{'scenes/0/name': 'Cave', 'music/+': {...}}":
 * each key is a path, in which + appends. Single quotes stand for double ones. It lasts until exit. */
const char *projects_edited_text(const char *version, const char *edits);
/* The same, read with the fixtures' assets. Fails the test if it does not read. It lasts until exit. */
GbsProject *projects_edited(const char *version, const char *edits);

/* A copy of the fixtures' folder that a test may change. */
const char *projects_copy(void);

#endif
