/* A player's state is a room and a set of errands done. An errand is to read a clue, take a key or open a
 * link, and it includes the shortest walk there.
 *
 * Most errands are safe: the player can walk back afterwards and has lost nothing, so the search does the
 * nearest such one and never reconsiders. It branches, depth first, only where a one-way link must be passed
 * or a scarce key spent. The errands of the first win are then left out one by one, as long as it stays a
 * win.
 *
 * Traps are looked for by letting careless players make random moves, and searching again after each move
 * that cannot be undone. */
#include "blueprint/route.h"

#include "base/error.h"

/* Budgets, in floods of the map. */
enum { FLOODS_TO_WIN = 30000, FLOODS_FOR_TRAPS = 6000 };
enum { CARELESS_PLAYERS = 32, RISKY_MOVE_WEIGHT = 4 };

/* Errands are numbered: clues by key, then keys, then links. */
typedef struct {
    int room;
    bool done[];
} State;

typedef struct {
    Pool *memory;
    const Blueprint *blueprint;
    int errand_count;
    size_t state_size;
    bool has_one_way;
    int floods_left;
    GHashTable *tried;
    /* Of the last flood: */
    int *distances, *came_by, *queue;
    int *returns;                        /* distances back to the player's room */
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
    return errand < keys       ? (RouteStep){STEP_CLUE, errand, NONE}
           : errand < 2 * keys ? (RouteStep){STEP_KEY, errand - keys, NONE}
                               : (RouteStep){STEP_LINK, errand - 2 * keys, NONE};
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
    for (int room = 0; room < blueprint->room_count; room++)
        distances[room] = NONE;
    distances[search->queue[0] = state->room] = 0;
    for (int head = 0, count = 1; head < count; head++) {
        int room = search->queue[head];
        for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
            int link = blueprint->rooms[room].links[i], end = link_end(&blueprint->links[link], room);
            int next = blueprint->links[link].rooms[!end];
            if (distances[next] == NONE && can_pass(search, state, link, backwards ? !end : end)) {
                distances[search->queue[count++] = next] = distances[room] + 1;
                search->came_by[next] = link;
            }
        }
    }
}

static void flood(Search *search, const State *state) {
    search->floods_left--;
    count_keys(search, state);
    if (search->has_one_way)
        spread(search, state, true, search->returns);
    spread(search, state, false, search->distances);
}

/* The room in which an errand can be done now, or NONE. A link that a walk would open is an errand only in a
 * game with one-way links, where the player may have to open it for later. */
static int errand_room(const Search *search, const State *state, int errand) {
    const Blueprint *blueprint = search->blueprint;
    RouteStep step = step_of(search, errand);
    if (state->done[errand])
        return NONE;
    if (step.kind != STEP_LINK) {
        int clue_room = key_clue_room(blueprint, step.subject);
        int room = step.kind == STEP_CLUE ? clue_room : blueprint->keys[step.subject].room;
        bool is_ready = step.kind == STEP_CLUE || clue_room == NONE || state->done[step.subject];
        return is_ready && room != NONE && search->distances[room] != NONE ? room : NONE;
    }
    const Link *link = &blueprint->links[step.subject];
    if (!spends_key(blueprint, link) && !(search->has_one_way && link_latch_end(blueprint, link) != NONE))
        return NONE;
    int nearest = NONE;
    for (int end = 0; end < 2; end++) {
        int room = link->rooms[end];
        if (search->distances[room] != NONE && can_open(search, link, end) &&
            (nearest == NONE || search->distances[room] < search->distances[nearest]))
            nearest = room;
    }
    return nearest;
}

/* The last one-way link on the walk to a room, or NONE. */
static int one_way_before(const Search *search, const State *state, int room) {
    const Link *links = search->blueprint->links;
    for (; room != state->room; room = link_other_room(&links[search->came_by[room]], room))
        if (links[search->came_by[room]].one_way)
            return search->came_by[room];
    return NONE;
}

/* The link that makes an errand impossible to undo, or NONE if it is safe. */
static int risk_of(const Search *search, const State *state, int errand, int room) {
    RouteStep step = step_of(search, errand);
    const Link *link = step.kind == STEP_LINK ? &search->blueprint->links[step.subject] : NULL;
    if (link && spends_key(search->blueprint, link) &&
        search->held[link->needs] < search->shut_gates[link->needs])
        return step.subject;
    return search->has_one_way && search->returns[room] == NONE ? one_way_before(search, state, room) : NONE;
}

static void note(const Search *search, Route *route, RouteStep step) {
    if (route)
        *pool_append(search->memory, route->steps, route->step_count) = step;
}

/* `route` may be NULL. */
static void walk(Search *search, State *state, int goal, Route *route) {
    const Link *links = search->blueprint->links;
    int length = 0;
    for (int room = goal; room != state->room; room = link_other_room(&links[search->came_by[room]], room))
        search->queue[length++] = search->came_by[room];
    while (length-- > 0) {
        int link = search->queue[length];
        note(search, route, (RouteStep){STEP_LINK, link, state->room});
        state->done[link_errand(search, link)] = link_is_locked(&links[link]);
        state->room = link_other_room(&links[link], state->room);
    }
}

