#include "proof/sets.h"

#include <glib.h>

enum { FIRST_CAPACITY = 1 << 12, LEAF_BIT = INT32_MAX };

typedef enum { AND = 1, OR, MINUS, FORGET, GIVEN, ANY_AND, ANY_MINUS, HEADS, TAILS, SIMPLIFY } Operation;

typedef struct {
    uint32_t bit;
    Set low, high;
    Set next; /* in its bucket */
} SetNode;

typedef struct {
    Operation operation;
    Set left, right, result;
} Memo;

/* `nodes`, `buckets` and `memos` each have `capacity` entries, a power of two. */
struct SetStore {
    SetNode *nodes;
    Set *buckets;
    Memo *memos;
    uint32_t count, capacity;
    size_t limit;
    uint64_t steps_left;
    bool full;
};

static uint32_t slot_of(const SetStore *store, uint32_t first, uint32_t second, uint32_t third) {
    uint64_t hash =
        (first * 0x9E3779B97F4A7C15U) + (second * 0xC2B2AE3D27D4EB4FU) + (third * 0x165667B19E3779F9U);
    return (uint32_t)(hash >> 36) & (store->capacity - 1);
}

static void resize(SetStore *store, uint32_t capacity) {
    store->capacity = capacity;
    store->nodes = g_renew(SetNode, store->nodes, capacity);
    g_free(store->buckets);
    g_free(store->memos);
    store->buckets = g_new0(Set, capacity);
    store->memos = g_new0(Memo, capacity);
    for (Set set = SET_ALL + 1; set < store->count; set++) {
        SetNode *node = &store->nodes[set];
        Set *bucket = &store->buckets[slot_of(store, node->bit, node->low, node->high)];
        node->next = *bucket;
        *bucket = set;
    }
}

SetStore *set_store_new(size_t node_limit, uint64_t step_limit) {
    SetStore *store = g_new0(SetStore, 1);
    store->limit = node_limit;
    store->steps_left = step_limit;
    resize(store, FIRST_CAPACITY);
    store->nodes[SET_EMPTY] = (SetNode){LEAF_BIT, SET_EMPTY, SET_EMPTY, 0};
    store->nodes[SET_ALL] = (SetNode){LEAF_BIT, SET_ALL, SET_ALL, 0};
    store->count = 2;
    return store;
}

void set_store_free(SetStore *store) {
    g_free(store->nodes);
    g_free(store->buckets);
    g_free(store->memos);
    g_free(store);
}

bool set_store_is_full(const SetStore *store) {
    return store->full;
}

size_t set_store_size(const SetStore *store) {
    return store->count;
}

static Set decide(SetStore *store, uint32_t bit, Set low, Set high) {
    if (low == high)
        return low;
    if (store->count == store->capacity)
        resize(store, store->capacity * 2);
    Set *bucket = &store->buckets[slot_of(store, bit, low, high)];
    for (Set set = *bucket; set; set = store->nodes[set].next) {
        const SetNode *node = &store->nodes[set];
        if (node->bit == bit && node->low == low && node->high == high)
            return set;
    }
    if (store->count >= store->limit) {
        store->full = true;
        return SET_EMPTY;
    }
    store->nodes[store->count] = (SetNode){bit, low, high, *bucket};
    *bucket = store->count;
    return store->count++;
}

Set set_of_value(SetStore *store, unsigned first_bit, unsigned width, unsigned value) {
    Set set = SET_ALL;
    for (unsigned i = 0; i < width; i++) {
        unsigned bit = first_bit + width - 1 - i;
        set = (value >> i) & 1 ? decide(store, bit, SET_EMPTY, set) : decide(store, bit, set, SET_EMPTY);
    }
    return set;
}

static bool recall(const SetStore *store, Operation operation, Set left, Set right, Set *result) {
    const Memo *memo = &store->memos[slot_of(store, operation, left, right)];
    *result = memo->result;
    return store->full || (memo->operation == operation && memo->left == left && memo->right == right);
}

static Set remember(SetStore *store, Operation operation, Set left, Set right, Set result) {
    store->memos[slot_of(store, operation, left, right)] = (Memo){operation, left, right, result};
    store->full |= --store->steps_left == 0;
    return result;
}

/* Whether the result is plain without looking inside either set. */
static bool is_plain(Operation operation, Set left, Set right, Set *result) {
    if (operation == MINUS) {
        *result = right == SET_EMPTY ? left : SET_EMPTY;
        return left == SET_EMPTY || right <= SET_ALL || left == right;
    }
    Set absorbing = operation == AND ? SET_EMPTY : SET_ALL;
    *result = left == absorbing ? left : right;
    return left <= SET_ALL || left == right;
}

static Set combine(SetStore *store, Operation operation, Set left, Set right) {
    if (operation != MINUS && left > right) {
        Set smaller = right;
        right = left;
        left = smaller;
    }
    Set result = SET_EMPTY;
    if (is_plain(operation, left, right, &result) || recall(store, operation, left, right, &result)) {
        return result;
    }
    SetNode first = store->nodes[left];
    SetNode second = store->nodes[right];
    uint32_t bit = MIN(first.bit, second.bit);
    Set low = combine(store, operation, first.bit == bit ? first.low : left,
                      second.bit == bit ? second.low : right);
    Set high = combine(store, operation, first.bit == bit ? first.high : left,
                       second.bit == bit ? second.high : right);
    return remember(store, operation, left, right, decide(store, bit, low, high));
}

