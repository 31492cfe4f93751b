/* What the bytes of a .sav file are to a ROM: its own save, another game's, a damaged one or none.
 * Freestanding, so that the play page and the program agree.
 *
 * A save of Cartwright's engine names its game and has checksums. Of any other ROM's save, only a wrong size,
 * a blank file and a Cartwright game's save can be told from a good one. */
#ifndef RUN_BATTERY_H
#define RUN_BATTERY_H

#include "cartwright/emu.h"

/* web/player/machine.js has the same list. */
typedef enum {
    BATTERY_OWN,
    BATTERY_UNCHECKED, /* Nothing speaks against it. */
    BATTERY_BLANK,     /* Also a save that the game has cleared. */
    BATTERY_DAMAGED,
    BATTERY_FOREIGN,
    BATTERY_UNRECOGNISED,
    BATTERY_WRONG_SIZE,
} BatteryKind;

/* For the ROM that is in `emu`, which is not changed. */
BatteryKind battery_kind(const cw_emu *emu, const uint8_t *bytes, size_t size);

/* Why the game cannot go on from it, to follow a file's name. NULL for the first two kinds. */
const char *battery_problem(BatteryKind kind);

/* For a battery of kind BATTERY_OWN: the name of the scene where the game was saved, as `length` bytes of the
 * ROM. NULL when it holds only a high score. */
const char *battery_scene_name(const cw_emu *emu, const uint8_t *bytes, size_t *length);

#endif
