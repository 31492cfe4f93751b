/* The rules of a game, without any hardware. SDCC builds them for the cartridge, and the host
 * compiler for tests and for the proof.
 *
 * Call world_boot, then world_tick once a frame with the held buttons. Fades, typing and scene loads
 * take a fixed number of ticks, so a host run predicts the ROM frame for frame. After a tick,
 * `changes` and `news` in the state say what to draw.
 *
 * On the host every function takes a World first (see host.h), and any number can run at once. On
 * the Game Boy there is one state at a fixed address, which makes the code far smaller and faster,
 * and WORLD and WORLD_ in these declarations stand for no parameter at all. */
#ifndef CARTWRIGHT_WORLD_WORLD_H
#define CARTWRIGHT_WORLD_WORLD_H

#include <stdbool.h>

#include "state.h"
#include "trial.h"

#ifdef __SDCC
#define WORLD void
#define WORLD_
extern WorldState world_state;
extern WorldTrial world_trial;
extern const WorldGame world_game;
#else
typedef struct World World;
#define WORLD World *world
#define WORLD_ World *world,
#endif

/* Powers on. The battery RAM may hold anything. */
void world_boot(WORLD);
void world_tick(WORLD_ uint8_t buttons);

/* ---- The parts of a tick, for a search that goes by steps and instructions ---- */

/* Loads state.destination, and then starts play there: the fade in and the start script. */
void world_load_scene(WORLD);
void world_begin_scene(WORLD);

/* Whether a wall or the edge of the map keeps a body from standing at a tile. */
bool world_is_wall(WORLD_ uint8_t x, uint8_t y);
bool world_can_step(WORLD_ const WorldBody *body, uint8_t direction);

/* Turns a body and, if it can, starts a step. */
bool world_try_step(WORLD_ WorldBody *body, uint8_t direction);
void world_place_body(WORLD_ WorldBody *body, uint8_t x, uint8_t y);

/* The body that would answer A, or WORLD_PLAYER if none. */
uint8_t world_body_ahead(WORLD);

/* The first trigger that holds a player at this tile, counted from 1, or 0 if none. */
uint8_t world_trigger_at(WORLD_ uint8_t x, uint8_t y);

/* Each of these makes a script the running one, and runs none of it. */
void world_start_talk(WORLD_ uint8_t body);
void world_start_trigger(WORLD_ uint8_t trigger);
void world_start_input_script(WORLD_ uint8_t buttons);
void world_start_timer_script(WORLD);

/* Runs the next instruction. A script must be running, and not waiting. */
void world_run_instruction(WORLD);

/* Stores the answer to the open menu: an item, counted from 1, or 0 for B where that cancels. */
void world_answer_menu(WORLD_ uint8_t item);

/* Fills `box->text`, `rows` and `items` from a text, going by `flags` and `avatar`. */
void world_lay_out(WorldBox *box, const uint8_t *text, const uint8_t *variables);

/* Puts line breaks into a text without variables. Returns the last row that has a letter. */
uint8_t world_wrap(uint8_t *text, uint8_t columns);

/* How many letters of a menu's item there is room for. */
uint8_t world_item_columns(uint8_t box_flags, uint8_t items);

#endif
