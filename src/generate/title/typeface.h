/* Which font a game's title is set in. */
#ifndef GENERATE_TITLE_TYPEFACE_H
#define GENERATE_TITLE_TYPEFACE_H

#include "generate/story/story.h"
#include "generate/title/fonts.h"

/* The seed's font, or the next that has all of the title's characters. `text` is set to the title. If no
 * font has them all, it is what Latin-1 can spell of the title, or failing that the story's own. */
font *typeface_choose(pool *memory, const story_premise *premise, uint64_t seed, const char **text,
                      cw_error *error);

#endif
