/* What a ROM's header says about its cartridge. */
#include "emu/machine.h"

enum {
    HEADER_LOGO = 0x104,
    HEADER_TITLE = 0x134,
    HEADER_COLOUR = 0x143,
    HEADER_TYPE = 0x147,
    HEADER_ROM_SIZE = 0x148,
    HEADER_RAM_SIZE = 0x149,
    HEADER_CHECKSUM = 0x14D,
    HEADER_END = 0x150,
};

enum { BATTERY = 1, CLOCK = 2, RUMBLE = 4, RAM = 8 };

typedef struct {
    uint8_t code;
    uint8_t parts;
    EmuMapper mapper;
    const char *refusal;
} CartridgeType;

#define REFUSED(name) .refusal = "the " name " mapper is not supported (MBC1, MBC2, MBC3, MBC5 and none are)"

static const CartridgeType TYPES[] = {
    {0x00, .mapper = MAPPER_NONE},
    {0x01, .mapper = MAPPER_MBC1},
    {0x02, RAM, .mapper = MAPPER_MBC1},
    {0x03, RAM | BATTERY, .mapper = MAPPER_MBC1},
    {0x05, .mapper = MAPPER_MBC2},
    {0x06, BATTERY, .mapper = MAPPER_MBC2},
    {0x08, RAM, .mapper = MAPPER_NONE},
    {0x09, RAM | BATTERY, .mapper = MAPPER_NONE},
    {0x0B, REFUSED("MMM01")},
    {0x0C, REFUSED("MMM01")},
    {0x0D, REFUSED("MMM01")},
    {0x0F, BATTERY | CLOCK, .mapper = MAPPER_MBC3},
    {0x10, RAM | BATTERY | CLOCK, .mapper = MAPPER_MBC3},
    {0x11, .mapper = MAPPER_MBC3},
    {0x12, RAM, .mapper = MAPPER_MBC3},
    {0x13, RAM | BATTERY, .mapper = MAPPER_MBC3},
    {0x19, .mapper = MAPPER_MBC5},
    {0x1A, RAM, .mapper = MAPPER_MBC5},
    {0x1B, RAM | BATTERY, .mapper = MAPPER_MBC5},
    {0x1C, RUMBLE, .mapper = MAPPER_MBC5},
    {0x1D, RAM | RUMBLE, .mapper = MAPPER_MBC5},
    {0x1E, RAM | BATTERY | RUMBLE, .mapper = MAPPER_MBC5},
    {0x20, REFUSED("MBC6")},
    {0x22, REFUSED("MBC7")},
    {0xFC, REFUSED("Pocket Camera")},
    {0xFD, REFUSED("TAMA5")},
    {0xFE, REFUSED("HuC3")},
    {0xFF, REFUSED("HuC1")},
};

static CartridgeType type_of(const uint8_t *rom) {
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++)
        if (TYPES[i].code == rom[HEADER_TYPE])
            return TYPES[i];
    return (CartridgeType){.refusal = "the header names an unknown mapper (byte 0x147)"};
}

/* Homebrew often has only one of the logo and the checksum right, and either will do. */
static bool has_header(const uint8_t *file) {
    uint8_t checksum = 0;
    for (int i = HEADER_TITLE; i < HEADER_CHECKSUM; i++)
        checksum -= file[i] + 1;
    const uint8_t *logo = &file[HEADER_LOGO];
    return checksum == file[HEADER_CHECKSUM] ||
           (logo[0] == 0xCE && logo[1] == 0xED && logo[2] == 0x66 && logo[3] == 0x66);
}

const char *emu_header_problem(const uint8_t *file, size_t size) {
    if (size >= 4 && file[0] == 'P' && file[1] == 'K' && file[2] == 3 && file[3] == 4)
        return "not a Game Boy ROM but a ZIP archive: unpack it first";
    if (size < HEADER_END)
        return "not a Game Boy ROM: it is too short to hold a cartridge header";
    if (!has_header(file))
        return "not a Game Boy ROM: it has no cartridge header";
    if (type_of(file).refusal)
        return type_of(file).refusal;
    if (size > EMU_LARGEST_ROM)
        return "larger than 8 MiB, the most that a cartridge holds";
    if (file[HEADER_ROM_SIZE] <= 8 && size < (size_t)2 * EMU_ROM_BANK_SIZE << file[HEADER_ROM_SIZE])
        return "the ROM is cut short: it is smaller than its header says";
    return NULL;
}

static size_t padded_size(size_t size) {
    size_t padded = 2 * EMU_ROM_BANK_SIZE;
    while (padded < size)
        padded *= 2;
    return padded;
}

size_t emu_cartridge_room(size_t size) {
    return padded_size(size) * (1 + sizeof(EmuHandler));
}

/* A cartridge whose header has RAM in only one of its two fields gets some. */
static uint32_t ram_size_of(const uint8_t *rom, unsigned parts) {
    static const uint8_t kibibytes[] = {0, 8, 8, 32, 128, 64};
    uint32_t size = rom[HEADER_RAM_SIZE] < sizeof kibibytes ? kibibytes[rom[HEADER_RAM_SIZE]] * 1024U : 0;
    return size == 0 && (parts & RAM) ? 8 * 1024 : size;
}

static uint64_t hash_of(const uint8_t *rom, size_t size, uint64_t hash) {
    for (size_t i = 0; i < size; i += sizeof(uint64_t)) {
        uint64_t word = 0;
        __builtin_memcpy(&word, &rom[i], sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return hash;
}

EmuCartridge emu_cartridge_from_rom(uint8_t *rom, size_t size, cw_model model) {
    size_t padded = padded_size(size);
    __builtin_memset(&rom[size], 0xFF, padded - size);
    CartridgeType type = type_of(rom);
    bool colour = model == CW_MODEL_AUTO && (rom[HEADER_COLOUR] & 0x80);
    return (EmuCartridge){
        .rom = rom,
        .handlers = (EmuHandler *)&rom[padded],
        .rom_size = (uint32_t)padded,
        .ram_size = type.mapper == MAPPER_MBC2 ? EMU_MBC2_RAM_SIZE : ram_size_of(rom, type.parts),
        .identity = hash_of(rom, padded, 1 + colour),
        .mapper = type.mapper,
        .battery = type.parts & BATTERY,
        .clock = type.parts & CLOCK,
        .rumble = type.parts & RUMBLE,
        .colour = colour,
    };
}
