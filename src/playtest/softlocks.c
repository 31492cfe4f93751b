/* Looks for two kinds of softlock once the search is over. A trap is a cell from which no route is known
 * to leave the area: a fresh search starts from each such cell, and it is reported if that search runs out
 * of things to try without leaving. A dead end is a group in which everything was tried and nothing led to
 * more progress. */
#include "playtest/softlocks.h"

enum {
    MOST_SOFTLOCKS = 12,
    MOST_DEAD_ENDS = 3,
    LEAST_TRAP_FRAMES = 60000,
    MOST_TRAP_FRAMES = 250000,
    LEAST_BUDGET = 500000, /* frames, for all candidates together */
    SHARE_OF_THE_SEARCH = 16,
};

typedef struct {
    const Search *search;
    const cw_emu *power_on;
    int goal;
    GArray *found;
    const Survey *survey;
} Detector;

void softlocks_note_wins(const Search *search, int goal) {
    for (int i = 0; goal != NO_SCENE && i < search->rollout_count; i++) {
        const Rollout *rollout = &search->rollouts[i];
        ProgressGroup *group = archive_group(search->archive, rollout->opening.progress);
        for (int step = 0; group && step < rollout->count; step++)
            group->led_on |= rollout->records[step].truth.scene == goal;
    }
}

static bool is_exhausted(const ProgressGroup *group) {
    return group->exhausted ||
           (!group_has_frontier(group, CELL_PLACE) && !group_has_frontier(group, CELL_LOCAL));
}

static bool is_at_goal(const Detector *detector, const cw_emu *emu) {
    const Knowledge *truth = detector->search->settings.truth;
    return detector->goal != NO_SCENE && truth->locate(truth, emu).scene == detector->goal;
}

static bool passes_goal(const Detector *detector, const Cell *cell) {
    g_autoptr(cw_emu) emu = cw_emu_clone(detector->power_on);
    g_autoptr(GArray) steps = route_steps(cell->route);
    for (guint i = 0; detector->goal != NO_SCENE && i < steps->len && !is_at_goal(detector, emu); i++)
        step_play(emu, g_array_index(steps, Step, i));
    return is_at_goal(detector, emu);
}

/* A crash or a hang is a finding of its own. Another scene counts even if play only passes through it, as
 * through a title on the way back to the first room. A black box's areas flicker, so there it must last
 * for two steps. */
static bool found_way_on(const Search *trial, const Observation *start) {
    for (const Rollout *rollout = trial->rollouts; rollout < trial->rollouts + trial->rollout_count;
         rollout++) {
        for (int i = 0; i < rollout->count; i++) {
            const Observation *observed = &rollout->records[i].observed;
            bool is_sure = !observed->transient || trial->settings.spec.cells == CW_CELLS_GAME ||
                           (i && rollout->records[i - 1].observed.area == observed->area);
            if (rollout->fault || observed->score > start->score ||
                (observed->area != start->area && is_sure))
                return true;
        }
    }
    return false;
}

/* The way out may begin by giving up what seemed to be progress, as when a puzzle is started again. */
static bool has_tried_everything(const Archive *archive) {
    for (guint i = 0; i < archive->groups->len; i++)
        if (!is_exhausted(archive->groups->pdata[i]))
            return false;
    return true;
}

/* One of them may start a puzzle again, and a black box's search leaves them until last. */
static void add_roots_after_rare_buttons(Search *trial, const Cell *cell, cw_emu *emu) {
    enum { FRAMES_TO_ANSWER = 180 };
    for (unsigned button = CW_BUTTON_SELECT; button <= CW_BUTTON_START; button <<= 1) {
        saved_state_restore(cell->saved, emu);
        cw_emu_step(emu, STEP_FRAMES, button);
        cw_emu_step(emu, FRAMES_TO_ANSWER, 0);
        go_explore_add_root(trial, emu);
    }
}

