/* Each move has a level, and the lowest goes first:
 *
 *   1. a move that is known to make progress
 *   2. a move whose outcome is unknown, from the group's first state at a place
 *   3. a move that is known to reach a place where the group has not been, in the newest rooms first
 *   4. the search through every other state, such as the ways that a puzzle's pieces can lie
 *
 * In the search a move's level grows with the age of its room, and with its reluctance (effort.c). A move
 * that is known to lead to a state that the group has is dropped.
 *
 * A move is queued at the lowest level that it could have, and judged only when it comes up. What is learned
 * later can make old cells alike or dropped moves useful, so now and then the agenda is made anew. */
#include "playtest/black_box/agenda.h"

#include "playtest/black_box/novelty.h"

enum {
    LEVEL_PROGRESS,
    LEVEL_UNKNOWN = 2,
    LEVEL_SPREAD = 4,
    LEVEL_SEARCH = 26,
    LEVELS = 128,
    LEVEL_DROPPED = LEVELS,
    LEVELS_A_ROUND = 2,
};
enum { LEAST_REVIEW_FRAMES = 3000, REVIEW_FRAMES_A_CELL = 100, LEAST_SURVEY_GAP = 4000, MOST_UNFINISHED = 2 };

/* Twice the tiles of a tile map. A mode with more places has a hero who moves by the pixel, and visiting all
 * of them first would leave no time for other rooms. */
enum { MOST_URGENT_PLACES = 2 * MAP_TILES };

typedef struct {
    const Cell *cell;
    Sight sight;
    Novelty novelty;
    bool is_first;    /* at its place */
    bool is_on_trial; /* it looks like another, and its steps are played to find out */
} Node;

typedef struct {
    guint node;
    Move move;
    bool has_follow_ups; /* they are queued */
} Task;

struct Agenda {
    Explorer *explorer;
    ProgressGroup *group;
    guint listed, listed_before; /* of the group's cells: now, and when it was made */
    GArray *nodes;               /* the cells that are not alike */
    GPtrArray *by_mode;          /* arrays of their numbers */
    GArray *place_counts;        /* of guint, by mode */
    GHashTable *states, *places;
    NoveltyTable *novelties;
    struct {
        GArray *tasks;
        guint next;
    } levels[LEVELS];
    GArray *playing;              /* tasks whose follow-ups wait for this round's outcomes */
    guint task_count, open_count; /* the second counts walks and choices */
    uint64_t version, frames_used, last_use;
    const Cell *loaded; /* whose RAM the explorer has */
    StateKeys loaded_keys;
};

bool agenda_has(const Agenda *agenda, uint64_t state) {
    return g_hash_table_contains(agenda->states, &state);
}

size_t agenda_bytes(const Agenda *agenda) {
    enum { KEY_BYTES = 72 };
    return sizeof *agenda + novelty_table_bytes(agenda->novelties) +
           2 * (agenda->nodes->len * (sizeof(Node) + KEY_BYTES) + agenda->task_count * sizeof(Task));
}

uint64_t agenda_last_use(const Agenda *agenda) {
    return agenda->last_use;
}

static void queue(Agenda *agenda, Task task, int level) {
    GArray **tasks = &agenda->levels[MIN(level, LEVELS - 1)].tasks;
    if (!*tasks)
        *tasks = g_array_new(false, false, sizeof task);
    g_array_append_val(*tasks, task);
    agenda->task_count++;
    agenda->open_count += task.move.kind <= TRY_BUMP_A;
}

static Task dequeue(Agenda *agenda, int level) {
    GArray **tasks = &agenda->levels[level].tasks;
    Task task = g_array_index(*tasks, Task, agenda->levels[level].next++);
    if (agenda->levels[level].next == (*tasks)->len) {
        g_clear_pointer(tasks, g_array_unref);
        agenda->levels[level].next = 0;
    }
    agenda->task_count--;
    agenda->open_count -= task.move.kind <= TRY_BUMP_A;
    return task;
}

static int age_of(const Agenda *agenda, const Mode *mode) {
    return half_doublings(agenda->explorer->model->rooms->len - mode->room->number);
}

static int search_level(Agenda *agenda, const Node *node, TryKind kind) {
    return LEVEL_SEARCH + 3 * age_of(agenda, node->sight.mode) / 2 +
           effort_reluctance(&agenda->explorer->efforts, node->sight.mode, kind, node->novelty);
}

