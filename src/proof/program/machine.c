#include "proof/program/machine.h"

#include <string.h>

/* The part of the engine's state that decides what scripts do. */
enum {
    RULES_START = offsetof(WorldState, scene_index),
    RULES_SIZE = offsetof(WorldState, destination) - RULES_START
};

typedef struct {
    uint8_t flags, x, y, direction, movement;
} StoredBody;

/* All that tidying leaves of that part. The tail has the calls' returns, the scene stack and the ranges. */
typedef struct {
    int32_t point;
    SymbolicPose player;
    uint16_t untracked, moved, scene;
    bool is_uncertain, ranges_are_tied;
    uint8_t phase, trigger_is_due, bound_buttons, depth, pushed_count;
    WorldFar timer, input_scripts[WORLD_BUTTON_COUNT];
    StoredBody bodies[BODY_COUNT];
    uint8_t tail[WORLD_MAX_CALLS * sizeof(WorldFar) +
                 WORLD_MAX_PUSHED * (sizeof(WorldPlace) + sizeof(SymbolicPose)) +
                 BODY_COUNT * sizeof(uint32_t)];
} Stored;

_Static_assert(RULES_SIZE == 250, "a field that is added to the engine's rules must be added to Stored");

static uint8_t forced_draw(void *user, uint8_t count) {
    (void)count;
    return ((const Machine *)user)->draw;
}

Machine *machine_new(Pool *memory, const Program *program) {
    Machine *machine = pool_one(memory, Machine);
    machine->memory = memory;
    machine->program = program;
    machine->terrains = pool_array(memory, Terrain *, (size_t)program->scene_count);
    WorldHooks hooks = {.random = forced_draw, .user = machine};
    machine->world = pool_adopt(memory, world_new(program->rom, &hooks), (GDestroyNotify)world_free);
    machine->state = &machine->world->state;
    machine->written = pool_array(memory, uint64_t, (size_t)program->slot_words);
    machine->write_buffer = pool_array(memory, Write, (size_t)save_slot(program) + 1);
    machine->states = interner_new(memory);
    machine->writes = interner_new(memory);
    machine->spots = interner_new(memory);
    machine->ranges = interner_new(memory);
    intern(machine->writes, "", 0); /* NO_WRITES */
    intern(machine->spots, "", 0);  /* SPOT_ORIGIN */
    return machine;
}

Tiles machine_range(const Machine *machine, int body) {
    if (has_body(machine->at.untracked, body))
        return *(const Tiles *)interned(machine->ranges, machine->at.ranges[body]);
    return tiles_of(machine->state->bodies[body].x, machine->state->bodies[body].y);
}

void machine_set_range(Machine *machine, int body, const Tiles *range) {
    machine->at.untracked |= (uint16_t)(1U << body);
    machine->at.ranges[body] = intern(machine->ranges, range, sizeof *range);
}

void machine_track(Machine *machine, int body, Pose tile) {
    machine->at.untracked &= (uint16_t) ~(1U << body);
    machine->state->bodies[body].x = tile.x;
    machine->state->bodies[body].y = tile.y;
}

unsigned machine_solid_bodies(const Machine *machine, unsigned bodies) {
    for (int body = 0; bodies >> body; body++)
        if (body > machine->state->scene.actor_count ||
            machine->state->bodies[body].flags & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST))
            bodies &= ~(1U << body);
    return bodies;
}

unsigned machine_hide_bodies(Machine *machine, unsigned bodies) {
    for (int body = 0; body < BODY_COUNT; body++) {
        if (machine->state->bodies[body].flags & WORLD_BODY_HIDDEN)
            bodies &= ~(1U << body);
        else if (bodies >> body & 1)
            machine->state->bodies[body].flags |= WORLD_BODY_HIDDEN;
    }
    return bodies;
}

void machine_show_bodies(Machine *machine, unsigned bodies) {
    for (int body = 0; body < BODY_COUNT; body++)
        if (bodies >> body & 1)
            machine->state->bodies[body].flags &= (uint8_t)~WORLD_BODY_HIDDEN;
}

