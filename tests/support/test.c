#include "support/test.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

void test_stop(const char *what, const char *why, const char *file, int line) {
    print_error("%s: %s\n", what, why);
    _fail(file, line);
    abort();
}

void test_check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part))
        test_stop(pool_printf(test_memory(), "\"%s\" is not in", part), text ? text : "NULL", file, line);
}

void test_need_shared(void) {
    if (test_shared_path(""))
        return;
    if (g_getenv("CI"))
        test_stop("../shared", "CI needs this folder, or CARTWRIGHT_SHARED", __FILE__, __LINE__);
    skip();
}

const char *test_write(const char *folder, const char *name, const char *text) {
    const char *path = test_join(folder, name);
    cw_error error;
    assert_ok(file_write(path, text, strlen(text), &error), error);
    return path;
}

const cw_buffer *test_read(const char *path) {
    cw_buffer *contents = pool_one(test_memory(), cw_buffer);
    cw_error error;
    assert_ok(file_read(path, 1024 * MEBIBYTE, contents, &error), error);
    pool_adopt(test_memory(), contents->data, g_free);
    return contents;
}

const char *test_read_text(const char *path) {
    return (const char *)test_read(path)->data;
}

TestResult test_spawn(const char *const *argv) {
    char *out = NULL, *err = NULL;
    int status = 0;
    GError *failure = NULL;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status,
                      &failure))
        test_stop(argv[0], failure->message, __FILE__, __LINE__);
    TestResult result = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         pool_adopt(test_memory(), out, g_free), pool_adopt(test_memory(), err, g_free)};
    /* A sanitizer exits with 1, which a test could take for "the game has faults". */
    if (strstr(err, "Sanitizer") || strstr(err, "runtime error:"))
        test_stop(argv[0], err, __FILE__, __LINE__);
    return result;
}
