/* Finds the points that matter and the slots that are live, each from the other, until neither grows.
 *
 * Changing the scene always matters, and so does moving a body, unless that is only an animation. A write
 * matters if its slot is live after it. A test matters if its two ways lead to different points that matter.
 * What matters makes the slots that it reads live. So a flag that only picks between two texts costs the
 * search nothing. */
#include "proof/program/program.h"

#include <string.h>

/* Lists what may be skipped, so that an instruction that is new to this file is run. */
static bool always_matters(const Program *program, const Point *point) {
    switch (point->opcode) {
    case WORLD_OP_FACE:
    case WORLD_OP_FACE_VARIABLE:
        return point->body == WORLD_PLAYER;
    case WORLD_OP_PUSH_SCENE:
    case WORLD_OP_CLEAR_SCENES:
        return program->pops;
    case WORLD_OP_JUMP:
    case WORLD_OP_IF_VALUE:
    case WORLD_OP_IF_VARIABLE:
    case WORLD_OP_IF_BITS:
    case WORLD_OP_IF_INPUT:
    case WORLD_OP_IF_AT:
    case WORLD_OP_IF_FACING:
    case WORLD_OP_IF_SAVED:
        return point->loops;
    case WORLD_OP_SET:
    case WORLD_OP_INCREMENT:
    case WORLD_OP_DECREMENT:
    case WORLD_OP_MATH_VALUE:
    case WORLD_OP_MATH_VARIABLE:
    case WORLD_OP_MATH_RANDOM:
    case WORLD_OP_GET_POSITION:
    case WORLD_OP_GET_DIRECTION:
    case WORLD_OP_MENU:
    case WORLD_OP_CLEAR_SAVE:
    case WORLD_OP_WAIT:
    case WORLD_OP_AWAIT_INPUT:
    case WORLD_OP_RESTART_TIMER:
    case WORLD_OP_SET_FRAME:
    case WORLD_OP_SET_FRAME_VARIABLE:
    case WORLD_OP_SET_PACE:
    case WORLD_OP_SET_ANIMATION:
    case WORLD_OP_EMOTE:
    case WORLD_OP_SET_PLAYER_SHEET:
    case WORLD_OP_HIDE_SPRITES:
    case WORLD_OP_TEXT:
    case WORLD_OP_TEXT_SPEEDS:
    case WORLD_OP_CAMERA_TO:
    case WORLD_OP_CAMERA_LOCK:
    case WORLD_OP_SHAKE:
    case WORLD_OP_FADE:
    case WORLD_OP_OVERLAY_SHOW:
    case WORLD_OP_OVERLAY_HIDE:
    case WORLD_OP_OVERLAY_TO:
    case WORLD_OP_PLAY_MUSIC:
    case WORLD_OP_STOP_MUSIC:
    case WORLD_OP_SOUND:
        return false;
    default:
        return true;
    }
}

static bool lead_to_same_point(const Program *program, int left, int right) {
    const Point *first = &program->points[program->points[left].skip_to];
    const Point *second = &program->points[program->points[right].skip_to];
    return first == second || (first->opcode == second->opcode &&
                               (first->opcode == WORLD_OP_STOP ||
                                (first->opcode == WORLD_OP_JUMP && first->jump == second->jump)));
}

static void add_live(const Program *program, uint64_t *slots, int point) {
    if (point == NOTHING)
        return;
    const uint64_t *more = live_at(program, point);
    for (int i = 0; i < program->slot_words; i++)
        slots[i] |= more[i];
}

/* Turns the slots that are live after a point that matters into those that are live before it. */
static void pass_back(const Program *program, const Point *point, uint64_t *slots) {
    if (point->opcode == WORLD_OP_RESET_VARIABLES)
        for (int slot = 0; slot < program->variable_count; slot++)
            bit_clear(slots, slot);
    if (point->opcode == POINT_ARRIVE)
        for (int body = 0; body < BODY_COUNT; body++)
            bit_clear(slots, facing_slot(program, body));
    for (int i = 0; i < SLOTS_A_POINT; i++)
        if (point->writes[i] != NOTHING)
            bit_clear(slots, point->writes[i]);
    for (int i = 0; i < SLOTS_A_POINT; i++)
        if (point->reads[i] != NOTHING)
            bit_set(slots, point->reads[i]);
}

/* Returns whether the point's live slots grew. */
static bool update(Program *program, int index) {
    Point *point = &program->points[index];
    size_t size = (size_t)program->slot_words * sizeof(uint64_t);
    uint64_t slots[MAX_SLOT_WORDS];
    memset(slots, 0, size);
    add_live(program, slots, point->next);
    add_live(program, slots, point->jump);
    for (int i = 0; i < point->other_count; i++)
        add_live(program, slots, point->others[i]);

    for (int i = 0; i < SLOTS_A_POINT; i++)
        point->matters |= point->writes[i] != NOTHING && bit_is_set(slots, point->writes[i]);
    if (!point->matters && point->next != NOTHING && point->jump != NOTHING)
        point->matters = !lead_to_same_point(program, point->next, point->jump);
    if (point->matters) {
        point->skip_to = index;
        pass_back(program, point, slots);
    } else {
        point->skip_to = program->points[point->next != NOTHING ? point->next : point->jump].skip_to;
    }
    if (!memcmp(slots, live_at(program, index), size))
        return false;
    memcpy(live_at(program, index), slots, size);
    return true;
}

