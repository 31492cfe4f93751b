#include "playtest/plan/agendas.h"

#include <math.h>
#include <string.h>

enum {
    TRIES_OF_GRACE = 4, /* after so many with no progress, new values make an action no more promising */
    LONGEST_DELAY = 16,
    LONGEST_DELAY_AT_A_DOOR = 240,
    FAR = UINT8_MAX,          /* scenes */
    STALE_PENALTY = 4,        /* on the effort of a scene whose queued states all lag in progress */
    NO_LINK_PENALTY = 4,      /* on that of a condition that guards no unreached scene */
    WEARYING_FRAMES = 400000, /* in one scene; some have settings without end */
    MOST_WEARINESS = 3,
    FRAMES_OF_A_TASK = 64, /* a guess, until it has been played */
};

typedef enum { RANK_PROMISING, RANK_TRAVEL, RANK_OTHER } Rank;

static void add_task(Tasks *tasks, State *state, Option *option, int delay) {
    option->is_tried = true;
    tasks->items[tasks->count++] = (Task){state_hold(state), option, delay};
}

/* It is not, if it is known to do nothing, or to lead where as good a state has been. */
static bool is_worthwhile(const Contender *from, const Option *option, size_t column) {
    const Memo *memo = option->memo;
    if (option->is_tried || memo->outcome == OUTCOME_NOTHING)
        return false;
    if (memo->outcome != OUTCOME_MOVE)
        return true;
    const Contender *there = &memo->destination->contenders[column];
    return there->distance != from->distance ? there->distance > from->distance
                                             : there->state->progress->score < from->state->progress->score;
}

static bool has_work(const Contender *contender, size_t column) {
    for (int i = 0; i < contender->state->option_count; i++)
        if (is_worthwhile(contender, &contender->state->options[i], column))
            return true;
    return false;
}

/* ---- Progress ---- */

typedef struct {
    State *state;
    Option *option;
    Rank rank;
} Candidate;

static Rank rank_of(const State *state, const Option *option) {
    Outcome outcome = option->memo->outcome;
    const ActionRecord *record = option->record;
    if (outcome == OUTCOME_PROGRESS || (outcome == OUTCOME_UNKNOWN && record->fruitless < TRIES_OF_GRACE))
        return RANK_PROMISING;
    return record->moves || !state->site->is_free ? RANK_TRAVEL : RANK_OTHER;
}

static int by_promise(const void *one, const void *other) {
    const Candidate *first = one, *second = other;
    uint32_t tries = first->option->record->fruitless, other_tries = second->option->record->fruitless;
    return first->rank != second->rank ? (int)first->rank - (int)second->rank
                                       : (tries > other_tries) - (tries < other_tries);
}

void agenda_progress(States *states, Tasks *tasks) {
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
    uint32_t best = 0;
    for (guint i = states->sites->len; i-- > 0;) {
        const Contender *contender = &((Site *)states->sites->pdata[i])->contenders[FOR_PROGRESS];
        State *state = contender->state;
        if (state->progress->score < best || !has_work(contender, FOR_PROGRESS))
            continue;
        if (state->progress->score > best)
            g_array_set_size(candidates, 0);
        best = state->progress->score;
        for (Option *option = state->options; option < state->options + state->option_count; option++)
            if (is_worthwhile(contender, option, FOR_PROGRESS))
                g_array_append_vals(candidates, &(Candidate){state, option, rank_of(state, option)}, 1);
    }
    g_array_sort(candidates, by_promise);
    const Candidate *sorted = (const Candidate *)candidates->data;
    for (guint i = 0; i < MIN(candidates->len, MOST_TASKS) && sorted[i].rank == sorted[0].rank; i++)
        add_task(tasks, sorted[i].state, sorted[i].option, 0);
}

/* ---- Conditions ---- */

static bool is_written_in(const Formula *formula, const SceneSurvey *scene) {
    return formula && (formula->op == OP_SLOT
                           ? scene->uses[formula->value] & SLOT_WRITTEN
                           : is_written_in(formula->left, scene) || is_written_in(formula->right, scene));
}

/* How many links lie between each scene and one where the condition is tested, or else can be changed. */
static uint8_t *links_to_go(const Survey *survey, const Condition *condition, const Formula *unmet) {
    size_t count = (size_t)survey->knowledge->scene_count;
    uint8_t *links = g_malloc(count + 1);
    for (size_t i = 0; i < count; i++)
        links[i] = (unmet ? is_written_in(unmet, &survey->scenes[i]) : condition->scenes[i]) ? 0 : FAR;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const SceneLink *link = survey->links; link < survey->links + survey->link_count; link++) {
            has_changed |= links[link->to] + 1 < links[link->from];
            links[link->from] = (uint8_t)MIN(links[link->from], links[link->to] + 1);
        }
    }
    return links;
}

