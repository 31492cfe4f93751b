/* The Start menu's Map. Each page is a scene whose picture has all its rooms, and an actor lies over each
 * room: a blank until it has been seen, the hero, or the goal's flag.
 *
 * The proof skips what only sets an actor's frame, so the flags of what has been seen cost it nothing. For
 * the same reason, a page can be turned to once the gate before it is open: the proof has that flag anyway.
 * And the menu does not choose the page, which would put its number in every state. It enters the room again,
 * and the room opens its own page. */
#include "generate/scripts/goals.h"

#include "content/map/picture.h"

enum { FLAGS_IN_A_VARIABLE = 8 };

typedef struct {
    const char *page, *slot;
} PlaceVariables;

typedef struct {
    const ScriptWriter *writer;
    MapPages map;
    GbsScene **scenes;  /* by page */
    const char **gates; /* by page: the flag of the last gate before it, or NULL */
    PlaceVariables here, goal;
    const char *wanted, **seen;
    int *seen_bits; /* by room */
} MapScreen;

static void set_place(const MapScreen *screen, GbsScript *script, PlaceVariables place, int room) {
    gbs_set(script, place.page, screen->map.homes[room].page);
    gbs_set(script, place.slot, screen->map.homes[room].slot);
}

static GbsScript *if_place(const MapScreen *screen, GbsScript *script, PlaceVariables place, int room) {
    script = gbs_then(gbs_if_value(script, place.page, "==", screen->map.homes[room].page));
    return gbs_then(gbs_if_value(script, place.slot, "==", screen->map.homes[room].slot));
}

static GbsEvent *if_seen(const MapScreen *screen, GbsScript *script, int room) {
    int bit = screen->seen_bits[room];
    return gbs_if_flag(script, screen->seen[bit / FLAGS_IN_A_VARIABLE], bit % FLAGS_IN_A_VARIABLE);
}

static void show_page(const MapScreen *screen, GbsScript *script, int page) {
    gbs_put_int(gbs_switch_scene(script, screen->scenes[page], 0, 1, GBS_DOWN), "fadeSpeed", 1);
}

static void pop_scene(GbsScript *script) {
    gbs_put_int(gbs_add(script, GBS_SCENE_POP_STATE), "fadeSpeed", 1);
}

static void open_on_request(const MapScreen *screen, int room) {
    GbsScript *script = gbs_then(
        gbs_label(gbs_if_true(screen->writer->scenes[room].scene->script, screen->wanted), "Open the map"));
    gbs_change(script, GBS_SET_FALSE, screen->wanted);
    gbs_add(script, GBS_SCENE_PUSH_STATE);
    show_page(screen, script, screen->map.homes[room].page);
}

static void note_visits(MapScreen *screen) {
    const ScriptWriter *writer = screen->writer;
    for (int room = 0, bit = 0, count = 0; room < writer->blueprint->room_count; room++) {
        GbsScript *script = gbs_group(writer->scenes[room].scene->script, "This place on the map");
        set_place(screen, script, screen->here, room);
        if (room_is_interior(&writer->blueprint->rooms[room]))
            continue;
        if (bit % FLAGS_IN_A_VARIABLE == 0) {
            screen->seen[count] = variables_add(writer->project, "Map: places seen %d", count + 1);
            count++;
        }
        gbs_flags(script, GBS_ADD_FLAGS, screen->seen[count - 1], 1U << bit % FLAGS_IN_A_VARIABLE);
        screen->seen_bits[room] = bit++;
    }
}

/* Only a gate that every way to the room passes is sure to be open when the player is there. */
static const char *gate_before(const ScriptWriter *writer, int room) {
    for (int link; (link = writer->progression->rooms[room].entered_by) != NONE;) {
        room = link_other_room(&writer->blueprint->links[link], room);
        const bool *barrier = writer->progression->links[link].barrier;
        if (writer->blueprint->links[link].needs != NONE && barrier[0] != barrier[1])
            return writer->variables->opened[link];
    }
    return NULL;
}

static void add_marker(const MapScreen *screen, int page, const StoryThing *marker, int room) {
    TilePoint at = {0};
    map_room_tile(&screen->map.pages[page], &screen->writer->blueprint->rooms[room], &at.x, &at.y);
    GbsActor *actor = kit_actor(screen->writer, screen->scenes[page], marker, (TilePoint){at.x, at.y + 1});
    GbsScript *script = actor->start_script;
    actor->animate = false;
    gbs_set_frame(gbs_then(if_seen(screen, script, room)), actor->id, MAP_SEEN);
    GbsEvent *goal_seen = if_seen(screen, if_place(screen, script, screen->goal, room), room);
    gbs_set_frame(gbs_then(goal_seen), actor->id, MAP_GOAL_SEEN);
    gbs_set_frame(gbs_else(goal_seen), actor->id, MAP_GOAL_UNSEEN);
    gbs_set_frame(if_place(screen, script, screen->here, room), actor->id, MAP_HERE);
}

