#include "generate/scripts/rope.h"

enum { CELL = 2 };

/* On a board, only walls and barriers stop the hero. */
static bool takes_rope(const ScriptWriter *writer, int room, int link) {
    const Blueprint *blueprint = writer->blueprint;
    return !writer->scenes[room].drawn &&
           (!room_has_board(blueprint, room) ||
            blueprint->links[link].challenge == blueprint->rooms[room].challenge);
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
        scene->actor_count + count > GBS_MAX_ACTORS || gbs_is_wall(scene, rope.front.x, rope.front.y))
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
