/* Each element becomes an object of its attributes, and goes where Tiled's JSON has it. */
#include "base/error.h"
#include "base/text.h"
#include "content/pack/tiled.h"

enum { MOST_DEPTH = 40 };

static json_t *innermost(GPtrArray *open) {
    return open->pdata[open->len - 1];
}

static void append_to(json_t *parent, const char *key, json_t *item) {
    if (!json_is_array(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_array());
    json_array_append(json_object_get(parent, key), item);
}

/* Gives the object that the element's own children belong to. */
static json_t *place(json_t *parent, const char *name, json_t *element) {
    static const char *const LISTS[][2] = {
        {"tileset", "tilesets"},  {"property", "properties"}, {"chunk", "chunks"},
        {"object", "objects"},    {"layer", "layers"},        {"group", "layers"},
        {"imagelayer", "layers"}, {"objectgroup", "layers"},  {"tile", "tiles"}};
    bool is_in_tile = g_str_equal(tiled_text(parent, "element"), "tile");
    if (g_str_equal(name, "properties"))
        return parent;
    if (g_str_equal(name, "data")) {
        json_object_update_missing(parent, element);
        return parent;
    }
    if (g_str_equal(name, "image")) {
        json_object_set(parent, "image", json_object_get(element, "source"));
        json_object_set(parent, "transparentcolor", json_object_get(element, "trans"));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS) && !(is_in_tile && g_str_equal(name, "objectgroup")); i++)
        if (g_str_equal(name, LISTS[i][0])) {
            append_to(parent, LISTS[i][1], element);
            return element;
        }
    json_object_set(parent, g_str_equal(name, "image") ? "imageelement" : name, element);
    return element;
}

static void on_start(GMarkupParseContext *context, const char *name, const char **keys, const char **values,
                     void *open, GError **error) {
    (void)context;
    if (((GPtrArray *)open)->len > MOST_DEPTH) {
        g_set_error(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                    "its elements are nested too deeply");
        return;
    }
    g_autoptr(json_t) element = json_object();
    for (; *keys; keys++, values++)
        json_object_set_new(element, *keys, json_string(*values));
    json_object_set_new(element, "element", json_string(name));
    g_ptr_array_add(open, json_incref(place(innermost(open), name, element)));
}

static void on_end(GMarkupParseContext *context, const char *name, void *open, GError **error) {
    (void)context, (void)name, (void)error;
    g_ptr_array_remove_index(open, ((GPtrArray *)open)->len - 1);
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, void *open,
                    GError **error) {
    (void)error;
    g_autofree char *trimmed = g_strstrip(g_strndup(text, length));
    if (*trimmed)
        json_object_set_new(innermost(open),
                            g_str_equal(g_markup_parse_context_get_element(context), "property") ? "value"
                                                                                                 : "data",
                            json_string(trimmed));
}

static void drop(void *value) {
    json_decref(value);
}

json_t *tiled_xml_to_json(const Resource *file, cw_error *error) {
    static const GMarkupParser PARSER = {on_start, on_end, on_text, NULL, NULL};
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(drop);
    g_ptr_array_add(open, json_object());
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&PARSER, G_MARKUP_TREAT_CDATA_AS_TEXT, open, NULL);
    g_autoptr(GError) problem = NULL;
    size_t mark = text_mark_length(file->data, file->size);
    if (!g_markup_parse_context_parse(context, (const char *)file->data + mark, (gssize)(file->size - mark),
                                      &problem) ||
        !g_markup_parse_context_end_parse(context, &problem)) {
        error_format(error, "%s: %s", file->name, problem->message);
        return NULL;
    }
    json_t *root = json_object_get(open->pdata[0], "map");
    root = root ? root : json_array_get(json_object_get(open->pdata[0], "tilesets"), 0);
    json_object_set(root, "type", json_object_get(root, "element"));
    return root ? json_incref(root) : json_object();
}
