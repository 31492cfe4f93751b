#include "proof/search/reach.h"

#include <string.h>

static const Bdd NOT_YET = UINT32_MAX;

Reach *reach_new(Search *search, ReachMode mode) {
    Pool *memory = search->memory;
    Reach *reach = pool_one(memory, Reach);
    *reach = (Reach){
        .search = search,
        .mode = mode,
        .latch = NOTHING,
        .assumed = BDD_TRUE,
        .care = memset(pool_array(memory, Bdd, search->places->len), 0xFF, search->places->len * sizeof(Bdd)),
        .full = worklist_new(memory),
        .latest = pool_array(memory, Growth *, search->places->len),
        .targets = pool_array(memory, Bdd, search->places->len),
        .this_sweep = worklist_new(memory),
        .next_sweep = worklist_new(memory)};
    for (guint i = 0; (mode == REACH_POSSIBLY || mode == REACH_UNSAVED) && i < search->places->len; i++) {
        Place *place = search_place(search, i);
        if (place->unfinished || place->kind == PLACE_UNKNOWN)
            reach_add(reach, place, BDD_TRUE);
    }
    return reach;
}

Bdd reach_care(const Reach *reach, const Place *place) {
    Bdd *care = &reach->care[place->index];
    if (*care == NOT_YET)
        *care = bdd_cofactor(reach->search->bdds, place->reached, reach->assumed);
    return *care;
}

void reach_add(Reach *reach, Place *place, Bdd set) {
    BddManager *bdds = reach->search->bdds;
    Bdd before = reach_set(reach, place);
    Growth growth = {bdd_or(bdds, before, set), reach->time + 1, reach->latest[place->index]};
    if (growth.set == before || place->reached == BDD_FALSE ||
        landmarks_precede(reach->search, reach->latch, place))
        return;
    if (growth.set != BDD_TRUE) {
        Bdd care = reach_care(reach, place);
        if (!bdd_intersects(bdds, bdd_and_not(bdds, set, before), care))
            return;
        growth.set = bdd_implies(bdds, care, growth.set) ? BDD_TRUE : bdd_restrict(bdds, growth.set, care);
    }
    reach->time++;
    reach->latest[place->index] = pool_copy(reach->search->memory, &growth, sizeof growth);
    bool is_new = !growth.earlier || !growth.earlier->earlier;
    Worklist *sweep = is_new || place->index < reach->swept_to ? reach->this_sweep : reach->next_sweep;
    worklist_add(growth.set == BDD_TRUE ? reach->full : sweep, place->index);
}

bool reach_uses(const Reach *reach, const Edge *edge) {
    ReachMode mode = reach->mode;
    /* Such an edge may lead to valuations that were never reached, of which the sets say anything. */
    if (edge->from->unfinished)
        return false;
    if (edge->is_uncertain && mode != REACH_POSSIBLY && mode != REACH_UNSAVED && mode != REACH_ANYHOW)
        return false;
    if (edge->to->kind != PLACE_SAVE && edge->from->kind != PLACE_SAVE)
        return mode != REACH_PROGRESS || !edge->undoes_progress;
    return mode == REACH_ANYHOW || mode == REACH_RESTARTING ||
           (mode == REACH_UNSAVED && edge->move->action != ACTION_RESTART);
}

static void pass_back(Reach *reach, const Place *place) {
    BddManager *bdds = reach->search->bdds;
    for (const Edge *edge = place->first_in; edge; edge = edge->next_in)
        if (reach_set(reach, edge->from) != BDD_TRUE && reach_uses(reach, edge) &&
            bdd_intersects(bdds, edge->assigned, reach->assumed))
            reach_add(reach, edge->from,
                      bdd_and(bdds, bdd_cofactor(bdds, edge_guard(edge), reach->assumed),
                              bdd_cofactor(bdds, reach_set(reach, place), edge->assigned)));
}

static bool take_from_sweep(Reach *reach) {
    if (worklist_take_highest(reach->this_sweep, &reach->swept_to))
        return true;
    Worklist *next = reach->next_sweep;
    reach->next_sweep = reach->this_sweep;
    reach->this_sweep = next;
    return worklist_take_highest(reach->this_sweep, &reach->swept_to);
}

/* A full set is passed back first, as it ends the work at each place that it gets to. A place that keeps
 * growing waits for the next sweep down the places, so that its many small growths are passed back as one. */
static void drain(Reach *reach) {
    for (uint32_t index = 0; !bdd_is_exhausted(reach->search->bdds);) {
        if (worklist_take_highest(reach->full, &index))
            pass_back(reach, search_place(reach->search, index));
        else if (!take_from_sweep(reach))
            break;
        else if (reach_set(reach, search_place(reach->search, reach->swept_to)) != BDD_TRUE)
            pass_back(reach, search_place(reach->search, reach->swept_to));
    }
}

