/* Bryant's algorithms. A node tests one bit, and leads to one set if that is clear and to another if it is
 * set. A hash table sees that no two nodes are alike. An operation splits its operands on their first bit,
 * works on the two halves, and joins the results. A cache of results keeps it from doing the same pair twice.
 */
#include "proof/bdd/bdd.h"

#include <glib.h>

enum { FIRST_CAPACITY = 1 << 12, LEAF_BIT = INT32_MAX, UNMIXED_BITS = 36 };

enum { STEPS_OF_A_PULSE = 1 << 18 };

typedef enum {
    AND = 1,
    OR,
    AND_NOT,
    EXISTS,
    COFACTOR,
    ANY_AND,
    ANY_AND_NOT,
    FORGET_FROM,
    FORGET_BEFORE,
    RESTRICT
} Operation;

typedef struct {
    uint32_t bit;
    Bdd low, high;
    Bdd next; /* in its bucket */
} BddNode;

typedef struct {
    Operation operation;
    Bdd left, right, result;
} CacheEntry;

/* `nodes`, `buckets` and `cache` each have `capacity` entries, a power of two. */
struct BddManager {
    BddNode *nodes;
    Bdd *buckets;
    CacheEntry *cache;
    uint32_t count, capacity;
    size_t limit;
    uint64_t steps_left;
    bool is_exhausted;
    Pulse pulse;
};

/* Multiplying by large odd numbers mixes the three into the high bits. */
static uint32_t slot_of(const BddManager *manager, uint32_t first, uint32_t second, uint32_t third) {
    uint64_t hash =
        (first * 0x9E3779B97F4A7C15U) + (second * 0xC2B2AE3D27D4EB4FU) + (third * 0x165667B19E3779F9U);
    return (uint32_t)(hash >> UNMIXED_BITS) & (manager->capacity - 1);
}

static void resize(BddManager *manager, uint32_t capacity) {
    manager->capacity = capacity;
    manager->nodes = g_renew(BddNode, manager->nodes, capacity);
    g_free(manager->buckets);
    g_free(manager->cache);
    manager->buckets = g_new0(Bdd, capacity);
    manager->cache = g_new0(CacheEntry, capacity);
    for (Bdd set = BDD_TRUE + 1; set < manager->count; set++) {
        BddNode *node = &manager->nodes[set];
        Bdd *bucket = &manager->buckets[slot_of(manager, node->bit, node->low, node->high)];
        node->next = *bucket;
        *bucket = set;
    }
}

BddManager *bdd_manager_new(size_t node_limit, uint64_t step_limit) {
    BddManager *manager = g_new0(BddManager, 1);
    manager->limit = node_limit;
    manager->steps_left = step_limit;
    resize(manager, FIRST_CAPACITY);
    manager->nodes[BDD_FALSE] = (BddNode){LEAF_BIT, BDD_FALSE, BDD_FALSE, 0};
    manager->nodes[BDD_TRUE] = (BddNode){LEAF_BIT, BDD_TRUE, BDD_TRUE, 0};
    manager->count = 2;
    return manager;
}

void bdd_set_pulse(BddManager *manager, Pulse pulse) {
    manager->pulse = pulse;
}

void bdd_manager_free(BddManager *manager) {
    g_free(manager->nodes);
    g_free(manager->buckets);
    g_free(manager->cache);
    g_free(manager);
}

bool bdd_is_exhausted(const BddManager *manager) {
    return manager->is_exhausted;
}

size_t bdd_node_count(const BddManager *manager) {
    return manager->count;
}

static Bdd make_node(BddManager *manager, uint32_t bit, Bdd low, Bdd high) {
    if (low == high)
        return low;
    if (manager->count == manager->capacity)
        resize(manager, manager->capacity * 2);
    Bdd *bucket = &manager->buckets[slot_of(manager, bit, low, high)];
    for (Bdd set = *bucket; set; set = manager->nodes[set].next) {
        const BddNode *node = &manager->nodes[set];
        if (node->bit == bit && node->low == low && node->high == high)
            return set;
    }
    if (manager->count >= manager->limit) {
        manager->is_exhausted = true;
        return BDD_FALSE;
    }
    manager->nodes[manager->count] = (BddNode){bit, low, high, *bucket};
    *bucket = manager->count;
    return manager->count++;
}

