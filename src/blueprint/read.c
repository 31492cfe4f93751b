/* Reads a blueprint in two passes: the first gives every part its place and id, so that the second can follow
 * references in any order. Whether the parts make a game is for the generator to say. */
#include "base/error.h"
#include "blueprint/actors.h"
#include "blueprint/fields.h"

enum { LARGEST_FILE = 8 << 20, LONGEST_GIVEN_ID = 60, LONGEST_LINE = 1000 };

typedef struct {
    Blueprint *blueprint;
    cw_error *error;
} Reader;

static bool read_fields(const Reader *reader, const Field *fields, json_t *object, void *part);

/* Keys and words match in any case, and with '-' or a space for '_'. */
static char *plain_word(const char *typed) {
    return g_strdelimit(g_strstrip(g_ascii_strdown(typed, -1)), "- ", '_');
}

static json_t *member(json_t *object, const char *name) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        g_autofree char *word = plain_word(key);
        if (g_str_equal(word, name) && !json_is_null(value))
            return value;
    }
    return NULL;
}

/* Other generators often number their rooms, so a number is text too. */
static const char *read_text(const Reader *reader, const json_t *value, int longest) {
    Pool *memory = reader->blueprint->memory;
    if (json_is_number(value))
        return pool_printf(memory, "%.17g", json_number_value(value));
    char *text = json_is_string(value) ? g_strstrip(pool_strdup(memory, json_string_value(value))) : NULL;
    if (!text)
        error_format(reader->error, "this takes one text in quotes");
    else if (!*text)
        error_format(reader->error, "this is empty; leave it out to have it filled in");
    else if (g_regex_match_simple("\\p{Cc}", text, 0, 0))
        error_format(reader->error, "this must be one line, with no tabs or control codes");
    else if (g_utf8_strlen(text, -1) > longest)
        error_format(reader->error, "this has %ld characters, and takes at most %d", g_utf8_strlen(text, -1),
                     longest);
    else
        return text;
    return NULL;
}

static bool read_number(const Reader *reader, const json_t *value, int least, int most, int *number) {
    gint64 typed = 0;
    const char *text = read_text(reader, value, LONGEST_GIVEN_ID);
    if (!text || !g_ascii_string_to_signed(text, 10, least, most, &typed, NULL))
        return error_set(reader->error, "this must be a whole number from %d to %d", least, most);
    *number = (int)typed;
    return true;
}

static bool read_seed(const Reader *reader, const json_t *value, uint64_t *seed) {
    g_autofree char *whole = g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    const char *text = json_is_integer(value) ? whole : read_text(reader, value, LONGEST_GIVEN_ID);
    guint64 typed = 0;
    if (!text || !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &typed, NULL))
        return error_set(reader->error, "this must be a whole number from 0 to %" G_GUINT64_FORMAT,
                         G_MAXUINT64);
    *seed = typed;
    return true;
}

static bool read_flag(const Reader *reader, const json_t *value, bool *flag) {
    g_autofree char *word = plain_word(json_is_string(value) ? json_string_value(value) : "");
    *flag = json_is_true(value) || g_str_equal(word, "true");
    return *flag || json_is_false(value) || g_str_equal(word, "false") ||
           error_set(reader->error, "this must be true or false");
}

static bool read_word(const Reader *reader, const Field *field, const json_t *value, int *index) {
    const char *text = read_text(reader, value, LONGEST_GIVEN_ID);
    if (!text)
        return false;
    g_autofree char *word = plain_word(text);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (*index = 0; field_word(field, *index); ++*index) {
        if (g_str_equal(word, field_word(field, *index)))
            return true;
        g_ptr_array_add(known, (char *)field_word(field, *index));
    }
    g_ptr_array_add(known, NULL);
    return blueprint_refuse_name(field->name, text, (const char *const *)known->pdata, reader->error);
}

static bool read_lines(const Reader *reader, const Field *field, json_t *value, const char **lines) {
    g_autoptr(GString) joined = g_string_new(NULL);
    for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        const char *line =
            read_text(reader, json_is_array(value) ? json_array_get(value, i) : value, field->most);
        if (!line)
            return false;
        g_string_append_printf(joined, i ? "\n%s" : "%s", line);
    }
    *lines = joined->len ? pool_strdup(reader->blueprint->memory, joined->str) : NULL;
    return true;
}

