#include "proof/search/cases.h"

#include <string.h>

static const Bdd NOT_YET_KNOWN = UINT32_MAX;

typedef struct {
    int slot;
    int landmark_count;
} NeededLatch;

static gint by_landmark_count(gconstpointer left, gconstpointer right) {
    return ((const NeededLatch *)left)->landmark_count - ((const NeededLatch *)right)->landmark_count;
}

/* A latch has all the landmarks of those that come before it. */
static GArray *order_needed_latches(const Search *search) {
    GArray *needed = g_array_new(FALSE, FALSE, sizeof(NeededLatch));
    int slots = search->is_approximate && search->goal != NOTHING ? search->program->variable_count : 0;
    for (int slot = 0; slot < slots; slot++) {
        if (!landmarks_need(search, slot))
            continue;
        NeededLatch latch = {slot, 0};
        for (int other = 0; other < slots; other++)
            latch.landmark_count += landmarks_precede_latch(search, other, slot);
        g_array_append_val(needed, latch);
    }
    g_array_sort(needed, by_landmark_count);
    return needed;
}

/* For each place, a row of the slots that its valuations hold. */
typedef struct {
    uint64_t *rows;
    size_t words;
} HeldSlots;

static const uint64_t *held_at(HeldSlots held, const Place *place) {
    return held.rows + place->index * held.words;
}

/* The case's latch is clear, and so are all that are only set after it. Those that are always set together
 * with it may be earlier ones, which it then meets only where they are dead. */
static void make_case(Search *search, HeldSlots held, Bdd earlier_are_set, Case *which) {
    const Program *program = search->program;
    uint64_t set_together[MAX_SLOT_WORDS] = {0};
    which->assumed = earlier_are_set;
    for (int slot = 0; which->latch != NOTHING && slot < program->variable_count; slot++) {
        if (!landmarks_precede_latch(search, which->latch, slot))
            continue;
        Bdd narrower = bdd_and(search->bdds, which->assumed, slot_is(search->bdds, program, slot, 0));
        if (narrower == BDD_FALSE)
            bit_set(set_together, slot);
        else
            which->assumed = narrower;
    }
    which->care = pool_array(search->memory, Bdd, search->places->len);
    for (guint i = 0; i < search->places->len; i++) {
        const Place *place = search_place(search, i);
        bool may_hold = place->reached != BDD_FALSE;
        if (which->latch != NOTHING)
            may_hold &= bit_is_set(held_at(held, place), which->latch) &&
                        !landmarks_precede(search, which->latch, place);
        for (size_t word = 0; word < held.words; word++)
            may_hold &= !(set_together[word] & held_at(held, place)[word]);
        which->care[i] = may_hold ? NOT_YET_KNOWN : BDD_FALSE;
    }
}

/* An edge leaves a case by setting its latch, by letting that die, or by clearing an earlier one. */
static void list_as_exit(Search *search, HeldSlots held, const Edge *edge, Cases *cases) {
    uint64_t gone[MAX_SLOT_WORDS], any_gone = 0;
    for (size_t word = 0; word < held.words; word++)
        any_gone |= gone[word] = held_at(held, edge->from)[word] & ~held_at(held, edge->to)[word];
    bool is_reset = false;
    size_t count = 0;
    const Write *writes = machine_writes(search->machine, edge->writes, &count);
    for (const Write *write = writes; write < writes + count; write++) {
        if (search->program->is_latch[write->slot]) {
            bit_set(gone, write->slot);
            any_gone = true;
            is_reset |= !write->value;
        }
    }
    for (Case *which = cases->all; any_gone && which < cases->all + cases->count; which++)
        if ((is_reset || (which->latch != NOTHING && bit_is_set(gone, which->latch))) &&
            case_may_hold(which, edge->from))
            *pool_append(search->memory, which->exits, which->exit_count) = edge;
}

const Cases *cases_find(Search *search) {
    g_autoptr(Pool) scratch = pool_new();
    size_t words = (size_t)search->program->slot_words;
    HeldSlots held = {pool_array(scratch, uint64_t, search->places->len * words), words};
    for (guint i = 0; i < search->places->len; i++)
        place_held_slots(search, search_place(search, i), held.rows + i * words);

    g_autoptr(GArray) needed = order_needed_latches(search);
    Cases *cases = pool_one(search->memory, Cases);
    *cases = (Cases){pool_array(search->memory, Case, needed->len + 1), (int)needed->len + 1};
    Bdd earlier_are_set = BDD_TRUE;
    for (guint i = 0; i <= needed->len; i++) {
        int latch = cases->all[i].latch =
            i < needed->len ? g_array_index(needed, NeededLatch, i).slot : NOTHING;
        make_case(search, held, earlier_are_set, &cases->all[i]);
        if (latch != NOTHING)
            earlier_are_set =
                bdd_and(search->bdds, earlier_are_set, slot_is(search->bdds, search->program, latch, 1));
    }
    for (guint i = 0; i < search->places->len && cases->count > 1; i++)
        for (const Edge *edge = search_place(search, i)->first_out; edge; edge = edge->next_out)
            list_as_exit(search, held, edge, cases);
    return cases;
}

Bdd case_care(const Search *search, const Case *which, const Place *place) {
    Bdd *care = &which->care[place->index];
    if (*care != NOT_YET_KNOWN)
        return *care;
    /* What a stopped script has written still has its old value in `reached`. */
    Bdd reached = place->reached;
    size_t count = 0;
    const Write *writes = machine_writes(search->machine, place->writes, &count);
    for (const Write *write = writes; write < writes + count; write++)
        reached = bdd_exists(search->bdds, reached, slot_is(search->bdds, search->program, write->slot, 0));
    return *care = bdd_cofactor(search->bdds, reached, which->assumed);
}

int cases_number_of(const Search *search, const Cases *cases, const Place *place, const uint8_t *bits) {
    int number = 0;
    while (number < cases->count - 1 && (!case_may_hold(&cases->all[number], place) ||
                                         bits[search->program->first_bit[cases->all[number].latch]]))
        number++;
    return number;
}
