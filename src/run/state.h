/* Where a run stands, for people and for scripts. `info` is NULL for a ROM that Cartwright did not build. */
#ifndef RUN_STATE_H
#define RUN_STATE_H

#include "base/image.h"
#include "base/json.h"
#include "cartwright/emu.h"
#include "cartwright/game_info.h"

/* The state file of docs/run.md. */
json_t *state_json(const cw_emu *emu, const cw_game_info *info);
/* Such as: after 720 frames (0:12), in "Harbour" at 5,9 */
const char *state_summary(Pool *memory, const cw_emu *emu, const cw_game_info *info);
/* Such as: crashed on the illegal opcode D3 at 01:4A07. NULL for a machine that is running. */
const char *state_fault(Pool *memory, const cw_emu *emu);
Image state_screen(Pool *memory, cw_emu *emu);

#endif
