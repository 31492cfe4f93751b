/* The half of evidence.h that looks at time: which events came how long before each demonstration, which went
 * unanswered, and which reaction makes most sense of it all. */
#include "arena/learn/evidence.h"
#include "arena/rules/numeric.h"

#define BIN_MS 25
#define BINS 120
/* Enough to fit three numbers, and it keeps the fit's cost the same in a lesson of any length. */
#define FIT_DEMONSTRATIONS 40
/* Any teacher is sometimes far off their usual pace. */
#define ODD_SHARE 0.03
/* A command is decided this long before the key goes down, and from then on the teacher is watching again. */
#define HAND_MS 220
#define SAME_AGAIN 0.01F
/* A teacher seldom gives an answer that a rule has just given. */
#define ALREADY_ANSWERED 0.05F
#define USUAL_MEDIAN 0.55
#define USUAL_SPREAD 0.4
#define GAP_SPREAD 0.45
/* How strongly a command prompts a further answer to its event, next to the event itself. */
#define FOLLOW_ON 1.5F
/* A command that no event was well timed for passes little on. */
#define UNPROMPTED 0.1F
#define SQRT_TWO_PI 2.5066283
/* The prior on a reaction: standard deviations of the logarithms of its median and its spread. */
#define MEDIAN_DEVIATION 0.5
#define SPREAD_DEVIATION 0.3
/* The most that an odd median can cost, squared: a teacher that is a program may be far quicker than a
 * person. */
#define ODDEST_MEDIAN 8
/* The values that the fit tries. */
#define USUAL_MEMORY 0.5
#define SHORT_MEMORY 0.05
#define LONG_MEMORY 0.95
#define MEDIAN_STEP 1.16
#define NARROW_SPREAD 0.3
#define WIDE_SPREAD 0.55

typedef struct {
    float density[BINS];   /* Per second. */
    float still_due[BINS]; /* The share of answers that take longer. */
} DelayTable;

static double log_normal(double log_delay, double log_median, double spread) {
    double distance = (log_delay - log_median) / spread;
    return numeric_exp(-distance * distance / 2 - log_delay) / (spread * SQRT_TWO_PI);
}

static void tabulate(double median, double spread, DelayTable *table) {
    double log_median = numeric_log(median);
    double due = 0;
    for (int bin = BINS - 1; bin >= 0; bin--) {
        double log_delay = numeric_log((bin + 0.5) * BIN_MS / 1000);
        double density = (1 - ODD_SHARE) * log_normal(log_delay, log_median, spread) +
                         ODD_SHARE * log_normal(log_delay, log_median, 1);
        table->density[bin] = (float)density;
        table->still_due[bin] = (float)due;
        due += density * BIN_MS / 1000;
    }
}

static void count_events(Evidence *facts, uint32_t *at, uint32_t until) {
    for (; *at < until; ++*at) {
        const LessonEvent *event = &facts->input->events[*at];
        facts->happened[event->event]++;
        facts->last_fired[event->event] = event->fired;
        for (uint32_t fired = event->fired; fired; fired &= fired - 1)
            facts->histories[__builtin_ctz(fired)].fired[event->event]++;
    }
}

/* Links each command's demonstrations, and counts the chances to answer between them. */
static void trace(Evidence *facts, const Teaching *input, uint32_t from) {
    *facts = (Evidence){.input = input, .from = from};
    const Demonstration *last = &input->shown[input->shown_count - 1];
    uint32_t at = from ? input->shown[from - 1].events_before : 0;
    facts->seconds = (last->ms - (from ? input->shown[from - 1].ms : 0)) / 1000.0 + 1;
    uint32_t previous[ARENA_COMMAND_CODES] = {0};
    unsigned counted[ARENA_COMMAND_CODES][ARENA_EVENTS] = {0};
    for (uint32_t index = from; index < input->shown_count; index++) {
        uint8_t command = input->shown[index].command;
        CommandHistory *history = &facts->histories[command];
        count_events(facts, &at, input->shown[index].events_before);
        *(history->count++ ? &input->notes[previous[command]].next : &history->first) = index;
        previous[command] = index;
        input->notes[index].next = EVIDENCE_NONE;
        for (int event = 0; event < ARENA_EVENTS; event++) {
            unsigned chances = facts->happened[event] - history->fired[event];
            input->notes[index].chances[event] = (float)(chances - counted[command][event]);
            counted[command][event] = chances;
        }
    }
    count_events(facts, &at, input->event_count);
    for (int command = 0; command < ARENA_COMMAND_CODES; command++)
        for (int event = 0; event < ARENA_EVENTS; event++)
            facts->histories[command].later_chances[event] =
                (float)(facts->happened[event] - facts->histories[command].fired[event] -
                        counted[command][event]);
}

/* How well each sort of event is timed to have prompted this demonstration. `cut_short` adds up the pull that
 * events lost because the demonstration came first. */
static void time_events(const Teaching *input, uint32_t index, const DelayTable *table, float memory,
                        float *cut_short) {
    const Demonstration *shown = &input->shown[index];
    float *timing = input->notes[index].timing;
    for (int event = 0; event < ARENA_EVENTS; event++)
        timing[event] = 0;
    uint32_t earlier = index;
    float pull = 1;
    for (uint32_t at = shown->events_before; at-- > learner_oldest(shown->events_before);) {
        LessonEvent event = input->events[at];
        uint32_t delay = shown->ms - event.ms;
        if (delay >= BINS * BIN_MS)
            return;
        /* One event is hardly ever two demonstrations of the same command. */
        for (; earlier && input->shown[earlier - 1].ms > event.ms + HAND_MS && pull > 1e-9F; earlier--)
            pull *= input->shown[earlier - 1].command == shown->command ? SAME_AGAIN : memory;
        float need = event.fired >> shown->command & 1 ? ALREADY_ANSWERED : 1;
        timing[event.event] += table->density[delay / BIN_MS] * pull * need;
        if (earlier == index && delay > HAND_MS)
            cut_short[event.event] += (1 - memory) * table->still_due[delay / BIN_MS];
    }
}

