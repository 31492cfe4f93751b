/* The codes that a finding can have. docs/check.md describes them. */
#ifndef CHECK_CODES_H
#define CHECK_CODES_H

typedef struct {
    const char *name, *summary;
} CheckCode;

/* By name. The last has none. */
extern const CheckCode CHECK_CODES[];

#endif
