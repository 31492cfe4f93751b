/* Judges a ruleset by the gap between good and bad players. Each of five bots plays the same seeded
 * rounds. The verdict is the first of these that holds:
 *
 *   runaway  the population reaches the cap
 *   inert    no bot's score ever moves
 *   trivial  a mindless bot earns most of what a skilled one does
 *   luck     the skilled bots have no clear lead over the mindless ones
 *   trivial  they have a lead, but nothing is at risk
 *   skill    none of those */
#include "arena/judge/verdict.h"

#include "arena/rules/numeric.h"

#define QUICK_ROUNDS 4
/* Looking ahead in a crowd is dear, so that bot stops early once it has had this much, as bot_step_work
 * counts. */
#define LOOK_AHEAD_WORK 140000000U
/* A lead is clear at this many points, standard errors, and share of all the points that change hands. */
#define CLEAR_POINTS 2.0
#define CLEAR_ERRORS 2.5
#define CLEAR_SHARE 0.2
/* Mindless play pays when it gets this share of the best score. */
#define MINDLESS_SHARE 0.6
/* It must also beat the worst mindless play by this many clear leads. */
#define MINDLESS_LEADS 1.5
/* Opposition is real when it costs this many points a round, and this share of what greed earns. */
#define RISK_POINTS 1.0
#define RISK_SHARE 0.08
/* So is the prevention of this share of what an idle player loses. */
#define PREVENTED_SHARE 0.4
/* It is a runaway if one in this many of the long rounds reaches the cap. */
#define ROUNDS_PER_EXPLOSION 4
/* A merit's fraction stays below 1. A game with no risk is still nearer to skill than one that is mindless.
 */
#define MOST_NEARNESS 0.99
#define RISKLESS_NEARNESS 0.1

const char *const verdict_names[] = {"runaway", "inert", "luck", "trivial", "skill"};

typedef struct {
    const ArenaRules *rules;
    Verdict *found;
    int own_points; /* In this step. */
} RoundTally;

static void count_firing(void *context, const ArenaNote *note) {
    RoundTally *seen = context;
    if (note->rule == ARENA_NO_RULE)
        return;
    ArenaRule rule = seen->rules->list[note->rule];
    seen->found->firings[note->rule]++;
    seen->own_points += rule_involves_player(rule) ? rule_points(rule) : 0;
}

/* Adds one round to a record's sums. Returns the step at which the full cap was hit, or 0. */
static int play_round(Verdict *found, const ArenaRules *rules, Bot player, VerdictTerms terms, int seconds,
                      BotRecord *record) {
    uint64_t seed = rng_mix(terms.seed * 1000 + (uint64_t)record->rounds);
    player.dice.state ^= seed;
    ArenaState arena;
    arena_start(&arena, (uint16_t)seed, ARENA_USUAL_THINGS, terms.cap);
    RoundTally seen = {rules, found, 0};
    GrowthCurve growth = {0};
    int step = 0;
    for (; step < seconds * ARENA_STEPS_PER_SECOND && arena.things < ARENA_CAPACITY; step++) {
        if (step % ARENA_STEPS_PER_SECOND == 0)
            growth.things[growth.count++] = arena.things;
        int before = arena.score;
        seen.own_points = 0;
        arena_step(&arena, rules, bot_buttons(&player, &arena, rules), &(ArenaListener){count_firing, &seen});
        record->gained += arena.score > before ? arena.score - before : 0;
        record->lost += arena.score < before ? before - arena.score : 0;
        record->setbacks += seen.own_points < 0 ? -seen.own_points : 0;
        found->most_things = arena.things > found->most_things ? arena.things : found->most_things;
        found->work += bot_step_work(&arena);
    }
    found->work += player.work;
    record->scores[record->rounds++] = arena.score;
    if (arena.things < ARENA_CAPACITY)
        return 0;
    growth.things[growth.count++] = arena.things;
    if (!found->growth.count)
        found->growth = growth;
    return step;
}

static void note_growth(Verdict *found, int capped_at) {
    found->growth_rounds++;
    found->explosions += capped_at > 0;
    found->seconds_to_cap += (double)capped_at / ARENA_STEPS_PER_SECOND;
}

/* Long rounds with nobody trying, since a slow doubling is still an explosion. */
static bool explodes(Verdict *found, const ArenaRules *rules, VerdictTerms terms, int rounds) {
    bool splits = false;
    for (int index = 0; index < rules->count; index++)
        splits |= ARENA_VERB(rules->list[index].command) == ARENA_SPLIT;
    terms.cap = ARENA_CAPACITY;
    BotRecord unused = {0};
    for (int round = 0; splits && round < rounds; round++)
        note_growth(found, play_round(found, rules, bot_make(round % 2 ? BOT_IDLE : BOT_RANDOM, 0), terms,
                                      VERDICT_GROWTH_SECONDS, &unused));
    return found->explosions * ROUNDS_PER_EXPLOSION >= rounds;
}

