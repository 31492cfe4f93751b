/* How a blueprint is played through: a route that wins, and where each room stands along it. Everything here
 * follows from the rooms, links, keys and clues, so it is worked out afresh and never stored. */
#ifndef BLUEPRINT_PROGRESSION_H
#define BLUEPRINT_PROGRESSION_H

#include "blueprint/route.h"

/* The rooms between gates and one-way links. */
typedef struct {
    int entry; /* the room that the player sees first */
    int size;
    int key;       /* the last one that the route takes here, or NONE */
    bool on_route; /* or else it is optional */
} Zone;

typedef struct {
    int zone;
    int order;   /* in which the rooms are first seen; those off the route come last */
    int percent; /* of the route that is behind a player who comes to it, or to where its side road begins */
    int depth;   /* in links from its zone's entry */
    int visits;  /* on the route */
    int entered_by; /* the link by which it is first entered; NONE for the start */
    int left_by;    /* the link by which the route first leaves it, or NONE */
    int barriers;   /* in it */
} RoomProgress;

typedef struct {
    /* Something must stand in the link at that end: it is locked, or follows a dungeon's state, and a player
     * may come to it from there while it is shut, or it is the far end of a one-way link. */
    bool barrier[2];
    bool on_route;
} LinkProgress;

typedef struct {
    Route route;
    RoomProgress *rooms;
    LinkProgress *links;
    Zone *zones; /* in the order in which they are entered */
    int zone_count;
    int *order; /* the rooms by RoomProgress.order */
    int *keys;  /* those that the route takes, in order */
    int key_count;
    int retraced;    /* the percentage of the route outside dungeons that is in rooms seen before */
    bool **required; /* by kind of key, then by room: nobody gets there without it */
} Progression;

/* Fails with the cause if a room is out of reach or the game cannot be won. */
const Progression *progression_new(Pool *memory, const Blueprint *blueprint, cw_error *error);

static inline const Zone *progression_zone(const Progression *progression, int room) {
    return &progression->zones[progression->rooms[room].zone];
}

static inline bool progression_has_barrier(const Progression *progression, const Blueprint *blueprint,
                                           int link, int room) {
    return progression->links[link].barrier[link_end(&blueprint->links[link], room)];
}

/* The room from which the player first comes to a link. */
int progression_near_room(const Progression *progression, const Blueprint *blueprint, int link);
/* The first gate that a key opens, along the route if it can; or NONE. */
int progression_gate_for(const Progression *progression, const Blueprint *blueprint, int key);
/* The newest kinds of key, at most `most` and oldest first, that every player in a room has and keeps. */
int progression_tools(const Progression *progression, const Blueprint *blueprint, int room, int *tools,
                      int most);

#endif
