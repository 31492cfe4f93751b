/* Any game as an environment for reinforcement learning. docs/environment.md has the rules of an episode.
 *
 *     cw_env *env = cw_env_open("game.gb", &(cw_env_options){.observation = CW_OBSERVE_TILES}, &error);
 *     void *tiles = malloc(cw_env_observation_size(env, CW_OBSERVE_TILES));
 *     cw_env_status status;
 *     cw_env_step(env, CW_ACTION_LEFT, tiles, &status);
 *
 * Use each environment on one thread at a time. A cw_env_vector steps many at once. */
#ifndef CARTWRIGHT_ENV_H
#define CARTWRIGHT_ENV_H

#include "cartwright/emu.h"
#include "cartwright/project.h"

typedef enum {
    CW_ACTION_NONE,
    CW_ACTION_RIGHT,
    CW_ACTION_LEFT,
    CW_ACTION_UP,
    CW_ACTION_DOWN,
    CW_ACTION_A,
    CW_ACTION_B,
    CW_ACTION_SELECT,
    CW_ACTION_START,
    CW_ACTION_COUNT,
    CW_ACTION_RESTART = 255, /* Begins a new episode. */
} cw_action;

enum { CW_TILE_ROWS = 18, CW_TILE_COLUMNS = 20, CW_TILE_LAYERS = 2, CW_TILE_CODES = 32768 };

typedef enum {
    CW_OBSERVE_SCREEN, /* As cw_emu_screen_rgb. */
    CW_OBSERVE_SHADES, /* As cw_emu_screen_shades. */
    /* int16_t [CW_TILE_ROWS][CW_TILE_COLUMNS][CW_TILE_LAYERS]: the tile of the background or window, and then
     * of the front sprite, at the middle of each 8x8 cell of the screen. A tile's code is a hash of its
     * pixels and flips, so it is the same in every scene and game. It is 0 for an empty tile or no sprite. */
    CW_OBSERVE_TILES,
    CW_OBSERVE_RAM, /* As CW_MEMORY_WORK. */
} cw_observation;

/* A field of 0 is the default. Nothing here is needed after the call that takes it. */
typedef struct {
    cw_observation observation;
    uint32_t frames_per_step; /* At least 2, as the button is let go for the last. By default 8. */
    /* Played from power-on, to where episodes begin. By default a game that Cartwright built is played until
     * the hero can first move, and any other begins at power-on. */
    const cw_inputs *opening;
    cw_model model;
    const char *goal;          /* A scene's id or name. By default, the ending that the game names, if any. */
    const cw_project *project; /* For cw_env_new: the ROM's project, which has the names of its variables. */
} cw_env_options;

typedef struct {
    double reward;   /* How much `progress` rose in the last step. */
    double progress; /* The share of the scenes that this episode has found, or 1 once it reached the goal. */
    uint64_t steps;  /* In this episode. */
    int32_t scene;   /* -1 where that is unknown, and then the next four are 0. */
    int16_t x, y;    /* The player's tile. */
    uint8_t direction; /* 1 down, 2 left, 4 right, 8 up; 0 if Cartwright did not build the game. */
    bool talking;      /* A text box or a menu is open. */
    bool terminated;   /* The goal is reached, or the machine has crashed or hung. */
    uint8_t unused[5];
} cw_env_status;

typedef struct cw_env cw_env;

/* Both begin an episode. `game` is a ROM or a project, as for cw_playtest_open. `options` may be NULL. */
CW_API cw_env *cw_env_open(const char *game, const cw_env_options *options, cw_error *error);
CW_API cw_env *cw_env_new(const void *rom, size_t size, const cw_env_options *options, cw_error *error);
/* Another environment in the same state, which shares the game. */
CW_API cw_env *cw_env_clone(const cw_env *env);
CW_API void cw_env_free(cw_env *env);

/* An unknown action presses nothing. `observation` and `status` are filled in, unless they are NULL. */
CW_API void cw_env_step(cw_env *env, cw_action action, void *observation, cw_env_status *status);
CW_API void cw_env_get_status(const cw_env *env, cw_env_status *status);
/* In bytes. */
CW_API size_t cw_env_observation_size(const cw_env *env, cw_observation kind);
CW_API void cw_env_observe(cw_env *env, cw_observation kind, void *observation);

/* These last as long as the environment. The machine may be read, written and stepped. */
CW_API cw_emu *cw_env_emu(cw_env *env);
CW_API const cw_buffer *cw_env_rom(const cw_env *env);
CW_API const char *cw_env_title(const cw_env *env);
/* Whether the scenes and variables come from a symbol file, so that the ROM alone would not give them. */
CW_API bool cw_env_uses_symbols(const cw_env *env);
/* Why a symbol file beside the ROM was not used, or NULL. */
CW_API const char *cw_env_warning(const cw_env *env);

/* Scenes and variables are known if Cartwright built the game, or GB Studio 3 or 4 did and left its symbol
 * file. Past the last, strings are NULL. */
CW_API size_t cw_env_scene_count(const cw_env *env);
CW_API const char *cw_env_scene_id(const cw_env *env, size_t scene);
CW_API const char *cw_env_scene_name(const cw_env *env, size_t scene);
CW_API size_t cw_env_variable_count(const cw_env *env);
/* No two are the same: the project's name for it, or else its id, or for GB Studio's ROM its place. */
CW_API const char *cw_env_variable_name(const cw_env *env, size_t variable);
CW_API void cw_env_read_variables(const cw_env *env, int16_t *values);

/* The machine and the episode. Free it with cw_buffer_free. */
CW_API cw_buffer cw_env_snapshot(const cw_env *env);
/* Fails, with nothing changed, for bytes that are not a snapshot of an environment with this ROM. */
CW_API bool cw_env_restore(cw_env *env, const void *snapshot, size_t size, cw_error *error);

/* Threads that step environments. */
typedef struct cw_env_vector cw_env_vector;

/* `threads` counts the caller's. 0 is one for each core. */
CW_API cw_env_vector *cw_env_vector_new(int threads);
CW_API void cw_env_vector_free(cw_env_vector *vector);
/* cw_env_step for each of `count` different environments. Their observations are written `stride` bytes
 * apart. The result does not depend on the number of threads. */
CW_API void cw_env_vector_step(cw_env_vector *vector, cw_env *const *envs, size_t count,
                               const uint8_t *actions, void *observations, size_t stride,
                               cw_env_status *statuses);

#endif
