/* The JSON Schema of the file, for editors and for other generators' tests. It gives the usual spelling; the
 * reader also takes other letter cases, and numbers in quotes. */
#include "blueprint/fields.h"

static json_t *describe_fields(const Field *fields, const char *const *challenge_kinds);

static json_t *describe_range(const Field *field) {
    return json_pack("{sssisi}", "type", "integer", "minimum", field->least, "maximum", field->most);
}

static json_t *describe_words(const Field *field) {
    json_t *words = json_array();
    for (int i = 0; field_word(field, i); i++)
        json_array_append_new(words, json_string(field_word(field, i)));
    return json_pack("{so}", "enum", words);
}

static json_t *describe_field(const Field *field, const char *const *challenge_kinds) {
    switch (field->type) {
    case FIELD_TEXT:
        return json_pack("{s[ss]sisi}", "type", "string", "integer", "minLength", 1, "maxLength",
                         field->most);
    case FIELD_LINES:
        return json_pack("{sss{ss}}", "type", "array", "items", "type", "string");
    case FIELD_NUMBER:
    case FIELD_COUNT:
        return describe_range(field);
    case FIELD_PAIR:
        return json_pack("{sssosisi}", "type", "array", "items", describe_range(field), "minItems", 2,
                         "maxItems", 2);
    case FIELD_FLAG:
        return json_pack("{ss}", "type", "boolean");
    case FIELD_WORD:
        return describe_words(field);
    case FIELD_SEED:
        return json_pack("{s[ss]siss}", "type", "integer", "string", "minimum", 0, "pattern", "^[0-9]+$");
    case FIELD_GROUP:
        return describe_fields(field->fields, challenge_kinds);
    case FIELD_OBJECT:
        return json_pack("{sss{ss}}", "type", "object", "additionalProperties", "type", "string");
    case FIELD_LIST:
        return json_pack("{sssiso}", "type", "array", "maxItems", BLUEPRINT_LISTS[field->list].most, "items",
                         describe_fields(BLUEPRINT_LISTS[field->list].fields, challenge_kinds));
    default:
        return json_pack("{s[ss]}", "type", "string", "integer");
    }
}

static json_t *describe_fields(const Field *fields, const char *const *challenge_kinds) {
    json_t *properties = json_object();
    for (const Field *field = fields; field->name; field++) {
        bool is_kind = fields == BLUEPRINT_LISTS[LIST_CHALLENGES].fields && g_str_equal(field->name, "kind");
        json_t *schema = describe_field(field, challenge_kinds);
        for (const char *const *kind = challenge_kinds; is_kind && *kind; kind++) {
            if (kind == challenge_kinds)
                json_object_set_new(schema, "examples", json_array());
            json_array_append_new(json_object_get(schema, "examples"), json_string(*kind));
        }
        json_object_set_new(schema, "description", json_string(field->help));
        json_object_set_new(properties, field->name, schema);
    }
    return json_pack("{s[sss]sbso}", "type", "object", "string", "integer", "additionalProperties", false,
                     "properties", properties);
}

cw_buffer blueprint_schema(const char *const *challenge_kinds, json_t *settings) {
    g_autoptr(json_t) schema = json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#",
                                         "title", "Cartwright blueprint");
    json_object_update_new(schema, describe_fields(BLUEPRINT_FIELDS, challenge_kinds));
    json_object_set_new(schema, "type", json_string("object"));
    json_t *properties = json_object_get(schema, "properties");
    json_t *given = json_object_get(properties, "settings");
    json_object_set_new(given, "properties", settings);
    json_object_set_new(given, "additionalProperties", json_false());
    json_object_set_new(properties, "format", json_pack("{si}", "const", BLUEPRINT_FORMAT));
    json_object_set_new(properties, "$schema", json_pack("{ss}", "type", "string"));
    return jsonfile_format(schema, JSON_INDENT(2));
}
