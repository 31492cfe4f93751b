#include "lint/value_sets.h"

#include <glib.h>
#include <string.h>

static void put(ValueSet *set, unsigned value) {
    set->bits[value / 64] |= (uint64_t)1 << value % 64;
}

ValueSet values_between(double least, double most) {
    if (least < 0 || most > UINT8_MAX || least > most || least != (int)least)
        return VALUES_ANY;
    ValueSet set = {0};
    for (int value = (int)least; value <= (int)most; value++)
        put(&set, (unsigned)value);
    return set;
}

bool values_have(ValueSet set, int value) {
    return set.any || (set.bits[value / 64] >> value % 64 & 1);
}

bool values_add(ValueSet *set, ValueSet more) {
    if (set->any)
        return false;
    bool grew = set->any = more.any;
    for (size_t i = 0; i < G_N_ELEMENTS(set->bits); i++) {
        grew |= (more.bits[i] & ~set->bits[i]) != 0;
        set->bits[i] |= more.bits[i];
    }
    return grew;
}

ValueSet values_with_bits(ValueSet set, unsigned on, unsigned off) {
    ValueSet changed = {.any = set.any};
    for (int value = 0; value <= UINT8_MAX && !set.any; value++)
        if (values_have(set, value))
            put(&changed, ((unsigned)value | on) & ~off & UINT8_MAX);
    return changed;
}

bool values_may_be_true(ValueSet set) {
    return set.any || set.bits[0] > 1 || set.bits[1] || set.bits[2] || set.bits[3];
}

ValueSet values_truth(bool may_be_false, bool may_be_true) {
    return (ValueSet){.bits = {(unsigned)may_be_false | (unsigned)may_be_true << 1}};
}

static int least_of(ValueSet set) {
    int value = 0;
    while (value < UINT8_MAX && !values_have(set, value))
        value++;
    return value;
}

static int most_of(ValueSet set) {
    int word = (int)G_N_ELEMENTS(set.bits) - 1;
    while (word > 0 && !set.bits[word])
        word--;
    return word * 64 + 63 - __builtin_clzll(set.bits[word] | 1);
}

ValueSet values_compare(ValueSet left, const char *operation, ValueSet right) {
    enum { LESS = 1, EQUAL = 2, GREATER = 4 };
    static const struct {
        const char *sign, *word;
        unsigned holds;
    } comparisons[] = {{"==", "eq", EQUAL},  {"!=", "ne", LESS | GREATER}, {"<", "lt", LESS},
                       {">", "gt", GREATER}, {"<=", "lte", LESS | EQUAL},  {">=", "gte", GREATER | EQUAL}};
    if (left.any || right.any)
        return VALUES_ANY;
    unsigned orders =
        (least_of(left) < most_of(right) ? LESS : 0) | (most_of(left) > least_of(right) ? GREATER : 0);
    for (size_t i = 0; i < G_N_ELEMENTS(left.bits); i++)
        orders |= left.bits[i] & right.bits[i] ? EQUAL : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(comparisons); i++)
        if (strcmp(operation, comparisons[i].sign) == 0 || strcmp(operation, comparisons[i].word) == 0)
            return values_truth(orders & ~comparisons[i].holds, orders & comparisons[i].holds);
    return VALUES_ANY;
}

char *values_describe(ValueSet set) {
    GString *text = g_string_new(NULL);
    for (int value = 0, most = most_of(set); value <= most; value++) {
        if (!values_have(set, value))
            continue;
        int last = value;
        while (last < most && values_have(set, last + 1))
            last++;
        last = last - value > 1 ? last : value;
        g_string_append_printf(text, "%s%d", text->len == 0 ? "" : last == most ? " or " : ", ", value);
        if (last > value)
            g_string_append_printf(text, " to %d", last);
        value = last;
    }
    return g_string_free(text, FALSE);
}
