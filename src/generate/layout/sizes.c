/* The sizes that make the map tile: all rooms of a column are as wide as each other, and all of a row as
 * high. The lines that scroll are those with the fewest set pieces, which are best seen whole. */
#include "generate/layout/layout.h"

#include "generate/plan/choice.h"

enum { SCROLLING_SIDE = 16, LEAST_SCROLLING_PERCENT = 12, MOST_WIDE_PERCENT = 44, MOST_TALL_PERCENT = 32 };
enum { COST_START = 40, COST_KEY_OR_LAIR = 28, GAIN_ON_ROUTE = 8, LUCK = 15 };
enum { LINES = 2 * BLUEPRINT_FURTHEST + 1 };

typedef struct {
    int rooms, score;
    bool scrolls;
} Line;

static int line_of(const Room *room, bool across) {
    return (across ? room->x : room->y) + BLUEPRINT_FURTHEST;
}

static int cost_of_scrolling(const Blueprint *blueprint, const Progression *progression, int room) {
    return room == blueprint->start                                   ? COST_START
           : room_has_key(blueprint, room) || room == blueprint->goal ? COST_KEY_OR_LAIR
           : progression->rooms[room].visits > 0                      ? -GAIN_ON_ROUTE
                                                                      : 0;
}

static void choose_lines(const Blueprint *blueprint, const Progression *progression, bool across,
                         Line *lines) {
    Rng random = rng_stream(blueprint_seed(blueprint, ASPECT_MAP), across ? "columns" : "rows");
    int percent =
        rng_between(&random, LEAST_SCROLLING_PERCENT, across ? MOST_WIDE_PERCENT : MOST_TALL_PERCENT);
    int outdoors = 0;
    for (int room = 0; room < blueprint->room_count; room++) {
        Line *line = &lines[line_of(&blueprint->rooms[room], across)];
        if (blueprint->rooms[room].outside != NONE || room_is_in_dungeon(blueprint, room))
            continue;
        line->score += (line->rooms++ ? 0 : rng_between(&random, 0, LUCK)) -
                       cost_of_scrolling(blueprint, progression, room);
        outdoors++;
    }
    for (int wanted = outdoors * percent / 100 - 1; wanted > 0;) {
        Choice best = NO_CHOICE;
        for (int i = 0; i < LINES; i++)
            if (lines[i].rooms > 0 && !lines[i].scrolls)
                choice_offer(&best, i, lines[i].score);
        lines[best.index].scrolls = true;
        wanted -= lines[best.index].rooms;
    }
}

/* A room that is added to a finished map takes after its column and its row. */
static void copy_lines(const Blueprint *blueprint, bool across, Line *lines) {
    for (const Room *room = blueprint->rooms; room < blueprint->rooms + blueprint->room_count; room++)
        lines[line_of(room, across)].scrolls |= (across ? room->width : room->height) == SCROLLING_SIDE;
}

bool layout_size_rooms(Blueprint *blueprint, const Progression *progression, cw_error *error) {
    g_autofree Line *columns = g_new0(Line, LINES), *rows = g_new0(Line, LINES);
    for (int across = 0; across < 2; across++)
        if (blueprint->rooms[blueprint->start].width == NONE)
            choose_lines(blueprint, progression, across, across ? columns : rows);
        else
            copy_lines(blueprint, across, across ? columns : rows);
    for (int index = 0; index < blueprint->room_count; index++) {
        Room *room = &blueprint->rooms[index];
        if (room->width == NONE) {
            bool outdoors = room->outside == NONE && room->dungeon == NONE;
            room->width =
                outdoors && columns[line_of(room, true)].scrolls ? SCROLLING_SIDE : SCREEN_CELLS_ACROSS;
            room->height =
                outdoors && rows[line_of(room, false)].scrolls ? SCROLLING_SIDE : SCREEN_CELLS_DOWN;
        }
        if (room->width < SCREEN_CELLS_ACROSS || room->width * room->height % 2)
            return blueprint_fault(blueprint, error, LIST_ROOMS, index,
                                   "a room is at least %d cells wide, and its width or its height is even",
                                   SCREEN_CELLS_ACROSS);
    }
    return true;
}
