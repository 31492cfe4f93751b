#include "playtest/search/rollout.h"

#include "emu/machine.h"
#include "playtest/know/studio_rom.h"
#include "playtest/search/moves.h"

enum {
    STEPS_PAST_PATIENCE = 40,  /* a rollout that keeps finding things still ends, so that rounds stay short */
    MOST_TRANSIENT_STEPS = 32, /* a script that runs for longer may be the game itself */
    LOCAL_REACH = 6,           /* how much further than its origin a rollout carries a local change */
};

typedef struct {
    Rollout *rollout;
    const Worker *worker;
    Observation observed; /* the last */
    Observation steady;   /* the last that was not transient */
    uint64_t entered;     /* the detail on entering the area */
    BaseSnapshot *base;
    int distance;
    int transient_steps;
    int move;
    int patience;
    MoveContext from;
    uint64_t passed[ROLLOUT_MOST_STEPS];
} RolloutRun;

static Step choose_step(RolloutRun *run) {
    Rollout *rollout = run->rollout;
    if (rollout->style == STYLE_WAIT)
        return (Step){0};
    if (run->transient_steps)
        return moves_hurry(&rollout->random, &run->observed, run->transient_steps);
    if (rollout->style == STYLE_MASH)
        return moves_mash(&rollout->random, rollout->count ? rollout->steps[rollout->count - 1] : (Step){0});
    bool talking = run->observed.talking;
    if (rollout->count == 0 && rollout->first_move != NO_MOVE)
        run->move = rollout->first_move;
    else
        run->move =
            moves_choose(&rollout->random, moves_open(run->worker->archive, &run->from), talking, run->move);
    return moves_step(run->move, talking || run->move >= WALKING_MOVES);
}

static Fault find_fault(const Worker *worker, cw_emu_state state) {
    if (worker->can_panic && studio_rom_is_panicking(worker->emu))
        return FAULT_PANIC;
    return state == CW_EMU_CRASHED ? FAULT_CRASH : state == CW_EMU_HUNG ? FAULT_HANG : FAULT_NONE;
}

/* A hang is a loop, and may be caught anywhere in it. Every panic ends in the same handler. */
static uint32_t find_fault_site(const Worker *worker, Fault fault, int scene) {
    enum { BANKED = 0x4000, LOOP_BYTES = 256 };
    cw_emu_registers registers;
    cw_emu_get_registers(worker->emu, &registers);
    if (fault == FAULT_PANIC)
        return (uint32_t)scene;
    uint32_t bank = registers.pc / BANKED == 1 ? registers.rom_bank : 0;
    return bank << 16 | (fault == FAULT_HANG ? registers.pc / LOOP_BYTES : registers.pc);
}

StepRecord *rollout_add_step(Rollout *rollout, const Worker *worker, Step step) {
    rollout->steps[rollout->count] = step;
    StepRecord *record = &rollout->records[rollout->count++];
    *record = (StepRecord){.truth = {.scene = NO_SCENE}};
    if (worker->truth)
        record->truth = worker->truth->locate(worker->truth, worker->emu);
    rollout->fault = find_fault(worker, cw_emu_status(worker->emu));
    if (rollout->fault)
        rollout->fault_site = find_fault_site(worker, rollout->fault, record->truth.scene);
    return record;
}

BaseSnapshot *rollout_keep_state(Rollout *rollout, const Worker *worker, StepRecord *record,
                                 BaseSnapshot *base) {
    SavedState saved = saved_state_take(worker->emu, base, worker->room);
    if (saved.base != base)
        g_array_append_vals(rollout->new_bases, &(SavedState){.base = saved.base}, 1);
    record->base = saved.base;
    record->delta_at = rollout->deltas->len;
    record->delta_size = (guint)saved.size;
    g_byte_array_append(rollout->deltas, saved.delta, (guint)saved.size);
    return saved.base;
}

static bool has_passed(const RolloutRun *run, uint64_t place) {
    for (int i = 0; i < run->from.passed_count; i++)
        if (run->passed[i] == place)
            return true;
    return false;
}

