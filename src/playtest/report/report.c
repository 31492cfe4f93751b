#include "playtest/report/report.h"

#include "base/pngfile.h"
#include "playtest/store.h"

static void add_evidence(const Results *results, cw_files *files) {
    files_take(files, "best.inputs", cw_inputs_format(results->best));
    for (const Finding *finding = results->findings; finding < results->findings + results->finding_count;
         finding++) {
        files_take(files, pool_printf(results->memory, "%s.inputs", finding->path),
                   cw_inputs_format(finding->inputs));
        files_take(files, pool_printf(results->memory, "%s.png", finding->path),
                   pngfile_from_image(&finding->screenshot));
    }
    files_add(files, KEPT_ROM_FILE, results->test->subject->rom.data, results->test->subject->rom.size);
}

cw_files *report_files(Playtest *test, unsigned parts, const char *players, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    const Results *results = results_gather(memory, test, true, error);
    if (!results)
        return NULL;
    cw_files *files = files_new();
    files_take(files, "report.json", report_json(results));
    add_evidence(results, files);
    if (parts & CW_PLAYTEST_ARCHIVE)
        files_take(files, STORE_FILE, store_write(test));
    if (parts & CW_PLAYTEST_VIDEOS)
        report_add_videos(results, files);
    if (parts & CW_PLAYTEST_PAGE)
        files_take(files, "report.html", report_page(results, files, players));
    return files;
}
