/* Generating games in memory. docs/generate.md has the settings and the metrics, and examples/generate.c a
 * whole program.
 *
 *     settings --cw_generator_new--> generator --cw_generate(seed)--> game --cw_game_files--> files
 *
 * To see or steer the decisions on the way, go by a blueprint (docs/blueprint.md):
 *
 *     any blueprint --cw_plan--> whole blueprint --edit, or cw_reroll--> --cw_generate_from--> game
 *
 * The same version, settings and seed always give the same bytes. */
#ifndef CARTWRIGHT_GENERATE_H
#define CARTWRIGHT_GENERATE_H

#include "cartwright/blueprint.h"
#include "cartwright/build.h"
#include "cartwright/check.h"
#include "cartwright/inputs.h"

/* What kind of game is wanted. New settings have every default. */
typedef struct cw_settings cw_settings;

CW_API cw_settings *cw_settings_new(void);
CW_API void cw_settings_free(cw_settings *settings);

/* Names and values are those of the command line: ("size", "small"), ("gates", "5"). Each "pack" adds one. */
CW_API bool cw_settings_set(cw_settings *settings, const char *name, const char *value, cw_error *error);
/* These lay a settings file over what is set already. `name` is for errors. Relative paths in a file that is
 * read start at its folder. */
CW_API bool cw_settings_parse(cw_settings *settings, const void *json, size_t size, const char *name,
                              cw_error *error);
CW_API bool cw_settings_read(cw_settings *settings, const char *path, cw_error *error);
/* A settings file with what has been set. Free it with cw_buffer_free. */
CW_API cw_buffer cw_settings_format(const cw_settings *settings);

/* Gives "hero", "mentor", "villain" or "treasure" the look of a PNG or JPEG in memory. The settings of those
 * names take a file. docs/drawings.md says what is made of it. */
CW_API bool cw_blueprint_set_picture(cw_blueprint *blueprint, const char *part, const void *data, size_t size,
                                     cw_error *error);

/* Settings with their packs opened. It never changes, so threads may share one. */
typedef struct cw_generator cw_generator;

/* Fails for a faulty pack, or names the conflict between the settings. `settings` is copied; NULL gives the
 * defaults. */
CW_API cw_generator *cw_generator_new(const cw_settings *settings, cw_error *error);
/* The same with a blueprint's own settings and packs. `settings`, which may be NULL, is laid over them. */
CW_API cw_generator *cw_generator_for(const cw_blueprint *blueprint, const cw_settings *settings,
                                      cw_error *error);
CW_API void cw_generator_free(cw_generator *generator);

/* A new blueprint with all that `given` leaves out filled in; or NULL, with the place and the cause of its
 * fault. */
CW_API cw_blueprint *cw_plan(const cw_generator *generator, const cw_blueprint *given, cw_error *error);
/* The same, with one part made anew. `id` is any of the whole blueprint's, or "story", "map" or "music". */
CW_API cw_blueprint *cw_reroll(const cw_generator *generator, const cw_blueprint *blueprint, const char *id,
                               cw_error *error);
/* The JSON Schema of a blueprint. Free it with cw_buffer_free. */
CW_API cw_buffer cw_blueprint_schema(void);

typedef struct cw_game cw_game;

/* Makes the project and its ROM. It fails only for a fault in a user's pack. The generator must outlive the
 * game. */
CW_API cw_game *cw_generate(const cw_generator *generator, uint64_t seed, cw_error *error);
/* The same from a blueprint, which is filled in as by cw_plan. */
CW_API cw_game *cw_generate_from(const cw_generator *generator, const cw_blueprint *given, cw_error *error);
CW_API void cw_game_free(cw_game *game);

/* These last as long as the game. */
CW_API const char *cw_game_title(const cw_game *game);
CW_API const cw_blueprint *cw_game_blueprint(const cw_game *game);
CW_API const cw_project *cw_game_project(const cw_game *game);
CW_API const cw_rom *cw_game_rom(const cw_game *game);

/* Runs the proof, the first time that it is called. */
CW_API cw_verdict cw_game_prove(cw_game *game);
/* The first fault that the proof found, or else its verdict, in words. NULL until it has run. */
CW_API const char *cw_game_proof_summary(const cw_game *game);
/* Inputs that win the game from power-on. NULL until the proof has found them. */
CW_API const cw_inputs *cw_game_solution(const cw_game *game);

/* The text of game.json. What the proof measures is null until it has run. Free it with cw_buffer_free. */
CW_API cw_buffer cw_game_metrics(const cw_game *game);

enum {
    CW_GAME_PROJECT = 1 << 0, /* game.gbsproj and assets/ */
    CW_GAME_ROM = 1 << 1,     /* game.gb and game.sym */
    CW_GAME_PAGE = 1 << 2,    /* game.html */
    CW_GAME_NOTES =
        1 << 3, /* blueprint.json, dialogue.json, game.json, spoiler.md; after the proof, solution.inputs */
    CW_GAME_PICTURES = 1 << 4, /* map.png and cover.png */
    CW_GAME_EVERYTHING = 0xFFFF,
};

/* `parts` is a set of CW_GAME_ bits. Free the result with cw_files_free. */
CW_API cw_files *cw_game_files(const cw_game *game, unsigned parts, cw_error *error);

#endif
