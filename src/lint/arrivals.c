/* arrival-in-wall and arrival-on-trigger, for the start and for every link. It lays the player's bounding
 * box on the arrival point, and tests the tiles and triggers under it. A scene's start scripts may move or
 * hide the player, or leave at once, and then the point does not matter. */
#include "lint/rules.h"

#include "gbs/build/script.h"
#include "gbs/read/sprite.h"

#include <string.h>

enum { DEEPEST_BRANCH = 16 };

/* What a scene's start scripts do to the player, and so whether the arrival point matters. */
typedef struct {
    bool known;
    bool moved;  /* put elsewhere, or out of play, or given another box, or let through walls */
    bool leaves; /* the scene always changes before the player gets to move */
} StartEffect;

typedef struct {
    const GbsPlace *place; /* the link; empty for the start of the game */
    const GbsScene *scene;
    int x, y;
} Arrival;

static bool is_scene_change(const GbsEvent *event) {
    return event->command == GBS_SCENE_POP_STATE || event->command == GBS_SCENE_POP_ALL_STATE ||
           (event->command == GBS_SWITCH_SCENE &&
            gbs_find_scene(event->project, gbs_string(event, "sceneId")));
}

static bool never_returns(const GbsScript *script, int depth) {
    for (const GbsEvent *event = script->first; event && depth < DEEPEST_BRANCH; event = event->next) {
        const GbsCommandInfo *info = gbs_command_info(event->command);
        if (event->disabled || (info->traits & GBS_DEFERS))
            continue;
        if (is_scene_change(event) || event->command == GBS_GOTO_LABEL || event->command == GBS_LOOP)
            return true;
        const GbsScript *body =
            gbs_branch(event, event->command == GBS_CALL_CUSTOM_EVENT ? "script" : "true");
        bool one_way = event->command == GBS_GROUP || event->command == GBS_CALL_CUSTOM_EVENT;
        if (never_returns(body, depth + 1) &&
            (one_way || never_returns(gbs_branch(event, "false"), depth + 1)))
            return true;
    }
    return false;
}

static bool acts_on_player(const GbsPlace *place) {
    const char *id = gbs_string(place->event, "actorId");
    bool is_self = strcmp(id, GBS_SELF) == 0;
    return is_self ? !place->actor : !gbs_find_actor(place->scene, id);
}

static bool changes_player_box(const GbsPlace *place) {
    const GbsEvent *event = place->event;
    const GbsProject *project = event->project;
    Rectangle usual = gbs_body_box(project, gbs_player_sprite(place->scene));
    Rectangle box =
        gbs_body_box(project, gbs_find_asset(project, GBS_SPRITE, gbs_string(event, "spriteSheetId")));
    return (event->command == GBS_PLAYER_SET_SPRITE || acts_on_player(place)) &&
           !gbs_place_is_deferred(place) && memcmp(&box, &usual, sizeof box) != 0;
}

static bool note_move(const GbsPlace *place, void *data) {
    StartEffect *effect = data;
    switch (place->event->command) {
    case GBS_HIDE_SPRITES:
        effect->moved = true;
        break;
    case GBS_PLAYER_SET_SPRITE: /* which has a box of its own */
    case GBS_ACTOR_SET_SPRITE:
        effect->moved |= gbs_supports(place->event->project, GBS_METASPRITES) && changes_player_box(place);
        break;
    default:
        if (lint_change_by(place->event->command) & (LINT_MOVED | LINT_PASSABLE))
            effect->moved |= acts_on_player(place) && !gbs_place_is_deferred(place);
        else
            effect->moved |= gbs_supports(place->event->project, GBS_MODERN_ENGINE) &&
                             lint_may_do_anything(place->event) && !gbs_place_is_deferred(place);
        break;
    }
    return true;
}

static bool note_start_effect(const GbsPlace *place, void *effect) {
    bool on_start = place->actor ? strcmp(place->slot, "startScript") == 0 : !place->trigger;
    return on_start && note_move(place, effect);
}

static const StartEffect *start_effect_of(StartEffect *effects, const GbsScene *scene) {
    StartEffect *effect = &effects[scene->index];
    if (!effect->known) {
        effect->known = true;
        effect->leaves = never_returns(scene->script, 0);
        gbs_walk_scene_and_calls(scene, note_start_effect, effect);
    }
    return effect;
}

