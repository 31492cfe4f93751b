/* Tracery text grammars. One thread uses a grammar at a time. */
#ifndef CARTWRIGHT_TEXT_H
#define CARTWRIGHT_TEXT_H

#include "cartwright/base.h"

typedef struct cw_grammar cw_grammar;

CW_API cw_grammar *cw_grammar_open(const char *path, cw_error *error);
/* From JSON in memory. `name` is for errors. */
CW_API cw_grammar *cw_grammar_parse(const void *data, size_t size, const char *name, cw_error *error);
CW_API void cw_grammar_free(cw_grammar *grammar);

/* The index'th expansion of a rule such as "#origin#" for this seed. It does not depend on earlier calls. The
 * text is UTF-8, and lasts until the next call. */
CW_API const char *cw_grammar_expand(cw_grammar *grammar, const char *rule, uint64_t seed, uint64_t index,
                                     cw_error *error);

#endif
