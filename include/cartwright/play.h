/* A game as one web page that needs no server and no other file. See docs/play.md. */
#ifndef CARTWRIGHT_PLAY_H
#define CARTWRIGHT_PLAY_H

#include "cartwright/base.h"

/* `title` is UTF-8, and is shown as text. Fails, leaving `page` empty, for a ROM that cw_emu_new refuses. */
CW_API bool cw_play_page(const void *rom, size_t size, const char *title, cw_buffer *page, cw_error *error);

#endif
