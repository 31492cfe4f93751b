/* What the lint's rules share. Each file beside this one holds one family of them. */
#ifndef LINT_RULES_H
#define LINT_RULES_H

#include "gbs/model/event.h"
#include "gbs/model/links.h"
#include "lint/lint.h"

typedef struct {
    Pool *memory;
    const GbsProject *project;
    GbsLinks links;
    GHashTable *reported; /* an event in a custom script is met once for each caller */
    LintResult result;
} Lint;

/* Adds a finding, which is marked at the place's actor or trigger. The result lasts until the next call. */
G_GNUC_PRINTF(6, 7)
LintFinding *lint_report(Lint *lint, const char *code, cw_severity severity, const GbsPlace *place,
                         const char *fix, const char *problem, ...);

/* Visits the events of every scene, with the custom scripts that they call. `lint` is the visitor's data
 * unless `data` is given. */
void lint_walk(Lint *lint, GbsVisitor *visit, void *data);

/* The 1.x call whose copy of a custom event holds this place, or NULL. During a visit only. */
const GbsEvent *lint_enclosing_call(const GbsPlace *place);

/* Whether an event is a plugin's or raw code, so that we cannot tell what it does. */
bool lint_is_opaque(const GbsEvent *event);

/* Calls `visit` for each run of letters, digits, '-' and '_' in an event's arguments. */
typedef void LintWordVisitor(const char *key, const char *word, void *data);
void lint_each_word(const GbsEvent *event, LintWordVisitor *visit, void *data);

/* These last as long as the result. */
const char *lint_scene_title(Lint *lint, const GbsScene *scene);
GHashTable *lint_new_set(Lint *lint);

void lint_links(Lint *lint);
void lint_arrivals(Lint *lint);
void lint_scene_stack(Lint *lint);
void lint_references(Lint *lint);
void lint_limits(Lint *lint);
void lint_text(Lint *lint);
void lint_variables(Lint *lint);

#endif
