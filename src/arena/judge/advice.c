/* Blame is by ablation: it judges the rules with each one left out. Repair is a local search: quick
 * verdicts rank the changes of one rule, full verdicts confirm the best, and if none gives skill it takes
 * the best and goes on from there. If that fails too, it replaces all the scoring rules with a simple
 * pair, and takes back each part of that change that is not needed. */
#include "arena/judge/advice.h"

#include "arena/rules/numeric.h"

/* In the units of bot_step_work, for the verdict and the advice together. */
#define BUDGET 450000000U
#define BLAME_BUDGET 260000000U
#define PARING_BUDGET 30000000U
#define MOST_STEPS 6
#define MOST_CANDIDATES 160
#define CONFIRMATIONS 2
/* In merit. A replacement is a larger change than an addition or a removal. */
#define COST_OF_REPLACING 0.05
#define WORTH_CONFIRMING (VERDICT_SKILL - 0.3)
#define STILL_SKILL (VERDICT_SKILL + 0.2)

typedef struct {
    VerdictTerms terms;
    uint64_t work;
} Search;

static Verdict try_rules(Search *going, const ArenaRules *rules, bool quick) {
    Verdict found;
    verdict_reach(&found, rules, (VerdictTerms){going->terms.seed, going->terms.cap, quick});
    going->work += found.work;
    return found;
}

static ArenaRules changed(ArenaRules rules, RuleChange change) {
    if (change.removes && change.adds && ruleset_find(&rules, change.added) < 0) {
        rules.list[ruleset_find(&rules, change.removed)] = change.added;
        return rules;
    }
    if (change.removes)
        ruleset_remove(&rules, change.removed);
    if (change.adds)
        ruleset_add(&rules, change.added);
    return rules;
}

static double points_moved(const Verdict *found) {
    return found->bots[BOT_RANDOM].gained + found->bots[BOT_RANDOM].lost + found->bots[BOT_GREEDY].gained;
}

/* How much of what the verdict complains of, or praises, has gone with a rule. */
static double guilt(const Verdict *with, const Verdict *without) {
    if (with->kind == VERDICT_SKILL)
        return with->lead - without->lead + 1000.0 * (without->kind != VERDICT_SKILL);
    if (with->kind == VERDICT_RUNAWAY)
        return without->kind == VERDICT_RUNAWAY ? without->merit
                                                : 100 + without->merit - without->most_things;
    if (without->kind == VERDICT_RUNAWAY)
        return -1e9;
    double improvement = without->kind > with->kind ? 1000 * without->merit : 0;
    return improvement + points_moved(with) - points_moved(without);
}

/* The index of the guiltiest rule, by quick verdicts. Only a split can be behind an explosion. */
static int leave_each_out(Search *going, const ArenaRules *rules, Verdict with, uint64_t budget) {
    int blamed = -1;
    double most = with.kind == VERDICT_INERT ? 0 : -1e8;
    for (int index = 0; index < rules->count && (going->work < budget || blamed < 0); index++) {
        ArenaRule rule = rules->list[index];
        if ((with.kind == VERDICT_RUNAWAY && ARENA_VERB(rule.command) != ARENA_SPLIT) ||
            (with.kind == VERDICT_INERT && !rule_points(rule)))
            continue;
        ArenaRules rest = changed(*rules, (RuleChange){.removes = true, .removed = rule});
        Verdict without = try_rules(going, &rest, true);
        /* Among splits that each suffice to explode, the busiest is the worst. */
        double weight =
            guilt(&with, &without) + (with.kind == VERDICT_RUNAWAY ? with.firings[index] / 1e4 : 0);
        if (weight > most) {
            most = weight;
            blamed = index;
        }
    }
    return blamed;
}

typedef struct {
    RuleChange list[MOST_CANDIDATES];
    double merit[MOST_CANDIDATES];
    int count;
} Candidates;

static void propose(Candidates *options, const ArenaRules *rules, const ArenaRule *removed,
                    const ArenaRule *added) {
    bool pointless =
        added && (ruleset_find(rules, *added) >= 0 || (!removed && rules->count == ARENA_MAX_RULES));
    if (!pointless && options->count < MOST_CANDIDATES)
        options->list[options->count++] =
            (RuleChange){removed != NULL, added != NULL, removed ? *removed : (ArenaRule){0},
                         added ? *added : (ArenaRule){0}};
}

static uint8_t own_event(uint8_t kind) {
    return kind == ARENA_PLAYER ? ARENA_BREACH + ARENA_PLAYER : arena_collision(ARENA_PLAYER, kind);
}

/* Single changes, the likeliest first, since the budget may end the list early. */
static void list_changes(Candidates *options, const ArenaRules *rules, VerdictKind kind, int blamed) {
    const ArenaRule *culprit = blamed >= 0 ? &rules->list[blamed] : NULL;
    if (culprit)
        propose(options, rules, culprit, NULL);
    for (int turn = 1; turn <= ARENA_KINDS; turn++) {
        uint8_t event = own_event(turn % ARENA_KINDS);
        ArenaRule moved = rule_make(event, culprit ? culprit->command : 0);
        if (culprit)
            propose(options, rules, culprit, &moved);
        ArenaRule additions[] = {rule_make(event, ARENA_REWARD), rule_make(event, ARENA_PUNISH)};
        for (int which = 0; which < 2; which++) {
            if (culprit && (kind == VERDICT_RUNAWAY || !rule_involves_player(*culprit)))
                propose(options, rules, culprit, &additions[which]);
            if (kind != VERDICT_RUNAWAY)
                propose(options, rules, NULL, &additions[which]);
        }
    }
    for (int index = 0; index < rules->count && kind != VERDICT_RUNAWAY; index++)
        if (index != blamed)
            propose(options, rules, &rules->list[index], NULL);
}

