/* Filling in a cw_error, which may be NULL. Both macros are false, so write `return error_set(...)`. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "cartwright/base.h"

__attribute__((format(printf, 2, 3))) void error_format(cw_error *error, const char *format, ...);
__attribute__((format(printf, 2, 3))) void error_format_prefix(cw_error *error, const char *format, ...);

/* Lets static analysis see that the macros never succeed. */
static inline bool error_failure(void) {
    return false;
}

#define error_set(...) (error_format(__VA_ARGS__), error_failure())
/* Puts "PREFIX: " before the message that a callee left. */
#define error_prefix(...) (error_format_prefix(__VA_ARGS__), error_failure())

#endif