Set set_and(SetStore *store, Set left, Set right) {
    return combine(store, AND, left, right);
}

Set set_or(SetStore *store, Set left, Set right) {
    return combine(store, OR, left, right);
}

Set set_minus(SetStore *store, Set left, Set right) {
    return combine(store, MINUS, left, right);
}

/* Whether combining would give any member. */
static bool has_any(SetStore *store, Operation operation, Set left, Set right) {
    Set result = SET_EMPTY;
    if (operation == AND && left > right)
        return has_any(store, operation, right, left);
    Operation question = operation == AND ? ANY_AND : ANY_MINUS;
    if (is_plain(operation, left, right, &result) || recall(store, question, left, right, &result))
        return result != SET_EMPTY;
    SetNode first = store->nodes[left];
    SetNode second = store->nodes[right];
    uint32_t bit = MIN(first.bit, second.bit);
    bool any = has_any(store, operation, first.bit == bit ? first.low : left,
                       second.bit == bit ? second.low : right) ||
               has_any(store, operation, first.bit == bit ? first.high : left,
                       second.bit == bit ? second.high : right);
    return remember(store, question, left, right, any);
}

bool set_meets(SetStore *store, Set left, Set right) {
    return has_any(store, AND, left, right);
}

bool set_is_within(SetStore *store, Set inner, Set outer) {
    return !has_any(store, MINUS, inner, outer);
}

static Set eliminate(SetStore *store, Operation operation, Set set, Set cube) {
    if (set <= SET_ALL)
        return set;
    SetNode node = store->nodes[set];
    while (store->nodes[cube].bit < node.bit)
        cube = store->nodes[cube].low | store->nodes[cube].high; /* the other is SET_EMPTY */
    Set result = set;
    if (cube <= SET_ALL || recall(store, operation, set, cube, &result))
        return result;
    bool named = store->nodes[cube].bit == node.bit;
    if (named && operation == GIVEN) {
        Set agreeing = store->nodes[cube].low == SET_EMPTY ? node.high : node.low;
        result = eliminate(store, operation, agreeing, cube);
    } else {
        Set low = eliminate(store, operation, node.low, cube);
        Set high = eliminate(store, operation, node.high, cube);
        result = named ? set_or(store, low, high) : decide(store, node.bit, low, high);
    }
    return remember(store, operation, set, cube, result);
}

Set set_forget(SetStore *store, Set set, Set cube) {
    return eliminate(store, FORGET, set, cube);
}

Set set_given(SetStore *store, Set set, Set cube) {
    return eliminate(store, GIVEN, set, cube);
}

/* Coudert and Madre's "restrict". */
Set set_simplify(SetStore *store, Set set, Set care) {
    Set result = set;
    if (set <= SET_ALL || care <= SET_ALL || recall(store, SIMPLIFY, set, care, &result))
        return result;
    SetNode node = store->nodes[set];
    SetNode limit = store->nodes[care];
    if (limit.bit < node.bit) {
        result = set_simplify(store, set, set_or(store, limit.low, limit.high));
    } else if (limit.bit == node.bit && (limit.low == SET_EMPTY || limit.high == SET_EMPTY)) {
        result = set_simplify(store, limit.low == SET_EMPTY ? node.high : node.low, limit.low | limit.high);
    } else {
        Set low = set_simplify(store, node.low, limit.bit == node.bit ? limit.low : care);
        Set high = set_simplify(store, node.high, limit.bit == node.bit ? limit.high : care);
        result = decide(store, node.bit, low, high);
    }
    return remember(store, SIMPLIFY, set, care, result);
}

/* Forgets the bits from `bit` on (HEADS), or those before it (TAILS). */
static Set cut(SetStore *store, Operation operation, Set set, uint32_t bit) {
    SetNode node = store->nodes[set];
    Set result = operation == HEADS ? set != SET_EMPTY : set;
    if (node.bit >= bit || recall(store, operation, set, bit, &result))
        return result;
    Set low = cut(store, operation, node.low, bit);
    Set high = cut(store, operation, node.high, bit);
    return remember(store, operation, set, bit,
                    operation == HEADS ? decide(store, node.bit, low, high) : set_or(store, low, high));
}

Set set_project(SetStore *store, Set set, unsigned first_bit, unsigned end_bit) {
    return cut(store, TAILS, cut(store, HEADS, set, end_bit), first_bit);
}

unsigned set_split(const SetStore *store, Set set, Set *if_clear, Set *if_set) {
    *if_clear = store->nodes[set].low;
    *if_set = store->nodes[set].high;
    return store->nodes[set].bit;
}

void set_assign(const SetStore *store, Set cube, uint8_t *bits) {
    for (; cube > SET_ALL; cube = store->nodes[cube].low | store->nodes[cube].high)
        bits[store->nodes[cube].bit] = store->nodes[cube].low == SET_EMPTY;
}

bool set_contains(const SetStore *store, Set set, const uint8_t *bits) {
    while (set > SET_ALL) {
        const SetNode *node = &store->nodes[set];
        set = bits[node->bit] ? node->high : node->low;
    }
    return set == SET_ALL;
}
