#include "playtest/black_box/outcomes.h"

#include "base/hash.h"

enum { ENTRY_OVERHEAD = 48, MOST_WRITES = 4096 };

/* Many edges read the same bytes, and share one. */
typedef struct ByteList {
    uint64_t key;
    uint32_t count;
    uint16_t bytes[];
} ByteList;

Outcomes *outcomes_new(void) {
    return g_memdup2(&(Outcomes){key_table_new(), key_table_new(), key_table_new(), 0}, sizeof(Outcomes));
}

void outcomes_free(Outcomes *known) {
    g_hash_table_unref(known->edges);
    g_hash_table_unref(known->outcomes);
    g_hash_table_unref(known->lists);
    g_free(known);
}

/* `entry` starts with its key. */
static void *keep(Outcomes *known, GHashTable *table, const void *entry, size_t size) {
    void *copy = g_memdup2(entry, size);
    if (g_hash_table_add(table, copy))
        known->bytes += size + ENTRY_OVERHEAD;
    return copy;
}

static uint64_t edge_key(uint64_t place, Move move) {
    return hash_pair(place, move.direction | move.button);
}

const Edge *outcomes_edge(const Outcomes *known, uint64_t place, Move move) {
    return g_hash_table_lookup(known->edges, &(uint64_t){edge_key(place, move)});
}

/* `undone` has the values from before a move that `ram` has been through, or is NULL. */
static uint64_t outcome_key(const Edge *edge, const uint8_t *ram, const EmuTrace *undone) {
    uint64_t key = edge->key;
    for (uint32_t i = 0; i < edge->reads->count; i++) {
        unsigned byte = edge->reads->bytes[i];
        uint8_t value = undone && undone->bytes[byte].use ? undone->bytes[byte].before : ram[byte];
        if (value)
            key += hash_pair(byte, value);
    }
    return key;
}

const Outcome *outcomes_find(const Outcomes *known, const Edge *edge, const uint8_t *ram) {
    return edge ? g_hash_table_lookup(known->outcomes, &(uint64_t){outcome_key(edge, ram, NULL)}) : NULL;
}

static const ByteList *join_reads(Outcomes *known, const Edge *edge, const Experiment *experiment) {
    const ByteList *old = edge->reads;
    const EmuTrace *trace = &experiment->trace;
    ByteSet all = {0};
    for (uint32_t i = 0; old && i < old->count; i++)
        byte_set_add(&all, old->bytes[i]);
    for (uint32_t i = 0; i < trace->count; i++)
        if (trace->bytes[trace->touched[i]].use & TRACE_READ)
            byte_set_add(&all, trace->touched[i]);
    g_autofree ByteList *list =
        g_malloc0(sizeof *list + ((old ? old->count : 0) + trace->count) * sizeof(uint16_t));
    EACH_BYTE(byte, &all) {
        if (!byte_set_has(&experiment->from.mode->room->noise, byte) &&
            !byte_set_has(&experiment->model->gait, byte))
            list->bytes[list->count++] = (uint16_t)byte;
    }
    size_t size = list->count * sizeof(uint16_t);
    list->key = hash_bytes(0, (const uint8_t *)list->bytes, size);
    const ByteList *same = g_hash_table_lookup(known->lists, list);
    return same ? same : keep(known, known->lists, list, sizeof *list + size);
}

/* Scratch is left out: what no move has read, unless it may yet prove to be progress. */
static bool is_worth_keeping(const Experiment *experiment, Sight to, unsigned byte, uint8_t value) {
    const MachineModel *model = experiment->model;
    if (!(experiment->trace.bytes[byte].use & TRACE_WRITTEN) || byte_set_has(&to.mode->room->noise, byte))
        return false;
    return byte_set_has(&model->read, byte) || (value != experiment->trace.bytes[byte].before &&
                                                !(model->roles->bytes[byte].flags & BYTE_DETAIL));
}

bool outcomes_add(Outcomes *known, const Experiment *experiment, uint64_t place, Sight to, uint64_t end,
                  const uint8_t *ram) {
    const EmuTrace *trace = &experiment->trace;
    Edge *edge = (Edge *)outcomes_edge(known, place, experiment->move);
    if (!edge)
        edge = keep(known, known->edges, &(Edge){.key = edge_key(place, experiment->move)}, sizeof *edge);
    uint64_t ending = UINT64_C(1) << end % 64;
    bool blocked = end == place, is_surprise = edge->endings && !(edge->endings & ending);
    edge->endings |= ending;
    edge->was_eventful |= experiment->eventful;
    edge->reads = join_reads(known, edge, experiment);
    uint64_t key = outcome_key(edge, ram, trace);
    const Outcome *old = g_hash_table_lookup(known->outcomes, &key);
    if (old && blocked && !old->blocked)
        return is_surprise; /* somebody stood in the way */
    g_autofree Outcome *outcome = g_malloc(sizeof *outcome + trace->count * sizeof(struct Write));
    *outcome = (Outcome){key, to, blocked, old != NULL, 0};
    for (uint32_t i = 0; i < trace->count && outcome->write_count < MOST_WRITES; i++) {
        uint16_t byte = trace->touched[i];
        if (is_worth_keeping(experiment, to, byte, ram[byte]))
            outcome->writes[outcome->write_count++] = (struct Write){byte, ram[byte]};
    }
    keep(known, known->outcomes, outcome, sizeof *outcome + outcome->write_count * sizeof(struct Write));
    return is_surprise;
}

StateKeys outcome_keys(const Outcome *outcome, const MachineModel *model, uint8_t *ram) {
    uint8_t before[MOST_WRITES];
    for (uint32_t i = 0; i < outcome->write_count; i++) {
        before[i] = ram[outcome->writes[i].byte];
        ram[outcome->writes[i].byte] = outcome->writes[i].value;
    }
    StateKeys keys = model_keys(model, outcome->to, ram);
    for (uint32_t i = 0; i < outcome->write_count; i++)
        ram[outcome->writes[i].byte] = before[i];
    return keys;
}
