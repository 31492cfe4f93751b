#include "studio/edit.h"

#include "base/text.h"
#include "blueprint/fields.h"

json_t *edit_list(const Edit *edit, ListKind list) {
    const Field *field = BLUEPRINT_FIELDS;
    while (field->type != FIELD_LIST || field->list != list)
        field++;
    if (!json_object_get(edit->root, field->name))
        json_object_set_new(edit->root, field->name, json_array());
    return json_object_get(edit->root, field->name);
}

json_t *edit_part(const Edit *edit, ListKind list, const char *id) {
    json_t *parts = edit_list(edit, list);
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (g_ascii_strcasecmp(message_text(json_array_get(parts, i), "id"), id) == 0)
            return json_array_get(parts, i);
    return NULL;
}

int edit_find(const Edit *edit, ListKind list, const char *key) {
    const char *id = message_text(edit->order, key);
    int index = blueprint_find(edit->game->blueprint, list, id);
    if (index == NONE)
        error_format(edit->error, "there is no %s \"%s\"", BLUEPRINT_LISTS[list].noun, id);
    return index;
}

json_t *edit_add(const Edit *edit, ListKind list, const char *stem) {
    const char *id = stem;
    for (int number = 2; edit_part(edit, list, id); number++)
        id = pool_printf(edit->request->memory, "%s-%d", stem, number);
    json_t *part = json_pack("{ss}", "id", id);
    json_array_append_new(edit_list(edit, list), part);
    return part;
}

void edit_remove(const Edit *edit, ListKind list, const char *id) {
    const Blueprint *blueprint = edit->game->blueprint;
    int index = blueprint_find(blueprint, list, id);
    json_t *parts = edit_list(edit, list), *part = edit_part(edit, list, id);
    for (size_t i = json_array_size(parts); i-- > 0;)
        if (json_array_get(parts, i) == part)
            json_array_remove(parts, i);
    for (const Actor *actor = blueprint->actors; actor < blueprint->actors + blueprint->actor_count; actor++)
        if (index != NONE && ACTOR_TRAITS[actor->kind].about == (int)list && actor->about == index)
            edit_remove(edit, LIST_ACTORS, actor->entry.id);
    if (list == LIST_LINKS && index != NONE && blueprint->links[index].challenge != NONE)
        edit_remove(edit, LIST_CHALLENGES, blueprint->challenges[blueprint->links[index].challenge].entry.id);
}

void edit_set(json_t *part, const char *key, const char *text) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    if (*trimmed)
        json_object_set_new(part, key, json_string(trimmed));
    else
        json_object_del(part, key);
}

void edit_set_lines(json_t *part, const char *key, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    json_t *list = json_array();
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line))
            json_array_append_new(list, json_string(*line));
    json_object_set_new(part, key, list);
}

bool edit_may_change(const Edit *edit, int room) {
    return !edit->game->blueprint->rooms[room].locked ||
           error_set(edit->error, "\"%s\" is locked; unlock it first", room_id(edit->game->blueprint, room));
}

static json_t *find_lead(const Edit *edit) {
    json_t *lead = json_object_get(json_object_get(edit->root, "cast"), message_text(edit->order, "lead"));
    if (!lead)
        blueprint_refuse_name("lead", message_text(edit->order, "lead"), LEAD_NAMES, edit->error);
    return lead;
}

static bool edit_title(const Edit *edit) {
    edit_set(edit->root, "title", message_text(edit->order, "text"));
    return true;
}

static bool edit_lead_name(const Edit *edit) {
    json_t *lead = find_lead(edit);
    if (!lead)
        return false;
    g_autofree char *old = g_regex_escape_string(message_text(lead, "name"), -1);
    edit_set(lead, "name", message_text(edit->order, "text"));
    /* "Pip Calls the Tune" follows its hero. */
    g_autoptr(GRegex) word = g_regex_new(pool_printf(edit->request->memory, "\\b%s\\b", old), 0, 0, NULL);
    g_autofree char *title = g_regex_replace_literal(word, message_text(edit->root, "title"), -1, 0,
                                                     message_text(lead, "name"), 0, NULL);
    if (*old && *message_text(lead, "name"))
        edit_set(edit->root, "title", title);
    return true;
}

static bool edit_look(const Edit *edit) {
    json_t *lead = find_lead(edit);
    if (!lead)
        return false;
    edit_set(lead, "sprite", message_text(edit->order, "look"));
    json_object_del(lead, "art");
    return true;
}

/* The request's file "picture" is a PNG or a JPEG. */
static bool edit_picture(const Edit *edit) {
    const cw_buffer *picture = cw_files_find(edit->request->given, "picture");
    const char *lead = message_text(edit->order, "lead");
    if (!picture)
        return error_set(edit->error, "no picture was given");
    g_autoptr(Blueprint) drawn = blueprint_copy(edit->game->blueprint);
    if (!cw_blueprint_set_picture(drawn, lead, picture->data, picture->size, edit->error))
        return false;
    g_autoptr(json_t) written = blueprint_to_json(drawn);
    json_object_set(edit->root, "cast", json_object_get(written, "cast"));
    return true;
}

static bool edit_line(const Edit *edit) {
    edit_set(json_object_get(edit->root, "lines"), message_text(edit->order, "id"),
             message_text(edit->order, "text"));
    return true;
}

static void keep_only(json_t *part, const char *const *keys) {
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(part, next, key, value) {
        if (!g_strv_contains(keys, key))
            json_object_del(part, key);
    }
}