static void follow_changes(RolloutRun *run, const Observation *observed) {
    bool new_ground = observed->area != run->steady.area || observed->progress != run->steady.progress;
    if (new_ground)
        run->entered = observed->detail;
    bool changed = observed->detail != run->steady.detail || observed->progress != run->steady.progress;
    run->distance = changed ? 0 : MIN(run->distance + 1, UINT8_MAX);
    if (changed)
        run->from.passed_count = 0;
    run->steady = *observed;
}

/* Says whether the step found something that is worth going on from. */
static bool arrive(RolloutRun *run, StepRecord *record) {
    const Rollout *rollout = run->rollout;
    const Observation *observed = &record->observed;
    record->follows_event = !observed->talking && (run->steady.talking || run->transient_steps ||
                                                   observed->area != run->steady.area);
    follow_changes(run, observed);
    record->local = observed->detail - run->entered;
    record->distance = (uint8_t)run->distance;

    MoveContext *from = &run->from;
    from->group = archive_group(run->worker->archive, observed->progress);
    CellFeatures at = features_of(observed, record->local);
    uint64_t key = 0;
    const Cell *holder = group_find(from->group, &at, &from->kind, &key);
    bool repeated = has_passed(run, observed->place);
    if (!repeated)
        run->passed[from->passed_count++] = observed->place;
    if (!repeated && (!holder || rollout_route(rollout, rollout->count - 1).age < holder->route.age))
        run->base = rollout_keep_state(run->rollout, run->worker, record, run->base);
    from->tried = repeated && from->place == observed->place ? from->tried : holder ? holder->tried : 0;
    from->place = observed->place;
    from->local = record->local;
    from->talking = observed->talking;
    return !repeated && !holder &&
           (from->kind == CELL_PLACE ||
            (from->kind == CELL_LOCAL && run->distance <= rollout->origin.distance + LOCAL_REACH));
}

/* Says whether to go on. */
static bool take_step(RolloutRun *run) {
    Rollout *rollout = run->rollout;
    const Worker *worker = run->worker;
    Driver *driver = rollout->driver;
    Step step = driver ? driver->play_step(driver, worker->emu) : choose_step(run);
    if (!driver)
        step_play(worker->emu, step);
    StepRecord *record = rollout_add_step(rollout, worker, step);
    record->observed = observer_step(worker->observer, step, &rollout->evidence);
    record->move = (uint8_t)run->move;
    record->glimpsed = driver && driver->midway != record->truth.scene ? driver->midway + 1 : 0;
    /* A machine that has gone quiet is followed until it wakes or counts as hung. */
    bool is_quiet = worker->emu->state.quiet_frames >= STEP_FRAMES;
    bool is_last = rollout->count == ROLLOUT_MOST_STEPS || (driver && driver->is_done);
    if (run->transient_steps >= MOST_TRANSIENT_STEPS || is_last ||
        (run->steady.transient && !run->transient_steps))
        record->observed.transient = false;
    bool was_transient = record->observed.transient;
    run->observed = record->observed;
    if (rollout->fault)
        return false;
    if (was_transient) {
        run->transient_steps++;
        return true;
    }
    run->patience = arrive(run, record) ? rollout->patience : run->patience - 1;
    run->transient_steps = 0;
    return !is_last && (driver || is_quiet ||
                        (run->patience > 0 && rollout->count < rollout->patience + STEPS_PAST_PATIENCE));
}

void rollout_run(Rollout *rollout, const Worker *worker) {
    const Cell *origin = &rollout->origin;
    saved_state_restore(origin->saved, worker->emu);
    Observation observed = rollout->opening = observer_reset(worker->observer);
    RolloutRun run = {.rollout = rollout,
                      .worker = worker,
                      .observed = observed,
                      .steady = observed,
                      .entered = observed.detail - origin->at.local,
                      .base = origin->saved.base,
                      .distance = origin->distance,
                      .move = NO_MOVE,
                      .patience = rollout->patience,
                      .passed = {observed.place}};
    run.from = (MoveContext){archive_group(worker->archive, observed.progress),
                             observed.place,
                             origin->at.local,
                             origin->kind,
                             observed.talking,
                             origin->tried,
                             run.passed,
                             1};
    while (take_step(&run))
        ;
    if ((rollout->driver || worker->spec->cells == CW_CELLS_NONE) && !rollout->fault)
        rollout_keep_state(rollout, worker, &rollout->records[rollout->count - 1], run.base);
}
