/* A mechanic: the things in a room, the rules of what happens to them, and the goal. docs/mechanics.md has
 * the language. parse.c reads one file, and combine.c makes the rules of a room from one mechanic or two. */
#ifndef MECHANICS_LANGUAGE_MECHANIC_H
#define MECHANICS_LANGUAGE_MECHANIC_H

#include "base/pool.h"
#include "cartwright/base.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    MECHANIC_FORMAT = 1,
    MECHANIC_MOST_THINGS = 32, /* in a room: a bit for each */
    MECHANIC_MOST_RULES = 24,
    MECHANIC_MOST_EFFECTS = 6,
    MECHANIC_MOST_CONDITIONS = 2,
    MECHANIC_MOST_SUPPLIES = 16,
    MECHANIC_MOST_GOALS = 8,
    MECHANICS_IN_A_ROOM = 2,
};

/* Half of what a room holds, so that any two fit. */
#define MECHANIC_MOST_OWN_RULES (MECHANIC_MOST_RULES / 2)
#define MECHANIC_MOST_OWN_THINGS ((MECHANIC_MOST_THINGS - BUILT_IN_THINGS) / 2)

/* The things that every mechanic has. Its own come after. */
enum { THING_HERO, THING_FLOOR, THING_WALL, THING_WATER, THING_EXIT, THING_PRIZE, BUILT_IN_THINGS };

typedef enum { SORT_HERO, SORT_PIECE, SORT_TERRAIN, SORT_SHOT } Sort;

typedef enum {
    NATURE_FLOOR, /* can be stood on; as a piece, whatever is under it */
    NATURE_OPEN,  /* a piece that is in nobody's way */
    NATURE_GAP,   /* terrain that stops walkers but not shots */
    NATURE_SOLID,
} Nature;

typedef struct {
    const char *name;
    const char *look; /* a sprite of the packs */
    int line;
    Sort sort;
    Nature nature[2]; /* when off and when on */
    bool has_states;
    bool turns;   /* each has a heading, which is reversed while it is on */
    bool loose;   /* other mechanics' rules about "anything" and "loose" apply to it */
    bool floats;  /* it may move onto a gap */
    int habitat;  /* the only terrain that it can be on, or 0 for any */
    int spares;   /* how many begin off the board */
    int reach;    /* of a shot, in cells */
    bool is_tool; /* a shot that the hero fires with B */
} Thing;

/* A word of a rule, and the things that it stands for, as bits. */
typedef struct {
    const char *word;
    uint32_t things;
} Noun;

typedef enum {
    WHEN_BUMPS,   /* hero, thing */
    WHEN_PRESSES, /* hero, thing */
    WHEN_USED,    /* tool */
    WHEN_HITS,    /* shot, thing */
    WHEN_TURN,
    WHEN_LEAVES, /* this and the rest happen in the middle of a move: mover, thing */
    WHEN_ENTERS,
    WHEN_BLOCKED, /* the thing may be left out */
    WHEN_COUNT,
} When;

typedef enum {
    DO_MOVE,
    DO_SWITCH,
    DO_REMOVE,
    DO_ADD,
    DO_BRING,
    DO_PULL,
    DO_SWAP,
    DO_FIRE,
    DO_REFLECT,
    DO_PASS,
    DO_RESTART,
} Verb;

typedef enum { WHO_NOBODY, WHO_HERO, WHO_SUBJECT, WHO_OBJECT, WHO_EVERY, WHO_IN_LINE } Who;

typedef enum {
    TOWARD_FORWARD, /* as the hero, the shot or the mover was going */
    TOWARD_BACKWARD,
    TOWARD_AHEAD, /* its own heading */
    TOWARD_ALONG, /* the heading of what it has entered */
} Toward;

typedef enum { SWITCH_OFF, SWITCH_ON, SWITCH_OVER } Switching;

typedef struct {
    Verb verb;
    Who who;
    Noun noun; /* for WHO_EVERY and WHO_IN_LINE, and what is added or brought */
    Noun shot; /* that is fired */
    Toward toward;
    Switching switching;
    bool is_far; /* a move goes on until blocked; a piece is put one cell further on */
} Effect;

/* It holds if all whom it names stand on `terrain`; or, with no terrain, are in that state. */
typedef struct {
    Who who;
    Noun noun, terrain;
    bool is_on;
    bool is_negated; /* "unless" */
} RuleCondition;

