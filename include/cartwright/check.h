/* Checking a project: lint for every version, and for 1.x a proof that the game can be won and cannot be
 * softlocked. For a later version it plays the ROM that GB Studio exported, if there is one. docs/check.md
 * and docs/proof.md say what is found and what a verdict means. */
#ifndef CARTWRIGHT_CHECK_H
#define CARTWRIGHT_CHECK_H

#include "cartwright/project.h"

typedef enum { CW_VERDICT_PROVED, CW_VERDICT_REFUTED, CW_VERDICT_UNKNOWN } cw_verdict;
typedef enum { CW_SEVERITY_ERROR, CW_SEVERITY_WARNING } cw_severity;

typedef struct {
    size_t size;                /* Set by cw_check_options_init, so that fields can be added. */
    const char *goal;           /* A scene's id or name. NULL: the ending that the project names, if any. */
    const char *const *ignored; /* Codes to silence, ending with NULL; or NULL. */
    bool lint_only;
    unsigned effort; /* A multiple of the usual budget, for the proof or for playing an exported ROM. */
    /* Called often while either runs, with a few words such as "proving". May be NULL. */
    void (*on_progress)(const char *doing, void *data);
    void *progress_data;
} cw_check_options;

/* Only the library makes these, and it may add fields at the end. */
typedef struct {
    const char *code; /* Such as "broken-link". */
    cw_severity severity;
    const char *scene;   /* An id, or NULL for the project as a whole. */
    const char *where;   /* Scene, actor or trigger, and event, as the editor shows them. */
    const char *problem; /* What is wrong. */
    const char *fix;     /* How to mend it; "" when the problem says so. */
} cw_finding;

typedef struct cw_check_report cw_check_report;

CW_API void cw_check_options_init(cw_check_options *options);

/* Fails only for an unknown goal or code. `options` may be NULL. The project must outlive the report. */
CW_API cw_check_report *cw_check(const cw_project *project, const cw_check_options *options, cw_error *error);
CW_API void cw_check_free(cw_check_report *report);

CW_API cw_verdict cw_check_verdict(const cw_check_report *report);
/* Errors come first. NULL past the last one. */
CW_API const cw_finding *cw_check_finding(const cw_check_report *report, size_t index);
CW_API size_t cw_check_count(const cw_check_report *report, cw_severity severity);

/* Free these with cw_buffer_free. With `whole`, the text also has the winning route and cuts no list short.
 */
CW_API cw_buffer cw_check_text(const cw_check_report *report, bool whole);
CW_API cw_buffer cw_check_json(const cw_check_report *report);
/* The findings as SARIF 2.1.0. Files are named as the project was when it was opened. */
CW_API cw_buffer cw_check_sarif(const cw_check_report *report);
/* A PNG of the scenes and their links, with the findings marked. */
CW_API cw_buffer cw_check_map(const cw_check_report *report);

/* An inputs file and the same route in words for each claim: "solution.inputs" and "solution.txt",
 * "softlock-1.inputs" and so on. Free them with cw_files_free. */
CW_API cw_files *cw_check_witnesses(const cw_check_report *report);

#endif