static void tidy_bodies(Machine *machine) {
    const Program *program = machine->program;
    WorldState *state = machine->state;
    /* No facing is live on the way into a scene, but the actors already have those that it gives them. */
    bool is_arriving = machine->at.point == arrive_point(state->scene_index);
    for (int index = 0; index < BODY_COUNT; index++) {
        WorldBody *body = &state->bodies[index];
        WorldBody kept = {.flags = body->flags & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST),
                          .x = body->x,
                          .y = body->y,
                          .direction = body->direction,
                          .movement = body->movement};
        if (index == WORLD_PLAYER) {
            if (!(machine->at.player.known & KNOWS_TILE))
                kept.x = kept.y = 0;
            if (!(machine->at.player.known & KNOWS_FACING))
                kept.direction = WORLD_DOWN;
        } else if (!is_arriving && !is_live(program, machine->at.point, facing_slot(program, index))) {
            kept.direction = WORLD_DOWN;
        }
        if (has_body(machine->at.untracked, index))
            kept.x = kept.y = 0;
        *body = kept;
    }
    if (!machine->at.untracked)
        machine->at.moved = machine->at.ranges_are_tied = 0;
}

static void tidy_scripts(Machine *machine) {
    WorldState *state = machine->state;
    WorldScript script = {.depth = state->script.depth};
    memcpy(script.returns, state->script.returns, script.depth * sizeof(WorldFar));
    state->script = script;
    state->timer = (WorldTimer){.script = state->timer.script};
    if (!machine->program->pops)
        state->pushed_count = 0;
    for (int i = state->pushed_count; i < WORLD_MAX_PUSHED; i++) {
        state->pushed[i] = (WorldPlace){0};
        machine->at.pushed[i] = (SymbolicPose){0};
    }
    if (machine->at.player.known == KNOWS_POSE)
        machine->at.player.spot = SPOT_ORIGIN;
}

uint32_t machine_store(Machine *machine) {
    tidy_bodies(machine);
    tidy_scripts(machine);
    const WorldState *state = machine->state;
    const Annotations *at = &machine->at;
    Stored stored;
    stored.point = at->point, stored.is_uncertain = at->is_uncertain, stored.untracked = at->untracked;
    stored.moved = at->moved, stored.ranges_are_tied = at->ranges_are_tied;
    stored.player = at->player;
    stored.scene = state->scene_index, stored.phase = state->phase;
    stored.trigger_is_due = state->trigger_is_due, stored.bound_buttons = state->bound_buttons;
    stored.depth = state->script.depth, stored.pushed_count = state->pushed_count;
    stored.timer = state->timer.script;
    memcpy(stored.input_scripts, state->input_scripts, sizeof stored.input_scripts);
    for (int i = 0; i < BODY_COUNT; i++) {
        const WorldBody *body = &state->bodies[i];
        stored.bodies[i] = (StoredBody){body->flags, body->x, body->y, body->direction, body->movement};
    }
    uint8_t *end = mempcpy(stored.tail, state->script.returns, stored.depth * sizeof(WorldFar));
    end = mempcpy(end, state->pushed, stored.pushed_count * sizeof(WorldPlace));
    end = mempcpy(end, at->pushed, stored.pushed_count * sizeof(SymbolicPose));
    for (int i = 0; at->untracked >> i; i++)
        if (has_body(at->untracked, i))
            end = mempcpy(end, &at->ranges[i], sizeof at->ranges[i]);
    return intern(machine->states, &stored, (size_t)(end - (uint8_t *)&stored));
}

