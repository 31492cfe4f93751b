#include "proof/search/cases.h"

#include <string.h>

Branches *search_branches(Search *search, BranchMode mode, uint64_t *work) {
    return branches_new(search->memory, &(Branches){.mode = mode,
                                                    .machine = search->machine,
                                                    .bdds = search->bdds,

                                                    .domains = &search->domains,
                                                    .goal = search->goal,
                                                    .work = work});
}

static GPtrArray *new_list(Pool *memory) {
    return pool_adopt(memory, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

static Bdd part_of(const Search *search, Bdd set, int part) {
    const unsigned *starts = search->program->block_starts;
    return search->part_count == 1 ? set : bdd_project(search->bdds, set, starts[part], starts[part + 1]);
}

static Bdd latch_is_clear(const Search *search, int slot) {
    return slot_is(search->bdds, search->program, slot, 0);
}

static void start(Search *search) {
    const Program *program = search->program;
    for (int slot = 0; slot <= save_slot(program); slot++) {
        bit_set(search->domains.values[slot].words, 0);
        if (slot == save_slot(program) || (search->is_approximate && program->is_latch[slot]))
            bit_set(search->domains.values[slot].words, 1);
        if (search->is_approximate && program->is_latch[slot])
            search->clear_latches =
                bdd_and(search->bdds, search->clear_latches, latch_is_clear(search, slot));
    }
    search->boot = places_boot(search);
    Bdd first = bdd_exists(search->bdds, places_all_zero(search, search->boot), search->clear_latches);
    for (int part = 0; part < search->part_count; part++)
        search->boot->parts[part] = part_of(search, first, part);
    worklist_add(search->worklist, search->boot->index);
}

Search *search_new(Pool *memory, const Program *program, int goal, bool is_approximate,
                   const Budget *budget) {
    size_t slots = (size_t)save_slot(program) + 1;
    size_t scenes = (size_t)program->scene_count;
    Search *search = pool_one(memory, Search);
    *search = (Search){
        .memory = memory,
        .program = program,
        .machine = machine_new(memory, program),
        .bdds = pool_adopt(memory, bdd_manager_new(budget->bdd_nodes, budget->bdd_steps),
                           (GDestroyNotify)bdd_manager_free),
        .domains = {pool_array(memory, Values, slots), pool_array(memory, uint32_t, slots), 1},
        .budget = *budget,
        .is_approximate = is_approximate,
        .part_count = is_approximate ? program->block_count : 1,
        .clear_latches = BDD_TRUE,
        .goal = goal,
        .places = new_list(memory),
        .saves = new_list(memory),
        .loads = new_list(memory),
        .worklist = worklist_new(memory),
        .put_off = worklist_new(memory),
        .place_keys = interner_new(memory),
        .summaries = pool_adopt(memory, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref),
        .scene_places = pool_array(memory, int, scenes),
        .crowded_scene = NOTHING};
    bdd_set_pulse(search->bdds, budget->pulse);
    search->branches = search_branches(search, BRANCHES_SEARCH, &search->work);
    start(search);
    return search;
}

const uint64_t *place_live(const Search *search, const Place *place) {
    return live_at(search->program, machine_point(search->machine, place->state));
}

void place_held_slots(const Search *search, const Place *place, uint64_t *slots) {
    memcpy(slots, place_live(search, place), (size_t)search->program->slot_words * sizeof *slots);
    size_t count = 0;
    const Write *writes = machine_writes(search->machine, place->writes, &count);
    for (const Write *write = writes; write < writes + count; write++)
        bit_clear(slots, write->slot);
}

Bdd edge_before(const Search *search, const Edge *edge, Bdd set) {
    return bdd_and(search->bdds, edge_guard(edge), bdd_cofactor(search->bdds, set, edge->assigned));
}

bool search_can_pass(const Search *search, const Place *place, Bdd guard) {
    for (int part = 0; part < search->part_count; part++)
        if (!bdd_intersects(search->bdds, place->parts[part], part_of(search, guard, part)))
            return false;
    return true;
}

static void follow(Search *search, const Edge *edge, int part) {
    BddManager *bdds = search->bdds;
    Bdd passing = bdd_and(bdds, edge->from->parts[part], part_of(search, edge_guard(edge), part));
    Bdd rest = bdd_exists(bdds, passing, part_of(search, edge->forgotten, part));
    if (part == 0 && edge->to->scene != edge->from->scene)
        rest = bdd_exists(bdds, rest, search->clear_latches);
    Bdd grown = bdd_or(bdds, edge->to->parts[part], bdd_and(bdds, rest, part_of(search, edge->kept, part)));
    if (grown != edge->to->parts[part])
        worklist_add(search->worklist, edge->to->index);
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
           bdd_is_exhausted(search->bdds);
}

static void join_parts(Search *search) {
    for (guint i = 0; i < search->places->len; i++) {
        Place *place = search_place(search, i);
        place->reached = BDD_TRUE;
        for (int part = search->part_count; part-- > 0;)
            place->reached = bdd_and(search->bdds, place->reached, place->parts[part]);
    }
    if (search->is_approximate)
        landmarks_narrow(search);
    search->cases = cases_find(search);
}

void search_run(Search *search) {
    guint loads = search->loads->len;
    for (uint32_t index = 0;;) {
        bool was_put_off = !worklist_take_lowest(search->worklist, &index);
        if (was_put_off && !worklist_take_lowest(search->put_off, &index))
            break;
        Place *place = search_place(search, index);
        pulse_give(search->budget.pulse);
        if (place->kind == PLACE_GOAL && !search->passes_goal)
            continue;
        if (!is_spent(search))
            places_link(search, place, was_put_off);
        place->unfinished = is_spent(search);
        if (!place->unfinished)
            follow_edges(search, place);
        for (guint i = 0; loads != search->loads->len && i < search->saves->len; i++)
            worklist_add(search->worklist, ((const Place *)search->saves->pdata[i])->index);
        loads = search->loads->len;
    }
    join_parts(search);
}

void search_past_goal(Search *search) {
    search->passes_goal = true;
    for (guint i = 0; i < search->places->len; i++)
        if (search_place(search, i)->kind == PLACE_GOAL)
            worklist_add(search->worklist, i);
    search_run(search);
}

const Place *search_find_unexplored(const Search *search) {
    for (guint i = 0; i < search->places->len; i++) {
        const Place *place = search_place(search, i);
        if (place->unfinished || (place->kind == PLACE_UNKNOWN && place->reached != BDD_FALSE))
            return place;
    }
    return NULL;
}
