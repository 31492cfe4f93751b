/* Reading an event's arguments and child lists.
 *
 * Each reader takes the argument's key as GB Studio spells it, accepts every form that real files
 * have (2, "2", {"type": "number", "value": 2}), and gives the default from the table in commands.c
 * when the argument is missing. None fails, and strings last as long as the project. */
#ifndef GBS_MODEL_EVENT_H
#define GBS_MODEL_EVENT_H

#include "gbs/model/model.h"

enum { GBS_MAX_CASES = 16, GBS_MAX_OPTIONS = 8 };

bool gbs_has(const GbsEvent *event, const char *key);

/* False when the value is worked out as the game runs (a variable or a formula; from 2.0). */
bool gbs_is_constant(const GbsEvent *event, const char *key);

/* null and "" are 0. The value is not wrapped or clamped to a byte, and may be negative. */
int gbs_int(const GbsEvent *event, const char *key);
double gbs_real(const GbsEvent *event, const char *key);
bool gbs_flag(const GbsEvent *event, const char *key);
const char *gbs_string(const GbsEvent *event, const char *key);
GbsDirection gbs_direction(const GbsEvent *event, const char *key);

/* A variable's name without leading zeros: "7", "L0", "V1". A missing one is "0". */
const char *gbs_variable(const GbsEvent *event, const char *key);

/* "input" as GBS_BUTTON_ bits; an empty list is all of them. */
unsigned gbs_buttons(const GbsEvent *event);

/* flag1 to flag8 as a byte. */
unsigned gbs_flag_bits(const GbsEvent *event);

/* The pages of a TEXT, in UTF-8; there is always at least one. */
int gbs_page_count(const GbsEvent *event);
const char *gbs_page(const GbsEvent *event, int index);

/* A MENU's item and a SWITCH's case, both counted from 0. */
const char *gbs_option(const GbsEvent *event, int index);
int gbs_case_value(const GbsEvent *event, int index);
const GbsScript *gbs_case_branch(const GbsEvent *event, int index);

/* A child list: "true", "false", "script". It is empty if missing, or switched off as an else. */
const GbsScript *gbs_branch(const GbsEvent *event, const char *name);

/* What a CALL_CUSTOM_EVENT passes for a parameter ("0", "V0"): a variable, or an actor id. */
const char *gbs_call_variable(const GbsEvent *call, const char *parameter);
const char *gbs_call_actor(const GbsEvent *call, const char *parameter);

/* Whether the script has no events but END, comments and disabled ones. */
bool gbs_script_is_empty(const GbsScript *script);

#endif
