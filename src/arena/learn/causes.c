/* The half of evidence.h that looks for reasons. For one event and one command, the teacher is in a hidden
 * state (not begun, teaching, or stopped), and a forward pass over the demonstrations sums over its
 * histories.
 *
 * A command with several causes is fitted one cause at a time. Each leaves in notes[].explained how strongly
 * it claims each demonstration, and the others have to beat that. Every likelihood here is a ratio to the
 * case in which the cause does not exist.
 *
 * A teacher stops showing a rule when it comes into force, so its evidence stays at two or three
 * demonstrations while the next rule's grows. A rule that was in force is therefore *standing*: it starts
 * from better odds, and further demonstrations are expected to have a new cause. */
#include "arena/learn/evidence.h"
#include "arena/rules/numeric.h"

/* Answers to each chance. Three teachers are averaged: this eager, and three and nine times so. */
#define LEAST_EAGERNESS 0.25
#define EAGERNESSES 3
#define STARTS_AT_ONCE 0.6
#define STOPS 0.15
#define RESUMES 0.05
/* Wrong clicks: the rate a second of any one command, and its growth with the rate of all commands. */
#define LEAST_MISTAKES 0.002
#define MISTAKES_PER_COMMAND 0.005
/* Odds, before any evidence, that a given event is a command's first cause, or a further one. */
#define FIRST_CAUSE_ODDS 0.025
#define FURTHER_CAUSE_ODDS 0.002
/* The same for a standing cause, and for one that follows it. A teacher cannot miss a wrong rule about the
 * player, so leaving such a rule in force says more. */
#define STANDING_ODDS 0.1
#define WITNESSED_ODDS 2.0
#define NEXT_CAUSE_ODDS 0.025
/* What stood is worked out again from this many of a command's first demonstrations. */
#define RETRACED 10
/* The odds of a command that is simply issued now and then, for no reason. */
#define HABIT_ODDS 0.005
/* A further cause is tried at this probability, and kept if each cause then explains this many
 * demonstrations. */
#define WORTH_TRYING 0.01
#define LEAST_ANSWERS 1.5
#define LEAST_STANDING_ANSWERS 0.7
#define LIKELY_CAUSE 0.5
/* A teacher goes on until a rule appears, and then stops. So a cause that follows a standing one waits until
 * it is this likely: one put in force too soon would never get the evidence to settle it. */
#define LIKELY_NEXT_CAUSE 0.9
/* The share of demonstrations that may go unexplained while looking for events that fit the rest exactly. */
#define LOOSE_SHARE 0.25
#define MANY_DEMONSTRATIONS 7
/* States stay between these, since arithmetic on numbers near the smallest is very slow. */
#define BIG 1e50
#define TINY 1e-100

enum { NOT_BEGUN, TEACHING, STOPPED };

typedef struct {
    const Evidence *facts;
    const CommandHistory *history;
    LearnerNotes *notes;
    uint8_t command;
    double mistakes;
    uint8_t events[EVIDENCE_MOST_CAUSES];
    int count;
    uint16_t standing; /* A bit for each event. */
} CauseFit;

/* One event's claim on the command, for one eagerness, against all causes but the one in `slot`. */
typedef struct {
    uint8_t event;
    int level, slot;
    double eagerness;
    double begins; /* The probability that a late start falls on a given chance. */
} Hypothesis;

float evidence_silence(float chances) {
    return chances > 0 ? (float)numeric_exp(-numeric_min(LEAST_EAGERNESS * chances, 20)) : 1;
}

static double at_level(double silence, int level) {
    double cube = silence * silence * silence;
    return level == 0 ? silence : level == 1 ? cube : cube * cube * cube;
}

static double other_causes(const CauseFit *fit, const LearnerNotes *notes, int except) {
    double rate = fit->mistakes;
    for (int slot = 0; slot < fit->count; slot++)
        rate += slot == except ? 0 : notes->explained[slot];
    return rate;
}

static double eagerness_at(int level) {
    return LEAST_EAGERNESS * (level == 0 ? 1 : level == 1 ? 3 : 9);
}

static Hypothesis make_hypothesis(const CauseFit *fit, uint8_t event, int level, int slot) {
    double chances = fit->facts->happened[event] - fit->history->fired[event];
    return (Hypothesis){event, level, slot, eagerness_at(level), 1 / (chances + 2)};
}

