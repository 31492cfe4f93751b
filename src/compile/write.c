/* Writing a ROM and its symbols, without harm to files that are someone's own work. */
#include "base/error.h"
#include "base/file.h"
#include "compile/compile.h"
#include "compile/header.h"
#include "compile/linker.h"
#include "engine/world/descriptor.h"

#include <string.h>

static bool is_our_rom(const cw_buffer *file) {
    return file->size >= WORLD_BANK_SIZE && header_sum_is_right(file) &&
           !memcmp(file->data + WORLD_DESCRIPTOR_OFFSET, WORLD_DESCRIPTOR_MAGIC,
                   strlen(WORLD_DESCRIPTOR_MAGIC));
}

static bool is_our_symbols(const cw_buffer *file) {
    return strstr((const char *)file->data, " world_tick\n");
}

static bool may_replace(const char *path, bool (*is_ours)(const cw_buffer *), cw_error *error) {
    g_auto(cw_buffer) file = {0};
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        (file_read(path, (size_t)LINKER_MAX_BANKS * WORLD_BANK_SIZE, &file, NULL) &&
         (!file.size || is_ours(&file))))
        return true;
    return error_set(
        error, "%s: Cartwright did not write this file, or it has been changed; --force replaces it", path);
}

bool cw_rom_write(const cw_rom *rom, const char *path, bool force, cw_error *error) {
    const char *dot = strrchr(path, '.');
    if (!dot || strchr(dot, '/'))
        dot = path + strlen(path);
    if (!g_ascii_strcasecmp(dot, ".sym") || !g_ascii_strcasecmp(dot, ".gbsproj"))
        return error_set(error, "%s: a ROM cannot be written to a %s file; try .gb", path, dot);
    g_autofree char *symbol_path = g_strdup_printf("%.*s.sym", (int)(dot - path), path);
    if (!force && !(may_replace(path, is_our_rom, error) && may_replace(symbol_path, is_our_symbols, error)))
        return false;
    return file_write(path, rom->bytes.data, rom->bytes.size, error) &&
           file_write(symbol_path, rom->symbols, strlen(rom->symbols), error);
}
