/* Which of a project's variables lies in which slot of its ROM's memory. */
#ifndef PLAYTEST_KNOW_VARIABLES_H
#define PLAYTEST_KNOW_VARIABLES_H

#include "gbs/model/walk.h"
#include "playtest/know/subject.h"

enum { NO_SLOT = -1 };

typedef struct {
    GHashTable *by_key;  /* to the variable's entry in `titles` */
    const char **titles; /* by slot, as the editor shows them */
    int count;
} VariableSlots;

/* The subject has a project and knowledge. GB Studio's symbol file names no variables, so for its ROM this
 * follows the order in which it hands slots out. A plugin can upset that, so the result may guide a search
 * but not decide a finding. */
const VariableSlots *variable_slots(Pool *memory, const Subject *subject);

/* Of a variable as an event at `place` names it. A parameter is followed through the place's parents. */
int variable_find(const VariableSlots *slots, const GbsPlace *place, const char *name);

/* What a call passes for `name`, if that is a parameter at `place`; then `place` becomes that of the call. */
const json_t *variable_argument(const GbsPlace **place, const char *name);

/* Visits each variable that an event names, with how it is used: GBS_ARG_READS, _WRITES or _UPDATES, or
 * GBS_ARG_TEXT if it is printed, or GBS_ARG_CUSTOM_EVENT if it is passed. */
typedef void VariableVisitor(const char *name, GbsArgKind use, void *data);
void variables_of_event(const GbsEvent *event, VariableVisitor *visit, void *data);

/* Fills in `count` values. */
void variables_read(const Knowledge *knowledge, const cw_emu *emu, int count, int16_t *values);

#endif
