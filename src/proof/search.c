#include "proof/search.h"

Branches *search_branches(Search *search, BranchMode mode, uint64_t *work) {
    return branches_new(search->memory, &(Branches){.mode = mode,
                                                    .machine = search->machine,
                                                    .sets = search->sets,
                                                    .grounds = search->grounds,
                                                    .domains = &search->domains,
                                                    .goal = search->goal,
                                                    .work = work});
}

static GPtrArray *new_list(Pool *memory) {
    return pool_adopt(memory, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

static Set part_of(const Search *search, Set set, int part) {
    const unsigned *starts = search->program->block_starts;
    return search->part_count == 1 ? set : set_project(search->sets, set, starts[part], starts[part + 1]);
}

static Set latch_is_clear(const Search *search, int slot) {
    return slot_is(search->sets, search->program, slot, 0);
}

static void start(Search *search) {
    const Program *program = search->program;
    for (int slot = 0; slot <= save_slot(program); slot++) {
        bit_set(search->domains.values[slot].words, 0);
        if (slot == save_slot(program) || (search->is_loose && program->is_latch[slot]))
            bit_set(search->domains.values[slot].words, 1);
        if (search->is_loose && program->is_latch[slot])
            search->free_latches = set_and(search->sets, search->free_latches, latch_is_clear(search, slot));
    }
    search->boot = places_boot(search);
    Set first = set_forget(search->sets, places_all_zero(search, search->boot), search->free_latches);
    for (int part = 0; part < search->part_count; part++)
        search->boot->parts[part] = part_of(search, first, part);
    agenda_add(search->agenda, search->boot->index);
}

Search *search_new(Pool *memory, const Program *program, int goal, bool is_loose, const Budget *budget) {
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
        .is_loose = is_loose,
        .part_count = is_loose ? program->block_count : 1,
        .free_latches = SET_ALL,
        .goal = goal,
        .places = new_list(memory),
        .saves = new_list(memory),
        .loads = new_list(memory),
        .agenda = agenda_new(memory),
        .put_off = agenda_new(memory),
        .place_keys = interner_new(memory),
        .summaries = pool_adopt(memory, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref),
        .scene_places = pool_array(memory, int, scenes),
        .crowded_scene = NOTHING};
    search->branches = search_branches(search, BRANCHES_SEARCH, &search->work);
    start(search);
    return search;
}

const uint64_t *place_live(const Search *search, const Place *place) {
    return live_at(search->program, machine_point(search->machine, place->state));
}

Set edge_before(const Search *search, const Edge *edge, Set set) {
    return set_and(search->sets, edge_guard(edge), set_given(search->sets, set, edge->assigned));
}

bool search_can_pass(const Search *search, const Place *place, Set guard) {
    for (int part = 0; part < search->part_count; part++)
        if (!set_meets(search->sets, place->parts[part], part_of(search, guard, part)))
            return false;
    return true;
}

static void follow(Search *search, const Edge *edge, int part) {
    SetStore *sets = search->sets;
    Set passing = set_and(sets, edge->from->parts[part], part_of(search, edge_guard(edge), part));
    Set rest = set_forget(sets, passing, part_of(search, edge->forgotten, part));
    if (part == 0 && edge->to->scene != edge->from->scene)
        rest = set_forget(sets, rest, search->free_latches);
    Set grown = set_or(sets, edge->to->parts[part], set_and(sets, rest, part_of(search, edge->kept, part)));
    if (grown != edge->to->parts[part])
        agenda_add(search->agenda, edge->to->index);
    edge->to->parts[part] = grown;
}

static void follow_edges(Search *search, Place *place) {
    for (int part = 0; part < search->part_count; part++) {
        bool has_grown = place->sent[part] != place->parts[part];
        place->sent[part] = place->parts[part];
        for (Edge *edge = place->first_out; edge; edge = edge->next_out) {
            if (has_grown || !edge->is_followed)
                follow(search, edge, part);
            edge->is_followed |= part == search->part_count - 1;
        }
    }
}

static bool is_spent(const Search *search) {
    return search->work >= search->budget.runs || (int)search->places->len >= search->budget.places ||
           set_store_is_full(search->sets);
}

static void join_parts(Search *search) {
    for (guint i = 0; i < search->places->len; i++) {
        Place *place = search_place(search, i);
        place->reached = SET_ALL;
        for (int part = search->part_count; part-- > 0;)
            place->reached = set_and(search->sets, place->reached, place->parts[part]);
    }
    if (search->is_loose)
        landmarks_narrow(search);
}

void search_run(Search *search) {
    guint loads = search->loads->len;
    for (uint32_t index = 0;;) {
        bool was_put_off = !agenda_take_lowest(search->agenda, &index);
        if (was_put_off && !agenda_take_lowest(search->put_off, &index))
            break;
        Place *place = search_place(search, index);
        if (place->kind == PLACE_GOAL && !search->passes_goal)
            continue;
        if (!is_spent(search))
            places_link(search, place, was_put_off);
        place->unfinished = is_spent(search);
        if (!place->unfinished)
            follow_edges(search, place);
        for (guint i = 0; loads != search->loads->len && i < search->saves->len; i++)
            agenda_add(search->agenda, ((const Place *)search->saves->pdata[i])->index);
        loads = search->loads->len;
    }
    join_parts(search);
}

void search_past_goal(Search *search) {
    search->passes_goal = true;
    for (guint i = 0; i < search->places->len; i++)
        if (search_place(search, i)->kind == PLACE_GOAL)
            agenda_add(search->agenda, i);
    search_run(search);
}

const Place *search_blind_spot(const Search *search) {
    for (guint i = 0; i < search->places->len; i++) {
        const Place *place = search_place(search, i);
        if (place->unfinished || (place->kind == PLACE_LOST && place->reached != SET_EMPTY))
            return place;
    }
    return NULL;
}