/* Moves the weights of the three states past one demonstration. */
static inline void advance(double not_begun, double *teaching, double *stopped, Hypothesis hypothesis,
                           double silence, double timing) {
    double still_teaching = *teaching * silence;
    double answered = timing * (still_teaching * hypothesis.eagerness +
                                (not_begun + *stopped * RESUMES) * hypothesis.begins);
    *teaching = still_teaching + (answered * (1 - STOPS) + TINY);
    *stopped += answered * STOPS;
}

/* The forward pass for every event and eagerness at once, which is where the learner's time goes. It is laid
 * out so that the compiler can take several events in one instruction. */
#define LANES 14
typedef struct {
    double teaching[EAGERNESSES][LANES], stopped[EAGERNESSES][LANES];
    double not_begun[LANES];
    double scales[LANES]; /* The logarithm of what each event's states have been divided by. */
} ForwardPass;

static void rescale(ForwardPass *pass, int event) {
    for (int level = 0; level < EAGERNESSES; level++) {
        pass->teaching[level][event] = pass->teaching[level][event] / BIG + TINY;
        pass->stopped[level][event] = pass->stopped[level][event] / BIG + TINY;
    }
    pass->not_begun[event] = pass->not_begun[event] / BIG + TINY;
    pass->scales[event] += numeric_log(BIG);
}

static inline void advance_lane(ForwardPass *pass, int level, int event, double begins, double silence,
                                double timing) {
    advance(pass->not_begun[event], &pass->teaching[level][event], &pass->stopped[level][event],
            (Hypothesis){.eagerness = eagerness_at(level), .begins = begins}, silence, timing);
}

static void advance_all(const CauseFit *fit, int slot, ForwardPass *result) {
    ForwardPass pass = {0};
    double begins[LANES] = {0}, silence[LANES] = {0}, timing[LANES] = {0};
    for (int event = 0; event < ARENA_EVENTS; event++) {
        begins[event] = make_hypothesis(fit, event, 0, slot).begins;
        pass.not_begun[event] = 1 - STARTS_AT_ONCE;
        for (int level = 0; level < EAGERNESSES; level++)
            pass.teaching[level][event] = STARTS_AT_ONCE;
    }
    for (uint32_t index = fit->history->first; index != EVIDENCE_NONE; index = fit->notes[index].next) {
        const LearnerNotes *notes = &fit->notes[index];
        double surprise = 1 / other_causes(fit, notes, slot);
        for (int event = 0; event < ARENA_EVENTS; event++) {
            silence[event] = notes->silence[event];
            timing[event] = notes->timing[event] * surprise;
        }
        for (int event = 0; event < LANES; event++) {
            double quiet = silence[event];
            advance_lane(&pass, 0, event, begins[event], quiet, timing[event]);
            advance_lane(&pass, 1, event, begins[event], at_level(quiet, 1), timing[event]);
            advance_lane(&pass, 2, event, begins[event], at_level(quiet, 2), timing[event]);
        }
        for (int event = 0; event < ARENA_EVENTS; event++)
            if (pass.stopped[0][event] + pass.stopped[1][event] + pass.stopped[2][event] > BIG)
                rescale(&pass, event);
    }
    *result = pass;
}

/* The log-likelihood ratio of an event, and the eagerness that suits it best. */
static double support(const CauseFit *fit, const ForwardPass *pass, uint8_t event, int *best_level) {
    double sum = 0;
    double most = -1;
    for (int level = 0; level < EAGERNESSES; level++) {
        double ratio = pass->stopped[level][event] +
                       pass->teaching[level][event] * at_level(fit->history->later_silence[event], level);
        sum += ratio;
        if (ratio > most) {
            most = ratio;
            *best_level = level;
        }
    }
    return pass->scales[event] + numeric_log(sum / EAGERNESSES);
}

/* Only the ratios matter, so it waits until there is need. */
static void normalise(double *state) {
    double sum = state[NOT_BEGUN] + state[TEACHING] + state[STOPPED];
    if (sum < 1e10 && sum > 1e-10)
        return;
    for (int which = 0; which < 3; which++)
        state[which] = state[which] / sum + TINY;
}

