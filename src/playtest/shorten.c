/* Every state on the old route is a waypoint. From each one reached, it tries straight lines and the old
 * route's own steps, and takes whatever gets furthest along the old route for the fewest steps. When none
 * gets anywhere, say because someone has wandered off, a small search picks the route up again. */
#include "playtest/shorten.h"

#include "base/hash.h"

enum {
    LONGEST_OPENING = 75, /* steps, as are the next three */
    SLACK_STEPS = 3,
    LONGEST_LINE = 6,
    LONGEST_ATTEMPT = 300,
    MOST_RESCUE_FRAMES = 200000,
    RESCUE_FRAMES_A_STEP = 100,
    SHARE_OF_MEMORY = 16
};

typedef struct {
    Step steps[LONGEST_ATTEMPT];
    guint count;
    guint reached; /* steps along the old route */
} Attempt;

typedef struct {
    const Search *search;
    const GArray *old;
    uint64_t *keys;      /* after each number of old steps */
    GHashTable *last_at; /* a key's last place in `keys` */
    cw_emu *emu;
    Observer *observer;
    uint8_t *snapshot;
    size_t snapshot_size;
    Observation here;
    guint reached;
    uint64_t rescue_frames; /* spent so far */
    Attempt best;
} Shortener;

/* A black box's details are too noisy ever to come back the same. */
static uint64_t key_of(const Shortener *work, const Observation *observed) {
    bool is_black_box = work->search->settings.spec.cells == CW_CELLS_MACHINE;
    return hash_pair(hash_pair(observed->progress, observed->place), is_black_box ? 0 : observed->detail);
}

static guint waypoint_of(const Shortener *work, const Observation *observed) {
    const uint64_t *waypoint = g_hash_table_lookup(work->last_at, &(uint64_t){key_of(work, observed)});
    return waypoint ? (guint)(waypoint - work->keys) : 0;
}

static Observation play(Shortener *work, Step step) {
    step_play(work->emu, step);
    return observer_step(work->observer, step, NULL);
}

static void mark_waypoints(Shortener *work) {
    Observation observed = observer_reset(work->observer);
    for (guint i = 0; i <= work->old->len; i++) {
        work->keys[i] = key_of(work, &observed);
        if (!observed.transient || i == work->old->len)
            g_hash_table_add(work->last_at, &work->keys[i]);
        if (i < work->old->len)
            observed = play(work, g_array_index(work->old, Step, i));
    }
}

static void go_back(Shortener *work) {
    cw_emu_restore(work->emu, work->snapshot, work->snapshot_size);
    work->here = observer_reset(work->observer);
}

static int gain(const Attempt *attempt) {
    return (int)attempt->reached - (int)attempt->count;
}

/* Plays one more step of an attempt, and says whether that reached a later waypoint. */
static bool extend(Shortener *work, Attempt *attempt, Step step, Observation *observed) {
    attempt->steps[attempt->count++] = step;
    *observed = play(work, step);
    attempt->reached = waypoint_of(work, observed);
    if (attempt->reached <= work->reached)
        return false;
    if (!work->best.count || gain(attempt) > gain(&work->best))
        work->best = *attempt;
    return true;
}

static void try_line(Shortener *work, int move) {
    go_back(work);
    Attempt attempt = {0};
    Observation observed = work->here;
    uint8_t button = (uint8_t)(1U << move);
    for (uint64_t before = ~observed.place;
         attempt.count < LONGEST_LINE && observed.place != before && !observed.transient;) {
        before = observed.place;
        extend(work, &attempt, (Step){button, button}, &observed);
    }
}

static void try_old_steps(Shortener *work, guint from, guint most) {
    go_back(work);
    Attempt attempt = {0};
    Observation observed;
    for (guint i = from; i < work->old->len && attempt.count < most; i++)
        if (extend(work, &attempt, g_array_index(work->old, Step, i), &observed))
            return;
}

