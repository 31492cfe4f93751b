#include "playtest/know/own_rom.h"

#include "base/hash.h"
#include "engine/world/state.h"

enum { BOX_WAITING = 3 };

static size_t state_offset(const cw_game_info *info, cw_game_field field, size_t field_offset) {
    return (size_t)cw_game_info_address(info, field) - CW_GAME_RAM_START - field_offset;
}

/* The descriptor has only some fields. The others can be read if those lie as in this version's engine. */
static bool has_our_layout(const cw_game_info *info) {
    size_t start = state_offset(info, CW_GAME_SCENE, offsetof(WorldState, scene_index));
    return start <= CW_GAME_RAM_SIZE - offsetof(WorldState, variables) &&
           start == state_offset(info, CW_GAME_SCRIPT, offsetof(WorldState, script)) &&
           start == state_offset(info, CW_GAME_BOX, offsetof(WorldState, view.box)) &&
           start == state_offset(info, CW_GAME_VARIABLES, offsetof(WorldState, variables));
}

static const WorldState *world_state(const cw_game_info *info, const cw_emu *emu) {
    size_t size = 0;
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    return (const WorldState *)&ram[state_offset(info, CW_GAME_SCENE, offsetof(WorldState, scene_index))];
}

static void look_for_a_prompt(const WorldState *state, GameStatus *here) {
    const WorldBox *box = &state->view.box;
    if (here->waiting && box->flags & WORLD_BOX_MENU)
        here->choices = box->items;
    if (here->busy && state->script.wait == WORLD_WAIT_INPUT)
        here->awaited = (uint8_t)state->script.count;
    if (box->stage == WORLD_BOX_TYPING && box->flags & WORLD_BOX_READING_AIDS)
        here->hurry = CW_BUTTON_B;
    here->waiting |= here->awaited != 0;
    here->prompt = here->choices || here->awaited ? (uint32_t)here->script : 0;
}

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
    if (knowledge->read_bodies)
        look_for_a_prompt(world_state(info, emu), &here);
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

static void read_bodies(const Knowledge *knowledge, const cw_emu *emu, Bodies *bodies) {
    static const Rectangle PLAYER_BOX = {0, 0, 16, 8}, ACTOR_BOX = {0, -8, 16, 16};
    const WorldState *state = world_state(knowledge->layout, emu);
    uint8_t direction = state->bodies[0].direction;
    bodies->count = 1 + MIN(state->scene.actor_count, WORLD_MAX_ACTORS);
    bodies->stride = 1;
    bodies->facing = direction == WORLD_RIGHT  ? CW_BUTTON_RIGHT
                     : direction == WORLD_LEFT ? CW_BUTTON_LEFT
                     : direction == WORLD_UP   ? CW_BUTTON_UP
                                               : CW_BUTTON_DOWN;
    for (int i = 0; i < bodies->count; i++) {
        const WorldBody *body = &state->bodies[i];
        bodies->items[i] = (Body){body->pixel_x, body->pixel_y, i ? ACTOR_BOX : PLAYER_BOX,
                                  !(body->flags & (WORLD_BODY_HIDDEN | WORLD_BODY_OFF_MAP)),
                                  !(body->flags & WORLD_BODY_GHOST)};
    }
}

Knowledge *own_rom_knowledge(Pool *memory, const cw_game_info *info, const GbsProject *project) {
    size_t count = cw_game_info_scene_count(info), ending = cw_game_info_ending(info);
    Knowledge *knowledge = pool_one(memory, Knowledge);
    *knowledge = (Knowledge){.scenes = pool_array(memory, KnownScene, count),
                             .scene_count = (int)count,
                             .ending = ending < count ? (int)ending : NO_SCENE,
                             .state_size = cw_game_info_variable_count(info),
                             .variable_size = cw_game_info_variable_count(info),
                             .variable_bytes = 1,
                             .locate = locate,
                             .read_bodies = has_our_layout(info) ? read_bodies : NULL,
                             .read_state = read_state,
                             .layout = info};
    for (size_t i = 0; i < count; i++)
        knowledge->scenes[i] =
            (KnownScene){cw_game_info_scene_id(info, i), cw_game_info_scene_name(info, i),
                         cw_game_info_scene_width(info, i), cw_game_info_scene_height(info, i),
                         project ? project->scenes[i] : NULL};
    return knowledge;
}