static const Site *closest_with_work(const States *states, size_t column, const uint8_t *links) {
    const Site *best = NULL;
    uint64_t least = UINT64_MAX;
    for (guint i = 0; i < states->sites->len; i++) {
        const Site *site = states->sites->pdata[i];
        const Contender *contender = &site->contenders[column];
        uint64_t lag = MIN(states->best_score - contender->state->progress->score, (1U << 24) - 1);
        uint64_t cost = (uint64_t)contender->distance << 32 |
                        (uint64_t)(site->scene == NO_SCENE ? FAR : links[site->scene]) << 24 | lag;
        if (cost < least && has_work(contender, column)) {
            best = site;
            least = cost;
        }
    }
    return best;
}

static void pursue(States *states, int number, Tasks *tasks) {
    const Condition *condition = &states->survey->conditions[number];
    Pursuit *pursuit = tasks->pursuit = &states->pursuits[number];
    size_t column = FIRST_CONDITION + (size_t)number;
    g_autofree uint8_t *links = links_to_go(states->survey, condition, pursuit->unmet);
    while (pursuit->has_work && tasks->count < FEWEST_TASKS) {
        const Site *site = closest_with_work(states, column, links);
        pursuit->has_work = site;
        for (int i = 0; site && i < site->contenders[column].state->option_count && tasks->count < MOST_TASKS;
             i++) {
            State *state = site->contenders[column].state;
            if (is_worthwhile(&site->contenders[column], &state->options[i], column))
                add_task(tasks, state, &state->options[i], 0);
        }
    }
    for (guint i = 0; i < states->sites->len && !pursuit->was_tried && !pursuit->closest; i++) {
        const Site *site = states->sites->pdata[i];
        pursuit->was_tried = site->scene != NO_SCENE && condition->scenes[site->scene] &&
                             !site->contenders[column].distance &&
                             !has_work(&site->contenders[column], column);
    }
}

void agenda_conditions(States *states, bool takes_tried, Tasks *tasks) {
    const Survey *survey = states->survey;
    g_autofree bool *guards_a_scene = g_new0(bool, (size_t)survey->condition_count + 1);
    for (const SceneLink *link = survey->links; link < survey->links + survey->link_count; link++)
        if (link->condition >= 0 && !states->scenes[link->to].is_reached)
            guards_a_scene[link->condition] = true;
    /* A branch in a scene that was never reached must wait for that. */
    while (!tasks->count) {
        int best = -1;
        uint64_t least = UINT64_MAX;
        for (int i = 0; i < survey->condition_count; i++) {
            const Pursuit *pursuit = &states->pursuits[i];
            bool is_tried = !guards_a_scene[i] && (pursuit->was_tried || !survey->conditions[i].has_effect);
            uint64_t cost = (pursuit->effort + FRAMES_OF_A_TASK) * (guards_a_scene[i] ? 1 : NO_LINK_PENALTY);
            if (!pursuit->has_work || is_tried != takes_tried || cost >= least)
                continue;
            bool is_met_with = false;
            for (int scene = 0; scene < survey->knowledge->scene_count && !is_met_with; scene++)
                is_met_with = survey->conditions[i].scenes[scene] && states->scenes[scene].is_reached;
            best = is_met_with ? i : best;
            least = is_met_with ? cost : least;
        }
        if (best < 0)
            return;
        pursue(states, best, tasks);
    }
}

/* ---- Settings ---- */

static uint32_t queued_score(const ActionRecord *record) {
    return ((State *)record->queue->pdata[record->queue->len - 1])->progress->score;
}

/* Of those with the most progress, the one that has had least time for what it yields. NULL if all are empty.
 */
static ActionRecord *next_record(const SceneWork *scene) {
    ActionRecord *best = NULL;
    double least = 0;
    for (guint i = 0; i < scene->records->len; i++) {
        ActionRecord *record = scene->records->pdata[i];
        if (!record->queue->len || (best && queued_score(record) < queued_score(best)))
            continue;
        double cost = (double)record->effort / sqrt(1.0 + record->yield);
        if (!best || queued_score(record) > queued_score(best) || cost < least) {
            best = record;
            least = cost;
        }
    }
    return best;
}

