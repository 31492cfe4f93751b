/* One game's row. */
#ifndef BATCH_ROW_H
#define BATCH_ROW_H

#include "base/json.h"
#include "base/output/output.h"
#include "cartwright/batch.h"

/* A seed that gives no game has a row with "error". NULL only when a game that is to be kept cannot be
 * written. */
json_t *row_make(const cw_generator *generator, uint64_t seed, const cw_batch_options *options,
                 const char *folder, const OutputRule *rule, cw_error *error);
bool row_has_failed(const json_t *row);

#endif
