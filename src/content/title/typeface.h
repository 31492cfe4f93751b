/* Which font a game's title is set in. */
#ifndef CONTENT_TITLE_TYPEFACE_H
#define CONTENT_TITLE_TYPEFACE_H

#include "content/text/story.h"
#include "content/title/fonts.h"

/* The seed's font, or the next that has all of the title's characters. `text` is set to the title. If no
 * font has them all, it is what the game's own font can spell of the title, or failing that the story's own.
 */
Font *typeface_choose(Pool *memory, const StoryPremise *premise, uint64_t seed, const char **text,
                      cw_error *error);

#endif