/* Adds the frames that it took to `frames`. */
static bool is_trap(const Detector *detector, const Cell *cell, uint64_t *frames) {
    Archive *archive = detector->search->archive;
    saved_state_restore(cell->saved, archive->emu);
    if (is_at_goal(detector, archive->emu))
        return false;
    Observation start = observer_reset(archive->observer);
    SearchSettings settings = detector->search->settings;
    settings.memory /= SHARE_OF_THE_SEARCH;
    g_autoptr(Search) trial = go_explore_new(&settings, archive->emu, archive->roles);
    go_explore_add_root(trial, archive->emu);
    if (settings.strategy)
        add_roots_after_rare_buttons(trial, cell, archive->emu);
    Planner *planner = detector->survey ? planner_new(detector->survey, trial) : NULL;
    bool trapped = false;
    while (!trapped && trial->frames < MOST_TRAP_FRAMES) {
        if (planner)
            planner_round(planner);
        else
            go_explore_round(trial);
        if (found_way_on(trial, &start))
            break;
        trapped = trial->frames >= LEAST_TRAP_FRAMES && has_tried_everything(trial->archive);
    }
    g_clear_pointer(&planner, planner_free);
    *frames += trial->frames;
    return trapped;
}

typedef struct {
    const Cell *cell;
    bool ever_left; /* from this place, in any group */
} Candidate;

static int by_suspicion(const void *one, const void *other) {
    const Candidate *first = one, *second = other;
    return first->ever_left != second->ever_left ? first->ever_left - second->ever_left
                                                 : second->cell->retries - first->cell->retries;
}

/* A player gets trapped by an event: a door, a trigger or a talk. One cell stands for each place. */
static GArray *list_candidates(const Archive *archive) {
    GArray *candidates = g_array_new(false, false, sizeof(Candidate));
    g_autoptr(GHashTable) listed = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) left = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < archive->groups->len; i++) {
        const ProgressGroup *group = archive->groups->pdata[i];
        for (guint j = 0; j < group->cells->len; j++) {
            Cell *cell = group->cells->pdata[j];
            if (route_has_way_out(cell->route))
                g_hash_table_add(left, &cell->at.place);
            else if (cell->follows_event && g_hash_table_add(listed, &cell->at.place))
                g_array_append_vals(candidates, &(Candidate){cell, false}, 1);
        }
    }
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        candidate->ever_left = g_hash_table_contains(left, &candidate->cell->at.place);
    }
    g_array_sort(candidates, by_suspicion);
    return candidates;
}

static void find_traps(Detector *detector) {
    g_autoptr(GArray) candidates = list_candidates(detector->search->archive);
    g_autoptr(GHashTable) settled = g_hash_table_new(g_int64_hash, g_int64_equal);
    uint64_t budget = MAX(LEAST_BUDGET, detector->search->frames / SHARE_OF_THE_SEARCH), spent = 0;
    for (guint i = 0; i < candidates->len && spent < budget && detector->found->len < MOST_SOFTLOCKS; i++) {
        const Cell *cell = g_array_index(candidates, Candidate, i).cell;
        uint64_t before = spent;
        if (g_hash_table_contains(settled, &cell->at.area) || !is_trap(detector, cell, &spent))
            continue;
        g_hash_table_add(settled, (void *)&cell->at.area);
        if (!passes_goal(detector, cell))
            g_array_append_vals(detector->found, &(Softlock){SOFTLOCK_TRAP, cell, spent - before}, 1);
    }
}

static bool is_a_known_trap(const Detector *detector, const Cell *cell) {
    for (guint i = 0; i < detector->found->len; i++)
        if (g_array_index(detector->found, Softlock, i).cell->at.area == cell->at.area)
            return true;
    return false;
}

static void find_dead_ends(Detector *detector) {
    const GPtrArray *groups = detector->search->archive->groups;
    for (guint i = 0, examined = 0; i < groups->len && examined < MOST_DEAD_ENDS; i++) {
        const ProgressGroup *group = groups->pdata[i];
        const Cell *first = group->cells->pdata[0];
        if (group->led_on || !is_exhausted(group) || group->failures < group->breadth / 2 ||
            is_a_known_trap(detector, first))
            continue;
        examined++;
        if (!passes_goal(detector, first))
            g_array_append_vals(detector->found, &(Softlock){SOFTLOCK_DEAD_END, first, 0}, 1);
    }
}

GArray *softlocks_find(const Search *search, const Survey *survey, const cw_emu *power_on, int goal) {
    Detector detector = {search, power_on, goal, g_array_new(false, false, sizeof(Softlock)), survey};
    cw_cells cells = search->settings.spec.cells;
    if (cells != CW_CELLS_GAME && cells != CW_CELLS_MACHINE)
        return detector.found;
    find_traps(&detector);
    if (goal != NO_SCENE)
        find_dead_ends(&detector);
    return detector.found;
}
