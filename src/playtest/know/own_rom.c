#include "playtest/know/own_rom.h"

#include "base/hash.h"

enum { BOX_WAITING = 3 };

static GameStatus locate(const Knowledge *knowledge, const cw_emu *emu) {
    const cw_game_info *info = knowledge->layout;
    size_t size = 0;
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    size_t scene = cw_game_info_value(info, CW_GAME_SCENE, ram);
    size_t box = cw_game_info_value(info, CW_GAME_BOX, ram);
    GameStatus here = {
        .scene = (int)scene,
        .x = (int)cw_game_info_value(info, CW_GAME_X, ram),
        .y = (int)cw_game_info_value(info, CW_GAME_Y, ram),
        .changing = cw_game_info_value(info, CW_GAME_CHANGING, ram),
        .waiting = box == BOX_WAITING,
        .line = box ? cw_game_info_value(info, CW_GAME_TEXT, ram) : 0,
        .script = cw_game_info_value(info, CW_GAME_SCRIPT, ram),
    };
    here.busy = here.script != 0;
    /* Until the first scene has loaded, the player faces nowhere. */
    if (scene >= (size_t)knowledge->scene_count || !cw_game_info_value(info, CW_GAME_DIRECTION, ram))
        here.scene = NO_SCENE;
    cw_game_actor actor;
    for (size_t i = 0; cw_game_info_actor(info, i, ram, &actor); i++)
        if (!actor.wanders)
            here.actors += hash_pair(i, (uint64_t)actor.y << 8 | actor.x);
    return here;
}

static void read_state(const Knowledge *knowledge, const cw_emu *emu, uint8_t *state) {
    size_t size = 0;
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    memcpy(state, cw_game_info_variables(knowledge->layout, ram), knowledge->state_size);
}

Knowledge *own_rom_knowledge(Pool *memory, const cw_game_info *info, const GbsProject *project) {
    size_t count = cw_game_info_scene_count(info), ending = cw_game_info_ending(info);
    Knowledge *knowledge = pool_one(memory, Knowledge);
    *knowledge = (Knowledge){.scenes = pool_array(memory, KnownScene, count),
                             .scene_count = (int)count,
                             .ending = ending < count ? (int)ending : NO_SCENE,
                             .state_size = cw_game_info_variable_count(info),
                             .variable_size = cw_game_info_variable_count(info),
                             .locate = locate,
                             .read_state = read_state,
                             .layout = info};
    for (size_t i = 0; i < count; i++)
        knowledge->scenes[i] =
            (KnownScene){cw_game_info_scene_id(info, i), cw_game_info_scene_name(info, i),
                         cw_game_info_scene_width(info, i), cw_game_info_scene_height(info, i),
                         project ? project->scenes[i] : NULL};
    return knowledge;
}
