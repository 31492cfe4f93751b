/* Lists each scene's actions. survey_scripts.c reads the scripts behind them. */
#include "playtest/plan/survey_scripts.h"

#include "compile/compile.h"
#include "gbs/model/bindings.h"
#include "gbs/model/event.h"
#include "playtest/search/step.h"

#include <string.h>

enum { MOST_EVENTS = 2000000 };

static SlotList slots_used(const Surveyor *surveyor, const uint8_t *uses, unsigned bits) {
    SlotList list = {0};
    for (int slot = 0; slot < surveyor->survey->slots->count; slot++)
        if ((uses[slot] & bits) == bits)
            *pool_append(surveyor->memory, list.items, list.count) = (uint16_t)slot;
    return list;
}

static SceneSurvey *present_scene(const Surveyor *surveyor) {
    return &surveyor->survey->scenes[surveyor->scene];
}

static void add_uses(const Surveyor *surveyor, uint8_t *sum, const uint8_t *uses) {
    for (int slot = 0; slot < surveyor->survey->slots->count; slot++)
        sum[slot] |= uses[slot];
}

/* Gives the variables that the scripts use. What they write counts, since writing it again does nothing. */
static SlotList adopt_notes(const Surveyor *surveyor, const ScriptNotes *notes) {
    add_uses(surveyor, present_scene(surveyor)->uses, notes->uses);
    SlotList list = {0};
    for (int slot = 0; slot < surveyor->survey->slots->count; slot++)
        if (notes->uses[slot])
            *pool_append(surveyor->memory, list.items, list.count) = (uint16_t)slot;
    return list;
}

static void add_action(const Surveyor *surveyor, Action action) {
    SceneSurvey *scene = present_scene(surveyor);
    *pool_append(surveyor->memory, scene->actions, scene->action_count) = action;
}

/* Reads all of an owner's scripts but the update script. */
static ScriptNotes read_owner(Surveyor *surveyor, GbsPlace owner, const GbsScript *script,
                              const GbsBranch *more) {
    ScriptNotes notes = survey_new_notes(surveyor);
    owner.slot = "script";
    survey_script(surveyor, &owner, script, &notes);
    for (; more; more = more->next) {
        owner.slot = more->name;
        if (strcmp(more->name, "updateScript") != 0)
            survey_script(surveyor, &owner, &more->script, &notes);
    }
    return notes;
}

static void add_triggers(Surveyor *surveyor, const GbsScene *scene) {
    for (int i = 0; i < MIN(scene->trigger_count, gbs_limits(scene->project)->triggers); i++) {
        const GbsTrigger *trigger = scene->triggers[i];
        ScriptNotes notes = read_owner(surveyor, (GbsPlace){scene, .trigger = trigger}, trigger->script,
                                       trigger->more_scripts);
        Rectangle area = {trigger->x * TILE_PIXELS, trigger->y * TILE_PIXELS, trigger->width * TILE_PIXELS,
                          trigger->height * TILE_PIXELS};
        if (notes.has_events)
            add_action(surveyor,
                       (Action){ACTION_TRIGGER, i, area, .reads = adopt_notes(surveyor, &notes), trigger});
    }
    present_scene(surveyor)->trigger_count = present_scene(surveyor)->action_count;
}

/* Says whether it walks about by itself. */
static bool read_unprompted(Surveyor *surveyor, const GbsActor *actor) {
    ScriptNotes start = survey_new_notes(surveyor), update = survey_new_notes(surveyor);
    survey_script(surveyor, &(GbsPlace){actor->scene, actor, .slot = "startScript"}, actor->start_script,
                  &start);
    adopt_notes(surveyor, &start);
    for (const GbsBranch *more = actor->more_scripts; more; more = more->next)
        if (!strcmp(more->name, "updateScript"))
            survey_script(surveyor, &(GbsPlace){actor->scene, actor, .slot = more->name}, &more->script,
                          &update);
    surveyor->unprompted.has_events |= update.has_events;
    add_uses(surveyor, surveyor->unprompted.uses, update.uses);
    return update.moves_actors || actor->movement == GBS_RANDOM_WALK;
}

static void add_actor(Surveyor *surveyor, const GbsActor *actor, int body) {
    SceneSurvey *scene = present_scene(surveyor);
    scene->wanders[body] = read_unprompted(surveyor, actor);
    ScriptNotes notes =
        read_owner(surveyor, (GbsPlace){actor->scene, .actor = actor}, actor->script, actor->more_scripts);
    Action action = {ACTION_ACTOR, body, .button = CW_BUTTON_A, BUTTONS_PAD, adopt_notes(surveyor, &notes),
                     actor};
    bool has_sides = notes.minds_side && !scene->wanders[body] && scene->movement != MOVES_AS_CURSOR;
    for (int side = 0; notes.has_events && side < (has_sides ? 4 : 1); side++) {
        action.facings = has_sides ? (uint8_t)(1 << side) : BUTTONS_PAD;
        add_action(surveyor, action);
    }
}

/* A ROM leaves out an actor that has no sprite. Gives the number of bodies. */
static int add_actors(Surveyor *surveyor, const GbsScene *scene, const CompiledGame *built) {
    const CompiledScene *compiled = built ? &built->scenes[scene->index] : NULL;
    int bodies = 1;
    for (int i = 0; i < (compiled ? compiled->actor_count : scene->actor_count) && bodies < MOST_BODIES;
         i++) {
        const GbsActor *actor = compiled ? compiled->actors[i] : scene->actors[i];
        if (compiled || gbs_find_asset(scene->project, GBS_SPRITE, actor->sprite_id))
            add_actor(surveyor, actor, bodies++);
    }
    return bodies;
}

