#include "run/game.h"

#include "base/error.h"
#include "base/file.h"
#include "emu/machine.h"

#include <string.h>

enum { TITLE_START = 0x134, TITLE_LENGTH = 15 };

bool game_is_project(const char *path) {
    const char *ending = strrchr(path, '.');
    return g_file_test(path, G_FILE_TEST_IS_DIR) || (ending && g_ascii_strcasecmp(ending, ".gbsproj") == 0);
}

static bool build_project(Pool *memory, const char *path, LoadedGame *game, cw_error *error) {
    game->project = cw_project_open(path, error);
    if (!game->project)
        return false;
    pool_adopt(memory, game->project, (GDestroyNotify)cw_project_free);
    game->built = cw_build(game->project, error);
    if (!game->built)
        return false;
    pool_adopt(memory, game->built, (GDestroyNotify)cw_rom_free);
    game->rom = *cw_rom_bytes(game->built);
    return true;
}

static bool read_rom(Pool *memory, const char *path, LoadedGame *game, cw_error *error) {
    if (!file_read(path, EMU_LARGEST_ROM, &game->rom, error))
        return false;
    pool_adopt(memory, game->rom.data, g_free);
    return true;
}

static const char *find_title(Pool *memory, const LoadedGame *game, const char *path) {
    if (game->info && *cw_game_info_title(game->info))
        return cw_game_info_title(game->info);
    const char *header = (const char *)&game->rom.data[TITLE_START];
    size_t length = 0;
    while (length < TITLE_LENGTH && g_ascii_isprint(header[length]))
        length++;
    char *title = g_strstrip(pool_strndup(memory, header, length));
    return *title ? title : pool_adopt(memory, g_filename_display_basename(path), g_free);
}

static const LoadedGame *power_on(Pool *memory, LoadedGame *game, const char *path, cw_model model,
                                  cw_error *error) {
    game->emu = cw_emu_new(game->rom.data, game->rom.size, model, error);
    if (!game->emu) {
        error_format_prefix(error, "%s", path);
        return NULL;
    }
    pool_adopt(memory, game->emu, (GDestroyNotify)cw_emu_free);
    game->info = cw_game_info_read(game->rom.data, game->rom.size, NULL);
    pool_adopt(memory, game->info, (GDestroyNotify)cw_game_info_free);
    game->title = find_title(memory, game, path);
    return game;
}

const LoadedGame *game_load(Pool *memory, const char *path, cw_model model, cw_error *error) {
    LoadedGame *game = pool_one(memory, LoadedGame);
    bool loaded = (game_is_project(path) ? build_project : read_rom)(memory, path, game, error);
    return loaded ? power_on(memory, game, path, model, error) : NULL;
}

const LoadedGame *game_from_rom(Pool *memory, cw_buffer rom, cw_error *error) {
    LoadedGame *game = pool_one(memory, LoadedGame);
    game->rom = rom;
    return power_on(memory, game, "ROM", CW_MODEL_AUTO, error);
}
