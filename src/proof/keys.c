/* The order in which keys open the world. Along a path, each change of a variable is followed by a look at
 * the scenes that can now be walked to with no further change. A gate that only notes that it has been opened
 * is put down to the key that it asked for, and a cutscene that only notes that it has been seen is no key.
 */
#include "proof/prover.h"

enum { MOST_POSITIONS = 100000 };

typedef struct {
    const Prover *prover;
    Pathfinder *pathfinder;
    const Search *search;
    bool *is_open;         /* for each scene */
    const Edge **setters;  /* for each slot: the first edge of the leg that last changed it */
    guint *set_at;         /* and when */
    Interner *looked_from; /* positions */
    bool *is_listed;       /* for each slot */
    uint16_t *values;      /* as the path last wrote them */
} KeyFinder;

/* In the middle of a script, a valuation has already forgotten what is about to be written. */
static bool changes(const KeyFinder *finder, const Edge *edge, uint32_t valuation, const Write *write) {
    const Program *program = finder->search->program;
    if (write->slot == save_slot(program))
        return false;
    if (bit_is_set(place_live(finder->search, edge->from), write->slot))
        return path_value(finder->pathfinder, valuation, write->slot) != write->value;
    return is_live(program, idle_point(edge->from->scene), write->slot) &&
           finder->values[write->slot] != write->value;
}

/* A variable that an edge changes, if possible not to 0, or NOTHING. */
static int main_change(const KeyFinder *finder, const Edge *edge, uint32_t valuation) {
    size_t count = 0;
    const Write *writes = machine_writes(finder->search->machine, edge->writes, &count);
    const Write *best = NULL;
    for (const Write *write = writes; write < writes + count; write++)
        if (changes(finder, edge, valuation, write) && (!best || (write->value && !best->value)))
            best = write;
    return best ? best->slot : NOTHING;
}

static void open_scenes(KeyFinder *finder, Position from, ProofKey *key) {
    Proof *proof = finder->prover->proof;
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Position));
    g_array_append_val(open, from);
    for (guint i = 0; i < open->len && i < MOST_POSITIONS; i++) {
        Position here = g_array_index(open, Position, i);
        uint32_t count = interner_count(finder->looked_from);
        if (intern(finder->looked_from, (uint32_t[]){here.place->index, here.valuation},
                   2 * sizeof(uint32_t)) < count)
            continue;
        if (!finder->is_open[here.place->scene])
            *pool_append(proof->memory, key->opens, key->open_count) =
                finder->prover->game->scenes[here.place->scene].scene;
        finder->is_open[here.place->scene] = true;
        for (const Edge *edge = here.place->first_out; edge; edge = edge->next_out) {
            Position to;
            if (edge->to->kind != PLACE_SAVE && edge->to->kind != PLACE_LOAD &&
                main_change(finder, edge, here.valuation) == NOTHING &&
                path_follow(finder->pathfinder, edge, here.valuation, &to))
                g_array_append_val(open, to);
        }
    }
}

/* Whether the edge would be shut if the slot were still 0. */
static bool asks_for(const KeyFinder *finder, const Edge *edge, uint32_t valuation, int slot) {
    Pathfinder *pathfinder = finder->pathfinder;
    return !bdd_evaluate(finder->search->bdds, edge_guard(edge),
                         path_bits(pathfinder, path_valuation_without(pathfinder, valuation, slot)));
}

/* Of the lasting variables that an edge asks for, the one that was set last; else `changed`. */
static int find_key(const KeyFinder *finder, const Edge *edge, uint32_t valuation, int changed) {
    const Summary *summary = edge->move->summary;
    int key = changed;
    for (int i = 0; i < summary->read_count; i++) {
        int slot = summary->reads[i];
        if (slot != changed && finder->setters[slot] && finder->setters[slot] != finder->setters[changed] &&
            is_live(finder->search->program, arrive_point(edge->from->scene), slot) &&
            asks_for(finder, edge, valuation, slot) &&
            (key == changed || finder->set_at[slot] > finder->set_at[key]))
            key = slot;
    }
    return key;
}

/* Whether a player runs into the edge, which leaves the actors as they were, and sets what no other script
 * names. */
static bool is_cutscene(const KeyFinder *finder, const Edge *edge, const Edge *leg, int changed) {
    const Program *program = finder->search->program;
    if (leg->move->action == ACTION_TALK ||
        (leg->move->action == ACTION_TRIGGER && edge->to->scene == leg->from->scene &&
         edge->to->state != leg->from->state))
        return false;
    uint32_t script = 0;
    for (const Point *point = program->points; point < program->points + program->point_count; point++) {
        if (!point->matters ||
            (point->reads[0] != changed && point->reads[1] != changed && point->writes[0] != changed))
            continue;
        if (script && point->script != script)
            return false;
        script = point->script;
    }
    return true;
}

static void add_key(KeyFinder *finder, int slot, ProofKey key) {
    Proof *proof = finder->prover->proof;
    key.name = name_of_variable(proof->memory, finder->prover->game, slot);
    key.source = prover_source(finder->prover, finder->setters[slot]);
    finder->is_listed[slot] = true;
    *pool_append(proof->memory, proof->keys, proof->key_count) = key;
}

static bool opens_scene(const ProofKey *key, int scene) {
    for (int i = 0; i < key->open_count; i++)
        if (key->opens[i]->index == scene)
            return true;
    return false;
}

/* The first step from `index` on that enters a scene that the key opens, or NULL. */
static const Step *find_door(const GArray *path, guint index, const ProofKey *key) {
    for (; index < path->len; index++) {
        const Step *step = &g_array_index(path, Step, index);
        if (opens_scene(key, step->to.place->scene))
            return step->edge ? step : NULL;
    }
    return NULL;
}

