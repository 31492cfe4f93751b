/* The last step: the engine, the packed data, and what stands at fixed places in bank 0. */
#include "base/resource.h"
#include "compile/compiler.h"
#include "compile/header.h"
#include "engine/world/descriptor.h"
#include "engine/world/state.h"

#include <string.h>

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "records are written as the host holds them");
_Static_assert(WORLD_DESCRIPTOR_OFFSET + sizeof(WorldDescriptor) <= WORLD_GAME_OFFSET, "see start.s");
_Static_assert(WORLD_GAME_OFFSET + sizeof(WorldGame) <= 0x01C0, "the engine's code starts there");

enum { MBC1_RAM = 0x02, MBC1_BATTERY = 0x03, MBC5_RAM = 0x1A, MBC5_BATTERY = 0x1B };
enum { LARGEST_MBC1_ROM = 32 * WORLD_BANK_SIZE, LONGEST_LABEL = 250 };

#define STATE_ADDRESS(field) (WORLD_STATE_ADDRESS + offsetof(WorldState, field))

typedef struct {
    const Label *scenes, *sheets, *font, *frame, *cursor, *emotes, *arrow, *scene_labels, *variable_labels,
        *title;
} Roots;

static const Label *share_label(Compiler *compiler, const char *text) {
    g_autofree char *cut = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_LABEL));
    return linker_share(compiler->linker, NULL, cut, strlen(cut) + 1);
}

static const Label *label_scenes(Compiler *compiler) {
    const GbsProject *project = compiler->project;
    Chunk *table =
        linker_chunk(compiler->linker, "scene_labels", NULL, project->scene_count * sizeof(WorldSceneLabel));
    WorldSceneLabel *labels = (WorldSceneLabel *)table->bytes->data;
    for (int i = 0; i < project->scene_count; i++) {
        const GbsScene *scene = project->scenes[i];
        g_autofree char *title = gbs_scene_title(scene);
        labels[i].width = (uint8_t)scene->width;
        labels[i].height = (uint8_t)scene->height;
        linker_field(compiler->linker, table, WorldSceneLabel, i, id, share_label(compiler, scene->id));
        linker_field(compiler->linker, table, WorldSceneLabel, i, name, share_label(compiler, title));
    }
    return &table->start;
}

static const Label *label_variables(Compiler *compiler) {
    const CompiledGame *game = compiler->game;
    Chunk *table = linker_chunk(compiler->linker, "variable_labels", NULL,
                                game->variable_count * sizeof(WorldVariableLabel));
    WorldVariableLabel *labels = (WorldVariableLabel *)table->bytes->data;
    for (int i = 0; i < game->variable_count; i++) {
        labels[i].is_local = game->variables[i].owner.scene != NULL;
        linker_field(compiler->linker, table, WorldVariableLabel, i, id,
                     share_label(compiler, variable_id(compiler->scratch, &game->variables[i])));
    }
    return &table->start;
}

static void hash_text(GChecksum *hash, const char *text) {
    g_checksum_update(hash, (const guchar *)text, (gssize)strlen(text) + 1);
}

void take_identity(GChecksum *hash, uint8_t identity[4]) {
    uint8_t digest[20];
    gsize size = sizeof digest;
    g_checksum_get_digest(hash, digest, &size);
    memcpy(identity, digest, 4);
}

/* Covers what gives a save its meaning, so that saves outlast a change to a picture or a line of text. */
static void identify(Compiler *compiler, WorldGame *record) {
    const CompiledGame *game = compiler->game;
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA1);
    hash_text(hash, compiler->project->name);
    hash_text(hash, compiler->project->author);
    for (int i = 0; i < game->scene_count; i++)
        hash_text(hash, game->scenes[i].scene->id);
    for (int i = 0; i < game->variable_count; i++)
        hash_text(hash, variable_id(compiler->scratch, &game->variables[i]));
    for (int i = 0; i < compiler->player_sheet_count; i++)
        hash_text(hash, compiler->player_sheets[i]->id);
    take_identity(hash, record->identity);
}

static void write_game(Compiler *compiler, const Roots *roots) {
    const GbsSettings *settings = &compiler->project->settings;
    WorldGame record = {
        .flags = (compiler->has_color ? WORLD_GAME_COLOR : 0) |
                 (settings->fast_cpu ? WORLD_GAME_FAST_CPU : 0) |
                 (settings->box_covers_sprites ? WORLD_GAME_BOX_COVERS_SPRITES : 0),
        .scene_count = (uint16_t)compiler->game->scene_count,
        .variable_count = (uint16_t)compiler->game->variable_count,
        .start = {(uint16_t)gbs_start_scene(compiler->project)->index, (uint8_t)settings->start_x,
                  (uint8_t)settings->start_y, gbs_direction_mask(settings->start_direction)},
        .pace = pace_for(settings->move_speed),
        .animation_mask = animation_mask_for(settings->anim_speed),
        .sheet_count = (uint8_t)compiler->player_sheet_count,
        .scenes = label_far(roots->scenes),
        .sheets = label_far(roots->sheets),
        .font = label_far(roots->font),
        .frame = label_far(roots->frame),
        .cursor = label_far(roots->cursor),
        .emotes = label_far(roots->emotes),
        .arrow = label_far(roots->arrow),
    };
    identify(compiler, &record);
    memcpy(compiler->game->bytes.data + WORLD_GAME_OFFSET, &record, sizeof record);
}

