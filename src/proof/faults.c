/* Finds the moves after which the game cannot be won, walks into each, and says what is wrong. */
#include "proof/prover.h"

enum { MOST_FAULTS = 8, MOST_NAMED_DOORS = 3 };

/* The last edge of the path at which the player did something, or the first. */
static const Edge *fatal_move(const GArray *path) {
    const Edge *move = NULL;
    for (guint i = 1; i < path->len; i++) {
        const Edge *edge = g_array_index(path, Step, i).edge;
        if (!move || !edge || place_is_idle(edge->from))
            move = edge;
    }
    return move;
}

static bool was_loaded(const GArray *path) {
    guint index = path->len - 1;
    while (index > 0 && g_array_index(path, Step, index).edge &&
           !place_is_idle(g_array_index(path, Step, index).edge->from))
        index--;
    return index > 0 && !g_array_index(path, Step, index).edge;
}

static const char *describe_move(const Prover *prover, const GArray *path, const GbsPlace *source) {
    Pool *memory = prover->proof->memory;
    const Edge *edge = fatal_move(path);
    const char *scene = name_of_scene(memory, source->scene);
    if (was_loaded(path))
        return pool_printf(memory, "After saving and continuing in \"%s\"", scene);
    if (!edge || edge->move->action == ACTION_NONE)
        return "From the start";
    if (source->actor)
        return pool_printf(memory, "After talking to \"%s\" in \"%s\"",
                           (char *)pool_adopt(memory, gbs_actor_title(source->actor), g_free), scene);
    if (source->trigger)
        return pool_printf(memory, "After stepping on \"%s\" in \"%s\"",
                           (char *)pool_adopt(memory, gbs_trigger_title(source->trigger), g_free), scene);
    Action action = edge->move->action;
    return pool_printf(memory, "After %s in \"%s\"",
                       action == ACTION_BUTTON  ? "a button's script"
                       : action == ACTION_TIMER ? "the timer's script"
                       : action == ACTION_WAIT  ? "a wanderer's step"
                                                : "a step",
                       scene);
}

/* Whether the scene's own scripts have any way to another scene. A button's script may be another's. */
static bool has_exits(const Prover *prover, int scene) {
    const Program *program = prover->search->program;
    for (const Point *point = program->points; point < program->points + program->point_count; point++)
        if (point->scene == scene && point->opcode == WORLD_OP_SWITCH_SCENE &&
            program->points[point->others[0]].scene != scene &&
            compiled_place_at(prover->game, point->address)->scene->index == scene)
            return true;
    return false;
}

static void describe_trap(const Prover *prover, const Playthrough *playthrough, ProofFault *fault) {
    const Proof *proof = prover->proof;
    Pool *memory = proof->memory;
    const char *after = describe_move(prover, playthrough->path, &fault->place);
    const char *scene = name_of_scene(memory, prover->game->scenes[playthrough->end->scene].scene);
    const WorldBody *player = &playthrough->controller->now.world.state.bodies[WORLD_PLAYER];
    bool is_free = place_is_idle(playthrough->end);
    bool loads = playthrough->end->kind == PLACE_LOAD;
    const char *plight =
        is_free ? pool_printf(memory, "the player is in \"%s\" at %d,%d", scene, player->x, player->y)
        : loads ? "the saved game is loaded"
                : pool_printf(memory, "a script in \"%s\" runs for ever", scene);
    const char *mend = is_free || loads ? "Add a way back, or prevent that move until it is safe."
                                        : "Give the script a way to end.";
    if (proof->goal) {
        fault->message = pool_printf(memory, "%s, %s, and \"%s\" can no longer be reached. %s", after, plight,
                                     name_of_scene(memory, proof->goal), mend);
    } else if (is_free && has_exits(prover, playthrough->end->scene)) {
        fault->message = pool_printf(memory, "%s, %s, and can never get to any of the scene's exits. %s",
                                     after, plight, mend);
    } else {
        fault->kind = PROOF_NO_WAY_OUT;
        fault->code = "no-way-out";
        fault->place = (GbsPlace){.scene = prover->game->scenes[playthrough->end->scene].scene};
        fault->message = pool_printf(
            memory,
            "%s, %s, and there is no way out. If that is the ending, name it as the goal. If not, %c%s",
            after, plight, g_ascii_tolower(mend[0]), mend + 1);
    }
    if (is_free && fault->place.scene->index == playthrough->end->scene) {
        fault->x = player->x;
        fault->y = player->y;
    }
}

