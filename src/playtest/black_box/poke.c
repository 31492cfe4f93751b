#include "playtest/black_box/experiment.h"
#include "playtest/search/screen.h"

enum {
    SURE_TESTS = 16,
    MOST_HARM = 3,
    LATER_TEST_PERCENT = 4,
    WORK_RAM = 0xC000,
    BANK_BYTES = 0x1000,
    BANK_REGISTER = 0xFF70
};

/* The one that has been tested least; or else, half of the time, all that have done no harm. */
static Poke choose_bytes(Rollout *rollout, const uint8_t *ram) {
    const Experiment *experiment = rollout->task;
    const MachineModel *model = experiment->model;
    const EmuTrace *trace = &experiment->trace;
    const Room *room = experiment->from.mode->room;
    Poke one = {0}, all = {0};
    int fewest = INT_MAX;
    for (uint32_t i = 0; i < trace->count; i++) {
        uint16_t byte = trace->touched[i];
        const struct ByteVotes *votes = &model->votes[byte];
        if (!(trace->bytes[byte].use & TRACE_READ) || ram[byte] == trace->bytes[byte].before ||
            !model_may_tell(model, room, byte) || votes->harmful >= MOST_HARM)
            continue;
        if (!votes->harmful && all.count < MOST_POKED_BYTES)
            all.bytes[all.count++] = byte;
        int tests = votes->harmless + votes->harmful;
        if (tests < fewest) {
            fewest = tests;
            one = (Poke){.count = 1, .bytes = {byte}};
        }
    }
    if (fewest >= SURE_TESTS && !rng_percent(&rollout->random, LATER_TEST_PERCENT))
        return (Poke){0};
    return all.count > 1 && rng_percent(&rollout->random, 50) ? all : one;
}

static void write_byte(cw_emu *emu, unsigned byte, uint8_t value) {
    uint8_t bank = cw_emu_read(emu, BANK_REGISTER);
    cw_emu_write(emu, BANK_REGISTER, (uint8_t)(byte / BANK_BYTES));
    cw_emu_write(emu, (uint16_t)(WORK_RAM + (byte < BANK_BYTES ? byte : BANK_BYTES + byte % BANK_BYTES)),
                 value);
    cw_emu_write(emu, BANK_REGISTER, bank);
}

static uint64_t hash_result(const MachineModel *model, const cw_emu *emu) {
    const uint8_t *ram = work_ram(emu);
    return screen_window_pixels(emu) + screen_sprite_places(emu) + model_position(model, ram) +
           model_progress(model, ram);
}

Poke poke_test(Rollout *rollout, const Worker *worker) {
    const Experiment *experiment = rollout->task;
    Poke poke = choose_bytes(rollout, work_ram(worker->emu));
    if (!poke.count)
        return poke;
    uint8_t after[MOST_POKED_BYTES];
    for (int i = 0; i < poke.count; i++)
        after[i] = work_ram(worker->emu)[poke.bytes[i]];
    uint64_t result = hash_result(experiment->model, worker->emu), sprites = screen_sprites(worker->emu);
    saved_state_restore(rollout->origin.saved, worker->emu);
    for (int i = 0; i < poke.count; i++)
        write_byte(worker->emu, poke.bytes[i], after[i]);
    bool is_same = true;
    for (int i = 0; i < rollout->count; i++) {
        step_play(worker->emu, rollout->steps[i]);
        Observation shown = observe_machine(worker->spec, worker->emu, 0);
        const Observation *was = &rollout->records[i].observed;
        is_same &= shown.area == was->area && !shown.detail == !was->detail;
    }
    poke.was_harmless = is_same && result == hash_result(experiment->model, worker->emu);
    /* A sprite's picture counts only if the byte ends with another value, as a lever's does. Otherwise the
     * poke may only have kept it from being drawn again. */
    if (poke.count == 1 && work_ram(worker->emu)[poke.bytes[0]] != after[0])
        poke.was_harmless &= sprites == screen_sprites(worker->emu);
    return poke;
}
