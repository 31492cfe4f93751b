/* Scalars as real project files hold them: 2, "2", or {"type": "number", "value": 2}. */
#ifndef GBS_MODEL_VALUES_H
#define GBS_MODEL_VALUES_H

#include <jansson.h>
#include <stdbool.h>

/* Whether `value` is a number in any of those forms, and if so which. */
bool gbs_value_number(const json_t *value, double *number);

/* The same without its fraction, kept within a million of 0 so that sums cannot overflow. */
int gbs_value_int(const json_t *value, int otherwise);

/* A string, or the string inside {"type", "value"}; else `otherwise`. */
const char *gbs_value_string(const json_t *value, const char *otherwise);

/* Truth as GB Studio, a JavaScript program, sees it: all but false, null, 0 and "". */
bool gbs_value_truth(const json_t *value);

/* "007" is "7". */
const char *gbs_plain_variable(const char *name);

/* Speeds from 3.0 on (pixels a frame; a mask of frames) on the scale of 1.x. */
int gbs_move_speed_from_pixels(double pixels);
int gbs_anim_speed_from_mask(int mask);

#endif
