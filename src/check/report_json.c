#include "check/play.h"
#include "gbs/model/event.h"

/* Paths and cut messages may not be UTF-8. */
static json_t *new_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static json_t *new_route(const ProofRoute *route) {
    if (!route)
        return NULL;
    g_auto(cw_buffer) inputs = cw_inputs_format(route->inputs);
    return json_pack("{s:I,s:o,s:s%}", "frames", (json_int_t)route->frames, "words", new_text(route->words),
                     "inputs", inputs.data ? (const char *)inputs.data : "", inputs.size);
}

static json_t *new_finding(const CheckEntry *entry) {
    const cw_finding *finding = &entry->finding;
    g_autofree char *message =
        g_strchomp(g_strdup_printf("%s: %s %s", finding->where, finding->problem, finding->fix));
    return json_pack("{s:s,s:s,s:s?,s:o,s:o*}", "code", finding->code, "severity",
                     check_severity_name(finding->severity), "scene", finding->scene, "message",
                     new_text(message), "route", new_route(entry->route));
}

static json_t *new_place(const GbsPlace *place) {
    g_autofree char *where = gbs_place_describe(place);
    return json_pack("{s:s?,s:s*,s:s}", "scene", place->scene ? place->scene->id : NULL, "actor",
                     place->actor ? place->actor->id : NULL, "where", where);
}

static json_t *new_key(const ProofKey *key) {
    json_t *record = new_place(&key->source), *opens = json_array();
    for (int i = 0; i < key->open_count; i++)
        json_array_append_new(opens, json_string(key->opens[i]->id));
    json_object_set_new(record, "name", new_text(key->name));
    json_object_set_new(record, "opens", opens);
    return record;
}

static json_t *add_list(json_t *root, const char *key) {
    json_object_set_new(root, key, json_array());
    return json_object_get(root, key);
}

static void add_proof(json_t *root, const Proof *proof) {
    json_t *list = add_list(root, "unreachable_actors");
    for (int i = 0; i < proof->unreachable_actor_count; i++)
        json_array_append_new(list, new_place(&(GbsPlace){.scene = proof->unreachable_actors[i]->scene,
                                                          .actor = proof->unreachable_actors[i]}));
    list = add_list(root, "unreachable_dialogue");
    for (int i = 0; i < proof->unreachable_dialogue_count; i++) {
        json_t *record = new_place(&proof->unreachable_dialogue[i]);
        json_object_set_new(record, "text", json_string(gbs_page(proof->unreachable_dialogue[i].event, 0)));
        json_array_append_new(list, record);
    }
    list = add_list(root, "keys");
    for (int i = 0; i < proof->key_count; i++)
        json_array_append_new(list, new_key(&proof->keys[i]));
    list = add_list(root, "assumptions");
    for (int i = 0; i < proof->assumption_count; i++)
        json_array_append_new(list, new_text(proof->assumptions[i]));
    if (proof->solution)
        json_object_set_new(root, "solution", new_route(proof->solution));
}

static void add_play(json_t *root, const CheckPlay *play) {
    json_t *record =
        json_pack("{s:o,s:I,s:b,s:s?,s:o*}", "rom", new_text(play->rom), "frames", (json_int_t)play->frames,
                  "won", play->won, "scene", play->last ? play->last->id : NULL, "route",
                  play->won ? NULL : new_route(play->route));
    json_t *list = add_list(record, "obstacles");
    for (int i = 0; i < play->obstacle_count; i++)
        json_array_append_new(list, new_text(play->obstacles[i]));
    json_object_set_new(root, "play", record);
    if (play->won)
        json_object_set_new(root, "solution", new_route(play->route));
}

cw_buffer cw_check_json(const cw_check_report *report) {
    const GbsProject *project = report->project;
    g_autoptr(json_t) root =
        json_pack("{s:s,s:o,s:s?,s:s,s:i}", "verdict", check_verdict_name(report->verdict), "reason",
                  new_text(report->summary), "goal", report->goal ? report->goal->id : NULL, "format",
                  project->version, "silenced", report->silenced);
    json_t *list = add_list(root, "findings");
    for (int i = 0; i < report->count; i++)
        json_array_append_new(list, new_finding(&report->entries[i]));
    list = add_list(root, "unreachable");
    for (int i = 0; i < project->scene_count; i++)
        if (report->unreachable[i])
            json_array_append_new(list, json_string(project->scenes[i]->id));
    if (report->proof)
        add_proof(root, report->proof);
    if (report->play && report->play->rom)
        add_play(root, report->play);
    return jsonfile_format(root, JSON_INDENT(2));
}
