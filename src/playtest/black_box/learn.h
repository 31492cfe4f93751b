/* Brings the model up to date with one experiment. */
#ifndef PLAYTEST_BLACK_BOX_LEARN_H
#define PLAYTEST_BLACK_BOX_LEARN_H

#include "playtest/black_box/experiment.h"

/* `ram` and `to` are as the experiment left them. Says whether the progress of earlier states must be worked
 * out again. */
bool learn_from(MachineModel *model, const Experiment *experiment, Sight to, const uint8_t *ram);

/* walking.c: which bytes are the position and the gait, from a plain step. */
void learn_walking(MachineModel *model, const Experiment *experiment, const uint8_t *ram);

#endif
