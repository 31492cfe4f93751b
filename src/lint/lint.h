/* Mistakes that can be seen in a project of any version without running it. docs/check.md lists them.
 *
 * A rule reports only what it is sure of. Where a plugin or raw VM code might change the answer, it keeps
 * quiet. */
#ifndef LINT_LINT_H
#define LINT_LINT_H

#include "cartwright/check.h"
#include "gbs/model/walk.h"

typedef struct {
    const char *code;
    cw_severity severity;
    GbsPlace place;        /* without a `parent`; all NULL for the project as a whole */
    const char *problem;   /* one sentence */
    const char *fix;       /* one sentence */
    const GbsScene *shown; /* where a map marks it, or NULL */
    int x, y;              /* x is -1 for the whole scene */
    const char *unused; /* NULL, or the title of a scene or script whose only fault is that nothing uses it */
    const char *cause;  /* NULL, or a key that the findings share which have one cause */
} LintFinding;

typedef struct {
    LintFinding *findings;
    int count;
    bool *linked;    /* by scene index: whether links lead there from the start */
    bool *reachable; /* ... and walls and conditions may let a player follow them */
} LintResult;

LintResult lint_project(Pool *memory, const GbsProject *project);

#endif
