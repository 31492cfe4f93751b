#include "support/studio.h"

#include "base/error.h"
#include "base/file.h"
#include "gbs/model/values.h"
#include "support/paths.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

enum {
    CURSOR_TILE = 0xCB,
    MAP_WIDTH = 32,
    ATTRIBUTES = 0x2000,
    SECOND_BANK = 8,
    TILE = 8,
    SYMBOL_LENGTH = 27
};

const char *studio_variable(StudioVersion version) {
    return version == STUDIO_1 ? "CARTWRIGHT_GB_STUDIO_1" : "CARTWRIGHT_GB_STUDIO_4";
}

const char *studio_command(StudioVersion version) {
    const char *command = g_getenv(studio_variable(version));
    return command && *command ? command : NULL;
}

/* One for each version, so that later builds reuse the compiled engine. GB Studio's tools allow no space in
 * it. */
static const char *work_folder(StudioVersion version) {
    static const char *folders[2];
    if (!folders[version])
        folders[version] = test_plain_folder();
    return folders[version];
}

const char *studio_build(StudioVersion version, const char *project_path, cw_error *error) {
    const char *rom = test_join(work_folder(version), "game.gb");
    g_autofree char *absolute = g_canonicalize_filename(project_path, NULL);
    const char *argv[] = {studio_command(version), "make:rom", absolute, rom, NULL};
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", work_folder(version), true);
    g_autofree char *out = NULL, *err = NULL;
    g_autoptr(GError) problem = NULL;
    int status = 0;
    remove(rom);
    if (g_spawn_sync(NULL, (char **)argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status,
                     &problem) &&
        status == 0 && g_file_test(rom, G_FILE_TEST_EXISTS))
        return rom;
    error_format(error, "GB Studio built no ROM: %s", problem ? problem->message : err);
    return NULL;
}

static char *read_whole(Pool *memory, const char *path, size_t *size, cw_error *error) {
    char *contents = NULL;
    if (!g_file_get_contents(path, &contents, size, NULL))
        error_format(error, "%s cannot be read", path);
    return pool_adopt(memory, contents, g_free);
}

/* Adds the name and contents of a file, or of each file under a folder. */
static void add_to_checksum(GChecksum *sum, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL), *contents = NULL;
    size_t size = 0;
    g_checksum_update(sum, (const guchar *)name, (gssize)strlen(name) + 1);
    if (g_file_get_contents(path, &contents, &size, NULL))
        g_checksum_update(sum, (const guchar *)contents, (gssize)size);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            add_to_checksum(sum, path, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}

/* Where a build is kept: a folder that is named after all that GB Studio reads. */
static const char *kept_folder(StudioVersion version, const char *project_path) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *folder = g_path_get_dirname(project_path), *file = g_path_get_basename(project_path);
    const char *const parts[] = {file, "assets", "project", "plugins"};
    g_checksum_update(sum, (const guchar *)studio_command(version), -1);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        add_to_checksum(sum, folder, parts[i]);
    const char *cache = g_getenv("CARTWRIGHT_GB_STUDIO_CACHE");
    return test_join(cache && *cache ? cache : work_folder(version), g_checksum_get_string(sum));
}

/* Version 4's game.sym leaves out the banks past the sixteenth. */
static const char *symbol_file(StudioVersion version) {
    return version == STUDIO_1 ? "game.sym" : "game.noi";
}

/* Returns a folder with the ROM and its symbols. The ROM is written last, so it marks a whole build. */
static const char *build_once(Pool *memory, StudioVersion version, const char *project_path,
                              cw_error *error) {
    const char *const products[] = {"_gbsbuild/include/data/game_globals.i",
                                    test_join("_gbsbuild/build/rom", symbol_file(version)), "game.gb"};
    const char *kept = kept_folder(version, project_path);
    if (g_file_test(test_join(kept, "game.gb"), G_FILE_TEST_EXISTS))
        return kept;
    if (!studio_build(version, project_path, error))
        return NULL;
    for (size_t i = version == STUDIO_4 ? 0 : 1; i < G_N_ELEMENTS(products); i++) {
        size_t size = 0;
        const char *path = test_join(work_folder(version), products[i]);
        const char *contents = read_whole(memory, path, &size, error);
        if (!contents || !file_write(test_join(kept, strrchr(path, '/') + 1), contents, size, error))
            return NULL;
    }
    return kept;
}

/* A scene that has no symbol gets one from its name when it is migrated. */
static char *symbol_of(const GbsScene *scene) {
    const char *own = gbs_value_string(json_object_get(scene->source, "symbol"), NULL);
    GString *symbol = g_string_new(own ? "_" : "_scene_");
    for (const char *letter = own ? own : scene->name; *letter && (own || symbol->len <= SYMBOL_LENGTH);
         letter++) {
        if (own || g_ascii_isalnum(*letter))
            g_string_append_c(symbol, g_ascii_tolower(*letter));
        else if (symbol->str[symbol->len - 1] != '_')
            g_string_append_c(symbol, '_');
    }
    return g_string_free(symbol, false);
}

