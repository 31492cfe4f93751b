/* The cartridge's mapper: MBC1, MBC2, MBC3 with its clock, or MBC5. The clock counts the game's time, never
 * the host's, so that runs repeat. */
#include "emu/machine.h"

enum { RAM_BANK_SIZE = 0x2000, FIRST_CLOCK_BANK = 8, CLOCK_STOPPED = 0x40, CLOCK_OVERFLOW = 0x80 };
enum { MBC2_ROM_REGISTER = 0x100 /* A bit of the address. */, MBC2_MISSING_BITS = 0xF0 };

static inline uint32_t rom_bank(const cw_emu *emu, bool upper) {
    const EmuMapperState *mapper = &emu->state.mapper;
    uint32_t bank = upper;
    if (emu->cartridge.mapper == MAPPER_MBC5) {
        bank = upper ? (uint32_t)mapper->rom_high << 8 | mapper->rom_low : 0;
    } else if (emu->cartridge.mapper == MAPPER_MBC2 || emu->cartridge.mapper == MAPPER_MBC3) {
        bank = upper ? mapper->rom_low + (mapper->rom_low == 0) : 0;
    } else if (emu->cartridge.mapper == MAPPER_MBC1) {
        uint32_t low = mapper->rom_low & 0x1F;
        bank =
            (upper ? low + (low == 0) : 0) | (upper || (mapper->mode & 1) ? (mapper->ram_bank & 3U) << 5 : 0);
    }
    return bank & (emu->cartridge.rom_size / EMU_ROM_BANK_SIZE - 1);
}

uint32_t emu_mapper_rom_bank(const cw_emu *emu, bool upper) {
    return rom_bank(emu, upper);
}

static inline void map_rom_bank(cw_emu *emu, bool upper) {
    uintptr_t bank = (uintptr_t)&emu->cartridge.rom[rom_bank(emu, upper) * EMU_ROM_BANK_SIZE];
    for (unsigned i = 0; i < 4; i++)
        emu->read_origins[upper * 4 + i] = bank - upper * EMU_ROM_BANK_SIZE;
}

void emu_map_rom(cw_emu *emu) {
    map_rom_bank(emu, false);
    map_rom_bank(emu, true);
}

int emu_mapper_ram_page(const cw_emu *emu) {
    const EmuCartridge *cartridge = &emu->cartridge;
    const EmuMapperState *mapper = &emu->state.mapper;
    unsigned bank = mapper->ram_bank & (cartridge->rumble ? 7 : 15);
    if (cartridge->mapper == MAPPER_MBC1)
        bank = mapper->mode & 1 ? bank & 3 : 0;
    if (cartridge->ram_size == 0 || (!mapper->ram_on && cartridge->mapper != MAPPER_NONE) ||
        cartridge->mapper == MAPPER_MBC2 || (cartridge->mapper == MAPPER_MBC3 && bank >= FIRST_CLOCK_BANK))
        return -1;
    return EMU_CARTRIDGE_PAGE + (int)((bank * RAM_BANK_SIZE & (cartridge->ram_size - 1)) / EMU_PAGE_SIZE);
}

__attribute__((noinline)) static void write_ram_register(cw_emu *emu, uint16_t address, uint8_t value) {
    EmuMapperState *mapper = &emu->state.mapper;
    if (address < 0x2000) {
        mapper->ram_on = (value & 0x0F) == 0x0A;
    } else if (address < 0x6000) {
        mapper->ram_bank = value;
    } else {
        if (mapper->mode == 0 && value == 1)
            __builtin_memcpy(mapper->latched, mapper->clock, sizeof mapper->latched);
        mapper->mode = value;
    }
    emu_map_ram(emu);
    map_rom_bank(emu, false);
}

static void write_mbc2_register(EmuMapperState *mapper, uint16_t address, uint8_t value) {
    if (address >= 0x4000)
        return;
    if (address & MBC2_ROM_REGISTER)
        mapper->rom_low = value & 0x0F;
    else
        mapper->ram_on = (value & 0x0F) == 0x0A;
}

void emu_mapper_write(cw_emu *emu, uint16_t address, uint8_t value) {
    if (emu->cartridge.mapper == MAPPER_NONE)
        return;
    if (emu->cartridge.mapper == MAPPER_MBC2)
        write_mbc2_register(&emu->state.mapper, address, value);
    else if (address < 0x2000 || address >= 0x4000)
        write_ram_register(emu, address, value);
    else if (address >= 0x3000 && emu->cartridge.mapper == MAPPER_MBC5)
        emu->state.mapper.rom_high = value & 1;
    else
        emu->state.mapper.rom_low = value;
    map_rom_bank(emu, true);
}

