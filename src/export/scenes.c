/* Scenes, with their actors and triggers, and what happens as each one starts. */
#include "export/translate.h"
#include "gbs/model/flow.h"
#include "gbs/model/values.h"

#include <string.h>

enum { FADE_SPEED = 2, NOT_ANIMATED = 255 };

int export_actor_position(const Exporter *exporter, const GbsActor *actor) {
    int position = 0;
    for (int i = 0; i < MIN(actor->index, GBS_MAX_ACTORS); i++)
        position += export_sheet(exporter, actor->scene->actors[i]->sprite_id) != NULL;
    return actor->index < GBS_MAX_ACTORS && export_sheet(exporter, actor->sprite_id) ? position : -1;
}

bool export_trigger_is_built(const GbsTrigger *trigger) {
    const GbsEvent *first = trigger->script->first;
    return trigger->index < GBS_MAX_TRIGGERS && first && first->command != GBS_END;
}

json_t *export_runs(const uint8_t *values, int count) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && values[end] == values[first])
            end++;
        g_string_append_printf(text, "%02x", values[first]);
        if (end - first == 1)
            g_string_append_c(text, '!');
        else
            g_string_append_printf(text, "%x+", (unsigned)(end - first));
    }
    return json_string(text->str);
}

/* ---- The start of a scene: each actor's start script, then the scene's, as one script ---- */

static bool waits_or_jumps(const GbsEvent *event) {
    return gbs_command_info(event->command)->traits & GBS_BLOCKS || gbs_may_skip_rest(event) ||
           event->command == GBS_LOOP || event->command == GBS_DEFINE_LABEL ||
           event->command == GBS_ACTOR_INVOKE;
}

/* Version 4 puts its fade in before the first event that it knows to wait. A stop or a jump can miss that
 * fade, and a fade in of the script's own, even one that never runs, cancels it. The screen then stays white.
 */
static bool upsets_automatic_fade(const GbsEvent *event) {
    return gbs_may_skip_rest(event) || event->command == GBS_FADE_IN || event->command == GBS_ACTOR_INVOKE ||
           event->command == GBS_SAVE_DATA || event->command == GBS_SOUND_PLAY_EFFECT;
}

static bool depends_on_opening(const GbsEvent *event) {
    switch (event->command) {
    case GBS_SET_INPUT_SCRIPT:
    case GBS_REMOVE_INPUT_SCRIPT:
    case GBS_ACTOR_SET_DIRECTION:
    case GBS_ACTOR_SET_DIRECTION_TO_VALUE:
    case GBS_HIDE_SPRITES:
    case GBS_OVERLAY_SHOW:
        return true;
    default:
        return waits_or_jumps(event);
    }
}

static bool actors_start_with(const GbsScene *scene, GbsEventTest *test) {
    for (int i = 0; i < MIN(scene->actor_count, GBS_MAX_ACTORS); i++)
        if (gbs_script_holds(scene->actors[i]->start_script, test))
            return true;
    return false;
}

typedef struct {
    Exporter *exporter;
    const GbsScene *scene;
    bool opens_early; /* the opening must come before the actors' start scripts */
    bool is_opened, needs_fade;
} Start;

/* What 1.x does for every scene without being asked. */
static void add_opening(Start *start, json_t *script) {
    Exporter *exporter = start->exporter;
    json_t *body = json_array();
    if (exporter->uses[GBS_HIDE_SPRITES])
        event_add_bare(body, "SHOW_SPRITES");
    if (exporter->uses[GBS_OVERLAY_SHOW] || exporter->uses[GBS_OVERLAY_MOVE_TO])
        event_add_bare(body, "OVERLAY_HIDE");
    export_add_player_sprite_restore(exporter, body);
    if (json_array_size(body) > 0)
        export_add_helper(exporter, script, "Begin scene",
                          "Sets up the screen and the player's sprite as a new scene has them.",
                          json_incref(body), NULL, NULL);
    json_decref(body);
    export_add_button_restores(exporter, script, start->scene);
    start->is_opened = true;
}

