/* What the play page needs beyond cartwright/emu.h: one machine, room to pass bytes in, saves and inputs
 * files. */
#include "emu/input_line.h"
#include "emu/machine.h"
#include "run/battery.h"

enum { TRANSFER_SIZE = 256 * 1024 };

static cw_emu machine;
static _Alignas(EmuHandler) uint8_t rom[EMU_LARGEST_ROM * (1 + sizeof(EmuHandler))];
static uint8_t transfer[TRANSFER_SIZE];
static cw_input_step parsed;
static InputFault fault;

CW_API uint8_t *player_rom(void) {
    return rom;
}

CW_API uint8_t *player_transfer(void) {
    return transfer;
}

CW_API size_t player_transfer_size(void) {
    return sizeof transfer;
}

/* Once, after a ROM that has no problem was put at player_rom(). */
CW_API cw_emu *player_start(size_t size) {
    EmuCartridge cartridge = emu_cartridge_from_rom(rom, size, CW_MODEL_AUTO);
    emu_init(&machine, &cartridge);
    cw_emu_set_video(&machine, true);
    return &machine;
}

/* As a canvas takes it. A monochrome game gets the greens of the original screen. */
CW_API const uint32_t *player_screen(void) {
    static const uint32_t greens[4] = {0xD0F8E0, 0x70C088, 0x566834, 0x201808};
    static uint32_t pixels[CW_SCREEN_PIXELS];
    cw_emu_screen_rgb(&machine, transfer);
    for (size_t i = 0; i < CW_SCREEN_PIXELS; i++) {
        const uint8_t *rgb = &transfer[i * 3];
        uint32_t colour = (uint32_t)(rgb[2] << 16 | rgb[1] << 8 | rgb[0]);
        pixels[i] = 0xFF000000 | (machine.cartridge.colour ? colour : greens[3 - rgb[0] / 85]);
    }
    return pixels;
}

typedef struct {
    BatteryKind kind;
    const char *problem, *scene;
    size_t scene_length;
} BatteryReport;

/* For the bytes in the transfer area. */
CW_API const BatteryReport *player_examine_battery(size_t size) {
    static BatteryReport report;
    BatteryKind kind = battery_kind(&machine, transfer, size);
    report = (BatteryReport){.kind = kind, .problem = battery_problem(kind)};
    if (kind == BATTERY_OWN)
        report.scene = battery_scene_name(&machine, transfer, &report.scene_length);
    return &report;
}

/* Reads the line in the transfer area. NULL for a bad one, which player_fault() then describes. */
CW_API const cw_input_step *player_parse_line(void) {
    fault = input_line_parse((const char *)transfer, &parsed);
    return fault.problem ? NULL : &parsed;
}

CW_API const InputFault *player_fault(void) {
    return &fault;
}

/* Writes the line to the transfer area, and returns its length. */
CW_API size_t player_format_line(uint32_t frames, uint8_t buttons, bool reset) {
    return input_line_format((cw_input_step){frames, buttons, reset}, (char *)transfer);
}