static void unpack(Machine *machine, const Stored *stored) {
    WorldState *state = machine->state;
    machine->at = (Annotations){.point = stored->point,
                                .is_uncertain = stored->is_uncertain,
                                .player = stored->player,
                                .untracked = stored->untracked,
                                .moved = stored->moved,
                                .ranges_are_tied = stored->ranges_are_tied};
    memset((uint8_t *)state + RULES_START, 0, RULES_SIZE);
    state->scene_index = stored->scene, state->phase = stored->phase;
    state->trigger_is_due = stored->trigger_is_due, state->bound_buttons = stored->bound_buttons;
    state->script.depth = stored->depth, state->pushed_count = stored->pushed_count;
    state->timer.script = stored->timer;
    memcpy(state->input_scripts, stored->input_scripts, sizeof stored->input_scripts);
    for (int i = 0; i < BODY_COUNT; i++) {
        WorldBody *body = &state->bodies[i];
        StoredBody kept = stored->bodies[i];
        body->flags = kept.flags, body->x = kept.x, body->y = kept.y;
        body->direction = kept.direction, body->movement = kept.movement;
    }
    const uint8_t *stack = stored->tail + stored->depth * sizeof(WorldFar);
    memcpy(state->script.returns, stored->tail, stored->depth * sizeof(WorldFar));
    memcpy(state->pushed, stack, stored->pushed_count * sizeof(WorldPlace));
    memcpy(machine->at.pushed, stack + stored->pushed_count * sizeof(WorldPlace),
           stored->pushed_count * sizeof(SymbolicPose));
    const uint8_t *range = stack + stored->pushed_count * (sizeof(WorldPlace) + sizeof(SymbolicPose));
    for (int i = 0; stored->untracked >> i; i++) {
        if (has_body(stored->untracked, i)) {
            memcpy(&machine->at.ranges[i], range, sizeof(uint32_t));
            range += sizeof(uint32_t);
        }
    }
}

uint32_t machine_store_outline(Machine *machine, unsigned ignored) {
    WorldState *state = machine->state;
    machine->at = (Annotations){.point = machine->at.point};
    state->trigger_is_due = false;
    for (int i = 0; i < state->pushed_count; i++)
        state->pushed[i] = (WorldPlace){.scene = state->pushed[i].scene};
    for (int body = 1; body < BODY_COUNT; body++)
        if (has_body(ignored, body))
            state->bodies[body] = (WorldBody){.flags = state->bodies[body].flags};
    return machine_store(machine);
}

uint8_t *machine_slot(Machine *machine, int slot) {
    return slot == save_slot(machine->program) ? &machine->state->has_save : &machine->state->variables[slot];
}

void machine_write(Machine *machine, int slot, uint8_t value) {
    *machine_slot(machine, slot) = value;
    bit_set(machine->written, slot);
}

void machine_forget_writes(Machine *machine) {
    memset(machine->written, 0, (size_t)machine->program->slot_words * sizeof(uint64_t));
}

uint32_t machine_store_writes(Machine *machine) {
    const uint64_t *live = live_at(machine->program, machine->at.point);
    size_t count = 0;
    for (int word = 0; word < machine->program->slot_words; word++) {
        for (uint64_t bits = machine->written[word] & live[word]; bits; bits &= bits - 1) {
            int slot = word * 64 + __builtin_ctzll(bits);
            machine->write_buffer[count++] = (Write){(uint16_t)slot, *machine_slot(machine, slot)};
        }
    }
    return count ? intern(machine->writes, machine->write_buffer, count * sizeof(Write)) : NO_WRITES;
}

const Write *machine_writes(const Machine *machine, uint32_t writes, size_t *count) {
    *count = interned_size(machine->writes, writes) / sizeof(Write);
    return interned(machine->writes, writes);
}

int machine_point(const Machine *machine, uint32_t state) {
    return *(const int32_t *)interned(machine->states, state);
}

void machine_restore(Machine *machine, uint32_t state, uint32_t writes) {
    unpack(machine, interned(machine->states, state));
    machine->state->scene = *world_scene_of(machine->program->rom, machine->state->scene_index);
    machine_forget_writes(machine);
    size_t count = 0;
    const Write *list = machine_writes(machine, writes, &count);
    for (size_t i = 0; i < count; i++)
        machine_write(machine, list[i].slot, (uint8_t)list[i].value);
}

