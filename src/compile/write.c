/* Writing a ROM, with its symbols beside it. */
#include "compile/write.h"

#include "base/error.h"
#include "compile/compile.h"

#include <string.h>

bool rom_write(const cw_rom *rom, const char *path, const OutputRule *rule, cw_error *error) {
    const char *dot = strrchr(path, '.');
    if (!dot || strchr(dot, '/'))
        dot = path + strlen(path);
    if (!g_ascii_strcasecmp(dot, ".sym") || !g_ascii_strcasecmp(dot, ".gbsproj"))
        return error_set(error, "%s: a ROM cannot be written to a %s file; try .gb", path, dot);
    g_autofree char *symbol_path = g_strdup_printf("%.*s.sym", (int)(dot - path), path);
    const OutputFile files[] = {{*rule, path, rom->bytes},
                                {*rule, symbol_path, {(uint8_t *)rom->symbols, strlen(rom->symbols)}}};
    return output_write_files(files, file_is_stream(path) ? 1 : G_N_ELEMENTS(files), error);
}

bool cw_rom_write(const cw_rom *rom, const char *path, bool force, cw_error *error) {
    return rom_write(rom, path, &(OutputRule){rom->writer ? rom->writer : "build", .force = force}, error);
}
