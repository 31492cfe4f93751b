/* Imports every project in the shared corpus (or those named), and proves games made from each pack alone. */
#include "base/files.h"
#include "cartwright/generate.h"
#include "cartwright/import.h"
#include "support/game_audit.h"
#include "support/paths.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEEDS = 20 };

typedef struct {
    int games, proved, rooms, drawn;
    double import_seconds, generate_seconds;
} Tally;

static void find_projects(const char *folder, GPtrArray *paths) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_str_has_suffix(name, ".gbsproj"))
            g_ptr_array_add(paths, (void *)test_join(folder, name));
        else
            find_projects(test_join(folder, name), paths);
}

static int by_name(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void play_seed(const cw_generator *generator, int seed, Tally *tally) {
    cw_error error;
    double start = test_cpu_seconds();
    g_autoptr(cw_game) game = cw_generate(generator, (uint64_t)seed, &error);
    tally->generate_seconds += test_cpu_seconds() - start;
    tally->games++;
    if (game && cw_game_prove(game) == CW_VERDICT_PROVED && audit_win(game, &error))
        tally->proved++;
    else
        printf("  seed %d: %s\n", seed,
               !game || game->proof->verdict == PROOF_PROVED ? error.message : game->proof->summary);
    for (int room = 0; game && room < game->blueprint->room_count; room++, tally->rooms++)
        tally->drawn += game->scenes[room].drawn != NULL;
}

static bool try_project(const char *path, const char *size, int seeds, Tally *tally, cw_error *error) {
    const char *pack = test_join(test_folder(), "pack");
    double start = test_cpu_seconds();
    g_autoptr(GbsProject) project = cw_project_open(path, error);
    g_autoptr(cw_files) files = project ? cw_import(project, 0, error) : NULL;
    tally->import_seconds = test_cpu_seconds() - start;
    cw_settings *settings = cw_settings_new();
    bool ready = files && cw_files_write(files, pack, false, error) &&
                 cw_settings_set(settings, "pack", pack, error) &&
                 cw_settings_set(settings, "packs-only", "true", error) &&
                 cw_settings_set(settings, "size", size, error);
    cw_generator *generator = ready ? cw_generator_new(settings, error) : NULL;
    for (int seed = 1; generator && seed <= seeds; seed++)
        play_seed(generator, seed, tally);
    cw_generator_free(generator);
    cw_settings_free(settings);
    return generator != NULL;
}

/* Arguments: [SIZE [SEEDS [PROJECT]...]] */
int main(int argc, char **argv) {
    const char *size = argc > 1 ? argv[1] : "small";
    int seeds = argc > 2 ? (int)strtol(argv[2], NULL, 10) : SEEDS, games = 0, proved = 0;
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (int i = 3; i < argc; i++)
        g_ptr_array_add(paths, argv[i]);
    if (paths->len == 0 && test_shared_path("corpus"))
        find_projects(test_shared_path("corpus"), paths);
    g_ptr_array_sort(paths, by_name);
    printf("%-44s %9s %12s %12s %7s\n", "project", "import", "generate", "drawn rooms", "proved");
    for (guint i = 0; i < paths->len; i++) {
        Tally tally = {0};
        cw_error error;
        const char *path = paths->pdata[i];
        if (!try_project(path, size, seeds, &tally, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
        printf("%-44s %7.2f s %9.0f ms %11d%% %4d/%d\n", path + MAX((int)strlen(path) - 44, 0),
               tally.import_seconds, 1000 * tally.generate_seconds / MAX(tally.games, 1),
               100 * tally.drawn / MAX(tally.rooms, 1), tally.proved, tally.games);
        fflush(stdout);
        games += tally.games;
        proved += tally.proved;
    }
    printf("%u projects imported; %d of %d %s games proved\n", paths->len, proved, games, size);
    return proved < games;
}
