/* Chooses each room's template and name, and where its edges open. */
#include "generate/scenes/drawings.h"

#include "base/error.h"
#include "blueprint/states.h"
#include "content/template/openings.h"
#include "content/template/pick.h"

enum { RESTING = 1, RESTING_PERCENT = 40 };
enum { OPENING_MARGIN = 3 }; /* cells between an opening and a corner, unless the blueprint says less */

static const Template *find_template(const Library *library, const char *name) {
    const Drawing *drawing = drawings_find(library, name);
    return drawing ? &drawing->template : library_template(library, name);
}

void scenes_forget_template(const Library *library, Room *room) {
    const Template *template = room->template ? find_template(library, room->template) : NULL;
    if (template && room->name && g_str_has_suffix(room->name, template->noun))
        room->name = NULL;
    room->entry.previous = room->template;
    room->template = NULL;
    room->part = 0;
    room->mirrored = false;
}

bool scenes_has_foreign_template(const Library *library, const Blueprint *blueprint, const Room *room) {
    const Template *template = room->template ? library_template(library, room->template) : NULL;
    const Region *look = library_region(library, blueprint->regions[room->region].look);
    return template && look && !template_lists(template, look->name) && !template_lists(template, look->like);
}

/* A region may borrow some templates, but if most are borrowed, its look was changed in vain. */
static void warn_of_idle_looks(const SceneSource *source) {
    Blueprint *blueprint = source->blueprint;
    for (int region = 0; blueprint->complete && region < blueprint->region_count; region++) {
        const Region *look = library_region(source->library, blueprint->regions[region].look);
        int foreign = 0, rooms = 0, own = 0;
        for (const Room *room = blueprint->rooms; room < blueprint->rooms + blueprint->room_count; room++) {
            rooms += room->region == region;
            foreign +=
                room->region == region && scenes_has_foreign_template(source->library, blueprint, room);
        }
        for (int i = 0; i < source->library->template_count; i++)
            own += source->library->templates[i]->region_count > 0 &&
                   g_str_equal(source->library->templates[i]->regions[0], look->like);
        if (own > 0 && 2 * foreign > rooms)
            blueprint_warn(
                blueprint, LIST_REGIONS, region,
                "most of its rooms have templates of another look than %s; reroll it to repaint them",
                look->name);
    }
}

static bool refuse_template(const SceneSource *source, int room, cw_error *error) {
    const Library *library = source->library;
    g_autofree const char **known =
        g_new0(const char *, library->template_count + library->drawing_count + 1);
    for (int i = 0; i < library->template_count + library->drawing_count; i++)
        known[i] = i < library->template_count
                       ? library->templates[i]->name
                       : library->drawings[i - library->template_count]->template.name;
    blueprint_refuse_name("template", source->blueprint->rooms[room].template, known, error);
    return error_prefix(error, "room \"%s\"", room_id(source->blueprint, room));
}

static bool check_given(const SceneSource *source, int index, cw_error *error) {
    Blueprint *blueprint = source->blueprint;
    Room *room = &blueprint->rooms[index];
    const Template *template = find_template(source->library, room->template);
    if (!template)
        return refuse_template(source, index, error);
    bool is_drawn = drawings_find(source->library, room->template) != NULL;
    if (is_drawn ? !drawings_fit(source, index)
                 : room_has_floor_puzzle(blueprint, index) && !template_serves(template, PURPOSE_PUZZLE)) {
        blueprint_warn(blueprint, LIST_ROOMS, index, "it gets another template, as \"%s\" has no %s",
                       room->template, is_drawn ? "space for what is in it" : "floor for its puzzle");
        scenes_forget_template(source->library, room);
    } else if (!is_drawn && !room_has_board(blueprint, index) &&
               (template->width > room->width || template->height > room->height)) {
        room->height = MAX(room->height, template->height);
        room->width = MAX(room->width, template->width);
        room->width += room->width * room->height % 2;
        blueprint_warn(blueprint, LIST_ROOMS, index, "it has grown to [%d, %d], to hold its template",
                       room->width, room->height);
    }
    return true;
}

