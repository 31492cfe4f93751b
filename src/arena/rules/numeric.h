/* exp, log and sqrt, good to seven digits. They use only the four operations, so the host and wasm agree to
 * the last bit, and a lesson replays exactly wherever it was recorded. */
#ifndef ARENA_RULES_NUMERIC_H
#define ARENA_RULES_NUMERIC_H

#include <stdint.h>

#define NUMERIC_LOG_2 0.6931471805599453

typedef union {
    double value;
    uint64_t bits;
} NumericBits;

static inline double numeric_exp(double x) {
    if (x < -700)
        return 0;
    if (x > 700)
        x = 700;
    int halvings = (int)(x * (1 / NUMERIC_LOG_2) + (x < 0 ? -0.5 : 0.5));
    double rest = x - halvings * NUMERIC_LOG_2;
    double tail = 1 / 24.0 + rest * (1 / 120.0 + rest * (1 / 720.0));
    double series = 1 + rest * (1 + rest * (1 / 2.0 + rest * (1 / 6.0 + rest * tail)));
    return series * (NumericBits){.bits = (uint64_t)(halvings + 1023) << 52}.value;
}

/* Zero gives about -709. */
static inline double numeric_log(double x) {
    uint64_t bits = (NumericBits){.value = x}.bits;
    int exponent = (int)(bits >> 52) - 1023;
    double mantissa = (NumericBits){.bits = (bits << 12 >> 12) | (uint64_t)1023 << 52}.value;
    if (mantissa > 1.41421356) {
        mantissa /= 2;
        exponent++;
    }
    double z = (mantissa - 1) / (mantissa + 1);
    double square = z * z;
    return exponent * NUMERIC_LOG_2 + 2 * z * (1 + square * (1 / 3.0 + square * (1 / 5.0 + square / 7)));
}

static inline double numeric_sqrt(double x) {
    return x > 0 ? numeric_exp(numeric_log(x) / 2) : 0;
}

static inline double numeric_max(double a, double b) {
    return a > b ? a : b;
}

static inline double numeric_min(double a, double b) {
    return a < b ? a : b;
}

#endif
