/* The rows of some batches, as one table. summary.c merges them, filter.c picks some, and csv.c and page.c
 * write them out. */
#ifndef BATCH_SUMMARY_H
#define BATCH_SUMMARY_H

#include "batch/folder.h"
#include "cartwright/batch.h"

typedef struct {
    uint64_t seed;
    json_t *values; /* without what differs between two runs of one seed */
    const Shard *shard;
    const char *terms; /* the shard's, as text; the same pointer for the same terms */
} Row;

typedef struct cw_summary {
    Pool *memory;
    GArray *rows;       /* of Row, by seed and then terms */
    GPtrArray *columns; /* names */
    GPtrArray *warnings;
    GPtrArray *conditions; /* that it has been filtered by */
    size_t unfiltered_count;
} Summary;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, cw_summary_free)

/* With no rows. It will own the values of those that are added. */
Summary *summary_new(void);
/* Once all the rows are there. */
void summary_find_columns(Summary *summary, const char *first);

static inline const Row *summary_row(const Summary *summary, size_t index) {
    return &g_array_index(summary->rows, Row, index);
}

/* A value as the table shows it: "" for none, and "glade:2 maze:1" for an object. Free it with g_free. */
char *summary_text(const json_t *value);

#endif
