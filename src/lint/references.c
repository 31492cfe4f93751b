/* missing-reference, bad-image (files that cannot be read), undefined-label and unknown-event. */
#include "lint/rules.h"

#include "gbs/build/script.h"
#include "gbs/read/sprite.h"

#include <string.h>

typedef struct {
    Lint *lint;
    GHashTable *seen; /* paths of the files, and names of the unknown commands, that have been judged */
} References;

typedef struct {
    const char *noun, *effect;
    cw_severity severity;
    bool in_play; /* the game builds without its record */
} Need;

static void check_sheet_size(Lint *lint, const GbsPlace *place, const GbsAsset *sprite) {
    const Picture *sheet = sprite->picture;
    if (!gbs_supports(lint->project, GBS_METASPRITES) && (sheet->height != 16 || sheet->width % 16 != 0))
        lint_report(lint, "bad-image", CW_SEVERITY_ERROR, place,
                    "Make it 16 pixels high, with frames of 16 side by side.",
                    "The sprite sheet %s is %d by %d pixels.", sprite->path, sheet->width, sheet->height);
}

static void check_file(References *references, const GbsPlace *place, const GbsAsset *asset, Need need) {
    Lint *lint = references->lint;
    if (!g_hash_table_add(references->seen, (void *)asset->path))
        return;
    if (asset->state == GBS_FILE_OK && asset->kind == GBS_SPRITE)
        check_sheet_size(lint, place, asset);
    if (asset->state == GBS_FILE_OK)
        return;
    bool unreadable = asset->bytes != NULL;
    lint_report(lint, unreadable ? "bad-image" : "missing-reference",
                unreadable ? CW_SEVERITY_ERROR : need.severity, place,
                unreadable ? "Save it again as a PNG." : "Put the file in that place, or choose another.",
                "The %s %s %s.", need.noun, asset->path, asset->problem);
}

static void check_asset(References *references, const GbsPlace *place, const GbsAsset *asset, const char *id,
                        Need need) {
    Lint *lint = references->lint;
    if (asset) {
        check_file(references, place, asset, need);
        return;
    }
    lint_report(lint, "missing-reference", need.in_play ? lint_severity_in_play(lint, place) : need.severity,
                place, pool_printf(lint->memory, "Choose another %s.", need.noun),
                id[0] ? "Its %s no longer exists (%s), so %s." : "It has no %s%s, so %s.", need.noun, id,
                need.effect)
        ->cause = id;
}

static void check_actor(Lint *lint, const GbsPlace *place, const char *id) {
    bool is_parameter = place->custom_event || lint_enclosing_call(place); /* whatever its id */
    bool is_special = id[0] == '\0' || strcmp(id, GBS_PLAYER) == 0 || strcmp(id, GBS_SELF) == 0 ||
                      strcmp(id, "camera") == 0 || strcmp(id, "None") == 0; /* a field that was left alone */
    /* An actor's script that names an actor of another scene acts on Self, and copied actors rely on it. */
    if (is_parameter || is_special || lint_actor_meant(place, id))
        return;
    lint_report(lint, "missing-reference", CW_SEVERITY_WARNING, place,
                "Choose the actor that was meant, which may be the player.",
                "Its actor is not in this scene (%s), so it acts on the player.", id)
        ->cause = id;
}

static void check_call(Lint *lint, const GbsPlace *place) {
    const char *id = gbs_string(place->event, "customEventId");
    bool has_copy = gbs_branch(place->event, "script")->first != NULL;
    if (!id[0] && !has_copy)
        lint_report(lint, "missing-reference", CW_SEVERITY_WARNING, place,
                    "Choose a custom script, or delete the event.",
                    "It names no custom script, so nothing runs.");
    else if (!gbs_find_custom_event(lint->project, id))
        lint_report(lint, "missing-reference",
                    has_copy ? CW_SEVERITY_WARNING : lint_severity_in_play(lint, place), place,
                    "Choose another custom script, or delete the event.",
                    "Its custom script no longer exists (%s), so %s.", id,
                    has_copy ? "an old copy runs that cannot be edited" : "nothing runs")
            ->cause = id;
    for (void *entry = json_object_iter(place->event->args); entry;
         entry = json_object_iter_next(place->event->args, entry)) {
        const char *key = json_object_iter_key(entry);
        const GbsCustomEvent *custom = gbs_find_custom_event(lint->project, id);
        const char *name = g_str_has_prefix(key, "$actor[") ? key + strlen("$actor[") : "";
        g_autofree char *parameter = g_strndup(name, strcspn(name, "]"));
        if (custom && json_object_get(json_object_get(custom->source, "actors"), parameter))
            check_actor(lint, place, gbs_string(place->event, key));
    }
}

