#include "lint/reach.h"

#include "gbs/build/script.h"
#include "gbs/model/values.h"
#include "gbs/read/sprite.h"

#include <string.h>

enum { MOST_STEPS = 4 * 1000 * 1000, DEEPEST = 600 /* events inside one another, through calls */ };

/* One script of a scene, as it runs. */
typedef struct {
    Reach *reach;
    ReachScene *state;
    const GbsScript *root;
    GHashTable *called; /* each custom script runs once for a root, and once more under a lasting button */
    bool jumps;
    bool may_grow; /* with more values, the script may do more */
    int depth;
} Run;

static void wake(Reach *reach, ReachScene *state) {
    if (!state->waiting)
        g_queue_push_tail(&reach->waiting, state);
    state->waiting = true;
}

static void loosen(Reach *reach, ReachScene *state) {
    if (!state->anywhere)
        wake(reach, state);
    state->anywhere = true;
}

static void raise_flag(Reach *reach, bool *flag) {
    reach->growth += !*flag;
    *flag = true;
}

static ReachScene *enter(Reach *reach, const GbsScene *scene) {
    ReachScene *state = &reach->scenes[scene->index];
    if (!state->entered)
        wake(reach, state);
    state->entered = true;
    return state;
}

/* At the event's x and y. */
static void place_player(Reach *reach, ReachScene *state, const GbsEvent *event) {
    double x = 0, y = 0;
    if (!gbs_value_number(json_object_get(event->args, "x"), &x) ||
        !gbs_value_number(json_object_get(event->args, "y"), &y) || x != gbs_int(event, "x") ||
        y != gbs_int(event, "y") || strcmp(gbs_string(event, "units"), "pixels") == 0)
        loosen(reach, state);
    else if (reach_stand(state, (int)x, (int)y))
        wake(reach, state);
}

/* ---- What events do to the player ---- */

static bool may_mean_player(const GbsPlace *place) {
    return !lint_actor_meant(place, gbs_string(place->event, "actorId"));
}

/* Whether nothing else happens while the event runs: no input, no trigger and no change of scene. */
static bool holds_player(const GbsPlace *place) {
    if (!gbs_supports(place->event->project, GBS_MODERN_ENGINE))
        return true;
    for (const GbsPlace *outer = place->parent; outer; outer = outer->parent)
        if (outer->event->command != GBS_GROUP && outer->event->command != GBS_SWITCH &&
            !reach_is_choice(outer->event))
            return false;
    bool is_hit = place->actor && gbs_value_truth(json_object_get(place->actor->source, "collisionGroup"));
    return (strcmp(place->slot, "script") == 0 && !is_hit) || strcmp(place->slot, "startScript") == 0;
}

/* Whether a walk is sure to end on its tile, and the player to touch nothing on the way. */
static bool walks_straight(const GbsPlace *place) {
    const GbsEvent *event = place->event;
    return !gbs_supports(event->project, GBS_MODERN_ENGINE) ||
           (gbs_supports(event->project, GBS_VIRTUAL_MACHINE) && holds_player(place) &&
            !gbs_flag(event, "useCollisions") &&
            json_array_size(json_object_get(event->args, "collideWith")) == 0);
}

/* Walls are tested only on whole tiles, so a speed that steps over those lets the player through. */
static bool keeps_to_tiles(const GbsProject *project, const json_t *speed) {
    double pixels = 1;
    if (!gbs_supports(project, GBS_MODERN_ENGINE) || !speed)
        return true;
    return gbs_value_number(speed, &pixels) &&
           (pixels == 0 || pixels == 0.25 || pixels == 0.5 || pixels == 1 || pixels == 2 || pixels == 4);
}

static void change_player_sprite(Run *run, const GbsEvent *event) {
    const GbsProject *project = event->project;
    Rectangle box =
        gbs_body_box(project, gbs_find_asset(project, GBS_SPRITE, gbs_string(event, "spriteSheetId")));
    Rectangle usual = gbs_body_box(project, gbs_player_sprite(run->state->scene));
    if (gbs_supports(project, GBS_METASPRITES) && gbs_flag(event, "persist"))
        raise_flag(run->reach, &run->reach->walls_fail);
    else if (memcmp(&box, &usual, sizeof box) != 0)
        loosen(run->reach, run->state);
}

