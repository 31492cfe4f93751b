/* Independent judges: Debian's Gambatte and mGBA, driven as libretro cores.
 *
 *     judge *core = judge_open(JUDGE_GAMBATTE, rom, rom_size, JUDGE_MONOCHROME);
 *     judge_step(core, 60, CW_BUTTON_A);
 *     uint8_t scene = judge_read(core, 0xC100);
 *     judge_close(core);
 *
 * A libretro core keeps its state in globals, so a process can have one judge of each kind open at
 * a time, on one thread. Nothing here uses cmocka: benches link this file too. */
#ifndef SUPPORT_JUDGE_H
#define SUPPORT_JUDGE_H

#include "cartwright/inputs.h"

enum { JUDGE_WIDTH = 160, JUDGE_HEIGHT = 144, JUDGE_PIXELS = JUDGE_WIDTH * JUDGE_HEIGHT };

typedef enum { JUDGE_GAMBATTE, JUDGE_MGBA, JUDGE_KIND_COUNT } JudgeKind;

/* JUDGE_COLOUR needs a ROM whose header asks for colour. */
typedef enum { JUDGE_MONOCHROME, JUDGE_COLOUR } JudgeMode;

typedef struct Judge Judge;

const char *judge_name(JudgeKind kind);

/* Powers on with no saved game. Returns NULL, with the reason on standard error, when the core is
 * not installed, is already open, or refuses the ROM. $CARTWRIGHT_LIBRETRO names another folder of
 * cores. */
Judge *judge_open(JudgeKind kind, const uint8_t *rom, size_t rom_size, JudgeMode mode);
void judge_close(Judge *core);

/* Holds `buttons` (CW_BUTTON_ bits: right, left, up, down, A, B, Select, Start) for `frames`. */
void judge_step(Judge *core, unsigned frames, unsigned buttons);
/* Switches off and on, keeping the cartridge's RAM. Pointers into the judge's memory are then stale. */
void judge_reset(Judge *core);
void judge_play(Judge *core, const cw_inputs *inputs);

/* Work RAM, from address 0xC000: 8 KB, or 32 KB with the colour banks in order. Writable. */
uint8_t *judge_work_ram(Judge *core);

/* One byte at 0xC000-0xDFFF (work RAM banks 0 and 1) or 0xA000-0xBFFF (cartridge RAM bank 0). */
uint8_t judge_read(Judge *core, uint16_t address);

/* The cartridge's RAM, or NULL with a size of 0. */
uint8_t *judge_cartridge_ram(Judge *core, size_t *size);

/* Inserts a saved game; call it before the first step. False when it does not fit. */
bool judge_set_cartridge_ram(Judge *core, const uint8_t *bytes, size_t size);

/* The last frame in monochrome mode: 0 (lightest) to 3 (darkest) for each pixel, row by row. */
void judge_screen_shades(const Judge *core, uint8_t shades[JUDGE_PIXELS]);

/* The last frame as red, green and blue bytes, with no colour correction: the top five bits of
 * each are the Game Boy Color's own. */
void judge_screen_rgb(const Judge *core, uint8_t rgb[JUDGE_PIXELS * 3]);

/* The loudest sample less the quietest since the last call: 0 is silence, 65535 the most. */
int judge_sound_swing(Judge *core);

#endif