static const uint32_t *find_scene_addresses(Pool *memory, const StudioGame *game) {
    uint32_t *addresses = pool_array(memory, uint32_t, (size_t)game->project->scene_count);
    for (int i = 0; i < game->project->scene_count; i++) {
        g_autofree char *name = symbol_of(game->project->scenes[i]);
        const Symbol *symbol = symbols_find(game->symbols, name);
        addresses[i] = symbol ? symbol->address : UINT32_MAX;
    }
    return addresses;
}

StudioGame *studio_start(Pool *memory, StudioVersion version, const char *project_path, cw_model model,
                         cw_error *error) {
    GbsProject *project = cw_project_open(project_path, error);
    if (!project)
        return NULL;
    StudioGame *game = pool_one(memory, StudioGame);
    *game =
        (StudioGame){version, pool_adopt(memory, project, (GDestroyNotify)cw_project_free), .globals = ""};
    const char *built = build_once(memory, version, project->path, error);
    size_t size = 0;
    const char *symbols =
        built ? read_whole(memory, test_join(built, symbol_file(version)), &size, error) : NULL;
    game->symbols = symbols ? symbols_parse(memory, symbols, size, symbol_file(version), error) : NULL;
    if (game->symbols && version == STUDIO_4)
        game->globals = read_whole(memory, test_join(built, "game_globals.i"), NULL, error);
    const char *rom =
        game->symbols && game->globals ? read_whole(memory, test_join(built, "game.gb"), &size, error) : NULL;
    game->emu = rom ? cw_emu_new(rom, size, model, error) : NULL;
    if (!game->emu)
        return NULL;
    pool_adopt(memory, game->emu, (GDestroyNotify)cw_emu_free);
    game->rom = (const uint8_t *)rom, game->rom_size = size;
    game->scene_addresses = find_scene_addresses(memory, game);
    return game;
}

/* ---- Looking at memory ---- */

static uint16_t address_of(const StudioGame *game, const char *name) {
    const Symbol *symbol = symbols_find(game->symbols, name);
    if (!symbol)
        g_error("GB Studio's symbol file has no %s, so it is another version", name);
    return (uint16_t)symbol->address;
}

static unsigned peek(const StudioGame *game, const char *name, int offset) {
    return cw_emu_read(game->emu, (uint16_t)(address_of(game, name) + offset));
}

static unsigned peek_word(const StudioGame *game, const char *name, int offset) {
    return peek(game, name, offset) | peek(game, name, offset + 1) << 8;
}

int studio_scene(const StudioGame *game) {
    if (game->version == STUDIO_1)
        return (int)peek_word(game, "_scene_index", 0);
    uint32_t address = peek(game, "_current_scene", 0) << 16 | peek_word(game, "_current_scene", 1);
    for (int i = 0; i < game->project->scene_count; i++)
        if (game->scene_addresses[i] == address)
            return i;
    return -1;
}

static StudioBody old_body(const StudioGame *game, int index) {
    enum {
        SIZE = 23,
        X = 1,
        Y = 2,
        STEP_X = 3,
        STEP_Y = 4,
        FRAME = 6,
        SHOWN = 9,
        COLLIDES = 15,
        LAST_ROW = 254
    };
    int at = index * SIZE, x = (int)peek(game, "_actors", at + X), y = (int)peek(game, "_actors", at + Y);
    y = y == LAST_ROW || y == 0 ? GBS_MAX_SIDE * TILE : y; /* a byte cannot hold that row */
    int8_t step_x = (int8_t)peek(game, "_actors", at + STEP_X),
           step_y = (int8_t)peek(game, "_actors", at + STEP_Y);
    return (StudioBody){x / TILE - 1,
                        y / TILE - 1,
                        (x | y) % TILE == 0,
                        peek(game, "_actors", at + SHOWN),
                        peek(game, "_actors", at + COLLIDES),
                        step_x       ? (step_x < 0 ? GBS_LEFT : GBS_RIGHT)
                        : step_y < 0 ? GBS_UP
                                     : GBS_DOWN,
                        (int)peek(game, "_actors", at + FRAME)};
}

