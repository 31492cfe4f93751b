/* The cartridge header, which a Game Boy checks before it starts a ROM. */
#ifndef COMPILE_HEADER_H
#define COMPILE_HEADER_H

#include "cartwright/base.h"

/* For a finished ROM with 8 KB of RAM. `title` is UTF-8, and `mapper` the cartridge type byte. */
void header_write(cw_buffer *rom, const char *title, uint8_t mapper, bool has_color);

/* Whether the checksum of the whole ROM, which is at least a header long, matches its bytes. */
bool header_sum_is_right(const cw_buffer *rom);

#endif
