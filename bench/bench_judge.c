/* How long a judgement takes, how often other rounds give the same verdict, and whether its suggestions and
 * the invented games hold up on rounds that the search never saw. */
#include "arena/judge/advice.h"
#include "arena/judge/invent.h"
#include "support/lessons.h"
#include "support/paths.h"

#include <stdio.h>

#define INVENTED 30
#define OTHER_ROUNDS ((VerdictTerms){.seed = 77, .cap = ARENA_CAPACITY})

static VerdictKind second_opinion(const ArenaRules *rules) {
    Verdict found;
    verdict_reach(&found, rules, OTHER_ROUNDS);
    return found.kind;
}

/* A third of the rules score, so that every verdict turns up. */
static ArenaRules random_rules(Rng *dice, int count) {
    ArenaRules rules = {0};
    while (rules.count < count) {
        uint8_t command = rule_commands[rng_below(dice, rng_percent(dice, 25) ? 2 : RULE_COMMANDS)];
        ruleset_add(&rules, rule_make((uint8_t)rng_below(dice, ARENA_EVENTS), command));
    }
    return rules;
}

static void judge_random_rules(int size, int count) {
    Rng dice = rng_stream((uint64_t)size, "rulesets");
    int agreed = 0, faulty = 0, suggested = 0, changes = 0, held = 0;
    double total = 0, longest = 0;
    for (int index = 0; index < count; index++) {
        ArenaRules rules = random_rules(&dice, size);
        Advice given;
        double start = test_cpu_seconds();
        advice_give(&given, &rules, VERDICT_USUAL_TERMS);
        double seconds = test_cpu_seconds() - start;
        total += seconds;
        longest = MAX(longest, seconds);
        agreed += second_opinion(&rules) == given.found.kind;
        faulty += given.found.kind != VERDICT_SKILL;
        suggested += given.change_count > 0;
        changes += given.change_count;
        held += given.change_count && second_opinion(&given.repaired) == VERDICT_SKILL;
    }
    printf("%5d  %5.2f s  %5.2f s  %3d of %-3d    %3d of %-3d  %7.1f  %3d of %d\n", size, total / count,
           longest, agreed, count, suggested, faulty, (double)changes / MAX(suggested, 1), held, suggested);
}

int main(void) {
    printf("Random rulesets. \"Same\" and \"holds\" are by a second verdict, on other rounds.\n\n");
    printf("rules     mean  longest  same verdict  suggestion  changes  holds\n");
    judge_random_rules(2, 30);
    judge_random_rules(5, 30);
    judge_random_rules(10, 20);
    judge_random_rules(ARENA_MAX_RULES, 10);

    ArenaRules games[INVENTED];
    double start = test_cpu_seconds();
    int made = invent_games(games, INVENTED, &(ArenaRules){0}, 1, VERDICT_USUAL_TERMS);
    double seconds = test_cpu_seconds() - start;
    int held = 0;
    for (int index = 0; index < made; index++)
        held += second_opinion(&games[index]) == VERDICT_SKILL;
    printf("\nInvented %d games of %d, at %.2f s each; %d hold.\n", made, INVENTED, seconds / MAX(made, 1),
           held);
    return 0;
}
