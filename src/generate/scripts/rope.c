#include "generate/scripts/rope.h"

#include <stdlib.h>

enum { CELL = 2 };

/* On a board, only walls and barriers stop the hero. */
static bool takes_rope(const ScriptWriter *writer, int room, int link) {
    const Blueprint *blueprint = writer->blueprint;
    return !writer->scenes[room].drawn &&
           (!room_has_board(blueprint, room) ||
            blueprint->links[link].challenge == blueprint->rooms[room].challenge);
}

/* The exit's own barrier is gone by the time that anyone gets to the rope. */
static bool has_actor_at(const GbsScene *scene, const SceneExit *exit, TilePoint at) {
    for (int i = 0; i < scene->actor_count; i++) {
        const GbsActor *actor = scene->actors[i];
        bool is_barrier = actor->x == exit->gate.x && actor->y == exit->gate.y;
        if (!is_barrier && abs(actor->x - at.x) < CELL && abs(actor->y - at.y) < CELL)
            return true;
    }
    return false;
}

static bool is_free(const GbsScene *scene, const SceneExit *exit, TilePoint at) {
    for (int i = 0; i < scene->trigger_count; i++) {
        const GbsTrigger *trigger = scene->triggers[i];
        if (at.x + 1 >= trigger->x && at.x < trigger->x + trigger->width && at.y >= trigger->y &&
            at.y < trigger->y + trigger->height)
            return false;
    }
    return !gbs_is_wall(scene, at.x, at.y) && !has_actor_at(scene, exit, at);
}

/* Whether the free cells round one form a single arc, so that any way through it can go round it instead. */
static bool can_be_passed(const GbsScene *scene, const SceneExit *exit, TilePoint at) {
    static const TilePoint ring[] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
    enum { RING = G_N_ELEMENTS(ring) };
    bool is_open[RING];
    for (int i = 0; i < RING; i++) {
        TilePoint cell = {at.x + CELL * ring[i].x, at.y + CELL * ring[i].y};
        if (i % 2 == 0 && has_actor_at(scene, exit, cell))
            return false;
        is_open[i] = is_free(scene, exit, cell);
    }
    int arcs = 0;
    for (int side = 0; side < RING; side += 2)
        arcs += is_open[side] && !(is_open[side + 1] && is_open[(side + 2) % RING]);
    return arcs <= 1;
}

Rope rope_add(const ScriptWriter *writer, int room, int link) {
    const SceneExit *exit = kit_exit(writer, room, link);
    GbsScene *scene = writer->scenes[room].scene;
    const StoryThing *look = story_prop(writer->cast->tale, "rope_barrier");
    TilePoint step = {gbs_step_x(exit->facing), gbs_step_y(exit->facing)};
    Rope rope = {.arrival = exit->arrival,
                 .front = {exit->arrival.x + CELL * step.x, exit->arrival.y + CELL * step.y}};
    bool is_wide = exit->kind <= EXIT_WEST &&
                   !progression_has_barrier(writer->progression, writer->blueprint, link, room);
    int count = is_wide ? SCENERY_OPENING : 1;
    if (!takes_rope(writer, room, link) || !kit_has_space_for(scene, look) ||
        scene->actor_count + count > GBS_MAX_ACTORS || !is_free(scene, exit, rope.front) ||
        (!is_wide && !can_be_passed(scene, exit, rope.arrival)))
        return rope;
    for (; rope.count < count; rope.count++) {
        /* The opening's cells, each as an actor stands in it. */
        TilePoint cell = {exit->trigger.x / CELL + (step.y ? rope.count : 0),
                          exit->trigger.y / CELL + (step.x ? rope.count : 0)};
        rope.parts[rope.count] = kit_actor(
            writer, scene, look, is_wide ? (TilePoint){CELL * cell.x, CELL * cell.y + 1} : exit->arrival);
    }
    return rope;
}

void rope_lift(const Rope *rope, GbsScript *script) {
    for (int i = 0; i < rope->count; i++)
        gbs_actor(script, GBS_ACTOR_HIDE, rope->parts[i]->id);
}

void rope_keep_clear(const Rope *rope, GbsScript *script) {
    GbsEvent *arrives =
        gbs_actor_at(script, GBS_IF_ACTOR_AT_POSITION, GBS_PLAYER, rope->arrival.x, rope->arrival.y);
    gbs_actor_at(gbs_then(arrives), GBS_ACTOR_SET_POSITION, GBS_PLAYER, rope->front.x, rope->front.y);
}
