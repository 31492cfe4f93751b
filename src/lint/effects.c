/* What one event may do, as far as the rules need to know. */
#include "lint/rules.h"

#include "gbs/build/script.h"
#include "gbs/model/values.h"

#include <string.h>

bool lint_is_opaque(const GbsEvent *event) {
    return event->command == GBS_UNKNOWN || event->command == GBS_GBVM_SCRIPT;
}

bool lint_may_do_anything(const GbsEvent *event) {
    static const char *const tame[] = {"DIALOGUE_CLOSE_NONMODAL",
                                       "ENGINE_FIELD_STORE",
                                       "IF_COLOR_SUPPORTED",
                                       "IF_CURRENT_SCENE_IS",
                                       "IF_DEVICE_GBA",
                                       "IF_DEVICE_SGB",
                                       "LAUNCH_PROJECTILE_SLOT",
                                       "LOAD_PROJECTILE_SLOT",
                                       "MUTE_CHANNEL",
                                       "OVERLAY_SET_SCANLINE_CUTOFF",
                                       "PALETTE_SET_BACKGROUND",
                                       "PALETTE_SET_EMOTE",
                                       "PALETTE_SET_SPRITE",
                                       "PALETTE_SET_UI",
                                       "RATE_LIMIT",
                                       "REPLACE_TILE_XY",
                                       "REPLACE_TILE_XY_SEQUENCE",
                                       "SCRIPT_LOCK",
                                       "SET_DIALOGUE_FRAME",
                                       "SET_MUSIC_ROUTINE",
                                       "TEXT_DRAW",
                                       "TEXT_SET_SOUND_EFFECT",
                                       "THREAD_START",
                                       "THREAD_STOP",
                                       "WEAPON_ATTACK",
                                       "ENGINE_FIELD_SET",
                                       NULL};
    if (event->command == GBS_UNKNOWN && strcmp(gbs_string(event, "engineFieldKey"), "topdown_grid") == 0)
        return true;
    return lint_is_opaque(event) &&
           !(gbs_supports(event->project, GBS_MODERN_ENGINE) && g_str_has_prefix(event->name, "EVENT_") &&
             g_strv_contains(tame, event->name + strlen("EVENT_")));
}

const char *lint_variable_of_stock_event(const GbsEvent *event) {
    if (event->command != GBS_UNKNOWN)
        return NULL;
    if (strcmp(event->name, "EVENT_ENGINE_FIELD_STORE") == 0)
        return gbs_string(event, "value");
    return gbs_has(event, "variable") ? gbs_string(event, "variable") : NULL;
}

const GbsActor *lint_actor_meant(const GbsPlace *place, const char *id) {
    if (strcmp(id, GBS_PLAYER) == 0 || place->custom_event || lint_enclosing_call(place))
        return NULL;
    const GbsActor *named = gbs_find_actor(place->scene, id);
    bool means_self = strcmp(id, GBS_SELF) == 0 || gbs_supports(place->scene->project, GBS_VIRTUAL_MACHINE);
    return named ? named : means_self ? place->actor : NULL;
}

bool lint_knows_player(const GbsScene *scene) {
    return !scene->player_sprite_id[0] || gbs_find_asset(scene->project, GBS_SPRITE, scene->player_sprite_id);
}

uint8_t lint_own_changes(const GbsActor *actor) {
    const GbsProject *project = actor->scene->project;
    const GbsAsset *sprite = gbs_find_asset(project, GBS_SPRITE, actor->sprite_id);
    bool is_placed_on_tile =
        !actor->pinned && strcmp(lint_setting(actor->source, "coordinateType"), "pixels") != 0;
    if (!sprite || !sprite->picture || actor->index >= gbs_limits(project)->actors || !is_placed_on_tile)
        return LINT_ANY_CHANGE;
    return actor->movement == GBS_RANDOM_WALK ? LINT_MOVED : 0;
}

