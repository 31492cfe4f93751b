#include "playtest/know/subject.h"

#include "base/error.h"
#include "base/text.h"
#include "gbs/model/values.h"
#include "playtest/know/own_rom.h"
#include "playtest/know/studio_rom.h"

#include <stdlib.h>
#include <string.h>

static bool read_symbols(Pool *memory, Subject *subject, const char *path, cw_error *error) {
    g_auto(cw_buffer) text = {0};
    if (!file_read(path, SYMBOLS_LARGEST_FILE, &text, error))
        return false;
    const Symbols *symbols = symbols_parse(memory, text.data, text.size, path, error);
    if (!symbols)
        return false;
    subject->knowledge = studio_rom_knowledge(memory, symbols, subject->emu, subject->project, error);
    subject->symbols = subject->knowledge ? symbols : NULL;
    subject->goal = subject->knowledge ? subject->knowledge->ending : NO_SCENE;
    return subject->knowledge || error_prefix(error, "%s", path);
}

static void look_for_symbols(Pool *memory, Subject *subject, const char *rom_path) {
    const char *dot = strrchr(rom_path, '.');
    int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - rom_path) : strlen(rom_path));
    const char *const endings[] = {"noi", "sym", "NOI", "SYM"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings) && !subject->knowledge; i++) {
        const char *path = pool_printf(memory, "%.*s.%s", stem, rom_path, endings[i]);
        cw_error why;
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            subject->notice =
                read_symbols(memory, subject, path, &why) ? NULL : pool_strdup(memory, why.message);
    }
}

static Subject *study(Pool *memory, const LoadedGame *game, const GbsProject *project, const char *symbols,
                      cw_error *error) {
    Subject *subject = pool_one(memory, Subject);
    const char *title = project && *project->name ? project->name : game->title;
    *subject = (Subject){title,
                         game->rom,
                         game->emu,
                         .project = project,
                         .built = game->built,
                         .is_ours = game->info != NULL,
                         .goal = NO_SCENE};
    if (symbols)
        return read_symbols(memory, subject, symbols, error) ? subject : NULL;
    if (game->info) {
        subject->knowledge = own_rom_knowledge(memory, game->info, game->project);
        subject->goal = subject->knowledge->ending;
    }
    return subject;
}

static const char *export_folder(Pool *memory, const GbsProject *project) {
    g_autofree char *home = g_path_get_dirname(project->path);
    return pool_printf(memory, "%s/build/rom", home);
}

static int by_name(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

const char **subject_exports(Pool *memory, const GbsProject *project) {
    const char *folder = export_folder(memory, project), **paths = NULL;
    g_autoptr(GDir) listing = *project->path ? g_dir_open(folder, 0, NULL) : NULL;
    size_t count = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_regex_match_simple("^[^.].*\\.gbc?$", name, G_REGEX_CASELESS, 0))
            *pool_append(memory, paths, count) = pool_printf(memory, "%s/%s", folder, name);
    *pool_append(memory, paths, count) = NULL;
    qsort((void *)paths, count - 1, sizeof *paths, by_name);
    return paths;
}

/* GB Studio makes a file's name from a title by rules of its own, which these survive. */
static char *letters_of(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1),
                    *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFD);
    g_autoptr(GRegex) ending = g_regex_new("\\.(gbc?|pocket)\\s*$", G_REGEX_CASELESS, 0, NULL);
    g_autofree char *stem = g_regex_replace_literal(ending, plain, -1, 0, "", 0, NULL);
    GString *letters = g_string_new(NULL);
    for (const char *c = stem; *c; c = g_utf8_next_char(c))
        if (g_unichar_isalnum(g_utf8_get_char(c)))
            g_string_append_unichar(letters, g_unichar_tolower(g_utf8_get_char(c)));
    return g_string_free(letters, false);
}

/* How likely a file is to be the last export; 0 if Export ROM gives no such name. Up to 4.1 it writes "game",
 * and from 4.2 the project's name or its romFilename. A copy that was named by hand has no symbols. */
static int fit_of(const GbsProject *project, const char *path) {
    const json_t *settings = project->settings.source;
    g_autofree char *chosen = letters_of(gbs_value_string(json_object_get(settings, "romFilename"), ""));
    g_autofree char *title = letters_of(project->name), *file = g_path_get_basename(path);
    g_autofree char *name = letters_of(file);
    const char *ending = strrchr(path, '.');
    g_autofree char *symbols = g_strdup_printf("%.*s.noi", (int)(ending - path), path);
    bool is_named = !strcmp(name, *chosen ? chosen : title);
    bool is_colour_only = !strcmp(gbs_value_string(json_object_get(settings, "colorMode"), ""), "color");
    if (!is_named && strcmp(name, "game") != 0)
        return 0;
    return 1 + 4 * g_file_test(symbols, G_FILE_TEST_EXISTS) + 2 * is_named +
           (!g_ascii_strcasecmp(ending, ".gbc") == is_colour_only);
}

