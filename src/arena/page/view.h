/* What the arena page draws, as JSON. web/arena/core.js gives the types. */
#ifndef ARENA_PAGE_VIEW_H
#define ARENA_PAGE_VIEW_H

#include "arena/page/app.h"

/* What never changes: the field's size, the levels, the learners and the bots. */
void view_constants(TextBuffer *out);
/* The world on show, after each step. It takes the app's message away. */
void view_world(TextBuffer *out, App *app);
/* The rules of the lesson in hand, with their evidence, and those that are withdrawn or refuted. */
void view_rules(TextBuffer *out, App *app);
/* What the page needs to know to keep the lesson in hand. */
void view_lesson(TextBuffer *out, const App *app);

#endif
