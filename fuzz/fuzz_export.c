/* Whatever a 1.x project holds, each resource of its export must be whole JSON. */
#include "base/files.h"
#include "cartwright/export.h"
#include "gbs/read/read.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GbsProject) project = gbs_read(data, size, "project", "tests/fixtures/projects", NULL);
    g_autoptr(cw_files) files = project ? cw_export(project, NULL) : NULL;
    for (size_t i = 0; files && i < cw_files_count(files); i++) {
        const char *path = cw_files_path(files, i);
        if (!g_str_has_suffix(path, ".gbsres"))
            continue;
        const cw_buffer *contents = cw_files_find(files, path);
        g_autoptr(json_t) resource = jsonfile_parse(contents->data, contents->size, path, NULL);
        if (json_object_size(resource) < 2)
            abort();
    }
    return 0;
}
