/* How many dungeons an invented quest has, and where. They are added to a finished map: each lies behind the
 * room where a key was, and has its own part of the grid to the east. */
#include "generate/plan/dungeons.h"

#include "blueprint/states.h"
#include "generate/plan/choice.h"
#include "generate/plan/plan.h"

enum { GAIN_APART = 6, COST_TOWN = 100, COST_SAME_REGION = 30, COST_PORTAL = 200, LUCK = 9 };

static const struct {
    int least, most;
    int first_size, growth; /* in rooms; each may have one or two more */
} USUAL[] = {[SIZE_SMALL] = {1, 1, 6, 0}, [SIZE_MEDIUM] = {2, 3, 6, 1}, [SIZE_LARGE] = {3, 4, 7, 1}};

/* The first key comes soon and easily, and trials hold the last ones. */
static bool may_be_prize(const Blueprint *blueprint, const cw_settings *settings, int keys, int key) {
    for (int i = 0; i < blueprint->challenge_count; i++)
        if (blueprint->challenges[i].key == key)
            return false;
    return key > 0 && key < keys - settings_trial_count(settings) &&
           (key >= blueprint->key_count || !blueprint->keys[key].used_up);
}

static bool would_be_in_our_art(const Library *library) {
    for (int i = 0; library->alone && i < library->region_count; i++)
        if (library->regions[i]->dungeon && !library->regions[i]->dungeon->built_in)
            return false;
    return library->alone;
}

/* A blueprint that lists its keys or challenges gets no more, nor do packs alone that have no art for one. */
static int count_wanted(const Blueprint *blueprint, const Library *library, WorldSize size, Rng *random) {
    int usual = rng_between(random, USUAL[size].least, USUAL[size].most);
    if (blueprint->listed[LIST_DUNGEONS])
        return blueprint->dungeon_count;
    return blueprint->listed[LIST_KEYS] || blueprint->listed[LIST_CHALLENGES] || would_be_in_our_art(library)
               ? 0
               : usual;
}

DungeonShare dungeons_share(const Blueprint *blueprint, const cw_settings *settings, const Library *library,
                            WorldSize size, int keys, int spare_rooms) {
    Rng random = rng_stream(blueprint_seed(blueprint, ASPECT_MAP), "dungeons");
    int prizes = 0, wanted = count_wanted(blueprint, library, size, &random);
    for (int key = 0; key < keys; key++)
        prizes += may_be_prize(blueprint, settings, keys, key);
    /* Beyond the least for the size, one key is left for a riddle. */
    if (!blueprint->listed[LIST_DUNGEONS])
        wanted = MIN(wanted, MAX(USUAL[size].least, prizes - 1));
    DungeonShare share = {.count = MIN(MIN(wanted, prizes), spare_rooms / DUNGEON_LEAST_ROOMS)};
    for (int i = 0; i < share.count; i++) {
        int rooms = USUAL[size].first_size + USUAL[size].growth * i + rng_between(&random, 0, 2);
        share.rooms += share.sizes[i] = MIN(rooms, DUNGEON_MOST_ROOMS);
    }
    for (; share.rooms > spare_rooms; share.rooms--) {
        Choice largest = NO_CHOICE;
        for (int i = 0; i < share.count; i++)
            choice_offer(&largest, i, share.sizes[i]);
        share.sizes[largest.index]--;
    }
    return share;
}

static int score_prize(const Blueprint *blueprint, const Library *library, const bool *chosen, int key) {
    int room = blueprint->keys[key].room;
    int score = choice_luck(blueprint_seed(blueprint, ASPECT_MAP), room_id(blueprint, room), LUCK) -
                (plan_look(blueprint, library, room)->town ? COST_TOWN : 0) -
                COST_PORTAL * room_portal_count(blueprint, room) +
                (chosen[key - 1] || chosen[key + 1] ? 0 : GAIN_APART);
    for (int other = 0; other < blueprint->key_count; other++)
        if (chosen[other] &&
            blueprint->rooms[blueprint->keys[other].room].region == blueprint->rooms[room].region)
            score -= COST_SAME_REGION;
    return score;
}