Bdd bdd_of_value(BddManager *manager, unsigned first_bit, unsigned width, unsigned value) {
    Bdd set = BDD_TRUE;
    for (unsigned i = 0; i < width; i++) {
        unsigned bit = first_bit + width - 1 - i;
        set = (value >> i) & 1 ? make_node(manager, bit, BDD_FALSE, set)
                               : make_node(manager, bit, set, BDD_FALSE);
    }
    return set;
}

static bool recall(const BddManager *manager, Operation operation, Bdd left, Bdd right, Bdd *result) {
    const CacheEntry *entry = &manager->cache[slot_of(manager, operation, left, right)];
    *result = entry->result;
    return manager->is_exhausted ||
           (entry->operation == operation && entry->left == left && entry->right == right);
}

static Bdd remember(BddManager *manager, Operation operation, Bdd left, Bdd right, Bdd result) {
    manager->cache[slot_of(manager, operation, left, right)] = (CacheEntry){operation, left, right, result};
    manager->is_exhausted |= --manager->steps_left == 0;
    if (manager->steps_left % STEPS_OF_A_PULSE == 0)
        pulse_give(manager->pulse);
    return result;
}

/* Whether the result is plain without looking inside either set. */
static bool is_terminal_case(Operation operation, Bdd left, Bdd right, Bdd *result) {
    if (operation == AND_NOT) {
        *result = right == BDD_FALSE ? left : BDD_FALSE;
        return left == BDD_FALSE || right <= BDD_TRUE || left == right;
    }
    Bdd absorbing = operation == AND ? BDD_FALSE : BDD_TRUE;
    *result = left == absorbing ? left : right;
    return left <= BDD_TRUE || left == right;
}

static Bdd apply(BddManager *manager, Operation operation, Bdd left, Bdd right) {
    if (operation != AND_NOT && left > right) {
        Bdd smaller = right;
        right = left;
        left = smaller;
    }
    Bdd result = BDD_FALSE;
    if (is_terminal_case(operation, left, right, &result) ||
        recall(manager, operation, left, right, &result)) {
        return result;
    }
    BddNode first = manager->nodes[left];
    BddNode second = manager->nodes[right];
    uint32_t bit = MIN(first.bit, second.bit);
    Bdd low = apply(manager, operation, first.bit == bit ? first.low : left,
                    second.bit == bit ? second.low : right);
    Bdd high = apply(manager, operation, first.bit == bit ? first.high : left,
                     second.bit == bit ? second.high : right);
    return remember(manager, operation, left, right, make_node(manager, bit, low, high));
}

Bdd bdd_and(BddManager *manager, Bdd left, Bdd right) {
    return apply(manager, AND, left, right);
}

Bdd bdd_or(BddManager *manager, Bdd left, Bdd right) {
    return apply(manager, OR, left, right);
}

Bdd bdd_and_not(BddManager *manager, Bdd left, Bdd right) {
    return apply(manager, AND_NOT, left, right);
}

/* Whether applying it would give any member. */
static bool has_any(BddManager *manager, Operation operation, Bdd left, Bdd right) {
    Bdd result = BDD_FALSE;
    if (operation == AND && left > right)
        return has_any(manager, operation, right, left);
    Operation question = operation == AND ? ANY_AND : ANY_AND_NOT;
    if (is_terminal_case(operation, left, right, &result) || recall(manager, question, left, right, &result))
        return result != BDD_FALSE;
    BddNode first = manager->nodes[left];
    BddNode second = manager->nodes[right];
    uint32_t bit = MIN(first.bit, second.bit);
    bool any = has_any(manager, operation, first.bit == bit ? first.low : left,
                       second.bit == bit ? second.low : right) ||
               has_any(manager, operation, first.bit == bit ? first.high : left,
                       second.bit == bit ? second.high : right);
    return remember(manager, question, left, right, any);
}

bool bdd_intersects(BddManager *manager, Bdd left, Bdd right) {
    return has_any(manager, AND, left, right);
}

bool bdd_implies(BddManager *manager, Bdd inner, Bdd outer) {
    return !has_any(manager, AND_NOT, inner, outer);
}

