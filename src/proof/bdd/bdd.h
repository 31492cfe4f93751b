/* Sets of variable valuations, as reduced ordered binary decision diagrams.
 *
 * A valuation gives each variable a value, and is written as a row of bits. A diagram tests them in order,
 * from bit 0, and ends in BDD_TRUE for the members of its set. Equal sets of one manager are the same number,
 * so comparing two is free, and thirty independent flags take no room. Nothing is freed before the manager
 * is. Past either of its limits it is exhausted and every result is meaningless, which the caller checks
 * once, before it draws a conclusion.
 *
 * BuDDy, the packaged library for this, keeps its tables in globals; proofs run on many threads. */
#ifndef PROOF_BDD_BDD_H
#define PROOF_BDD_BDD_H

#include "base/pulse.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t Bdd;
typedef struct BddManager BddManager;

enum { BDD_FALSE = 0, BDD_TRUE = 1 };

BddManager *bdd_manager_new(size_t node_limit, uint64_t step_limit);
void bdd_set_pulse(BddManager *manager, Pulse pulse);
void bdd_manager_free(BddManager *manager);
bool bdd_is_exhausted(const BddManager *manager);
size_t bdd_node_count(const BddManager *manager);

/* The valuations whose `width` bits from `first_bit` spell `value`, highest bit first. */
Bdd bdd_of_value(BddManager *manager, unsigned first_bit, unsigned width, unsigned value);

Bdd bdd_and(BddManager *manager, Bdd left, Bdd right);
Bdd bdd_or(BddManager *manager, Bdd left, Bdd right);
Bdd bdd_and_not(BddManager *manager, Bdd left, Bdd right);

/* These two make no new set. */
bool bdd_intersects(BddManager *manager, Bdd left, Bdd right);
bool bdd_implies(BddManager *manager, Bdd inner, Bdd outer);

/* `cube` is an intersection of bdd_of_value results. bdd_exists lets the bits that it names take
 * any value. bdd_cofactor keeps the members that agree with it, and then forgets those bits. */
Bdd bdd_exists(BddManager *manager, Bdd set, Bdd cube);
Bdd bdd_cofactor(BddManager *manager, Bdd set, Bdd cube);

/* A set that has the same members as `set` within `care`, and is usually simpler. */
Bdd bdd_restrict(BddManager *manager, Bdd set, Bdd care);

/* Lets every bit take any value, except those from `first_bit` up to `end_bit`. */
Bdd bdd_project(BddManager *manager, Bdd set, unsigned first_bit, unsigned end_bit);

/* The first bit that a set depends on, and what is left of the set for each of its values. */
unsigned bdd_split(const BddManager *manager, Bdd set, Bdd *if_clear, Bdd *if_set);

/* `bits` has one byte, 0 or 1, for each bit. */
bool bdd_evaluate(const BddManager *manager, Bdd set, const uint8_t *bits);
/* Gives the bits that `cube` names its values. */
void bdd_assign(const BddManager *manager, Bdd cube, uint8_t *bits);

#endif
