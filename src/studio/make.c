/* The requests of the Make tab. Each has the text of a "blueprint". */
#include "base/pngfile.h"
#include "cartwright/export.h"
#include "generate/plan/plan.h"
#include "studio/edit.h"
#include "studio/packs.h"
#include "studio/start_in.h"
#include "studio/view.h"

/* Opening the packs takes time, so a generator is kept for as long as the settings stay the same. */
static const cw_generator *generator_for(const Request *request, Blueprint *blueprint) {
    Studio *studio = request->studio;
    if (studio->generator && json_equal(studio->settings, blueprint->settings))
        return studio->generator;
    cw_generator *generator =
        packs_locate(request, blueprint) ? cw_generator_for(blueprint, NULL, request->error) : NULL;
    if (!generator)
        return NULL;
    /* The request may still need the last game. */
    pool_adopt(request->memory, studio->generator, (GDestroyNotify)cw_generator_free);
    pool_adopt(request->memory, g_steal_pointer(&studio->game), (GDestroyNotify)cw_game_free);
    json_decref(studio->settings);
    studio->settings = json_deep_copy(blueprint->settings);
    return studio->generator = generator;
}

/* Passes on `game`, which may be NULL. */
static Game *keep(const Request *request, Game *game) {
    Studio *studio = request->studio;
    if (!game)
        return NULL;
    pool_adopt(request->memory, studio->game, (GDestroyNotify)cw_game_free);
    cw_buffer_free(&studio->blueprint);
    packs_shorten_paths(game->blueprint);
    studio->blueprint = cw_blueprint_format(game->blueprint);
    return studio->game = game;
}

static Game *make_from(const Request *request, Blueprint *blueprint) {
    const cw_generator *generator = blueprint ? generator_for(request, blueprint) : NULL;
    return generator ? cw_generate_from(generator, blueprint, request->error) : NULL;
}

static Blueprint *given_blueprint(const Request *request) {
    const char *text = message_text(request->message, "blueprint");
    return cw_blueprint_parse(text, strlen(text), "the blueprint", request->error);
}

static Game *last_game(const Request *request) {
    const Studio *studio = request->studio;
    return studio->game && g_str_equal(studio->blueprint.data, message_text(request->message, "blueprint"))
               ? studio->game
               : NULL;
}

static Game *given_game(const Request *request) {
    if (last_game(request))
        return last_game(request);
    g_autoptr(Blueprint) blueprint = given_blueprint(request);
    Game *game = keep(request, make_from(request, blueprint));
    if (game)
        game->blueprint->name = NULL; /* A later fault lies in a change, and not in the file. */
    return game;
}

static Game *try_orders(const Request *request, const Game *before, const json_t *orders) {
    g_autoptr(Blueprint) changed = edit_apply(request, before, orders, false);
    Game *game = make_from(request, changed);
    if (game || !changed)
        return game;
    g_autoptr(Blueprint) redrawn = edit_apply(request, before, orders, true);
    return make_from(request, redrawn);
}

/* The actor for whom the generator has just found no space, if the quest can do without them; or NULL. */
static const Actor *crowded_out(const Request *request, const Blueprint *blueprint) {
    for (const Actor *actor = blueprint->actors; actor < blueprint->actors + blueprint->actor_count; actor++)
        if (actor->kind != ACTOR_MENTOR && actor->kind != ACTOR_TASK && actor->kind != ACTOR_TUNNEL &&
            strstr(request->error->message,
                   pool_printf(request->memory, "\"%s\": no room has space", actor->entry.id)))
            return actor;
    return NULL;
}

/* A new map keeps the old one's keys. If the user has added more than it can hold, it does without them. */
static Game *rerolled_game(const Request *request, const Game *before, const char *id) {
    Game *game = generator_reroll(request->studio->generator, before, id, request->error);
    if (game || !before->blueprint->shape || !g_str_equal(id, ASPECT_NAMES[ASPECT_MAP]))
        return game;
    g_autoptr(json_t) orders = json_pack("[{ss sb}]", "action", "settings", "reroll", true);
    return try_orders(request, before, orders);
}

/* A new gate or key takes space, so bystanders may have to leave. */
static Game *changed_game(const Request *request, const Game *before, json_t *given) {
    enum { MOST_LEAVERS = 8 };
    const json_t *order = json_array_get(given, 0);
    if (g_str_equal(message_text(order, "action"), "reroll"))
        return rerolled_game(request, before, message_text(order, "id"));
    g_autoptr(json_t) orders = json_copy(given);
    for (int leavers = 0;; leavers++) {
        Game *game = try_orders(request, before, orders);
        const Actor *actor = game || leavers == MOST_LEAVERS ? NULL : crowded_out(request, before->blueprint);
        if (!actor)
            return game;
        json_array_insert_new(orders, 0,
                              json_pack("{ss ss}", "action", "remove-person", "person", actor->entry.id));
    }
}

bool answer_choices(const Request *request) {
    g_autoptr(Blueprint) blueprint = given_blueprint(request);
    const cw_generator *generator = blueprint ? generator_for(request, blueprint) : NULL;
    if (generator)
        json_object_update_new(request->answer, view_choices(request, generator->library));
    return generator != NULL;
}

/* A cover needs only the cast, which takes a fraction of the time that the game does. */
static const Cast *cast_alone(const Request *request, Blueprint *blueprint) {
    const cw_generator *generator = blueprint ? generator_for(request, blueprint) : NULL;
    const Progression *progression =
        generator ? generator_complete(generator, blueprint, 0, request->error) : NULL;
    return progression
               ? cast_new(blueprint->memory, blueprint, progression, generator->library, request->error)
               : NULL;
}

