/* GB Studio 4 needs ids, symbols and paths that differ across the whole project, and 1.x needed none. */
#include "base/files.h"
#include "export/exporter.h"
#include "gbs/model/event.h"
#include "gbs/model/store.h"
#include "gbs/model/values.h"

#include <string.h>

static const char *unique(Exporter *exporter, GHashTable *taken, const char *wanted) {
    return pool_adopt(exporter->memory, gbs_unique_name(taken, wanted, "_"), g_free);
}

const char *export_new_id(Exporter *exporter) {
    char *id = pool_array(exporter->memory, char, GBS_ID_SIZE);
    do
        gbs_draw_id(&exporter->id_stream, id);
    while (!g_hash_table_add(exporter->taken_ids, g_strdup(id)));
    return id;
}

const char *export_id(Exporter *exporter, const void *thing, const char *own) {
    const char *id = g_hash_table_lookup(exporter->ids, thing);
    if (id)
        return id;
    bool is_fit = gbs_is_safe_id(own) && strcmp(own, "player") != 0;
    id = is_fit && g_hash_table_add(exporter->taken_ids, g_strdup(own)) ? own : export_new_id(exporter);
    g_hash_table_insert(exporter->ids, (void *)thing, (void *)id);
    return id;
}

/* GB Studio names more symbols and files by adding these to a symbol, so no symbol may end in one. */
static bool has_reserved_ending(const char *symbol) {
    static const char *const endings[] = {
        "_init",    "_interact", "_update", "_actors", "_triggers", "_sprites", "_collisions", "_tileset",
        "_tilemap", "_attr",     "_data",   "_input",  "_timer",    "_thread",  "_types",      "_stack"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(symbol, endings[i]))
            return true;
    return false;
}

const char *export_symbol(Exporter *exporter, const char *prefix, const char *name) {
    enum { LONGEST = 27 }; /* the editor cuts a symbol here, and the music converter fails on long ones */
    g_autofree char *slug = gbs_slug(name);
    char *wanted = pool_printf(exporter->memory, "%s_%.*s", prefix, LONGEST - (int)strlen(prefix) - 1, slug);
    return unique(exporter, exporter->symbols,
                  has_reserved_ending(wanted) ? pool_printf(exporter->memory, "%s_1", wanted) : wanted);
}

const char *export_path(Exporter *exporter, const char *folder, const char *name) {
    enum { MOST_PARTS = 4 };
    g_auto(GStrv) parts = g_strsplit_set(*name ? name : "unnamed", "/\\", MOST_PARTS);
    for (char **part = parts; *part; part++) {
        g_autofree char *slug = gbs_slug(*part);
        /* Folders of these names hold a scene's own actors and triggers. */
        bool is_reserved = strcmp(slug, "actors") == 0 || strcmp(slug, "triggers") == 0;
        folder = pool_printf(exporter->memory, "%s/%s%s", folder, slug, is_reserved ? "_1" : "");
    }
    return unique(exporter, exporter->paths, folder);
}

static void fill_ids(Exporter *exporter, json_t *value) {
    if (json_is_null(json_object_get(value, "id"))) {
        char id[GBS_ID_SIZE];
        gbs_draw_id(&exporter->id_stream, id);
        json_object_set_new(value, "id", json_string(id));
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        fill_ids(exporter, json_array_get(value, i));
    for (void *entry = json_object_iter(value); entry; entry = json_object_iter_next(value, entry))
        fill_ids(exporter, json_object_iter_value(entry));
}

void export_resource(Exporter *exporter, const char *path, const char *type, json_t *record) {
    g_autoptr(json_t) resource = json_pack("{s:s}", "_resourceType", type);
    json_object_update_new(resource, record);
    fill_ids(exporter, resource);
    files_take(exporter->files, pool_printf(exporter->memory, "%s.gbsres", path),
               jsonfile_format(resource, JSON_INDENT(2) | JSON_REAL_PRECISION(15)));
}

/* ---- Variables ---- */

static void name_variable(Exporter *exporter, const char *id, const char *name) {
    json_object_set_new(
        exporter->variables, id,
        json_pack("{s:s,s:s,s:s}", "id", id, "name", name, "symbol", export_symbol(exporter, "var", name)));
}

static void reserve(Exporter *exporter, const char *id) {
    if (!json_object_get(exporter->variables, id))
        json_object_set_new(exporter->variables, id, json_null());
}

static void reserve_printed(Exporter *exporter, const json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++)
        reserve_printed(exporter, json_array_get(value, i));
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    for (const char *sign = strchr(text, '$'); sign; sign = strchr(sign + 1, '$')) {
        g_autofree char *digits = g_strndup(sign + 1, strspn(sign + 1, G_CSET_DIGITS));
        reserve(exporter, gbs_plain_variable(digits));
    }
}

