/* A summary is made by data flow over the script's branches. The start holds every valuation, each arc passes
 * on those that meet its condition, and a node holds all that come to it. What reaches an end is that
 * outcome's guard. If the script can loop, a second pass backwards finds the valuations that can reach no
 * end. */
#include "proof/search/summary.h"

#include "base/heap.h"

enum { LONG_SUMMARY = 200 }; /* nodes */

/* Nodes are taken in rounds, and within one in the order of their instructions. So where two ways meet, both
 * have arrived before the run goes on. */
typedef struct {
    Branches *branches;
    GArray *visited;
    Heap *queue;
    uint64_t turn; /* the round and the address of the node in hand */
} Spread;

static void visit(Spread *spread, uint32_t number, Bdd guard) {
    Branches *branches = spread->branches;
    Node *node = branches_at(branches, number);
    if (node->visit != branches->visit) {
        node->visit = branches->visit;
        node->guard = node->finishing = BDD_FALSE;
        node->queued = false;
        g_array_append_val(spread->visited, number);
    }
    guard = bdd_or(branches->bdds, node->guard, guard);
    if (guard != node->guard && !node->queued && !node_is_end(node)) {
        node->queued = true;
        uint32_t address = branches->machine->program->points[node->point].address;
        uint64_t round = (spread->turn >> 32) + (address <= (uint32_t)spread->turn);
        heap_add(spread->queue, round << 32 | address, node);
    }
    node->guard = guard;
}

bool summary_spread(Branches *branches, uint32_t start, uint64_t work_limit, GArray *visited) {
    g_autoptr(Heap) queue = heap_new();
    Spread spread = {branches, visited, queue, 0};
    branches->visit++;
    visit(&spread, start, BDD_TRUE);
    unsigned count = 0;
    for (Node *node; *branches->work < work_limit && (node = heap_take(queue, &spread.turn));) {
        node->queued = false;
        branches_expand(branches, node);
        *branches->work += ++count % VISITS_A_RUN == 0;
        for (int i = 0; i < node->arc_count; i++) {
            Bdd guard = bdd_and(branches->bdds, node->guard, node->arcs[i].condition);
            if (guard != BDD_FALSE)
                visit(&spread, node->arcs[i].to, guard);
        }
    }
    return *branches->work < work_limit;
}

static Bdd finishing_from(Branches *branches, const Node *node) {
    if (node_is_end(node))
        return node->kind == NODE_SAVED ? BDD_FALSE : BDD_TRUE;
    Bdd finishing = node->kind == NODE_UNCERTAIN ? BDD_TRUE : BDD_FALSE;
    for (int i = 0; i < node->arc_count; i++) {
        const Node *next = branches_at(branches, node->arcs[i].to);
        if (next->visit != branches->visit)
            continue;
        Bdd through = bdd_and(branches->bdds, node->arcs[i].condition, next->finishing);
        finishing = (node->kind == NODE_UNCERTAIN ? bdd_and : bdd_or)(branches->bdds, finishing, through);
    }
    return finishing;
}

static void add_outcome(Branches *branches, Summary *summary, GHashTable *listed, uint32_t end, Bdd guard) {
    int index = GPOINTER_TO_INT(g_hash_table_lookup(listed, GUINT_TO_POINTER(end))) - 1;
    if (index < 0) {
        index = summary->outcome_count;
        pool_append(branches->memory, summary->outcomes, summary->outcome_count)->end = end;
        g_hash_table_insert(listed, GUINT_TO_POINTER(end), GINT_TO_POINTER(index + 1));
    }
    summary->outcomes[index].guard = bdd_or(branches->bdds, summary->outcomes[index].guard, guard);
}

