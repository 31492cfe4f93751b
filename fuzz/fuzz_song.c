/* A .mod file, through the compiler. */
#include "compile/compile.h"
#include "gbs/build/build.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GbsProject) project = gbs_project_new("Song", 1);
    GbsScene *scene = gbs_add_blank_scene(project, "Hall", 20, 18);
    gbs_play_song(scene->script, gbs_add_song(project, "song", data, size), true);
    cw_rom_free(cw_build(project, NULL));
    return 0;
}
