/* A short proof for a big game, by cases.
 *
 * The latches that the goal needs are put in an order in which they can be set. Each state then belongs to
 * one case, named by the first of them that is clear in it, or to the last case if all are set. A case is
 * proved by a search backwards from the edges that set its latch. Latches are only ever set, so a player who
 * can always get to the next case can always get to the goal.
 *
 * Within a case, the earlier latches are set and those that depend on its own are clear. So nearly every gate
 * is simply open or shut, and nearly every set is empty or full. One search for all states at once would
 * instead have to spell out each order in which a player may have done things. */
#include "proof/search/reach.h"

static bool writes_latch(const Search *search, const Edge *edge, bool value) {
    size_t count = 0;
    const Write *writes = machine_writes(search->machine, edge->writes, &count);
    for (const Write *write = writes; write < writes + count; write++)
        if (search->program->is_latch[write->slot] && write->value == value)
            return true;
    return false;
}

/* Resetting the variables, as New Game does, is harmless unless it can be done again afterwards. */
static void mark_repeatable_resets(const Reach *reach) {
    const Search *search = reach->search;
    g_autoptr(Pool) memory = pool_new();
    bool *follows_reset = pool_array(memory, bool, search->places->len);
    g_autoptr(GPtrArray) edges = g_ptr_array_new();
    for (guint i = 0; i < search->places->len; i++)
        for (Edge *edge = search_place(search, i)->first_out; edge; edge = edge->next_out)
            if (writes_latch(search, edge, false))
                g_ptr_array_add(edges, edge);
    guint resets = edges->len;
    for (guint i = 0; i < edges->len; i++) {
        const Place *place = ((const Edge *)edges->pdata[i])->to;
        for (Edge *edge = place->first_out; edge && !follows_reset[place->index]; edge = edge->next_out)
            if (reach_uses(reach, edge))
                g_ptr_array_add(edges, edge);
        follows_reset[place->index] = true;
    }
    for (guint i = 0; i < resets; i++) {
        Edge *reset = edges->pdata[i];
        reset->undoes_progress = follows_reset[reset->from->index];
    }
}

/* A place's sets do not have the value of a slot that is dead there, or that its script has written. */
static bool knows(const Search *search, const Place *place, int slot) {
    size_t count = 0;
    const Write *writes = machine_writes(search->machine, place->writes, &count);
    for (const Write *write = writes; write < writes + count; write++)
        if (write->slot == slot)
            return false;
    return bit_is_set(place_live(search, place), slot);
}

Bdd progress_along(const Reach *reach, const Edge *edge) {
    const Search *search = reach->search;
    if (edge->writes == NO_WRITES || edge->to->kind == PLACE_LOAD || !reach_uses(reach, edge))
        return BDD_FALSE;
    Bdd clear = BDD_FALSE;
    size_t count = 0;
    const Write *writes = machine_writes(search->machine, edge->writes, &count);
    for (const Write *write = writes; write < writes + count; write++)
        if (search->program->is_latch[write->slot] && write->value && knows(search, edge->from, write->slot))
            clear = bdd_or(search->bdds, clear, slot_is(search->bdds, search->program, write->slot, 0));
    return bdd_and(search->bdds, clear, edge_guard(edge));
}

bool progress_ends_case(const Reach *reach, const Edge *edge) {
    const Search *search = reach->search;
    size_t count = 0;
    const Write *writes = machine_writes(search->machine, edge->writes, &count);
    for (const Write *write = writes; write < writes + count; write++)
        if (search->program->is_latch[write->slot] && (!write->value || write->slot == reach->latch))
            return edge->to->kind != PLACE_LOAD && reach_uses(reach, edge);
    return false;
}

const Reach *progress_case_at(const Reach *progress, const Place *place, const uint8_t *bits) {
    const Search *search = progress->search;
    const Reach *reach = progress->next_case;
    while (reach->next_case &&
           (!knows(search, place, reach->latch) || bits[search->program->first_bit[reach->latch]]))
        reach = reach->next_case;
    return reach;
}

typedef struct {
    int slot;
    int landmark_count;
} NeededLatch;

static gint by_landmark_count(gconstpointer left, gconstpointer right) {
    return ((const NeededLatch *)left)->landmark_count - ((const NeededLatch *)right)->landmark_count;
}

/* A latch has all the landmarks of those that come before it. The list ends with NOTHING, for the last case.
 */
static GArray *order_needed_latches(const Search *search) {
    GArray *needed = g_array_new(FALSE, FALSE, sizeof(NeededLatch));
    int slots = search->program->variable_count;
    for (int slot = 0; slot < slots; slot++) {
        if (!landmarks_need(search, slot))
            continue;
        NeededLatch latch = {slot, 0};
        for (int other = 0; other < slots; other++)
            latch.landmark_count += landmarks_precede_latch(search, other, slot);
        g_array_append_val(needed, latch);
    }
    g_array_sort(needed, by_landmark_count);
    NeededLatch last = {NOTHING, 0};
    return g_array_append_val(needed, last);
}

typedef struct {
    Search *search;
    GPtrArray *latch_edges; /* those that set or clear one */
    Bdd *stuck;             /* for each place: the valuations that no case has led on from */
} Cases;

