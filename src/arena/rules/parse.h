/* Reads rule text, as docs/arena-files.md describes it. Letter case, spacing and the order of participants
 * are free, `agent` means `player`, and `#` starts a comment. */
#ifndef ARENA_RULES_PARSE_H
#define ARENA_RULES_PARSE_H

#include "arena/rules/rule.h"

#define PARSE_VERSION 1
#define PARSE_MAX_BYTES ((size_t)1 << 20)

typedef struct {
    int line;
    char message[240];
} ParseFault;

/* `rules` changes only on success. */
bool parse_ruleset(const char *text, size_t size, ArenaRules *rules, ParseFault *fault);

/* The index in a NULL-terminated list of a word in any case, or -1 with a fault that suggests the nearest.
 * `wanted` is such as "a colour". */
int parse_choice(const char *word, const char *const *choices, const char *wanted, ParseFault *fault);
/* The same for a participant, which gives its kind. */
int parse_kind(const char *word, bool may_be_player, ParseFault *fault);
bool parse_same_word(const char *word, const char *lower_case);

/* Sets the message, and is false. */
bool parse_fail(ParseFault *fault, const char *message);

#endif
