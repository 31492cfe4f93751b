/* The core's insides. Read this, then machine.c; the other files are one hardware unit each.
 *
 * The processor runs straight to the next event (an interrupt, or the end of the frame). No other unit
 * ticks: each can "catch up" to the present when the game looks at it, and knows when its next event is.
 * Times are clocks of 4,194,304 Hz since the frame began, so between frames the time is 0 and two machines
 * in the same state hold the same bytes.
 *
 * Everything here is freestanding. Facts about the hardware come from Pan Docs and from test ROMs. */
#ifndef EMU_MACHINE_H
#define EMU_MACHINE_H

#include "cartwright/emu.h"
#include "emu/state.h"

#define EMU_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define EMU_ALMOST_ALWAYS(condition) __builtin_expect_with_probability(!!(condition), 1, 0.999)
#define EMU_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* RAM is one array of pages, in this order. A snapshot holds only the pages that were written to. */
enum {
    EMU_PAGE_SIZE = 0x1000,
    EMU_VIDEO_PAGE = 0,
    EMU_WORK_PAGE = 4,
    EMU_CARTRIDGE_PAGE = 12,
    EMU_PAGE_COUNT = 44,
    EMU_ROM_BANK_SIZE = 0x4000,
    EMU_MBC2_RAM_SIZE = 512,
    EMU_LARGEST_ROM = 512 * EMU_ROM_BANK_SIZE,
    EMU_MOST_SOUND_PAIRS = 2048, /* More than the longest frame has. */
    EMU_PALETTE_COUNT = 16,
};

typedef enum { MAPPER_NONE, MAPPER_MBC1, MAPPER_MBC2, MAPPER_MBC3, MAPPER_MBC5 } EmuMapper;

/* Which of the interpreter's handlers runs the code at a place: see decode.h. */
typedef uint16_t EmuHandler;

typedef struct {
    const uint8_t *rom;
    /* One for each byte of ROM, filled in as code first runs. Clones share them: threads that race to fill
     * one in write the same number. */
    EmuHandler *handlers;
    uint32_t rom_size; /* A power of two, at least two banks. */
    uint32_t ram_size;
    uint64_t identity; /* A hash of the ROM and the model. */
    EmuMapper mapper;
    bool battery, clock, rumble, colour;
} EmuCartridge;

/* The value is a pixel's size in bytes. */
typedef enum { PIXELS_SHADES = 1, PIXELS_RGB = 3 } EmuPixelFormat;

typedef struct {
    uint64_t colours;   /* The four that the pairs were made from. */
    uint64_t pairs[16]; /* Two pixels, by the high bits of their colour numbers and then the low bits. */
} EmuPalette;

typedef struct {
    _Alignas(16) uint8_t rgb[CW_SCREEN_PIXELS * PIXELS_RGB];
    EmuPalette palettes[2][EMU_PALETTE_COUNT]; /* As shades, and as RGB. */
    int next_line, window_line;
    bool wanted;   /* Video is on. */
    bool drawing;  /* This frame is being drawn. */
    bool complete; /* The pixels are those of the present state. */
} EmuPicture;

typedef struct {
    int32_t until_step; /* Clocks to the waveform's next position. */
    uint32_t position;  /* For noise, the shift register. */
    uint32_t output;    /* Left and right, as synth.c packs them. */
} EmuVoice;

/* The edges of all waveforms within one sample. */
typedef struct {
    uint32_t change;    /* Their sum. */
    uint32_t too_early; /* Each one times the sample's clocks that came before it. */
} EmuEdges;

typedef struct {
    EmuVoice voices[CHANNEL_COUNT];
    int32_t time;
    int64_t phase;       /* How far into a sample the frame began, in CW_CLOCK_RATE parts of one. */
    uint32_t remainder;  /* What the samples so far leave of a clock, in CW_SOUND_RATE parts of one. */
    uint32_t output;     /* Of all voices, at the end of the last sample. */
    int32_t averages[2]; /* Left and right, to be taken away. */
    uint32_t pairs;
    bool wanted, playing;
    EmuEdges edges[EMU_MOST_SOUND_PAIRS];
    int16_t samples[EMU_MOST_SOUND_PAIRS * 2];
} EmuSynth;