/* By Template.index. The templates that fit anywhere would be in every game. So each game counts some of ours
 * as used already, though less so than those that it does use. */
static int *count_uses(const SceneSource *source) {
    const Library *library = source->library;
    int *uses = g_new0(int, library->template_count);
    Rng random = rng_stream(blueprint_seed(source->blueprint, ASPECT_MAP), "resting");
    for (int i = 0; i < library->template_count; i++)
        if (library->templates[i]->pack->built_in && rng_percent(&random, RESTING_PERCENT))
            uses[i] = RESTING;
    for (const Room *room = source->blueprint->rooms;
         room < source->blueprint->rooms + source->blueprint->room_count; room++) {
        const char *name = room->template ? room->template : room->entry.previous;
        const Template *template = name ? library_template(library, name) : NULL;
        if (template)
            uses[template->index] = MAX(uses[template->index], RESTING) + (room->template ? 1 : 2);
    }
    return uses;
}

/* A region that has nothing for the room borrows from another; failing that, any room will do. */
static bool choose_template(const SceneSource *source, int index, int *uses, cw_error *error) {
    const Library *library = source->library;
    Blueprint *blueprint = source->blueprint;
    Room *room = &blueprint->rooms[index];
    Rng random = blueprint_stream(blueprint, ASPECT_MAP, &room->entry, "template");
    TemplateQuery query = {plan_look(blueprint, library, index), needs_purpose(source, index), room->width,
                           .height = room->height, .dungeon = room->dungeon != NONE};
    for (int i = 0; i < room->link_count; i++) {
        ExitKind exit = needs_exit(blueprint, index, room_link(blueprint, index, i));
        query.doors += exit == EXIT_DOOR && !link_changes_dungeon(blueprint, room_link(blueprint, index, i));
        query.openings |= room_link(blueprint, index, i)->way == WAY_EDGE ? 1U << exit : 0;
    }
    const Template *template = library_pick(library, &query, uses, &random);
    for (int i = 0; !template && i < 2 * library->all_region_count; i++) {
        query.region = library->all_regions[i % library->all_region_count];
        query.purpose = i < library->all_region_count ? query.purpose : PURPOSE_DEAD_END;
        template = library_pick(library, &query, uses, &random);
    }
    if (!template)
        return error_set(error, "no pack has a template that fits one screen");
    uses[template->index] = MAX(uses[template->index], RESTING + 1);
    room->template = pool_strdup(blueprint->memory, template->name);
    return true;
}

static bool is_taken(const Blueprint *blueprint, int room, const char *name) {
    for (const Room *other = blueprint->rooms; other < blueprint->rooms + blueprint->room_count; other++)
        if (other->region == blueprint->rooms[room].region &&
            other->dungeon == blueprint->rooms[room].dungeon && g_strcmp0(other->name, name) == 0)
            return true;
    return false;
}

/* Among drawings, one of our plans has none of the props that it is named after. */
static const char *noun_of(const SceneSource *source, int room) {
    const Template *template = find_template(source->library, source->blueprint->rooms[room].template);
    const Region *look = plan_look(source->blueprint, source->library, room);
    if (!template->pack->built_in || template->tileset || !drawings_lend_tiles(source->library, look))
        return template->noun;
    return template->dungeon ? "chamber" : look->outdoors ? "yard" : "hall";
}

/* A hint must mean one place, so a second use of a name in a region is told apart by a word. An id such as
 * "shed" or "old_mill" is a name already. */
