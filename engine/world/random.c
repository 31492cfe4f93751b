/* Random numbers that a replay can rely on: they never depend on the hardware or on waiting. */
#include "rules.h"

/* Marsaglia's xorshift with shifts of 7, 9 and 8, which visits every word but 0. */
uint16_t world_next_random(uint16_t random) {
    random ^= (uint16_t)(random << 7);
    random ^= random >> 9;
    random ^= (uint16_t)(random << 8);
    return random;
}

uint8_t world_draw(WORLD_ uint8_t count) {
    STATE.script_random = world_next_random(STATE.script_random);
    return (uint8_t)(STATE.script_random % count);
}
