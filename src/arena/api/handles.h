/* What stands behind the handles of cartwright/rules.h. Only this folder may use the C library and GLib. */
#ifndef ARENA_API_HANDLES_H
#define ARENA_API_HANDLES_H

#include "arena/learn/lesson.h"
#include "base/file.h"
#include "cartwright/rules.h"

struct cw_rules {
    ArenaRules set;
};

struct cw_lesson {
    uint8_t logged_learner;
    Lesson taught;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_rules, cw_rules_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_lesson, cw_lesson_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_judgement, cw_judgement_free)

cw_rules *rules_handle_new(const ArenaRules *set);

/* A text buffer with room for any ruleset, verdict or table, and the buffer that takes its text over. */
TextBuffer text_buffer_allocate(void);
cw_buffer text_buffer_take(TextBuffer *out);

#endif
