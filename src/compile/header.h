/* The cartridge header, which a Game Boy checks before it starts a ROM. */
#ifndef COMPILE_HEADER_H
#define COMPILE_HEADER_H

#include "cartwright/base.h"

/* For a finished ROM with 8 KB of RAM. `title` is UTF-8, and `mapper` the cartridge type byte. */
void header_write(cw_buffer *rom, const char *title, uint8_t mapper, bool has_color);

#endif