static SceneWork *next_scene(const States *states) {
    SceneWork *best = NULL;
    uint64_t least = UINT64_MAX;
    for (SceneWork *scene = states->scenes; scene < states->scenes + states->survey->knowledge->scene_count;
         scene++) {
        const ActionRecord *record = scene->effort < least ? next_record(scene) : NULL;
        if (!record)
            continue;
        uint64_t cost = (scene->effort + FRAMES_OF_A_TASK) *
                        (queued_score(record) < states->best_score ? STALE_PENALTY : 1);
        best = cost < least ? scene : best;
        least = MIN(least, cost);
    }
    return best;
}

void agenda_settings(States *states, Tasks *tasks) {
    for (SceneWork *scene; tasks->count < FEWEST_TASKS && (scene = next_scene(states));) {
        tasks->weariness = MIN(1 + scene->effort / WEARYING_FRAMES, MOST_WEARINESS);
        for (ActionRecord *record; tasks->count < MOST_TASKS && (record = next_record(scene));) {
            State *state = states_dequeue(record);
            Option *option = state->options;
            while (option->record != record)
                option++;
            Outcome outcome = option->memo->outcome;
            bool leaves = outcome == OUTCOME_MOVE && option->memo->destination->scene != state->site->scene;
            if (!option->is_tried && outcome != OUTCOME_NOTHING && !leaves &&
                state->progress->score >= state->setting->progress->score) {
                add_task(tasks, state, option, 0);
                record->effort += FRAMES_OF_A_TASK;
            }
            state_release(states, state);
        }
    }
}

void agenda_retries(const States *states, Rng *random, Tasks *tasks) {
    for (int i = 0; i < MOST_TASKS && states->sites->len; i++) {
        const Site *site = states->sites->pdata[rng_below(random, states->sites->len)];
        State *state = site->contenders[FOR_PROGRESS].state;
        if (!state->option_count)
            continue;
        Option *option = &state->options[rng_below(random, (uint32_t)state->option_count)];
        add_task(tasks, state, option, rng_between(random, 1, LONGEST_DELAY));
    }
}

static void list_doors(const States *states, const SceneLink *link, GArray *doors) {
    const void *owner = link->place.actor ? (const void *)link->place.actor : link->place.trigger;
    for (guint i = 0; owner && i < states->sites->len; i++) {
        const Site *site = states->sites->pdata[i];
        const Contender *contender =
            &site->contenders[link->condition < 0 ? FOR_PROGRESS : FIRST_CONDITION + link->condition];
        for (int j = 0;
             site->scene == link->from && !contender->distance && j < contender->state->option_count; j++)
            if (contender->state->options[j].record->action.owner == owner)
                g_array_append_vals(doors, &(Task){contender->state, &contender->state->options[j], 0}, 1);
    }
}

/* Random play follows the most progress. So a scene that only it can cross, with an unreached one beyond, is
 * wanted until it has been entered with that much. */
static bool *wanted_scenes(const States *states) {
    const Survey *survey = states->survey;
    bool *is_wanted = g_new0(bool, (size_t)survey->knowledge->scene_count + 1);
    for (const SceneLink *link = survey->links; link < survey->links + survey->link_count; link++) {
        is_wanted[link->to] |= !states->scenes[link->to].is_reached;
        is_wanted[link->from] |=
            !states->scenes[link->to].is_reached && survey->scenes[link->from].movement == MOVES_OTHERWISE;
    }
    for (guint i = 0; i < states->sites->len; i++) {
        const Site *site = states->sites->pdata[i];
        if (site->scene != NO_SCENE &&
            site->contenders[FOR_PROGRESS].state->progress->score == states->best_score)
            is_wanted[site->scene] = false;
    }
    return is_wanted;
}

void agenda_shut_doors(const States *states, Rng *random, Tasks *tasks) {
    const Survey *survey = states->survey;
    g_autoptr(GArray) doors = g_array_new(false, false, sizeof(Task));
    g_autofree bool *is_wanted = wanted_scenes(states);
    for (const SceneLink *link = survey->links; link < survey->links + survey->link_count; link++)
        if (states->scenes[link->from].is_reached && is_wanted[link->to])
            list_doors(states, link, doors);
    for (int i = 0; doors->len && i < FEWEST_TASKS; i++) {
        const Task *door = &g_array_index(doors, Task, rng_below(random, doors->len));
        add_task(tasks, door->state, door->option, rng_between(random, 1, LONGEST_DELAY_AT_A_DOOR));
    }
}
