/* Each mode counts what its steps change, a batch at a time. Once some byte follows each axis, the hero walks
 * there, and the mode votes. A byte's role is the one that most such modes give it, so a piece that follows
 * the hero in one puzzle is not taken for the hero's gait. */
#include "playtest/black_box/learn.h"

enum { COUNTED_STEPS = 96, SHARE_OF_THE_STEPS = 12, LEAST_POSITIONS = 4, MOST_POSES = 4, AXES = 2 };

typedef struct {
    int changes[AXES];
    int values;
    int writes;
} Tally;

/* A write is its byte, its value and these, packed so that they sort in that order. */
enum { VERTICAL = 1, CHANGED = 2 };

static int ascending(const void *one, const void *other) {
    return (*(const uint32_t *)one > *(const uint32_t *)other) -
           (*(const uint32_t *)one < *(const uint32_t *)other);
}

/* Counts the changes of one byte, which start at `*at`, and moves past them. */
static Tally count_byte(const GArray *changes, guint *at) {
    const uint32_t *all = (const uint32_t *)changes->data;
    Tally tally = {0};
    for (guint first = *at; *at < changes->len && all[*at] >> 16 == all[first] >> 16; ++*at) {
        tally.writes++;
        tally.changes[all[*at] & VERTICAL] += (all[*at] & CHANGED) != 0;
        tally.values += *at == first || all[*at] >> 8 != all[*at - 1] >> 8;
    }
    return tally;
}

static void elect(MachineModel *model) {
    model->gait = (ByteSet){0};
    for (unsigned byte = 0; byte < model->roles->size; byte++) {
        uint8_t *flags = &model->roles->bytes[byte].flags;
        int poses = model->votes[byte].pose;
        if (2 * model->votes[byte].gait > model->walking_modes ||
            (poses > 1 && 4 * poses > model->walking_modes))
            byte_set_add(&model->gait, byte);
        if (*flags & BYTE_DETAIL)
            *flags = (uint8_t)((*flags & ~BYTE_POSITION) |
                               (2 * model->votes[byte].position > model->walking_modes ? BYTE_POSITION : 0));
    }
    model_list_roles(model);
}

static void vote(MachineModel *model, Mode *mode) {
    enum { OFTEN = COUNTED_STEPS / SHARE_OF_THE_STEPS };
    ByteSet position = {0}, gait = {0}, pose = {0};
    bool follows[AXES] = {false};
    g_array_sort(mode->steps, ascending);
    for (guint at = 0; at < mode->steps->len;) {
        unsigned byte = g_array_index(mode->steps, uint32_t, at) >> 16;
        Tally tally = count_byte(mode->steps, &at);
        if (tally.changes[0] + tally.changes[1] < OFTEN) {
            if (2 * tally.writes > COUNTED_STEPS && !byte_set_has(&mode->room->written_unasked, byte))
                byte_set_add(&gait, byte);
            continue;
        }
        bool has_one_axis = !tally.changes[0] || !tally.changes[1];
        if (!has_one_axis) {
            byte_set_add(&gait, byte);
            if (tally.values <= MOST_POSES)
                byte_set_add(&pose, byte);
        } else if (byte_set_has(&mode->is_live, byte)) {
            byte_set_add(&position, byte);
            follows[!tally.changes[0]] |= tally.values >= LEAST_POSITIONS;
        }
    }
    mode->walks = follows[0] && follows[1];
    if (!mode->walks)
        return;
    model->walking_modes++;
    EACH_BYTE(byte, &position) model->votes[byte].position++;
    EACH_BYTE(byte, &gait) model->votes[byte].gait++;
    EACH_BYTE(byte, &pose) model->votes[byte].pose++;
    elect(model);
}

void learn_walking(MachineModel *model, const Experiment *experiment, const uint8_t *ram) {
    Mode *mode = experiment->from.mode;
    const EmuTrace *trace = &experiment->trace;
    if (mode->walks)
        return;
    bool is_vertical = experiment->move.direction & (CW_BUTTON_UP | CW_BUTTON_DOWN);
    for (uint32_t i = 0; i < trace->count; i++) {
        unsigned byte = trace->touched[i];
        unsigned flags =
            (is_vertical ? VERTICAL : 0) | (ram[byte] != trace->bytes[byte].before ? CHANGED : 0);
        if (trace->bytes[byte].use & TRACE_WRITTEN && !byte_set_has(&mode->room->noise, byte) &&
            byte_set_has(&model->read, byte))
            g_array_append_vals(mode->steps, &(uint32_t){byte << 16 | (unsigned)ram[byte] << 8 | flags}, 1);
    }
    if (++mode->step_count < COUNTED_STEPS)
        return;
    vote(model, mode);
    g_array_set_size(mode->steps, 0);
    mode->step_count = 0;
}
