/* C4.5, with one tree for each command. A case is the set of events in one second: either the second before
 * an issuing, or a second after which the player did not issue it. Splits go by gain ratio and are pruned by
 * pessimistic error. A leaf that says "issue it" becomes a rule on the one or two events found on its path.
 *
 * Issuings are rare, so the quiet seconds are weighted down to a fixed share. */
#include "arena/learn/learner.h"
#include "arena/rules/numeric.h"

#define WINDOW_MS 1000
#define SAMPLE_MS 250
#define MOST_SAMPLES 512
#define QUIET_PER_ISSUING 2.0
#define LEAST_ISSUINGS 2
#define MOST_RULES 4
/* The normal deviate of C4.5's usual 25% confidence. */
#define PESSIMISM 0.69

typedef struct {
    const Teaching *input;
    Findings *found;
    uint8_t command;
    unsigned issued; /* Their cases are the first so many notes. */
    uint16_t quiet[MOST_SAMPLES];
    int quiet_count;
    double quiet_weight;
    int first_finding;
} Tree;

typedef struct {
    uint16_t present, absent; /* The tests on the way here. */
    uint8_t rival;            /* The runner-up to the last event found present. */
} Path;

typedef struct {
    double issuings, quiet;
} Tally;

/* Counts the cases at a node; by_event gets those among them that have each event. */
static Tally count_cases(const Tree *grown, Path way, Tally by_event[ARENA_EVENTS]) {
    const Teaching *input = grown->input;
    Tally all = {0};
    for (uint32_t index = 0; index < grown->issued + (uint32_t)grown->quiet_count; index++) {
        bool issuing = index < grown->issued;
        unsigned seen = issuing ? input->notes[index].recent_events : grown->quiet[index - grown->issued];
        if ((seen & way.present) != way.present || (seen & way.absent))
            continue;
        Tally one = {issuing, issuing ? 0 : grown->quiet_weight};
        all = (Tally){all.issuings + one.issuings, all.quiet + one.quiet};
        for (; seen; seen &= seen - 1) {
            Tally *with = &by_event[__builtin_ctz(seen)];
            *with = (Tally){with->issuings + one.issuings, with->quiet + one.quiet};
        }
    }
    return all;
}

/* Entropy, times the number of cases. */
static double information(double some, double others) {
    double total = some + others;
    return some < 1e-9 || others < 1e-9
               ? 0
               : some * numeric_log(total / some) + others * numeric_log(total / others);
}

/* The upper confidence limit on the mistakes that a leaf here would make. */
static double pessimistic_errors(Tally cases) {
    double total = cases.issuings + cases.quiet;
    if (total < 1e-9)
        return 0;
    double rate = numeric_min(cases.issuings, cases.quiet) / total;
    double spread = PESSIMISM * PESSIMISM / total;
    return total * (rate + spread / 2 + numeric_sqrt(spread * (rate - rate * rate + spread / 4))) /
           (1 + spread);
}

/* Gain ratios, for those tests that have at least the average gain. Only an event that makes an issuing more
 * likely can be tested, since a rule cannot say "unless". */
static void rate_tests(const Tree *grown, Path way, Tally all, const Tally *by_event, double *ratios) {
    double gains[ARENA_EVENTS] = {0};
    double gain_sum = 0;
    int candidates = 0;
    for (int event = 0; event < ARENA_EVENTS; event++) {
        Tally with = by_event[event];
        uint8_t also = way.present ? (uint8_t)__builtin_ctz(way.present) : ARENA_NO_EVENT;
        if (with.issuings < LEAST_ISSUINGS || with.issuings * all.quiet <= with.quiet * all.issuings + 1e-9 ||
            learner_refuted(grown->input, rule_make_pair(event, also, grown->command)))
            continue;
        gains[event] = information(all.issuings, all.quiet) - information(with.issuings, with.quiet) -
                       information(all.issuings - with.issuings, all.quiet - with.quiet);
        gain_sum += gains[event];
        candidates++;
    }
    for (int event = 0; event < ARENA_EVENTS; event++) {
        double size = by_event[event].issuings + by_event[event].quiet;
        if (gains[event] > 1e-9 && gains[event] * candidates >= gain_sum - 1e-9)
            ratios[event] = gains[event] / information(size, all.issuings + all.quiet - size);
    }
}

