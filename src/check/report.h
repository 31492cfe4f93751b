/* What a cw_check_report holds. check.c fills it, and report_*.c present it. */
#ifndef CHECK_REPORT_H
#define CHECK_REPORT_H

#include "lint/lint.h"
#include "proof/proof.h"

typedef struct {
    cw_finding finding;
    const GbsScene *shown; /* where the map marks it, or NULL */
    int x, y;
    const char *unused, *cause; /* as in a LintFinding */
    GbsPlace place;
    const json_t *record;    /* of the scene, actor, trigger or custom script; or NULL */
    const ProofRoute *route; /* into the fault, or NULL */
    const char *witness;     /* the name of that route's files */
} CheckEntry;

struct cw_check_report {
    Pool *memory;
    const GbsProject *project;
    const GbsScene *goal; /* may be NULL */
    cw_verdict verdict;
    const char *summary;
    const Proof *proof;           /* NULL if none was run */
    const struct CheckPlay *play; /* NULL if there was no ROM to play */
    CheckEntry *entries;
    int count;
    int silenced;
    bool *unreachable; /* by scene index */
};

const char *check_verdict_name(cw_verdict verdict);
const char *check_severity_name(cw_severity severity);

#endif