struct cw_emu {
    EmuState state;

    /* All that follows, up to the RAM, can be worked out from the state or never reaches it. */
    /* By an address's top four bits: what to add to it for the host's address, or 0 to go through the bus. */
    uintptr_t read_origins[16], write_origins[16];
    uintptr_t code_origin;  /* The same, for the code that is running. */
    uintptr_t rom_handlers; /* Added to twice the host's address of a byte of ROM, gives its handler's. */
    uint8_t stray_code[4];  /* A copy of an instruction that is not in one piece of plain memory. */

    int32_t now;
    int32_t cycle_clocks; /* Clocks in a machine cycle: 4, or 2 at double speed. */
    int32_t slice_end;    /* When the processor next stops. */
    int32_t frame_end, next_event;
    int32_t timer_event, stat_event, hdma_event;
    int32_t timer_time, sound_time; /* How far these units have caught up. */
    bool replan;                    /* A write changed when, or whether, the next interrupt comes. */
    bool lively;                    /* This frame took an interrupt or used the hardware. */
    uint64_t video_version;         /* Rises whenever video RAM may have changed. */

    struct EmuTrace *trace;       /* Or NULL. */
    uintptr_t traced_origins[16]; /* What a trace has taken out of `read_origins`. */

    EmuCartridge cartridge;
    _Alignas(16) uint8_t ram[EMU_PAGE_COUNT * EMU_PAGE_SIZE];
    EmuPicture picture;
    EmuSynth synth;
};

static inline int32_t emu_earlier(int32_t one, int32_t other) {
    return one < other ? one : other;
}

static inline uint8_t *emu_host_byte(uintptr_t origin, uintptr_t address) {
    return (uint8_t *)(origin + address);
}

/* The size is hidden so that the compiler calls the C library's copy, which is much faster than its own. */
static inline void emu_copy(void *target, const void *source, size_t size) {
    volatile size_t hidden = size;
    __builtin_memcpy(target, source, hidden);
}

static inline unsigned emu_pending_interrupts(const cw_emu *emu) {
    return emu->state.io[IO_IE] & emu->state.io[IO_IF] & 0x1F;
}

static inline bool emu_lcd_is_on(const cw_emu *emu) {
    return emu->state.io[IO_LCDC] & LCDC_ON;
}

static inline unsigned emu_cartridge_pages(const cw_emu *emu) {
    return (emu->cartridge.ram_size + EMU_PAGE_SIZE - 1) / EMU_PAGE_SIZE;
}

/* What a page holds until it is written to. */
static inline uint8_t emu_blank_byte(unsigned page) {
    return page >= EMU_CARTRIDGE_PAGE ? 0xFF : 0;
}

static inline void emu_blank_page(cw_emu *emu, unsigned page) {
    __builtin_memset(&emu->ram[page * EMU_PAGE_SIZE], emu_blank_byte(page), EMU_PAGE_SIZE);
}

/* machine.c */
void emu_init(cw_emu *emu, const EmuCartridge *cartridge); /* `emu` is zeroed. */
void emu_resume(cw_emu *emu);                              /* After the state was replaced. */
void emu_run_events(cw_emu *emu);
void emu_schedule(cw_emu *emu); /* After a unit changed the time of its event. */

/* cpu.c */
void emu_cpu_run(cw_emu *emu, int32_t until);
void emu_cpu_interrupt(cw_emu *emu);
uint8_t emu_cpu_flags(const EmuCpuState *state);

/* bus.c */
void emu_map_ram(cw_emu *emu);
/* Whether a .sav file may have this size. Some emulators add a clock to its end. */
bool emu_battery_fits(const cw_emu *emu, size_t size);
uint8_t emu_bus_read(cw_emu *emu, uint16_t address);
void emu_bus_write(cw_emu *emu, uint16_t address, uint8_t value);
void emu_write_video(cw_emu *emu, unsigned offset, uint8_t value);

