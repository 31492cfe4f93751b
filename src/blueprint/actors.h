/* What each kind of actor is, and counts over a blueprint's actors. */
#ifndef BLUEPRINT_ACTORS_H
#define BLUEPRINT_ACTORS_H

#include "blueprint/blueprint.h"

enum { HERO_HEARTS_AT_FIRST = 6, WARES_IN_A_SHOP = 3, COINS_IN_A_PURSE = 5 };

/* Where in its room an actor stands. */
typedef enum { STAND_CENTRE, STAND_PRIZE, STAND_ASIDE, STAND_OPEN } Standing;

typedef struct {
    const char *name;
    Standing standing;
    const char *tag;  /* of the sprites that can play it, or else */
    const char *prop; /* the one sprite that does; with neither, a lead plays it */
    bool is_reward;   /* worth a walk to a dead end */
    int about;        /* the ListKind of its subject, or NONE */
} ActorTraits;

/* Ends with a NULL name. */
extern const ActorTraits ACTOR_TRAITS[ACTOR_KINDS + 1];

/* Walking sprites have six frames, of which a scene holds few. */
bool actor_is_character(ActorKind kind);

/* The first actor after `after` (or NONE) of that kind with that subject; or NONE. */
int actors_next(const Blueprint *blueprint, ActorKind kind, int about, int after);
/* The trader whose gift this one asks for, or NONE. */
int actors_previous_trader(const Blueprint *blueprint, int trader);
int actors_count(const Blueprint *blueprint, ActorKind kind);
/* Chests and secrets with coins. */
int actors_count_purses(const Blueprint *blueprint);
/* From side quests and chests. */
int actors_count_hearts(const Blueprint *blueprint);

#endif
