#include "gbs/model/links.h"

#include "gbs/model/event.h"

typedef struct {
    Pool *memory;
    GbsLinks links;
} Finder;

static bool note_link(const GbsPlace *place, void *data) {
    Finder *finder = data;
    const GbsEvent *event = place->event;
    if (event->command != GBS_SWITCH_SCENE)
        return true;
    GbsLink *link = pool_append(finder->memory, finder->links.items, finder->links.count);
    int unit = g_str_equal(gbs_string(event, "units"), "pixels") ? 8 : 1;
    *link = (GbsLink){
        .place = *place,
        .target = gbs_find_scene(event->project, gbs_string(event, "sceneId")),
        .placed = gbs_is_constant(event, "x") && gbs_is_constant(event, "y"),
        .x = gbs_int(event, "x") / unit,
        .y = gbs_int(event, "y") / unit,
        .deferred = gbs_place_is_deferred(place),
    };
    link->place.parent = NULL;
    return true;
}

GbsLinks gbs_links(Pool *memory, const GbsProject *project) {
    Finder finder = {.memory = memory};
    for (int i = 0; i < project->scene_count; i++)
        gbs_walk_scene_and_calls(project->scenes[i], note_link, &finder);
    return finder.links;
}
