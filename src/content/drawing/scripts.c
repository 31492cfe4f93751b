#include "content/drawing/scripts.h"

#include "gbs/build/script.h"
#include "gbs/model/event.h"

static bool moves_actor(GbsCommand command) {
    return command >= GBS_ACTOR_MOVE_TO && command <= GBS_ACTOR_SET_POSITION_RELATIVE;
}

const char *script_refusal(const GbsEvent *event) {
    bool on_player = g_str_equal(gbs_string(event, "actorId"), GBS_PLAYER);
    switch (event->command) {
    case GBS_UNKNOWN:
        return "is no event of GB Studio 1.2";
    case GBS_SWITCH_SCENE:
    case GBS_SCENE_PUSH_STATE:
    case GBS_SCENE_POP_STATE:
    case GBS_SCENE_POP_ALL_STATE:
    case GBS_SCENE_RESET_STATE:
        return "belongs to a change of scene, and only exits lead out of a template";
    case GBS_SAVE_DATA:
    case GBS_LOAD_DATA:
    case GBS_CLEAR_DATA:
    case GBS_RESET_VARIABLES:
    case GBS_SET_INPUT_SCRIPT:
    case GBS_REMOVE_INPUT_SCRIPT:
    case GBS_PLAYER_SET_SPRITE:
    case GBS_TEXT_SET_ANIMATION_SPEED:
    case GBS_MUSIC_PLAY:
    case GBS_MUSIC_STOP:
        return "acts on the whole game, which is the generator's";
    case GBS_SET_TIMER_SCRIPT:
    case GBS_TIMER_RESTART:
    case GBS_TIMER_DISABLE:
        return "is a timer, which would keep the game from being proved";
    case GBS_CALL_CUSTOM_EVENT:
    case GBS_CARTWRIGHT_TRIAL:
        return "needs parts of a project that a template does not have";
    case GBS_ACTOR_PUSH:
    case GBS_ACTOR_COLLISIONS_ENABLE:
        return "could shut the player in";
    case GBS_ACTOR_COLLISIONS_DISABLE:
    case GBS_ACTOR_SET_MOVEMENT_SPEED:
    case GBS_ACTOR_SET_ANIMATION_SPEED:
    case GBS_ACTOR_INVOKE:
        return on_player ? "would change the player beyond this scene" : NULL;
    default:
        return on_player && moves_actor(event->command) ? "could put the player into a wall or past a gate"
                                                        : NULL;
    }
}

void drawing_walk(Pool *memory, const Drawing *drawing, GbsVisitor *visit, void *data) {
    gbs_walk_script(&(GbsPlace){.slot = "\"script\""}, drawing->script, visit, data);
    for (int i = 0; i < drawing->resident_count; i++) {
        gbs_walk_script(&(GbsPlace){.slot = pool_printf(memory, "\"actors\" %d, \"script\"", i + 1)},
                        drawing->residents[i].script, visit, data);
        gbs_walk_script(&(GbsPlace){.slot = pool_printf(memory, "\"actors\" %d, \"start\"", i + 1)},
                        drawing->residents[i].start_script, visit, data);
    }
    for (int i = 0; i < drawing->trigger_count; i++)
        gbs_walk_script(&(GbsPlace){.slot = pool_printf(memory, "\"triggers\" %d, \"script\"", i + 1)},
                        drawing->triggers[i].script, visit, data);
}

int drawing_find_resident(const Drawing *drawing, const char *name) {
    for (int i = 0; i < drawing->resident_count; i++)
        if (g_ascii_strcasecmp(drawing->residents[i].name, name) == 0)
            return i;
    return -1;
}

static bool study_event(const GbsPlace *place, void *data) {
    Drawing *drawing = data;
    const GbsEvent *event = place->event;
    GbsCommand command = event->command;
    GbsDirection direction = gbs_direction(event, "direction");
    if (moves_actor(command) || command == GBS_IF_ACTOR_AT_POSITION || command == GBS_CAMERA_MOVE_TO ||
        command == GBS_ACTOR_GET_POSITION || command == GBS_ACTOR_GET_DIRECTION || direction == GBS_LEFT ||
        direction == GBS_RIGHT)
        drawing->template.mirror = false;
    int index = drawing_find_resident(drawing, gbs_string(event, "actorId"));
    if (index >= 0) {
        Resident *resident = &drawing->residents[index];
        resident->named = true;
        resident->moves |= moves_actor(command);
        resident->vanishes |= command == GBS_ACTOR_HIDE || command == GBS_ACTOR_COLLISIONS_DISABLE;
    }
    return true;
}

void drawing_study_scripts(Drawing *drawing) {
    g_autoptr(Pool) scratch = pool_new();
    for (Resident *resident = drawing->residents;
         resident && resident < drawing->residents + drawing->resident_count; resident++)
        resident->named = resident->moves = resident->vanishes = false;
    drawing_walk(scratch, drawing, study_event, drawing);
}
