/* What is new about each cell of a group, beside those that came before it. */
#ifndef PLAYTEST_BLACK_BOX_NOVELTY_H
#define PLAYTEST_BLACK_BOX_NOVELTY_H

#include "playtest/black_box/effort.h"

typedef struct NoveltyTable NoveltyTable;

/* It borrows all three, and restores cells on `emu`. */
NoveltyTable *novelty_table_new(MachineModel *model, Efforts *efforts, cw_emu *emu);
void novelty_table_free(NoveltyTable *table);
size_t novelty_table_bytes(const NoveltyTable *table);

typedef struct {
    const Cell *cell; /* it must outlive the table */
    Mode *mode;
    uint64_t place;
    const uint8_t *ram; /* a copy */
    bool is_fresh;      /* no other table has had it */
} NoveltyCandidate;

/* The machine must be in the cell's state, and is left in another. */
Novelty novelty_add(NoveltyTable *table, const NoveltyCandidate *candidate);

#endif
