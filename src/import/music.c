/* The songs that the project plays, each filed under the moods that its name and its scenes suggest. */
#include "import/importer.h"

#include "base/files.h"
#include "gbs/model/event.h"
#include "gbs/model/mod.h"
#include "import/uge.h"

#include <string.h>

enum { MOST_MOODS = 6 }; /* each is a folder */

typedef struct {
    const char *moods[MOST_MOODS + 1];
    bool played;
} Plays;

typedef struct {
    Importer *importer;
    Plays *plays; /* by the song's index */
    const GbsScene *scene;
} Listener;

static void add_mood(Plays *plays, const char *mood) {
    guint count = g_strv_length((char **)plays->moods);
    if (mood && count < MOST_MOODS && !g_strv_contains(plays->moods, mood))
        plays->moods[count] = mood;
}

static bool hear_event(const GbsPlace *place, void *data) {
    const Listener *listener = data;
    const Importer *importer = listener->importer;
    const GbsScene *scene = listener->scene;
    const GbsAsset *song =
        place->event->command == GBS_MUSIC_PLAY
            ? gbs_find_asset(importer->project, GBS_SONG, gbs_string(place->event, "musicId"))
            : NULL;
    if (!song)
        return true;
    Plays *plays = &listener->plays[song->index];
    const char *named = vocabulary_find(importer->words, "moods", song->name);
    bool in_room = import_is_room(importer, scene);
    plays->played = true;
    if (!named && vocabulary_find(importer->words, "jingles", song->name))
        return true;
    add_mood(plays, named);
    add_mood(plays, vocabulary_find(importer->words, "moods", scene->name));
    if (!in_room && !plays->moods[0] &&
        (scene == gbs_start_scene(importer->project) || g_str_equal(scene->type, "LOGO")))
        add_mood(plays, "title");
    bool is_for_a_fight = g_strv_contains(plays->moods, "battle") || g_strv_contains(plays->moods, "boss");
    if (!plays->moods[0] || (in_room && !is_for_a_fight))
        add_mood(plays, "any");
    for (int i = 0; in_room && !is_for_a_fight && i < importer->import_count; i++) {
        const Template *template = &importer->imports[i].drawing->template;
        if (importer->imports[i].scene == scene && template->region_count > 0)
            add_mood(plays, template->regions[0]);
    }
    return true;
}

/* Returns NULL, or why it is left out. */
static const char *write_song(Importer *importer, cw_files *files, const GbsAsset *song, const Plays *plays) {
    if (!plays->played)
        return "is never played";
    if (!plays->moods[0])
        return "seems to be a jingle";
    if (song->state != GBS_FILE_OK)
        return song->problem;
    g_autofree char *folders = g_strjoinv("/", (char **)plays->moods);
    g_autofree char *stem = g_path_get_basename(song->filename);
    stem[strcspn(stem, ".")] = '\0';
    const char *path =
        pool_printf(importer->memory, "music/%s/%s.mod", folders, import_name(importer, "song", stem));
    if (!path_ends_with(song->filename, ".uge")) {
        const char *problem = mod_problem(song->bytes, song->size);
        if (!problem)
            files_add(files, path, song->bytes, song->size);
        return problem;
    }
    UgeConversion made = uge_convert(song->bytes, song->size);
    if (made.problem)
        return made.problem;
    files_take(files, path, made.module);
    import_note(importer, NULL,
                "The song %s became a .mod%s, with the nearest speed and instruments, and no slides, vibrato "
                "or panning.",
                song->filename,
                made.cut_short ? pool_printf(importer->memory, " of its first %d patterns", UGE_MOST_PATTERNS)
                               : "");
    return NULL;
}

void import_write_music(Importer *importer, cw_files *files) {
    const GbsProject *project = importer->project;
    const GbsAssetList *songs = &project->assets[GBS_SONG];
    Listener listener = {importer, .plays = pool_array(importer->memory, Plays, (size_t)songs->count + 1)};
    for (int i = 0; i < project->scene_count; i++)
        gbs_walk_scene_and_calls(listener.scene = project->scenes[i], hear_event, &listener);
    int kept = 0;
    for (int i = 0; i < songs->count; i++) {
        const char *problem = write_song(importer, files, songs->items[i], &listener.plays[i]);
        if (problem)
            import_note(importer, NULL, "The song %s is left out: it %s.", songs->items[i]->filename,
                        problem);
        kept += !problem;
    }
    import_note(importer, NULL,
                kept > 0 ? "Its songs are in music/, in folders that say where they play."
                         : "It has no song to keep, so games have music of ours.");
}
