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
