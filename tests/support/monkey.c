#include "support/monkey.h"

#include "base/intern.h"
#include "base/rng.h"

#include <string.h>

enum {
    BURST_TICKS = 300,
    LONGEST_BURST_TICKS = 3000, /* one goes on while a script runs */
    TICKS_BETWEEN_LOOKS = 8,
    LOOKS_A_SNAPSHOT = 4,
    RESTING_PERCENT = 10, /* of bursts, which first give the wanderers time to go far */
    LONGEST_REST_TICKS = 10000,
    TICKS_BETWEEN_LOOKS_AT_REST = 64,
    MASHING_PERCENT = 25, /* of bursts, whose buttons change every tick or two */
    BURSTS_A_RESTART = 20,
    TOURNAMENT = 8,
    BURSTS_TO_EXHAUST_A_STATE = 60,
    BURSTS_A_ROUND = 10000 /* it calls itself stuck only after a whole one */
};

typedef struct {
    World world;
    bool has_won;
} State;

/* What one run has come to. Each state is in two groups: with those that differ only in where the wanderers
 * are, and with those that differ only in the player's pose. Groups are played from equally often, so that
 * both the player and the wanderers are taken far. */
typedef struct Visit {
    State *state;
    struct Visit *parent;
    int bursts;
} Visit;

typedef struct {
    Visit **visits;
    int count, bursts;
} Group;

typedef struct {
    Pool *memory;
    Interner *group_keys;
    GHashTable *visits; /* by state */
    Group *groups;
    int group_count;
    bool has_timer;
} Run;

struct Monkey {
    Pool *memory;
    const uint8_t *rom;
    int goal;
    Rng random;
    Interner *keys;
    State **states;
    int state_count;
    bool *entered, *run;
    uint64_t ticks;
};

static void note_instruction(void *user, size_t address) {
    ((Monkey *)user)->run[address] = true;
}

Monkey *monkey_new(Pool *memory, const CompiledGame *game, int goal, uint64_t seed) {
    Monkey *monkey = pool_one(memory, Monkey);
    *monkey = (Monkey){.memory = memory,
                       .rom = game->bytes.data,
                       .goal = goal,
                       .random = rng_stream(seed, "monkey"),
                       .keys = interner_new(memory),
                       .entered = pool_array(memory, bool, (size_t)game->scene_count),
                       .run = pool_array(memory, bool, game->bytes.size)};
    return monkey;
}

/* ---- States ---- */

enum { WITH_PLAYER = 1, WITH_WANDERERS = 2 };

static uint32_t key_of(Interner *keys, const World *world, unsigned parts) {
    const WorldState *state = &world->state;
    uint8_t key[sizeof(WorldState) + sizeof(WorldSave)];
    uint8_t *end = mempcpy(key, &state->scene_index, sizeof state->scene_index);
    *end++ = (uint8_t)parts;
    for (int i = 0; i <= state->scene.actor_count; i++) {
        const WorldBody *body = &state->bodies[i];
        bool is_placed = i == WORLD_PLAYER ? parts & WITH_PLAYER
                                           : parts & WITH_WANDERERS || body->movement != WORLD_RANDOM_WALK;
        *end++ = body->flags & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST);
        *end++ = is_placed ? body->x : 0;
        *end++ = is_placed ? body->y : 0;
    }
    *end++ = parts == (WITH_PLAYER | WITH_WANDERERS) ? state->bodies[WORLD_PLAYER].direction : 0;
    end = mempcpy(end, &state->timer.script, sizeof state->timer.script);
    end = mempcpy(end, state->input_scripts, sizeof state->input_scripts);
    end = mempcpy(end, state->pushed, state->pushed_count * sizeof(WorldPlace));
    end = mempcpy(end, state->variables, world_game_of(world->rom)->variable_count);
    end = mempcpy(end, &world->save, state->has_save ? world_save_size(world) : 0);
    return intern(keys, key, (size_t)(end - key));
}

static State *state_of(Monkey *monkey, const World *world) {
    uint32_t number = key_of(monkey->keys, world, WITH_PLAYER | WITH_WANDERERS);
    if (number == (uint32_t)monkey->state_count) {
        State *state = pool_one(monkey->memory, State);
        state->world = *world;
        *pool_append(monkey->memory, monkey->states, monkey->state_count) = state;
    }
    return monkey->states[number];
}

static Visit *visit(Run *run, State *state, Visit *parent) {
    Visit *known = g_hash_table_lookup(run->visits, state);
    if (known)
        return known;
    Visit *new = pool_copy(run->memory, &(Visit){state, parent, 0}, sizeof(Visit));
    g_hash_table_insert(run->visits, state, new);
    for (unsigned part = WITH_PLAYER; part <= WITH_WANDERERS; part++) {
        uint32_t number = key_of(run->group_keys, &state->world, part);
        if (number >= (uint32_t)run->group_count)
            pool_append(run->memory, run->groups, run->group_count);
        *pool_append(run->memory, run->groups[number].visits, run->groups[number].count) = new;
    }
    run->has_timer |= state->world.state.timer.script.bank != 0;
    return new;
}

static Run new_run(Pool *memory) {
    return (Run){.memory = memory,
                 .group_keys = interner_new(memory),
                 .visits =
                     pool_adopt(memory, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref)};
}

static Visit *pick(Monkey *monkey, Run *run) {
    Group *group = NULL;
    for (int i = 0; i < TOURNAMENT; i++) {
        Group *other = &run->groups[rng_below(&monkey->random, (uint32_t)run->group_count)];
        group = !group || other->bursts < group->bursts ? other : group;
    }
    Visit *picked = NULL;
    for (int i = 0; i < TOURNAMENT; i++) {
        Visit *other = group->visits[rng_below(&monkey->random, (uint32_t)group->count)];
        picked = !picked || other->bursts < picked->bursts ? other : picked;
    }
    group->bursts++;
    picked->bursts++;
    return picked;
}

