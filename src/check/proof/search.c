#include "check/proof/search.h"

Branches *search_branches(Search *search, BranchMode mode, uint64_t *work) {
    return branches_new(search->memory, &(Branches){.mode = mode,
                                                    .machine = search->machine,
                                                    .sets = search->sets,
                                                    .grounds = search->grounds,
                                                    .domains = &search->domains,
                                                    .goal = search->goal,
                                                    .work = work});
}

static GPtrArray *new_list(pool *memory) {
    return pool_adopt(memory, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

static void enqueue(Search *search, Place *place) {
    if (!place->queued)
        g_queue_push_tail(search->queue, place);
    place->queued = true;
}

Search *search_new(pool *memory, const Program *program, int goal, const Budget *budget) {
    size_t slots = (size_t)save_slot(program) + 1;
    size_t scenes = (size_t)program->scene_count;
    Search *search = pool_one(memory, Search);
    *search = (Search){
        .memory = memory,
        .program = program,
        .machine = machine_new(memory, program),
        .sets = pool_adopt(memory, set_store_new(budget->set_nodes, budget->set_steps),
                           (GDestroyNotify)set_store_free),
        .grounds = pool_array(memory, Ground, scenes),
        .domains = {pool_array(memory, Values, slots), pool_array(memory, uint32_t, slots), 1},
        .budget = *budget,
        .goal = goal,
        .places = new_list(memory),
        .saves = new_list(memory),
        .loads = new_list(memory),
        .queue = pool_adopt(memory, g_queue_new(), (GDestroyNotify)g_queue_free),
        .place_keys = interner_new(memory),
        .summaries = pool_adopt(memory, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref),
        .scene_places = pool_array(memory, int, scenes),
        .crowded_scene = NOTHING};
    for (size_t slot = 0; slot < slots; slot++)
        bit_set(search->domains.values[slot].words, 0);
    bit_set(search->domains.values[save_slot(program)].words, 1);
    search->branches = search_branches(search, BRANCHES_SEARCH, &search->work);
    search->boot = places_boot(search);
    search->boot->reached = places_all_zero(search, search->boot);
    enqueue(search, search->boot);
    return search;
}

const uint64_t *place_live(const Search *search, const Place *place) {
    return live_at(search->program, machine_situation(search->machine, place->state)->point);
}

Set edge_before(const Search *search, const Edge *edge, Set set) {
    return set_and(search->sets, edge_guard(edge), set_given(search->sets, set, edge->assigned));
}

static void follow(Search *search, const Edge *edge) {
    SetStore *sets = search->sets;
    Set passing = set_and(sets, edge->from->reached, edge_guard(edge));
    Set after = set_and(sets, set_forget(sets, passing, edge->forgotten), edge->assigned);
    Set grown = set_or(sets, edge->to->reached, after);
    if (grown != edge->to->reached)
        enqueue(search, edge->to);
    edge->to->reached = grown;
}

static bool is_spent(const Search *search) {
    return search->work >= search->budget.runs || (int)search->places->len >= search->budget.places ||
           set_store_is_full(search->sets);
}

void search_run(Search *search) {
    guint loads = search->loads->len;
    for (Place *place; (place = g_queue_pop_head(search->queue));) {
        place->queued = false;
        if (place->kind == PLACE_GOAL && !search->passes_goal)
            continue;
        if (!is_spent(search))
            places_link(search, place);
        place->unfinished = is_spent(search);
        for (const Edge *edge = place->first_out; edge && !place->unfinished; edge = edge->next_out)
            follow(search, edge);
        for (guint i = 0; loads != search->loads->len && i < search->saves->len; i++)
            enqueue(search, search->saves->pdata[i]);
        loads = search->loads->len;
    }
}

void search_past_goal(Search *search) {
    search->passes_goal = true;
    for (guint i = 0; i < search->places->len; i++)
        if (search_place(search, i)->kind == PLACE_GOAL)
            enqueue(search, search_place(search, i));
    search_run(search);
}

const Place *search_blind_spot(const Search *search) {
    for (guint i = 0; i < search->places->len; i++) {
        const Place *place = search_place(search, i);
        if (place->unfinished || place->kind == PLACE_LOST)
            return place;
    }
    return NULL;
}