void machine_follow(Machine *machine) {
    size_t address = world_address(machine->state->script.next);
    int scene = machine->state->scene_index;
    machine->at.point = address ? program_point_at(machine->program, scene, address) : idle_point(scene);
}

static void write_all_variables(Machine *machine) {
    for (int slot = 0; slot < machine->program->variable_count; slot++)
        bit_set(machine->written, slot);
}

void machine_copy(Machine *machine, const World *world) {
    WorldState *state = machine->state;
    memcpy(state, &world->state, world_state_size(world));
    machine->at = (Annotations){.player.known = KNOWS_POSE};
    for (int i = 0; i < state->pushed_count; i++)
        machine->at.pushed[i].known = KNOWS_POSE;
    write_all_variables(machine);
    machine_write(machine, save_slot(machine->program), state->has_save);
    bool arrives = state->phase != WORLD_PLAYING;
    WorldOpcode asking = state->script.wait == WORLD_WAIT_TRIAL ? WORLD_OP_TRIAL : WORLD_OP_MENU;
    if (!world_finish_wait(machine->world))
        state->script.next.offset -= (uint16_t)world_opcode_info(asking)->size;
    machine_follow(machine);
    if (arrives)
        machine->at.point = arrive_point(state->scene_index);
}

void machine_arrive(Machine *machine, int scene) {
    const WorldBody *player = &machine->state->bodies[WORLD_PLAYER];
    machine->state->destination = (WorldPlace){(uint16_t)scene, player->x, player->y, player->direction};
    machine->state->script.depth = 0;
    machine->state->script.speed = 1;
    world_load_scene(machine->world);
    world_begin_scene(machine->world);
    machine->at.untracked = 0;
    machine->at.point = arrive_point(machine->state->scene_index);
}

static void note_symbolic_pose(Machine *machine, const Point *point, int pushed_before) {
    Annotations *at = &machine->at;
    int pushed = machine->state->pushed_count;
    if (point->opcode == WORLD_OP_PUSH_SCENE && pushed > pushed_before)
        at->pushed[pushed_before] = at->player;
    else if (point->opcode == WORLD_OP_POP_SCENE && pushed < pushed_before)
        at->player = at->pushed[pushed];
    else if (point->opcode == WORLD_OP_SWITCH_SCENE)
        at->player.known = KNOWS_POSE;
    else if (point->body != WORLD_PLAYER)
        return;
    else if (point->opcode == WORLD_OP_FACE || point->opcode == WORLD_OP_FACE_VARIABLE)
        at->player.known |= KNOWS_FACING;
    else if (point->opcode == WORLD_OP_PLACE || point->opcode == WORLD_OP_PLACE_AT_VARIABLES)
        at->player.known |= KNOWS_TILE;
}

static void note_moved_body(Machine *machine, const Point *point, unsigned flags_before) {
    unsigned lost_flags = flags_before & ~machine->state->bodies[point->body].flags;
    if (point_moves_body(point))
        machine->at.untracked &= (uint16_t) ~(1U << point->body);
    if (point_moves_body(point) || lost_flags & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST))
        machine->at.moved |= (uint16_t)(1U << point->body);
}

static bool answer_menu(Machine *machine, int answer) {
    const WorldBox *box = &machine->state->view.box;
    if (answer > box->items || (answer == 0 && !(box->flags & WORLD_BOX_B_CANCELS)))
        return false;
    world_finish_menu(machine->world, (uint8_t)answer);
    return true;
}

static void go_on_from(Machine *machine, const Point *point) {
    const Point *points = machine->program->points;
    size_t address = world_address(machine->state->script.next);
    if (point->next != NOTHING && points[point->next].address == address)
        machine->at.point = point->next;
    else if (point->jump != NOTHING && points[point->jump].address == address)
        machine->at.point = point->jump;
    else
        machine_follow(machine);
}

