#include "arena/trial/play.h"

#include "arena/judge/bot.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_STEPS = WORLD_TRIAL_MOST_SECONDS * ARENA_STEPS_PER_SECOND,
    PAUSE_TICKS = 12,
    TAP_TICKS = 4,
    STRETCH_STEPS = 45,
    STRETCH_TRIES = 8,
    SAMPLE_ROUNDS = 5,
    STARTS_TRIED = 24,
    HIGHEST_TARGET = 255 /* which any editor of 1.x projects can hold */
};

typedef struct {
    ArenaState arena;
    int steps, peak;
    uint8_t buttons[MOST_STEPS];
} Round;

static void start_round(Round *round, int seed) {
    arena_start(&round->arena, (uint16_t)seed, ARENA_USUAL_THINGS, WORLD_TRIAL_THINGS);
    round->steps = 0;
    round->peak = 0;
}

static void play_until(Round *round, const ArenaRules *rules, Bot player, int last_step, int target) {
    while (round->steps < last_step && round->peak < target) {
        uint8_t buttons = bot_buttons(&player, &round->arena, rules);
        round->buttons[round->steps++] = buttons;
        arena_step(&round->arena, rules, buttons, NULL);
        round->peak = MAX(round->peak, round->arena.score);
    }
}

static int merit(const Round *round, int target) {
    return round->peak >= target ? INT_MAX - round->steps : round->arena.score;
}

/* A round is the same every time, so each stretch of it can be played several ways and the best one kept. */
static bool find_win(Round *round, const ArenaRules *rules, int seed, int seconds, int target) {
    int last_step = seconds * ARENA_STEPS_PER_SECOND;
    start_round(round, seed);
    while (round->steps < last_step && round->peak < target) {
        const Round before = *round;
        for (int attempt = 0; attempt < STRETCH_TRIES; attempt++) {
            static const BotSkill skills[] = {BOT_LOOK_AHEAD, BOT_GREEDY, BOT_LOOK_AHEAD, BOT_RANDOM};
            Round tried = before;
            Bot player =
                bot_make(attempt < 4 ? skills[attempt] : BOT_RANDOM, (uint64_t)before.steps + attempt);
            play_until(&tried, rules, player, MIN(before.steps + STRETCH_STEPS, last_step), target);
            if (!attempt || merit(&tried, target) > merit(round, target))
                *round = tried;
        }
    }
    return round->peak >= target;
}

static void tap(cw_inputs *inputs, int pause, unsigned button) {
    cw_inputs_append(inputs, (uint32_t)pause, 0);
    cw_inputs_append(inputs, TAP_TICKS, button);
}

cw_inputs *trial_inputs(const uint8_t *rom, size_t terms, bool wins) {
    WorldTrialTerms trial;
    memcpy(&trial, rom + terms, sizeof trial);
    /* Any round for the high score is passed, if it is played to its end. */
    Round round = {.steps = trial.seconds * ARENA_STEPS_PER_SECOND};
    if (wins && trial.target && !find_win(&round, &trial.rules, trial.seed, trial.seconds, trial.target))
        return NULL;
    cw_inputs *inputs = cw_inputs_new();
    tap(inputs, PAUSE_TICKS, wins ? CW_BUTTON_A : CW_BUTTON_B);
    if (wins) {
        cw_inputs_append(inputs, WORLD_TRIAL_GRACE_TICKS - TAP_TICKS, 0);
        for (int step = 0; step < round.steps; step++)
            cw_inputs_append(inputs, WORLD_TRIAL_STEP_TICKS, round.buttons[step]);
        tap(inputs, WORLD_TRIAL_RESULT_TICKS + PAUSE_TICKS, CW_BUTTON_A);
    }
    return inputs;
}

static int peak_of(const ArenaRules *rules, int seconds, BotSkill skill, int start) {
    Round round;
    start_round(&round, start);
    play_until(&round, rules, bot_make(skill, (uint64_t)start), seconds * ARENA_STEPS_PER_SECOND, INT_MAX);
    return round.peak;
}

static double mean_peak(const ArenaRules *rules, int seconds, BotSkill skill, Rng starts) {
    int sum = 0;
    for (int round = 0; round < SAMPLE_ROUNDS; round++)
        sum += peak_of(rules, seconds, skill, rng_between(&starts, 1, UINT8_MAX));
    return (double)sum / SAMPLE_ROUNDS;
}

static bool is_fair(const ArenaRules *rules, int seconds, TrialGoal goal) {
    Round round;
    return peak_of(rules, seconds, BOT_IDLE, goal.seed) < goal.target &&
           peak_of(rules, seconds, BOT_HELD_KEY, goal.seed) < goal.target &&
           find_win(&round, rules, goal.seed, seconds, goal.target);
}

/* A bot steers better than a person, so the target lies a third of the way from careless play to its best. */
bool trial_choose_goal(const ArenaRules *rules, int seconds, uint64_t seed, TrialGoal *goal) {
    Rng starts = rng_stream(seed, "trial starts");
    double careless = 0;
    double skilled = 0;
    for (BotSkill skill = BOT_IDLE; skill < BOT_SKILLS; skill++) {
        double peak = mean_peak(rules, seconds, skill, starts);
        careless = skill < BOT_GREEDY ? MAX(careless, peak) : careless;
        skilled = MAX(skilled, peak);
    }
    int target = (int)(careless + (skilled - careless) / 3) + 1;
    goal->target = MIN(target, HIGHEST_TARGET);
    for (int tried = 0; tried < STARTS_TRIED && skilled > 0; tried++) {
        goal->seed = rng_between(&starts, 1, UINT8_MAX);
        if (is_fair(rules, seconds, *goal))
            return true;
    }
    return false;
}
