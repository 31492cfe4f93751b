/* Changes to what a room is. */
#include "studio/edit.h"

static json_t *room_part(const Edit *edit, int room) {
    return edit_part(edit, LIST_ROOMS, room_id(edit->game->blueprint, room));
}

/* The order's room, if it may change. */
static int find_unlocked(const Edit *edit) {
    int room = edit_find(edit, LIST_ROOMS, "room");
    return room != NONE && edit_may_change(edit, room) ? room : NONE;
}

bool edit_lock(const Edit *edit) {
    int room = edit_find(edit, LIST_ROOMS, "room");
    if (room != NONE)
        json_object_set_new(room_part(edit, room), "locked",
                            json_boolean(json_is_true(json_object_get(edit->order, "locked"))));
    return room != NONE;
}

/* Rerolls every room that is not locked. */
bool edit_shuffle(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    for (int room = 0; room < blueprint->room_count; room++) {
        edit->redrawn[room] = !blueprint->rooms[room].locked;
        if (edit->redrawn[room])
            json_object_set_new(room_part(edit, room), "roll",
                                json_integer(blueprint->rooms[room].entry.roll + 1));
    }
    return true;
}

bool edit_room_name(const Edit *edit) {
    int room = edit_find(edit, LIST_ROOMS, "room");
    if (room != NONE)
        edit_set(room_part(edit, room), "name", message_text(edit->order, "text"));
    return room != NONE;
}

bool edit_room_kind(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    int room = find_unlocked(edit);
    if (room == NONE)
        return false;
    const char *kind = message_text(edit->order, "kind");
    edit_set(room_part(edit, room), "kind", kind);
    edit->redrawn[room] = true;
    for (const Actor *actor = blueprint->actors; actor < blueprint->actors + blueprint->actor_count; actor++)
        if (actor->room == room && (actor->kind == ACTOR_SHOPKEEPER || actor->kind == ACTOR_INNKEEPER))
            edit_remove(edit, LIST_ACTORS, actor->entry.id);
    if (g_str_equal(kind, "shop") || g_str_equal(kind, "inn")) {
        const char *job = pool_printf(edit->request->memory, "%skeeper", kind);
        json_t *keeper = edit_add(edit, LIST_ACTORS, job);
        edit_set(keeper, "kind", job);
        edit_set(keeper, "in", room_id(blueprint, room));
    }
    return true;
}

/* An empty kind takes a challenge away, and leaves its key in a chest. */
bool edit_challenge(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    int room = find_unlocked(edit);
    if (room == NONE)
        return false;
    int index = blueprint->rooms[room].challenge;
    const Challenge *old = index == NONE ? NULL : &blueprint->challenges[index];
    const char *kind = message_text(edit->order, "kind");
    if (old && (challenge_is_last(old) || old->needs->boss))
        return error_set(edit->error, "the battle in \"%s\" has to stay", room_id(blueprint, room));
    if (*kind && !old && blueprint->rooms[room].link_count == 1 && room != blueprint->start)
        return error_set(edit->error,
                         "a challenge guards a key or a way onward, and \"%s\" is a dead end; move a key "
                         "here, or add a room beyond it",
                         room_id(blueprint, room));
    if (old)
        edit_remove(edit, LIST_CHALLENGES, old->entry.id);
    edit->redrawn[room] = old && old->needs->floor;
    edit->touched[room] = true;
    if (!*kind && (!old || old->key == NONE))
        return true;
    json_t *challenge = edit_add(
        edit, LIST_CHALLENGES,
        old ? old->entry.id : pool_printf(edit->request->memory, "%s-challenge", room_id(blueprint, room)));
    edit_set(challenge, "kind", *kind ? kind : "chest");
    if (old && old->key != NONE)
        edit_set(challenge, "key", blueprint->keys[old->key].entry.id);
    else
        edit_set(challenge, "in", room_id(blueprint, room_owner(blueprint, room)));
    if (old && old->link != NONE)
        edit_set(challenge, "link", blueprint->links[old->link].entry.id);
    return true;
}

