#include "base/output/inputs.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

/* Far more than any reader takes. It only keeps a slip such as `--pack /` from walking the whole disk. */
enum { MOST_ENTRIES = 200000 };

/* The folders that GB Studio reads beside a .gbsproj. */
static const char *const PROJECT_FOLDERS[] = {"assets", "project", "plugins", NULL};

/* Each table is a set of identities. */
struct InputSet {
    GHashTable *named;  /* What was given by name, and all the parts of projects. */
    GHashTable *within; /* What lies in the other folders. */
};

static GHashTable *identity_set_new(Pool *memory) {
    return pool_adopt(memory, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      (GDestroyNotify)g_hash_table_unref);
}

InputSet *input_set_new(Pool *memory) {
    InputSet *inputs = pool_one(memory, InputSet);
    *inputs = (InputSet){identity_set_new(memory), identity_set_new(memory)};
    return inputs;
}

static char *identity_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0
               ? g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
               : NULL;
}

/* False for what is missing or in the set already, which ends any loop of links. */
static bool add_one(GHashTable *set, const char *path) {
    char *identity = identity_of(path);
    return identity && g_hash_table_add(set, identity);
}

static void add_tree(GHashTable *set, const char *path) {
    if (g_hash_table_size(set) >= MOST_ENTRIES || !add_one(set, path))
        return;
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        if (strcmp(name, ".git") != 0)
            add_tree(set, entry);
    }
}

static bool is_project_file(const char *name) {
    const char *ending = strrchr(name, '.');
    return ending && !g_ascii_strcasecmp(ending, ".gbsproj");
}

static bool holds_project(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (is_project_file(name))
            return true;
    return false;
}

static void add_project(GHashTable *set, const char *folder) {
    add_one(set, folder);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *entry = g_build_filename(folder, name, NULL), *lower = g_ascii_strdown(name, -1);
        if (is_project_file(name) || g_strv_contains(PROJECT_FOLDERS, lower))
            add_tree(set, entry);
    }
}

void input_set_add(InputSet *inputs, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return;
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *pack = g_build_filename(path, "pack.json", NULL);
    bool is_project = is_folder ? holds_project(path) : is_project_file(path);
    if (is_project)
        add_project(inputs->named, folder);
    if (is_folder && (!is_project || g_file_test(pack, G_FILE_TEST_EXISTS)))
        add_tree(inputs->within, path);
    add_one(inputs->named, path);
}

bool input_set_has_file(const InputSet *inputs, const char *path, bool is_own_output) {
    g_autofree char *identity = inputs ? identity_of(path) : NULL;
    return identity && (g_hash_table_contains(inputs->named, identity) ||
                        (!is_own_output && g_hash_table_contains(inputs->within, identity)));
}

bool input_set_has_folder(const InputSet *inputs, const char *path) {
    return input_set_has_file(inputs, path, true);
}
