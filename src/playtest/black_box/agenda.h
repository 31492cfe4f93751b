/* The moves that are still to be tried from the cells of one group, in the order of their promise. */
#ifndef PLAYTEST_BLACK_BOX_AGENDA_H
#define PLAYTEST_BLACK_BOX_AGENDA_H

#include "playtest/black_box/effort.h"
#include "playtest/black_box/outcomes.h"
#include "playtest/search/archive.h"

/* What all agendas share. */
typedef struct {
    Archive *archive;
    const CellSpec *spec;
    MachineModel *model;
    Outcomes *outcomes;
    Efforts efforts;
    uint8_t ram[TRACE_BYTES];
} Explorer;

typedef struct {
    const Cell *cell;
    Sight sight;
    Move move;
    uint64_t aim;   /* the state that it is known to lead to, or 0 */
    bool is_search; /* through combinations of bytes, and so counts as effort */
    Novelty novelty;
} Choice;

typedef struct Agenda Agenda;

/* The group's agenda, with any cells that are new to it. `frames` is the search's count. */
Agenda *agenda_of(Explorer *explorer, ProgressGroup *group, uint64_t frames);
/* Takes up to `most` moves that are about equally promising, and at least one. */
int agenda_take(Agenda *agenda, Rng *random, Choice *choices, int most);

/* Counts the frames that its moves took. */
void agenda_charge(Agenda *agenda, uint64_t frames);

bool agenda_has(const Agenda *agenda, uint64_t state);
size_t agenda_bytes(const Agenda *agenda);
/* The count of frames when it was last asked for. */
uint64_t agenda_last_use(const Agenda *agenda);

#endif