/* Scene by scene, and backwards within one, so that a point that can be skipped comes after what follows it.
 */
static gint by_scene_backwards(gconstpointer left, gconstpointer right, gpointer data) {
    const Program *program = data;
    const Point *first = &program->points[*(const int *)left];
    const Point *second = &program->points[*(const int *)right];
    if (first->scene != second->scene)
        return first->scene - second->scene;
    if (first->address != second->address)
        return (int)second->address - (int)first->address;
    return second->opcode - first->opcode;
}

static bool reads_position(const Program *program, const Point *point) {
    int opcode = point->opcode;
    /* Where a walk starts decides which way it ends up facing. */
    if (opcode == WORLD_OP_MOVE_TO || opcode == WORLD_OP_MOVE_TO_VARIABLES)
        return is_live(program, point->next, facing_slot(program, point->body));
    return opcode == WORLD_OP_IF_AT || opcode == WORLD_OP_GET_POSITION || opcode == WORLD_OP_MOVE_BY ||
           opcode == WORLD_OP_PLACE_BY || opcode == WORLD_OP_PUSH;
}

static unsigned owners_of(const Program *program, const Point *point) {
    const WorldScene *record = world_scene_of(program->rom, point->scene);
    unsigned owners = 0;
    for (int body = 1; body <= record->actor_count; body++)
        if (world_address(world_actors_of(program->rom, record)[body - 1].script) == point->script)
            owners |= 1U << body;
    return owners;
}

static void classify_bodies(Program *program) {
    program->bodies = pool_array(program->memory, SceneBodies, (size_t)program->scene_count);
    for (int scene = 0; scene < program->scene_count; scene++) {
        const WorldScene *record = world_scene_of(program->rom, scene);
        SceneBodies *bodies = &program->bodies[scene];
        for (int body = 1; body <= record->actor_count; body++) {
            int movement = world_actors_of(program->rom, record)[body - 1].body.movement;
            bodies->walkers |= (unsigned)(movement == WORLD_RANDOM_WALK) << body;
            bodies->turners |= (unsigned)(movement >= WORLD_RANDOM_FACE) << body;
            if (is_live(program, idle_point(scene), facing_slot(program, body)))
                bodies->watched |= bodies->turners & 1U << body;
        }
    }
    for (const Point *point = program->points; point < program->points + program->point_count; point++) {
        SceneBodies *bodies = &program->bodies[point->scene];
        if (point->matters && reads_position(program, point))
            bodies->watched |= bodies->walkers & 1U << point->body;
        if (point->matters && point->reads[0] == facing_slot(program, WORLD_PLAYER))
            bodies->sided |= owners_of(program, point);
    }
}

typedef struct {
    int visited_at, grown_at;
    int *neighbours; /* the scenes that its points lead to */
    int neighbour_count;
} SceneSweep;

static SceneSweep *list_neighbours(const Program *program) {
    SceneSweep *scenes = pool_array(program->memory, SceneSweep, (size_t)program->scene_count);
    for (const Point *point = program->points; point < program->points + program->point_count; point++) {
        SceneSweep *scene = &scenes[point->scene];
        for (int i = 0; i < point->other_count; i++)
            if (program->points[point->others[i]].scene != point->scene)
                *pool_append(program->memory, scene->neighbours, scene->neighbour_count) =
                    program->points[point->others[i]].scene;
    }
    return scenes;
}

static bool is_stale(const SceneSweep *scenes, int index) {
    const SceneSweep *scene = &scenes[index];
    for (int i = 0; i < scene->neighbour_count; i++)
        if (scenes[scene->neighbours[i]].grown_at > scene->visited_at)
            return true;
    return scene->grown_at == scene->visited_at;
}

void program_slice(Program *program) {
    int count = program->point_count;
    program->slot_words = (facing_slot(program, BODY_COUNT) + 63) / 64;
    program->live = pool_array(program->memory, uint64_t, (size_t)count * (size_t)program->slot_words);
    int *order = pool_array(program->memory, int, (size_t)count);
    int *scene_starts = pool_array(program->memory, int, (size_t)program->scene_count + 1);
    for (int index = 0; index < count; index++) {
        order[index] = index;
        program->points[index].matters = always_matters(program, &program->points[index]);
    }
    program_skip_animations(program);
    g_qsort_with_data(order, count, sizeof *order, by_scene_backwards, program);
    for (int i = 0; i < count; i++)
        scene_starts[program->points[order[i]].scene + 1] = i + 1;

    /* Liveness crosses one door a visit, so the sweeps over the scenes go to and fro. */
    SceneSweep *scenes = list_neighbours(program);
    for (int clock = 0, before = NOTHING, sweep = 0; clock != before; sweep++) {
        before = clock;
        for (int visit = 0; visit < program->scene_count; visit++) {
            int scene = sweep % 2 ? visit : program->scene_count - 1 - visit;
            if (!is_stale(scenes, scene))
                continue;
            scenes[scene].visited_at = ++clock;
            for (int i = scene_starts[scene]; i < scene_starts[scene + 1]; i++)
                if (update(program, order[i]))
                    scenes[scene].grown_at = clock;
        }
    }
    classify_bodies(program);
}
