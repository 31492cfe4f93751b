/* The best rules are those with the shortest description: the bits of their phrases, and for each
 * demonstration that they do not give, the bits of a slip. The newest counts double, so that the room obeys
 * it.
 * It also costs to call it a coincidence that a peg sank just as a block came onto a plate.
 *
 * The search is best first, over single edits. For a demonstration that goes wrong, it traces the turn, and
 * tries only the edits that concern that turn's events and pieces. One that does not help there is dropped
 * after a single turn is played, unless it sets off new events, as a shot does. Rules that are near the best
 * are also reworded, which finds simpler ones and their rivals.
 *
 * Such a climb starts from the last rules, and another from their rivals. To escape a wrong first idea, more
 * start from the best with one effect taken out, and from no rules. */
#include "mechanics/learn/infer.h"

#include "mechanics/learn/neighbours.h"

enum { WORK_TO_EXPLAIN = 50000, WORK_IN_ALL = 65000, PATIENCE = 3, MOST_FOCUSES = 3, EXPANDED_SLOTS = 4096 };
enum { NEWEST_WEIGHT = 2, COST_OF_A_COINCIDENCE = 9, NEAR_THE_BEST = 3, FURTHEST_DETOUR = 90 };

typedef struct {
    Lexicon *lexicon;
    Mechanic *room;
    const Evidence *evidence;
    uint32_t landmarks[MOST_DEMONSTRATIONS];
    unsigned used; /* in the last turn that was played */
    Readings *best, frontier;
    uint64_t expanded[EXPANDED_SLOTS];
    int expansions;
    long work;
    int likeliest_to_fail;

    /* Of the hypothesis whose neighbours are being tried: */
    int most_cost;
    int focus, focus_misfit, focus_events; /* a demonstration that it gets wrong */
    Reading fix;                           /* the cheapest neighbour that gets one of those right */
} Search;

static int misfit(Search *search, int index, TurnTrace *trace) {
    const Demonstration *shown = search->evidence->items[index];
    search->work += trace ? 2 : 1;
    Outcome played = situation_play(&shown->situation, search->room, trace);
    search->used = played.used;
    int distance = outcome_distance(&shown->situation.board, shown->outcome, played);
    return index == search->evidence->count - 1 ? NEWEST_WEIGHT * distance : distance;
}

static void offer(Readings *readings, const Reading *reading) {
    int at = readings->count;
    for (int i = readings->count - 1; i >= 0 && readings->items[i].cost >= reading->cost; i--) {
        if (readings->items[i].hash == reading->hash)
            return;
        at = readings->items[i].cost > reading->cost ? i : at;
    }
    if (at == MOST_READINGS)
        return;
    readings->count = MIN(readings->count + 1, MOST_READINGS);
    memmove(readings->items + at + 1, readings->items + at,
            (size_t)(readings->count - at - 1) * sizeof *reading);
    readings->items[at] = *reading;
}

static uint64_t *slot_of(Search *search, uint64_t hash) {
    uint64_t slot = hash >> 32;
    while (search->expanded[slot % EXPANDED_SLOTS] && search->expanded[slot % EXPANDED_SLOTS] != hash)
        slot++;
    return &search->expanded[slot % EXPANDED_SLOTS];
}

/* The rules are installed. `cost` is their own. */
static void score(Search *search, const Hypothesis *rules, int cost, bool is_fix) {
    int count = search->evidence->count;
    for (int i = 0; i < count && cost <= search->most_cost; i++) {
        int index = (search->likeliest_to_fail + i) % count;
        cost += misfit(search, index, NULL);
        cost += search->landmarks[index] && !(search->landmarks[index] & search->used) ? COST_OF_A_COINCIDENCE
                                                                                       : 0;
        if (cost > search->most_cost)
            search->likeliest_to_fail = index;
    }
    if (cost > search->most_cost)
        return;
    Reading reading = {*rules, hypothesis_hash(rules), cost};
    offer(search->best, &reading);
    if (*slot_of(search, reading.hash))
        return;
    offer(&search->frontier, &reading);
    if (is_fix && cost < search->fix.cost)
        search->fix = reading;
}

static int cost_of(const Search *search, const Hypothesis *rules) {
    return hypothesis_cost(rules, search->lexicon, &search->evidence->given);
}

static void try_rewording(void *context, const Hypothesis *rules, const Effect *added) {
    (void)added;
    Search *search = context;
    int cost = cost_of(search, rules);
    if (cost <= search->most_cost && hypothesis_install(rules, search->lexicon, search->room))
        score(search, rules, cost, false);
}

static void try_repair(void *context, const Hypothesis *rules, const Effect *added) {
    Search *search = context;
    if (!hypothesis_install(rules, search->lexicon, search->room))
        return;
    int left = misfit(search, search->focus, NULL);
    bool helps = left < search->focus_misfit;
    if (!helps && added &&
        (effect_is_indirect(added) || (added->verb == DO_MOVE && left == search->focus_misfit))) {
        TurnTrace trace;
        misfit(search, search->focus, &trace);
        helps = trace.count > search->focus_events ||
                (added->verb == DO_REFLECT && trace.count != search->focus_events);
    }
    if (helps)
        score(search, rules, cost_of(search, rules), left == 0);
}