static bool refuse_id(const Reader *reader, ListKind list, const char *id) {
    int count = blueprint_count(reader->blueprint, list);
    const char **known = pool_array(reader->blueprint->memory, const char *, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        known[i] = blueprint_entry(reader->blueprint, list, i)->id;
    return blueprint_refuse_name(BLUEPRINT_LISTS[list].noun, id, known, reader->error);
}

static bool read_reference(const Reader *reader, ListKind list, const json_t *value, int *index) {
    const char *id = read_text(reader, value, BLUEPRINT_LISTS[list].fields->most);
    *index = id ? blueprint_find(reader->blueprint, list, id) : NONE;
    return *index != NONE || (id && refuse_id(reader, list, id));
}

static int find_kind(const Blueprint *blueprint, const char *kind) {
    g_autofree char *wanted = g_utf8_casefold(kind, -1);
    for (int key = 0; key < blueprint->key_count; key++) {
        g_autofree char *folded = g_utf8_casefold(key_kind(&blueprint->keys[key]), -1);
        if (g_str_equal(folded, wanted))
            return key;
    }
    return NONE;
}

static bool read_key_kind(const Reader *reader, const json_t *value, int *key) {
    const char *kind = read_text(reader, value, BLUEPRINT_LISTS[LIST_KEYS].fields->most);
    *key = kind ? find_kind(reader->blueprint, kind) : NONE;
    if (*key == NONE && !read_reference(reader, LIST_KEYS, value, key))
        return false;
    *key = reader->blueprint->keys[*key].first;
    return true;
}

static bool read_subject(const Reader *reader, const json_t *value, Actor *actor) {
    const ActorTraits *traits = &ACTOR_TRAITS[actor->kind == NONE ? ACTOR_NEIGHBOUR : actor->kind];
    if (traits->about == NONE)
        return error_set(reader->error, "a %s is about nothing", traits->name);
    return read_reference(reader, (ListKind)traits->about, value, &actor->about);
}

/* A part may be written as its first field alone: "hero": "Aylin", or "rooms": ["home", "shed"]. */
static json_t *as_object(const Field *fields, json_t *value) {
    return json_is_string(value) || json_is_number(value) ? json_pack("{sO}", fields->name, value)
                                                          : json_incref(value);
}

static bool read_list(const Reader *reader, ListKind list, json_t *parts) {
    const ListInfo *info = &BLUEPRINT_LISTS[list];
    for (size_t i = 0; i < json_array_size(parts); i++) {
        g_autoptr(json_t) object = as_object(info->fields, json_array_get(parts, i));
        Entry *entry = blueprint_entry(reader->blueprint, list, (int)i);
        const char *id = entry->id;
        if (!read_fields(reader, info->fields, object, entry))
            return error_prefix(reader->error, "%s \"%s\"", info->noun, id);
        entry->id = id;
    }
    return true;
}

static bool read_field(const Reader *reader, const Field *field, json_t *value, void *part) {
    void *target = field_in(part, field);
    switch (field->type) {
    case FIELD_TEXT:
        return (*(const char **)target = read_text(reader, value, field->most)) != NULL;
    case FIELD_LINES:
        return read_lines(reader, field, value, target);
    case FIELD_NUMBER:
    case FIELD_COUNT:
        return read_number(reader, value, field->least, field->most, target);
    case FIELD_PAIR:
        if (json_array_size(value) != 2)
            return error_set(reader->error, "this must be a list of two numbers, such as [10, 9]");
        return read_number(reader, json_array_get(value, 0), field->least, field->most, target) &&
               read_number(reader, json_array_get(value, 1), field->least, field->most, (int *)target + 1);
    case FIELD_FLAG:
        return read_flag(reader, value, target);
    case FIELD_WORD:
        return read_word(reader, field, value, target);
    case FIELD_SEED:
        return read_seed(reader, value, target);
    case FIELD_REFERENCE:
    case FIELD_PASSAGE:
        return read_reference(reader, field->list, value, target);
    case FIELD_KEY_KIND:
        return read_key_kind(reader, value, target);
    case FIELD_SUBJECT:
        return read_subject(reader, value, part);
    case FIELD_GROUP: {
        g_autoptr(json_t) object = as_object(field->fields, value);
        return read_fields(reader, field->fields, object, target);
    }
    case FIELD_OBJECT:
        return json_object_update(*(json_t **)target, value) == 0 ||
               error_set(reader->error, "this must be an object, in { and }");
    default:
        return read_list(reader, field->list, value);
    }
}

static bool check_keys(const Reader *reader, const Field *fields, json_t *object) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const Field *field = fields; field->name; field++)
        g_ptr_array_add(known, (char *)field->name);
    if (fields == BLUEPRINT_FIELDS) {
        g_ptr_array_add(known, "format");
        g_ptr_array_add(known, "$schema");
    }
    g_ptr_array_add(known, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        char *word = plain_word(key);
        if (!g_hash_table_add(seen, word))
            return error_set(reader->error, "\"%s\" is given twice", word);
        if (!g_strv_contains((const char *const *)known->pdata, word))
            return blueprint_refuse_name("field", key, (const char *const *)known->pdata, reader->error);
    }
    return true;
}

