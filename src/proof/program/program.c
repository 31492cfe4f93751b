/* Decodes every script that a scene can run, and joins the points. */
#include "proof/program/program.h"

#include "arena/trial/play.h"

typedef struct {
    uint32_t script;
    unsigned buttons;
    int scene; /* that binds it */
} InputScript;

typedef struct {
    Program *program;
    GArray *points;
    GArray *input_scripts; /* that some point binds to a button */
    guint *inputs_joined;  /* how many of those each scene's idle point leads to */
    unsigned *rebound;     /* the buttons that each scene surely binds as it starts */
    bool *idles;           /* whether some script of the scene can end */
    guint decoded;
} Builder;

static Point *point_of(const Builder *builder, int index) {
    return &g_array_index(builder->points, Point, index);
}

int program_point_at(const Program *program, int scene, size_t address) {
    return GPOINTER_TO_INT(g_hash_table_lookup(program->by_address[scene], GSIZE_TO_POINTER(address))) - 1;
}

const cw_inputs *program_trial_inputs(const Program *program, size_t address, bool wins) {
    gpointer key = GSIZE_TO_POINTER(2 * address + wins);
    if (!g_hash_table_contains(program->trials, key)) {
        cw_inputs *inputs =
            trial_inputs(program->rom, world_decode(program->rom, address).operands[1].value, wins);
        g_hash_table_insert(program->trials, key,
                            pool_adopt(program->memory, inputs, (GDestroyNotify)cw_inputs_free));
    }
    return g_hash_table_lookup(program->trials, key);
}

static int add_point(Builder *builder, int scene, int opcode) {
    Point point = {.scene = scene,
                   .opcode = opcode,
                   .body = NOTHING,
                   .next = NOTHING,
                   .jump = NOTHING,
                   .reads = {NOTHING, NOTHING},
                   .writes = {NOTHING, NOTHING}};
    g_array_append_val(builder->points, point);
    return (int)builder->points->len - 1;
}

static int instruction_point(Builder *builder, int scene, size_t address, size_t script) {
    int index = program_point_at(builder->program, scene, address);
    if (index == NOTHING) {
        index = add_point(builder, scene, builder->program->rom[address]);
        point_of(builder, index)->address = (uint32_t)address;
        point_of(builder, index)->script = (uint32_t)script;
        g_hash_table_insert(builder->program->by_address[scene], GSIZE_TO_POINTER(address),
                            GINT_TO_POINTER(index + 1));
    }
    return index;
}

static void join(Builder *builder, int from, int to) {
    Point *point = point_of(builder, from);
    *pool_append(builder->program->memory, point->others, point->other_count) = to;
}

static void join_script(Builder *builder, int from, int scene, size_t script) {
    if (script)
        join(builder, from, instruction_point(builder, scene, script, script));
}

static size_t actor_script(const Program *program, int scene, int body) {
    const WorldScene *record = world_scene_of(program->rom, scene);
    if (body < 1 || body > record->actor_count)
        return 0;
    return world_address(world_actors_of(program->rom, record)[body - 1].script);
}

static void join_idle(Builder *builder, int from, int scene) {
    join(builder, from, idle_point(scene));
    if (builder->idles[scene])
        return;
    builder->idles[scene] = true;
    const Program *program = builder->program;
    const WorldScene *record = world_scene_of(program->rom, scene);
    for (int body = 1; body <= record->actor_count; body++)
        join_script(builder, idle_point(scene), scene, actor_script(program, scene, body));
    for (int i = 0; i < record->trigger_count; i++)
        join_script(builder, idle_point(scene), scene,
                    world_address(world_triggers_of(program->rom, record)[i].script));
}

static void note_slot(int slots[SLOTS_A_POINT], int slot) {
    slots[slots[0] != NOTHING] = slot;
}

static void note_operands(const Program *program, Point *point, const WorldInstruction *instruction) {
    for (int i = 0; i < instruction->operand_count; i++) {
        char kind = instruction->operands[i].kind;
        int value = (int)instruction->operands[i].value;
        bool only_sets = kind == 'm' && i + 1 < instruction->operand_count &&
                         instruction->operands[i + 1].value == WORLD_SET;
        if (kind == 'r' || (kind == 'm' && !only_sets))
            note_slot(point->reads, value);
        if (kind == 'w' || kind == 'm')
            note_slot(point->writes, value);
        if (kind == 'a')
            point->body = value;
    }
    int opcode = point->opcode;
    if (opcode == WORLD_OP_IF_SAVED || opcode == WORLD_OP_LOAD)
        note_slot(point->reads, save_slot(program));
    if (opcode == WORLD_OP_SAVE || opcode == WORLD_OP_CLEAR_SAVE)
        note_slot(point->writes, save_slot(program));
    if (opcode == WORLD_OP_IF_FACING || opcode == WORLD_OP_GET_DIRECTION)
        note_slot(point->reads, facing_slot(program, point->body));
    if (opcode == WORLD_OP_FACE || opcode == WORLD_OP_FACE_VARIABLE)
        note_slot(point->writes, facing_slot(program, point->body));
}

