/* A batch's folder. Each shard has NAME.json, which says what was asked for, and NAME.jsonl, with a row for
 * each game. Shards never write to each other's files, so they can share a folder across machines. */
#ifndef BATCH_FOLDER_H
#define BATCH_FOLDER_H

#include "base/json.h"
#include "base/pool.h"

#define BATCH_PREFIX "shard-"
enum { BATCH_FORMAT = 1, BATCH_MOST_SEEDS = 100 * 1000 * 1000, BATCH_LONGEST_ROW = 1024 * 1024 };

typedef struct {
    uint64_t first, last;
} SeedRange;

typedef struct {
    const char *folder;
    const char *rows_path;
    json_t *terms; /* all that decides a row, besides its seed: {"version", "settings", "playtest_frames"} */
    bool kept;     /* its games are in games/SEED */
    SeedRange *ranges;
    int range_count;
} Shard;

/* In the order of their names. A folder that does not exist has none. */
bool batch_find_shards(Pool *memory, const char *folder, Shard **shards, int *count, cw_error *error);
bool batch_write_shard(const Shard *shard, cw_error *error);

/* `visit` borrows each row. A last row that a kill cut short is passed over.
 * `whole_bytes`, which may be NULL, gets the size of the rest. */
typedef void RowVisitor(uint64_t seed, json_t *row, void *context);
bool batch_read_rows(const char *path, RowVisitor *visit, void *context, size_t *whole_bytes,
                     cw_error *error);

/* The version of Cartwright that a row or a shard's terms name, or NULL. */
const char *batch_version(const json_t *object);

/* A number, or from 2^53 a string, which JSON readers do not round. */
json_t *batch_seed_json(uint64_t seed);

#endif
