#include "proof/search/reach.h"

enum { MOST_SIMPLE_TESTS = 3 };

static const Bdd OUT_OF_DATE = UINT32_MAX;

typedef struct Growth {
    Bdd set;
    uint32_t time;
    struct Growth *earlier;
} Growth;

/* The search within one case. Its sets say nothing of the bits that the case assumes. */
struct CaseSets {
    const Case *of;
    Growth **latest; /* for each place; NULL until one has grown */
    /* The places that have grown, and are still to be passed back. */
    Worklist *full, *simple, *this_sweep, *next_sweep;
    uint32_t swept_to;
};

Reach *reach_new(Search *search, ReachMode mode) {
    Pool *memory = search->memory;
    Reach *reach = pool_one(memory, Reach);
    *reach = (Reach){.search = search,
                     .cases = search->cases,
                     .mode = mode,
                     .by_case = pool_array(memory, CaseSets, (size_t)search->cases->count),
                     .sets = pool_array(memory, Bdd, search->places->len),
                     .targets = pool_array(memory, Bdd, search->places->len)};
    for (int i = 0; i < reach->cases->count; i++)
        reach->by_case[i] = (CaseSets){.of = &reach->cases->all[i],
                                       .full = worklist_new(memory),
                                       .simple = worklist_new(memory),
                                       .this_sweep = worklist_new(memory),
                                       .next_sweep = worklist_new(memory)};
    for (guint i = 0; (mode == REACH_POSSIBLY || mode == REACH_UNSAVED) && i < search->places->len; i++) {
        Place *place = search_place(search, i);
        if (place->unfinished || place->kind == PLACE_UNKNOWN)
            reach_add(reach, place, BDD_TRUE);
    }
    return reach;
}

static Growth *latest_growth(const CaseSets *sets, const Place *place) {
    return sets->latest ? sets->latest[place->index] : NULL;
}

static Bdd set_in_case(const CaseSets *sets, const Place *place) {
    const Growth *growth = latest_growth(sets, place);
    return growth ? growth->set : BDD_FALSE;
}

static bool can_grow(const CaseSets *sets, const Place *place) {
    return case_may_hold(sets->of, place) && set_in_case(sets, place) != BDD_TRUE;
}

/* Whether a set has at most `*tests_left` tests, over all its ways. */
static bool is_simple(const BddManager *bdds, Bdd set, int *tests_left) {
    Bdd if_clear = BDD_FALSE, if_set = BDD_FALSE;
    if (set <= BDD_TRUE)
        return true;
    bdd_split(bdds, set, &if_clear, &if_set);
    return --*tests_left >= 0 && is_simple(bdds, if_clear, tests_left) && is_simple(bdds, if_set, tests_left);
}

static void grow(Reach *reach, CaseSets *sets, const Place *place, Bdd set) {
    Search *search = reach->search;
    Bdd before = set_in_case(sets, place);
    Growth growth = {bdd_or(search->bdds, before, set), reach->time + 1, latest_growth(sets, place)};
    if (growth.set == before)
        return;
    if (growth.set != BDD_TRUE) {
        Bdd care = case_care(search, sets->of, place);
        if (!bdd_intersects(search->bdds, bdd_and_not(search->bdds, set, before), care))
            return;
        growth.set = bdd_implies(search->bdds, care, growth.set)
                         ? BDD_TRUE
                         : bdd_restrict(search->bdds, growth.set, care);
    }
    if (!sets->latest)
        sets->latest = pool_array(search->memory, Growth *, search->places->len);
    sets->latest[place->index] = pool_copy(search->memory, &growth, sizeof growth);
    reach->sets[place->index] = OUT_OF_DATE;
    reach->time++;
    bool is_new = !growth.earlier || !growth.earlier->earlier;
    Worklist *sweep = is_new || place->index < sets->swept_to ? sets->this_sweep : sets->next_sweep;
    int tests = MOST_SIMPLE_TESTS;
    Worklist *worklist = is_simple(search->bdds, growth.set, &tests) ? sets->simple : sweep;
    worklist_add(growth.set == BDD_TRUE ? sets->full : worklist, place->index);
}

void reach_add(Reach *reach, const Place *place, Bdd set) {
    for (CaseSets *sets = reach->by_case; sets < reach->by_case + reach->cases->count; sets++)
        if (can_grow(sets, place))
            grow(reach, sets, place, bdd_cofactor(reach->search->bdds, set, sets->of->assumed));
}

