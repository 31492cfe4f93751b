/* The backward search gives some path at once. Dijkstra's search for the quickest, which may change only the
 * variables that the first changed, then puts the errands in a good order and drops those that were not
 * needed.
 *
 * A big game has too many orders. Its path goes from milestone to milestone, each the nearest latch that the
 * goal needs, and may set one other on the way, which is how it comes to open shortcuts. */
#include "proof/witness/path.h"

#include "base/heap.h"

#include <string.h>

/* What a move is taken to cost. Waiting, switching off and presses on an exact frame are last resorts. */
enum { STEP_FRAMES = 8, SCRIPT_FRAMES = 50, WAIT_FRAMES = 500, LAST_RESORT_FRAMES = 5000 };
enum { MOST_LABELS = 200000, MOST_LAST_STEPS = 64, MOST_OPTIONAL_LATCHES = 1 };

Pathfinder *pathfinder_new(Search *search) {
    Pathfinder *pathfinder = pool_one(search->memory, Pathfinder);
    *pathfinder = (Pathfinder){search,
                               interner_new(search->memory),
                               pool_array(search->memory, uint8_t, search->program->bit_count + 1),
                               {0}};
    return pathfinder;
}

static uint32_t keep_bits(Pathfinder *pathfinder) {
    return intern(pathfinder->valuations, pathfinder->bits, pathfinder->search->program->bit_count);
}

static uint32_t valuation_of(Pathfinder *pathfinder, const Write *writes, size_t count) {
    const Program *program = pathfinder->search->program;
    memset(pathfinder->bits, 0, program->bit_count);
    for (const Write *write = writes; write < writes + count; write++)
        for (unsigned i = 0, width = program->width[write->slot]; i < width; i++)
            pathfinder->bits[program->first_bit[write->slot] + i] = write->value >> (width - 1 - i) & 1;
    return keep_bits(pathfinder);
}

uint32_t path_valuation(Pathfinder *pathfinder, uint32_t writes) {
    size_t count = 0;
    const Write *list = machine_writes(pathfinder->search->machine, writes, &count);
    return valuation_of(pathfinder, list, count);
}

uint32_t path_valuation_without(Pathfinder *pathfinder, uint32_t valuation, int slot) {
    const Program *program = pathfinder->search->program;
    memcpy(pathfinder->bits, path_bits(pathfinder, valuation), program->bit_count);
    memset(pathfinder->bits + program->first_bit[slot], 0, program->width[slot]);
    return keep_bits(pathfinder);
}

Position path_boot(Pathfinder *pathfinder, bool has_save) {
    const Search *search = pathfinder->search;
    int slot = save_slot(search->program);
    Write save = {(uint16_t)slot, has_save && bit_is_set(place_live(search, search->boot), slot)};
    return (Position){search->boot, valuation_of(pathfinder, &save, 1)};
}

unsigned path_value(const Pathfinder *pathfinder, uint32_t valuation, int slot) {
    const Program *program = pathfinder->search->program;
    unsigned value = 0;
    for (unsigned i = 0; i < program->width[slot]; i++)
        value = value << 1 | path_bits(pathfinder, valuation)[program->first_bit[slot] + i];
    return value;
}

bool path_follow(Pathfinder *pathfinder, const Edge *edge, uint32_t valuation, Position *to) {
    const BddManager *bdds = pathfinder->search->bdds;
    if (!bdd_evaluate(bdds, edge_guard(edge), path_bits(pathfinder, valuation)))
        return false;
    *to = (Position){edge->to, valuation};
    if (edge->forgotten != BDD_TRUE || edge->assigned != BDD_TRUE) {
        memcpy(pathfinder->bits, path_bits(pathfinder, valuation), pathfinder->search->program->bit_count);
        bdd_assign(bdds, edge->forgotten, pathfinder->bits);
        bdd_assign(bdds, edge->assigned, pathfinder->bits);
        to->valuation = keep_bits(pathfinder);
    }
    return true;
}

static uint32_t time_of(const Pathfinder *pathfinder, const Reach *reach, Position position) {
    return reach_time(reach, position.place, path_bits(pathfinder, position.valuation));
}

static Position end_of(const GArray *path) {
    return g_array_index(path, Step, path->len - 1).to;
}

