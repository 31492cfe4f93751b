#include "base/system.h"

#include "base/error.h"
#include "base/json.h"
#include "port/host.h"

int cores_available(void) {
    return 1;
}

bool folders_exchange(const char *one, const char *other) {
    (void)one, (void)other;
    return false;
}

/* With one thread there is one at a time, and the host keeps it. */
struct Subprocess {
    char unused;
};

Subprocess *subprocess_start(char **words, const char *folder, const char *output_path, const char *log_path,
                             cw_error *error) {
    json_t *list = json_array();
    for (char **word = words; *word; word++)
        json_array_append_new(list, json_string(*word));
    g_autoptr(json_t) order =
        json_pack("{so ss ss ss}", "words", list, "folder", folder, "output", output_path, "log", log_path);
    g_auto(cw_buffer) text = jsonfile_format(order, JSON_COMPACT);
    if (host_request("start", text.data, text.size))
        return g_new(Subprocess, 1);
    error_format(error, "%s cannot be started", words[0]);
    return NULL;
}

bool subprocess_write(Subprocess *process, const uint8_t *bytes, size_t size) {
    (void)process;
    return host_request("write", bytes, size);
}

bool subprocess_finish(Subprocess *process) {
    g_free(process);
    return host_request_text("finish", "");
}
