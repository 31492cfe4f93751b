/* archive.cwa: a playtest as a file, to go on from. docs/playtest.md has the format. */
#ifndef PLAYTEST_STORE_H
#define PLAYTEST_STORE_H

#include "playtest/playtest.h"

#define STORE_FILE "archive.cwa"
#define KEPT_ROM_FILE "game.gb"
#define STORE_MAGIC "CWARCHIV"
enum { STORE_VERSION = 1, STORE_LARGEST_MIB = 512 };

/* A state is the numbers of a segment (from 1; 0 for none) and of a base, an age and a delta. */
#define STORE_STATE "(uuuay)"
#define STORE_SEGMENT "(uuuay)"                /* parent, start, way out, steps */
#define STORE_CELL "(" STORE_STATE "tyqb)"     /* local, distance, retries, follows an event */
#define STORE_MOMENT "(" STORE_STATE "tyiytt)" /* key, kind, stage, fault, found at, worth */
#define STORE_HEAD "(ssaqttt)"   /* ROM's SHA-256, cells, addresses, frames, rounds, cells found */
#define STORE_BYTE_ROLES "(ayi)" /* three bytes for each watched byte; unused */
#define STORE_COVERAGE "(a" STORE_MOMENT "ayata(ttt)aau)" /* moments, screens, marks, curve, heat */
#define STORE_TYPE "(" STORE_HEAD STORE_BYTE_ROLES "aaya" STORE_SEGMENT "a" STORE_CELL STORE_COVERAGE ")"

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t size; /* of the GVariant that follows, before zlib compressed it */
} StoreHeader;

/* Drops the least promising cells first, so that the file is quick to write. */
cw_buffer store_write(Playtest *test);

typedef struct StoredSearch StoredSearch;

/* It borrows `path`. */
const StoredSearch *store_open(Pool *memory, const char *path, cw_error *error);
/* CW_CELLS_BEST for a kind that is not known. */
cw_cells store_cells(const StoredSearch *stored);
/* `test` has no cells yet. */
bool store_read(Playtest *test, const StoredSearch *stored, cw_error *error);

#endif
