#include "run/state.h"
#include "gbs/model/direction.h"

#include <inttypes.h>

enum { STATE_VERSION = 1, BANKED_ROM = 0x4000, ROM_END = 0x8000 };

static const uint8_t *work_ram(const cw_emu *emu) {
    size_t size = 0;
    return cw_emu_memory(emu, CW_MEMORY_WORK, &size);
}

static int field(const cw_emu *emu, const cw_game_info *info, cw_game_field name) {
    return (int)cw_game_info_value(info, name, work_ram(emu));
}

static const char *direction_name(int direction) {
    return gbs_direction_name(gbs_direction_of_mask(direction));
}

static json_t *variables_json(const cw_emu *emu, const cw_game_info *info, bool local) {
    json_t *variables = json_object();
    const uint8_t *values = cw_game_info_variables(info, work_ram(emu));
    for (size_t i = 0; i < cw_game_info_variable_count(info); i++)
        if (cw_game_info_variable_is_local(info, i) == local)
            json_object_set_new(variables, cw_game_info_variable_id(info, i), json_integer(values[i]));
    return variables;
}

static json_t *game_json(const cw_emu *emu, const cw_game_info *info) {
    size_t scene = (size_t)field(emu, info, CW_GAME_SCENE);
    return json_pack("{s:s?, s:s?, s:{s:i, s:i, s:s}, s:o, s:o}", "scene", cw_game_info_scene_id(info, scene),
                     "scene_name", cw_game_info_scene_name(info, scene), "player", "x",
                     field(emu, info, CW_GAME_X), "y", field(emu, info, CW_GAME_Y), "direction",
                     direction_name(field(emu, info, CW_GAME_DIRECTION)), "variables",
                     variables_json(emu, info, false), "local_variables", variables_json(emu, info, true));
}

json_t *state_json(const cw_emu *emu, const cw_game_info *info) {
    static const char *const statuses[] = {
        [CW_EMU_RUNNING] = "running", [CW_EMU_CRASHED] = "crashed", [CW_EMU_HUNG] = "hung"};
    json_t *state = json_pack("{s:i, s:I, s:s}", "version", STATE_VERSION, "frames",
                              (json_int_t)cw_emu_frames(emu), "status", statuses[cw_emu_status(emu)]);
    if (info)
        json_object_update_new(state, game_json(emu, info));
    return state;
}

const char *state_summary(Pool *memory, const cw_emu *emu, const cw_game_info *info) {
    uint64_t frames = cw_emu_frames(emu);
    int seconds = (int)(frames * CW_FRAME_CLOCKS / CW_CLOCK_RATE);
    const char *time = pool_printf(memory, "after %" PRIu64 " frame%s (%d:%02d)", frames,
                                   frames == 1 ? "" : "s", seconds / 60, seconds % 60);
    const char *scene = info ? cw_game_info_scene_name(info, (size_t)field(emu, info, CW_GAME_SCENE)) : NULL;
    if (!scene)
        return time;
    return pool_printf(memory, "%s, in \"%s\" at %d,%d", time, scene, field(emu, info, CW_GAME_X),
                       field(emu, info, CW_GAME_Y));
}

const char *state_fault(Pool *memory, const cw_emu *emu) {
    cw_emu_state status = cw_emu_status(emu);
    if (status == CW_EMU_RUNNING)
        return NULL;
    cw_emu_registers registers;
    cw_emu_get_registers(emu, &registers);
    int bank = registers.pc >= BANKED_ROM && registers.pc < ROM_END ? registers.rom_bank : 0;
    if (status == CW_EMU_HUNG)
        return pool_printf(memory, "hung at %02X:%04X", bank, registers.pc);
    return pool_printf(memory, "crashed on the illegal opcode %02X at %02X:%04X",
                       cw_emu_read(emu, registers.pc), bank, registers.pc);
}

Image state_screen(Pool *memory, cw_emu *emu) {
    g_autofree uint8_t *rgb = g_malloc_n(CW_SCREEN_PIXELS, 3);
    cw_emu_screen_rgb(emu, rgb);
    Image screen = image_new(memory, CW_SCREEN_WIDTH, CW_SCREEN_HEIGHT, 0);
    for (size_t i = 0; i < CW_SCREEN_PIXELS; i++)
        for (size_t channel = 0; channel < 3; channel++)
            screen.rgba[i * 4 + channel] = rgb[i * 3 + channel];
    return screen;
}