static bool is_listed(const Proof *proof, const GbsPlace *place) {
    for (int i = 0; i < proof->fault_count; i++) {
        const GbsPlace *other = &proof->faults[i].place;
        if (other->scene == place->scene && other->actor == place->actor && other->trigger == place->trigger)
            return true;
    }
    return false;
}

static void add_trap(const Prover *prover, Playthrough playthrough) {
    Proof *proof = prover->proof;
    if (!playthrough.controller)
        return;
    const Edge *move = was_loaded(playthrough.path) ? NULL : fatal_move(playthrough.path);
    move = move && move->move->action != ACTION_NONE ? move : NULL;
    ProofFault fault = {.kind = PROOF_SOFTLOCK,
                        .code = "softlock",
                        .x = -1,
                        .y = -1,
                        .place =
                            move ? prover_source(prover, move)
                                 : (GbsPlace){.scene = prover->game->scenes[playthrough.end->scene].scene}};
    describe_trap(prover, &playthrough, &fault);
    fault.route = is_listed(proof, &fault.place) ? NULL : prover_confirm(prover, &playthrough);
    if (fault.route)
        *pool_append(proof->memory, proof->faults, proof->fault_count) = fault;
}

/* The valuations that may win before an edge, and cannot after it. */
static Bdd fatal_valuations(const Search *search, const Reach *may_win, const Edge *edge) {
    Bdd after = reach_set(may_win, edge->to);
    /* A fatal load is told from the save that it finds. */
    if (after == BDD_TRUE || edge->from->unfinished || edge->to->kind == PLACE_SAVE ||
        edge->to->kind == PLACE_LOAD)
        return BDD_FALSE;
    Bdd before = edge->from->kind == PLACE_SAVE ? BDD_TRUE : reach_set(may_win, edge->from);
    Bdd fatal =
        bdd_and(search->bdds, before, edge_before(search, edge, bdd_and_not(search->bdds, BDD_TRUE, after)));
    return bdd_intersects(search->bdds, fatal, edge->from->reached) ? fatal : BDD_FALSE;
}

static GArray *find_fatal_edges(const Search *search, const Reach *may_win) {
    GArray *final_edges = g_array_new(FALSE, FALSE, sizeof(FinalEdge));
    for (guint i = 0; i < search->places->len; i++) {
        for (const Edge *edge = search_place(search, i)->first_out; edge; edge = edge->next_out) {
            FinalEdge finish = {edge, fatal_valuations(search, may_win, edge)};
            if (finish.valuations != BDD_FALSE)
                g_array_append_val(final_edges, finish);
        }
    }
    return final_edges;
}

static uint64_t script_of(const Search *search, const Edge *edge) {
    const Point *point = &search->program->points[machine_point(search->machine, edge->from->state)];
    if (edge->move->summary)
        point = branches_point(search->branches, branches_at(search->branches, edge->move->summary->start));
    return (uint64_t)point->scene << 32 | point->script;
}

/* Drops the edges of the same script, and other doors to the same spot. */
static void drop_alike(const Search *search, const Edge *edge, GArray *final_edges) {
    for (guint i = final_edges->len; i-- > 0;) {
        const Edge *other = g_array_index(final_edges, FinalEdge, i).edge;
        if (script_of(search, other) == script_of(search, edge) ||
            (other->to == edge->to && edge->to->scene != edge->from->scene))
            g_array_remove_index_fast(final_edges, i);
    }
}

/* Walks into the nearest trap that a mode can get to, and drops those that are like it. False if there is
 * none.
 */
static bool try_nearest_trap(const Prover *prover, ReachMode mode, GArray *final_edges) {
    Reach *reach = reach_new(prover->search, mode);
    g_autoptr(GArray) usable = g_array_new(FALSE, FALSE, sizeof(FinalEdge));
    for (guint i = 0; i < final_edges->len; i++) {
        FinalEdge finish = g_array_index(final_edges, FinalEdge, i);
        if (!finish.edge->is_uncertain || mode == REACH_ANYHOW) {
            reach_add(reach, finish.edge->from, finish.valuations);
            g_array_append_val(usable, finish);
        }
    }
    if (!usable->len)
        return false;
    reach_spread(reach);
    PathGoal goal = {reach, &g_array_index(usable, FinalEdge, 0), (int)usable->len, false};
    Playthrough playthrough = driver_play(prover->pathfinder, &goal);
    add_trap(prover, playthrough);
    if (playthrough.finish)
        drop_alike(prover->search, playthrough.finish, final_edges);
    return playthrough.finish != NULL;
}

