#include "gbs/model/model.h"

#include <string.h>

#include "base/error.h"
#include "gbs/model/store.h"
#include "gbs/model/values.h"
#include "gbs/model/walk.h"

enum { MOST_NAMES_LISTED = 8 };

static const char *const direction_names[] = {"down", "left", "right", "up"};
static const char *const movement_names[] = {"static", "faceInteraction", "randomFace", "randomWalk"};

GbsScene *gbs_find_scene(const GbsProject *project, const char *id) {
    return g_hash_table_lookup(project->store->scenes, id);
}

GbsAsset *gbs_find_asset(const GbsProject *project, GbsAssetKind kind, const char *id) {
    return g_hash_table_lookup(project->assets[kind].by_id, id);
}

GbsAsset *gbs_find_avatar(const GbsProject *project, const char *id) {
    return gbs_find_asset(project, gbs_supports(project, GBS_AVATARS_AND_EMOTES) ? GBS_AVATAR : GBS_SPRITE,
                          id);
}

GbsActor *gbs_find_actor(const GbsScene *scene, const char *id) {
    for (int i = 0; i < scene->actor_count; i++) {
        if (strcmp(scene->actors[i]->id, id) == 0) {
            return scene->actors[i];
        }
    }
    return NULL;
}

GbsCustomEvent *gbs_find_custom_event(const GbsProject *project, const char *id) {
    return g_hash_table_lookup(project->store->custom_events, id);
}

typedef enum { MATCH_EXACT, MATCH_ANY_CASE, MATCH_PART, MATCH_ALL } Match;

static bool title_matches(const char *title, const char *wanted, Match match) {
    if (match == MATCH_EXACT || match == MATCH_ALL) {
        return match == MATCH_ALL || strcmp(title, wanted) == 0;
    }
    g_autofree char *folded = g_strstrip(g_utf8_casefold(title, -1));
    g_autofree char *part = g_strstrip(g_utf8_casefold(wanted, -1));
    return match == MATCH_PART ? strstr(folded, part) != NULL : strcmp(folded, part) == 0;
}

/* How many scenes match. The last goes to `found`, and the first few are listed. */
static int match_scenes(const GbsProject *project, const char *wanted, Match match, GbsScene **found,
                        GString *list) {
    int count = 0;
    g_string_truncate(list, 0);
    for (int i = 0; i < project->scene_count; i++) {
        g_autofree char *title = gbs_scene_title(project->scenes[i]);
        if (!title_matches(title, wanted, match)) {
            continue;
        }
        *found = project->scenes[i];
        if (++count <= MOST_NAMES_LISTED) {
            bool by_id = match <= MATCH_ANY_CASE;
            g_string_append_printf(list, "%s\"%s\"", count > 1 ? ", " : "", by_id ? (*found)->id : title);
        }
    }
    if (count > MOST_NAMES_LISTED) {
        g_string_append_printf(list, " and %d more", count - MOST_NAMES_LISTED);
    }
    return count;
}

GbsScene *gbs_resolve_scene(const GbsProject *project, const char *id_or_name, cw_error *error) {
    GbsScene *scene = gbs_find_scene(project, id_or_name);
    if (scene) {
        return scene;
    }
    g_autofree char *wanted = g_utf8_make_valid(id_or_name, -1);
    g_autoptr(GString) list = g_string_new(NULL);
    for (Match match = MATCH_EXACT; match <= MATCH_ALL; match++) {
        int count = match_scenes(project, wanted, match, &scene, list);
        if (count == 1 && match <= MATCH_ANY_CASE) {
            return scene;
        }
        if (count > 1 && match <= MATCH_ANY_CASE) {
            error_set(error, "%d scenes are called \"%s\"; give one of their ids: %s", count, wanted,
                      list->str);
            return NULL;
        }
        if (count > 0) {
            break;
        }
    }
    error_set(error, "no scene has the name or id \"%s\"; the project has %s", wanted,
              list->len > 0 ? list->str : "none");
    return NULL;
}

GbsScene *gbs_start_scene(const GbsProject *project) {
    GbsScene *scene = gbs_find_scene(project, project->settings.start_scene_id);
    return scene || project->scene_count == 0 ? scene : project->scenes[0];
}

const char *gbs_variable_name(const GbsProject *project, const char *id) {
    const GbsVariable *variable = g_hash_table_lookup(project->store->variables, gbs_plain_variable(id));
    return variable && variable->name[0] != '\0' ? variable->name : NULL;
}

bool gbs_is_wall(const GbsScene *scene, int x, int y) {
    bool inside = x >= 0 && y >= 0 && x < scene->width && y < scene->height;
    return !inside || (scene->collisions[y * scene->width + x] & GBS_WALL) == GBS_WALL;
}

int gbs_frame_count(const GbsAsset *sprite) {
    return sprite->picture ? sprite->picture->width / GBS_FRAME_SIDE : 0;
}

/* Both lists of names have four entries, of which the first is the default. */
static int position_of(const char *const names[4], const char *name) {
    int position = 3;
    while (position > 0 && strcmp(names[position], name) != 0) {
        position--;
    }
    return position;
}

const char *gbs_direction_name(GbsDirection direction) {
    return direction_names[direction];
}

GbsDirection gbs_direction_named(const char *name) {
    return (GbsDirection)position_of(direction_names, name);
}

const char *gbs_movement_name(GbsMovement movement) {
    return movement_names[movement];
}

GbsMovement gbs_movement_named(const char *name) {
    return (GbsMovement)position_of(movement_names, name);
}

const char *gbs_emote_name(int emote) {
    static const char *const names[GBS_EMOTE_COUNT] = {"shock", "question", "love",  "pause",
                                                       "anger", "sweat",    "music", "sleep"};
    return names[emote];
}