static void queue_move(Agenda *agenda, guint number, Move move) {
    const Node *node = &g_array_index(agenda->nodes, Node, number);
    bool may_be_urgent = (node->is_first || node->is_on_trial) && move.kind <= TRY_BUMP_B;
    queue(agenda, (Task){number, move, false},
          may_be_urgent ? LEVEL_UNKNOWN : search_level(agenda, node, move.kind));
}

static void load(Agenda *agenda, const Cell *cell, Sight *sight) {
    Explorer *explorer = agenda->explorer;
    if (agenda->loaded == cell)
        return;
    agenda->loaded = cell;
    saved_state_restore(cell->saved, explorer->archive->emu);
    memcpy(explorer->ram, work_ram(explorer->archive->emu), explorer->model->roles->size);
    if (!sight->mode)
        *sight = model_see(explorer->model, explorer->spec, explorer->archive->emu, NULL);
    agenda->loaded_keys = model_keys(explorer->model, *sight, explorer->ram);
}

/* Each mode has three tasks that never end, and that start from any of its cells. */
static void join_mode(Agenda *agenda, const Mode *mode, guint number) {
    if (agenda->by_mode->len <= mode->number)
        g_ptr_array_set_size(agenda->by_mode, (gint)mode->number + 1);
    if (!agenda->by_mode->pdata[mode->number]) {
        agenda->by_mode->pdata[mode->number] = g_array_new(false, false, sizeof number);
        for (TryKind kind = TRY_BUTTON; kind < TRY_KINDS; kind++)
            queue_move(agenda, number, (Move){.kind = kind});
    }
    g_array_append_val(agenda->by_mode->pdata[mode->number], number);
}

static guint *place_count(Agenda *agenda, const Mode *mode) {
    g_array_set_size(agenda->place_counts, MAX(agenda->place_counts->len, mode->number + 1));
    return &g_array_index(agenda->place_counts, guint, mode->number);
}

static void list_cell(Agenda *agenda, const Cell *cell) {
    Node node = {.cell = cell};
    load(agenda, cell, &node.sight);
    bool is_new = key_table_add(agenda->states, agenda->loaded_keys.state);
    bool is_fresh = agenda->listed > agenda->listed_before;
    node.is_on_trial = !is_new && cell->retries && is_fresh;
    if (!is_new && !node.is_on_trial && !cell->distance)
        return;
    node.is_first = !cell->distance && key_table_add(agenda->places, agenda->loaded_keys.place) &&
                    ++*place_count(agenda, node.sight.mode) < MOST_URGENT_PLACES;
    node.novelty =
        novelty_add(agenda->novelties, &(NoveltyCandidate){cell, node.sight.mode, agenda->loaded_keys.place,
                                                           agenda->explorer->ram, is_fresh});
    guint number = agenda->nodes->len;
    g_array_append_val(agenda->nodes, node);
    join_mode(agenda, node.sight.mode, number);
    if (cell->distance) {
        queue(agenda, (Task){number, {.kind = TRY_FINISH}, false},
              cell->distance < MOST_UNFINISHED ? LEVEL_UNKNOWN : search_level(agenda, &node, TRY_FINISH));
        return;
    }
    for (uint8_t direction = CW_BUTTON_RIGHT; direction & BUTTONS_PAD; direction <<= 1)
        queue_move(agenda, number, (Move){TRY_WALK, direction, 0});
    for (uint8_t button = CW_BUTTON_A;
         mode_is_menu(node.sight.mode) && !node.is_on_trial && button <= CW_BUTTON_B; button <<= 1)
        queue_move(agenda, number, (Move){TRY_CHOOSE, 0, button});
}

static void free_array(void *array) {
    if (array)
        g_array_unref(array);
}

static void free_agenda(void *data) {
    Agenda *agenda = data;
    for (int level = 0; level < LEVELS; level++)
        free_array(agenda->levels[level].tasks);
    g_array_unref(agenda->nodes);
    g_array_unref(agenda->playing);
    g_array_unref(agenda->place_counts);
    g_ptr_array_unref(agenda->by_mode);
    g_hash_table_unref(agenda->states);
    g_hash_table_unref(agenda->places);
    novelty_table_free(agenda->novelties);
    g_free(agenda);
}

static bool is_due_for_review(const Agenda *agenda) {
    return agenda->version != agenda->explorer->model->version &&
           agenda->frames_used > LEAST_REVIEW_FRAMES + (uint64_t)agenda->listed_before * REVIEW_FRAMES_A_CELL;
}

