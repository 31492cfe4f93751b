/* The input is a search's search.json and then its games' rows, one on each line. */
#include "cartwright/search.h"
#include "search/tried.h"
#include "support/paths.h"

enum { MOST_ROWS = 8 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *folder;
    folder = folder ? folder : test_folder();
    g_autoptr(Pool) memory = pool_new();
    g_auto(GStrv) lines = g_strsplit(pool_strndup(memory, (const char *)data, size), "\n", MOST_ROWS + 1);
    file_remove_tree(folder);
    for (int i = 0; lines[i]; i++) {
        const char *path =
            i ? tried_path(memory, folder, i, ROW_FILE) : pool_printf(memory, "%s/" TERMS_FILE, folder);
        g_assert(file_write(path, lines[i], strlen(lines[i]), NULL));
    }
    g_auto(cw_buffer) results = {0};
    if (cw_search_read(folder, &results, NULL)) {
        g_autoptr(json_t) parsed = jsonfile_parse(results.data, results.size, "results", NULL);
        g_assert(parsed);
    }
    return 0;
}
