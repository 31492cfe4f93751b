/* A drawing's actors, triggers and scripts. */
#include "import/translate.h"

#include "content/drawing/invoke.h"
#include "content/drawing/scripts.h"
#include "gbs/build/script.h"
#include "gbs/model/event.h"
#include "gbs/model/values.h"
#include "pack_tools/script_proof.h"

#include <string.h>

/* ---- Actors and triggers ---- */

static bool find_wandering(const GbsPlace *place, void *movement) {
    GbsCommand command = place->event->command;
    if (command == GBS_ACTOR_MOVE_RELATIVE || command == GBS_ACTOR_MOVE_TO)
        *(GbsMovement *)movement = GBS_RANDOM_WALK;
    if (command == GBS_ACTOR_SET_DIRECTION)
        *(GbsMovement *)movement = MAX(*(GbsMovement *)movement, GBS_RANDOM_FACE);
    return true;
}

static void note_other_scripts(Importer *importer, GbsPlace owner, const GbsBranch *branch,
                               GbsMovement *movement) {
    for (; branch; branch = branch->next) {
        GbsMovement wandering = GBS_STATIC;
        owner.slot = branch->name;
        if (movement && g_str_equal(branch->name, "updateScript"))
            gbs_walk_script(&owner, &branch->script, find_wandering, &wandering);
        g_autofree char *where = gbs_place_describe(&owner);
        if (movement && wandering != GBS_STATIC) {
            *movement = wandering;
            import_note(importer, owner.scene, "The script of %s became the movement \"%s\".", where,
                        gbs_movement_name(wandering));
        } else if (!gbs_script_is_empty(&branch->script)) {
            import_note(importer, owner.scene,
                        "The script of %s is left out: GB Studio 1.2 has no such scripts.", where);
        }
    }
}

/* Returns its name in the drawing, or NULL if it is not in it. */
static const char *add_resident(Importer *importer, const Import *import, const GbsActor *actor) {
    Drawing *drawing = import->drawing;
    const GbsAsset *asset = gbs_find_asset(importer->project, GBS_SPRITE, actor->sprite_id);
    g_autofree char *title = gbs_actor_title(actor);
    TilePoint at = {actor->x - import->window.x, actor->y - import->window.y};
    bool whole_scene =
        import->window.width == actor->scene->width && import->window.height == actor->scene->height;
    bool outside = at.x < 0 || at.y < 0 || at.x + 1 >= import->window.width || at.y >= import->window.height;
    const char *fault = actor->pinned               ? "is pinned to the screen"
                        : !asset || !asset->picture ? "has no sprite sheet"
                        : outside                   ? "stands off the map"
                        : drawing->resident_count == DRAWING_MOST_ITEMS
                            ? "is past the 32 actors that a template holds"
                            : NULL;
    if (fault && (whole_scene || !outside))
        import_note(importer, actor->scene, "Actor \"%s\" is left out: it %s.", title, fault);
    if (fault)
        return NULL;
    const char *sprite = import_sprite(importer, import, asset, actor);
    const Picture *sheet = &((const ArtEntry *)g_hash_table_lookup(drawing->sprites, sprite))->picture;
    bool plays_by_itself = gbs_supports(importer->project, GBS_METASPRITES) && !sheet_walks(sheet);
    Resident *resident = pool_append(importer->memory, drawing->residents, drawing->resident_count);
    *resident = (Resident){
        .name = import_name(importer, pool_printf(importer->memory, "actors of %s", drawing->template.name),
                            g_ascii_strcasecmp(title, GBS_PLAYER) == 0 ? "player double" : title),
        .sprite = sprite,
        .at = at,
        .direction = actor->direction,
        .movement = plays_by_itself ? GBS_STATIC : actor->movement,
        .move_speed = actor->move_speed,
        .anim_speed = actor->anim_speed,
        .frame = CLAMP(actor->frame, 0, GBS_MAX_FRAMES),
        .animate =
            actor->animate || (plays_by_itself && sheet->width > GBS_FRAME_SIDE &&
                               gbs_value_int(json_object_get(actor->source, "animSpeed"), 0) != UINT8_MAX),
        .script = drawing_new_script(drawing),
        .start_script = drawing_new_script(drawing)};
    note_other_scripts(importer, (GbsPlace){.scene = actor->scene, .actor = actor}, actor->more_scripts,
                       &resident->movement);
    return resident->name;
}

static void translate_owned(Translator translator, GbsPlace owner, const char *owner_name, GbsScript *to,
                            const GbsScript *from) {
    bool at_start = !owner.trigger && (!owner.actor || from == owner.actor->start_script);
    translator.owner = owner;
    translator.owner_name = owner_name;
    if (at_start && script_takes_over(from)) {
        g_autofree char *where = gbs_place_describe(&owner);
        import_note(translator.importer, owner.scene,
                    "The script of %s is left out: it would never hand the game to the player.", where);
    } else {
        translate_script(&translator, to, from);
    }
}

