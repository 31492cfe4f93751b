/* Makes each room's scene from its template. */
#include "generate/scenes/drawings.h"

#include "blueprint/states.h"
#include "content/text/pages.h"
#include "generate/scenes/boards.h"

static ExitKind exit_kind(const Blueprint *blueprint, const RoomScene *scenes, int room, int index) {
    const Link *link = &blueprint->links[index];
    if (drawings_want_stairs(blueprint, scenes, room, index))
        return link->rooms[0] == room ? EXIT_DOWN : EXIT_UP;
    ExitKind kind = needs_exit(blueprint, room, link);
    bool door_became_stairs =
        link->way == WAY_DOOR && kind == EXIT_SOUTH &&
        scenes_exit(scenes, blueprint, link_other_room(link, room), index)->kind != EXIT_DOOR;
    return door_became_stairs ? EXIT_UP : kind;
}

static void request_exits(const SceneSource *source, const Story *tale, const RoomScene *scenes, int room,
                          SceneRequest *request) {
    const Blueprint *blueprint = source->blueprint;
    for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
        int index = blueprint->rooms[room].links[i];
        const Link *link = &blueprint->links[index];
        int behind = blueprint->rooms[link_other_room(link, room)].kind;
        request->exits[request->exit_count++] = (ExitRequest){
            .kind = exit_kind(blueprint, scenes, room, index),
            .offset = MAX(link->offset, 0),
            .gate = progression_has_barrier(source->progression, blueprint, index, room),
            .ground =
                link->needs == NONE ? TERRAIN_GROUND : story_gate_ground(tale, &blueprint->keys[link->needs]),
            .tag = behind == ROOM_SHOP    ? "shop"
                   : behind == ROOM_INN   ? "inn"
                   : behind == ROOM_HOUSE ? "house"
                                          : NULL,
            .grand = link->way == WAY_DOOR && room_is_in_dungeon(blueprint, link_other_room(link, room)),
        };
    }
}

/* The room's region, unless the template is not made for that. */
static const Region *look_for(const SceneSource *source, int room, const Template *template) {
    const Library *library = source->library;
    const Region *own = plan_look(source->blueprint, library, room);
    if (template_lists(template, own->name) || template_lists(template, own->like))
        return own;
    for (int i = 0; i < library->all_region_count; i++)
        if (template_lists(template, library->all_regions[i]->name))
            return library->all_regions[i];
    return own;
}

static bool make_scenery(Pool *memory, const SceneSource *source, const Story *tale, Solver *solver,
                         RoomScene *scenes, int index, cw_error *error) {
    const Blueprint *blueprint = source->blueprint;
    const Room *room = &blueprint->rooms[index];
    const Template *template = scenes[index].template = library_template(source->library, room->template);
    SceneRequest request = {.template = template,
                            .region = look_for(source, index, template),
                            .seed = blueprint_stream(blueprint, ASPECT_MAP, &room->entry, "scenery").state,
                            .width = room->width,
                            .height = room->height,
                            .clear_gates = room_has_switch(blueprint, index),
                            .puzzle = room_has_floor_puzzle(blueprint, index),
                            .unmarked =
                                !room_has_boss(blueprint, index) && !room_has_board(blueprint, index)};
    const Link *border = room_has_board(blueprint, index) ? NULL : needs_border(source, index);
    if (border) {
        request.blend = plan_look(blueprint, source->library, link_other_room(border, index));
        request.blend_side = needs_exit(blueprint, index, border);
    }
    request_exits(source, tale, scenes, index, &request);
    needs_spots(blueprint, index, request.spots);
    if (room_has_board(blueprint, index)) {
        request.library = source->library;
        if (!boards_settle(memory, source, solver, index, &request, &scenes[index], error))
            return false;
        request.board = scenes[index].board;
    }
    scenes[index].scenery = pool_adopt(memory, scenery_make(&request), (GDestroyNotify)scenery_free);
    if (scenes[index].scenery)
        return true;
    const char *fault = scenery_request_fault(&request);
    return blueprint_fault(blueprint, error, LIST_ROOMS, index, "no scene can be made from \"%s\": %s",
                           room->template, fault ? fault : "it has too little space");
}

