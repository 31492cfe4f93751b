/* A player's state is a node (states.h) and a set of errands done. An errand is to read a clue, take a key or
 * open a link, and it includes the shortest walk there.
 *
 * Most errands are safe: the player can walk back afterwards and has lost nothing, so the search does the
 * nearest such one and never reconsiders. It branches, depth first, only where a one-way link must be passed,
 * a dungeon's state lost or a scarce key spent. The errands of the first win are then left out one by one, as
 * long as it stays a win.
 *
 * Traps are looked for by letting careless players make random moves, and searching again after each move
 * that cannot be undone. */
#include "blueprint/route.h"

#include "base/error.h"
#include "blueprint/states.h"

/* Budgets, in floods of the map. */
enum { FLOODS_TO_WIN = 30000, FLOODS_FOR_TRAPS = 6000 };
enum { CARELESS_PLAYERS = 32, RISKY_MOVE_WEIGHT = 4 };

/* Errands are numbered: clues by key, then keys, then links. */
typedef struct {
    int node;
    bool done[];
} State;

typedef struct {
    Pool *memory;
    const Blueprint *blueprint;
    int errand_count;
    size_t state_size;
    bool has_one_way;
    bool has_no_return; /* maybe, by those or by leaving a dungeon */
    int floods_left;
    GHashTable *tried;
    /* Of the last flood: */
    int *distances, *came_from, *queue;
    int *came_by;                        /* a link, or NONE for a switch */
    int *returns;                        /* distances back to the player's node */
    int held[BLUEPRINT_MOST_KEYS];       /* by kind */
    int shut_gates[BLUEPRINT_MOST_KEYS]; /* by kind */
} Search;

static int key_errand(const Search *search, int key) {
    return search->blueprint->key_count + key;
}

static int link_errand(const Search *search, int link) {
    return 2 * search->blueprint->key_count + link;
}

static RouteStep step_of(const Search *search, int errand) {
    int keys = search->blueprint->key_count;
    return errand < keys       ? (RouteStep){STEP_CLUE, errand, NONE, false}
           : errand < 2 * keys ? (RouteStep){STEP_KEY, errand - keys, NONE, false}
                               : (RouteStep){STEP_LINK, errand - 2 * keys, NONE, false};
}

static bool spends_key(const Blueprint *blueprint, const Link *link) {
    return link->needs != NONE && blueprint->keys[link->needs].used_up;
}

static void count_keys(Search *search, const State *state) {
    const Blueprint *blueprint = search->blueprint;
    memset(search->held, 0, sizeof search->held);
    memset(search->shut_gates, 0, sizeof search->shut_gates);
    for (int key = 0; key < blueprint->key_count; key++)
        search->held[blueprint->keys[key].first] += state->done[key_errand(search, key)];
    for (int i = 0; i < blueprint->link_count; i++)
        if (spends_key(blueprint, &blueprint->links[i])) {
            bool opened = state->done[link_errand(search, i)];
            search->held[blueprint->links[i].needs] -= opened;
            search->shut_gates[blueprint->links[i].needs] += !opened;
        }
}

static bool can_open(const Search *search, const Link *link, int end) {
    return !(link->one_way && end) && link_latch_end(search->blueprint, link) != !end &&
           (link->needs == NONE || search->held[link->needs] > 0);
}

/* A walk opens what it meets, but spends no key. */
static bool can_pass(const Search *search, const State *state, int index, int end) {
    const Link *link = &search->blueprint->links[index];
    if (state->done[link_errand(search, index)])
        return !(link->one_way && end);
    return can_open(search, link, end) && !spends_key(search->blueprint, link);
}

static void spread(Search *search, const State *state, bool backwards, int *distances) {
    const Blueprint *blueprint = search->blueprint;
    for (int node = 0; node < NODES_IN_A_ROOM * blueprint->room_count; node++)
        distances[node] = NONE;
    distances[search->queue[0] = state->node] = 0;
    for (int head = 0, count = 1; head < count; head++) {
        int node = search->queue[head], room = node_room(node), first = count;
        for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
            int index = blueprint->rooms[room].links[i];
            const Link *link = &blueprint->links[index];
            int end = link_end(link, room), other = link->rooms[!end];
            for (int on = 0; on <= room_is_in_dungeon(blueprint, other); on++) {
                int next = node_of(other, (DungeonState)on);
                if (distances[next] != NONE ||
                    (backwards ? node_beyond(blueprint, next, link) != node
                               : node_beyond(blueprint, node, link) != next) ||
                    !can_pass(search, state, index, backwards ? !end : end))
                    continue;
                distances[search->queue[count++] = next] = distances[node] + 1;
                search->came_by[next] = index;
            }
        }
        if (room_is_in_dungeon(blueprint, room) && distances[node_switched(node)] == NONE &&
            room_has_switch(blueprint, room)) {
            distances[search->queue[count++] = node_switched(node)] = distances[node] + 1;
            search->came_by[node_switched(node)] = NONE;
        }
        for (; first < count; first++)
            search->came_from[search->queue[first]] = node;
    }
}