/* The steps to a later waypoint, if the trial's last round reached one. */
static GArray *find_way_back(Shortener *work, const Search *trial) {
    Route best = {0};
    guint start = work->reached;
    for (const Rollout *rollout = trial->rollouts; rollout < trial->rollouts + trial->rollout_count;
         rollout++) {
        for (int i = 0; i < rollout->count; i++) {
            guint waypoint = waypoint_of(work, &rollout->records[i].observed);
            Route route = rollout_route(rollout, i);
            if (waypoint > start && (!best.segment || waypoint + best.age > work->reached + route.age)) {
                best = route;
                work->reached = waypoint;
            }
        }
    }
    return best.segment ? route_steps(best) : NULL;
}

static GArray *rescue(Shortener *work) {
    SearchSettings settings = work->search->settings;
    settings.memory /= SHARE_OF_MEMORY;
    g_autoptr(Search) trial = go_explore_new(&settings, work->emu, work->search->archive->roles);
    go_explore_add_root(trial, work->emu);
    uint64_t allowed = MOST_RESCUE_FRAMES + (uint64_t)work->reached * RESCUE_FRAMES_A_STEP;
    GArray *steps = NULL;
    while (!steps && trial->frames < MOST_RESCUE_FRAMES && work->rescue_frames + trial->frames < allowed) {
        go_explore_round(trial);
        steps = find_way_back(work, trial);
    }
    work->rescue_frames += trial->frames;
    return steps;
}

static GArray *next_stretch(Shortener *work) {
    work->snapshot_size = cw_emu_snapshot(work->emu, work->snapshot);
    work->best.count = 0;
    go_back(work);
    for (int move = 0; move < WALKING_MOVES && !work->here.talking; move++)
        try_line(work, move);
    try_old_steps(work, work->reached, work->best.count ? 1 : LONGEST_ATTEMPT);
    /* A wait looks the same from its start to its end, but cannot be cut. */
    guint first = work->reached;
    while (first > 0 && work->keys[first - 1] == work->keys[work->reached])
        first--;
    if (!work->best.count && first < work->reached)
        try_old_steps(work, first, LONGEST_ATTEMPT);
    go_back(work);
    if (!work->best.count)
        return rescue(work);
    work->reached = work->best.reached;
    return g_array_append_vals(g_array_new(false, false, sizeof(Step)), work->best.steps, work->best.count);
}

/* Emulators start a few frames apart. A route whose first press comes after the game has begun to wait for
 * one does not depend on that. */
static void wait_for_the_game(Shortener *work, GArray *route) {
    go_back(work);
    guint settled = 0;
    for (guint step = 1; step <= LONGEST_OPENING; step++) {
        Observation observed = play(work, (Step){0});
        settled = observed.place != work->here.place ? step : settled;
        work->here = observed;
    }
    go_back(work);
    g_array_set_size(route, settled + SLACK_STEPS);
    for (guint step = 0; step < route->len; step++) {
        Observation observed = play(work, (Step){0});
        guint waypoint = waypoint_of(work, &observed);
        work->reached = MAX(work->reached, waypoint);
    }
}

GArray *shorten_route(const Search *search, const GArray *steps, const cw_emu *power_on) {
    g_autoptr(cw_emu) emu = cw_emu_clone(power_on);
    g_autoptr(Observer) observer = observer_new(&search->settings.spec, search->archive->roles, emu);
    g_autofree uint64_t *keys = g_new(uint64_t, steps->len + 1);
    g_autofree uint8_t *snapshot = g_malloc(cw_emu_snapshot_bound(emu));
    g_autoptr(GHashTable) last_at = g_hash_table_new(g_int64_hash, g_int64_equal);
    Shortener work = {
        search, steps, keys, last_at, emu, observer, snapshot, cw_emu_snapshot(emu, snapshot), .reached = 0};
    mark_waypoints(&work);
    g_autoptr(GArray) route = g_array_new(false, true, sizeof(Step));
    wait_for_the_game(&work, route);
    while (work.reached < steps->len) {
        g_autoptr(GArray) stretch = next_stretch(&work);
        if (!stretch)
            return NULL;
        for (guint i = 0; i < stretch->len; i++)
            step_play(emu, g_array_index(stretch, Step, i));
        g_array_append_vals(route, stretch->data, stretch->len);
    }
    return g_steal_pointer(&route);
}
