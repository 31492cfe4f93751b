#include "playtest/plan/states.h"

#include "base/hash.h"
#include "playtest/plan/pilot.h"

#include <string.h>

enum {
    SCORE_OF_A_VARIABLE = 256,
    MOST_WAITS = 8,
    MOST_MENU_ITEMS = 16,
    ENTRY_OVERHEAD = 64, /* of the pool and the table */
};

enum { KEY_OF_SITE = 1, KEY_OF_PROGRESS, KEY_OF_RECORD, KEY_OF_MEMO, KEY_OF_SETTING };

static size_t contender_count(const States *states) {
    return FIRST_CONDITION + (size_t)states->survey->condition_count;
}

static void open_tables(States *states) {
    states->memory = pool_new();
    states->sites = g_ptr_array_new();
    states->progresses = g_ptr_array_new();
    states->known = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (int i = 0; i < states->survey->knowledge->scene_count; i++)
        states->scenes[i].records = g_ptr_array_new();
    states->bytes = states->best_score = 0;
}

static void close_tables(States *states) {
    for (int i = 0; i < states->survey->knowledge->scene_count; i++) {
        g_autoptr(GPtrArray) records = states->scenes[i].records;
        for (guint j = 0; j < records->len; j++) {
            g_autoptr(GPtrArray) queue = ((ActionRecord *)records->pdata[j])->queue;
            for (guint k = 0; k < queue->len; k++)
                state_release(states, queue->pdata[k]);
        }
    }
    for (guint i = 0; i < states->sites->len; i++)
        for (size_t j = 0; j < contender_count(states); j++)
            state_release(states, ((Site *)states->sites->pdata[i])->contenders[j].state);
    g_ptr_array_unref(states->sites);
    g_ptr_array_unref(states->progresses);
    g_hash_table_unref(states->known);
    pool_free(states->memory);
}

States *states_new(const Survey *survey, Archive *archive) {
    States *states = g_new(States, 1);
    *states = (States){survey, archive, .pursuits = g_new0(Pursuit, (size_t)survey->condition_count + 1),
                       g_new0(SceneWork, (size_t)survey->knowledge->scene_count + 1),
                       g_new0(bool, (size_t)survey->reads.count + 1)};
    for (int i = 0; i < survey->condition_count; i++)
        states->pursuits[i].closest = UINT32_MAX;
    memset(states->is_progress, true, (size_t)survey->reads.count);
    open_tables(states);
    states_rescore(states);
    return states;
}

void states_free(States *states) {
    close_tables(states);
    g_free(states->pursuits);
    g_free(states->scenes);
    g_free(states->is_progress);
    g_free(states);
}

/* A zeroed thing that starts with its key, if there is none yet. */
static void *intern(States *states, int kind, uint64_t hash, size_t size, bool *is_new) {
    uint64_t key = hash_pair((uint64_t)kind, hash);
    uint64_t *found = g_hash_table_lookup(states->known, &key);
    *is_new = !found;
    if (!found) {
        found = pool_alloc(states->memory, 1, size);
        *found = key;
        g_hash_table_add(states->known, found);
        states->bytes += size + ENTRY_OVERHEAD;
    }
    return found;
}

/* ---- Holding states ---- */

/* Several states share a whole snapshot. */
static size_t state_bytes(const State *state) {
    return sizeof *state + (size_t)state->option_count * (sizeof(Option) + sizeof state) +
           state->cell.saved.size + state->cell.saved.base->size / 4;
}

State *state_hold(State *state) {
    state->holders++;
    return state;
}

void state_release(States *states, State *state) {
    if (!state || --state->holders)
        return;
    states->bytes -= state_bytes(state);
    route_release(state->cell.route, &states->archive->bytes);
    saved_state_release(state->cell.saved, &states->archive->bytes);
    g_free(state);
}

/* ---- Progress ---- */

static uint32_t score_of(const States *states, const int16_t *values) {
    uint32_t score = 0;
    for (int i = 0; i < states->survey->reads.count; i++)
        score += states->is_progress[i] && values[i] ? SCORE_OF_A_VARIABLE + (uint32_t)values[i] : 0;
    return score;
}

