/* Tells rooms from screens: titles, menus, cutscenes, battles, quizzes, and scenes that only hold tiles. Any
 * of those may have walls and look like ground, so they are known by how the project uses them. */
#include "import/importer.h"

#include "gbs/model/event.h"
#include "gbs/model/tiles.h"
#include "gbs/read/sprite.h"

#include <string.h>

enum { DIRECTIONS = GBS_BUTTON_UP | GBS_BUTTON_DOWN | GBS_BUTTON_LEFT | GBS_BUTTON_RIGHT };

static bool leaves_scene(GbsCommand command) {
    return command == GBS_SWITCH_SCENE || command == GBS_SCENE_POP_STATE ||
           command == GBS_SCENE_POP_ALL_STATE;
}

static bool takes_over(const GbsScript *script, int depth) {
    enum { DEEPEST = 6 };
    for (const GbsEvent *event = script->first; event && depth < DEEPEST; event = event->next) {
        GbsCommand command = event->disabled ? GBS_END : event->command;
        const GbsCustomEvent *called =
            command == GBS_CALL_CUSTOM_EVENT && gbs_supports(event->project, GBS_CALLS_BY_ID)
                ? gbs_find_custom_event(event->project, gbs_string(event, "customEventId"))
                : NULL;
        if (leaves_scene(command) || command == GBS_LOOP ||
            (command == GBS_GROUP && takes_over(gbs_branch(event, "true"), depth + 1)) ||
            (command == GBS_CALL_CUSTOM_EVENT &&
             takes_over(called ? called->script : gbs_branch(event, "script"), depth + 2)))
            return true;
    }
    return false;
}

bool script_takes_over(const GbsScript *script) {
    return takes_over(script, 0);
}

/* What a scene's start scripts do. */
typedef struct {
    bool hides_player, leaves, asks, takes_the_pad;
} Opening;

static bool study_event(const GbsPlace *place, void *data) {
    Opening *opening = data;
    const GbsEvent *event = place->event;
    GbsCommand command = event->command;
    if (place->trigger || (place->actor && g_strcmp0(place->slot, "startScript") != 0))
        return false;
    if (command == GBS_SET_INPUT_SCRIPT || command == GBS_SET_TIMER_SCRIPT) {
        opening->takes_the_pad |= command == GBS_SET_INPUT_SCRIPT && (gbs_buttons(event) & DIRECTIONS);
        return false;
    }
    bool hides = command == GBS_ACTOR_HIDE || command == GBS_ACTOR_DEACTIVATE;
    bool shows = command == GBS_ACTOR_SHOW || command == GBS_ACTOR_ACTIVATE;
    if (command == GBS_HIDE_SPRITES || command == GBS_SHOW_SPRITES ||
        ((hides || shows) && !place->actor && !place->custom_event &&
         !gbs_find_actor(place->scene, gbs_string(event, "actorId"))))
        opening->hides_player = hides || command == GBS_HIDE_SPRITES;
    opening->leaves |= leaves_scene(command);
    opening->asks |= command == GBS_MENU || command == GBS_CHOICE;
    return true;
}

static bool has_exits(const Importer *importer, const GbsScene *scene) {
    bool found = false;
    for (int i = 0; !found && i < scene->trigger_count; i++)
        found = trigger_is_exit(importer, scene->triggers[i]);
    return found;
}

static bool has_marks(const GbsScene *scene) {
    bool found = false;
    for (int i = 0; i < scene->trigger_count; i++)
        found |= strchr(scene->triggers[i]->name, '@') != NULL;
    return found;
}

static bool has_things_to_do(const GbsScene *scene) {
    bool found = scene->trigger_count > 0;
    for (int i = 0; i < scene->actor_count; i++)
        found |= !gbs_script_is_empty(scene->actors[i]->script);
    return found;
}

/* Ground is made of a few tiles, and an illustration of many. */
static bool is_illustration(const GbsScene *scene) {
    enum { MOST_GROUND_TILES = 24 };
    return gbs_count_tiles(gbs_find_asset(scene->project, GBS_BACKGROUND, scene->background_id)->picture,
                           false) > MOST_GROUND_TILES;
}