/* The nearest trap first. Those that need a saved game or luck are told only if there is no other. */
void faults_find_traps(const Prover *prover, const Reach *may_win) {
    static const struct {
        ReachMode mode;
        int most_tries;
    } rounds[] = {{REACH_PLAYING, 24}, {REACH_RESTARTING, 24}, {REACH_ANYHOW, 4}};
    Search *search = prover->search;
    if (!reach_has_start(may_win)) {
        Reach *start = reach_new(search, REACH_PLAYING);
        reach_add(start, search->boot, BDD_TRUE);
        reach_spread(start);
        add_trap(prover, driver_play(prover->pathfinder, &(PathGoal){.reach = start}));
        return;
    }
    g_autoptr(GArray) final_edges = find_fatal_edges(search, may_win);
    for (size_t i = 0; i < G_N_ELEMENTS(rounds) && !prover->proof->fault_count; i++)
        for (int tries = 0; tries < rounds[i].most_tries && prover->proof->fault_count < MOST_FAULTS; tries++)
            if (!try_nearest_trap(prover, rounds[i].mode, final_edges))
                break;
}

/* ---- An unreachable goal ---- */

/* Marks the scenes whose scripts could lead to the goal, if every test went the right way. */
static void mark_scenes_before_goal(const Program *program, const bool *unreached, bool *leads) {
    for (bool grew = true; grew;) {
        grew = false;
        for (const Point *point = program->points; point < program->points + program->point_count; point++) {
            if (point->opcode == WORLD_OP_SWITCH_SCENE && unreached[point->scene] && !leads[point->scene] &&
                leads[program->points[point->others[0]].scene])
                grew = leads[point->scene] = true;
        }
    }
}

/* The doors from the scenes that can be reached to those that are missing on the way to the goal. */
static const char *describe_shut_doors(const Prover *prover) {
    const Proof *proof = prover->proof;
    const Program *program = prover->search->program;
    bool *unreached = pool_array(prover->search->memory, bool, (size_t)program->scene_count);
    bool *leads = pool_array(prover->search->memory, bool, (size_t)program->scene_count);
    for (int i = 0; i < proof->unreachable_scene_count; i++)
        unreached[proof->unreachable_scenes[i]->index] = true;
    leads[proof->goal->index] = true;
    mark_scenes_before_goal(program, unreached, leads);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) doors = g_hash_table_new(NULL, NULL);
    for (const Point *point = program->points; point < program->points + program->point_count; point++) {
        if (point->opcode != WORLD_OP_SWITCH_SCENE || unreached[point->scene] ||
            !leads[program->points[point->others[0]].scene] ||
            !g_hash_table_add(doors, GUINT_TO_POINTER(point->address)) ||
            g_hash_table_size(doors) > MOST_NAMED_DOORS)
            continue;
        g_autofree char *door = gbs_place_describe(compiled_place_at(prover->game, point->address));
        g_string_append_printf(text, "%s%s", text->len ? "; or " : "", door);
    }
    if (!text->len)
        return "No scene that can be reached has a door towards it. Add one.";
    return pool_printf(
        proof->memory,
        "The way on is never taken: %s. See that the player can get there, and can get what it asks for.",
        text->str);
}

void faults_add_unreachable_goal(const Prover *prover) {
    Proof *proof = prover->proof;
    const char *message = pool_printf(proof->memory, "No way of playing reaches \"%s\".%s%s",
                                      name_of_scene(proof->memory, proof->goal), proof->complete ? " " : "",
                                      proof->complete ? describe_shut_doors(prover) : "");
    *pool_append(proof->memory, proof->faults, proof->fault_count) = (ProofFault){
        PROOF_GOAL_UNREACHABLE, "goal-unreachable", {.scene = proof->goal}, -1, -1, message, NULL};
}
