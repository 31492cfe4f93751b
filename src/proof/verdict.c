/* The verdict in words: its summary, the reason that it is unknown, and what it assumes. */
#include "proof/prover.h"

static const char *title_of(const Prover *prover, int scene) {
    return name_of_scene(prover->proof->memory, prover->game->scenes[scene].scene);
}

static const Point *find_unwon_trial(const Program *program) {
    for (const Point *point = program->points; point < program->points + program->point_count; point++)
        if (point->opcode == WORLD_OP_TRIAL && !program_trial_inputs(program, point->address, true))
            return point;
    return NULL;
}

/* In one scene, or in any if that is NOTHING. */
static bool has_frame_exact_move(const Search *search, int scene) {
    for (guint index = 0; index < search->places->len; index++) {
        const Place *place = search_place(search, index);
        for (int i = 0; i < place->move_count && (scene == NOTHING || scene == place->scene); i++)
            if (place->moves[i].is_frame_exact)
                return true;
    }
    return false;
}

const char *verdict_explain_unknown(const Prover *prover, const Place *counterexample) {
    const Search *search = prover->search;
    Pool *memory = prover->proof->memory;
    const Place *unexplored = search_find_unexplored(search);
    if (bdd_is_exhausted(search->bdds))
        return "The budget ran out: the variables combine in too many ways.";
    if (search->crowded_scene != NOTHING)
        return pool_printf(memory, "The budget ran out: the actors of \"%s\" can stand in too many ways.",
                           title_of(prover, search->crowded_scene));
    if (unexplored)
        return pool_printf(memory,
                           unexplored->unfinished
                               ? "The budget ran out in \"%s\"."
                               : "In \"%s\" the player can be put off the map, or a script's "
                                 "end hangs on a wanderer, which cannot be modelled.",
                           title_of(prover, unexplored->scene));
    const Point *trial = find_unwon_trial(search->program);
    if (trial)
        return pool_printf(memory, "No way to win the trial in \"%s\" was found, and there may be one.",
                           title_of(prover, trial->scene));
    if (!counterexample)
        return "The search found a way to win, but it could not be played on the ROM: it may need timing "
               "that no player has.";
    if (prover->proof->fault_count)
        return "There are places that cannot be left. Name the ending as the goal to tell it from a trap.";
    if (has_frame_exact_move(search, counterexample->scene))
        return pool_printf(
            memory,
            "The player may get stuck in \"%s\". A has a script there, and so talks to an actor only if "
            "it is pressed on the very frame that a script ends.",
            title_of(prover, counterexample->scene));
    return pool_printf(
        memory,
        "The player may get stuck in \"%s\", but that hangs on timing, luck, a wanderer or what has "
        "been saved, and could not be shown on the ROM.",
        title_of(prover, counterexample->scene));
}

void verdict_give(const Prover *prover, const Place *counterexample) {
    Proof *proof = prover->proof;
    const char *goal = proof->goal ? name_of_scene(proof->memory, proof->goal) : NULL;
    bool has_softlock = false;
    for (int i = 0; i < proof->fault_count; i++)
        has_softlock |= proof->faults[i].kind == PROOF_SOFTLOCK;
    if (has_softlock) {
        proof->verdict = PROOF_REFUTED;
        proof->summary =
            goal ? pool_printf(proof->memory,
                               "The player can get stuck where \"%s\" can no longer be reached.", goal)
                 : "The player can get shut in.";
    } else if (counterexample || (goal && !proof->solution) || bdd_is_exhausted(prover->search->bdds)) {
        proof->summary = verdict_explain_unknown(prover, counterexample);
    } else {
        proof->verdict = PROOF_PROVED;
        proof->summary = goal ? pool_printf(proof->memory,
                                            "\"%s\" can be reached, from the start and from every state that "
                                            "a player can get into.",
                                            goal)
                              : "There is no goal. Every place that a player can get into can be left again.";
    }
}

void verdict_note_assumptions(const Prover *prover) {
    Proof *proof = prover->proof;
    const Program *program = prover->search->program;
    bool has[POINT_RETURN + 1] = {0};
    for (const Point *point = program->points; point < program->points + program->point_count; point++)
        has[point->opcode] |=
            point->matters && (point->opcode != WORLD_OP_SET_TIMER ||
                               world_decode(program->rom, point->address).operands[0].value);
    unsigned walkers = 0;
    for (int scene = 0; scene < program->scene_count; scene++)
        walkers |= program->bodies[scene].walkers;
    const struct {
        bool applies;
        const char *words;
    } assumptions[] = {
        {walkers != 0, "A wandering actor that has room to be passed steps out of the way, and within reach, "
                       "sooner or later."},
        {has[WORLD_OP_SET_TIMER],
         "A timer can fire whenever the player is free, and a player who hurries can act before it does."},
        {has_frame_exact_move(prover->search, NOTHING), "Where A has a script, the player can still talk, by "
                                                        "pressing A again on the very frame that it ends."},
        {has[WORLD_OP_MATH_RANDOM], "A random number can take each of its values, every time."},
        {has[WORLD_OP_IF_INPUT], "The player can make each test of the buttons go either way."}};
    for (size_t i = 0; i < G_N_ELEMENTS(assumptions); i++)
        if (assumptions[i].applies)
            *pool_append(proof->memory, proof->assumptions, proof->assumption_count) = assumptions[i].words;
}
