/* Whatever a project holds, its pack must be one that Cartwright reads without a fault. */
#include "base/files.h"
#include "cartwright/import.h"
#include "content/library/library.h"
#include "content/pack/pack.h"
#include "gbs/read/read.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int by_name(const void *left, const void *right) {
    return strcmp(((const Resource *)left)->name, ((const Resource *)right)->name);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GbsProject) project = gbs_read(data, size, "project", "tests/fixtures/projects", NULL);
    g_autoptr(cw_files) pack = project ? cw_import(project, 0, NULL) : NULL;
    if (!pack)
        return 0;
    g_autoptr(Library) library = library_read(NULL, 0, false);
    size_t count = cw_files_count(pack);
    Resource *files = pool_array(library->memory, Resource, count);
    for (size_t i = 0; i < count; i++) {
        const cw_buffer *contents = cw_files_find(pack, cw_files_path(pack, i));
        files[i] = (Resource){pool_printf(library->memory, "p/%s", cw_files_path(pack, i)), contents->data,
                              contents->size};
    }
    qsort(files, count, sizeof *files, by_name);
    library_add(library, "p", files, count, false);
    if (library->fault_count > 0) {
        fprintf(stderr, "%s\n", library->faults[0]);
        abort();
    }
    return 0;
}