static void flood(Search *search, const State *state) {
    search->floods_left--;
    count_keys(search, state);
    if (search->has_no_return)
        spread(search, state, true, search->returns);
    spread(search, state, false, search->distances);
}

/* Of two nodes, which may be NONE, the nearer that can be reached; or NONE. */
static int nearer(const Search *search, int one, int other) {
    int first = one == NONE ? NONE : search->distances[one],
        second = other == NONE ? NONE : search->distances[other];
    return second != NONE && (first == NONE || second < first) ? other : first != NONE ? one : NONE;
}

static int nearest_in(const Search *search, int room) {
    return room == NONE ? NONE : nearer(search, node_of(room, STATE_OFF), node_of(room, STATE_ON));
}

/* The node at which an errand can be done now, or NONE. A link that a walk would open is an errand only in a
 * game with one-way links, where the player may have to open it for later. */
static int errand_node(const Search *search, const State *state, int errand) {
    const Blueprint *blueprint = search->blueprint;
    RouteStep step = step_of(search, errand);
    if (state->done[errand])
        return NONE;
    if (step.kind != STEP_LINK) {
        int clue_room = key_clue_room(blueprint, step.subject);
        int room = step.kind == STEP_CLUE ? clue_room : blueprint->keys[step.subject].room;
        bool is_ready = step.kind == STEP_CLUE || clue_room == NONE || state->done[step.subject];
        return is_ready ? nearest_in(search, room) : NONE;
    }
    const Link *link = &blueprint->links[step.subject];
    if (!spends_key(blueprint, link) && !(search->has_one_way && link_latch_end(blueprint, link) != NONE))
        return NONE;
    int nearest = NONE;
    for (int end = 0; end < 2; end++)
        if (can_open(search, link, end))
            nearest = nearer(search, nearest, nearest_in(search, link->rooms[end]));
    return nearest;
}

/* The last link on the walk to a node that is one-way, or that leaves a dungeon while its state is on; or
 * NONE. */
static int no_return_before(const Search *search, const State *state, int node) {
    for (; node != state->node; node = search->came_from[node]) {
        const Link *link =
            search->came_by[node] == NONE ? NULL : &search->blueprint->links[search->came_by[node]];
        if (link && (link->one_way || node_state(node) != node_state(search->came_from[node])))
            return search->came_by[node];
    }
    return NONE;
}

/* A beaten boss sends the player to the dungeon's entrance. */
static int node_after(const Search *search, int errand, int node) {
    const Blueprint *blueprint = search->blueprint;
    RouteStep step = step_of(search, errand);
    return step.kind == STEP_KEY && room_has_boss(blueprint, node_room(node))
               ? node_of(key_home(blueprint, step.subject), STATE_OFF)
               : node;
}

/* The link that makes an errand impossible to undo, or NONE if it is safe. */
static int risk_of(const Search *search, const State *state, int errand, int node) {
    RouteStep step = step_of(search, errand);
    const Link *link = step.kind == STEP_LINK ? &search->blueprint->links[step.subject] : NULL;
    if (link && spends_key(search->blueprint, link) &&
        search->held[link->needs] < search->shut_gates[link->needs])
        return step.subject;
    return search->has_no_return && search->returns[node_after(search, errand, node)] == NONE
               ? no_return_before(search, state, node)
               : NONE;
}

static void note(const Search *search, Route *route, RouteStep step) {
    if (route)
        *pool_append(search->memory, route->steps, route->step_count) = step;
}

/* `route` may be NULL. */
static void walk(Search *search, State *state, int goal, Route *route) {
    int length = 0;
    for (int node = goal; node != state->node; node = search->came_from[node])
        search->queue[length++] = node;
    for (bool switched = false; length-- > 0; state->node = search->queue[length]) {
        int link = search->came_by[search->queue[length]];
        if (link != NONE) {
            note(search, route, (RouteStep){STEP_LINK, link, node_room(state->node), switched});
            state->done[link_errand(search, link)] = link_is_locked(&search->blueprint->links[link]);
        }
        switched = link == NONE;
    }
}

static void run_errand(Search *search, State *state, int errand, int node, Route *route) {
    walk(search, state, node, route);
    state->done[errand] = true;
    state->node = node_after(search, errand, node);
    RouteStep step = step_of(search, errand);
    step.room = node_room(node);
    /* An opened link is noted when it is passed. */
    if (step.kind != STEP_LINK)
        note(search, route, step);
}