static void name_room(const SceneSource *source, int index) {
    static const char *const words[] = {"far",     "quiet",  "lonely", "chilly", "forgotten", "draughty",
                                        "sleepy",  "odd",    "old",    "hidden", "winding",   "misty",
                                        "still",   "dim",    "lost",   "narrow", "crooked",   "dusty",
                                        "hushed",  "gloomy", "bare",   "secret", "shady",     "strange",
                                        "distant", "eerie",  "calm",   "wild"};
    Blueprint *blueprint = source->blueprint;
    Room *room = &blueprint->rooms[index];
    bool id_is_name =
        room->part_of == NONE &&
        g_regex_match_simple("^\\p{Latin}{3,14}([ _-]\\p{Latin}{2,12}){0,1}$", room->entry.id, 0, 0);
    const char *noun = id_is_name ? g_strdelimit(pool_strdup(blueprint->memory, room->entry.id), "_-", ' ')
                                  : noun_of(source, index);
    const char *name = pool_strdup(blueprint->memory, noun);
    for (size_t i = 0; is_taken(blueprint, index, name); i++)
        name = i < G_N_ELEMENTS(words) ? pool_printf(blueprint->memory, "%s %s", words[i], noun)
                                       : pool_printf(blueprint->memory, "No. %zu %s", i + 2, noun);
    room->name = name;
}

/* Near a place chosen by chance, where it spares what stands in both rooms. A dungeon's are in the middle. */
static void open_edge(const SceneSource *source, int index) {
    Blueprint *blueprint = source->blueprint;
    Link *link = &blueprint->links[index];
    const Room *from = &blueprint->rooms[link->rooms[0]], *to = &blueprint->rooms[link->rooms[1]];
    ExitKind side = needs_exit(blueprint, link->rooms[0], link);
    int length = side == EXIT_NORTH || side == EXIT_SOUTH ? MIN(from->width, to->width)
                                                          : MIN(from->height, to->height);
    if (link->offset > length - SCENERY_MIN_OFFSET - SCENERY_OPENING)
        blueprint_warn(blueprint, LIST_LINKS, index,
                       "its opening has moved, as the edge is too short for the offset %d", link->offset);
    else if (link->offset != NONE)
        return;
    Rng random = blueprint_stream(blueprint, ASPECT_MAP, &link->entry, "offset");
    link->offset = rng_between(&random, OPENING_MARGIN, length - OPENING_MARGIN - SCENERY_OPENING);
    if (from->dungeon != NONE && to->dungeon != NONE) {
        link->offset = (length - SCENERY_OPENING + 1) / 2;
        return;
    }
    const Template *near = library_template(source->library, from->template),
                   *far = library_template(source->library, to->template);
    if (near && far &&
        length >= (side == EXIT_NORTH || side == EXIT_SOUTH ? MAX(near->width, far->width)
                                                            : MAX(near->height, far->height)))
        link->offset = opening_between(near, far, side, length, link->offset);
}

static bool is_ordinary(Purpose purpose) {
    return purpose == PURPOSE_PATH || purpose == PURPOSE_JUNCTION || purpose == PURPOSE_MAZE ||
           purpose == PURPOSE_DEAD_END || purpose == PURPOSE_ARENA;
}

bool scenes_choose_templates(const SceneSource *source, cw_error *error) {
    Blueprint *blueprint = source->blueprint;
    for (int room = 0; room < blueprint->room_count; room++)
        if (blueprint->rooms[room].template && !check_given(source, room, error))
            return false;
    warn_of_idle_looks(source);
    drawings_choose(source);
    g_autofree int *uses = count_uses(source);
    /* Rooms with a part to play choose first, and so get the templates and names made for it. */
    for (int ordinary = false; ordinary <= true; ordinary++)
        for (int index = 0; index < blueprint->room_count; index++) {
            const Room *room = &blueprint->rooms[index];
            if ((room->template && room->name) || is_ordinary(needs_purpose(source, index)) != ordinary)
                continue;
            if (!room->template && !choose_template(source, index, uses, error))
                return false;
            if (!room->name)
                name_room(source, index);
        }
    for (int link = 0; link < blueprint->link_count; link++)
        if (blueprint->links[link].way == WAY_EDGE)
            open_edge(source, link);
    return true;
}
