/* Scripted walks, and where they start. GB Studio moves actors straight through walls, so the route is found
 * here. */
#include "generate/scripts/kit.h"

#include <stdlib.h>

enum { SIDE = GBS_MAX_SIDE, BLOCKED = -2, UNSEEN = -1 };

static const TilePoint STEPS[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

typedef struct {
    int distances[SIDE][SIDE]; /* to the end of the walk, by row and column */
} Field;

static int distance_at(const Field *field, int x, int y) {
    return x < 0 || y < 0 || x >= SIDE || y >= SIDE ? BLOCKED : field->distances[y][x];
}

static void block_body(Field *field, TilePoint body, TilePoint walker) {
    if (body.x == walker.x && body.y == walker.y)
        return;
    for (int y = MAX(body.y - 1, 0); y <= body.y; y++)
        for (int x = MAX(body.x - 1, 0); x <= MIN(body.x + 1, SIDE - 1); x++)
            field->distances[y][x] = BLOCKED;
}

static void mark_obstacles(const ScriptWriter *writer, int room, TilePoint walker, Field *field) {
    const RoomScene *made = &writer->scenes[room];
    const Room *place = &writer->blueprint->rooms[room];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            field->distances[y][x] =
                gbs_is_wall(made->scene, x, y) || gbs_is_wall(made->scene, x + 1, y) ? BLOCKED : UNSEEN;
    for (int i = 0; i < made->scenery->spot_count; i++)
        block_body(field, made->scenery->spots[i].at, walker);
    for (int i = 0; i < place->link_count; i++)
        if (progression_has_barrier(writer->progression, writer->blueprint, place->links[i], room))
            block_body(field, made->scenery->exits[i].gate, walker);
}

static void flood(Field *field, TilePoint from) {
    TilePoint queue[SIDE * SIDE] = {from};
    field->distances[from.y][from.x] = 0;
    for (int head = 0, count = 1; head < count; head++)
        for (int way = 0; way < 4; way++) {
            TilePoint next = {queue[head].x + STEPS[way].x, queue[head].y + STEPS[way].y};
            if (distance_at(field, next.x, next.y) == UNSEEN) {
                field->distances[next.y][next.x] = field->distances[queue[head].y][queue[head].x] + 1;
                queue[count++] = next;
            }
        }
}

/* How many steps that way each come closer. */
static int straight_run(const Field *field, TilePoint at, int way) {
    int length = 0, left = distance_at(field, at.x, at.y);
    while (length < left && distance_at(field, at.x + (length + 1) * STEPS[way].x,
                                        at.y + (length + 1) * STEPS[way].y) == left - length - 1)
        length++;
    return length;
}

void kit_walk(const ScriptWriter *writer, GbsScript *script, int room, const char *actor, TilePoint from,
              TilePoint to, const TilePoint *bystander) {
    Field field;
    mark_obstacles(writer, room, from, &field);
    if (bystander)
        block_body(&field, *bystander, from);
    flood(&field, to);
    if (distance_at(&field, from.x, from.y) < 0) {
        mark_obstacles(writer, room, from, &field);
        flood(&field, to);
    }
    for (TilePoint at = from; distance_at(&field, at.x, at.y) > 0;) {
        int best = 0;
        for (int way = 1; way < 4; way++)
            if (straight_run(&field, at, way) > straight_run(&field, at, best))
                best = way;
        int length = straight_run(&field, at, best);
        at = (TilePoint){at.x + length * STEPS[best].x, at.y + length * STEPS[best].y};
        gbs_actor_at(script, GBS_ACTOR_MOVE_TO, actor, at.x, at.y);
    }
}

static bool is_on_an_exit(const Scenery *scenery, int x, int y) {
    for (const SceneExit *exit = scenery->exits; exit < scenery->exits + scenery->exit_count; exit++)
        if (x + 1 >= exit->trigger.x && x < exit->trigger.x + exit->trigger.width && y >= exit->trigger.y &&
            y <= exit->trigger.y + exit->trigger.height)
            return true;
    return false;
}

void kit_take_the_stage(const ScriptWriter *writer, int room, GbsActor *actor, TilePoint player) {
    enum { HEADROOM = 5, TEXT_ROWS = 6, NEAREST = 4, USUAL = 6 };
    const Scenery *scenery = writer->scenes[room].scenery;
    Field field;
    mark_obstacles(writer, room, (TilePoint){actor->x, actor->y}, &field);
    flood(&field, player);
    int least = G_MAXINT;
    for (int y = HEADROOM; y < scenery->height - TEXT_ROWS; y += 2)
        for (int x = 0; x < scenery->width; x += 2) {
            int apart = abs(x - player.x) + abs(y - player.y);
            int cost = 2 * abs(distance_at(&field, x, y) - USUAL) + abs(x + 1 - scenery->width / 2) +
                       abs(y - scenery->height / 2);
            if (distance_at(&field, x, y) > 0 && apart >= NEAREST && !is_on_an_exit(scenery, x, y) &&
                cost < least)
                least = cost, actor->x = x, actor->y = y;
        }
}

enum { STAGE_TOP = 4, STAGE_BOTTOM = 11, STAGE_MARGIN = 1 }; /* rows and columns of the screen */

static bool is_in_view(TilePoint camera, int x, int y) {
    return x >= camera.x + STAGE_MARGIN && x + 2 <= camera.x + GBS_SCREEN_COLUMNS - STAGE_MARGIN &&
           y >= camera.y + STAGE_TOP && y <= camera.y + STAGE_BOTTOM;
}

/* The view with the most floor, of which that in the middle counts most. */
static TilePoint choose_camera(const Scenery *scenery, const Field *field) {
    TilePoint best = {0, 0};
    int most = 0;
    for (int top = 0; top + GBS_SCREEN_ROWS <= scenery->height; top++)
        for (int left = 0; left + GBS_SCREEN_COLUMNS <= scenery->width; left++) {
            int floor = 0;
            for (int y = top + STAGE_TOP; y <= top + STAGE_BOTTOM; y++)
                for (int x = left; x < left + GBS_SCREEN_COLUMNS; x++)
                    if (distance_at(field, x, y) >= 0)
                        floor += GBS_SCREEN_COLUMNS / 2 - abs(x + 1 - left - GBS_SCREEN_COLUMNS / 2);
            if (floor > most)
                most = floor, best = (TilePoint){left, top};
        }
    return best;
}

enum { COST_TOUCHING = 12, COST_HIDDEN = 100, COST_OVERLAP = 1000 };

static int crowding(int dx, int dy) {
    int apart = MAX(abs(dx), abs(dy));
    return apart < 2 ? COST_OVERLAP : apart < 3 ? COST_TOUCHING : 0;
}

static TilePoint nearest_mark(const RoomScene *made, const Field *field, StageMarks *stage, int taken,
                              TilePoint wanted) {
    const Scenery *scenery = made->scenery;
    TilePoint best = scenery->start;
    int least = G_MAXINT;
    for (int y = 2; y < scenery->height; y++)
        for (int x = 0; x < scenery->width; x++) {
            if (distance_at(field, x, y) < 0)
                continue;
            int cost =
                abs(x - wanted.x) + abs(y - wanted.y) + (is_in_view(stage->camera, x, y) ? 0 : COST_HIDDEN);
            for (const TilePoint *other = stage->marks; other < stage->marks + taken; other++)
                cost += crowding(x - other->x, y - other->y);
            /* Where there is no other space, a bystander gives way. */
            for (int i = 0; i < made->scene->actor_count && cost < least; i++)
                cost += MIN(crowding(x - made->scene->actors[i]->x, y - made->scene->actors[i]->y) / 4,
                            COST_HIDDEN / 2);
            if (cost < least)
                least = cost, best = (TilePoint){x, y};
        }
    stage->awkwardness += MIN(least, COST_OVERLAP) * (taken < 3 ? 2 : 1);
    return best;
}

StageMarks kit_find_gate_marks(const ScriptWriter *writer, int room, int link) {
    const Scenery *scenery = writer->scenes[room].scenery;
    const SceneExit *exit = kit_exit(writer, room, link);
    StageMarks stage = {
        {CLAMP(exit->gate.x + 1 - GBS_SCREEN_COLUMNS / 2, 0, scenery->width - GBS_SCREEN_COLUMNS),
         CLAMP(exit->gate.y - GBS_SCREEN_ROWS / 3, 0, scenery->height - GBS_SCREEN_ROWS)},
        .marks = {exit->inside, exit->gate}};
    bool is_hidden = MAX(exit->gate.y, exit->inside.y) > stage.camera.y + STAGE_BOTTOM + 1;
    return is_hidden ? kit_find_marks(writer, room) : stage;
}

StageMarks kit_find_marks(const ScriptWriter *writer, int room) {
    static const TilePoint PLACES[PLOT_MOST_ON_STAGE + 1] = {{6, 9}, {11, 9},  {9, 6},  {14, 7},
                                                             {5, 6}, {14, 11}, {3, 10}, {9, 11}};
    const Scenery *scenery = writer->scenes[room].scenery;
    const RoomProgress *progress = &writer->progression->rooms[room];
    int link = progress->left_by == NONE ? progress->entered_by : progress->left_by;
    StageMarks stage = {.wings = link == NONE ? scenery->start : kit_way_in(writer, room, link)};
    Field field;
    mark_obstacles(writer, room, stage.wings, &field);
    flood(&field, stage.wings);
    stage.camera = choose_camera(scenery, &field);
    for (int i = 0; i <= PLOT_MOST_ON_STAGE; i++) {
        /* The others gather round the hero, wherever there was room. */
        TilePoint origin = i == 0
                               ? stage.camera
                               : (TilePoint){stage.marks[0].x - PLACES[0].x, stage.marks[0].y - PLACES[0].y};
        stage.marks[i] = nearest_mark(&writer->scenes[room], &field, &stage, i,
                                      (TilePoint){origin.x + PLACES[i].x, origin.y + PLACES[i].y});
    }
    return stage;
}
