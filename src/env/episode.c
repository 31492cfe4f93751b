/* Steps, rewards, observations and snapshots. */
#include "base/error.h"
#include "base/file.h"
#include "env/env.h"

#include <string.h>

_Static_assert(sizeof(cw_env_status) == 40, "callers keep arrays of these");

static void locate(const cw_env *env, cw_env_status *status) {
    const EnvGame *game = env->game;
    const Knowledge *knowledge = game->subject->knowledge;
    *status = (cw_env_status){.scene = NO_SCENE};
    if (game->info) {
        size_t scene = cw_game_info_value(game->info, CW_GAME_SCENE, env->work_ram);
        uint8_t direction = (uint8_t)cw_game_info_value(game->info, CW_GAME_DIRECTION, env->work_ram);
        if (scene >= game->scene_count || !direction) /* The engine has not started yet. */
            return;
        status->scene = (int32_t)scene;
        status->x = (int16_t)cw_game_info_value(game->info, CW_GAME_X, env->work_ram);
        status->y = (int16_t)cw_game_info_value(game->info, CW_GAME_Y, env->work_ram);
        status->direction = direction;
        status->talking = cw_game_info_value(game->info, CW_GAME_BOX, env->work_ram);
    } else if (knowledge) {
        GameStatus here = knowledge->locate(knowledge, env->emu);
        if (here.scene != NO_SCENE)
            *status = (cw_env_status){
                .scene = here.scene, .x = (int16_t)here.x, .y = (int16_t)here.y, .talking = here.line != 0};
    }
}

static bool is_won(const cw_env *env) {
    int goal = env->game->subject->goal;
    return goal != NO_SCENE && env->found[goal];
}

/* The first scene is no achievement. */
static double progress(const cw_env *env) {
    if (is_won(env))
        return 1;
    return env->found_count ? (double)(env->found_count - 1) / (double)env->game->scene_count : 0;
}

static void add_episode(const cw_env *env, cw_emu_state state, cw_env_status *status) {
    status->reward = env->reward;
    status->progress = progress(env);
    status->steps = env->steps;
    status->terminated = is_won(env) || state != CW_EMU_RUNNING;
}

void cw_env_get_status(const cw_env *env, cw_env_status *status) {
    locate(env, status);
    add_episode(env, cw_emu_status(env->emu), status);
}

static cw_emu_state restart(cw_env *env) {
    cw_emu_restore(env->emu, env->game->start.data, env->game->start.size);
    memset(env->found, 0, env->game->scene_count);
    env->found_count = 0;
    env->steps = 0;
    return cw_emu_status(env->emu);
}

/* Lets go for the last frame, so that the same action twice is two presses. */
static cw_emu_state press(cw_env *env, cw_action action) {
    const EnvGame *game = env->game;
    unsigned buttons = action > CW_ACTION_NONE && action < CW_ACTION_COUNT ? 1U << (action - 1) : 0;
    cw_emu_step(env->emu, game->frames_per_step - 1, buttons);
    /* Other engines change the scrolling or palettes part-way down the screen. */
    cw_emu_set_video(env->emu, !game->info && game->observation <= CW_OBSERVE_SHADES);
    cw_emu_state state = cw_emu_step(env->emu, 1, 0);
    cw_emu_set_video(env->emu, false);
    env->steps++;
    return state;
}

void cw_env_step(cw_env *env, cw_action action, void *observation, cw_env_status *status) {
    cw_emu_state state = action == CW_ACTION_RESTART ? restart(env) : press(env, action);
    cw_env_status now;
    locate(env, &now);
    double before = progress(env);
    if (now.scene != NO_SCENE && !env->found[now.scene]) {
        env->found[now.scene] = true;
        env->found_count++;
    }
    env->reward = env->steps ? progress(env) - before : 0;
    add_episode(env, state, &now);
    if (status)
        *status = now;
    if (observation)
        cw_env_observe(env, env->game->observation, observation);
}

size_t cw_env_observation_size(const cw_env *env, cw_observation kind) {
    size_t ram_size = 0;
    cw_emu_memory(env->emu, CW_MEMORY_WORK, &ram_size);
    const size_t sizes[] = {[CW_OBSERVE_SCREEN] = CW_SCREEN_PIXELS * 3,
                            [CW_OBSERVE_SHADES] = CW_SCREEN_PIXELS,
                            [CW_OBSERVE_TILES] = sizeof(TileGrid),
                            [CW_OBSERVE_RAM] = ram_size};
    return (unsigned)kind < G_N_ELEMENTS(sizes) ? sizes[kind] : 0;
}

void cw_env_observe(cw_env *env, cw_observation kind, void *observation) {
    if (kind == CW_OBSERVE_SCREEN)
        cw_emu_screen_rgb(env->emu, observation);
    else if (kind == CW_OBSERVE_SHADES)
        cw_emu_screen_shades(env->emu, observation);
    else if (kind == CW_OBSERVE_TILES)
        tiles_observe(env->emu, &env->tiles, observation);
    else if (kind == CW_OBSERVE_RAM)
        memcpy(observation, env->work_ram, cw_env_observation_size(env, kind));
}

/* A snapshot is this, then a byte for each scene, then the machine's snapshot. */
typedef struct {
    char magic[4];
    uint16_t version, scene_count;
    uint64_t steps;
} SnapshotHead;

static SnapshotHead snapshot_head(const cw_env *env) {
    return (SnapshotHead){{'C', 'W', 'E', 'N'}, 1, (uint16_t)env->game->scene_count, env->steps};
}

cw_buffer cw_env_snapshot(const cw_env *env) {
    SnapshotHead head = snapshot_head(env);
    size_t machine = sizeof head + env->game->scene_count;
    uint8_t *bytes = g_malloc(machine + cw_emu_snapshot_bound(env->emu));
    memcpy(bytes, &head, sizeof head);
    memcpy(bytes + sizeof head, env->found, env->game->scene_count);
    return (cw_buffer){bytes, machine + cw_emu_snapshot(env->emu, bytes + machine)};
}

bool cw_env_restore(cw_env *env, const void *snapshot, size_t size, cw_error *error) {
    const uint8_t *bytes = snapshot;
    SnapshotHead head = snapshot_head(env);
    size_t machine = sizeof head + env->game->scene_count;
    if (size < sizeof head || memcmp(bytes, &head, offsetof(SnapshotHead, scene_count)) != 0)
        return error_set(error, "these bytes are not a snapshot of an environment");
    if (size < machine || memcmp(bytes, &head, offsetof(SnapshotHead, steps)) != 0 ||
        !cw_emu_restore(env->emu, bytes + machine, size - machine))
        return error_set(error, "this snapshot is of another game, or is damaged");
    memcpy(&head, bytes, sizeof head);
    env->steps = head.steps;
    env->reward = 0;
    env->found_count = 0;
    for (size_t scene = 0; scene < env->game->scene_count; scene++) {
        env->found[scene] = bytes[sizeof head + scene] != 0;
        env->found_count += env->found[scene];
    }
    return true;
}