static void run_errand(Search *search, State *state, int errand, int room, Route *route) {
    walk(search, state, room, route);
    state->done[errand] = true;
    RouteStep step = step_of(search, errand);
    step.room = room;
    /* An opened link is noted when it is passed. */
    if (step.kind != STEP_LINK)
        note(search, route, step);
}

static bool run_safe_errand(Search *search, State *state, GArray *errands) {
    int best = NONE, best_room = NONE;
    for (int errand = 0; errand < search->errand_count; errand++) {
        int room = errand_room(search, state, errand);
        if (room != NONE && (best == NONE || search->distances[room] < search->distances[best_room]) &&
            risk_of(search, state, errand, room) == NONE)
            best = errand, best_room = room;
    }
    if (best == NONE)
        return false;
    run_errand(search, state, best, best_room, NULL);
    g_array_append_val(errands, best);
    return true;
}

/* Appends the errands that win. It fails too when the budget runs out. */
static bool win_from(Search *search, const State *start, GArray *errands) {
    g_autofree State *state = g_memdup2(start, search->state_size);
    do {
        flood(search, state);
        if (search->distances[search->blueprint->goal] != NONE)
            return true;
    } while (run_safe_errand(search, state, errands));
    if (!g_hash_table_add(search->tried, g_bytes_new(state, search->state_size)))
        return false;
    guint safe_count = errands->len;
    for (int errand = 0; errand < search->errand_count && search->floods_left > 0; errand++) {
        int room = errand_room(search, state, errand);
        if (room == NONE)
            continue;
        g_autofree State *next = g_memdup2(state, search->state_size);
        run_errand(search, next, errand, room, NULL);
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
    state->room = search->blueprint->start;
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
        int room = errand_room(search, state, errand);
        if (room == NONE)
            return false;
        run_errand(search, state, errand, room, route);
    }
    flood(search, state);
    if (search->distances[search->blueprint->goal] == NONE)
        return false;
    walk(search, state, search->blueprint->goal, route);
    return true;
}

static Search begin_search(Pool *memory, const Blueprint *blueprint, int floods) {
    size_t rooms = (size_t)blueprint->room_count;
    Search search = {memory, blueprint, 2 * blueprint->key_count + blueprint->link_count,
                     .floods_left = floods};
    search.state_size = sizeof(State) + (size_t)search.errand_count;
    search.tried = pool_adopt(
        memory, g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        (GDestroyNotify)g_hash_table_unref);
    search.distances = pool_array(memory, int, rooms);
    search.came_by = pool_array(memory, int, rooms);
    search.queue = pool_array(memory, int, rooms);
    search.returns = pool_array(memory, int, rooms);
    for (int i = 0; i < blueprint->link_count; i++)
        search.has_one_way |= blueprint->links[i].one_way;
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

/* Runs some errand, or goes through some one-way link for nothing. Gives the link that makes this impossible
 * to undo, if any. False when there is nothing left to do. */
static bool move_carelessly(Search *search, State *state, Rng *random, int *risk) {
    flood(search, state);
    int chosen = NONE, chosen_room = NONE, total = 0;
    for (int errand = 0; errand < search->errand_count; errand++) {
        RouteStep step = step_of(search, errand);
        const Link *link = step.kind == STEP_LINK ? &search->blueprint->links[step.subject] : NULL;
        int room = errand_room(search, state, errand);
        bool strays = room == NONE && link && link->one_way && search->distances[link->rooms[1]] != NONE &&
                      search->returns[link->rooms[1]] == NONE;
        room = strays ? link->rooms[1] : room;
        if (room == NONE)
            continue;
        int danger = strays ? one_way_before(search, state, room) : risk_of(search, state, errand, room);
        int weight = danger == NONE ? 1 : RISKY_MOVE_WEIGHT;
        total += weight;
        if ((int)rng_below(random, (uint32_t)total) < weight)
            chosen = strays ? NONE : errand, chosen_room = room, *risk = danger;
    }
    if (chosen != NONE)
        run_errand(search, state, chosen, chosen_room, NULL);
    else if (chosen_room != NONE)
        walk(search, state, chosen_room, NULL);
    return chosen_room != NONE;
}

static bool explain_trap(const Search *search, const State *state, int index, cw_error *error) {
    const Blueprint *blueprint = search->blueprint;
    const Link *link = &blueprint->links[index];
    const char *goal = room_id(blueprint, blueprint->goal);
    if (!link->one_way)
        return blueprint_fault(blueprint, error, LIST_LINKS, index,
                               "a player who spends the key %s here can no longer reach the goal, \"%s\"",
                               key_kind(&blueprint->keys[link->needs]), goal);
    int missed = 0;
    while (missed < blueprint->key_count && (state->done[key_errand(search, missed)] ||
                                             search->distances[blueprint->keys[missed].room] != NONE))
        missed++;
    g_autofree char *example =
        missed < blueprint->key_count
            ? g_strdup_printf(", nor fetch the key %s", key_kind(&blueprint->keys[missed]))
            : g_strdup("");
    return blueprint_fault(
        blueprint, error, LIST_LINKS, index,
        "it is one-way, and a player who takes it and goes on to \"%s\" can no longer reach the "
        "goal, \"%s\"%s",
        room_id(blueprint, state->room), goal, example);
}

bool route_check_traps(const Blueprint *blueprint, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Search search = begin_search(memory, blueprint, FLOODS_FOR_TRAPS);
    bool has_risks = search.has_one_way;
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
