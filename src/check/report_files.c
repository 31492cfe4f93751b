/* The map and the witnesses of a report. */
#include "base/files.h"
#include "base/pngfile.h"
#include "check/play.h"
#include "report/map.h"

#include <string.h>

typedef struct {
    Pool *memory;
    MapMark *items;
    int count;
} Marks;

static void add_mark(Marks *marks, MapMark mark) {
    for (int i = marks->count; i-- > 0 && marks->items[i].scene == mark.scene;)
        if (marks->items[i].x == mark.x && marks->items[i].y == mark.y &&
            g_strcmp0(marks->items[i].label, mark.label) == 0)
            return;
    if (mark.scene)
        *pool_append(marks->memory, marks->items, marks->count) = mark;
}

static void mark_keys(Marks *marks, const Proof *proof) {
    for (int i = 0; proof && i < proof->key_count; i++) {
        const GbsPlace *source = &proof->keys[i].source;
        int x = source->actor ? source->actor->x : source->trigger ? source->trigger->x : -1;
        int y = source->actor ? source->actor->y : source->trigger ? source->trigger->y : -1;
        /* A label has little room, and what follows a comma is most often where the mark is anyway. */
        const char *name = proof->keys[i].name;
        add_mark(marks,
                 (MapMark){source->scene, x, y, MAP_KEY,
                           pool_printf(marks->memory, "%d %.*s", i + 1, (int)strcspn(name, ","), name)});
    }
}

cw_buffer cw_check_map(const cw_check_report *report) {
    g_autoptr(Pool) memory = pool_new();
    const GbsProject *project = report->project;
    Marks marks = {.memory = memory};
    for (int i = 0; i < report->count; i++) {
        const CheckEntry *entry = &report->entries[i];
        MapMarkKind kind = entry->finding.severity == CW_SEVERITY_ERROR ? MAP_ERROR : MAP_WARNING;
        add_mark(&marks, (MapMark){entry->shown, entry->x, entry->y, kind, entry->finding.code});
    }
    add_mark(&marks, (MapMark){gbs_start_scene(project), project->settings.start_x, project->settings.start_y,
                               MAP_START, NULL});
    if (report->goal)
        add_mark(&marks, (MapMark){report->goal, report->goal->width / 2 - 1, report->goal->height / 2,
                                   MAP_GOAL, NULL});
    mark_keys(&marks, report->proof);
    Image map = map_draw(
        memory, project,
        &(MapOptions){.marks = marks.items, .mark_count = marks.count, .dimmed = report->unreachable});
    return pngfile_from_image(&map);
}

static void add_witness(cw_files *files, const char *name, const ProofRoute *route) {
    if (!route)
        return;
    g_autofree char *inputs = g_strconcat(name, ".inputs", NULL), *words = g_strconcat(name, ".txt", NULL);
    files_take(files, inputs, cw_inputs_format(route->inputs));
    files_add(files, words, route->words, strlen(route->words));
}

cw_files *cw_check_witnesses(const cw_check_report *report) {
    cw_files *files = files_new();
    add_witness(files, "solution", report->proof ? report->proof->solution : NULL);
    if (report->play)
        add_witness(files, report->play->won ? "solution" : "furthest", report->play->route);
    for (int i = 0; i < report->count; i++)
        add_witness(files, report->entries[i].witness, report->entries[i].route);
    return files;
}
