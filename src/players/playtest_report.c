/* A playtest's report, which has a section on the simulated players. */
#include "players/section.h"
#include "playtest/report/report.h"

cw_files *cw_playtest_report(cw_playtest *test, unsigned parts, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    bool has_players = (parts & CW_PLAYTEST_PLAYERS) && test->subject->is_ours && test->subject->knowledge;
    g_autoptr(Study) study = has_players ? study_of_subject(test->subject, test->path) : NULL;
    cw_files *files = report_files(test, parts, study ? study_section(memory, study) : "", error);
    if (files && study)
        study_add_files(study, files);
    return files;
}