static void add_fade_if_due(Start *start, json_t *script) {
    if (start->needs_fade)
        event_add(script, "FADE_IN", "{s:i}", "speed", FADE_SPEED);
    start->needs_fade = false;
}

static void add_start_script(Start *start, json_t *script, const GbsActor *actor) {
    const GbsScript *list = actor ? actor->start_script : start->scene->script;
    Scope scope = scope_of_owner(
        start->exporter, &(GbsPlace){start->scene, actor, .slot = actor ? "startScript" : "script"}, list);
    if (actor)
        scope.label_suffix = pool_printf(start->exporter->memory, " (actor %d)", actor->index + 1);
    if (!start->is_opened && (!actor || (start->opens_early && !gbs_script_is_empty(list))))
        add_opening(start, script);
    for (const GbsEvent *event = list->first; event; event = event->next) {
        if (gbs_event_holds(event, waits_or_jumps))
            add_fade_if_due(start, script);
        translate_event(&scope, script, event);
    }
    if (!actor)
        add_fade_if_due(start, script);
}

/* ---- Actors and triggers ---- */

/* Version 4 ignores the frame that an actor is given in the editor. */
static void add_first_frame(Exporter *exporter, json_t *script, const GbsActor *actor, const char *id) {
    int count = gbs_frame_count(export_sheet(exporter, actor->sprite_id)),
        frame = (actor->frame & UINT8_MAX) % MAX(count, 1);
    if (actor->movement == GBS_STATIC && frame)
        event_add_for(script, "ACTOR_SET_FRAME", id, "{s:o}", "frame", value_number(frame));
}

/* Version 4 turns every actor that is talked to. A static one's picture does not show it, but a script could.
 */
static void keep_direction(Exporter *exporter, json_t *script, const GbsPlace *owner) {
    static const GbsCommand turning[] = {GBS_ACTOR_SET_DIRECTION, GBS_ACTOR_SET_DIRECTION_TO_VALUE,
                                         GBS_ACTOR_MOVE_TO, GBS_ACTOR_MOVE_TO_VALUE, GBS_ACTOR_MOVE_RELATIVE};
    const GbsActor *actor = owner->actor;
    if (actor->movement != GBS_STATIC || !(gbs_actor_is_named_by(actor, GBS_IF_ACTOR_DIRECTION) ||
                                           gbs_actor_is_named_by(actor, GBS_ACTOR_GET_DIRECTION)))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(turning); i++) {
        if (gbs_actor_is_named_by(actor, turning[i])) {
            export_note(
                exporter, owner,
                "A script reads this static actor's direction, and in version 4 talking to it turns it.");
            return;
        }
    }
    event_add_for(script, "ACTOR_SET_DIRECTION", "$self$", "{s:o}", "direction",
                  value_direction(actor->direction));
}

/* For what 1.x leaves out of a game. It stays in the project, for its maker to see. */
static void add_disabled(Exporter *exporter, json_t *script, const GbsPlace *owner, const GbsScript *list) {
    Scope scope = scope_of_owner(exporter, owner, list);
    exporter->disabled_depth++;
    if (!gbs_script_is_empty(list))
        translate_list(&scope, event_child(event_add(script, "GROUP", "{s:b}", "__comment", true), "true"),
                       list);
    exporter->disabled_depth--;
}

static json_t *new_record(Exporter *exporter, const char *kind, const void *thing, const char *id,
                          const char *name, int index, const json_t *source) {
    json_t *record = json_pack("{s:s,s:s,s:s,s:i}", "id", export_id(exporter, thing, id), "name", name,
                               "symbol", export_symbol(exporter, kind, name), "_index", index);
    static const char *const kept[] = {"notes", "labelColor"};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (json_is_string(json_object_get(source, kept[i])))
            json_object_set(record, kept[i], json_object_get(source, kept[i]));
    return record;
}

