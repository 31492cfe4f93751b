/* Scripts as they run: a graph whose nodes are machine states, made as they are asked for.
 *
 * A run goes from one branch to the next. It branches at a menu, a random draw, a test of the buttons, and at
 * a variable whose value it does not know. There it tries every value that the variable is known to take, and
 * the arc's `condition` says which. Runs that meet again share a node, so thirty tests in a row make thirty
 * nodes. A run ends when the player is free, or at one of the other ends below. */
#ifndef PROOF_SEARCH_BRANCHES_H
#define PROOF_SEARCH_BRANCHES_H

#include "proof/bdd/bdd.h"
#include "proof/program/wanderers.h"

/* Work is counted in runs. Visiting a node that is already made costs this much less. */
enum { VISITS_A_RUN = 8 };

typedef enum {
    NODE_START,
    NODE_BRANCH,
    NODE_UNCERTAIN, /* a branch that the player has no say in, and that chance need not vary */
    /* The ends. */
    NODE_IDLE,
    NODE_ARRIVE,      /* in the goal, or in any scene with nothing on the scene stack */
    NODE_NEED_FACING, /* the next instruction depends on where in its spot the player is */
    NODE_NEED_POSE,
    NODE_PAUSE, /* so many variables have been written that sets should carry them on */
    NODE_SAVED, /* not a way on, but the game that Continue would give */
    NODE_LOAD,
    NODE_STUCK,  /* no end can follow; only summaries make these */
    NODE_UNKNOWN /* the model cannot follow */
} NodeKind;

typedef struct {
    uint32_t to;
    Bdd condition;  /* on the variables as they were at the start */
    uint32_t trail; /* BRANCHES_TRACE: the points passed, in `trails` */
    int choice;     /* a menu's answer; for a test of the buttons, whether it holds */
} Arc;

typedef struct {
    uint32_t state, writes;
    NodeKind kind;
    int point;
    uint32_t made_at; /* the domains' clock when the arcs were made; 0 before */
    Arc *arcs;
    int arc_count;
    bool may_loop; /* some arc jumps backwards */
    /* For whoever walks the graph. */
    uint32_t visit;
    bool queued;
    Bdd guard, finishing;
    uint32_t leg; /* of the driver, for which `distance` holds */
    int distance;
} Node;

/* The values that each variable has been seen to hold between scripts. */
typedef struct {
    Values *values;
    uint32_t *grown_at;
    uint32_t clock;
} Domains;

typedef enum {
    BRANCHES_SEARCH,
    BRANCHES_TRACE,   /* also follows what does not matter, to see which texts can be shown */
    BRANCHES_CONCRETE /* every variable and pose is known; a run goes on until the player is free */
} BranchMode;

typedef struct {
    BranchMode mode;
    Machine *machine;
    BddManager *bdds;
    const Domains *domains;
    int goal;       /* a scene, or NOTHING */
    uint64_t *work; /* counts runs */

    Pool *memory;
    Interner *keys, *trails;
    GPtrArray *nodes;
    GArray *arcs, *trail; /* being made */
    bool has_looped;
    uint32_t visit;
} Branches;

/* Completes `settings`, whose first fields are filled. Freed with `memory`. */
Branches *branches_new(Pool *memory, const Branches *settings);

/* The node for the machine as it is. */
uint32_t branches_node(Branches *branches, NodeKind kind);

static inline Node *branches_at(const Branches *branches, uint32_t node) {
    return branches->nodes->pdata[node];
}

static inline bool node_is_end(const Node *node) {
    return node->kind >= NODE_IDLE;
}

const Point *branches_point(const Branches *branches, const Node *node);

/* The parts of the player's pose that an instruction depends on, as KNOWS_ bits. */
unsigned point_needs(const Point *point);

/* Makes the node's arcs, or remakes them if a variable that it reads has gained a value. */
void branches_expand(Branches *branches, Node *node);

/* The valuations in which a slot has a value. */
Bdd slot_is(BddManager *bdds, const Program *program, int slot, unsigned value);

#endif