/* False when the population exploded in most of the rounds. */
static bool play_rounds(Verdict *found, const ArenaRules *rules, Bot player, VerdictTerms terms, int rounds,
                        BotRecord *record) {
    Verdict growth = {0};
    uint64_t allowance = player.skill == BOT_LOOK_AHEAD ? found->work + LOOK_AHEAD_WORK : UINT64_MAX;
    while (record->rounds < rounds && growth.explosions * 2 <= rounds &&
           (record->rounds < QUICK_ROUNDS || found->work < allowance))
        note_growth(&growth, play_round(found, rules, player, terms, VERDICT_ROUND_SECONDS, record));
    rounds = record->rounds;
    for (int round = 0; round < rounds; round++)
        record->mean += (double)record->scores[round] / rounds;
    for (int round = 0; round < rounds; round++)
        record->variance +=
            (record->scores[round] - record->mean) * (record->scores[round] - record->mean) / (rounds - 1);
    record->gained /= rounds;
    record->lost /= rounds;
    record->setbacks /= rounds;
    if (growth.explosions * 2 <= rounds)
        return true;
    found->growth_rounds = growth.growth_rounds;
    found->explosions = growth.explosions;
    found->seconds_to_cap = growth.seconds_to_cap;
    return false;
}

static bool play_bots(Verdict *found, const ArenaRules *rules, VerdictTerms terms, int rounds) {
    bool scored = false;
    for (int index = 0; index < rules->count; index++)
        scored |= rule_points(rules->list[index]) != 0;
    for (BotSkill skill = BOT_IDLE; skill < BOT_SKILLS; skill++) {
        /* With no points to look ahead to, that bot plays just as the greedy one does. */
        if (skill == BOT_LOOK_AHEAD && (terms.quick || !scored))
            found->bots[skill] = found->bots[BOT_GREEDY];
        else if (!play_rounds(found, rules, bot_make(skill, 0), terms, rounds, &found->bots[skill]))
            return false;
    }
    /* Turning on the spot is the same as idling, so reverse is the only other key worth holding. */
    Bot reverser = bot_make(BOT_HELD_KEY, 0);
    reverser.move = ARENA_DOWN;
    BotRecord reversing = {0};
    if (!terms.quick && play_rounds(found, rules, reverser, terms, rounds, &reversing) &&
        reversing.mean > found->bots[BOT_HELD_KEY].mean)
        found->bots[BOT_HELD_KEY] = reversing;
    return true;
}

static BotSkill extreme(const BotRecord *bots, BotSkill first, BotSkill last, int sign) {
    BotSkill found = first;
    for (BotSkill skill = first; skill <= last; skill++)
        if (sign * bots[skill].mean > sign * bots[found].mean)
            found = skill;
    return found;
}

static double clear_margin(const BotRecord *better, const BotRecord *worse) {
    /* A quick verdict asks what a full one would say, so it takes the full number of rounds for granted. */
    double error =
        numeric_sqrt((better->variance * worse->rounds / better->rounds + worse->variance) / VERDICT_ROUNDS);
    double traffic = (better->gained + better->lost + worse->gained + worse->lost) / 2;
    return numeric_max(CLEAR_POINTS, numeric_max(CLEAR_ERRORS * error, CLEAR_SHARE * traffic));
}

/* A steady drain that nobody can stop is no risk; losses that the player brings about, or can prevent, are.
 */
static double risk_of(const BotRecord *bots, const BotRecord *skilled) {
    /* Where there are points to win, what matters is the cost of going after them. */
    double risk = bots[skilled->gained >= CLEAR_POINTS ? BOT_GREEDY : BOT_IDLE].setbacks;
    double prevented = bots[BOT_IDLE].lost - skilled->lost;
    if (skilled->gained >= CLEAR_POINTS)
        prevented -= bots[BOT_IDLE].setbacks - skilled->setbacks;
    return prevented >= numeric_max(CLEAR_POINTS, PREVENTED_SHARE * bots[BOT_IDLE].lost)
               ? numeric_max(risk, prevented)
               : risk;
}

static void conclude(Verdict *found, VerdictKind kind, double nearness) {
    found->kind = kind;
    found->merit = kind + MOST_NEARNESS * numeric_max(0, numeric_min(1, nearness));
}