void reach_narrow(Reach *reach, const Reach *unsaved) {
    Search *search = reach->search;
    int slot = save_slot(search->program);
    Bdd saved = slot_is(search->bdds, search->program, slot, true);
    for (guint i = 0; i < search->places->len; i++) {
        const Place *place = search_place(search, i);
        if (reach->latest[i] && place->kind != PLACE_LOAD && bit_is_set(place_live(search, place), slot))
            reach->latest[i]->set = bdd_and(search->bdds, reach->latest[i]->set,
                                            bdd_or(search->bdds, saved, reach_set(unsaved, place)));
    }
}

bool reach_has_start(const Reach *reach) {
    Search *search = reach->search;
    return bdd_intersects(search->bdds, reach_set(reach, search->boot),
                          places_all_zero(search, search->boot));
}

static bool is_possible(const Search *search, GHashTable *known, Bdd set) {
    gpointer answer = NULL;
    if (!g_hash_table_lookup_extended(known, GUINT_TO_POINTER(set), NULL, &answer)) {
        answer = GINT_TO_POINTER(landmarks_allow(search, set));
        g_hash_table_insert(known, GUINT_TO_POINTER(set), answer);
    }
    return answer;
}

const Place *reach_find_counterexample(const Reach *reach, const bool *places) {
    Search *search = reach->search;
    Reach *counterexamples = reach_new(search, REACH_ANYHOW);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    const Place *last = NULL;
    for (guint i = 0; i < search->places->len; i++) {
        Place *place = search_place(search, i);
        Bdd outside =
            place->unfinished ? BDD_TRUE : bdd_and_not(search->bdds, BDD_TRUE, reach_set(reach, place));
        if (place->kind != PLACE_SAVE && place->kind != PLACE_LOAD && (!places || places[i]) &&
            is_possible(search, known, bdd_and(search->bdds, outside, place->reached)))
            reach_add(counterexamples, place, outside);
        last = counterexamples->latest[i] && (!last || reach_set(reach, place) == BDD_FALSE) ? place : last;
    }
    drain(counterexamples);
    return reach_has_start(counterexamples) ? last : NULL;
}

/* A place with several poses counts as reaching the target if one pose does, but a save holds any of them. */
static void mark_every_pose(const Search *search, const Place *place, bool *marked) {
    if (marked[place->index])
        return;
    marked[place->index] = true;
    if (place_is_idle(place) || place->kind == PLACE_SAVE ||
        poses_are_single(machine_poses(search->machine, place->spot)))
        return;
    for (const Edge *edge = place->first_out; edge; edge = edge->next_out)
        mark_every_pose(search, edge->to, marked);
}

/* The search does not know which save a load finds. */
static bool load_reaches(const Reach *reach, int load) {
    const Search *search = reach->search;
    bool *loaded = pool_array(search->memory, bool, search->places->len);
    bool any_reaches = false;
    for (guint i = 0; i < search->saves->len; i++) {
        for (const Edge *edge = ((const Place *)search->saves->pdata[i])->first_out; edge;
             edge = edge->next_out) {
            if (edge->move->action == ACTION_CONTINUE && edge->move->subject == load) {
                mark_every_pose(search, edge->to, loaded);
                any_reaches |= reach_set(reach, edge->to) != BDD_FALSE;
            }
        }
    }
    if (search_find_unexplored(search))
        return reach->mode == REACH_POSSIBLY;
    return reach->mode == REACH_POSSIBLY ? any_reaches : !reach_find_counterexample(reach, loaded);
}

void reach_spread(Reach *reach) {
    reach->targets_time = reach->time;
    for (guint i = 0; i < reach->search->places->len; i++)
        reach->targets[i] = reach_set(reach, search_place(reach->search, i));
    drain(reach);
}

void reach_spread_from_loads(Reach *reach) {
    const GPtrArray *loads = reach->search->loads;
    for (uint32_t before = 0; before != reach->time;) {
        before = reach->time;
        for (guint i = 0; i < loads->len; i++)
            if (reach_set(reach, loads->pdata[i]) == BDD_FALSE && load_reaches(reach, (int)i))
                reach_add(reach, loads->pdata[i], BDD_TRUE);
        drain(reach);
    }
}

uint32_t reach_time(const Reach *reach, const Place *place, const uint8_t *bits) {
    uint32_t time = UINT32_MAX;
    for (const Growth *growth = reach->latest[place->index];
         growth && bdd_evaluate(reach->search->bdds, growth->set, bits); growth = growth->earlier)
        time = growth->time;
    return time;
}
