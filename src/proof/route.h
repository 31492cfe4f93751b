/* From a log of buttons to a route that can be shown: played on the ROM, and told in words. */
#ifndef PROOF_ROUTE_H
#define PROOF_ROUTE_H

#include "proof/hands.h"
#include "proof/proof.h"

/* confirm.c: the log as inputs, or NULL if the ROM does not end up where the host's engine did. */
cw_inputs *route_confirm(const CompiledGame *game, const Hands *hands);

/* words.c: fills all of `route` but its inputs, by playing the log again. */
void route_tell(Pool *memory, const CompiledGame *game, const Hands *hands, ProofRoute *route);

/* words.c: names as the editor shows them. */
const char *words_for_scene(Pool *memory, const GbsScene *scene);
const char *words_for_variable(Pool *memory, const CompiledGame *game, int slot);

#endif