static void act_on_player(Run *run, const GbsPlace *place) {
    const GbsEvent *event = place->event;
    Reach *reach = run->reach;
    switch (event->command) {
    case GBS_ACTOR_SET_POSITION:
    case GBS_ACTOR_MOVE_TO:
        if (event->command == GBS_ACTOR_SET_POSITION || walks_straight(place))
            place_player(reach, run->state, event);
        else
            loosen(reach, run->state);
        break;
    case GBS_ACTOR_COLLISIONS_DISABLE:
        if (gbs_supports(event->project, GBS_MODERN_ENGINE)) /* where it may outlast the scene */
            raise_flag(reach, &reach->walls_fail);
        loosen(reach, run->state);
        break;
    case GBS_HIDE_SPRITES: /* the scene is a picture or a menu, so its walls mean nothing */
    case GBS_ACTOR_MOVE_TO_VALUE:
    case GBS_ACTOR_MOVE_RELATIVE:
    case GBS_ACTOR_SET_POSITION_TO_VALUE:
    case GBS_ACTOR_SET_POSITION_RELATIVE:
        loosen(reach, run->state);
        break;
    case GBS_ACTOR_PUSH:
        if (gbs_supports(event->project, GBS_MODERN_ENGINE) && (!place->actor || place->custom_event))
            loosen(reach, run->state);
        break;
    case GBS_ACTOR_SET_MOVEMENT_SPEED:
        if (!holds_player(place) || !keeps_to_tiles(event->project, json_object_get(event->args, "speed")))
            raise_flag(reach, &reach->walls_fail);
        break;
    case GBS_ACTOR_SET_SPRITE:
    case GBS_PLAYER_SET_SPRITE:
        change_player_sprite(run, event);
        break;
    default:
        break;
    }
}

/* ---- Scripts ---- */

static bool run_script(Run *run, const GbsPlace *owner, const GbsScript *script);

static bool outlasts_scene(const GbsEvent *event) {
    return event->command == GBS_SET_INPUT_SCRIPT &&
           (!gbs_supports(event->project, GBS_SCENE_INPUT_SCRIPTS) || gbs_flag(event, "persist"));
}

static void run_custom(Run *run, const GbsPlace *caller, const GbsCustomEvent *custom) {
    GbsPlace inside = *caller;
    inside.custom_event = custom;
    inside.parent = caller;
    bool lasts = false;
    for (const GbsPlace *outer = caller; outer; outer = outer->parent)
        lasts |= outlasts_scene(outer->event);
    if (custom && g_hash_table_add(run->called, lasts ? (void *)custom->script : (void *)custom))
        run_script(run, &inside, custom->script);
}

typedef struct {
    Run *run;
    const GbsPlace *place;
} Mentions;

static void follow_mention(const char *key, const char *word, void *data) {
    (void)key;
    const Mentions *mentions = data;
    Reach *reach = mentions->run->reach;
    const GbsScene *scene = lint_named(reach->lint->scenes_by_name, word);
    if (scene)
        loosen(reach, enter(reach, scene));
    run_custom(mentions->run, mentions->place, lint_named(reach->lint->scripts_by_name, word));
}

/* The player's box, speed and grid outlast the scene, so no wall is sure after this. */
static void do_anything(Run *run, const GbsPlace *place) {
    raise_flag(run->reach, &run->reach->any_values);
    raise_flag(run->reach, &run->reach->walls_fail);
    lint_each_word(place->event, follow_mention, &(Mentions){run, place});
}

static void invoke(Run *run, const GbsPlace *place) {
    const GbsActor *actor = lint_actor_meant(place, gbs_string(place->event, "actorId"));
    if (!actor ||
        !holds_player(place)) /* a parameter, or a script that may then run while the player walks */
        loosen(run->reach, run->state);
    else if (!run->state->invoked[actor->index])
        wake(run->reach, run->state);
    if (actor)
        run->state->invoked[actor->index] = true;
}

static void change_actors(Run *run, const GbsPlace *place) {
    if (!lint_note_actor_changes(place, run->state->changes))
        return;
    run->state->unspread = true;
    wake(run->reach, run->state);
}

/* A button's script that outlasts its scene acts on the player, and on actors by their number, in any other.
 */
