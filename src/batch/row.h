/* One game's row. */
#ifndef BATCH_ROW_H
#define BATCH_ROW_H

#include "base/json.h"
#include "base/output/output.h"
#include "cartwright/batch.h"

#define ROW_MODELS_NOTE                                                                                      \
    "The metrics that begin with “model” come from simulated players. No person has validated them."

/* Metrics that take more work than game.json's. A search runs a stage only if it needs one of them. */
typedef struct {
    const char *const *metrics; /* ends with NULL */
    bool (*is_asked_for)(const cw_batch_options *options);
    /* The game's proof has run. A failure is an "error" in the row. */
    void (*measure)(json_t *row, cw_game *game, const cw_batch_options *options);
} RowStage;

/* Ends with NULL metrics. */
extern const RowStage ROW_STAGES[];

/* game.json as an object. What the proof measures is null until it has run. */
json_t *row_game_metrics(const cw_game *game);

/* A seed that gives no game has a row with "error". NULL only when a game that is to be kept cannot be
 * written. */
json_t *row_make(const cw_generator *generator, uint64_t seed, const cw_batch_options *options,
                 const char *folder, const OutputRule *rule, cw_error *error);
bool row_has_failed(const json_t *row);

#endif
