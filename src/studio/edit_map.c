/* Changes to the mission graph: rooms, links, gates and keys. */
#include "studio/edit.h"

static const char *const END_KEYS[] = {"from", "to"}, *const PASSAGE_KEYS[] = {"from_passage", "to_passage"};

static const char *owner_id(const Edit *edit, int room) {
    return room_id(edit->game->blueprint, room_owner(edit->game->blueprint, room));
}

static json_t *join(const Edit *edit, const char *from, const char *to) {
    json_t *link = edit_add(edit, LIST_LINKS, pool_printf(edit->request->memory, "%.70s--%.70s", from, to));
    edit_set(link, "from", from);
    edit_set(link, "to", to);
    return link;
}

static void touch_link(const Edit *edit, int link) {
    for (int end = 0; end < 2; end++)
        edit->touched[edit->game->blueprint->links[link].rooms[end]] = true;
}

bool edit_add_room(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    int index = edit_find(edit, LIST_ROOMS, "room");
    if (index == NONE)
        return false;
    const Room *neighbour = &blueprint->rooms[index];
    /* An id without a digit would be its name. */
    json_t *room = edit_add(edit, LIST_ROOMS, "added-1");
    edit_set(room, "region", blueprint->regions[neighbour->region].entry.id);
    if (neighbour->dungeon != NONE)
        edit_set(room, "dungeon", blueprint->dungeons[neighbour->dungeon].entry.id);
    join(edit, owner_id(edit, index), message_text(room, "id"));
    json_t *person = edit_add(edit, LIST_ACTORS, "local");
    edit_set(person, "kind", "neighbour");
    edit_set(person, "in", message_text(room, "id"));
    edit->touched[index] = true;
    json_object_set(edit->request->answer, "added", json_object_get(room, "id"));
    return true;
}

/* An empty `heir` leaves the key open. */
static void hand_over(const Edit *edit, ListKind list, const char *key, const char *id, const char *heir) {
    json_t *parts = edit_list(edit, list);
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (g_str_equal(message_text(json_array_get(parts, i), key), id))
            edit_set(json_array_get(parts, i), key, heir);
}

static void merge_links(const Edit *edit, int room, int heir) {
    const Blueprint *blueprint = edit->game->blueprint;
    for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
        const Link *old = room_link(blueprint, room, i);
        json_t *link = edit_part(edit, LIST_LINKS, old->entry.id);
        int end = link_end(old, room), other = old->rooms[!end];
        edit->touched[other] = true;
        if (link && link_is_within_room(blueprint, old) && room_owner(blueprint, room) == room)
            edit_remove(edit, LIST_LINKS, old->entry.id);
        if (!edit_part(edit, LIST_LINKS, old->entry.id))
            continue;
        edit_set(link, END_KEYS[end], room_id(blueprint, heir));
        json_object_del(link, PASSAGE_KEYS[end]);
        json_object_del(link, "way");
        json_object_del(link, "offset");
        if (g_str_equal(message_text(link, "from"), message_text(link, "to")) ||
            room_link_to(blueprint, heir, other) != NONE)
            edit_remove(edit, LIST_LINKS, old->entry.id);
    }
}

static void merge_room(const Edit *edit, int room, int heir) {
    const Blueprint *blueprint = edit->game->blueprint;
    const char *id = room_id(blueprint, room), *heir_id = room_id(blueprint, heir);
    int challenge = blueprint->rooms[room].challenge;
    if (challenge != NONE && blueprint->challenges[challenge].link != NONE)
        edit_remove(edit, LIST_CHALLENGES, blueprint->challenges[challenge].entry.id);
    for (const Actor *actor = blueprint->actors; actor < blueprint->actors + blueprint->actor_count; actor++)
        if (actor->room == room && ACTOR_TRAITS[actor->kind].about != LIST_SIDE_QUESTS &&
            actor->kind != ACTOR_TASK && actor->kind != ACTOR_TUNNEL)
            edit_remove(edit, LIST_ACTORS, actor->entry.id);
    merge_links(edit, room, heir);
    hand_over(edit, LIST_KEYS, "in", id, heir_id);
    hand_over(edit, LIST_KEYS, "passage", id, "");
    hand_over(edit, LIST_CHALLENGES, "clue_in", id, "");
    hand_over(edit, LIST_ACTORS, "in", id, "");
    hand_over(edit, LIST_BEATS, "in", id, "");
    hand_over(edit, LIST_ROOMS, "outside", id, "");
    edit_remove(edit, LIST_ROOMS, id);
}

/* The room from which it is first entered takes over its other links and its keys, so that nothing is cut
 * off. Those of its people whom the quest needs move, and the rest go with it. */
