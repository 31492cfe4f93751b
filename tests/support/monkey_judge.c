#include "support/monkey_judge.h"

#include "proof/witness/locate.h"
#include "run/emu.h"
#include "support/lively_game.h"
#include "support/monkey.h"

#include <string.h>

enum {
    EXPLORING_BURSTS = 500,
    MORE_BURSTS_A_STATE = 2, /* in a game that is said to have no win */
    MOST_MORE_BURSTS = 3000,
    BURSTS_AFTER_A_SOFTLOCK = 150,
    BURSTS_TO_WIN_FROM_A_STATE = 150000, /* enough to exhaust an empty room the size of the screen */
    MOST_PLACES = 4000,                  /* two wanderers with no room would take most of the time */
    MOST_POINTS = 100000,
    WORK_RAM = 0xC000
};

static const Budget BUDGET = {.runs = 400000,
                              .bdd_steps = 30000000,
                              .bdd_nodes = 1000000,
                              .places = MOST_PLACES,
                              .places_a_scene = MOST_PLACES};

static const char *describe(Pool *memory, const char *claim, const World *world) {
    const WorldState *state = &world->state;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s: scene %d, facing %d, bodies at", claim, state->scene_index,
                    state->bodies[WORLD_PLAYER].direction);
    for (int i = 0; i <= state->scene.actor_count; i++)
        g_string_append_printf(
            text, " %d,%d%s", state->bodies[i].x, state->bodies[i].y,
            state->bodies[i].flags & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST) ? " (not solid)" : "");
    return pool_strdup(memory, text->str);
}

static const char *check_lists(const Monkey *monkey, const CompiledGame *game, const Proof *proof) {
    for (int i = 0; i < proof->unreachable_scene_count; i++)
        if (monkey_has_entered(monkey, proof->unreachable_scenes[i]->index))
            return "a scene that is called unreachable was entered";
    for (const CompiledInstruction *instruction = game->instructions;
         instruction < game->instructions + game->instruction_count; instruction++) {
        if (!monkey_has_run(monkey, instruction->address))
            continue;
        for (int i = 0; i < proof->unreachable_dialogue_count; i++)
            if (proof->unreachable_dialogue[i].event == instruction->place.event)
                return "a text that is called unreachable was shown";
        for (int i = 0; i < proof->unreachable_actor_count; i++)
            if (proof->unreachable_actors[i] == instruction->place.actor && instruction->place.event)
                return "an actor that is called unreachable was talked to";
    }
    return NULL;
}

/* Every state that the monkey came to must be one that a finished search has. */
static const char *check_states(Pool *memory, const Monkey *monkey, const CompiledGame *game, int goal,
                                int *located) {
    g_autoptr(Pool) scratch = pool_new();
    Search *search =
        search_new(scratch, program_new(scratch, game->bytes.data, MOST_POINTS), goal, false, &BUDGET);
    search_run(search);
    if (search_find_unexplored(search))
        return NULL;
    Locator *locator = locator_new(pathfinder_new(search));
    for (Position position; *located < monkey_state_count(monkey); ++*located)
        if (!locator_find(locator, monkey_state(monkey, *located), &position))
            return describe(memory, "the search has no such state", monkey_state(monkey, *located));
    return NULL;
}

/* The game as the ROM has it at the end of a route. */
static World play_route(const CompiledGame *game, const ProofRoute *route) {
    g_autoptr(cw_emu) emu = cw_emu_new(game->bytes.data, game->bytes.size, CW_MODEL_AUTO, NULL);
    cw_emu_play(emu, route->inputs);
    World world = {.rom = game->bytes.data};
    size_t size = 0;
    memcpy(&world.state, cw_emu_memory(emu, CW_MEMORY_WORK, &size) + WORLD_STATE_ADDRESS - WORK_RAM,
           world_state_size(&world));
    if (world.state.has_save)
        memcpy(&world.save, cw_emu_memory(emu, CW_MEMORY_CARTRIDGE, &size), world_save_size(&world));
    return world;
}

/* A new monkey plays each, so that a win is one from that very state. */
static const char *check_softlocks(Pool *memory, const CompiledGame *game, const Proof *proof,
                                   uint64_t seed) {
    g_autoptr(Pool) scratch = pool_new();
    for (int i = 0; i < proof->fault_count; i++) {
        if (proof->faults[i].kind != PROOF_SOFTLOCK)
            continue;
        World trap = play_route(game, proof->faults[i].route);
        Monkey *monkey = monkey_new(scratch, game, proof->goal->index, seed);
        if (monkey_play_on(monkey, &trap, BURSTS_AFTER_A_SOFTLOCK) == MONKEY_WINS)
            return describe(memory, "the game was won after a softlock", &trap);
    }
    return NULL;
}

/* Stops at the first state that it cannot decide. */
static const char *check_no_traps(Pool *memory, Monkey *monkey, MonkeyJudgement *judgement) {
    for (int i = monkey_state_count(monkey); i-- > 0;) {
        MonkeyResult result = monkey_play_on(monkey, monkey_state(monkey, i), BURSTS_TO_WIN_FROM_A_STATE);
        judgement->loses_race = result == MONKEY_LOSES_RACE;
        judgement->gives_up = result == MONKEY_GIVES_UP;
        if (result == MONKEY_IS_STUCK)
            return describe(memory, "a proved game has a trap", monkey_state(monkey, i));
        if (result != MONKEY_WINS)
            break;
    }
    return NULL;
}

MonkeyJudgement monkey_judge(Pool *memory, const CompiledGame *game, const Proof *proof, uint64_t seed) {
    g_autoptr(Pool) scratch = pool_new();
    Monkey *monkey = monkey_new(scratch, game, proof->goal->index, seed);
    MonkeyJudgement result = {.verdict = proof->verdict, .wins = monkey_explore(monkey, EXPLORING_BURSTS)};
    bool is_called_unwinnable = proof->fault_count && proof->faults[0].kind == PROOF_GOAL_UNREACHABLE;
    if (is_called_unwinnable && !result.wins)
        result.wins =
            monkey_explore(monkey, MIN(MORE_BURSTS_A_STATE * monkey_state_count(monkey), MOST_MORE_BURSTS));
    if (is_called_unwinnable && result.wins)
        result.problem = "a goal that is called unreachable was reached";
    if (!result.problem)
        result.problem = check_softlocks(memory, game, proof, seed);
    if (!result.problem && proof->verdict == PROOF_PROVED)
        result.problem = check_no_traps(memory, monkey, &result);
    if (!result.problem)
        result.problem = check_lists(monkey, game, proof);
    if (!result.problem && proof->complete)
        result.problem = check_states(memory, monkey, game, proof->goal->index, &result.states_located);
    result.ticks = monkey_ticks(monkey);
    return result;
}

MonkeyJudgement monkey_judge_lively_game(Pool *memory, uint64_t seed) {
    cw_error error;
    g_autoptr(GbsProject) project = lively_game(seed);
    g_autoptr(CompiledGame) game = cw_build(project, &error);
    if (!game)
        return (MonkeyJudgement){.verdict = PROOF_UNKNOWN, .problem = pool_strdup(memory, error.message)};
    g_autoptr(Proof) proof =
        proof_run(project, &(ProofOptions){.game = game, .most_places = MOST_PLACES}, NULL);
    return monkey_judge(memory, game, proof, seed);
}