static bool run_safe_errand(Search *search, State *state, GArray *errands) {
    int best = NONE, best_node = NONE;
    for (int errand = 0; errand < search->errand_count; errand++) {
        int node = errand_node(search, state, errand);
        if (node != NONE && (best == NONE || search->distances[node] < search->distances[best_node]) &&
            risk_of(search, state, errand, node) == NONE)
            best = errand, best_node = node;
    }
    if (best == NONE)
        return false;
    run_errand(search, state, best, best_node, NULL);
    g_array_append_val(errands, best);
    return true;
}

/* Appends the errands that win. It fails too when the budget runs out. */
static bool win_from(Search *search, const State *start, GArray *errands) {
    g_autofree State *state = g_memdup2(start, search->state_size);
    do {
        flood(search, state);
        if (nearest_in(search, search->blueprint->goal) != NONE)
            return true;
    } while (run_safe_errand(search, state, errands));
    if (!g_hash_table_add(search->tried, g_bytes_new(state, search->state_size)))
        return false;
    guint safe_count = errands->len;
    for (int errand = 0; errand < search->errand_count && search->floods_left > 0; errand++) {
        int node = errand_node(search, state, errand);
        if (node == NONE)
            continue;
        g_autofree State *next = g_memdup2(state, search->state_size);
        run_errand(search, next, errand, node, NULL);
        g_array_append_val(errands, errand);
        if (win_from(search, next, errands))
            return true;
        g_array_set_size(errands, safe_count);
        flood(search, state);
    }
    return false;
}

static State *first_state(const Search *search) {
    State *state = g_malloc0(search->state_size);
    state->node = node_of(search->blueprint->start, STATE_OFF);
    return state;
}

/* Whether the errands still win without the one at `skipped`. */
static bool replay(Search *search, const GArray *errands, int skipped, Route *route) {
    g_autofree State *state = first_state(search);
    for (int i = 0; i < (int)errands->len; i++) {
        int errand = g_array_index(errands, int, i);
        if (i == skipped || state->done[errand])
            continue;
        flood(search, state);
        int node = errand_node(search, state, errand);
        if (node == NONE)
            return false;
        run_errand(search, state, errand, node, route);
    }
    flood(search, state);
    if (nearest_in(search, search->blueprint->goal) == NONE)
        return false;
    walk(search, state, nearest_in(search, search->blueprint->goal), route);
    return true;
}

static Search begin_search(Pool *memory, const Blueprint *blueprint, int floods) {
    size_t nodes = NODES_IN_A_ROOM * (size_t)blueprint->room_count;
    Search search = {memory, blueprint, 2 * blueprint->key_count + blueprint->link_count,
                     .floods_left = floods};
    search.state_size = sizeof(State) + (size_t)search.errand_count;
    search.tried = pool_adopt(
        memory, g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        (GDestroyNotify)g_hash_table_unref);
    search.distances = pool_array(memory, int, nodes);
    search.came_by = pool_array(memory, int, nodes);
    search.came_from = pool_array(memory, int, nodes);
    search.queue = pool_array(memory, int, nodes);
    search.returns = pool_array(memory, int, nodes);
    for (int i = 0; i < blueprint->link_count; i++)
        search.has_one_way |= blueprint->links[i].one_way;
    search.has_no_return = search.has_one_way || blueprint->dungeon_count > 0;
    return search;
}

static bool explain_loss(const Search *search, cw_error *error) {
    const Blueprint *blueprint = search->blueprint;
    const char *goal = room_id(blueprint, blueprint->goal);
    if (search->floods_left <= 0)
        return error_set(
            error,
            "no way to the goal, \"%s\", was found among the many orders in which small keys can be "
            "spent and one-way links taken; use fewer of them",
            goal);
    for (int kind = 0; kind < blueprint->key_count; kind++) {
        int keys = 0, gates = 0;
        for (int key = 0; key < blueprint->key_count; key++)
            keys += blueprint->keys[key].first == kind;
        for (int i = 0; i < blueprint->link_count; i++)
            gates += blueprint->links[i].needs == kind;
        if (blueprint->keys[kind].used_up && gates > keys)
            return error_set(error,
                             "the goal, \"%s\", cannot be reached: the key %s is used up, and there %s %d of "
                             "them for %d gates",
                             goal, key_kind(&blueprint->keys[kind]), keys == 1 ? "is" : "are", keys, gates);
    }
    return error_set(error, "the goal, \"%s\", cannot be reached: %s", goal,
                     search->has_one_way ? "a key lies beyond a one-way link, with no way back to its gate"
                                         : "too few small keys can be fetched before their gates");
}