/* Whether a player who enters a scene can go on from it to one that a key opens. */
static bool gets_through(const KeyFinder *finder, Position entry, const ProofKey *key) {
    g_autoptr(Pool) memory = pool_new();
    Interner *met = interner_new(memory);
    intern(met, (uint32_t[]){entry.place->index, entry.valuation}, 2 * sizeof(uint32_t));
    for (uint32_t i = 0; i < interner_count(met); i++) {
        const uint32_t *here = interned(met, i);
        for (const Edge *edge = search_place(finder->search, here[0])->first_out; edge;
             edge = edge->next_out) {
            Position to;
            if (edge->to->kind == PLACE_SAVE || !path_follow(finder->pathfinder, edge, here[1], &to))
                continue;
            if (opens_scene(key, to.place->scene) || i == MOST_POSITIONS)
                return true;
            if (to.place->scene == entry.place->scene)
                intern(met, (uint32_t[]){to.place->index, to.valuation}, 2 * sizeof(uint32_t));
        }
    }
    return false;
}

/* A door may ask for several keys, of which only the last was seen to open anything. It asks as it is used,
 * or as its scene starts. */
static void add_fellow_keys(KeyFinder *finder, const Step *door, int last, const ProofKey *key) {
    const Step *entry = door - 1;
    while (entry->edge && entry->edge->from->scene == entry->to.place->scene)
        entry--;
    for (int slot = 0; slot < finder->search->program->variable_count; slot++) {
        if (slot == last || finder->is_listed[slot] || !finder->setters[slot] ||
            finder->set_at[slot] >= finder->set_at[last])
            continue;
        Position without = {entry->to.place,
                            path_valuation_without(finder->pathfinder, entry->to.valuation, slot)};
        if (asks_for(finder, door->edge, door[-1].to.valuation, slot) ||
            (entry[1].edge && asks_for(finder, entry[1].edge, entry->to.valuation, slot) &&
             !gets_through(finder, without, key)))
            add_key(finder, slot, *key);
    }
}

/* A chest may set both a key and a flag for having been opened. The key is the one that the door asks for. */
static int change_asked_for(const KeyFinder *finder, const Step *step, const Step *door, int changed) {
    size_t count = 0;
    const Write *writes = machine_writes(finder->search->machine, step->edge->writes, &count);
    uint32_t at_door = door[-1].to.valuation;
    for (const Write *write = writes;
         write < writes + count && !asks_for(finder, door->edge, at_door, changed); write++)
        if (finder->setters[write->slot] == finder->setters[changed] &&
            asks_for(finder, door->edge, at_door, write->slot))
            return write->slot;
    return changed;
}

static void note_step(KeyFinder *finder, const GArray *path, guint index, const Edge *leg) {
    const Step *step = &g_array_index(path, Step, index);
    uint32_t valuation = step[-1].to.valuation;
    size_t count = 0;
    const Write *writes = machine_writes(finder->search->machine, step->edge->writes, &count);
    int changed = main_change(finder, step->edge, valuation);
    for (const Write *write = writes; write < writes + count; write++) {
        if (changes(finder, step->edge, valuation, write)) {
            finder->setters[write->slot] = leg;
            finder->set_at[write->slot] = index;
        }
        finder->values[write->slot] = write->value;
    }
    ProofKey key = {0};
    open_scenes(finder, step->to, &key);
    if (changed == NOTHING || !key.open_count)
        return;
    Proof *proof = finder->prover->proof;
    const Step *door = find_door(path, index, &key);
    changed = door ? change_asked_for(finder, step, door, changed) : changed;
    bool is_at_door = !door || door->edge->from->scene == step->edge->from->scene;
    int slot = is_at_door ? find_key(finder, step->edge, valuation, changed) : changed;
    if (slot != changed || !is_cutscene(finder, step->edge, leg, changed)) {
        if (door)
            add_fellow_keys(finder, door, slot, &key);
        add_key(finder, slot, key);
        return;
    }
    /* Fellow keys share one list. */
    const GbsScene **opens = proof->key_count ? proof->keys[proof->key_count - 1].opens : NULL;
    ProofKey longer = proof->key_count ? proof->keys[proof->key_count - 1] : key;
    for (int i = 0; opens && i < key.open_count; i++)
        *pool_append(proof->memory, longer.opens, longer.open_count) = key.opens[i];
    for (int i = proof->key_count - 1; i >= 0 && proof->keys[i].opens == opens; i--)
        proof->keys[i].opens = longer.opens, proof->keys[i].open_count = longer.open_count;
}

void keys_find(const Prover *prover, const GArray *path) {
    const Program *program = prover->search->program;
    g_autoptr(Pool) memory = pool_new();
    size_t slots = (size_t)save_slot(program) + 1;
    KeyFinder finder = {prover,
                        prover->pathfinder,
                        prover->search,
                        pool_array(memory, bool, (size_t)program->scene_count),
                        pool_array(memory, const Edge *, slots),
                        pool_array(memory, guint, slots),
                        interner_new(memory),
                        pool_array(memory, bool, slots),
                        pool_array(memory, uint16_t, slots)};
    open_scenes(&finder, g_array_index(path, Step, 0).to, &(ProofKey){0});
    const Edge *leg = NULL;
    for (guint i = 1; i < path->len; i++) {
        const Edge *edge = g_array_index(path, Step, i).edge;
        if (!edge)
            continue;
        if (!leg || place_is_idle(edge->from) || edge->from->scene != leg->from->scene)
            leg = edge;
        note_step(&finder, path, i, leg);
    }
}
