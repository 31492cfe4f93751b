/* Finding rooms for actors. A scene holds few, and fewer who walk. */
#ifndef GENERATE_CAST_PLACEMENT_H
#define GENERATE_CAST_PLACEMENT_H

#include "generate/cast/cast.h"

typedef struct {
    int actors, characters;
    bool rewarded;
} Crowd;

typedef struct {
    Blueprint *blueprint;
    const Progression *progression;
    Crowd *crowds; /* by room */
    const Staging *staging;
} Placer;

typedef enum { WANT_ANYWHERE, WANT_DEAD_END, WANT_HOME, WANT_EARLY_ON_ROUTE } Want;

typedef struct {
    ActorKind kind;
    const char *id; /* decides between rooms that are as good */
    Want want;
    int near;            /* a room in whose zone it should be */
    int shunned;         /* a room, or NONE */
    const bool *allowed; /* by room, or NULL */
} Placing;

/* With the barriers, challenges and clues counted. */
Placer placer_new(Pool *memory, Blueprint *blueprint, const Progression *progression);
/* Whether the room can hold one more, and whether it would still look uncrowded. */
bool placer_can_hold(const Placer *placer, int room, ActorKind kind);
bool placer_has_space(const Placer *placer, int room, ActorKind kind);
bool placer_is_bare_dead_end(const Placer *placer, int room);
/* A room with space, or NONE. */
int placer_choose(const Placer *placer, Placing placing);
/* The room that the route has come to after so much of its length. */
int placer_room_at(const Placer *placer, int percent);
void placer_put(Placer *placer, int actor, int room);
/* Adds an actor, unless `room` is NONE. Returns it, or NONE. */
int placer_add(Placer *placer, ActorKind kind, const char *id, int room, int about);

/* plot_actors.c. Finds rooms for the tasks and the tunnel's ends, whether given or not. */
bool plot_place_actors(Placer *placer, cw_error *error);

/* extras.c. The first adds the parts that a side quest lacks, and is false if there is no space for them. */
bool extras_complete_side_quest(Placer *placer, int quest);
/* Side quests, rewards, hints, signs, people and animals. */
void extras_add_actors(Placer *placer);

#endif
