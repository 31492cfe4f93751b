/* Turns the ends of scripts into places, and makes the edges to them. */
#include "proof/search/search.h"

#include <string.h>

/* A variable with more values than this is taken to have all that it could, so that a counter is not met one
 * value at a time. */
enum { MOST_COUNTED_VALUES = 40 };

static void note_crowded_scene(Search *search) {
    if (search->crowded_scene == NOTHING)
        search->crowded_scene = search->machine->state->scene_index;
}

/* The place of the machine's state, with the player anywhere in `poses`. */
static Place *place_of(Search *search, PlaceKind kind, const Poses *poses) {
    Machine *machine = search->machine;
    int scene = machine->state->scene_index;
    machine->at.is_uncertain = false;
    uint32_t key[] = {kind, machine_store(machine), machine_spot(machine, poses),
                      machine_store_writes(machine)};
    bool is_crowded = search->scene_places[scene] >= search->budget.places_a_scene;
    uint32_t index = intern(search->place_keys, key, sizeof key);
    if (index < search->places->len)
        return search_place(search, index);
    if (is_crowded && kind != PLACE_GOAL) {
        kind = PLACE_UNKNOWN;
        note_crowded_scene(search);
    }
    Place *place = pool_one(search->memory, Place);
    *place = (Place){.index = index,
                     .kind = kind,
                     .state = key[1],
                     .spot = key[2],
                     .writes = key[3],
                     .parts = pool_array(search->memory, Bdd, 2 * (size_t)search->part_count),
                     .scene = scene,
                     .depth = machine->state->pushed_count};
    place->sent = place->parts + search->part_count;
    search->scene_places[scene]++;
    g_ptr_array_add(search->places, place);
    if (kind == PLACE_SAVE || kind == PLACE_LOAD)
        g_ptr_array_add(kind == PLACE_SAVE ? search->saves : search->loads, place);
    return place;
}

static Place *arrival(Search *search, const Poses *poses) {
    search->machine->at.player = (SymbolicPose){SPOT_ORIGIN, 0};
    return place_of(search, search->machine->state->scene_index == search->goal ? PLACE_GOAL : PLACE_SCRIPT,
                    poses);
}

Place *places_boot(Search *search) {
    Machine *machine = search->machine;
    machine_copy(machine, machine->world);
    machine_forget_writes(machine);
    Poses poses = poses_of(machine_player_pose(machine));
    return machine_player_is_off_map(machine) ? place_of(search, PLACE_SCRIPT, &poses)
                                              : arrival(search, &poses);
}

/* The cube in which the variables that are in `slots` and not in `kept` are 0. */
static Bdd zeroes(Search *search, const uint64_t *slots, const uint64_t *kept) {
    const Program *program = search->program;
    Bdd cube = BDD_TRUE;
    for (int word = 0; word < program->slot_words; word++) {
        for (uint64_t bits = slots[word] & ~(kept ? kept[word] : 0); bits; bits &= bits - 1) {
            int slot = word * 64 + __builtin_ctzll(bits);
            if (is_variable(program, slot))
                cube = bdd_and(search->bdds, cube, slot_is(search->bdds, program, slot, 0));
        }
    }
    return cube;
}

Bdd places_all_zero(Search *search, const Place *place) {
    return zeroes(search, place_live(search, place), NULL);
}

static void add_edge(Search *search, const Edge *pattern, Place *to) {
    if (to == pattern->from && pattern->writes == NO_WRITES)
        return;
    Edge *edge = pool_copy(search->memory, pattern, sizeof *pattern);
    Place *from = edge->from;
    Bdd dying = zeroes(search, place_live(search, from), place_live(search, to));
    edge->forgotten = bdd_and(search->bdds, edge->forgotten, dying);
    edge->to = to;
    edge->next_in = to->first_in;
    to->first_in = edge;
    *(from->last_out ? &from->last_out->next_out : &from->first_out) = edge;
    from->last_out = edge;
}

static Edge pattern_of_arrangement(Search *search, const Edge *pattern, const Arrangement *arrangement) {
    machine_restore(search->machine, arrangement->state, NO_WRITES);
    Edge edge = *pattern;
    edge.is_uncertain |= arrangement->is_uncertain;
    return edge;
}

