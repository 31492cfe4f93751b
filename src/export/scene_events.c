/* Changing scene, the scene stack, saving, and when triggers fire. */
#include "export/translate.h"

#include <string.h>

enum { STACK_SIZE = 8, SLOWEST_FADE = 6, NO_TRIGGER = 255 };

static int fade_speed(const GbsEvent *event) {
    return translate_clamped(event, "fadeSpeed", 1, SLOWEST_FADE);
}

static void translate_switch_scene(Scope *scope, json_t *script, const GbsEvent *event) {
    const GbsScene *target = gbs_find_scene(event->project, gbs_string(event, "sceneId"));
    if (!target) {
        translate_stop(scope, script);
        export_note(scope->exporter, &scope->place,
                    "Its scene does not exist, so it only stops the script, as in 1.x.");
        return;
    }
    event_add(script, "SWITCH_SCENE", "{s:s,s:o,s:o,s:s,s:i}", "sceneId",
              export_id(scope->exporter, target, target->id), "x", value_number(translate_byte(event, "x")),
              "y", value_number(translate_byte(event, "y")), "direction",
              gbs_direction_name(gbs_direction(event, "direction")), "fadeSpeed", fade_speed(event));
}

/* ---- The scene stack. Version 4 crashes where 1.x ignores a push too many or a pop too many. ---- */

const char *export_stack_depth_variable(Exporter *exporter) {
    const bool *uses = exporter->uses;
    return uses[GBS_SCENE_PUSH_STATE] || uses[GBS_SCENE_POP_STATE] || uses[GBS_SCENE_POP_ALL_STATE]
               ? export_new_variable(exporter, "stack depth", "Scenes on the stack")
               : NULL;
}

static void add_push(Exporter *exporter, json_t *script, const char *depth) {
    json_t *body = json_array();
    json_t *has_room =
        event_then(event_add_if(body, value_of(value_variable(depth), "lt", value_number(STACK_SIZE))));
    event_add(has_room, "INC_VALUE", "{s:s}", "variable", depth);
    event_add_bare(has_room, "SCENE_PUSH_STATE");
    export_add_helper(exporter, script, "Store scene on stack", "Stores the scene, unless the stack is full.",
                      body, NULL, NULL);
}

static void add_pop(Exporter *exporter, json_t *script, const char *depth, const GbsEvent *event) {
    bool pops_all = event->command == GBS_SCENE_POP_ALL_STATE;
    json_t *body = json_array();
    json_t *has_scene = event_then(event_add_if(body, value_variable(depth)));
    if (pops_all)
        event_add_set(has_scene, depth, value_number(0));
    else
        event_add(has_scene, "DEC_VALUE", "{s:s}", "variable", depth);
    event_add(has_scene, event->name + strlen("EVENT_"), "{s:i}", "fadeSpeed", fade_speed(event));
    event_add_bare(body, "STOP");
    export_add_helper(
        exporter, script, pops_all ? "Restore first scene from stack" : "Restore previous scene from stack",
        "Goes back to a stored scene. If there is none, it only stops the script.", body, NULL, NULL);
}

static void translate_stack_event(Exporter *exporter, json_t *script, const GbsEvent *event) {
    const char *depth = export_stack_depth_variable(exporter);
    if (!depth || event->command == GBS_SCENE_RESET_STATE) {
        event_add_bare(script, event->name + strlen("EVENT_"));
        if (depth)
            event_add_set(script, depth, value_number(0));
    } else if (event->command == GBS_SCENE_PUSH_STATE) {
        add_push(exporter, script, depth);
    } else {
        add_pop(exporter, script, depth, event);
    }
}

/* ---- Saves ---- */

/* Version 4 resumes a loaded game inside the script that saved it. 1.x enters the saved scene afresh. */
static void add_save(Exporter *exporter, json_t *script) {
    json_t *body = json_array();
    json_t *save = event_add(body, "SAVE_DATA", "{s:i}", "saveSlot", 0);
    event_child(save, "true");
    json_t *on_load = event_child(save, "load");
    json_t *never = event_label(event_add_if(on_load, json_pack("{s:s}", "type", "false")),
                                "Keeps GB Studio from fading in too early");
    event_add(event_then(never), "FADE_IN", "{s:i}", "speed", 1);
    event_add_bare(on_load, "SCENE_PUSH_STATE");
    event_add(on_load, "SCENE_POP_STATE", "{s:i}", "fadeSpeed", 1);
    export_add_helper(exporter, script, "Save game", "Saves. Loading that game enters the scene afresh.",
                      body, NULL, NULL);
}

