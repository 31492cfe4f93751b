/* The arena's rules: reading them, learning them from a lesson, judging the game that they make, and
 * inventing new ones. docs/arena-files.md describes rule text and lesson logs, and docs/judge.md the
 * verdicts. */
#ifndef CARTWRIGHT_RULES_H
#define CARTWRIGHT_RULES_H

#include "cartwright/base.h"

typedef struct cw_rules cw_rules;

CW_API cw_rules *cw_rules_open(const char *path, cw_error *error);
/* From rule text in memory. `name` is for errors. */
CW_API cw_rules *cw_rules_parse(const void *data, size_t size, const char *name, cw_error *error);
CW_API void cw_rules_free(cw_rules *rules);
CW_API size_t cw_rules_count(const cw_rules *rules);
/* Rule text, one rule a line. Like all text below, it is followed by a zero byte that is not counted. */
CW_API cw_buffer cw_rules_format(const cw_rules *rules);
/* Plain English, one sentence a line. */
CW_API cw_buffer cw_rules_describe(const cw_rules *rules);

/* The arena as one HTML page. It opens with `pinned` in force, unless that is NULL. */
CW_API cw_buffer cw_rules_page(const cw_rules *pinned);

typedef struct cw_lesson cw_lesson;

CW_API cw_lesson *cw_lesson_open(const char *path, cw_error *error);
CW_API cw_lesson *cw_lesson_parse(const void *data, size_t size, const char *name, cw_error *error);
CW_API void cw_lesson_free(cw_lesson *lesson);
/* `learner` is "bayes", "paper", "tree" or "falsify". NULL means the last that the log chose, or "bayes". */
CW_API cw_rules *cw_lesson_learn(cw_lesson *lesson, const char *learner, cw_error *error);
/* The rules of the last cw_lesson_learn as rule text, with the evidence for each in a comment. */
CW_API cw_buffer cw_lesson_explain(const cw_lesson *lesson);

typedef struct cw_judgement cw_judgement;

/* `seed` chooses the bots' rounds. The program's default is 1. */
CW_API cw_judgement *cw_rules_judge(const cw_rules *rules, uint64_t seed);
CW_API void cw_judgement_free(cw_judgement *judgement);
/* "runaway", "inert", "luck", "trivial" or "skill". */
CW_API const char *cw_judgement_verdict(const cw_judgement *judgement);
CW_API cw_buffer cw_judgement_text(const cw_judgement *judgement);
CW_API cw_buffer cw_judgement_json(const cw_judgement *judgement);
/* An SVG picture of the evidence. */
CW_API cw_buffer cw_judgement_plot(const cw_judgement *judgement);

/* Invents up to `count` (at most 100) games of skill around `pinned`, which may be NULL. Returns how many it
 * put in `games`; the caller frees each. */
CW_API size_t cw_rules_invent(const cw_rules *pinned, uint64_t seed, cw_rules **games, size_t count);

/* The experiment of docs/critique.md, on `players` simulated players of each sort (1 to a million), as the
 * files critique.txt, critique.json and critique.svg. `threads` changes only the speed; 0 uses every core. */
CW_API cw_files *cw_rules_critique(size_t players, uint64_t seed, unsigned threads, cw_error *error);

#endif
