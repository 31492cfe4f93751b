/* Converting a GB Studio 1.x project into a native project of GB Studio 4. See docs/export.md. */
#ifndef CARTWRIGHT_EXPORT_H
#define CARTWRIGHT_EXPORT_H

#include "cartwright/project.h"

/* The file that lists, by place, what could not be kept. */
#define CW_EXPORT_NOTES "export-notes.md"

/* The files of a split project in format 4.1: "game.gbsproj", project/, assets/ and CW_EXPORT_NOTES. The same
 * project always gives the same files. Fails for a project in format 2.0 or later, and one with no scenes. */
CW_API cw_files *cw_export(const cw_project *project, cw_error *error);

#endif
