#ifndef BATCH_MEANINGS_H
#define BATCH_MEANINGS_H

/* A line that says what a row's column is, or "" for one that this version does not know. */
const char *column_meaning(const char *column);

#endif
