#include "playtest/black_box/learn.h"

enum {
    LIVE_HORIZON = 2, /* modes through which a byte is carried towards the move that reads it */
    FEWEST_COUNTED_MOVES = 8,
    MOST_COUNTED_MOVES = 4096,
    RECORDS_OF_A_COUNTER = 32,
    LEAST_RESTART_FALLS = 6,
    MOST_NARROW_VALUES = 56,
    STILL_STEPS = ROLLOUT_MOST_STEPS / 2,
};

/* Noise in two rooms out of three is expected in all. */
static void share_noise(MachineModel *model) {
    model->common_noise = model->restless;
    for (unsigned byte = 0; byte < model->roles->size; byte++)
        if (model->votes[byte].noisy && 3 * model->votes[byte].noisy >= 2 * model->surveyed_rooms)
            byte_set_add(&model->common_noise, byte);
    for (guint i = 0; i < model->rooms->len; i++) {
        Room *room = model->rooms->pdata[i];
        for (int word = 0; word < BYTE_SET_WORDS; word++)
            room->noise.words[word] = room->own_noise.words[word] | model->common_noise.words[word];
    }
    model->version++;
}

static bool demote(MachineModel *model, unsigned byte) {
    bool was_progress = model_is_progress(model, byte);
    model->roles->bytes[byte].flags |= BYTE_DETAIL;
    return was_progress;
}

static bool learn_noise(MachineModel *model, const Experiment *experiment) {
    Room *room = experiment->from.mode->room;
    for (uint32_t i = 0; i < experiment->trace.count; i++)
        if (experiment->trace.bytes[experiment->trace.touched[i]].use & TRACE_WRITTEN)
            byte_set_add(&room->written_unasked, experiment->trace.touched[i]);
    room->has_unknown_noise = false;
    bool is_news = !room->surveys++, demoted = false;
    model->surveyed_rooms += is_news;
    EACH_BYTE(byte, &experiment->noise) {
        if (!byte_set_add(&room->own_noise, byte))
            continue;
        is_news = true;
        model->votes[byte].noisy++;
        demoted |= demote(model, byte);
    }
    if (is_news)
        share_noise(model);
    return demoted;
}

/* A byte that nearly every move changes, such as a seed that presses stir, tells no states apart. */
static void count_changes(MachineModel *model, const EmuTrace *trace, const uint8_t *ram) {
    if (model->moves == MOST_COUNTED_MOVES)
        return;
    for (uint32_t i = 0; i < trace->count; i++)
        model->votes[trace->touched[i]].changes +=
            ram[trace->touched[i]] != trace->bytes[trace->touched[i]].before;
    model->moves++;
    if (model->moves < FEWEST_COUNTED_MOVES || model->moves & (model->moves - 1))
        return;
    model->restless = (ByteSet){0};
    for (unsigned byte = 0; byte < model->roles->size; byte++)
        if (model->votes[byte].changes >= model->moves - model->moves / 16)
            byte_set_add(&model->restless, byte);
    share_noise(model);
}

/* Liveness as a compiler finds it: what the move read, and what is live after it that it did not write. */
static void learn_live(MachineModel *model, const Experiment *experiment, const Mode *next,
                       const uint8_t *ram) {
    const EmuTrace *trace = &experiment->trace;
    Mode *mode = experiment->from.mode;
    for (uint32_t i = 0; i < trace->count; i++) {
        uint16_t byte = trace->touched[i];
        if (trace->bytes[byte].use & TRACE_READ)
            model_add_live(model, mode, (LiveByte){byte, trace->bytes[byte].before, 0});
    }
    for (guint i = 0; next != mode && i < next->live->len; i++) {
        LiveByte live = g_array_index(next->live, LiveByte, i);
        if (live.distance < LIVE_HORIZON && !trace->bytes[live.byte].use &&
            !byte_set_has(&next->room->noise, live.byte))
            model_add_live(model, mode, (LiveByte){live.byte, ram[live.byte], live.distance + 1});
    }
}

