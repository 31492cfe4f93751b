#include "studio/view.h"

#include "content/plot/plot.h"
#include "generate/challenges/kinds.h"
#include "report/scene_view.h"

enum { TILE = 8 };

int view_room_of(const Game *game, const GbsScene *scene) {
    for (int room = 0; scene && room < game->blueprint->room_count; room++)
        if (game->scenes[room].scene == scene || game->twins[room] == scene)
            return room;
    return NONE;
}

/* The middle of a body on that tile, in pixels of the map. */
static json_t *point_in(const Game *game, int room, TilePoint at) {
    const GbsScene *scene = game->scenes[room].scene;
    return json_pack("[ii]", scene->editor_x + (at.x + 1) * TILE, scene->editor_y + at.y * TILE);
}

static void add_speaker(const Game *game, json_t *speakers, const char *owner, const char *name,
                        bool may_go) {
    g_autoptr(json_t) lines = json_array();
    const char *id = NULL;
    json_t *text = NULL;
    json_object_foreach(story_lines(game->cast->tale), id, text) {
        json_t *own = json_object_get(game->blueprint->lines, id);
        if (g_str_has_prefix(id, owner) && id[strlen(owner)] == '/')
            json_array_append_new(lines, json_pack("{ss ss? sO sb}", "id", id, "speaker",
                                                   story_speaker(game->cast->tale, id), "text",
                                                   json_is_string(own) ? own : text, "own", own != NULL));
    }
    if (json_array_size(lines))
        json_array_append_new(speakers, json_pack("{ss ss sO sb}", "id", owner, "name", name, "lines", lines,
                                                  "removable", may_go));
}

static json_t *speakers_in(const Game *game, int room) {
    const Blueprint *blueprint = game->blueprint;
    json_t *speakers = json_array();
    for (int i = 0; i < blueprint->actor_count; i++) {
        const Actor *actor = &blueprint->actors[i];
        const StoryThing *who = game->cast->actors[i].who;
        const char *owner =
            actor->kind == ACTOR_TASK ? blueprint->beats[actor->about].entry.id : actor->entry.id;
        if (actor->room == room)
            add_speaker(game, speakers, owner, who ? who->name : ACTOR_TRAITS[actor->kind].name,
                        actor->kind == ACTOR_NEIGHBOUR);
    }
    for (int i = 0; i < blueprint->challenge_count; i++) {
        const Challenge *challenge = &blueprint->challenges[i];
        const StoryThing *host =
            challenge_is_last(challenge) ? game->cast->premise->villain : game->cast->challenges[i].host;
        if (challenge->room == room)
            add_speaker(game, speakers, challenge->entry.id, host ? host->name : challenge->kind, false);
    }
    for (int i = 0; i < blueprint->link_count; i++) {
        const Link *link = &blueprint->links[i];
        if (link->needs != NONE && progression_near_room(game->progression, blueprint, i) == room)
            add_speaker(game, speakers, link->entry.id, game->cast->keys[link->needs].gate->name, false);
    }
    for (int i = 0; i < blueprint->beat_count; i++)
        if (blueprint->beats[i].room == room && actors_next(blueprint, ACTOR_TASK, i, NONE) == NONE)
            add_speaker(game, speakers, blueprint->beats[i].entry.id, "story scene", false);
    return speakers;
}

/* The right answer comes first. */
static json_t *view_riddle(const StoryRiddle *riddle) {
    if (!riddle)
        return NULL;
    json_t *answers = json_array();
    for (int i = 0; i < STORY_ANSWERS; i++)
        json_array_append_new(answers, json_string(riddle->answers[(riddle->right + i) % STORY_ANSWERS]));
    return json_pack("{ss so}", "question", riddle->topic, "answers", answers);
}

/* The mechanics whose tools a player may not have in a room. */
static json_t *view_missing_tools(const Game *game, int room) {
    json_t *names = json_array();
    for (int i = 0; i < game->library->mechanic_count; i++) {
        const Mechanic *mechanic = game->library->mechanics[i];
        bool is_missing = mechanic->tool;
        for (int key = 0; key < game->blueprint->key_count; key++)
            if (game->blueprint->keys[key].first == key && game->progression->required[key][room] &&
                library_tool(game->library, game->cast->keys[key].item->kind) == mechanic)
                is_missing = false;
        if (is_missing)
            json_array_append_new(names, json_string(mechanic->name));
    }
    return names;
}

static json_t *view_challenge(const Game *game, int index) {
    if (index == NONE)
        return json_null();
    const Challenge *challenge = &game->blueprint->challenges[index];
    return json_pack("{ss ss si sb sb ss? so?}", "id", challenge->entry.id, "kind", challenge->kind, "level",
                     MAX(challenge->level, 0), "holdsKey", challenge->key != NONE, "fixed",
                     challenge_is_last(challenge) || challenge->needs->boss, "solution",
                     game->solutions[index], "riddle", view_riddle(game->cast->challenges[index].riddle));
}

static json_t *view_room(const Request *request, const Game *game, int index, const json_t *written) {
    const Blueprint *blueprint = game->blueprint;
    const Room *room = &blueprint->rooms[index];
    const GbsScene *scene = game->scenes[index].scene;
    Image picture = scene_view(request->memory, scene);
    const char *area = room->dungeon == NONE ? blueprint->regions[room->region].name
                                             : blueprint->dungeons[room->dungeon].name;
    return json_pack("{ss ss? ss? ss si si so sb sb so so so}", "id", room->entry.id, "name", room->name,
                     "area", area, "kind", message_text(written, "kind"), "x", scene->editor_x, "y",
                     scene->editor_y, "picture", request_add_picture(request, &picture), "indoors",
                     room_is_interior(room), "locked", room->locked, "challenge",
                     view_challenge(game, room->challenge), "speakers", speakers_in(game, index),
                     "missingTools", view_missing_tools(game, index));
}

