/* All of the machine but its RAM, as a snapshot holds it: no pointers, no bools and no padding that the
 * compiler chooses. Changing this layout needs a new SNAPSHOT_VERSION in snapshot.c. */
#ifndef EMU_STATE_H
#define EMU_STATE_H

#include <stdint.h>

/* The hardware registers, by the low byte of their address. */
// clang-format off
enum {
    IO_JOYP = 0x00, IO_SB, IO_SC, IO_DIV = 0x04, IO_TIMA, IO_TMA, IO_TAC, IO_IF = 0x0F,
    IO_NR10 = 0x10, IO_NR30 = 0x1A, IO_NR32 = 0x1C, IO_NR43 = 0x22, IO_NR50 = 0x24, IO_NR51, IO_NR52,
    IO_WAVE = 0x30,
    IO_LCDC = 0x40, IO_STAT, IO_SCY, IO_SCX, IO_LY, IO_LYC, IO_DMA, IO_BGP, IO_OBP0, IO_OBP1, IO_WY, IO_WX,
    IO_KEY1 = 0x4D, IO_VBK = 0x4F, IO_HDMA1 = 0x51, IO_HDMA2, IO_HDMA3, IO_HDMA4, IO_HDMA5,
    IO_BCPS = 0x68, IO_BCPD, IO_OCPS, IO_OCPD, IO_SVBK = 0x70,
    IO_HIGH_RAM = 0x80, IO_IE = 0xFF,
};
// clang-format on

enum {
    INTERRUPT_VBLANK = 1,
    INTERRUPT_STAT = 2,
    INTERRUPT_TIMER = 4,
    INTERRUPT_SERIAL = 8,
    INTERRUPT_PAD = 16
};

enum {
    LCDC_BACKGROUND = 0x01,
    LCDC_SPRITES = 0x02,
    LCDC_TALL_SPRITES = 0x04,
    LCDC_BACKGROUND_MAP = 0x08,
    LCDC_LOW_TILES = 0x10,
    LCDC_WINDOW = 0x20,
    LCDC_WINDOW_MAP = 0x40,
    LCDC_ON = 0x80,
};

enum { MODE_HBLANK, MODE_VBLANK, MODE_SEARCH, MODE_DRAW };

enum {
    LINE_CLOCKS = 456,
    DRAW_START = 80,
    HBLANK_START = 252, /* The shortest drawing time: sprites and scrolling do not lengthen it here. */
    VBLANK_START = 144 * LINE_CLOCKS,
    EMU_NEVER = 0x40000000,
};

enum { KEY1_ARMED = 0x01, KEY1_DOUBLE_SPEED = 0x80 };
enum { CPU_RUNNING, CPU_HALTED, CPU_STOPPING, CPU_STOPPED, CPU_CRASHED };
enum { CHANNEL_SWEEP, CHANNEL_PULSE, CHANNEL_WAVE, CHANNEL_NOISE, CHANNEL_COUNT };
enum { CLOCK_SECONDS, CLOCK_MINUTES, CLOCK_HOURS, CLOCK_DAYS, CLOCK_FLAGS, CLOCK_REGISTERS };

/* Flags are kept in the form that is cheapest to make; emu_cpu_flags() gives the F register. */
typedef struct {
    uint16_t pc, sp, hl;
    uint8_t a, b, c, d, e;
    uint8_t nonzero; /* Z is set when this is 0. */
    uint8_t carry;   /* 0 or 1. */
    uint8_t half;    /* H is bit 4. */
    uint8_t subtract;
    uint8_t mode; /* CPU_ */
    uint8_t interrupts_on;
    uint8_t just_enabled; /* EI lets one more instruction run first. */
    uint8_t halt_bug;     /* The next opcode is read twice. */
    uint8_t unused;
} EmuCpuState;

typedef struct {
    uint16_t divider; /* DIV is the high byte. */
    uint8_t phase;    /* Of an overflow: see timer.c. */
    uint8_t unused;
} EmuTimerState;

typedef struct {
    uint16_t length;
    uint8_t volume, envelope_timer;
} EmuChannelState;

typedef struct {
    EmuChannelState channels[CHANNEL_COUNT];
    uint16_t until_step; /* Clocks to the next step of the 512 Hz sequencer. */
    uint16_t sweep_period;
    uint8_t step;
    uint8_t sweep_timer, sweep_on, sweep_went_down;
} EmuSoundState;

typedef struct {
    uint32_t clock_fraction; /* Clocks into the second. */
    uint8_t clock[CLOCK_REGISTERS], latched[CLOCK_REGISTERS];
    uint8_t ram_on;
    uint8_t rom_low, rom_high, ram_bank;
    uint8_t mode; /* MBC1's banking mode, or the last write to MBC3's latch. */
    uint8_t unused;
} EmuMapperState;

typedef struct {
    uint64_t written_pages; /* A bit for each page of RAM. */
    uint64_t frames;
    EmuCpuState cpu;
    EmuTimerState timer;
    EmuSoundState sound;
    EmuMapperState mapper;
    int32_t vblank_time; /* The next one, while the LCD is on. */
    int32_t serial_time; /* When the byte is out, or EMU_NEVER. */
    int32_t dma_start, dma_end;
    uint16_t stall; /* Clocks that HDMA has taken from the processor. */
    uint16_t quiet_frames;
    uint8_t buttons;
    uint8_t first_line; /* The LCD was switched on since the last vertical blank. */
    uint8_t unused[6];
    uint8_t io[256]; /* With high RAM and IE. */
    uint8_t sprites[160];
    uint8_t palettes[2][64]; /* Background, then sprites. */
} EmuState;

#endif
