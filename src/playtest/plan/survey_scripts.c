/* Each script is walked twice. The first walk notes the variables whose values matter from before the script,
 * or from before one of its prompts: a test of a menu's answer, just after the menu, does not count. The
 * second gathers the condition of each branch, leaving out what the script may have set itself by then.
 *
 * Two idioms of puzzles are followed. A script that sets a variable, adds one for each test that passes and
 * then tests the total gets the sum as its condition, so each right square brings a state closer. And a
 * script that compares the player's stored position with numbers is tried on those tiles. */
#include "playtest/plan/survey_scripts.h"

#include "gbs/model/event.h"

#include <string.h>

enum { DEEPEST_CALL = 8, MOST_CONDITIONS = 1024, MOST_LINKS = 65536, MOST_SPOTS = 128, LONGEST_TALLY = 512 };
enum { AXIS_NONE, AXIS_X, AXIS_Y };

/* Of one script, by slot. */
typedef struct {
    const Formula **sums;
    int *depths; /* of the branch that set it */
    int terms;
} Tallies;

typedef struct {
    Surveyor *surveyor;
    ScriptNotes *notes;
    bool gathers; /* this is the second walk */
    bool *set;    /* by slot: the script has set it */
    const GbsPlace *place;
    const Formula *path; /* what must hold to get here */
    const Formula *test; /* of the innermost branch */
    int depth;           /* in branches */
    int tile[2];         /* where the player must be to get here, plus one */
    Tallies *tallies;
    int calls;
} Walk;

static size_t slot_count(const Surveyor *surveyor) {
    return (size_t)surveyor->survey->slots->count;
}

ScriptNotes survey_new_notes(const Surveyor *surveyor) {
    return (ScriptNotes){.uses = pool_array(surveyor->scratch, uint8_t, slot_count(surveyor) + 1)};
}

/* ---- Variables ---- */

static void note_read(const Walk *walk, int slot, int ceiling) {
    int *known = &walk->surveyor->survey->ceilings[slot];
    walk->notes->uses[slot] |= SLOT_READ;
    *known = MAX(*known, ceiling);
}

static void note_test(const Walk *walk, const Formula *formula, int ceiling) {
    if (!formula)
        return;
    if (formula->op == OP_SLOT)
        note_read(walk, formula->value, ceiling);
    bool is_logic = formula->op == OP_NOT || formula->op == OP_AND || formula->op == OP_OR;
    bool is_bound = operator_compares(formula->op) && formula->right->op == OP_NUMBER;
    note_test(walk, formula->left, is_logic ? 1 : is_bound ? formula->right->value + 1 : INT16_MAX);
    note_test(walk, formula->right, is_logic ? 1 : INT16_MAX);
}

static void note_source(const char *name, GbsArgKind use, void *data) {
    const Walk *walk = data;
    int slot =
        use == GBS_ARG_READS ? variable_find(walk->surveyor->survey->slots, walk->place, name) : NO_SLOT;
    if (slot != NO_SLOT && !walk->set[slot])
        note_read(walk, slot, INT16_MAX);
}

typedef struct {
    const char *name;
    bool is_read;
} Mention;

static void find_read(const char *name, GbsArgKind use, void *data) {
    Mention *mention = data;
    mention->is_read |= use == GBS_ARG_READS && !strcmp(name, mention->name);
}

static const Formula *tally_after(const Walk *walk, int slot) {
    const GbsEvent *event = walk->place->event;
    Pool *memory = walk->surveyor->memory;
    Tallies *tallies = walk->tallies;
    if (event->command == GBS_SET_FALSE ||
        (event->command == GBS_SET_VALUE && gbs_is_constant(event, "value"))) {
        tallies->depths[slot] = walk->depth;
        return formula_leaf(memory, OP_NUMBER, event->command == GBS_SET_FALSE ? 0 : gbs_int(event, "value"));
    }
    if (event->command != GBS_INC_VALUE || !tallies->sums[slot] || walk->depth != tallies->depths[slot] + 1 ||
        tallies->terms++ >= LONGEST_TALLY)
        return NULL;
    return formula_join(memory, OP_ADD, tallies->sums[slot],
                        formula_join(memory, OP_UNEQUAL, walk->test, formula_leaf(memory, OP_NUMBER, 0)));
}

