#include "cli/system.h"

#include <glib.h>
#include <signal.h>
#include <stdio.h>

static volatile sig_atomic_t interrupted;

static void note_interruption(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

void cli_catch_interruption(void) {
    struct sigaction action = {.sa_handler = note_interruption, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool cli_interrupted(void) {
    return interrupted;
}

const char *cli_downloads_folder(void) {
    const char *downloads = g_get_user_special_dir(G_USER_DIRECTORY_DOWNLOAD);
    return downloads ? downloads : g_get_user_cache_dir();
}

void cli_open_in_browser(const char *path) {
    char *words[] = {"xdg-open", (char *)path, NULL};
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL;
    if (!g_spawn_async(NULL, words, NULL, flags, NULL, NULL, NULL, NULL))
        fputs("xdg-open is not installed, so open the page in a browser yourself.\n", stderr);
}

/* Beside the program in the build folder, or where `make install` puts it. */
char **cli_studio_paths(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/");
    char *paths[] = {g_canonicalize_filename("studio.html", folder),
                     g_canonicalize_filename("../share/cartwright/studio.html", folder), NULL};
    return g_memdup2(paths, sizeof paths);
}
