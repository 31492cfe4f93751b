#include "support/migration_audit.h"

#include "base/error.h"
#include "gbs/model/bindings.h"
#include "gbs/model/store.h"
#include "gbs/model/walk.h"

enum { SYMBOL_LENGTH = 27 };

typedef struct {
    GHashTable *symbols;
    GRegex *others; /* than letters and digits */
    GbsBindings bindings;
    cw_error *error;
} Audit;

static bool has_own_symbol(const Audit *audit, const char *kind, const char *name) {
    g_autofree char *whole = g_strconcat(kind, "_", name, NULL), *lower = g_ascii_strdown(whole, -1);
    g_autofree char *symbol = g_regex_replace_literal(audit->others, lower, -1, 0, "_", 0, NULL);
    return g_hash_table_add(audit->symbols, g_strndup(symbol, SYMBOL_LENGTH)) ||
           error_set(audit->error, "GB Studio 4 would take %s \"%s\" for another", kind, name);
}

static bool has_own_symbols(const Audit *audit, const GbsScene *scene) {
    bool has = has_own_symbol(audit, "scene", scene->name);
    for (int i = 0; has && i < scene->actor_count; i++)
        has = has_own_symbol(audit, "actor", scene->actors[i]->name);
    for (int i = 0; has && i < scene->trigger_count; i++)
        has = has_own_symbol(audit, "trigger", scene->triggers[i]->name);
    return has;
}

static bool keeps_walls(const Audit *audit, const GbsScene *scene) {
    return scene->width * scene->height % 8 == 0 ||
           error_set(audit->error, "GB Studio 4 would drop the walls of \"%s\", at %d by %d tiles",
                     scene->name, scene->width, scene->height);
}

/* gbs_prepare_for_migration attaches a button script again only where a scene is sure to have it. */
static bool keeps_button_scripts(const Audit *audit, const GbsScene *scene) {
    for (int button = 0; button < GBS_BUTTON_COUNT; button++)
        if (gbs_sole_binding(&audit->bindings, scene, button) < 0)
            return error_set(audit->error, "GB Studio 4 would forget the %s button's script in \"%s\"",
                             gbs_button_name(button), scene->name);
    return true;
}

static bool note_invoke(const GbsPlace *place, void *data) {
    char **where = data;
    if (!*where && place->event->command == GBS_ACTOR_INVOKE)
        *where = gbs_place_describe(place);
    return true;
}

static bool invokes_nothing(const Audit *audit, const GbsScene *scene) {
    g_autofree char *where = NULL;
    gbs_walk_scene(scene, note_invoke, (void *)&where);
    return !where || error_set(audit->error, "GB Studio 4 would invoke the wrong actor in %s", where);
}

bool audit_migration(const GbsProject *project, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GHashTable) symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) others = g_regex_new("[^a-z0-9]+", 0, 0, NULL);
    Audit audit = {symbols, others, gbs_bindings(memory, project), error};
    for (int i = 0; i < project->scene_count; i++) {
        const GbsScene *scene = project->scenes[i];
        if (!has_own_symbols(&audit, scene) || !keeps_walls(&audit, scene) ||
            !keeps_button_scripts(&audit, scene) || !invokes_nothing(&audit, scene))
            return false;
    }
    for (int i = 0; i < project->variable_count; i++)
        if (*project->variables[i]->name && !has_own_symbol(&audit, "var", project->variables[i]->name))
            return false;
    return true;
}