static void add_actor_scripts(Start *start, const GbsActor *actor, json_t *on_talk, json_t *on_start,
                              json_t *on_update) {
    Exporter *exporter = start->exporter;
    GbsPlace owner = {actor->scene, actor, .slot = "script"};
    if (export_actor_position(exporter, actor) < 0) {
        export_note(exporter, &(GbsPlace){actor->scene, .actor = actor},
                    "1.x leaves this actor out, because %s. Here it is switched off.",
                    actor->index < GBS_MAX_ACTORS ? "its sprite sheet is missing" : "the scene has too many");
        event_add_for(on_start, "ACTOR_DEACTIVATE", "$self$", "{}");
        add_disabled(exporter, on_talk, &owner, actor->script);
        add_disabled(exporter, on_start, &(GbsPlace){actor->scene, actor, .slot = "startScript"},
                     actor->start_script);
        return;
    }
    add_first_frame(exporter, on_start, actor, "$self$");
    add_start_script(start, on_start, actor);
    export_add_wandering(exporter, on_update, actor);
    keep_direction(exporter, on_talk, &owner);
    Scope scope = scope_of_owner(exporter, &owner, actor->script);
    if (gbs_actor_is_named_by(actor, GBS_ACTOR_INVOKE))
        translate_invoked(&scope, on_talk, actor);
    else
        translate_list(&scope, on_talk, actor->script);
}

/* An actor is persistent, because version 4 otherwise stops it and forgets its frame off the screen. */
static void write_actor(Start *start, const char *folder, const GbsActor *actor) {
    Exporter *exporter = start->exporter;
    g_autofree char *title = g_strdelimit(gbs_actor_title(actor), "/\\", '-');
    json_t *on_talk = json_array(), *on_start = json_array(), *on_update = json_array();
    add_actor_scripts(start, actor, on_talk, on_start, on_update);
    json_t *record = new_record(exporter, "actor", actor, actor->id, title, actor->index, actor->source);
    json_object_update_new(
        record,
        json_pack("{s:i,s:i,s:s,s:s,s:f,s:i,s:i,s:b,s:b,s:b}", "x", actor->x, "y", actor->y, "direction",
                  gbs_direction_name(actor->direction), "spriteSheetId", export_actor_sprite(exporter, actor),
                  "moveSpeed", export_move_speed(actor->move_speed), "animSpeed",
                  export_is_animated(actor) ? export_animation_speed(actor->anim_speed) : NOT_ANIMATED,
                  "frame", 0, "animate", actor->animate, "persistent", true, "isPinned", false));
    json_object_update_new(record, json_pack("{s:s,s:s,s:s,s:{},s:o,s:o,s:o,s:[],s:[],s:[]}", "prefabId", "",
                                             "paletteId", "", "collisionGroup", "", "prefabScriptOverrides",
                                             "script", on_talk, "startScript", on_start, "updateScript",
                                             on_update, "hit1Script", "hit2Script", "hit3Script"));
    export_resource(exporter,
                    export_path(exporter, pool_printf(exporter->memory, "%s/actors", folder), title), "actor",
                    record);
}

static void write_trigger(Exporter *exporter, const char *folder, const GbsTrigger *trigger) {
    GbsPlace owner = {trigger->scene, .trigger = trigger, .slot = "script"};
    json_t *script = json_array();
    if (export_trigger_is_built(trigger)) {
        Scope scope = scope_of_owner(exporter, &owner, trigger->script);
        if (!gbs_never_returns(trigger->script))
            export_add_trigger_rearming(exporter, script);
        translate_list(&scope, script, trigger->script);
    } else if (!gbs_script_is_empty(trigger->script)) {
        export_note(exporter, &owner, "1.x leaves this trigger out. Here its script is disabled.");
        add_disabled(exporter, script, &owner, trigger->script);
    }
    g_autofree char *title = g_strdelimit(gbs_trigger_title(trigger), "/\\", '-');
    json_t *record =
        new_record(exporter, "trigger", trigger, trigger->id, title, trigger->index, trigger->source);
    json_object_update_new(record,
                           json_pack("{s:i,s:i,s:i,s:i,s:s,s:{},s:o,s:[]}", "x", trigger->x, "y", trigger->y,
                                     "width", trigger->width, "height", trigger->height, "prefabId", "",
                                     "prefabScriptOverrides", "script", script, "leaveScript"));
    export_resource(exporter,
                    export_path(exporter, pool_printf(exporter->memory, "%s/triggers", folder), title),
                    "trigger", record);
}