bool machine_execute(Machine *machine, int answer) {
    const Point *point = &machine->program->points[machine->at.point];
    WorldState *state = machine->state;
    int pushed_before = state->pushed_count;
    unsigned flags_before = point->body == NOTHING ? 0 : state->bodies[point->body].flags;
    state->script.next = (WorldFar){(uint16_t)(WORLD_BANK_SIZE + point->address % WORLD_BANK_SIZE),
                                    (uint8_t)(point->address / WORLD_BANK_SIZE)};
    world_run_instruction(machine->world);
    if (point->opcode == WORLD_OP_MENU && !answer_menu(machine, answer))
        return false;
    if (point->opcode == WORLD_OP_TRIAL) {
        world_finish_trial(machine->world, answer);
        machine->at.is_uncertain |= answer && !program_trial_inputs(machine->program, point->address, true);
    }
    if (point->opcode == WORLD_OP_PUSH && answer > 0)
        state->script.count = (uint16_t)MIN(state->script.count, answer - 1);

    bool leaves = state->phase != WORLD_PLAYING;
    if (leaves || state->script.wait != WORLD_WAIT_NONE)
        world_finish_wait(machine->world);
    for (int i = 0; i < SLOTS_A_POINT; i++)
        if (is_variable(machine->program, point->writes[i]))
            bit_set(machine->written, point->writes[i]);
    if (point->opcode == WORLD_OP_RESET_VARIABLES)
        write_all_variables(machine);
    note_symbolic_pose(machine, point, pushed_before);
    if (point->body != NOTHING)
        note_moved_body(machine, point, flags_before);
    if (leaves) {
        machine->at.point = arrive_point(machine->state->scene_index);
        machine->at.untracked = 0;
    } else {
        go_on_from(machine, point);
    }
    return true;
}

uint32_t machine_spot(Machine *machine, const Poses *poses) {
    return intern(machine->spots, poses, sizeof *poses);
}

const Poses *machine_poses(const Machine *machine, uint32_t spot) {
    return interned(machine->spots, spot);
}

Pose machine_player_pose(const Machine *machine) {
    const WorldBody *player = &machine->state->bodies[WORLD_PLAYER];
    return pose_facing(player->x, player->y, player->direction);
}

void machine_set_pose(Machine *machine, Pose pose) {
    WorldBody *player = &machine->state->bodies[WORLD_PLAYER];
    player->x = pose.x;
    player->y = pose.y;
    player->direction = gbs_direction_mask(pose.facing);
}

bool machine_player_is_off_map(const Machine *machine) {
    Pose pose = machine_player_pose(machine);
    return (machine->at.player.known & KNOWS_TILE) && (pose.x | pose.y) >= TILES_A_SIDE;
}

static Poses resolve(const Machine *machine, SymbolicPose where, Pose known, const Poses *origin) {
    if (where.known == KNOWS_POSE)
        return poses_of(known);
    const Poses *spot = where.spot == SPOT_ORIGIN ? origin : machine_poses(machine, where.spot);
    if (!where.known)
        return *spot;
    Poses poses = {0};
    if (where.known == KNOWS_FACING)
        poses.facing[known.facing] = poses_tiles(spot);
    else
        for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++)
            tiles_put(&poses.facing[facing], known.x, known.y, !tiles_are_empty(&spot->facing[facing]));
    return poses;
}

Poses machine_resolve_player(const Machine *machine, const Poses *origin) {
    return resolve(machine, machine->at.player, machine_player_pose(machine), origin);
}

void machine_resolve_stack(Machine *machine, const Poses *origin) {
    for (int i = 0; i < machine->state->pushed_count; i++) {
        WorldPlace *place = &machine->state->pushed[i];
        SymbolicPose *where = &machine->at.pushed[i];
        if ((where->spot != SPOT_ORIGIN && !where->known) || (place->x | place->y) >= TILES_A_SIDE)
            continue;
        Poses poses = resolve(machine, *where, pose_facing(place->x, place->y, place->direction), origin);
        *where = (SymbolicPose){machine_spot(machine, &poses), 0};
        *place = (WorldPlace){.scene = place->scene, .direction = WORLD_DOWN};
    }
}
