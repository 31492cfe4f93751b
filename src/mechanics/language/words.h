/* One line of a mechanic's file, taken word by word. Everything that fails leaves a message with the place.
 */
#ifndef MECHANICS_LANGUAGE_WORDS_H
#define MECHANICS_LANGUAGE_WORDS_H

#include "mechanics/language/mechanic.h"

typedef struct {
    Pool *memory;
    Mechanic *mechanic;
    cw_error *error;
    int number;
    char **words; /* in lower case, up to a NULL; a comma is a word */
} Line;

/* The words of a text, up to any comment. */
char **line_split(Pool *memory, const char *text);

/* Always false. */
G_GNUC_PRINTF(2, 3) bool line_fault(const Line *line, const char *format, ...);
/* Says that `wanted` should come next. Always false. */
bool line_lacks(const Line *line, const char *wanted);

/* Takes the words of a phrase if they come next. */
bool line_takes(Line *line, const char *phrase);
bool line_expects(Line *line, const char *phrase);
/* The index of the phrase that comes next, from a list that ends with NULL; or -1, which is a fault. */
int line_choice(Line *line, const char *const *phrases);
bool line_number(Line *line, int least, int most, int *number);
/* A name of things whose Sort has its bit in `sorts`. `wanted` says what those are. */
bool line_noun(Line *line, unsigned sorts, const char *wanted, Noun *noun);
/* The same, but neither "anything" nor "loose". */
bool line_thing(Line *line, unsigned sorts, const char *wanted, Noun *noun);
bool line_ends(const Line *line);

enum {
    HEROES = 1 << SORT_HERO,
    PIECES = 1 << SORT_PIECE,
    TERRAINS = 1 << SORT_TERRAIN,
    SHOTS = 1 << SORT_SHOT
};

/* parse_rule.c: what follows "when". */
bool line_rule(Line *line, MechanicRule *rule);

#endif
