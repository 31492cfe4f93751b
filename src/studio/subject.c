/* Opening a subject, and playing or converting it. The readers of projects work on folders, so its files are
 * written to one; in a browser that is only memory. */
#include "studio/subject.h"

#include "base/output/record.h"
#include "cartwright/export.h"
#include "cartwright/import.h"
#include "gbs/model/links.h"
#include "generate/generator.h"
#include "playtest/know/subject.h"
#include "report/map_layout.h"
#include "report/scene_view.h"

#define GIVEN_FOLDER "subject/"

enum { TILE = 8 };

void studio_subject_free(StudioSubject *subject) {
    if (!subject)
        return;
    cw_playtest_free(subject->playtest);
    cw_project_free(subject->project);
    if (subject->folder)
        file_remove_tree(subject->folder);
    pool_free(subject->memory);
}

StudioSubject *request_subject(const Request *request, bool needs_project) {
    StudioSubject *subject = request->studio->subject;
    if (subject && (subject->project || !needs_project))
        return subject;
    error_format(request->error, "no %s is open", needs_project ? "project" : "game");
    return NULL;
}

static bool write_files(Pool *memory, const cw_files *files, const char *prefix, const char *folder,
                        cw_error *error) {
    for (size_t i = 0; i < cw_files_count(files); i++) {
        const char *path = cw_files_path(files, i);
        const cw_buffer *file = cw_files_find(files, path);
        if (!g_str_has_prefix(path, prefix))
            continue;
        if (!record_can_list(path + strlen(prefix)))
            return error_set(error, "\"%s\" would lie outside its folder, so nothing was opened",
                             path + strlen(prefix));
        if (!file_write(pool_printf(memory, "%s/%s", folder, path), file->data, file->size, error))
            return false;
    }
    return true;
}

/* The one file with such a name; NULL, and no error, if there is none. */
static const char *find_file(const Request *request, const char *pattern, const char *noun,
                             bool *is_ambiguous) {
    const char *found = NULL;
    for (size_t i = 0; i < cw_files_count(request->given); i++) {
        const char *path = cw_files_path(request->given, i);
        g_autofree char *valid = g_utf8_make_valid(path, -1);
        if (!g_str_has_prefix(path, GIVEN_FOLDER) ||
            !g_regex_match_simple(pattern, valid, G_REGEX_CASELESS, 0))
            continue;
        *is_ambiguous = found != NULL;
        if (found) {
            error_format(request->error, "there is more than one %s here, \"%s\" and \"%s\"; give only one",
                         noun, found + strlen(GIVEN_FOLDER), path + strlen(GIVEN_FOLDER));
            return NULL;
        }
        found = path;
    }
    return found;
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
    const char *project = find_file(request, "/[^./][^/]*\\.gbsproj$", "project", &is_ambiguous);
    const char *path =
        project || is_ambiguous ? project : find_file(request, "/[^./][^/]*\\.gbc?$", "ROM", &is_ambiguous);
    if (!path)
        return !is_ambiguous &&
               error_set(request->error,
                         "there is no GB Studio project (.gbsproj) or ROM (.gb or .gbc) in that");
    subject->folder = pool_adopt(subject->memory, g_dir_make_tmp("cartwright-XXXXXX", NULL), g_free);
    if (!subject->folder)
        return error_set(request->error, "cannot make a temporary folder");
    subject->path = pool_printf(subject->memory, "%s/%s", subject->folder, path);
    if (!write_files(request->memory, request->given, GIVEN_FOLDER, subject->folder, request->error))
        return false;
    if (project) {
        subject->project = cw_project_open(subject->path, request->error);
        if (subject->project)
            json_object_update_new(request->answer, view_project(request, subject->project));
        return subject->project != NULL;
    }
    const LoadedGame *game = game_load(request->memory, subject->path, CW_MODEL_AUTO, request->error);
    if (game)
        json_object_update_new(request->answer, json_pack("{ss sn s[] s[] sn sb}", "title", game->title,
                                                          "format", "scenes", "links", "goal", "old", false));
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

bool answer_generate_from_pack(const Request *request) {
    const StudioSubject *subject = request_subject(request, true);
    g_autoptr(cw_files) pack = subject ? cw_import(subject->project, 0, request->error) : NULL;
    const char *folder = pack ? pool_printf(request->memory, "%s/pack", subject->folder) : NULL;
    g_autoptr(cw_settings) settings = cw_settings_new();
    if (!pack || !write_files(request->memory, pack, "", folder, request->error) ||
        !cw_settings_set(settings, "pack", folder, request->error) ||
        !cw_settings_set(settings, "packs-only", "true", request->error) ||
        !cw_settings_set(settings, "size", "small", request->error))
        return false;
    g_autoptr(cw_generator) generator = cw_generator_new(settings, request->error);
    uint64_t seed = (uint64_t)json_integer_value(json_object_get(request->message, "seed"));
    g_autoptr(cw_game) game = generator ? cw_generate(generator, seed, request->error) : NULL;
    if (!game)
        return false;
    if (cw_game_prove(game) != CW_VERDICT_PROVED)
        return error_set(request->error,
                         "that game could not be proved winnable, so try again for another. %s",
                         cw_game_proof_summary(game));
    json_object_set_new(request->answer, "title", json_string(cw_game_title(game)));
    return request_add_files(
        request, cw_game_files(game, CW_GAME_EVERYTHING & ~(unsigned)CW_GAME_NOTES, request->error));
}
