/* What no player can reach. The search skips texts and never stops inside a battle, so the scripts that may
 * still show something new are run again, instruction by instruction. Where that is not exact it errs towards
 * calling a thing reachable. */
#include "proof/prover.h"

/* In runs: for the first of the ever longer tries at a whole script, and for the one depth first before them.
 */
enum { FIRST_WORK = 500, DEPTH_FIRST_WORK = 60000 };

typedef struct {
    Search *search;
    const Program *program;
    Branches *branches;
    uint64_t work;
    GHashTable *seen;  /* the addresses of texts */
    GHashTable *ahead; /* for a point that starts a script: a GArray of the points of note that may follow */
    Interner *traced;  /* a start and a set */
    bool *scenes;      /* reached */
    unsigned *answering; /* for each scene, the bodies whose script is run */
} Coverage;

static bool is_unseen(const Coverage *coverage, int index) {
    const Point *point = &coverage->program->points[index];
    if (point->opcode == WORLD_OP_TEXT)
        return !g_hash_table_contains(coverage->seen, GUINT_TO_POINTER(point->address));
    if (point->opcode == WORLD_OP_INVOKE)
        return !(coverage->answering[point->scene] >> point->body & 1);
    return point->opcode == POINT_ARRIVE && !coverage->scenes[point->scene];
}

static void note(Coverage *coverage, int index) {
    const Point *point = &coverage->program->points[index];
    if (point->opcode == WORLD_OP_TEXT)
        g_hash_table_add(coverage->seen, GUINT_TO_POINTER(point->address));
    if (point->opcode == WORLD_OP_INVOKE)
        coverage->answering[point->scene] |= 1U << point->body;
    coverage->scenes[point->scene] = true;
}

static GArray *unseen_ahead(const Coverage *coverage, int start) {
    GArray *news = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(open, start);
    for (guint i = 0; i < open->len; i++) {
        int index = g_array_index(open, int, i);
        const Point *point = index == NOTHING ? NULL : &coverage->program->points[index];
        if (!point || (point->opcode >= POINT_ARRIVE && index != start) ||
            !g_hash_table_add(met, GINT_TO_POINTER(index)))
            continue;
        if (is_unseen(coverage, index))
            g_array_append_val(news, index);
        g_array_append_val(open, point->next);
        g_array_append_val(open, point->jump);
        g_array_append_vals(open, point->others, (guint)point->other_count);
    }
    return news;
}

static bool has_unseen(Coverage *coverage, int start) {
    GArray *news = g_hash_table_lookup(coverage->ahead, GINT_TO_POINTER(start));
    if (!news) {
        news = unseen_ahead(coverage, start);
        g_hash_table_insert(coverage->ahead, GINT_TO_POINTER(start), news);
    }
    while (news->len && !is_unseen(coverage, g_array_index(news, int, news->len - 1)))
        g_array_set_size(news, news->len - 1);
    return news->len > 0;
}

static void note_trail(Coverage *coverage, const Node *node, const Arc *arc, Bdd reached) {
    BddManager *bdds = coverage->search->bdds;
    const int *trail = interned(coverage->branches->trails, arc->trail);
    size_t length = interned_size(coverage->branches->trails, arc->trail) / sizeof(int);
    size_t first = 0;
    while (first < length && !is_unseen(coverage, trail[first]))
        first++;
    if (first < length && bdd_intersects(bdds, reached, bdd_and(bdds, node->guard, arc->condition)))
        for (size_t i = first; i < length; i++)
            note(coverage, trail[i]);
}

static bool may_show_unseen(Coverage *coverage, const Summary *summary) {
    for (int i = 0; i < summary->scene_count; i++)
        if (has_unseen(coverage, arrive_point(summary->scenes[i])))
            return true;
    return has_unseen(coverage, branches_at(coverage->search->branches, summary->start)->point);
}

/* Whether two of the values that a node has written meet at its point for the first time. */
static bool is_novel(const Coverage *coverage, Interner *met, const Node *node) {
    size_t count = 0;
    const Write *writes = machine_writes(coverage->search->machine, node->writes, &count);
    uint32_t before = interner_count(met);
    for (size_t i = 0; i < count; i++)
        for (size_t other = 0; other < i; other++) {
            const int key[] = {node->point, writes[i].slot << 8 | writes[i].value,
                               writes[other].slot << 8 | writes[other].value};
            intern(met, key, sizeof key);
        }
    return count < 2 || interner_count(met) > before;
}

/* Goes depth first by one way to each node, and only through novel nodes. That meets nearly every text of
 * a battle, in a small part of its states. High values come first, as a hero with more hearts gets further.
 */
static void trace_depth_first(Coverage *coverage, const Summary *summary, uint32_t start, Bdd reached) {
    Branches *branches = coverage->branches;
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(Pool) memory = pool_new();
    Interner *met = interner_new(memory);
    branches_at(branches, start)->guard = BDD_TRUE;
    g_ptr_array_add(open, branches_at(branches, start));
    branches->visit++;
    for (uint64_t limit = coverage->work + DEPTH_FIRST_WORK;
         open->len && coverage->work < limit && may_show_unseen(coverage, summary); coverage->work++) {
        Node *node = g_ptr_array_steal_index(open, open->len - 1);
        branches_expand(branches, node);
        for (int i = 0; i < node->arc_count; i++) {
            const Arc *arc = &node->arcs[i];
            Node *next = branches_at(branches, arc->to);
            Bdd guard = bdd_and(branches->bdds, node->guard, arc->condition);
            if (guard != node->guard && !bdd_intersects(branches->bdds, reached, guard))
                continue;
            note_trail(coverage, node, arc, reached);
            if (next->visit != branches->visit && is_novel(coverage, met, next)) {
                next->guard = guard;
                g_ptr_array_add(open, next);
            }
            next->visit = branches->visit;
        }
    }
}