static void write_descriptor(CompiledGame *game, const GbsProject *project, const Roots *roots) {
    const GbsScene *ending = gbs_find_scene(project, project->settings.ending_scene_id);
    const WorldDescriptor descriptor = {
        .magic = WORLD_DESCRIPTOR_MAGIC,
        .version = WORLD_DESCRIPTOR_VERSION,
        .scene_count = (uint16_t)game->scene_count,
        .variable_count = (uint16_t)game->variable_count,
        .scenes = label_far(roots->scene_labels),
        .variables = label_far(roots->variable_labels),
        .title = label_far(roots->title),
        .scene_at = STATE_ADDRESS(scene_index),
        .phase_at = STATE_ADDRESS(phase),
        .x_at = STATE_ADDRESS(bodies[WORLD_PLAYER].x),
        .y_at = STATE_ADDRESS(bodies[WORLD_PLAYER].y),
        .direction_at = STATE_ADDRESS(bodies[WORLD_PLAYER].direction),
        .script_at = STATE_ADDRESS(script.next),
        .box_stage_at = STATE_ADDRESS(view.box.stage),
        .box_source_at = STATE_ADDRESS(view.box.source),
        .variables_at = STATE_ADDRESS(variables),
        .actor_count_at = STATE_ADDRESS(scene.actor_count),
        .actor_x_at = STATE_ADDRESS(bodies[1].x),
        .actor_movement_at = STATE_ADDRESS(bodies[1].movement),
        .actor_size = sizeof(WorldBody),
        .ending_scene = (uint16_t)(ending ? ending->index : game->scene_count),
    };
    memcpy(game->bytes.data + WORLD_DESCRIPTOR_OFFSET, &descriptor, sizeof descriptor);
}

static uint8_t choose_mapper(Compiler *compiler) {
    int type = compiler->project->settings.cart_type;
    bool is_mbc1 = type == MBC1_RAM || type == MBC1_BATTERY;
    if (is_mbc1 && compiler->game->bytes.size > LARGEST_MBC1_ROM) {
        compiler_warn(compiler, NULL, "the game is over %d KB, so the cartridge is an MBC5 and not an MBC1",
                      LARGEST_MBC1_ROM / 1024);
        return type == MBC1_RAM ? MBC5_RAM : MBC5_BATTERY;
    }
    if (is_mbc1 || type == MBC5_RAM || type == MBC5_BATTERY)
        return (uint8_t)type;
    compiler_warn(compiler, NULL, "the cartridge type %02X is unknown; 1B (MBC5 with a battery) is used",
                  type);
    return MBC5_BATTERY;
}

static const char *engine_text(const char *name) {
    return (const char *)resource_find(name)->data;
}

static void write_symbols(Compiler *compiler) {
    static const struct {
        const char *name;
        unsigned address;
    } fields[] = {{"current_scene", STATE_ADDRESS(scene_index)},
                  {"player_x", STATE_ADDRESS(bodies[WORLD_PLAYER].x)},
                  {"player_y", STATE_ADDRESS(bodies[WORLD_PLAYER].y)},
                  {"player_direction", STATE_ADDRESS(bodies[WORLD_PLAYER].direction)},
                  {"variables", STATE_ADDRESS(variables)}};
    CompiledGame *game = compiler->game;
    g_autoptr(GString) symbols = g_string_new(engine_text("engine/engine.sym"));
    if (compiler->has_trial)
        g_string_append(symbols, engine_text("engine/trial.sym"));
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        g_string_append_printf(symbols, "00:%04X %s\n", fields[i].address, fields[i].name);
    for (int slot = 0; slot < game->variable_count; slot++) {
        g_autofree char *id = g_strdup(variable_id(compiler->scratch, &game->variables[slot]));
        g_string_append_printf(symbols, "00:%04X variable_%s\n", (unsigned)(STATE_ADDRESS(variables) + slot),
                               g_strcanon(id, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'));
    }
    linker_list_symbols(compiler->linker, symbols);
    game->symbols = pool_strdup(game->memory, symbols->str);
}

void assemble_cartridge(Compiler *compiler, const Label *scenes, const Label *sheets) {
    Roots roots = {.scenes = scenes, .sheets = sheets};
    roots.font = compile_ui(compiler, "ascii");
    roots.frame = compile_ui(compiler, "frame");
    roots.cursor = compile_ui(compiler, "cursor");
    roots.arrow = compile_arrow(compiler);
    roots.emotes = compile_ui(compiler, "emotes");
    roots.title = share_label(compiler, compiler->project->name);
    roots.scene_labels = label_scenes(compiler);
    roots.variable_labels = label_variables(compiler);
    if (compiler->has_failed)
        return;

    const Resource *engine = resource_find("engine/engine.bin");
    cw_buffer *rom = &compiler->game->bytes;
    size_t engine_size =
        compiler->has_trial ? engine->size : strtoul(engine_text("engine/engine.size"), NULL, 10);
    if (!linker_pack(compiler->linker, engine->data, engine_size, rom)) {
        compiler_refuse(compiler, NULL, "the game has %zu KB of data; the largest cartridge holds %d KB",
                        linker_data_size(compiler->linker) / 1024, LINKER_MAX_BANKS * WORLD_BANK_SIZE / 1024);
        return;
    }
    write_game(compiler, &roots);
    write_descriptor(compiler->game, compiler->project, &roots);
    header_write(rom, compiler->project->name, choose_mapper(compiler), compiler->has_color);
    write_symbols(compiler);
}
