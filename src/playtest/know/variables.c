/* GB Studio gives a slot to each variable that it compiles: first the globals in order of their numbers, and
 * then the others as it meets them. */
#include "playtest/know/variables.h"

#include "compile/compile.h"
#include "gbs/model/event.h"
#include "gbs/model/values.h"

#include <string.h>

enum { DEEPEST_VALUE = 64, DEEPEST_CALL = 32 };

/* ---- What an event names ---- */

typedef struct {
    VariableVisitor *visit;
    void *data;
} Visit;

static bool is_name(const char *name, size_t length) {
    size_t letters = length && strchr("LTV", name[0]);
    return length > letters && strspn(name + letters, G_CSET_DIGITS) == length - letters;
}

static void visit_name(const Visit *visit, const char *name, size_t length, GbsArgKind use) {
    g_autofree char *copy = is_name(name, length) ? g_strndup(name, length) : NULL;
    if (copy)
        visit->visit(gbs_plain_variable(copy), use, visit->data);
}

/* Texts and formulas name a variable as $12$, and a text also as #12#. */
static void visit_text(const Visit *visit, const char *text, GbsArgKind use) {
    for (const char *start = strpbrk(text, "$#"); start; start = strpbrk(start + 1, "$#")) {
        size_t length = strcspn(start + 1, "$#");
        if (start[length + 1] == start[0] && is_name(start + 1, length)) {
            visit_name(visit, start + 1, length, use);
            start += length + 1;
        }
    }
}

static void visit_value(const Visit *visit, json_t *value, GbsArgKind use, int depth) {
    const char *name = gbs_value_string(value, "");
    if (json_is_string(value))
        visit_text(visit, name, use);
    if (g_strcmp0(json_string_value(json_object_get(value, "type")), "variable") == 0)
        visit_name(visit, name, strlen(name), use);
    if (depth == DEEPEST_VALUE)
        return;
    for (size_t i = 0; i < json_array_size(value); i++)
        visit_value(visit, json_array_get(value, i), use, depth + 1);
    for (void *entry = json_object_iter(value); entry; entry = json_object_iter_next(value, entry))
        visit_value(visit, json_object_iter_value(entry), use, depth + 1);
}

/* A parameter that was left empty is passed the caller's first local. */
static void visit_arguments(const Visit *visit, const GbsEvent *call) {
    const GbsCustomEvent *custom = gbs_find_custom_event(call->project, gbs_string(call, "customEventId"));
    const json_t *parameters = custom ? json_object_get(custom->source, "variables") : NULL;
    for (int parameter = 9; parameter >= 0; parameter--) {
        for (const char *const *letter = (const char *const[]){"V", "", NULL}; *letter; letter++) {
            g_autofree char *id = g_strdup_printf("%s%d", *letter, parameter);
            g_autofree char *key = g_strdup_printf("$variable[%s]$", id);
            json_t *value = json_object_get(call->args, key);
            if (!json_object_get(parameters, id))
                continue;
            if (!gbs_value_truth(value))
                visit->visit("L0", GBS_ARG_CUSTOM_EVENT, visit->data);
            else if (json_is_string(value))
                visit_name(visit, json_string_value(value), json_string_length(value), GBS_ARG_CUSTOM_EVENT);
            else
                visit_value(visit, value, GBS_ARG_CUSTOM_EVENT, 0);
        }
    }
}

/* Of an event that is not in our table, only the keys tell what is a variable. */
static bool may_be_a_variable(const GbsEvent *event, const char *key) {
    return event->command == GBS_UNKNOWN &&
           (strstr(key, "ariable") || g_str_has_prefix(key, "var") || g_str_has_prefix(key, "vector") ||
            (g_str_has_suffix(event->name, "_STORE") && !strcmp(key, "value")));
}

static bool is_compiled(const GbsEvent *event, const char *key) {
    if (event->command == GBS_VARIABLE_MATH && !strcmp(key, "vectorY"))
        return !strcmp(gbs_string(event, "other"), "var");
    if (event->command == GBS_MENU && g_str_has_prefix(key, "option"))
        return g_ascii_strtoll(key + strlen("option"), NULL, 10) <= gbs_int(event, "items");
    return event->command != GBS_COMMENT && event->command != GBS_GBVM_SCRIPT && key[0] != '_';
}