static Bdd join_cases(const Reach *reach, const Place *place) {
    const Search *search = reach->search;
    Bdd joined = BDD_FALSE;
    bool is_first = true;
    for (int i = reach->cases->count; i-- > 0;) {
        const Case *which = &reach->cases->all[i];
        Bdd set = set_in_case(&reach->by_case[i], place);
        if (set == BDD_FALSE && case_care(search, which, place) == BDD_FALSE)
            continue;
        if (!is_first && set != joined) {
            Bdd is_clear = slot_is(search->bdds, search->program, which->latch, 0);
            set = bdd_or(search->bdds, bdd_and(search->bdds, set, is_clear),
                         bdd_and_not(search->bdds, joined, is_clear));
        }
        joined = set;
        is_first = false;
    }
    return joined;
}

Bdd reach_set(const Reach *reach, const Place *place) {
    if (reach->sets[place->index] == OUT_OF_DATE)
        reach->sets[place->index] = join_cases(reach, place);
    return reach->sets[place->index];
}

bool reach_uses(const Reach *reach, const Edge *edge) {
    ReachMode mode = reach->mode;
    /* Such an edge may lead to valuations that were never reached, of which the sets say anything. */
    if (edge->from->unfinished)
        return false;
    if (edge->is_uncertain && mode != REACH_POSSIBLY && mode != REACH_UNSAVED && mode != REACH_ANYHOW)
        return false;
    if (edge->to->kind != PLACE_SAVE && edge->from->kind != PLACE_SAVE)
        return true;
    return mode == REACH_ANYHOW || mode == REACH_RESTARTING ||
           (mode == REACH_UNSAVED && edge->move->action != ACTION_RESTART);
}

static void pass_back(Reach *reach, CaseSets *sets, const Place *place) {
    BddManager *bdds = reach->search->bdds;
    Bdd assumed = sets->of->assumed;
    for (const Edge *edge = place->first_in; edge; edge = edge->next_in)
        if (can_grow(sets, edge->from) && reach_uses(reach, edge) &&
            bdd_intersects(bdds, edge->assigned, assumed))
            grow(reach, sets, edge->from,
                 bdd_and(bdds, bdd_cofactor(bdds, edge_guard(edge), assumed),
                         bdd_cofactor(bdds, set_in_case(sets, place), edge->assigned)));
}

static bool take_from_sweep(CaseSets *sets) {
    if (worklist_take_highest(sets->this_sweep, &sets->swept_to))
        return true;
    Worklist *next = sets->next_sweep;
    sets->next_sweep = sets->this_sweep;
    sets->this_sweep = next;
    return worklist_take_highest(sets->this_sweep, &sets->swept_to);
}

/* Full sets are passed back first, and then simple ones, as they tend to end the work at each place that they
 * get to. A place that keeps growing waits for the next sweep down the places, so that its many small growths
 * are passed back as one. */
static void drain_case(Reach *reach, CaseSets *sets) {
    const Search *search = reach->search;
    for (int i = 0; i < sets->of->exit_count; i++) {
        const Edge *edge = sets->of->exits[i];
        if (can_grow(sets, edge->from) && reach_uses(reach, edge))
            grow(reach, sets, edge->from,
                 bdd_cofactor(search->bdds, edge_before(search, edge, reach_set(reach, edge->to)),
                              sets->of->assumed));
    }
    for (uint32_t index = 0; !bdd_is_exhausted(search->bdds);) {
        if (worklist_take_highest(sets->full, &index) || worklist_take_highest(sets->simple, &index))
            pass_back(reach, sets, search_place(search, index));
        else if (!take_from_sweep(sets))
            break;
        else if (set_in_case(sets, search_place(search, sets->swept_to)) != BDD_TRUE)
            pass_back(reach, sets, search_place(search, sets->swept_to));
    }
}

/* Only a reset leads to an earlier case, so the later rounds are short. */
static void drain(Reach *reach) {
    for (uint32_t before = UINT32_MAX; before != reach->time && !bdd_is_exhausted(reach->search->bdds);) {
        before = reach->time;
        for (int i = reach->cases->count; i-- > 0;)
            drain_case(reach, &reach->by_case[i]);
    }
}

void reach_narrow(Reach *reach, const Reach *unsaved) {
    Search *search = reach->search;
    int slot = save_slot(search->program);
    Bdd saved = slot_is(search->bdds, search->program, slot, true);
    for (guint i = 0; i < search->places->len; i++) {
        const Place *place = search_place(search, i);
        if (place->kind != PLACE_LOAD && bit_is_set(place_live(search, place), slot))
            reach->sets[i] = bdd_and(search->bdds, reach_set(reach, place),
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
        last =
            reach_set(counterexamples, place) != BDD_FALSE && (!last || reach_set(reach, place) == BDD_FALSE)
                ? place
                : last;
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
    const CaseSets *sets = &reach->by_case[cases_number_of(reach->search, reach->cases, place, bits)];
    for (const Growth *growth = latest_growth(sets, place);
         growth && bdd_evaluate(reach->search->bdds, growth->set, bits); growth = growth->earlier)
        time = growth->time;
    return time;
}
