#include "blueprint/reach.h"

#include "base/error.h"
#include "blueprint/states.h"

static bool can_fetch(const Blueprint *blueprint, const bool *reached, int key) {
    int room = blueprint->keys[key].room, clue_room = key_clue_room(blueprint, key);
    return room != NONE && reached[room] && (clue_room == NONE || reached[clue_room]);
}

bool reach_has_key(const Blueprint *blueprint, const bool *reached, int kind) {
    for (int key = kind; key < blueprint->key_count; key++)
        if (blueprint->keys[key].first == kind && can_fetch(blueprint, reached, key))
            return true;
    return false;
}

/* Returns whether it found a new kind. */
static bool gather_keys(const Blueprint *blueprint, ReachTerms terms, const bool *reached, bool *held) {
    bool found = false;
    for (int key = 0; key < blueprint->key_count; key++) {
        int kind = blueprint->keys[key].first;
        if (!held[kind] && kind != terms.withheld && (terms.all_keys || can_fetch(blueprint, reached, key)))
            found = held[kind] = true;
    }
    return found;
}

static int spread(const Blueprint *blueprint, ReachTerms terms, bool *reached, bool *seen) {
    bool held[BLUEPRINT_MOST_KEYS] = {0};
    g_autofree int *queue = g_new(int, NODES_IN_A_ROOM * blueprint->room_count);
    int count = 1;
    memset(reached, 0, (size_t)blueprint->room_count);
    seen[queue[0] = node_of(blueprint->start, STATE_OFF)] = true;
    do
        for (int head = 0; head < count; head++) {
            int node = queue[head], room = node_room(node);
            reached[room] = true;
            if (!seen[node_switched(node)] && room_has_switch(blueprint, room))
                seen[queue[count++] = node_switched(node)] = true;
            for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
                const Link *link = room_link(blueprint, room, i);
                int end = link_end(link, room), next = node_beyond(blueprint, node, link);
                if (next != NONE && !seen[next] && link - blueprint->links != terms.shut &&
                    !(link->one_way && end) && link_latch_end(blueprint, link) != !end &&
                    (link->needs == NONE || held[link->needs]))
                    seen[queue[count++] = next] = true;
            }
        }
    while (gather_keys(blueprint, terms, reached, held));
    return node_room(queue[count - 1]);
}

int reach_rooms(const Blueprint *blueprint, ReachTerms terms, bool *reached) {
    g_autofree bool *seen = g_new0(bool, NODES_IN_A_ROOM * blueprint->room_count);
    return spread(blueprint, terms, reached, seen);
}

bool *reach_nodes(const Blueprint *blueprint) {
    g_autofree bool *reached = g_new(bool, blueprint->room_count);
    bool *seen = g_new0(bool, NODES_IN_A_ROOM * blueprint->room_count);
    spread(blueprint, REACH_FREELY, reached, seen);
    return seen;
}

void reach_distances(const Blueprint *blueprint, int from, bool shortcuts, int *distances) {
    g_autofree int *queue = g_new(int, blueprint->room_count);
    for (int room = 0; room < blueprint->room_count; room++)
        distances[room] = NONE;
    distances[queue[0] = from] = 0;
    for (int head = 0, count = 1; head < count; head++)
        for (int i = 0; i < blueprint->rooms[queue[head]].link_count; i++) {
            const Link *link = room_link(blueprint, queue[head], i);
            int next = link_other_room(link, queue[head]);
            if (distances[next] == NONE && (shortcuts || !link->shortcut))
                distances[queue[count++] = next] = distances[queue[head]] + 1;
        }
}

static int first_unreached(const Blueprint *blueprint, const bool *reached) {
    const bool *found = memchr(reached, false, (size_t)blueprint->room_count);
    return found ? (int)(found - reached) : NONE;
}

static bool explain_states(const Blueprint *blueprint, const bool *reached, cw_error *error) {
    for (int i = 0; i < blueprint->link_count; i++) {
        const Link *link = &blueprint->links[i];
        if (link->open_while != NONE && reached[link->rooms[0]] != reached[link->rooms[1]] &&
            (reached[link->rooms[0]] || !link->one_way))
            return blueprint_fault(blueprint, error, LIST_LINKS, i,
                                   "it is open only while the state is %s, and no player can come to it in "
                                   "that state; put a \"switch\" before it",
                                   link->open_while == STATE_ON ? "on" : "off");
    }
    return true;
}

static bool explain_links(const Blueprint *blueprint, int room, cw_error *error) {
    g_autofree int *distances = g_new(int, blueprint->room_count);
    reach_distances(blueprint, blueprint->start, true, distances);
    return blueprint_fault(blueprint, error, LIST_ROOMS, room,
                           distances[room] == NONE
                               ? "no links join it to the start, \"%s\""
                               : "it cannot be reached from the start, \"%s\": every way there is one-way in "
                                 "the other direction, or opens only from the far side",
                           room_id(blueprint, blueprint->start));
}

/* Every gate at the edge of what is `reached` needs a key that lies beyond that edge. */
static bool explain_keys(const Blueprint *blueprint, const bool *reached, cw_error *error) {
    g_autofree bool *with_others = g_new(bool, blueprint->room_count);
    g_autoptr(GString) kinds = g_string_new(NULL);
    bool named[BLUEPRINT_MOST_KEYS] = {0};
    for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++) {
        if (link->needs == NONE || reached[link->rooms[0]] == reached[link->rooms[1]] || named[link->needs] ||
            reach_has_key(blueprint, reached, link->needs))
            continue;
        const Key *key = &blueprint->keys[link->needs];
        reach_rooms(blueprint, (ReachTerms){link->needs, NONE, true}, with_others);
        if (!reach_has_key(blueprint, with_others, link->needs)) {
            bool is_clue = with_others[key->room];
            return error_set(
                error,
                "the key %s lies behind its own gate: %s is in \"%s\", and the link from \"%s\" to "
                "\"%s\" needs it",
                key_kind(key), is_clue ? "the clue for it" : "it",
                room_id(blueprint, is_clue ? key_clue_room(blueprint, link->needs) : key->in),
                room_id(blueprint, link->ends[0]), room_id(blueprint, link->ends[1]));
        }
        named[link->needs] = true;
        g_string_append_printf(kinds, "%s%s (in \"%s\")", kinds->len ? " and " : "", key_kind(key),
                               room_id(blueprint, key->in));
    }
    return (kinds->len > 0 || explain_states(blueprint, reached, error)) &&
           error_set(error, "these keys lie behind each other's gates, so none can be fetched first: %s",
                     kinds->str);
}

bool reach_check(const Blueprint *blueprint, cw_error *error) {
    g_autofree bool *reached = g_new(bool, blueprint->room_count);
    reach_rooms(blueprint, (ReachTerms){NONE, NONE, true}, reached);
    if (first_unreached(blueprint, reached) != NONE)
        return explain_states(blueprint, reached, error) &&
               explain_links(blueprint, first_unreached(blueprint, reached), error);
    reach_rooms(blueprint, REACH_FREELY, reached);
    return first_unreached(blueprint, reached) == NONE || explain_keys(blueprint, reached, error);
}
