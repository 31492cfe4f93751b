/* What each move has done at each place, and which bytes it read to do so. Where those bytes are the same
 * again, the move will write the same again, so its result is known without playing it. After a key is found,
 * only the moves that read the key's byte are unknown. */
#ifndef PLAYTEST_BLACK_BOX_OUTCOMES_H
#define PLAYTEST_BLACK_BOX_OUTCOMES_H

#include "playtest/black_box/experiment.h"

typedef struct {
    uint64_t key;
    const struct ByteList *reads; /* by any try so far */
    uint64_t endings;             /* a bit for each place where it has ended, by its hash */
    bool was_eventful;
} Edge;

typedef struct {
    uint64_t key;
    Sight to;
    bool blocked;  /* the place stayed the same */
    bool repeated; /* it was played more than once */
    uint32_t write_count;
    struct Write {
        uint16_t byte;
        uint8_t value;
    } writes[];
} Outcome;

typedef struct {
    GHashTable *edges, *outcomes, *lists;
    size_t bytes;
} Outcomes;

Outcomes *outcomes_new(void);
void outcomes_free(Outcomes *known);

/* These give NULL for what was never played. `ram` is as it is before the move. */
const Edge *outcomes_edge(const Outcomes *known, uint64_t place, Move move);
const Outcome *outcomes_find(const Outcomes *known, const Edge *edge, const uint8_t *ram);

/* `ram` is as the experiment left it. Says whether a move that was played before has ended at a new place. */
bool outcomes_add(Outcomes *known, const Experiment *experiment, uint64_t place, Sight to, uint64_t end,
                  const uint8_t *ram);

/* The keys of the state that follows. `ram` is changed, and then put back. */
StateKeys outcome_keys(const Outcome *outcome, const MachineModel *model, uint8_t *ram);

#endif
