/* The scripts of a drawing are GB Studio 1.2 events in which variables, actors and sprites have names, not
 * ids. */
#ifndef CONTENT_DRAWING_SCRIPTS_H
#define CONTENT_DRAWING_SCRIPTS_H

#include "content/drawing/drawing.h"
#include "gbs/model/walk.h"

/* NULL if a drawing may hold the event, or else the reason, to follow "it". */
const char *script_refusal(const GbsEvent *event);

/* The place's `slot` says which script the event is in, such as `"actors" 2, "script"`. */
void drawing_walk(Pool *memory, const Drawing *drawing, GbsVisitor *visit, void *data);

/* Notes what the scripts do with each resident, and turns mirroring off if they know left from right. */
void drawing_study_scripts(Drawing *drawing);

/* The index of the resident of that name, in any letter case; or -1. */
int drawing_find_resident(const Drawing *drawing, const char *name);

#endif
