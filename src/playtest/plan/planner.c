#include "playtest/plan/planner.h"

#include "playtest/plan/agendas.h"
#include "playtest/plan/pilot.h"

typedef enum {
    TURN_PROGRESS,
    TURN_SETTINGS,
    TURN_CONDITIONS,
    TURN_RANDOM,
    TURN_SHUT_DOORS,
    TURN_LEFTOVERS,
    TURN_KINDS
} Turn;

/* Of the frames, among those that have something to do. */
static const uint64_t SHARES[TURN_KINDS] = {6, 6, 2, 3, 1, 1};

enum { SHARE_OF_MEMORY = 4, TICKS_OF_A_FRAME = 6 /* which each share divides */ };

struct Planner {
    Search *search;
    States *states;
    uint64_t clocks[TURN_KINDS]; /* frames spent, over the share */
    Pilot pilots[MOST_TASKS];
};

static size_t memory_limit(const Planner *planner) {
    return planner->search->archive->limit / SHARE_OF_MEMORY;
}

Planner *planner_new(const Survey *survey, Search *search) {
    Planner *planner = g_new0(Planner, 1);
    planner->search = search;
    States *states = planner->states = states_new(survey, search->archive);
    const GPtrArray *groups = search->archive->groups;
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *cells = ((ProgressGroup *)groups->pdata[i])->cells;
        for (guint j = 0; j < cells->len && states->bytes < memory_limit(planner) / 2; j++) {
            const Cell *cell = cells->pdata[j];
            const Site *site =
                !j || cell->follows_event || cell->talking ? states_offer(states, cell, NULL).site : NULL;
            if (site && site->scene != NO_SCENE)
                states->scenes[site->scene].is_reached = true;
        }
    }
    return planner;
}

void planner_free(Planner *planner) {
    for (int i = 0; i < MOST_TASKS; i++)
        pilot_clear(&planner->pilots[i]);
    states_free(planner->states);
    g_free(planner);
}

const States *planner_states(const Planner *planner) {
    return planner->states;
}

static Cell cell_at(const Rollout *rollout, int index) {
    const StepRecord *record = &rollout->records[index];
    return (Cell){.at = features_of(&record->observed, record->local),
                  .route = rollout_route(rollout, index),
                  .saved = rollout_saved_state(rollout, index),
                  .distance = record->distance};
}

static Outcome outcome_of(const State *from, const Sighting *to) {
    if (!to->site)
        return OUTCOME_NOTHING;
    if (to->score > from->progress->score)
        return OUTCOME_PROGRESS;
    if (to->site->scene != from->site->scene ||
        (to->site != from->site && to->site->is_free && from->site->is_free))
        return OUTCOME_MOVE;
    return to->site == from->site && to->whole == from->whole ? OUTCOME_NOTHING : OUTCOME_CHANGE;
}

/* An action that has worked once may fail by bad luck, so nothing never replaces something. */
static void learn(States *states, const Task *task, const Rollout *rollout, Turn turn) {
    const State *from = task->state;
    Cell end = cell_at(rollout, rollout->count - 1);
    const Pilot *pilot = (const Pilot *)rollout->driver;
    Origin origin = {from, task->option, !pilot->is_done_acting};
    Sighting to = rollout->fault ? (Sighting){0} : states_offer(states, &end, &origin);
    Outcome outcome = outcome_of(from, &to);
    Memo *memo = task->option->memo;
    ActionRecord *record = task->option->record;
    if (outcome != OUTCOME_NOTHING || memo->outcome == OUTCOME_UNKNOWN)
        *memo = (Memo){memo->key, outcome, to.site};
    record->fruitless = outcome == OUTCOME_PROGRESS ? 0 : record->fruitless + 1;
    record->moves |= outcome == OUTCOME_MOVE;
    if (outcome == OUTCOME_PROGRESS && from->opener.memo) {
        from->opener.memo->outcome = OUTCOME_PROGRESS;
        from->opener.record->fruitless = 0;
    }
    if (turn == TURN_SETTINGS) {
        uint64_t frames = (uint64_t)rollout->count * STEP_FRAMES;
        states->scenes[from->site->scene].effort += frames;
        record->effort += frames;
        record->yield += to.is_new_setting;
    }
}

