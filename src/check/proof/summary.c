#include "check/proof/summary.h"

static void visit(Branches *branches, uint32_t number, Set guard, GArray *visited, GArray *queue) {
    Node *node = branches_at(branches, number);
    if (node->visit != branches->visit) {
        node->visit = branches->visit;
        node->guard = node->finishing = SET_EMPTY;
        node->queued = false;
        g_array_append_val(visited, number);
    }
    guard = set_or(branches->sets, node->guard, guard);
    if (guard != node->guard && !node->queued) {
        node->queued = true;
        g_array_append_val(queue, number);
    }
    node->guard = guard;
}

void summary_spread(Branches *branches, uint32_t start, Set valuations, uint64_t work_limit,
                    GArray *visited) {
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    branches->visit++;
    visit(branches, start, valuations, visited, queue);
    for (guint head = 0; head < queue->len && *branches->work < work_limit; head++) {
        Node *node = branches_at(branches, g_array_index(queue, uint32_t, head));
        node->queued = false;
        branches_expand(branches, node);
        *branches->work += head % 8 == 0; /* a visit is cheap beside a run */
        for (const Arc *arc = node->arcs; arc && arc < node->arcs + node->arc_count; arc++) {
            Set guard = set_and(branches->sets, node->guard, arc->condition);
            if (guard != SET_EMPTY)
                visit(branches, arc->to, guard, visited, queue);
        }
    }
}

static Set finishing_from(Branches *branches, const Node *node) {
    if (node_is_end(node))
        return node->kind == NODE_SAVED ? SET_EMPTY : SET_ALL;
    Set finishing = node->kind == NODE_GUESS ? SET_ALL : SET_EMPTY;
    for (int i = 0; i < node->arc_count; i++) {
        const Node *next = branches_at(branches, node->arcs[i].to);
        if (next->visit != branches->visit)
            continue;
        Set through = set_and(branches->sets, node->arcs[i].condition, next->finishing);
        finishing = (node->kind == NODE_GUESS ? set_and : set_or)(branches->sets, finishing, through);
    }
    return finishing;
}

static void add_outcome(Branches *branches, Summary *summary, GHashTable *listed, uint32_t end, Set guard) {
    int index = GPOINTER_TO_INT(g_hash_table_lookup(listed, GUINT_TO_POINTER(end))) - 1;
    if (index < 0) {
        index = summary->outcome_count;
        pool_append(branches->memory, summary->outcomes, summary->outcome_count)->end = end;
        g_hash_table_insert(listed, GUINT_TO_POINTER(end), GINT_TO_POINTER(index + 1));
    }
    summary->outcomes[index].guard = set_or(branches->sets, summary->outcomes[index].guard, guard);
}

/* The valuations in which all that a summary reads has a value that has been tried. */
static Set tried_valuations(Branches *branches, const Summary *summary) {
    Set tried = SET_ALL;
    for (int i = 0; i < summary->read_count; i++) {
        int slot = summary->reads[i];
        Set values = SET_EMPTY;
        for (int value = 0; value <= UINT8_MAX; value++)
            if (bit_is_set(branches->domains->values[slot].words, value))
                values = set_or(branches->sets, values,
                                slot_is(branches->sets, branches->machine->program, slot, (unsigned)value));
        tried = set_and(branches->sets, tried, values);
    }
    return tried;
}

/* A script that can never end is a softlock too. After a guess, nobody can tell whether it is one. */
static void add_endless_runs(Branches *branches, Summary *summary, GHashTable *listed,
                             const GArray *visited) {
    bool guesses = false;
    for (bool grew = true; grew;) {
        grew = false;
        for (guint i = visited->len; i-- > 0;) {
            Node *node = branches_at(branches, g_array_index(visited, uint32_t, i));
            Set finishing = node->finishing == SET_ALL ? SET_ALL : finishing_from(branches, node);
            grew |= finishing != node->finishing;
            guesses |= node->kind == NODE_GUESS;
            node->finishing = finishing;
        }
    }
    Set stuck = SET_EMPTY;
    Set tried = tried_valuations(branches, summary);
    const Node *last = NULL;
    for (guint i = 0; i < visited->len; i++) {
        const Node *node = branches_at(branches, g_array_index(visited, uint32_t, i));
        Set here = node_is_end(node) ? SET_EMPTY
                                     : set_and(branches->sets, tried,
                                               set_minus(branches->sets, node->guard, node->finishing));
        stuck = set_or(branches->sets, stuck, here);
        last = here != SET_EMPTY ? node : last;
    }
    if (last) {
        machine_restore(branches->machine, last->state, NO_WRITES);
        add_outcome(branches, summary, listed, branches_node(branches, guesses ? NODE_LOST : NODE_STUCK),
                    stuck);
    }
}

static void note_reads(Branches *branches, Summary *summary, const Node *node) {
    const Point *point = branches_point(branches, node);
    for (int i = 0; i < SLOTS_A_POINT; i++) {
        bool is_new = is_variable(branches->machine->program, point->reads[i]);
        for (int known = 0; is_new && known < summary->read_count; known++)
            is_new = summary->reads[known] != point->reads[i];
        if (is_new)
            *pool_append(branches->memory, summary->reads, summary->read_count) = point->reads[i];
    }
}

static bool is_fresh(const Branches *branches, const Summary *summary) {
    for (int i = 0; i < summary->read_count; i++)
        if (branches->domains->grown_at[summary->reads[i]] > summary->made_at)
            return false;
    return summary->made_at > 0;
}

void summary_refresh(Branches *branches, Summary *summary, uint64_t work_limit) {
    if (is_fresh(branches, summary))
        return;
    summary->made_at = branches->domains->clock;
    g_autoptr(GArray) visited = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    summary_spread(branches, summary->start, SET_ALL, work_limit, visited);
    if (*branches->work >= work_limit)
        return;

    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < summary->outcome_count; i++)
        g_hash_table_insert(listed, GUINT_TO_POINTER(summary->outcomes[i].end), GINT_TO_POINTER(i + 1));
    bool can_loop = false;
    for (guint i = 0; i < visited->len; i++) {
        uint32_t number = g_array_index(visited, uint32_t, i);
        const Node *node = branches_at(branches, number);
        if (node_is_end(node)) {
            add_outcome(branches, summary, listed, number, node->guard);
        } else if (node->kind != NODE_START) {
            const Point *point = branches_point(branches, node);
            can_loop |= point->loops || point->opcode == POINT_ARRIVE;
            note_reads(branches, summary, node);
        }
    }
    if (can_loop)
        add_endless_runs(branches, summary, listed, visited);
}