typedef struct {
    When when;
    Noun subject, object;
    RuleCondition conditions[MECHANIC_MOST_CONDITIONS];
    int condition_count;
    Effect effects[MECHANIC_MOST_EFFECTS];
    int effect_count;
    /* In a room's rules: the bit of the mechanic that counts as used when this rule changes something, or 0.
     */
    unsigned credit;
} MechanicRule;

typedef enum { SPREAD_SINGLY, SPREAD_PATCHES, SPREAD_LINES, SPREAD_CHAIN } Spread;

/* How much of a thing a room gets, from the easiest to the hardest. */
typedef struct {
    Noun noun;
    int least, most;
    Spread spread;
    bool is_mixed; /* some pieces begin on */
} Supply;

/* Every cell of the terrain `all` holds a `holder`; or, with no holder, every piece `all` is on, or is gone.
 */
typedef struct {
    Noun all, holder;
    bool is_gone;
} MechanicGoal;

typedef struct Mechanic {
    const char *name, *file;
    const char *hint, *idle; /* `idle` is what a tool does where it has nothing to work on */
    Thing things[MECHANIC_MOST_THINGS];
    MechanicRule rules[MECHANIC_MOST_RULES];
    Supply supplies[MECHANIC_MOST_SUPPLIES];
    MechanicGoal goals[MECHANIC_MOST_GOALS];
    int thing_count, rule_count, supply_count, goal_count;
    bool needs_prize; /* the hero must also get to the prize */
    int tool;         /* a thing, or 0 */
    bool built_in;

    /* Only in a room's rules, which are in the order of When: */
    const struct Mechanic *parts[MECHANICS_IN_A_ROOM];
    int part_count;
    int first_rule[WHEN_COUNT + 1];
    unsigned hindrances; /* a bit for each part that acts only by itself, and sets no goal */
} Mechanic;

/* `file` is for errors, which also give the line. */
Mechanic *mechanic_parse(Pool *memory, const char *name, const char *file, const void *text, size_t size,
                         cw_error *error);

/* The same for a part of a mechanic, which need have no rules, "lay" lines or hint. */
Mechanic *mechanic_parse_draft(Pool *memory, const char *file, const char *text, cw_error *error);

/* The name in a line "mechanic NAME", in lower case; or NULL for any other line. */
const char *mechanic_heading(Pool *memory, const char *text);

/* format.c: the line that declares a thing. */
char *thing_format(Pool *memory, const Mechanic *mechanic, int index);

/* The rules of a room. `second` may be NULL. Things of one name are one thing. Fails if the two cannot share
 * a room. */
Mechanic *mechanic_combine(Pool *memory, const Mechanic *first, const Mechanic *second, cw_error *error);

/* Or -1. */
int mechanic_find_thing(const Mechanic *mechanic, const char *name);
/* The things that a word stands for. */
uint32_t mechanic_things_called(const Mechanic *mechanic, const char *word);

static inline bool noun_has(Noun noun, int thing) {
    return noun.things >> thing & 1;
}

/* For a noun that names just one. */
static inline int noun_thing(Noun noun) {
    return __builtin_ctz(noun.things);
}

static inline bool thing_can_be(const Thing *thing, Nature nature) {
    return thing->nature[0] == nature || thing->nature[1] == nature;
}

/* Of its sprite: one for each heading, or else for each state. */
static inline int thing_frame_count(const Thing *thing) {
    return thing->turns ? 4 : 1 + thing->has_states;
}

/* Also the name of the sprite that shows it as it is carried. */
static inline const char *mechanic_tool_name(const Mechanic *mechanic) {
    return mechanic->things[mechanic->tool].name;
}

static inline bool rule_has(const MechanicRule *rule, Verb verb) {
    for (int i = 0; i < rule->effect_count; i++)
        if (rule->effects[i].verb == verb)
            return true;
    return false;
}

static inline bool rule_lets_shot_on(const MechanicRule *rule) {
    return rule_has(rule, DO_REFLECT) || rule_has(rule, DO_PASS);
}

/* A shot that moves something ends there. */
static inline bool rule_contradicts_itself(const MechanicRule *rule) {
    return rule_lets_shot_on(rule) &&
           (rule_has(rule, DO_MOVE) || rule_has(rule, DO_PULL) || rule_has(rule, DO_SWAP));
}

static inline bool mechanic_has_rules(const Mechanic *room, When when) {
    return room->first_rule[when] < room->first_rule[when + 1];
}

#define FOR_EACH_RULE(room, when, rule)                                                                      \
    for (const MechanicRule *(rule) = (room)->rules + (room)->first_rule[when];                              \
         (rule) < (room)->rules + (room)->first_rule[(when) + 1]; (rule)++)

#endif
