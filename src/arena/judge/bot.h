/* Players of rising skill. A bot only ever holds the four direction buttons, so its play can be recorded as
 * inputs. It is a plain value, and the same seed gives the same play.
 *
 *     Bot player = bot_make(BOT_LOOK_AHEAD, seed);
 *     arena_step(&arena, &rules, bot_buttons(&player, &arena, &rules), NULL);
 */
#ifndef ARENA_JUDGE_BOT_H
#define ARENA_JUDGE_BOT_H

#include "arena/rules/rule.h"
#include "base/rng.h"

typedef enum {
    BOT_IDLE,
    BOT_HELD_KEY,
    BOT_RANDOM,
    BOT_GREEDY,     /* Heads for the nearest points, whatever is in the way. */
    BOT_LOOK_AHEAD, /* Tries several moves on a copy of the world, without knowing its dice. */
    BOT_SKILLS
} BotSkill;

extern const char *const bot_names[BOT_SKILLS];

typedef struct {
    BotSkill skill;
    Rng dice;
    uint8_t move;
    uint8_t steps_left;
    uint64_t work; /* What its thinking has cost, in the units of bot_step_work. */
} Bot;

Bot bot_make(BotSkill skill, uint64_t seed);
uint8_t bot_buttons(Bot *player, const ArenaState *arena, const ArenaRules *rules);

/* The buttons that drive at the nearest thing of a colour or, for ARENA_PLAYER, in and out of the edge. */
uint8_t bot_chase(const ArenaState *arena, uint8_t kind);
/* The buttons that drive away from the nearest thing of the colours in a bit set, keeping off the edge. */
uint8_t bot_evade(const ArenaState *arena, unsigned colours);

/* About a nanosecond each. Searches count these, and not time, so that their results are repeatable. */
static inline uint64_t bot_step_work(const ArenaState *arena) {
    return (uint64_t)arena->slots * (arena->slots + 32U);
}

#endif
