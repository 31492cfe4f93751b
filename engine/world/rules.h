/* What the files of engine/world share, and all that they need from the machine they run on.
 *
 * STATE is the WorldState and GAME the WorldGame. A function passes its World on with SELF or SELF_,
 * which on the Game Boy are empty. A pointer from ROM_AT lasts until the next ROM_AT, because on the
 * Game Boy it switches the bank.
 *
 * SDCC 4.2 miscompiles some C, so this code keeps clear of narrowed shifts that are widened again,
 * and the tests play every instruction on both builds in lockstep. */
#ifndef CARTWRIGHT_WORLD_RULES_H
#define CARTWRIGHT_WORLD_RULES_H

#include <string.h>

#include "world.h"

#ifdef __SDCC

#include "../gb/cartridge.h"

#define SELF
#define SELF_
#define STATE world_state
#define SELF_CONTEXT NULL
#define SELF_FROM(context) (void)(context)
#define GAME world_game
#define TRIAL world_trial
#define ARENA arena_only
#define REACH_TRIAL() rom_select(DRAWING_BANK)
#define OPEN_HIGH_SCORE() (battery_open(), (WorldHighScore *)(BATTERY_ADDRESS + WORLD_HIGH_SCORE_OFFSET))
#define ROM_AT(far) (rom_select((far).bank), (const uint8_t *)(far).offset)
#define OPEN_SAVE() (battery_open(), (WorldSave *)BATTERY_ADDRESS)
#define CLOSE_SAVE() battery_close()
#define WORD_AT(index) (*(const uint16_t *)&STATE.script.operands[index])
#define READ_VARIABLE(slot) STATE.variables[slot]
#define WRITE_VARIABLE(slot, value) STATE.variables[slot] = (value)
#define NOTE_INSTRUCTION()
#define DRAW(count) world_draw(count)

#else

#include "host.h"

#define SELF world
#define SELF_ world,
#define STATE (world->state)
#define SELF_CONTEXT world
#define SELF_FROM(context) World *world = (context)
#define GAME (*world_game_of(world->rom))
#define TRIAL (world->trial)
#define ARENA (world->trial.arena)
#define REACH_TRIAL() (void)0
#define OPEN_HIGH_SCORE() (&world->high_score)
#define ROM_AT(far) (world->rom + world_address(far))
#define OPEN_SAVE() (&world->save)
#define CLOSE_SAVE() (void)0
#define WORD_AT(index) ((uint16_t)(BYTE_AT(index) | BYTE_AT((index) + 1) << 8))
#define READ_VARIABLE(slot) world_hooked_read(world, slot)
#define WRITE_VARIABLE(slot, value) world_hooked_write(world, slot, value)
#define NOTE_INSTRUCTION() world_hooked_instruction(world)
#define DRAW(count) world_hooked_draw(world, count)

uint8_t world_hooked_read(World *world, uint16_t slot);
void world_hooked_write(World *world, uint16_t slot, uint8_t value);
void world_hooked_instruction(World *world);
uint8_t world_hooked_draw(World *world, uint8_t count);

#endif

/* The operands of the running instruction, by their byte offset. */
#define BYTE_AT(index) (STATE.script.operands[index])
#define TAKE_FAR(far, index) ((far).offset = WORD_AT(index), (far).bank = BYTE_AT((index) + 2))

/* SDCC copies a struct with a call to memcpy, which costs more than this. */
#define COPY_FAR(to, from) ((to).offset = (from).offset, (to).bank = (from).bank)

#define PLAYER (STATE.bodies[WORLD_PLAYER])
#define VIEW (STATE.view)
#define SCRIPT (STATE.script)

#define WORLD_DECLARE_HANDLER(name, handler, operands) void world_##handler(WORLD);
WORLD_OPCODES(WORLD_DECLARE_HANDLER)

/* script.c. Each world_wait_ function is one tick of that wait, and says whether it is over. */
void world_run_script(WORLD);
void world_end_script(WORLD);
bool world_wait_is_over(WORLD);
bool world_wait_ticks(WORLD);

/* bodies.c */
WorldBody *world_body(WORLD_ uint8_t index);
void world_turn(WORLD_ WorldBody *body, uint8_t direction);
void world_start_step(WORLD_ WorldBody *body, uint8_t direction);
void world_move_player(WORLD);
void world_move_actors(WORLD);
void world_animate(WORLD);
void world_wander(WORLD);

/* actor_ops.c */
bool world_wait_move(WORLD);
bool world_wait_push(WORLD);
bool world_wait_emote(WORLD);
void world_wear_sheet(WORLD);

/* scenes.c and saves.c */
void world_leave_scene(WORLD_ uint8_t fade_speed);
void world_note_place(WORLD_ WorldPlace *place);
bool world_save_is_valid(WORLD);

/* box.c */
bool world_wait_box(WORLD);

/* view.c */
void world_follow_player(WORLD);
void world_start_fade(WORLD_ uint8_t target, uint8_t speed);
void world_advance_fade(WORLD);
void world_close_window(WORLD);
bool world_slide_window(WORLD);
bool world_wait_camera(WORLD);
bool world_wait_shake(WORLD);

/* trial_ops.c and trial.c */
enum { TRIAL_FAILED, TRIAL_PASSED, TRIAL_GOES_ON };
bool world_wait_trial(WORLD);
void world_end_trial(WORLD_ bool is_passed);
void world_start_trial(WORLD);
uint8_t world_tick_trial(WORLD);

/* random.c */
uint16_t world_next_random(uint16_t random);
uint8_t world_draw(WORLD_ uint8_t count);

#endif
