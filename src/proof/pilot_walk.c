/* Walking, round the wanderers as they stand, to the nearest pose from which a leg can be played. */
#include "proof/pilot.h"

enum { POSE_COUNT = FACING_COUNT * TILES_A_SIDE * TILES_A_SIDE, STAND_BACK_STRIDE = 97 };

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

static Ways find_ways(Pilot *pilot, const Floor *floor) {
    Ways ways = {g_new(Waypoint, 2 * POSE_COUNT), 1};
    ways.points[0] = (Waypoint){.pose = machine_player_pose(pilot->machine), .before = NOTHING};
    Poses seen[2] = {poses_of(ways.points[0].pose)};
    for (int head = 0; head < ways.count; head++) {
        Waypoint here = ways.points[head];
        for (int i = 0; i < FACING_COUNT && !here.fires; i++) {
            Pose turned = {here.pose.x, here.pose.y, (uint8_t)((here.pose.facing + i) % FACING_COUNT)};
            Pose ahead = pose_moved(turned, 1);
            bool steps = tiles_have(&floor->open, ahead.x, ahead.y);
            Waypoint next = {steps ? ahead : turned, steps,
                             steps && !tiles_have(&floor->plain, ahead.x, ahead.y), head};
            if (pilot->machine->state->bound_buttons & facing_button(turned.facing) ||
                poses_have(&seen[next.fires], next.pose))
                continue;
            poses_put(&seen[next.fires], next.pose, true);
            ways.points[ways.count++] = next;
        }
    }
    return ways;
}

static bool walk_to(Pilot *pilot, const Ways *ways, int index) {
    const Waypoint *point = &ways->points[index];
    if (point->before == NOTHING)
        return true;
    if (!walk_to(pilot, ways, point->before))
        return false;
    World *world = &pilot->hands->now.world;
    const WorldBody *player = &world->state.bodies[WORLD_PLAYER];
    Pose pose = point->pose;
    return !world->state.script.next.bank && world->state.phase == WORLD_PLAYING &&
           world_can_step(world, player, (uint8_t)(1 << pose.facing)) == point->steps &&
           hands_step(pilot->hands, pose.facing) == point->steps && player->x == pose.x &&
           player->y == pose.y;
}

static Poses starting_poses(Pilot *pilot, const Floor *floor) {
    const Leg *leg = &pilot->leg;
    Tiles tiles = leg->move->action == ACTION_TRIGGER ? floor->ground->triggers[leg->move->subject - 1]
                                                      : tiles_everywhere();
    Poses poses = {{tiles, tiles, tiles, tiles}};
    if (leg->move->action == ACTION_WALK)
        return *machine_poses(pilot->machine, leg->to.place->spot);
    if (!poses_are_empty(&leg->wanted))
        poses_keep(&poses, &leg->wanted);
    if (leg->move->action != ACTION_TALK)
        return poses;
    Poses talks[BODY_COUNT];
    floor_find_talks(pilot->machine, &poses, 0, talks);
    return talks[leg->move->subject];
}

static int distance_from(Pilot *pilot, Pose pose) {
    Machine *machine = pilot->machine;
    const Move *move = pilot->leg.move;
    machine_copy(machine, &pilot->hands->now.world);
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
    return pilot_distance_of_machine(pilot);
}

static Gesture gesture_for(const Move *move, Pose pose) {
    switch (move->action) {
    case ACTION_TALK:
        return (Gesture){GESTURE_TAP, WORLD_BUTTON_A, 0};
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

static Floor present_floor(Pilot *pilot) {
    machine_copy(pilot->machine, &pilot->hands->now.world);
    return floor_find(pilot->machine, pilot->search->grounds, 0);
}

bool pilot_approach(Pilot *pilot, Gesture *gesture, int *distance) {
    Floor floor = present_floor(pilot);
    Ways ways = find_ways(pilot, &floor);
    g_autofree Waypoint *points = ways.points;
    Poses starts = starting_poses(pilot, &floor);
    bool fires = pilot->leg.move->action == ACTION_TRIGGER;
    pilot->work += (uint64_t)ways.count / 8;
    for (int i = 0; i < ways.count; i++) {
        if (points[i].fires != fires || !poses_have(&starts, points[i].pose))
            continue;
        *distance = distance_from(pilot, points[i].pose);
        if (*distance == UNREACHABLE)
            continue;
        *gesture = gesture_for(pilot->leg.move, points[i].pose);
        return walk_to(pilot, &ways, fires ? points[i].before : i) &&
               (fires || hands_wait(pilot->hands) == PROMPT_FREE);
    }
    return false;
}

void pilot_stand_back(Pilot *pilot, int attempt) {
    Floor floor = present_floor(pilot);
    Ways ways = find_ways(pilot, &floor);
    g_autofree Waypoint *points = ways.points;
    int index = ways.count - 1 - attempt * STAND_BACK_STRIDE % ways.count;
    walk_to(pilot, &ways, points[index].fires ? points[index].before : index);
}
