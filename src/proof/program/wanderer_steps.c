/* Single steps of wanderers, and of other bodies among them. */
#include "proof/program/wanderers.h"

unsigned wanderers_tracked(const Machine *machine) {
    const SceneBodies *bodies = machine_scene_bodies(machine);
    return (bodies->walkers | bodies->watched) & ~(unsigned)machine->at.untracked;
}

static unsigned possible_blockers(const Machine *machine, int body) {
    bool is_ghost = machine->state->bodies[body].flags & WORLD_BODY_GHOST;
    return is_ghost ? 0 : machine_solid_bodies(machine, machine->at.untracked);
}

bool wanderers_make_way(Machine *machine, int body, Pose tile) {
    unsigned blockers = possible_blockers(machine, body);
    Tiles blocking = floor_tiles_blocking(tile);
    for (int walker = 1; blockers >> walker; walker++) {
        if (!has_body(blockers, walker))
            continue;
        Tiles range = machine_range(machine, walker);
        tiles_remove(&range, &blocking);
        if (tiles_are_empty(&range))
            return false;
        machine_set_range(machine, walker, &range);
    }
    return true;
}

bool wanderers_can_block(const Machine *machine, int body, Pose tile) {
    unsigned blockers = possible_blockers(machine, body);
    Tiles blocking = floor_tiles_blocking(tile);
    for (int walker = 1; blockers >> walker; walker++) {
        Tiles range = machine_range(machine, walker);
        if (has_body(blockers, walker) && tiles_intersect(&range, &blocking))
            return true;
    }
    return false;
}

static void add_change(Machine *machine, uint32_t before, Arrangement after, GArray *arrangements) {
    after.state = machine_store(machine);
    if (after.state != before && !poses_are_empty(&after.poses))
        g_array_append_val(arrangements, after);
    machine_restore(machine, before, NO_WRITES);
}

void wanderers_step(Machine *machine, int body, const Poses *poses, GArray *arrangements) {
    uint32_t before = machine_store(machine);
    WorldBody *wanderer = &machine->state->bodies[body];
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++) {
        Pose next = pose_moved((Pose){wanderer->x, wanderer->y, (uint8_t)facing}, 1);
        Poses clear = {0};
        if (wanderer->movement == WORLD_RANDOM_WALK)
            clear = floor_poses_clear_of_step(machine, poses, body, facing);
        Poses blocking = *poses;
        poses_remove(&blocking, &clear);
        wanderer->direction = gbs_direction_mask(facing);
        add_change(machine, before, (Arrangement){.poses = blocking}, arrangements);
        if (wanderers_can_block(machine, body, next)) {
            wanderer->direction = gbs_direction_mask(facing);
            add_change(machine, before, (Arrangement){.poses = clear, .is_uncertain = true}, arrangements);
        }
        wanderer->direction = gbs_direction_mask(facing);
        machine_track(machine, body, next);
        if (!wanderers_make_way(machine, body, next))
            clear = (Poses){0};
        add_change(machine, before, (Arrangement){.poses = clear}, arrangements);
    }
}

static void widen_ranges_by_a_step(Machine *machine) {
    unsigned untracked = machine->at.untracked;
    for (int body = 1; untracked >> body; body++) {
        if (!has_body(untracked, body))
            continue;
        Tiles open = floor_open_to(machine, body, untracked | 1U << WORLD_PLAYER);
        Tiles range = machine_range(machine, body);
        Tiles wider = tiles_within_a_step(&open, &range);
        machine->at.ranges_are_tied |= tiles_count(&wider) > tiles_count(&range);
        machine_set_range(machine, body, &wider);
    }
}

/* The engine moves the odd bodies on one beat and the even ones on the next, and a step is shorter than a
 * beat.
 */
void wanderers_step_before_trigger(Machine *machine, const Poses *poses, GArray *arrangements) {
    widen_ranges_by_a_step(machine);
    unsigned tracked = wanderers_tracked(machine);
    Arrangement still = {machine_store(machine), *poses, false};
    g_array_append_val(arrangements, still);
    for (int first = 1; first <= 2 && tracked; first++) {
        g_autoptr(GArray) beat = g_array_new(FALSE, FALSE, sizeof(Arrangement));
        g_array_append_val(beat, still);
        for (int body = first; body < BODY_COUNT; body += 2) {
            for (guint i = 0, count = beat->len; i < count && has_body(tracked, body); i++) {
                Arrangement so_far = g_array_index(beat, Arrangement, i);
                machine_restore(machine, so_far.state, NO_WRITES);
                wanderers_step(machine, body, &so_far.poses, beat);
            }
        }
        for (guint i = 1; i < beat->len; i++) {
            g_array_index(beat, Arrangement, i).is_uncertain = true;
            g_array_append_val(arrangements, g_array_index(beat, Arrangement, i));
        }
    }
}
