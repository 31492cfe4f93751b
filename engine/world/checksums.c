#include "checksums.h"

#include <stddef.h>

enum { CHECKSUM_START = 0x5743 };

/* Fletcher's two sums, which see a changed byte and also two that have changed places. */
void world_sum_save(const WorldSave *save, uint16_t variable_count, uint16_t *sums) {
    const uint8_t *byte = (const uint8_t *)save + offsetof(WorldSave, version);
    const uint8_t *end = save->variables + variable_count;
    uint16_t sum = CHECKSUM_START;
    uint16_t sum_of_sums = 0;
    do {
        sum += *byte;
        sum_of_sums += sum;
    } while (++byte != end);
    sums[0] = sum;
    sums[1] = sum_of_sums;
}

uint16_t world_sum_high_score(int16_t score) {
    return (uint16_t)(CHECKSUM_START - (uint16_t)score);
}
