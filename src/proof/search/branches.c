#include "proof/search/branches.h"

#include <string.h>

enum {
    MAX_WRITES = 16, /* in one run; see NODE_PAUSE */
    MAX_LOOPS = 32,  /* backward jumps in one run */
    MOST_POLL_ENDS = 16,
    MENU_ANSWERS = 1 + MAX_MENU_ITEMS,
};

Bdd slot_is(BddManager *bdds, const Program *program, int slot, unsigned value) {
    return bdd_of_value(bdds, program->first_bit[slot], program->width[slot], value);
}

Branches *branches_new(Pool *memory, const Branches *settings) {
    Branches *branches = pool_copy(memory, settings, sizeof *settings);
    branches->memory = memory;
    branches->keys = interner_new(memory);
    branches->trails = interner_new(memory);
    branches->nodes = pool_adopt(memory, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    branches->arcs =
        pool_adopt(memory, g_array_new(FALSE, FALSE, sizeof(Arc)), (GDestroyNotify)g_array_unref);
    branches->trail =
        pool_adopt(memory, g_array_new(FALSE, FALSE, sizeof(int)), (GDestroyNotify)g_array_unref);
    return branches;
}

uint32_t branches_node(Branches *branches, NodeKind kind) {
    uint32_t key[] = {machine_store(branches->machine), machine_store_writes(branches->machine), kind};
    uint32_t number = intern(branches->keys, key, sizeof key);
    if (number == branches->nodes->len) {
        Node *node = pool_one(branches->memory, Node);
        *node = (Node){.state = key[0], .writes = key[1], .kind = kind, .point = branches->machine->at.point};
        g_ptr_array_add(branches->nodes, node);
    }
    return number;
}

const Point *branches_point(const Branches *branches, const Node *node) {
    return &branches->machine->program->points[node->point];
}

/* ---- What a point needs before it can run ---- */

static bool is_unknown(const Machine *machine, int slot) {
    return is_variable(machine->program, slot) && !bit_is_set(machine->written, slot);
}

static bool is_test(const Point *point) {
    return point->next != NOTHING && point->jump != NOTHING;
}

unsigned point_needs(const Point *point) {
    switch (point->opcode) {
    case WORLD_OP_PUSH:
        return KNOWS_POSE;
    case WORLD_OP_IF_FACING:
    case WORLD_OP_GET_DIRECTION:
        return point->body == WORLD_PLAYER ? KNOWS_FACING : 0;
    case WORLD_OP_IF_AT:
    case WORLD_OP_GET_POSITION:
        return point->body == WORLD_PLAYER ? KNOWS_TILE : 0;
    case WORLD_OP_MOVE_TO:
    case WORLD_OP_MOVE_TO_VARIABLES:
    case WORLD_OP_MOVE_BY:
    case WORLD_OP_PLACE_BY:
        return point->body == WORLD_PLAYER ? KNOWS_POSE : 0;
    default:
        return 0;
    }
}

typedef struct {
    int points[MOST_POLL_ENDS], count;
} PollEnds;

/* Tests of the buttons that follow each other at once are one branch, with an arc for each way out of them. A
 * test that needs fewer variables stays a node of its own, which other states can share. */
static void add_poll_ends(const Program *program, int first, int index, int depth, PollEnds *ends) {
    while (program->points[index].opcode == WORLD_OP_JUMP && !program->points[index].loops)
        index = program->points[index].jump;
    const Point *point = &program->points[index];
    bool joins = point->opcode == WORLD_OP_IF_INPUT && !point->loops &&
                 ends->count + depth + 2 <= MOST_POLL_ENDS &&
                 !memcmp(live_at(program, first), live_at(program, index),
                         (size_t)program->slot_words * sizeof(uint64_t));
    if (!joins) {
        ends->points[ends->count++] = index;
        return;
    }
    add_poll_ends(program, first, point->next, depth + 1, ends);
    add_poll_ends(program, first, point->jump, depth, ends);
}

/* How many ways the point can go, apart from the values of its variables. */
static int count_choices(const Branches *branches, const Point *point) {
    const Machine *machine = branches->machine;
    switch (point->opcode) {
    case WORLD_OP_MENU:
        return MENU_ANSWERS;
    case WORLD_OP_MATH_RANDOM:
        return (int)world_decode(machine->program->rom, point->address).operands[3].value;
    case WORLD_OP_IF_INPUT:
    case WORLD_OP_SAVE:
    case WORLD_OP_TRIAL:
        return 2;
    case WORLD_OP_PUSH:
        return machine_solid_bodies(machine, machine->at.untracked) ? 1 + TILES_A_SIDE : 1;
    default:
        return 1;
    }
}

static int count_writes(const Machine *machine) {
    int count = 0;
    for (int word = 0; word < machine->program->slot_words; word++)
        count +=
            __builtin_popcountll(machine->written[word] & live_at(machine->program, machine->at.point)[word]);
    return count;
}

/* Whether a run must stop before an instruction that matters, and as what. */
static bool must_stop(const Branches *branches, const Point *point, int loops, NodeKind *kind) {
    const Machine *machine = branches->machine;
    unsigned missing = point_needs(point) & ~machine->at.player.known;
    int choices = count_choices(branches, point);
    if (missing)
        *kind = missing == KNOWS_FACING ? NODE_NEED_FACING : NODE_NEED_POSE;
    else if (choices == 1 && loops <= MAX_LOOPS && point->opcode != WORLD_OP_LOAD &&
             !is_unknown(machine, point->reads[0]) && !is_unknown(machine, point->reads[1]))
        return false;
    else if (branches->mode != BRANCHES_CONCRETE && count_writes(machine) > MAX_WRITES)
        *kind = NODE_PAUSE;
    else
        *kind = choices > 1 && point->opcode == WORLD_OP_PUSH ? NODE_UNCERTAIN : NODE_BRANCH;
    return true;
}

/* ---- Running ---- */

static void pass(Branches *branches) {
    if (branches->mode == BRANCHES_TRACE)
        g_array_append_val(branches->trail, branches->machine->at.point);
}

/* Choice 0 is a push that no untracked walker stops. Any other is stopped after choice - 1 steps. */
static bool take_push(Machine *machine, int pushed, int choice) {
    const WorldBody *body = &machine->state->bodies[pushed];
    Pose tile = {body->x, body->y, machine_player_pose(machine).facing};
    unsigned hidden = machine_hide_bodies(machine, machine->at.untracked);
    machine_execute(machine, choice);
    machine_show_bodies(machine, hidden);
    int steps = 0;
    for (; tile.x != body->x || tile.y != body->y; steps++) {
        tile = pose_moved(tile, 1);
        if (!wanderers_make_way(machine, pushed, tile))
            return false;
    }
    machine->at.is_uncertain |= choice > 0;
    return choice == 0 || (steps == choice - 1 && wanderers_can_block(machine, pushed, pose_moved(tile, 1)));
}

/* Runs the present point one way. False if there is no such way. */
static bool take(Branches *branches, const Point *point, int choice) {
    Machine *machine = branches->machine;
    pass(branches);
    if (point->opcode == POINT_ARRIVE) {
        machine->state->script.next = machine->state->scene.script;
        machine_follow(machine);
    } else if (point->opcode == POINT_IDLE) {
        Pose pose = machine_player_pose(machine);
        machine->state->trigger_is_due = false;
        world_start_trigger(machine->world, world_trigger_at(machine->world, pose.x, pose.y));
        machine_follow(machine);
    } else if (point->opcode == WORLD_OP_SAVE) {
        machine_write(machine, save_slot(machine->program), true);
        machine->at.point = point->next;
    } else if (point->opcode == WORLD_OP_PUSH) {
        return take_push(machine, point->body, choice);
    } else {
        machine->draw = (uint8_t)choice;
        machine->state->input.held = choice ? UINT8_MAX : 0;
        return machine_execute(machine, choice);
    }
    return true;
}

static NodeKind idle_kind(const Branches *branches) {
    const Machine *machine = branches->machine;
    if (machine_player_is_off_map(machine))
        return NODE_UNKNOWN;
    Pose pose = machine_player_pose(machine);
    bool fires = branches->mode == BRANCHES_CONCRETE && machine->state->trigger_is_due &&
                 world_trigger_at(machine->world, pose.x, pose.y);
    return fires ? NODE_BRANCH : NODE_IDLE;
}

static NodeKind arrival_kind(const Branches *branches) {
    const Machine *machine = branches->machine;
    bool ends = branches->mode != BRANCHES_CONCRETE && !machine->state->pushed_count &&
                !machine_player_is_off_map(machine);
    return ends || machine->state->scene_index == branches->goal ? NODE_ARRIVE : NODE_BRANCH;
}

/* Runs to the next branch or end, and says which it is. */
static NodeKind run_on(Branches *branches) {
    Machine *machine = branches->machine;
    const Point *points = machine->program->points;
    for (int loops = 0;;) {
        if (branches->mode != BRANCHES_TRACE)
            machine->at.point = points[machine->at.point].skip_to;
        const Point *point = &points[machine->at.point];
        NodeKind kind = NODE_BRANCH;
        if (point->opcode == POINT_IDLE)
            return idle_kind(branches);
        if (point->opcode == POINT_ARRIVE)
            return arrival_kind(branches);
        loops += point->loops;
        branches->has_looped |= point->loops;
        if (point->matters ? must_stop(branches, point, loops, &kind) : is_test(point))
            return kind;
        if (point->matters) {
            take(branches, point, 0);
        } else {
            pass(branches);
            machine->at.point = point->next != NOTHING ? point->next : point->jump;
        }
    }
}

static void add_arc(Branches *branches, NodeKind kind, Bdd condition, int choice) {
    Arc arc = {.to = branches_node(branches, kind), .condition = condition, .choice = choice};
    if (branches->mode == BRANCHES_TRACE)
        arc.trail = intern(branches->trails, branches->trail->data, branches->trail->len * sizeof(int));
    GArray *arcs = branches->arcs;
    for (guint i = arcs->len; i > 0 && i + MENU_ANSWERS > arcs->len; i--) {
        Arc *recent = &g_array_index(arcs, Arc, i - 1);
        if (recent->to == arc.to && recent->trail == arc.trail) {
            recent->condition = bdd_or(branches->bdds, recent->condition, condition);
            return;
        }
    }
    g_array_append_val(arcs, arc);
}

/* A save keeps the place and the variables. A load keeps everything else. */
static void end_with_save(Machine *machine) {
    WorldState *state = machine->state;
    state->pushed_count = 0;
    state->bound_buttons = 0;
    memset(state->input_scripts, 0, sizeof state->input_scripts);
    machine_arrive(machine, state->scene_index);
}

static void end_with_load(Machine *machine) {
    machine_set_pose(machine, (Pose){0});
    machine->at.player.known = KNOWS_POSE;
    machine_forget_writes(machine);
    machine_arrive(machine, 0);
}

static void restart(Branches *branches, const Node *node) {
    machine_restore(branches->machine, node->state, node->writes);
    g_array_set_size(branches->trail, 0);
    ++*branches->work;
}

/* Adds an arc for each choice, with these values in the slots that the point reads. */
static void try_choices(Branches *branches, const Node *node, const Write *reads, int read_count) {
    Machine *machine = branches->machine;
    const Point *point = branches_point(branches, node);
    Bdd condition = BDD_TRUE;
    for (int i = 0; i < read_count; i++)
        condition = bdd_and(branches->bdds, condition,
                            slot_is(branches->bdds, machine->program, reads[i].slot, reads[i].value));
    restart(branches, node);
    int choices = count_choices(branches, point);
    for (int choice = 0; choice < choices; choice++) {
        if (choice > 0)
            restart(branches, node);
        for (int i = 0; i < read_count; i++)
            *machine_slot(machine, reads[i].slot) = (uint8_t)reads[i].value;
        if (point->opcode == WORLD_OP_LOAD && machine->state->has_save) {
            end_with_load(machine);
            add_arc(branches, NODE_LOAD, condition, choice);
        } else if (!take(branches, point, choice)) {
            continue;
        } else if (point->opcode == WORLD_OP_SAVE && choice) {
            end_with_save(machine);
            add_arc(branches, machine_player_is_off_map(machine) ? NODE_UNKNOWN : NODE_SAVED, condition,
                    choice);
        } else {
            add_arc(branches, run_on(branches), condition, choice);
        }
    }
}

static void try_values(Branches *branches, const Node *node, Write *reads, int read_count, int chosen) {
    if (chosen == read_count) {
        try_choices(branches, node, reads, read_count);
        return;
    }
    for (int value = 0; value < VALUE_COUNT; value++) {
        reads[chosen].value = (uint16_t)value;
        if (bit_is_set(branches->domains->values[reads[chosen].slot].words, value))
            try_values(branches, node, reads, read_count, chosen + 1);
    }
}

/* For a test that does not matter: whether it reads only what is tracked, so that it can be run as it is. */
static bool is_tracked(const Branches *branches, const Point *point) {
    const Program *program = branches->machine->program;
    for (int i = 0; i < SLOTS_A_POINT; i++)
        if (point->reads[i] != NOTHING &&
            (!is_variable(program, point->reads[i]) ||
             !is_live(program, (int)(point - program->points), point->reads[i])))
            return false;
    return point->reads[0] != NOTHING;
}

/* Takes each way of such a test that some value of its variable could take. */
static void try_untracked(Branches *branches, const Node *node, const Point *point) {
    Machine *machine = branches->machine;
    int slot = point->reads[0];
    bool has_one_variable = is_variable(machine->program, slot) && point->reads[1] == NOTHING;
    bool passes = !has_one_variable;
    bool fails = !has_one_variable;
    for (int value = 0; value < VALUE_COUNT && !(passes && fails); value++) {
        if (!bit_is_set(machine->program->values[slot].words, value))
            continue;
        machine->at.point = (int)(point - machine->program->points);
        *machine_slot(machine, slot) = (uint8_t)value;
        machine_execute(machine, 0);
        *(machine->at.point == point->next ? &passes : &fails) = true;
    }
    for (int way = !passes; way <= fails; way++) {
        restart(branches, node);
        pass(branches);
        machine->at.point = way ? point->jump : point->next;
        add_arc(branches, run_on(branches), BDD_TRUE, way);
    }
}

static void try_polls(Branches *branches, const Node *node) {
    const Program *program = branches->machine->program;
    PollEnds ends = {.count = 0};
    add_poll_ends(program, node->point, node->point, 0, &ends);
    for (int i = 0; i < ends.count; i++) {
        bool is_known = false;
        for (int k = 0; k < i && branches->mode != BRANCHES_TRACE; k++)
            is_known |= program->points[ends.points[k]].skip_to == program->points[ends.points[i]].skip_to;
        if (is_known)
            continue;
        restart(branches, node);
        pass(branches);
        branches->machine->at.point = ends.points[i];
        add_arc(branches, run_on(branches), BDD_TRUE, i);
    }
}

static bool is_fresh(const Branches *branches, const Node *node, const Point *point) {
    for (int i = 0; i < SLOTS_A_POINT && node->kind != NODE_START; i++)
        if (is_variable(branches->machine->program, point->reads[i]) &&
            branches->domains->grown_at[point->reads[i]] > node->made_at)
            return false;
    return node->made_at > 0;
}

void branches_expand(Branches *branches, Node *node) {
    const Point *point = branches_point(branches, node);
    if (node_is_end(node) || is_fresh(branches, node, point))
        return;
    g_array_set_size(branches->arcs, 0);
    restart(branches, node);
    branches->has_looped = point->loops;
    if (node->kind == NODE_START) {
        if (point->opcode == POINT_ARRIVE)
            take(branches, point, 0);
        add_arc(branches, run_on(branches), BDD_TRUE, 0);
    } else if (point->opcode == WORLD_OP_IF_INPUT && !point->loops) {
        try_polls(branches, node);
    } else if (!point->matters && !is_tracked(branches, point)) {
        try_untracked(branches, node, point);
    } else {
        Write reads[SLOTS_A_POINT];
        int count = 0;
        for (int i = 0; i < SLOTS_A_POINT; i++)
            if (is_unknown(branches->machine, point->reads[i]) &&
                (i == 0 || point->reads[1] != point->reads[0]))
                reads[count++] = (Write){.slot = (uint16_t)point->reads[i]};
        try_values(branches, node, reads, count, 0);
    }
    node->made_at = branches->domains->clock;
    node->may_loop = branches->has_looped;
    node->arc_count = (int)branches->arcs->len;
    node->arcs = pool_copy(branches->memory, branches->arcs->data, branches->arcs->len * sizeof(Arc));
}
