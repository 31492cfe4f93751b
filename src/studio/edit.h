/* The studio's changes to a game. Each is made to the blueprint in its file's form, where parts refer to each
 * other by id, and the generator then fills in whatever the change left open. */
#ifndef STUDIO_EDIT_H
#define STUDIO_EDIT_H

#include "generate/generator.h"
#include "studio/request.h"

typedef struct {
    const Request *request;
    const json_t *order; /* {"action": ...} */
    const Game *game;    /* as it was */
    json_t *root;        /* its blueprint, which the action changes */
    /* By room of `game`. One that is `touched` keeps its picture and its board if they still fit. */
    bool *touched, *redrawn;
    cw_error *error;
} Edit;

/* The blueprint with a list of orders carried out. With `freely`, the rooms that they touch are drawn anew,
 * unless they are locked. NULL, with the cause, for a change that cannot be made. */
Blueprint *edit_apply(const Request *request, const Game *game, const json_t *orders, bool freely);
/* Whether an order only changes ways, gates and keys. Only such orders may follow each other in a list. */
bool edit_is_of_graph(const json_t *order);

/* The index in `game` of the part that the order names under `key`; or NONE, with an error. */
int edit_find(const Edit *edit, ListKind list, const char *key);
/* These are NULL when there is none. */
json_t *edit_list(const Edit *edit, ListKind list);
json_t *edit_part(const Edit *edit, ListKind list, const char *id);
/* Adds a part with an id like `stem` that is not taken. */
json_t *edit_add(const Edit *edit, ListKind list, const char *stem);
/* Also removes whatever is about it. */
void edit_remove(const Edit *edit, ListKind list, const char *id);
/* An empty text removes the key. */
void edit_set(json_t *part, const char *key, const char *text);
/* For a key that is a list of lines in the file. */
void edit_set_lines(json_t *part, const char *key, const char *text);
/* Fails for a room that is locked. */
bool edit_may_change(const Edit *edit, int room);

/* edit_map.c */
bool edit_add_room(const Edit *edit);
bool edit_remove_room(const Edit *edit);
bool edit_add_link(const Edit *edit);
bool edit_remove_link(const Edit *edit);
bool edit_gate(const Edit *edit);
bool edit_move_key(const Edit *edit);

/* edit_room.c */
bool edit_lock(const Edit *edit);
bool edit_shuffle(const Edit *edit);
bool edit_room_name(const Edit *edit);
bool edit_room_kind(const Edit *edit);
bool edit_challenge(const Edit *edit);
bool edit_level(const Edit *edit);
bool edit_difficulty(const Edit *edit);
bool edit_riddle(const Edit *edit);
bool edit_add_person(const Edit *edit);
bool edit_remove_person(const Edit *edit);
bool edit_trial(const Edit *edit);

#endif
