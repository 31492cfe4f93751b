/* The plan of a game: its quest, its rooms on a map grid and what is in them. It has no pictures or words.
 *
 *     Plan *plan = plan_new(memory, &request);
 *
 * The stages run in this order, each on a random stream of its own:
 *   quest.c       zones, and which key opens which
 *   layout.c      each zone's rooms on the grid, and the gates between zones
 *   loops.c       loops, and shortcuts that open from the far side
 *   interiors.c   houses, cellars and nooks
 *   challenges.c  what guards each key, and puzzles and foes on the way
 *   things.c      side quests, rewards, people and signs
 *   sizes.c       the size of every scene, and where openings lie
 *   tour.c        the way through; a draft with too much walking back is laid out anew
 *
 * Everything refers to other parts by index, with NONE for nothing. */
#ifndef GENERATE_PLAN_PLAN_H
#define GENERATE_PLAN_PLAN_H

#include "base/pool.h"
#include "base/rng.h"

enum {
    NONE = -1,
    PLAN_MOST_REGIONS = 11,
    PLAN_MOST_GATES = 10,
    PLAN_MOST_ZONES = PLAN_MOST_GATES + 1,
    PLAN_MOST_ROOMS = 400,
    PLAN_MOST_HEARTS = 5,
    PLAN_MOST_PURSES = 12,
    PLAN_MOST_RETRACED = 33, /* percent; a request that is cramped may not keep to it */
    PLAN_TRADERS = 3,
    PLAN_MOST_WARES = 3,
    ROOM_MOST_LINKS = 8,
    ROOM_MOST_LOCKS = 2,
};

typedef enum {
    SHAPE_JOURNEY,    /* each zone leads to the next */
    SHAPE_HOMECOMING, /* a journey whose last gate stands in the first zone */
    SHAPE_HUB,        /* the first zone has several gates, which open in turn */
    SHAPE_DETOUR,     /* a side zone holds the key to the way on */
    SHAPE_FORK,       /* one key opens two zones, to be done in either order */
    SHAPE_COUNT,
} QuestShape;

/* A request that plan_shape_fits and plan_least_rooms accept always gives a plan. */
typedef struct {
    uint64_t seed;
    QuestShape shape;
    int regions, gates, rooms;
    int town;                            /* the region with the houses */
    bool underground[PLAN_MOST_REGIONS]; /* may be entered by stairs */
    bool cramped[PLAN_MOST_REGIONS];     /* has no room with the floor for a puzzle */
    int puzzles, battles;                /* percent of the usual number */
    int most_battles;                    /* besides the last; each is a scene */
    int trials;
    int openness; /* 0 to 100: from one winding road, to many side rooms and loops */
} PlanRequest;

/* The rooms between gates. A region is one zone or more. */
typedef struct {
    int region;
    int parent;     /* the zone with the gate to this one */
    int opener;     /* the key to that gate */
    int key;        /* the key that lies here */
    unsigned held;  /* a bit for each key that a player here must have */
    int size;       /* rooms on the grid */
    int interiors;  /* rooms behind doors and stairs */
    int entry, end; /* the ends of the main path; the key or the villain is at `end` */
    int gate;       /* the link that leads in */
} Zone;

typedef enum {
    ROOM_PLAIN,
    ROOM_START,
    ROOM_GATE,
    ROOM_KEY,
    ROOM_LAIR,
    ROOM_PUZZLE,
    ROOM_LANDMARK,
    ROOM_VILLAGE,
    ROOM_HOUSE,
    ROOM_SHOP,
    ROOM_INN,
    ROOM_CELLAR,
} RoomRole;

typedef struct {
    RoomRole role;
    int zone;
    int x, y;          /* on the grid; an interior has the place of the room outside */
    int map_x, map_y;  /* where it is drawn; an interior takes a free place nearby */
    int width, height; /* in 16-pixel cells */
    int step;          /* along the zone's main path, from 0; NONE off it */
    int outside;       /* for an interior */
    int challenge;
    int visits; /* on the shortest way through the quest */
    int links[ROOM_MOST_LINKS], link_count;
} Room;

/* The way from a link's first room to its second. */
typedef enum { WAY_NORTH, WAY_EAST, WAY_SOUTH, WAY_WEST, WAY_DOOR, WAY_STAIRS } Way;

/* A lock stands in the link's first room. A shortcut has a bar in both, and opens from the first. */
typedef enum { LOCK_NONE, LOCK_GATE, LOCK_NOOK, LOCK_SHORTCUT, LOCK_CHALLENGE } Lock;

typedef struct {
    int rooms[2];
    Way way;
    int offset; /* of an opening in an edge, in cells from the left or top */
    Lock lock;
    int key; /* for a gate or a nook */
} Link;

typedef enum {
    CHALLENGE_NONE, /* the key is there for the taking */
    CHALLENGE_BLOCKS,
    CHALLENGE_SLIDE,
    CHALLENGE_SWITCHES,
    CHALLENGE_CHIMES,
    CHALLENGE_RIDDLE,
    CHALLENGE_ERRAND,
    CHALLENGE_BATTLE,
    CHALLENGE_TRIAL,
    CHALLENGE_KINDS,
} ChallengeKind;

typedef enum { PRIZE_KEY, PRIZE_WAY, PRIZE_ENDING } Prize;
typedef enum { FROM_CHEST, FROM_PERSON, FROM_GROUND, FROM_FOE } KeySource;