/* io.c: FF00 to FFFF, by the low byte. */
uint8_t emu_io_peek(const cw_emu *emu, uint8_t port);
uint8_t emu_io_read(cw_emu *emu, uint8_t port); /* Any but the joypad. */
void emu_io_write(cw_emu *emu, uint8_t port, uint8_t value);
void emu_io_power_on(cw_emu *emu);
void emu_joypad_set(cw_emu *emu, uint8_t buttons);
uint8_t emu_joypad_read(cw_emu *emu);

/* header.c. The first gives NULL, or what is wrong with the file. */
const char *emu_header_problem(const uint8_t *file, size_t size);
/* Room for the ROM, padded to a power of two, and for its handlers. */
size_t emu_cartridge_room(size_t size);
/* `rom` has no problem, and is followed by zeros to the end of that room. */
EmuCartridge emu_cartridge_from_rom(uint8_t *rom, size_t size, cw_model model);

/* mapper.c */
uint32_t emu_mapper_rom_bank(const cw_emu *emu, bool upper);
void emu_map_rom(cw_emu *emu);
int emu_mapper_ram_page(const cw_emu *emu); /* The page at A000, or -1. */
void emu_mapper_write(cw_emu *emu, uint16_t address, uint8_t value);
/* A000 to BFFF while no page is there: MBC2's own RAM, MBC3's clock, or nothing. */
uint8_t emu_mapper_read_inside(const cw_emu *emu, uint16_t address);
void emu_mapper_write_inside(cw_emu *emu, uint16_t address, uint8_t value);
void emu_clock_advance(cw_emu *emu, int32_t clocks);

/* timer.c */
void emu_timer_catch_up(cw_emu *emu);
void emu_timer_plan(cw_emu *emu);
void emu_timer_write(cw_emu *emu, uint8_t port, uint8_t value);

/* lcd.c */
int32_t emu_lcd_position(const cw_emu *emu, int32_t time); /* Clocks since line 0 began. */
unsigned emu_lcd_mode(const cw_emu *emu);
uint8_t emu_lcd_line(const cw_emu *emu);
uint8_t emu_lcd_status(const cw_emu *emu);
int32_t emu_lcd_next_hblank(const cw_emu *emu, int32_t after);
int32_t emu_lcd_steady_clocks(const cw_emu *emu, uint8_t port); /* How long LY or STAT stays as it is. */
void emu_lcd_plan(cw_emu *emu, int32_t after);
void emu_lcd_run_events(cw_emu *emu);
void emu_lcd_write(cw_emu *emu, uint8_t port, uint8_t value);

/* draw.c */
void emu_draw_lines(cw_emu *emu, int first, int end, uint8_t *screen, EmuPixelFormat format);

/* From 5 bits of each. */
static inline uint8_t emu_shade_of_colour(unsigned red, unsigned green, unsigned blue) {
    return (uint8_t)(3 - (5 * red + 9 * green + 2 * blue) / 128);
}

/* picture.c */
void emu_picture_draw_to(cw_emu *emu, int end);
void emu_picture_draw_passed_lines(cw_emu *emu);

/* Call before changing anything that shows. */
static inline void emu_draw_catch_up(cw_emu *emu) {
    if (EMU_UNLIKELY(emu->picture.drawing))
        emu_picture_draw_passed_lines(emu);
}

/* dma.c */
void emu_dma_start(cw_emu *emu);
bool emu_dma_is_running(const cw_emu *emu);
void emu_hdma_start(cw_emu *emu, uint8_t value);
void emu_hdma_plan(cw_emu *emu, int32_t after);
void emu_hdma_run_events(cw_emu *emu);

/* sound.c */
void emu_sound_catch_up(cw_emu *emu);
uint8_t emu_sound_peek(const cw_emu *emu, uint8_t port);
void emu_sound_write(cw_emu *emu, uint8_t port, uint8_t value);
void emu_sound_divider_reset(cw_emu *emu);

/* synth.c */
void emu_synth_run(cw_emu *emu, int32_t until);
void emu_synth_finish_frame(EmuSynth *synth);
void emu_synth_trigger(cw_emu *emu, int channel);

#endif
