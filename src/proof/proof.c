/* The stages of a proof. prover.h lists the files.
 *
 * The search forwards finds every state that a player may get into. Two searches backwards then find the
 * states that surely win, by certain edges alone, and those that may win, by any. If every state surely wins,
 * the game is proved. If the start may not win, the goal is unreachable. Otherwise a state that may not win
 * is a softlock, once a route into it has been played on the ROM. Anything else is unknown. */
#include "proof/prover.h"

enum { MOST_POINTS = 5000000 };

/* A game with more flags than this gets an approximate search first. */
enum { MOST_EXACT_LATCHES = 12, LARGEST_EXACT_COUNTER_GROUP = 2 };

static const Budget BRIEF_BUDGET = {
    .runs = 30000, .bdd_steps = 2000000, .bdd_nodes = 200000, .places = 400, .places_a_scene = 400};
static const Budget USUAL_BUDGET = {.runs = 4000000,
                                    .bdd_steps = 300000000,
                                    .bdd_nodes = 8000000,
                                    .places = 400000,
                                    .places_a_scene = 100000};

const ProofRoute *prover_confirm(const Prover *prover, const Playthrough *playthrough) {
    cw_inputs *inputs = playthrough->controller ? route_confirm(prover->game, playthrough->controller) : NULL;
    if (!inputs)
        return NULL;
    Pool *memory = prover->proof->memory;
    ProofRoute *route = pool_one(memory, ProofRoute);
    route->inputs = pool_adopt(memory, inputs, (GDestroyNotify)cw_inputs_free);
    route_narrate(memory, prover->game, playthrough->controller, route);
    return route;
}

GbsPlace prover_source(const Prover *prover, const Edge *edge) {
    const CompiledScene *scene = &prover->game->scenes[edge->from->scene];
    const Move *move = edge->move;
    return (GbsPlace){.scene = scene->scene,
                      .actor = move->action == ACTION_TALK ? scene->actors[move->subject - 1] : NULL,
                      .trigger = move->action == ACTION_TRIGGER ? scene->triggers[move->subject - 1] : NULL};
}

/* Calling up a menu on the scene stack and coming back from one are not ways out of a place. */
static bool leaves_scene(const Edge *edge) {
    const Place *from = edge->from;
    const Place *to = edge->to;
    return to->scene != from->scene && to->kind != PLACE_LOAD &&
           !(to->depth > from->depth && edge->move->action == ACTION_BUTTON) && to->depth >= from->depth;
}

/* From where the goal can be reached or, without one, another scene. */
static Reach *find_winning_states(Search *search, ReachMode mode) {
    Reach *reach = reach_new(search, mode);
    for (guint i = 0; i < search->places->len; i++) {
        Place *place = search_place(search, i);
        if (place->kind == PLACE_GOAL)
            reach_add(reach, place, BDD_TRUE);
        for (const Edge *edge = place->first_out; edge && search->goal == NOTHING; edge = edge->next_out)
            if (reach_uses(reach, edge) && leaves_scene(edge))
                reach_add(reach, place, edge_guard(edge));
    }
    reach_spread(reach);
    return reach;
}

static Reach *find_possibly_winning_states(Search *search) {
    Reach *reach = find_winning_states(search, REACH_POSSIBLY);
    uint32_t without_loads = reach->time;
    reach_spread_from_loads(reach);
    if (reach->time > without_loads)
        reach_narrow(reach, find_winning_states(search, REACH_UNSAVED));
    return reach;
}

static bool reaches_goal(const Search *search) {
    for (guint i = 0; i < search->places->len; i++)
        if (search_place(search, i)->kind == PLACE_GOAL && search_place(search, i)->reached != BDD_FALSE)
            return true;
    return false;
}

static void find_solution(const Prover *prover, const Reach *winning, bool with_keys) {
    Playthrough playthrough = driver_play(
        prover->pathfinder, &(PathGoal){.reach = winning, .by_milestones = prover->search->is_approximate});
    prover->proof->solution = prover_confirm(prover, &playthrough);
    if (playthrough.first_path && with_keys)
        keys_find(prover, playthrough.first_path);
}

/* Without a goal, the keys are those on the way to the scene that was found last. */
static void find_keys_to_last_scene(const Prover *prover) {
    Search *search = prover->search;
    bool *met = pool_array(search->memory, bool, (size_t)search->program->scene_count);
    Place *last = search->boot;
    for (guint i = 0; i < search->places->len; i++) {
        Place *place = search_place(search, i);
        if (place->kind == PLACE_LOAD || place->reached == BDD_FALSE || met[place->scene])
            continue;
        met[place->scene] = true;
        last = place;
    }
    Reach *reach = reach_new(search, REACH_PLAYING);
    reach_add(reach, last, BDD_TRUE);
    reach_spread(reach);
    g_autoptr(GArray) path = path_find(prover->pathfinder, &(PathGoal){.reach = reach},
                                       path_boot(prover->pathfinder, false), NULL);
    if (path)
        keys_find(prover, path);
}