static const Progress *progress_of(States *states, const int16_t *values) {
    const SlotList *reads = &states->survey->reads;
    size_t size = (size_t)reads->count * sizeof *values;
    g_autofree int16_t *kept = g_new0(int16_t, (size_t)reads->count + 1);
    for (int i = 0; i < reads->count; i++)
        if (states->is_progress[i])
            kept[i] =
                (int16_t)CLAMP(values[reads->items[i]], 0, MAX(states->survey->ceilings[reads->items[i]], 1));
    bool is_new = false;
    Progress *progress = intern(states, KEY_OF_PROGRESS, hash_bytes(0, (const uint8_t *)kept, size),
                                sizeof *progress + size, &is_new);
    if (is_new) {
        memcpy(progress->values, kept, size);
        progress->score = score_of(states, kept);
        g_ptr_array_add(states->progresses, progress);
    }
    return progress;
}

static int by_score(const void *one, const void *other) {
    uint32_t first = (*(State *const *)one)->progress->score,
             second = (*(State *const *)other)->progress->score;
    return (first > second) - (first < second);
}

void states_rescore(States *states) {
    const Survey *survey = states->survey;
    bool has_changed = false;
    for (int i = 0; i < survey->reads.count; i++) {
        size_t byte = survey->reads.items[i] * survey->knowledge->variable_bytes;
        bool is_progress = !(states->archive->roles->bytes[byte].flags & BYTE_DETAIL);
        has_changed |= is_progress != states->is_progress[i];
        states->is_progress[i] = is_progress;
    }
    if (!has_changed)
        return;
    states->best_score = 0;
    for (guint i = 0; i < states->progresses->len; i++) {
        Progress *progress = states->progresses->pdata[i];
        progress->score = score_of(states, progress->values);
        states->best_score = MAX(states->best_score, progress->score);
    }
    for (int i = 0; i < survey->knowledge->scene_count; i++)
        for (guint j = 0; j < states->scenes[i].records->len; j++)
            g_ptr_array_sort(((ActionRecord *)states->scenes[i].records->pdata[j])->queue, by_score);
}

/* ---- Queues ---- */

