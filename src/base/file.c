#include "base/file.h"

#include "base/error.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void cw_buffer_free(cw_buffer *buffer) {
    g_free(buffer->data);
    *buffer = (cw_buffer){0};
}

cw_buffer buffer_copy(const void *data, size_t size) {
    return buffer_from_string(g_string_new_len(size ? data : "", (gssize)size));
}

cw_buffer buffer_from_string(GString *text) {
    size_t size = text->len;
    return (cw_buffer){(uint8_t *)g_string_free(text, FALSE), size};
}

cw_buffer buffer_from_array(GByteArray *bytes) {
    size_t size = bytes->len;
    return (cw_buffer){g_byte_array_free(bytes, FALSE), size};
}

bool file_read(const char *path, size_t limit, cw_buffer *contents, cw_error *error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return error_set(error, "%s: %s", path, g_strerror(errno));
    /* Reading in pieces holds the limit for pipes too, which have no size to ask for. */
    GString *bytes = g_string_new(NULL);
    char piece[16384];
    size_t length = 0;
    while (bytes->len <= limit && (length = fread(piece, 1, sizeof piece, stream)) > 0)
        g_string_append_len(bytes, piece, (gssize)length);
    int failure = ferror(stream) ? errno : 0;
    fclose(stream);
    *contents = buffer_from_string(bytes);
    if (!failure && contents->size <= limit)
        return true;
    cw_buffer_free(contents);
    if (failure)
        return error_set(error, "%s: %s", path, g_strerror(failure));
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    return error_set(error, "%s: larger than the limit of %s", path, size);
}

static bool write_in_place(const char *path, const void *data, size_t size, cw_error *error) {
    FILE *stream = fopen(path, "wbe");
    if (!stream)
        return error_set(error, "cannot write %s: %s", path, g_strerror(errno));
    bool written = size == 0 || fwrite(data, size, 1, stream) == 1;
    if (fclose(stream) != 0 || !written)
        return error_set(error, "cannot write %s: %s", path, g_strerror(errno));
    return true;
}

bool file_is_stream(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS) &&
           !g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
}

bool file_write(const char *path, const void *data, size_t size, cw_error *error) {
    /* Renaming over /dev/stdout or a pipe would replace it. */
    if (file_is_stream(path))
        return write_in_place(path, data, size, error);
    /* Nor should a link be replaced: the file that it names is. */
    g_autofree char *linked = realpath(path, NULL);
    const char *target = linked ? linked : path;
    g_autofree char *folder = g_path_get_dirname(target);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_set(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    g_autoptr(GError) failure = NULL;
    if (g_file_set_contents(target, size ? data : "", (gssize)size, &failure))
        return true;
    /* GLib's message names its temporary file first, and ends with the cause. */
    const char *cause = g_strrstr(failure->message, ": ");
    return error_set(error, "cannot write %s: %s", path, cause ? cause + 2 : failure->message);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void file_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
