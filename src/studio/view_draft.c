/* A draft is a map that has been changed so that no game can be made of it. It is shown with the scenes of
 * the last game that could be made, so that it can be mended or undone. */
#include "studio/view.h"

#include "blueprint/reach.h"

static json_t *find_view(const json_t *views, const char *id) {
    for (size_t i = 0; i < json_array_size(views); i++)
        if (g_str_equal(message_text(json_array_get(views, i), "id"), id))
            return json_array_get(views, i);
    return NULL;
}

static json_t *middle_of(const json_t *room) {
    const json_t *picture = json_object_get(room, "picture");
    return json_pack("[II]",
                     json_integer_value(json_object_get(room, "x")) +
                         json_integer_value(json_object_get(picture, "width")) / 2,
                     json_integer_value(json_object_get(room, "y")) +
                         json_integer_value(json_object_get(picture, "height")) / 2);
}

/* A way that has not been built runs between the middles of its rooms. */
static json_t *draft_link(const Blueprint *draft, const Link *link, const json_t *view) {
    json_t *old = find_view(json_object_get(view, "links"), link->entry.id);
    const char *from = room_id(draft, link->rooms[0]), *to = room_id(draft, link->rooms[1]);
    const json_t *rooms = json_object_get(view, "rooms");
    json_t *shown =
        old ? json_incref(old)
            : json_pack("{ss s[ss] s[oo] sb}", "id", link->entry.id, "rooms", from, to, "points",
                        middle_of(find_view(rooms, from)), middle_of(find_view(rooms, to)), "onRoute", false);
    json_t *at = json_object_get(json_object_get(shown, "gate"), "at"), *gate = NULL;
    if (link->needs != NONE)
        gate = json_pack("{ss sO}", "key", draft->keys[link->needs].entry.id, "at",
                         at ? at : json_array_get(json_object_get(shown, "points"), 0));
    json_object_update_new(shown, json_pack("{so? ss?}", "gate", gate, "note", view_link_note(link)));
    return shown;
}

/* The fault gains the rooms that nobody can reach, the gates that bar them, and where ways have gone. */
static void mark_fault(const Blueprint *draft, const json_t *view, json_t *fault) {
    g_autofree bool *reached = g_new(bool, draft->room_count);
    reach_rooms(draft, REACH_FREELY, reached);
    json_t *cut_off = json_array(), *gaps = json_array(), *links = json_object_get(view, "links");
    for (int room = 0; room < draft->room_count; room++)
        if (!reached[room])
            json_array_append_new(cut_off, json_string(room_id(draft, room)));
    for (const Link *link = draft->links; link < draft->links + draft->link_count; link++)
        if (link->needs != NONE && reached[link->rooms[0]] != reached[link->rooms[1]])
            json_array_append_new(json_object_get(fault, "links"), json_string(link->entry.id));
    for (size_t i = 0; i < json_array_size(links); i++)
        if (blueprint_find(draft, LIST_LINKS, message_text(json_array_get(links, i), "id")) == NONE)
            json_array_append(gaps, json_object_get(json_array_get(links, i), "points"));
    json_object_update_new(fault, json_pack("{so so}", "cutOff", cut_off, "gaps", gaps));
}

json_t *view_draft(const Game *game, const Blueprint *draft, const char *message, json_t *view) {
    json_t *fault = view_explain(game, draft, message), *links = json_array();
    mark_fault(draft, view, fault);
    for (const Link *link = draft->links; link < draft->links + draft->link_count; link++)
        json_array_append_new(links, draft_link(draft, link, view));
    json_object_set_new(view, "links", links);
    for (const Key *key = draft->keys; key < draft->keys + draft->key_count; key++)
        json_object_set_new(find_view(json_object_get(view, "keys"), key->entry.id), "room",
                            json_string(room_id(draft, key->room)));
    return fault;
}