static Bdd eliminate(BddManager *manager, Operation operation, Bdd set, Bdd cube) {
    if (set <= BDD_TRUE)
        return set;
    BddNode node = manager->nodes[set];
    while (manager->nodes[cube].bit < node.bit)
        cube = manager->nodes[cube].low | manager->nodes[cube].high; /* the other is BDD_FALSE */
    Bdd result = set;
    if (cube <= BDD_TRUE || recall(manager, operation, set, cube, &result))
        return result;
    bool named = manager->nodes[cube].bit == node.bit;
    if (named && operation == COFACTOR) {
        Bdd agreeing = manager->nodes[cube].low == BDD_FALSE ? node.high : node.low;
        result = eliminate(manager, operation, agreeing, cube);
    } else {
        Bdd low = eliminate(manager, operation, node.low, cube);
        Bdd high = eliminate(manager, operation, node.high, cube);
        result = named ? bdd_or(manager, low, high) : make_node(manager, node.bit, low, high);
    }
    return remember(manager, operation, set, cube, result);
}

Bdd bdd_exists(BddManager *manager, Bdd set, Bdd cube) {
    return eliminate(manager, EXISTS, set, cube);
}

/* A long cube takes long to skip through, so the result is also kept under the whole of it. */
Bdd bdd_cofactor(BddManager *manager, Bdd set, Bdd cube) {
    Bdd result = set;
    if (set <= BDD_TRUE || cube <= BDD_TRUE || recall(manager, COFACTOR, set, cube, &result))
        return result;
    return remember(manager, COFACTOR, set, cube, eliminate(manager, COFACTOR, set, cube));
}

/* Coudert and Madre's "restrict". */
Bdd bdd_restrict(BddManager *manager, Bdd set, Bdd care) {
    Bdd result = set;
    if (set <= BDD_TRUE || care <= BDD_TRUE || recall(manager, RESTRICT, set, care, &result))
        return result;
    BddNode node = manager->nodes[set];
    BddNode limit = manager->nodes[care];
    if (limit.bit < node.bit) {
        result = bdd_restrict(manager, set, bdd_or(manager, limit.low, limit.high));
    } else if (limit.bit == node.bit && (limit.low == BDD_FALSE || limit.high == BDD_FALSE)) {
        result = bdd_restrict(manager, limit.low == BDD_FALSE ? node.high : node.low, limit.low | limit.high);
    } else {
        Bdd low = bdd_restrict(manager, node.low, limit.bit == node.bit ? limit.low : care);
        Bdd high = bdd_restrict(manager, node.high, limit.bit == node.bit ? limit.high : care);
        result = make_node(manager, node.bit, low, high);
    }
    return remember(manager, RESTRICT, set, care, result);
}

/* Forgets the bits from `bit` on, or those before it. */
static Bdd cut(BddManager *manager, Operation operation, Bdd set, uint32_t bit) {
    BddNode node = manager->nodes[set];
    Bdd result = operation == FORGET_FROM ? set != BDD_FALSE : set;
    if (node.bit >= bit || recall(manager, operation, set, bit, &result))
        return result;
    Bdd low = cut(manager, operation, node.low, bit);
    Bdd high = cut(manager, operation, node.high, bit);
    return remember(manager, operation, set, bit,
                    operation == FORGET_FROM ? make_node(manager, node.bit, low, high)
                                             : bdd_or(manager, low, high));
}

Bdd bdd_project(BddManager *manager, Bdd set, unsigned first_bit, unsigned end_bit) {
    return cut(manager, FORGET_BEFORE, cut(manager, FORGET_FROM, set, end_bit), first_bit);
}

unsigned bdd_split(const BddManager *manager, Bdd set, Bdd *if_clear, Bdd *if_set) {
    *if_clear = manager->nodes[set].low;
    *if_set = manager->nodes[set].high;
    return manager->nodes[set].bit;
}

void bdd_assign(const BddManager *manager, Bdd cube, uint8_t *bits) {
    for (; cube > BDD_TRUE; cube = manager->nodes[cube].low | manager->nodes[cube].high)
        bits[manager->nodes[cube].bit] = manager->nodes[cube].low == BDD_FALSE;
}

bool bdd_evaluate(const BddManager *manager, Bdd set, const uint8_t *bits) {
    while (set > BDD_TRUE) {
        const BddNode *node = &manager->nodes[set];
        set = bits[node->bit] ? node->high : node->low;
    }
    return set == BDD_TRUE;
}
