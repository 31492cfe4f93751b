/* Reduces a machine's state to the few hashes that decide its cell. A CellSpec says which kind of cell is
 * wanted. An observer follows one machine step by step, and updates its hashes only for the bytes that
 * changed. */
#ifndef PLAYTEST_SEARCH_OBSERVER_H
#define PLAYTEST_SEARCH_OBSERVER_H

#include "cartwright/playtest.h"
#include "playtest/know/knowledge.h"
#include "playtest/search/byte_roles.h"
#include "playtest/search/step.h"

typedef struct {
    cw_cells cells;             /* never CW_CELLS_BEST */
    const Knowledge *knowledge; /* only CW_CELLS_GAME has it */
    const uint16_t *addresses;  /* the user's: their values are part of every place */
    size_t address_count;
} CellSpec;

typedef struct {
    uint64_t progress; /* a hash of the bytes that only rise */
    uint32_t score;    /* grows with them */
    uint64_t area;     /* the scene, or what the background shows */
    uint64_t place;    /* the player's tile in it, or the text that waits for a button */
    uint64_t block;    /* several tiles across */
    uint64_t detail;   /* a sum of hashes, so that a difference holds only what has changed */
    bool transient;    /* in the middle of something that the player cannot affect */
    bool typing;       /* which is a text box */
    bool talking;      /* a text box or menu waits */
} Observation;

enum { SCORE_OF_A_BYTE = 256 }; /* of progress that is not 0, beside its value */

typedef struct Observer Observer;

/* A hash of the values at the addresses that the user named. */
uint64_t observe_addresses(const CellSpec *spec, const cw_emu *emu);
/* What a black box shows, with no progress. The detail is the window. */
Observation observe_machine(const CellSpec *spec, const cw_emu *emu, uint64_t position);

/* How many bytes an observer with this cell spec watches. */
size_t cell_spec_watched_size(const CellSpec *spec, const cw_emu *emu);

/* It borrows all three. The roles must not change between observer_reset and the last observer_step. */
Observer *observer_new(const CellSpec *spec, const ByteRoles *roles, cw_emu *emu);
void observer_free(Observer *observer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Observer, observer_free)

/* A first look, after the machine was restored. */
Observation observer_reset(Observer *observer);
/* A look after the machine has played `step`. Adds to `evidence`, unless that is NULL. */
Observation observer_step(Observer *observer, Step step, Evidence *evidence);

#endif