/* Export ROM leaves the ROMs of earlier names where they are. */
static const char *find_export(Pool *memory, const GbsProject *project, cw_error *error) {
    const char **paths = subject_exports(memory, project), *found = paths[0] && !paths[1] ? paths[0] : NULL;
    int best = 0;
    for (const char **path = paths; *path; path++) {
        found = fit_of(project, *path) > best ? *path : found;
        best = MAX(best, fit_of(project, *path));
    }
    if (!found)
        error_format(
            error,
            "%s: Cartwright builds only 1.x projects, and %s has %s. Use Export ROM in GB Studio first",
            project->path, export_folder(memory, project),
            paths[0] ? "several ROMs, none with the project's name" : "no ROM");
    return found;
}

static Subject *open_file(Pool *memory, const char *path, const GbsProject *project, const char *symbols,
                          cw_error *error) {
    const LoadedGame *game = path ? game_load(memory, path, CW_MODEL_AUTO, error) : NULL;
    Subject *subject =
        game ? study(memory, game, game->project ? game->project : project, symbols, error) : NULL;
    if (subject)
        subject->path = pool_strdup(memory, path);
    if (subject && !subject->knowledge)
        look_for_symbols(memory, subject, path);
    return subject;
}

Subject *subject_open(Pool *memory, const char *path, const char *symbols, cw_error *error) {
    GbsProject *project = NULL;
    if (game_is_project(path)) {
        project = cw_project_open(path, error);
        if (!project)
            return NULL;
        pool_adopt(memory, project, (GDestroyNotify)cw_project_free);
        path = gbs_supports(project, GBS_MODERN_ENGINE) ? find_export(memory, project, error) : path;
    }
    return open_file(memory, path, project, symbols, error);
}

Subject *subject_of_project(Pool *memory, const GbsProject *project, const cw_rom *built, cw_error *error) {
    if (!built)
        return open_file(memory, find_export(memory, project, error), project, NULL, error);
    const LoadedGame *game = game_from_rom(memory, *cw_rom_bytes(built), error);
    Subject *subject = game ? study(memory, game, project, NULL, error) : NULL;
    if (subject && game->info) {
        subject->built = built;
        subject->knowledge = own_rom_knowledge(memory, game->info, project);
    }
    return subject;
}

Subject *subject_new(Pool *memory, const void *rom, size_t size, const char *symbols, cw_error *error) {
    const LoadedGame *game = game_from_rom(memory, (cw_buffer){pool_copy(memory, rom, size), size}, error);
    return game ? study(memory, game, NULL, symbols, error) : NULL;
}

static bool is_called(const KnownScene *scene, const char *wanted, bool exactly) {
    if (exactly)
        return !strcmp(scene->id, wanted) || !strcmp(scene->name, wanted);
    g_autofree char *name = g_utf8_casefold(scene->name, -1), *folded = g_utf8_casefold(wanted, -1);
    return !strcmp(g_strstrip(name), g_strstrip(folded));
}

bool subject_set_goal(Subject *subject, const char *id_or_name, cw_error *error) {
    const Knowledge *knowledge = subject->knowledge;
    g_autofree char *wanted = g_utf8_make_valid(id_or_name, -1);
    if (!knowledge)
        return error_set(error,
                         "the scenes of this ROM are unknown, so \"%s\" cannot be its goal. Give the "
                         "project, or GB Studio's symbol file%s%s",
                         wanted, subject->notice ? ": " : "", subject->notice ? subject->notice : "");
    for (int exactly = 1; exactly >= 0; exactly--) {
        int count = 0;
        for (int i = 0; i < knowledge->scene_count; i++) {
            if (is_called(&knowledge->scenes[i], wanted, exactly)) {
                subject->goal = i;
                count++;
            }
        }
        if (count)
            return count == 1 || error_set(error, "%d scenes are called \"%s\"; give an id, such as %s",
                                           count, wanted, knowledge->scenes[subject->goal].id);
    }
    g_autofree const char **names = g_new0(const char *, (size_t)knowledge->scene_count + 1);
    for (int i = 0; i < knowledge->scene_count; i++)
        names[i] = knowledge->scenes[i].name;
    const char *near = text_suggest(wanted, names);
    if (near)
        return error_set(error, "no scene has the name or id \"%s\". Did you mean \"%s\"?", wanted, near);
    g_autofree char *list = g_strjoinv("\", \"", (char **)names);
    return error_set(error, "no scene has the name or id \"%s\"; the game has \"%s\"", wanted, list);
}