static void add_leaf(Tree *grown, Path way, Tally cases, const Tally *by_event) {
    Findings *found = grown->found;
    if (!way.present || cases.issuings <= cases.quiet || found->count - grown->first_finding == MOST_RULES)
        return;
    uint8_t lowest = (uint8_t)__builtin_ctz(way.present);
    uint8_t highest = (uint8_t)(31 - __builtin_clz(way.present));
    found->list[found->count++] = (Finding){
        .rule = rule_make_pair(lowest, highest, grown->command),
        .status = FINDING_LEARNED,
        .confidence = (cases.issuings + 1) / (cases.issuings + cases.quiet + 2),
        .answers = (unsigned)cases.issuings,
        .issued = grown->issued,
        .rival = way.rival,
        .rival_confidence =
            way.rival == ARENA_NO_EVENT ? 0 : by_event[way.rival].issuings / (grown->issued + 2),
    };
}

/* Adds the subtree's rules, and returns its pessimistic errors. */
static double grow(Tree *grown, Path way) {
    Tally by_event[ARENA_EVENTS] = {0};
    Tally all = count_cases(grown, way, by_event);
    double ratios[ARENA_EVENTS] = {0};
    if (__builtin_popcount(way.present) < 2)
        rate_tests(grown, way, all, by_event, ratios);
    uint8_t test = learner_best(ratios, ARENA_NO_EVENT);
    double as_leaf = pessimistic_errors(all);
    if (test != ARENA_NO_EVENT) {
        int before = grown->found->count;
        uint16_t bit = (uint16_t)(1 << test);
        double as_split = grow(grown, (Path){way.present | bit, way.absent, learner_best(ratios, test)});
        as_split += grow(grown, (Path){way.present, way.absent | bit, way.rival});
        /* A second event has to earn its place by a whole case: among twelve, one always helps a little. */
        if (as_split + (way.present ? 1 : 0) < as_leaf)
            return as_split;
        grown->found->count = before;
    }
    add_leaf(grown, way, all, by_event);
    return as_leaf;
}

/* Only up to the last issuing: silence after that may just mean that the lesson was over. */
static void sample_quiet_seconds(Tree *grown, uint32_t until_ms) {
    const Teaching *input = grown->input;
    uint32_t stride = until_ms / MOST_SAMPLES >= SAMPLE_MS ? until_ms / MOST_SAMPLES + 1 : SAMPLE_MS;
    uint32_t before = 0;
    const Demonstration *next = input->shown;
    for (uint32_t ms = stride; ms < until_ms; ms += stride) {
        while (before < input->event_count && input->events[before].ms <= ms)
            before++;
        while (next->command != grown->command || next->ms + WINDOW_MS / 2 < ms)
            next++;
        if (next->ms > ms + WINDOW_MS / 2)
            grown->quiet[grown->quiet_count++] = learner_events_since(input, before, (int64_t)ms - WINDOW_MS);
    }
}

void learn_tree(const Teaching *input, Findings *found) {
    for (int index = 0; index < RULE_COMMANDS; index++) {
        Tree grown = {input, found, rule_commands[index], .first_finding = found->count};
        uint32_t last_ms = 0;
        for (const Demonstration *shown = input->shown; shown < input->shown + input->shown_count; shown++) {
            if (shown->command != grown.command)
                continue;
            input->notes[grown.issued++].recent_events =
                learner_events_since(input, shown->events_before, (int64_t)shown->ms - WINDOW_MS);
            last_ms = shown->ms;
        }
        if (grown.issued < LEAST_ISSUINGS)
            continue;
        sample_quiet_seconds(&grown, last_ms);
        grown.quiet_weight = QUIET_PER_ISSUING * grown.issued / numeric_max(grown.quiet_count, 1);
        grow(&grown, (Path){0, 0, ARENA_NO_EVENT});
    }
}
