/* The game has settled when, for a few frames, it reads and then changes no byte but noise, and nothing on
 * the screen moves: every timer and script is such a byte. If a window has come up by then, the pad is tried.
 * A window that ignores the pad is a text, and A dismisses it. Any other is a menu, and ends the move. */
#include "playtest/black_box/experiment.h"

#include "emu/machine.h"
#include "playtest/search/moves.h"
#include "playtest/search/screen.h"

enum {
    SHORT_MOVE_STEPS = 2, /* after more, the stillness must last a whole step */
    PLAIN_MOVE_STEPS = 6,
    WAIT_STEPS = 128,
    WAIT_QUARTER = WAIT_STEPS / 4,
    STEPS_BEFORE_NOISE = 8,
    MOST_RANDOM_STEPS = 24,
};

typedef struct {
    Experiment *experiment;
    Rollout *rollout;
    const Worker *worker;
    Room *room; /* NULL in one that is not known */
    Observation shown;
    int still_halves;
} Player;

static const ByteSet *noise_of(const Player *player) {
    return player->room ? &player->room->noise : &player->experiment->model->common_noise;
}

static bool is_over(const Player *player) {
    return player->rollout->fault || player->rollout->count == ROLLOUT_MOST_STEPS;
}

static bool looks_the_same(const Observation *one, const Observation *other) {
    return one->area == other->area && one->detail == other->detail;
}

static void play_half(Player *player, uint8_t buttons) {
    Experiment *experiment = player->experiment;
    cw_emu *emu = player->worker->emu;
    trace_clear(&experiment->recent);
    cw_emu_step(emu, HALF_STEP_FRAMES, buttons);
    Observation shown = observe_machine(player->worker->spec, emu, 0);
    if (shown.area != player->shown.area)
        player->room = model_find_room(experiment->model, emu, shown.area, player->room);
    /* A machine that has gone quiet is followed until it wakes or counts as hung. */
    bool busy = !looks_the_same(&shown, &player->shown) || emu->state.quiet_frames >= HALF_STEP_FRAMES / 2;
    const uint8_t *ram = work_ram(emu);
    const ByteSet *noise = noise_of(player);
    for (uint32_t i = 0; i < experiment->recent.count; i++) {
        unsigned byte = experiment->recent.touched[i], use = experiment->recent.bytes[byte].use;
        uint8_t before = experiment->recent.bytes[byte].before;
        trace_note(&experiment->trace, byte, before, use);
        busy |= use & TRACE_READ && ram[byte] != before && !byte_set_has(noise, byte);
    }
    player->still_halves = busy ? 0 : player->still_halves + 1;
    player->shown = shown;
}

static void play(Player *player, Step step) {
    if (is_over(player))
        return;
    Observation before = player->shown;
    play_half(player, step.first);
    play_half(player, step.second);
    player->experiment->still_steps =
        looks_the_same(&before, &player->shown) ? player->experiment->still_steps + 1 : 0;
    StepRecord *record = rollout_add_step(player->rollout, player->worker, step);
    record->observed = player->shown;
    record->observed.transient = true;
}

static void settle(Player *player, int first_step) {
    while (!is_over(player) &&
           player->still_halves < (player->rollout->count - first_step > SHORT_MOVE_STEPS ? 2 : 1))
        play(player, (Step){0});
}

static void tap(Player *player, uint8_t buttons) {
    int first_step = player->rollout->count;
    play(player, (Step){buttons, 0});
    settle(player, first_step);
    player->experiment->eventful |= player->rollout->count - first_step > PLAIN_MOVE_STEPS;
}

/* A cursor is a tile or a sprite. */
static bool takes_the_pad(Player *player) {
    Observation before = player->shown;
    uint64_t sprites = screen_sprite_places(player->worker->emu);
    play(player, (Step){CW_BUTTON_DOWN, CW_BUTTON_RIGHT});
    return !looks_the_same(&before, &player->shown) || sprites != screen_sprite_places(player->worker->emu);
}

static void skip_texts(Player *player, uint64_t window) {
    while (!is_over(player) && player->shown.detail && player->shown.detail != window) {
        window = player->shown.detail;
        if (takes_the_pad(player)) {
            tap(player, 0);
            return;
        }
        int first_step = player->rollout->count;
        tap(player, CW_BUTTON_A);
        if (player->rollout->count - first_step > PLAIN_MOVE_STEPS)
            window = 0; /* the same words may come twice */
    }
}

/* In a scene that plays by itself only what changes all the time is noise, since its story changes bytes too.
 */
static void wait_and_watch(Player *player) {
    Experiment *experiment = player->experiment;
    g_autofree uint8_t *changes = g_malloc0(TRACE_BYTES), *before = g_malloc(TRACE_BYTES);
    const uint8_t *ram = work_ram(player->worker->emu);
    const EmuTrace *trace = &experiment->trace;
    bool is_still = !player->rollout->origin.distance || experiment->from.mode->room->has_unknown_noise;
    Observation first = player->shown;
    memcpy(before, ram, experiment->model->roles->size);
    for (int step = 0; step < WAIT_STEPS; step++) {
        play(player, (Step){0});
        is_still &= looks_the_same(&first, &player->shown);
        for (uint32_t i = 0; i < trace->count; i++) {
            unsigned byte = trace->touched[i];
            changes[byte] += ram[byte] != before[byte] && step >= STEPS_BEFORE_NOISE;
            before[byte] = ram[byte];
        }
    }
    experiment->noise = (ByteSet){0};
    for (uint32_t i = 0; i < trace->count; i++)
        if (changes[trace->touched[i]] > (is_still ? 0 : WAIT_STEPS / 2))
            byte_set_add(&experiment->noise, trace->touched[i]);
    experiment->settled = is_still;
}

static void press_at_random(Player *player) {
    Rng *random = &player->rollout->random;
    Step step = {0};
    for (int left = rng_between(random, 1, MOST_RANDOM_STEPS); left; left--)
        play(player, step = moves_mash(random, step));
}

static void make_move(Player *player) {
    Experiment *experiment = player->experiment;
    Move move = experiment->move;
    uint64_t opening_window = player->shown.detail;
    if (move.kind == TRY_RANDOM)
        press_at_random(player);
    if (move.direction || !move.button)
        tap(player, move.direction);
    if (!move.direction || !opening_window)
        skip_texts(player, move.kind == TRY_FINISH ? 0 : opening_window);
    if (move.button) {
        uint64_t window = player->shown.detail;
        experiment->eventful = false;
        tap(player, move.button);
        skip_texts(player, window);
    }
    experiment->settled = player->rollout->count < ROLLOUT_MOST_STEPS;
}

void experiment_play(Rollout *rollout, const Worker *worker) {
    Experiment *experiment = rollout->task;
    saved_state_restore(rollout->origin.saved, worker->emu);
    Player player = {experiment, rollout, worker, experiment->from.mode->room,
                     .shown = observe_machine(worker->spec, worker->emu, 0)};
    rollout->fault = FAULT_NONE;
    trace_clear(&experiment->trace);
    experiment->eventful = false;
    experiment->still_steps = 0;
    emu_set_trace(worker->emu, &experiment->recent);
    (experiment->move.kind == TRY_WAIT ? wait_and_watch : make_move)(&player);
    emu_set_trace(worker->emu, NULL);
    experiment->poke = (Poke){0};
    if (rollout->fault)
        return;
    rollout_keep_state(rollout, worker, &rollout->records[rollout->count - 1], rollout->origin.saved.base);
    if (experiment->move.kind < TRY_FINISH)
        experiment->poke = poke_test(rollout, worker);
}
