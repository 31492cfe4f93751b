#include "generate/output/output.h"

#include "report/map.h"

typedef struct {
    Pool *memory;
    const Game *game;
    MapMark *marks;
    int count;
} Marker;

static void mark(Marker *marker, int room, TilePoint at, MapMarkKind kind, const char *label) {
    *pool_append(marker->memory, marker->marks, marker->count) =
        (MapMark){marker->game->stages[room].scene, at.x, at.y, kind, label};
}

/* A challenge takes its spots after the room's things, so the prize is on the last of its kind. */
static TilePoint prize_point(const Game *game, const Challenge *challenge) {
    bool held =
        challenge->prize == PRIZE_KEY && (challenge->source == FROM_PERSON || challenge->source == FROM_FOE);
    const Scenery *scenery = game->stages[challenge->room].scenery;
    int spot = scenery->spot_count - 1;
    while (scenery->spots[spot].kind != (held ? SPOT_HOST : SPOT_KEY))
        spot--;
    return scenery->spots[spot].at;
}

static void mark_quest(Marker *marker) {
    const Game *game = marker->game;
    const Plan *plan = game->plan;
    mark(marker, 0, game->stages[0].scenery->start, MAP_START, "Start");
    for (int i = 0; i < plan->challenge_count; i++) {
        const Challenge *challenge = &plan->challenges[i];
        if (challenge->prize == PRIZE_ENDING)
            mark(marker, challenge->room, prize_point(game, challenge), MAP_GOAL,
                 game->premise->macguffin->name);
        else if (challenge->prize == PRIZE_KEY)
            mark(marker, challenge->room, prize_point(game, challenge), MAP_KEY,
                 pool_printf(marker->memory, "%d %s", challenge->key + 1,
                             game->keys[challenge->key].item->name));
    }
}

static void mark_locks(Marker *marker) {
    const Game *game = marker->game;
    for (int i = 0; i < game->plan->link_count; i++) {
        const Link *link = &game->plan->links[i];
        TilePoint at = game_exit(game, link->rooms[0], i)->gate;
        if (link->lock == LOCK_SHORTCUT)
            mark(marker, link->rooms[0], at, MAP_NOTE, "shortcut");
        else if (link->key != NONE)
            mark(marker, link->rooms[0], at, link->lock == LOCK_GATE ? MAP_GATE : MAP_NOTE,
                 pool_printf(marker->memory, "%d %s", link->key + 1, game->keys[link->key].gate->name));
    }
}

Image output_map(Pool *memory, const Game *game) {
    Marker marker = {.memory = memory, .game = game};
    mark_quest(&marker);
    mark_locks(&marker);
    bool *hidden = pool_array(memory, bool, (size_t)game->project->scene_count);
    memset(hidden, true, (size_t)game->project->scene_count);
    for (int room = 0; room < game->plan->room_count; room++)
        hidden[game->stages[room].scene->index] = false;
    return map_draw(memory, game->project,
                    &(MapOptions){.marks = marker.marks, .mark_count = marker.count, .hidden = hidden});
}