/* Takes the poses in which a trigger fires before the player is free. */
static void link_triggers(Search *search, const Edge *pattern, uint32_t state, Poses *poses) {
    Machine *machine = search->machine;
    const Terrain *terrain = floor_terrain(machine);
    for (int trigger = 0; trigger < machine->state->scene.trigger_count; trigger++) {
        Poses inside = poses_take_on(poses, &terrain->triggers[trigger]);
        if (poses_are_empty(&inside))
            continue;
        g_autoptr(GArray) ways = g_array_new(FALSE, FALSE, sizeof(Arrangement));
        wanderers_step_before_trigger(machine, &inside, ways);
        for (guint i = 0; i < ways->len; i++) {
            const Arrangement *way = &g_array_index(ways, Arrangement, i);
            Edge edge = pattern_of_arrangement(search, pattern, way);
            world_start_trigger(machine->world, (uint8_t)(trigger + 1));
            machine_follow(machine);
            add_edge(search, &edge, place_of(search, PLACE_SCRIPT, &way->poses));
        }
        machine_restore(machine, state, NO_WRITES);
    }
}

/* Takes the poses in which the player is back in the area that the edge comes from, with nothing changed. */
static void link_return(Search *search, const Edge *pattern, uint32_t state, Poses *poses) {
    if (pattern->from->kind != PLACE_AREA || state != pattern->from->state)
        return;
    Poses before = *poses;
    poses_remove(poses, machine_poses(search->machine, pattern->from->spot));
    if (memcmp(&before, poses, sizeof before) != 0)
        add_edge(search, pattern, pattern->from);
}

static void link_floor(Search *search, const Edge *pattern, Poses poses) {
    Machine *machine = search->machine;
    Floor floor = floor_find(machine);
    Tiles roamed = room_free_tiles(machine, &floor.plain, poses_tiles(&poses), machine->at.untracked);
    Poses rest = poses;
    Poses unplaced = poses_take_on(&rest, &roamed);
    for (Pose pose; poses_take(&unplaced, &pose);) {
        Poses area = floor_area(&floor, pose.x, pose.y);
        Poses outside = poses;
        poses_remove(&outside, &area);
        if (memcmp(&outside, &poses, sizeof poses) != 0)
            add_edge(search, pattern, place_of(search, PLACE_AREA, &area));
        poses = outside;
        Tiles tiles = poses_tiles(&area);
        poses_take_on(&unplaced, &tiles);
    }
    for (Pose pose; poses_take(&poses, &pose);) {
        Poses one = poses_of(pose);
        add_edge(search, pattern, place_of(search, PLACE_STAND, &one));
    }
}

static void link_arrangements(Search *search, const Edge *pattern, const Poses *poses) {
    g_autoptr(GArray) ways = g_array_new(FALSE, FALSE, sizeof(Arrangement));
    if (!wanderers_settle(search->machine, poses, ways, &search->work)) {
        Edge edge = *pattern;
        edge.is_uncertain = true;
        note_crowded_scene(search);
        add_edge(search, &edge, place_of(search, PLACE_UNKNOWN, poses));
    }
    for (guint i = 0; i < ways->len; i++) {
        const Arrangement *way = &g_array_index(ways, Arrangement, i);
        Edge edge = pattern_of_arrangement(search, pattern, way);
        link_floor(search, &edge, way->poses);
    }
}

void places_settle(Search *search, const Edge *pattern, Poses poses) {
    Machine *machine = search->machine;
    bool trigger_is_due = machine->state->trigger_is_due;
    machine->state->trigger_is_due = false;
    machine->at.player = (SymbolicPose){SPOT_ORIGIN, 0};
    machine->at.is_uncertain = false;
    uint32_t state = machine_store(machine);
    if (trigger_is_due)
        link_triggers(search, pattern, state, &poses);
    link_return(search, pattern, state, &poses);
    if (poses_are_empty(&poses))
        return;
    if (search->program->bodies[machine->state->scene_index].walkers)
        link_arrangements(search, pattern, &poses);
    else
        link_floor(search, pattern, poses);
}

