#ifndef COMPILE_WRITE_H
#define COMPILE_WRITE_H

#include "base/output/output.h"
#include "cartwright/build.h"

/* cw_rom_write, for a command that knows its inputs. */
bool rom_write(const cw_rom *rom, const char *path, const OutputRule *rule, cw_error *error);

#endif
