/* Reads the descriptor of a ROM that may come from anywhere, so every address in it is checked. */
#include "cartwright/game_info.h"

#include "base/error.h"
#include "base/pool.h"
#include "engine/world/descriptor.h"
#include "engine/world/host.h"

#include <string.h>

enum { FIELD_COUNT = CW_GAME_VARIABLES + 1, LONGEST_LABEL = 1024 };

typedef struct {
    const char *id, *name;
    int width, height;
} SceneInfo;

typedef struct {
    const char *id;
    bool is_local;
} VariableInfo;

struct cw_game_info {
    Pool *memory;
    const char *title;
    SceneInfo *scenes;
    VariableInfo *variables;
    size_t scene_count, variable_count;
    uint16_t addresses[FIELD_COUNT];
    WorldDescriptor descriptor;
};

static const size_t field_sizes[FIELD_COUNT] = {
    [CW_GAME_SCENE] = 2,     [CW_GAME_X] = 1,        [CW_GAME_Y] = 1,
    [CW_GAME_DIRECTION] = 1, [CW_GAME_CHANGING] = 1, [CW_GAME_SCRIPT] = 3,
    [CW_GAME_BOX] = 1,       [CW_GAME_TEXT] = 3,     [CW_GAME_VARIABLES] = 1};

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Rom;

static const void *table_at(Rom rom, WorldFar far, size_t size) {
    size_t address = world_address(far);
    return address + size <= rom.size ? rom.bytes + address : NULL;
}

static const char *label_at(Rom rom, WorldFar far, Pool *memory) {
    const char *text = table_at(rom, far, 1);
    if (!text || !memchr(text, 0, MIN(rom.size - world_address(far), LONGEST_LABEL)))
        return NULL;
    return g_utf8_validate(text, -1, NULL) ? pool_strdup(memory, text) : NULL;
}

static bool read_scenes(cw_game_info *info, Rom rom, WorldFar far) {
    const WorldSceneLabel *labels = table_at(rom, far, info->scene_count * sizeof *labels);
    if (!labels)
        return false;
    info->scenes = pool_array(info->memory, SceneInfo, info->scene_count);
    for (size_t i = 0; i < info->scene_count; i++) {
        info->scenes[i] =
            (SceneInfo){label_at(rom, labels[i].id, info->memory),
                        label_at(rom, labels[i].name, info->memory), labels[i].width, labels[i].height};
        if (!info->scenes[i].id || !info->scenes[i].name)
            return false;
    }
    return true;
}

static bool read_variables(cw_game_info *info, Rom rom, WorldFar far) {
    const WorldVariableLabel *labels = table_at(rom, far, info->variable_count * sizeof *labels);
    if (!labels)
        return false;
    info->variables = pool_array(info->memory, VariableInfo, info->variable_count);
    for (size_t i = 0; i < info->variable_count; i++) {
        info->variables[i] = (VariableInfo){label_at(rom, labels[i].id, info->memory), labels[i].is_local};
        if (!info->variables[i].id)
            return false;
    }
    return true;
}

static bool is_in_ram(size_t address, size_t size) {
    return address >= CW_GAME_RAM_START && address + size <= CW_GAME_RAM_START + CW_GAME_RAM_SIZE;
}

static bool read_addresses(cw_game_info *info, const WorldDescriptor *found) {
    const uint16_t addresses[FIELD_COUNT] = {found->scene_at,     found->x_at,          found->y_at,
                                             found->direction_at, found->phase_at,      found->script_at,
                                             found->box_stage_at, found->box_source_at, found->variables_at};
    for (int field = 0; field < FIELD_COUNT; field++) {
        size_t size = field == CW_GAME_VARIABLES ? MAX(info->variable_count, 1) : field_sizes[field];
        if (!is_in_ram(addresses[field], size))
            return false;
        info->addresses[field] = addresses[field];
    }
    size_t last_actor = (size_t)(WORLD_MAX_ACTORS - 1) * found->actor_size;
    return is_in_ram(found->actor_count_at, 1) && is_in_ram(found->actor_x_at, last_actor + 2) &&
           is_in_ram(found->actor_movement_at, last_actor + 1);
}

