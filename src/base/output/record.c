#include "base/output/record.h"

#include "base/output/released.h"

#include <stdio.h>
#include <string.h>

#define WRITER_MARK "# "

enum { CHECKSUM_LENGTH = 40, PATH_COLUMN = CHECKSUM_LENGTH + 2, LARGEST_RECORD_MIB = 256 };

bool record_can_list(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    return *path && *path != '/' && !strpbrk(path, "\r\n") && !g_strv_contains((const char **)parts, "..");
}

RecordSection *record_find(const Record *record, const char *writer) {
    for (int i = 0; i < record->count; i++)
        if (!strcmp(record->sections[i].writer, writer))
            return &record->sections[i];
    return NULL;
}

RecordSection *record_section(Record *record, const char *writer) {
    RecordSection *section = record_find(record, writer);
    if (!section) {
        section = pool_append(record->memory, record->sections, record->count);
        section->writer = writer;
    }
    return section;
}

void record_add(Record *record, const char *writer, const char *checksum, const char *path) {
    RecordSection *section = record_section(record, writer);
    *pool_append(record->memory, section->entries, section->count) = (RecordEntry){checksum, path};
}

void record_forget(Record *record, const char *path) {
    for (RecordSection *section = record->sections; section < record->sections + record->count; section++) {
        int kept = 0;
        for (int i = 0; i < section->count; i++)
            if (strcmp(section->entries[i].path, path) != 0)
                section->entries[kept++] = section->entries[i];
        section->count = kept;
    }
}

bool record_lists(const RecordSection *section, const char *path, const char *checksum) {
    for (int i = 0; section && i < section->count; i++)
        if (!strcmp(section->entries[i].path, path) &&
            (!checksum || !strcmp(section->entries[i].checksum, checksum)))
            return true;
    return false;
}

static void name_first_writer(Record *record, const char *folder) {
    RecordSection *section = &record->sections[0];
    const char **paths = pool_array(record->memory, const char *, (size_t)section->count + 1);
    for (int i = 0; i < section->count; i++)
        paths[i] = section->entries[i].path;
    section->writer = released_writer_of_folder(folder, paths);
}

Record record_read(Pool *memory, const char *folder, const char *name) {
    Record record = {.memory = memory};
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_auto(cw_buffer) text = {0};
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !file_read(path, LARGEST_RECORD_MIB * MEBIBYTE, &text, NULL))
        return record;
    const char *writer = "";
    bool is_unnamed = !g_str_has_prefix((const char *)text.data, WRITER_MARK);
    if (is_unnamed)
        record_section(&record, writer);
    char *rest = pool_strdup(memory, (const char *)text.data);
    for (char *line; (line = strsep(&rest, "\r\n"));) {
        if (g_str_has_prefix(line, WRITER_MARK))
            writer = record_section(&record, line + strlen(WRITER_MARK))->writer;
        else if (strlen(line) > PATH_COLUMN && record_can_list(line + PATH_COLUMN))
            record_add(&record, writer, pool_strndup(memory, line, CHECKSUM_LENGTH), line + PATH_COLUMN);
    }
    if (is_unnamed)
        name_first_writer(&record, folder);
    return record;
}

cw_buffer record_format(const Record *record) {
    GString *text = g_string_new(NULL);
    for (const RecordSection *section = record->sections; section < record->sections + record->count;
         section++) {
        g_string_append_printf(text, WRITER_MARK "%s\n", section->writer);
        for (int i = 0; i < section->count; i++)
            g_string_append_printf(text, "%s  %s\n", section->entries[i].checksum, section->entries[i].path);
    }
    return buffer_from_string(text);
}

const char *checksum_of_bytes(Pool *memory, const cw_buffer *contents) {
    return pool_adopt(memory, g_compute_checksum_for_data(G_CHECKSUM_SHA1, contents->data, contents->size),
                      g_free);
}

const char *checksum_of_file(Pool *memory, const char *path) {
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!stream)
        return "";
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    uint8_t piece[16384];
    for (size_t length; (length = fread(piece, 1, sizeof piece, stream)) > 0;)
        g_checksum_update(sum, piece, (gssize)length);
    bool failed = ferror(stream);
    fclose(stream);
    return failed ? "" : pool_strdup(memory, g_checksum_get_string(sum));
}
