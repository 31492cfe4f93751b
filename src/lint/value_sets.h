/* The values that a variable or a formula may have: some of 0 to 255, or else any at all. */
#ifndef LINT_VALUE_SETS_H
#define LINT_VALUE_SETS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool any;
    uint64_t bits[4];
} ValueSet;

#define VALUES_ANY ((ValueSet){.any = true})

/* Any, if they do not fit. */
ValueSet values_between(double least, double most);
bool values_have(ValueSet set, int value);

/* Returns whether the set grew. */
bool values_add(ValueSet *set, ValueSet more);

/* Each value with some bits turned on, and others off. */
ValueSet values_with_bits(ValueSet set, unsigned on, unsigned off);

bool values_may_be_true(ValueSet set);
ValueSet values_truth(bool may_be_false, bool may_be_true);

/* The truth of a comparison, which is "==" or "eq", "<=" or "lte" and so on. Any, for another operation. */
ValueSet values_compare(ValueSet left, const char *operation, ValueSet right);

/* Such as "0, 2 or 5". Free with g_free. */
char *values_describe(ValueSet set);

#endif