/* Returns the first room. */
static int add_rooms(Blueprint *blueprint, int dungeon, const DungeonGraph *graph, int approach) {
    int first = blueprint->room_count, east = G_MININT, west = 0;
    for (const Room *room = blueprint->rooms; room < blueprint->rooms + first; room++)
        east = MAX(east, room->x);
    for (int i = 0; i < graph->room_count; i++)
        west = MIN(west, graph->rooms[i].x);
    for (int i = 0; i < graph->room_count; i++) {
        int index =
            blueprint_add(blueprint, LIST_ROOMS, "%.40s-%d", blueprint->dungeons[dungeon].entry.id, i + 1);
        Room *room = &blueprint->rooms[index];
        room->region = blueprint->rooms[approach].region;
        room->dungeon = dungeon;
        room->has_switch = graph->rooms[i].content == CONTENT_SWITCH;
        room->x = east + 2 - west + graph->rooms[i].x;
        room->y = blueprint->rooms[approach].y + graph->rooms[i].y;
    }
    blueprint->rooms[first].outside = approach;
    return blueprint->dungeons[dungeon].entrance = first;
}

/* Returns their kind. */
static int add_small_keys(Blueprint *blueprint, int dungeon, const DungeonGraph *graph, int first_room) {
    const char *id = blueprint->dungeons[dungeon].entry.id;
    int kind = blueprint->key_count;
    for (int i = 0; i < graph->room_count; i++) {
        if (graph->rooms[i].content != CONTENT_KEY)
            continue;
        int index = blueprint_add(blueprint, LIST_KEYS, "%.40s-key-%d", id, blueprint->key_count - kind + 1);
        Key *key = &blueprint->keys[index];
        key->kind = pool_printf(blueprint->memory, "%.40s-key", id);
        key->first = kind;
        key->used_up = true;
        key->in = key->room = first_room + i;
    }
    return kind;
}

static void add_dungeon(Blueprint *blueprint, const Library *library, int dungeon, int size, int prize) {
    Rng random = blueprint_stream(blueprint, ASPECT_MAP, &blueprint->dungeons[dungeon].entry, "graph");
    DungeonGraph graph =
        dungeon_graph_invent(&random, size, blueprint->room_count + size <= MOST_SMALL_ROOMS);
    int approach = blueprint->keys[prize].room, first = add_rooms(blueprint, dungeon, &graph, approach);
    int small_key = add_small_keys(blueprint, dungeon, &graph, first);
    int way_in = blueprint_add_link(blueprint, approach, first);
    /* A town's doors are those of houses. */
    blueprint->links[way_in].way = plan_look(blueprint, library, approach)->town ? WAY_STAIRS : WAY_DOOR;
    for (const DungeonDoor *door = graph.doors; door < graph.doors + graph.door_count; door++) {
        int index = blueprint_add_link(blueprint, first + door->rooms[0], first + door->rooms[1]);
        Link *link = &blueprint->links[index];
        link->way = WAY_EDGE;
        link->needs = door->kind == DOOR_LOCKED ? small_key : NONE;
        link->open_while = door->kind == DOOR_WHILE_ON    ? STATE_ON
                           : door->kind == DOOR_WHILE_OFF ? STATE_OFF
                                                          : NONE;
    }
    blueprint->keys[prize].in = blueprint->keys[prize].room = first + size - 1;
    int boss = blueprint_add(blueprint, LIST_CHALLENGES, "%.40s-boss", blueprint->dungeons[dungeon].entry.id);
    blueprint->challenges[boss].kind = BOSS_KIND;
    blueprint->challenges[boss].key = prize;
}

void dungeons_invent(Blueprint *blueprint, const cw_settings *settings, const Library *library,
                     const DungeonShare *share) {
    bool chosen[BLUEPRINT_MOST_KEYS + 1] = {0};
    int keys = blueprint->key_count;
    for (int i = 0; i < share->count; i++) {
        Choice best = NO_CHOICE;
        for (int key = 0; key < keys; key++)
            if (!chosen[key] && may_be_prize(blueprint, settings, keys, key))
                choice_offer(&best, key, score_prize(blueprint, library, chosen, key));
        chosen[best.index] = true;
    }
    for (int key = 0, dungeon = 0; key < keys; key++) {
        if (!chosen[key])
            continue;
        if (dungeon == blueprint->dungeon_count)
            blueprint_add(blueprint, LIST_DUNGEONS, "dungeon-%d", dungeon + 1);
        add_dungeon(blueprint, library, dungeon, share->sizes[dungeon], key);
        dungeon++;
    }
    blueprint_connect(blueprint);
}
