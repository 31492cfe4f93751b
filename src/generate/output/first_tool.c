/* When the solution first holds a tool, found by playing it on the ROM. */
#include "generate/output/output.h"

#include "cartwright/emu.h"
#include "cartwright/game_info.h"

static bool holds_a_tool(const Game *game, const uint8_t *variables) {
    for (int key = 0; key < game->blueprint->key_count; key++)
        if (!game->blueprint->keys[key].used_up &&
            variables[compiled_global_slot(game->rom, game->variables->found[key])])
            return true;
    return false;
}

int output_first_tool_frame(const Game *game) {
    const cw_inputs *solution = cw_game_solution(game);
    if (!solution)
        return NONE;
    const cw_buffer *rom = cw_rom_bytes(game->rom);
    cw_emu *emu = cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, NULL);
    cw_game_info *info = cw_game_info_read(rom->data, rom->size, NULL);
    size_t count = 0, size = 0;
    const cw_input_step *steps = cw_inputs_steps(solution, &count);
    int frames = 0, found = NONE;
    for (size_t i = 0; i < count && found == NONE; i++)
        for (uint32_t frame = 0; frame < steps[i].frames && found == NONE; frame++) {
            cw_emu_step(emu, 1, steps[i].buttons);
            frames++;
            /* During the first step, the memory may not have been cleared yet. */
            if (i > 0 &&
                holds_a_tool(game, cw_game_info_variables(info, cw_emu_memory(emu, CW_MEMORY_WORK, &size))))
                found = frames;
        }
    cw_game_info_free(info);
    cw_emu_free(emu);
    return found;
}
