/* What a free player can do: talk, step on a trigger, press a button that has a script, wait, or walk. */
#include "proof/search/search.h"

typedef struct {
    Search *search;
    Machine *machine;
    Place *place;
    const Poses *spot;
    unsigned loose;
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
                 .summary = places_summary(finder->search)};
    *pool_append(finder->search->memory, place->moves, place->move_count) = move;
    go_back(finder);
}

/* Each side of an actor is a move of its own, if its script asks for the side or its turning matters. */
static void add_talks(const Finder *finder, int body, const Poses *origin) {
    Machine *machine = finder->machine;
    if (poses_are_empty(origin))
        return;
    world_start_talk(machine->world, (uint8_t)body);
    machine_follow(machine);
    if (!(machine->program->bodies[finder->place->scene].sided >> body & 1) &&
        !is_live(machine->program, machine->at.point, facing_slot(machine->program, body))) {
        add_move(finder, ACTION_TALK, body, origin);
        return;
    }
    go_back(finder);
    for (int facing = 0; facing < DIRECTION_COUNT; facing++) {
        if (tiles_are_empty(&origin->facing[facing]))
            continue;
        Poses side = {0};
        side.facing[facing] = origin->facing[facing];
        machine_set_pose(machine, (Pose){.facing = (uint8_t)facing});
        machine->at.player.known = KNOWS_FACING;
        world_start_talk(machine->world, (uint8_t)body);
        add_move(finder, ACTION_TALK, body, &side);
    }
}

static void find_talks(const Finder *finder) {
    Machine *machine = finder->machine;
    Poses talks[BODY_COUNT];
    floor_find_talks(machine, finder->spot, finder->loose, talks);
    Poses taken = {0}; /* by bodies that answer first */
    for (int body = 1; body <= machine->state->scene.actor_count; body++) {
        poses_add(&taken, &talks[body]);
        if (finder->loose >> body & 1) {
            Tiles roaming = floor_roaming(machine, finder->search->terrains, body);
            talks[body] = floor_talks_to_wanderer(machine, body, &roaming);
            poses_keep(&talks[body], finder->spot);
            poses_remove(&talks[body], &taken);
        }
        add_talks(finder, body, &talks[body]);
    }
}

static void settle(const Finder *finder, Action action, int subject, const Poses *poses) {
    Edge pattern = places_plain_edge(finder->search, finder->place, action, subject);
    places_settle(finder->search, &pattern, *poses);
    go_back(finder);
}

static void find_steps(const Finder *finder) {
    Machine *machine = finder->machine;
    Floor floor = floor_find(machine, finder->search->terrains, finder->loose);
    Tiles tiles = poses_tiles(finder->spot);
    Poses steps = floor_steps_from(&floor, &tiles);
    Poses turns = floor_turns_on(&floor, &tiles);
    for (int facing = 0; facing < DIRECTION_COUNT; facing++)
        if (machine->state->bound_buttons & facing_button(facing))
            steps.facing[facing] = turns.facing[facing] = (Tiles){{0}};
    for (int trigger = 1; trigger <= machine->state->scene.trigger_count; trigger++) {
        Poses inside = poses_take_on(&steps, &floor.terrain->triggers[trigger - 1]);
        if (!poses_are_empty(&inside)) {
            world_start_trigger(machine->world, (uint8_t)trigger);
            add_move(finder, ACTION_TRIGGER, trigger, &inside);
        }
    }
    poses_add(&steps, &turns);
    if (finder->place->kind == PLACE_STAND)
        settle(finder, ACTION_WALK, 0, &steps);
}

/* Each thing that a wanderer who is followed can do next. */
static void find_waits(const Finder *finder, int body) {
    Machine *machine = finder->machine;
    WorldBody *wanderer = &machine->state->bodies[body];
    for (int facing = 0; facing < DIRECTION_COUNT; facing++) {
        Poses clear = {0};
        if (wanderer->movement == WORLD_RANDOM_WALK) {
            unsigned hidden = machine_hide_bodies(machine, finder->loose);
            clear = floor_poses_clear_of_step(machine, finder->spot, body, facing);
            machine_show_bodies(machine, hidden);
        }
        Poses blocking = *finder->spot;
        poses_remove(&blocking, &clear);
        wanderer->direction = (uint8_t)(1 << facing);
        settle(finder, ACTION_WAIT, body, &blocking);
        Pose next = pose_moved((Pose){wanderer->x, wanderer->y, (uint8_t)facing}, 1);
        wanderer->direction = (uint8_t)(1 << facing);
        world_place_body(machine->world, wanderer, next.x, next.y);
        settle(finder, ACTION_WAIT, body, &clear);
    }
}

void moves_find(Search *search, Place *place) {
    Machine *machine = search->machine;
    Finder finder = {search, machine, place, machine_poses(machine, place->spot),
                     floor_untracked_walkers(machine, search->terrains)};
    if (!(machine->state->bound_buttons & WORLD_BUTTON_A))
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
    const SceneBodies *bodies = &search->program->bodies[place->scene];
    unsigned followed = (bodies->walkers | bodies->watched) & ~finder.loose;
    for (int body = 1; body < BODY_COUNT; body++)
        if (followed >> body & 1)
            find_waits(&finder, body);
}
