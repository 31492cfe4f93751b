/* Plays a log on the ROM, in our emulator. */
#include "proof/witness/replay.h"

#include "run/emu.h"

#include <string.h>

enum { WORK_RAM = 0xC000, PROBED_FRAMES = 40 };

static const WorldState *state_in(const cw_emu *emu) {
    size_t size = 0;
    return (const WorldState *)(cw_emu_memory(emu, CW_MEMORY_WORK, &size) + WORLD_STATE_ADDRESS - WORK_RAM);
}

/* The frames between power-on and the engine's first tick: the least that the ROM is behind the host. */
static uint32_t frames_before_first_tick(const cw_emu *emu, const uint8_t *rom) {
    g_autoptr(cw_emu) probe = cw_emu_clone(emu);
    uint32_t lead = PROBED_FRAMES;
    for (uint32_t frames = 1; frames <= PROBED_FRAMES; frames++) {
        cw_emu_step(probe, 1, 0);
        World *world = world_new(rom, NULL);
        for (uint32_t ticks = 1; ticks <= frames; ticks++) {
            world_tick(world, 0);
            if (!memcmp(state_in(probe), &world->state, offsetof(WorldState, view)))
                lead = MIN(lead, frames - ticks);
        }
        world_free(world);
    }
    return lead;
}

cw_inputs *route_inputs(const cw_emu *emu, const uint8_t *rom, const uint16_t *log, size_t ticks) {
    cw_inputs *inputs = cw_inputs_new();
    uint32_t lead = frames_before_first_tick(emu, rom);
    cw_inputs_append(inputs, lead, 0);
    for (size_t tick = 0; tick < ticks; tick++) {
        if (log[tick] == LOG_RESTART)
            cw_inputs_append_reset(inputs);
        cw_inputs_append(inputs, log[tick] == LOG_RESTART ? lead : 1, log[tick] & UINT8_MAX);
    }
    return inputs;
}

cw_inputs *route_confirm(const CompiledGame *game, const Controller *controller) {
    g_autoptr(cw_emu) emu = cw_emu_new(game->bytes.data, game->bytes.size, CW_MODEL_AUTO, NULL);
    g_autoptr(cw_inputs) inputs =
        route_inputs(emu, game->bytes.data, (const uint16_t *)controller->log->data, controller->now.ticks);
    cw_emu_play(emu, inputs);

    const WorldState *played = state_in(emu);
    const WorldState *expected = &controller->now.world.state;
    bool agrees = played->scene_index == expected->scene_index;
    if (expected->scene_index != controller->goal && !expected->script.next.bank &&
        expected->phase == WORLD_PLAYING)
        agrees = agrees && played->bodies[WORLD_PLAYER].x == expected->bodies[WORLD_PLAYER].x &&
                 played->bodies[WORLD_PLAYER].y == expected->bodies[WORLD_PLAYER].y &&
                 !memcmp(played->variables, expected->variables, (size_t)game->variable_count);
    return agrees ? g_steal_pointer(&inputs) : NULL;
}
