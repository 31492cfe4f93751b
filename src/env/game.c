/* Loading a game for an environment, and what is known about it. */
#include "base/error.h"
#include "base/file.h"
#include "env/env.h"

#include <string.h>

enum { USUAL_FRAMES_PER_STEP = 8, FRAMES_TO_BOOT = 60, MOST_OPENING_PRESSES = 10000 };

static const uint8_t *work_ram(const cw_emu *emu) {
    size_t size = 0;
    return cw_emu_memory(emu, CW_MEMORY_WORK, &size);
}

static void skip_opening(cw_emu *emu, const cw_game_info *info) {
    const uint8_t *ram = work_ram(emu);
    cw_emu_step(emu, FRAMES_TO_BOOT, 0);
    for (int press = 0; press < MOST_OPENING_PRESSES; press++) {
        if (!cw_game_info_value(info, CW_GAME_SCRIPT, ram) &&
            !cw_game_info_value(info, CW_GAME_CHANGING, ram))
            return;
        cw_emu_step(emu, 2, cw_game_info_value(info, CW_GAME_BOX, ram) ? CW_BUTTON_A : CW_BUTTON_START);
        cw_emu_step(emu, 2, 0);
    }
}

static void find_start(EnvGame *game, cw_emu *emu, const cw_inputs *opening) {
    if (opening)
        cw_emu_play(emu, opening);
    else if (game->info)
        skip_opening(emu, game->info);
    game->start.data = pool_alloc(game->memory, cw_emu_snapshot_bound(emu), 1);
    game->start.size = cw_emu_snapshot(emu, game->start.data);
}

/* A variable keeps its id if its name is another's id, or an earlier one's name. */
static void name_own_variables(EnvGame *game, const GbsProject *project) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; project && i < project->variable_count; i++)
        g_hash_table_insert(names, (char *)project->variables[i]->id, (char *)project->variables[i]->name);
    for (size_t i = 0; i < game->variable_count; i++)
        g_hash_table_add(taken, (char *)cw_game_info_variable_id(game->info, i));
    for (size_t i = 0; i < game->variable_count; i++) {
        const char *id = cw_game_info_variable_id(game->info, i);
        char *name = g_hash_table_lookup(names, id);
        game->variable_names[i] =
            name && *name && g_hash_table_add(taken, name) ? pool_strdup(game->memory, name) : id;
    }
}

static void name_variables(EnvGame *game, const GbsProject *project) {
    const Knowledge *knowledge = game->subject->knowledge;
    if (knowledge)
        game->variable_count = knowledge->variable_size / (game->info ? 1 : sizeof(int16_t));
    game->variable_names = pool_array(game->memory, const char *, game->variable_count);
    if (game->info)
        name_own_variables(game, project);
    else
        for (size_t i = 0; i < game->variable_count; i++)
            game->variable_names[i] = pool_printf(game->memory, "%zu", i);
}

static cw_env *env_around(EnvGame *game, cw_emu *emu) {
    cw_env *env = g_malloc0(sizeof *env + game->scene_count);
    env->game = game;
    env->emu = emu;
    env->work_ram = work_ram(env->emu);
    return env;
}

static bool check_options(const cw_env_options *options, cw_error *error) {
    if (options->frames_per_step == 1)
        return error_set(error, "frames_per_step is at least 2: one to press a button and one to let it go");
    if ((unsigned)options->observation > CW_OBSERVE_RAM)
        return error_set(error, "%d is not a kind of observation", (int)options->observation);
    return true;
}

/* Takes over `memory`, which owns `subject`. */
static cw_env *begin(Pool *memory, Subject *subject, const cw_env_options *given, cw_error *error) {
    cw_env_options options = given ? *given : (cw_env_options){0};
    if (!subject || !check_options(&options, error) ||
        (options.goal && !subject_set_goal(subject, options.goal, error))) {
        pool_free(memory);
        return NULL;
    }
    EnvGame *game = g_atomic_rc_box_new0(EnvGame);
    game->memory = memory;
    game->subject = subject;
    game->info = pool_adopt(memory, cw_game_info_read(subject->rom.data, subject->rom.size, NULL),
                            (GDestroyNotify)cw_game_info_free);
    game->scene_count = subject->knowledge ? (size_t)subject->knowledge->scene_count : 0;
    game->observation = options.observation;
    game->frames_per_step = options.frames_per_step ? options.frames_per_step : USUAL_FRAMES_PER_STEP;
    name_variables(game, subject->project ? subject->project : options.project);
    cw_env *env = env_around(game, cw_emu_new(subject->rom.data, subject->rom.size, options.model, NULL));
    find_start(game, env->emu, options.opening);
    cw_env_step(env, CW_ACTION_RESTART, NULL, NULL);
    return env;
}

cw_env *cw_env_open(const char *game, const cw_env_options *options, cw_error *error) {
    Pool *memory = pool_new();
    return begin(memory, subject_open(memory, game, NULL, error), options, error);
}

cw_env *cw_env_new(const void *rom, size_t size, const cw_env_options *options, cw_error *error) {
    Pool *memory = pool_new();
    return begin(memory, subject_new(memory, rom, size, NULL, error), options, error);
}

cw_env *cw_env_clone(const cw_env *env) {
    cw_env *clone = env_around(g_atomic_rc_box_acquire(env->game), cw_emu_clone(env->emu));
    clone->steps = env->steps;
    clone->reward = env->reward;
    clone->found_count = env->found_count;
    memcpy(clone->found, env->found, env->game->scene_count);
    return clone;
}

static void clear_game(void *game) {
    pool_free(((EnvGame *)game)->memory);
}

void cw_env_free(cw_env *env) {
    if (!env)
        return;
    cw_emu_free(env->emu);
    g_atomic_rc_box_release_full(env->game, clear_game);
    g_free(env);
}

cw_emu *cw_env_emu(cw_env *env) {
    return env->emu;
}

const cw_buffer *cw_env_rom(const cw_env *env) {
    return &env->game->subject->rom;
}

const char *cw_env_title(const cw_env *env) {
    return env->game->subject->title;
}

bool cw_env_uses_symbols(const cw_env *env) {
    return env->game->subject->knowledge && !env->game->info;
}

const char *cw_env_warning(const cw_env *env) {
    return env->game->subject->notice;
}

size_t cw_env_scene_count(const cw_env *env) {
    return env->game->scene_count;
}

const char *cw_env_scene_id(const cw_env *env, size_t scene) {
    return scene < env->game->scene_count ? env->game->subject->knowledge->scenes[scene].id : NULL;
}

const char *cw_env_scene_name(const cw_env *env, size_t scene) {
    return scene < env->game->scene_count ? env->game->subject->knowledge->scenes[scene].name : NULL;
}

size_t cw_env_variable_count(const cw_env *env) {
    return env->game->variable_count;
}

const char *cw_env_variable_name(const cw_env *env, size_t variable) {
    return variable < env->game->variable_count ? env->game->variable_names[variable] : NULL;
}

void cw_env_read_variables(const cw_env *env, int16_t *values) {
    const EnvGame *game = env->game;
    if (game->variable_count == 0)
        return;
    const Knowledge *knowledge = game->subject->knowledge;
    g_autofree uint8_t *bytes = g_malloc(knowledge->state_size);
    knowledge->read_state(knowledge, env->emu, bytes);
    for (size_t i = 0; i < game->variable_count; i++)
        values[i] = (int16_t)(game->info ? bytes[i] : bytes[2 * i] | bytes[2 * i + 1] << 8);
}
