/* GB Studio projects, formats 1.0 to 4.2. An open project holds its asset files in memory, and threads may
 * share it. */
#ifndef CARTWRIGHT_PROJECT_H
#define CARTWRIGHT_PROJECT_H

#include "cartwright/base.h"

typedef struct cw_project cw_project;

/* `path` is a .gbsproj, or a folder that holds exactly one. Missing or bad assets are not a failure here:
 * checking and building report those that matter. */
CW_API cw_project *cw_project_open(const char *path, cw_error *error);
CW_API void cw_project_free(cw_project *project);

/* The project in format 1.2, as "game.gbsproj" and the assets that it lists. Keys that Cartwright does not
 * know are kept. Fails for a project in format 2.0 or later. */
CW_API cw_files *cw_project_files(const cw_project *project, cw_error *error);
/* Writes those files as cw_files_write does. */
CW_API bool cw_project_save(const cw_project *project, const char *folder, bool force, cw_error *error);

/* Strings last as long as the project. */
CW_API const char *cw_project_name(const cw_project *project);
/* The file format, such as "1.2.0". */
CW_API const char *cw_project_version(const cw_project *project);
CW_API size_t cw_project_scene_count(const cw_project *project);
/* NULL past the last scene. */
CW_API const char *cw_project_scene_id(const cw_project *project, size_t index);
CW_API const char *cw_project_scene_name(const cw_project *project, size_t index);

#endif