static void note_target(const char *name, GbsArgKind use, void *data) {
    const Walk *walk = data;
    const GbsEvent *event = walk->place->event;
    bool writes = use == GBS_ARG_WRITES || use == GBS_ARG_UPDATES;
    int slot = writes ? variable_find(walk->surveyor->survey->slots, walk->place, name) : NO_SLOT;
    if (slot == NO_SLOT)
        return;
    Mention mention = {name, false};
    variables_of_event(event, find_read, &mention);
    bool replaces = use == GBS_ARG_WRITES || event->command == GBS_LOOP_FOR ||
                    (event->command == GBS_VARIABLE_MATH && !strcmp(gbs_string(event, "operation"), "set"));
    walk->notes->uses[slot] |= SLOT_WRITTEN;
    walk->set[slot] |= replaces && !mention.is_read;
    walk->tallies->sums[slot] = walk->gathers ? tally_after(walk, slot) : NULL;
    if (event->command == GBS_ACTOR_GET_POSITION && !strcmp(gbs_string(event, "actorId"), "player"))
        walk->surveyor->axes[slot] = !strcmp(name, gbs_variable(event, "vectorX")) ? AXIS_X : AXIS_Y;
}

static void follow_variables(Walk *walk, const GbsEvent *event) {
    GbsCommand command = event->command;
    bool repeats = command == GBS_LOOP || command == GBS_LOOP_WHILE || command == GBS_DEFINE_LABEL;
    bool prompts = command == GBS_MENU || command == GBS_CHOICE || command == GBS_AWAIT_INPUT;
    if (!walk->gathers && (repeats || prompts))
        memset(walk->set, 0, slot_count(walk->surveyor));
    for (size_t slot = 0; walk->gathers && repeats && slot < slot_count(walk->surveyor); slot++)
        walk->set[slot] |= (walk->notes->uses[slot] & SLOT_WRITTEN) != 0;
    if (!walk->gathers && !condition_is_tested_by(event))
        variables_of_event(event, note_source, walk);
    variables_of_event(event, note_target, walk);
}

/* ---- Conditions and links ---- */

static int add_condition(const Walk *walk, bool has_effect, bool is_needed) {
    Surveyor *surveyor = walk->surveyor;
    Survey *survey = surveyor->survey;
    if (!walk->path)
        return -1;
    int number = GPOINTER_TO_INT(g_hash_table_lookup(surveyor->conditions, &walk->path->key)) - 1;
    if (number < 0 && survey->condition_count >= (is_needed ? 2 * MOST_CONDITIONS : MOST_CONDITIONS))
        return -1;
    if (number < 0) {
        number = survey->condition_count;
        *pool_append(surveyor->memory, survey->conditions, survey->condition_count) = (Condition){
            walk->path, pool_array(surveyor->memory, bool, (size_t)survey->knowledge->scene_count), false};
        g_hash_table_insert(surveyor->conditions, (void *)&walk->path->key, GINT_TO_POINTER(number + 1));
    }
    survey->conditions[number].scenes[surveyor->scene] = true;
    survey->conditions[number].has_effect |= has_effect;
    return number;
}

static void add_link(const Walk *walk, const GbsEvent *event) {
    const Surveyor *surveyor = walk->surveyor;
    Survey *survey = surveyor->survey;
    const GbsScene *target = gbs_find_scene(event->project, gbs_string(event, "sceneId"));
    if (!target || surveyor->numbers[target->index] == NO_SCENE || survey->link_count == MOST_LINKS)
        return;
    SceneLink link = {*walk->place, surveyor->scene, surveyor->numbers[target->index],
                      add_condition(walk, true, true)};
    link.place.parent = NULL;
    *pool_append(surveyor->memory, survey->links, survey->link_count) = link;
}

/* ---- The walk ---- */

static void add_spot(const Walk *walk, int x, int y) {
    ScriptNotes *notes = walk->notes;
    if (notes->spot_count < MOST_SPOTS)
        *pool_append(walk->surveyor->scratch, notes->spots, notes->spot_count) =
            (Rectangle){x * TILE_PIXELS, y * TILE_PIXELS, 1, 1};
}

