/* The main loop, and the ROM cursor of cartridge.h. In bank 0. */
#include "cartridge.h"
#include "draw.h"

#include <string.h>

WorldTrial world_trial;

static WorldFar cursor;

void rom_seek(const WorldFar *far, uint16_t skip) {
    cursor.offset = far->offset + skip;
    cursor.bank = far->bank;
}

void rom_read(void *to, uint16_t size) {
    rom_select(cursor.bank);
    memcpy(to, (const void *)cursor.offset, size);
    cursor.offset += size;
    rom_select(DRAWING_BANK);
}

void rom_to_vram(uint16_t to, uint8_t blocks) {
    rom_select(cursor.bank);
    cursor.offset = (uint16_t)vram_copy(to, (const void *)cursor.offset, blocks);
    rom_select(DRAWING_BANK);
}

int main(void) {
    world_boot();
    rom_select(DRAWING_BANK);
    draw_start();
    for (;;) {
        world_tick(frame_take_buttons());
        if (world_state.changes | world_state.news) {
            rom_select(DRAWING_BANK);
            draw_changes();
        }
        if ((uint8_t)(world_state.clock & (WORLD_TILE_TICKS - 1)) == WORLD_TILE_DELAY &&
            world_state.scene.moving_count) {
            rom_select(DRAWING_BANK);
            draw_moving_tiles();
        }
    }
}