Agenda *agenda_of(Explorer *explorer, ProgressGroup *group, uint64_t frames) {
    if (group->agenda && is_due_for_review(group->agenda))
        free_agenda(g_steal_pointer(&group->agenda));
    Agenda *agenda = group->agenda;
    if (!agenda) {
        agenda = group->agenda = g_new0(Agenda, 1);
        group->free_agenda = free_agenda;
        agenda->explorer = explorer;
        agenda->group = group;
        agenda->nodes = g_array_new(false, false, sizeof(Node));
        agenda->playing = g_array_new(false, false, sizeof(Task));
        agenda->place_counts = g_array_new(false, true, sizeof(guint));
        agenda->by_mode = g_ptr_array_new_with_free_func(free_array);
        agenda->states = key_table_new();
        agenda->places = key_table_new();
        agenda->novelties = novelty_table_new(explorer->model, &explorer->efforts, explorer->archive->emu);
        agenda->version = explorer->model->version;
        agenda->listed_before = group->cells->len;
    }
    agenda->last_use = frames;
    agenda->loaded = NULL;
    while (agenda->listed < group->cells->len)
        list_cell(agenda, group->cells->pdata[agenda->listed++]);
    return agenda;
}

void agenda_charge(Agenda *agenda, uint64_t frames) {
    agenda->frames_used += frames;
}

/* Once a step's outcome is known, A is tried after it. B comes after A, at what blocks the way. */
static void queue_follow_ups(Agenda *agenda, Task walk, const Outcome *outcome) {
    const Mode *mode = g_array_index(agenda->nodes, Node, walk.node).sight.mode;
    uint8_t direction = walk.move.direction;
    if (walk.move.kind == TRY_BUMP_A)
        queue_move(agenda, walk.node, (Move){TRY_BUMP_B, direction, CW_BUTTON_B});
    if (walk.move.kind != TRY_WALK || mode_is_menu(mode) || outcome->to.mode != mode)
        return;
    queue_move(agenda, walk.node, (Move){outcome->blocked ? TRY_BUMP_A : TRY_WALK_A, direction, CW_BUTTON_A});
    if (!outcome->blocked)
        queue_move(agenda, walk.node, (Move){TRY_WALK_B, direction, CW_BUTTON_B});
    else if (!outcome->repeated)
        queue_move(agenda, walk.node, (Move){TRY_AGAIN, direction, 0});
}

static int level_of_known(Agenda *agenda, const Outcome *outcome, int searching, uint64_t *aim) {
    Explorer *explorer = agenda->explorer;
    StateKeys next = outcome_keys(outcome, explorer->model, explorer->ram);
    *aim = next.state + next.progress;
    if (next.progress != agenda->group->key)
        return !archive_group(explorer->archive, next.progress) ? LEVEL_PROGRESS : searching;
    if (agenda_has(agenda, next.state))
        return LEVEL_DROPPED;
    if (g_hash_table_contains(agenda->places, &next.place) ||
        *place_count(agenda, outcome->to.mode) >= MOST_URGENT_PLACES)
        return searching;
    return LEVEL_SPREAD + age_of(agenda, outcome->to.mode);
}

/* B is urgent only at what answers to A. */
static bool is_urgent(const Agenda *agenda, const Node *node, Move move) {
    if (move.kind != TRY_BUMP_B)
        return node->is_first && move.kind < TRY_BUMP_B;
    move.button = CW_BUTTON_A;
    const Edge *talk = outcomes_edge(agenda->explorer->outcomes, agenda->loaded_keys.place, move);
    return node->is_first && talk && talk->was_eventful;
}

static const Outcome *outcome_of(Agenda *agenda, Task task) {
    const Explorer *explorer = agenda->explorer;
    Node *node = &g_array_index(agenda->nodes, Node, task.node);
    load(agenda, node->cell, &node->sight);
    const Edge *edge = outcomes_edge(explorer->outcomes, agenda->loaded_keys.place, task.move);
    return outcomes_find(explorer->outcomes, edge, explorer->ram);
}