static void note_input_script(Builder *builder, const Point *point) {
    WorldInstruction bind = world_decode(builder->program->rom, point->address);
    InputScript bound = {(uint32_t)bind.operands[0].value, (unsigned)bind.operands[1].value, point->scene};
    for (guint i = 0; i < builder->input_scripts->len; i++) {
        InputScript known = g_array_index(builder->input_scripts, InputScript, i);
        if (known.script == bound.script && known.buttons == bound.buttons && known.scene == bound.scene)
            return;
    }
    g_array_append_val(builder->input_scripts, bound);
}

typedef struct {
    size_t address;
    unsigned buttons; /* bound on the way there */
} BindingWay;

/* The buttons that a start script binds on every way to an end that leaves the player free. */
static unsigned find_rebound_buttons(const Program *program, size_t start) {
    g_autoptr(GHashTable) met =
        g_hash_table_new(NULL, NULL); /* an address, and the buttons of all ways to it */
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(BindingWay));
    g_array_append_vals(open, &(BindingWay){start, 0}, 1);
    unsigned everywhere = start ? G_MAXUINT8 : 0;
    for (guint i = 0; i < open->len && everywhere; i++) {
        BindingWay way = g_array_index(open, BindingWay, i);
        gpointer before = NULL;
        if (g_hash_table_lookup_extended(met, GSIZE_TO_POINTER(way.address), NULL, &before)) {
            way.buttons &= GPOINTER_TO_UINT(before);
            if (way.buttons == GPOINTER_TO_UINT(before))
                continue;
        }
        g_hash_table_insert(met, GSIZE_TO_POINTER(way.address), GUINT_TO_POINTER(way.buttons));
        WorldInstruction instruction = world_decode(program->rom, way.address);
        WorldOpcode opcode = instruction.opcode;
        if (opcode == WORLD_OP_BIND_INPUT)
            way.buttons |= (unsigned)instruction.operands[1].value;
        if (instruction.operands[0].kind == 'j')
            g_array_append_vals(open, &(BindingWay){instruction.operands[0].value, way.buttons}, 1);
        way.address += (size_t)instruction.size;
        if (opcode == WORLD_OP_STOP || opcode == WORLD_OP_POP_SCENE)
            everywhere &= way.buttons;
        else if (opcode != WORLD_OP_JUMP && opcode != WORLD_OP_SWITCH_SCENE)
            g_array_append_val(open, way);
    }
    return everywhere;
}

static int return_point(const Program *program) {
    return 2 * program->scene_count;
}

/* Joins a point to the scripts that it can start. Returns whether the next instruction can follow it. */
static bool join_others(Builder *builder, int index, size_t first_operand) {
    Program *program = builder->program;
    const Point point = *point_of(builder, index);
    switch (point.opcode) {
    case WORLD_OP_JUMP:
        return false;
    case WORLD_OP_POP_SCENE:
        program->pops = true;
        join(builder, index, return_point(program));
        join_idle(builder, index, point.scene);
        return false;
    case WORLD_OP_STOP:
        join_idle(builder, index, point.scene);
        return false;
    case WORLD_OP_SWITCH_SCENE:
        join(builder, index, arrive_point((int)first_operand));
        return false;
    case WORLD_OP_PUSH_SCENE:
        join(builder, return_point(program), arrive_point(point.scene));
        return true;
    case WORLD_OP_SAVE:
        join(builder, index, arrive_point(point.scene));
        return true;
    case WORLD_OP_INVOKE:
        join_script(builder, index, point.scene, actor_script(program, point.scene, point.body));
        return true;
    case WORLD_OP_SET_TIMER:
        join_script(builder, idle_point(point.scene), point.scene, first_operand);
        return true;
    case WORLD_OP_BIND_INPUT:
        note_input_script(builder, &point);
        return true;
    default:
        return true;
    }
}

