/* Rules in plain words, in ASCII: "When you touch a red thing, it dies and you score a point." */
#ifndef ARENA_RULES_WORDS_H
#define ARENA_RULES_WORDS_H

#include "arena/rules/rule.h"

/* What to call the things of each colour, by kind; entry 0 is not used. */
typedef struct {
    const char *one[ARENA_KINDS];  /* "a red thing", "an imp" */
    const char *many[ARENA_KINDS]; /* "red things", "imps" */
} WordsNouns;

extern const WordsNouns words_colours;

/* One sentence a line. Rules with the same condition share a sentence. */
void words_write(TextBuffer *out, const ArenaRules *rules, const WordsNouns *nouns);

#endif
