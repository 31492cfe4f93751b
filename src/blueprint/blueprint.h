/* A blueprint: every decision that makes a game, with no pictures or scripts. docs/blueprint.md describes the
 * file, and fields.c ties each of its keys to a member here.
 *
 * Parts refer to each other by index. What is left out is NONE or NULL, until a stage of the generator fills
 * it in. Members under "Derived" are not in the file. */
#ifndef BLUEPRINT_BLUEPRINT_H
#define BLUEPRINT_BLUEPRINT_H

#include "base/json.h"
#include "base/pool.h"
#include "base/rng.h"
#include "cartwright/blueprint.h"
#include "gbs/model/model.h"

enum {
    NONE = -1,
    UNPLACED = G_MININT,
    BLUEPRINT_FORMAT = 1,
    BLUEPRINT_MOST_ROOMS = 400, /* passages do not count */
    BLUEPRINT_MOST_LINKS = 1200,
    BLUEPRINT_MOST_KEYS = 100,
    BLUEPRINT_MOST_LOCKS = 200,
    BLUEPRINT_MOST_PASSAGES = 1400,
    BLUEPRINT_LONGEST_NAME = 40,
    BLUEPRINT_LONGEST_OPENING = 1000,
    BLUEPRINT_FURTHEST = 2000, /* column or row of the map */
};

#define LAST_BATTLE_ID "last-battle"

/* What every part begins with. */
typedef struct {
    const char *id, *notes;
    int roll; /* how often it has been rerolled */
    /* Derived: the sprite or template that a reroll takes away, so that another is chosen. */
    const char *previous;
} Entry;

typedef struct {
    const char *sprite, *name;
} CastRole;

typedef enum { LEAD_HERO, LEAD_MENTOR, LEAD_VILLAIN, LEAD_TREASURE, LEAD_COUNT } LeadKind;

typedef struct {
    Entry entry;
    CastRole role;
    const char *picture; /* a file, which is read into `art` */
    const char *art;     /* text art, in place of a sprite */
} Lead;

typedef struct {
    Entry entry;
    const char *look; /* a region of the packs */
    const char *name;
    int song;
} BlueprintRegion;

/* Rooms that share one state, which is off whenever the player comes in. states.h has the rules. */
typedef struct {
    Entry entry;
    const char *name;
    CastRole lever; /* the switch, whose sprite names those of the barriers */
    int entrance;   /* the room where a boss's prize is on show */
    int song;
} Dungeon;

typedef enum {
    ROOM_PLAIN,
    ROOM_LANDMARK,
    ROOM_VILLAGE,
    ROOM_HOUSE, /* this and the rest are indoors */
    ROOM_SHOP,
    ROOM_INN,
    ROOM_CELLAR,
} RoomKind;

typedef struct {
    Entry entry;
    const char *name; /* what hints call it: "old well" */
    int region;
    int dungeon;
    bool has_switch;
    int kind;          /* a RoomKind */
    int part_of;       /* for a passage: the room whose links or keys it has taken over */
    int outside;       /* for an interior: the room with its door or stairs */
    int x, y;          /* on the map's grid, or UNPLACED */
    int width, height; /* in cells of 16 pixels */
    const char *template;
    int part; /* of an imported scene */
    bool mirrored;
    bool locked; /* no reroll changes it */
    /* Derived: */
    int *links, link_count;
    int challenge;
} Room;

typedef enum { WAY_EDGE, WAY_DOOR, WAY_STAIRS } Way;
typedef enum { STATE_OFF, STATE_ON } DungeonState;

typedef struct {
    Entry entry;
    int ends[2];    /* "from" and "to" */
    int rooms[2];   /* where it really begins and ends: those rooms, or passages of theirs */
    int needs;      /* the first key of the kind that opens its gate */
    int open_while; /* a DungeonState */
    bool one_way;
    bool shortcut; /* barred until it is opened from its first end */
    int way;       /* a Way */
    int offset;    /* of an opening in an edge, in cells from the left or top */
    /* Between imported scenes: */
    bool portal; /* by doors or stairs, whatever the way */
    const char *tag;
    /* Derived: */
    int challenge;
} Link;

