/* Making a blueprint, adding and finding its parts, and messages about them. */
#include "base/error.h"
#include "base/text.h"
#include "blueprint/fields.h"

cw_blueprint *cw_blueprint_new(uint64_t seed) {
    Pool *memory = pool_new();
    Blueprint *blueprint = pool_one(memory, Blueprint);
    fields_clear(BLUEPRINT_FIELDS, blueprint);
    blueprint->memory = memory;
    blueprint->seed = seed;
    blueprint->settings = json_object();
    blueprint->lines = json_object();
    for (int lead = 0; lead < LEAD_COUNT; lead++)
        blueprint->leads[lead].entry.id = LEAD_NAMES[lead];
    for (int list = 0; list < LIST_COUNT; list++)
        blueprint->ids[list] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return blueprint;
}

void cw_blueprint_free(cw_blueprint *blueprint) {
    if (!blueprint)
        return;
    for (int list = 0; list < LIST_COUNT; list++)
        g_hash_table_unref(blueprint->ids[list]);
    json_decref(blueprint->settings);
    json_decref(blueprint->lines);
    pool_free(blueprint->memory);
}

void cw_blueprint_set_folder(cw_blueprint *blueprint, const char *folder) {
    blueprint->folder = pool_strdup(blueprint->memory, folder);
}

uint64_t cw_blueprint_seed(const cw_blueprint *blueprint) {
    return blueprint->seed;
}

void cw_blueprint_set_seed(cw_blueprint *blueprint, uint64_t seed) {
    blueprint->seed = seed;
}

size_t cw_blueprint_warning_count(const cw_blueprint *blueprint) {
    return (size_t)blueprint->warning_count;
}

const char *cw_blueprint_warning(const cw_blueprint *blueprint, size_t index) {
    return index < (size_t)blueprint->warning_count ? blueprint->warnings[index] : NULL;
}

static char **items_of(const Blueprint *blueprint, ListKind list) {
    return (char **)((char *)blueprint + BLUEPRINT_LISTS[list].items);
}

static int *count_of(const Blueprint *blueprint, ListKind list) {
    return (int *)((char *)blueprint + BLUEPRINT_LISTS[list].count);
}

Entry *blueprint_entry(const Blueprint *blueprint, ListKind list, int index) {
    return (Entry *)(*items_of(blueprint, list) + (size_t)index * BLUEPRINT_LISTS[list].size);
}

int blueprint_count(const Blueprint *blueprint, ListKind list) {
    return *count_of(blueprint, list);
}

int blueprint_find(const Blueprint *blueprint, ListKind list, const char *id) {
    g_autofree char *folded = g_utf8_casefold(id, -1);
    return GPOINTER_TO_INT(g_hash_table_lookup(blueprint->ids[list], folded)) - 1;
}

int blueprint_add(Blueprint *blueprint, ListKind list, const char *id_format, ...) {
    va_list arguments;
    va_start(arguments, id_format);
    const char *wanted = pool_adopt(blueprint->memory, g_strdup_vprintf(id_format, arguments), g_free);
    va_end(arguments);
    const char *id = wanted;
    for (int number = 2; blueprint_find(blueprint, list, id) != NONE; number++)
        id = pool_printf(blueprint->memory, "%s-%d", wanted, number);

    const ListInfo *info = &BLUEPRINT_LISTS[list];
    int index = (*count_of(blueprint, list))++;
    *items_of(blueprint, list) =
        pool_make_room(blueprint->memory, *items_of(blueprint, list), (size_t)index, info->size);
    Entry *entry = blueprint_entry(blueprint, list, index);
    fields_clear(info->fields, entry);
    entry->id = id;
    g_hash_table_insert(blueprint->ids[list], g_utf8_casefold(id, -1), GINT_TO_POINTER(index + 1));
    return index;
}

uint64_t blueprint_seed(const Blueprint *blueprint, Aspect aspect) {
    Rng stream = rng_stream(blueprint->seed, ASPECT_NAMES[aspect]);
    int roll = blueprint->rolls[aspect];
    return roll ? rng_fork(&stream, "roll", (uint64_t)roll).state : blueprint->seed;
}

Rng blueprint_stream(const Blueprint *blueprint, Aspect aspect, const Entry *entry, const char *purpose) {
    g_autofree char *folded = g_utf8_casefold(entry->id, -1);
    Rng stream = rng_stream(blueprint_seed(blueprint, aspect), folded);
    return rng_fork(&stream, purpose, (uint64_t)entry->roll);
}

G_GNUC_PRINTF(4, 0)
static char *describe(const Blueprint *blueprint, ListKind list, int index, const char *format,
                      va_list arguments) {
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    return g_strdup_printf("%s \"%s\": %s", BLUEPRINT_LISTS[list].noun,
                           blueprint_entry(blueprint, list, index)->id, problem);
}

void blueprint_add_warning(Blueprint *blueprint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *warning = pool_adopt(blueprint->memory, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    for (int i = 0; i < blueprint->warning_count; i++)
        if (g_str_equal(blueprint->warnings[i], warning))
            return;
    *pool_append(blueprint->memory, blueprint->warnings, blueprint->warning_count) = warning;
}

void blueprint_warn(Blueprint *blueprint, ListKind list, int index, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *warning = describe(blueprint, list, index, format, arguments);
    va_end(arguments);
    blueprint_add_warning(blueprint, "%s", warning);
}

bool blueprint_fault(const Blueprint *blueprint, cw_error *error, ListKind list, int index,
                     const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = describe(blueprint, list, index, format, arguments);
    va_end(arguments);
    return error_set(error, "%s", message);
}

bool blueprint_refuse_name(const char *noun, const char *typed, const char *const *known, cw_error *error) {
    enum { MOST_LISTED = 24 };
    const char *meant = text_suggest(typed, known);
    if (meant)
        return error_set(error, "there is no %s \"%s\"; did you mean \"%s\"?", noun, typed, meant);
    guint count = g_strv_length((char **)known);
    g_autofree char *all = count > 0 && count <= MOST_LISTED ? g_strjoinv(", ", (char **)known) : NULL;
    return error_set(error, "there is no %s \"%s\"%s%s", noun, typed, all ? "; there are " : "",
                     all ? all : "");
}
