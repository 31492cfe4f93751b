/* Blueprints: every decision that makes a game, as one JSON file that people and programs can edit.
 * docs/blueprint.md describes it. cartwright/generate.h fills one in, and makes the game. */
#ifndef CARTWRIGHT_BLUEPRINT_H
#define CARTWRIGHT_BLUEPRINT_H

#include "cartwright/base.h"

typedef struct cw_blueprint cw_blueprint;

/* With everything left out. */
CW_API cw_blueprint *cw_blueprint_new(uint64_t seed);
/* `name` is for errors. Relative paths in a file that is opened start at its folder. */
CW_API cw_blueprint *cw_blueprint_parse(const void *json, size_t size, const char *name, cw_error *error);
CW_API cw_blueprint *cw_blueprint_open(const char *path, cw_error *error);
/* Where the relative paths in a blueprint that was parsed start. */
CW_API void cw_blueprint_set_folder(cw_blueprint *blueprint, const char *folder);
CW_API void cw_blueprint_free(cw_blueprint *blueprint);

CW_API uint64_t cw_blueprint_seed(const cw_blueprint *blueprint);
CW_API void cw_blueprint_set_seed(cw_blueprint *blueprint, uint64_t seed);

/* The file, and the mission graph in Graphviz's language. Free them with cw_buffer_free. */
CW_API cw_buffer cw_blueprint_format(const cw_blueprint *blueprint);
CW_API cw_buffer cw_blueprint_dot(const cw_blueprint *blueprint);

/* What was given but had to be changed while this blueprint was filled in, a sentence each. */
CW_API size_t cw_blueprint_warning_count(const cw_blueprint *blueprint);
CW_API const char *cw_blueprint_warning(const cw_blueprint *blueprint, size_t index);

#endif