/* Reverses the history's links, and returns its new head. */
static uint32_t reverse_history(LearnerNotes *notes, uint32_t index) {
    uint32_t behind = EVIDENCE_NONE;
    while (index != EVIDENCE_NONE) {
        uint32_t ahead = notes[index].next;
        notes[index].next = behind;
        behind = index;
        index = ahead;
    }
    return behind;
}

/* Forward and then backward, to find how likely each demonstration is to be this event's. Returns their sum,
 * and with `keep` leaves them for the other causes to beat. */
static double apportion(const CauseFit *fit, Hypothesis hypothesis, bool keep) {
    double state[3] = {1 - STARTS_AT_ONCE, STARTS_AT_ONCE, 0};
    for (uint32_t index = fit->history->first; index != EVIDENCE_NONE; index = fit->notes[index].next) {
        LearnerNotes *notes = &fit->notes[index];
        for (int which = 0; which < 3; which++)
            notes->forward[which] = state[which];
        advance(state[NOT_BEGUN], &state[TEACHING], &state[STOPPED], hypothesis,
                at_level(notes->silence[hypothesis.event], hypothesis.level),
                notes->timing[hypothesis.event] / other_causes(fit, notes, hypothesis.slot));
        normalise(state);
    }
    double future[3] = {0, at_level(fit->history->later_silence[hypothesis.event], hypothesis.level), 1};
    double answers = 0;
    uint32_t last = reverse_history(fit->notes, fit->history->first);
    for (uint32_t index = last; index != EVIDENCE_NONE; index = fit->notes[index].next) {
        LearnerNotes *notes = &fit->notes[index];
        double others = other_causes(fit, notes, hypothesis.slot);
        double silence = at_level(notes->silence[hypothesis.event], hypothesis.level);
        double answer = notes->timing[hypothesis.event] / others *
                        (future[TEACHING] * (1 - STOPS) + future[STOPPED] * STOPS);
        double by_answer[3] = {answer * hypothesis.begins, answer * hypothesis.eagerness * silence,
                               answer * hypothesis.begins * RESUMES};
        future[TEACHING] = future[TEACHING] * silence + TINY;
        double yes = 0;
        double no = 1e-300;
        for (int which = 0; which < 3; which++) {
            yes += notes->forward[which] * by_answer[which];
            no += notes->forward[which] * future[which];
            future[which] += by_answer[which];
        }
        normalise(future);
        answers += yes / (yes + no);
        if (keep)
            notes->explained[hypothesis.slot] =
                (float)numeric_min(others * yes / no, notes->timing[hypothesis.event] * hypothesis.eagerness);
    }
    reverse_history(fit->notes, last);
    return answers;
}

/* The log-likelihood ratio of issuing the command at a steady rate. */
static double habit_support(const CauseFit *fit, int slot) {
    static const double shares[] = {0.1, 0.35, 1};
    double best = -1e300;
    for (int which = 0; which < 3; which++) {
        double expected = shares[which] * fit->history->count;
        double sum = -expected;
        double product = 1;
        for (uint32_t index = fit->history->first; index != EVIDENCE_NONE; index = fit->notes[index].next) {
            product *= 1 + expected / fit->facts->seconds / other_causes(fit, &fit->notes[index], slot);
            if (product > BIG) {
                sum += numeric_log(product);
                product = 1;
            }
        }
        best = numeric_max(best, sum + numeric_log(product));
    }
    return best;
}

static bool is_open(const CauseFit *fit, uint8_t event, int slot) {
    for (int other = 0; other < fit->count; other++)
        if (other != slot && fit->events[other] == event)
            return false;
    return !learner_refuted(fit->facts->input, rule_make(event, fit->command));
}

static double prior_odds(const CauseFit *fit, uint8_t event, int slot) {
    if (fit->standing >> event & 1)
        return rule_involves_player(rule_make(event, fit->command)) ? WITNESSED_ODDS : STANDING_ODDS;
    return !slot ? FIRST_CAUSE_ODDS : fit->standing ? NEXT_CAUSE_ODDS : FURTHER_CAUSE_ODDS;
}