typedef struct {
    Entry entry;
    const char *kind; /* keys of one kind open the same gates; NULL is the id */
    int in, room;     /* as a link's `ends` and `rooms` */
    bool used_up;
    CastRole item, gate;
    /* Derived: */
    int first; /* the first key of its kind, which stands for them all */
    int challenge;
} Key;

/* What a kind of challenge takes up in its room. */
typedef struct {
    bool floor;           /* a clear floor for a puzzle, which leaves no space for anything else */
    bool board;           /* besides: that floor is the whole room, under the rules of a mechanic */
    bool host, prize;     /* spots for them, when it holds a key */
    const char *host_tag; /* of the sprites that can play the host, or NULL */
    bool weakness;        /* the host is a foe who has one */
    bool riddle, trinket; /* what is found in the room of its clue, if it has one */
    bool boss;            /* it brings a switch, and its key is handed over at the dungeon's entrance */
} ChallengeNeeds;

/* It holds a key, bars a link, or is the last battle. */
typedef struct {
    Entry entry;
    const char *kind;
    int key, link;
    int in; /* the end from which a link is opened */
    int clue_room;
    int weakness; /* a key */
    int rounds;   /* of a battle: its foes, or the villain's phases */
    CastRole host, item;
    const char *riddle;
    const char *answers; /* of a riddle that the grammars do not have, one a line */
    const char *rules;   /* of a trial, one a line */
    const char *with;    /* a second mechanic */
    int level;
    const char *board;
    /* Derived: */
    const char **partners; /* up to a NULL: the first that makes a good board becomes `with`; or NULL */
    int room;
    const ChallengeNeeds *needs;
} Challenge;

typedef enum { QUEST_FETCH, QUEST_TRADE } SideQuestKind;

typedef struct {
    Entry entry;
    int kind; /* a SideQuestKind */
} SideQuest;

typedef enum {
    ACTOR_NEIGHBOUR,
    ACTOR_MENTOR,
    ACTOR_THIEF, /* the villain, seen making off in the opening */
    ACTOR_VILLAIN_VISIT,
    ACTOR_SHOPKEEPER,
    ACTOR_INNKEEPER,
    ACTOR_FETCHER,
    ACTOR_LOST_ITEM,
    ACTOR_TRADER,
    ACTOR_HEART,
    ACTOR_COINS,
    ACTOR_SECRET,
    ACTOR_KEY_HINT,
    ACTOR_GATE_HINT,
    ACTOR_WEAKNESS_HINT,
    ACTOR_SECRET_HINT,
    ACTOR_REGION_SIGN,
    ACTOR_SIGNPOST,
    ACTOR_PLAQUE,
    ACTOR_WARNING, /* before the lair */
    ACTOR_JOKE,
    ACTOR_ANIMAL,
    ACTOR_CRITTER,
    ACTOR_TASK,   /* one of the plot's parts, waiting to be found */
    ACTOR_TUNNEL, /* an end of the way that opens when the first region is restored */
    ACTOR_KINDS,
} ActorKind;

/* Someone or something that stands in a room and is no part of a challenge. */
typedef struct {
    Entry entry;
    int kind; /* an ActorKind */
    int room;
    int about; /* in the list that ACTOR_TRAITS names */
    CastRole role;
    CastRole gift;     /* a trader's */
    const char *wares; /* a shopkeeper's, one a line */
} Actor;

typedef struct {
    Entry entry;
    const char *mood;
    const char *file; /* a song of the packs; NULL is one that is composed */
} Song;

/* Where one of the plot's beats is played: on the way into a room, or on the way out with its key. */
typedef struct {
    Entry entry;
    int room, key;
} Beat;

