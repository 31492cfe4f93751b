/* Compiling a GB Studio 1.x project into a Game Boy ROM. It needs no toolchain, and the same project always
 * gives the same bytes. */
#ifndef CARTWRIGHT_BUILD_H
#define CARTWRIGHT_BUILD_H

#include "cartwright/project.h"

typedef struct cw_rom cw_rom;

/* Fails, naming the place and the limit, for a project that cannot be built right. The result does not need
 * the project afterwards. */
CW_API cw_rom *cw_build(const cw_project *project, cw_error *error);
CW_API void cw_rom_free(cw_rom *rom);

/* These last as long as `rom`. */
CW_API const cw_buffer *cw_rom_bytes(const cw_rom *rom);
/* "BANK:ADDRESS name" lines, as debuggers read them. */
CW_API const char *cw_rom_symbols(const cw_rom *rom);
/* What was skipped or replaced, each with its place. NULL past the last. */
CW_API size_t cw_rom_warning_count(const cw_rom *rom);
CW_API const char *cw_rom_warning(const cw_rom *rom, size_t index);

/* Writes the ROM, and its symbols beside it: `path` with ".sym" in place of its extension. Without `force` it
 * replaces only an unedited ROM of the same kind, as docs/outputs.md says. */
CW_API bool cw_rom_write(const cw_rom *rom, const char *path, bool force, cw_error *error);

#endif
