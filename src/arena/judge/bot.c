/* The greedy bot reads from the rules which colours pay or cost, and steers at the nearest that pays. The
 * look-ahead bot is a rollout policy on top of it: every few steps it tries each of a handful of moves on
 * a copy of the world, plays on greedily from there, and takes the move whose copy scored most. */
#include "arena/judge/bot.h"

#define MOVE_STEPS 10
#define HORIZON_STEPS 32
#define DANGER_DISTANCE 30
#define WALL_DISTANCE 18
#define TOUCHED_DISTANCE 200
#define REPLAN_STEPS (MOVE_STEPS - 3)
#define SHORTEST_RANDOM_MOVE 4
#define LONGEST_RANDOM_MOVE 20

/* Headings, in 256ths of a turn. */
enum { HEADING_EAST = 0, HEADING_SOUTH = 64, HEADING_WEST = 128, HEADING_NORTH = 192 };
/* How far a target is off the heading when the bot starts to turn, stops driving forward, and reverses. */
enum { TURN_ERROR = 4, FORWARD_ERROR = 44, REVERSE_ERROR = 100 };

/* A move is a set of buttons, or one of these. */
enum { MOVE_GREEDY = 16, MOVE_CHASE };

const char *const bot_names[] = {"idle", "one held key", "random", "greedy", "look-ahead"};

Bot bot_make(BotSkill skill, uint64_t seed) {
    return (Bot){.skill = skill, .dice = {rng_mix(seed + 1)}, .move = ARENA_UP};
}

static uint8_t steer(const ArenaState *arena, uint8_t heading) {
    int error = (uint8_t)(heading - arena->bodies[ARENA_PLAYER].heading + ARENA_HALF_TURN) - ARENA_HALF_TURN;
    uint8_t turn = error > TURN_ERROR ? ARENA_RIGHT : error < -TURN_ERROR ? ARENA_LEFT : 0;
    return turn | (error > -FORWARD_ERROR && error < FORWARD_ERROR   ? ARENA_UP
                   : error < -REVERSE_ERROR || error > REVERSE_ERROR ? ARENA_DOWN
                                                                     : 0);
}

/* The nearest thing of these colours; one that the player is still touching counts as far off. */
static uint8_t nearest(const ArenaState *arena, unsigned colours, bool untouched, int *distance) {
    uint8_t found = 0;
    *distance = INT16_MAX;
    for (uint8_t slot = 1; slot < arena->slots; slot++) {
        if (!(colours >> arena->bodies[slot].kind & 1))
            continue;
        int away = arena_distance(arena, slot, arena->column[ARENA_PLAYER], arena->row[ARENA_PLAYER]);
        away += untouched && (arena->bodies[ARENA_PLAYER].touching >> slot & 1) ? TOUCHED_DISTANCE : 0;
        if (away < *distance) {
            *distance = away;
            found = slot;
        }
    }
    return found;
}

static uint8_t pursue(const ArenaState *arena, unsigned colours) {
    int distance;
    uint8_t slot = nearest(arena, colours, true, &distance);
    bool touching = arena->bodies[ARENA_PLAYER].touching >> slot & 1;
    return touching ? ARENA_DOWN : steer(arena, arena_bearing(arena, ARENA_PLAYER, slot));
}

uint8_t bot_chase(const ArenaState *arena, uint8_t kind) {
    if (kind == ARENA_PLAYER)
        return arena->bodies[ARENA_PLAYER].at_edge ? ARENA_DOWN | ARENA_LEFT * (arena->steps / 64 % 4 == 0)
                                                   : ARENA_UP;
    return pursue(arena, 1U << kind);
}

uint8_t bot_evade(const ArenaState *arena, unsigned colours) {
    int distance;
    uint8_t slot = nearest(arena, colours, false, &distance);
    if (distance > DANGER_DISTANCE)
        return 0;
    int column = arena->column[ARENA_PLAYER];
    int row = arena->row[ARENA_PLAYER];
    if (column < WALL_DISTANCE || column > ARENA_WIDTH - WALL_DISTANCE)
        return steer(arena, column < WALL_DISTANCE ? HEADING_EAST : HEADING_WEST);
    if (row < WALL_DISTANCE || row > ARENA_HEIGHT - WALL_DISTANCE)
        return steer(arena, row < WALL_DISTANCE ? HEADING_SOUTH : HEADING_NORTH);
    return steer(arena, arena_bearing(arena, slot, ARENA_PLAYER));
}

/* Bit sets of the kinds that pay or cost when touched; the player's own bit stands for the edge. */
typedef struct {
    unsigned wanted, feared, useful;
} Targets;

