/* What a free player can do: talk, step on a trigger, press a button that has a script, wait, or walk. */
#include "proof/search/search.h"

typedef struct {
    Search *search;
    Machine *machine;
    Place *place;
    const Poses *spot;
} Finder;

static void go_back(const Finder *finder) {
    machine_restore(finder->machine, finder->place->state, NO_WRITES);
}

/* For the script that the engine has just been told to start. */
static void add_move(const Finder *finder, Action action, int subject, const Poses *origin) {
    Place *place = finder->place;
    machine_follow(finder->machine);
    Move move = {.action = action,
                 .subject = subject,
                 .origin = machine_spot(finder->machine, origin),
                 .is_frame_exact =
                     action == ACTION_TALK && finder->machine->state->bound_buttons & WORLD_BUTTON_A,
                 .summary = places_summary(finder->search)};
    *pool_append(finder->search->memory, place->moves, place->move_count) = move;
    go_back(finder);
}

/* Whether there is a frame, after any button that it waits for, in which A can be let go. */
static bool takes_time(const Program *program, const Point *point) {
    WorldInstruction instruction = world_decode(program->rom, point->address);
    if (point->opcode == WORLD_OP_TEXT)
        return instruction.operands[1].value & WORLD_BOX_SLIDES_OUT && !program->sets_text_speeds;
    return point->opcode == WORLD_OP_WAIT && instruction.operands[0].value > 0;
}

/* Whether a script ends on such a frame, and changes nothing that matters. */
static bool only_passes_time(const Program *program, int index) {
    if (program->points[program->points[index].skip_to].opcode != WORLD_OP_STOP)
        return false;
    const Point *point = &program->points[index];
    while (point->next != NOTHING && point->jump == NOTHING &&
           program->points[point->next].opcode != WORLD_OP_STOP)
        point = &program->points[point->next];
    return takes_time(program, point);
}

/* With a script on A, a press still talks if the one before it started a script, and it comes on the first
 * frame after that has ended. The player can count on this only if A's own script will do. */
static bool can_surely_talk(const Machine *machine) {
    const WorldState *state = machine->state;
    if (!(state->bound_buttons & WORLD_BUTTON_A))
        return true;
    size_t script = world_address(state->input_scripts[__builtin_ctz(WORLD_BUTTON_A)]);
    return only_passes_time(machine->program, program_point_at(machine->program, state->scene_index, script));
}

/* An untracked walker that is talked to is within reach. */
static void start_talk(const Finder *finder, int body, const Poses *origin) {
    Machine *machine = finder->machine;
    machine->at.is_uncertain = !can_surely_talk(machine);
    if (has_body(machine->at.untracked, body)) {
        Tiles player = poses_tiles(origin);
        Tiles range = machine_range(machine, body);
        Tiles near = tiles_dilated(&player, BODY_REACH);
        tiles_keep(&range, &near);
        machine_set_range(machine, body, &range);
        machine->at.ranges_are_tied = true;
    }
    world_start_talk(machine->world, (uint8_t)body);
}

/* Each side of an actor is a move of its own, if its script asks for the side or its turning matters. */
static void add_talks(const Finder *finder, int body, const Poses *origin) {
    Machine *machine = finder->machine;
    if (poses_are_empty(origin))
        return;
    start_talk(finder, body, origin);
    machine_follow(machine);
    if (!(machine->program->bodies[finder->place->scene].sided >> body & 1) &&
        !is_live(machine->program, machine->at.point, facing_slot(machine->program, body))) {
        add_move(finder, ACTION_TALK, body, origin);
        return;
    }
    go_back(finder);
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++) {
        if (tiles_are_empty(&origin->facing[facing]))
            continue;
        Poses side = {0};
        side.facing[facing] = origin->facing[facing];
        machine_set_pose(machine, (Pose){.facing = (uint8_t)facing});
        machine->at.player.known = KNOWS_FACING;
        start_talk(finder, body, &side);
        add_move(finder, ACTION_TALK, body, &side);
    }
}

