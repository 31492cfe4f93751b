/* Frames, buttons and video memory (start.s, frame.s and vram.s).
 *
 * The LCD is never switched off. Each vertical blank queues the buttons, and the main loop runs one
 * tick for each entry, so a tick that overruns its frame is caught up with and never lost. Video
 * registers, OAM and colours are written only in the vertical blank, from the copies here, when
 * their bit in `frame_commit` is set. */
#ifndef CARTWRIGHT_GB_FRAME_H
#define CARTWRIGHT_GB_FRAME_H

#include "../world/format.h"
#include "hardware.h"

#include <stdbool.h>

enum { COMMIT_REGISTERS = 0x01, COMMIT_SPRITES = 0x02, COMMIT_SHADES = 0x04, COMMIT_COLORS = 0x08 };

/* The same addresses are named in memory.inc. */
__sfr __at(0xFF90) frame_commit;
__sfr __at(0xFF91) next_lcdc;
__sfr __at(0xFF92) next_scroll_y;
__sfr __at(0xFF93) next_scroll_x;
__sfr __at(0xFF94) next_window_y;
__sfr __at(0xFF95) next_window_x;
__sfr __at(0xFF96) next_background_shades;
__sfr __at(0xFF97) next_sprite_shades;
__sfr __at(0xFF98) music_wait; /* frames until music_step is called; 0 is never */
__sfr __at(0xFF99) is_color_console;

extern Sprite next_sprites[40];

typedef struct {
    uint8_t background[WORLD_BACKGROUND_COLOR_BYTES];
    uint8_t player[WORLD_PALETTE_BYTES];
    uint8_t actors[WORLD_ACTOR_COLOR_BYTES];
} Colors;

extern Colors next_colors;

/* Sleeps until there is a frame that has had no tick, and gives its buttons. */
uint8_t frame_take_buttons(void);

/* Only on a Game Boy Color, and before frame_start. */
void frame_double_speed(void);
void frame_start(void);

/* These are safe at any time. A copy sends one block of 8 bytes a scanline, to a multiple of 8. */
enum { VRAM_BLOCK_BYTES = 8, TILE_BLOCKS = TILE_BYTES / VRAM_BLOCK_BYTES };
const void *vram_copy(uint16_t to, const void *from, uint8_t blocks); /* gives the end of `from` */
void vram_put(uint16_t to, uint8_t value);

#endif