/* A button that asks where the player is, as a tool does, is also tried beside each actor. */
static void add_buttons(const Surveyor *surveyor, int bodies) {
    for (int i = 0; i < GBS_BUTTON_COUNT; i++) {
        const ScriptNotes *notes = &surveyor->buttons[i];
        if (!notes->has_events)
            continue;
        Action action = {ACTION_BUTTON, .button = (uint8_t)(1 << i), BUTTONS_PAD,
                         adopt_notes(surveyor, notes)};
        add_action(surveyor, action);
        action.kind = ACTION_ACTOR;
        for (action.target = 1; notes->minds_place && action.target < bodies; action.target++)
            add_action(surveyor, action);
        action.kind = ACTION_SPOT;
        for (action.target = 0; action.target < notes->spot_count; action.target++) {
            action.area = notes->spots[action.target];
            add_action(surveyor, action);
        }
    }
}

/* A scene of another size was changed since the ROM was built. */
static Movement movement_in(const KnownScene *known) {
    const GbsScene *scene = known->source;
    if (scene->width != known->width || scene->height != known->height)
        return MOVES_OTHERWISE;
    return !strcmp(scene->type, "TOPDOWN")       ? MOVES_ON_GRID
           : !strcmp(scene->type, "ADVENTURE")   ? MOVES_FREELY
           : !strcmp(scene->type, "POINTNCLICK") ? MOVES_AS_CURSOR
                                                 : MOVES_OTHERWISE;
}

static void survey_scene(Surveyor *surveyor, const Subject *subject, const GbsBindings *bindings) {
    const KnownScene *known = &subject->knowledge->scenes[surveyor->scene];
    const GbsScene *source = known->source;
    SceneSurvey *scene = present_scene(surveyor);
    g_autoptr(Pool) scratch = surveyor->scratch = pool_new();
    scene->source = source;
    scene->movement = movement_in(known);
    surveyor->axes = pool_array(scratch, uint8_t, (size_t)surveyor->survey->slots->count + 1);
    surveyor->unprompted = survey_new_notes(surveyor);
    for (int i = 0; i < GBS_BUTTON_COUNT; i++)
        surveyor->buttons[i] = survey_new_notes(surveyor);

    add_triggers(surveyor, source);
    int bodies = add_actors(surveyor, source, subject->built);
    ScriptNotes notes =
        read_owner(surveyor, (GbsPlace){.scene = source}, source->script, source->more_scripts);
    adopt_notes(surveyor, &notes);
    for (int i = GBS_BUTTON_COUNT; i < bindings->count; i++)
        if (bindings->inherited[source->index][i])
            survey_input_script(surveyor, bindings->items[i].place);
    add_buttons(surveyor, bodies);
    if (surveyor->unprompted.has_events)
        add_action(surveyor, (Action){ACTION_WAIT, .reads = adopt_notes(surveyor, &surveyor->unprompted)});
    scene->reads = slots_used(surveyor, scene->uses, SLOT_READ);
    scene->own = slots_used(surveyor, scene->uses, SLOT_READ | SLOT_WRITTEN);
}

/* Actions may share a list, so each gets a new one. */
static void drop_unread(const Surveyor *surveyor, Action *action, const uint8_t *uses) {
    SlotList kept = {0};
    for (int i = 0; i < action->reads.count; i++)
        if (uses[action->reads.items[i]] & SLOT_READ)
            *pool_append(surveyor->memory, kept.items, kept.count) = action->reads.items[i];
    action->reads = kept;
}

const Survey *survey_project(Pool *memory, const Subject *subject) {
    const Knowledge *knowledge = subject->knowledge;
    const GbsProject *project = subject->project;
    g_autoptr(Pool) passing = pool_new();
    g_autoptr(GHashTable) conditions = g_hash_table_new(g_int64_hash, g_int64_equal);
    Survey *survey = pool_one(memory, Survey);
    *survey = (Survey){knowledge, variable_slots(memory, subject),
                       pool_array(memory, SceneSurvey, (size_t)knowledge->scene_count), .link_count = 0};
    size_t slots = (size_t)survey->slots->count + 1;
    survey->ceilings = pool_array(memory, int, slots);
    Surveyor surveyor = {memory, .survey = survey, pool_array(passing, int, (size_t)project->scene_count),
                         conditions, MOST_EVENTS};
    for (int i = 0; i < project->scene_count; i++)
        surveyor.numbers[i] = NO_SCENE;
    for (int i = 0; i < knowledge->scene_count; i++)
        if (knowledge->scenes[i].source)
            surveyor.numbers[knowledge->scenes[i].source->index] = i;

    GbsBindings bindings = subject->built ? gbs_bindings(passing, project) : (GbsBindings){0};
    uint8_t *uses = pool_array(passing, uint8_t, slots);
    for (surveyor.scene = 0; surveyor.scene < knowledge->scene_count; surveyor.scene++) {
        *present_scene(&surveyor) =
            (SceneSurvey){.movement = MOVES_OTHERWISE, .uses = pool_array(memory, uint8_t, slots)};
        if (knowledge->scenes[surveyor.scene].source)
            survey_scene(&surveyor, subject, &bindings);
        add_uses(&surveyor, uses, present_scene(&surveyor)->uses);
    }
    survey->reads = slots_used(&surveyor, uses, SLOT_READ);
    for (SceneSurvey *scene = survey->scenes; scene < survey->scenes + knowledge->scene_count; scene++)
        for (int i = 0; i < scene->action_count; i++)
            drop_unread(&surveyor, &scene->actions[i], uses);
    return survey;
}
