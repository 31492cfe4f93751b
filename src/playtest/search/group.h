/* Which cell a state belongs to, and the cells that share one state of progress.
 *
 * An RPG has too many states to give each a cell, so the search splits them by what it has learned about
 * each byte (byte_roles.h). States with different progress, such as having a key or not, are in different
 * groups. Within a group the first state at each place gets a cell. A later state there gets another only
 * if its details differ, such as a lever or a foe's health. Details that changed in this area get a cell
 * at every place, which is what solves a puzzle. Details that were carried in from elsewhere get only one
 * cell for each block of tiles, so that they do not multiply the whole map. */
#ifndef PLAYTEST_SEARCH_GROUP_H
#define PLAYTEST_SEARCH_GROUP_H

#include "base/rng.h"
#include "playtest/search/route.h"
#include "playtest/search/saved_state.h"

/* A state takes the first of these that is free. */
typedef enum {
    CELL_PLACE,  /* the first at its place */
    CELL_LOCAL,  /* the first there with what has changed since entering the area: a puzzle, a battle */
    CELL_REMOTE, /* the first in its block with all of its details: a switch that was thrown elsewhere */
    CELL_KINDS
} CellKind;

/* What decides which cell a state belongs to. */
typedef struct {
    uint64_t area, place, block; /* as in an Observation */
    uint64_t local;              /* the part of `detail` that has changed since entering the area */
    uint64_t detail;
} CellFeatures;

typedef struct Cell {
    uint64_t key;
    CellFeatures at;
    Route route;
    SavedState saved;
    CellKind kind;
    uint16_t retries; /* picks after its moves had all been tried */
    uint8_t tried;    /* a bit for each move */
    uint8_t distance; /* steps since a detail last changed */
    bool talking;
    bool follows_event; /* the player has just got control */
} Cell;

enum { FRONTIER_LEVELS = 24, QUEUE_LEVELS = 48 };

/* The lowest level goes first, in random order. Cells with an untried move are below FRONTIER_LEVELS. */
typedef struct {
    GPtrArray *levels[QUEUE_LEVELS];
    uint64_t filled;
} Queue;

typedef struct ProgressGroup {
    uint64_t key;
    uint32_t score;
    GPtrArray *cells; /* in the order found; never empty for long */
    GHashTable *by_key;
    Queue queues[CELL_KINDS];
    uint32_t failures; /* retries that found nothing */
    uint32_t breadth;  /* cells that are not CELL_REMOTE */
    bool led_on;       /* to more progress or to the goal; only reports read it */
    /* What a strategy keeps about the cells, which is dropped when they are. */
    void *agenda;
    GDestroyNotify free_agenda;
    bool exhausted; /* a strategy has nothing promising left to try */
} ProgressGroup;

ProgressGroup *group_new(uint64_t key, uint32_t score);
/* Frees no cell. */
void group_free(ProgressGroup *group);
void group_clear(ProgressGroup *group);

/* The cell that holds this state's place in the group; or NULL, with the kind and key of a new one. */
Cell *group_find(const ProgressGroup *group, const CellFeatures *at, CellKind *kind, uint64_t *key);
/* Whether walking to `place` with these local changes would find nothing new for a cell of that kind. */
bool group_covers(const ProgressGroup *group, uint64_t place, uint64_t local, CellKind kind);
void group_add(ProgressGroup *group, Cell *cell);

void group_enqueue(ProgressGroup *group, Cell *cell, int level);
/* Takes a cell out of a queue, and gives the level that it had. */
Cell *group_dequeue(ProgressGroup *group, Rng *random, int *level);
bool group_has_frontier(const ProgressGroup *group, CellKind kind);

#endif
