/* Copies each struct whole, and then gives the copy its own of all that the pointers lead to. */
#include "blueprint/fields.h"

static void own_fields(Blueprint *copy, const Field *fields, void *part) {
    for (const Field *field = fields; field->name; field++) {
        void *value = field_in(part, field);
        if (field->type == FIELD_TEXT || field->type == FIELD_LINES)
            *(const char **)value = pool_strdup(copy->memory, *(const char **)value);
        else if (field->type == FIELD_OBJECT)
            *(json_t **)value = json_deep_copy(*(json_t **)value);
        else if (field->type == FIELD_GROUP)
            own_fields(copy, field->fields, value);
    }
}

static void copy_list(Blueprint *copy, const Blueprint *original, ListKind list) {
    const ListInfo *info = &BLUEPRINT_LISTS[list];
    *(void **)((char *)copy + info->items) = NULL;
    *(int *)((char *)copy + info->count) = 0;
    for (int i = 0; i < blueprint_count(original, list); i++) {
        const Entry *source = blueprint_entry(original, list, i);
        Entry *entry = blueprint_entry(copy, list, blueprint_add(copy, list, "%s", source->id));
        memcpy(entry, source, info->size);
        own_fields(copy, info->fields, entry);
        entry->previous = pool_strdup(copy->memory, source->previous);
    }
}

static void own_derived_members(Blueprint *copy, const Blueprint *original) {
    Pool *memory = copy->memory;
    copy->name = pool_strdup(memory, original->name);
    copy->folder = pool_strdup(memory, original->folder);
    copy->warnings = NULL, copy->warning_count = 0;
    for (int i = 0; i < original->warning_count; i++)
        blueprint_add_warning(copy, "%s", original->warnings[i]);
    for (Lead *lead = copy->leads; lead < copy->leads + LEAD_COUNT; lead++)
        lead->entry.previous = pool_strdup(memory, lead->entry.previous);
    for (int i = 0; i < copy->room_count; i++) {
        Room *room = &copy->rooms[i];
        room->links = NULL, room->link_count = 0;
        for (int k = 0; k < original->rooms[i].link_count; k++)
            *pool_append(memory, room->links, room->link_count) = original->rooms[i].links[k];
    }
    for (int i = 0; i < copy->challenge_count; i++)
        copy->challenges[i].partners = pool_adopt(
            memory, g_strdupv((char **)original->challenges[i].partners), (GDestroyNotify)g_strfreev);
}

Blueprint *blueprint_copy(const Blueprint *original) {
    Blueprint *copy = cw_blueprint_new(0), empty = *copy;
    json_decref(empty.settings);
    json_decref(empty.lines);
    *copy = *original;
    copy->memory = empty.memory;
    memcpy((void *)copy->ids, (const void *)empty.ids, sizeof copy->ids);
    own_fields(copy, BLUEPRINT_FIELDS, copy);
    for (int list = 0; list < LIST_COUNT; list++)
        copy_list(copy, original, (ListKind)list);
    own_derived_members(copy, original);
    return copy;
}