bool edit_level(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    int room = find_unlocked(edit);
    if (room == NONE)
        return false;
    if (!room_has_board(blueprint, room))
        return error_set(edit->error, "\"%s\" has no puzzle", room_id(blueprint, room));
    json_t *challenge =
        edit_part(edit, LIST_CHALLENGES, blueprint->challenges[blueprint->rooms[room].challenge].entry.id);
    json_object_set(challenge, "level", json_object_get(edit->order, "level"));
    json_object_del(challenge, "board");
    return true;
}

/* The puzzles of rooms that are not locked get their levels anew. The map stays. */
bool edit_difficulty(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    edit_set(json_object_get(edit->root, "settings"), "difficulty", message_text(edit->order, "difficulty"));
    for (const Challenge *old = blueprint->challenges;
         old < blueprint->challenges + blueprint->challenge_count; old++)
        if (old->needs->board && !blueprint->rooms[old->room].locked) {
            json_object_del(edit_part(edit, LIST_CHALLENGES, old->entry.id), "level");
            json_object_del(edit_part(edit, LIST_CHALLENGES, old->entry.id), "board");
        }
    return true;
}

/* The order's "answers" has one on each line. */
bool edit_riddle(const Edit *edit) {
    int index = edit_find(edit, LIST_CHALLENGES, "challenge");
    if (index == NONE)
        return false;
    json_t *challenge = edit_part(edit, LIST_CHALLENGES, edit->game->blueprint->challenges[index].entry.id);
    edit_set(challenge, "riddle", message_text(edit->order, "question"));
    edit_set_lines(challenge, "answers", message_text(edit->order, "answers"));
    return true;
}

bool edit_add_person(const Edit *edit) {
    int room = edit_find(edit, LIST_ROOMS, "room");
    if (room == NONE)
        return false;
    json_t *person = edit_add(edit, LIST_ACTORS, "local");
    edit_set(person, "kind", "neighbour");
    edit_set(person, "in", room_id(edit->game->blueprint, room));
    return true;
}

/* A side quest cannot do without any of its people, so it goes too. */
bool edit_remove_person(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    int index = edit_find(edit, LIST_ACTORS, "person");
    if (index == NONE)
        return false;
    const Actor *actor = &blueprint->actors[index];
    if (ACTOR_TRAITS[actor->kind].about == LIST_SIDE_QUESTS)
        edit_remove(edit, LIST_SIDE_QUESTS, blueprint->side_quests[actor->about].entry.id);
    edit_remove(edit, LIST_ACTORS, actor->entry.id);
    return true;
}

/* A taught game guards a key of the quest that no boss does: the one in the order's "room", or with no room
 * the first that has no trial. */
bool edit_trial(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    const char *rules = message_text(edit->order, "rules"), *room = message_text(edit->order, "room");
    if (!*rules)
        return error_set(edit->error, "the arena has learned no rules yet");
    for (int i = 0; i < edit->game->progression->key_count; i++) {
        const Key *key = &blueprint->keys[edit->game->progression->keys[i]];
        const Challenge *old = &blueprint->challenges[key->challenge];
        bool is_wanted = *room ? g_str_equal(room, room_id(blueprint, old->room)) : !old->rules;
        if (!is_wanted || old->needs->boss || blueprint->rooms[old->room].locked)
            continue;
        edit_remove(edit, LIST_CHALLENGES, old->entry.id);
        json_t *trial = edit_add(edit, LIST_CHALLENGES, old->entry.id);
        edit_set(trial, "key", key->entry.id);
        edit_set_lines(trial, "rules", rules);
        edit->redrawn[old->room] = old->needs->floor;
        edit->touched[old->room] = true;
        json_object_set_new(edit->request->answer, "added", json_string(room_id(blueprint, old->room)));
        return true;
    }
    return error_set(edit->error,
                     "a trial needs a room that is not locked, with a key that no boss guards; a gate "
                     "with a new key makes one");
}
