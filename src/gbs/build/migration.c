#include "gbs/build/migration.h"

#include "gbs/build/build.h"
#include "gbs/model/bindings.h"
#include "gbs/model/event.h"
#include "gbs/model/flow.h"
#include "gbs/model/store.h"

static const char AID_KEY[] = "cwMigrationAid";

bool gbs_is_migration_aid(const GbsCustomEvent *custom_event) {
    return custom_event && json_is_true(json_object_get(custom_event->source, AID_KEY));
}

static GbsCustomEvent *add_aid(GbsProject *project, const char *name, const char *purpose) {
    GbsCustomEvent *aid = gbs_add_custom_event(project, gbs_keep(project, "GB Studio 4: %s", name));
    aid->source = gbs_hold(project, json_pack("{s:s+,s:{},s:{},s:b}", "description", purpose,
                                              " GB Studio 1 needs nothing, so leave its calls empty there.",
                                              "variables", "actors", AID_KEY, true));
    return aid;
}

static void add_assembly(GbsScript *script, const char *code) {
    GbsEvent *event = gbs_put_string(gbs_add(script, GBS_UNKNOWN), "script", code);
    event->name = gbs_command_info(GBS_GBVM_SCRIPT)->name;
}

static GbsEvent *add_empty_call(GbsScript *script, const GbsCustomEvent *aid) {
    GbsEvent *call = gbs_put_string(gbs_add(script, GBS_CALL_CUSTOM_EVENT), "customEventId", aid->id);
    return gbs_put_string(call, "__name", aid->name);
}

/* ---- Button scripts ---- */

/* The button script gets a symbol, by which any scene can attach it. Each button has a slot of its own,
 * counted from Start. */
static const GbsCustomEvent *add_attaching_aid(GbsProject *project, const GbsBinding *binding, int number) {
    const char *button = gbs_button_name(binding->button);
    const char *symbol = gbs_keep(project, "script_%s_button_%d", button, number);
    GbsEvent *event = (GbsEvent *)binding->place->event;
    event->source = gbs_hold(project, json_pack("{s:s}", "symbol", symbol));
    g_autofree char *home = gbs_scene_title(binding->place->scene);
    GbsCustomEvent *aid =
        add_aid(project, gbs_keep(project, "%s button %d", button, number),
                gbs_keep(project, "Attaches again the script that the scene \"%s\" gives the %s button.",
                         home, button));
    int slot = GBS_BUTTON_COUNT - binding->button;
    add_assembly(aid->script, gbs_keep(project,
                                       "VM_CONTEXT_PREPARE %d, ___bank_%s, _%s\n"
                                       "VM_INPUT_ATTACH %d, ^/(%d | .OVERRIDE_DEFAULT)/",
                                       slot, symbol, symbol, 1 << binding->button, slot));
    return aid;
}

static void keep_button_scripts(GbsProject *project) {
    g_autoptr(Pool) memory = pool_new();
    GbsBindings bindings = gbs_bindings(memory, project);
    const GbsCustomEvent **aids = pool_array(memory, const GbsCustomEvent *, (size_t)bindings.count);
    int counts[GBS_BUTTON_COUNT] = {0};
    for (int i = 0; i < project->scene_count; i++) {
        GbsScript *opening = gbs_script_new(project);
        for (int button = 0; button < GBS_BUTTON_COUNT; button++) {
            int sole = gbs_sole_binding(&bindings, project->scenes[i], button);
            if (sole < GBS_BUTTON_COUNT)
                continue;
            if (!aids[sole])
                aids[sole] = add_attaching_aid(project, &bindings.items[sole], ++counts[button]);
            add_empty_call(opening, aids[sole]);
        }
        gbs_prepend(project->scenes[i]->script, opening);
    }
}

/* ---- Still actors ---- */

/* The migration turns the speed "none" into a real one wherever an event or an actor has it. The first event
 * keeps the parameter in the editor's list. */
static const GbsCustomEvent *add_holding_aid(GbsProject *project) {
    GbsCustomEvent *aid = add_aid(project, "hold frame", "Stops an actor's animation.");
    json_object_set_new(json_object_get(aid->source, "actors"), "0",
                        json_pack("{s:s,s:s}", "id", "0", "name", "Actor"));
    gbs_put_int(gbs_actor(aid->script, GBS_ACTOR_SET_ANIMATION_SPEED, "0"), "speed", 0);
    add_assembly(aid->script, "VM_ACTOR_SET_ANIM_TICK .SCRIPT_ARG_0_ACTOR, 255");
    return aid;
}

/* GB Studio 4 also ignores the frame that an actor is given, and may advance it before any script runs. */
static void keep_frames(GbsScene *scene, const GbsCustomEvent **aid) {
    for (int i = 0; i < scene->actor_count; i++) {
        GbsActor *actor = scene->actors[i];
        const GbsAsset *sheet = gbs_find_asset(scene->project, GBS_SPRITE, actor->sprite_id);
        if (!sheet || gbs_frame_count(sheet) < 2 || actor->animate || gbs_actor_shows_direction(actor))
            continue;
        *aid = *aid ? *aid : add_holding_aid(scene->project);
        GbsScript *opening = gbs_script_new(scene->project);
        gbs_pass_actor(add_empty_call(opening, *aid), 0, actor->id);
        gbs_set_frame(opening, actor->id, actor->movement == GBS_STATIC ? actor->frame : 0);
        gbs_prepend(actor->start_script, opening);
    }
}

void gbs_prepare_for_migration(GbsProject *project) {
    keep_button_scripts(project);
    const GbsCustomEvent *holding_aid = NULL;
    for (int i = 0; i < project->scene_count; i++)
        keep_frames(project->scenes[i], &holding_aid);
}
