#include "run/battery.h"

#include "emu/machine.h"
#include "engine/world/checksums.h"
#include "engine/world/descriptor.h"

enum { IDENTITY_BYTES = 4, ENGINE_BATTERY_BYTES = 0x2000 };

_Static_assert(WORLD_GAME_OFFSET + offsetof(WorldGame, identity) == 0x180, "every release has it there");

typedef struct {
    const uint8_t *bytes;
    size_t size;
    const WorldDescriptor *descriptor; /* NULL unless Cartwright built it */
} Rom;

static bool starts_alike(const void *left, const void *right) {
    for (int i = 0; i < IDENTITY_BYTES; i++)
        if (((const uint8_t *)left)[i] != ((const uint8_t *)right)[i])
            return false;
    return true;
}

static bool is_one_value(const uint8_t *bytes, size_t size) {
    for (size_t i = 1; i < size; i++)
        if (bytes[i] != bytes[0])
            return false;
    return true;
}

static Rom rom_of(const cw_emu *emu) {
    Rom rom = {0};
    rom.bytes = cw_emu_memory(emu, CW_MEMORY_ROM, &rom.size);
    const WorldDescriptor *descriptor = (const WorldDescriptor *)(rom.bytes + WORLD_DESCRIPTOR_OFFSET);
    if (starts_alike(descriptor->magic, WORLD_DESCRIPTOR_MAGIC) &&
        descriptor->variable_count <= WORLD_MAX_VARIABLES)
        rom.descriptor = descriptor;
    return rom;
}

static bool is_whole(const WorldSave *save, uint16_t variable_count) {
    uint16_t sums[2];
    if (save->version != WORLD_SAVE_VERSION)
        return false;
    world_sum_save(save, variable_count, sums);
    return sums[0] == save->checksum[0] && sums[1] == save->checksum[1];
}

static bool names_this_game(const Rom *rom, const WorldSave *save) {
    return starts_alike(save->identity, rom->bytes + WORLD_GAME_OFFSET + offsetof(WorldGame, identity));
}

static const WorldHighScore *whole_high_score(const uint8_t *bytes) {
    const WorldHighScore *record = (const WorldHighScore *)(bytes + WORLD_HIGH_SCORE_OFFSET);
    bool is_right =
        record->version == WORLD_SAVE_VERSION && record->check == world_sum_high_score(record->score);
    return is_right ? record : NULL;
}

/* No table leads to a game's trials, so their identities are looked for in the whole ROM. */
static bool has_trial(const Rom *rom, const uint8_t *identity) {
    for (size_t at = 0; at + IDENTITY_BYTES <= rom->size; at++)
        if (starts_alike(rom->bytes + at, identity))
            return true;
    return false;
}

static BatteryKind kind_for_our_engine(const Rom *rom, const uint8_t *bytes) {
    const WorldSave *save = (const WorldSave *)bytes;
    const WorldHighScore *score = whole_high_score(bytes);
    if (names_this_game(rom, save))
        return is_whole(save, rom->descriptor->variable_count) ? BATTERY_OWN : BATTERY_DAMAGED;
    if (score)
        return has_trial(rom, score->identity) ? BATTERY_OWN : BATTERY_FOREIGN;
    if ((bytes[0] == 0x00 || bytes[0] == 0xFF) && is_one_value(bytes, offsetof(WorldSave, place)))
        return BATTERY_BLANK;
    return save->version == WORLD_SAVE_VERSION ? BATTERY_FOREIGN : BATTERY_UNRECOGNISED;
}

/* A save does not say how many variables it has, so each number is tried. */
static bool is_of_our_engine(const uint8_t *bytes) {
    for (int count = 0; count <= WORLD_MAX_VARIABLES; count++)
        if (is_whole((const WorldSave *)bytes, (uint16_t)count))
            return true;
    return whole_high_score(bytes);
}

BatteryKind battery_kind(const cw_emu *emu, const uint8_t *bytes, size_t size) {
    size_t room = 0;
    cw_emu_battery(emu, &room);
    Rom rom = rom_of(emu);
    /* Flash cartridges and some emulators pad a save, so a longer file will do if it names this game. */
    bool is_checked = rom.descriptor && room == ENGINE_BATTERY_BYTES && size >= room;
    if (is_checked && kind_for_our_engine(&rom, bytes) == BATTERY_OWN)
        return BATTERY_OWN;
    if (!emu_battery_fits(emu, size))
        return BATTERY_WRONG_SIZE;
    if (is_one_value(bytes, room))
        return BATTERY_BLANK;
    if (room != ENGINE_BATTERY_BYTES)
        return BATTERY_UNCHECKED;
    if (rom.descriptor)
        return kind_for_our_engine(&rom, bytes);
    return is_of_our_engine(bytes) ? BATTERY_FOREIGN : BATTERY_UNCHECKED;
}

const char *battery_problem(BatteryKind kind) {
    static const char *const problems[] = {
        [BATTERY_BLANK] = "holds no saved game",
        [BATTERY_DAMAGED] = "is a save of this game, but it is damaged",
        [BATTERY_FOREIGN] = "is a save of another game, or of a different version of this one",
        [BATTERY_UNRECOGNISED] = "is not a save of this game",
        [BATTERY_WRONG_SIZE] = "does not have the size of this game's saves",
    };
    return problems[kind];
}

/* NULL unless the ROM has `size` bytes from `skip` bytes after the address. */
static const uint8_t *rom_at(const Rom *rom, WorldFar far, size_t skip, size_t size) {
    size_t at = (size_t)(far.bank - 1) * WORLD_BANK_SIZE + far.offset + skip;
    return far.bank && at + size <= rom->size ? rom->bytes + at : NULL;
}

const char *battery_scene_name(const cw_emu *emu, const uint8_t *bytes, size_t *length) {
    Rom rom = rom_of(emu);
    const WorldSave *save = (const WorldSave *)bytes;
    *length = 0;
    if (!rom.descriptor || !names_this_game(&rom, save) || save->place.scene >= rom.descriptor->scene_count)
        return NULL;
    const WorldSceneLabel *label = (const WorldSceneLabel *)rom_at(
        &rom, rom.descriptor->scenes, save->place.scene * sizeof *label, sizeof *label);
    const uint8_t *name = label ? rom_at(&rom, label->name, 0, 1) : NULL;
    while (name && name + *length < rom.bytes + rom.size && name[*length])
        ++*length;
    return (const char *)name;
}
