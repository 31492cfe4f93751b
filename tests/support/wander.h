/* Seeded inputs that get through a title screen, and then walk about and talk, in any top-down game. */
#ifndef SUPPORT_WANDER_H
#define SUPPORT_WANDER_H

#include "run/inputs.h"

/* The result lasts `frames` or a few dozen more. */
cw_inputs *wander_inputs(uint64_t seed, uint32_t frames);

#endif
