#include "generate/output/output.h"

#include "blueprint/actors.h"
#include "blueprint/states.h"
#include "mechanics/script/board_script.h"
#include "report/map.h"

typedef struct {
    Pool *memory;
    const Game *game;
    MapMark *marks;
    int count;
} Marker;

static void mark(Marker *marker, int room, TilePoint at, MapMarkKind kind, const char *label) {
    *pool_append(marker->memory, marker->marks, marker->count) =
        (MapMark){marker->game->scenes[room].scene, at.x, at.y, kind, label};
}

/* A room's actors take their spots first. A clue may come before the challenge or after, which is near
 * enough. */
static TilePoint prize_point(const Game *game, const Challenge *challenge) {
    const Board *board = game->scenes[challenge->room].board;
    if (board)
        return (TilePoint){board_tile_x(board->prize), board_tile_y(board->prize)};
    SpotKind kind = challenge->needs->prize || challenge_is_last(challenge) ? SPOT_KEY : SPOT_HOST;
    const Scenery *scenery = game->scenes[challenge->room].scenery;
    int spot = scenery->spot_count - 1;
    while (scenery->spots[spot].kind != kind)
        spot--;
    return scenery->spots[spot].at;
}

static void mark_quest(Marker *marker) {
    const Game *game = marker->game;
    const Blueprint *blueprint = game->blueprint;
    mark(marker, blueprint->start, game->scenes[blueprint->start].scenery->start, MAP_START, "Start");
    /* A switch takes its room's first spot. */
    for (int room = 0; room < blueprint->room_count; room++)
        if (blueprint->rooms[room].has_switch)
            mark(marker, room, game->scenes[room].scenery->spots[0].at, MAP_NOTE, "switch");
    for (int i = 0; i < blueprint->challenge_count; i++) {
        const Challenge *challenge = &blueprint->challenges[i];
        if (challenge_is_last(challenge))
            mark(marker, challenge->room, prize_point(game, challenge), MAP_GOAL,
                 game->cast->premise->macguffin->name);
        else if (challenge->key != NONE)
            mark(marker, challenge->room, prize_point(game, challenge), MAP_KEY,
                 pool_printf(marker->memory, "%d %s", blueprint->keys[challenge->key].first + 1,
                             game->cast->keys[challenge->key].item->name));
    }
}

static void mark_locks(Marker *marker) {
    const Game *game = marker->game;
    for (int i = 0; i < game->blueprint->link_count; i++) {
        const Link *link = &game->blueprint->links[i];
        int room =
            link->shortcut ? link->rooms[0] : progression_near_room(game->progression, game->blueprint, i);
        const SceneExit *exit = scenes_exit(game->scenes, game->blueprint, room, i);
        if (link->needs != NONE)
            mark(marker, room, exit->gate, game->progression->links[i].on_route ? MAP_GATE : MAP_NOTE,
                 pool_printf(marker->memory, "%d %s", link->needs + 1,
                             game->cast->keys[link->needs].gate->name));
        else if (link->open_while != NONE)
            mark(marker, room, exit->gate, MAP_NOTE, link->open_while == STATE_ON ? "while on" : "while off");
        else if (link->shortcut)
            mark(marker, room, exit->gate, MAP_NOTE, "shortcut");
    }
}

static MapEnd exit_end(const Game *game, int link, int end) {
    int room = game->blueprint->links[link].rooms[end];
    TileRect area = scenes_exit(game->scenes, game->blueprint, room, link)->trigger;
    return (MapEnd){game->scenes[room].scene, area.x * 8 + area.width * 4, area.y * 8 + area.height * 4};
}

static MapEnd actor_end(const Game *game, int actor) {
    TilePoint at = scenes_actor_spot(game->scenes, game->blueprint, actor)->at;
    return (MapEnd){game->scenes[game->blueprint->actors[actor].room].scene, at.x * 8 + 8, at.y * 8};
}

/* The scripts also move the player after a knock-out or a cutscene, which are no ways through the world. */
static void list_links(Pool *memory, const Game *game, MapOptions *options) {
    const Blueprint *blueprint = game->blueprint;
    MapLink *links = NULL;
    for (int i = 0; i < blueprint->link_count; i++)
        *pool_append(memory, links, options->link_count) =
            (MapLink){exit_end(game, i, 0), exit_end(game, i, 1), blueprint->links[i].one_way};
    int tunnel = actors_next(blueprint, ACTOR_TUNNEL, NONE, NONE);
    int far_end = tunnel == NONE ? NONE : actors_next(blueprint, ACTOR_TUNNEL, NONE, tunnel);
    if (far_end != NONE)
        *pool_append(memory, links, options->link_count) =
            (MapLink){actor_end(game, tunnel), actor_end(game, far_end), false};
    options->links = links;
}

Image output_map(Pool *memory, const Game *game) {
    Marker marker = {.memory = memory, .game = game};
    mark_quest(&marker);
    mark_locks(&marker);
    bool *hidden = pool_array(memory, bool, (size_t)game->project->scene_count);
    memset(hidden, true, (size_t)game->project->scene_count);
    for (int room = 0; room < game->blueprint->room_count; room++)
        hidden[game->scenes[room].scene->index] = false;
    MapOptions options = {.marks = marker.marks, .mark_count = marker.count, .hidden = hidden};
    list_links(memory, game, &options);
    return map_draw(memory, game->project, &options);
}