/* The clock register that is selected in place of RAM, or -1. */
static int selected_clock_register(const cw_emu *emu) {
    int index = (emu->state.mapper.ram_bank & 15) - FIRST_CLOCK_BANK;
    return emu->cartridge.clock && emu->state.mapper.ram_on && index >= 0 && index < CLOCK_REGISTERS ? index
                                                                                                     : -1;
}

static const uint8_t CLOCK_MASKS[CLOCK_REGISTERS] = {0x3F, 0x3F, 0x1F, 0xFF, 0xC1};

static bool has_mbc2_ram(const cw_emu *emu) {
    return emu->cartridge.mapper == MAPPER_MBC2 && emu->state.mapper.ram_on;
}

static size_t mbc2_cell(uint16_t address) {
    return (size_t)EMU_CARTRIDGE_PAGE * EMU_PAGE_SIZE + address % EMU_MBC2_RAM_SIZE;
}

uint8_t emu_mapper_read_inside(const cw_emu *emu, uint16_t address) {
    if (has_mbc2_ram(emu))
        return emu->ram[mbc2_cell(address)] | MBC2_MISSING_BITS;
    int index = selected_clock_register(emu);
    return index < 0 ? 0xFF : emu->state.mapper.latched[index];
}

void emu_mapper_write_inside(cw_emu *emu, uint16_t address, uint8_t value) {
    if (has_mbc2_ram(emu)) {
        emu->ram[mbc2_cell(address)] = value | MBC2_MISSING_BITS;
        emu->state.written_pages |= UINT64_C(1) << EMU_CARTRIDGE_PAGE;
    }
    int index = selected_clock_register(emu);
    if (index >= 0)
        emu->state.mapper.clock[index] = value & CLOCK_MASKS[index];
    if (index == CLOCK_SECONDS)
        emu->state.mapper.clock_fraction = 0;
}

static void count_second(uint8_t *clock) {
    static const int limits[] = {60, 60, 24, 256};
    for (int i = CLOCK_SECONDS; i <= CLOCK_DAYS; i++) {
        int next = clock[i] + 1;
        clock[i] = next == limits[i] ? 0 : next & CLOCK_MASKS[i];
        if (next != limits[i])
            return;
    }
    clock[CLOCK_FLAGS] = (clock[CLOCK_FLAGS] ^ 1) | (clock[CLOCK_FLAGS] & 1 ? CLOCK_OVERFLOW : 0);
}

void emu_clock_advance(cw_emu *emu, int32_t clocks) {
    EmuMapperState *mapper = &emu->state.mapper;
    if (mapper->clock[CLOCK_FLAGS] & CLOCK_STOPPED)
        return;
    mapper->clock_fraction += (uint32_t)clocks;
    if (mapper->clock_fraction >= CW_CLOCK_RATE)
        count_second(mapper->clock);
    mapper->clock_fraction %= CW_CLOCK_RATE;
}

const uint8_t *cw_emu_battery(const cw_emu *emu, size_t *size) {
    *size = emu->cartridge.battery ? emu->cartridge.ram_size : 0;
    return *size ? &emu->ram[EMU_CARTRIDGE_PAGE * EMU_PAGE_SIZE] : NULL;
}

bool emu_battery_fits(const cw_emu *emu, size_t size) {
    size_t room = 0;
    return cw_emu_battery(emu, &room) && (size == room || size == room + 44 || size == room + 48);
}

bool cw_emu_set_battery(cw_emu *emu, const void *data, size_t size) {
    if (!emu_battery_fits(emu, size))
        return false;
    size_t room = emu->cartridge.ram_size;
    uint8_t *ram = &emu->ram[EMU_CARTRIDGE_PAGE * EMU_PAGE_SIZE];
    __builtin_memcpy(ram, data, room);
    for (size_t i = 0; i < room; i++)
        if (ram[i] != emu_blank_byte(EMU_CARTRIDGE_PAGE))
            emu->state.written_pages |= UINT64_C(1) << (EMU_CARTRIDGE_PAGE + i / EMU_PAGE_SIZE);
    emu_map_ram(emu);
    return true;
}
