/* The battery save. One that is damaged, half written or from another game counts as none. */
#include <stddef.h>

#include "checksums.h"
#include "rules.h"

enum { LOAD_FADE_SPEED = 2 };

static bool is_direction(uint8_t value) {
    return value == WORLD_DOWN || value == WORLD_LEFT || value == WORLD_RIGHT || value == WORLD_UP;
}

bool world_save_is_valid(WORLD) {
    uint16_t sums[2];
    const WorldSave *save = OPEN_SAVE();
    bool is_valid = false;
    if (save->version == WORLD_SAVE_VERSION && !memcmp(save->identity, GAME.identity, sizeof GAME.identity)) {
        world_sum_save(save, GAME.variable_count, sums);
        is_valid = !memcmp(save, sums, sizeof sums) && save->place.scene < GAME.scene_count &&
                   is_direction(save->place.direction) && save->player_sheet < GAME.sheet_count;
    }
    CLOSE_SAVE();
    return is_valid;
}

void world_op_save(WORLD) {
    uint16_t sums[2];
    WorldSave *save = OPEN_SAVE();
    save->version = WORLD_SAVE_VERSION;
    memcpy(save->identity, GAME.identity, sizeof GAME.identity);
    world_note_place(SELF_ & save->place);
    save->player_sheet = STATE.player_sheet;
    memcpy(save->variables, STATE.variables, GAME.variable_count);
    world_sum_save(save, GAME.variable_count, sums);
    memcpy(save, sums, sizeof sums);
    CLOSE_SAVE();
    STATE.has_save = true;
}

void world_op_load(WORLD) {
    if (!STATE.has_save)
        return;
    const WorldSave *save = OPEN_SAVE();
    memcpy(&STATE.destination, &save->place, sizeof(WorldPlace));
    STATE.player_sheet = save->player_sheet;
    memcpy(STATE.variables, save->variables, GAME.variable_count);
    CLOSE_SAVE();
    world_leave_scene(SELF_ LOAD_FADE_SPEED);
}

void world_op_clear_save(WORLD) {
    WorldSave *save = OPEN_SAVE();
    memset(save, 0, offsetof(WorldSave, place));
    CLOSE_SAVE();
    STATE.has_save = false;
}