/* Rounds down, also below 0. */
static int tile_of(int pixel) {
    return pixel >= 0 ? pixel / 8 : (pixel - 7) / 8;
}

Rectangle lint_tiles_under(Rectangle box) {
    int left = tile_of(box.x), top = tile_of(box.y);
    int right = tile_of(box.x + MAX(box.width, 1) - 1), bottom = tile_of(box.y + MAX(box.height, 1) - 1);
    return (Rectangle){left, top, right - left + 1, bottom - top + 1};
}

/* The tiles that the player covers when standing at x, y. */
static Rectangle covered(const GbsScene *scene, int x, int y) {
    Rectangle box = gbs_body_box(scene->project, gbs_player_sprite(scene));
    if (!gbs_supports(scene->project, GBS_METASPRITES) && strcmp(scene->type, "TOPDOWN") != 0)
        box = (Rectangle){4, 0, 4, 8}; /* other kinds of scene test less than the whole body */
    return lint_tiles_under((Rectangle){box.x + 8 * x, box.y + 8 * y, box.width, box.height});
}

static int count_walls(const GbsScene *scene, Rectangle tiles) {
    int walls = 0;
    tiles = rectangle_clip(tiles, scene->width, scene->height);
    for (int y = tiles.y; y < tiles.y + tiles.height; y++)
        for (int x = tiles.x; x < tiles.x + tiles.width; x++)
            walls += gbs_is_wall(scene, x, y);
    return walls;
}

static bool fits(const GbsScene *scene, int x, int y) {
    return x >= 0 && y >= 0 && x + 1 < scene->width && y < scene->height &&
           count_walls(scene, covered(scene, x, y)) == 0;
}

static bool can_step(const GbsScene *scene, int x, int y) {
    return fits(scene, x - 1, y) || fits(scene, x + 1, y) || fits(scene, x, y - 1) || fits(scene, x, y + 1);
}

static const GbsTrigger *trigger_under(const GbsScene *scene, int x, int y) {
    Rectangle body = covered(scene, x, y);
    for (int i = 0; i < scene->trigger_count; i++) {
        const GbsTrigger *trigger = scene->triggers[i];
        if (body.x < trigger->x + trigger->width && trigger->x < body.x + body.width &&
            body.y < trigger->y + trigger->height && trigger->y < body.y + body.height &&
            !gbs_script_is_empty(trigger->script))
            return trigger;
    }
    return NULL;
}

static const char *advice(Lint *lint, const Arrival *arrival) {
    enum { FARTHEST = 6 };
    const GbsScene *scene = arrival->scene;
    int home_x = CLAMP(arrival->x, 0, scene->width - 1), home_y = CLAMP(arrival->y, 0, scene->height - 1);
    for (int distance = 0; distance <= FARTHEST; distance++)
        for (int dx = -distance; dx <= distance; dx++)
            for (int sign = 1; sign >= -1; sign -= 2) {
                int x = home_x + dx, y = home_y + sign * (distance - ABS(dx));
                if (fits(scene, x, y) && can_step(scene, x, y) && !trigger_under(scene, x, y))
                    return pool_printf(lint->memory, "Move the arrival to a free tile, such as %d, %d.", x,
                                       y);
            }
    return "Move the arrival to a free tile.";
}

static void report(Lint *lint, const Arrival *arrival, const char *code, cw_severity severity,
                   const char *fault) {
    severity = MAX(severity, lint_severity_in_play(lint, arrival->place));
    LintFinding *finding =
        lint_report(lint, code, severity, arrival->place, advice(lint, arrival),
                    "The player %s at %d, %d of \"%s\", %s.", arrival->place->event ? "arrives" : "starts",
                    arrival->x, arrival->y, lint_scene_title(lint, arrival->scene), fault);
    finding->shown = arrival->scene;
    finding->x = MAX(arrival->x, 0);
    finding->y = arrival->y;
}

