/* Where the scenes stand in the editor. Rooms keep the places of the map grid, so paths line up. */
#include "generate/scenes/scenes.h"

enum { MARGIN = 60, GAP_X = 24, GAP_Y = 56, SCREENS_ACROSS = 8, TILE = 8 };

/* Returns the bottom of the last row. */
static int arrange_screens(const RoomScene *scenes, const Blueprint *blueprint, const GbsProject *project) {
    int first_room = scenes[0].scene->index, count = 0, bottom = 0;
    for (int i = 0; i < project->scene_count; i++) {
        if (i >= first_room && i < first_room + blueprint->room_count)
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
static void measure_lines(const RoomScene *scenes, const Blueprint *blueprint, bool across, int start,
                          int *begins) {
    int first = G_MAXINT, last = G_MININT;
    for (int i = 0; i < blueprint->room_count; i++) {
        int line = across ? blueprint->rooms[i].x : blueprint->rooms[i].y;
        first = MIN(first, line), last = MAX(last, line);
    }
    for (int line = first; line <= last; line++) {
        int widest = 0;
        for (int i = 0; i < blueprint->room_count; i++) {
            const Room *room = &blueprint->rooms[i];
            if ((across ? room->x : room->y) == line) {
                begins[i] = start;
                widest = MAX(widest, across ? scenes[i].scene->width : scenes[i].scene->height);
            }
        }
        start += widest * TILE + (across ? GAP_X : GAP_Y);
    }
}

void scenes_arrange(const RoomScene *scenes, const Blueprint *blueprint, GbsProject *project) {
    g_autofree int *lefts = g_new0(int, blueprint->room_count), *tops = g_new0(int, blueprint->room_count);
    measure_lines(scenes, blueprint, true, MARGIN, lefts);
    measure_lines(scenes, blueprint, false, arrange_screens(scenes, blueprint, project) + 2 * GAP_Y, tops);
    for (int i = 0; i < blueprint->room_count; i++) {
        scenes[i].scene->editor_x = lefts[i];
        scenes[i].scene->editor_y = tops[i];
    }
}
