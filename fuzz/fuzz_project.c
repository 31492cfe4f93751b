#include "cartwright/check.h"
#include "gbs/read/read.h"
#include "gbs/read/sprite.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GbsProject) project = gbs_read(data, size, "project", "tests/fixtures/projects", NULL);
    if (!project)
        return 0;
    cw_check_options options;
    cw_check_options_init(&options);
    options.lint_only = true;
    cw_check_report *report = cw_check(project, &options, NULL);
    cw_buffer sarif = cw_check_sarif(report);
    cw_buffer_free(&sarif);
    cw_check_free(report);
    g_autoptr(Pool) memory = pool_new();
    for (int i = 0; i < project->assets[GBS_SPRITE].count; i++)
        gbs_sprite_strip(memory, project, project->assets[GBS_SPRITE].items[i]);
    cw_files_free(cw_project_files(project, NULL));
    return 0;
}
