/* What an approximate search can still know of its latches: which must have been set before a player gets to
 * a place, and which are never set at all. Without this, the far side of a shortcut seems to be reached with
 * no keys, and the search backwards has to work out every way of fetching them from there.
 *
 * The landmarks of a place are the latches that are set on every way to it. Those of a latch are the ones
 * that are set whenever it is. Both start as `never`, and shrink until every edge agrees with them. */
#include "proof/search/search.h"

#include <string.h>

/* A set that takes longer to read is taken to ask for less. */
enum { MOST_GUARD_NODES = 200, MOST_SET_NODES = 20000 };

/* Landmarks have a bit for each slot. The save's, as it is no latch, stands for `never`. */
struct Landmarks {
    const Search *search;
    size_t words;
    uint64_t *of_places, *of_latches, *of_goal;
    int *slots;     /* for each bit of a latch */
    Bdd others;     /* a cube that names all other bits */
    Bdd all_clear;  /* the cube in which every latch is clear */
    int nodes_left; /* for the set in hand */
    Worklist *worklist;
    bool latches_shrank;
};

static uint64_t *row(const Landmarks *landmarks, uint64_t *table, size_t index) {
    return table + index * landmarks->words;
}

static bool is_never(const Landmarks *landmarks, const uint64_t *marks) {
    return bit_is_set(marks, save_slot(landmarks->search->program));
}

static bool keep_common(const Landmarks *landmarks, uint64_t *marks, const uint64_t *others) {
    uint64_t lost = 0;
    for (size_t i = 0; i < landmarks->words; i++) {
        lost |= marks[i] & ~others[i];
        marks[i] &= others[i];
    }
    return lost;
}

/* Keeps in `common` what each way of passing a guard adds to `known`. */
static void pass_guard(Landmarks *landmarks, Bdd guard, const uint64_t *known, uint64_t *common) {
    if (guard == BDD_FALSE)
        return;
    if (guard == BDD_TRUE || --landmarks->nodes_left < 0) {
        keep_common(landmarks, common, known);
        return;
    }
    Bdd if_clear = BDD_FALSE, if_set = BDD_FALSE;
    int latch = landmarks->slots[bdd_split(landmarks->search->bdds, guard, &if_clear, &if_set)];
    pass_guard(landmarks, if_clear, known, common);
    uint64_t more[MAX_SLOT_WORDS];
    for (size_t i = 0; i < landmarks->words; i++)
        more[i] = known[i] | row(landmarks, landmarks->of_latches, (size_t)latch)[i];
    pass_guard(landmarks, if_set, more, common);
}

static void pass_edge(Landmarks *landmarks, const Edge *edge) {
    const Search *search = landmarks->search;
    uint64_t after[MAX_SLOT_WORDS];
    memset(after, 0xFF, landmarks->words * sizeof *after);
    if (is_never(landmarks, row(landmarks, landmarks->of_places, edge->from->index)))
        return;
    landmarks->nodes_left = MOST_GUARD_NODES;
    pass_guard(landmarks, bdd_exists(search->bdds, edge_guard(edge), landmarks->others),
               row(landmarks, landmarks->of_places, edge->from->index), after);
    if (is_never(landmarks, after))
        return;
    size_t count = 0;
    const Write *writes = machine_writes(search->machine, edge->writes, &count);
    for (const Write *write = writes; write < writes + count; write++)
        if (search->program->is_latch[write->slot] && !write->value)
            memset(after, 0, landmarks->words * sizeof *after); /* only a reset clears one */
    for (const Write *write = writes; write < writes + count; write++)
        if (search->program->is_latch[write->slot] && write->value)
            bit_set(after, write->slot);
    for (const Write *write = writes; write < writes + count; write++)
        if (search->program->is_latch[write->slot] && write->value)
            landmarks->latches_shrank |=
                keep_common(landmarks, row(landmarks, landmarks->of_latches, write->slot), after);
    if (keep_common(landmarks, row(landmarks, landmarks->of_places, edge->to->index), after))
        worklist_add(landmarks->worklist, edge->to->index);
}

static bool asks_for_latches(const Landmarks *landmarks, const Edge *edge) {
    BddManager *bdds = landmarks->search->bdds;
    Bdd guard = bdd_exists(bdds, edge_guard(edge), landmarks->others);
    return !bdd_intersects(bdds, guard, landmarks->all_clear);
}

static void spread(Landmarks *landmarks) {
    const Search *search = landmarks->search;
    g_autoptr(GPtrArray) gates = g_ptr_array_new();
    for (guint i = 0; i < search->places->len; i++)
        for (Edge *edge = search_place(search, i)->first_out; edge; edge = edge->next_out)
            if (asks_for_latches(landmarks, edge))
                g_ptr_array_add(gates, edge);
    worklist_add(landmarks->worklist, search->boot->index);
    for (uint32_t index = 0; worklist_take_lowest(landmarks->worklist, &index);) {
        for (const Edge *edge = search_place(search, index)->first_out; edge; edge = edge->next_out)
            pass_edge(landmarks, edge);
        while (landmarks->latches_shrank) {
            landmarks->latches_shrank = false;
            for (guint i = 0; i < gates->len; i++)
                pass_edge(landmarks, gates->pdata[i]);
        }
    }
}