/* New settings make a new world, for the same cast and with the user's own words and trials. */
static bool edit_settings(const Edit *edit) {
    const Blueprint *blueprint = edit->game->blueprint;
    for (int room = 0; room < blueprint->room_count; room++)
        if (!edit_may_change(edit, room))
            return false;
    keep_only(edit->root, (const char *[]){"format", "seed", "rolls", "title", "notes", "settings", "plot",
                                           "cast", "lines", NULL});
    keep_only(json_object_get(edit->root, "plot"),
              (const char *[]){"structure", "premise", "motive", "opening", NULL});
    for (int i = 0; i < blueprint->challenge_count; i++)
        if (blueprint->challenges[i].rules)
            edit_set_lines(edit_add(edit, LIST_CHALLENGES, "trial"), "rules", blueprint->challenges[i].rules);
    if (json_is_true(json_object_get(edit->order, "reroll"))) {
        g_autoptr(json_t) next =
            json_pack("{s{si}}", "rolls", ASPECT_NAMES[ASPECT_MAP], blueprint->rolls[ASPECT_MAP] + 1);
        json_object_update_recursive(edit->root, next);
    }
    const char *name = NULL;
    json_t *value = NULL, *settings = json_object_get(edit->root, "settings");
    json_object_foreach(json_object_get(edit->order, "settings"), name, value) {
        if (g_str_equal(name, "plot"))
            json_object_set(json_object_get(edit->root, "plot"), "structure", value);
        else if (json_is_array(value) && json_array_size(value) == 0)
            json_object_del(settings, name);
        else
            json_object_set(settings, name, value);
    }
    return true;
}

typedef struct {
    const char *name;
    bool (*apply)(const Edit *edit);
} Action;

static const Action ACTIONS[] = {
    {"title", edit_title},
    {"lead-name", edit_lead_name},
    {"look", edit_look},
    {"picture", edit_picture},
    {"line", edit_line},
    {"settings", edit_settings},
    {"lock", edit_lock},
    {"shuffle", edit_shuffle},
    {"room-name", edit_room_name},
    {"room-kind", edit_room_kind},
    {"challenge", edit_challenge},
    {"level", edit_level},
    {"difficulty", edit_difficulty},
    {"riddle", edit_riddle},
    {"add-person", edit_add_person},
    {"remove-person", edit_remove_person},
    {"trial", edit_trial},
    {"add-room", edit_add_room},
    {"remove-room", edit_remove_room},
};

static const Action GRAPH_ACTIONS[] = {
    {"add-link", edit_add_link},
    {"remove-link", edit_remove_link},
    {"gate", edit_gate},
    {"move-key", edit_move_key},
};

static const Action *find_action(const Action *actions, size_t count, const json_t *order) {
    for (size_t i = 0; i < count; i++)
        if (g_str_equal(actions[i].name, message_text(order, "action")))
            return &actions[i];
    return NULL;
}

bool edit_is_of_graph(const json_t *order) {
    return find_action(GRAPH_ACTIONS, G_N_ELEMENTS(GRAPH_ACTIONS), order) != NULL;
}

static bool carry_out(const Edit *edit) {
    const Action *action = find_action(GRAPH_ACTIONS, G_N_ELEMENTS(GRAPH_ACTIONS), edit->order);
    action = action ? action : find_action(ACTIONS, G_N_ELEMENTS(ACTIONS), edit->order);
    return action ? action->apply(edit)
                  : error_set(edit->error, "there is no action \"%s\"", message_text(edit->order, "action"));
}

/* A room keeps its name, unless a new look is what was asked for. */
static void redraw(const Edit *edit, Blueprint *blueprint, int old) {
    const Blueprint *before = edit->game->blueprint;
    int index = blueprint_find(blueprint, LIST_ROOMS, room_id(before, old));
    if (index == NONE || blueprint->rooms[index].locked)
        return;
    const char *name = blueprint->rooms[index].name, *action = message_text(edit->order, "action");
    scenes_forget_template(edit->game->library, &blueprint->rooms[index]);
    if (!g_str_equal(action, "shuffle") && !g_str_equal(action, "room-kind"))
        blueprint->rooms[index].name = name;
    int challenge = before->rooms[old].challenge;
    if (challenge != NONE)
        challenge = blueprint_find(blueprint, LIST_CHALLENGES, before->challenges[challenge].entry.id);
    if (challenge != NONE)
        blueprint->challenges[challenge].board = NULL;
}

Blueprint *edit_apply(const Request *request, const Game *game, const json_t *orders, bool freely) {
    size_t rooms = (size_t)game->blueprint->room_count;
    g_autoptr(json_t) written = blueprint_to_json(game->blueprint);
    g_autoptr(json_t) root = json_deep_copy(written); /* which shares the game's lines and settings */
    Edit edit = {request,
                 NULL,
                 game,
                 root,
                 pool_array(request->memory, bool, rooms),
                 pool_array(request->memory, bool, rooms),
                 request->error};
    for (size_t i = 0; i < json_array_size(orders); i++) {
        edit.order = json_array_get(orders, i);
        if (!carry_out(&edit))
            return NULL;
    }
    Blueprint *changed = blueprint_from_json(root, NULL, request->error);
    for (int room = 0; changed && room < (int)rooms; room++)
        if (edit.redrawn[room] || (freely && edit.touched[room]))
            redraw(&edit, changed, room);
    return changed;
}
