/* The list of scenes and variables in a ROM that may come from anywhere. */
#include "cartwright/game_info.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t work_ram[CW_GAME_RAM_SIZE];
    cw_game_info *info = cw_game_info_read(data, size, NULL);
    for (cw_game_field field = CW_GAME_SCENE; info && field <= CW_GAME_VARIABLES; field++)
        cw_game_info_scene_name(info, cw_game_info_value(info, field, work_ram));
    cw_game_info_free(info);
    return 0;
}