bool route_find(Pool *memory, const Blueprint *blueprint, Route *route, cw_error *error) {
    Search search = begin_search(memory, blueprint, FLOODS_TO_WIN);
    g_autofree State *start = first_state(&search);
    g_autoptr(GArray) errands = g_array_new(false, false, sizeof(int));
    if (!win_from(&search, start, errands))
        return explain_loss(&search, error);
    search.floods_left = FLOODS_TO_WIN;
    for (int i = (int)errands->len - 1; i >= 0 && search.floods_left > 0; i--)
        if (replay(&search, errands, i, NULL))
            g_array_remove_index(errands, (guint)i);
    *route = (Route){0};
    return replay(&search, errands, NONE, route);
}

/* A node with no way back, at an end of a link that is one-way or leaves a dungeon; or NONE. */
static int stray_through(const Search *search, const Link *link) {
    bool leaves = link_changes_dungeon(search->blueprint, link);
    for (int i = 0; (leaves || link->one_way) && i < 2 * NODES_IN_A_ROOM; i++) {
        int end = i / NODES_IN_A_ROOM, node = node_of(link->rooms[end], (DungeonState)(i % NODES_IN_A_ROOM));
        if ((end || leaves) && search->distances[node] != NONE && search->returns[node] == NONE)
            return node;
    }
    return NONE;
}

/* Runs some errand, or goes for nothing where there is no way back. Gives the link that makes this impossible
 * to undo, if any. False when there is nothing left to do. */
static bool move_carelessly(Search *search, State *state, Rng *random, int *risk) {
    flood(search, state);
    int chosen = NONE, chosen_node = NONE, total = 0;
    for (int errand = 0; errand < search->errand_count; errand++) {
        RouteStep step = step_of(search, errand);
        const Link *link = step.kind == STEP_LINK ? &search->blueprint->links[step.subject] : NULL;
        int node = errand_node(search, state, errand);
        int beyond = node == NONE && link ? stray_through(search, link) : NONE;
        bool strays = beyond != NONE;
        node = strays ? beyond : node;
        if (node == NONE)
            continue;
        int danger = strays ? no_return_before(search, state, node) : risk_of(search, state, errand, node);
        int weight = danger == NONE ? 1 : RISKY_MOVE_WEIGHT;
        total += weight;
        if ((int)rng_below(random, (uint32_t)total) < weight)
            chosen = strays ? NONE : errand, chosen_node = node, *risk = danger;
    }
    if (chosen != NONE)
        run_errand(search, state, chosen, chosen_node, NULL);
    else if (chosen_node != NONE)
        walk(search, state, chosen_node, NULL);
    return chosen_node != NONE;
}

static bool explain_trap(const Search *search, const State *state, int index, cw_error *error) {
    const Blueprint *blueprint = search->blueprint;
    const Link *link = &blueprint->links[index];
    const char *goal = room_id(blueprint, blueprint->goal);
    if (!link->one_way && !spends_key(blueprint, link))
        return blueprint_fault(
            blueprint, error, LIST_LINKS, index,
            "the dungeon's state is off when a player comes back by it, and then the goal, "
            "\"%s\", can no longer be reached",
            goal);
    if (!link->one_way)
        return blueprint_fault(blueprint, error, LIST_LINKS, index,
                               "a player who spends the key %s here can no longer reach the goal, \"%s\"",
                               key_kind(&blueprint->keys[link->needs]), goal);
    int missed = 0;
    while (missed < blueprint->key_count && (state->done[key_errand(search, missed)] ||
                                             nearest_in(search, blueprint->keys[missed].room) != NONE))
        missed++;
    g_autofree char *example =
        missed < blueprint->key_count
            ? g_strdup_printf(", nor fetch the key %s", key_kind(&blueprint->keys[missed]))
            : g_strdup("");
    return blueprint_fault(
        blueprint, error, LIST_LINKS, index,
        "it is one-way, and a player who takes it and goes on to \"%s\" can no longer reach the "
        "goal, \"%s\"%s",
        room_id(blueprint, node_room(state->node)), goal, example);
}

bool route_check_traps(const Blueprint *blueprint, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Search search = begin_search(memory, blueprint, FLOODS_FOR_TRAPS);
    bool has_risks = search.has_no_return;
    for (int key = 0; key < blueprint->key_count; key++)
        has_risks |= blueprint->keys[key].used_up;
    Rng random = rng_stream(0, "careless players");
    g_autoptr(GArray) errands = g_array_new(false, false, sizeof(int));
    for (int player = 0; has_risks && player < CARELESS_PLAYERS; player++) {
        g_autofree State *state = first_state(&search);
        for (int risk = NONE; search.floods_left > 0 && move_carelessly(&search, state, &random, &risk);) {
            g_hash_table_remove_all(search.tried);
            if (risk != NONE && !win_from(&search, state, errands) && search.floods_left > 0) {
                flood(&search, state);
                return explain_trap(&search, state, risk, error);
            }
        }
    }
    return true;
}
