/* Sets of variable valuations, as reduced ordered binary decision diagrams.
 *
 * A valuation is a row of bits, and bit 0 is decided first. A set is a number: equal sets of one
 * store have equal numbers, so comparing two is free, and thirty independent flags take no room.
 * Nothing is freed before the store is. Past either limit the store is `full` and every result is
 * meaningless, which the caller checks once, before it draws a conclusion.
 *
 * BuDDy, the packaged library for this, keeps its tables in globals; proofs run on many threads. */
#ifndef PROOF_SETS_H
#define PROOF_SETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t Set;
typedef struct SetStore SetStore;

enum { SET_EMPTY = 0, SET_ALL = 1 };

SetStore *set_store_new(size_t node_limit, uint64_t step_limit);
void set_store_free(SetStore *store);
bool set_store_is_full(const SetStore *store);
size_t set_store_size(const SetStore *store);

/* The valuations whose `width` bits from `first_bit` spell `value`, highest bit first. */
Set set_of_value(SetStore *store, unsigned first_bit, unsigned width, unsigned value);

Set set_and(SetStore *store, Set left, Set right);
Set set_or(SetStore *store, Set left, Set right);
Set set_minus(SetStore *store, Set left, Set right);

/* These two make no new set. */
bool set_meets(SetStore *store, Set left, Set right);
bool set_is_within(SetStore *store, Set inner, Set outer);

/* `cube` is an intersection of set_of_value results. set_forget lets the bits that it names take
 * any value. set_given keeps the members that agree with it, and then forgets those bits. */
Set set_forget(SetStore *store, Set set, Set cube);
Set set_given(SetStore *store, Set set, Set cube);

/* A set that has the same members as `set` within `care`, and is usually simpler. */
Set set_simplify(SetStore *store, Set set, Set care);

/* Lets every bit take any value, except those from `first_bit` up to `end_bit`. */
Set set_project(SetStore *store, Set set, unsigned first_bit, unsigned end_bit);

/* The first bit that a set depends on, and what is left of the set for each of its values. */
unsigned set_split(const SetStore *store, Set set, Set *if_clear, Set *if_set);

/* `bits` has one byte, 0 or 1, for each bit. */
bool set_contains(const SetStore *store, Set set, const uint8_t *bits);
/* Gives the bits that `cube` names its values. */
void set_assign(const SetStore *store, Set cube, uint8_t *bits);

#endif