static bool acts_in_other_scenes(const GbsPlace *place) {
    const GbsEvent *event = place->event;
    bool acts = (lint_change_by(event->command) & (LINT_MOVED | LINT_PASSABLE)) ||
                event->command == GBS_ACTOR_INVOKE || event->command == GBS_ACTOR_PUSH ||
                (event->command == GBS_CAMERA_MOVE_TO && gbs_supports(event->project, GBS_MODERN_ENGINE));
    for (const GbsPlace *outer = place->parent; acts && outer; outer = outer->parent)
        if (outlasts_scene(outer->event))
            return true;
    return false;
}

/* Returns whether the script may go on after the event. */
static bool run_children(Run *run, const GbsPlace *place) {
    const GbsEvent *event = place->event;
    bool is_choice = !run->jumps && reach_is_choice(event);
    bool goes_on = is_choice ? reach_may_take_none(run->reach, place)
                             : event->command != GBS_LOOP &&
                                   (event->command != GBS_GROUP || !gbs_branch(event, "true")->first);
    for (const GbsBranch *branch = event->children; branch; branch = branch->next) {
        GbsPlace inside = *place;
        inside.parent = place;
        if (!branch->script.first || !gbs_branch_is_live(event, branch))
            continue;
        if (run->jumps || reach_may_take(run->reach, place, branch))
            goes_on |= run_script(run, &inside, &branch->script) && event->command != GBS_LOOP;
        else
            run->may_grow = true;
    }
    run->may_grow |=
        is_choice && !goes_on && !(gbs_branch(event, "true")->first && gbs_branch(event, "false")->first);
    return goes_on;
}

/* What does not depend on the variables. */
static void act(Run *run, const GbsPlace *place) {
    const GbsEvent *event = place->event;
    change_actors(run, place);
    if (event->command == GBS_PLAYER_SET_SPRITE || event->command == GBS_ACTOR_PUSH || may_mean_player(place))
        act_on_player(run, place);
    if (acts_in_other_scenes(place))
        raise_flag(run->reach, &run->reach->walls_fail);
    if (event->command == GBS_ACTOR_INVOKE)
        invoke(run, place);
    if (event->command == GBS_GOTO_LABEL && g_hash_table_add(run->reach->jumpy, (void *)run->root))
        wake(run->reach, run->state);
}

static bool run_event(Run *run, const GbsPlace *place) {
    const GbsEvent *event = place->event;
    Reach *reach = run->reach;
    if (g_hash_table_add(reach->events, (void *)event) || place->custom_event) /* which has many callers */
        act(run, place);
    run->may_grow |= reach_assign(reach, place);
    if (lint_may_do_anything(event))
        do_anything(run, place);
    if (event->command == GBS_CALL_CUSTOM_EVENT && gbs_supports(event->project, GBS_CALLS_BY_ID))
        run_custom(run, place, gbs_find_custom_event(event->project, gbs_string(event, "customEventId")));
    const GbsScene *target = event->command == GBS_SWITCH_SCENE
                                 ? gbs_find_scene(event->project, gbs_string(event, "sceneId"))
                                 : NULL;
    if (target)
        place_player(reach, enter(reach, target), event);
    return !target && event->command != GBS_STOP && (!event->children || run_children(run, place));
}

static bool run_events(Run *run, const GbsPlace *owner, const GbsScript *script) {
    Reach *reach = run->reach;
    g_hash_table_add(reach->branches, (void *)script);
    reach->steps += ++run->depth > DEEPEST ? MOST_STEPS : 0;
    bool goes_on = true;
    for (const GbsEvent *event = script->first; event && goes_on && reach->steps++ < MOST_STEPS;
         event = event->next) {
        GbsPlace place = *owner;
        place.event = event;
        goes_on = event->disabled || run_event(run, &place) || run->jumps;
    }
    run->depth--;
    return goes_on;
}

/* A list that has done all that it can is not run again, unless it has many callers. */
static bool run_script(Run *run, const GbsPlace *owner, const GbsScript *script) {
    void *outcome = NULL;
    GHashTable *finished = run->reach->finished[run->jumps];
    if (owner->custom_event)
        return run_events(run, owner, script);
    if (g_hash_table_lookup_extended(finished, script, NULL, &outcome))
        return outcome != NULL;
    bool outer_may_grow = run->may_grow;
    run->may_grow = false;
    bool goes_on = run_events(run, owner, script);
    if (!run->may_grow)
        g_hash_table_insert(finished, (void *)script, GINT_TO_POINTER(goes_on));
    run->may_grow |= outer_may_grow;
    return goes_on;
}

