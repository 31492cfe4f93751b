/* Snapshots and deltas.
 *
 * A snapshot is a head (which ends with the emu_state) and then each page of RAM that the game has written
 * to. A delta is a check word and then, for each 8-byte word that differs from the base, how many words were
 * passed over (7 bits a byte, low first), a byte with a bit for each byte that differs, and those bytes.
 * Words are counted through the state and then through all pages, written or not. */
#include "emu/machine.h"

enum {
    SNAPSHOT_VERSION = 1,
    WORD = 8,
    STATE_WORDS = sizeof(EmuState) / WORD,
    PAGE_WORDS = EMU_PAGE_SIZE / WORD
};

typedef struct {
    char magic[4];
    uint32_t version;
    uint64_t identity;
    EmuState state;
} SnapshotHead;

_Static_assert(sizeof(EmuState) == 656, "the layout of a snapshot is fixed");

/* The lowest page of a set, which loses it. */
static unsigned take_page(uint64_t *pages) {
    unsigned page = (unsigned)__builtin_ctzll(*pages);
    *pages &= *pages - 1;
    return page;
}

static void blank_pages(cw_emu *emu, uint64_t pages) {
    while (pages)
        emu_blank_page(emu, take_page(&pages));
}

static uint64_t possible_pages(const cw_emu *emu) {
    uint64_t cartridge = (UINT64_C(1) << emu_cartridge_pages(emu)) - 1;
    uint64_t video = emu->cartridge.colour ? 0xF : 0x3;
    uint64_t work = emu->cartridge.colour ? 0xFF : 0x3;
    return video << EMU_VIDEO_PAGE | work << EMU_WORK_PAGE | cartridge << EMU_CARTRIDGE_PAGE;
}

static size_t snapshot_size(uint64_t pages) {
    return sizeof(SnapshotHead) + (size_t)__builtin_popcountll(pages) * EMU_PAGE_SIZE;
}

/* A delta of nothing but changes takes ten bytes a word. */
size_t cw_emu_snapshot_bound(const cw_emu *emu) {
    return snapshot_size(possible_pages(emu)) / WORD * (WORD + 2) + 2 * EMU_PAGE_COUNT;
}

static bool within(int32_t value, int32_t low, int32_t high) {
    return value >= low && value <= high;
}

/* Damaged bytes may play nonsense, but must not reach outside the machine or stop its time. */
static bool is_sound(const cw_emu *emu, const EmuState *state) {
    const uint8_t *io = state->io;
    bool colour_in_use = io[IO_VBK] || io[IO_SVBK] || io[IO_KEY1] || io[IO_HDMA5] != 0xFF;
    return !(state->written_pages & ~possible_pages(emu)) && (emu->cartridge.colour || !colour_in_use) &&
           within(state->vblank_time, io[IO_LCDC] & LCDC_ON ? 1 : 0, CW_FRAME_CLOCKS) &&
           (state->serial_time == EMU_NEVER || within(state->serial_time, 1, CW_FRAME_CLOCKS)) &&
           within(state->dma_start, -CW_FRAME_CLOCKS, CW_FRAME_CLOCKS) &&
           within(state->dma_end, 0, CW_FRAME_CLOCKS) && state->timer.divider % 4 == 0 &&
           state->cpu.carry <= 1;
}

static bool read_head(const cw_emu *emu, const void *snapshot, size_t size, SnapshotHead *head) {
    if (size < sizeof *head)
        return false;
    __builtin_memcpy(head, snapshot, sizeof *head);
    return head->magic[0] == 'C' && head->magic[1] == 'W' && head->magic[2] == 'S' && head->magic[3] == 'S' &&
           head->version == SNAPSHOT_VERSION && head->identity == emu->cartridge.identity &&
           size == snapshot_size(head->state.written_pages) && is_sound(emu, &head->state);
}

size_t cw_emu_snapshot(const cw_emu *emu, void *snapshot) {
    SnapshotHead head = {{'C', 'W', 'S', 'S'}, SNAPSHOT_VERSION, emu->cartridge.identity, emu->state};
    __builtin_memcpy(snapshot, &head, sizeof head);
    size_t size = sizeof head;
    for (uint64_t pages = emu->state.written_pages; pages; size += EMU_PAGE_SIZE)
        emu_copy((uint8_t *)snapshot + size, &emu->ram[take_page(&pages) * EMU_PAGE_SIZE], EMU_PAGE_SIZE);
    return size;
}

static void restore_pages(cw_emu *emu, const void *snapshot, uint64_t pages) {
    const uint8_t *source = (const uint8_t *)snapshot + sizeof(SnapshotHead);
    blank_pages(emu, emu->state.written_pages & ~pages);
    for (; pages; source += EMU_PAGE_SIZE)
        emu_copy(&emu->ram[take_page(&pages) * EMU_PAGE_SIZE], source, EMU_PAGE_SIZE);
}

bool cw_emu_restore(cw_emu *emu, const void *snapshot, size_t size) {
    SnapshotHead head;
    if (!read_head(emu, snapshot, size, &head))
        return false;
    restore_pages(emu, snapshot, head.state.written_pages);
    emu->state = head.state;
    emu_resume(emu);
    return true;
}

/* ---- Deltas ---- */

static uint64_t word_at(const uint8_t *bytes, size_t index) {
    uint64_t word = 0;
    __builtin_memcpy(&word, &bytes[index * WORD], WORD);
    return word;
}

