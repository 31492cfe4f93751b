/* The order in which keys open the world. Along a path, each change of a variable is followed by a look at
 * the scenes that can now be walked to with no further change. A gate that only notes that it has been opened
 * is put down to the key that it asked for. */
#include "check/proof/prover.h"

#include <string.h>

enum { MOST_POSITIONS = 100000 };

typedef struct {
    const Prover *prover;
    Planner *planner;
    const Search *search;
    bool *is_open;         /* for each scene */
    const Edge **setters;  /* for each slot: the first edge of the leg that last changed it */
    guint *set_at;         /* and when */
    Interner *looked_from; /* positions */
} Keeper;

static bool changes(const Keeper *keeper, const Edge *edge, uint32_t valuation, const Write *write) {
    return write->slot != save_slot(keeper->search->program) &&
           bit_is_set(place_live(keeper->search, edge->from), write->slot) &&
           plan_value(keeper->planner, valuation, write->slot) != write->value;
}

/* The first variable that an edge changes, or NOTHING. */
static int first_change(const Keeper *keeper, const Edge *edge, uint32_t valuation) {
    size_t count = 0;
    const Write *writes = machine_writes(keeper->search->machine, edge->writes, &count);
    for (const Write *write = writes; write < writes + count; write++)
        if (changes(keeper, edge, valuation, write))
            return write->slot;
    return NOTHING;
}

static void open_scenes(Keeper *keeper, Position from, ProofKey *key) {
    Proof *proof = keeper->prover->proof;
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Position));
    g_array_append_val(open, from);
    for (guint i = 0; i < open->len && i < MOST_POSITIONS; i++) {
        Position here = g_array_index(open, Position, i);
        uint32_t count = interner_count(keeper->looked_from);
        if (intern(keeper->looked_from, (uint32_t[]){here.place->index, here.valuation},
                   2 * sizeof(uint32_t)) < count)
            continue;
        if (!keeper->is_open[here.place->scene])
            *pool_append(proof->memory, key->opens, key->open_count) =
                keeper->prover->game->scenes[here.place->scene].scene;
        keeper->is_open[here.place->scene] = true;
        for (const Edge *edge = here.place->first_out; edge; edge = edge->next_out) {
            Position to;
            if (edge->to->kind != PLACE_SAVE && edge->to->kind != PLACE_LOAD &&
                first_change(keeper, edge, here.valuation) == NOTHING &&
                plan_follow(keeper->planner, edge, here.valuation, &to))
                g_array_append_val(open, to);
        }
    }
}

/* Whether the edge would be shut if the slot were still 0. */
static bool asks_for(const Keeper *keeper, const Edge *edge, uint32_t valuation, int slot) {
    const Program *program = keeper->search->program;
    uint8_t *bits = memcpy(keeper->planner->bits, plan_bits(keeper->planner, valuation), program->bit_count);
    memset(bits + program->first_bit[slot], 0, program->width[slot]);
    return !set_contains(keeper->search->sets, edge_guard(edge), bits);
}

/* Of the lasting variables that an edge asks for, the one that was set last; else `changed`. */
static int find_key(const Keeper *keeper, const Edge *edge, uint32_t valuation, int changed) {
    const Summary *summary = edge->move->summary;
    int key = changed;
    for (int i = 0; i < summary->read_count; i++) {
        int slot = summary->reads[i];
        if (slot != changed && keeper->setters[slot] && keeper->setters[slot] != keeper->setters[changed] &&
            is_live(keeper->search->program, arrive_point(edge->from->scene), slot) &&
            asks_for(keeper, edge, valuation, slot) &&
            (key == changed || keeper->set_at[slot] > keeper->set_at[key]))
            key = slot;
    }
    return key;
}

static void note_step(Keeper *keeper, const GArray *path, guint index, const Edge *leg) {
    const Step *step = &g_array_index(path, Step, index);
    uint32_t valuation = step[-1].to.valuation;
    size_t count = 0;
    const Write *writes = machine_writes(keeper->search->machine, step->edge->writes, &count);
    for (const Write *write = writes; write < writes + count; write++) {
        if (changes(keeper, step->edge, valuation, write)) {
            keeper->setters[write->slot] = leg;
            keeper->set_at[write->slot] = index;
        }
    }
    int changed = first_change(keeper, step->edge, valuation);
    ProofKey key = {0};
    open_scenes(keeper, step->to, &key);
    if (changed == NOTHING || !key.open_count)
        return;
    Proof *proof = keeper->prover->proof;
    int slot = find_key(keeper, step->edge, valuation, changed);
    key.name = words_for_variable(proof->memory, keeper->prover->game, slot);
    key.source = prover_source(keeper->prover, keeper->setters[slot]);
    *pool_append(proof->memory, proof->keys, proof->key_count) = key;
}

void keys_find(const Prover *prover, const GArray *path) {
    const Program *program = prover->search->program;
    g_autoptr(pool) memory = pool_new();
    size_t slots = (size_t)save_slot(program) + 1;
    Keeper keeper = {prover,
                     prover->planner,
                     prover->search,
                     pool_array(memory, bool, (size_t)program->scene_count),
                     pool_array(memory, const Edge *, slots),
                     pool_array(memory, guint, slots),
                     interner_new(memory)};
    open_scenes(&keeper, g_array_index(path, Step, 0).to, &(ProofKey){0});
    const Edge *leg = NULL;
    for (guint i = 1; i < path->len; i++) {
        const Edge *edge = g_array_index(path, Step, i).edge;
        if (!edge)
            continue;
        if (!leg || place_is_idle(edge->from) || edge->from->scene != leg->from->scene)
            leg = edge;
        note_step(&keeper, path, i, leg);
    }
}
