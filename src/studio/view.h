/* A game as the page shows it. */
#ifndef STUDIO_VIEW_H
#define STUDIO_VIEW_H

#include "generate/generator.h"
#include "studio/request.h"

/* The map with its pictures, the quest's order, the cast and their lines. */
json_t *view_game(const Request *request, const Game *game);
/* What can be chosen: plots, regions, mechanics and looks. */
json_t *view_choices(const Request *request, const Library *library);

/* What bars a link, other than a gate; or NULL. */
const char *view_link_note(const Link *link);

/* view_draft.c: changes the view of a game to show a draft with the same rooms, and returns the fault, whose
 * cause is `message`. */
json_t *view_draft(const Game *game, const Blueprint *draft, const char *message, json_t *view);

/* explain.c: a fault or a warning with names in place of ids, and the rooms and links that it is about.
 * `blueprint` is the game's, or a draft. */
json_t *view_explain(const Game *game, const Blueprint *blueprint, const char *message);
/* changes.c: adds a remark for each thing that an order has done beyond what it asked for. */
void view_changes(const Game *before, const Game *after, const json_t *order, json_t *remarks);
bool changes_spare_locked_rooms(const Blueprint *before, const Blueprint *after, cw_error *error);
/* explain.c: the verdict, and each fault with its room. */
json_t *view_proof(const Game *game);

/* The room that a scene, or its twin under the blight, shows; or NONE. */
int view_room_of(const Game *game, const GbsScene *scene);

#endif
