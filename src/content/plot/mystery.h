/* The testimony of a mystery. Each suspect makes one statement. The culprit's is false, and the rest are
 * true. */
#ifndef CONTENT_PLOT_MYSTERY_H
#define CONTENT_PLOT_MYSTERY_H

#include "content/plot/plot.h"

typedef enum { STATEMENT_CLEARS, STATEMENT_ACCUSES, STATEMENT_EITHER, STATEMENT_KINDS } StatementKind;

typedef struct {
    StatementKind kind;
    int about[2]; /* other suspects; only STATEMENT_EITHER uses both */
} Statement;

typedef struct {
    Statement statements[PLOT_MOST_SUSPECTS]; /* by speaker */
    int count;
} Testimony;

/* The first speaker whose statement shows that the suspect is not the culprit, or NONE. */
int mystery_objection(const Testimony *testimony, int suspect);
/* The one suspect who can be the culprit; NONE if none or several can. */
int mystery_solve(const Testimony *testimony);
/* Testimony that admits only `culprit`, and in which no one statement gives that away. */
Testimony mystery_make(Rng *random, int count, int culprit);

#endif