static void run_if_set_off(const GbsPlace *owner, const GbsScript *script, void *data) {
    Run *run = data;
    bool is_talk = owner->actor && script == owner->actor->script;
    if (!script->first || (owner->trigger && !reach_touches_trigger(run->state, owner->trigger)) ||
        (is_talk && !reach_touches_actor(run->state, owner->actor)))
        return;
    run->root = script;
    run->jumps = g_hash_table_contains(run->reach->jumpy, script);
    g_hash_table_remove_all(run->called);
    run_script(run, owner, script);
}

static void run_scene(Reach *reach, ReachScene *state) {
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);
    state->waiting = false;
    state->variables_seen = reach->growth;
    state->anywhere |= reach->walls_fail;
    reach->steps += state->unspread && !state->anywhere ? state->scene->width * state->scene->height / 8 : 0;
    reach_walk(state);
    gbs_each_script(state->scene, run_if_set_off, &(Run){.reach = reach, .state = state, .called = called});
}

/* ---- The whole game ---- */

static bool has_wide_grid(const GbsProject *project) {
    const json_t *fields = json_object_get(project->source, "engineFieldValues");
    for (size_t i = 0; i < json_array_size(fields); i++)
        if (strcmp(lint_setting(json_array_get(fields, i), "id"), "topdown_grid") == 0)
            return gbs_value_int(json_object_get(json_array_get(fields, i), "value"), 8) != 8;
    return false;
}

static void set_up_scene(Pool *memory, ReachScene *state, const GbsScene *scene) {
    const GbsAsset *sprite = gbs_player_sprite(scene);
    Rectangle box = gbs_body_box(scene->project, sprite);
    bool has_box =
        (sprite || !gbs_supports(scene->project, GBS_METASPRITES)) && box.width > 0 && box.height > 0;
    *state =
        (ReachScene){.scene = scene,
                     .anywhere = strcmp(scene->type, "TOPDOWN") != 0 || !has_box || !lint_knows_player(scene),
                     .tiles = pool_array(memory, uint8_t, (size_t)scene->width * (size_t)scene->height),
                     .changes = pool_array(memory, uint8_t, (size_t)scene->actor_count),
                     .invoked = pool_array(memory, bool, (size_t)scene->actor_count)};
    for (int i = 0; i < scene->actor_count; i++)
        state->changes[i] = lint_own_changes(scene->actors[i]);
}

static GHashTable *new_address_set(Pool *memory) {
    return pool_adopt(memory, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

Reach *reach_explore(Lint *lint) {
    const GbsProject *project = lint->project;
    if (project->has_own_engine)
        return NULL;
    Reach *reach = pool_one(lint->memory, Reach);
    *reach = (Reach){
        .lint = lint,
        .scenes = pool_array(lint->memory, ReachScene, (size_t)project->scene_count),
        .walls_fail = has_wide_grid(project) ||
                      !keeps_to_tiles(project, json_object_get(project->settings.source, "startMoveSpeed")),
        .variables = lint_new_set(lint),
        .events = new_address_set(lint->memory),
        .branches = new_address_set(lint->memory),
        .finished = {new_address_set(lint->memory), new_address_set(lint->memory)},
        .jumpy = new_address_set(lint->memory)};
    for (int i = 0; i < project->scene_count; i++)
        set_up_scene(lint->memory, &reach->scenes[i], project->scenes[i]);
    reach_stand(enter(reach, gbs_start_scene(project)), project->settings.start_x, project->settings.start_y);
    while (!g_queue_is_empty(&reach->waiting) && reach->steps < MOST_STEPS) {
        while (!g_queue_is_empty(&reach->waiting) && reach->steps++ < MOST_STEPS)
            run_scene(reach, g_queue_pop_head(&reach->waiting));
        for (int i = 0; i < project->scene_count; i++)
            if (reach->scenes[i].entered && reach->scenes[i].variables_seen != reach->growth)
                wake(reach, &reach->scenes[i]);
    }
    g_queue_clear(&reach->waiting);
    return reach->steps < MOST_STEPS ? reach : NULL;
}
