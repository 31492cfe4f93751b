/* The steps of a build, and the public API around them. */
#include "base/error.h"
#include "compile/compiler.h"
#include "engine/world/descriptor.h"
#include "engine/world/host.h"

#include <string.h>

enum { MAX_SCENES = WORLD_BANK_SIZE / sizeof(WorldSceneLabel), WALKING_SHEET_FRAMES = 6 };

G_GNUC_PRINTF(2, 0)
static char *placed_message(const GbsPlace *place, const char *format, va_list arguments) {
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *where = place ? gbs_place_describe(place) : NULL;
    return where ? g_strconcat(where, ": ", message, NULL) : g_steal_pointer(&message);
}

void compiler_refuse(Compiler *compiler, const GbsPlace *place, const char *format, ...) {
    if (compiler->has_failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = placed_message(place, format, arguments);
    va_end(arguments);
    error_format(compiler->error, "%s", message);
    if (*compiler->project->path)
        error_format_prefix(compiler->error, "%s", compiler->project->path);
    compiler->has_failed = true;
}

void compiler_warn(Compiler *compiler, const GbsPlace *place, const char *format, ...) {
    CompiledGame *game = compiler->game;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = placed_message(place, format, arguments);
    va_end(arguments);
    *pool_append(game->memory, game->warnings, game->warning_count) = pool_strdup(game->memory, message);
}

const GbsAsset *compiler_usable(Compiler *compiler, const GbsPlace *place, const GbsAsset *asset) {
    if (!asset || asset->state == GBS_FILE_MISSING)
        return NULL;
    if (asset->state != GBS_FILE_OK) {
        compiler_refuse(compiler, place, "%s %s", asset->path, asset->problem);
        return NULL;
    }
    if (asset->kind == GBS_SPRITE && (gbs_frame_count(asset) < 1 || gbs_frame_count(asset) > UINT8_MAX)) {
        compiler_refuse(compiler, place, "%s is %d pixels wide; a sprite sheet has 1 to %d frames of 16",
                        asset->path, asset->picture->width, UINT8_MAX);
        return NULL;
    }
    return asset;
}

static void consider_sheet(const GbsAsset **best, const GbsAsset *sheet) {
    if (sheet && gbs_frame_count(sheet) == WALKING_SHEET_FRAMES &&
        (!*best || strcmp(sheet->name, (*best)->name) < 0))
        *best = sheet;
}

static bool consider_event_sheet(const GbsPlace *place, void *best) {
    const GbsEvent *event = place->event;
    if (event->command == GBS_PLAYER_SET_SPRITE || event->command == GBS_TEXT) {
        const char *id = gbs_string(event, event->command == GBS_TEXT ? "avatarId" : "spriteSheetId");
        consider_sheet(best, gbs_find_asset(event->project, GBS_SPRITE, id));
    }
    return true;
}

static void choose_player_sheet(Compiler *compiler) {
    const GbsProject *project = compiler->project;
    const GbsAsset *sheet = compiler_usable(
        compiler, NULL, gbs_find_asset(project, GBS_SPRITE, project->settings.player_sprite_id));
    if (!sheet) {
        for (int i = 0; i < project->scene_count; i++) {
            for (int actor = 0; actor < project->scenes[i]->actor_count; actor++)
                consider_sheet(&sheet, sheet_of_actor(project->scenes[i]->actors[actor]));
            gbs_walk_scene(project->scenes[i], consider_event_sheet, &sheet);
        }
        if (!sheet) {
            compiler_refuse(compiler, NULL,
                            "the player's sprite sheet (\"%s\") is missing, and no 6-frame sheet is in use",
                            project->settings.player_sprite_id);
            return;
        }
        compiler_warn(compiler, NULL, "the player's sprite sheet is missing; %s is used", sheet->path);
    }
    player_sheet_index(compiler, NULL, sheet);
}

static const Label *compile_scenes(Compiler *compiler) {
    CompiledGame *game = compiler->game;
    game->scene_count = compiler->project->scene_count;
    game->scenes = pool_array(game->memory, CompiledScene, game->scene_count);
    Chunk *table = linker_chunk(compiler->linker, "scenes", NULL, game->scene_count * sizeof(WorldFar));
    for (int i = 0; i < game->scene_count && !compiler->has_failed; i++) {
        choose_scene_contents(compiler, &game->scenes[i], compiler->project->scenes[i]);
        linker_point(compiler->linker, table, i * sizeof(WorldFar),
                     compile_scene(compiler, &game->scenes[i]));
    }
    return &table->start;
}

static const Label *compile_player_sheets(Compiler *compiler) {
    Chunk *table = linker_chunk(compiler->linker, "player_sheets", NULL,
                                compiler->player_sheet_count * sizeof(WorldSheet));
    WorldSheet *records = (WorldSheet *)table->bytes->data;
    for (int i = 0; i < compiler->player_sheet_count; i++) {
        const GbsAsset *sheet = compiler->player_sheets[i];
        records[i].frame_count = (uint8_t)gbs_frame_count(sheet);
        linker_field(compiler->linker, table, WorldSheet, i, tiles, compile_sprite(compiler, sheet));
        linker_field(compiler->linker, table, WorldSheet, i, colors, compile_sheet_colors(compiler, sheet));
    }
    return &table->start;
}

static int by_address(const void *left, const void *right) {
    size_t first = ((const CompiledInstruction *)left)->address;
    size_t second = ((const CompiledInstruction *)right)->address;
    return (first > second) - (first < second);
}

static void list_instructions(Compiler *compiler) {
    CompiledGame *game = compiler->game;
    game->instruction_count = (int)compiler->origins->len;
    game->instructions = pool_array(game->memory, CompiledInstruction, game->instruction_count);
    for (int i = 0; i < game->instruction_count; i++) {
        const Origin *origin = &g_array_index(compiler->origins, Origin, i);
        game->instructions[i] = (CompiledInstruction){label_address(&origin->at), origin->place};
    }
    qsort(game->instructions, game->instruction_count, sizeof *game->instructions, by_address);
}

static void check_project(Compiler *compiler) {
    const GbsProject *project = compiler->project;
    if (gbs_supports(project, GBS_MODERN_ENGINE))
        compiler_refuse(compiler, NULL,
                        "this is a GB Studio %s project, and Cartwright builds 1.x projects only. "
                        "`cartwright check` reads every version",
                        project->version);
    else if (!project->scene_count)
        compiler_refuse(compiler, NULL, "the project has no scenes");
    else if (project->scene_count > MAX_SCENES)
        compiler_refuse(compiler, NULL, "the project has %d scenes; the limit is %d", project->scene_count,
                        MAX_SCENES);
    else if (*project->settings.start_scene_id && !gbs_find_scene(project, project->settings.start_scene_id))
        compiler_warn(compiler, NULL, "the start scene (\"%s\") does not exist; the first scene is used",
                      project->settings.start_scene_id);
}

static void compile(Compiler *compiler) {
    check_project(compiler);
    if (compiler->has_failed)
        return;
    choose_player_sheet(compiler);
    const Label *scenes = compile_scenes(compiler);
    name_remaining_globals(compiler);
    if (!compiler->has_failed)
        assemble_cartridge(compiler, scenes, compile_player_sheets(compiler));
    if (!compiler->has_failed)
        list_instructions(compiler);
}

cw_rom *cw_build(const cw_project *project, cw_error *error) {
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GHashTable) slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) origins = g_array_new(false, false, sizeof(Origin));
    g_autoptr(CompiledGame) game = g_new0(CompiledGame, 1);
    game->memory = pool_new();
    Compiler compiler = {
        .project = project,
        .game = game,
        .scratch = scratch,
        .linker = linker_new(scratch),
        .error = error,
        .has_color = gbs_has_color(project),
        .backgrounds = pool_array(scratch, Background, project->assets[GBS_BACKGROUND].count),
        .sprites = pool_array(scratch, const Label *, project->assets[GBS_SPRITE].count),
        .avatars = pool_array(scratch, const Label *, project->assets[GBS_SPRITE].count),
        .songs = pool_array(scratch, const Label *, project->assets[GBS_SONG].count),
        .slots = slots,
        .origins = origins,
    };
    compile(&compiler);
    return compiler.has_failed ? NULL : g_steal_pointer(&game);
}

