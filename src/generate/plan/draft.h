/* Inventing a quest. The steps run in this order, each on a random stream of its own:
 *   draft_zones.c       zones, which key opens which, and how many rooms each has
 *   draft_paths.c       each zone's rooms on the grid, and the gates between zones
 *   draft_loops.c       loops, and shortcuts that open from the far side
 *   draft_interiors.c   houses, cellars, and dead ends that a later key opens
 * draft.c runs them, and starts again if the way through has too much walking back, a key opens nothing
 * in the land behind it, or there are too few rooms for puzzles. */
#ifndef GENERATE_PLAN_DRAFT_H
#define GENERATE_PLAN_DRAFT_H

#include "blueprint/grid.h"
#include "generate/plan/choice.h"
#include "generate/settings/settings.h"

enum { DRAFT_MOST_ZONES = MOST_GATES + 1, DRAFT_MOST_LOCKS_IN_A_ROOM = 2 };
enum { LEAST_ROOMY_ZONE = 6 }; /* a smaller one has only a room or two that a puzzle can bar */

/* A request that draft_shape_fits and draft_least_rooms accept always gives a quest. */
typedef struct {
    uint64_t seed;
    QuestShape shape;
    int regions, gates, rooms;
    int town;                       /* the region with the houses */
    bool underground[MOST_REGIONS]; /* may be entered by stairs */
    int openness;                   /* 0 to 100: from one winding road, to many side rooms and loops */
} QuestRequest;

/* The rooms between gates. A region is one zone or more. Keys count in the order in which they are found. */
typedef struct {
    int region;
    int parent;     /* the zone with the gate to this one */
    int opener;     /* the key to that gate */
    int key;        /* the key that lies here */
    int size;       /* rooms on the grid */
    int interiors;  /* rooms behind doors and stairs */
    int entry, end; /* the ends of the main path; the key or the villain is at `end` */
    int gate_room;  /* in the parent zone */
    bool curls;     /* its main path bends back on itself, which makes room for a shortcut */
} DraftZone;

typedef enum { USE_NONE, USE_START, USE_GATE, USE_KEY, USE_LAIR, USE_VILLAGE, USE_HOUSE } RoomUse;

typedef struct {
    RoomUse use;
    int zone;
    int step; /* along the zone's main path, from 0; NONE off it */
} DraftRoom;

typedef struct {
    QuestRequest request;
    int attempt;
    Blueprint *blueprint; /* has the regions and keys, and gets the rooms and links */
    DraftZone zones[DRAFT_MOST_ZONES];
    int zone_count, key_count;
    DraftRoom rooms[BLUEPRINT_MOST_ROOMS];
    int region_sizes[MOST_REGIONS];
} Draft;

/* The blueprint has the request's regions, and at most draft_keys_for keys. */
void draft_quest(Blueprint *blueprint, const QuestRequest *request);

int draft_keys_for(QuestShape shape, int gates);
bool draft_shape_fits(QuestShape shape, int regions, int gates);
/* The fewest rooms that can hold such a quest, whatever the seed. */
int draft_least_rooms(QuestShape shape, int regions, int gates);

void draft_zones(Draft *draft);
void draft_paths(Draft *draft);
void draft_loops(Draft *draft);
/* Returns how many keys open nothing in the land behind them, for want of a dead end there. */
int draft_interiors(Draft *draft);

Rng draft_stream(const Draft *draft, const char *step);
int draft_add_room(Draft *draft, int zone, int x, int y);
/* The pointer is good until the next link is added. */
Link *draft_add_link(Draft *draft, int from, int to, Way way);
/* A gate stands in its link's first room, and a shortcut has a bar in both. */
int draft_locks_in(const Draft *draft, int room);

static inline const DraftZone *draft_zone_of(const Draft *draft, int room) {
    return &draft->zones[draft->rooms[room].zone];
}

#endif