static Targets targets_for(const ArenaRules *rules) {
    int worth[ARENA_KINDS] = {0};
    Targets targets = {0};
    for (const ArenaRule *rule = rules->list; rule < rules->list + rules->count; rule++)
        for (int which = 0; which < 2; which++) {
            uint8_t event = which ? rule->also : rule->event;
            if (event == ARENA_NO_EVENT || rule_participant(event, 0) != ARENA_PLAYER)
                continue;
            worth[rule_participant(event, 1)] += rule_points(*rule) * (rule->also == ARENA_NO_EVENT ? 2 : 1);
            targets.useful |= rule_points(*rule) ? 0 : 1U << rule_participant(event, 1);
        }
    for (int kind = 0; kind < ARENA_KINDS; kind++) {
        targets.wanted |= (unsigned)(worth[kind] > 0) << kind;
        targets.feared |= (unsigned)(worth[kind] < 0) << kind;
    }
    targets.useful &= ~targets.wanted & ~targets.feared;
    return targets;
}

/* With nothing that pays or costs, it tries whatever else has an effect. */
static uint8_t greedy(const ArenaState *arena, Targets targets) {
    unsigned sought = targets.wanted || targets.feared > 1 ? targets.wanted : targets.useful;
    if (sought > 1)
        return pursue(arena, sought);
    return sought ? bot_chase(arena, ARENA_PLAYER) : bot_evade(arena, targets.feared);
}

static uint8_t move_buttons(const ArenaState *arena, uint8_t move, Targets targets) {
    if (move >= MOVE_CHASE)
        return bot_chase(arena, move - MOVE_CHASE);
    return move == MOVE_GREEDY ? greedy(arena, targets) : move;
}

/* Makes the move and then plays greedily. Sooner points count for more. */
static int simulate(Bot *player, const ArenaState *arena, const ArenaRules *rules, uint8_t move,
                    uint16_t dice, Targets targets) {
    ArenaState future;
    __builtin_memcpy(&future, arena, offsetof(ArenaState, bodies) + arena->slots * sizeof(ArenaBody));
    future.random = dice;
    int value = 0;
    for (int step = 0; step < HORIZON_STEPS; step++) {
        int before = future.score;
        uint8_t now = step < MOVE_STEPS || move >= MOVE_CHASE ? move : MOVE_GREEDY;
        arena_step(&future, rules, move_buttons(&future, now, targets), NULL);
        value += (future.score - before) * (3 * HORIZON_STEPS - 2 * step) * 2;
        player->work += bot_step_work(&future);
    }
    int distance = 0;
    if (targets.wanted > 1)
        nearest(&future, targets.wanted, false, &distance);
    return value - distance / 2;
}

static uint8_t best_move(Bot *player, const ArenaState *arena, const ArenaRules *rules, Targets targets) {
    uint8_t moves[12] = {MOVE_GREEDY, ARENA_UP, ARENA_UP | ARENA_LEFT, ARENA_UP | ARENA_RIGHT, ARENA_DOWN, 0};
    int count = 6;
    unsigned others = targets.useful | (targets.wanted > 1 ? targets.wanted & 1 : 0);
    for (; others; others &= others - 1)
        moves[count++] = (uint8_t)(MOVE_CHASE + __builtin_ctz(others));
    uint16_t dice = (uint16_t)(rng_next(&player->dice) | 1);
    uint8_t best = MOVE_GREEDY;
    int most = INT32_MIN;
    for (int index = 0; index < count; index++) {
        int value = simulate(player, arena, rules, moves[index], dice, targets);
        if (value > most) {
            most = value;
            best = moves[index];
        }
    }
    return best;
}

uint8_t bot_buttons(Bot *player, const ArenaState *arena, const ArenaRules *rules) {
    static const uint8_t random_moves[] = {
        ARENA_UP, ARENA_UP,   ARENA_UP | ARENA_LEFT, ARENA_UP | ARENA_RIGHT,
        0,        ARENA_LEFT, ARENA_RIGHT,           ARENA_DOWN};
    if (player->skill <= BOT_HELD_KEY)
        return player->skill == BOT_IDLE ? 0 : player->move;
    if (player->skill == BOT_RANDOM) {
        if (!player->steps_left--) {
            player->move = random_moves[rng_below(&player->dice, sizeof random_moves)];
            player->steps_left =
                (uint8_t)rng_between(&player->dice, SHORTEST_RANDOM_MOVE, LONGEST_RANDOM_MOVE);
        }
        return player->move;
    }
    Targets targets = targets_for(rules);
    if (player->skill == BOT_GREEDY)
        return greedy(arena, targets);
    if (!player->steps_left--) {
        player->move = best_move(player, arena, rules, targets);
        player->steps_left = REPLAN_STEPS;
    }
    return move_buttons(arena, player->move, targets);
}
