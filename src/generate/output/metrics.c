/* game.json. docs/generate.md defines each metric. */
#include "generate/output/output.h"

#include "gbs/model/event.h"
#include "gbs/model/walk.h"

enum { METRICS_FORMAT = 1, DIGITS = 4 };

static bool collect_pages(const GbsPlace *place, void *boxes) {
    for (int i = 0; place->event->command == GBS_TEXT && i < gbs_page_count(place->event); i++)
        g_hash_table_add(boxes, (char *)gbs_page(place->event, i));
    return true;
}

GHashTable *output_text_boxes(const GbsProject *project) {
    GHashTable *boxes = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < project->scene_count; i++)
        gbs_walk_scene(project->scenes[i], collect_pages, boxes);
    return boxes;
}

static void put_count(json_t *metrics, const char *name, json_int_t count) {
    json_object_set_new(metrics, name, json_integer(count));
}

static void put_text(json_t *metrics, const char *name, const char *text) {
    json_object_set_new(metrics, name, json_string(text));
}

static void put_world(json_t *metrics, const Game *game) {
    const Blueprint *blueprint = game->blueprint;
    int junctions = 0, dead_ends = 0, gates = 0, shortcuts = 0, dungeons = 0, keys = 0;
    for (int room = 0; room < blueprint->room_count; room++) {
        junctions += blueprint->rooms[room].link_count > 2;
        dead_ends += blueprint->rooms[room].link_count == 1;
    }
    for (int i = 0; i < blueprint->link_count; i++) {
        gates += blueprint->links[i].needs != NONE && game->progression->links[i].on_route &&
                 !key_is_dungeons_own(blueprint, blueprint->links[i].needs);
        shortcuts += blueprint->links[i].shortcut;
    }
    for (int i = 0; i < blueprint->key_count; i++)
        keys += !key_is_dungeons_own(blueprint, i);
    for (int i = 0; i < blueprint->dungeon_count; i++)
        dungeons += blueprint->dungeons[i].entrance != NONE;
    g_autoptr(GString) order = g_string_new(NULL);
    for (int i = 0; i < blueprint->region_count; i++)
        g_string_append_printf(order, i ? ",%s" : "%s", blueprint->regions[i].look);
    put_count(metrics, "scenes", game->project->scene_count);
    put_count(metrics, "map_scenes", blueprint->room_count);
    put_count(metrics, "regions", blueprint->region_count);
    put_text(metrics, "region_order", order->str);
    put_count(metrics, "gates", gates);
    put_count(metrics, "keys", keys);
    put_count(metrics, "dungeons", dungeons);
    put_count(metrics, "loops", blueprint->link_count - blueprint->room_count + 1);
    put_count(metrics, "shortcuts", shortcuts);
    put_count(metrics, "dead_ends", dead_ends);
    json_object_set_new(metrics, "linearity", json_real(1 - (double)junctions / blueprint->room_count));
}

static void put_contents(json_t *metrics, const Game *game) {
    const Blueprint *blueprint = game->blueprint;
    int secrets = actors_count(blueprint, ACTOR_SECRET);
    for (int i = 0; i < blueprint->link_count; i++)
        secrets += blueprint->links[i].needs != NONE && !game->progression->links[i].on_route;
    g_autoptr(GHashTable) boxes = output_text_boxes(game->project);
    put_count(metrics, "puzzles", challenges_count(blueprint, FAMILY_PUZZLE));
    g_autofree char *mechanics = challenges_mechanics(blueprint, game->progression, game->library);
    const char *difficulty = json_string_value(json_object_get(blueprint->settings, "difficulty"));
    put_text(metrics, "mechanics", mechanics);
    put_text(metrics, "difficulty", difficulty ? difficulty : DIFFICULTY_NAMES[DIFFICULTY_NORMAL]);
    put_count(metrics, "battles", challenges_count(blueprint, FAMILY_BATTLE));
    put_count(metrics, "trials", challenges_count(blueprint, FAMILY_TRIAL));
    put_count(metrics, "side_quests", blueprint->side_quest_count);
    put_count(metrics, "secrets", secrets);
    put_count(metrics, "text_boxes", g_hash_table_size(boxes));
    put_count(metrics, "rom_bytes", (json_int_t)cw_rom_bytes(game->rom)->size);
}

static void put_route(json_t *metrics, const Proof *proof) {
    const ProofRoute *route = proof ? proof->solution : NULL;
    g_autoptr(GHashTable) scenes = g_hash_table_new(NULL, NULL);
    for (int i = 0; route && i < route->visit_count; i++)
        g_hash_table_add(scenes, (void *)route->visits[i].scene);
    json_object_set_new(metrics, "verdict",
                        proof ? json_string(proof_verdict_name(proof->verdict)) : json_null());
    json_object_set_new(metrics, "route_seconds",
                        route ? json_real(output_seconds(route->frames)) : json_null());
    json_object_set_new(metrics, "route_steps", route ? json_integer(route->steps) : json_null());
    json_object_set_new(metrics, "route_scenes",
                        route ? json_integer(g_hash_table_size(scenes)) : json_null());
    json_object_set_new(metrics, "backtracking",
                        route ? json_real((double)route->backtrack_frames / route->frames) : json_null());
}

static json_t *count_templates(const Game *game) {
    json_t *counts = json_object();
    for (int room = 0; room < game->blueprint->room_count; room++) {
        const char *name = game->scenes[room].template->name;
        put_count(counts, name, json_integer_value(json_object_get(counts, name)) + 1);
    }
    return counts;
}

cw_buffer cw_game_metrics(const cw_game *game) {
    g_autoptr(json_t) metrics = json_object();
    put_count(metrics, "format", METRICS_FORMAT);
    put_text(metrics, "title", game->cast->premise->title);
    json_object_set_new(metrics, "seed", json_from_seed(game->blueprint->seed));
    put_text(metrics, "ending", game->screens.ending->id);
    put_text(metrics, "version", cw_version());
    put_text(metrics, "plot", game->cast->premise->plot->name);
    put_text(metrics, "premise", game->cast->premise->id);
    put_text(metrics, "quest_shape", game->blueprint->shape ? game->blueprint->shape : "given");
    put_world(metrics, game);
    put_contents(metrics, game);
    put_route(metrics, game->proof);
    int first_tool = output_first_tool_frame(game);
    json_object_set_new(metrics, "first_tool_seconds",
                        first_tool == NONE ? json_null() : json_real(output_seconds((unsigned)first_tool)));
    json_object_set_new(metrics, "templates", count_templates(game));
    return jsonfile_format(metrics, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS));
}