StudioBody studio_body(const StudioGame *game, int index) {
    enum {
        SIZE = 52,
        X = 1,
        Y = 3,
        FACING = 5,
        FRAME = 11,
        FIRST_FRAME = 12,
        ACTIVE = 0x01,
        COLLIDES = 0x20,
        UNITS = 128
    };
    static const GbsDirection directions[] = {GBS_DOWN, GBS_RIGHT, GBS_UP, GBS_LEFT};
    if (game->version == STUDIO_1)
        return old_body(game, index);
    int at = index * SIZE, x = (int)peek_word(game, "_actors", at + X),
        y = (int)peek_word(game, "_actors", at + Y);
    unsigned flags = peek(game, "_actors", at);
    return (StudioBody){x / UNITS,
                        y / UNITS,
                        (x | y) % UNITS == 0,
                        flags & ACTIVE,
                        flags & COLLIDES,
                        directions[peek(game, "_actors", at + FACING) % GBS_DIRECTION_COUNT],
                        (int)peek(game, "_actors", at + FRAME) -
                            (int)peek(game, "_actors", at + FIRST_FRAME)};
}

int studio_global(const StudioGame *game, const char *id) {
    g_autofree char *usual = g_strconcat("var_variable_", id, NULL);
    const char *symbol = usual;
    for (int i = 0; i < game->project->variable_count; i++)
        if (strcmp(game->project->variables[i]->id, id) == 0)
            symbol = gbs_value_string(json_object_get(game->project->variables[i]->source, "symbol"), usual);
    g_autofree char *pattern = g_strdup_printf("^%s = (\\d+)", symbol);
    g_autoptr(GRegex) line = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(line, game->globals, 0, &match))
        return 0;
    g_autofree char *slot = g_match_info_fetch(match, 1);
    return (int16_t)peek_word(game, "_script_memory", 2 * (int)g_ascii_strtoll(slot, NULL, 10));
}

bool studio_has_box(const StudioGame *game) {
    return peek(game, "_win_pos_y", 0) < CW_SCREEN_HEIGHT ||
           peek(game, "_win_dest_pos_y", 0) < CW_SCREEN_HEIGHT;
}

/* In a migrated project a button's script does not hold the game still, but it may yet open a box. */
static bool runs_button_script(const StudioGame *game) {
    enum { SLOTS = 8, SIZE = 5, ENDED = 0x8000 };
    for (int slot = 0; game->version == STUDIO_4 && slot < SLOTS; slot++) {
        unsigned thread = peek_word(game, "_input_events", slot * SIZE);
        if (thread && !(thread & ENDED))
            return true;
    }
    return false;
}

bool studio_is_busy(const StudioGame *game) {
    return peek(game, game->version == STUDIO_1 ? "_script_ptr_bank" : "_vm_lock_state", 0) ||
           peek(game, "_fade_running", 0) || studio_has_box(game) || runs_button_script(game);
}

bool studio_awaits_direction(const StudioGame *game) {
    enum { BANK_SIZE = 0x4000, INPUT_WAIT = 0x52 };
    if (game->version == STUDIO_1)
        return !peek(game, "_script_action_complete", 0) && peek(game, "_await_input", 0) & GBS_BUTTON_LEFT &&
               peek_word(game, "_last_fn", 0) == address_of(game, "_Script_AwaitInput_b");
    if (!peek(game, "_vm_lock_state", 0))
        return false;
    /* A thread's record begins with the address and bank of its next instruction. */
    uint16_t thread = (uint16_t)peek_word(game, "_executing_ctx", 0);
    size_t address = cw_emu_read(game->emu, thread) | cw_emu_read(game->emu, thread + 1) << 8,
           next = (size_t)cw_emu_read(game->emu, thread + 2) * BANK_SIZE + address % BANK_SIZE;
    return next + 1 < game->rom_size && game->rom[next] == INPUT_WAIT &&
           game->rom[next + 1] & GBS_BUTTON_LEFT;
}

bool studio_box_is_ready(const StudioGame *game) {
    return studio_has_box(game) && peek(game, "_win_pos_y", 0) == peek(game, "_win_dest_pos_y", 0) &&
           peek(game, "_text_drawn", 0);
}

bool studio_has_menu(const StudioGame *game) {
    if (game->version == STUDIO_1)
        return peek(game, "_menu_enabled", 0);
    cw_emu_view view;
    cw_emu_get_view(game->emu, &view);
    const uint8_t *first = &view.window[MAP_WIDTH + 1];
    /* In colour, the second bank has a letter of the same number. */
    return *first == CURSOR_TILE && !(cw_emu_is_colour(game->emu) && first[ATTRIBUTES] & SECOND_BANK);
}

bool studio_is_faded_out(const StudioGame *game) {
    return game->version == STUDIO_4 && peek(game, "_fade_timer", 0);
}

int studio_song_row(const StudioGame *game) {
    return peek(game, "gbt_playing", 0) ? (int)peek(game, "gbt_current_step", 0) : -1;
}
