#include "support/playtests.h"

#include <stdlib.h>

static json_t *keep(json_t *value) {
    return value ? pool_adopt(test_memory(), value, (GDestroyNotify)json_delete) : NULL;
}

PlaytestResult playtests_run(const char *game, const char *folder, const char *options) {
    folder = folder ? folder : test_join(test_folder(), "report");
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) extra = g_strsplit(options, " ", -1);
    g_strv_builder_add_many(words, test_program(), "playtest", game, "-o", folder, NULL);
    g_strv_builder_addv(words, (const char **)extra);
    g_auto(GStrv) command = g_strv_builder_end(words);
    TestResult run = test_spawn((const char *const *)command);
    return (PlaytestResult){run, folder,
                            keep(jsonfile_read(test_join(folder, "report.json"), 64 * MEBIBYTE, NULL))};
}

json_t *playtests_replay(const PlaytestResult *result, const char *inputs) {
    TestResult run = test_run("run", test_join(result->folder, "game.gb"), "--inputs",
                              test_join(result->folder, inputs), "--state", "-");
    return keep(json_loads(run.out, 0, NULL));
}

json_t *playtests_at(json_t *value, const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++)
        value = json_is_array(value) ? json_array_get(value, strtoul(*part, NULL, 10))
                                     : json_object_get(value, *part);
    return value;
}

const char *playtests_text(json_t *value, const char *path) {
    const char *text = json_string_value(playtests_at(value, path));
    return text ? text : "(none)";
}