/* Ties a delta to its base, well enough to catch a mix-up. */
static uint32_t check_word(const SnapshotHead *base) {
    uint64_t sum = base->identity;
    for (size_t i = 0; i < STATE_WORDS; i++)
        sum += (word_at((const uint8_t *)&base->state, i) ^ i) * (0x9E3779B97F4A7C15U + 2 * i);
    return (uint32_t)(sum >> 32);
}

typedef struct {
    uint8_t *end;
    size_t next_word;
} DeltaWriter;

static void put_word(DeltaWriter *writer, size_t index, uint64_t word, uint64_t difference) {
    uint8_t *end = writer->end;
    size_t passed = index - writer->next_word;
    for (; passed >= 0x80; passed >>= 7)
        *end++ = (uint8_t)(passed | 0x80);
    *end++ = (uint8_t)passed;
    uint8_t *mask = end++;
    unsigned bits = 0;
    while (difference) {
        int byte = __builtin_ctzll(difference) / 8;
        bits |= 1U << byte;
        *end++ = (uint8_t)(word >> byte * 8);
        difference &= ~(UINT64_C(0xFF) << byte * 8);
    }
    *mask = (uint8_t)bits;
    *writer = (DeltaWriter){end, index + 1};
}

static void put_words(DeltaWriter *writer, size_t first, const uint8_t *now, const uint8_t *base,
                      size_t count) {
    for (size_t i = 0; i < count; i++)
        if (word_at(now, i) != word_at(base, i))
            put_word(writer, first + i, word_at(now, i), word_at(now, i) ^ word_at(base, i));
}

static void put_page(DeltaWriter *writer, size_t first, const uint8_t *now, const uint8_t *base) {
    enum { STRETCH = 32 }; /* Words compared at once, without a branch. */
    for (size_t start = 0; start < PAGE_WORDS; start += STRETCH) {
        uint64_t difference = 0;
#pragma GCC unroll 16
        for (size_t i = start; i < start + STRETCH; i++)
            difference |= word_at(now, i) ^ word_at(base, i);
        if (difference)
            put_words(writer, first + start, &now[start * WORD], &base[start * WORD], STRETCH);
    }
}

size_t cw_emu_delta(const cw_emu *emu, const void *base, size_t base_size, void *delta) {
    SnapshotHead head;
    if (!read_head(emu, base, base_size, &head))
        return 0;
    uint32_t check = check_word(&head);
    __builtin_memcpy(delta, &check, sizeof check);
    DeltaWriter writer = {(uint8_t *)delta + sizeof check, 0};
    put_words(&writer, 0, (const uint8_t *)&emu->state, (const uint8_t *)&head.state, STATE_WORDS);
    uint8_t blank[EMU_PAGE_SIZE];
    for (uint64_t pages = emu->state.written_pages; pages;) {
        unsigned page = take_page(&pages);
        const uint8_t *before = blank;
        if (head.state.written_pages >> page & 1)
            before =
                (const uint8_t *)base + snapshot_size(head.state.written_pages & ((UINT64_C(1) << page) - 1));
        else
            __builtin_memset(blank, emu_blank_byte(page), sizeof blank);
        put_page(&writer, STATE_WORDS + page * PAGE_WORDS, &emu->ram[page * EMU_PAGE_SIZE], before);
    }
    return (size_t)(writer.end - (uint8_t *)delta);
}

typedef struct {
    const uint8_t *next, *end;
    size_t next_word;
} DeltaReader;

/* Moves to the next word's mask and gives the word's number; SIZE_MAX when the bytes run out. */
static size_t seek_word(DeltaReader *reader) {
    size_t passed = 0;
    for (int shift = 0; shift <= 14 && reader->next < reader->end; shift += 7) {
        uint8_t byte = *reader->next++;
        passed |= (size_t)(byte & 0x7F) << shift;
        if (byte < 0x80 && reader->next < reader->end) {
            reader->next_word += passed + 1;
            return reader->next_word - 1;
        }
    }
    return SIZE_MAX;
}

/* Changes `state`, and `ram` unless that is NULL. False when the delta is damaged. */
static bool apply(DeltaReader reader, EmuState *state, uint8_t *ram) {
    while (reader.next < reader.end) {
        size_t index = seek_word(&reader);
        uint8_t unused[WORD];
        uint8_t *target = unused;
        if (index < STATE_WORDS)
            target = (uint8_t *)state + index * WORD;
        else if (index >= STATE_WORDS + EMU_PAGE_COUNT * PAGE_WORDS ||
                 !(state->written_pages >> (index - STATE_WORDS) / PAGE_WORDS & 1))
            return false;
        else if (ram)
            target = &ram[(index - STATE_WORDS) * WORD];
        for (unsigned mask = *reader.next++; mask; mask &= mask - 1) {
            if (reader.next == reader.end)
                return false;
            target[__builtin_ctz(mask)] = *reader.next++;
        }
    }
    return true;
}

bool cw_emu_restore_delta(cw_emu *emu, const void *base, size_t base_size, const void *delta,
                          size_t delta_size) {
    SnapshotHead head;
    uint32_t check = 0;
    if (delta_size < sizeof check || !read_head(emu, base, base_size, &head))
        return false;
    __builtin_memcpy(&check, delta, sizeof check);
    uint64_t base_pages = head.state.written_pages;
    DeltaReader reader = {(const uint8_t *)delta + sizeof check, (const uint8_t *)delta + delta_size, 0};
    if (check != check_word(&head) || !apply(reader, &head.state, NULL) || !is_sound(emu, &head.state))
        return false;
    restore_pages(emu, base, base_pages);
    blank_pages(emu, base_pages & ~head.state.written_pages);
    emu->state = head.state;
    apply(reader, &emu->state, emu->ram);
    emu_resume(emu);
    return true;
}
