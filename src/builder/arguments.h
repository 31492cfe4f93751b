/* Checking arguments against rows of the table of events, and saying in words what a row accepts. */
#ifndef BUILDER_ARGUMENTS_H
#define BUILDER_ARGUMENTS_H

#include "builder/builder.h"

/* What cw_scene_add_actor takes. It ends at a NULL key. */
extern const GbsArgInfo ACTOR_OPTIONS[];

/* Puts the arguments into `values` as GB Studio stores them, with every default. False after a mistake. */
bool arguments_take(cw_builder *builder, const GbsPlace *place, const GbsArgInfo *rows, const cw_arg *args,
                    json_t *values);

bool argument_is_number(const GbsArgInfo *row);
bool argument_is_required(const GbsArgInfo *row);
/* Such as "a whole number from 0 to 255". */
const char *argument_describe(Pool *memory, const GbsArgInfo *row);
/* The key of one of a run: "option#" and 3 give "option3". */
const char *argument_run_key(Pool *memory, const char *pattern, int number);

#endif