static void check_walls(Lint *lint, const Arrival *arrival) {
    const GbsScene *scene = arrival->scene;
    int x = arrival->x, y = arrival->y;
    bool outside = x < 0 || y < 0 || x >= scene->width || y >= scene->height;
    Rectangle feet = covered(scene, x, y);
    feet.y += feet.height - 1;
    feet.height = 1;
    bool stuck = !can_step(scene, x, y);
    if (outside)
        report(lint, arrival, "arrival-in-wall", stuck ? CW_SEVERITY_ERROR : CW_SEVERITY_WARNING,
               pool_printf(lint->memory, "outside its %d by %d tiles", scene->width, scene->height));
    else if (count_walls(scene, feet) > 0 && stuck)
        report(lint, arrival, "arrival-in-wall", CW_SEVERITY_ERROR, "in a wall, and cannot take a step");
    else if (count_walls(scene, feet) > 0)
        report(lint, arrival, "arrival-in-wall", CW_SEVERITY_WARNING, "in a wall, but can step out of it");
}

static void check_triggers(Lint *lint, const Arrival *arrival) {
    const GbsTrigger *trigger = trigger_under(arrival->scene, arrival->x, arrival->y);
    if (!trigger)
        return;
    /* A trigger under the arrival is a usual way to start a cutscene. A bare door there is a slip. */
    const GbsEvent *event = trigger->script->first;
    while (event &&
           (event->disabled || event->command == GBS_COMMENT || event->command == GBS_SOUND_PLAY_EFFECT ||
            (!event->children && !(gbs_command_info(event->command)->traits & GBS_BLOCKS))))
        event = event->next;
    if (!event || !is_scene_change(event))
        return;
    const GbsScene *onward = gbs_find_scene(lint->project, gbs_string(event, "sceneId"));
    bool bounces = !onward || onward == arrival->place->scene;
    g_autofree char *title = gbs_trigger_title(trigger);
    report(lint, arrival, "arrival-on-trigger", bounces ? CW_SEVERITY_ERROR : CW_SEVERITY_WARNING,
           pool_printf(lint->memory, "on trigger \"%s\", which at once sends them %s%s%s", title,
                       bounces ? "back" : "on to \"", bounces ? "" : lint_scene_title(lint, onward),
                       bounces ? "" : "\""));
}

/* A title or an ending, in which there is nothing to walk to and the player is put out of sight. */
static bool is_left_by_button(const GbsScene *scene) {
    bool has_button = false;
    for (const GbsEvent *event = scene->script->first; event; event = event->next)
        has_button |= event->command == GBS_SET_INPUT_SCRIPT && !event->disabled &&
                      never_returns(gbs_branch(event, "true"), 0);
    for (int i = 0; i < scene->actor_count; i++)
        has_button &= gbs_script_is_empty(scene->actors[i]->script);
    return has_button && scene->trigger_count == 0;
}

static void check_arrival(Lint *lint, StartEffect *effects, Arrival arrival) {
    const StartEffect *effect = start_effect_of(effects, arrival.scene);
    const char *type = arrival.scene->type;
    bool walks =
        strcmp(type, "TOPDOWN") == 0 || strcmp(type, "ADVENTURE") == 0 || strcmp(type, "PLATFORM") == 0;
    if (!walks || effect->moved || effect->leaves || !lint_knows_player(arrival.scene) ||
        is_left_by_button(arrival.scene))
        return;
    /* A cutscene under the arrival may lift the player out of a bed. */
    const GbsTrigger *trigger = trigger_under(arrival.scene, arrival.x, arrival.y);
    StartEffect cutscene = {0};
    if (trigger)
        gbs_walk_script(&(GbsPlace){.scene = arrival.scene, .trigger = trigger}, trigger->script, note_move,
                        &cutscene);
    if (!cutscene.moved)
        check_walls(lint, &arrival);
    check_triggers(lint, &arrival);
}

void lint_arrivals(Lint *lint) {
    const GbsProject *project = lint->project;
    StartEffect *effects = pool_array(lint->memory, StartEffect, (size_t)project->scene_count);
    const GbsPlace start = {.scene = gbs_start_scene(project)};
    check_arrival(lint, effects,
                  (Arrival){&start, start.scene, project->settings.start_x, project->settings.start_y});
    for (int i = 0; i < lint->links.count; i++) {
        const GbsLink *link = &lint->links.items[i];
        if (link->target && link->placed)
            check_arrival(lint, effects, (Arrival){&link->place, link->target, link->x, link->y});
    }
}
