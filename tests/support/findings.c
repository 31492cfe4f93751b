#include "support/findings.h"

#include "lint/lint.h"
#include "support/test.h"

const char *findings_of(const GbsProject *project) {
    LintResult result = lint_project(test_memory(), project);
    GString *text = g_string_new(NULL);
    for (const LintFinding *found = result.findings; found && found < result.findings + result.count;
         found++) {
        g_autofree char *where = gbs_place_describe(&found->place);
        assert_true(found->fix[0] != '\0');
        g_string_append_printf(text, "%s %s: %s: %s %s\n",
                               found->severity == CW_SEVERITY_ERROR ? "error" : "warning", found->code, where,
                               found->problem, found->fix);
    }
    return pool_adopt(test_memory(), g_string_free(text, FALSE), g_free);
}

const char *findings_after(const char *version, const char *edits) {
    return findings_of(projects_edited(version, pool_printf(test_memory(), "{%s}", edits)));
}
