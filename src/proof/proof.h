/* Proves that a 1.x game can be won and cannot be softlocked. docs/proof.md says what that means.
 *
 *     ProofOptions options = {.goal = ending};
 *     g_autoptr(Proof) proof = proof_run(project, &options, &error);
 *     if (proof && proof->verdict == PROOF_PROVED) { ... proof->solution->inputs ... }
 *
 * A proof owns everything that it points to, except parts of the project, which must outlive it. */
#ifndef PROOF_PROOF_H
#define PROOF_PROOF_H

#include "base/pulse.h"
#include "compile/compile.h"
#include "proof/witness/route.h"

typedef enum { PROOF_PROVED, PROOF_REFUTED, PROOF_UNKNOWN } ProofVerdict;

/* See search.h. Any of them is sound; tests try each. */
typedef enum { PROOF_SEARCH_AUTOMATIC, PROOF_SEARCH_EXACT, PROOF_SEARCH_APPROXIMATE } ProofSearch;

/* Zero is the default for each field. */
typedef struct {
    const GbsScene *goal;     /* NULL: the ending that the project names, if it does */
    const CompiledGame *game; /* the compiled project, if the caller has it already */
    unsigned effort;          /* a multiple of the usual budget of states */
    ProofSearch search;
    int most_places;   /* a smaller budget of those, for trying many small games */
    bool brief;        /* a far smaller budget, for trying out one scene */
    bool verdict_only; /* a game that is proved gets its route, but no lists */
    Pulse pulse;
} ProofOptions;

typedef enum {
    PROOF_GOAL_UNREACHABLE,
    PROOF_SOFTLOCK,
    PROOF_NO_WAY_OUT, /* only without a goal: a place that cannot be left, and may be an ending */
} ProofFaultKind;

typedef struct {
    ProofFaultKind kind;
    const char *code;        /* "goal-unreachable", "softlock", "no-way-out" */
    GbsPlace place;          /* the goal; or the scene, and what the fatal move was made on */
    int x, y;                /* where the player then stands, or -1 */
    const char *message;     /* whole sentences: what is wrong, and how to mend it */
    const ProofRoute *route; /* into the fault; NULL for an unreachable goal */
} ProofFault;

/* A variable that opens more of the world when it changes. */
typedef struct {
    const char *name;
    GbsPlace source; /* the actor, trigger or scene whose script changes it */
    const GbsScene **opens;
    int open_count;
} ProofKey;

typedef struct {
    ProofVerdict verdict;
    const char *summary;        /* one sentence for any verdict; for PROOF_UNKNOWN, the reason */
    const GbsScene *goal;       /* NULL: PROOF_PROVED then says that every place can be left */
    const ProofRoute *solution; /* NULL without a goal that can be reached */

    ProofFault *faults; /* any but PROOF_NO_WAY_OUT makes the verdict PROOF_REFUTED */
    int fault_count;

    /* What no player can reach. Empty unless `complete`, which says that the search came to its
     * end. Actors and dialogue (TEXT events) are listed only for scenes that can be reached. */
    bool complete;
    const GbsScene **unreachable_scenes;
    int unreachable_scene_count;
    const GbsActor **unreachable_actors; /* have a script, and can never be talked to */
    int unreachable_actor_count;
    GbsPlace *unreachable_dialogue;
    int unreachable_dialogue_count;

    ProofKey *keys; /* in the order that they open the world */
    int key_count;

    const char **assumptions; /* sentences: the wanderers and timers that the verdict leans on */
    int assumption_count;

    size_t places, script_states, bdd_nodes; /* the size of the search */
    Pool *memory;
} Proof;

/* NULL only if the project cannot be compiled. `options` may be NULL. */
Proof *proof_run(const GbsProject *project, const ProofOptions *options, cw_error *error);
void proof_free(Proof *proof);

/* "proved", "refuted" or "unknown". */
const char *proof_verdict_name(ProofVerdict verdict);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Proof, proof_free)

#endif