/* The ways into a scene from others. */
typedef struct {
    int count;
    int on_foot;  /* by a trigger, with no place kept to come back to */
    int visits;   /* after which the player is put back */
    int taken_on; /* onto a trigger that changes the scene again */
} Arrivals;

static bool find_push(const GbsPlace *place, void *found) {
    *(bool *)found |= place->event->command == GBS_SCENE_PUSH_STATE;
    return true;
}

const GbsScript *link_script(const GbsLink *link) {
    const GbsPlace *place = &link->place;
    return place->trigger ? place->trigger->script
           : place->actor ? place->actor->script
                          : place->scene->script;
}

static bool lands_on_cutscene(const GbsLink *link) {
    for (int i = 0; link->placed && i < link->target->trigger_count; i++) {
        const GbsTrigger *trigger = link->target->triggers[i];
        const GbsEvent *first = trigger->script->first;
        if (link->x + 1 >= trigger->x && link->x < trigger->x + trigger->width && link->y >= trigger->y &&
            link->y < trigger->y + trigger->height && script_takes_over(trigger->script) &&
            !leaves_scene(first->command))
            return true;
    }
    return false;
}

static Arrivals count_arrivals(const Importer *importer, const GbsScene *scene) {
    Arrivals arrivals = {0};
    for (int i = 0; i < importer->links.count; i++) {
        const GbsLink *link = &importer->links.items[i];
        if (link->target != scene || link->place.scene == scene)
            continue;
        bool pushes = false;
        gbs_walk_script(&(GbsPlace){0}, link_script(link), find_push, &pushes);
        arrivals.count++;
        arrivals.on_foot += link->place.trigger && !pushes;
        arrivals.visits += pushes;
        arrivals.taken_on += lands_on_cutscene(link);
    }
    return arrivals;
}

static bool player_is_unseen(Pool *memory, const GbsScene *scene) {
    const GbsAsset *sprite = gbs_player_sprite(scene);
    return scene->player_sprite_id[0] && sprite && sprite->picture &&
           !gbs_sprite_strip(memory, scene->project, sprite).sheet.pixels;
}

const char *screen_reason(const Importer *importer, const GbsScene *scene, bool has_walls) {
    g_autoptr(Pool) scratch = pool_new();
    Opening opening = {0};
    gbs_walk_scene_and_calls(scene, study_event, &opening);
    Arrivals arrivals = count_arrivals(importer, scene);
    bool exits = has_exits(importer, scene), starts = scene == gbs_start_scene(importer->project);
    if (!has_walls && (opening.hides_player || script_takes_over(scene->script)))
        return "It has no walls, and looks like a title or a menu";
    if (!has_walls && arrivals.count > 0 && arrivals.taken_on == arrivals.count)
        return "The player arrives on a trigger that plays a cutscene";
    if (exits && arrivals.on_foot > 0)
        return NULL;
    if (vocabulary_find(importer->words, "screens", scene->name) && !starts && !has_marks(scene))
        return "Its name is that of a screen, and the player does not walk in and out of it";
    if (!has_walls && arrivals.count == 0 && !starts && scene->actor_count == 0 &&
        importer->links.count > 0 && !has_marks(scene) && !(exits && is_illustration(scene)))
        return "It has no walls or actors and no scene leads to it, as with one that only holds tiles";
    if (exits)
        return NULL;
    if (opening.hides_player || player_is_unseen(scratch, scene))
        return "It hides the player, as a menu or a cutscene does";
    bool is_lived_in = has_walls && has_things_to_do(scene) && arrivals.visits == 0;
    if (script_takes_over(scene->script) ||
        (!is_lived_in && ((opening.leaves && opening.asks) || opening.takes_the_pad)))
        return "It has no exit and its script runs it, as in a battle or a quiz";
    if (arrivals.count > 0 && arrivals.visits == arrivals.count && (opening.leaves || !has_walls))
        return "The player is only shown it and then put back, as after a battle";
    if (!has_walls && is_illustration(scene) && (!has_things_to_do(scene) || opening.leaves))
        return "It has no walls, and looks like a title or a menu";
    return NULL;
}
