#include "support/lockstep.h"

#include "base/rng.h"

#include <string.h>

enum { WORK_RAM = 0xC000, GAME_BOY_SLOTS = WORLD_TRIAL_THINGS + 1 };

uint16_t rom_symbol(const cw_rom *rom, const char *name) {
    g_autofree char *ending = g_strdup_printf(" %s\n", name);
    const char *found = strstr(cw_rom_symbols(rom), ending);
    return found ? (uint16_t)strtoul(found - 4, NULL, 16) : 0;
}

Lockstep *lockstep_new(const cw_rom *rom, cw_model model, const WorldHooks *hooks) {
    Lockstep *pair = g_new(Lockstep, 1);
    *pair = (Lockstep){.rom = rom,
                       .emu = cw_emu_new(rom->bytes.data, rom->bytes.size, model, NULL),
                       .world = world_new(rom->bytes.data, hooks),
                       .queued_at = rom_symbol(rom, "frames_queued"),
                       .done_at = rom_symbol(rom, "frames_done"),
                       .trial_at = rom_symbol(rom, "world_trial"),
                       .arena_at = rom_symbol(rom, "arena_only")};
    return pair;
}

void lockstep_free(Lockstep *pair) {
    cw_emu_free(pair->emu);
    world_free(pair->world);
    g_free(pair);
}

void lockstep_scramble(Lockstep *pair, uint64_t seed) {
    static const unsigned areas[][2] = {
        {0x8000, 0xA000}, {0xC000, 0xE000}, {0xFE00, 0xFEA0}, {0xFF80, 0xFFFF}};
    Rng noise = rng_stream(seed, "power-on");
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++)
        for (unsigned address = areas[i][0]; address < areas[i][1]; address++)
            cw_emu_write(pair->emu, (uint16_t)address, (uint8_t)rng_next(&noise));
    uint8_t battery[0x2000];
    for (size_t i = 0; i < sizeof battery; i++)
        battery[i] = (uint8_t)rng_next(&noise);
    cw_emu_set_battery(pair->emu, battery, sizeof battery);
}

static bool is_same(Lockstep *pair, const char *what, const void *host, const uint8_t *game_boy,
                    size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (((const uint8_t *)host)[i] != game_boy[i]) {
            g_snprintf(pair->fault, sizeof pair->fault,
                       "tick %u: byte %zu of %s is %d in the ROM and %d on the host", pair->ticks, i, what,
                       game_boy[i], ((const uint8_t *)host)[i]);
            return false;
        }
    }
    return true;
}

/* The Game Boy's arena has fewer slots and no padding, so it is compared a run of fields at a time. */
static bool arena_is_same(Lockstep *pair, const uint8_t *bytes) {
#define RUN(type, first, last) offsetof(type, last) + sizeof(((type *)NULL)->last) - offsetof(type, first)
    const ArenaState *arena = &pair->world->trial.arena;
    const size_t counts = RUN(ArenaState, slots, capped), words = RUN(ArenaState, events, score);
    const size_t motion = RUN(ArenaBody, kind, recent);
    bool same =
        is_same(pair, "the columns", arena->column, bytes, arena->slots) &&
        is_same(pair, "the rows", arena->row, bytes + GAME_BOY_SLOTS, arena->slots) &&
        is_same(pair, "the arena's counts", &arena->slots, bytes + 2 * GAME_BOY_SLOTS, counts) &&
        is_same(pair, "the arena's words", &arena->events, bytes + 2 * GAME_BOY_SLOTS + counts, words);
    bytes += 2 * GAME_BOY_SLOTS + counts + words;
    for (int slot = 0; same && slot < arena->slots; slot++, bytes += motion + 4) {
        const ArenaBody *body = &arena->bodies[slot];
        same = is_same(pair, "a body", body, bytes, motion) &&
               is_same(pair, "a body's last event", &body->last_event, bytes + motion, 2) &&
               is_same(pair, "a body's contacts", &body->touching, bytes + motion + 2, 2);
    }
    return same;
}

static bool compare(Lockstep *pair) {
    size_t size = 0;
    const World *world = pair->world;
    const uint8_t *ram = cw_emu_memory(pair->emu, CW_MEMORY_WORK, &size);
    const uint8_t *battery = cw_emu_memory(pair->emu, CW_MEMORY_CARTRIDGE, &size);
    pair->comparisons++;
    if (!is_same(pair, "the state", &world->state, ram + WORLD_STATE_ADDRESS - WORK_RAM,
                 world_state_size(world)) ||
        (world->state.has_save && !is_same(pair, "the save", &world->save, battery, world_save_size(world))))
        return false;
    return world->state.script.wait != WORLD_WAIT_TRIAL ||
           (is_same(pair, "the round", &world->trial.round, ram + pair->trial_at - WORK_RAM,
                    sizeof(WorldRound)) &&
            arena_is_same(pair, ram + pair->arena_at - WORK_RAM));
}

static bool fail(Lockstep *pair, const char *why) {
    g_snprintf(pair->fault, sizeof pair->fault, "frame %u: %s", pair->frames, why);
    return false;
}

/* The ROM counts the frames that it has queued and the ticks that it has done, each modulo 256. */
static bool play_frame(Lockstep *pair, unsigned buttons) {
    pair->frames++;
    cw_emu_view view;
    if (cw_emu_step(pair->emu, 1, buttons) != CW_EMU_RUNNING)
        return fail(pair, "the ROM has crashed or hung");
    cw_emu_get_view(pair->emu, &view);
    if (!view.screen_on)
        return fail(pair, "the LCD is off");
    uint8_t queued = cw_emu_read(pair->emu, pair->queued_at);
    if (!queued && !pair->ticks)
        return true;
    if (queued != (uint8_t)(pair->ticks + 1))
        return fail(pair, "the ROM has fallen so far behind that it lost a frame");
    uint8_t delay = queued - cw_emu_read(pair->emu, pair->done_at);
    pair->longest_delay = MAX(pair->longest_delay, delay);
    world_tick(pair->world, (uint8_t)buttons);
    pair->ticks++;
    return delay || compare(pair);
}

bool lockstep_play(Lockstep *pair, unsigned frames, unsigned buttons) {
    for (; frames && !*pair->fault; frames--)
        play_frame(pair, buttons);
    return !*pair->fault;
}

bool lockstep_play_inputs(Lockstep *pair, const cw_inputs *inputs) {
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(inputs, &count);
    for (size_t i = 0; i < count; i++)
        lockstep_play(pair, steps[i].frames, steps[i].buttons);
    return !*pair->fault;
}