/* The valuations in which all that a summary reads has a value that has been tried. */
static Bdd tried_valuations(Branches *branches, const Summary *summary) {
    Bdd tried = BDD_TRUE;
    for (int i = 0; i < summary->read_count; i++) {
        int slot = summary->reads[i];
        Bdd values = BDD_FALSE;
        for (int value = 0; value <= UINT8_MAX; value++)
            if (bit_is_set(branches->domains->values[slot].words, value))
                values = bdd_or(branches->bdds, values,
                                slot_is(branches->bdds, branches->machine->program, slot, (unsigned)value));
        tried = bdd_and(branches->bdds, tried, values);
    }
    return tried;
}

/* A script that can never end is a softlock too. After an uncertain branch, nobody can tell whether it is
 * one. */
static void add_endless_runs(Branches *branches, Summary *summary, GHashTable *listed,
                             const GArray *visited) {
    bool is_uncertain = false;
    for (bool grew = true; grew;) {
        grew = false;
        for (guint i = visited->len; i-- > 0;) {
            Node *node = branches_at(branches, g_array_index(visited, uint32_t, i));
            Bdd finishing = node->finishing == BDD_TRUE ? BDD_TRUE : finishing_from(branches, node);
            grew |= finishing != node->finishing;
            is_uncertain |= node->kind == NODE_UNCERTAIN;
            node->finishing = finishing;
        }
    }
    Bdd stuck = BDD_FALSE;
    Bdd tried = tried_valuations(branches, summary);
    const Node *last = NULL;
    for (guint i = 0; i < visited->len; i++) {
        const Node *node = branches_at(branches, g_array_index(visited, uint32_t, i));
        Bdd here = node_is_end(node) ? BDD_FALSE
                                     : bdd_and(branches->bdds, tried,
                                               bdd_and_not(branches->bdds, node->guard, node->finishing));
        stuck = bdd_or(branches->bdds, stuck, here);
        last = here != BDD_FALSE ? node : last;
    }
    if (last) {
        machine_restore(branches->machine, last->state, NO_WRITES);
        add_outcome(branches, summary, listed,
                    branches_node(branches, is_uncertain ? NODE_UNKNOWN : NODE_STUCK), stuck);
    }
}

static void add_once(Pool *memory, int **list, int *count, int number) {
    for (int i = 0; i < *count; i++)
        if ((*list)[i] == number)
            return;
    *pool_append(memory, *list, *count) = number;
}

static void note_point(Branches *branches, Summary *summary, const Point *point) {
    for (int i = 0; i < SLOTS_A_POINT; i++)
        if (is_variable(branches->machine->program, point->reads[i]))
            add_once(branches->memory, &summary->reads, &summary->read_count, point->reads[i]);
    if (point->opcode == POINT_ARRIVE)
        add_once(branches->memory, &summary->scenes, &summary->scene_count, point->scene);
}

bool summary_is_fresh(const Branches *branches, const Summary *summary) {
    for (int i = 0; i < summary->read_count; i++)
        if (branches->domains->grown_at[summary->reads[i]] > summary->made_at)
            return false;
    return summary->made_at > 0;
}

void summary_refresh(Branches *branches, Summary *summary, uint64_t work_limit) {
    if (summary_is_fresh(branches, summary))
        return;
    summary->made_at = branches->domains->clock;
    g_autoptr(GArray) visited = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    if (!summary_spread(branches, summary->start, work_limit, visited))
        return;

    summary->is_long = visited->len > LONG_SUMMARY;
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < summary->outcome_count; i++)
        g_hash_table_insert(listed, GUINT_TO_POINTER(summary->outcomes[i].end), GINT_TO_POINTER(i + 1));
    bool can_loop = false;
    for (guint i = 0; i < visited->len; i++) {
        uint32_t number = g_array_index(visited, uint32_t, i);
        const Node *node = branches_at(branches, number);
        can_loop |= node->may_loop;
        if (node_is_end(node)) {
            add_outcome(branches, summary, listed, number, node->guard);
        } else if (node->kind != NODE_START) {
            const Point *point = branches_point(branches, node);
            can_loop |= point->opcode == POINT_ARRIVE;
            note_point(branches, summary, point);
        }
    }
    if (can_loop)
        add_endless_runs(branches, summary, listed, visited);
}
