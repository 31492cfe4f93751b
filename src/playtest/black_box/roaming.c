/* Each of a few players presses sticky random buttons. One who finds nothing soon goes back to a saved state,
 * preferring the views where random play has spent least time. Experiments add such states too.
 *
 * A find is a view that neither kind of play has shown before. Each rollout with a find moves the share of
 * the frames towards the kind that made it, within limits that keep both going. The share also moves slowly
 * away from random play that finds nothing, and from experiments that run out of steps. */
#include "playtest/black_box/roaming.h"

#include "emu/machine.h"
#include "playtest/search/moves.h"

enum {
    PLAYERS = 4,
    ROAMING_STEPS = 128,
    GO_BACK_PERCENT = 35, /* after a rollout with no find */
    CANDIDATES = 6,       /* of which the least visited is gone back to */
    VIEW_COUNTS = 1 << 18,
    MOST_STARTS = 1024,
    SHARE_FOR_STARTS = 8, /* of the memory */
};

#define LEAST_SHARE 0.1
#define MOST_SHARE 0.8
/* Of the way to a limit, for each rollout. */
#define STEP_FOR_A_FIND 0.1
#define STEP_FOR_A_FAILURE 0.01

struct Roaming {
    Archive *archive;
    Cell players[PLAYERS];   /* where each goes on from; or with no saved state */
    bool has_found[PLAYERS]; /* in its last rollout */
    GArray *starts;          /* of Cell, one for each view */
    guint most_starts;
    uint16_t visits[VIEW_COUNTS]; /* by the view's hash; 0 until it has been seen */
    double share, frames_owed;
    bool has_the_round;
};

Roaming *roaming_new(Archive *archive) {
    Roaming *roaming = g_new0(Roaming, 1);
    roaming->archive = archive;
    roaming->starts = g_array_new(false, true, sizeof(Cell));
    size_t fitting = archive->limit / SHARE_FOR_STARTS / cw_emu_snapshot_bound(archive->emu);
    roaming->most_starts = (guint)CLAMP(fitting, 1, MOST_STARTS);
    roaming->share = MOST_SHARE;
    return roaming;
}

/* `state` may be empty. */
static void replace(Roaming *roaming, Cell *kept, Cell state) {
    size_t *bytes = &roaming->archive->bytes;
    if (state.saved.base) {
        state.route = route_hold(state.route);
        state.saved = saved_state_hold(state.saved, bytes);
    }
    route_release(kept->route, bytes);
    saved_state_release(kept->saved, bytes);
    *kept = state;
}

void roaming_free(Roaming *roaming) {
    for (int i = 0; i < PLAYERS; i++)
        replace(roaming, &roaming->players[i], (Cell){0});
    for (guint i = 0; i < roaming->starts->len; i++)
        replace(roaming, &g_array_index(roaming->starts, Cell, i), (Cell){0});
    g_array_unref(roaming->starts);
    g_free(roaming);
}

static unsigned visits_to(const Roaming *roaming, uint64_t view) {
    return roaming->visits[view % VIEW_COUNTS];
}

/* A view that lasts less than a step may be half drawn. */
static bool shows_a_new_view(const Roaming *roaming, const Rollout *rollout, int index) {
    uint64_t view = rollout->records[index].observed.area;
    return index && rollout->records[index - 1].observed.area == view && !visits_to(roaming, view);
}

static void roam(Rollout *rollout, const Worker *worker) {
    saved_state_restore(rollout->origin.saved, worker->emu);
    BaseSnapshot *base = rollout->origin.saved.base;
    uint64_t kept_view = 0;
    Step step = {0};
    for (bool is_last = false; !is_last;) {
        step = moves_mash(&rollout->random, step);
        step_play(worker->emu, step);
        StepRecord *record = rollout_add_step(rollout, worker, step);
        record->observed = observe_machine(worker->spec, worker->emu, 0);
        bool is_find = !record->observed.transient && record->observed.area != kept_view &&
                       shows_a_new_view(rollout->task, rollout, rollout->count - 1);
        record->observed.transient = true;
        if (rollout->fault)
            return;
        /* A machine that has gone quiet is followed until it wakes or counts as hung. */
        bool is_quiet = worker->emu->state.quiet_frames >= STEP_FRAMES;
        is_last = rollout->count >= (is_quiet ? ROLLOUT_MOST_STEPS : ROAMING_STEPS);
        if (is_find || is_last) {
            base = rollout_keep_state(rollout, worker, record, base);
            kept_view = record->observed.area;
        }
    }
}