static bool read_fields(const Reader *reader, const Field *fields, json_t *object, void *part) {
    if (!json_is_object(object))
        return error_set(reader->error, "this must be an object, in { and }");
    if (!check_keys(reader, fields, object))
        return false;
    for (const Field *field = fields; field->name; field++) {
        json_t *value = member(object, field->name);
        if (value && !read_field(reader, field, value, part))
            return field->type == FIELD_LIST ? false : error_prefix(reader->error, "\"%s\"", field->name);
    }
    return true;
}

/* The text of one field of a part, or NULL. The second pass reports what is wrong with it. */
static const char *peek(const Reader *reader, json_t *object, const char *name) {
    json_t *value = member(object, name);
    return value ? read_text(&(Reader){reader->blueprint, NULL}, value, LONGEST_LINE) : NULL;
}

static const char *made_up_id(const Reader *reader, ListKind list, json_t *object, size_t index) {
    Pool *memory = reader->blueprint->memory;
    const char *from = peek(reader, object, "from"), *to = peek(reader, object, "to");
    if (list == LIST_LINKS && from && to && strlen(from) + strlen(to) <= (size_t)2 * LONGEST_GIVEN_ID)
        return pool_printf(memory, "%s--%s", from, to);
    return g_strdelimit(pool_printf(memory, "%s-%zu", BLUEPRINT_LISTS[list].noun, index + 1), " ", '-');
}

/* Keys that share an id are several of one kind, as small keys often are. */
static bool declare(const Reader *reader, ListKind list, json_t *object, size_t index) {
    Blueprint *blueprint = reader->blueprint;
    const char *id = peek(reader, object, "id");
    if (id && list == LIST_ROOMS && !member(object, "part_of") && g_utf8_strlen(id, -1) > LONGEST_GIVEN_ID)
        return error_set(reader->error, "the id has more than %d characters", LONGEST_GIVEN_ID);
    int twin = id ? blueprint_find(blueprint, list, id) : NONE;
    if (twin != NONE && list != LIST_KEYS)
        return error_set(reader->error, "number %d has the id \"%s\" too", twin + 1, id);
    int added = blueprint_add(blueprint, list, "%s", id ? id : made_up_id(reader, list, object, index));
    if (list == LIST_KEYS) {
        Key *key = &blueprint->keys[added];
        key->kind = peek(reader, object, "kind");
        key->kind = key->kind || twin == NONE ? key->kind : key_kind(&blueprint->keys[twin]);
        key->first = find_kind(blueprint, key_kind(key));
    }
    return true;
}

static bool declare_list(const Reader *reader, const Field *field, json_t *parts) {
    const ListInfo *info = &BLUEPRINT_LISTS[field->list];
    if (!json_is_array(parts))
        return error_set(reader->error, "\"%s\" must be a list, in [ and ]", field->name);
    if (json_array_size(parts) > (size_t)info->most)
        return error_set(reader->error, "\"%s\" has %zu, and takes at most %d", field->name,
                         json_array_size(parts), info->most);
    reader->blueprint->listed[field->list] = true;
    for (size_t i = 0; i < json_array_size(parts); i++) {
        g_autoptr(json_t) object = as_object(info->fields, json_array_get(parts, i));
        if (!declare(reader, field->list, object, i))
            return error_prefix(reader->error, "%s number %zu", info->noun, i + 1);
    }
    return true;
}

/* Naming a part is enough to have it, where its list is left out. Regions and songs can always be named so,
 * since the packs know them. */
