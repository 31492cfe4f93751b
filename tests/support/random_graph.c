#include "support/random_graph.h"

#include "base/error.h"
#include "gbs/model/event.h"
#include "gbs/model/walk.h"

typedef enum { TREE, CHAIN, STAR, GRID, TANGLE, FORMS } Form;

enum { MOST_KEYS = 12 };

typedef struct {
    Rng random;
    json_t *links, *keys;
    int zones[BLUEPRINT_MOST_ROOMS]; /* the first room of the part between gates that a room is in */
    int lasting;                     /* keys that are not used up */
} Maker;

static json_t *name_of(int room) {
    return json_sprintf("r%d", room);
}

static json_t *add_link(Maker *maker, int from, int to, bool one_way) {
    if (!one_way && rng_percent(&maker->random, 30)) {
        int first = from;
        from = to, to = first;
    }
    json_t *link = json_pack("{soso}", "from", name_of(from), "to", name_of(to));
    if (one_way)
        json_object_set_new(link, "one_way", json_true());
    json_array_append_new(maker->links, link);
    return link;
}

/* A small key lies in the zone before its gate, so that there is always one to spare. */
static void add_gate(Maker *maker, json_t *link, int parent, int room) {
    bool small = rng_percent(&maker->random, 40);
    int in = rng_between(&maker->random, 0, room - 1);
    while (small && maker->zones[in] != maker->zones[parent])
        in = (in + 1) % room;
    json_t *id = small ? json_string("small") : json_sprintf("k%d", maker->lasting++);
    json_array_append_new(maker->keys, json_pack("{sOsosb}", "id", id, "in", name_of(in), "used_up", small));
    json_object_set_new(link, "needs", id);
    maker->zones[room] = room;
}

static int choose_parent(Maker *maker, Form form, int room, int width) {
    switch (form) {
    case CHAIN:
        return room - 1;
    case STAR:
        return rng_between(&maker->random, 0, MIN(room - 1, 2));
    case GRID:
        return room < width || (room % width && rng_percent(&maker->random, 50)) ? room - 1 : room - width;
    default:
        return rng_between(&maker->random, form == TREE ? MAX(0, room - 6) : 0, room - 1);
    }
}

/* Between zones, a link is gated or else leads one way back to the first zone. */
static void add_loop(Maker *maker, int from, int to) {
    if (from == to || to < 0)
        return;
    if (maker->zones[from] == maker->zones[to])
        add_link(maker, from, to, rng_percent(&maker->random, 20));
    else if (maker->zones[to] == 0)
        add_link(maker, from, to, true);
    else if (maker->lasting > 0 && rng_percent(&maker->random, 10))
        json_object_set_new(add_link(maker, from, to, false), "needs",
                            json_sprintf("k%d", rng_between(&maker->random, 0, maker->lasting - 1)));
}

json_t *random_graph(uint64_t seed, int rooms) {
    Maker maker = {rng_stream(seed, "graph"), json_array(), .keys = json_array()};
    Form form = (Form)(seed % FORMS);
    int width = 2, gates = rng_between(&maker.random, 0, MIN(MOST_KEYS, 1 + rooms / 3));
    while (width * width < rooms)
        width++;
    json_t *names = json_pack("[{so}]", "id", name_of(0));
    for (int room = 1; room < rooms; room++) {
        int parent = choose_parent(&maker, form, room, width);
        bool is_gated = rng_between(&maker.random, 1, rooms - room) <= gates;
        bool is_two_ways = !is_gated && rng_percent(&maker.random, 3);
        json_array_append_new(names, json_pack("{so}", "id", name_of(room)));
        json_t *link = add_link(&maker, parent, room, is_two_ways);
        maker.zones[room] = maker.zones[parent];
        gates -= is_gated;
        if (is_gated)
            add_gate(&maker, link, parent, room);
        if (is_two_ways)
            add_link(&maker, room, parent, true);
        if (form == GRID && room % width && rng_percent(&maker.random, 40))
            add_loop(&maker, room, parent == room - 1 ? room - width : room - 1);
        else if (form != GRID && rng_percent(&maker.random, form == TANGLE ? 60 : 8))
            add_loop(&maker, room, rng_between(&maker.random, 0, room - 1));
    }
    return json_pack("{sIsososososo}", "seed", (json_int_t)seed, "rooms", names, "links", maker.links, "keys",
                     maker.keys, "start", name_of(0), "goal", name_of(rooms - 1));
}

typedef struct {
    const GbsScene *target;
    const char *gate; /* the variable that it tests */
} Exit;

static bool read_exit(const GbsPlace *place, void *data) {
    Exit *exit = data;
    const GbsProject *project = place->event->project;
    if (place->event->command == GBS_SWITCH_SCENE)
        exit->target = gbs_find_scene(project, gbs_string(place->event, "sceneId"));
    const char *variable =
        place->event->command == GBS_IF_TRUE ? gbs_variable(place->event, "variable") : NULL;
    if (variable && strstr(gbs_variable_name(project, variable), "Passed "))
        exit->gate = variable;
    return true;
}

/* The number in the scene's notes: a passage of r7 is "r7-passage". */
static int room_of(const GbsScene *scene) {
    return (int)g_ascii_strtoll(strchr(scene->notes, '"') + 2, NULL, 10);
}

static void tally(json_t *counts, const char *what, int from, int to, int change) {
    g_autofree char *key = g_strdup_printf("%s from r%d to r%d", what, from, to);
    json_int_t count = json_integer_value(json_object_get(counts, key)) + change;
    json_object_del(counts, key);
    if (count)
        json_object_set_new(counts, key, json_integer(count));
}

bool random_graph_is_kept(json_t *graph, const Game *game, cw_error *error) {
    g_autoptr(json_t) counts = json_object();
    g_autoptr(GHashTable) gates = g_hash_table_new(g_str_hash, g_str_equal);
    for (int room = 0; room < game->blueprint->room_count; room++) {
        const GbsScene *scene = game->scenes[room].scene;
        for (int k = 0; k < scene->trigger_count; k++) {
            Exit exit = {0};
            gbs_walk_script(&(GbsPlace){0}, scene->triggers[k]->script, read_exit, &exit);
            int from = room_of(scene), to = exit.target ? room_of(exit.target) : from;
            if (from != to)
                tally(counts, "a way", from, to, 1);
            if (exit.gate && g_hash_table_add(gates, (char *)exit.gate))
                tally(counts, "a gate", MIN(from, to), MAX(from, to), 1);
        }
    }
    size_t index = 0;
    json_t *link = NULL;
    json_array_foreach(json_object_get(graph, "links"), index, link) {
        int from = (int)g_ascii_strtoll(json_string_value(json_object_get(link, "from")) + 1, NULL, 10);
        int to = (int)g_ascii_strtoll(json_string_value(json_object_get(link, "to")) + 1, NULL, 10);
        tally(counts, "a way", from, to, -1);
        tally(counts, "a way", to, from, -!json_object_get(link, "one_way"));
        tally(counts, "a gate", MIN(from, to), MAX(from, to), -!!json_object_get(link, "needs"));
    }
    const char *wrong = json_object_iter_key(json_object_iter(counts));
    return !wrong || error_set(error, "%s is %s", wrong,
                               json_integer_value(json_object_get(counts, wrong)) > 0 ? "extra" : "missing");
}