static void decode(Builder *builder, int index) {
    Point point = *point_of(builder, index);
    WorldInstruction instruction = world_decode(builder->program->rom, point.address);
    size_t first_operand = instruction.operands[0].value;
    note_operands(builder->program, point_of(builder, index), &instruction);
    builder->program->sets_text_speeds |= point.opcode == WORLD_OP_TEXT_SPEEDS;
    if (join_others(builder, index, first_operand)) {
        int next =
            instruction_point(builder, point.scene, point.address + (size_t)instruction.size, point.script);
        point_of(builder, index)->next = next;
    }
    if (instruction.operands[0].kind == 'j') {
        int jump = instruction_point(builder, point.scene, first_operand, point.script);
        point_of(builder, index)->jump = jump;
        point_of(builder, index)->loops = first_operand <= point.address;
    }
}

/* An input script outlives its scene, so any can start wherever the player is free, unless that
 * scene has bound its button anew. */
static void join_input_scripts(Builder *builder) {
    for (int scene = 0; scene < builder->program->scene_count; scene++) {
        guint *joined = &builder->inputs_joined[scene];
        for (; builder->idles[scene] && *joined < builder->input_scripts->len; ++*joined) {
            InputScript bound = g_array_index(builder->input_scripts, InputScript, *joined);
            if (bound.scene == scene || bound.buttons & ~builder->rebound[scene])
                join_script(builder, idle_point(scene), scene, bound.script);
        }
    }
}

/* Leads each end of an invoked script back to the instruction after the call. */
static void join_returns(Builder *builder, int call) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(open, point_of(builder, call)->others[0]);
    for (guint i = 0; i < open->len; i++) {
        int index = g_array_index(open, int, i);
        if (index == NOTHING || !g_hash_table_add(seen, GINT_TO_POINTER(index)))
            continue;
        const Point *point = point_of(builder, index);
        if (point->opcode == WORLD_OP_STOP || point->opcode == WORLD_OP_POP_SCENE)
            join(builder, index, point_of(builder, call)->next);
        g_array_append_val(open, point->next);
        g_array_append_val(open, point->jump);
    }
}

static void add_scenes(Builder *builder) {
    const Program *program = builder->program;
    for (int scene = 0; scene < program->scene_count; scene++) {
        add_point(builder, scene, POINT_ARRIVE);
        add_point(builder, scene, POINT_IDLE);
    }
    builder->decoded = (guint)add_point(builder, 0, POINT_RETURN) + 1;
    for (int scene = 0; scene < program->scene_count; scene++) {
        size_t script = world_address(world_scene_of(program->rom, scene)->script);
        builder->rebound[scene] = find_rebound_buttons(program, script);
        if (script)
            join_script(builder, arrive_point(scene), scene, script);
        else
            join_idle(builder, arrive_point(scene), scene);
    }
}

Program *program_new(Pool *memory, const uint8_t *rom, int point_limit) {
    Program *program = pool_one(memory, Program);
    program->memory = memory;
    program->rom = rom;
    program->scene_count = world_game_of(rom)->scene_count;
    program->variable_count = world_game_of(rom)->variable_count;
    program->by_address = pool_array(memory, GHashTable *, (size_t)program->scene_count);
    for (int scene = 0; scene < program->scene_count; scene++)
        program->by_address[scene] =
            pool_adopt(memory, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    program->trials = pool_adopt(memory, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    program->texts_shown =
        pool_adopt(memory, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);

    g_autoptr(GArray) input_scripts = g_array_new(FALSE, FALSE, sizeof(InputScript));
    Builder builder = {
        .program = program,
        .points = pool_adopt(memory, g_array_new(FALSE, FALSE, sizeof(Point)), (GDestroyNotify)g_array_unref),
        .input_scripts = input_scripts,
        .inputs_joined = pool_array(memory, guint, (size_t)program->scene_count),
        .rebound = pool_array(memory, unsigned, (size_t)program->scene_count),
        .idles = pool_array(memory, bool, (size_t)program->scene_count)};
    add_scenes(&builder);
    while (builder.decoded < builder.points->len) {
        if (builder.points->len > (guint)point_limit)
            return NULL;
        decode(&builder, (int)builder.decoded++);
        if (builder.decoded == builder.points->len)
            join_input_scripts(&builder);
    }
    program->points = point_of(&builder, 0);
    program->point_count = (int)builder.points->len;
    for (int index = 0; index < program->point_count; index++)
        if (program->points[index].opcode == WORLD_OP_INVOKE && program->points[index].other_count)
            join_returns(&builder, index);
    program_slice(program);
    program_lay_out_bits(program);
    return program;
}
