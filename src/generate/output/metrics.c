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

/* JSON readers keep only 53 bits of a number, so a larger seed is written as text. */
static json_t *seed_of(uint64_t seed) {
    return seed >> 53 ? json_sprintf("%" G_GUINT64_FORMAT, seed) : json_integer((json_int_t)seed);
}

static void put_world(json_t *metrics, const Game *game) {
    const Plan *plan = game->plan;
    int junctions = 0, dead_ends = 0;
    for (int room = 0; room < plan->room_count; room++) {
        junctions += plan->rooms[room].link_count > 2;
        dead_ends += plan->rooms[room].link_count == 1;
    }
    g_autoptr(GString) order = g_string_new(NULL);
    for (int i = 0; i < plan->request.regions; i++)
        g_string_append_printf(order, i ? ",%s" : "%s", game->regions[i]->name);
    put_count(metrics, "scenes", game->project->scene_count);
    put_count(metrics, "map_scenes", plan->room_count);
    put_count(metrics, "regions", plan->request.regions);
    put_text(metrics, "region_order", order->str);
    put_count(metrics, "gates", plan_count_locks(plan, LOCK_GATE));
    put_count(metrics, "keys", plan->key_count);
    put_count(metrics, "loops", plan->link_count - plan->room_count + 1);
    put_count(metrics, "shortcuts", plan_count_locks(plan, LOCK_SHORTCUT));
    put_count(metrics, "dead_ends", dead_ends);
    json_object_set_new(metrics, "linearity", json_real(1 - (double)junctions / plan->room_count));
}

static void put_contents(json_t *metrics, const Game *game) {
    const Plan *plan = game->plan;
    int puzzles = 0, battles = 0;
    for (int i = 0; i < plan->challenge_count; i++) {
        ChallengeKind kind = plan->challenges[i].kind;
        puzzles += challenge_needs_floor(kind) || kind == CHALLENGE_RIDDLE;
        battles += kind == CHALLENGE_BATTLE;
    }
    g_autoptr(GHashTable) boxes = output_text_boxes(game->project);
    put_count(metrics, "puzzles", puzzles);
    put_count(metrics, "battles", battles);
    put_count(metrics, "trials", plan->request.trials);
    put_count(metrics, "side_quests", plan_count_side_quests(plan));
    put_count(metrics, "secrets", plan_count_things(plan, THING_SECRET) + plan_count_locks(plan, LOCK_NOOK));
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
    for (int room = 0; room < game->plan->room_count; room++) {
        const char *name = game->stages[room].template->name;
        put_count(counts, name, json_integer_value(json_object_get(counts, name)) + 1);
    }
    return counts;
}

cw_buffer cw_game_metrics(const cw_game *game) {
    g_autoptr(json_t) metrics = json_object();
    put_count(metrics, "format", METRICS_FORMAT);
    put_text(metrics, "title", game->premise->title);
    json_object_set_new(metrics, "seed", seed_of(game->plan->request.seed));
    put_text(metrics, "ending", game->ending->id);
    put_text(metrics, "version", cw_version());
    put_text(metrics, "premise", game->premise->id);
    put_text(metrics, "quest_shape", PLAN_SHAPE_NAMES[game->plan->request.shape]);
    put_world(metrics, game);
    put_contents(metrics, game);
    put_route(metrics, game->proof);
    json_object_set_new(metrics, "templates", count_templates(game));
    return jsonfile_format(metrics, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS));
}