static void pin_the_player(Walk *walk, const Formula *test) {
    if (test && test->op == OP_AND) {
        pin_the_player(walk, test->left);
        pin_the_player(walk, test->right);
    }
    if (!test || test->op != OP_EQUAL || test->left->op != OP_SLOT || test->right->op != OP_NUMBER ||
        !walk->surveyor->axes[test->left->value])
        return;
    walk->tile[walk->surveyor->axes[test->left->value] - AXIS_X] = test->right->value + 1;
    if (walk->tile[0] > 0 && walk->tile[1] > 0)
        add_spot(walk, walk->tile[0] - 1, walk->tile[1] - 1);
}

static void note_manner(const Walk *walk, const GbsEvent *event) {
    ScriptNotes *notes = walk->notes;
    GbsCommand command = event->command;
    notes->has_events |= command != GBS_COMMENT && command != GBS_GROUP;
    notes->minds_side |= command == GBS_ACTOR_PUSH || command == GBS_IF_ACTOR_DIRECTION ||
                         command == GBS_ACTOR_GET_DIRECTION || command == GBS_IF_ACTOR_RELATIVE_TO_ACTOR;
    notes->minds_place |= command == GBS_ACTOR_GET_POSITION || command == GBS_IF_ACTOR_DISTANCE_FROM_ACTOR;
    notes->moves_actors |= command >= GBS_ACTOR_MOVE_TO && command <= GBS_ACTOR_SET_POSITION_RELATIVE;
    if (command == GBS_IF_ACTOR_AT_POSITION && !strcmp(gbs_string(event, "actorId"), "player"))
        add_spot(walk, gbs_int(event, "x"), gbs_int(event, "y"));
    /* An update script that looks at a button is an input script in effect. */
    bool is_update = !g_strcmp0(walk->place->slot, "updateScript");
    for (int i = 0; is_update && (command == GBS_IF_INPUT || command == GBS_AWAIT_INPUT) && i < 8; i++)
        walk->surveyor->buttons[i].has_events |= gbs_buttons(event) >> i & 1;
}

static void walk_script(Walk *walk, const GbsPlace *owner, const GbsScript *script);

static GbsPlace inside(const GbsPlace *place, const char *branch) {
    GbsPlace inner = *place;
    inner.parent = place;
    inner.branch = branch;
    return inner;
}

static void walk_branch(const Walk *outer, const GbsPlace *place, const char *branch) {
    const Surveyor *surveyor = outer->surveyor;
    const GbsScript *script = gbs_branch(place->event, branch);
    Walk walk = *outer;
    g_autofree bool *set = walk.set = g_memdup2(outer->set, slot_count(surveyor) + 1);
    FormulaSource source = {walk.gathers ? surveyor->memory : surveyor->scratch, surveyor->survey->slots,
                            place, set, walk.tallies->sums};
    const Formula *test = condition_is_tested_by(place->event) ? condition_of_branch(&source, branch) : NULL;
    if (!walk.gathers && condition_is_tested_by(place->event)) {
        g_autofree bool *none = g_new0(bool, slot_count(surveyor) + 1);
        source.unknown = none;
        pin_the_player(&walk, condition_of_branch(&source, branch));
    }
    walk.test = test;
    walk.depth++;
    if (test && walk.gathers) {
        walk.path = walk.path ? formula_join(surveyor->memory, OP_AND, walk.path, test) : test;
        add_condition(&walk, !gbs_script_is_empty(script), false);
    } else {
        note_test(&walk, test, 1);
    }
    GbsPlace inner = inside(place, branch);
    walk_script(&walk, &inner, script);
    for (size_t slot = 0; slot < slot_count(surveyor); slot++)
        walk.tallies->sums[slot] = walk.tallies->depths[slot] == walk.depth ? NULL : walk.tallies->sums[slot];
}

static void walk_call(Walk *walk, const GbsPlace *place) {
    const GbsEvent *call = place->event;
    GbsPlace inner = inside(place, "script");
    const GbsScript *script = gbs_branch(call, call->command == GBS_GROUP ? "true" : "script");
    if (call->command == GBS_ACTOR_INVOKE) {
        inner = (GbsPlace){place->scene, gbs_find_actor(place->scene, gbs_string(call, "actorId")),
                           .slot = "script"};
        script = inner.actor ? inner.actor->script : NULL;
    } else if (call->command == GBS_CALL_CUSTOM_EVENT && gbs_supports(call->project, GBS_CALLS_BY_ID)) {
        inner.custom_event = gbs_find_custom_event(call->project, gbs_string(call, "customEventId"));
        script = inner.custom_event ? inner.custom_event->script : NULL;
    }
    int depth = call->command != GBS_GROUP;
    walk->calls += depth;
    if (script && walk->calls <= DEEPEST_CALL)
        walk_script(walk, &inner, script);
    walk->calls -= depth;
    walk->place = place;
}

