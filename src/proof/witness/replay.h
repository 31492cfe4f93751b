/* From a log of buttons to a route that can be shown: played on the ROM, and told in words. */
#ifndef PROOF_WITNESS_REPLAY_H
#define PROOF_WITNESS_REPLAY_H

#include "cartwright/emu.h"
#include "compile/compile.h"
#include "proof/witness/controller.h"
#include "proof/witness/route.h"

/* confirm.c: a log as inputs. `emu` has the ROM, at power-on. */
cw_inputs *route_inputs(const cw_emu *emu, const uint8_t *rom, const uint16_t *log, size_t ticks);
/* confirm.c: the log as inputs, or NULL if the ROM does not end up where the host's engine did. */
cw_inputs *route_confirm(const CompiledGame *game, const Controller *controller);

/* narrate.c: fills all of `route` but its inputs, by playing the log again. */
void route_narrate(Pool *memory, const CompiledGame *game, const Controller *controller, ProofRoute *route);

/* narrate.c: names as the editor shows them. */
const char *name_of_scene(Pool *memory, const GbsScene *scene);
const char *name_of_variable(Pool *memory, const CompiledGame *game, int slot);

#endif