static bool declare_mentioned(const Reader *reader, json_t *root) {
    static const struct {
        const char *parts, *field;
        ListKind list;
    } mentions[] = {{"links", "from", LIST_ROOMS},       {"links", "to", LIST_ROOMS},
                    {"links", "needs", LIST_KEYS},       {"rooms", "region", LIST_REGIONS},
                    {"rooms", "dungeon", LIST_DUNGEONS}, {"regions", "song", LIST_SONGS},
                    {"dungeons", "song", LIST_SONGS}};
    Blueprint *blueprint = reader->blueprint;
    for (size_t i = 0; i < G_N_ELEMENTS(mentions); i++) {
        ListKind list = mentions[i].list;
        json_t *parts = member(root, mentions[i].parts);
        bool is_open = !blueprint->listed[list] || list == LIST_REGIONS || list == LIST_SONGS;
        for (size_t k = 0; is_open && k < json_array_size(parts); k++) {
            const char *id = peek(reader, json_array_get(parts, k), mentions[i].field);
            if (!id || blueprint_find(blueprint, list, id) != NONE)
                continue;
            if (blueprint_count(blueprint, list) == BLUEPRINT_LISTS[list].most)
                return error_set(reader->error, "the %s name more than %d %ss", mentions[i].parts,
                                 BLUEPRINT_LISTS[list].most, BLUEPRINT_LISTS[list].noun);
            g_autoptr(json_t) object = json_pack("{ss}", "id", id);
            if (!declare(reader, list, object, k))
                return error_prefix(reader->error, "%s \"%s\"", BLUEPRINT_LISTS[list].noun, id);
            if (list == LIST_REGIONS)
                blueprint->regions[blueprint->region_count - 1].look = id;
        }
    }
    return true;
}

static bool check_lines(const Reader *reader) {
    const char *id = NULL;
    json_t *text = NULL;
    json_object_foreach(reader->blueprint->lines, id, text) {
        if (!json_is_string(text) || !*json_string_value(text) || json_string_length(text) > LONGEST_LINE)
            return error_set(reader->error, "line \"%s\": this takes one text in quotes, of 1 to %d bytes",
                             id, LONGEST_LINE);
    }
    return true;
}

static bool read_root(const Reader *reader, json_t *root) {
    if (!json_is_object(root))
        return error_set(reader->error, "a blueprint is an object, such as {\"seed\": 3}");
    int format = BLUEPRINT_FORMAT;
    if (member(root, "format") && !read_number(reader, member(root, "format"), 1, BLUEPRINT_FORMAT, &format))
        return error_set(reader->error, "this version of Cartwright reads only format %d", BLUEPRINT_FORMAT);
    if (!check_keys(reader, BLUEPRINT_FIELDS, root))
        return false;
    for (const Field *field = BLUEPRINT_FIELDS; field->name; field++)
        if (field->type == FIELD_LIST && member(root, field->name) &&
            !declare_list(reader, field, member(root, field->name)))
            return false;
    Blueprint *blueprint = reader->blueprint;
    if (!declare_mentioned(reader, root) || !read_fields(reader, BLUEPRINT_FIELDS, root, blueprint))
        return false;
    /* Whoever writes down one person or puzzle wants it in an ordinary game, and not alone. */
    for (ListKind list = LIST_KEYS; list <= LIST_ACTORS; list++)
        blueprint->listed[list] &= blueprint->complete || blueprint_count(blueprint, list) == 0;
    return check_lines(reader);
}

Blueprint *blueprint_from_json(json_t *root, const char *name, cw_error *error) {
    g_autoptr(Blueprint) blueprint = cw_blueprint_new(1);
    blueprint->name = pool_strdup(blueprint->memory, name);
    if (read_root(&(Reader){blueprint, error}, root))
        return g_steal_pointer(&blueprint);
    if (name)
        error_format_prefix(error, "%s", name);
    return NULL;
}

cw_blueprint *cw_blueprint_parse(const void *json, size_t size, const char *name, cw_error *error) {
    if (size > LARGEST_FILE) {
        error_format(error, "%s: a blueprint has at most %d bytes", name, LARGEST_FILE);
        return NULL;
    }
    g_autoptr(json_t) root = jsonfile_parse_strictly(json, size, name, error);
    return root ? blueprint_from_json(root, name, error) : NULL;
}

cw_blueprint *cw_blueprint_open(const char *path, cw_error *error) {
    g_auto(cw_buffer) contents = {0};
    if (!file_read(path, LARGEST_FILE, &contents, error))
        return NULL;
    Blueprint *blueprint = cw_blueprint_parse(contents.data, contents.size, path, error);
    if (blueprint)
        blueprint->folder = pool_adopt(blueprint->memory, g_path_get_dirname(path), g_free);
    return blueprint;
}