/* Disabled events count, since their maker may enable them. */
static void reserve_in(const GbsPlace *owner, const GbsScript *script, void *exporter) {
    for (const GbsEvent *event = script->first; event; event = event->next) {
        for (void *entry = json_object_iter(event->args); entry;
             entry = json_object_iter_next(event->args, entry)) {
            const char *key = json_object_iter_key(entry);
            const GbsArgInfo *arg = gbs_arg_info(event->command, key);
            if (g_str_has_prefix(key, "$variable[") || (arg && gbs_arg_is_variable(arg->kind)))
                reserve(exporter, gbs_variable(event, key));
            reserve_printed(exporter, json_object_iter_value(entry));
        }
        for (const GbsBranch *branch = event->children; branch; branch = branch->next)
            reserve_in(owner, &branch->script, exporter);
    }
}

static const char *owner_id(const GbsPlace *owner) {
    return owner->actor ? owner->actor->id : owner->trigger ? owner->trigger->id : owner->scene->id;
}

static const char *exported_owner_id(Exporter *exporter, const GbsPlace *owner) {
    const void *thing = owner->actor     ? (const void *)owner->actor
                        : owner->trigger ? (const void *)owner->trigger
                                         : owner->scene;
    return export_id(exporter, thing, owner_id(owner));
}

static const char *local_name(Exporter *exporter, const GbsPlace *owner, const char *local) {
    return gbs_variable_name(exporter->project,
                             pool_printf(exporter->memory, "%s__%s", owner_id(owner), local));
}

static void name_locals(const GbsPlace *owner, const GbsScript *script, void *data) {
    static const char *const locals[] = {"L0", "L1", "L2", "L3"};
    (void)script;
    Exporter *exporter = data;
    const char *id = exported_owner_id(exporter, owner);
    for (size_t i = 0; i < G_N_ELEMENTS(locals) && strcmp(owner->slot, "script") == 0; i++) {
        const char *name = local_name(exporter, owner, locals[i]);
        if (name && *name)
            name_variable(exporter, pool_printf(exporter->memory, "%s__%s", id, locals[i]), name);
    }
}

void export_begin_variables(Exporter *exporter) {
    const GbsProject *project = exporter->project;
    exporter->spare_variable = GBS_GLOBAL_COUNT - 1;
    reserve(exporter, "0"); /* which an event with no variable uses */
    for (int i = 0; i < project->variable_count; i++) {
        const char *id = gbs_plain_variable(project->variables[i]->id);
        if (*project->variables[i]->name && !id[strspn(id, G_CSET_DIGITS)])
            name_variable(exporter, id, project->variables[i]->name);
    }
    for (int i = 0; i < project->scene_count; i++) {
        gbs_each_script(project->scenes[i], reserve_in, exporter);
        gbs_each_script(project->scenes[i], name_locals, exporter);
    }
}

/* From the top of the editor's list down, away from those that a maker takes next; then past its end. */
static const char *find_free_variable(Exporter *exporter) {
    for (int beyond = GBS_GLOBAL_COUNT;;) {
        int number = exporter->spare_variable > 0 ? exporter->spare_variable-- : beyond++;
        const char *id = pool_printf(exporter->memory, "%d", number);
        if (json_object_get(exporter->variables, id))
            continue;
        if (number >= GBS_GLOBAL_COUNT)
            export_note(
                exporter, NULL,
                "Every variable is in use, so the export adds variable %s, which the editor does not list.",
                id);
        return id;
    }
}

const char *export_new_variable(Exporter *exporter, const char *key, const char *name) {
    if (!json_object_get(exporter->new_variables, key)) {
        const char *id = find_free_variable(exporter);
        name_variable(exporter, id, name);
        json_object_set_new(exporter->new_variables, key, json_string(id));
    }
    return json_string_value(json_object_get(exporter->new_variables, key));
}

const char *export_shared_local(Exporter *exporter, const GbsPlace *owner, const char *local) {
    g_autofree char *title = owner->actor     ? gbs_actor_title(owner->actor)
                             : owner->trigger ? gbs_trigger_title(owner->trigger)
                                              : gbs_scene_title(owner->scene);
    const char *name = local_name(exporter, owner, local);
    g_autofree char *key = g_strconcat("local ", exported_owner_id(exporter, owner), local, NULL);
    g_autofree char *full_name = name && *name ? g_strconcat(title, ": ", name, NULL)
                                               : g_strconcat(title, ": Local ", local + 1, NULL);
    return export_new_variable(exporter, key, full_name);
}

void export_write_variables(Exporter *exporter) {
    json_t *records = json_array();
    for (void *entry = json_object_iter(exporter->variables); entry;
         entry = json_object_iter_next(exporter->variables, entry))
        if (!json_is_null(json_object_iter_value(entry)))
            json_array_append(records, json_object_iter_value(entry));
    export_resource(exporter, "project/variables", "variables", json_pack("{s:o}", "variables", records));
}