static void add_trigger(Translator translator, const GbsTrigger *trigger) {
    Importer *importer = translator.importer;
    Drawing *drawing = translator.import->drawing;
    GbsPlace owner = {.scene = trigger->scene, .trigger = trigger, .slot = "script"};
    DrawnTrigger added = {pool_adopt(importer->memory, gbs_trigger_title(trigger), g_free),
                          import_area(translator.import, trigger), drawing_new_script(drawing)};
    if (added.area.width == 0 || trigger_is_exit(importer, trigger))
        return;
    note_other_scripts(importer, owner, trigger->more_scripts, NULL);
    const char *name = pool_printf(importer->memory, "trigger %d", trigger->index + 1);
    GbsScript *body = added.script;
    /* From 3.0 a trigger runs as the player enters it, and in 1.2 at every step inside it. */
    const char *done =
        gbs_supports(importer->project, GBS_TRIGGERS_ON_ENTRY) && added.area.width * added.area.height > 2
            ? pool_printf(importer->memory, "_entered_%d", trigger->index + 1)
            : NULL;
    if (done)
        body = gbs_then(gbs_if_false(added.script, done));
    translate_owned(translator, owner, name, body, trigger->script);
    if (gbs_script_is_empty(body))
        return;
    if (drawing->trigger_count == DRAWING_MOST_ITEMS) {
        import_note(importer, trigger->scene,
                    "Trigger \"%s\" is left out: it is past the 32 that a template holds.", added.name);
        return;
    }
    if (done) {
        gbs_change(body, GBS_SET_TRUE, done);
        gbs_change(drawing->script, GBS_SET_FALSE, done);
        import_note(importer, trigger->scene, "Trigger \"%s\" now runs once for each visit to the scene.",
                    added.name);
    }
    *pool_append(importer->memory, drawing->triggers, drawing->trigger_count) = added;
}

void import_cast(Importer *importer, Import *import) {
    const GbsScene *scene = import->scene;
    Drawing *drawing = import->drawing;
    const char **names = pool_array(importer->memory, const char *, (size_t)scene->actor_count + 1);
    for (int i = 0; i < scene->actor_count; i++)
        names[i] = add_resident(importer, import, scene->actors[i]);
    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    Translator translator = {importer, import, names, .variables = variables};
    for (int i = 0, resident = 0; i < scene->actor_count; i++) {
        const GbsActor *actor = scene->actors[i];
        if (!names[i])
            continue;
        translate_owned(translator, (GbsPlace){scene, actor, .slot = "script"}, names[i],
                        drawing->residents[resident].script, actor->script);
        translate_owned(translator, (GbsPlace){scene, actor, .slot = "startScript"}, names[i],
                        drawing->residents[resident++].start_script, actor->start_script);
    }
    for (int i = 0; i < scene->trigger_count; i++)
        add_trigger(translator, scene->triggers[i]);
    translate_owned(translator, (GbsPlace){scene, .slot = "script"}, "scene", drawing->script, scene->script);
    note_other_scripts(importer, (GbsPlace){.scene = scene}, scene->more_scripts, NULL);
    if (drawing->resident_count > GBS_MAX_ACTORS)
        import_note(importer, scene,
                    "A scene of a game holds %d actors, so only the first of its %d will appear.",
                    GBS_MAX_ACTORS, drawing->resident_count);
    drawing_study_scripts(drawing);
}

/* ---- Scripts that trap ---- */

typedef struct {
    GbsScript *script;
    GbsScript events;
    const char *title;
} Held;

static void hold(GArray *held, GbsScript *script, const char *title) {
    Held entry = {script, *script, title};
    if (script->first)
        g_array_append_val(held, entry);
    script->first = script->last = NULL;
}

void import_try_scripts(Importer *importer, Import *import) {
    Pool *memory = importer->memory;
    Drawing *drawing = import->drawing;
    if (!drawing_prove_scripts(memory, drawing))
        return;
    /* They come back one at a time, and each stays if all is still well. */
    g_autoptr(GArray) held = g_array_new(FALSE, FALSE, sizeof(Held));
    for (int i = 0; i < drawing->resident_count; i++) {
        hold(held, drawing->residents[i].script,
             pool_printf(memory, "actor \"%s\"", drawing->residents[i].name));
        hold(held, drawing->residents[i].start_script,
             pool_printf(memory, "actor \"%s\" that runs at the start", drawing->residents[i].name));
    }
    hold(held, drawing->script, "the scene");
    for (int i = 0; i < drawing->trigger_count; i++)
        hold(held, drawing->triggers[i].script,
             pool_printf(memory, "trigger \"%s\"", drawing->triggers[i].name));
    for (guint i = 0; i < held->len; i++) {
        const Held *entry = &g_array_index(held, Held, i);
        *entry->script = entry->events;
        drawing_study_scripts(drawing);
        const char *fault = drawing_prove_scripts(memory, drawing);
        if (!fault)
            continue;
        entry->script->first = entry->script->last = NULL;
        import_note(importer, import->scene, "The script of %s is left out: %s.", entry->title, fault);
    }
    drawing_study_scripts(drawing);
}
