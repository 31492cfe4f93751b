/* Writes a blueprint with one part a line, so that it can be read, searched and compared. */
#include "blueprint/actors.h"
#include "blueprint/fields.h"

static json_t *write_fields(const Blueprint *blueprint, const Field *fields, const void *part);

static json_t *write_reference(const Blueprint *blueprint, int list, int index) {
    return index == NONE ? NULL : json_string(blueprint_entry(blueprint, (ListKind)list, index)->id);
}

static json_t *write_lines(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    json_t *list = json_array();
    for (char **line = lines; *line; line++)
        json_array_append_new(list, json_string(*line));
    return list;
}

static json_t *write_list(const Blueprint *blueprint, ListKind list) {
    json_t *parts = json_array();
    for (int i = 0; i < blueprint_count(blueprint, list); i++)
        json_array_append_new(parts, write_fields(blueprint, BLUEPRINT_LISTS[list].fields,
                                                  blueprint_entry(blueprint, list, i)));
    return parts;
}

/* NULL for what is left out. */
static json_t *write_field(const Blueprint *blueprint, const Field *field, const void *part) {
    const void *value = field_in(part, field);
    const int *number = value;
    switch (field->type) {
    case FIELD_TEXT:
        return json_string(*(const char *const *)value);
    case FIELD_LINES:
        return *(const char *const *)value ? write_lines(*(const char *const *)value) : NULL;
    case FIELD_NUMBER:
    case FIELD_COUNT:
        return *number > 0 ? json_integer(*number) : NULL;
    case FIELD_PAIR:
        return *number < field->least ? NULL : json_pack("[ii]", number[0], number[1]);
    case FIELD_FLAG:
        return *(const bool *)value ? json_true() : NULL;
    case FIELD_WORD:
        return *number == NONE ? NULL : json_string(field_word(field, *number));
    case FIELD_SEED:
        return json_from_seed(*(const uint64_t *)value);
    case FIELD_PASSAGE:
        return *number == *(const int *)((const char *)part + field->owner)
                   ? NULL
                   : write_reference(blueprint, LIST_ROOMS, *number);
    case FIELD_REFERENCE:
        return write_reference(blueprint, field->list, *number);
    case FIELD_KEY_KIND:
        return *number == NONE ? NULL : json_string(key_kind(&blueprint->keys[*number]));
    case FIELD_SUBJECT:
        return *number == NONE
                   ? NULL
                   : write_reference(blueprint, ACTOR_TRAITS[((const Actor *)part)->kind].about, *number);
    case FIELD_GROUP: {
        g_autoptr(json_t) group = write_fields(blueprint, field->fields, value);
        return json_object_size(group) ? json_incref(group) : NULL;
    }
    case FIELD_OBJECT:
        return json_deep_copy(*(json_t *const *)value);
    default:
        return blueprint->listed[field->list] || blueprint_count(blueprint, field->list)
                   ? write_list(blueprint, field->list)
                   : NULL;
    }
}

static json_t *write_fields(const Blueprint *blueprint, const Field *fields, const void *part) {
    json_t *object =
        fields == BLUEPRINT_FIELDS ? json_pack("{si}", "format", BLUEPRINT_FORMAT) : json_object();
    for (const Field *field = fields; field->name; field++) {
        json_t *value = write_field(blueprint, field, part);
        if (value)
            json_object_set_new(object, field->name, value);
    }
    return object;
}

json_t *blueprint_to_json(const Blueprint *blueprint) {
    return write_fields(blueprint, BLUEPRINT_FIELDS, blueprint);
}

Blueprint *blueprint_reread(const Blueprint *blueprint, cw_error *error) {
    g_autoptr(json_t) root = blueprint_to_json(blueprint);
    Blueprint *copy = blueprint_from_json(root, blueprint->name, error);
    if (!copy)
        return NULL;
    memcpy(copy->listed, blueprint->listed, sizeof copy->listed);
    copy->folder = pool_strdup(copy->memory, blueprint->folder);
    for (int list = 0; list < LIST_COUNT; list++)
        for (int i = 0; i < blueprint_count(blueprint, (ListKind)list); i++)
            blueprint_entry(copy, (ListKind)list, i)->previous =
                pool_strdup(copy->memory, blueprint_entry(blueprint, (ListKind)list, i)->previous);
    for (int i = 0; i < blueprint->warning_count; i++)
        blueprint_add_warning(copy, "%s", blueprint->warnings[i]);
    return copy;
}

static void append_json(GString *text, const char *before, const json_t *value) {
    g_auto(cw_buffer) line = jsonfile_format(value, 0);
    g_string_append(text, before);
    g_string_append_len(text, (const char *)line.data, (gssize)line.size - 1);
}

static void append_name(GString *text, const char *before, const char *name) {
    g_autoptr(json_t) quoted = json_string(name);
    append_json(text, before, quoted);
    g_string_append(text, ": ");
}

static void append_parts(GString *text, json_t *parts) {
    const char *key = NULL, *before = "{\n    ";
    json_t *value = NULL;
    json_object_foreach(parts, key, value) {
        append_name(text, before, key);
        append_json(text, "", value);
        before = ",\n    ";
    }
    for (size_t i = 0; i < json_array_size(parts); i++)
        append_json(text, i ? ",\n    " : "[\n    ", json_array_get(parts, i));
    g_string_append(text, json_is_array(parts) ? "\n  ]" : "\n  }");
}

cw_buffer cw_blueprint_format(const cw_blueprint *blueprint) {
    g_autoptr(json_t) root = blueprint_to_json(blueprint);
    GString *text = g_string_new(NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(root, key, value) {
        append_name(text, text->len ? ",\n  " : "{\n  ", key);
        if (json_array_size(value) + json_object_size(value) > 0)
            append_parts(text, value);
        else
            append_json(text, "", value);
    }
    return buffer_from_string(g_string_append(text, "\n}\n"));
}