const char *view_link_note(const Link *link) {
    return link->shortcut             ? "shortcut"
           : link->one_way            ? "one way"
           : link->open_while != NONE ? "opened by a switch"
           : link->challenge != NONE  ? "barred by a challenge"
                                      : NULL;
}

static json_t *view_link(const Game *game, int index) {
    const Blueprint *blueprint = game->blueprint;
    const Link *link = &blueprint->links[index];
    json_t *points = json_array();
    for (int end = 0; end < 2; end++)
        json_array_append_new(
            points, point_in(game, link->rooms[end],
                             scenes_exit(game->scenes, blueprint, link->rooms[end], index)->arrival));
    json_t *gate = NULL;
    if (link->needs != NONE) {
        int near = progression_near_room(game->progression, blueprint, index);
        gate = json_pack("{ss so}", "key", blueprint->keys[link->needs].entry.id, "at",
                         point_in(game, near, scenes_exit(game->scenes, blueprint, near, index)->gate));
    }
    return json_pack("{ss s[ss] so so? ss? sb}", "id", link->entry.id, "rooms",
                     room_id(blueprint, link->rooms[0]), room_id(blueprint, link->rooms[1]), "points", points,
                     "gate", gate, "note", view_link_note(link), "onRoute",
                     game->progression->links[index].on_route);
}

static json_t *view_thing(const Request *request, const StoryThing *thing) {
    return json_pack("{ss ss so}", "name", thing->name, "look", thing->kind, "picture",
                     request_add_sprite(request, thing->sprite, thing->colours));
}

static json_t *view_key(const Request *request, const Game *game, int index) {
    const Key *key = &game->blueprint->keys[index];
    json_t *view = view_thing(request, game->cast->keys[index].item);
    json_object_update_new(view, json_pack("{ss ss ss}", "id", key->entry.id, "kind",
                                           game->blueprint->keys[key->first].entry.id, "room",
                                           room_id(game->blueprint, key->room)));
    return view;
}

/* The keys in the order in which the route takes them. */
static json_t *view_quest(const Game *game) {
    json_t *keys = json_array();
    for (int i = 0; i < game->progression->key_count; i++)
        json_array_append_new(keys, json_string(game->blueprint->keys[game->progression->keys[i]].entry.id));
    return keys;
}

json_t *view_game(const Request *request, const Game *game) {
    const Blueprint *blueprint = game->blueprint;
    const StoryPremise *premise = game->cast->premise;
    g_autoptr(json_t) written = blueprint_to_json(blueprint);
    json_t *rooms = json_array(), *links = json_array(), *keys = json_array(), *cast = json_object();
    for (int i = 0; i < blueprint->room_count; i++) {
        int room = game->progression->order[i];
        json_array_append_new(
            rooms,
            view_room(request, game, room, json_array_get(json_object_get(written, "rooms"), (size_t)room)));
    }
    for (int i = 0; i < blueprint->link_count; i++)
        json_array_append_new(links, view_link(game, i));
    for (int i = 0; i < blueprint->key_count; i++)
        json_array_append_new(keys, view_key(request, game, i));
    const StoryThing *const leads[LEAD_COUNT] = {premise->hero, premise->mentor, premise->villain,
                                                 premise->macguffin};
    for (int lead = 0; lead < LEAD_COUNT; lead++)
        json_object_set_new(cast, LEAD_NAMES[lead], view_thing(request, leads[lead]));
    return json_pack("{ss ss sO so ss ss so so so so}", "title", premise->title, "plot",
                     story_plot(game->library, blueprint)->name, "settings", blueprint->settings, "cast",
                     cast, "start", room_id(blueprint, blueprint->start), "goal",
                     room_id(blueprint, blueprint->goal), "rooms", rooms, "links", links, "keys", keys,
                     "quest", view_quest(game));
}

static json_t *view_looks(const Request *request, const Library *library) {
    json_t *looks = json_object();
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        g_autoptr(GPtrArray) sprites = library_sprites_tagged(library, LEAD_NAMES[lead]);
        json_t *list = json_array();
        for (guint i = 0; i < sprites->len; i++) {
            const ArtEntry *art = sprites->pdata[i];
            Palette palette = sprite_palette(art);
            json_array_append_new(list,
                                  json_pack("{ss so}", "name", art->name, "picture",
                                            request_add_sprite(request, &art->picture, palette.colours)));
        }
        json_object_set_new(looks, LEAD_NAMES[lead], list);
    }
    return looks;
}

json_t *view_choices(const Request *request, const Library *library) {
    json_t *plots = json_array(), *regions = json_array(), *mechanics = json_array();
    for (int i = 0; i < library->plot_count; i++)
        json_array_append_new(plots, json_pack("{ss ss?}", "name", library->plots[i]->name, "about",
                                               library->plots[i]->summary));
    for (int i = 0; i < library->region_count; i++)
        json_array_append_new(regions, json_pack("{ss}", "name", library->regions[i]->name));
    for (int i = 0; i < library->mechanic_count; i++)
        json_array_append_new(mechanics, json_pack("{ss ss?}", "name", library->mechanics[i]->name, "about",
                                                   library->mechanics[i]->hint));
    return json_pack("{so so so so}", "plots", plots, "regions", regions, "mechanics", mechanics, "looks",
                     view_looks(request, library));
}
