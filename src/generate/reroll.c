/* Rerolling takes a part's choices out of a whole blueprint and counts one more roll, which changes the
 * part's stream. Filling the blueprint in again then remakes that part, and finds everything else decided. */
#include "generate/generator.h"

#include "base/error.h"

/* A small puzzle or an opening has few forms, and may come out as it was. */
enum { MOST_TRIES = 8 };

static void forget_role(Entry *entry, CastRole *role) {
    entry->previous = role->sprite ? role->sprite : entry->previous;
    *role = (CastRole){0};
}

static void forget_casting(const Library *library, Blueprint *blueprint, ListKind list, int index) {
    Entry *entry = blueprint_entry(blueprint, list, index);
    if (list == LIST_REGIONS) {
        blueprint->regions[index].name = NULL;
    } else if (list == LIST_DUNGEONS) {
        forget_role(entry, &blueprint->dungeons[index].lever);
        blueprint->dungeons[index].name = NULL;
    } else if (list == LIST_KEYS) {
        /* A tool is more than a look: puzzles are built round it. */
        const char *sprite = blueprint->keys[index].item.sprite;
        forget_role(entry, &blueprint->keys[index].gate);
        forget_role(entry, &blueprint->keys[index].item);
        blueprint->keys[index].item.sprite = library_tool(library, sprite) ? sprite : NULL;
    } else if (list == LIST_CHALLENGES) {
        forget_role(entry, &blueprint->challenges[index].item);
        forget_role(entry, &blueprint->challenges[index].host);
        if (!blueprint->challenges[index].answers)
            blueprint->challenges[index].riddle = NULL;
    } else if (list == LIST_ROLES) {
        forget_role(entry, &blueprint->roles[index].role);
    } else if (list == LIST_ACTORS) {
        forget_role(entry, &blueprint->actors[index].role);
    }
}

/* The villain, the treasure, the premise and the title are made for each other. */
static void forget_premise(Blueprint *blueprint) {
    blueprint->premise = blueprint->motive = blueprint->title = NULL;
    blueprint->leads[LEAD_VILLAIN].role = blueprint->leads[LEAD_TREASURE].role = (CastRole){0};
}

static void reroll_story(const Library *library, Blueprint *blueprint) {
    forget_premise(blueprint);
    blueprint->culprit = NULL;
    blueprint->leads[LEAD_HERO].role = blueprint->leads[LEAD_MENTOR].role = (CastRole){0};
    for (int list = 0; list < LIST_COUNT; list++)
        for (int i = 0; i < blueprint_count(blueprint, (ListKind)list); i++)
            forget_casting(library, blueprint, (ListKind)list, i);
    for (int i = 0; i < blueprint->actor_count; i++)
        blueprint->actors[i].gift = (CastRole){0};
}

static bool is_board_shaped_by(const Blueprint *blueprint, const Challenge *challenge, ListKind list,
                               int index) {
    return list == LIST_CHALLENGES ? challenge == &blueprint->challenges[index]
           : list == LIST_ROOMS
               ? challenge->room == index
               : list == LIST_LINKS && (challenge->room == blueprint->links[index].rooms[0] ||
                                        challenge->room == blueprint->links[index].rooms[1]);
}

static void reroll_part(const cw_generator *generator, Blueprint *blueprint, ListKind list, int index,
                        int rolls) {
    blueprint_entry(blueprint, list, index)->roll += rolls;
    forget_casting(generator->library, blueprint, list,
                   list == LIST_KEYS ? blueprint->keys[index].first : index);
    if (list == LIST_KEYS && blueprint->keys[index].first != index)
        blueprint->keys[blueprint->keys[index].first].entry.roll += rolls;
    if (list == LIST_ROOMS)
        scenes_forget_template(generator->library, &blueprint->rooms[index]);
    for (Room *room = blueprint->rooms;
         list == LIST_REGIONS && room < blueprint->rooms + blueprint->room_count; room++)
        if (room->region == index && !room->locked &&
            scenes_has_foreign_template(generator->library, blueprint, room))
            scenes_forget_template(generator->library, room);
    if (list == LIST_SONGS)
        blueprint->songs[index].file = NULL;
    if (list == LIST_LINKS)
        blueprint->links[index].offset = NONE;
    for (int i = 0; i < blueprint->challenge_count; i++)
        if (is_board_shaped_by(blueprint, &blueprint->challenges[i], list, index) &&
            !blueprint->rooms[blueprint->challenges[i].room].locked)
            blueprint->challenges[i].board = NULL;
    for (int i = 0; list == LIST_SIDE_QUESTS && i < blueprint->actor_count; i++)
        if (ACTOR_TRAITS[blueprint->actors[i].kind].about == LIST_SIDE_QUESTS &&
            blueprint->actors[i].about == index) {
            blueprint->actors[i].gift = (CastRole){0};
            reroll_part(generator, blueprint, LIST_ACTORS, i, rolls);
        }
}