typedef struct {
    ChallengeKind kind;
    Prize prize;
    int room;
    int key;          /* PRIZE_KEY */
    KeySource source; /* PRIZE_KEY */
    int link;         /* PRIZE_WAY */
    int elsewhere;    /* the room with a riddle's answer or an errand's item */
    int weakness;     /* the key that a foe cannot stand */
} Challenge;

/* The comment says what `subject` is. */
typedef enum {
    THING_MENTOR,
    THING_THIEF, /* the villain, seen making off in the opening */
    THING_VILLAIN_VISIT,
    THING_SHOPKEEPER,
    THING_INNKEEPER,
    THING_CLUE,        /* a challenge */
    THING_ERRAND_ITEM, /* a challenge */
    THING_FETCHER,     /* a fetch */
    THING_LOST_ITEM,   /* a fetch */
    THING_TRADER,      /* a place in the chain */
    THING_HEART,
    THING_PURSE,
    THING_SECRET,
    THING_KEY_HINT,      /* a key */
    THING_GATE_HINT,     /* a zone */
    THING_WEAKNESS_HINT, /* a challenge */
    THING_NOOK_HINT,     /* a link */
    THING_SECRET_HINT,   /* a thing */
    THING_NEIGHBOUR,
    THING_REGION_SIGN,
    THING_SIGNPOST, /* a zone */
    THING_PLAQUE,
    THING_WARNING, /* before the lair */
    THING_JOKE,
    THING_ANIMAL,
    THING_KINDS,
} ThingKind;

typedef struct {
    ThingKind kind;
    int room, subject;
} Thing;

typedef struct {
    PlanRequest request;
    Zone zones[PLAN_MOST_ZONES];
    int zone_count, key_count;
    int key_challenges[PLAN_MOST_GATES]; /* by key; keys can be found in the order of their numbers */
    Room *rooms;                         /* the game starts in the first */
    Link *links;
    Challenge *challenges;
    Thing *things;
    int room_count, link_count, challenge_count, thing_count;
    int fetch_count;
    int draft;
    int retraced;  /* the percentage of the shortest way through that is in rooms seen before */
    int left, top; /* the grid's least x and y */
    Pool *memory;
} Plan;

Plan *plan_new(Pool *memory, const PlanRequest *request);

/* Ends with NULL. */
extern const char *const PLAN_SHAPE_NAMES[SHAPE_COUNT + 1];

int plan_keys_for(QuestShape shape, int gates);
bool plan_shape_fits(QuestShape shape, int regions, int gates);
/* The fewest rooms that can hold such a quest, whatever the seed. */
int plan_least_rooms(QuestShape shape, int regions, int gates);

static inline bool way_is_edge(Way way) {
    return way <= WAY_WEST;
}

static inline Way way_opposite(Way edge) {
    return (Way)((edge + 2) % 4);
}

static inline int link_other_room(const Link *link, int room) {
    return link->rooms[link->rooms[0] == room];
}

static inline bool link_is_locked_in(const Link *link, int room) {
    return link->lock == LOCK_SHORTCUT || (link->lock != LOCK_NONE && link->rooms[0] == room);
}

/* In a variable, where blocks have only their places. */
static inline bool challenge_keeps_state(ChallengeKind kind) {
    return kind == CHALLENGE_SWITCHES || kind == CHALLENGE_CHIMES;
}

static inline bool challenge_needs_floor(ChallengeKind kind) {
    return kind == CHALLENGE_BLOCKS || kind == CHALLENGE_SLIDE || challenge_keeps_state(kind);
}

static inline const Zone *plan_zone_of(const Plan *plan, int room) {
    return &plan->zones[plan->rooms[room].zone];
}

static inline int plan_key_room(const Plan *plan, int key) {
    return plan->challenges[plan->key_challenges[key]].room;
}

/* The room in which the gate to a zone stands. */
static inline int plan_gate_room(const Plan *plan, int zone) {
    return plan->links[plan->zones[zone].gate].rooms[0];
}

/* The first thing of that kind with that subject, or NONE. */
int plan_find_thing(const Plan *plan, ThingKind kind, int subject);
int plan_count_things(const Plan *plan, ThingKind kind);
/* Each gives a heart. */
int plan_count_side_quests(const Plan *plan);
/* Chests and secrets with coins. */
int plan_count_purses(const Plan *plan);
/* The shop sells a shield, a sword and a spyglass, or as many of them as the world's coins can pay for. */
int plan_count_wares(const Plan *plan);
int plan_count_locks(const Plan *plan, Lock lock);
int plan_locks_in(const Plan *plan, int room);
/* Or NONE. */
int plan_link_between(const Plan *plan, int first, int second);

/* "north", "south-east"..., or NULL when both rooms have one place on the grid. */
const char *plan_bearing(int dx, int dy);
const char *plan_direction(const Plan *plan, int from, int to);

/* Fills in how many links lie between `from` and each room, or NONE. It goes through every lock but the
 * `closed` link, and through shortcuts only if asked. */
void plan_distances(const Plan *plan, int from, int closed, bool shortcuts, int *distances);

/* The links of a shortest way, last first; returns how many. It goes through the locks that are `opened` (by
 * link), and through those that a player would open on the way. */
int plan_find_way(const Plan *plan, const bool *opened, int from, int goal, int *links);
/* The challenge at which the quest's key of that number is won; after the last key, the last battle. */
static inline int plan_stop(const Plan *plan, int key) {
    return key < plan->key_count ? plan->key_challenges[key] : plan->challenge_count - 1;
}

#endif
