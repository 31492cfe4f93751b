/* The search: every place that a player can get to, each with the set of valuations that it can be there
 * with.
 *
 * A place is a machine state and a spot. Edges lead between places, and each says for which valuations it is
 * open and what it writes. places.c makes them, as they are needed, and search.c carries the sets along them
 * until none grows. An edge is uncertain if it may happen but the player cannot count on it, as when a
 * wanderer stops a pushed block. Such an edge can lead into a trap, but is never part of a way to win.
 *
 * In a big game the exact sets are too rich: they know which of fifty chests can be open when. An approximate
 * search finds larger and far simpler ones. It lets every latch (see program.h) have either value on
 * entering a scene, and keeps each counter group as a part of its own. Edges stay exact, so a search
 * backwards still tells what can really happen. */
#ifndef PROOF_SEARCH_SEARCH_H
#define PROOF_SEARCH_SEARCH_H

#include "proof/search/summary.h"
#include "proof/search/worklist.h"

typedef enum {
    PLACE_AREA,   /* the player is free, and can take any pose of the spot */
    PLACE_STAND,  /* free, in one pose that may not be had again: on a trigger, or just arrived */
    PLACE_SCRIPT, /* a script is about to go on */
    PLACE_ROWS,   /* the same, once the spot has been split into single tiles or poses */
    PLACE_GOAL,   /* arriving there */
    PLACE_SAVE,   /* what a saved game holds */
    PLACE_LOAD,   /* what loading one keeps */
    PLACE_STUCK,  /* in a script that cannot end */
    PLACE_UNKNOWN /* beyond the model or the budget */
} PlaceKind;

typedef enum {
    ACTION_NONE, /* a script goes on */
    ACTION_WALK,
    ACTION_WAIT, /* for a wanderer */
    ACTION_TALK,
    ACTION_TRIGGER,
    ACTION_BUTTON,
    ACTION_TIMER,
    ACTION_RESTART, /* switch off and on */
    ACTION_CONTINUE /* the same, and load the save */
} Action;

typedef struct Place Place;
typedef struct Landmarks Landmarks;
typedef struct Cases Cases;

typedef struct {
    Action action;
    int subject;         /* a body, a trigger from 1, a button's bit, or an index into `loads` */
    uint32_t origin;     /* the spot in which it can be done */
    Summary *summary;    /* NULL if no script runs */
    bool is_frame_exact; /* a talk although A has a script */
    bool *linked;        /* for each outcome, whether its edges have been made */
    int linked_count;
} Move;

typedef struct Edge {
    Place *from, *to;
    const Move *move;
    int outcome;
    uint32_t writes;
    Bdd forgotten, assigned; /* cubes: what is written or dies, and what is written */
    Bdd kept;                /* of `assigned`, in the sets: all but the clearing of a latch */
    bool is_uncertain;       /* the player cannot count on it */
    bool is_followed;        /* by the search, at least once */
    struct Edge *next_out, *next_in;
} Edge;

struct Place {
    uint32_t index;
    PlaceKind kind;
    uint32_t state, spot;
    uint32_t writes;  /* of a script that has stopped only to split its spot, and are not in `reached` yet */
    int scene, depth; /* of the scene stack */
    Bdd *parts;       /* while the search runs */
    Bdd *sent;        /* those, as they were last carried along the edges */
    Bdd reached;      /* all of those together */
    bool unfinished;  /* the budget ran out before all of `reached` was followed */
    bool has_moves;
    Move *moves;
    int move_count;
    Edge *first_out, *last_out, *first_in;
};

typedef struct {
    uint64_t runs;      /* of scripts, from one branch to the next */
    uint64_t bdd_steps; /* see bdd.h */
    size_t bdd_nodes;
    int places, places_a_scene;
    Pulse pulse;
} Budget;

typedef struct {
    Pool *memory;
    const Program *program;
    Machine *machine;
    BddManager *bdds;
    Domains domains;
    Branches *branches;
    Budget budget;
    uint64_t work;

    bool is_approximate;
    Landmarks *landmarks; /* of an approximate search that has run */
    const Cases *cases;   /* of any that has run */
    int part_count;
    Bdd clear_latches; /* a cube; BDD_TRUE in an exact search */

    int goal; /* a scene, or NOTHING */
    bool passes_goal;
    Place *boot;
    GPtrArray *places, *saves, *loads;
    Worklist *worklist, *put_off;
    Interner *place_keys;
    GHashTable *summaries;
    int *scene_places; /* how many each scene has */
    int crowded_scene; /* the first to run out of them, or NOTHING */
} Search;

/* Freed with `memory`. */
Search *search_new(Pool *memory, const Program *program, int goal, bool is_approximate, const Budget *budget);
/* Goes on until no set grows or the budget runs out. */
void search_run(Search *search);
/* The same for what follows the goal. */
void search_past_goal(Search *search);
/* A place beyond which the search did not see, or NULL. */
const Place *search_find_unexplored(const Search *search);

/* New branches over the search's machine. */
Branches *search_branches(Search *search, BranchMode mode, uint64_t *work);

static inline Place *search_place(const Search *search, uint32_t index) {
    return search->places->pdata[index];
}

static inline bool place_is_idle(const Place *place) {
    return place->kind <= PLACE_STAND;
}

static inline Bdd edge_guard(const Edge *edge) {
    return edge->move->summary ? edge->move->summary->outcomes[edge->outcome].guard : BDD_TRUE;
}

bool search_can_pass(const Search *search, const Place *place, Bdd guard);
/* The valuations from which an edge leads into `set`. */
Bdd edge_before(const Search *search, const Edge *edge, Bdd set);
const uint64_t *place_live(const Search *search, const Place *place);
/* Fills a row with the slots that a place's valuations hold: the live ones that its script has not written.
 */
void place_held_slots(const Search *search, const Place *place, uint64_t *slots);

/* ---- places.c ---- */

Place *places_boot(Search *search);
/* The cube in which every variable that is live at a place is 0. */
Bdd places_all_zero(Search *search, const Place *place);
/* Makes the edges that the place's set has opened since the last call. Unless it `is_thorough`, it leaves a
 * long summary as it is, and puts the place off. */
void places_link(Search *search, Place *place, bool is_thorough);
/* For the script that the machine is about to run. */
Summary *places_summary(Search *search);
/* A pattern for the edges of a move that runs no script. */
Edge places_plain_edge(Search *search, Place *from, Action action, int subject);
/* Adds edges to wherever the player is, once free in the machine's state and in one of `poses`. */
void places_settle(Search *search, const Edge *pattern, Poses poses);

/* ---- landmarks.c ---- */

/* Takes from each place's `reached` what an approximate search has let in, and the order of the latches rules
 * out. */
void landmarks_narrow(Search *search);
/* False only if each member of the set has some latch set without one that comes before it. */
bool landmarks_allow(const Search *search, Bdd set);
/* Whether a slot is a latch that every way to the goal sets. */
bool landmarks_need(const Search *search, int slot);

/* Whether every way to a place sets a latch. */
bool landmarks_precede(const Search *search, int latch, const Place *place);
/* Whether a slot is a latch that is never set while `latch` is clear. */
bool landmarks_precede_latch(const Search *search, int latch, int later);

/* ---- moves.c ---- */

/* Lists what a free player can do, and makes the edges of what runs no script. */
void moves_find(Search *search, Place *place);

#endif
