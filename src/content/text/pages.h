/* Fits prose into text boxes. Everything is UTF-8, and lives in the pool. */
#ifndef CONTENT_TEXT_PAGES_H
#define CONTENT_TEXT_PAGES_H

#include "base/pool.h"

#include <stdbool.h>

enum { PAGE_LINES = 3, PAGE_COLUMNS = 18, PAGE_COLUMNS_WITH_AVATAR = 15, PAGE_CHARACTERS = 52 };

/* What the game's font can show of `text`: the letters of gbs/build/letters.h, with the nearest spelling of
 * other characters, or nothing for them. Spaces are single, and there are none at the ends. */
char *pages_printable(Pool *memory, const char *text);

/* The same for a user's words, in which '|' must not end the page nor "$5$" print a variable. */
char *pages_inert(Pool *memory, const char *text);

/* Whether pages_printable drops or respells a letter of `text`. */
bool pages_lose_letters(const char *text);

/* These work in place, on printable text: the first gives one capital letter, the second one to each
 * sentence. */
void pages_raise_initial(char *text);
void pages_capitalise(char *text);

/* Lines of at most `columns` characters; a NULL ends the list. A longer word is cut into pieces. */
char **pages_wrap(Pool *memory, const char *text, int columns);

/* Pages with line breaks; a NULL ends the list, and there is at least one. A page ends at each '|', and
 * elsewhere at the end of a sentence if it can. Unless there is no other way, it does not end between two
 * capitalised words, inside one of `names` or after "Name:", and is never a single word of a longer sentence.
 * `names` ends with NULL, or is NULL. */
const char *const *pages_make(Pool *memory, const char *text, bool avatar, const char *const *names);

#endif