/* Lets a demonstration be a further answer to whatever prompted the one before. That is one more chance for
 * every other command, taken or not, so it is set against what was cut short. */
static void follow_on(const Teaching *input, uint32_t index, const DelayTable *gaps, float *cut_short,
                      float *before_earlier) {
    const Demonstration *shown = &input->shown[index];
    const float *earlier = input->notes[index - 1].timing;
    uint32_t bin = (shown->ms - shown[-1].ms) / BIN_MS;
    float density = bin < BINS && shown->command != shown[-1].command ? gaps->density[bin] : 0;
    float passed = bin < BINS ? 1 - gaps->still_due[bin] : 1;
    float total = UNPROMPTED;
    for (int event = 0; event < ARENA_EVENTS; event++)
        total += earlier[event];
    float scale = FOLLOW_ON / total;
    for (int event = 0; event < ARENA_EVENTS; event++) {
        float pull = earlier[event] * scale;
        input->notes[index].timing[event] += pull * density;
        cut_short[event] -= pull * passed;
        before_earlier[event] -= pull * passed;
    }
}

static void weigh(Evidence *facts, Reaction pace) {
    const Teaching *input = facts->input;
    DelayTable table, gaps;
    tabulate(pace.median, pace.spread, &table);
    if (pace.gap > 0)
        tabulate(pace.gap, GAP_SPREAD, &gaps);
    facts->fitted = pace;
    float cut_short[ARENA_EVENTS] = {0};
    float counted[ARENA_COMMAND_CODES][ARENA_EVENTS] = {0};
    for (uint32_t index = facts->from; index < input->shown_count; index++) {
        LearnerNotes *notes = &input->notes[index];
        float *before = counted[input->shown[index].command];
        time_events(input, index, &table, (float)pace.memory, cut_short);
        if (pace.gap > 0 && index > facts->from)
            follow_on(input, index, &gaps, cut_short, counted[input->shown[index - 1].command]);
        for (int event = 0; event < ARENA_EVENTS; event++) {
            notes->silence[event] =
                evidence_silence(notes->chances[event] - (cut_short[event] - before[event]));
            before[event] = cut_short[event];
        }
    }
    for (int command = 0; command < ARENA_COMMAND_CODES; command++) {
        CommandHistory *history = &facts->histories[command];
        for (int event = 0; history->count && event < ARENA_EVENTS; event++)
            history->later_silence[event] = evidence_silence(history->later_chances[event] -
                                                             (cut_short[event] - counted[command][event]));
    }
}

typedef struct {
    Reaction pace;
    double merit;
} Fit;

static void consider(Evidence *facts, Reaction pace, Fit *best) {
    weigh(facts, pace);
    double odd_median = numeric_log(pace.median / USUAL_MEDIAN) / MEDIAN_DEVIATION;
    double odd_spread = numeric_log(pace.spread / USUAL_SPREAD) / SPREAD_DEVIATION;
    double merit = -(numeric_min(odd_median * odd_median, ODDEST_MEDIAN) + odd_spread * odd_spread) / 2;
    for (int index = 0; index < RULE_COMMANDS; index++)
        if (facts->histories[rule_commands[index]].count >= 2)
            merit += evidence_strength(facts, rule_commands[index]);
    if (merit > best->merit)
        *best = (Fit){pace, merit};
}

/* A coarse look over all paces, then one number at a time. */
static Reaction fit_reaction(Evidence *facts) {
    static const double medians[] = {0.45, 0.72, 0.28, 1.15, 1.7, 0.12, 0.03};
    static const double gaps[] = {0.3, 0.65};
    Fit best = {{USUAL_MEDIAN, USUAL_SPREAD, USUAL_MEMORY, 0}, -1e300};
    for (size_t index = 0; index < sizeof medians / sizeof *medians; index++)
        consider(facts, (Reaction){medians[index], USUAL_SPREAD, USUAL_MEMORY, 0}, &best);
    Reaction so_far = best.pace;
    consider(facts, (Reaction){so_far.median, so_far.spread, SHORT_MEMORY, 0}, &best);
    consider(facts, (Reaction){so_far.median, so_far.spread, LONG_MEMORY, 0}, &best);
    /* Further answers come late, and will have misled the look above about the first ones. */
    for (int index = 0; index < 4; index++)
        consider(facts, (Reaction){medians[index / 2], USUAL_SPREAD, SHORT_MEMORY, gaps[index % 2]}, &best);
    so_far = best.pace;
    consider(facts, (Reaction){so_far.median * MEDIAN_STEP, so_far.spread, so_far.memory, so_far.gap}, &best);
    consider(facts, (Reaction){so_far.median / MEDIAN_STEP, so_far.spread, so_far.memory, so_far.gap}, &best);
    so_far = best.pace;
    consider(facts, (Reaction){so_far.median, NARROW_SPREAD, so_far.memory, so_far.gap}, &best);
    consider(facts, (Reaction){so_far.median, WIDE_SPREAD, so_far.memory, so_far.gap}, &best);
    return best.pace;
}

void evidence_gather(Evidence *facts, const Teaching *input) {
    uint32_t from = input->shown_count > FIT_DEMONSTRATIONS ? input->shown_count - FIT_DEMONSTRATIONS : 0;
    trace(facts, input, from);
    Reaction pace = fit_reaction(facts);
    if (from)
        trace(facts, input, 0);
    weigh(facts, pace);
}
