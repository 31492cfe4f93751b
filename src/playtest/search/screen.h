/* Hashes of what is on the screen. */
#ifndef PLAYTEST_SEARCH_SCREEN_H
#define PLAYTEST_SEARCH_SCREEN_H

#include "cartwright/emu.h"

/* The tile numbers that show, so these cost no pixels. A window that is not shown gives 0. */
uint64_t screen_background(const cw_emu_view *view);
uint64_t screen_window(const cw_emu_view *view);

/* By the patterns of the window's tiles, for games that draw the same words into other tiles each time. */
uint64_t screen_window_pixels(const cw_emu *emu);
/* The sprites, in their order. */
uint64_t screen_sprites(const cw_emu *emu);
/* Where the sprites are, whatever they show. */
uint64_t screen_sprite_places(const cw_emu *emu);

/* Go-Explore's first cell: the picture shrunk to 11 by 8 pixels of 8 greys. */
uint64_t screen_shrunk(cw_emu *emu);

#endif
