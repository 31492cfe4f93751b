/* Making a 1.2 project survive the migration that GB Studio 4 gives it on opening.
 *
 * A 1.x call runs its own copy of the custom event, and a later version runs the definition. So a call with
 * an empty copy does nothing in 1.x, and can mend what the migration breaks. */
#ifndef GBS_BUILD_MIGRATION_H
#define GBS_BUILD_MIGRATION_H

#include "gbs/model/model.h"

/* Adds such calls, which attach again the button scripts that a scene is sure to inherit, and keep still
 * actors on their frame. Call it once, when the scripts are finished. */
void gbs_prepare_for_migration(GbsProject *project);

/* Whether a custom event is one that gbs_prepare_for_migration added. NULL is not. */
bool gbs_is_migration_aid(const GbsCustomEvent *custom_event);

#endif