static uint64_t *new_table(Pool *memory, size_t rows, size_t words) {
    return memset(pool_array(memory, uint64_t, rows * words), 0xFF, rows * words * sizeof(uint64_t));
}

static Landmarks find_landmarks(Pool *memory, const Search *search) {
    const Program *program = search->program;
    size_t words = (size_t)program->slot_words;
    Landmarks landmarks = {.search = search,
                           .words = words,
                           .of_places = new_table(memory, search->places->len, words),
                           .of_latches = new_table(memory, (size_t)save_slot(program), words),
                           .of_goal = new_table(memory, 1, words),
                           .slots = pool_array(memory, int, program->bit_count),
                           .others = BDD_TRUE,
                           .all_clear = BDD_TRUE,
                           .worklist = worklist_new(memory)};
    for (int slot = 0; slot <= save_slot(program); slot++) {
        if (program->is_latch[slot])
            landmarks.slots[program->first_bit[slot]] = slot;
        Bdd *cube = program->is_latch[slot] ? &landmarks.all_clear : &landmarks.others;
        *cube = bdd_and(search->bdds, *cube, slot_is(search->bdds, program, slot, 0));
    }
    memset(row(&landmarks, landmarks.of_places, search->boot->index), 0, words * sizeof(uint64_t));
    spread(&landmarks);
    return landmarks;
}

/* The cube in which the latches of `set` are set, and those that are never set are clear. */
static Bdd cube_of(const Landmarks *landmarks, const uint64_t *set) {
    const Search *search = landmarks->search;
    Bdd cube = BDD_TRUE;
    for (unsigned bit = search->program->bit_count; bit-- > 0;) {
        int slot = landmarks->slots[bit];
        if (!search->program->is_latch[slot] || search->program->first_bit[slot] != bit)
            continue;
        if (bit_is_set(set, slot) || is_never(landmarks, row(landmarks, landmarks->of_latches, (size_t)slot)))
            cube = bdd_and(search->bdds, cube, bdd_of_value(search->bdds, bit, 1, bit_is_set(set, slot)));
    }
    return cube;
}

void landmarks_narrow(Search *search) {
    g_autoptr(Pool) memory = pool_new();
    Landmarks landmarks = find_landmarks(search->memory, search);
    search->landmarks = pool_copy(search->memory, &landmarks, sizeof landmarks);
    Interner *met = interner_new(memory);
    Bdd *cubes = pool_array(memory, Bdd, search->places->len);
    for (guint i = 0; i < search->places->len; i++) {
        Place *place = search_place(search, i);
        uint64_t *marks = row(&landmarks, landmarks.of_places, i);
        if (is_never(&landmarks, marks)) {
            place->reached = BDD_FALSE;
            continue;
        }
        if (place->kind == PLACE_GOAL)
            keep_common(&landmarks, landmarks.of_goal, marks);
        uint64_t live[MAX_SLOT_WORDS];
        memcpy(live, marks, landmarks.words * sizeof *live);
        keep_common(&landmarks, live, place_live(search, place));
        Bdd *cube = &cubes[intern(met, live, landmarks.words * sizeof *live)];
        *cube = *cube == BDD_FALSE ? cube_of(&landmarks, live) : *cube;
        place->reached = bdd_and(search->bdds, place->reached, *cube);
    }
}

static bool allows(Landmarks *landmarks, Bdd set, const uint64_t *known, const uint64_t *clear) {
    for (size_t i = 0; i < landmarks->words; i++)
        if (known[i] & clear[i])
            return false;
    if (set <= BDD_TRUE || --landmarks->nodes_left < 0)
        return set != BDD_FALSE;
    Bdd if_clear = BDD_FALSE, if_set = BDD_FALSE;
    int latch = landmarks->slots[bdd_split(landmarks->search->bdds, set, &if_clear, &if_set)];
    uint64_t more[MAX_SLOT_WORDS];
    memcpy(more, clear, landmarks->words * sizeof *more);
    bit_set(more, latch);
    if (allows(landmarks, if_clear, known, more))
        return true;
    for (size_t i = 0; i < landmarks->words; i++)
        more[i] = known[i] | row(landmarks, landmarks->of_latches, (size_t)latch)[i];
    return allows(landmarks, if_set, more, clear);
}

bool landmarks_allow(const Search *search, Bdd set) {
    static const uint64_t none[MAX_SLOT_WORDS];
    Landmarks *landmarks = search->landmarks;
    if (!landmarks)
        return true;
    landmarks->nodes_left = MOST_SET_NODES;
    return allows(landmarks, bdd_exists(search->bdds, set, landmarks->others), none, none);
}

bool landmarks_need(const Search *search, int slot) {
    const Landmarks *landmarks = search->landmarks;
    return search->program->is_latch[slot] && bit_is_set(landmarks->of_goal, slot) &&
           !is_never(landmarks, row(landmarks, landmarks->of_latches, (size_t)slot));
}

bool landmarks_precede(const Search *search, int latch, const Place *place) {
    const Landmarks *landmarks = search->landmarks;
    return bit_is_set(row(landmarks, landmarks->of_places, place->index), latch);
}

bool landmarks_precede_latch(const Search *search, int latch, int later) {
    const Landmarks *landmarks = search->landmarks;
    return search->program->is_latch[later] &&
           bit_is_set(row(landmarks, landmarks->of_latches, (size_t)later), latch);
}