static GArray *new_path(Position from) {
    GArray *path = g_array_new(FALSE, FALSE, sizeof(Step));
    Step first = {NULL, from};
    return g_array_append_val(path, first);
}

static int case_of(const Pathfinder *pathfinder, const Reach *reach, Position position) {
    return cases_number_of(pathfinder->search, reach->cases, position.place,
                           path_bits(pathfinder, position.valuation));
}

/* By ever earlier growths, to the target or into another case. */
static bool go_through_case(Pathfinder *pathfinder, const Reach *reach, GArray *path) {
    int first_case = case_of(pathfinder, reach, end_of(path));
    for (uint32_t time = time_of(pathfinder, reach, end_of(path));
         time > reach->targets_time && case_of(pathfinder, reach, end_of(path)) == first_case;) {
        Position here = end_of(path);
        Step best = {0};
        for (const Edge *edge = here.place->first_out; edge; edge = edge->next_out) {
            Position to;
            if (reach_uses(reach, edge) && path_follow(pathfinder, edge, here.valuation, &to) &&
                time_of(pathfinder, reach, to) < time) {
                best = (Step){edge, to};
                time = time_of(pathfinder, reach, to);
            }
        }
        if (!best.edge)
            return false;
        g_array_append_val(path, best);
    }
    return true;
}

static bool take(Pathfinder *pathfinder, GArray *path, const Edge *edge) {
    Step step = {.edge = edge};
    if (!path_follow(pathfinder, edge, end_of(path).valuation, &step.to))
        return false;
    g_array_append_val(path, step);
    return true;
}

/* Each latch is set once, or again after a reset. */
static int most_legs(const Pathfinder *pathfinder) {
    return 2 * pathfinder->search->program->variable_count + 1;
}

static GArray *any_path(Pathfinder *pathfinder, const Reach *reach, Position from) {
    g_autoptr(GArray) path = new_path(from);
    while (time_of(pathfinder, reach, end_of(path)) > reach->targets_time)
        if (!go_through_case(pathfinder, reach, path))
            return NULL;
    return g_steal_pointer(&path);
}

/* ---- The quickest path ---- */

typedef struct Label {
    Step step;
    const struct Label *before;
    uint32_t frames;
    Pose pose;
    bool is_milestone;    /* its step has set a latch that the goal needs */
    int optional_latches; /* steps that have set only others */
} Label;

typedef struct {
    Pathfinder *pathfinder;
    const Reach *reach;
    Pool *memory;
    const bool *may_change; /* for each slot */
    bool by_milestones;
    Interner *positions;
    GArray *best_frames; /* for each of those */
    Heap *open;
    uint32_t label_count;
} Dijkstra;

/* A slot that an edge changes and may not, or NOTHING. */
static int forbidden_change(const Pathfinder *pathfinder, const bool *may_change, const Edge *edge,
                            uint32_t valuation) {
    const Search *search = pathfinder->search;
    size_t count = 0;
    const Write *writes = machine_writes(search->machine, edge->writes, &count);
    for (const Write *write = writes; write < writes + count; write++)
        if (!may_change[write->slot] && bit_is_set(place_live(search, edge->from), write->slot) &&
            path_value(pathfinder, valuation, write->slot) != write->value)
            return write->slot;
    return NOTHING;
}

static uint32_t *best_frames(Dijkstra *dijkstra, Position position) {
    uint32_t key[] = {position.place->index, position.valuation};
    uint32_t index = intern(dijkstra->positions, key, sizeof key);
    uint32_t never = UINT32_MAX;
    if (index == dijkstra->best_frames->len)
        g_array_append_val(dijkstra->best_frames, never);
    return &g_array_index(dijkstra->best_frames, uint32_t, index);
}

static void offer(Dijkstra *dijkstra, Label label) {
    uint32_t *best = best_frames(dijkstra, label.step.to);
    if (label.frames >= *best)
        return;
    *best = label.frames;
    const Poses *spot = machine_poses(dijkstra->pathfinder->search->machine, label.step.to.place->spot);
    Tiles tiles = poses_tiles(spot);
    if (!tiles_have(&tiles, label.pose.x, label.pose.y)) {
        Poses any = *spot;
        poses_take(&any, &label.pose);
    }
    heap_add(dijkstra->open, (uint64_t)label.frames << 32 | dijkstra->label_count++,
             pool_copy(dijkstra->memory, &label, sizeof label));
}