void variables_of_event(const GbsEvent *event, VariableVisitor *visitor, void *data) {
    const Visit visit = {visitor, data};
    if (event->command == GBS_CALL_CUSTOM_EVENT) {
        visit_arguments(&visit, event);
        return;
    }
    const char *key;
    json_t *value;
    json_object_foreach(event->args, key, value) {
        const GbsArgInfo *arg = gbs_arg_info(event->command, key);
        const char *name = gbs_value_string(value, "");
        if (!is_compiled(event, key))
            continue;
        if (arg ? gbs_arg_is_variable(arg->kind) : may_be_a_variable(event, key))
            visit_name(&visit, name, strlen(name), arg ? arg->kind : GBS_ARG_UPDATES);
        else
            visit_value(&visit, value, arg && arg->kind == GBS_ARG_TEXT ? GBS_ARG_TEXT : GBS_ARG_READS, 0);
    }
}

/* ---- Names and slots ---- */

static const GbsPlace *call_that_passes(const GbsPlace *place, const char *name) {
    bool is_lettered = gbs_supports(place->scene->project, GBS_LETTERED_PARAMETERS);
    if (name[0] != 'V' && (is_lettered || !g_ascii_isdigit(name[0])))
        return NULL;
    for (place = place->parent; place && place->event->command != GBS_CALL_CUSTOM_EVENT;)
        place = place->parent;
    return place;
}

const json_t *variable_argument(const GbsPlace **place, const char *name) {
    const GbsPlace *call = call_that_passes(*place, name);
    if (!call)
        return NULL;
    g_autofree char *key = g_strdup_printf("$variable[%s]$", name);
    const json_t *argument = json_object_get(call->event->args, key);
    *place = call;
    return argument ? argument : json_null();
}

static char *key_of(const GbsPlace *place, const char *name) {
    if (name[0] != 'L')
        return g_strdup(name);
    const char *owner = place->actor     ? place->actor->id
                        : place->trigger ? place->trigger->id
                                         : place->scene->id;
    return g_strconcat(owner, ".", name, NULL);
}

int variable_find(const VariableSlots *slots, const GbsPlace *place, const char *name) {
    for (const json_t *argument; (argument = variable_argument(&place, name));)
        name = gbs_value_truth(argument) ? gbs_plain_variable(gbs_value_string(argument, "")) : "L0";
    g_autofree char *key = key_of(place, name);
    const char **title = g_hash_table_lookup(slots->by_key, key);
    return title ? (int)(title - slots->titles) : NO_SLOT;
}

typedef struct {
    Pool *memory;
    const GbsProject *project;
    VariableSlots *slots;
    int room;
    const GbsPlace *place;
    GHashTable *met; /* keys */
    GPtrArray *keys; /* the same, in order */
    GHashTable *called;
    int depth;
} Allotment;

static void add_slot(const Allotment *work, const char *key) {
    VariableSlots *slots = work->slots;
    if (slots->count == work->room)
        return;
    const char *name = gbs_variable_name(work->project, key), *local = strrchr(key, '.');
    slots->titles[slots->count] = name && *name ? pool_printf(work->memory, "\"%s\"", name)
                                  : local       ? pool_printf(work->memory, "local %s", local + 2)
                                                : pool_printf(work->memory, "variable %s", key);
    g_hash_table_insert(slots->by_key, (char *)key, (void *)&slots->titles[slots->count++]);
}

static void meet(const char *name, GbsArgKind use, void *data) {
    (void)use;
    Allotment *work = data;
    g_autofree char *key = key_of(work->place, name);
    if (name[0] == 'V' || (name[0] == 'L' && work->place->custom_event) ||
        call_that_passes(work->place, name) || g_hash_table_contains(work->met, key))
        return;
    char *kept = pool_strdup(work->memory, key);
    g_hash_table_add(work->met, kept);
    g_ptr_array_add(work->keys, kept);
}

