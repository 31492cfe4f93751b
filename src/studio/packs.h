/* The packs of the Make tab. The page keeps each under a name that comes from its contents, and a blueprint
 * gives that name as a relative path. So a blueprint and its packs, side by side, also serve the command
 * line.
 *
 * An answer that brings packs has their files as NAME/PATH. One that lacks a pack says "missingPack", and the
 * page then sends those files with "add-pack" and asks again. */
#ifndef STUDIO_PACKS_H
#define STUDIO_PACKS_H

#include "blueprint/blueprint.h"
#include "studio/request.h"

/* Points the blueprint at the packs that the studio has been given. Fails if it names another. */
bool packs_locate(const Request *request, Blueprint *blueprint);
/* The generator records whole paths, which mean nothing to the next worker. */
void packs_shorten_paths(Blueprint *blueprint);
/* Answers with a pack, and the blueprint of a small game in that art alone. The pack is the files whose paths
 * begin with `folder`. */
void packs_offer_game(const Request *request, const cw_files *files, const char *folder);

#endif
