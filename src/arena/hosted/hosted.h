/* What stands behind the handles of cartwright/rules.h. Only this folder may use the C library and GLib. */
#ifndef ARENA_HOSTED_HOSTED_H
#define ARENA_HOSTED_HOSTED_H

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

cw_rules *hosted_rules(const ArenaRules *set);

/* A scribe with room for any ruleset, verdict or table, and the buffer that takes its text over. */
Scribe hosted_scribe(void);
cw_buffer hosted_text(Scribe *out);

#endif
