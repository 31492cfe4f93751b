#include "generate/scenes/drawings.h"

/* Later copies of a drawing do without its talkers, who would only repeat themselves. */
enum { SCRIPTED_COPIES = 2 };

const Drawing *drawings_find(const Library *library, const char *name) {
    for (int i = 0; name && i < library->drawing_count; i++)
        if (g_ascii_strcasecmp(library->drawings[i]->template.name, name) == 0)
            return library->drawings[i];
    return NULL;
}

bool drawings_serve(const Drawing *drawing, const Region *region) {
    return template_lists(&drawing->template, region->name);
}

bool drawings_are_mixed_in(const Library *library, const Region *region) {
    for (int i = 0; i < library->template_count; i++)
        if (!(library->alone && library->templates[i]->pack->built_in) &&
            !template_lists(library->templates[i], "any") &&
            template_lists(library->templates[i], region->name))
            return true;
    return false;
}

static bool has_drawings(const Library *library, const Region *region) {
    bool drawn = false;
    for (int i = 0; i < library->drawing_count; i++)
        drawn |= drawings_serve(library->drawings[i], region);
    return drawn;
}

bool drawings_are_all(const Library *library, const Region *region) {
    return has_drawings(library, region) && region->tileset->built_in &&
           !drawings_are_mixed_in(library, region);
}

bool drawings_lend_tiles(const Library *library, const Region *region) {
    return has_drawings(library, region) && !region->tileset->built_in;
}

bool drawings_lack_floor(const Library *library, const Region *region) {
    for (int i = 0; i < library->drawing_count; i++)
        for (int part = 0;
             drawings_serve(library->drawings[i], region) && part < library->drawings[i]->part_count; part++)
            if (library->drawings[i]->parts[part].fits_puzzle)
                return false;
    return drawings_are_all(library, region);
}

static ExitWish wish_for(const SceneSource *source, int room, int index) {
    const Link *link = &source->blueprint->links[index];
    ExitKind planned = needs_exit(source->blueprint, room, link);
    ExitKind portal = link->rooms[0] == room ? EXIT_DOWN : EXIT_UP;
    return (ExitWish){link->portal || link->way == WAY_STAIRS ? portal : planned,
                      link->way == WAY_STAIRS ? EXIT_DOWN : planned,
                      progression_has_barrier(source->progression, source->blueprint, index, room),
                      link->tag ? link->tag : ""};
}

DrawingRequest drawings_request(const SceneSource *source, int index) {
    const Blueprint *blueprint = source->blueprint;
    const Room *room = &blueprint->rooms[index];
    DrawingRequest request = {.exit_count = room->link_count,
                              .puzzle = room_has_floor_puzzle(blueprint, index),
                              .exact = source->exact,
                              .seed = blueprint_stream(blueprint, ASPECT_MAP, &room->entry, "drawing").state,
                              .tileset = plan_look(blueprint, source->library, index)->tileset};
    needs_spots(blueprint, index, request.spots);
    for (int i = 0; i < room->link_count; i++)
        request.exits[i] = wish_for(source, index, room->links[i]);
    return request;
}

void drawings_make(Pool *memory, const SceneSource *source, int index, RoomScene *made) {
    const Room *room = &source->blueprint->rooms[index];
    const Drawing *drawing = drawings_find(source->library, room->template);
    if (!drawing || room->part >= drawing->part_count || room_has_board(source->blueprint, index))
        return;
    DrawingRequest request = drawings_request(source, index);
    Invocation invocation = {0};
    if (drawing_invoke((Pose){drawing, &drawing->parts[room->part], room->mirrored}, &request, &invocation))
        *made = (RoomScene){pool_adopt(memory, invocation.scenery, (GDestroyNotify)scenery_free),
                            &drawing->template, .drawn = pool_copy(memory, &invocation, sizeof invocation)};
}

bool drawings_fit(const SceneSource *source, int room) {
    g_autoptr(Pool) memory = pool_new();
    RoomScene made = {0};
    drawings_make(memory, source, room, &made);
    return made.drawn != NULL;
}

static bool leaves_by_portal(const Blueprint *blueprint, const RoomScene *scenes, int room, int index) {
    const Link *link = &blueprint->links[index];
    int other = link_other_room(link, room);
    if (!scenes[other].drawn || link->way != WAY_EDGE)
        return false;
    ExitKind kind = scenes_exit(scenes, blueprint, other, index)->kind;
    return kind > EXIT_WEST && !(kind == EXIT_DOOR && needs_exit(blueprint, other, link) == EXIT_NORTH);
}

bool drawings_want_stairs(const Blueprint *blueprint, const RoomScene *scenes, int room, int link) {
    int portals = room_portal_count(blueprint, room);
    for (int i = 0; i < blueprint->rooms[room].link_count; i++)
        portals += leaves_by_portal(blueprint, scenes, room, blueprint->rooms[room].links[i]);
    return portals <= SCENERY_EXTRA_PORTALS && leaves_by_portal(blueprint, scenes, room, link);
}

/* The villain cannot also be at home, nor can the mentor stand beside a double. */
static Invocation without_leads(const Blueprint *blueprint, int room, Invocation made) {
    const Drawing *drawing = made.pose.drawing;
    for (int i = 0; i < drawing->resident_count; i++)
        if (g_strcmp0(drawing->residents[i].sprite, blueprint->leads[LEAD_VILLAIN].role.sprite) == 0 ||
            (room == blueprint->start &&
             g_strcmp0(drawing->residents[i].sprite, blueprint->leads[LEAD_MENTOR].role.sprite) == 0))
            made.present &= ~(1U << i);
    return made;
}

int drawings_add_residents(const Blueprint *blueprint, const RoomScene *scenes, GbsProject *project) {
    int own_variables = project->variable_count;
    g_autoptr(GHashTable) assets = g_hash_table_new(NULL, NULL), copies = g_hash_table_new(NULL, NULL);
    for (const RoomScene *room = scenes; room < scenes + blueprint->room_count; room++) {
        if (!room->drawn)
            continue;
        int count = GPOINTER_TO_INT(g_hash_table_lookup(copies, room->template));
        Invocation made = without_leads(blueprint, (int)(room - scenes), *room->drawn);
        count +=
            residents_add(&made, room->scene, !blueprint->silent_imports && count < SCRIPTED_COPIES, assets);
        g_hash_table_insert(copies, (void *)room->template, GINT_TO_POINTER(count));
    }
    if (blueprint->silent_imports)
        project->notes = gbs_keep(
            project,
            "%s The imported scenes' scripts are left out: with them, this game could not be proved.",
            project->notes);
    return project->variable_count - own_variables;
}
