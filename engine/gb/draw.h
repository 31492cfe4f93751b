/* Showing the state that the rules have reached. All of this is in DRAWING_BANK, and none of it
 * changes the state. */
#ifndef CARTWRIGHT_GB_DRAW_H
#define CARTWRIGHT_GB_DRAW_H

#include "../world/world.h"
#include "frame.h"

#define VIEW (world_state.view)

/* draw.c */
extern bool draws_in_color;
void draw_start(void);
void draw_changes(void);
void draw_moving_tiles(void);
/* Returns once the vertical blank has put these COMMIT_ parts on the screen. */
void draw_commit_and_wait(uint8_t parts);
uint16_t tile_address(uint8_t tile);

/* sprites.c */
extern WorldSheet player_sheet;
extern WorldFar avatar_colors;   /* nothing unless an avatar is shown as a sprite */
extern bool sprites_are_placed;  /* for the present camera, unless a body has moved */
extern bool sprites_are_covered; /* the window has hidden one since then */
void sprites_load_avatar(void);
void sprites_show_avatar(void);
void sprites_clear(void);
void sprites_load_player(void);
void sprites_load_actors(void);
void sprites_load_emote(void);
void sprites_show_frames(uint8_t bodies);
void sprites_show_emote(void);
void sprites_clip_to_window(void);

/* place.s, in bank 0 */
void place_sprites(uint8_t bodies);
void place_masks(uint8_t y);
bool hide_sprites_past(uint8_t count, uint16_t y_and_x);

/* trial_draw.c */
void trial_load(void);
void trial_draw(void);

/* window.c */
void window_start(void);
void window_draw(void);
void window_draw_letters(void);
void window_draw_cursor(void);

#endif