/* The level that the task has now. */
static int judge(Agenda *agenda, Task *task, int level, Choice *choice) {
    Node node = g_array_index(agenda->nodes, Node, task->node);
    int searching = MIN(search_level(agenda, &node, task->move.kind), LEVELS - 1);
    *choice = (Choice){node.cell, node.sight, task->move, 0, level >= LEVEL_SEARCH, node.novelty};
    if (level >= LEVEL_SEARCH && searching > level)
        return searching;
    if (task->move.kind >= TRY_FINISH || node.is_on_trial)
        return level;
    const Outcome *outcome = outcome_of(agenda, *task);
    if (task->move.kind == TRY_AGAIN)
        return outcome && outcome->repeated ? LEVEL_DROPPED : level;
    if (!outcome)
        return is_urgent(agenda, &node, task->move) ? LEVEL_UNKNOWN : searching;
    if (!task->has_follow_ups)
        queue_follow_ups(agenda, *task, outcome);
    task->has_follow_ups = true;
    return level_of_known(agenda, outcome, searching, &choice->aim);
}

static void follow_last_round(Agenda *agenda) {
    for (guint i = 0; i < agenda->playing->len; i++) {
        Task task = g_array_index(agenda->playing, Task, i);
        const Outcome *outcome = outcome_of(agenda, task);
        if (outcome)
            queue_follow_ups(agenda, task, outcome);
    }
    g_array_set_size(agenda->playing, 0);
}

/* A room is watched before anything is tried in it, and again each time that its frames have doubled.
 * A move that ran out of steps is first given another go, since it may be a long story, unless only noise
 * can explain it. */
static bool is_due_for_survey(const Choice *choice) {
    Room *room = choice->sight.mode->room;
    if (room->has_unknown_noise && choice->cell->distance)
        return true;
    if (room->frames < room->next_survey || choice->cell->distance % MOST_UNFINISHED)
        return false;
    room->next_survey = 2 * room->frames + LEAST_SURVEY_GAP;
    return true;
}

static void choose_endless(Agenda *agenda, Rng *random, Choice *choice) {
    static const uint8_t BUTTONS[] = {CW_BUTTON_START, CW_BUTTON_A, CW_BUTTON_SELECT, CW_BUTTON_B};
    const GArray *numbers = agenda->by_mode->pdata[choice->sight.mode->number];
    const Node *node =
        &g_array_index(agenda->nodes, Node, g_array_index(numbers, guint, rng_below(random, numbers->len)));
    choice->cell = node->cell;
    choice->sight = node->sight;
    if (choice->move.kind == TRY_BUTTON)
        choice->move.button =
            BUTTONS[effort_of(&agenda->explorer->efforts, node->sight.mode, TRY_BUTTON, NOVELTY_MAJOR)
                        ->tries %
                    sizeof BUTTONS];
}

static bool repeats_an_aim(const Choice *choices, int count) {
    for (int i = 0; choices[count].aim && i < count; i++)
        if (choices[i].aim == choices[count].aim)
            return true;
    return false;
}

static int lowest_level(const Agenda *agenda) {
    int level = 0;
    while (level < LEVELS && !agenda->levels[level].tasks)
        level++;
    return level;
}

int agenda_take(Agenda *agenda, Rng *random, Choice *choices, int most) {
    follow_last_round(agenda);
    g_autoptr(GArray) later = g_array_new(false, false, sizeof(Task));
    int count = 0, limit = LEVELS;
    for (int level; count < most && (level = lowest_level(agenda)) < limit;) {
        Task task = dequeue(agenda, level);
        Choice *choice = &choices[count];
        int now = judge(agenda, &task, level, choice);
        if (now > level) {
            if (now != LEVEL_DROPPED)
                queue(agenda, task, now);
            continue;
        }
        if (is_due_for_survey(choice)) {
            *choice = (Choice){choice->cell, choice->sight, .move.kind = TRY_WAIT};
            queue(agenda, task, level);
            count++;
            break;
        }
        if (task.move.kind >= TRY_BUTTON)
            choose_endless(agenda, random, choice);
        if (task.move.kind >= TRY_BUTTON || repeats_an_aim(choices, count))
            g_array_append_val(later, task);
        else if (!task.has_follow_ups && !g_array_index(agenda->nodes, Node, task.node).is_on_trial &&
                 task.move.kind <= TRY_BUMP_A)
            g_array_append_val(agenda->playing, task);
        count += !repeats_an_aim(choices, count);
        limit = MIN(limit, level + LEVELS_A_ROUND);
    }
    agenda->group->exhausted = !agenda->open_count && !agenda->playing->len;
    for (guint i = 0; i < later->len; i++)
        queue(agenda, g_array_index(later, Task, i), MAX(MIN(limit, LEVELS) - LEVELS_A_ROUND, 0));
    return count;
}