typedef enum {
    LIST_REGIONS,
    LIST_ROOMS,
    LIST_LINKS,
    LIST_KEYS,
    LIST_CHALLENGES,
    LIST_SIDE_QUESTS,
    LIST_ROLES,
    LIST_BEATS,
    LIST_ACTORS,
    LIST_SONGS,
    LIST_DUNGEONS,
    LIST_COUNT,
} ListKind;

/* What can be rerolled as a whole. */
typedef enum { ASPECT_STORY, ASPECT_MAP, ASPECT_MUSIC, ASPECT_COUNT } Aspect;

typedef struct cw_blueprint {
    Pool *memory;
    uint64_t seed;
    int rolls[ASPECT_COUNT];
    const char *version, *title, *notes;
    json_t *settings, *lines; /* objects */
    const char *structure;    /* the plot's name */
    const char *premise, *motive, *culprit;
    const char *opening; /* the user's own first words */
    const char *shape;   /* only of a map that was invented */
    Lead leads[LEAD_COUNT];
    int start, goal;
    bool complete;       /* nothing optional is added to its lists */
    bool silent_imports; /* imported scenes do without their own scripts */

    BlueprintRegion *regions;
    Room *rooms;
    Link *links;
    Key *keys;
    Challenge *challenges;
    SideQuest *side_quests;
    Actor *actors;
    Song *songs;
    Dungeon *dungeons;
    int region_count, room_count, link_count, key_count, challenge_count, side_quest_count, actor_count,
        song_count, dungeon_count;
    Lead *roles; /* the plot's */
    Beat *beats;
    int role_count, beat_count;

    /* Derived: */
    const char *name;        /* of its file, for messages; or NULL */
    const char *folder;      /* where relative paths in its settings start; or NULL */
    bool listed[LIST_COUNT]; /* only what the game cannot do without is added to it */
    GHashTable *ids[LIST_COUNT];
    const char **warnings;
    int warning_count;
} Blueprint;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blueprint, cw_blueprint_free)

/* Both end with NULL. */
extern const char *const ASPECT_NAMES[], *const LEAD_NAMES[];

Entry *blueprint_entry(const Blueprint *blueprint, ListKind list, int index);
int blueprint_count(const Blueprint *blueprint, ListKind list);
/* In any letter case; or NONE. */
int blueprint_find(const Blueprint *blueprint, ListKind list, const char *id);
/* Adds a part with everything left out. An id that is taken gets a number. The list may move. */
G_GNUC_PRINTF(3, 4) int blueprint_add(Blueprint *blueprint, ListKind list, const char *id_format, ...);
/* The rooms know of it at once. */
int blueprint_add_link(Blueprint *blueprint, int from, int to);

/* Works out the derived members of rooms, links, keys and challenges. Call it after changing how they join.
 */
void blueprint_connect(Blueprint *blueprint);

/* The seed of an aspect, and a part's own stream for one purpose. Neither depends on any other part. */
uint64_t blueprint_seed(const Blueprint *blueprint, Aspect aspect);
Rng blueprint_stream(const Blueprint *blueprint, Aspect aspect, const Entry *entry, const char *purpose);

/* A warning tells of something given that had to be changed. */
G_GNUC_PRINTF(2, 3) void blueprint_add_warning(Blueprint *blueprint, const char *format, ...);
/* These begin the message with the part: `room "shed": ...`. A fault is always false. */
G_GNUC_PRINTF(4, 5)
void blueprint_warn(Blueprint *blueprint, ListKind list, int index, const char *format, ...);
G_GNUC_PRINTF(5, 6)
bool blueprint_fault(const Blueprint *blueprint, cw_error *error, ListKind list, int index,
                     const char *format, ...);
/* `there is no room "shde"; did you mean "shed"?` The list ends with NULL. Always false. */
bool blueprint_refuse_name(const char *noun, const char *typed, const char *const *known, cw_error *error);

