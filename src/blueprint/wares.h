/* What shops sell. A set of wares has a bit for each. */
#ifndef BLUEPRINT_WARES_H
#define BLUEPRINT_WARES_H

#include "blueprint/actors.h"

typedef enum { WARE_SHIELD, WARE_BLADE, WARE_HELMET, WARE_BELT, WARE_SPYGLASS, WARE_HAMPER, WARE_COUNT } Ware;

/* Each is also the name of its sprite. The list ends with NULL. */
extern const char *const WARE_NAMES[WARE_COUNT + 1];

static inline bool wares_have(unsigned wares, int ware) {
    return wares >> ware & 1;
}

/* Checks the wares that are given, and stocks the other shops, each unlike those before it. */
bool wares_stock_shops(Blueprint *blueprint, cw_error *error);

unsigned wares_sold_by(const Actor *actor);
unsigned wares_in_game(const Blueprint *blueprint);
/* A usual shop's wares together cost most of the coins in chests and secrets, and never more than all. */
int wares_price(const Blueprint *blueprint, Ware ware);

#endif