static void check_argument(References *references, const GbsPlace *place, const GbsArgInfo *arg) {
    const GbsProject *project = references->lint->project;
    const char *id = gbs_string(place->event, arg->key);
    if (arg->kind == GBS_ARG_ACTOR)
        check_actor(references->lint, place, id);
    else if (arg->kind == GBS_ARG_CUSTOM_EVENT)
        check_call(references->lint, place);
    else if (arg->kind == GBS_ARG_SPRITE)
        check_asset(references, place, gbs_find_asset(project, GBS_SPRITE, id), id,
                    (Need){"sprite sheet", "the event does not work", CW_SEVERITY_ERROR, false});
    else if (arg->kind == GBS_ARG_AVATAR && id[0])
        check_asset(references, place, gbs_find_avatar(project, id), id,
                    (Need){"avatar", "no face is shown", CW_SEVERITY_WARNING, false});
    else if (arg->kind == GBS_ARG_SONG)
        check_asset(references, place, gbs_find_asset(project, GBS_SONG, id), id,
                    (Need){"song", "nothing plays", CW_SEVERITY_WARNING, false});
}

static bool check_event(const GbsPlace *place, void *data) {
    References *references = data;
    const GbsEvent *event = place->event;
    for (const GbsArgInfo *arg = gbs_command_info(event->command)->args; arg->key; arg++)
        check_argument(references, place, arg);
    /* We know all the commands of 1.x only. */
    if (event->command == GBS_UNKNOWN && !gbs_supports(event->project, GBS_MODERN_ENGINE) &&
        g_hash_table_add(references->seen, (void *)event->name))
        lint_report(references->lint, "unknown-event", CW_SEVERITY_WARNING, place,
                    "Build it in GB Studio with its plugin, or replace the event.",
                    "GB Studio 1.2 has no command \"%s\", so every use of it is skipped.", event->name);
    return true;
}

/* ---- Labels ---- */

typedef struct {
    Lint *lint;
    GHashTable *defined;
} Labels;

static bool note_label(const GbsPlace *place, void *data) {
    if (place->event->command == GBS_DEFINE_LABEL)
        g_hash_table_add(((Labels *)data)->defined, (void *)gbs_string(place->event, "label"));
    return true;
}

static bool check_goto(const GbsPlace *place, void *data) {
    Labels *labels = data;
    const char *label = gbs_string(place->event, "label");
    if (place->event->command == GBS_GOTO_LABEL && !g_hash_table_contains(labels->defined, label))
        lint_report(labels->lint, "undefined-label", CW_SEVERITY_ERROR, place,
                    "Define the label in the same script, or correct its name.",
                    "The script has no label \"%s\", so the game does not build.", label);
    return true;
}

static void check_labels(const GbsPlace *owner, const GbsScript *script, void *data) {
    g_hash_table_remove_all(((Labels *)data)->defined);
    gbs_walk_script(owner, script, note_label, data);
    gbs_walk_script(owner, script, check_goto, data);
}

/* ---- Scenes and settings ---- */

static void check_scene(References *references, const GbsScene *scene) {
    const GbsProject *project = scene->project;
    check_asset(references, &(GbsPlace){.scene = scene},
                gbs_find_asset(project, GBS_BACKGROUND, scene->background_id), scene->background_id,
                (Need){"background", "the game does not build", CW_SEVERITY_ERROR, false});
    if (scene->player_sprite_id[0])
        check_asset(references, &(GbsPlace){.scene = scene},
                    gbs_find_asset(project, GBS_SPRITE, scene->player_sprite_id), scene->player_sprite_id,
                    (Need){"player sprite sheet", "some other sprite is shown", CW_SEVERITY_WARNING, false});
    for (int i = 0; i < scene->actor_count; i++) {
        const GbsActor *actor = scene->actors[i];
        check_asset(references, &(GbsPlace){.scene = scene, .actor = actor},
                    gbs_find_asset(project, GBS_SPRITE, actor->sprite_id), actor->sprite_id,
                    (Need){"sprite sheet", "the actor is left out of the game", CW_SEVERITY_ERROR, true});
    }
}

static void check_settings(References *references) {
    Lint *lint = references->lint;
    const GbsProject *project = lint->project;
    const GbsScene *start = gbs_start_scene(project);
    const char *id = project->settings.start_scene_id;
    if (id[0] && !gbs_find_scene(project, id))
        lint_report(lint, "missing-reference", CW_SEVERITY_WARNING, &(GbsPlace){0},
                    "Choose the starting scene.",
                    "The starting scene no longer exists (%s), so the game starts in \"%s\".", id,
                    lint_scene_title(lint, start));
    if (!gbs_supports(project, GBS_SCENE_PLAYER_SPRITES) || gbs_player_sprite(start))
        check_asset(references, &(GbsPlace){0}, gbs_player_sprite(start), project->settings.player_sprite_id,
                    (Need){"player sprite sheet", "another is used", CW_SEVERITY_WARNING, false});
    for (int i = 0; i < project->assets[GBS_UI].count; i++)
        check_file(references, &(GbsPlace){0}, project->assets[GBS_UI].items[i],
                   (Need){"picture", "", CW_SEVERITY_ERROR, false});
}

void lint_references(Lint *lint) {
    References references = {lint, lint_new_set(lint)};
    Labels labels = {lint, lint_new_set(lint)};
    check_settings(&references);
    for (int i = 0; i < lint->project->scene_count; i++) {
        check_scene(&references, lint->project->scenes[i]);
        if (!gbs_supports(lint->project, GBS_VIRTUAL_MACHINE))
            gbs_each_script(lint->project->scenes[i], check_labels, &labels);
    }
    lint_walk(lint, check_event, &references);
}