static void link_facings(Search *search, Edge *pattern, const Poses *poses) {
    Machine *machine = search->machine;
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++) {
        if (tiles_are_empty(&poses->facing[facing]))
            continue;
        Poses part = {0};
        part.facing[facing] = poses->facing[facing];
        machine->state->bodies[WORLD_PLAYER].direction = gbs_direction_mask(facing);
        machine->at.player.known |= KNOWS_FACING;
        add_edge(search, pattern, place_of(search, PLACE_SCRIPT, &part));
    }
}

/* Poses on one tile stay together if the script asks only where the player stands. */
static void link_poses(Search *search, Edge *pattern, Poses poses) {
    Machine *machine = search->machine;
    unsigned needs = point_needs(&search->program->points[machine->at.point]);
    for (Pose pose; poses_take(&poses, &pose);) {
        Poses one = poses_of(pose);
        for (Pose turned = pose; needs == KNOWS_TILE && ++turned.facing < GBS_DIRECTION_COUNT;) {
            poses_put(&one, turned, poses_have(&poses, turned));
            poses_put(&poses, turned, false);
        }
        machine_set_pose(machine, pose);
        machine->at.player.known = needs;
        add_edge(search, pattern, place_of(search, PLACE_SCRIPT, &one));
    }
}

/* Spots that differ in a few tiles share most of their rows, and so most of their edges. */
static void link_rows(Search *search, Edge *pattern, Poses poses) {
    if (poses_are_single(&poses)) {
        link_poses(search, pattern, poses);
        return;
    }
    search->machine->at.player = (SymbolicPose){SPOT_ORIGIN, 0};
    while (!poses_are_empty(&poses)) {
        Poses row = poses_take_row(&poses);
        add_edge(search, pattern, place_of(search, PLACE_ROWS, &row));
    }
}

static void widen_domain(Search *search, Write write) {
    Values *values = &search->domains.values[write.slot];
    if (bit_is_set(values->words, write.value))
        return;
    bit_set(values->words, write.value);
    search->domains.grown_at[write.slot] = ++search->domains.clock;
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(values->words); i++)
        count += __builtin_popcountll(values->words[i]);
    if (count > MOST_COUNTED_VALUES)
        *values = search->program->values[write.slot];
}

static Edge pattern_for(Search *search, Place *from, const Move *move, uint32_t writes) {
    Edge pattern = {.from = from,
                    .move = move,
                    .writes = writes,
                    .forgotten = BDD_TRUE,
                    .assigned = BDD_TRUE,
                    .kept = BDD_TRUE};
    size_t count = 0;
    const Write *list = machine_writes(search->machine, writes, &count);
    BddManager *bdds = search->bdds;
    for (const Write *write = list; write < list + count; write++) {
        widen_domain(search, *write);
        pattern.forgotten = bdd_and(bdds, pattern.forgotten, slot_is(bdds, search->program, write->slot, 0));
        pattern.assigned =
            bdd_and(bdds, pattern.assigned, slot_is(bdds, search->program, write->slot, write->value));
        if (write->value || !search->is_approximate || !search->program->is_latch[write->slot])
            pattern.kept =
                bdd_and(bdds, pattern.kept, slot_is(bdds, search->program, write->slot, write->value));
    }
    return pattern;
}

static void link_outcome(Search *search, Place *from, const Move *move, int outcome) {
    Machine *machine = search->machine;
    const Node *end = branches_at(search->branches, move->summary->outcomes[outcome].end);
    bool needs_pose = end->kind == NODE_NEED_FACING || end->kind == NODE_NEED_POSE;
    Edge pattern = pattern_for(search, from, move, needs_pose ? NO_WRITES : end->writes);
    machine_restore(machine, end->state, needs_pose ? end->writes : NO_WRITES);
    pattern.outcome = outcome;
    pattern.is_uncertain = machine->at.is_uncertain;
    const Poses *origin = machine_poses(machine, move->origin);
    machine_resolve_stack(machine, origin);
    Poses poses = machine_resolve_player(machine, origin);
    machine->at.player.spot = SPOT_ORIGIN;
    static const PlaceKind plain_kinds[] = {[NODE_PAUSE] = PLACE_SCRIPT,
                                            [NODE_SAVED] = PLACE_SAVE,
                                            [NODE_LOAD] = PLACE_LOAD,
                                            [NODE_STUCK] = PLACE_STUCK,
                                            [NODE_UNKNOWN] = PLACE_UNKNOWN};
    if (needs_pose && machine_player_is_off_map(machine))
        add_edge(search, &pattern, place_of(search, PLACE_UNKNOWN, &poses));
    else if (end->kind == NODE_IDLE)
        places_settle(search, &pattern, poses);
    else if (end->kind == NODE_ARRIVE)
        add_edge(search, &pattern, arrival(search, &poses));
    else if (end->kind == NODE_NEED_FACING)
        link_facings(search, &pattern, &poses);
    else if (end->kind == NODE_NEED_POSE)
        link_rows(search, &pattern, poses);
    else
        add_edge(search, &pattern, place_of(search, plain_kinds[end->kind], &poses));
}

