/* The layout of a four-channel ProTracker .mod file, the form in which a project holds a song. */
#ifndef GBS_MODEL_MOD_H
#define GBS_MODEL_MOD_H

#include <stddef.h>
#include <stdint.h>

enum {
    MOD_ORDER_COUNT_AT = 950,
    MOD_ORDERS_AT = 952,
    MOD_PATTERNS_AT = 1084,
    MOD_ROWS = 64,
    MOD_CHANNELS = 4,
    MOD_CELL_BYTES = 4,
    MOD_PATTERN_BYTES = MOD_ROWS * MOD_CHANNELS * MOD_CELL_BYTES,
};

/* NULL, or why it cannot be played, in words that follow the file's name. */
const char *mod_problem(const uint8_t *bytes, size_t size);

#endif
