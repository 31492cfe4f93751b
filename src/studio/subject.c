/* Opening a subject, and playing or converting it. The readers of projects work on folders, so its files are
 * written to one. */
#include "studio/subject.h"

#include "cartwright/export.h"
#include "cartwright/import.h"
#include "gbs/model/links.h"
#include "playtest/know/subject.h"
#include "report/map_layout.h"
#include "report/scene_view.h"
#include "studio/packs.h"

enum { TILE = 8 };

void studio_subject_free(StudioSubject *subject) {
    if (!subject)
        return;
    cw_playtest_free(subject->playtest);
    cw_project_free(subject->project);
    if (subject->folder)
        file_remove_tree(subject->folder);
    g_free(subject->folder);
    pool_free(subject->memory);
}

StudioSubject *request_subject(const Request *request, bool needs_project) {
    StudioSubject *subject = request->studio->subject;
    if (subject && (subject->project || !needs_project))
        return subject;
    error_format(request->error, "no %s is open", needs_project ? "project" : "game");
    return NULL;
}

static json_t *link_points(const GbsLink *link, const MapLayout *layout) {
    const Rectangle *from = &layout->boxes[link->place.scene->index],
                    *to = &layout->boxes[link->target->index];
    const GbsTrigger *trigger = link->place.trigger;
    int shrink = layout->shrink;
    return json_pack("[[ii][ii]]",
                     from->x * shrink +
                         (trigger ? (2 * trigger->x + trigger->width) * TILE / 2 : from->width * shrink / 2),
                     from->y * shrink + (trigger ? (2 * trigger->y + trigger->height) * TILE / 2
                                                 : from->height * shrink / 2),
                     to->x * shrink + (link->placed ? (link->x + 1) * TILE : 0),
                     to->y * shrink + (link->placed ? link->y * TILE : 0));
}

static json_t *view_project(const Request *request, const GbsProject *project) {
    MapLayout layout = map_layout(request->memory, project, NULL);
    json_t *scenes = json_array(), *ways = json_array();
    for (int i = 0; i < project->scene_count; i++) {
        g_autoptr(Pool) memory = pool_new();
        const GbsScene *scene = project->scenes[i];
        Image picture = scene_view(memory, scene);
        if (picture.width > 0 && picture.height > 0)
            json_array_append_new(scenes, json_pack("{ss ss si si so}", "id", scene->id, "name",
                                                    cw_project_scene_name(project, (size_t)i), "x",
                                                    layout.boxes[i].x * layout.shrink, "y",
                                                    layout.boxes[i].y * layout.shrink, "picture",
                                                    request_add_picture(request, &picture)));
    }
    GbsLinks links = gbs_links(request->memory, project);
    for (const GbsLink *link = links.items; link < links.items + links.count; link++)
        if (link->target && link->place.trigger && link->place.scene && link->target != link->place.scene)
            json_array_append_new(ways, link_points(link, &layout));
    const GbsScene *goal = gbs_find_scene(project, project->settings.ending_scene_id);
    return json_pack("{ss ss so so ss? sb}", "title",
                     *cw_project_name(project) ? cw_project_name(project) : "Untitled", "format",
                     cw_project_version(project), "scenes", scenes, "links", ways, "goal",
                     goal ? goal->id : NULL, "old", !gbs_supports(project, GBS_MODERN_ENGINE));
}

static bool read_subject(const Request *request, StudioSubject *subject) {
    bool is_ambiguous = false;
    const char *project = request_find_file(request, "/[^./][^/]*\\.gbsproj$", "project", &is_ambiguous);
    const char *path = project || is_ambiguous
                           ? project
                           : request_find_file(request, "/[^./][^/]*\\.gbc?$", "ROM", &is_ambiguous);
    if (!path)
        return !is_ambiguous &&
               error_set(request->error,
                         "there is no GB Studio project (.gbsproj) or ROM (.gb or .gbc) in that");
    if (!request_write_files(request, GIVEN_FOLDER, &subject->folder))
        return false;
    subject->path = pool_printf(subject->memory, "%s/%s", subject->folder, path);
    if (project) {
        subject->project = cw_project_open(subject->path, request->error);
        if (!subject->project)
            return false;
        json_object_update_new(request->answer, view_project(request, subject->project));
        bool is_playable = !gbs_supports(subject->project, GBS_MODERN_ENGINE) ||
                           subject_open(request->memory, subject->path, NULL, NULL);
        json_object_set_new(request->answer, "playable", json_boolean(is_playable));
        return true;
    }
    const LoadedGame *game = game_load(request->memory, subject->path, CW_MODEL_AUTO, request->error);
    /* A header's title is short, and often a placeholder. */
    g_autofree char *name = g_filename_display_basename(path);
    if (game)
        json_object_update_new(request->answer,
                               json_pack("{ss sn s[] s[] sn sb sb}", "title", name, "format", "scenes",
                                         "links", "goal", "old", false, "playable", true));
    return game != NULL;
}

bool answer_open(const Request *request) {
    Pool *memory = pool_new();
    studio_subject_free(request->studio->subject);
    request->studio->subject = pool_one(memory, StudioSubject);
    request->studio->subject->memory = memory;
    if (read_subject(request, request->studio->subject))
        return true;
    studio_subject_free(g_steal_pointer(&request->studio->subject));
    return false;
}

bool answer_play_subject(const Request *request) {
    const StudioSubject *subject = request_subject(request, false);
    const Subject *game = subject ? subject_open(request->memory, subject->path, NULL, request->error) : NULL;
    return game && request_add_page(request, &game->rom, game->title);
}

bool answer_export(const Request *request) {
    const StudioSubject *subject = request_subject(request, true);
    return subject && request_add_files(request, cw_export(subject->project, request->error));
}

bool answer_import(const Request *request) {
    const StudioSubject *subject = request_subject(request, true);
    return subject && request_add_files(request, cw_import(subject->project, 0, request->error));
}

bool answer_game_from_art(const Request *request) {
    const StudioSubject *subject = request_subject(request, true);
    g_autoptr(cw_files) pack = subject ? cw_import(subject->project, 0, request->error) : NULL;
    if (pack)
        packs_offer_game(request, pack, "");
    return pack != NULL;
}
