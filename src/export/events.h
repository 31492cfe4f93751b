/* Writing the events and values of GB Studio 4 as JSON. A script is a JSON list. Each function takes over the
 * values that it is given, and an event that it returns belongs to the list. Ids are left null, so that two
 * scripts can be compared, until the file is written. */
#ifndef EXPORT_EVENTS_H
#define EXPORT_EVENTS_H

#include "gbs/model/model.h"

#define PLAYER "player"

/* `command` lacks its "EVENT_". The arguments are made by json_pack from `format`, such as "{s:i}". */
json_t *event_add(json_t *script, const char *command, const char *format, ...);
json_t *event_add_bare(json_t *script, const char *command);
/* With the actor as "actorId". */
json_t *event_add_for(json_t *script, const char *command, const char *actor, const char *format, ...);
json_t *event_add_if(json_t *script, json_t *condition);
json_t *event_add_set(json_t *script, const char *variable, json_t *value);
json_t *event_add_switch(json_t *script, const char *variable);

void event_put(json_t *event, const char *key, json_t *value);
/* The heading that the editor shows in place of the event's own. */
json_t *event_label(json_t *event, const char *label);

/* Child lists, made on first use. A test has an else only once event_else has been called. */
json_t *event_child(json_t *event, const char *name);
json_t *event_then(json_t *event);
json_t *event_else(json_t *event);
json_t *event_case(json_t *switch_event, int value);

json_t *value_number(int number);
json_t *value_variable(const char *variable);
json_t *value_direction(GbsDirection direction);
/* `property` is "xpos" or "ypos" in tiles, or "pxpos" or "pypos" in pixels. */
json_t *value_property(const char *actor, const char *property);
/* `operation` is GB Studio's name for it, such as "add", "bAND" or "lte". */
json_t *value_of(json_t *left, const char *operation, json_t *right);
/* GBS_BUTTON_ bits as a list of names. */
json_t *value_buttons(unsigned buttons);

#endif
