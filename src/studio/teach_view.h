/* A room lesson as the page shows it. */
#ifndef STUDIO_TEACH_VIEW_H
#define STUDIO_TEACH_VIEW_H

#include "blueprint/blueprint.h"
#include "studio/request.h"
#include "teach/screen.h"

/* All that a room can be built of. */
json_t *teach_view_things(const Request *request, const Library *library);
/* The screen, and what has just happened on it. */
json_t *teach_view_room(const Request *request, const Library *library, const RoomLesson *lesson);
/* The rules with their pictures, and the question if there is one. */
json_t *teach_view_learned(const Request *request, const Library *library, const RoomLesson *lesson);

#endif