static GbsScene *add_room(Pool *memory, const Blueprint *blueprint, Story *tale, GbsProject *project,
                          int index, const Scenery *scenery) {
    const Room *room = &blueprint->rooms[index];
    const char *region = story_region_name(tale, room_area(blueprint, index));
    char *name = pool_printf(memory, "%s, %s", story_showable(tale, &room->entry, room->name), region);
    pages_raise_initial(name);
    GbsScene *scene = scenes_add_scenery(project, room->entry.id, name, scenery);
    scene->folder = gbs_keep(project, "%s", region);
    scene->notes = gbs_keep(project, "The room \"%s\" of blueprint.json.", room->entry.id);
    return scene;
}

const RoomScene *scenes_make(Pool *memory, const SceneSource *source, Story *tale, GbsProject *project,
                             cw_error *error) {
    const Blueprint *blueprint = source->blueprint;
    RoomScene *scenes = pool_array(memory, RoomScene, (size_t)blueprint->room_count);
    for (int room = 0; room < blueprint->room_count; room++)
        drawings_make(memory, source, room, &scenes[room]);
    g_autoptr(Pool) searching = pool_new();
    Solver *solver = solver_new(searching);
    /* An interior's way out depends on whether there was room for a door outside. */
    for (int indoors = false; indoors <= true; indoors++)
        for (int room = 0; room < blueprint->room_count; room++)
            if ((blueprint->rooms[room].outside != NONE) == indoors && !scenes[room].drawn &&
                !make_scenery(memory, source, tale, solver, scenes, room, error))
                return NULL;
    for (int room = 0; room < blueprint->room_count; room++)
        scenes[room].scene = add_room(memory, blueprint, tale, project, room, scenes[room].scenery);
    return scenes;
}

const SceneExit *scenes_exit(const RoomScene *scenes, const Blueprint *blueprint, int room, int link) {
    int index = 0;
    while (blueprint->rooms[room].links[index] != link)
        index++;
    return &scenes[room].scenery->exits[index];
}

/* Each takes the next spot of its kind in its room. */
const SceneSpot *scenes_actor_spot(const RoomScene *scenes, const Blueprint *blueprint, int actor) {
    const Actor *actors = blueprint->actors;
    SpotKind kind = scenes_spot_for((ActorKind)actors[actor].kind);
    const SceneSpot *spot = scenes[actors[actor].room].scenery->spots;
    while (spot->kind != kind)
        spot++;
    for (int i = 0; i < actor; i++)
        spot += actors[i].room == actors[actor].room && scenes_spot_for((ActorKind)actors[i].kind) == kind;
    return spot;
}

GbsScene *scenes_add_scenery(GbsProject *project, const char *file, const char *name,
                             const Scenery *scenery) {
    G_STATIC_ASSERT(sizeof *scenery->palettes == sizeof(GbsPalette));
    Picture source = {scenery->width * 8, scenery->height * 8, scenery->shades};
    GbsScene *scene = gbs_add_coloured_scene(project, file, &source, scenery->tile_palettes,
                                             scenery->palettes, scenery->palette_count);
    scene->name = gbs_keep(project, "%s", name);
    gbs_set_motion(scene, &scenery->motion);
    for (int tile = 0; tile < scenery->width * scenery->height; tile++)
        scene->collisions[tile] = scenery->solid[tile] ? GBS_WALL : 0;
    return scene;
}

GbsScene *scenes_add_screen(GbsProject *project, const char *file, const char *name,
                            const TitleScreen *screen) {
    GbsScene *scene = gbs_add_coloured_scene(project, file, &screen->picture, screen->tile_palettes,
                                             screen->palettes, screen->palette_count);
    scene->name = gbs_keep(project, "%s", name);
    return scene;
}