static void find_talks(const Finder *finder) {
    Machine *machine = finder->machine;
    Poses talks[BODY_COUNT];
    floor_find_talks(machine, finder->spot, talks);
    Poses taken = {0}; /* by bodies that answer first */
    for (int body = 1; body <= machine->state->scene.actor_count; body++) {
        poses_add(&taken, &talks[body]);
        if (has_body(machine->at.untracked, body)) {
            talks[body] = floor_poses_facing(machine, body);
            poses_keep(&talks[body], finder->spot);
            poses_remove(&talks[body], &taken);
        }
        add_talks(finder, body, &talks[body]);
    }
}

static void add_trigger(const Finder *finder, int trigger, const Poses *inside) {
    Machine *machine = finder->machine;
    g_autoptr(GArray) ways = g_array_new(FALSE, FALSE, sizeof(Arrangement));
    wanderers_step_before_trigger(machine, inside, ways);
    for (guint i = 0; i < ways->len; i++) {
        const Arrangement *way = &g_array_index(ways, Arrangement, i);
        machine_restore(machine, way->state, NO_WRITES);
        machine->at.is_uncertain = way->is_uncertain;
        world_start_trigger(machine->world, (uint8_t)trigger);
        add_move(finder, ACTION_TRIGGER, trigger, &way->poses);
    }
}

static void find_steps(const Finder *finder) {
    Machine *machine = finder->machine;
    Floor floor = floor_find(machine);
    Tiles tiles = poses_tiles(finder->spot);
    Poses steps = floor_steps_from(&floor, &tiles);
    Poses turns = floor_turns_on(&floor, &tiles);
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++)
        if (machine->state->bound_buttons & facing_button(facing))
            steps.facing[facing] = turns.facing[facing] = (Tiles){{0}};
    for (int trigger = 1; trigger <= machine->state->scene.trigger_count; trigger++) {
        Poses inside = poses_take_on(&steps, &floor.terrain->triggers[trigger - 1]);
        if (!poses_are_empty(&inside))
            add_trigger(finder, trigger, &inside);
    }
    poses_add(&steps, &turns);
    if (finder->place->kind == PLACE_STAND) {
        Edge pattern = places_plain_edge(finder->search, finder->place, ACTION_WALK, 0);
        places_settle(finder->search, &pattern, steps);
        go_back(finder);
    }
}

static void find_waits(const Finder *finder, int body) {
    g_autoptr(GArray) ways = g_array_new(FALSE, FALSE, sizeof(Arrangement));
    wanderers_step(finder->machine, body, finder->spot, ways);
    for (guint i = 0; i < ways->len; i++) {
        const Arrangement *way = &g_array_index(ways, Arrangement, i);
        Edge pattern = places_plain_edge(finder->search, finder->place, ACTION_WAIT, body);
        pattern.is_uncertain = way->is_uncertain;
        machine_restore(finder->machine, way->state, NO_WRITES);
        places_settle(finder->search, &pattern, way->poses);
    }
    go_back(finder);
}

void moves_find(Search *search, Place *place) {
    Machine *machine = search->machine;
    Finder finder = {search, machine, place, machine_poses(machine, place->spot)};
    find_talks(&finder);
    find_steps(&finder);
    for (int button = 1; button <= UINT8_MAX; button <<= 1) {
        if (machine->state->bound_buttons & button) {
            world_start_input_script(machine->world, (uint8_t)button);
            add_move(&finder, ACTION_BUTTON, button, finder.spot);
        }
    }
    if (machine->state->timer.script.bank) {
        world_start_timer_script(machine->world);
        add_move(&finder, ACTION_TIMER, 0, finder.spot);
    }
    unsigned tracked = wanderers_tracked(machine);
    for (int body = 1; tracked >> body; body++)
        if (has_body(tracked, body))
            find_waits(&finder, body);
}
