#include "playtest/search/rollout.h"

#include "emu/machine.h"
#include "playtest/know/studio_rom.h"
#include "playtest/search/moves.h"

enum {
    STEPS_PAST_PATIENCE = 40, /* a rollout that keeps finding things still ends, so that rounds stay short */
    MOST_FLEETING_STEPS = 32, /* a script that runs for longer may be the game itself */
    LOCAL_REACH = 6,          /* how much further than its origin a rollout carries a local change */
};

typedef struct {
    Rollout *rollout;
    const Explorer *explorer;
    Sight sight;      /* the last */
    Sight steady;     /* the last that was not fleeting */
    uint64_t entered; /* the detail on entering the area */
    Base *base;
    int distance;
    int fleeting_steps;
    int move;
    int patience;
    Standpoint from;
    uint64_t passed[ROLLOUT_MOST_STEPS];
} Trip;

static Step choose_step(Trip *trip) {
    Rollout *rollout = trip->rollout;
    if (rollout->style == STYLE_WAIT)
        return (Step){0};
    if (trip->fleeting_steps)
        return moves_hurry(&rollout->random, &trip->sight, trip->fleeting_steps);
    if (rollout->style == STYLE_MASH)
        return moves_mash(&rollout->random, rollout->count ? rollout->steps[rollout->count - 1] : (Step){0});
    bool talking = trip->sight.talking || (trip->sight.may_be_talking && rng_percent(&rollout->random, 50));
    if (rollout->count == 0 && rollout->first_move != NO_MOVE)
        trip->move = rollout->first_move;
    else
        trip->move = moves_choose(&rollout->random, moves_open(trip->explorer->archive, &trip->from), talking,
                                  trip->move);
    return moves_step(trip->move, talking || trip->move >= WALKING_MOVES);
}

static Fault find_fault(const Explorer *explorer, cw_emu_state state) {
    if (explorer->can_panic && studio_rom_is_panicking(explorer->emu))
        return FAULT_PANIC;
    return state == CW_EMU_CRASHED ? FAULT_CRASH : state == CW_EMU_HUNG ? FAULT_HANG : FAULT_NONE;
}

/* A hang is a loop, and may be caught anywhere in it. Every panic ends in the same handler. */
static uint32_t find_fault_site(const Explorer *explorer, Fault fault, int scene) {
    enum { BANKED = 0x4000, LOOP_BYTES = 256 };
    cw_emu_registers registers;
    cw_emu_get_registers(explorer->emu, &registers);
    if (fault == FAULT_PANIC)
        return (uint32_t)scene;
    uint32_t bank = registers.pc / BANKED == 1 ? registers.rom_bank : 0;
    return bank << 16 | (fault == FAULT_HANG ? registers.pc / LOOP_BYTES : registers.pc);
}

static void keep_state(Trip *trip, Footprint *print) {
    const Explorer *explorer = trip->explorer;
    Shot shot = shot_take(explorer->emu, trip->base, explorer->room);
    if (shot.base != trip->base)
        g_array_append_vals(trip->rollout->new_bases, &(Shot){.base = shot.base}, 1);
    print->base = trip->base = shot.base;
    print->delta_at = trip->rollout->deltas->len;
    print->delta_size = (guint)shot.size;
    g_byte_array_append(trip->rollout->deltas, shot.delta, (guint)shot.size);
}

static bool has_passed(const Trip *trip, uint64_t place) {
    for (int i = 0; i < trip->from.passed_count; i++)
        if (trip->passed[i] == place)
            return true;
    return false;
}

static void follow_changes(Trip *trip, const Sight *sight) {
    bool new_ground = sight->area != trip->steady.area || sight->progress != trip->steady.progress;
    if (new_ground)
        trip->entered = sight->detail;
    bool changed = sight->detail != trip->steady.detail || sight->progress != trip->steady.progress;
    trip->distance = changed ? 0 : MIN(trip->distance + 1, UINT8_MAX);
    if (changed)
        trip->from.passed_count = 0;
    trip->steady = *sight;
}

