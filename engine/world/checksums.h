/* How the records in battery RAM show that they are whole. These need no World, so a tool can check a .sav
 * file with them. */
#ifndef CARTWRIGHT_WORLD_CHECKSUMS_H
#define CARTWRIGHT_WORLD_CHECKSUMS_H

#include "state.h"
#include "trial.h"

/* What a save's `checksum` should be. */
void world_sum_save(const WorldSave *save, uint16_t variable_count, uint16_t *sums);

/* What a high score's `check` should be. */
uint16_t world_sum_high_score(int16_t score);

#endif