/* Returns whether anything has that id. */
static bool reroll_id(const cw_generator *generator, Blueprint *blueprint, const char *id, int rolls) {
    bool found = false;
    for (int aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (g_ascii_strcasecmp(id, ASPECT_NAMES[aspect]) == 0) {
            blueprint->rolls[aspect]++;
            if (aspect == ASPECT_STORY)
                reroll_story(generator->library, blueprint);
            for (int i = 0; aspect == ASPECT_MUSIC && i < blueprint->song_count; i++)
                blueprint->songs[i].file = NULL;
            return true;
        }
    for (int lead = 0; lead < LEAD_COUNT; lead++)
        if (g_ascii_strcasecmp(id, LEAD_NAMES[lead]) == 0) {
            blueprint->leads[MIN(lead, LEAD_VILLAIN)].entry.roll += rolls;
            blueprint->leads[lead].role = (CastRole){0};
            if (lead >= LEAD_VILLAIN)
                forget_premise(blueprint);
            found = true;
        }
    for (int list = 0; list < LIST_COUNT; list++) {
        int index = blueprint_find(blueprint, (ListKind)list, id);
        if (index != NONE)
            reroll_part(generator, blueprint, (ListKind)list, index, rolls);
        found |= index != NONE;
    }
    return found;
}

static void delete_fields(json_t *parts, const char *const *fields) {
    for (size_t i = 0; i < json_array_size(parts); i++)
        for (const char *const *field = fields; *field; field++)
            json_object_del(json_array_get(parts, i), *field);
}

/* A graph that was given keeps its rooms, links and challenges, and loses only what the layout added. */
static void forget_layout(const Blueprint *blueprint, json_t *root) {
    json_t *rooms = json_object_get(root, "rooms"), *links = json_object_get(root, "links");
    for (int i = blueprint->link_count - 1; i >= 0; i--)
        if (link_is_within_room(blueprint, &blueprint->links[i]))
            json_array_remove(links, (size_t)i);
    for (int i = blueprint->room_count - 1; i >= 0; i--)
        if (blueprint->rooms[i].part_of != NONE)
            json_array_remove(rooms, (size_t)i);
    delete_fields(json_object_get(root, "challenges"), (const char *[]){"board", NULL});
    delete_fields(rooms, (const char *[]){"outside", "at", "size", NULL});
    delete_fields(links,
                  (const char *[]){"way", "offset", "from_passage", "to_passage", "portal", "tag", NULL});
    delete_fields(json_object_get(root, "keys"), (const char *[]){"passage", NULL});
    for (int i = 0; i < blueprint->challenge_count; i++)
        if (blueprint->challenges[i].clue_room != NONE &&
            blueprint->rooms[blueprint->challenges[i].clue_room].part_of != NONE)
            json_object_del(json_array_get(json_object_get(root, "challenges"), (size_t)i), "clue_in");
}

/* An invented quest is invented anew, with the same regions, dungeons, keys, trials and riddles of the user's
 * own. */
static void forget_quest(const Blueprint *blueprint, json_t *root) {
    json_t *challenges = json_object_get(root, "challenges");
    for (int i = blueprint->challenge_count - 1; i >= 0; i--)
        if (!blueprint->challenges[i].rules && !blueprint->challenges[i].answers)
            json_array_remove(challenges, (size_t)i);
    delete_fields(challenges, (const char *[]){"clue_in", NULL});
    for (int i = blueprint->key_count - 1; i >= 0; i--)
        if (key_is_dungeons_own(blueprint, i))
            json_array_remove(json_object_get(root, "keys"), (size_t)i);
    delete_fields(json_object_get(root, "dungeons"), (const char *[]){"entrance", NULL});
    delete_fields(json_object_get(root, "keys"), (const char *[]){"in", "passage", NULL});
    static const char *const fields[] = {"rooms", "links", "start", "goal"};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_del(root, fields[i]);
}

/* Parts refer to each other by index, so they are removed in the file's form, where they use ids. */
static Blueprint *forget_map(const cw_generator *generator, Blueprint *blueprint, cw_error *error) {
    for (int i = 0; !blueprint->shape && i < blueprint->link_count; i++)
        if (link_is_within_room(blueprint, &blueprint->links[i]) && link_is_locked(&blueprint->links[i])) {
            blueprint_fault(
                blueprint, error, LIST_LINKS, i,
                "a new map has new passages, so this lock would be lost; delete \"part_of\" from its "
                "passage to make that a room");
            return NULL;
        }
    for (int room = 0; room < blueprint->room_count; room++)
        scenes_forget_template(generator->library, &blueprint->rooms[room]);
    g_autoptr(json_t) root = blueprint_to_json(blueprint);
    if (blueprint->shape)
        forget_quest(blueprint, root);
    else
        forget_layout(blueprint, root);
    json_object_del(root, "actors");
    json_object_del(root, "side_quests");
    json_object_del(root, "beats");
    const char *plot = json_string_value(json_object_get(generator->chosen, "plot"));
    if (plot && library_plot(generator->library, plot) != story_plot(generator->library, blueprint)) {
        json_object_del(root, "roles");
        json_object_del(json_object_get(root, "plot"), "structure");
        json_object_del(json_object_get(root, "plot"), "culprit");
    }
    Blueprint *emptied = blueprint_from_json(root, blueprint->name, error);
    if (emptied) {
        for (int i = 0; i < blueprint->warning_count; i++)
            blueprint_add_warning(emptied, "%s", blueprint->warnings[i]);
        emptied->listed[LIST_CHALLENGES] = !blueprint->shape;
        emptied->shape = json_object_get(generator->chosen, "shape") ? NULL : emptied->shape;
    }
    return emptied;
}

static bool refuse_id(const Blueprint *blueprint, const char *id, cw_error *error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (int i = 0; i < ASPECT_COUNT + LEAD_COUNT; i++)
        g_ptr_array_add(known, (char *)(i < ASPECT_COUNT ? ASPECT_NAMES[i] : LEAD_NAMES[i - ASPECT_COUNT]));
    for (int list = 0; list < LIST_COUNT; list++)
        for (int i = 0; i < blueprint_count(blueprint, (ListKind)list); i++)
            g_ptr_array_add(known, (char *)blueprint_entry(blueprint, (ListKind)list, i)->id);
    g_ptr_array_add(known, NULL);
    blueprint_refuse_name("id", id, (const char *const *)known->pdata, error);
    return error_prefix(error, "to reroll, give story, map, music or an id from the blueprint");
}

/* A locked room refuses a reroll of itself, of its challenge and of the map. */
static bool spares_locked_rooms(const Blueprint *blueprint, const char *id, cw_error *error) {
    for (const Room *room = blueprint->rooms; room < blueprint->rooms + blueprint->room_count; room++)
        if (room->locked &&
            (g_ascii_strcasecmp(id, room->entry.id) == 0 ||
             g_ascii_strcasecmp(id, ASPECT_NAMES[ASPECT_MAP]) == 0 ||
             (room->challenge != NONE && room->challenge == blueprint_find(blueprint, LIST_CHALLENGES, id))))
            return error_set(error, "room \"%s\" is locked; unlock it first", room->entry.id);
    return true;
}

static Game *try_reroll(const cw_generator *generator, const Game *before, const char *id, int rolls,
                        cw_error *error) {
    g_autoptr(Blueprint) blueprint = blueprint_copy(before->blueprint);
    if (!reroll_id(generator, blueprint, id, rolls) && !refuse_id(blueprint, id, error))
        return NULL;
    if (g_ascii_strcasecmp(id, ASPECT_NAMES[ASPECT_MAP]) != 0)
        return cw_generate_from(generator, blueprint, error);
    g_autoptr(Blueprint) emptied = forget_map(generator, blueprint, error);
    return emptied ? cw_generate_from(generator, emptied, error) : NULL;
}

/* New words alone do not make a new puzzle. */
static bool has_changed(const Game *before, const Game *after, const char *id) {
    int challenge = blueprint_find(before->blueprint, LIST_CHALLENGES, id);
    if (challenge != NONE && before->blueprint->challenges[challenge].needs->floor)
        return !g_str_equal(before->solutions[challenge], after->solutions[challenge]);
    const cw_buffer *was = cw_rom_bytes(before->rom), *is = cw_rom_bytes(after->rom);
    return was->size != is->size || memcmp(was->data, is->data, was->size) != 0;
}

Game *generator_reroll(const cw_generator *generator, const Game *before, const char *id, cw_error *error) {
    g_autofree char *wanted = g_strstrip(g_utf8_make_valid(id, -1));
    if (!spares_locked_rooms(before->blueprint, wanted, error))
        return NULL;
    for (int rolls = 1;; rolls++) {
        g_autoptr(cw_game) after = try_reroll(generator, before, wanted, rolls, error);
        if (!after)
            return NULL;
        bool is_new = has_changed(before, after, wanted);
        if (!is_new && rolls == MOST_TRIES)
            blueprint_add_warning(after->blueprint,
                                  "\"%s\" has come out as it was, as it has no other form here", wanted);
        if (is_new || rolls == MOST_TRIES)
            return g_steal_pointer(&after);
    }
}

cw_blueprint *cw_reroll(const cw_generator *generator, const cw_blueprint *blueprint, const char *id,
                        cw_error *error) {
    g_autoptr(cw_game) before = cw_generate_from(generator, blueprint, error);
    g_autoptr(cw_game) after = before ? generator_reroll(generator, before, id, error) : NULL;
    return after ? blueprint_copy(after->blueprint) : NULL;
}
