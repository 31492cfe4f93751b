/* A headless Game Boy and Game Boy Color, made for search and for agents.
 *
 *     cw_emu *emu = cw_emu_new(rom, rom_size, CW_MODEL_AUTO, &error);
 *     void *snapshot = malloc(cw_emu_snapshot_bound(emu));
 *     cw_emu_step(emu, 300, 0);
 *     size_t size = cw_emu_snapshot(emu, snapshot);
 *     cw_emu_step(emu, 16, CW_BUTTON_RIGHT);
 *     uint8_t x = cw_emu_read(emu, 0xC0B2);
 *     cw_emu_restore(emu, snapshot, size);
 *
 * The same ROM and inputs always give the same state, whether or not pictures and sound are asked for.
 * Instances can run on different threads: use each on one thread at a time. See docs/emulator.md. */
#ifndef CARTWRIGHT_EMU_H
#define CARTWRIGHT_EMU_H

#include "cartwright/inputs.h"

enum {
    CW_SCREEN_WIDTH = 160,
    CW_SCREEN_HEIGHT = 144,
    CW_SCREEN_PIXELS = CW_SCREEN_WIDTH * CW_SCREEN_HEIGHT,
    CW_CLOCK_RATE = 4194304, /* Clocks a second. */
    CW_FRAME_CLOCKS = 70224, /* So there are 59.73 frames a second. */
    CW_SOUND_RATE = 48000,
};

typedef struct cw_emu cw_emu;

typedef enum {
    CW_MODEL_AUTO, /* A Game Boy Color when the cartridge's header asks for one. */
    CW_MODEL_MONOCHROME,
} cw_model;

typedef enum {
    CW_EMU_RUNNING,
    CW_EMU_CRASHED, /* The processor met an illegal opcode, and is locked until a reset. */
    CW_EMU_HUNG,    /* It is in a loop that nothing can end, or has shown no sign of life for ten seconds. */
} cw_emu_state;

/* ---- Running ---- */

/* Copies the ROM and powers on, with no saved game. Refuses what is not a ROM, and mappers other than MBC1,
 * MBC2, MBC3 and MBC5. */
CW_API cw_emu *cw_emu_new(const void *rom, size_t size, cw_model model, cw_error *error);
/* Another machine in the same state, which shares the ROM. */
CW_API cw_emu *cw_emu_clone(const cw_emu *emu);
CW_API void cw_emu_free(cw_emu *emu);

/* Switches off and on. Battery RAM and the count of frames are kept. */
CW_API void cw_emu_reset(cw_emu *emu);
/* Holds `buttons` (CW_BUTTON_ bits) for `frames`. A frame ends as the vertical blank starts. */
CW_API cw_emu_state cw_emu_step(cw_emu *emu, uint32_t frames, unsigned buttons);
/* Every step of `inputs`, from the present state. */
CW_API cw_emu_state cw_emu_play(cw_emu *emu, const cw_inputs *inputs);

CW_API cw_emu_state cw_emu_status(const cw_emu *emu);
CW_API uint64_t cw_emu_frames(const cw_emu *emu);
/* The buttons of the last step. */
CW_API unsigned cw_emu_buttons(const cw_emu *emu);
CW_API bool cw_emu_is_colour(const cw_emu *emu);

/* ---- Memory. Looking never changes the machine. ---- */

/* The byte at an address, in the banks that are selected now. */
CW_API uint8_t cw_emu_read(const cw_emu *emu, uint16_t address);
/* Writes as the processor would, so it can also select a bank or set a hardware register. */
CW_API void cw_emu_write(cw_emu *emu, uint16_t address, uint8_t value);

typedef enum {
    CW_MEMORY_WORK,      /* From C000: 8 KB, or 32 KB in colour. */
    CW_MEMORY_HIGH,      /* From FF80: 127 bytes. */
    CW_MEMORY_VIDEO,     /* From 8000: 8 KB, or 16 KB in colour. */
    CW_MEMORY_SPRITES,   /* From FE00: 40 times y + 16, x + 8, tile and attributes. */
    CW_MEMORY_CARTRIDGE, /* From A000: up to 128 KB. */
    CW_MEMORY_ROM,
} cw_memory;

