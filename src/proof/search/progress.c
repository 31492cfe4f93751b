/* A short proof for a big game. Latches are only ever set, so a player who can always get to the goal, or set
 * one more latch, can always get to the goal. The states that have nothing left to set nearby are few and
 * simple, where those that can win in some number of moves are neither. */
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

Reach *progress_find(Search *search) {
    Reach *reach = reach_new(search, REACH_PROGRESS);
    mark_repeatable_resets(reach);
    for (guint i = 0; i < search->places->len; i++) {
        Place *place = search_place(search, i);
        if (place->kind == PLACE_GOAL)
            reach_add(reach, place, BDD_TRUE);
        for (const Edge *edge = place->first_out; edge; edge = edge->next_out)
            reach_add(reach, place, progress_along(reach, edge));
    }
    reach_spread(reach);
    return reach;
}