/* read.c and write.c. `name` is for messages. */
Blueprint *blueprint_from_json(json_t *root, const char *name, cw_error *error);
json_t *blueprint_to_json(const Blueprint *blueprint);
/* What its file would give, but with its warnings, its "listed" and each "previous". Nothing else derived is
 * in it, so the stages make the same game of it as of the file. It fails where the file would be refused. */
Blueprint *blueprint_reread(const Blueprint *blueprint, cw_error *error);
/* copy.c. The same in every member, derived ones too. A new derived pointer needs a line there. */
Blueprint *blueprint_copy(const Blueprint *original);

/* schema.c. The caller knows the kinds of challenge, and the schema of the settings, which is taken over. */
cw_buffer blueprint_schema(const char *const *challenge_kinds, json_t *settings);

/* Which end of a link a room is: 0 or 1. */
static inline int link_end(const Link *link, int room) {
    return link->rooms[0] != room;
}

static inline int link_other_room(const Link *link, int room) {
    return link->rooms[link->rooms[0] == room];
}

static inline bool link_is_locked(const Link *link) {
    return link->needs != NONE || link->shortcut || link->challenge != NONE;
}

static inline const Link *room_link(const Blueprint *blueprint, int room, int index) {
    return &blueprint->links[blueprint->rooms[room].links[index]];
}

/* The room itself, or for a passage the room that it is part of. */
static inline int room_owner(const Blueprint *blueprint, int room) {
    return blueprint->rooms[room].part_of == NONE ? room : blueprint->rooms[room].part_of;
}

/* Whether it joins a room to one of its own passages, or two of those. */
static inline bool link_is_within_room(const Blueprint *blueprint, const Link *link) {
    return room_owner(blueprint, link->rooms[0]) == room_owner(blueprint, link->rooms[1]);
}

static inline const char *room_id(const Blueprint *blueprint, int room) {
    return blueprint->rooms[room].entry.id;
}

static inline bool room_is_in_dungeon(const Blueprint *blueprint, int room) {
    return blueprint->rooms[room].dungeon != NONE;
}

/* The id of the room's dungeon, or else of its region. */
static inline const char *room_area(const Blueprint *blueprint, int room) {
    const Room *place = &blueprint->rooms[room];
    return place->dungeon == NONE ? blueprint->regions[place->region].entry.id
                                  : blueprint->dungeons[place->dungeon].entry.id;
}

/* A house or a cellar, which the map screen leaves out. A dungeon's entrance has "outside" too. */
static inline bool room_is_interior(const Room *room) {
    return room->outside != NONE && room->dungeon == NONE;
}

/* Whether it is a small key that lies in a dungeon. */
static inline bool key_is_dungeons_own(const Blueprint *blueprint, int key) {
    return blueprint->keys[key].used_up && room_is_in_dungeon(blueprint, blueprint->keys[key].room);
}

static inline const char *key_kind(const Key *key) {
    return key->kind ? key->kind : key->entry.id;
}

static inline bool challenge_is_last(const Challenge *challenge) {
    return g_ascii_strcasecmp(challenge->entry.id, LAST_BATTLE_ID) == 0;
}

static inline bool challenge_has_clue(const Challenge *challenge) {
    return challenge->needs->riddle || challenge->needs->trinket;
}

/* The one end from which a shortcut or a challenge's bar is opened, or NONE. */
int link_latch_end(const Blueprint *blueprint, const Link *link);
/* The room whose clue a key's challenge asks for, or NONE. */
int key_clue_room(const Blueprint *blueprint, int key);
bool room_has_key(const Blueprint *blueprint, int room);
bool room_has_floor_puzzle(const Blueprint *blueprint, int room);
bool room_has_board(const Blueprint *blueprint, int room);
/* Or NONE. */
int room_link_to(const Blueprint *blueprint, int room, int other);
int room_clue_count(const Blueprint *blueprint, int room);
/* Its doors and stairs. */
int room_portal_count(const Blueprint *blueprint, int room);

#endif
