/* An input is a list of the studio's requests, about one small game. An item with an "action" is an edit, and
 * "files" has texts by path. Each must be answered, and the last game that is shown must open again. */
#include "mutate_json.h"
#include "studio/request.h"

enum { MOST_REQUESTS = 4 };

static const char FIRST[] =
    "{\"rooms\": [\"home\", \"lane\", \"shed\", \"lair\"], \"goal\": \"lair\","
    " \"links\": [{\"id\": \"a\", \"from\": \"home\", \"to\": \"lane\"},"
    "             {\"id\": \"b\", \"from\": \"lane\", \"to\": \"shed\"},"
    "             {\"id\": \"c\", \"from\": \"home\", \"to\": \"lair\", \"needs\": \"lamp\"}],"
    " \"keys\": [{\"id\": \"lamp\", \"in\": \"shed\"}], \"challenges\": [{\"key\": \"lamp\", \"kind\": "
    "\"chest\"}]}";

static Studio *studio;

static void free_studio(void) {
    studio_free(studio);
}

/* `version` has a blueprint and its pending edits, and follows the answers as the page does. Returns whether
 * the request was granted. */
static bool ask(const json_t *item, json_t *version) {
    g_autoptr(json_t) message = json_object_get(item, "action")
                                    ? json_pack("{ss sO}", "ask", "make", "edit", item)
                                    : json_deep_copy(item);
    json_object_update(message, version);
    g_autoptr(cw_files) given = files_new();
    const char *path = NULL;
    json_t *text = NULL;
    json_object_foreach(json_object_get(item, "files"), path, text) {
        if (json_is_string(text))
            files_add(given, path, json_string_value(text), json_string_length(text));
    }
    files_take(given, STUDIO_MESSAGE, jsonfile_format(message, JSON_COMPACT));
    g_autoptr(cw_files) files = studio_answer(studio, given);
    const cw_buffer *written = cw_files_find(files, STUDIO_MESSAGE);
    g_autoptr(json_t) answer = jsonfile_parse(written->data, written->size, "the answer", NULL);
    g_assert(json_is_object(answer));
    bool is_granted = !json_object_get(answer, "error");
    if (is_granted && g_str_equal(message_text(message, "ask"), "make")) {
        g_assert(json_is_object(json_object_get(answer, "game")));
        json_object_update_existing(version, answer);
    }
    return is_granted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static json_t *first;
    g_autoptr(json_t) make = json_pack("{ss}", "ask", "make");
    if (!studio) {
        studio = studio_new();
        atexit(free_studio);
        first = json_pack("{ss s[]}", "blueprint", FIRST, "pending");
        g_assert(ask(make, first));
    }
    g_autoptr(json_t) list = jsonfile_parse(data, size, "fuzz", NULL);
    g_autoptr(json_t) version = json_deep_copy(first);
    for (size_t i = 0; i < MIN(json_array_size(list), MOST_REQUESTS); i++)
        if (json_is_object(json_array_get(list, i)))
            ask(json_array_get(list, i), version);
    g_assert(json_equal(version, first) || ask(make, version));
    return 0;
}
