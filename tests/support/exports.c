#include "support/exports.h"

#include "cartwright/export.h"
#include "gbs/model/event.h"
#include "support/test.h"

#include <string.h>

GbsProject *exports_new_project(void) {
    GbsProject *project =
        pool_adopt(test_memory(), gbs_project_new("Test", 1), (GDestroyNotify)cw_project_free);
    gbs_set_start(gbs_add_blank_scene(project, "Hall", GBS_SCREEN_COLUMNS, GBS_SCREEN_ROWS), 2, 2, GBS_DOWN);
    return project;
}

Exported exports_make(const GbsProject *project) {
    cw_error error;
    cw_files *files = cw_export(project, &error);
    assert_ok(files, error);
    Exported exported = {pool_adopt(test_memory(), files, (GDestroyNotify)cw_files_free),
                         .folder = test_join(test_folder(), "export")};
    assert_ok(cw_files_write(files, exported.folder, false, &error), error);
    exported.notes = test_read_text(test_join(exported.folder, CW_EXPORT_NOTES));
    GbsProject *read = cw_project_open(exported.folder, &error);
    assert_ok(read, error);
    exported.project = pool_adopt(test_memory(), read, (GDestroyNotify)cw_project_free);
    return exported;
}

json_t *exports_resource(const Exported *exported, const char *path) {
    const cw_buffer *contents =
        cw_files_find(exported->files, pool_printf(test_memory(), "project/%s.gbsres", path));
    if (!contents)
        test_stop("exports_resource", path, __FILE__, __LINE__);
    return pool_adopt(test_memory(), jsonfile_parse(contents->data, contents->size, path, NULL),
                      (GDestroyNotify)json_decref);
}

static const GbsCustomEvent *called_by(const GbsEvent *event) {
    return event->command == GBS_CALL_CUSTOM_EVENT
               ? gbs_find_custom_event(event->project, gbs_string(event, "customEventId"))
               : NULL;
}

const char *exports_outline(const GbsScript *script) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (const GbsEvent *event = script->first; event; event = event->next) {
        g_string_append_printf(text, "%s%s", text->len ? " " : "", event->disabled ? "#" : "");
        if (called_by(event))
            g_string_append_printf(text, "'%s'{%s}", called_by(event)->name,
                                   exports_outline(called_by(event)->script));
        else
            g_string_append(text, event->name + strlen("EVENT_"));
        for (const GbsBranch *branch = event->children; branch; branch = branch->next)
            g_string_append_printf(text, "{%s}", exports_outline(&branch->script));
    }
    return pool_strdup(test_memory(), text->str);
}

static const GbsEvent *search(const GbsScript *script, const char *command) {
    const GbsEvent *found = NULL;
    for (const GbsEvent *event = script->first; event && !found; event = event->next) {
        if (event->disabled)
            continue;
        found = strcmp(event->name + strlen("EVENT_"), command) == 0 ? event
                : called_by(event) ? search(called_by(event)->script, command)
                                   : NULL;
        for (const GbsBranch *branch = event->children; branch && !found; branch = branch->next)
            found = search(&branch->script, command);
    }
    return found;
}

const GbsEvent *exports_find(const GbsScript *script, const char *command) {
    const GbsEvent *found = search(script, command);
    if (!found)
        test_stop(command, exports_outline(script), __FILE__, __LINE__);
    return found;
}
