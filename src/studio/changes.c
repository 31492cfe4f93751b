/* What an edit has really done, found by comparing the games before and after it. */
#include "studio/view.h"

G_GNUC_PRINTF(3, 4) static void remark(json_t *remarks, const char *room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(remarks, json_pack("{so s[s*] s[]}", "message", json_vsprintf(format, arguments),
                                             "rooms", room, "links"));
    va_end(arguments);
}

static const char *challenge_in(const Blueprint *blueprint, const Room *room) {
    return room->challenge == NONE ? NULL : blueprint->challenges[room->challenge].kind;
}

static const char *board_in(const Blueprint *blueprint, const Room *room) {
    return room->challenge == NONE ? NULL : blueprint->challenges[room->challenge].board;
}

static bool looks_different(const Blueprint *before, const Room *old, const Blueprint *after,
                            const Room *room) {
    return g_strcmp0(old->template, room->template) != 0 ||
           g_strcmp0(board_in(before, old), board_in(after, room)) != 0;
}

static const Room *same_room(const Blueprint *blueprint, const Room *other) {
    int index = blueprint_find(blueprint, LIST_ROOMS, other->entry.id);
    return index == NONE ? NULL : &blueprint->rooms[index];
}

static void compare_rooms(const Blueprint *before, const Blueprint *after, const json_t *order,
                          json_t *remarks) {
    const char *action = message_text(order, "action");
    for (const Room *room = after->rooms; room < after->rooms + after->room_count; room++) {
        const Room *old = same_room(before, room);
        const char *id = room->entry.id, *kind = old ? challenge_in(before, old) : NULL;
        bool is_subject =
            g_str_equal(id, message_text(order, "room")) || g_str_equal(id, message_text(order, "id"));
        if (!old && room->part_of != NONE)
            remark(remarks, id, "The %s had no space for all that, so the %s was added beside it",
                   after->rooms[room->part_of].name, room->name);
        if (!old)
            continue;
        if (!g_str_equal(old->name, room->name) && !g_str_equal(action, "room-name"))
            remark(remarks, id, "The %s is now the %s", old->name, room->name);
        if (kind && g_strcmp0(kind, challenge_in(after, room)) != 0 && !g_str_equal(action, "challenge"))
            remark(remarks, id, "The %s has lost its challenge (%s)", room->name, kind);
        else if (!is_subject && !*message_text(order, "id") && looks_different(before, old, after, room))
            remark(remarks, id, "The %s was made anew, to fit", room->name);
    }
}

static void compare_keys(const Game *before, const Game *after, const json_t *order, json_t *remarks) {
    const Blueprint *old = before->blueprint, *now = after->blueprint;
    for (int key = 0; key < now->key_count; key++) {
        const char *id = now->keys[key].entry.id, *name = after->cast->keys[key].item->name;
        const Room *room = &now->rooms[now->keys[key].room];
        int was = blueprint_find(old, LIST_KEYS, id);
        if (was == NONE)
            remark(remarks, room->entry.id, "The new key is the %s. It is in the %s", name, room->name);
        else if (!g_str_equal(room_id(old, old->keys[was].room), room->entry.id) &&
                 !g_str_equal(id, message_text(order, "key")))
            remark(remarks, room->entry.id, "The %s has moved to the %s", name, room->name);
    }
    for (int i = 0; i < before->progression->key_count; i++) {
        int key = blueprint_find(now, LIST_KEYS, old->keys[before->progression->keys[i]].entry.id), place = 0;
        while (place < after->progression->key_count && after->progression->keys[place] != key)
            place++;
        if (key != NONE && place == after->progression->key_count)
            remark(remarks, room_id(now, now->keys[key].room), "The %s is no longer needed to win",
                   after->cast->keys[key].item->name);
    }
}

static void compare_gates(const Game *before, const Blueprint *after, const json_t *order, json_t *remarks) {
    const Blueprint *old = before->blueprint;
    for (const Link *link = old->links; link < old->links + old->link_count; link++)
        if (link->needs != NONE && blueprint_find(after, LIST_LINKS, link->entry.id) == NONE &&
            !g_str_equal(link->entry.id, message_text(order, "link")))
            remark(remarks, NULL, "A gate that needed the %s has gone",
                   before->cast->keys[link->needs].item->name);
}

static void compare_people(const Game *before, const Blueprint *after, const json_t *order, json_t *remarks) {
    const Blueprint *old = before->blueprint;
    for (int i = 0; i < old->actor_count; i++) {
        const char *id = old->actors[i].entry.id;
        const StoryThing *who = before->cast->actors[i].who;
        if (who && who->proper && blueprint_find(after, LIST_ACTORS, id) == NONE &&
            !g_str_equal(id, message_text(order, "person")))
            remark(remarks, NULL, "%s has left the game", who->name);
    }
}

void view_changes(const Game *before, const Game *after, const json_t *order, json_t *remarks) {
    compare_rooms(before->blueprint, after->blueprint, order, remarks);
    compare_keys(before, after, order, remarks);
    compare_gates(before, after->blueprint, order, remarks);
    compare_people(before, after->blueprint, order, remarks);
}

bool changes_spare_locked_rooms(const Blueprint *before, const Blueprint *after, cw_error *error) {
    for (const Room *old = before->rooms; old < before->rooms + before->room_count; old++) {
        const Room *room = same_room(after, old);
        if (old->locked && room && looks_different(before, old, after, room))
            return error_set(error, "that would change \"%s\", which is locked; unlock it first",
                             old->entry.id);
    }
    return true;
}