bool edit_remove_room(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    int room = edit_find(edit, LIST_ROOMS, "room");
    if (room == NONE || !edit_may_change(edit, room))
        return false;
    int dungeon = blueprint->rooms[room].dungeon, owner = room_owner(blueprint, room);
    if (room == blueprint->start || room == blueprint->goal)
        return error_set(edit->error, "\"%s\" is where the game %s, so it has to stay",
                         room_id(blueprint, room), room == blueprint->start ? "begins" : "ends");
    if (dungeon != NONE && blueprint->dungeons[dungeon].entrance == room)
        return error_set(edit->error, "\"%s\" is its dungeon's entrance, so it has to stay",
                         room_id(blueprint, room));
    int heir = room;
    while (heir != blueprint->start && room_owner(blueprint, heir) == owner)
        heir = link_other_room(&blueprint->links[edit->game->progression->rooms[heir].entered_by], heir);
    heir = owner == room ? room_owner(blueprint, heir) : owner;
    for (int each = 0; each < blueprint->room_count; each++)
        if (each == room || blueprint->rooms[each].part_of == room)
            merge_room(edit, each, heir);
    edit->touched[heir] = true;
    return true;
}

bool edit_add_link(const Edit *edit) {
    int from = edit_find(edit, LIST_ROOMS, "room"), to = edit_find(edit, LIST_ROOMS, "to");
    if (from == NONE || to == NONE)
        return false;
    const Blueprint *blueprint = edit->game->blueprint;
    int old = room_link_to(blueprint, from, to);
    if ((old != NONE && edit_part(edit, LIST_LINKS, blueprint->links[old].entry.id)) ||
        room_owner(blueprint, from) == room_owner(blueprint, to))
        return error_set(edit->error, "\"%s\" and \"%s\" are joined already", room_id(blueprint, from),
                         room_id(blueprint, to));
    join(edit, owner_id(edit, from), owner_id(edit, to));
    edit->touched[from] = edit->touched[to] = true;
    return true;
}

/* The order's link, or NULL with an error. `index` is NONE for one that an earlier order has added. */
static json_t *find_link(const Edit *edit, int *index) {
    const char *id = message_text(edit->order, "link");
    json_t *link = edit_part(edit, LIST_LINKS, id);
    *index = blueprint_find(edit->game->blueprint, LIST_LINKS, id);
    if (!link)
        error_format(edit->error, "there is no link \"%s\"", id);
    else if (*index != NONE)
        touch_link(edit, *index);
    return link;
}

bool edit_remove_link(const Edit *edit) {
    int index = NONE;
    if (!find_link(edit, &index))
        return false;
    edit_remove(edit, LIST_LINKS, message_text(edit->order, "link"));
    return true;
}

/* The link gets a gate for the order's "key", or for a new one with "new_key", or else is left open. The gate
 * takes the place of any other lock. */
bool edit_gate(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    int index = NONE;
    json_t *link = find_link(edit, &index);
    bool is_named = *message_text(edit->order, "key");
    int key = is_named ? edit_find(edit, LIST_KEYS, "key") : NONE;
    if (!link || (is_named && key == NONE))
        return false;
    const char *needs = key != NONE ? key_kind(&blueprint->keys[key])
                        : json_is_true(json_object_get(edit->order, "new_key"))
                            ? message_text(edit_add(edit, LIST_KEYS, "key"), "id")
                            : "";
    edit_set(link, "needs", needs);
    json_object_del(link, "shortcut");
    json_object_del(link, "while");
    if (index == NONE)
        return true;
    if (blueprint->links[index].challenge != NONE) {
        const Challenge *challenge = &blueprint->challenges[blueprint->links[index].challenge];
        edit_remove(edit, LIST_CHALLENGES, challenge->entry.id);
        edit->redrawn[challenge->room] = challenge->needs->floor;
    }
    for (int i = NONE; !*needs && (i = actors_next(blueprint, ACTOR_GATE_HINT, index, i)) != NONE;)
        edit_remove(edit, LIST_ACTORS, blueprint->actors[i].entry.id);
    return true;
}

/* Its challenge goes with it. */
bool edit_move_key(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    int index = edit_find(edit, LIST_KEYS, "key"), room = edit_find(edit, LIST_ROOMS, "room");
    if (index == NONE || room == NONE)
        return false;
    const Key *old = &blueprint->keys[index];
    const Challenge *challenge = &blueprint->challenges[old->challenge];
    json_t *key = edit_part(edit, LIST_KEYS, old->entry.id),
           *holder = edit_part(edit, LIST_CHALLENGES, challenge->entry.id);
    edit_set(key, "in", owner_id(edit, room));
    json_object_del(key, "passage");
    json_object_del(holder, "board");
    json_object_del(holder, "clue_in");
    json_object_del(holder, "weakness");
    edit->redrawn[old->room] = challenge->needs->floor;
    edit->touched[old->room] = edit->touched[room] = true;
    return true;
}