bool answer_cover(const Request *request) {
    const Game *game = last_game(request);
    g_autoptr(Blueprint) blueprint = game ? NULL : given_blueprint(request);
    const Cast *cast = game ? game->cast : cast_alone(request, blueprint);
    Image cover;
    if (!cast || !title_cover(request->memory, cast->premise, (game ? game->blueprint : blueprint)->seed,
                              false, &cover, request->error))
        return false;
    files_take(request->files, "cover.png", pngfile_from_image(&cover));
    json_object_update_new(request->answer,
                           json_pack("{ss ss ss ss}", "look", cast->premise->villain->kind, "title",
                                     cast->premise->title, "hero", cast->premise->hero->name, "villain",
                                     cast->premise->villain->name));
    return true;
}

static bool has_warning(const Blueprint *blueprint, const char *warning) {
    for (int i = 0; i < blueprint->warning_count; i++)
        if (g_str_equal(blueprint->warnings[i], warning))
            return true;
    return false;
}

/* Everything changes with these, and that is no news. */
static bool is_wholesale(const json_t *order) {
    const char *const actions[] = {"settings", "shuffle", "difficulty", NULL};
    return g_strv_contains(actions, message_text(order, "action")) ||
           g_strv_contains(ASPECT_NAMES, message_text(order, "id"));
}

/* After an order, only what is new is told. */
static void show_game(const Request *request, const Game *before, const Game *game, const json_t *order) {
    json_t *warnings = json_array();
    if (order && !is_wholesale(order))
        view_changes(before, game, order, warnings);
    for (int i = 0; i < game->blueprint->warning_count; i++) {
        g_autoptr(json_t) remark = view_explain(game, game->blueprint, game->blueprint->warnings[i]);
        if (*message_text(remark, "message") &&
            !(order && has_warning(before->blueprint, game->blueprint->warnings[i])))
            json_array_append(warnings, remark);
    }
    json_object_update_new(request->answer,
                           json_pack("{ss s[] so so}", "blueprint", request->studio->blueprint.data,
                                     "pending", "game", view_game(request, game), "warnings", warnings));
}

/* The orders have just failed to make a game. False if they do not even make a map. */
static bool show_draft(const Request *request, const Game *before, json_t *orders) {
    const cw_error cause = *request->error;
    g_autoptr(Blueprint) draft = edit_apply(request, before, orders, false);
    if (!draft || !plan_complete_graph(draft, request->error))
        return false;
    json_t *view = view_game(request, before), *fault = view_draft(before, draft, cause.message, view);
    json_object_update_new(request->answer,
                           json_pack("{ss sO so s[] so}", "blueprint", request->studio->blueprint.data,
                                     "pending", orders, "game", view, "warnings", "fault", fault));
    return true;
}

static bool are_all_of_graph(const json_t *orders) {
    for (size_t i = 0; i < json_array_size(orders); i++)
        if (!edit_is_of_graph(json_array_get(orders, i)))
            return false;
    return true;
}

/* "pending" has the orders that have broken the blueprint's map, and "edit" may add one. They are all carried
 * out anew each time, until they make a game. */
bool answer_make(const Request *request) {
    const Game *before = given_game(request);
    if (!before)
        return false;
    g_autoptr(json_t) orders = json_array();
    json_array_extend(orders, json_object_get(request->message, "pending"));
    json_array_append(orders, json_object_get(request->message, "edit"));
    bool is_of_graph = are_all_of_graph(orders);
    if (json_array_size(orders) > 1 && !is_of_graph)
        return error_set(request->error, "the map is broken, so mend it or undo the change first");
    const json_t *last = json_array_get(orders, json_array_size(orders) - 1);
    g_autoptr(cw_game) changed = last ? changed_game(request, before, orders) : NULL;
    if (!last ||
        (changed && changes_spare_locked_rooms(before->blueprint, changed->blueprint, request->error))) {
        show_game(request, before, last ? keep(request, g_steal_pointer(&changed)) : before, last);
        return true;
    }
    if (!changed && is_of_graph && show_draft(request, before, orders))
        return true;
    json_object_set_new(request->answer, "fault",
                        view_explain(before, before->blueprint, request->error->message));
    return false;
}

bool answer_prove(const Request *request) {
    Game *game = given_game(request);
    if (!game)
        return false;
    cw_game_prove(game);
    json_object_update_new(request->answer, view_proof(game));
    return true;
}

bool answer_play(const Request *request) {
    Game *game = given_game(request);
    if (!game)
        return false;
    const char *id = message_text(request->message, "room");
    if (!*id)
        return request_add_page(request, cw_rom_bytes(game->rom), cw_game_title(game));
    int room = blueprint_find(game->blueprint, LIST_ROOMS, id);
    if (room == NONE)
        return error_set(request->error, "there is no room \"%s\"", id);
    const cw_rom *rom =
        pool_adopt(request->memory, start_in_room(game, room, request->error), (GDestroyNotify)cw_rom_free);
    return rom && request_add_page(request, cw_rom_bytes(rom), cw_game_title(game));
}

bool answer_download(const Request *request) {
    static const struct {
        const char *name;
        unsigned parts;
    } KINDS[] = {{"page", CW_GAME_PAGE}, {"rom", CW_GAME_ROM}, {"project-1", CW_GAME_PROJECT}};
    const Game *game = given_game(request);
    const char *kind = message_text(request->message, "kind");
    if (!game)
        return false;
    if (g_str_equal(kind, "project-4"))
        return request_add_files(request, cw_export(game->project, request->error));
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (g_str_equal(kind, KINDS[i].name))
            return request_add_files(request, cw_game_files(game, KINDS[i].parts, request->error));
    return error_set(request->error, "there is no download \"%s\"", kind);
}
