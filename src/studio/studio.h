/* What the studio page asks of the library. A request and its answer are each a set of files. "message.json"
 * says what is asked, or what came of it, and the other files are pictures, ROMs and the like. web/studio/
 * messages.ts has the type of every message.
 *
 *     {"ask": "make", "blueprint": "...", "edit": {"action": "reroll", "id": "town-2"}}
 *
 * A request about a blueprint holds all that it needs, so the page may end a worker at any time and ask a new
 * one. A Studio remembers its last game, to save time, its packs, and the project or ROM that was last
 * opened. An answer with "error" is a refusal. */
#ifndef STUDIO_STUDIO_H
#define STUDIO_STUDIO_H

#include "base/files.h"

#define STUDIO_MESSAGE "message.json"

typedef struct Studio Studio;

Studio *studio_new(void);
void studio_free(Studio *studio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Studio, studio_free)

cw_files *studio_answer(Studio *studio, const cw_files *given);

#endif
