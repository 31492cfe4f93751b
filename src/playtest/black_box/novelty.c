/* Major bytes are searched in every combination. Minor ones are mostly an engine's leftovers, whose
 * combinations would drown the search, so they are searched one at a time: a cell counts if it gives one of
 * them a value that is new beside these major bytes and this place. This is the idea of width-based planning.
 */
#include "playtest/black_box/novelty.h"

#include "base/hash.h"
#include "playtest/search/screen.h"

enum { VALUE_COUNTS = 1 << 16, ENTRY_BYTES = 72 };

struct NoveltyTable {
    MachineModel *model;
    Efforts *efforts;
    cw_emu *emu;
    GHashTable *firsts; /* at each place, the first cell with each set of sprites, and with each major key */
    GHashTable *minor_values; /* hashes of a byte and its value, with the place and the major key */
    uint16_t value_counts[VALUE_COUNTS]; /* by a hash of the mode, a major byte and its value */
};

NoveltyTable *novelty_table_new(MachineModel *model, Efforts *efforts, cw_emu *emu) {
    NoveltyTable *table = g_new0(NoveltyTable, 1);
    table->model = model;
    table->efforts = efforts;
    table->emu = emu;
    table->firsts = key_table_new();
    table->minor_values = key_table_new();
    return table;
}

void novelty_table_free(NoveltyTable *table) {
    g_hash_table_unref(table->firsts);
    g_hash_table_unref(table->minor_values);
    g_free(table);
}

size_t novelty_table_bytes(const NoveltyTable *table) {
    return sizeof *table +
           (size_t)ENTRY_BYTES * (g_hash_table_size(table->firsts) + g_hash_table_size(table->minor_values));
}

/* The RAM of the first cell that had this key, or NULL if `cell` is the first. */
static const uint8_t *ram_of_twin(NoveltyTable *table, const Cell *cell, uint64_t key) {
    const Cell *twin = g_hash_table_lookup(table->firsts, &key);
    if (!twin) {
        g_hash_table_insert(table->firsts, g_memdup2(&key, sizeof key), (Cell *)cell);
        return NULL;
    }
    saved_state_restore(twin->saved, table->emu);
    return work_ram(table->emu);
}

/* What differs between two cells that look the same does not show. */
static void find_hidden_bytes(NoveltyTable *table, const NoveltyCandidate *candidate) {
    const uint8_t *twin = ram_of_twin(table, candidate->cell, candidate->place + screen_sprites(table->emu));
    const GArray *telling = model_telling_bytes(table->model, candidate->mode);
    bool is_news = false;
    for (guint i = 0; twin && i < telling->len; i++) {
        unsigned byte = g_array_index(telling, LiveByte, i).byte;
        is_news |= twin[byte] != candidate->ram[byte] && byte_set_add(&candidate->mode->hidden, byte);
    }
    table->model->version += is_news;
}

static uint8_t count_major_values(NoveltyTable *table, Mode *mode, const uint8_t *ram) {
    const GArray *telling = model_telling_bytes(table->model, mode);
    unsigned rarest = UINT16_MAX;
    for (guint i = 0; i < telling->len; i++) {
        unsigned byte = g_array_index(telling, LiveByte, i).byte;
        if (!model_is_major(table->model, mode, byte))
            continue;
        uint16_t *count =
            &table->value_counts[(mode->number * 7919 + ram[byte] * 40503U + byte) % VALUE_COUNTS];
        *count += *count < UINT16_MAX;
        rarest = MIN(rarest, *count);
    }
    return rarest < UINT16_MAX ? (uint8_t)(half_doublings(rarest) / 2) : 0;
}

Novelty novelty_add(NoveltyTable *table, const NoveltyCandidate *candidate) {
    const uint8_t *ram = candidate->ram;
    if (!candidate->cell->distance)
        find_hidden_bytes(table, candidate);
    uint64_t major = ~candidate->place + model_major_key(table->model, candidate->mode, ram);
    const uint8_t *twin = ram_of_twin(table, candidate->cell, major);
    Novelty novelty = {twin ? NOVELTY_MIXTURE : NOVELTY_MAJOR,
                       count_major_values(table, candidate->mode, ram), 0};
    const GArray *telling = model_telling_bytes(table->model, candidate->mode);
    int least = INT_MAX;
    for (guint i = 0; twin && i < telling->len; i++) {
        uint16_t byte = g_array_index(telling, LiveByte, i).byte;
        if (twin[byte] == ram[byte] ||
            !key_table_add(table->minor_values, hash_pair(major, byte << 8 | ram[byte])))
            continue;
        novelty.kind = NOVELTY_MINOR;
        table->efforts->bytes[byte].cells += candidate->is_fresh;
        int reluctance = effort_byte_reluctance(table->efforts, byte);
        if (reluctance < least) {
            least = reluctance;
            novelty.minor_byte = byte;
        }
    }
    return novelty;
}