/* The cube in which a latch is clear, and so are all that are only set after it. */
static Bdd still_clear(const Search *search, int latch) {
    Bdd cube = BDD_TRUE;
    for (int slot = 0; latch != NOTHING && slot < search->program->variable_count; slot++)
        if (landmarks_precede_latch(search, latch, slot))
            cube = bdd_and(search->bdds, cube, slot_is(search->bdds, search->program, slot, 0));
    return cube;
}

static Reach *reach_assuming(Search *search, ReachMode mode, int latch, Bdd assumed) {
    Reach *reach = reach_new(search, mode);
    reach->latch = latch;
    reach->assumed = assumed;
    return reach;
}

static Reach *search_case(const Cases *cases, int latch, Bdd assumed) {
    Search *search = cases->search;
    Reach *reach = reach_assuming(search, REACH_PROGRESS, latch, assumed);
    for (guint i = 0; i < search->places->len; i++)
        if (search_place(search, i)->kind == PLACE_GOAL)
            reach_add(reach, search_place(search, i), BDD_TRUE);
    for (guint i = 0; i < cases->latch_edges->len; i++) {
        const Edge *edge = cases->latch_edges->pdata[i];
        if (progress_ends_case(reach, edge))
            reach_add(reach, edge->from, bdd_cofactor(search->bdds, edge_guard(edge), assumed));
    }
    reach_spread(reach);
    return reach;
}

/* The valuations of a case from which it has found no way on. */
static Bdd stuck_at(const Reach *reach, const Place *place) {
    const Search *search = reach->search;
    Bdd set = reach_set(reach, place);
    if (set == BDD_TRUE || place->kind == PLACE_SAVE || place->kind == PLACE_LOAD ||
        landmarks_precede(search, reach->latch, place))
        return BDD_FALSE;
    Bdd stuck = bdd_and_not(search->bdds, reach_care(reach, place), set);
    return landmarks_allow(search, bdd_and(search->bdds, stuck, reach->assumed)) ? stuck : BDD_FALSE;
}

/* Whether a search backwards has got to where the latches start out clear. */
static bool reaches_fresh_start(const Cases *cases, const Reach *reach) {
    for (guint i = 0; i < cases->latch_edges->len; i++) {
        const Edge *edge = cases->latch_edges->pdata[i];
        if (writes_latch(cases->search, edge, false) &&
            edge_before(cases->search, edge, reach_set(reach, edge->to)) != BDD_FALSE)
            return true;
    }
    return reach_has_start(reach);
}

/* The approximate search lets in states that no player gets to, such as a key spent behind a gate that is
 * shut. The way to a real one would have kept the case's latch clear all along, which leaves little to
 * search. */
static void note_stuck_states(const Cases *cases, const Reach *reach) {
    Search *search = cases->search;
    Reach *ways_in = NULL;
    for (guint i = 0; i < search->places->len; i++) {
        Bdd stuck = stuck_at(reach, search_place(search, i));
        if (stuck != BDD_FALSE && !ways_in)
            ways_in = reach_assuming(search, REACH_ANYHOW, reach->latch, still_clear(search, reach->latch));
        if (stuck != BDD_FALSE)
            reach_add(ways_in, search_place(search, i), stuck);
    }
    if (!ways_in)
        return;
    reach_spread(ways_in);
    if (!reaches_fresh_start(cases, ways_in))
        return;
    for (guint i = 0; i < search->places->len; i++) {
        Bdd stuck = bdd_and(search->bdds, stuck_at(reach, search_place(search, i)), reach->assumed);
        cases->stuck[i] = bdd_or(search->bdds, cases->stuck[i], stuck);
    }
}

Reach *progress_find(Search *search) {
    BddManager *bdds = search->bdds;
    Reach *progress = reach_new(search, REACH_PROGRESS);
    mark_repeatable_resets(progress);
    g_autoptr(GPtrArray) latch_edges = g_ptr_array_new();
    for (guint i = 0; i < search->places->len; i++)
        for (Edge *edge = search_place(search, i)->first_out; edge; edge = edge->next_out)
            if (writes_latch(search, edge, true) || writes_latch(search, edge, false))
                g_ptr_array_add(latch_edges, edge);
    g_autofree Bdd *stuck = g_new0(Bdd, search->places->len);
    Cases cases = {search, latch_edges, stuck};

    g_autoptr(GArray) needed = order_needed_latches(search);
    Bdd earlier_are_set = BDD_TRUE;
    Reach *last = progress;
    for (guint i = 0; i < needed->len; i++) {
        int latch = g_array_index(needed, NeededLatch, i).slot;
        Bdd assumed = bdd_and(bdds, earlier_are_set, still_clear(search, latch));
        /* A latch that is always set together with an earlier one has no case. */
        if (assumed != BDD_FALSE || latch == NOTHING) {
            Reach *reach = search_case(&cases, latch, assumed);
            note_stuck_states(&cases, reach);
            last->next_case = reach;
            last = reach;
        }
        if (latch != NOTHING)
            earlier_are_set = bdd_and(bdds, earlier_are_set, slot_is(bdds, search->program, latch, 1));
    }
    for (guint i = 0; i < search->places->len; i++)
        reach_add(progress, search_place(search, i), bdd_and_not(bdds, BDD_TRUE, stuck[i]));
    return progress;
}
