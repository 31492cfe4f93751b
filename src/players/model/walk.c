#include "players/model/player.h"

enum { MOST_WAITS = 40, WAIT_TICKS = 32, CORNER_TICKS = 6 };

SceneGround *walk_survey(Pool *memory, const GameFacts *facts) {
    int count = facts->subject->knowledge->scene_count;
    SceneGround *grounds = pool_array(memory, SceneGround, (size_t)count);
    World *world = world_new(facts->subject->rom.data, NULL);
    for (int scene = 0; scene < count; scene++) {
        world->state.scene = *world_scene_of(world->rom, scene);
        for (int y = 0; y < world->state.scene.height; y++) {
            for (int x = 0; x < world->state.scene.width; x++) {
                tiles_put(&grounds[scene].clear, x, y, !world_is_wall(world, (uint8_t)x, (uint8_t)y));
                int trigger = world_trigger_at(world, (uint8_t)x, (uint8_t)y);
                if (trigger)
                    tiles_put(&grounds[scene].triggers[trigger - 1], x, y, true);
            }
        }
    }
    world_free(world);
    return grounds;
}

static Tiles covered_by(const WorldBody *body) {
    return tiles_between(body->x - 1, body->y - 1, body->x + 1, body->y);
}

static Tiles open_tiles(const Playground *playground, const WorldState *state, bool wanderers_block) {
    Tiles open = playground->grounds[state->scene_index].clear;
    for (const WorldBody *body = state->bodies + 1; body <= state->bodies + state->scene.actor_count;
         body++) {
        if (body->flags & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST) ||
            (body->movement == WORLD_RANDOM_WALK && !wanderers_block))
            continue;
        Tiles covered = covered_by(body);
        tiles_remove(&open, &covered);
    }
    return open;
}

static Tiles area_of(const Playground *playground, const WorldState *state, unsigned harmless,
                     bool wanderers_block) {
    Tiles open = open_tiles(playground, state, wanderers_block);
    for (int i = 0; i < state->scene.trigger_count; i++)
        if (!(harmless >> i & 1))
            tiles_remove(&open, &playground->grounds[state->scene_index].triggers[i]);
    Tiles here = tiles_of(state->bodies[WORLD_PLAYER].x, state->bodies[WORLD_PLAYER].y);
    Tiles area = tiles_flood(&open, here);
    tiles_add(&area, &here);
    return area;
}

Tiles walk_area(const Playground *playground, const WorldState *state, unsigned harmless) {
    return area_of(playground, state, harmless, false);
}

/* The tiles at which the player must push. Where two bodies cover one, the first answers. */
static Tiles targets_of(const Playground *playground, const WorldState *state, const Errand *errand) {
    if (errand->kind == ERRAND_TRIGGER) {
        Tiles open = open_tiles(playground, state, false);
        tiles_keep(&open, &playground->grounds[state->scene_index].triggers[errand->subject]);
        return open;
    }
    if (state->bodies[errand->subject].flags & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST))
        return (Tiles){0};
    Tiles targets = covered_by(&state->bodies[errand->subject]);
    for (const WorldBody *body = state->bodies + 1; body < state->bodies + errand->subject; body++) {
        if (body->flags & WORLD_BODY_HIDDEN)
            continue;
        Tiles covered = covered_by(body);
        tiles_remove(&targets, &covered);
    }
    return targets;
}

int walk_find_start(const Playground *playground, const WorldState *state, const Tiles *area,
                    const Errand *errand, Pose *start) {
    Tiles targets = targets_of(playground, state, errand), beside = {0};
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++) {
        Tiles behind = tiles_stepped(&targets, facing, -1);
        tiles_add(&beside, &behind);
    }
    tiles_keep(&beside, area);
    if (tiles_are_empty(&beside))
        return NONE;
    *start = (Pose){state->bodies[WORLD_PLAYER].x, state->bodies[WORLD_PLAYER].y, 0};
    int steps = tiles_walk_to_nearest(area, &beside, start);
    for (start->facing = 0;; start->facing++) {
        Pose ahead = pose_moved(*start, 1);
        if (tiles_have(&targets, ahead.x, ahead.y))
            return steps;
    }
}

static bool is_free(const WorldState *state) {
    return !state->script.next.bank && state->phase == WORLD_PLAYING;
}

/* Goes straight on while that is as short, as people do. False if something has come in the way. */
static bool walk_to(Player *player, const Tiles *area, Pose end, int steps) {
    const WorldBody *hero = &player->state->bodies[WORLD_PLAYER];
    g_autofree Tiles *within = g_new(Tiles, (size_t)steps + 1);
    within[0] = tiles_of(end.x, end.y);
    for (int i = 1; i < steps; i++)
        within[i] = tiles_within_a_step(area, &within[i - 1]);
    for (int left = steps - 1; left >= 0; left--) {
        Pose pose = pose_facing(hero->x, hero->y, hero->direction), ahead = pose_moved(pose, 1);
        int turns = 0;
        for (; turns < GBS_DIRECTION_COUNT && !tiles_have(&within[left], ahead.x, ahead.y); turns++) {
            pose.facing = (pose.facing + 1) % GBS_DIRECTION_COUNT;
            ahead = pose_moved(pose, 1);
        }
        if (turns)
            player_pause(player, CORNER_TICKS);
        if (!is_free(player->state) || !controller_step(player->controller, pose.facing) ||
            hero->x != ahead.x || hero->y != ahead.y)
            return false;
    }
    return true;
}

static bool begin(Player *player, const Errand *errand, Pose start) {
    bool steps = controller_step(player->controller, start.facing);
    if (errand->kind == ERRAND_TRIGGER)
        return steps;
    if (controller_wait(player->controller) != PROMPT_FREE ||
        world_body_ahead(&player->controller->now.world) != errand->subject)
        return false;
    player->met_at[player->state->scene_index][errand->subject] = player_clock(player);
    player_tap(player, errand->kind == ERRAND_TALK ? WORLD_BUTTON_A : WORLD_BUTTON_B);
    return true;
}

bool walk_do(Player *player, const Errand *errand) {
    const WorldState *state = player->state;
    int scene = state->scene_index;
    for (int waits = 0; waits < MOST_WAITS; waits++) {
        if (controller_wait(player->controller) != PROMPT_FREE || state->scene_index != scene)
            return false;
        Pose start;
        Tiles area = area_of(player->playground, state, errand->harmless, true);
        int steps = walk_find_start(player->playground, state, &area, errand, &start);
        if (steps != NONE) {
            if (walk_to(player, &area, start, steps) && is_free(state) && begin(player, errand, start))
                return true;
            continue;
        }
        area = walk_area(player->playground, state, errand->harmless);
        if (walk_find_start(player->playground, state, &area, errand, &start) == NONE)
            return false;
        controller_rest(player->controller, WAIT_TICKS);
    }
    return false;
}
