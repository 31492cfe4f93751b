/* What the words in an editor's name mean. content/import/words.json lists them by kind: each word that a
 * game may say, and then the others that mean it. */
#ifndef IMPORT_VOCABULARY_H
#define IMPORT_VOCABULARY_H

#include "base/pool.h"

typedef struct Vocabulary Vocabulary;

const Vocabulary *vocabulary_new(Pool *memory);
/* "ForestPath_02" gives "forest" and "path". The list ends with NULL. */
const char *const *vocabulary_split(const Vocabulary *vocabulary, const char *name);
/* The meaning of the last word of that kind in the name, or NULL. */
const char *vocabulary_find(const Vocabulary *vocabulary, const char *kind, const char *name);

#endif
