#include "gbs/model/flow.h"

#include "gbs/model/event.h"

#include <string.h>

static bool is_live(const GbsEvent *event) {
    return !event->disabled && event->command != GBS_END && event->command != GBS_COMMENT;
}

bool gbs_event_holds(const GbsEvent *event, GbsEventTest *test) {
    if (!is_live(event))
        return false;
    if (test(event))
        return true;
    if (gbs_command_info(event->command)->traits & GBS_DEFERS)
        return false;
    for (const GbsBranch *branch = event->children; branch; branch = branch->next)
        if (gbs_branch_is_live(event, branch) && gbs_script_holds(&branch->script, test))
            return true;
    return false;
}

bool gbs_script_holds(const GbsScript *script, GbsEventTest *test) {
    for (const GbsEvent *event = script->first; event; event = event->next)
        if (gbs_event_holds(event, test))
            return true;
    return false;
}

static bool stops(const GbsEvent *event) {
    return event->command == GBS_STOP || (event->command == GBS_SWITCH_SCENE &&
                                          !gbs_find_scene(event->project, gbs_string(event, "sceneId")));
}

bool gbs_may_skip_rest(const GbsEvent *event) {
    return stops(event) || event->command == GBS_GOTO_LABEL;
}

static bool ends_away(const GbsScript *script) {
    const GbsEvent *last = NULL;
    for (const GbsEvent *event = script->first; event; event = event->next)
        last = is_live(event) ? event : last;
    if (!last)
        return false;
    switch (last->command) {
    case GBS_SWITCH_SCENE:
    case GBS_SCENE_POP_STATE:
    case GBS_SCENE_POP_ALL_STATE:
    case GBS_LOOP:
        return true;
    case GBS_GROUP:
        return ends_away(gbs_branch(last, "true"));
    case GBS_CALL_CUSTOM_EVENT:
        return ends_away(gbs_branch(last, "script"));
    default: /* of the rest, only a test has both of these lists */
        return ends_away(gbs_branch(last, "true")) && ends_away(gbs_branch(last, "false"));
    }
}

bool gbs_never_returns(const GbsScript *script) {
    return !gbs_script_holds(script, stops) && ends_away(script);
}

typedef struct {
    const GbsActor *actor;
    GbsCommand command;
    bool found;
} Naming;

static bool find_naming(const GbsPlace *place, void *data) {
    Naming *naming = data;
    if (place->event->command != naming->command)
        return !naming->found;
    const char *id = gbs_string(place->event, "actorId");
    for (const GbsPlace *outer = place->parent; outer; outer = outer->parent)
        if (outer->event->command == GBS_CALL_CUSTOM_EVENT)
            id = gbs_call_actor(outer->event, id);
    naming->found |=
        strcmp(id, "$self$") == 0 ? place->actor == naming->actor : strcmp(id, naming->actor->id) == 0;
    return true;
}

bool gbs_actor_is_named_by(const GbsActor *actor, GbsCommand command) {
    Naming naming = {actor, command, false};
    gbs_walk_scene(actor->scene, find_naming, &naming);
    return naming.found;
}

bool gbs_sheet_has_directions(const GbsAsset *sheet) {
    return sheet && (gbs_frame_count(sheet) == 3 || gbs_frame_count(sheet) == 6);
}

bool gbs_actor_shows_direction(const GbsActor *actor) {
    return gbs_sheet_has_directions(gbs_find_asset(actor->scene->project, GBS_SPRITE, actor->sprite_id)) &&
           (actor->movement != GBS_STATIC || gbs_actor_is_named_by(actor, GBS_ACTOR_SET_DIRECTION) ||
            gbs_actor_is_named_by(actor, GBS_ACTOR_SET_DIRECTION_TO_VALUE));
}
