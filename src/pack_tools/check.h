/* What `pack check` and `pack preview` work on. */
#ifndef PACK_TOOLS_CHECK_H
#define PACK_TOOLS_CHECK_H

#include "cartwright/pack.h"
#include "content/pack/pack.h"

struct cw_packs {
    Library *library;
    bool built_in; /* whether the built-in packs are the subject, or the user's */
    const char *summary;
    const char **warnings;
    size_t warning_count;
};

static inline bool packs_cover(const cw_packs *packs, const Pack *pack) {
    return pack->built_in == packs->built_in;
}

void check_words(Library *library);

/* Notes the mistakes that show only when the library is looked at whole, or its templates are invoked. */
void packs_examine(cw_packs *packs);

#endif
