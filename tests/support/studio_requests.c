#include "support/studio_requests.h"

#include "support/blueprints.h"
#include "support/test.h"

Answer requests_try(const char *message, const char *blueprint, cw_files *given) {
    static Studio *studio;
    if (!studio)
        studio = pool_adopt(test_memory(), studio_new(), (GDestroyNotify)studio_free);
    g_autoptr(json_t) root = json_loads(blueprints_quote(message), 0, NULL);
    assert_non_null(root);
    if (blueprint)
        json_object_set_new(root, "blueprint", json_string(blueprint));
    g_autoptr(cw_files) request = given ? given : files_new();
    files_take(request, STUDIO_MESSAGE, jsonfile_format(root, 0));
    const cw_files *files =
        pool_adopt(test_memory(), studio_answer(studio, request), (GDestroyNotify)cw_files_free);
    const cw_buffer *text = cw_files_find(files, STUDIO_MESSAGE);
    return (Answer){pool_adopt(test_memory(), jsonfile_parse(text->data, text->size, "answer", NULL),
                               (GDestroyNotify)json_decref),
                    files};
}

Answer requests_ask(const char *message, const char *blueprint, cw_files *given) {
    Answer answer = requests_try(message, blueprint, given);
    if (json_object_get(answer.message, "error"))
        fail_msg("%s: %s", message, requests_text(answer.message, "error"));
    return answer;
}

static json_t *item_of(json_t *list, const char *step) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (g_str_equal(message_text(json_array_get(list, i), "id"), step))
            return json_array_get(list, i);
    return g_ascii_isdigit(*step) ? json_array_get(list, g_ascii_strtoull(step, NULL, 10)) : NULL;
}

json_t *requests_find(json_t *root, const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    for (char **step = steps; *step; step++)
        root = json_is_array(root) ? item_of(root, *step) : json_object_get(root, *step);
    return root;
}

const char *requests_text(json_t *root, const char *path) {
    const char *text = json_string_value(requests_find(root, path));
    return text ? text : "";
}
