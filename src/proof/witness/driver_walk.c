/* Walking, round the wanderers as they stand, to the nearest pose from which a leg can be played. */
#include "proof/witness/driver.h"

enum {
    POSE_COUNT = GBS_DIRECTION_COUNT * TILES_A_SIDE * TILES_A_SIDE,
    STAND_BACK_STRIDE = 97 /* waypoints between two tries: a prime, so that they all differ */
};

typedef struct {
    Pose pose;
    bool steps, fires; /* it is got to by a step, and that step fires a trigger */
    int before;
} Waypoint;

/* Waypoints are in the order of their distance. */
typedef struct {
    Waypoint *points;
    int count;
} Ways;

static Ways find_ways(Driver *driver, const Floor *floor) {
    Ways ways = {g_new(Waypoint, 2 * POSE_COUNT), 1};
    ways.points[0] = (Waypoint){.pose = machine_player_pose(driver->machine), .before = NOTHING};
    Poses seen[2] = {poses_of(ways.points[0].pose)};
    for (int head = 0; head < ways.count; head++) {
        Waypoint here = ways.points[head];
        for (int i = 0; i < GBS_DIRECTION_COUNT && !here.fires; i++) {
            Pose turned = {here.pose.x, here.pose.y, (uint8_t)((here.pose.facing + i) % GBS_DIRECTION_COUNT)};
            Pose ahead = pose_moved(turned, 1);
            bool steps = tiles_have(&floor->open, ahead.x, ahead.y);
            Waypoint next = {steps ? ahead : turned, steps,
                             steps && !tiles_have(&floor->plain, ahead.x, ahead.y), head};
            if (driver->machine->state->bound_buttons & facing_button(turned.facing) ||
                poses_have(&seen[next.fires], next.pose))
                continue;
            poses_put(&seen[next.fires], next.pose, true);
            ways.points[ways.count++] = next;
        }
    }
    return ways;
}

static bool walk_to(Driver *driver, const Ways *ways, int index) {
    const Waypoint *point = &ways->points[index];
    if (point->before == NOTHING)
        return true;
    if (!walk_to(driver, ways, point->before))
        return false;
    World *world = &driver->controller->now.world;
    const WorldBody *player = &world->state.bodies[WORLD_PLAYER];
    Pose pose = point->pose;
    return !world->state.script.next.bank && world->state.phase == WORLD_PLAYING &&
           world_can_step(world, player, gbs_direction_mask(pose.facing)) == point->steps &&
           controller_step(driver->controller, pose.facing) == point->steps && player->x == pose.x &&
           player->y == pose.y;
}

static Poses starting_poses(Driver *driver, const Floor *floor) {
    const Leg *leg = &driver->leg;
    Tiles tiles = leg->move->action == ACTION_TRIGGER ? floor->terrain->triggers[leg->move->subject - 1]
                                                      : tiles_everywhere();
    Poses poses = {{tiles, tiles, tiles, tiles}};
    if (leg->move->action == ACTION_WALK)
        return *machine_poses(driver->machine, leg->to.place->spot);
    if (!poses_are_empty(&leg->wanted))
        poses_keep(&poses, &leg->wanted);
    if (leg->move->action != ACTION_TALK)
        return poses;
    Poses talks[BODY_COUNT];
    floor_find_talks(driver->machine, &poses, talks);
    return talks[leg->move->subject];
}

static int distance_from(Driver *driver, Pose pose) {
    Machine *machine = driver->machine;
    const Move *move = driver->leg.move;
    machine_copy(machine, &driver->controller->now.world);
    machine_set_pose(machine, pose);
    if (move->action == ACTION_TALK)
        world_start_talk(machine->world, (uint8_t)move->subject);
    else if (move->action == ACTION_TRIGGER)
        world_start_trigger(machine->world, (uint8_t)move->subject);
    else if (move->action == ACTION_BUTTON)
        world_start_input_script(machine->world, (uint8_t)move->subject);
    else if (move->action == ACTION_TIMER)
        world_start_timer_script(machine->world);
    machine_follow(machine);
    return driver_distance_of_machine(driver);
}

static Gesture gesture_for(const Move *move, Pose pose) {
    switch (move->action) {
    case ACTION_TALK:
        return (Gesture){move->is_frame_exact ? GESTURE_TALK_AFTER_SCRIPT : GESTURE_TAP, WORLD_BUTTON_A, 0};
    case ACTION_BUTTON:
        return (Gesture){GESTURE_TAP, move->subject, 0};
    case ACTION_TRIGGER:
        return (Gesture){GESTURE_STEP, pose.facing, 0};
    case ACTION_TIMER:
        return (Gesture){GESTURE_AWAIT_TIMER, 0, 0};
    default:
        return (Gesture){GESTURE_NONE, 0, 0};
    }
}

static Floor present_floor(Driver *driver) {
    machine_copy(driver->machine, &driver->controller->now.world);
    return floor_find(driver->machine);
}

bool driver_approach(Driver *driver, Gesture *gesture, int *distance) {
    Floor floor = present_floor(driver);
    Ways ways = find_ways(driver, &floor);
    g_autofree Waypoint *points = ways.points;
    Poses starts = starting_poses(driver, &floor);
    bool fires = driver->leg.move->action == ACTION_TRIGGER;
    driver->work += (uint64_t)ways.count / VISITS_A_RUN;
    int best = NOTHING;
    *distance = UNREACHABLE;
    for (int i = 0; i < ways.count && *distance == UNREACHABLE; i++) {
        if (points[i].fires != fires || !poses_have(&starts, points[i].pose))
            continue;
        *distance = distance_from(driver, points[i].pose);
        best = best == NOTHING || *distance != UNREACHABLE ? i : best;
    }
    /* A wanderer may yet move during the step on to a trigger, which only trying can tell. */
    if (best == NOTHING || (*distance == UNREACHABLE && !(fires && driver->leg.is_uncertain)))
        return false;
    *gesture = gesture_for(driver->leg.move, points[best].pose);
    return walk_to(driver, &ways, fires ? points[best].before : best) &&
           (fires || controller_wait(driver->controller) == PROMPT_FREE);
}

void driver_stand_back(Driver *driver, int attempt) {
    Floor floor = present_floor(driver);
    Ways ways = find_ways(driver, &floor);
    g_autofree Waypoint *points = ways.points;
    int index = ways.count - 1 - attempt * STAND_BACK_STRIDE % ways.count;
    walk_to(driver, &ways, points[index].fires ? points[index].before : index);
}
