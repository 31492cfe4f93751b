/* Rules in plain words, in ASCII: "When you touch a red thing, it dies and you score a point." */
#ifndef RULES_WORDS_H
#define RULES_WORDS_H

#include "rules/rule.h"

/* What to call the things of each colour, by kind; entry 0 is not used. */
typedef struct {
    const char *one[ARENA_KINDS];  /* "a red thing", "an imp" */
    const char *many[ARENA_KINDS]; /* "red things", "imps" */
} words_nouns;

extern const words_nouns words_colours;

/* One sentence a line. Rules with the same condition share a sentence. */
void words_write(scribe *out, const arena_rules *rules, const words_nouns *nouns);

#endif