/* Weighs every event for one slot, given the other slots. Returns the log of the total odds. */
static double weigh_slot(const CauseFit *fit, int slot, double *probability, int *levels) {
    ForwardPass pass;
    advance_all(fit, slot, &pass);
    double odds[ARENA_EVENTS];
    double habit = numeric_log(HABIT_ODDS) + habit_support(fit, slot);
    double top = numeric_max(habit, 0);
    for (int event = 0; event < ARENA_EVENTS; event++) {
        odds[event] = -1e300;
        if (is_open(fit, event, slot))
            odds[event] =
                numeric_log(prior_odds(fit, event, slot)) + support(fit, &pass, event, &levels[event]);
        top = numeric_max(top, odds[event]);
    }
    double total = numeric_exp(-top) + numeric_exp(habit - top);
    for (int event = 0; event < ARENA_EVENTS; event++)
        total += probability[event] = numeric_exp(odds[event] - top);
    for (int event = 0; event < ARENA_EVENTS; event++)
        probability[event] /= total;
    return top + numeric_log(total);
}

/* Gives a slot to its likeliest event. Returns the probability that the slot holds any cause. */
static double settle(CauseFit *fit, int slot, Cause *reason) {
    int levels[ARENA_EVENTS] = {0};
    *reason = (Cause){.standing = fit->standing};
    weigh_slot(fit, slot, reason->probability, levels);
    uint8_t best = learner_best(reason->probability, ARENA_NO_EVENT);
    double any = 0;
    for (int event = 0; event < ARENA_EVENTS; event++) {
        any += reason->probability[event];
        if (event != best && reason->probability[event] > 0.02)
            reason->answers[event] = apportion(fit, make_hypothesis(fit, event, levels[event], slot), false);
    }
    fit->events[slot] = best;
    if (best != ARENA_NO_EVENT)
        reason->answers[best] = apportion(fit, make_hypothesis(fit, best, levels[best], slot), true);
    return any;
}

static CauseFit start_fit(const Evidence *facts, uint8_t command) {
    double commands = facts->input->shown_count - facts->from;
    return (CauseFit){facts, &facts->histories[command], facts->input->notes, command,
                      .mistakes = LEAST_MISTAKES + MISTAKES_PER_COMMAND * commands / facts->seconds};
}

/* A rate of commands that need no explaining, for when there may be causes that have not been found yet. */
static double loose_rate(const CauseFit *fit) {
    return LOOSE_SHARE * fit->history->count / fit->facts->seconds;
}

double evidence_strength(const Evidence *facts, uint8_t command) {
    CauseFit fit = start_fit(facts, command);
    /* One that is shown this often tends to have several causes, and a pace that let one event explain it all
     * would be wrong. */
    if (fit.history->count >= MANY_DEMONSTRATIONS)
        fit.mistakes += loose_rate(&fit);
    double probability[ARENA_EVENTS];
    int levels[ARENA_EVENTS];
    return weigh_slot(&fit, 0, probability, levels);
}

bool evidence_suffices(const Cause *reason, uint8_t event) {
    return reason->answers[event] >= (reason->standing >> event & 1 ? LEAST_STANDING_ANSWERS : LEAST_ANSWERS);
}

bool evidence_makes_law(const Cause *reason, uint8_t event) {
    bool follows_another = reason->standing && !(reason->standing >> event & 1);
    return evidence_suffices(reason, event) &&
           reason->probability[event] >= (follows_another ? LIKELY_NEXT_CAUSE : EVIDENCE_LIKELY);
}

/* The earlier causes were chosen to explain everything alone; with help, other events may do better. True
 * when they all still have something to explain. */
static bool share_out(CauseFit *fit, Cause *causes) {
    Cause shared[EVIDENCE_MOST_CAUSES];
    for (int slot = 0; slot < fit->count; slot++)
        if (settle(fit, slot, &shared[slot]) < LIKELY_CAUSE ||
            !evidence_suffices(&shared[slot], fit->events[slot]))
            return false;
    for (int slot = 0; slot < fit->count; slot++)
        causes[slot] = shared[slot];
    return true;
}

