/* A project's sprite sheets and songs, each added when it is first asked for. */
#ifndef GENERATE_SCRIPTS_ASSETS_H
#define GENERATE_SCRIPTS_ASSETS_H

#include "content/text/story.h"
#include "gbs/build/build.h"

typedef struct Assets Assets;

/* Adds the font, the frame, the cursor and the emotes at once. */
Assets *assets_new(Pool *memory, const Blueprint *blueprint, const Library *library, GbsProject *project);
const GbsAsset *assets_sprite(Assets *assets, const StoryThing *thing);
const GbsAsset *assets_avatar(Assets *assets, const StoryThing *thing);
/* The first frame of a sheet, if it has been added as an avatar; or NULL. */
const GbsAsset *assets_find_avatar(const Assets *assets, const GbsAsset *sprite);
const GbsAsset *assets_recoloured(Assets *assets, const GbsAsset *sprite, const uint32_t colours[4]);
/* By its id in the blueprint. */
const GbsAsset *assets_song(Assets *assets, const char *id);

#endif