static void weigh_scores(Verdict *found) {
    const BotRecord *bots = found->bots;
    found->best_mindless = extreme(bots, BOT_IDLE, BOT_RANDOM, 1);
    found->best_skilled = extreme(bots, BOT_GREEDY, BOT_LOOK_AHEAD, 1);
    found->worst = extreme(bots, BOT_IDLE, BOT_RANDOM, -1);
    const BotRecord *mindless = &bots[found->best_mindless];
    const BotRecord *skilled = &bots[found->best_skilled];
    const BotRecord *worst = &bots[found->worst];
    found->lead = skilled->mean - mindless->mean;
    found->clear_by = clear_margin(skilled, mindless);
    found->risk = risk_of(bots, skilled);
    /* Points that fall on every player alike are luck. Mindless play pays when it is what brings them in. */
    found->mindless_pays = mindless->mean >= numeric_max(CLEAR_POINTS, MINDLESS_SHARE * skilled->mean) &&
                           mindless->mean - worst->mean >= MINDLESS_LEADS * clear_margin(mindless, worst);
    double needed_risk = numeric_max(RISK_POINTS, RISK_SHARE * bots[BOT_GREEDY].gained);
    double traffic = 0;
    for (int skill = 0; skill < BOT_SKILLS; skill++)
        traffic += bots[skill].gained + bots[skill].lost;

    if (traffic == 0)
        conclude(found, VERDICT_INERT, 0);
    else if (found->mindless_pays)
        conclude(found, VERDICT_TRIVIAL, 0);
    else if (found->lead < found->clear_by)
        conclude(found, VERDICT_LUCK, found->lead / found->clear_by);
    else if (found->risk < needed_risk)
        conclude(found, VERDICT_TRIVIAL,
                 RISKLESS_NEARNESS + (1 - RISKLESS_NEARNESS) * found->risk / needed_risk);
    else
        conclude(found, VERDICT_SKILL,
                 1 - numeric_max(found->clear_by / found->lead, needed_risk / found->risk));
}

void verdict_reach(Verdict *found, const ArenaRules *rules, VerdictTerms terms) {
    *found = (Verdict){0};
    int rounds = terms.quick ? QUICK_ROUNDS : VERDICT_ROUNDS;
    if (!explodes(found, rules, terms, rounds) && play_bots(found, rules, terms, rounds)) {
        weigh_scores(found);
        return;
    }
    found->seconds_to_cap /= found->explosions;
    conclude(found, VERDICT_RUNAWAY,
             1 - (double)found->explosions / found->growth_rounds +
                 found->seconds_to_cap / VERDICT_GROWTH_SECONDS / 4);
}

void verdict_score_range(const Verdict *found, int *low, int *high) {
    *low = 0;
    *high = 1;
    for (const BotRecord *record = found->bots; record < found->bots + BOT_SKILLS; record++)
        for (const int *score = record->scores; score < record->scores + record->rounds; score++) {
            *low = *score < *low ? *score : *low;
            *high = *score > *high ? *score : *high;
        }
}

void verdict_explain(TextBuffer *out, const Verdict *found) {
    const char *skilled = bot_names[found->best_skilled];
    const char *mindless = bot_names[found->best_mindless];
    double skilled_score = found->bots[found->best_skilled].mean;
    double mindless_score = found->bots[found->best_mindless].mean;
    if (found->kind == VERDICT_RUNAWAY) {
        text_buffer_print(
            out,
            "The population explodes. It reached the cap of %d things in %d of %d rounds, after "
            "%.0f seconds on average.",
            ARENA_CAPACITY, found->explosions, found->growth_rounds, found->seconds_to_cap);
        return;
    }
    if (found->kind == VERDICT_INERT) {
        text_buffer_print(out, "The score never moves. No bot gained or lost a point in any round.");
        return;
    }
    if (found->kind == VERDICT_LUCK)
        text_buffer_print(out, "The score moves, but playing well barely changes it.");
    else if (found->kind == VERDICT_SKILL)
        text_buffer_print(out, "Better play scores clearly better, against real opposition.");
    else
        text_buffer_print(out, "Points can be farmed %s.",
                          found->mindless_pays ? "by mindless play" : "with no risk");
    text_buffer_print(out, " Skilled play (%s) scores %.1f a round, and the best mindless play (%s) %.1f.",
                      skilled, skilled_score, mindless, mindless_score);
    if (found->kind == VERDICT_LUCK)
        text_buffer_print(out, " A clear lead would be %.1f.", found->clear_by);
    else if (!found->mindless_pays)
        text_buffer_print(out, " Carelessness costs %.1f a round.", found->risk);
}