/* To the nearest page that way whose gate is open. */
static void turn_page(const MapScreen *screen, GbsScript *script, int from, int step) {
    const char *tried = NULL;
    for (int page = from + step; page >= 0 && page < screen->map.page_count; page += step) {
        const char *gate = screen->gates[page];
        if (!gate || gate == screen->gates[from]) {
            show_page(screen, script, page);
            return;
        }
        if (gate != tried)
            show_page(screen, gbs_then(gbs_if_true(script, gate)), page);
        tried = gate;
    }
}

static void write_page(const MapScreen *screen, int page) {
    GbsScript *script = screen->scenes[page]->script;
    gbs_actor(script, GBS_ACTOR_HIDE, GBS_PLAYER);
    GbsScript *loop = gbs_loop(script);
    gbs_input(loop, GBS_AWAIT_INPUT, GBS_BUTTON_LEFT | GBS_BUTTON_RIGHT | GBS_BUTTON_B | GBS_BUTTON_START);
    pop_scene(gbs_then(gbs_input(loop, GBS_IF_INPUT, GBS_BUTTON_B | GBS_BUTTON_START)));
    if (screen->map.turns && page > 0)
        turn_page(screen, gbs_then(gbs_input(loop, GBS_IF_INPUT, GBS_BUTTON_LEFT)), page, -1);
    if (screen->map.turns && page + 1 < screen->map.page_count)
        turn_page(screen, gbs_then(gbs_input(loop, GBS_IF_INPUT, GBS_BUTTON_RIGHT)), page, 1);
}

static void add_pages(const MapScreen *screen) {
    const ScriptWriter *writer = screen->writer;
    MapArtist artist = map_artist_new(writer->memory);
    StoryThing marker = map_marker(&artist, writer->cast->premise->hero);
    for (int index = 0; index < screen->map.page_count; index++) {
        const MapPage *page = &screen->map.pages[index];
        const char *heading = story_region_name(writer->cast->tale, kit_region(writer, page->rooms[0]));
        TitleScreen picture = map_draw_page(&artist, writer->blueprint, &screen->map, index, heading,
                                            kit_look(writer, page->rooms[0]));
        screen->scenes[index] =
            scenes_add_screen(writer->project, pool_printf(writer->memory, "map-%d", index + 1),
                              pool_printf(writer->memory, "Map %d", index + 1), &picture);
        screen->scenes[index]->folder = "Map";
        screen->gates[index] = gate_before(writer, page->rooms[0]);
        for (int slot = 0; slot < page->room_count; slot++)
            add_marker(screen, index, &marker, page->rooms[slot]);
    }
    for (int index = 0; index < screen->map.page_count; index++)
        write_page(screen, index);
}

void map_screen_write(const ScriptWriter *writer, const Goals *goals, GbsScript *script) {
    MapScreen screen = {writer, .map = map_pages_new(writer->memory, writer->blueprint, writer->progression)};
    if (screen.map.page_count > G_MAXUINT8) {
        gbs_say(script, "This land is too\nlarge to map.");
        return;
    }
    screen.scenes = pool_array(writer->memory, GbsScene *, (size_t)screen.map.page_count);
    screen.gates = pool_array(writer->memory, const char *, (size_t)screen.map.page_count);
    screen.seen = pool_array(writer->memory, const char *, (size_t)writer->blueprint->room_count);
    screen.seen_bits = pool_array(writer->memory, int, (size_t)writer->blueprint->room_count);
    screen.here.page = variables_add(writer->project, "Map: page");
    screen.here.slot = variables_add(writer->project, "Map: place");
    screen.goal.page = variables_add(writer->project, "Map: goal's page");
    screen.goal.slot = variables_add(writer->project, "Map: goal's place");
    note_visits(&screen);
    add_pages(&screen);
    screen.wanted = variables_add(writer->project, "Map: asked for");
    for (int room = 0; room < writer->blueprint->room_count; room++)
        open_on_request(&screen, room);
    GbsScript *marking = gbs_group(script, "Mark the first goal that is not done");
    for (int i = goals->count - 1; i >= 0; i--)
        set_place(&screen, goals_if_pending(&goals->items[i], marking), screen.goal, goals->items[i].room);
    gbs_change(script, GBS_SET_TRUE, screen.wanted);
    gbs_add(script, GBS_SCENE_PUSH_STATE);
    pop_scene(script);
}