static json_t *add_if_saved(json_t *script) {
    return event_add(script, "IF_SAVED_DATA", "{s:i}", "saveSlot", 0);
}

/* With no save, version 4 would fade out and stay so. */
static void add_load(Exporter *exporter, json_t *script) {
    json_t *body = json_array();
    event_add(event_then(add_if_saved(body)), "LOAD_DATA", "{s:i}", "saveSlot", 0);
    export_add_helper(exporter, script, "Load game", "Loads the saved game, if there is one.", body, NULL,
                      NULL);
}

/* ---- Triggers ----
 *
 * A 1.x trigger fires at each step inside it. Version 4 fires one only when it differs from the engine's
 * `last_trigger`, which no ordinary event can set. */

void export_add_trigger_rearming(Exporter *exporter, json_t *script) {
    json_t *body = json_array();
    json_t *thread = event_child(event_add(body, "THREAD_START", "{s:s}", "variable", "T1"), "true");
    event_add(thread, "GBVM_SCRIPT", "{s:s}", "script",
              pool_printf(exporter->memory,
                          "; Wait until the player starts a step, then forget the trigger.\n"
                          "VM_PUSH_CONST 0\n"
                          "900$:\n"
                          "VM_IDLE\n"
                          "VM_GET_UINT8 .ARG0, _player_moving\n"
                          "VM_IF_CONST .EQ, .ARG0, 0, 900$, 0\n"
                          "VM_POP 1\n"
                          "VM_SET_CONST_UINT8 _last_trigger, %d",
                          NO_TRIGGER));
    event_add_bare(body, "SCRIPT_LOCK"); /* starting a thread unlocks the script */
    export_add_helper(exporter, script, "Fire at every step",
                      "Makes this trigger fire again at the player's next step inside it. Without this it "
                      "fires only on entering.",
                      body, NULL, NULL);
}

/* Placing the player fires no trigger in 1.x, except where a scene starts. */
void export_add_trigger_silencing(Scope *scope, json_t *script, int x, int y) {
    const GbsScene *scene = scope->runs_in;
    const GbsPlace *owner = &scope->place;
    bool is_start = scene && !owner->trigger && (!owner->actor || strcmp(owner->slot, "script") != 0) &&
                    !scope_is_within(scope, SCOPE_DEFERRED);
    for (int i = 0, number = 0; scene && !is_start && i < scene->trigger_count; i++) {
        const GbsTrigger *trigger = scene->triggers[i];
        if (!export_trigger_is_built(trigger))
            continue;
        if (x >= trigger->x - 1 && x < trigger->x + trigger->width && y >= trigger->y &&
            y < trigger->y + trigger->height) {
            json_t *silence = event_add(
                script, "GBVM_SCRIPT", "{s:s}", "script",
                pool_printf(scope->exporter->memory, "VM_SET_CONST_UINT8 _last_trigger, %d", number));
            event_label(silence, "Do not fire the trigger here until the next step");
            export_add_trigger_rearming(scope->exporter, script);
            return;
        }
        number++;
    }
}

bool translate_scene_event(Scope *scope, json_t *script, const GbsEvent *event) {
    switch (event->command) {
    case GBS_SWITCH_SCENE:
        translate_switch_scene(scope, script, event);
        break;
    case GBS_SCENE_PUSH_STATE:
    case GBS_SCENE_POP_STATE:
    case GBS_SCENE_POP_ALL_STATE:
    case GBS_SCENE_RESET_STATE:
        translate_stack_event(scope->exporter, script, event);
        break;
    case GBS_SAVE_DATA:
        add_save(scope->exporter, script);
        break;
    case GBS_LOAD_DATA:
        add_load(scope->exporter, script);
        break;
    case GBS_CLEAR_DATA:
        event_add(script, "CLEAR_DATA", "{s:i}", "saveSlot", 0);
        break;
    case GBS_IF_SAVED_DATA:
        translate_branches(scope, add_if_saved(script), event);
        break;
    default:
        return false;
    }
    return true;
}
