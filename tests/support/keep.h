/* A game of three rooms, which each test of the proof changes a little. It lasts until the program ends. */
#ifndef SUPPORT_KEEP_H
#define SUPPORT_KEEP_H

#include "gbs/build/build.h"
#include "proof/proof.h"

/* The hall has a chest with the key, and a gate to the vault that asks for it. The vault leads to the ending.
 */
typedef struct {
    GbsProject *project;
    GbsScene *hall, *vault, *ending;
    GbsActor *chest;
    GbsTrigger *gate, *way_back;
    const char *key;
} Keep;

typedef struct {
    const char *scene;
    int x, y, key;
} Replay;

GbsScene *keep_add_room(const Keep *keep, const char *name);
GbsActor *keep_add_actor(GbsScene *scene, const char *name, int x, int y);
GbsTrigger *keep_add_gate(GbsScene *scene, int x, int y, const char *key, const GbsScene *target);
void keep_add_way_back(GbsScene *scene, const GbsScene *target);
Keep keep_new(void);
GbsScript *keep_emptied(const Keep *keep, GbsScript **script);
/* A room with no door. */
void keep_fall_into_pit(const Keep *keep, GbsScript *script);
const Proof *keep_prove_with(const Keep *keep, ProofOptions options, ProofVerdict expected);
const Proof *keep_prove(const Keep *keep, ProofVerdict expected);
/* Plays a route through the public interface, apart from the proof's own confirmation. */
Replay keep_replay(const Keep *keep, const ProofRoute *route);
const Proof *assert_winnable(const Keep *keep);
const ProofFault *assert_softlock(const Keep *keep, const char *scene);

#endif