/* The memory itself, with its banks in order and no copy. The pointer lasts as long as the machine. */
CW_API const uint8_t *cw_emu_memory(const cw_emu *emu, cw_memory memory, size_t *size);

/* What the screen is made of, at the end of the frame. */
typedef struct {
    const uint8_t *background; /* 32 by 32 tile numbers. In colour their attributes are 0x2000 further on. */
    const uint8_t *window;     /* The same for the window. */
    const uint8_t *sprites;    /* As CW_MEMORY_SPRITES. */
    uint8_t scroll_x, scroll_y;
    uint8_t window_x, window_y; /* The window's left edge is at window_x - 7. */
    uint8_t sprite_height;      /* 8 or 16. */
    bool screen_on, window_shown, sprites_shown;
} cw_emu_view;

CW_API void cw_emu_get_view(const cw_emu *emu, cw_emu_view *view);

typedef struct {
    uint16_t af, bc, de, hl, sp;
    uint16_t pc;       /* After a crash, the address of the illegal opcode. */
    uint16_t rom_bank; /* The bank at 4000. */
    bool interrupts_on, halted;
} cw_emu_registers;

CW_API void cw_emu_get_registers(const cw_emu *emu, cw_emu_registers *registers);

/* The bytes of a .sav file; NULL and 0 when the cartridge has no battery. */
CW_API const uint8_t *cw_emu_battery(const cw_emu *emu, size_t *size);
/* False when `size` is not that of the battery RAM. A clock's 44 or 48 bytes after it are ignored. */
CW_API bool cw_emu_set_battery(cw_emu *emu, const void *data, size_t size);

/* ---- Snapshots: plain bytes, for any machine with the same ROM and model. ---- */

/* Room enough for any snapshot or delta of this machine. */
CW_API size_t cw_emu_snapshot_bound(const cw_emu *emu);
/* Returns the size, which counts only the RAM that the game has written to. */
CW_API size_t cw_emu_snapshot(const cw_emu *emu, void *snapshot);
/* False, with nothing changed, for bytes that are not a snapshot of this ROM and model. */
CW_API bool cw_emu_restore(cw_emu *emu, const void *snapshot, size_t size);

/* Writes how the present state differs from the snapshot `base`, and returns the size; 0 for a bad base. */
CW_API size_t cw_emu_delta(const cw_emu *emu, const void *base, size_t base_size, void *delta);
/* `base` must be the snapshot that the delta was made from. False, with nothing changed, for bad bytes. */
CW_API bool cw_emu_restore_delta(cw_emu *emu, const void *base, size_t base_size, const void *delta,
                                 size_t delta_size);

/* ---- Pictures and sound ---- */

/* While video is on, the last frame of each step is drawn line by line as it runs. Otherwise, and after a
 * restore, the screen is drawn on request from the state as it stands, without mid-frame effects. */
CW_API void cw_emu_set_video(cw_emu *emu, bool on);
/* CW_SCREEN_PIXELS shades, from 0 (lightest) to 3. Colours go by their brightness. */
CW_API void cw_emu_screen_shades(cw_emu *emu, uint8_t *shades);
/* Red, green and blue bytes for each pixel. Monochrome is the greys 255, 170, 85 and 0. */
CW_API void cw_emu_screen_rgb(cw_emu *emu, uint8_t *rgb);

/* While sound is on, the last frame of each step is heard: step one frame at a time to record. */
CW_API void cw_emu_set_sound(cw_emu *emu, bool on);
/* That frame's samples, left then right, at CW_SOUND_RATE. They last until the next step. */
CW_API const int16_t *cw_emu_sound(const cw_emu *emu, size_t *pairs);

#endif