/* Says whether the step found something that is worth going on from. */
static bool arrive(Trip *trip, Footprint *print) {
    const Rollout *rollout = trip->rollout;
    const Sight *sight = &print->sight;
    print->follows_event =
        !sight->talking && (trip->steady.talking || trip->fleeting_steps || sight->area != trip->steady.area);
    follow_changes(trip, sight);
    print->local = sight->detail - trip->entered;
    print->distance = (uint8_t)trip->distance;

    Standpoint *from = &trip->from;
    from->chapter = archive_chapter(trip->explorer->archive, sight->progress);
    Bearings at = bearings_of(sight, print->local);
    uint64_t key = 0;
    const Cell *holder = chapter_find(from->chapter, &at, &from->kind, &key);
    bool repeated = has_passed(trip, sight->place);
    if (!repeated)
        trip->passed[from->passed_count++] = sight->place;
    if (!repeated && (!holder || rollout_route(rollout, rollout->count - 1).age < holder->route.age))
        keep_state(trip, print);
    from->tried = repeated && from->place == sight->place ? from->tried : holder ? holder->tried : 0;
    from->place = sight->place;
    from->local = print->local;
    from->talking = sight->talking;
    return !repeated && !holder &&
           (from->kind == CELL_PLACE ||
            (from->kind == CELL_LOCAL && trip->distance <= rollout->origin.distance + LOCAL_REACH));
}

/* Says whether to go on. */
static bool take_step(Trip *trip) {
    Rollout *rollout = trip->rollout;
    const Explorer *explorer = trip->explorer;
    Step step = choose_step(trip);
    rollout->steps[rollout->count] = step;
    Footprint *print = &rollout->footprints[rollout->count++];
    rollout->fault = find_fault(explorer, step_play(explorer->emu, step));
    *print = (Footprint){.sight = eye_follow(explorer->eye, step, &rollout->evidence),
                         .truth = {.scene = NO_SCENE},
                         .move = (uint8_t)trip->move};
    if (explorer->truth)
        print->truth = explorer->truth->locate(explorer->truth, explorer->emu);
    /* A machine that has gone quiet is followed until it wakes or counts as hung. */
    bool is_quiet = explorer->emu->state.quiet_frames >= STEP_FRAMES;
    bool is_last = rollout->count == ROLLOUT_MOST_STEPS;
    if (trip->fleeting_steps >= MOST_FLEETING_STEPS || is_last ||
        (trip->steady.fleeting && !trip->fleeting_steps))
        print->sight.fleeting = false;
    bool was_fleeting = print->sight.fleeting;
    trip->sight = print->sight;
    if (rollout->fault) {
        rollout->fault_site = find_fault_site(explorer, rollout->fault, print->truth.scene);
        return false;
    }
    if (was_fleeting) {
        trip->fleeting_steps++;
        return true;
    }
    trip->patience = arrive(trip, print) ? rollout->patience : trip->patience - 1;
    trip->fleeting_steps = 0;
    return !is_last &&
           (is_quiet || (trip->patience > 0 && rollout->count < rollout->patience + STEPS_PAST_PATIENCE));
}

void rollout_run(Rollout *rollout, const Explorer *explorer) {
    const Cell *origin = &rollout->origin;
    shot_restore(origin->shot, explorer->emu);
    Sight sight = rollout->opening = eye_open(explorer->eye);
    Trip trip = {.rollout = rollout,
                 .explorer = explorer,
                 .sight = sight,
                 .steady = sight,
                 .entered = sight.detail - origin->at.local,
                 .base = origin->shot.base,
                 .distance = origin->distance,
                 .move = NO_MOVE,
                 .patience = rollout->patience,
                 .passed = {sight.place}};
    trip.from = (Standpoint){archive_chapter(explorer->archive, sight.progress),
                             sight.place,
                             origin->at.local,
                             origin->kind,
                             sight.talking,
                             origin->tried,
                             trip.passed,
                             1};
    while (take_step(&trip))
        ;
    if (explorer->lens->cells == CW_CELLS_NONE && !rollout->fault)
        keep_state(&trip, &rollout->footprints[rollout->count - 1]);
}
