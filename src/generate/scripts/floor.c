#include "generate/scripts/floor.h"

enum { WIDEST_FLOOR = 6, PROGRESS_STEPS = 4 };

static int progress_at(const Plan *plan, int challenge) {
    return PROGRESS_STEPS * plan->rooms[plan->challenges[challenge].room].zone / plan->zone_count;
}

bool floor_is_late(const Game *game, int challenge) {
    return progress_at(game->plan, challenge) >= PROGRESS_STEPS / 2;
}

Floor floor_of(Game *game, int challenge) {
    int room = game->plan->challenges[challenge].room;
    TileRect area = game->stages[room].scenery->puzzle;
    return (Floor){
        .game = game,
        .stage = &game->stages[room],
        .cast = &game->challenges[challenge],
        .area = area,
        .width = MIN(area.width / FLOOR_CELL, WIDEST_FLOOR),
        .height = MIN(area.height / FLOOR_CELL, WIDEST_FLOOR),
        .progress = progress_at(game->plan, challenge),
        .random = game_stream(game, "puzzle", challenge),
    };
}

TilePoint floor_point(const Floor *floor, int cell) {
    return (TilePoint){floor->area.x + cell % floor->width * FLOOR_CELL,
                       floor->area.y + cell / floor->width * FLOOR_CELL + 1};
}

GbsActor *floor_add_piece(const Floor *floor, const char *prop, int number, int cell) {
    GbsActor *piece = kit_actor(floor->game, floor->stage->scene, story_prop(floor->game->tale, prop),
                                floor_point(floor, cell));
    piece->name = gbs_keep(floor->game->project, "%s %d", piece->name, number + 1);
    piece->animate = false;
    return piece;
}
