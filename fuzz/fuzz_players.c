/* The input is a players.json. */
#include "players/section.h"
#include "support/paths.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *folder;
    folder = folder ? folder : test_folder();
    g_autofree char *path = g_build_filename(folder, PLAYERS_FILE, NULL);
    g_assert(g_file_set_contents_full(path, (const char *)data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                      NULL));
    cw_files_free(cw_players_compare(&folder, 1, NULL));
    return 0;
}