/* Adds one cause at a time, each to explain as much as it can. Returns how many of them are likely. */
static int search_by_coverage(CauseFit *fit, Cause *causes) {
    while (fit->count < EVIDENCE_MOST_CAUSES && (uint32_t)fit->count < fit->history->count) {
        int newest = fit->count++;
        double any = settle(fit, newest, &causes[newest]);
        if (newest ? any < WORTH_TRYING || !share_out(fit, causes) : any < LIKELY_CAUSE)
            return newest;
    }
    return fit->count;
}

/* When a command has several causes, the best single explanation is often a habit, or a common event that
 * fits everything loosely. So this search chooses events as if many demonstrations needed no explaining,
 * which favours those that fit a few exactly, and then puts them to the usual test. Returns how many passed
 * it, if more than `to_beat`; or 0. */
static int search_by_precision(CauseFit fit, int to_beat, Cause *causes) {
    double mistakes = fit.mistakes;
    int found = 0;
    for (fit.count = 1; fit.count <= EVIDENCE_MOST_CAUSES && 2U * fit.count <= fit.history->count;
         fit.count++) {
        Cause newest;
        fit.mistakes = mistakes + loose_rate(&fit);
        if (settle(&fit, fit.count - 1, &newest) < WORTH_TRYING)
            break;
        fit.mistakes = mistakes;
        if (fit.count > to_beat && share_out(&fit, causes))
            found = fit.count;
    }
    return found;
}

static int search(CauseFit fit, Cause *causes) {
    int likely = search_by_coverage(&fit, causes);
    int better = likely < EVIDENCE_MOST_CAUSES ? search_by_precision(fit, likely ? likely : 1, causes) : 0;
    return better ? better : fit.count;
}

/* The events that are in force as causes, if the command's history is cut short after `last`. */
static uint16_t in_force_after(CauseFit fit, uint32_t last, uint32_t count) {
    CommandHistory early = *fit.history;
    early.count = count;
    for (int event = 0; event < ARENA_EVENTS; event++)
        early.later_silence[event] = 1;
    fit.history = &early;
    uint32_t next = fit.notes[last].next;
    fit.notes[last].next = EVIDENCE_NONE;
    Cause causes[EVIDENCE_MOST_CAUSES];
    int found = search(fit, causes);
    fit.notes[last].next = next;
    uint16_t events = 0;
    for (const Cause *reason = causes; reason < causes + found; reason++) {
        uint8_t best = learner_best(reason->probability, ARENA_NO_EVENT);
        if (best != ARENA_NO_EVENT && evidence_makes_law(reason, best))
            events |= (uint16_t)(1 << best);
    }
    return events;
}

static uint16_t always_answered(const float *chances) {
    uint16_t events = 0;
    for (int event = 0; event < ARENA_EVENTS; event++)
        events |= (uint16_t)((chances[event] <= 0) << event);
    return events;
}

/* A rule may be in force and not have fired yet, so this learns again from each beginning of the history. One
 * whose event then went by with no firing cannot have been in force. */
static uint16_t retrace(CauseFit fit) {
    uint32_t count = 1;
    for (uint32_t last = fit.history->first; count < fit.history->count; count++) {
        if (count >= 2 && count <= RETRACED)
            fit.standing = in_force_after(fit, last, count);
        last = fit.notes[last].next;
        fit.standing &= always_answered(fit.notes[last].chances);
    }
    return fit.standing & always_answered(fit.history->later_chances);
}

int evidence_causes(const Evidence *facts, uint8_t command, bool firings_stand, Cause *causes) {
    CauseFit fit = start_fit(facts, command);
    fit.standing = retrace(fit);
    for (int event = 0; firings_stand && event < ARENA_EVENTS; event++)
        fit.standing |= (uint16_t)((facts->last_fired[event] >> command & 1) << event);
    return search(fit, causes);
}

Finding evidence_finding(const Evidence *facts, const Cause *reason, ArenaRule rule) {
    uint8_t rival = learner_best(reason->probability, rule.event);
    return (Finding){
        .rule = rule,
        .status = FINDING_SUSPECTED,
        .confidence = reason->probability[rule.event],
        .answers = (unsigned)(reason->answers[rule.event] + 0.5),
        .issued = facts->histories[rule.command].count,
        .rival = rival,
        .rival_confidence = rival == ARENA_NO_EVENT ? 0 : reason->probability[rival],
    };
}