cw_game_info *cw_game_info_read(const uint8_t *rom, size_t size, cw_error *error) {
    if (size < WORLD_DESCRIPTOR_OFFSET + sizeof(WorldDescriptor) ||
        memcmp(rom + WORLD_DESCRIPTOR_OFFSET, WORLD_DESCRIPTOR_MAGIC, strlen(WORLD_DESCRIPTOR_MAGIC)) != 0) {
        error_format(error, "this ROM was not built by Cartwright, so it does not say where its state is");
        return NULL;
    }
    const WorldDescriptor *found = (const WorldDescriptor *)(rom + WORLD_DESCRIPTOR_OFFSET);
    cw_game_info *info = g_new0(cw_game_info, 1);
    info->memory = pool_new();
    info->descriptor = *found;
    info->scene_count = found->scene_count;
    info->variable_count = found->variable_count;
    Rom whole = {rom, size};
    info->title = label_at(whole, found->title, info->memory);
    if (!found->version || !info->title || !read_addresses(info, found) ||
        !read_scenes(info, whole, found->scenes) || !read_variables(info, whole, found->variables)) {
        error_format(error, "this ROM's list of scenes and variables is damaged or cut short");
        cw_game_info_free(info);
        return NULL;
    }
    return info;
}

void cw_game_info_free(cw_game_info *info) {
    if (info)
        pool_free(info->memory);
    g_free(info);
}

const char *cw_game_info_title(const cw_game_info *info) {
    return info->title;
}

size_t cw_game_info_scene_count(const cw_game_info *info) {
    return info->scene_count;
}

static SceneInfo scene_info(const cw_game_info *info, size_t scene) {
    return scene < info->scene_count ? info->scenes[scene] : (SceneInfo){0};
}

const char *cw_game_info_scene_id(const cw_game_info *info, size_t scene) {
    return scene_info(info, scene).id;
}

const char *cw_game_info_scene_name(const cw_game_info *info, size_t scene) {
    return scene_info(info, scene).name;
}

int cw_game_info_scene_width(const cw_game_info *info, size_t scene) {
    return scene_info(info, scene).width;
}

int cw_game_info_scene_height(const cw_game_info *info, size_t scene) {
    return scene_info(info, scene).height;
}

size_t cw_game_info_ending(const cw_game_info *info) {
    return MIN(info->descriptor.ending_scene, info->scene_count);
}

size_t cw_game_info_variable_count(const cw_game_info *info) {
    return info->variable_count;
}

const char *cw_game_info_variable_id(const cw_game_info *info, size_t variable) {
    return variable < info->variable_count ? info->variables[variable].id : NULL;
}

bool cw_game_info_variable_is_local(const cw_game_info *info, size_t variable) {
    return variable < info->variable_count && info->variables[variable].is_local;
}

const uint8_t *cw_game_info_variables(const cw_game_info *info, const uint8_t *work_ram) {
    return work_ram + (info->addresses[CW_GAME_VARIABLES] - CW_GAME_RAM_START);
}

uint16_t cw_game_info_address(const cw_game_info *info, cw_game_field field) {
    return (unsigned)field < FIELD_COUNT ? info->addresses[field] : 0;
}

size_t cw_game_info_value(const cw_game_info *info, cw_game_field field, const uint8_t *work_ram) {
    if ((unsigned)field >= FIELD_COUNT)
        return 0;
    const uint8_t *bytes = work_ram + (info->addresses[field] - CW_GAME_RAM_START);
    if (field_sizes[field] == 1)
        return bytes[0];
    uint16_t word = (uint16_t)(bytes[0] | bytes[1] << 8);
    return field_sizes[field] == 2 ? word : world_address((WorldFar){word, bytes[2]});
}

bool cw_game_info_actor(const cw_game_info *info, size_t index, const uint8_t *work_ram,
                        cw_game_actor *actor) {
    const WorldDescriptor *at = &info->descriptor;
    if (index >= WORLD_MAX_ACTORS || index >= work_ram[at->actor_count_at - CW_GAME_RAM_START])
        return false;
    const uint8_t *body = work_ram + index * at->actor_size;
    const uint8_t *tile = &body[at->actor_x_at - CW_GAME_RAM_START];
    bool wanders = body[at->actor_movement_at - CW_GAME_RAM_START] == WORLD_RANDOM_WALK;
    *actor = (cw_game_actor){tile[0], tile[1], wanders};
    return true;
}
