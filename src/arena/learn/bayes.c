/* The two learners that rest on evidence.h. `bayes` enforces a rule once it has been shown twice and is
 * likely. `falsify` does not wait: it enforces a guess after one demonstration, and relies on being refuted.
 */
#include "arena/learn/evidence.h"
#include "arena/rules/numeric.h"

/* Probabilities of a cause: for `bayes` to list it at all, and for `falsify` to stop testing. */
#define WORTH_SHOWING 0.05
#define FURTHER_WORTH_SHOWING (3 * WORTH_SHOWING)
#define SETTLED 0.9
/* Each firing that the player lets pass multiplies a conjecture's odds, up to a point. */
#define CORROBORATION 1.6
#define MOST_CORROBORATIONS 8
#define SOON_SECONDS 5.0

typedef void CauseReader(const Evidence *facts, uint8_t command, const Cause *reason, bool first,
                         Findings *found);

static void read_causes(const Teaching *input, CauseReader *read, bool firings_stand, Findings *found) {
    if (!input->shown_count)
        return;
    Evidence facts;
    evidence_gather(&facts, input);
    found->reaction = facts.fitted.median;
    for (int index = 0; index < RULE_COMMANDS; index++) {
        Cause causes[EVIDENCE_MOST_CAUSES];
        int count = evidence_causes(&facts, rule_commands[index], firings_stand, causes);
        for (int slot = 0; slot < count; slot++)
            read(&facts, rule_commands[index], &causes[slot], slot == 0, found);
    }
}

static void believe(const Evidence *facts, uint8_t command, const Cause *reason, bool first,
                    Findings *found) {
    uint8_t best = learner_best(reason->probability, ARENA_NO_EVENT);
    if (best == ARENA_NO_EVENT || reason->probability[best] < (first ? WORTH_SHOWING : FURTHER_WORTH_SHOWING))
        return;
    Finding belief = evidence_finding(facts, reason, rule_make(best, command));
    if (evidence_makes_law(reason, best))
        belief.status = FINDING_LEARNED;
    found->list[found->count++] = belief;
}

void learn_bayes(const Teaching *input, Findings *found) {
    read_causes(input, believe, true, found);
}

/* Boldness: it takes for granted that there is a cause, and only asks which. */
static Cause corroborate(const CommandHistory *history, Cause reason) {
    double total = 1e-300;
    for (int event = 0; event < ARENA_EVENTS; event++) {
        double survived = numeric_min(history->fired[event], MOST_CORROBORATIONS);
        reason.probability[event] *= numeric_exp(survived * numeric_log(CORROBORATION));
        total += reason.probability[event];
    }
    for (int event = 0; event < ARENA_EVENTS; event++)
        reason.probability[event] /= total;
    return reason;
}

/* A test is worth most when it comes soon and its outcome is in most doubt. */
static uint8_t most_testable(const Evidence *facts, const Cause *reason) {
    double worth[ARENA_EVENTS];
    for (int event = 0; event < ARENA_EVENTS; event++) {
        double probability = reason->probability[event];
        double fires_soon = 1 - numeric_exp(-SOON_SECONDS * facts->happened[event] / facts->seconds);
        worth[event] = probability < WORTH_SHOWING ? 0 : probability * (1 - probability) * fires_soon;
    }
    return learner_best(worth, ARENA_NO_EVENT);
}

static void conjecture(const Evidence *facts, uint8_t command, const Cause *reason, bool first,
                       Findings *found) {
    uint8_t best = learner_best(reason->probability, ARENA_NO_EVENT);
    if (best == ARENA_NO_EVENT || reason->probability[best] < (first ? WORTH_SHOWING : EVIDENCE_LIKELY))
        return;
    Cause bold = corroborate(&facts->histories[command], *reason);
    best = learner_best(bold.probability, ARENA_NO_EVENT);
    bool settled = bold.probability[best] >= SETTLED;
    uint8_t test = settled ? ARENA_NO_EVENT : most_testable(facts, &bold);
    Finding guess = evidence_finding(facts, &bold, rule_make(test == ARENA_NO_EVENT ? best : test, command));
    guess.status = settled && evidence_suffices(reason, best) ? FINDING_LEARNED : FINDING_CONJECTURED;
    found->list[found->count++] = guess;
}

void learn_falsify(const Teaching *input, Findings *found) {
    read_causes(input, conjecture, false, found);
}
