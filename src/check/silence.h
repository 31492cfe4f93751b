/* Which findings the maker does not want: by the options, or by a line in the editor's notes, such as
 *
 *     cartwright-ignore: unreachable-scene, text-overflow
 *
 * The notes of a project, a scene, an actor or a trigger count for all that is in it. */
#ifndef CHECK_SILENCE_H
#define CHECK_SILENCE_H

#include "gbs/model/walk.h"

/* `ignored` ends with NULL, or is NULL. Each entry may hold several codes, with commas between. */
bool silence_validate(const char *const *ignored, cw_error *error);
bool silence_covers(const GbsProject *project, const char *const *ignored, const char *code,
                    const GbsPlace *place);

#endif