static void refute_goal(const Prover *prover) {
    Proof *proof = prover->proof;
    if (bdd_is_exhausted(prover->search->bdds)) {
        proof->summary = verdict_explain_unknown(prover, NULL);
        return;
    }
    proof->verdict = PROOF_REFUTED;
    proof->summary =
        pool_printf(proof->memory, "\"%s\" cannot be reached.", name_of_scene(proof->memory, proof->goal));
    find_keys_to_last_scene(prover);
    /* If an approximate search gets there, its lists are too short. */
    if (!reaches_goal(prover->search))
        coverage_find(prover);
    faults_add_unreachable_goal(prover);
}

static void judge(const Prover *prover, bool verdict_only) {
    Proof *proof = prover->proof;
    Search *search = prover->search;
    search_run(search);
    Reach *winning = find_winning_states(search, REACH_SURELY);
    const Place *counterexample = reach_find_counterexample(winning, NULL);
    if (counterexample && search->loads->len) {
        reach_spread_from_loads(winning);
        counterexample = reach_find_counterexample(winning, NULL);
    }
    const Reach *may_win = counterexample ? find_possibly_winning_states(search) : winning;
    if (bdd_is_exhausted(search->bdds) || (proof->goal && !reach_has_start(may_win))) {
        refute_goal(prover);
        return;
    }
    if (proof->goal)
        find_solution(prover, winning, !verdict_only);
    else
        find_keys_to_last_scene(prover);
    if (counterexample)
        faults_find_traps(prover, may_win);
    if (bdd_is_exhausted(search->bdds))
        proof->fault_count = proof->key_count = 0;
    verdict_give(prover, counterexample);
    if (!verdict_only || proof->verdict != PROOF_PROVED)
        coverage_find(prover);
}

static Budget budget_for(unsigned effort) {
    enum { MOST_EFFORT = 100 };
    int times = (int)CLAMP(effort, 1, MOST_EFFORT);
    return (Budget){USUAL_BUDGET.runs * (uint64_t)times, USUAL_BUDGET.bdd_steps * (uint64_t)times,
                    USUAL_BUDGET.bdd_nodes * (size_t)times, USUAL_BUDGET.places * times,
                    .places_a_scene = USUAL_BUDGET.places_a_scene * times};
}

static Proof *new_proof(const GbsScene *goal) {
    Pool *memory = pool_new();
    Proof *proof = pool_one(memory, Proof);
    *proof = (Proof){.verdict = PROOF_UNKNOWN,
                     .summary = "The budget ran out: the scripts are too long.",
                     .goal = goal,
                     .memory = memory};
    return proof;
}

static Proof *prove(const ProofOptions *options, const Program *program, bool is_approximate) {
    Proof *proof = new_proof(options->goal);
    g_autoptr(Pool) scratch = pool_new();
    Budget budget = options->brief ? BRIEF_BUDGET : budget_for(options->effort);
    budget.pulse = options->pulse;
    if (options->most_places)
        budget.places = options->most_places;
    Search *search =
        search_new(scratch, program, proof->goal ? proof->goal->index : NOTHING, is_approximate, &budget);
    Prover prover = {proof, options->game, search, pathfinder_new(search)};
    judge(&prover, options->verdict_only);
    verdict_note_assumptions(&prover);
    proof->places = search->places->len;
    proof->script_states = search->branches->nodes->len;
    proof->bdd_nodes = bdd_node_count(search->bdds);
    return proof;
}

static bool is_big(const Program *program) {
    int latches = 0;
    for (int slot = 0; slot < program->variable_count; slot++)
        latches += program->is_latch[slot];
    return latches > MOST_EXACT_LATCHES || program->largest_counter_group > LARGEST_EXACT_COUNTER_GROUP;
}

Proof *proof_run(const GbsProject *project, const ProofOptions *options, cw_error *error) {
    ProofOptions given = options ? *options : (ProofOptions){0};
    g_autoptr(CompiledGame) built = given.game ? NULL : cw_build(project, error);
    given.game = given.game ? given.game : built;
    given.goal = given.goal ? given.goal : gbs_find_scene(project, project->settings.ending_scene_id);
    if (!given.game)
        return NULL;
    g_autoptr(Pool) scratch = pool_new();
    const Program *program = program_new(scratch, given.game->bytes.data, MOST_POINTS);
    if (!program)
        return new_proof(given.goal);
    if (given.search != PROOF_SEARCH_AUTOMATIC)
        return prove(&given, program, given.search == PROOF_SEARCH_APPROXIMATE);
    g_autoptr(Proof) first = prove(&given, program, is_big(program));
    if (!is_big(program) || first->complete || first->verdict == PROOF_PROVED ||
        (first->fault_count && first->faults[0].route))
        return g_steal_pointer(&first);
    g_autoptr(Proof) exact = prove(&given, program, false);
    return exact->verdict == PROOF_UNKNOWN ? g_steal_pointer(&first) : g_steal_pointer(&exact);
}

void proof_free(Proof *proof) {
    if (proof)
        pool_free(proof->memory);
}

const char *proof_verdict_name(ProofVerdict verdict) {
    static const char *const names[] = {"proved", "refuted", "unknown"};
    return names[verdict];
}