/* Walks the label to the nearest pose in which a move can be made. */
static void walk_to(const Dijkstra *dijkstra, Label *label, const Tiles *area, const Move *move) {
    Tiles origin = poses_tiles(machine_poses(dijkstra->pathfinder->search->machine, move->origin));
    label->frames += STEP_FRAMES * (uint32_t)tiles_walk_to_nearest(area, &origin, &label->pose);
}

static uint32_t action_frames(const Move *move) {
    if (move->is_frame_exact)
        return LAST_RESORT_FRAMES;
    switch (move->action) {
    case ACTION_WALK:
        return 1;
    case ACTION_WAIT:
    case ACTION_TIMER:
        return WAIT_FRAMES;
    case ACTION_RESTART:
    case ACTION_CONTINUE:
        return LAST_RESORT_FRAMES;
    default:
        return SCRIPT_FRAMES;
    }
}

static void note_latches(const Dijkstra *dijkstra, Label *label) {
    const Pathfinder *pathfinder = dijkstra->pathfinder;
    const Edge *edge = label->step.edge;
    uint32_t before = label->before->step.to.valuation;
    size_t count = 0;
    const Write *writes = machine_writes(pathfinder->search->machine, edge->writes, &count);
    bool sets_any = false;
    for (const Write *write = writes; write < writes + count; write++) {
        if (!pathfinder->search->program->is_latch[write->slot] || !write->value ||
            path_value(pathfinder, before, write->slot))
            continue;
        uint64_t held[MAX_SLOT_WORDS];
        place_held_slots(pathfinder->search, edge->from, held);
        sets_any |= bit_is_set(held, write->slot);
        label->is_milestone |=
            bit_is_set(held, write->slot) && landmarks_need(pathfinder->search, write->slot);
    }
    label->optional_latches += sets_any && !label->is_milestone;
}

static void expand(Dijkstra *dijkstra, const Label *label) {
    Pathfinder *pathfinder = dijkstra->pathfinder;
    Position here = label->step.to;
    Tiles area = poses_tiles(machine_poses(pathfinder->search->machine, here.place->spot));
    for (const Edge *edge = here.place->first_out; edge; edge = edge->next_out) {
        Label next = {.step.edge = edge,
                      .before = label,
                      .frames = label->frames + action_frames(edge->move),
                      .pose = label->pose,
                      .optional_latches = label->optional_latches};
        if (!reach_uses(dijkstra->reach, edge) ||
            forbidden_change(pathfinder, dijkstra->may_change, edge, here.valuation) != NOTHING ||
            !path_follow(pathfinder, edge, here.valuation, &next.step.to) ||
            next.frames >= *best_frames(dijkstra, next.step.to) ||
            !bdd_evaluate(pathfinder->search->bdds, reach_set(dijkstra->reach, edge->to),
                          path_bits(pathfinder, next.step.to.valuation)))
            continue;
        if (dijkstra->by_milestones)
            note_latches(dijkstra, &next);
        if (next.optional_latches > MOST_OPTIONAL_LATCHES)
            continue;
        if (place_is_idle(here.place))
            walk_to(dijkstra, &next, &area, edge->move);
        offer(dijkstra, next);
    }
}

static void append_steps(GArray *path, const Label *label) {
    guint end = path->len;
    for (const Label *link = label; link->before; link = link->before)
        end++;
    g_array_set_size(path, end);
    for (; label->before; label = label->before)
        g_array_index(path, Step, --end) = label->step;
}

static bool has_arrived(const Dijkstra *dijkstra, const Label *label) {
    Position here = label->step.to;
    return label->is_milestone ||
           reach_is_target(dijkstra->reach, here.place, path_bits(dijkstra->pathfinder, here.valuation));
}

/* Adds the way to the target or the nearest milestone. False if there are too many orders to try. */
static bool go_by_quickest_way(Pathfinder *pathfinder, const PathGoal *goal, const bool *may_change,
                               GArray *path) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(Heap) open = heap_new();
    Dijkstra dijkstra = {pathfinder,           goal->reach, memory, may_change, goal->by_milestones,
                         interner_new(memory), frames,      open,   0};
    offer(&dijkstra, (Label){.step.to = end_of(path), .pose = pathfinder->pose});
    uint64_t rank = 0;
    for (const Label *label; dijkstra.label_count < MOST_LABELS && (label = heap_take(open, &rank));) {
        if (label->frames > *best_frames(&dijkstra, label->step.to))
            continue;
        if (has_arrived(&dijkstra, label)) {
            pathfinder->pose = label->pose;
            append_steps(path, label);
            return true;
        }
        expand(&dijkstra, label);
    }
    return false;
}

