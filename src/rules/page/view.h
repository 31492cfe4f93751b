/* What the arena page draws, as JSON. web/arena/core.js gives the types. */
#ifndef RULES_PAGE_VIEW_H
#define RULES_PAGE_VIEW_H

#include "rules/page/desk.h"

/* What never changes: the field's size, the levels, the learners and the bots. */
void view_constants(scribe *out);
/* The world on show, after each step. It takes the desk's message away. */
void view_world(scribe *out, desk *table);
/* The rules of the lesson in hand, with their evidence. */
void view_rules(scribe *out, desk *table);

#endif
