#include "support/paths.h"

#include "base/file.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

static Pool *lasting;

static void clean_up(void) {
    pool_free(lasting);
}

Pool *test_memory(void) {
    if (!lasting) {
        lasting = pool_new();
        atexit(clean_up);
    }
    return lasting;
}

const char *test_join(const char *folder, const char *name) {
    return pool_adopt(test_memory(), g_build_filename(folder, name, NULL), g_free);
}

const char *test_program(void) {
    return PROGRAM_PATH;
}

const char *test_source_path(const char *relative) {
    return test_join(SOURCE_FOLDER, relative);
}

const char *test_shared_path(const char *relative) {
    const char *folder = g_getenv("CARTWRIGHT_SHARED");
    if (!folder)
        folder = SOURCE_FOLDER "/../shared";
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ? test_join(folder, relative) : NULL;
}

static void remove_folder(void *path) {
    file_remove_tree(path);
    g_free(path);
}

static const char *new_folder(const char *pattern) {
    char *path = g_mkdtemp(g_build_filename(g_get_tmp_dir(), pattern, NULL));
    g_assert(path);
    return pool_adopt(test_memory(), path, remove_folder);
}

const char *test_folder(void) {
    return new_folder("cartwright tést XXXXXX");
}

const char *test_plain_folder(void) {
    return new_folder("cartwright-XXXXXX");
}

double test_cpu_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

double test_children_cpu_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}