Summary *places_summary(Search *search) {
    uint32_t start = branches_node(search->branches, NODE_START);
    Summary *summary = g_hash_table_lookup(search->summaries, GUINT_TO_POINTER(start));
    if (!summary) {
        summary = pool_one(search->memory, Summary);
        summary->start = start;
        g_hash_table_insert(search->summaries, GUINT_TO_POINTER(start), summary);
    }
    return summary;
}

Edge places_plain_edge(Search *search, Place *from, Action action, int subject) {
    Move move = {.action = action, .subject = subject, .origin = from->spot};
    return pattern_for(search, from, pool_copy(search->memory, &move, sizeof move), NO_WRITES);
}

/* Switching off and on leaves only the save. */
static void link_restart(Search *search, Place *save) {
    BddManager *bdds = search->bdds;
    Edge pattern = places_plain_edge(search, save, ACTION_RESTART, 0);
    Bdd saved = slot_is(bdds, search->program, save_slot(search->program), true);
    pattern.forgotten = places_all_zero(search, save);
    pattern.assigned = bdd_and(bdds, bdd_exists(bdds, places_all_zero(search, search->boot), saved), saved);
    pattern.kept = bdd_exists(bdds, pattern.assigned, search->clear_latches);
    if (bit_is_set(place_live(search, search->boot), save_slot(search->program)))
        add_edge(search, &pattern, search->boot);
}

static void link_loads(Search *search, Place *save) {
    Machine *machine = search->machine;
    int linked = 0;
    for (const Edge *edge = save->first_out; edge; edge = edge->next_out)
        linked += edge->move->action == ACTION_CONTINUE;
    for (int i = linked; i < (int)search->loads->len; i++) {
        Edge pattern = places_plain_edge(search, save, ACTION_CONTINUE, i);
        machine_restore(machine, ((const Place *)search->loads->pdata[i])->state, NO_WRITES);
        machine_arrive(machine, save->scene);
        add_edge(search, &pattern, arrival(search, machine_poses(machine, save->spot)));
    }
}

static void find_moves(Search *search, Place *place) {
    place->has_moves = true;
    machine_restore(search->machine, place->state, place->writes);
    if (place_is_idle(place)) {
        moves_find(search, place);
    } else if (place->kind == PLACE_SCRIPT || place->kind == PLACE_GOAL) {
        *pool_append(search->memory, place->moves, place->move_count) =
            (Move){.origin = place->spot, .summary = places_summary(search)};
    } else if (place->kind == PLACE_ROWS) {
        Edge pattern = places_plain_edge(search, place, ACTION_NONE, 0);
        link_poses(search, &pattern, *machine_poses(search->machine, place->spot));
    } else if (place->kind == PLACE_SAVE) {
        link_restart(search, place);
    }
}

void places_link(Search *search, Place *place, bool is_thorough) {
    if (!place->has_moves)
        find_moves(search, place);
    if (place->kind == PLACE_SAVE)
        link_loads(search, place);
    for (int i = 0; i < place->move_count; i++) {
        Move *move = &place->moves[i];
        if (is_thorough || !move->summary->is_long)
            summary_refresh(search->branches, move->summary, search->budget.runs);
        else if (!summary_is_fresh(search->branches, move->summary))
            worklist_add(search->put_off, place->index);
        for (int outcome = 0; outcome < move->summary->outcome_count; outcome++) {
            if (outcome == move->linked_count)
                pool_append(search->memory, move->linked, move->linked_count);
            if (!move->linked[outcome] &&
                search_can_pass(search, place, move->summary->outcomes[outcome].guard)) {
                move->linked[outcome] = true;
                link_outcome(search, place, move, outcome);
            }
        }
    }
}
