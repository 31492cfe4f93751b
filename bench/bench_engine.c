/* How much of each frame the engine uses on a monochrome Game Boy. The ROM's sleep is patched into a counting
 * loop, so these are exact counts of cycles, and the same on any machine. */
#include "arena/api/handles.h"
#include "cartwright/cartridge.h"
#include "cartwright/generate.h"
#include "support/lessons.h"
#include "support/lockstep.h"
#include "support/paths.h"

#include <stdio.h>
#include <string.h>

enum { FRAME_CYCLES = CW_FRAME_CLOCKS / 4, LOOP_CYCLES = 9, LOOP_END = 12 };

typedef struct {
    const cw_rom *rom;
    cw_emu *emu;
    double busy;
    unsigned frames, longest_delay;
} Meter;

static Meter meter_new(const cw_rom *rom) {
    static const uint8_t sleep[] = {0xFB, 0x76}; /* ei; halt */
    uint8_t *bytes = pool_copy(test_memory(), rom->bytes.data, rom->bytes.size);
    uint8_t queued = (uint8_t)rom_symbol(rom, "frames_queued");
    /* ld de, 0; ei; again: inc de; ldh a, (queued); cp l; jr z, again; ret */
    memcpy(bytes, (const uint8_t[]){0x11, 0, 0, 0xFB, 0x13, 0xF0, queued, 0xBD, 0x28, 0xFA, 0xC9},
           LOOP_END - 1);
    uint8_t *place = memmem(bytes + rom_symbol(rom, "frame_take_buttons"), 32, sleep, sizeof sleep);
    memcpy(place, (const uint8_t[]){0x00, 0xC7}, sizeof sleep); /* nop; rst 0 */
    cw_emu *emu = cw_emu_new(bytes, rom->bytes.size, CW_MODEL_MONOCHROME, NULL);
    return (Meter){.rom = rom, .emu = pool_adopt(test_memory(), emu, (GDestroyNotify)cw_emu_free)};
}

static void measure(Meter *meter, unsigned frames, unsigned buttons) {
    uint16_t queued = rom_symbol(meter->rom, "frames_queued"), done = rom_symbol(meter->rom, "frames_done");
    for (; frames; frames--, meter->frames++) {
        cw_emu_registers registers;
        cw_emu_step(meter->emu, 1, buttons);
        cw_emu_get_registers(meter->emu, &registers);
        meter->busy += FRAME_CYCLES - (registers.pc < LOOP_END ? registers.de * LOOP_CYCLES : 0);
        uint8_t delay = cw_emu_read(meter->emu, queued) - cw_emu_read(meter->emu, done);
        meter->longest_delay = MAX(meter->longest_delay, delay);
    }
}

static void report(const char *what, Meter *meter) {
    printf("%-52s %6.0f %5.1f%% %6u\n", what, meter->busy / meter->frames,
           100 * meter->busy / meter->frames / FRAME_CYCLES, meter->longest_delay);
    *meter = (Meter){.rom = meter->rom, .emu = meter->emu};
}

static void measure_rpg(void) {
    cw_generator *generator = cw_generator_new(NULL, NULL);
    cw_game *game = cw_generate(generator, 1, NULL);
    cw_game_prove(game);
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(cw_game_solution(game), &count);
    Meter meter = meter_new(cw_game_rom(game));
    for (size_t i = 0; i < count; i++)
        measure(&meter, steps[i].frames, steps[i].buttons);
    report("Generated game 1, played to its end", &meter);

    meter = meter_new(meter.rom);
    for (size_t i = 0; i < count / 2 ||
                       cw_emu_read(meter.emu, WORLD_STATE_ADDRESS + offsetof(WorldState, script.next.bank));
         i++)
        cw_emu_step(meter.emu, steps[i].frames, steps[i].buttons);
    cw_emu_step(meter.emu, 60, 0);
    measure(&meter, 3600, 0);
    report("The same, standing still half way, with music", &meter);
    cw_game_free(game);
    cw_generator_free(generator);
}

static void measure_arena(const char *what, const char *more_rules) {
    cw_rules rules = {lessons_rules(pool_printf(test_memory(), "%s\n%s", lessons_three_colours, more_rules))};
    g_autoptr(CompiledGame) game = cw_rules_cartridge(&rules, NULL, 0, NULL);
    Meter meter = meter_new(game);
    while (cw_emu_read(meter.emu, WORLD_STATE_ADDRESS + offsetof(WorldState, script.wait)) !=
           WORLD_WAIT_TRIAL) {
        cw_emu_step(meter.emu, 2, CW_BUTTON_A);
        cw_emu_step(meter.emu, 40, 0);
    }
    cw_emu_step(meter.emu, 600, CW_BUTTON_A);
    for (unsigned turn = 0; turn < 60; turn++)
        measure(&meter, 50, CW_BUTTON_A | turn % 3);
    report(what, &meter);
}

int main(void) {
    printf("%-52s %6s %6s %6s\n", "A frame has 17,556 cycles", "cycles", "share", "delay");
    measure_rpg();
    measure_arena("Arena cartridge, the three-colour game", "");
    measure_arena("Arena cartridge, kept full with 12 things",
                  "if collision(red, green) then split(blue)\nif collision(red, blue) then split(green)\n"
                  "if collision(green, blue) then split(red)\n");
    puts("delay: the most frames by which a tick has ended after its own. None is ever dropped.");
    return 0;
}