static int take_best(Candidates *options) {
    int best = 0;
    for (int index = 0; index < options->count; index++)
        best = options->merit[index] > options->merit[best] ? index : best;
    return best;
}

static void adopt(Advice *given, RuleChange change) {
    given->changes[given->change_count++] = change;
    given->repaired = changed(given->repaired, change);
}

/* Sifts the single changes, and adopts the best. True when a full verdict has confirmed a game of skill. */
static bool improve(Search *going, Advice *given, Verdict *now, int blamed) {
    Candidates options = {0};
    list_changes(&options, &given->repaired, now->kind, blamed);
    uint64_t sieve_limit = going->work + (BUDGET - going->work) / 3;
    int sifted = 0;
    for (; sifted < options.count && (sifted == 0 || going->work < sieve_limit); sifted++) {
        ArenaRules rules = changed(given->repaired, options.list[sifted]);
        RuleChange change = options.list[sifted];
        options.merit[sifted] =
            try_rules(going, &rules, true).merit - (change.adds && change.removes ? COST_OF_REPLACING : 0);
    }
    options.count = sifted;
    if (!sifted)
        return false;
    RuleChange fallback = options.list[take_best(&options)];
    for (int tries = 0; tries < CONFIRMATIONS && going->work < BUDGET; tries++) {
        int best = take_best(&options);
        if (options.merit[best] < WORTH_CONFIRMING)
            break;
        options.merit[best] = 0;
        ArenaRules rules = changed(given->repaired, options.list[best]);
        if (try_rules(going, &rules, false).kind == VERDICT_SKILL) {
            adopt(given, options.list[best]);
            return true;
        }
    }
    adopt(given, fallback);
    *now = try_rules(going, &given->repaired, true);
    return false;
}

/* Breadth first: it goes to two changes only when no single one that it tried will do. */
static bool build_up(Search *going, Advice *given) {
    Verdict now = given->found;
    int blamed = given->blamed;
    for (int depth = 0; depth < MOST_STEPS && going->work < BUDGET; depth++) {
        if (improve(going, given, &now, blamed))
            return true;
        blamed = leave_each_out(going, &given->repaired, now, going->work + BUDGET / 10);
    }
    return false;
}

/* Takes out every split and every stake, and puts in one colour to catch and one to avoid. */
static void replace_scoring(Advice *given, const ArenaRules *rules) {
    uint8_t prize = ARENA_RED;
    for (const ArenaRule *rule = rules->list + rules->count; rule-- > rules->list;)
        if (rule_points(*rule) > 0 && rule_involves_player(*rule) && !rule_is_breach(rule->event))
            prize = rule_participant(rule->event, 1);
    ArenaRules stakes = {2,
                         {rule_make(own_event(prize), ARENA_REWARD),
                          rule_make(own_event(prize == ARENA_BLUE ? ARENA_RED : ARENA_BLUE), ARENA_PUNISH)}};
    given->change_count = 0;
    given->repaired = *rules;
    for (const ArenaRule *rule = rules->list; rule < rules->list + rules->count; rule++)
        if ((rule_points(*rule) || ARENA_VERB(rule->command) == ARENA_SPLIT) &&
            ruleset_find(&stakes, *rule) < 0)
            adopt(given, (RuleChange){.removes = true, .removed = *rule});
    for (int index = 0; index < stakes.count && given->repaired.count < ARENA_MAX_RULES; index++)
        if (ruleset_find(rules, stakes.list[index]) < 0)
            adopt(given, (RuleChange){.adds = true, .added = stakes.list[index]});
}

/* For when building up fails: start from a sweeping change, and take back each part that is not needed.
 * Splits stay out, since crowds are slow to judge. */
static bool pare_down(Search *going, Advice *given, const ArenaRules *rules) {
    replace_scoring(given, rules);
    uint64_t limit = going->work + PARING_BUDGET;
    int kept = 0;
    for (int index = 0; index < given->change_count; index++) {
        RuleChange change = given->changes[index];
        ArenaRules undone =
            changed(given->repaired, (RuleChange){change.adds, change.removes, change.added, change.removed});
        if (going->work < limit && ARENA_VERB(change.removed.command) != ARENA_SPLIT &&
            (change.adds || given->repaired.count < ARENA_MAX_RULES) &&
            try_rules(going, &undone, true).merit >= STILL_SKILL)
            given->repaired = undone;
        else
            given->changes[kept++] = change;
    }
    given->change_count = kept;
    return try_rules(going, &given->repaired, false).kind == VERDICT_SKILL;
}

void advice_give(Advice *given, const ArenaRules *rules, VerdictTerms terms) {
    Search going = {terms, 0};
    *given = (Advice){.found = try_rules(&going, rules, false), .repaired = *rules};
    /* Like is compared with like: the quick verdicts without each rule, against a quick one with them all. */
    Verdict with = given->found.kind == VERDICT_RUNAWAY ? given->found : try_rules(&going, rules, true);
    with.kind = given->found.kind;
    given->blamed = leave_each_out(&going, rules, with, going.work + BLAME_BUDGET / 2);
    if (given->blamed >= 0) {
        ArenaRules rest =
            changed(*rules, (RuleChange){.removes = true, .removed = rules->list[given->blamed]});
        given->without_blamed = try_rules(&going, &rest, going.work > BLAME_BUDGET).kind;
    }
    if (given->found.kind != VERDICT_SKILL && !build_up(&going, given) && !pare_down(&going, given, rules))
        given->change_count = 0;
}
