/* Rejection sampling. It drafts a random ruleset with a reward, a punishment and a few other rules, drops
 * it if it is too like an earlier one, screens it with a quick verdict, and keeps it if a full verdict
 * finds skill. */
#include "arena/judge/invent.h"

/* It gives up after this much work, in the units of bot_step_work, without a new game. */
#define PATIENCE 3000000000U
/* A game should not sit so near a threshold that other seeds would judge it otherwise. */
#define SAFE_MERIT (VERDICT_SKILL + 0.3)
#define LEAST_SKILLED_SCORE 3
#define WORK_OF_A_DRAFT (PATIENCE / 10000)

/* A stake is a rule that rewards or punishes, and a twist is any other. */
enum {
    PLAYER_STAKE_PERCENT = 80, /* on a collision of the player's */
    PLAYER_TWIST_PERCENT = 55,
    BYSTANDER_PERCENT = 45, /* a twist acts on any colour, and not the one in its event */
    STAKE_BESIDE_PINNED_PERCENT = 50,
    SECOND_STAKE_PERCENT = 20,
    MOST_TWISTS = 4,
};

static uint8_t random_colour(Rng *dice) {
    return (uint8_t)rng_between(dice, ARENA_RED, ARENA_BLUE);
}

/* Mostly events that the player causes and effects on what took part, which a person can follow. */
static ArenaRule random_twist(Rng *dice) {
    uint8_t event = rng_percent(dice, PLAYER_TWIST_PERCENT)
                        ? arena_collision(ARENA_PLAYER, random_colour(dice))
                        : (uint8_t)rng_below(dice, ARENA_EVENTS);
    uint8_t colour = rule_participant(event, 1);
    if (colour == ARENA_PLAYER || rng_percent(dice, BYSTANDER_PERCENT))
        colour = random_colour(dice);
    return rule_make(
        event, (uint8_t)(rng_between(dice, ARENA_KILL / ARENA_KINDS, RULE_VERBS - 1) * ARENA_KINDS + colour));
}

static ArenaRule random_stake(Rng *dice, uint8_t command) {
    if (rng_percent(dice, PLAYER_STAKE_PERCENT))
        return rule_make(arena_collision(ARENA_PLAYER, random_colour(dice)), command);
    return rule_make((uint8_t)rng_below(dice, ARENA_EVENTS), command);
}

static bool has_command(const ArenaRules *rules, uint8_t command) {
    for (int index = 0; index < rules->count; index++)
        if (rules->list[index].command == command)
            return true;
    return false;
}

/* Two rules on one event that undo each other, or of which one hides the other. */
static bool clash(ArenaRule a, ArenaRule b) {
    if (a.event != b.event || ARENA_COLOUR(a.command) != ARENA_COLOUR(b.command))
        return false;
    return (ARENA_VERB(a.command) >= ARENA_ATTRACT) == (ARENA_VERB(b.command) >= ARENA_ATTRACT);
}

static void add_unless_clashing(ArenaRules *rules, ArenaRule rule) {
    for (int index = 0; index < rules->count; index++)
        if (clash(rules->list[index], rule))
            return;
    ruleset_add(rules, rule);
}

static ArenaRules draft(Rng *dice, const ArenaRules *pinned) {
    ArenaRules rules = *pinned;
    for (int stake = ARENA_REWARD; stake <= ARENA_PUNISH; stake += ARENA_KINDS) {
        if (!has_command(pinned, stake) || rng_percent(dice, STAKE_BESIDE_PINNED_PERCENT))
            add_unless_clashing(&rules, random_stake(dice, stake));
        if (rng_percent(dice, SECOND_STAKE_PERCENT))
            add_unless_clashing(&rules, random_stake(dice, stake));
    }
    for (int twists = rng_between(dice, pinned->count > 2 ? 1 : 2, MOST_TWISTS); twists; twists--)
        add_unless_clashing(&rules, random_twist(dice));
    return rules;
}

static bool is_novel(const ArenaRules *rules, const ArenaRules *games, int count, int pinned) {
    for (int index = 0; index < count; index++)
        if (2 * (ruleset_shared(rules, &games[index]) - pinned) >= rules->count - pinned)
            return false;
    return rules->count > pinned;
}

/* Worth a player's while: a safe verdict, points to be won, and no new rule that hardly ever fires. */
static bool is_good(const Verdict *found, const ArenaRules *rules, int pinned) {
    for (int index = pinned; index < rules->count; index++)
        if (found->firings[index] < (unsigned)found->bots[BOT_IDLE].rounds)
            return false;
    return found->merit >= SAFE_MERIT && found->bots[found->best_skilled].mean >= LEAST_SKILLED_SCORE;
}

int invent_games(ArenaRules *games, int count, const ArenaRules *pinned, uint64_t seed, VerdictTerms terms) {
    Rng dice = {rng_mix(seed)};
    int made = 0;
    for (uint64_t work = 0; made < count && work < PATIENCE; work += WORK_OF_A_DRAFT) {
        ArenaRules rules = draft(&dice, pinned);
        bool good = is_novel(&rules, games, made, pinned->count);
        for (int quick = 1; good && quick >= 0; quick--) {
            Verdict found;
            verdict_reach(&found, &rules, (VerdictTerms){terms.seed, terms.cap, quick});
            work += found.work;
            good = is_good(&found, &rules, pinned->count);
        }
        if (good) {
            games[made++] = rules;
            work = 0;
        }
    }
    return made;
}
