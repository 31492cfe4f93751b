/* From a log of buttons to a route that can be shown: played on the ROM, and told in words. */
#ifndef CARTWRIGHT_PROOF_ROUTE_H
#define CARTWRIGHT_PROOF_ROUTE_H

#include "check/proof/hands.h"
#include "check/proof/proof.h"

/* confirm.c: the log as inputs, or NULL if the ROM does not end up where the host's engine did. */
cw_inputs *route_confirm(const CompiledGame *game, const Hands *hands);

/* words.c: fills all of `route` but its inputs, by playing the log again. */
void route_tell(pool *memory, const CompiledGame *game, const Hands *hands, ProofRoute *route);

/* words.c: names as the editor shows them. */
const char *words_for_scene(pool *memory, const GbsScene *scene);
const char *words_for_variable(pool *memory, const CompiledGame *game, int slot);

#endif