static guint first_with(const GPtrArray *queue, uint32_t score) {
    guint low = 0, high = queue->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (((State *)queue->pdata[middle])->progress->score < score)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void enqueue(const States *states, State *state) {
    for (const Option *option = state->options; option < state->options + state->option_count; option++) {
        ActionRecord *record = option->record;
        if (!record->queue) {
            record->queue = g_ptr_array_new();
            g_ptr_array_add(states->scenes[state->site->scene].records, record);
        }
        g_ptr_array_insert(record->queue, (gint)first_with(record->queue, state->progress->score + 1),
                           state_hold(state));
    }
}

State *states_dequeue(ActionRecord *record) {
    GPtrArray *queue = record->queue;
    const State *newest = queue->pdata[queue->len - 1];
    record->takes_oldest = !record->takes_oldest;
    return g_ptr_array_steal_index(queue, record->takes_oldest ? first_with(queue, newest->progress->score)
                                                               : queue->len - 1);
}

/* ---- Looking at a state ---- */

typedef struct {
    States *states;
    GameStatus here;
    const SceneSurvey *scene; /* NULL before the game has started */
    int16_t *values;
    Bodies bodies;
    uint64_t actors; /* a hash of those that do not wander */
    uint64_t place;  /* of the site */
    uint64_t prompt; /* 0 when the player is free */
    GArray *actions; /* of Action */
} Look;

static uint64_t hash_values(const int16_t *values, SlotList slots) {
    uint64_t hash = 0;
    for (int i = 0; i < slots.count; i++)
        hash = hash_pair(hash, (uint16_t)values[slots.items[i]]);
    return hash;
}

static uint64_t hash_actors(const SceneSurvey *scene, const Bodies *bodies) {
    uint64_t hash = 0;
    for (int i = 1; i < bodies->count; i++) {
        const Body *body = &bodies->items[i];
        uint64_t tile = scene->wanders[i]
                            ? 0
                            : hash_pair((uint64_t)body->x / TILE_PIXELS, (uint64_t)body->y / TILE_PIXELS);
        hash = hash_pair(hash, body->present ? tile + 1 + body->solid : 0);
    }
    return hash;
}

static void add_action(const Look *look, Action action) {
    g_array_append_val(look->actions, action);
}

static bool is_within_reach(const Look *look, const Paths *paths, const Action *action) {
    uint8_t facing = 0;
    if (action->kind == ACTION_BUTTON || action->kind == ACTION_WAIT)
        return true;
    if (look->scene->movement != MOVES_AS_CURSOR)
        return paths->tiles && paths_goal(paths, action, &facing) != NO_TILE;
    return action->kind != ACTION_ACTOR ||
           (action->target < look->bodies.count && look->bodies.items[action->target].present);
}

static void list_free_actions(Look *look) {
    const SceneSurvey *scene = look->scene;
    g_auto(Paths) paths = {0};
    if (scene->movement == MOVES_ON_GRID || scene->movement == MOVES_FREELY)
        paths_find(&paths, scene, &look->bodies, false);
    look->place = (uint64_t)paths.lowest;
    for (int i = 0; i < scene->action_count; i++) {
        if (!is_within_reach(look, &paths, &scene->actions[i]))
            continue;
        add_action(look, scene->actions[i]);
        look->place = i < scene->trigger_count ? hash_pair(look->place, (uint64_t)i) : look->place;
    }
}

static void list_answers(Look *look) {
    const GameStatus *here = &look->here;
    for (int item = 0; item < MIN(here->choices, MOST_MENU_ITEMS); item++)
        add_action(look, (Action){ACTION_CHOOSE, item, .reads = look->scene->reads});
    uint8_t buttons = here->choices ? CW_BUTTON_B : here->awaited;
    for (int i = 0; i < 8; i++)
        if (buttons >> i & 1)
            add_action(look,
                       (Action){ACTION_BUTTON, .button = (uint8_t)(1 << i), .reads = look->scene->reads});
    /* A script that awaits a button may move the player itself. */
    if (here->awaited)
        look->actors += hash_pair(hash_pair((uint64_t)here->x, (uint64_t)here->y), look->bodies.facing);
    look->place = look->prompt = hash_pair(here->prompt, 1);
}

static Option option_for(const Look *look, const Action *action) {
    bool is_new = false;
    uint64_t what = (uint64_t)action->target << 24 | (uint64_t)action->facings << 16 |
                    (uint64_t)action->button << 8 | action->kind;
    ActionRecord *record =
        intern(look->states, KEY_OF_RECORD,
               hash_pair(hash_pair((uint64_t)look->here.scene, look->prompt), what), sizeof *record, &is_new);
    record->action = *action;
    uint64_t context =
        hash_values(look->values, action->reads) + (action->kind == ACTION_TRIGGER ? 0 : look->actors);
    return (Option){record,
                    intern(look->states, KEY_OF_MEMO, hash_pair(record->key, context), sizeof(Memo), &is_new),
                    false};
}

/* Makes the state when it is first wanted. */
static State *state_of(const Look *look, const State *draft, State **made) {
    if (*made)
        return *made;
    size_t *bytes = &look->states->archive->bytes;
    State *state = *made = g_malloc(sizeof *state + look->actions->len * sizeof(Option));
    *state = *draft;
    state->holders = 1;
    state->cell.route = route_hold(draft->cell.route);
    state->cell.saved = saved_state_hold(draft->cell.saved, bytes);
    for (guint i = 0; i < look->actions->len; i++)
        state->options[state->option_count++] = option_for(look, &g_array_index(look->actions, Action, i));
    look->states->bytes += state_bytes(state);
    return state;
}

static void note_distance(Pursuit *pursuit, const Formula *formula, uint32_t distance,
                          const int16_t *values) {
    pursuit->has_work = true;
    if (distance >= pursuit->closest)
        return;
    pursuit->closest = distance;
    pursuit->effort = 0;
    pursuit->unmet = formula_first_unmet(formula, values);
    pursuit->value = pursuit->unmet ? formula_value(pursuit->unmet->left, values) : 0;
}

static void contend(const Look *look, Site *site, const State *draft, State **made) {
    States *states = look->states;
    for (size_t i = 0; i < contender_count(states); i++) {
        const Formula *formula =
            i == FOR_PROGRESS ? NULL : states->survey->conditions[i - FIRST_CONDITION].formula;
        uint32_t distance = formula_distance(formula, look->values);
        Contender *holder = &site->contenders[i];
        if (holder->state &&
            (distance != holder->distance ? distance > holder->distance
                                          : draft->progress->score <= holder->state->progress->score))
            continue;
        State *beaten = holder->state;
        *holder = (Contender){state_hold(state_of(look, draft, made)), distance};
        state_release(states, beaten);
        if (formula)
            note_distance(&states->pursuits[i - FIRST_CONDITION], formula, distance, look->values);
    }
}

static Sighting admit(const Look *look, State draft) {
    States *states = look->states;
    bool is_new = false;
    Site *site = intern(states, KEY_OF_SITE, hash_pair((uint64_t)look->here.scene, look->place),
                        sizeof *site + contender_count(states) * sizeof(Contender), &is_new);
    if (is_new)
        g_ptr_array_add(states->sites, site);
    site->scene = look->here.scene;
    site->is_free = !look->prompt;
    draft.site = site;
    draft.progress = progress_of(states, look->values);
    draft.whole = hash_values(look->values, states->survey->reads) + look->actors;
    states->best_score = MAX(states->best_score, draft.progress->score);

    State *made = NULL;
    uint64_t own = hash_values(look->values, look->scene ? look->scene->own : (SlotList){0}) + look->actors;
    Setting *setting = intern(states, KEY_OF_SETTING, hash_pair(site->key, own), sizeof *setting, &is_new);
    draft.setting = setting;
    bool is_new_setting = is_new || draft.progress->score > setting->progress->score;
    if (is_new_setting)
        setting->progress = draft.progress;
    if (is_new_setting && look->scene)
        enqueue(states, state_of(look, &draft, &made));
    contend(look, site, &draft, &made);
    state_release(states, made);
    return (Sighting){site, draft.progress->score, draft.whole, is_new_setting};
}

Sighting states_offer(States *states, const Cell *cell, const Origin *origin) {
    const State *from = origin ? origin->from : NULL;
    const Survey *survey = states->survey;
    const Knowledge *knowledge = survey->knowledge;
    cw_emu *emu = states->archive->emu;
    saved_state_restore(cell->saved, emu);
    g_autofree int16_t *values = g_new(int16_t, (size_t)survey->slots->count + 1);
    g_autoptr(GArray) actions = g_array_new(false, false, sizeof(Action));
    Look look = {states, knowledge->locate(knowledge, emu), .values = values, .actions = actions};
    State draft = {.cell = *cell};
    variables_read(knowledge, emu, survey->slots->count, values);
    if (look.here.scene != NO_SCENE) {
        look.scene = &survey->scenes[look.here.scene];
        knowledge->read_bodies(knowledge, emu, &look.bodies);
        look.actors = hash_actors(look.scene, &look.bodies);
    }
    bool is_midway =
        origin && origin->is_midway && status_is_free(&look.here) && look.here.scene == from->site->scene;
    if (status_is_free(&look.here) && !is_midway) {
        list_free_actions(&look);
    } else if (look.scene && status_is_prompt(&look.here)) {
        list_answers(&look);
    } else {
        draft.waits = from && from->site->scene == look.here.scene ? from->waits + 1 : 1;
        if (draft.waits > MOST_WAITS || (!from && cell->route.age))
            return (Sighting){0};
        uint64_t what = is_midway ? origin->option->record->key : look.here.line;
        look.place = look.prompt = hash_pair(hash_pair((uint64_t)draft.waits, 2), what);
        add_action(&look, is_midway ? origin->option->record->action
                                    : (Action){ACTION_WAIT, .reads = survey->reads});
    }
    if (look.prompt && from)
        draft.opener = from->site->is_free ? *origin->option : from->opener;
    return admit(&look, draft);
}

void states_shrink(States *states, size_t bytes) {
    g_autoptr(GPtrArray) best = g_ptr_array_new();
    for (guint i = 0; i < states->sites->len; i++)
        g_ptr_array_add(best, ((Site *)states->sites->pdata[i])->contenders[FOR_PROGRESS].state);
    g_ptr_array_sort(best, by_score);
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(Cell));
    size_t *tally = &states->archive->bytes;
    for (guint i = best->len; i-- > 0;) {
        Cell cell = ((State *)best->pdata[i])->cell;
        cell.route = route_hold(cell.route);
        cell.saved = saved_state_hold(cell.saved, tally);
        g_array_append_val(cells, cell);
    }
    close_tables(states);
    open_tables(states);
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = &g_array_index(cells, Cell, i);
        if (states->bytes < bytes)
            states_offer(states, cell, NULL);
        route_release(cell->route, tally);
        saved_state_release(cell->saved, tally);
    }
}