static bool meet_event(const GbsPlace *place, void *data) {
    Allotment *work = data;
    const GbsEvent *event = place->event;
    work->place = place;
    variables_of_event(event, meet, work);
    const json_t *references = json_object_get(event->args, "references");
    for (size_t i = 0; i < json_array_size(references); i++) {
        const json_t *reference = json_array_get(references, i);
        if (!strcmp(gbs_value_string(json_object_get(reference, "type"), ""), "variable"))
            meet(gbs_value_string(json_object_get(reference, "id"), "0"), GBS_ARG_UPDATES, work);
    }
    GbsPlace inside = *place;
    inside.parent = place;
    inside.custom_event = event->command == GBS_CALL_CUSTOM_EVENT
                              ? gbs_find_custom_event(work->project, gbs_string(event, "customEventId"))
                              : NULL;
    if (inside.custom_event && work->depth < DEEPEST_CALL &&
        g_hash_table_add(work->called, (void *)inside.custom_event)) {
        work->depth++;
        gbs_walk_script(&inside, inside.custom_event->script, meet_event, work);
        work->depth--;
    }
    return true;
}

typedef enum { ACTORS_START, SCENE_SCRIPTS, ACTORS_UPDATE, OTHER_SCRIPTS, TURN_COUNT } Turn;

typedef struct {
    Allotment *work;
    Turn turn;
} Pass;

static void meet_script(const GbsPlace *owner, const GbsScript *script, void *data) {
    const Pass *pass = data;
    Turn turn = !owner->actor && !owner->trigger       ? SCENE_SCRIPTS
                : !strcmp(owner->slot, "startScript")  ? ACTORS_START
                : !strcmp(owner->slot, "updateScript") ? ACTORS_UPDATE
                                                       : OTHER_SCRIPTS;
    if (turn == pass->turn)
        gbs_walk_script(owner, script, meet_event, pass->work);
}

static int64_t rank_of(const char *key) {
    return strspn(key, G_CSET_DIGITS) == strlen(key) ? g_ascii_strtoll(key, NULL, 10) : INT64_MAX;
}

static int globals_first(const void *one, const void *other) {
    int64_t first = rank_of(*(char *const *)one), second = rank_of(*(char *const *)other);
    return (first > second) - (first < second);
}

static void allot_as_gb_studio(Allotment *work) {
    G_GNUC_UNUSED g_autoptr(GHashTable) met = work->met = g_hash_table_new(g_str_hash, g_str_equal);
    G_GNUC_UNUSED g_autoptr(GHashTable) called = work->called = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) keys = work->keys = g_ptr_array_new();
    for (int i = 0; i < work->project->scene_count; i++)
        for (Turn turn = 0; turn < TURN_COUNT; turn++)
            gbs_each_script(work->project->scenes[i], meet_script, &(Pass){work, turn});
    g_ptr_array_sort(keys, globals_first); /* which is stable */
    for (guint i = 0; i < keys->len; i++)
        add_slot(work, keys->pdata[i]);
}

const VariableSlots *variable_slots(Pool *memory, const Subject *subject) {
    VariableSlots *slots = pool_one(memory, VariableSlots);
    slots->by_key =
        pool_adopt(memory, g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
    size_t room = subject->knowledge->variable_size / subject->knowledge->variable_bytes;
    slots->titles = pool_array(memory, const char *, room + 1);
    Allotment work = {memory, subject->project, slots, (int)room, .depth = 0};
    if (!subject->built)
        allot_as_gb_studio(&work);
    for (int i = 0; subject->built && i < subject->built->variable_count; i++) {
        const CompiledVariable *variable = &subject->built->variables[i];
        add_slot(&work, pool_adopt(memory, key_of(&variable->owner, variable->name), g_free));
    }
    return slots;
}

void variables_read(const Knowledge *knowledge, const cw_emu *emu, int count, int16_t *values) {
    g_autofree uint8_t *state = g_malloc(knowledge->state_size + 1);
    knowledge->read_state(knowledge, emu, state);
    for (size_t slot = 0; slot < (size_t)count; slot++) {
        const uint8_t *bytes = &state[slot * knowledge->variable_bytes];
        values[slot] = (int16_t)(knowledge->variable_bytes == 1 ? bytes[0] : bytes[0] | bytes[1] << 8);
    }
}