uint8_t lint_change_by(GbsCommand command) {
    switch (command) {
    case GBS_ACTOR_MOVE_TO:
    case GBS_ACTOR_MOVE_TO_VALUE:
    case GBS_ACTOR_MOVE_RELATIVE:
    case GBS_ACTOR_SET_POSITION:
    case GBS_ACTOR_SET_POSITION_TO_VALUE:
    case GBS_ACTOR_SET_POSITION_RELATIVE:
        return LINT_MOVED;
    case GBS_ACTOR_HIDE:
    case GBS_ACTOR_DEACTIVATE:
        return LINT_PASSABLE | LINT_REDRAWN;
    case GBS_ACTOR_COLLISIONS_DISABLE:
        return LINT_PASSABLE;
    case GBS_ACTOR_SET_STATE:
        return LINT_REDRAWN;
    case GBS_ACTOR_SET_SPRITE: /* which has a box of its own */
        return LINT_ANY_CHANGE;
    default:
        return 0;
    }
}

static uint8_t change_to_all(const GbsPlace *place) {
    const GbsEvent *event = place->event;
    if (lint_may_do_anything(event))
        return LINT_ANY_CHANGE;
    /* Which actor is pushed depends on the events before. */
    if (event->command == GBS_ACTOR_PUSH &&
        (!place->actor || gbs_supports(event->project, GBS_MODERN_ENGINE)))
        return LINT_MOVED;
    /* From 2.0, an actor that is off the screen blocks nobody. */
    if (event->command == GBS_CAMERA_MOVE_TO || event->command == GBS_CAMERA_LOCK)
        return gbs_supports(event->project, GBS_MODERN_ENGINE) ? LINT_PASSABLE : 0;
    return event->command == GBS_HIDE_SPRITES ? LINT_REDRAWN : 0;
}

static bool mark(uint8_t *changes, const GbsActor *actor, uint8_t change) {
    if (!actor || (changes[actor->index] | change) == changes[actor->index])
        return false;
    changes[actor->index] |= change;
    return true;
}

/* A call may do anything to the actors that it is passed. From 3.0 a missing one is Self. */
static bool mark_passed(const GbsPlace *place, uint8_t *changes) {
    const GbsEvent *call = place->event;
    const GbsPlace outside = {.scene = place->scene, .actor = place->actor};
    const char *key;
    json_t *value;
    size_t passed = 0;
    bool grew = false;
    json_object_foreach(call->args, key, value) {
        if (!g_str_has_prefix(key, "$actor["))
            continue;
        passed++;
        grew |= mark(changes, lint_actor_meant(&outside, gbs_value_string(value, "")), LINT_ANY_CHANGE);
    }
    const GbsCustomEvent *custom = gbs_find_custom_event(call->project, gbs_string(call, "customEventId"));
    if (custom && passed < json_object_size(json_object_get(custom->source, "actors")))
        grew |= mark(changes, place->actor, LINT_ANY_CHANGE);
    return grew;
}

bool lint_note_actor_changes(const GbsPlace *place, uint8_t *changes) {
    const GbsEvent *event = place->event;
    uint8_t to_all = change_to_all(place), change = lint_change_by(event->command);
    bool grew = event->command == GBS_CALL_CUSTOM_EVENT && mark_passed(place, changes);
    for (int i = 0; to_all && i < place->scene->actor_count; i++)
        grew |= mark(changes, place->scene->actors[i], to_all);
    if (event->command == GBS_ACTOR_PUSH)
        grew |= mark(changes, place->actor, LINT_MOVED);
    if (!change)
        return grew;
    /* In a custom script an id is a parameter, but one that is no digit may also be taken as it stands. */
    const char *id = gbs_string(event, "actorId");
    GbsPlace outside = {.scene = place->scene, .actor = strlen(id) == 1 ? NULL : place->actor};
    grew |= mark(changes, lint_actor_meant(&outside, id), change);
    return mark(changes, lint_actor_meant(place, id), change) || grew;
}