/* ---- The scene ---- */

/* The editor files a scene by the slashes in its name. "Well, Oakham" in the folder "Oakham" is
 * "Oakham/Well". */
static const char *filed_name(Exporter *exporter, const GbsScene *scene, const char *title) {
    if (!*scene->folder)
        return title;
    const char *ending = pool_printf(exporter->memory, ", %s", scene->folder);
    size_t length = strlen(title) - (g_str_has_suffix(title, ending) ? strlen(ending) : 0);
    return pool_printf(exporter->memory, "%s/%.*s", scene->folder, (int)length, title);
}

static const char *background_of(Exporter *exporter, const GbsScene *scene) {
    const GbsAsset *background = gbs_find_asset(scene->project, GBS_BACKGROUND, scene->background_id);
    if (background && background->picture)
        return export_id(exporter, background, background->id);
    export_note(exporter, &(GbsPlace){.scene = scene},
                "Its background is missing. Choose one, or GB Studio will not build the game.");
    return "";
}

void export_write_scene(Exporter *exporter, const GbsScene *scene) {
    g_autofree char *title = gbs_scene_title(scene);
    const char *name = filed_name(exporter, scene, title),
               *folder = export_path(exporter, "project/scenes", name);
    bool fades_itself = actors_start_with(scene, upsets_automatic_fade) ||
                        gbs_script_holds(scene->script, upsets_automatic_fade);
    Start start = {exporter, scene, actors_start_with(scene, depends_on_opening), false, fades_itself};
    for (int i = 0; i < scene->actor_count; i++)
        write_actor(&start, folder, scene->actors[i]);
    for (int i = 0; i < scene->trigger_count; i++)
        write_trigger(exporter, folder, scene->triggers[i]);
    json_t *script = json_array();
    add_start_script(&start, script, NULL);

    json_t *record = new_record(exporter, "scene", scene, scene->id, title, scene->index, scene->source);
    json_object_set_new(record, "name", json_string(name));
    if (scene == gbs_find_scene(scene->project, scene->project->settings.ending_scene_id))
        json_object_set_new(record, "symbol", json_string(GBS_ENDING_SYMBOL));
    if (*scene->notes)
        json_object_set_new(record, "notes", json_string(scene->notes));
    json_object_update_new(
        record,
        json_pack("{s:s,s:i,s:i,s:i,s:i,s:s,s:s,s:o,s:o,s:o}", "type", "TOPDOWN", "x", scene->editor_x, "y",
                  scene->editor_y, "width", scene->width, "height", scene->height, "backgroundId",
                  background_of(exporter, scene), "tilesetId", "", "autoFadeSpeed",
                  fades_itself ? json_null() : json_integer(FADE_SPEED), "collisions",
                  export_runs(scene->collisions, scene->width * scene->height), "script", script));
    json_object_set_new(record, "paletteIds", export_background_palettes(exporter, scene));
    json_object_set_new(record, "spritePaletteIds", export_sprite_palettes(exporter, scene));
    json_object_update_new(
        record, json_pack("{s:[],s:[],s:[]}", "playerHit1Script", "playerHit2Script", "playerHit3Script"));
    export_resource(exporter, pool_printf(exporter->memory, "%s/scene", folder), "scene", record);
}
