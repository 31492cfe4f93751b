/* What only the host has: instances, hooks, short cuts through waits, and readers of a ROM. */
#include <glib.h>

#include "rules.h"

World *world_new(const uint8_t *rom, const WorldHooks *hooks) {
    World *world = g_new0(World, 1);
    world->rom = rom;
    if (hooks)
        world->hooks = *hooks;
    world_boot(world);
    return world;
}

void world_free(World *world) {
    g_free(world);
}

size_t world_state_size(const World *world) {
    return offsetof(WorldState, variables) + GAME.variable_count;
}

size_t world_save_size(const World *world) {
    return offsetof(WorldSave, variables) + GAME.variable_count;
}

uint8_t world_hooked_read(World *world, uint16_t slot) {
    if (world->hooks.read)
        world->hooks.read(world->hooks.user, slot);
    return STATE.variables[slot];
}

void world_hooked_write(World *world, uint16_t slot, uint8_t value) {
    if (world->hooks.write)
        world->hooks.write(world->hooks.user, slot, value);
    STATE.variables[slot] = value;
}

void world_hooked_instruction(World *world) {
    if (world->hooks.instruction)
        world->hooks.instruction(world->hooks.user, world_address(SCRIPT.next));
}

uint8_t world_hooked_draw(World *world, uint8_t count) {
    uint8_t drawn = world_draw(world, count);
    return world->hooks.random ? world->hooks.random(world->hooks.user, count) : drawn;
}

void world_finish_steps(World *world) {
    for (int index = 0; index <= STATE.scene.actor_count; index++) {
        WorldBody *body = &STATE.bodies[index];
        if (body->remaining)
            world_place_body(world, body, body->x, body->y);
    }
}

static void close_box(World *world) {
    VIEW.box.stage = WORLD_BOX_CLOSED;
    world_close_window(world);
    SCRIPT.wait = WORLD_WAIT_NONE;
}

void world_finish_menu(World *world, uint8_t item) {
    world_answer_menu(world, item);
    close_box(world);
}

void world_finish_trial(World *world, bool is_passed) {
    world_end_trial(world, is_passed);
    SCRIPT.wait = WORLD_WAIT_NONE;
}

bool world_finish_wait(World *world) {
    if (STATE.phase == WORLD_LEAVING)
        world_load_scene(world);
    if (STATE.phase == WORLD_LOADING)
        world_begin_scene(world);
    switch (SCRIPT.wait) {
    case WORLD_WAIT_BOX:
        if (VIEW.box.flags & WORLD_BOX_MENU && VIEW.box.stage != WORLD_BOX_CLOSING)
            return false;
        close_box(world);
        break;
    case WORLD_WAIT_TRIAL:
        return false;
    case WORLD_WAIT_MOVE:
    case WORLD_WAIT_PUSH:
        while (!world_wait_is_over(world))
            world_finish_steps(world);
        break;
    case WORLD_WAIT_CAMERA:
    case WORLD_WAIT_OVERLAY:
        SCRIPT.speed = 0;
        world_wait_is_over(world);
        break;
    case WORLD_WAIT_EMOTE:
    case WORLD_WAIT_SHAKE:
        SCRIPT.count = 0;
        world_wait_is_over(world);
        break;
    default:
        break;
    }
    if (VIEW.fade.steps) {
        VIEW.fade.level = VIEW.fade.target;
        VIEW.fade.steps = 0;
    }
    SCRIPT.wait = WORLD_WAIT_NONE;
    return true;
}

const WorldScene *world_scene_of(const uint8_t *rom, int scene) {
    const WorldFar *scenes = (const WorldFar *)(rom + world_address(world_game_of(rom)->scenes));
    return (const WorldScene *)(rom + world_address(scenes[scene]));
}

const WorldActor *world_actors_of(const uint8_t *rom, const WorldScene *scene) {
    return (const WorldActor *)(rom + world_address(scene->actors));
}

const WorldTrigger *world_triggers_of(const uint8_t *rom, const WorldScene *scene) {
    return (const WorldTrigger *)(rom + world_address(scene->triggers));
}

const WorldOpcodeInfo *world_opcode_info(WorldOpcode opcode) {
#define INFO(name, handler, operands) {#name, operands, sizeof(operands)},
    static const WorldOpcodeInfo table[] = {WORLD_OPCODES(INFO)};
    return &table[opcode];
}

WorldInstruction world_decode(const uint8_t *rom, size_t address) {
    const WorldOpcodeInfo *info = world_opcode_info(rom[address]);
    WorldInstruction instruction = {.opcode = rom[address], .size = info->size};
    const uint8_t *bytes = rom + address + 1;
    for (const char *kind = info->operands; *kind;) {
        size_t size = 1 + strspn(kind + 1, ".");
        size_t value = size == 1 ? bytes[0] : (size_t)(bytes[0] | bytes[1] << 8);
        if (size == sizeof(WorldFar))
            value = world_address((WorldFar){(uint16_t)value, bytes[2]});
        instruction.operands[instruction.operand_count].kind = *kind;
        instruction.operands[instruction.operand_count++].value = value;
        kind += size;
        bytes += size;
    }
    return instruction;
}