static const Cell *choose_start(const Roaming *roaming, Rng *random) {
    const Cell *best = NULL;
    for (int i = 0; i < CANDIDATES; i++) {
        const Cell *start = &g_array_index(roaming->starts, Cell, rng_below(random, roaming->starts->len));
        if (!best || visits_to(roaming, start->at.area) < visits_to(roaming, best->at.area))
            best = start;
    }
    return best;
}

bool roaming_plan(Roaming *roaming, Search *search, Rng *random) {
    roaming->has_the_round = roaming->frames_owed > 0 && roaming->starts->len;
    if (!roaming->has_the_round)
        return false;
    search->rollout_count = PLAYERS;
    for (int i = 0; i < PLAYERS; i++) {
        Rollout *rollout = &search->rollouts[i];
        const Cell *player = &roaming->players[i];
        bool goes_on = player->saved.base && (roaming->has_found[i] || !rng_percent(random, GO_BACK_PERCENT));
        go_explore_set_origin(search, rollout, goes_on ? *player : *choose_start(roaming, random));
        rollout->play = roam;
        rollout->task = roaming;
        rollout->random = (Rng){rng_next(random)};
    }
    return true;
}

static Cell state_at(const Rollout *rollout, int index) {
    return (Cell){.at.area = rollout->records[index].observed.area,
                  .route = rollout_route(rollout, index),
                  .saved = rollout_saved_state(rollout, index)};
}

/* The later state at a view is kept, since more may have been done on the way to it. When there are too many,
 * the most visited goes. */
static void add_start(Roaming *roaming, Cell state) {
    GArray *starts = roaming->starts;
    Cell *slot = NULL;
    for (guint i = 0; i < starts->len && !(slot && slot->at.area == state.at.area); i++) {
        Cell *start = &g_array_index(starts, Cell, i);
        if (!slot || start->at.area == state.at.area ||
            visits_to(roaming, start->at.area) > visits_to(roaming, slot->at.area))
            slot = start;
    }
    if (!slot || (slot->at.area != state.at.area && starts->len < roaming->most_starts)) {
        g_array_set_size(starts, starts->len + 1);
        slot = &g_array_index(starts, Cell, starts->len - 1);
    }
    replace(roaming, slot, state);
}

/* Says whether it made a find. */
static bool take_in(Roaming *roaming, const Rollout *rollout) {
    bool found = false;
    for (int i = 0; i < rollout->count; i++) {
        const StepRecord *record = &rollout->records[i];
        uint16_t *visits = &roaming->visits[record->observed.area % VIEW_COUNTS];
        bool is_find = record->base && !*visits;
        if (is_find || (record->base && roaming->has_the_round))
            add_start(roaming, state_at(rollout, i));
        *visits += is_find || (roaming->has_the_round && *visits && *visits < UINT16_MAX);
        found |= is_find;
    }
    return found;
}

static void move_share(Roaming *roaming, const Rollout *rollout, bool found) {
    if (!found && !roaming->has_the_round && rollout->count < ROLLOUT_MOST_STEPS)
        return;
    double limit = found == roaming->has_the_round ? MOST_SHARE : LEAST_SHARE;
    roaming->share += (limit - roaming->share) * (found ? STEP_FOR_A_FIND : STEP_FOR_A_FAILURE);
}

void roaming_merge(Roaming *roaming, const Search *search) {
    for (int i = 0; i < search->rollout_count; i++) {
        const Rollout *rollout = &search->rollouts[i];
        bool found = take_in(roaming, rollout);
        roaming->frames_owed += (roaming->share - roaming->has_the_round) * rollout->count * STEP_FRAMES;
        move_share(roaming, rollout, found);
        if (!roaming->has_the_round)
            continue;
        replace(roaming, &roaming->players[i],
                rollout->fault ? (Cell){0} : state_at(rollout, rollout->count - 1));
        roaming->has_found[i] = found;
    }
}