/* ---- Playing ---- */

/* Any buttons can come, for any time from one tick, but most presses are those that a player would make. */
static uint8_t next_press(Rng *random, bool is_mashing, int *ticks) {
    enum { NONE, A, DIRECTION, ONE, ANY, KINDS };
    static const int walking[KINDS] = {3, 3, 10, 1, 1}, mashing[KINDS] = {8, 8, 1, 1, 1};
    int kind = rng_weighted(random, is_mashing ? mashing : walking, KINDS);
    *ticks = rng_between(random, 1, is_mashing ? 2 : kind == A ? 4 : 24);
    return (uint8_t)(kind == NONE        ? 0
                     : kind == A         ? WORLD_BUTTON_A
                     : kind == DIRECTION ? 1U << rng_below(random, 4)
                     : kind == ONE       ? 1U << rng_below(random, WORLD_BUTTON_COUNT)
                                         : rng_below(random, UINT8_MAX + 1));
}

/* After a step on to a trigger, the player is not free until it has fired. */
static bool is_free(World *world) {
    const WorldState *state = &world->state;
    const WorldBody *player = &state->bodies[WORLD_PLAYER];
    return state->phase == WORLD_PLAYING && !state->script.next.bank &&
           !(state->trigger_is_due && world_trigger_at(world, player->x, player->y));
}

static void note_win(Visit *last) {
    for (; last && !last->state->has_won; last = last->parent)
        last->state->has_won = true;
}

/* Returns whether it won or, if it `stops_early`, came to a state from which it has won before. */
static bool play_burst(Monkey *monkey, Run *run, World world, Visit *last, bool stops_early) {
    const WorldState *state = &world.state;
    world.hooks = (WorldHooks){.instruction = note_instruction, .user = monkey};
    bool is_mashing = rng_percent(&monkey->random, MASHING_PERCENT);
    uint8_t buttons = 0;
    int rest = rng_percent(&monkey->random, RESTING_PERCENT)
                   ? rng_between(&monkey->random, 1, LONGEST_REST_TICKS)
                   : 0;
    for (int tick = -rest, held = rest;
         tick < BURST_TICKS || (tick < LONGEST_BURST_TICKS && !is_free(&world)); tick++, held--) {
        if (!held)
            buttons = next_press(&monkey->random, is_mashing, &held);
        world_tick(&world, buttons);
        monkey->ticks++;
        bool has_loaded = state->phase != WORLD_LEAVING;
        monkey->entered[state->scene_index] |= has_loaded;
        bool wins = has_loaded && state->scene_index == monkey->goal;
        if (!wins &&
            (held == 1 || tick % (tick < 0 ? TICKS_BETWEEN_LOOKS_AT_REST : TICKS_BETWEEN_LOOKS) == 0) &&
            is_free(&world)) {
            State *now = state_of(monkey, &world);
            /* The key leaves out the clock and the random numbers, which would otherwise never change. */
            if (!rng_below(&monkey->random, LOOKS_A_SNAPSHOT))
                now->world = world;
            wins = stops_early && now->has_won;
            last = wins ? last : visit(run, now, last);
        }
        if (wins) {
            note_win(last);
            return true;
        }
    }
    return false;
}

bool monkey_explore(Monkey *monkey, int bursts) {
    g_autoptr(Pool) memory = pool_new();
    Run run = new_run(memory);
    bool wins = false;
    for (int burst = 0; burst < bursts; burst++) {
        Visit *from = run.group_count ? pick(monkey, &run) : NULL;
        World world = from ? from->state->world : (World){.rom = monkey->rom};
        if (!from || !rng_below(&monkey->random, BURSTS_A_RESTART)) {
            world_boot(&world);
            from = NULL;
        }
        wins |= play_burst(monkey, &run, world, from, false);
    }
    return wins;
}

static bool is_exhausted(const Run *run) {
    for (const Group *group = run->groups; group < run->groups + run->group_count; group++)
        for (int i = 0; i < group->count; i++)
            if (group->visits[i]->bursts < BURSTS_TO_EXHAUST_A_STATE)
                return false;
    return true;
}

MonkeyResult monkey_play_on(Monkey *monkey, const World *from, int bursts) {
    g_autoptr(Pool) memory = pool_new();
    Run run = new_run(memory);
    World start = *from;
    State *first = is_free(&start) ? state_of(monkey, from) : NULL;
    if (first && first->has_won)
        return MONKEY_WINS;
    if (first)
        visit(&run, first, NULL);
    for (int burst = 1; burst <= bursts; burst++) {
        Visit *picked = run.group_count ? pick(monkey, &run) : NULL;
        if (play_burst(monkey, &run, picked ? picked->state->world : start, picked, true))
            return MONKEY_WINS;
        if (burst % BURSTS_A_ROUND == 0 && is_exhausted(&run))
            return run.has_timer ? MONKEY_LOSES_RACE : MONKEY_IS_STUCK;
    }
    return MONKEY_GIVES_UP;
}

int monkey_state_count(const Monkey *monkey) {
    return monkey->state_count;
}

const World *monkey_state(const Monkey *monkey, int index) {
    return &monkey->states[index]->world;
}

bool monkey_has_entered(const Monkey *monkey, int scene) {
    return monkey->entered[scene];
}

bool monkey_has_run(const Monkey *monkey, size_t address) {
    return monkey->run[address];
}

uint64_t monkey_ticks(const Monkey *monkey) {
    return monkey->ticks;
}
