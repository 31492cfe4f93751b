/* The memory map. Plain memory is entered in the page tables, which the processor uses directly; the rest
 * comes through here. So does the first write to each page of RAM, which is how snapshots learn of it. */
#include "emu/machine.h"
#include "emu/trace.h"

enum { SPRITES_ADDRESS = 0xFE00, SPRITES_END = 0xFEA0, IO_ADDRESS = 0xFF00 };

/* The page of RAM behind an address from 8000 to FDFF, or -1. */
static int ram_page(const cw_emu *emu, unsigned address) {
    int odd = address >> 12 & 1;
    if (address < 0xA000)
        return EMU_VIDEO_PAGE + (emu->state.io[IO_VBK] & 1) * 2 + odd;
    if (address < 0xC000) {
        int page = emu_mapper_ram_page(emu);
        return page < 0 ? page : page + odd;
    }
    int bank = emu->state.io[IO_SVBK] & 7;
    return EMU_WORK_PAGE + (odd ? bank + (bank == 0) : 0);
}

void emu_map_ram(cw_emu *emu) {
    for (unsigned slot = 0xA; slot <= 0xE; slot++) {
        int page = ram_page(emu, slot * EMU_PAGE_SIZE);
        emu->read_origins[slot] =
            page < 0 ? 0 : (uintptr_t)&emu->ram[page * EMU_PAGE_SIZE] - slot * EMU_PAGE_SIZE;
        emu->write_origins[slot] =
            page >= 0 && emu->state.written_pages >> page & 1 ? emu->read_origins[slot] : 0;
        emu->traced_origins[slot] = emu->trace && slot >= 0xC ? emu->read_origins[slot] : 0;
        if (emu->traced_origins[slot])
            emu->read_origins[slot] = emu->write_origins[slot] = 0;
    }
}

void emu_set_trace(cw_emu *emu, EmuTrace *trace) {
    emu->trace = trace;
    emu_map_ram(emu);
}

uint8_t cw_emu_read(const cw_emu *emu, uint16_t address) {
    uintptr_t origin = emu->read_origins[address / EMU_PAGE_SIZE];
    if (origin)
        return *emu_host_byte(origin, address);
    if (address >= IO_ADDRESS)
        return emu_io_peek(emu, (uint8_t)address);
    if (address >= SPRITES_ADDRESS)
        return address < SPRITES_END ? emu->state.sprites[address - SPRITES_ADDRESS] : 0;
    int page = ram_page(emu, address);
    return page < 0 ? emu_mapper_read_inside(emu, address)
                    : emu->ram[page * EMU_PAGE_SIZE + address % EMU_PAGE_SIZE];
}

/* The LCD keeps video RAM and the sprites to itself while it reads them. */
static bool is_locked(const cw_emu *emu, uint16_t address) {
    if (address < 0xA000)
        return address >= 0x8000 && emu_lcd_mode(emu) == MODE_DRAW;
    return address >= SPRITES_ADDRESS && (emu_lcd_mode(emu) >= MODE_SEARCH || emu_dma_is_running(emu));
}

uint8_t emu_bus_read(cw_emu *emu, uint16_t address) {
    if (EMU_UNLIKELY(emu->now >= emu->next_event))
        emu_run_events(emu);
    if (address >= IO_ADDRESS)
        return emu_io_read(emu, (uint8_t)address);
    return is_locked(emu, address) ? 0xFF : cw_emu_read(emu, address);
}

void emu_write_video(cw_emu *emu, unsigned offset, uint8_t value) {
    unsigned page = (unsigned)ram_page(emu, 0x8000 + offset);
    emu_draw_catch_up(emu);
    emu->ram[page * EMU_PAGE_SIZE + offset % EMU_PAGE_SIZE] = value;
    emu->video_version++;
    emu->state.written_pages |= UINT64_C(1) << page;
    emu->lively = true;
}

static void write_ram(cw_emu *emu, uint16_t address, uint8_t value) {
    int page = ram_page(emu, address);
    if (page < 0) {
        emu_mapper_write_inside(emu, address, value);
        return;
    }
    uint8_t *byte = &emu->ram[page * EMU_PAGE_SIZE + address % EMU_PAGE_SIZE];
    /* Clearing a bank that is still blank does not make it part of every snapshot. */
    if (*byte != value && !(emu->state.written_pages >> page & 1)) {
        emu->state.written_pages |= UINT64_C(1) << page;
        emu_map_ram(emu);
    }
    *byte = value;
}

void emu_bus_write(cw_emu *emu, uint16_t address, uint8_t value) {
    if (address < 0x8000) {
        emu_mapper_write(emu, address, value);
        return;
    }
    if (EMU_UNLIKELY(emu->now >= emu->next_event))
        emu_run_events(emu);
    if (address >= IO_ADDRESS) {
        emu_io_write(emu, (uint8_t)address, value);
    } else if (is_locked(emu, address)) {
        return;
    } else if (address < 0xA000) {
        emu_write_video(emu, address - 0x8000U, value);
    } else if (address < SPRITES_ADDRESS) {
        write_ram(emu, address, value);
    } else if (address < SPRITES_END) {
        emu_draw_catch_up(emu);
        emu->state.sprites[address - SPRITES_ADDRESS] = value;
        emu->lively = true;
    }
}

void cw_emu_write(cw_emu *emu, uint16_t address, uint8_t value) {
    emu_bus_write(emu, address, value);
    /* What happens between frames is not a sign of life, or a restored machine would differ. */
    emu->lively = false;
    emu->picture.complete = false;
}
