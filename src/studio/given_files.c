/* The files that come with a request. */
#include "base/output/record.h"
#include "studio/request.h"

bool request_write_files(const Request *request, const char *prefix, char **folder) {
    if (!*folder && !(*folder = g_dir_make_tmp("cartwright-XXXXXX", NULL)))
        return error_set(request->error, "cannot make a temporary folder");
    for (size_t i = 0; i < cw_files_count(request->given); i++) {
        const char *path = cw_files_path(request->given, i);
        const cw_buffer *file = cw_files_find(request->given, path);
        if (!g_str_has_prefix(path, prefix) || g_str_equal(path, STUDIO_MESSAGE))
            continue;
        if (!record_can_list(path + strlen(prefix)))
            return error_set(request->error, "\"%s\" would lie outside its folder, so nothing was opened",
                             path + strlen(prefix));
        if (!file_write(pool_printf(request->memory, "%s/%s", *folder, path), file->data, file->size,
                        request->error))
            return false;
    }
    return true;
}

const char *request_find_file(const Request *request, const char *pattern, const char *noun,
                              bool *is_ambiguous) {
    const char *found = NULL;
    for (size_t i = 0; i < cw_files_count(request->given); i++) {
        const char *path = cw_files_path(request->given, i);
        g_autofree char *valid = g_utf8_make_valid(path, -1);
        if (!g_str_has_prefix(path, GIVEN_FOLDER) ||
            !g_regex_match_simple(pattern, valid, G_REGEX_CASELESS, 0))
            continue;
        *is_ambiguous = found != NULL;
        if (found) {
            error_format(request->error, "there is more than one %s here, \"%s\" and \"%s\"; give only one",
                         noun, found + strlen(GIVEN_FOLDER), path + strlen(GIVEN_FOLDER));
            return NULL;
        }
        found = path;
    }
    return found;
}