/* ---- Whole paths ---- */

static GArray *good_path(Pathfinder *pathfinder, const PathGoal *goal, Position from) {
    const Reach *reach = goal->reach;
    const Program *program = pathfinder->search->program;
    g_autoptr(GArray) model = any_path(pathfinder, reach, from);
    if (!model)
        return NULL;
    bool *may_change = pool_array(pathfinder->search->memory, bool, (size_t)save_slot(program) + 1);
    const Step *steps = &g_array_index(model, Step, 0);
    for (guint i = 1; i < model->len; i++)
        for (int slot; (slot = forbidden_change(pathfinder, may_change, steps[i].edge,
                                                steps[i - 1].to.valuation)) != NOTHING;)
            may_change[slot] = true;
    g_autoptr(GArray) path = new_path(from);
    pathfinder->pose = (Pose){0};
    if (!goal->by_milestones)
        return go_by_quickest_way(pathfinder, goal, may_change, path) ? g_steal_pointer(&path)
                                                                      : g_steal_pointer(&model);

    for (int slot = 0; slot < program->variable_count; slot++)
        may_change[slot] |= program->is_latch[slot];
    for (int legs = most_legs(pathfinder); end_of(path).place->kind != PLACE_GOAL; legs--)
        if (!legs || (!go_by_quickest_way(pathfinder, goal, may_change, path) &&
                      !go_through_case(pathfinder, reach, path)))
            return g_steal_pointer(&model);
    return g_steal_pointer(&path);
}

static void run_scripts_out(Pathfinder *pathfinder, GArray *path) {
    for (int i = 0; i < MOST_LAST_STEPS; i++) {
        const Place *place = end_of(path).place;
        const Edge *edge = place->kind == PLACE_SCRIPT || place->kind == PLACE_ROWS ? place->first_out : NULL;
        while (edge && (edge->to->kind == PLACE_SAVE || edge->is_uncertain || !take(pathfinder, path, edge)))
            edge = edge->next_out;
        if (!edge)
            return;
    }
}

/* Puts the way from power-on to the load before each step that continues a saved game. */
static bool add_ways_to_loads(Pathfinder *pathfinder, GArray *path) {
    for (guint i = path->len - 1; i > 0; i--) {
        const Move *move = g_array_index(path, Step, i).edge->move;
        if (move->action == ACTION_CONTINUE || move->action == ACTION_RESTART)
            g_array_index(path, Step, i).edge = NULL;
        if (move->action != ACTION_CONTINUE)
            continue;
        Reach *reach = reach_new(pathfinder->search, REACH_PLAYING);
        reach_add(reach, pathfinder->search->loads->pdata[move->subject], BDD_TRUE);
        reach_spread(reach);
        g_autoptr(GArray) way =
            good_path(pathfinder, &(PathGoal){.reach = reach}, path_boot(pathfinder, true));
        if (!way)
            return false;
        g_array_insert_vals(path, i, way->data, way->len);
    }
    return true;
}

static bool take_final_edge(Pathfinder *pathfinder, const PathGoal *goal, GArray *path, const Edge **finish) {
    Position end = end_of(path);
    for (int i = 0; i < goal->final_edge_count; i++)
        if (goal->final_edges[i].edge->from == end.place &&
            bdd_evaluate(pathfinder->search->bdds, goal->final_edges[i].valuations,
                         path_bits(pathfinder, end.valuation)))
            return take(pathfinder, path, *finish = goal->final_edges[i].edge);
    return goal->final_edge_count == 0;
}

GArray *path_find(Pathfinder *pathfinder, const PathGoal *goal, Position from, const Edge **finish) {
    g_autoptr(GArray) path = good_path(pathfinder, goal, from);
    if (!path || !take_final_edge(pathfinder, goal, path, finish))
        return NULL;
    run_scripts_out(pathfinder, path);
    return add_ways_to_loads(pathfinder, path) ? g_steal_pointer(&path) : NULL;
}