void cw_rom_free(cw_rom *rom) {
    if (!rom)
        return;
    cw_buffer_free(&rom->bytes);
    pool_free(rom->memory);
    g_free(rom);
}

const cw_buffer *cw_rom_bytes(const cw_rom *rom) {
    return &rom->bytes;
}

const char *cw_rom_symbols(const cw_rom *rom) {
    return rom->symbols;
}

size_t cw_rom_warning_count(const cw_rom *rom) {
    return (size_t)rom->warning_count;
}

const char *cw_rom_warning(const cw_rom *rom, size_t index) {
    return index < cw_rom_warning_count(rom) ? rom->warnings[index] : NULL;
}

const GbsPlace *compiled_place_at(const CompiledGame *game, size_t address) {
    int after = 0;
    for (int end = game->instruction_count; after < end;) {
        int middle = after + (end - after) / 2;
        if (game->instructions[middle].address <= address)
            after = middle + 1;
        else
            end = middle;
    }
    if (!after)
        return NULL;
    const CompiledInstruction *found = &game->instructions[after - 1];
    size_t size = (size_t)world_opcode_info(game->bytes.data[found->address])->size;
    return address < found->address + size ? &found->place : NULL;
}

int compiled_global_slot(const CompiledGame *game, const char *id) {
    for (int slot = 0; slot < game->variable_count; slot++)
        if (!game->variables[slot].owner.scene && !strcmp(game->variables[slot].name, id))
            return slot;
    return -1;
}
