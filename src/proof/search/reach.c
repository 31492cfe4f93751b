#include "proof/search/reach.h"

Reach *reach_new(Search *search, ReachMode mode) {
    Pool *memory = search->memory;
    Reach *reach = pool_one(memory, Reach);
    *reach = (Reach){.search = search,
                     .mode = mode,
                     .latest = pool_array(memory, Growth *, search->places->len),
                     .targets = pool_array(memory, Bdd, search->places->len),
                     .worklist = worklist_new(memory),
                     .later = worklist_new(memory)};
    for (guint i = 0; (mode == REACH_POSSIBLY || mode == REACH_UNSAVED) && i < search->places->len; i++) {
        Place *place = search_place(search, i);
        if (place->unfinished || place->kind == PLACE_UNKNOWN)
            reach_add(reach, place, BDD_TRUE);
    }
    return reach;
}

void reach_add(Reach *reach, Place *place, Bdd set) {
    BddManager *bdds = reach->search->bdds;
    Bdd before = reach_set(reach, place);
    if (!bdd_intersects(bdds, bdd_and_not(bdds, set, before), place->reached))
        return;
    Growth growth = {bdd_or(bdds, before, set), ++reach->time, reach->latest[place->index]};
    if (bdd_implies(bdds, place->reached, growth.set))
        growth.set = BDD_TRUE;
    else
        growth.set = bdd_restrict(bdds, growth.set, place->reached);
    reach->latest[place->index] = pool_copy(reach->search->memory, &growth, sizeof growth);
    worklist_add(place->is_inner && before != BDD_FALSE ? reach->later : reach->worklist, place->index);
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

static bool drain_one(Reach *reach, Worklist *worklist) {
    bool had_any = false;
    for (uint32_t index = 0;
         worklist_take_highest(worklist, &index) && !bdd_is_exhausted(reach->search->bdds); had_any = true) {
        const Place *place = search_place(reach->search, index);
        for (const Edge *edge = place->first_in; edge; edge = edge->next_in)
            if (reach_uses(reach, edge) && reach_set(reach, edge->from) != BDD_TRUE)
                reach_add(reach, edge->from, edge_before(reach->search, edge, reach_set(reach, place)));
    }
    return had_any;
}

static void drain(Reach *reach) {
    do
        drain_one(reach, reach->worklist);
    while (drain_one(reach, reach->later));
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
