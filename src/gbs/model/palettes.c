#include "gbs/model/palettes.h"

bool gbs_has_color(const GbsProject *project) {
    for (int i = 0; i < project->scene_count; i++)
        if (project->scenes[i]->palette_count)
            return true;
    return project->settings.custom_colors || project->settings.fast_cpu;
}

const GbsPalette *gbs_usual_palette(const GbsProject *project) {
    static const GbsPalette greens = {{0xE8F8E0, 0xB0F088, 0x509878, 0x202850}};
    return project->settings.custom_colors ? &project->settings.colors : &greens;
}

const GbsPalette *gbs_ui_palette(const GbsProject *project) {
    return project->settings.ui_palette ? project->settings.ui_palette : gbs_usual_palette(project);
}
