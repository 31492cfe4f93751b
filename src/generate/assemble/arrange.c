/* Where the scenes stand in the editor. Rooms keep the places of the map grid, so paths line up. */
#include "generate/assemble/game.h"

enum { MARGIN = 60, GAP_X = 24, GAP_Y = 56, SCREENS_ACROSS = 8, TILE = 8 };

/* Returns the bottom of the last row. */
static int arrange_screens(const Game *game) {
    const GbsProject *project = game->project;
    int first_room = game->stages[0].scene->index, count = 0, bottom = 0;
    for (int i = 0; i < project->scene_count; i++) {
        if (i >= first_room && i < first_room + game->plan->room_count)
            continue;
        GbsScene *scene = project->scenes[i];
        scene->editor_x = MARGIN + count % SCREENS_ACROSS * (GBS_SCREEN_COLUMNS * TILE + GAP_X);
        scene->editor_y = MARGIN + count / SCREENS_ACROSS * (GBS_SCREEN_ROWS * TILE + GAP_Y);
        bottom = scene->editor_y + GBS_SCREEN_ROWS * TILE;
        count++;
    }
    return bottom;
}

/* Each line of the grid is as wide as its widest room. Gives where each room's line begins. */
static void measure_lines(const Game *game, bool across, int start, int *begins) {
    const Plan *plan = game->plan;
    int first = G_MAXINT, last = G_MININT;
    for (int i = 0; i < plan->room_count; i++) {
        int line = across ? plan->rooms[i].map_x : plan->rooms[i].map_y;
        first = MIN(first, line), last = MAX(last, line);
    }
    for (int line = first; line <= last; line++) {
        int widest = 0;
        for (int i = 0; i < plan->room_count; i++) {
            const Room *room = &plan->rooms[i];
            if ((across ? room->map_x : room->map_y) == line) {
                begins[i] = start;
                widest = MAX(widest, across ? game->stages[i].scene->width : game->stages[i].scene->height);
            }
        }
        start += widest * TILE + (across ? GAP_X : GAP_Y);
    }
}

void game_arrange(Game *game) {
    int lefts[PLAN_MOST_ROOMS] = {0}, tops[PLAN_MOST_ROOMS] = {0};
    measure_lines(game, true, MARGIN, lefts);
    measure_lines(game, false, arrange_screens(game) + 2 * GAP_Y, tops);
    for (int i = 0; i < game->plan->room_count; i++) {
        game->stages[i].scene->editor_x = lefts[i];
        game->stages[i].scene->editor_y = tops[i];
    }
}