static void walk_twice(Walk walk, const GbsPlace *owner, const GbsScript *script) {
    for (int turn = 0; turn < 2; turn++) {
        size_t slots = slot_count(walk.surveyor) + 1;
        g_autofree bool *set = walk.set = g_new(bool, slots);
        g_autofree const Formula **sums = g_new0(const Formula *, slots);
        g_autofree int *depths = g_new0(int, slots);
        for (size_t slot = 0; slot < slots; slot++)
            set[slot] = walk.surveyor->axes[slot] != AXIS_NONE;
        walk.tallies = &(Tallies){sums, depths, 0};
        walk.gathers = turn;
        walk_script(&walk, owner, script);
    }
}

static void walk_deferred(const Walk *outer, const GbsPlace *place) {
    Surveyor *surveyor = outer->surveyor;
    const GbsEvent *event = place->event;
    Walk walk = *outer;
    ScriptNotes notes = survey_new_notes(surveyor);
    walk.notes = event->command == GBS_SET_INPUT_SCRIPT ? &notes : &surveyor->unprompted;
    for (const GbsBranch *branch = event->children; branch; branch = branch->next) {
        GbsPlace inner = inside(place, branch->name);
        walk_twice(walk, &inner, &branch->script);
    }
    for (int i = 0; notes.has_events && i < 8; i++) {
        ScriptNotes *button = &surveyor->buttons[i];
        if (!(gbs_buttons(event) >> i & 1))
            continue;
        button->has_events = true;
        button->minds_place |= notes.minds_place;
        for (size_t slot = 0; slot < slot_count(surveyor); slot++)
            button->uses[slot] |= notes.uses[slot];
        for (int spot = 0; spot < notes.spot_count && button->spot_count < MOST_SPOTS; spot++)
            *pool_append(surveyor->scratch, button->spots, button->spot_count) = notes.spots[spot];
    }
}

static void walk_event(Walk *walk, const GbsPlace *place) {
    const GbsEvent *event = place->event;
    GbsCommand command = event->command;
    walk->place = place;
    follow_variables(walk, event);
    if (!walk->gathers)
        note_manner(walk, event);
    if (command == GBS_SWITCH_SCENE && walk->gathers)
        add_link(walk, event);
    if (gbs_command_info(command)->traits & GBS_DEFERS) {
        if (walk->gathers)
            walk_deferred(walk, place);
    } else if (command == GBS_GROUP || command == GBS_CALL_CUSTOM_EVENT || command == GBS_ACTOR_INVOKE) {
        walk_call(walk, place);
    } else {
        /* A test has both outcomes, even if no events follow one. */
        bool tests = condition_is_tested_by(event);
        if (tests && command != GBS_SWITCH)
            walk_branch(walk, place, "true");
        for (const GbsBranch *branch = event->children; branch; branch = branch->next)
            if (gbs_branch_is_live(event, branch) &&
                !(tests && (!strcmp(branch->name, "true") || !strcmp(branch->name, "false"))))
                walk_branch(walk, place, branch->name);
        if (tests)
            walk_branch(walk, place, "false");
    }
}

static void walk_script(Walk *walk, const GbsPlace *owner, const GbsScript *script) {
    for (const GbsEvent *event = script->first; event && walk->surveyor->events_left > 0;
         event = event->next) {
        GbsPlace place = *owner;
        place.event = event;
        walk->surveyor->events_left--;
        if (!event->disabled && event->command != GBS_END)
            walk_event(walk, &place);
    }
    walk->place = owner;
}

void survey_script(Surveyor *surveyor, const GbsPlace *owner, const GbsScript *script, ScriptNotes *notes) {
    walk_twice((Walk){surveyor, notes, .calls = 0}, owner, script);
}

void survey_input_script(Surveyor *surveyor, const GbsPlace *place) {
    walk_deferred(&(Walk){surveyor, .calls = 0}, place);
}