static void repair(Search *search, const Reading *reading, int index) {
    const Demonstration *shown = search->evidence->items[index];
    const Board *board = &shown->situation.board;
    TurnTrace trace;
    EventSet events = {.count = 0};
    hypothesis_install(&reading->rules, search->lexicon, search->room);
    Outcome played = situation_play(&shown->situation, search->room, &trace);
    lexicon_add_events(search->lexicon, &trace, &events);
    search->focus = index;
    search->focus_misfit = misfit(search, index, NULL);
    search->focus_events = trace.count;
    search->most_cost = reading->cost + FURTHEST_DETOUR;
    uint32_t things = things_changed(board, shown->outcome.state, played.state) |
                      things_changed(board, shown->outcome.state, shown->situation.state);
    neighbours_visit(&(Neighbourhood){search->lexicon, &reading->rules, &events, things,
                                      shown->outcome.end == TURN_RESTARTS, true, try_repair, search});
}

static void reword(Search *search, const Reading *reading) {
    EventSet events = {.count = 0};
    hypothesis_install(&reading->rules, search->lexicon, search->room);
    for (int i = search->evidence->count - 1; i >= 0; i--) {
        TurnTrace trace;
        misfit(search, i, &trace);
        lexicon_add_events(search->lexicon, &trace, &events);
    }
    search->most_cost = reading->cost + NEAR_THE_BEST;
    neighbours_visit(&(Neighbourhood){search->lexicon, &reading->rules, &events, UINT32_MAX, true, false,
                                      try_rewording, search});
}

/* The newest wrong demonstration is always repaired. The others take turns, as some are slips. */
static void expand(Search *search, const Reading *reading) {
    int wrong[MOST_DEMONSTRATIONS], count = 0;
    *slot_of(search, reading->hash) = reading->hash;
    hypothesis_install(&reading->rules, search->lexicon, search->room);
    for (int i = 0; i < search->evidence->count; i++)
        if (misfit(search, i, NULL))
            wrong[count++] = i;
    for (int i = 0; i < MIN(count, MOST_FOCUSES); i++)
        repair(search, reading, i == 0 ? wrong[count - 1] : wrong[(search->expansions + i) % (count - 1)]);
    search->expansions++;
    if (count == 0 || reading->cost <= search->best->items[0].cost + NEAR_THE_BEST)
        reword(search, reading);
}

static bool obeys_newest(Search *search) {
    hypothesis_install(&search->best->items[0].rules, search->lexicon, search->room);
    return misfit(search, search->evidence->count - 1, NULL) == 0;
}

static void start_from(Search *search, const Hypothesis *rules) {
    search->most_cost = G_MAXINT;
    try_rewording(search, rules, NULL);
}

/* Gives up after some steps without progress, unless it must `persist` until the newest is explained. */
static void climb(Search *search, long most_work, bool persists) {
    Readings *frontier = &search->frontier;
    for (int least = G_MAXINT, idle = 0;
         frontier->count > 0 && search->work < most_work && search->expansions < EXPANDED_SLOTS / 2;) {
        Reading next = frontier->items[0];
        memmove(frontier->items, frontier->items + 1, (size_t)--frontier->count * sizeof next);
        idle = next.cost < least ? 0 : idle + 1;
        least = MIN(least, next.cost);
        if (idle >= PATIENCE && !(persists && !obeys_newest(search)))
            break;
        if (*slot_of(search, next.hash))
            continue;
        search->fix.cost = G_MAXINT;
        expand(search, &next);
        /* A new rule that spoils other demonstrations may need only a condition. */
        Reading fix = search->fix;
        if (idle == 0 && fix.cost >= next.cost && fix.cost < G_MAXINT)
            expand(search, &fix);
    }
    frontier->count = 0;
}

static void rebuild_each_effect(Search *search) {
    Reading best = search->best->items[0];
    for (int rule = (int)best.rules.count - 1; rule >= 0; rule--)
        for (int at = 0; at < best.rules.rules[rule].counts[PART_EFFECTS]; at++) {
            Hypothesis less = best.rules;
            hypothesis_remove_phrase(&less, rule, PART_EFFECTS, at);
            start_from(search, &less);
            climb(search, WORK_IN_ALL, false);
        }
}

void infer_rules(Lexicon *lexicon, Mechanic *room, const Evidence *evidence, Readings *readings) {
    g_autofree Readings *last = g_memdup2(readings, sizeof *readings);
    g_autofree Search *search = g_new(Search, 1);
    *search = (Search){lexicon, room, evidence, .best = readings};
    readings->count = 0;
    for (int i = 0; i < evidence->count; i++)
        search->landmarks[i] = demonstration_landmarks(evidence->items[i]);
    start_from(search, &last->items[0].rules);
    climb(search, WORK_TO_EXPLAIN / 2, true);
    for (int i = 1; i < last->count; i++)
        start_from(search, &last->items[i].rules);
    climb(search, WORK_TO_EXPLAIN * 2 / 3, true);
    start_from(search, &evidence->given);
    climb(search, WORK_TO_EXPLAIN, false);
    rebuild_each_effect(search);
}
