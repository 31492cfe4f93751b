#include "generate/output/output.h"

#include "base/files.h"
#include "base/pngfile.h"
#include "cartwright/play.h"
#include "gbs/write/write.h"
#include "generate/scenes/recolour.h"

static bool add_pictures(const Game *game, cw_files *files, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Image map = output_map(memory, game), cover;
    files_take(files, "map.png", pngfile_from_image(&map));
    bool is_recoloured = game->library->style.scenery.count > 0;
    if (!title_cover(memory, game->cast->premise, game->blueprint->seed, is_recoloured, &cover, error))
        return false;
    recolour_image(&cover, game->library);
    files_take(files, "cover.png", pngfile_from_image(&cover));
    return true;
}

static void add_notes(const Game *game, cw_files *files) {
    files_take(files, "game.json", cw_game_metrics(game));
    files_take(files, "blueprint.json", cw_blueprint_format(game->blueprint));
    files_take(files, "dialogue.json", jsonfile_format(story_lines(game->cast->tale), JSON_INDENT(2)));
    files_take(files, "spoiler.md", output_spoiler(game));
    if (cw_game_solution(game))
        files_take(files, "solution.inputs", cw_inputs_format(cw_game_solution(game)));
}

cw_files *cw_game_files(const cw_game *game, unsigned parts, cw_error *error) {
    g_autoptr(cw_files) files = files_new();
    const cw_buffer *rom = cw_rom_bytes(game->rom);
    if (parts & CW_GAME_PROJECT)
        gbs_write(game->project, files, "game.gbsproj");
    if (parts & CW_GAME_ROM) {
        files_add(files, "game.gb", rom->data, rom->size);
        files_add(files, "game.sym", cw_rom_symbols(game->rom), strlen(cw_rom_symbols(game->rom)));
    }
    if (parts & CW_GAME_PAGE) {
        cw_buffer page = {0};
        if (!cw_play_page(rom->data, rom->size, game->cast->premise->title, &page, error))
            return NULL;
        files_take(files, "game.html", page);
    }
    if (parts & CW_GAME_NOTES)
        add_notes(game, files);
    if ((parts & CW_GAME_PICTURES) && !add_pictures(game, files, error))
        return NULL;
    return g_steal_pointer(&files);
}
