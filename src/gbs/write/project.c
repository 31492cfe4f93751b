/* The rest of cartwright/project.h; read.c opens and store.c frees. */
#include "base/error.h"
#include "base/files.h"
#include "gbs/write/write.h"

cw_files *cw_project_files(const cw_project *project, cw_error *error) {
    if (gbs_supports(project, GBS_MODERN_ENGINE)) {
        error_format(error, "%s: the project is in format %s, and only 1.x projects can be saved",
                     project->path, project->version);
        return NULL;
    }
    cw_files *files = files_new();
    gbs_write(project, files, "game.gbsproj");
    return files;
}

bool cw_project_save(const cw_project *project, const char *folder, bool force, cw_error *error) {
    g_autoptr(cw_files) files = cw_project_files(project, error);
    return files && cw_files_write(files, folder, force, error);
}

const char *cw_project_name(const cw_project *project) {
    return project->name;
}

const char *cw_project_version(const cw_project *project) {
    return project->version;
}

size_t cw_project_scene_count(const cw_project *project) {
    return (size_t)project->scene_count;
}

const char *cw_project_scene_id(const cw_project *project, size_t index) {
    return index < (size_t)project->scene_count ? project->scenes[index]->id : NULL;
}

const char *cw_project_scene_name(const cw_project *project, size_t index) {
    return index < (size_t)project->scene_count ? project->scenes[index]->name : NULL;
}
