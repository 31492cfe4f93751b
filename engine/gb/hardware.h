/* The Game Boy's registers that C code uses, under their usual names. Each needs its whole address, because
 * SDCC does not always reach it with `ldh`. */
#ifndef CARTWRIGHT_GB_HARDWARE_H
#define CARTWRIGHT_GB_HARDWARE_H

#include <stdint.h>

#pragma disable_warning 182 /* "address for sfr probably out of range" */

#define IO_REGISTERS ((volatile uint8_t *)0xFF00)

__sfr __at(0xFF10) NR10;
__sfr __at(0xFF11) NR11;
__sfr __at(0xFF12) NR12;
__sfr __at(0xFF13) NR13;
__sfr __at(0xFF14) NR14;
__sfr __at(0xFF17) NR22;
__sfr __at(0xFF19) NR24;
__sfr __at(0xFF1C) NR32;
__sfr __at(0xFF20) NR41;
__sfr __at(0xFF21) NR42;
__sfr __at(0xFF22) NR43;
__sfr __at(0xFF23) NR44;
__sfr __at(0xFF24) NR50;
__sfr __at(0xFF25) NR51;
__sfr __at(0xFF26) NR52;
__sfr __at(0xFF4F) VBK;

enum {
    LCDC_BACKGROUND = 0x01,
    LCDC_SPRITES = 0x02,
    LCDC_TALL_SPRITES = 0x04,
    LCDC_WINDOW = 0x20,
    LCDC_HIGH_WINDOW_MAP = 0x40,
    LCDC_ON = 0x80
};

#define SPRITE_TILES 0x8000U
#define HIGH_TILES 0x8800U /* background tiles 128 to 255 */
#define LOW_TILES 0x9000U  /* background tiles 0 to 127 */
#define BACKGROUND_MAP 0x9800U
#define WINDOW_MAP 0x9C00U

enum { TILE_BYTES = 16, MAP_ROW_BYTES = 32, WINDOW_X_BIAS = 7 };
enum { SPRITE_HEIGHT = 16, SPRITES_A_LINE = 10, SPRITE_MIRRORED = 0x20 };

typedef struct {
    uint8_t y, x, tile, attributes;
} Sprite;

#endif
