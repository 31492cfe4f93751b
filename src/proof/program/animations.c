/* Finds the instructions that only animate an actor, such as a shot that flies from the player and vanishes.
 * The search would otherwise follow it from every tile.
 *
 * Showing or moving an actor is an animation if every way on from there hides, turns and places it before
 * anything can ask about it. If nothing else shows or moves that actor, and it is always put back on its own
 * tile, then putting it away changes nothing either, once it has first been hidden. */
#include "proof/program/program.h"

/* What must be set again before an animation has left no trace. */
enum { TRACE_TILE = 1, TRACE_FACING = 2, TRACE_SHOWN = 4, EVERY_TRACE = 7 };
enum { MOST_POINTS_FOLLOWED = 200 };

static bool sets_hidden(const Program *program, const Point *point, bool hidden) {
    if (point->opcode != WORLD_OP_SET_BODY_FLAG)
        return false;
    WorldInstruction instruction = world_decode(program->rom, point->address);
    return instruction.operands[1].value == WORLD_BODY_HIDDEN &&
           (instruction.operands[2].value != 0) == hidden;
}

static bool may_animate(const Program *program, const Point *point) {
    return point->opcode == WORLD_OP_PLACE_AT_VARIABLES || point->opcode == WORLD_OP_MOVE_BY ||
           sets_hidden(program, point, false);
}

static bool ignores_actors(const Point *point) {
    int opcode = point->opcode;
    return !point->loops &&
           (opcode == WORLD_OP_JUMP || opcode == WORLD_OP_IF_VALUE || opcode == WORLD_OP_SET ||
            opcode == WORLD_OP_WAIT || (opcode == WORLD_OP_IF_FACING && point->body == WORLD_PLAYER));
}

static bool is_put_away(const Program *program, int index, int body, unsigned traces, int *budget) {
    const Point *point = &program->points[index];
    bool is_own = point->body == body;
    if (is_own && may_animate(program, point))
        traces = EVERY_TRACE;
    else if (is_own && point->opcode == WORLD_OP_PLACE)
        traces &= ~(unsigned)TRACE_TILE;
    else if (is_own && point->opcode == WORLD_OP_FACE)
        traces &= ~(unsigned)TRACE_FACING;
    else if (is_own && sets_hidden(program, point, true))
        traces &= ~(unsigned)TRACE_SHOWN;
    else if (!ignores_actors(point))
        return false;
    return !traces || (--*budget > 0 && (point->next != NOTHING || point->jump != NOTHING) &&
                       (point->next == NOTHING || is_put_away(program, point->next, body, traces, budget)) &&
                       (point->jump == NOTHING || is_put_away(program, point->jump, body, traces, budget)));
}

/* NULL for the player, and for an actor that the scene does not have. */
static const WorldBody *actor_of(const Program *program, const Point *point) {
    const WorldScene *record = world_scene_of(program->rom, point->scene);
    return point->body > WORLD_PLAYER && point->body <= record->actor_count
               ? &world_actors_of(program->rom, record)[point->body - 1].body
               : NULL;
}

static bool puts_back(const Program *program, const Point *point) {
    if (point->opcode != WORLD_OP_PLACE)
        return false;
    WorldInstruction instruction = world_decode(program->rom, point->address);
    const WorldBody *actor = actor_of(program, point);
    return instruction.operands[1].value == actor->x && instruction.operands[2].value == actor->y;
}

/* Marks each instruction that may be the first to hide the body. `seen` has the last search to pass a point.
 */
static void keep_first_hides(Program *program, int scene, int body, int *seen) {
    int search = scene * BODY_COUNT + body;
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_vals(waiting, &(int){arrive_point(scene)}, 1);
    for (guint i = 0; i < waiting->len; i++) {
        int index = g_array_index(waiting, int, i);
        if (index == NOTHING || seen[index] == search || program->points[index].scene != scene)
            continue;
        Point *point = &program->points[index];
        seen[index] = search;
        if (point->body == body && sets_hidden(program, point, true)) {
            point->matters = true;
            continue;
        }
        g_array_append_val(waiting, point->next);
        g_array_append_val(waiting, point->jump);
        g_array_append_vals(waiting, point->others, (guint)point->other_count);
    }
}

void program_skip_animations(Program *program) {
    Point *end = program->points + program->point_count;
    g_autofree unsigned *animated = g_new0(unsigned, program->scene_count),
                        *moved = g_new0(unsigned, program->scene_count);
    for (Point *point = program->points; point < end; point++) {
        const WorldBody *actor = point->body == NOTHING ? NULL : actor_of(program, point);
        if (!actor || actor->movement != WORLD_STATIC)
            continue;
        if (may_animate(program, point) && is_put_away(program, (int)(point - program->points), point->body,
                                                       EVERY_TRACE, &(int){MOST_POINTS_FOLLOWED})) {
            point->matters = false;
            animated[point->scene] |= 1U << point->body;
        } else if (sets_hidden(program, point, false) ||
                   (point_moves_body(point) && !puts_back(program, point))) {
            moved[point->scene] |= 1U << point->body;
        }
    }
    for (Point *point = program->points; point < end; point++)
        if (point->body != NOTHING && has_body(animated[point->scene] & ~moved[point->scene], point->body) &&
            (point->opcode == WORLD_OP_PLACE || sets_hidden(program, point, true)))
            point->matters = false;
    g_autofree int *seen = g_new0(int, program->point_count);
    for (int scene = 0; scene < program->scene_count; scene++)
        for (int body = 1; body < BODY_COUNT; body++)
            if (has_body(animated[scene], body))
                keep_first_hides(program, scene, body, seen);
}