/* A random seed that one move stirs would otherwise make new states without end. */
static void count_values(MachineModel *model, const Experiment *experiment, const uint8_t *ram) {
    typedef struct {
        uint8_t bits[(UINT8_MAX + 1) / 8];
        int count;
    } Values;
    const EmuTrace *trace = &experiment->trace;
    Mode *mode = experiment->from.mode;
    for (uint32_t i = 0; i < trace->count; i++) {
        unsigned byte = trace->touched[i];
        if (!(trace->bytes[byte].use & TRACE_READ) || ram[byte] == trace->bytes[byte].before ||
            !model_may_tell(model, mode->room, byte))
            continue;
        Values *values = g_hash_table_lookup(mode->values, GUINT_TO_POINTER(byte));
        if (!values) {
            g_hash_table_insert(mode->values, GUINT_TO_POINTER(byte), values = g_new0(Values, 1));
            model->bytes += 2 * sizeof *values;
        }
        values->count += key_bits_add(values->bits, 8 * sizeof values->bits, ram[byte]);
        if (values->count > MOST_NARROW_VALUES)
            model->version += byte_set_add(&model->wide, byte);
    }
}

/* When most progress is undone at once the game has restarted, which says nothing about its bytes. A restart
 * seldom ends where the hero walks. */
static bool is_restart(const MachineModel *model, const EmuTrace *trace, const Mode *to, const uint8_t *ram) {
    int falls = 0, raised = 0;
    for (guint i = 0; i < model->progress->len; i++) {
        uint16_t byte = g_array_index(model->progress, uint16_t, i);
        uint8_t before = trace->bytes[byte].use ? trace->bytes[byte].before : ram[byte];
        raised += before > 0;
        falls += ram[byte] < before;
    }
    return falls >= LEAST_RESTART_FALLS && (to->walks ? 8 * falls > 7 * raised : 2 * falls > raised);
}

/* Says whether the byte became progress, or ceased to be. */
static bool learn_change(MachineModel *model, unsigned byte, uint8_t before, uint8_t after) {
    ByteRole *role = &model->roles->bytes[byte];
    if (after > role->highest) {
        role->highest = after;
        role->records++;
    }
    if (after < before || role->records >= RECORDS_OF_A_COUNTER)
        return demote(model, byte);
    if (role->flags != BYTE_UNPROVEN || !byte_set_has(&model->read, byte))
        return false;
    role->flags = 0;
    return true;
}

static bool learn_progress(MachineModel *model, const EmuTrace *trace, const Mode *to, const uint8_t *ram) {
    bool changed = false, restarted = is_restart(model, trace, to, ram);
    for (uint32_t i = 0; i < trace->count; i++) {
        unsigned byte = trace->touched[i];
        if (trace->bytes[byte].use & TRACE_READ)
            byte_set_add(&model->read, byte);
        if (trace->bytes[byte].use & TRACE_READ && ram[byte] != trace->bytes[byte].before)
            byte_set_add(&model->updated, byte);
        if (ram[byte] != trace->bytes[byte].before && !restarted)
            changed |= learn_change(model, byte, trace->bytes[byte].before, ram[byte]);
    }
    return changed;
}

/* Harm from several bytes at once cannot be blamed on any. */
static void learn_poke(MachineModel *model, const Poke *poke) {
    for (int i = 0; i < poke->count && (poke->was_harmless || poke->count == 1); i++) {
        struct ByteVotes *votes = &model->votes[poke->bytes[i]];
        bool was_major = votes_show_harm(votes);
        uint16_t *count = poke->was_harmless ? &votes->harmless : &votes->harmful;
        *count += *count < UINT16_MAX;
        model->version += was_major != votes_show_harm(votes);
    }
}

bool learn_from(MachineModel *model, const Experiment *experiment, Sight to, const uint8_t *ram) {
    TryKind kind = experiment->move.kind;
    bool changed = kind == TRY_WAIT && learn_noise(model, experiment);
    changed |= learn_progress(model, &experiment->trace, to.mode, ram);
    if (changed)
        model_list_roles(model);
    learn_poke(model, &experiment->poke);
    /* A status screen or a saved game reads everything, so the other buttons do not count. */
    if (kind <= TRY_FINISH) {
        count_changes(model, &experiment->trace, ram);
        learn_live(model, experiment, to.mode, ram);
    }
    if (kind < TRY_FINISH && to.mode == experiment->from.mode && experiment->settled)
        count_values(model, experiment, ram);
    to.mode->room->has_unknown_noise |= !experiment->settled && experiment->still_steps >= STILL_STEPS;
    if (kind == TRY_WALK && to.mode == experiment->from.mode && !experiment->eventful)
        learn_walking(model, experiment, ram);
    return changed;
}
