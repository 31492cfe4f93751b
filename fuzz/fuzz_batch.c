/* The input's first line is a condition, and the rest is a shard's rows. */
#include "batch/summary.h"
#include "support/paths.h"

#include <string.h>

static void put(const char *folder, const char *name, const void *data, size_t size) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert(g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char HEAD[] =
        "{\"format\": 1, \"terms\": {}, \"seeds\": [[1, 9], [4, \"18446744073709551615\"]]}";
    static const char *folder;
    folder = folder ? folder : test_folder();
    const uint8_t *end = memchr(data, '\n', size);
    size_t length = end ? (size_t)(end - data) : size;
    put(folder, BATCH_PREFIX "1.json", HEAD, strlen(HEAD));
    put(folder, BATCH_PREFIX "1.jsonl", data + length, size - length);
    g_autoptr(Summary) summary = cw_summary_read(&folder, 1, NULL);
    if (!summary)
        return 0;
    g_autofree char *condition = g_strndup((const char *)data, length);
    cw_summary_filter(summary, condition, NULL);
    cw_buffer outputs[] = {cw_summary_csv(summary), cw_summary_html(summary)};
    cw_buffer_free(&outputs[0]);
    cw_buffer_free(&outputs[1]);
    return 0;
}