static void play_tasks(Planner *planner, const Tasks *tasks, Turn turn) {
    Search *search = planner->search;
    search->rollout_count = tasks->count;
    for (int i = 0; i < tasks->count; i++) {
        const Task *task = &tasks->items[i];
        pilot_start(&planner->pilots[i], planner->states->survey, &task->option->record->action, task->delay);
        go_explore_set_origin(search, &search->rollouts[i], task->state->cell);
        search->rollouts[i].driver = &planner->pilots[i].driver;
    }
    uint64_t before = search->frames;
    go_explore_play(search);
    if (tasks->pursuit)
        tasks->pursuit->effort += search->frames - before;
    states_rescore(planner->states);
    for (int i = 0; i < tasks->count; i++) {
        learn(planner->states, &tasks->items[i], &search->rollouts[i], turn);
        state_release(planner->states, tasks->items[i].state);
    }
}

/* Random play is worth going on from where something has just happened. */
static void play_at_random(const Planner *planner) {
    const Search *search = planner->search;
    go_explore_round(planner->search);
    states_rescore(planner->states);
    for (const Rollout *rollout = search->rollouts; rollout < search->rollouts + search->rollout_count;
         rollout++) {
        for (int i = 0; i < rollout->count - (rollout->fault != FAULT_NONE); i++) {
            const StepRecord *record = &rollout->records[i];
            if (record->base && !record->truth.may_be_loading &&
                (record->follows_event || record->distance == 0 || record->truth.prompt)) {
                Cell cell = cell_at(rollout, i);
                states_offer(planner->states, &cell, NULL);
            }
        }
    }
}

static void choose_tasks(const Planner *planner, Turn turn, Tasks *tasks) {
    Rng seeds = rng_stream(planner->search->settings.seed, "planner");
    Rng random = rng_fork(&seeds, "frame", planner->search->frames);
    if (turn == TURN_PROGRESS)
        agenda_progress(planner->states, tasks);
    else if (turn == TURN_SETTINGS)
        agenda_settings(planner->states, tasks);
    else if (turn == TURN_SHUT_DOORS)
        agenda_shut_doors(planner->states, &random, tasks);
    else if (turn == TURN_CONDITIONS || rng_percent(&random, 50))
        agenda_conditions(planner->states, turn == TURN_LEFTOVERS, tasks);
    if (turn == TURN_LEFTOVERS && !tasks->count) {
        tasks->pursuit = NULL;
        agenda_retries(planner->states, &random, tasks);
    }
}

static void note_scenes(const Planner *planner) {
    const Search *search = planner->search;
    for (const Rollout *rollout = search->rollouts; rollout < search->rollouts + search->rollout_count;
         rollout++)
        for (const StepRecord *record = rollout->records; record < rollout->records + rollout->count;
             record++) {
            if (record->truth.scene != NO_SCENE)
                planner->states->scenes[record->truth.scene].is_reached = true;
            if (record->glimpsed)
                planner->states->scenes[record->glimpsed - 1].is_reached = true;
        }
}

/* The turn goes to whichever is furthest behind its share. One that has nothing to do saves no time up. */
void planner_round(Planner *planner) {
    bool is_idle[TURN_KINDS] = {0};
    Tasks tasks = {0};
    Turn turn = TURN_KINDS;
    while (turn != TURN_RANDOM && !tasks.count) {
        turn = TURN_RANDOM;
        for (Turn other = TURN_KINDS; other-- > 0;)
            turn = !is_idle[other] && planner->clocks[other] <= planner->clocks[turn] ? other : turn;
        tasks = (Tasks){.weariness = 1};
        if (turn != TURN_RANDOM)
            choose_tasks(planner, turn, &tasks);
        is_idle[turn] = !tasks.count;
    }
    for (Turn other = 0; other < TURN_KINDS; other++)
        planner->clocks[other] = MAX(planner->clocks[other], planner->clocks[turn]);
    uint64_t before = planner->search->frames;
    if (turn == TURN_RANDOM)
        play_at_random(planner);
    else
        play_tasks(planner, &tasks, turn);
    planner->clocks[turn] +=
        (planner->search->frames - before) * TICKS_OF_A_FRAME / SHARES[turn] * tasks.weariness;
    note_scenes(planner);
    if (planner->states->bytes > memory_limit(planner))
        states_shrink(planner->states, memory_limit(planner) / 2);
}
