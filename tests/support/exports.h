/* Exporting a project in a test, and reading the result as short text. Results last until exit. */
#ifndef SUPPORT_EXPORTS_H
#define SUPPORT_EXPORTS_H

#include "gbs/build/build.h"

typedef struct {
    const cw_files *files;
    const char *folder, *notes;
    const GbsProject *project; /* the export, read back */
} Exported;

/* An empty project with a blank scene "Hall", where it starts. */
GbsProject *exports_new_project(void);
/* Fails the test if the export is refused or cannot be read. */
Exported exports_make(const GbsProject *project);

/* A resource by its path under project/, such as "settings". */
json_t *exports_resource(const Exported *exported, const char *path);

/* A script's commands, with child lists in braces and the bodies of custom scripts after their names:
 * "IF{TEXT}{} 'Classic/Load game'{IF_SAVED_DATA{LOAD_DATA}{}}". A disabled event starts with '#'. */
const char *exports_outline(const GbsScript *script);
/* The first live event with that command, such as "TEXT", following calls. Fails the test if there is none.
 */
const GbsEvent *exports_find(const GbsScript *script, const char *command);

#endif
