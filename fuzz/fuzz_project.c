#include "gbs/read/read.h"
#include "gbs/read/sprite.h"
#include "lint/lint.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GbsProject) project = gbs_read(data, size, "project", "tests/fixtures/projects", NULL);
    if (!project)
        return 0;
    g_autoptr(Pool) memory = pool_new();
    LintResult lint = lint_project(memory, project);
    for (int i = 0; i < lint.count; i++)
        g_free(gbs_place_describe(&lint.findings[i].place));
    for (int i = 0; i < project->assets[GBS_SPRITE].count; i++)
        gbs_sprite_strip(memory, project, project->assets[GBS_SPRITE].items[i]);
    cw_files_free(cw_project_files(project, NULL));
    return 0;
}