/* A run is followed only for as long as it may show something new. */
static void trace(Coverage *coverage, const Summary *summary, Bdd reached) {
    Search *search = coverage->search;
    const Node *start = branches_at(search->branches, summary->start);
    uint32_t key[] = {summary->start, reached};
    uint32_t traced = interner_count(coverage->traced);
    if (!may_show_unseen(coverage, summary) || intern(coverage->traced, key, sizeof key) < traced)
        return;
    machine_restore(search->machine, start->state, start->writes);
    uint32_t first = branches_node(coverage->branches, NODE_START);
    trace_depth_first(coverage, summary, first, reached);
    bool is_whole = false;
    for (uint64_t work = FIRST_WORK;
         !is_whole && may_show_unseen(coverage, summary) && coverage->work < search->budget.runs; work *= 2) {
        g_autoptr(GArray) visited = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        is_whole = summary_spread(coverage->branches, first, coverage->work + work, visited);
        for (guint i = 0; i < visited->len; i++) {
            const Node *node = branches_at(coverage->branches, g_array_index(visited, uint32_t, i));
            for (int arc = 0; arc < node->arc_count; arc++)
                note_trail(coverage, node, &node->arcs[arc], reached);
        }
    }
}

static void note_unseen_text(const Coverage *coverage, const Prover *prover,
                             const CompiledInstruction *instruction) {
    const GbsPlace *place = &instruction->place;
    Proof *proof = prover->proof;
    int count = proof->unreachable_dialogue_count;
    if (coverage->program->rom[instruction->address] != WORLD_OP_TEXT ||
        !coverage->scenes[place->scene->index] ||
        g_hash_table_contains(coverage->seen, GSIZE_TO_POINTER(instruction->address)) ||
        (count && proof->unreachable_dialogue[count - 1].event == place->event))
        return;
    *pool_append(proof->memory, proof->unreachable_dialogue, proof->unreachable_dialogue_count) = *place;
}

static bool has_events(const Program *program, const WorldActor *actor) {
    return actor->script.bank && program->rom[world_address(actor->script)] != WORLD_OP_STOP;
}

/* A scene's own script, then its actors, then its triggers. */
static int rank_in_project(const GbsPlace *place) {
    enum { OWNERS = 1 << 12 };
    return 2 * OWNERS * place->scene->index + (place->actor     ? 1 + place->actor->index
                                               : place->trigger ? OWNERS + place->trigger->index
                                                                : 0);
}

static gint by_owner(gconstpointer left, gconstpointer right, gpointer unused) {
    (void)unused;
    return rank_in_project(left) - rank_in_project(right);
}

static void list_unreachable(const Coverage *coverage, const Prover *prover) {
    Proof *proof = prover->proof;
    const Program *program = coverage->program;
    for (int index = 0; index < program->scene_count; index++) {
        const CompiledScene *scene = &prover->game->scenes[index];
        const WorldActor *actors = world_actors_of(program->rom, world_scene_of(program->rom, index));
        if (!coverage->scenes[index])
            *pool_append(proof->memory, proof->unreachable_scenes, proof->unreachable_scene_count) =
                scene->scene;
        for (int i = 0; i < scene->actor_count && coverage->scenes[index]; i++)
            if (has_events(program, &actors[i]) && !(coverage->answering[index] >> (i + 1) & 1))
                *pool_append(proof->memory, proof->unreachable_actors, proof->unreachable_actor_count) =
                    scene->actors[i];
    }
    for (int i = 0; i < prover->game->instruction_count; i++)
        note_unseen_text(coverage, prover, &prover->game->instructions[i]);
    g_qsort_with_data(proof->unreachable_dialogue, proof->unreachable_dialogue_count, sizeof(GbsPlace),
                      by_owner, NULL);
}

void coverage_find(const Prover *prover) {
    Search *search = prover->search;
    const Program *program = search->program;
    g_autoptr(GHashTable) ahead = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Coverage coverage = {search,
                         program,
                         search_branches(search, BRANCHES_TRACE, &coverage.work),
                         0,
                         program->texts_shown,
                         ahead,
                         interner_new(search->memory),
                         pool_array(search->memory, bool, (size_t)program->scene_count),
                         pool_array(search->memory, unsigned, (size_t)program->scene_count)};
    search_past_goal(search);
    if (search_find_unexplored(search))
        return;
    for (guint i = 0; i < search->places->len; i++) {
        const Place *place = search_place(search, i);
        if (place->reached == BDD_FALSE)
            continue;
        coverage.scenes[place->scene] |= place->kind != PLACE_LOAD;
        for (int move = 0; move < place->move_count; move++)
            if (place->moves[move].action == ACTION_TALK)
                coverage.answering[place->scene] |= 1U << place->moves[move].subject;
    }
    for (guint i = 0; i < search->places->len && coverage.work < search->budget.runs; i++) {
        pulse_give(search->budget.pulse);
        const Place *place = search_place(search, i);
        for (int move = 0; move < place->move_count && place->reached != BDD_FALSE; move++)
            trace(&coverage, place->moves[move].summary, place->reached);
    }
    prover->proof->complete = coverage.work < search->budget.runs && !bdd_is_exhausted(search->bdds);
    if (prover->proof->complete)
        list_unreachable(&coverage, prover);
}
