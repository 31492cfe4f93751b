/* What stands behind the handles of cartwright/rules.h. Only this folder may use the C library and GLib. */
#ifndef RULES_HOSTED_HOSTED_H
#define RULES_HOSTED_HOSTED_H

#include "base/file.h"
#include "cartwright/rules.h"
#include "rules/learn/lesson.h"

struct cw_rules {
    arena_rules set;
};

struct cw_lesson {
    uint8_t logged_learner;
    lesson taught;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_rules, cw_rules_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_lesson, cw_lesson_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_judgement, cw_judgement_free)

cw_rules *hosted_rules(const arena_rules *set);

/* A scribe with room for any ruleset, verdict or table, and the buffer that takes its text over. */
scribe hosted_scribe(void);
cw_buffer hosted_text(scribe *out);

#endif
