/* The generator's messages name parts by id, as in `room "town-3": ...` and `the key key-1`. A player of the
 * studio knows them by their names and their places on the map. */
#include "studio/view.h"

#include "generate/output/output.h"

typedef struct {
    const Game *game; /* which has the names */
    const Blueprint *blueprint;
    json_t *rooms, *links;
} Explainer;

static void name_room(const Explainer *explainer, int index, GString *text) {
    const Room *room = &explainer->blueprint->rooms[index];
    json_array_append_new(explainer->rooms, json_string(room->entry.id));
    g_string_append_printf(text, "the %s", room->name ? room->name : "room");
}

static bool name_part(const Explainer *explainer, ListKind list, int index, GString *text) {
    const Blueprint *blueprint = explainer->blueprint;
    const Cast *cast = explainer->game->cast;
    int built = blueprint_find(explainer->game->blueprint, list, blueprint_entry(blueprint, list, index)->id);
    switch (list) {
    case LIST_ROOMS:
        name_room(explainer, index, text);
        return true;
    case LIST_LINKS:
        json_array_append_new(explainer->links, json_string(blueprint->links[index].entry.id));
        g_string_append(text, "the way from ");
        name_room(explainer, blueprint->links[index].rooms[0], text);
        g_string_append(text, " to ");
        name_room(explainer, blueprint->links[index].rooms[1], text);
        return true;
    case LIST_KEYS:
        g_string_append_printf(text, "the %s", built == NONE ? "new key" : cast->keys[built].item->name);
        return true;
    case LIST_CHALLENGES:
        g_string_append(text, "the challenge");
        if (blueprint->challenges[index].room != NONE) {
            g_string_append(text, " in ");
            name_room(explainer, blueprint->challenges[index].room, text);
        }
        return true;
    case LIST_ACTORS:
        if (built == NONE || !cast->actors[built].who) {
            const char *prop = ACTOR_TRAITS[blueprint->actors[index].kind].prop;
            g_string_append_printf(text, "a %s", prop ? prop : "character");
            return true;
        }
        g_string_append(text, cast->actors[built].who->name);
        json_array_append_new(
            explainer->rooms,
            json_string(room_id(explainer->game->blueprint, explainer->game->blueprint->actors[built].room)));
        return true;
    case LIST_BEATS:
        g_string_append(text, "a story scene");
        return true;
    default:
        return false;
    }
}

static gboolean replace_id(const GMatchInfo *match, GString *text, void *data) {
    const Explainer *explainer = data;
    const Blueprint *blueprint = explainer->blueprint;
    g_autofree char *whole = g_match_info_fetch(match, 0), *id = g_match_info_fetch(match, 1);
    for (int key = 0; key < blueprint->key_count; key++)
        if (g_str_equal(key_kind(&blueprint->keys[key]), id))
            return !name_part(explainer, LIST_KEYS, key, text);
    for (ListKind list = 0; list < LIST_COUNT; list++) {
        int index = blueprint_find(blueprint, list, id);
        if (index != NONE && name_part(explainer, list, index, text))
            return FALSE;
    }
    g_string_append(text, whole);
    return FALSE;
}

json_t *view_explain(const Game *game, const Blueprint *blueprint, const char *message) {
    Explainer explainer = {game, blueprint, json_array(), json_array()};
    g_autoptr(GRegex) id = g_regex_new("(?|(?:\\b(?:room|link|key|challenge|actor|beat) )?\"([^\"]+)\"|the "
                                       "key ([^\\s,;:]+)|(\\S+)(?= \\(in \"))",
                                       0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_autofree char *text = g_regex_replace_eval(id, valid, -1, 0, 0, replace_id, &explainer, NULL);
    return json_pack("{so so so}", "message", message_reworded(text), "rooms", explainer.rooms, "links",
                     explainer.links);
}

json_t *view_proof(const Game *game) {
    const Proof *proof = game->proof;
    json_t *rooms = json_array();
    for (int i = 0; i < proof->fault_count; i++) {
        int room = view_room_of(game, proof->faults[i].place.scene);
        if (room != NONE)
            json_array_append_new(rooms, json_string(room_id(game->blueprint, room)));
    }
    return json_pack("{ss ss so s[] sf}", "verdict", proof_verdict_name(proof->verdict), "message",
                     cw_game_proof_summary(game), "rooms", rooms, "links", "seconds",
                     proof->solution ? output_seconds(proof->solution->frames) : 0.0);
}
